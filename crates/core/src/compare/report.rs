//! The comparison's part of a report.

use driftlens_kube::ownership::{FieldSet, Ownership};
use driftlens_manifest::{Node, Value};
use driftlens_model::{
    Alternative, AppStatus, Comparison, DiffRow, Input, Managed, Nature, Parts, Standing, Strategy, SyncStatus,
};

use super::{Role, Verdict, assumptions, explain, rows, standing, status, strategy};
use crate::{
    analysis::Analysis,
    erase::Runner,
    options::{self, COMPARE_OPTIONS},
    subject::Subject,
};

const NO_LIVE: &str = "Nothing was pasted as live. Paste the output of `kubectl get -o yaml --show-managed-fields`.";

impl Analysis {
    /// Why the manifests are not all that was pasted, or Argo CD would not load them.
    pub(crate) fn unloadable(&self) -> Option<String> {
        let broken =
            [Input::Live, Input::Desired].into_iter().find(|input| self.input(*input).manifests().is_incomplete);
        broken.map(|input| format!("Some of the {} manifests cannot be read.", input.key())).or_else(|| {
            let is_refused = self.input(Input::Desired).manifests().has_unquoted_annotation;
            is_refused.then(|| "An annotation in desired is not a string, so Argo CD fails to load the app.".into())
        })
    }

    /// Why it is not known whether a resource that only one side has is really missing from the other.
    fn gap(&self) -> Option<String> {
        self.unloadable().or_else(|| self.scenario.live.trim().is_empty().then(|| NO_LIVE.into()))
    }

    /// A resource's status with and without the rules, and why it is Unknown.
    pub(crate) fn statuses(&self, subject: &Subject) -> Option<([SyncStatus; 2], Option<String>)> {
        Some(match (&subject.verdict, subject.standing, self.gap()) {
            (Some(verdict), ..) => {
                ([&verdict.with_rules, &verdict.without_rules].map(status), verdict.with_rules.clone().err())
            }
            (_, Standing::Missing | Standing::Extraneous, Some(gap)) => ([SyncStatus::Unknown; 2], Some(gap)),
            // It may be in the part of desired that cannot be read.
            (_, Standing::Untracked, gap) if self.input(Input::Desired).manifests().is_incomplete => {
                ([SyncStatus::Unknown; 2], gap)
            }
            (_, Standing::Missing | Standing::Extraneous, None) => {
                let failure = self.failure.clone();
                (
                    [
                        if failure.is_some() { SyncStatus::Unknown } else { SyncStatus::OutOfSync },
                        SyncStatus::OutOfSync,
                    ],
                    failure,
                )
            }
            _ => return None,
        })
    }
}

/// `IgnoreExtraneous` leaves the resource OutOfSync and the app Synced.
fn is_tolerated(subject: &Subject) -> bool {
    subject.standing == Standing::Extraneous
        && options::has(&subject.live_object()["metadata"], COMPARE_OPTIONS, "IgnoreExtraneous")
}

pub(crate) fn app(analysis: &Analysis) -> Option<AppStatus> {
    let counted: Vec<_> = analysis
        .resources
        .iter()
        .filter(|subject| !is_tolerated(subject))
        .filter_map(|subject| analysis.statuses(subject))
        .collect();
    let gap = analysis.gap();
    let overall = |side: usize| {
        let has = |wanted| counted.iter().any(|(statuses, _)| statuses[side] == wanted);
        match () {
            () if has(SyncStatus::Unknown) || gap.is_some() || (side == 0 && analysis.failure.is_some()) => {
                SyncStatus::Unknown
            }
            () if has(SyncStatus::OutOfSync) => SyncStatus::OutOfSync,
            () => SyncStatus::Synced,
        }
    };
    analysis.has_desired().then(|| AppStatus {
        status: overall(0),
        status_without_rules: overall(1),
        unknown_because: gap
            .clone()
            .or_else(|| analysis.failure.clone())
            .or_else(|| counted.iter().find_map(|(_, because)| because.clone())),
        assumptions: assumptions::of_app(analysis),
    })
}

pub(crate) fn comparison(analysis: &Analysis, index: usize, parts: Parts, runner: &mut Runner) -> Comparison {
    let subject = &analysis.resources[index];
    let (strategy, setting) = strategy::choose(&analysis.settings, &subject.target);
    let (statuses, unknown_because) = analysis.statuses(subject).unzip();
    let tolerated =
        is_tolerated(subject).then_some("It has `IgnoreExtraneous`, so it does not make the app OutOfSync.");
    let meaning = standing::explain(subject.standing)
        .map(|meaning| [Some(meaning), tolerated].into_iter().flatten().collect::<Vec<_>>().join(" "));
    let prediction =
        subject.verdict.as_ref().and_then(|verdict| verdict.with_rules.as_ref().ok()).filter(|_| parts.documents);
    let shown = prediction.map(|sides| sides.shown(&subject.kind));
    let alternative = |other: Strategy| {
        let attempt =
            subject.compare(subject.live_object(), other, &subject.normalizer(&analysis.settings, true), runner);
        Alternative { strategy: other, status: status(&attempt), how: assumptions::how_to_choose(other).into() }
    };
    let has_alternatives = parts.verdict
        && parts.focus.is_none_or(|focus| focus == index)
        && subject.verdict.is_some()
        && analysis.failure.is_none();
    Comparison {
        standing: subject.standing,
        strategy,
        strategy_because: format!("{setting}, so {}.", assumptions::method(subject, strategy)),
        status: statuses.map(|[with, _]| with),
        status_without_rules: statuses.map(|[_, without]| without),
        note: unknown_because.flatten().or(meaning),
        assumptions: if subject.verdict.is_some() { assumptions::of_resource(subject, strategy) } else { Vec::new() },
        differences: differences(analysis, subject),
        alternatives: Strategy::ALL
            .into_iter()
            .filter(|other| has_alternatives && *other != strategy)
            .map(alternative)
            .collect(),
        rows: (parts.focus == Some(index) && (subject.verdict.is_some() || analysis.unloadable().is_none()))
            .then(|| diff_rows(subject)),
        normalized_live: shown.as_ref().map(|[live, _]| live.into()),
        predicted_live: shown.as_ref().map(|[_, predicted]| predicted.into()),
    }
}

fn differences(analysis: &Analysis, subject: &Subject) -> Vec<driftlens_model::Difference> {
    let Some(verdict) = subject.verdict.as_ref().filter(|verdict| !verdict.differences.is_empty()) else {
        return Vec::new();
    };
    let mut describer = explain::Describer::new(analysis, subject);
    let describe = |difference: &super::Difference| {
        let mut described = describer.describe(&difference.change);
        match difference.role {
            Role::Hidden => described.hidden_by = difference.rules.clone(),
            Role::MadeByRules => described.nature = Nature::MadeByRule,
            Role::Remains => {}
        }
        described
    };
    verdict.differences.iter().map(describe).collect()
}

/// The diff without the rules shows what they hide. What they make is put in on top.
fn diff_rows(subject: &Subject) -> Vec<DiffRow> {
    let Some(Verdict { with_rules, without_rules, differences }) = &subject.verdict else {
        return rows::side_by_side(subject.live_object(), &subject.target, &[]);
    };
    let Ok(sides) = without_rules.as_ref().or(with_rules.as_ref()) else { return Vec::new() };
    let mut objects = sides.shown(&subject.kind);
    for change in differences
        .iter()
        .filter(|difference| difference.role == Role::MadeByRules)
        .map(|difference| &difference.change)
    {
        for (object, value) in objects.iter_mut().zip([&change.old, &change.new]) {
            *object = match (change.route.walk(object), value) {
                ((path, true), Some(value)) => object.with_at(&path, value.clone()),
                ((path, true), None) => object.without_paths(&[path]),
                _ => continue,
            };
        }
    }
    rows::side_by_side(
        &objects[0],
        &objects[1],
        &Vec::from_iter(differences.iter().map(|difference| &difference.change)),
    )
}

/// Who owns each field of a live manifest. A field that is owned whole is listed once, with all below it.
pub(crate) fn managed(root: &Node, object: &Value) -> Vec<Managed> {
    fn visit(node: &Node, sets: &[(&str, &FieldSet)], found: &mut Vec<Managed>) {
        for member in node.members() {
            let Some(step) = member.step() else { continue };
            let below: Vec<_> =
                sets.iter().filter_map(|(manager, set)| Some((*manager, set.below(&step, member.value())?))).collect();
            if below.iter().any(|(_, set)| set.has_children()) {
                visit(&member, &below, found);
            } else if !below.is_empty() {
                let mut managers: Vec<_> = below.iter().map(|(manager, _)| (*manager).to_owned()).collect();
                managers.dedup();
                found.push(Managed { place: member.place(), managers });
            }
        }
    }
    let (ownership, mut found) = (Ownership::read(object), Vec::new());
    visit(root, &Vec::from_iter(ownership.records.iter().map(|record| (record.manager(), &record.fields))), &mut found);
    found
}
