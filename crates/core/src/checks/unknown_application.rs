//! The scenario's `application` names an Application that the rules neither hold nor make.
//!
//! The report then follows another one, so it does not answer what was asked.
//!
//! ```yaml
//! application: shop-prod
//! rules: |
//!   {kind: Application, apiVersion: argoproj.io/v1alpha1, metadata: {name: shop}}
//! ```

use super::{Context, Scope};
use crate::{
    finding::{Findings, warning},
    support::words::{code, list},
};

pub(super) const SCOPE: Scope = Scope::Text;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let inputs = &context.app.inputs;
    let wanted = inputs.scenario.application.as_str();
    let names = inputs.configuration.application_names();
    if wanted.is_empty() || names.contains(&wanted) {
        return;
    }
    let instead = match context.app.settings.application.name() {
        Some(in_use) => format!("There is only {}, and {} is used.", list(names.iter().map(code)), code(in_use)),
        None => "None here has a name.".into(),
    };
    findings.push(warning(None, format!("No Application is named {}. {instead}", code(wanted))).failing_check());
}
