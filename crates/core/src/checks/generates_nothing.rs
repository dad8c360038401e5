//! A generator gives no parameters, so it makes no Application.
//!
//! Driftlens reaches no repository and no cluster. The scenario's `repository` stands in for them.
//!
//! ```yaml
//! rules: |
//!   apiVersion: argoproj.io/v1alpha1
//!   kind: ApplicationSet
//!   spec:
//!     generators: [{git: {directories: [{path: apps/*}]}}]
//!     template: {metadata: {name: "{{path.basename}}"}}
//! ```

use driftlens_model::Severity;

use super::{Context, Draft};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::GeneratesNothing;

pub(super) fn check(context: &mut Context<'_>) {
    for generator in context.analysis.settings.sets.iter().flat_map(|set| &set.idle) {
        let value = generator.value();
        let advice = match () {
            () if crate::appset::kinds(value).is_empty() => {
                "Argo CD finds no generator in it, and skips it. Check the spelling, and write an empty one as `clusters: {}`."
            }
            () if value["git"].get("directories").is_some() => {
                "List the directories that it would find under the repository's `directories`."
            }
            () if value.get("git").is_some() => "Put the files that it would find under the repository's `files`.",
            () if value.get("clusters").is_some() => {
                "List the clusters, with their labels, under the repository's `clusters`."
            }
            () if value.get("list").is_some() => "It has no element that passes its selector.",
            () if value.get("matrix").or(value.get("merge")).is_some() => {
                "One of the generators in it finds nothing in the repository as it is given here."
            }
            () => "Type the parameters that it would give under the repository's `parameters`.",
        };
        context.findings.push(Draft::new(
            CODE,
            Severity::Note,
            generator.key_place(),
            format!("This generator makes no Application here. {advice}"),
        ));
    }
}
