//! A critical field really differs between Git and the cluster, and a rule hides it.
//!
//! Argo CD shows nothing, and self-heal does not act. [Critical fields](rules-alone.md#critical-fields) are images, commands,
//! RBAC rules, a webhook's address and the like.
//!
//! ```yaml
//! rules: |
//!   jsonPointers: [/spec]
//! desired: |
//!   {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: "web:2.4"}]}}
//! live: |
//!   {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: "web:debug"}]}}
//! ```

use std::cell::OnceCell;

use driftlens_manifest::Value;

use super::{Context, Scope};
use crate::{
    compare::{Visibility, explain, explain::Describer},
    finding::{Findings, warning},
    support::{
        sensitive,
        words::{code, list},
    },
};

pub(super) const SCOPE: Scope = Scope::Sync;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for compared in &context.compared.resources {
        let resource = &*compared.resource;
        let describer = OnceCell::new();
        let differences = compared.verdict.iter().flat_map(|verdict| &verdict.differences);
        for difference in
            differences.filter(|difference| difference.visibility == Visibility::Hidden && !difference.change.is_order)
        {
            let change = &difference.change;
            let fields = explain::critical_fields(resource, &change.route);
            let Some(what) = sensitive::summary(&fields) else { continue };
            let value = |value: &Option<Value>| {
                value.as_ref().map_or("nothing".into(), |value| code(explain::preview(change, value)))
            };
            let writers = match &describer.get_or_init(|| Describer::new(compared)).writers(change)[..] {
                [] => String::new(),
                writers => format!(", written by {}", list(writers.iter().map(code))),
            };
            let message = format!(
                "In {}, {what} has drifted, and Argo CD shows nothing. The cluster has {}{writers}, and Git has {}. Rule {} hides it.",
                resource.identity,
                value(&change.old),
                value(&change.new),
                list(&difference.rules)
            );
            let is_expected = resource.manifests().any(|manifest| context.expects_erased(manifest, &fields));
            let found = warning(explain::place(resource.live.as_ref(), change), message);
            findings.push(found.about(difference.rules.clone()).failing_check_if(!is_expected));
        }
    }
}
