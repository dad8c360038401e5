//! A templatePatch does something else than it seems to.
//!
//! It replaces a list, such as `syncOptions`, and drops the template's items. It leaves a bare `spec:` or
//! `syncOptions:`, which is null and wipes what was there. It sets `project` or the Application's own namespace, which
//! cannot be patched. Or it has a key that an Application lacks, which is dropped in silence.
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

use driftlens_manifest::{Node, Path, Step, Value};
use driftlens_model::{Place, Severity};

use super::{Context, Draft};
use crate::{
    appset::Generated,
    words::{code, list},
};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::PatchSurprise;

/// What a patch does to one Application, as the rest of a sentence, each with its path in the patch.
fn surprises(application: &Generated, root: &Node, dropped: &[Path]) -> Vec<(Path, String)> {
    let field = |path: &Path| code(Vec::from_iter(path.iter().filter_map(Step::key)).join("."));
    let of_node = |node: Node| {
        let path = node.path_from(root);
        let before = application.unpatched.at(&path).filter(|_| path.iter().all(|step| step.key().is_some()));
        let what = match (node.value(), before) {
            (Value::Null, Some(Value::Map(_) | Value::List(_))) if node.value_span().is_empty() => {
                format!(
                    "leaves {} with nothing under it. That is null, and wipes what the template has there. Put the key inside the `if`.",
                    field(&path)
                )
            }
            (Value::List(_), Some(Value::List(old))) => {
                let items = application.value.at(&path).map_or(&[][..], Value::items);
                let lost: Vec<_> = old
                    .iter()
                    .filter(|item| !items.contains(item))
                    .map(|item| code(item.as_str().map_or_else(|| item.to_string(), str::to_owned)))
                    .collect();
                (!lost.is_empty()).then(|| {
                    format!(
                        "replaces the list {} and drops {}. Lists are not merged: repeat the items to keep.",
                        field(&path),
                        list(lost)
                    )
                })?
            }
            (project, _) if path == Path::of(&["spec", "project"]) && Some(project) != before => {
                "sets `project`, which a patch cannot change. Template it in the template itself.".into()
            }
            (namespace, Some(own)) if path == Path::of(&["metadata", "namespace"]) && namespace != own => {
                "sets `metadata.namespace`, which is always that of the ApplicationSet.".into()
            }
            _ => return None,
        };
        Some((path, what))
    };
    let unknown = dropped.iter().map(|path| {
        (path.clone(), format!("has {}, which an Application does not have. It is dropped in silence.", field(path)))
    });
    root.descendants().filter_map(of_node).chain(unknown).collect()
}

pub(super) fn check(context: &mut Context<'_>) {
    let mut found: Vec<(Place, String, Vec<String>)> = Vec::new();
    for application in context.analysis.settings.sets.iter().flat_map(|set| &set.applications) {
        let Some((patch, root)) = application.patch.as_ref().and_then(|patch| Some((patch, patch.root.as_ref()?)))
        else {
            continue;
        };
        for (path, what) in surprises(application, root, &patch.dropped) {
            let (place, name) = (patch.place(&path), code(application.name()));
            match found.iter_mut().find(|(known, ..)| *known == place) {
                Some((.., names)) => names.push(name),
                None => found.push((place, what, vec![name])),
            }
        }
    }
    let finding = |(place, what, names): (Place, String, Vec<String>)| {
        Draft::new(CODE, Severity::Warning, place, format!("For {}, the patch {what}", list(names)))
    };
    context.findings.extend(found.into_iter().map(finding));
}
