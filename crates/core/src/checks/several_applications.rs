//! Several Applications were pasted, and only one Application's rules apply to a resource.
//!
//! The one in use is the one that the scenario's `application` names, or the manifest's tracking annotation, or else the
//! first. Unless the scenario names one, its expectations must hold for each, and the rules of each are checked.
//!
//! ```yaml
//! rules: |
//!   {kind: Application, apiVersion: argoproj.io/v1alpha1, metadata: {name: shop}}
//!   ---
//!   {kind: Application, apiVersion: argoproj.io/v1alpha1, metadata: {name: blog}}
//! ```

use super::{Context, Scope};
use crate::{
    finding::{Findings, note},
    support::words::{code, list},
};

pub(super) const SCOPE: Scope = Scope::Text;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let settings = &context.app.settings;
    let Some(in_use) = settings.application.name() else { return };
    let others = Vec::from_iter(settings.listed.iter().filter(|other| other.name().is_some_and(|name| name != in_use)));
    let Some(first) = others.first().and_then(|other| other.metadata.as_ref()?.get("name")) else { return };
    let names = list(others.iter().filter_map(|other| other.name()).map(code));
    let message = format!(
        "A resource belongs to one Application. The rules of {} are used, and those of {names} are not.",
        code(in_use)
    );
    findings.push(note(first.value_place(), message));
}
