//! Labels, annotations, and the names by which objects refer to each other.

use driftlens_manifest::Value;

use super::Context;
use crate::validation::{
    field::{Field, as_json},
    formats,
    refusal::{Cause, ErrorType, Violation},
};

/// How many bytes the keys and values of an object's annotations may have together.
pub const ANNOTATION_LIMIT: usize = 256 * 1024;

/// The size of an object's annotations, as the API server counts it.
pub fn annotation_bytes(object: &Value) -> usize {
    bytes(&object["metadata"]["annotations"])
}

fn bytes(annotations: &Value) -> usize {
    annotations.entries().iter().map(|(key, value)| key.len() + value.text().len()).sum()
}

/// The server names the map, and shows the key or the value.
fn about_entry(map: &Field<'_>, key: &str, shown: &str, complaints: Vec<String>) -> Vec<Violation> {
    let violation = |complaint| map.key(key).invalid(complaint).named(map.name()).showing(as_json(&shown.into()));
    complaints.into_iter().map(violation).collect()
}

pub(super) fn labels(labels: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let mut found = Vec::new();
    for (key, value) in labels.value.entries() {
        found.extend(about_entry(labels, key, key, formats::qualified_name(key)));
        found.extend(about_entry(labels, key, value.text(), formats::label_value(value.text())));
    }
    found
}

pub(super) fn annotations(annotations: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let mut found = Vec::new();
    for (key, _) in annotations.value.entries() {
        found.extend(about_entry(annotations, key, key, formats::qualified_name(&key.to_lowercase())));
    }
    if bytes(annotations.value) > ANNOTATION_LIMIT {
        let is_the_objects_own = annotations.path.len() == 2;
        let violation =
            annotations.violation(ErrorType::TooLong, format!("may not be more than {ANNOTATION_LIMIT} bytes"));
        found.push(violation.because(if is_the_objects_own { Cause::AnnotationsTooLong } else { Cause::Invalid }));
    }
    found
}

/// A name whose absence the server reports as an invalid empty one.
pub(super) fn object_name(name: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let cause = if name.is_set() { Cause::Invalid } else { Cause::Missing };
    let violation = |complaint| name.invalid(complaint).showing(as_json(&name.text().into())).because(cause);
    formats::dns_subdomain(name.text()).into_iter().map(violation).collect()
}

pub(super) fn api_group(api_version: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    if api_version.text().contains('/') {
        return Vec::new();
    }
    let violation =
        api_version.invalid("apiVersion must specify API group").showing(as_json(&api_version.text().into()));
    vec![violation.because(if api_version.is_set() { Cause::Invalid } else { Cause::Missing })]
}

/// Each owner is named in full, and at most one is the controller.
pub(super) fn owners(references: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let mut found = Vec::new();
    let mut controller = None;
    for owner in references.members() {
        for key in ["apiVersion", "kind", "name", "uid"].into_iter().filter(|key| !owner.key(key).is_set()) {
            let detail = if key == "apiVersion" { "version must not be empty" } else { "must not be empty" };
            found.push(owner.key(key).invalid(detail).showing(r#""""#).named(references.key(key).name()));
        }
        if owner.value["controller"].as_bool() == Some(true) {
            let name = format!("{}/{}", owner.value["kind"].text(), owner.value["name"].text());
            match &controller {
                Some(first) => found.push(references.invalid(format!(
                    r#"Only one reference can have Controller set to true. Found "true" in references for {first} and {name}"#
                ))),
                None => controller = Some(name),
            }
        }
    }
    found
}

/// A ClusterRoleBinding has no namespace that its subjects could default to.
pub(super) fn account_namespace(subject: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let namespace = subject.key("namespace");
    if subject.value["kind"].text() == "ServiceAccount" && !namespace.is_set() {
        return vec![namespace.required("")];
    }
    Vec::new()
}

/// A CustomResourceDefinition's name and its list of versions.
pub(super) fn definition(definition: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let mut found = Vec::new();
    let [name, plural, group, versions] =
        ["metadata.name", "spec.names.plural", "spec.group", "spec.versions"].map(|path| definition.get(path));
    if plural.is_set() && group.is_set() && name.text() != format!("{}.{}", plural.text(), group.text()) {
        found.push(name.invalid(r#"must be spec.names.plural+"."+spec.group"#).beside(&plural.path));
    }
    let approval = definition.get("metadata.annotations").key("api-approved.kubernetes.io");
    let is_protected = [".k8s.io", ".kubernetes.io"].iter().any(|end| format!(".{}", group.text()).ends_with(end));
    if is_protected && !approval.is_set() {
        let detail = r#"protected groups must have approval annotation "api-approved.kubernetes.io", see https://github.com/kubernetes/enhancements/pull/1111"#;
        found.push(approval.required(detail).named(approval.name_in_map()));
    }
    let stored = versions.value.items().iter().filter(|version| version["storage"].as_bool() == Some(true)).count();
    if versions.is_set() && stored != 1 {
        let cause = if stored == 0 { Cause::Missing } else { Cause::Invalid };
        found.push(versions.invalid("must have exactly one version marked as storage version").because(cause));
    }
    let names: std::collections::BTreeSet<_> = versions.value.items().iter().map(|version| &version["name"]).collect();
    for used in definition.all("status.storedVersions[]").iter().filter(|used| !names.contains(used.value)) {
        let version = used.text();
        let detail = format!(
            "missing from spec.versions; {version} was previously a storage version, and must remain in spec.versions \
             until a storage migration ensures no data remains persisted in {version} and removes {version} from \
             status.storedVersions"
        );
        found.push(Violation { paths: vec![versions.path.clone()], ..used.invalid(detail) });
    }
    found
}
