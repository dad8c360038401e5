//! Two Applications of an ApplicationSet get the same name, and Argo CD makes or updates neither.
//!
//! Documents with one name are otherwise read as parts of one Application, such as a base and its patch. Two whole
//! Applications with one name and different rules or sync options cannot be that, and must be checked one at a time.
//!
//! ```yaml
//! rules: |
//!   apiVersion: argoproj.io/v1alpha1
//!   kind: ApplicationSet
//!   spec:
//!     generators: [{list: {elements: [{env: dev}, {env: prod}]}}]
//!     template: {metadata: {name: shop}}
//! ```

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Context, Scope};
use crate::{
    finding::{Findings, warning},
    read::{appset::Generated, settings::Application},
    support::words::{code, list},
};

pub(super) const SCOPE: Scope = Scope::Text;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    check_generated(context, findings);
    check_written(context, findings);
}

/// A patch says neither where its Application runs nor where it lives, or says the same as its base.
fn are_two(first: &Application, second: &Application) -> bool {
    let both_have = |key: &str| first.spec().get(key).is_some() && second.spec().get(key).is_some();
    let namespaces = [first, second].map(|application| application.metadata()["namespace"].text());
    let are_in_two_namespaces = !namespaces.contains(&"") && namespaces[0] != namespaces[1];
    let differ = ["ignoreDifferences", "syncPolicy"].iter().any(|key| first.spec()[*key] != second.spec()[*key]);
    differ && (are_in_two_namespaces || both_have("destination"))
}

fn check_written(context: &Context<'_>, findings: &mut Findings) {
    let chosen = &context.app.inputs.scenario.application;
    let mut first_with_name = FxHashMap::default();
    for application in &context.app.settings.listed {
        let Some(name) = application.name().filter(|name| chosen.is_empty() || name == chosen) else { continue };
        if are_two(first_with_name.entry(name).or_insert(application), application) {
            let place = application.metadata.as_ref().and_then(|metadata| metadata.get("name"));
            let message = format!(
                "An earlier Application is also named {}, and has other rules or sync options. Their rules were added together here, which Argo CD never does. Give one of the two at a time.",
                code(name)
            );
            findings.push(warning(place.map(|name| name.value_place()), message).failing_check());
        }
    }
}

fn check_generated(context: &Context<'_>, findings: &mut Findings) {
    for set in context.app.inputs.configuration.sets() {
        let mut seen = FxHashSet::default();
        let mut reported = FxHashSet::default();
        let names = set.applications.iter().map(Generated::name);
        let repeated = Vec::from_iter(names.filter(|name| !seen.insert(*name) && reported.insert(*name)).map(code));
        if repeated.is_empty() {
            continue;
        }
        let place = set
            .spec
            .find(&["template", "metadata", "name"])
            .map_or_else(|| set.spec.key_place(), |name| name.value_place());
        let message = format!(
            "Several Applications get the name {}. Argo CD reports an error and makes or updates none with that name. Put a parameter that differs into the name.",
            list(repeated)
        );
        // Of Applications that share a name, only the first is judged.
        findings.push(warning(place, message).failing_check());
    }
}
