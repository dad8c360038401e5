//! LimitRanges, ResourceQuotas and PriorityClasses.

use super::Context;
use crate::{
    quantity::Quantity,
    validation::{field::Field, refusal::Violation},
};

/// Two maps of a limit, of which the first may not exceed the second; the one that is blamed; and the words for both.
const ORDERED: [(&str, &str, &str, &str, &str); 6] = [
    ("min", "max", "min", "min", "max"),
    ("min", "defaultRequest", "defaultRequest", "min", "default request"),
    ("defaultRequest", "max", "defaultRequest", "default request", "max"),
    ("defaultRequest", "default", "defaultRequest", "default request", "default limit"),
    ("min", "default", "default", "min", "default"),
    ("default", "max", "default", "default", "max"),
];

const HIGHEST_PRIORITY: i64 = 1_000_000_000;

const COUNTED: &str = "configmaps cpu ephemeral-storage limits.cpu limits.ephemeral-storage limits.memory memory \
    persistentvolumeclaims pods replicationcontrollers requests.cpu requests.ephemeral-storage requests.memory \
    requests.storage resourcequotas secrets services services.loadbalancers services.nodeports";

pub(super) fn limit(limit: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let nanos = |amount: &Field<'_>| Quantity::read(amount.value).map(Quantity::nanos);
    let mut found = Vec::new();
    for (lower, upper, blamed, lower_words, upper_words) in ORDERED {
        for low in limit.key(lower).members() {
            let high = limit.key(upper).key(low.own_key());
            if nanos(&low).zip(nanos(&high)).is_some_and(|(low, high)| low > high) {
                let detail =
                    format!("{lower_words} value {} is greater than {upper_words} value {}", low.text(), high.text());
                let field = limit.key(blamed).key(low.own_key());
                found.push(field.invalid(detail).named(field.name_in_map()).beside(&low.path).beside(&high.path));
            }
        }
    }
    found
}

pub(super) fn quota_names(hard: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let mut found = Vec::new();
    for amount in hard.members() {
        let name = amount.own_key();
        if name.contains('/') || name.contains("hugepages-") || COUNTED.split(' ').any(|known| known == name) {
            continue;
        }
        let details = ["must be a standard resource type or fully qualified", "must be a standard resource for quota"];
        for detail in &details[usize::from(name == "storage")..] {
            found.push(amount.invalid(*detail).named(amount.name_in_map()).showing(format!("{name:?}")));
        }
    }
    found
}

pub(super) fn priority(class: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let value = class.key("value");
    if value.value.as_i64() <= Some(HIGHEST_PRIORITY) {
        return Vec::new();
    }
    vec![value.forbidden(format!("maximum allowed value of a user defined priority is {HIGHEST_PRIORITY}"))]
}
