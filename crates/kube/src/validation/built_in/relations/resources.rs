//! A container's requests and limits.

use super::Context;
use crate::{
    quantity::Quantity,
    validation::{field::Field, refusal::Violation},
};

const STANDARD: [&str; 3] = ["cpu", "memory", "ephemeral-storage"];

pub(super) fn check(resources: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let [limits, requests] = ["limits", "requests"].map(|key| resources.key(key));
    let mut found: Vec<_> = limits.members().iter().flat_map(amount).collect();
    for request in requests.members() {
        found.extend(amount(&request));
        found.extend(against_limit(&request, &requests, &limits));
    }
    found
}

fn amount(amount: &Field<'_>) -> Vec<Violation> {
    let name = amount.own_key();
    let mut found = Vec::new();
    if !STANDARD.contains(&name) && !name.starts_with("hugepages-") && !name.contains('/') {
        // Claims and quotas have that one.
        if name != "storage" {
            found.push(
                amount.invalid("must be a standard resource type or fully qualified").showing(format!("{name:?}")),
            );
        }
        found.push(amount.invalid("must be a standard resource for containers").showing(format!("{name:?}")));
    }
    if Quantity::read(amount.value).is_some_and(|quantity| quantity.nanos() < 0) {
        found.push(amount.invalid("must be greater than or equal to 0"));
    }
    let is_device = name.contains('/') && !name.contains("kubernetes.io/");
    if is_device && Quantity::read(amount.value).is_some_and(|quantity| quantity.nanos() % 1_000_000_000 != 0) {
        found.push(amount.invalid("must be an integer"));
    }
    found.into_iter().map(|violation| violation.named(amount.name_in_map())).collect()
}

/// Devices and huge pages cannot be overcommitted, so a request for them is the limit.
fn against_limit(request: &Field<'_>, requests: &Field<'_>, limits: &Field<'_>) -> Option<Violation> {
    let name = request.own_key();
    let is_exact = name.starts_with("hugepages-") || (name.contains('/') && !name.contains("kubernetes.io/"));
    let limit = limits.key(name);
    if is_exact && !limit.is_set() {
        return Some(limits.required("Limit must be set for non overcommitable resources").beside(&request.path));
    }
    let asked = Quantity::read(request.value)?.nanos();
    let allowed = Quantity::read(limit.value)?.nanos();
    let relation = if is_exact && asked != allowed {
        "equal to"
    } else if asked > allowed {
        "less than or equal to"
    } else {
        return None;
    };
    let violation = request.invalid(format!("must be {relation} {name} limit of {}", limit.text()));
    Some(violation.named(requests.name()).beside(&limit.path))
}
