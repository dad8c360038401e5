//! `RespectIgnoreDifferences=true` keeps a change in Git from being applied, and the sync succeeds.
//!
//! Either the change is to an ignored field, or a rule reaches into a custom resource's list. Then the whole live list
//! is applied in place of Git's, with every other change to it lost.
//!
//! ```yaml
//! rules: |
//!   ignoreDifferences:
//!   - {group: example.com, kind: Gate, jqPathExpressions: [".spec.routes[].weight"]}
//!   syncPolicy: {syncOptions: [RespectIgnoreDifferences=true]}
//! desired: |
//!   {apiVersion: example.com/v1, kind: Gate, metadata: {name: web}, spec: {routes: [{to: api, weight: 100}]}}
//! live: |
//!   {apiVersion: example.com/v1, kind: Gate, metadata: {name: web}, spec: {routes: [{to: web, weight: 80}]}}
//! ```

use driftlens_kube::{ownership::Owners, server::last_applied};

use super::{Context, Scope};
use crate::{
    compare::differences::{Change, ChangeIndex},
    compare::strategy::MANAGER,
    compare::{ComparedResource, explain},
    erase::Runner,
    finding::{Findings, warning},
    support::words::list_with,
    sync::{ApplyOptions, Written},
};

pub(super) const SCOPE: Scope = Scope::Sync;

/// The changes that a sync would make but for the option, and that Git asks for.
fn lost_changes(compared: &ComparedResource, written: &Written, runner: &Runner) -> Vec<Change> {
    let live = compared.resource.live_object();
    let applied = last_applied(live);
    let owners = Owners::new(live);
    // Whether Git has moved since the last sync, as opposed to the cluster.
    let is_from_git = |change: &Change| match &applied {
        Some(applied) => change.route.find(applied) != change.route.find(&compared.resource.target),
        None => change.old.is_some() && owners.of(&change.route.walk(live)).contains(&MANAGER),
    };
    let made = ChangeIndex::new(written.changes.iter().enumerate());
    let mut lost = written.with_options(ApplyOptions { respects_rules: false, ..written.options() }, runner).changes;
    lost.retain(|change| {
        !made.overlaps(change) && (is_from_git(change) || (compared.hiding(change).is_empty() && change.new.is_some()))
    });
    lost
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for (compared, written) in context.writes() {
        let has_rules = compared.erased.rules.iter().any(|rule| !rule.is_built_in);
        let has_live = compared.resource.live.is_some();
        if !written.options().respects_rules || written.failure.is_some() || !has_rules || !has_live {
            continue;
        }
        let resource = &*compared.resource;
        let lost = lost_changes(compared, written, context.runner);
        let Some(first) = lost.first() else { continue };
        let cause = match compared.hiding(first) {
            [] => "A rule reaches into a list, so the whole live list is applied in place of Git's.",
            _ => "The field is ignored, so live's value is applied in place of Git's.",
        };
        let what = list_with(&lost, |change| explain::transition(resource, change));
        let message = format!(
            "A change in Git never reaches {}, though the sync succeeds. This does not happen: {what}. {cause} Narrow the rule, or sync once without `RespectIgnoreDifferences=true`.",
            resource.identity
        );
        findings
            .push(warning(explain::place(resource.desired.as_ref(), first), message).about(compared.erasing(first)));
    }
}
