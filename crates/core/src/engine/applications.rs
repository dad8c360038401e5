//! Where the rules hold or make several Applications and the scenario chooses none, each is judged.

use std::collections::BTreeMap;

use driftlens_manifest::Value;
use driftlens_model::{Finding, FindingCode, Input, RuleId, RuleSource, Severity, Table};
use rustc_hash::{FxHashMap, FxHashSet};

use super::stages::Stages;
use crate::{
    checks,
    checks::{Analysis, Scope},
    erase::table,
    finding::PendingFinding,
    read::{App, annotations, settings::NamedApplication},
    report::expectations::ApplicationAnswer,
    support::words::{code, list_with},
};

/// Applications that differ, times resources. More are not judged, and that fails the check.
const MOST_JUDGED_PAIRS: usize = 20_000;

/// The Applications in groups that give the same answers, so that one of each group is worked out.
fn groups(app: &App) -> Vec<Vec<NamedApplication<'_>>> {
    let inputs = &app.inputs;
    let asks_for_namespace = |entry: &Value| !entry["namespace"].text().is_empty();
    let mut positions = BTreeMap::new();
    let mut groups: Vec<Vec<_>> = Vec::new();
    for application in inputs.configuration.named_applications() {
        let spec = application.spec;
        let is_destination_relevant =
            inputs.has_desired() || spec["ignoreDifferences"].items().iter().any(asks_for_namespace);
        let destination = if is_destination_relevant { &spec["destination"] } else { &Value::Null };
        let options = &application.metadata["annotations"][annotations::COMPARE_OPTIONS];
        let key = (application.document, [&spec["ignoreDifferences"], &spec["syncPolicy"], options, destination]);
        let at = *positions.entry(key).or_insert(groups.len());
        if at == groups.len() {
            groups.push(Vec::new());
        }
        groups[at].push(application);
    }
    groups
}

fn names(group: &[NamedApplication<'_>]) -> Vec<String> {
    group.iter().map(|application| application.name.to_owned()).collect()
}

/// What comes of the Applications other than the one in use.
#[derive(Default)]
struct Others {
    /// Each with the names of the Applications that it is about.
    findings: Vec<(PendingFinding, Vec<String>)>,
    answers: Vec<ApplicationAnswer>,
    /// How many were past a limit.
    unjudged: usize,
}

/// Stops at [`MOST_JUDGED_PAIRS`], and once their long jq runs have together taken what those of one Application may.
fn judge_others(in_use: &Analysis, groups: &[Vec<NamedApplication<'_>>], stages: &Stages) -> Others {
    let app = in_use.app();
    let most_groups = MOST_JUDGED_PAIRS / app.resources.len().max(1);
    let is_out_of_steps = stages.runner.budget.watch();
    let ids: FxHashMap<_, _> = app.settings.rules.iter().map(|rule| ((rule.place, &*rule.text), rule.id)).collect();
    let mut others = Others::default();
    for (number, group) in groups.iter().enumerate() {
        if number >= most_groups || is_out_of_steps() {
            others.unjudged += group.len();
            continue;
        }
        let other = stages.analyse(app.inputs.clone(), &[group[0].name], in_use.is_over_budget);
        let id_in_report = |id: &RuleId| {
            let rule = other.app().settings.rule(*id);
            ids.get(&(rule.place, &*rule.text)).copied()
        };
        for mut pending in stages.check(&other, 0, |scope| matches!(scope, Scope::Application | Scope::Erasing)) {
            if concerns_another_application(&pending.finding) {
                pending.finding.rules = pending.finding.rules.iter().filter_map(id_in_report).collect();
                others.findings.push((pending, names(group)));
            }
        }
        // The manifests are not those of the Application that installs Argo CD.
        if !group[0].installs_argocd {
            others.answers.push(answer(&other, names(group), app.is_application_guessed(), stages));
        }
    }
    others
}

/// The findings of the scenario, and what its expectations are held against besides the Application in use.
pub(super) fn judge_each(in_use: &Analysis, stages: &Stages) -> (Vec<PendingFinding>, Vec<ApplicationAnswer>) {
    let app = in_use.app();
    let groups = if app.inputs.scenario.application.is_empty() { groups(app) } else { Vec::new() };
    let is_in_use = |application: &NamedApplication<'_>| Some(application.name) == app.settings.application.name();
    let (own, other_groups): (Vec<_>, Vec<_>) = groups.into_iter().partition(|group| group.iter().any(is_in_use));
    if other_groups.is_empty() {
        return (checks::arrange(stages.check(in_use, 0, |_| true)), Vec::new());
    }
    let others = judge_others(in_use, &other_groups, stages);
    let mut findings = stages.check(in_use, others.unjudged, |_| true);

    let own_names = Vec::from_iter(own.iter().flat_map(|group| names(group)));
    let is_own_rule = |id: &RuleId| app.settings.rule(*id).entry.source == RuleSource::Application;
    for PendingFinding { finding, .. } in &mut findings {
        if finding.fails_check && finding.rules.iter().any(is_own_rule) {
            name_applications(finding, &own_names);
        }
    }
    let key = |finding: &Finding| (finding.code, finding.place, finding.fails_check);
    let mut known: FxHashSet<_> = findings.iter().map(|pending| key(&pending.finding)).collect();
    for (mut pending, names) in others.findings {
        if known.insert(key(&pending.finding)) {
            name_applications(&mut pending.finding, &names);
            findings.push(pending);
        }
    }
    let mut answers = vec![ApplicationAnswer { names: own_names, table: None, status: None }];
    answers.extend(others.answers);
    (checks::arrange(findings), answers)
}

/// Its rules may well be for resources that were not pasted, so that alone is no news.
fn concerns_another_application(finding: &Finding) -> bool {
    let is_in_rules = finding.place.is_some_and(|place| place.input == Input::Rules);
    is_in_rules
        && (finding.fails_check || (finding.severity != Severity::Note && finding.code != FindingCode::SelectsNothing))
}

fn name_applications(finding: &mut Finding, names: &[String]) {
    let noun = if names.len() == 1 { "Application" } else { "Applications" };
    finding.message = format!("In the {noun} {}: {}", list_with(names, |name| code(name)), finding.message);
}

/// Live resources that say whose they are have a status in that Application alone.
fn answer(analysis: &Analysis, names: Vec<String>, is_guessed: bool, stages: &Stages) -> ApplicationAnswer {
    let has_expectations = analysis.app().inputs.scenario.strings.iter().any(|probe| probe.expect.is_some());
    let table = has_expectations.then(|| Table {
        rows: Vec::new(),
        columns: Vec::new(),
        ..table::build(&analysis.compared.erased, &stages.search)
    });
    let status = if is_guessed { analysis.compared.app_statuses().map(|statuses| statuses.with_rules) } else { None };
    ApplicationAnswer { names, table, status }
}
