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

use driftlens_kube::{ownership::Ownership, server::last_applied};
use driftlens_model::Severity;

use super::{Context, Draft};
use crate::{
    compare::{self, differences::Change, explain, strategy::MANAGER},
    subject::Subject,
    sync::{self, Way, report::hiding},
    words::list,
};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::GitChangeLost;

/// Whether Git has moved since the last sync, as opposed to the cluster.
fn is_from_git(subject: &Subject, change: &Change) -> bool {
    let live = subject.live_object();
    match last_applied(live) {
        Some(applied) => change.route.find(&applied) != change.route.find(&subject.target),
        None => change.old.is_some() && Ownership::owners(live, &change.route.walk(live).0).contains(&MANAGER),
    }
}

pub(super) fn check(context: &mut Context<'_>) {
    let analysis = context.analysis;
    let has_rules = |subject: &Subject| {
        subject.live.iter().flat_map(|live| live.effects.keys()).any(|id| !analysis.settings.rule(*id).is_built_in())
    };
    for (subject, written) in context
        .writes()
        .filter(|(subject, written)| written.way.respects && written.failure.is_none() && has_rules(subject))
    {
        let plain = sync::write(analysis, subject, Way { respects: false, ..written.way }, context.runner);
        let unmade = plain.changes.iter().filter(|change| !written.changes.iter().any(|made| made.overlaps(change)));
        let lost: Vec<_> = unmade
            .filter(|change| {
                is_from_git(subject, change) || (hiding(subject, change).is_empty() && change.new.is_some())
            })
            .collect();
        let Some(first) = lost.first() else { continue };
        let cause = match hiding(subject, first) {
            [] => "A rule reaches into a list, so the whole live list is applied in place of Git's.",
            _ => "The field is ignored, so live's value is applied in place of Git's.",
        };
        let what = list(lost.iter().map(|change| explain::transition(subject, change)));
        let message = format!(
            "A change in Git never reaches {}, though the sync succeeds. This does not happen: {what}. {cause} Narrow the rule, or sync once without `RespectIgnoreDifferences=true`.",
            subject.identity
        );
        let place = explain::Describer::new(analysis, subject).describe(first).desired_place;
        let rules =
            compare::erasing(&analysis.settings, subject, first).into_iter().map(|id| analysis.settings.rule(id));
        context.findings.push(Draft::new(CODE, Severity::Warning, place, message).about(rules));
    }
}
