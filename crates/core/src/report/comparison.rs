//! The comparison's part of a report.

use driftlens_manifest::Value;
use driftlens_model::{Alternative, AppStatus, Comparison, DiffRow, Difference, Nature, Parts, ResourceRole, Strategy};

use super::{assumptions, rows};
use crate::{
    compare::{
        self, ComparedApp, ComparedResource, Differ, Visibility,
        differences::LISTED_DIFFERENCES,
        explain::{Describer, with_places},
        status,
    },
    erase::Runner,
    read::App,
    support::route::Route,
    sync::options::{self, PruneSetting},
};

pub(super) fn app_status(compared: &ComparedApp) -> Option<AppStatus> {
    let statuses = compared.app_statuses()?;
    Some(AppStatus {
        status: statuses.with_rules,
        status_without_rules: statuses.without_rules,
        unknown_because: statuses.unknown_because.map(|reason| reason.to_string()),
        assumptions: assumptions::of_app(&compared.app),
    })
}

pub(super) fn describe(app: &ComparedApp, index: usize, parts: Parts, runner: &Runner) -> Comparison {
    let compared = &app.resources[index];
    let verdict = compared.verdict.as_deref();
    let statuses = app.statuses(compared);
    let unknown_because = statuses.as_ref().and_then(|statuses| statuses.unknown_because.as_ref());
    let shown = match verdict.map(|verdict| &verdict.with_rules) {
        Some(Ok(prediction)) if parts.documents => Some(prediction.shown(&compared.resource.kind.schema)),
        _ => None,
    };
    let is_in_sight = parts.verdict && parts.focus.is_none_or(|focus| focus == index);
    let has_alternatives =
        is_in_sight && verdict.is_some() && app.erased.failure.is_none() && compared.resource.doubt.is_none();
    let has_rows = parts.focus == Some(index) && (verdict.is_some() || app.load_failure.is_none());
    Comparison {
        standing: compared.resource.role,
        strategy: compared.strategy,
        strategy_because: format!("{}, so {}.", compared.strategy_because, assumptions::method(compared)),
        status: statuses.as_ref().map(|statuses| statuses.with_rules),
        status_without_rules: statuses.as_ref().map(|statuses| statuses.without_rules),
        note: unknown_because.map(ToString::to_string).or_else(|| explain_role(&app.app, compared)),
        assumptions: if verdict.is_some() { assumptions::of_resource(&app.app, compared) } else { Vec::new() },
        differences: listed_differences(compared),
        diagnoses: Vec::new(),
        alternatives: if has_alternatives { alternatives(compared, runner) } else { Vec::new() },
        rows: has_rows.then(|| diff_rows(compared)),
        normalized_live: shown.as_ref().map(|[live, _]| live.into()),
        predicted_live: shown.as_ref().map(|[_, predicted]| predicted.into()),
    }
}

fn explain_role(app: &App, compared: &ComparedResource) -> Option<String> {
    let meaning = match compared.resource.role {
        ResourceRole::Compared => return None,
        ResourceRole::Extraneous => return Some(explain_extraneous(app, compared)),
        ResourceRole::Missing => "Git has it, and it is not among the live resources. A sync creates it.",
        ResourceRole::Hook => "A hook has no sync status.",
        ResourceRole::Skipped => "Its hook annotation says `Skip`, so Argo CD neither compares nor applies it.",
        ResourceRole::Excluded => {
            "Argo CD does not look at this kind: it is excluded by `resource.exclusions`, `resource.inclusions` or Argo CD itself."
        }
        ResourceRole::Untracked => {
            "Git does not have it, and it is not tracked as this app's or has an owner, so it does not count."
        }
        ResourceRole::Repeated => "Git has this resource again further down, and only the last one counts.",
    };
    Some(meaning.into())
}

fn explain_extraneous(app: &App, compared: &ComparedResource) -> String {
    let fate = match options::prune_setting(&app.settings.application, &compared.resource) {
        Some(PruneSetting::Never) => "`Prune=false` is set, so it stays.",
        Some(PruneSetting::AfterConfirmation) => "A sync with pruning deletes it once someone confirms that.",
        None => "A sync with pruning deletes it.",
    };
    let tolerated =
        if compared.is_tolerated() { " It has `IgnoreExtraneous`, so it does not make the app OutOfSync." } else { "" };
    format!("It is tracked as the app's, and Git does not have it. {fate}{tolerated}")
}

fn alternatives(compared: &ComparedResource, runner: &Runner) -> Vec<Alternative> {
    let differ = Differ::new(&compared.setup, runner);
    let alternative = |strategy| {
        let result =
            compared.stopped_rule().map_or_else(|| differ.compare(compared.resource.live_object(), strategy), Err);
        Alternative { strategy, status: status(&result), how: assumptions::how_to_choose(strategy).into() }
    };
    Strategy::ALL.into_iter().filter(|other| *other != compared.strategy).map(alternative).collect()
}

fn listed_differences(compared: &ComparedResource) -> Vec<Difference> {
    let Some(verdict) = compared.verdict.as_ref().filter(|verdict| !verdict.differences.is_empty()) else {
        return Vec::new();
    };
    let described = verdict.described.get_or_init(|| describe_differences(compared, &verdict.differences));
    let pairs = described.iter().cloned().zip(&verdict.differences);
    pairs.map(|(described, difference)| with_places(described, &compared.resource, &difference.change)).collect()
}

fn describe_differences(compared: &ComparedResource, differences: &[compare::Difference]) -> Vec<Difference> {
    let mut describer = Describer::new(compared);
    let describe = |difference: &compare::Difference| {
        let described = describer.describe_without_places(&difference.change);
        match difference.visibility {
            Visibility::Hidden => Difference { hidden_by: difference.rules.clone(), ..described },
            Visibility::MadeByRules => Difference { nature: Nature::MadeByRule, ..described },
            Visibility::Remains => described,
        }
    };
    differences.iter().take(LISTED_DIFFERENCES).map(describe).collect()
}

/// The diff without the rules shows what they hide. What they make is put in on top.
fn diff_rows(compared: &ComparedResource) -> Vec<DiffRow> {
    let resource = &compared.resource;
    let Some(verdict) = &compared.verdict else {
        return rows::side_by_side(resource.live_object(), &resource.target, &[]);
    };
    let Ok(prediction) = verdict.without_rules.as_ref().or(verdict.with_rules.as_ref()) else { return Vec::new() };
    let [mut live, mut predicted] = prediction.shown(&resource.kind.schema);
    let listed = || verdict.differences.iter().take(LISTED_DIFFERENCES);
    for difference in listed().filter(|difference| difference.visibility == Visibility::MadeByRules) {
        let change = &difference.change;
        live = with_value(&live, &change.route, change.old.clone());
        predicted = with_value(&predicted, &change.route, change.new.clone());
    }
    rows::side_by_side(&live, &predicted, &Vec::from_iter(listed().map(|difference| &difference.change)))
}

fn with_value(object: &Value, route: &Route, value: Option<Value>) -> Value {
    match (route.path_in(object), value) {
        (Some(path), Some(value)) => object.with_at(&path, value),
        (Some(path), None) => object.without_paths(&[path]),
        (None, _) => object.clone(),
    }
}
