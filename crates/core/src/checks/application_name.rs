//! An ApplicationSet gives an Application a name that Kubernetes refuses.
//!
//! The others are made, and the set reports an error. Names from directories and branches often have capitals, `_` or `/`.
//!
//! ```yaml
//! rules: |
//!   apiVersion: argoproj.io/v1alpha1
//!   kind: ApplicationSet
//!   spec:
//!     generators: [{list: {elements: [{name: Shop_Front}]}}]
//!     template:
//!       metadata: {name: "{{name}}"}
//! ```

use std::collections::BTreeMap;

use super::{Context, Scope};
use crate::{
    finding::{Findings, error},
    read::appset::refusal_of_name,
    support::words::{code, list},
};

pub(super) const SCOPE: Scope = Scope::Text;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for set in context.app.inputs.configuration.sets() {
        // A template with no name is a fragment.
        let written = set.spec.find(&["template", "metadata", "name"]);
        let mut refused = BTreeMap::<&str, Vec<String>>::new();
        for application in set.applications.iter().filter(|own| written.is_some() || !own.name().is_empty()) {
            if let Some(why) = refusal_of_name(application.name()) {
                refused.entry(why).or_default().push(code(application.name()));
            }
        }
        let place = written.map_or_else(|| set.spec.key_place(), |name| name.value_place());
        let advice = if set.is_go {
            "Pass the parameter through `normalize`."
        } else {
            "Use a parameter that is fit for a name, such as `path.basenameNormalized`."
        };
        for (why, names) in refused {
            let message =
                format!("Kubernetes refuses the name {}: `{why}`. No such Application is made. {advice}", list(names));
            findings.push(error(place, message));
        }
    }
}
