//! A templatePatch does something else than it seems to.
//!
//! It replaces a list, such as `syncOptions`, and drops the template's items. It leaves a bare `spec:` or
//! `syncOptions:`, which is null and wipes what was there. It sets `project` or the Application's own namespace, which
//! cannot be patched. Or it has a key that an Application lacks, which is dropped in silence, or a key twice.
//!
//! ```yaml
//! rules: |
//!   apiVersion: argoproj.io/v1alpha1
//!   kind: ApplicationSet
//!   spec:
//!     generators: [{list: {elements: [{name: shop}]}}]
//!     template:
//!       metadata: {name: "{{name}}"}
//!       spec: {syncPolicy: {syncOptions: [CreateNamespace=true]}}
//!     templatePatch: |
//!       spec: {syncPolicy: {syncOptions: [ServerSideApply=true]}}
//! ```

use std::collections::BTreeMap;

use driftlens_manifest::{Node, Path, Step, Value};
use driftlens_model::Place;

use super::{Context, Scope};
use crate::{
    finding::{Findings, warning},
    read::appset::Generated,
    support::words::{code, list, unquoted},
};

pub(super) const SCOPE: Scope = Scope::Text;

fn field(path: &Path) -> String {
    code(Vec::from_iter(path.iter().filter_map(Step::key)).join("."))
}

/// What is surprising about one node of an Application's patch, as the rest of a sentence.
fn surprise(application: &Generated, node: &Node, path: &Path) -> Option<String> {
    let is_in_list = path.iter().any(|step| step.key().is_none());
    let before = if is_in_list { None } else { application.unpatched.at(path) };
    match (node.value(), before) {
        (Value::Null, Some(Value::Map(_) | Value::List(_))) if node.value_span().is_empty() => Some(format!(
            "leaves {} with nothing under it. That is null, and wipes what the template has there. Put the key inside the `if`.",
            field(path)
        )),
        (Value::List(_), Some(Value::List(old))) => {
            let items = application.value.at(path).map_or(&[][..], Value::items);
            let lost = list(old.iter().filter(|item| !items.contains(item)).map(|item| code(unquoted(item))));
            let advice = "Lists are not merged: repeat the items to keep.";
            (!lost.is_empty()).then(|| format!("replaces the list {} and drops {lost}. {advice}", field(path)))
        }
        (project, _) if *path == Path::of(&["spec", "project"]) && Some(project) != before => {
            Some("sets `project`, which a patch cannot change. Template it in the template itself.".into())
        }
        (namespace, Some(own)) if *path == Path::of(&["metadata", "namespace"]) && namespace != own => {
            Some("sets `metadata.namespace`, which is always that of the ApplicationSet.".into())
        }
        _ => None,
    }
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    // For each place in a patch, what happens there and to which Applications.
    let mut found = BTreeMap::<Place, (String, Vec<String>)>::new();
    for application in context.app.inputs.configuration.sets().flat_map(|set| &set.applications) {
        let Some(patch) = &application.patch else { continue };
        let Some(root) = &patch.root else { continue };
        let mut add = |path: &Path, what: String| {
            found.entry(patch.place(path)).or_insert((what, Vec::new())).1.push(code(application.name()))
        };
        for node in root.descendants() {
            let path = node.path_from(root);
            if let Some(what) = surprise(application, &node, &path) {
                add(&path, what);
            }
        }
        for path in &patch.dropped {
            add(path, format!("has {}, which an Application does not have. It is dropped in silence.", field(path)));
        }
        for place in patch.repeated_keys() {
            let what = "has this key twice in one map. Only the later one counts, and all below the other is lost.";
            found.entry(place).or_insert((what.into(), Vec::new())).1.push(code(application.name()));
        }
    }
    for (place, (what, names)) in found {
        findings.push(warning(place, format!("For {}, the patch {what}", list(names))));
    }
}
