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

use driftlens_manifest::Value;

use super::{Context, Scope};
use crate::finding::{Findings, note};
use crate::read::appset;

pub(super) const SCOPE: Scope = Scope::Text;

fn advice(generator: &Value) -> &'static str {
    if appset::kinds(generator).is_empty() {
        "Argo CD finds no generator in it, and skips it. Check the spelling, and write an empty one as `clusters: {}`."
    } else if generator["git"].get("directories").is_some() {
        "List the directories that it would find under the repository's `directories`."
    } else if generator.get("git").is_some() {
        "Put the files that it would find under the repository's `files`."
    } else if generator.get("clusters").is_some() {
        "List the clusters, with their labels, under the repository's `clusters`."
    } else if generator.get("list").is_some() {
        "It has no element that passes its selector."
    } else if generator.get("matrix").or(generator.get("merge")).is_some() {
        "One of the generators in it finds nothing in the repository as it is given here."
    } else {
        "Type the parameters that it would give under the repository's `parameters`."
    }
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for set in context.app.inputs.configuration.sets() {
        for generator in &set.idle {
            let message = format!("This generator makes no Application here. {}", advice(generator.value()));
            // The Applications that it makes elsewhere go unjudged, which matters where their rules may be their own.
            findings.push(note(generator.key_place(), message).failing_check_if(set.varies()));
        }
    }
}
