//! Puts an analysis into the form that leaves the engine.

use driftlens_manifest::Path;
use driftlens_model::{ARGOCD_VERSION, Erased, Input, Parts, Report, Resource, Rule, RuleId, Side};

use crate::{
    Engine,
    analysis::Analysis,
    appset, blind_spots,
    checks::Draft,
    compare, expect, remainder,
    resource::{LAST_APPLIED, Manifest},
    rules,
    subject::Copy,
    sync, table,
};

/// Among more resources, only the one in focus gets its managers.
const MOST_WITH_MANAGERS: usize = 50;

pub(crate) fn assemble(analysis: &Analysis, drafts: Vec<Draft>, parts: Parts, engine: &mut Engine) -> Report {
    let mut report = verdicts(analysis, parts, engine);
    report.findings = drafts.into_iter().map(|draft| draft.finding).collect();
    report.plan = analysis.has_desired().then(|| sync::report::plan(analysis, parts));
    (report.table, report.blind_spots) = (table::build(analysis), blind_spots::list(analysis));
    report.expectations = expect::judge(&analysis.scenario, &report);
    report
}

/// The part of the report that says what is erased and what is in sync.
pub(crate) fn verdicts(analysis: &Analysis, parts: Parts, engine: &mut Engine) -> Report {
    let manifests = [Input::Live, Input::Desired, Input::Crds].map(|input| analysis.input(input).manifests());
    let readings = analysis.settings.readings.iter().chain(manifests.iter().flat_map(|manifests| &manifests.reading));
    let is_unreadable = |input: &Input| {
        analysis.input(*input).is_unreadable || (*input == Input::Rules && analysis.settings.is_unreadable)
    };
    Report {
        argocd_version: ARGOCD_VERSION.into(),
        unreadable: Input::ALL.into_iter().filter(is_unreadable).collect(),
        readings: readings.cloned().collect(),
        rules: analysis.settings.rules.iter().map(|own| rule(analysis, own)).collect(),
        resources: (0..analysis.resources.len()).map(|index| resource(analysis, index, parts, engine)).collect(),
        app: compare::report::app(analysis),
        applications: appset::report::applications(&analysis.settings),
        ..Report::default()
    }
}

fn rule(analysis: &Analysis, rule: &rules::Rule) -> Rule {
    let erased = analysis
        .effects(rule)
        .flat_map(|(copy, effect)| effect.erases.iter().flat_map(|path| copy.manifest.nodes_at(path)));
    Rule {
        id: rule.id,
        rule_type: rule.rule_type,
        purpose: rule.entry.purpose,
        source: rule.entry.source,
        selector: rule.entry.selector.clone(),
        text: rule.text.to_string(),
        place: rule.place(),
        reason: rule.reason(),
        outcome: analysis.outcome(rule),
        erases: erased.map(|node| node.place()).collect(),
    }
}

pub(crate) fn resource(analysis: &Analysis, index: usize, parts: Parts, engine: &mut Engine) -> Resource {
    let subject = &analysis.resources[index];
    let comparison =
        analysis.has_desired().then(|| compare::report::comparison(analysis, index, parts, &mut engine.runner));
    let sync = sync::report::result(analysis, index, parts, engine);
    let identity = subject.identity.clone();
    let is_in_sight = analysis.resources.len() <= MOST_WITH_MANAGERS || parts.focus.is_none_or(|focus| focus == index);
    let has_managers = parts.verdict && is_in_sight;
    let [live, desired] = [&subject.live, &subject.desired]
        .map(|copy| copy.as_ref().map(|copy| side(analysis, copy, Parts { verdict: has_managers, ..parts })));
    Resource {
        group: identity.group,
        kind: identity.kind,
        namespace: identity.namespace,
        name: identity.name,
        generate_name: subject.target["metadata"]["generateName"].text().into(),
        live,
        desired,
        comparison,
        sync,
    }
}

fn side(analysis: &Analysis, copy: &Copy, parts: Parts) -> Side {
    let for_diff = copy.effects.iter().filter(|(id, _)| analysis.settings.rule(**id).is_for_diff());
    let for_updates = copy.updates.turns.iter().map(|turn| (turn.rule, &turn.removed));
    Side {
        place: copy.manifest.node.place(),
        erased: erased(&copy.manifest, &copy.diff.removed, for_diff.map(|(id, effect)| (*id, &effect.erases))),
        erased_for_updates: erased(&copy.manifest, &copy.updates.removed, for_updates),
        normalized: parts.documents.then(|| (&copy.normalized).into()),
        managers: if parts.verdict {
            compare::report::managed(&copy.manifest.node, &copy.manifest.object)
        } else {
            Vec::new()
        },
        has_last_applied: copy.manifest.object["metadata"]["annotations"].get(LAST_APPLIED).is_some(),
        remainder: parts.remainder.then(|| remainder::unified(&copy.manifest.value, &copy.diff.value)),
    }
}

fn erased<'a>(
    manifest: &Manifest,
    outermost: &[Path],
    by_rule: impl Iterator<Item = (RuleId, &'a Vec<Path>)>,
) -> Vec<Erased> {
    let mut rules = vec![Vec::new(); outermost.len()];
    for (rule, paths) in by_rule {
        paths.iter().filter_map(|path| outermost.binary_search(path).ok()).for_each(|at| rules[at].push(rule));
    }
    let nodes = outermost
        .iter()
        .zip(&rules)
        .flat_map(|(path, rules)| manifest.nodes_at(path).into_iter().map(move |node| (node, rules)));
    let mut erased: Vec<_> = nodes
        .map(|(node, rules)| Erased {
            pointer: node.path_from(&manifest.node).to_string(),
            place: node.place(),
            rules: rules.clone(),
        })
        .collect();
    erased.sort_by_key(|erased| erased.place);
    erased
}
