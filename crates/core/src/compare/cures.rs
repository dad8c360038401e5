//! Ways to make one difference go, in the order in which to consider them. Each is run before it is offered.

use driftlens_kube::ownership::{Ownership, TypedValue};
use driftlens_manifest::{Node, Step, Style, Value, scalar_to_yaml, to_yaml};
use driftlens_model::{Cure, Edit, RuleSource, RuleType, SyncStatus};

use super::{Role, differences::Change, explain, status, strategy::MANAGER};
use crate::{
    Engine,
    analysis::Analysis,
    propose,
    route::{Hop, Route},
    rules::edit::NewRule,
    sensitive,
    subject::Subject,
    words::{code, count, list},
};

/// A rule is tried for the field, and then for so many of the maps and lists around it.
const MOST_WIDENINGS: usize = 3;

struct Trial<'a> {
    analysis: &'a Analysis,
    engine: &'a mut Engine,
    resource: usize,
    change: &'a Change,
}

pub(crate) fn cures(analysis: &Analysis, resource: usize, difference: usize, engine: &mut Engine) -> Vec<Cure> {
    let found =
        analysis.resources.get(resource).and_then(|subject| subject.verdict.as_ref()?.differences.get(difference));
    let Some(found) = found.filter(|found| found.role != Role::Hidden) else { return Vec::new() };
    let mut trial = Trial { analysis, engine, resource, change: &found.change };
    let mut cures: Vec<_> = trial.declare().into_iter().chain(trial.path_rule()).collect();
    cures.extend(trial.manager_rules());
    cures
}

impl<'a> Trial<'a> {
    fn subject(&self) -> &'a Subject {
        &self.analysis.resources[self.resource]
    }

    /// If the edits make the difference go and bring no new one: the status then, and the other differences that go too.
    fn run(&mut self, edits: &[Edit]) -> Option<(SyncStatus, Vec<String>)> {
        let remaining = |subject: &Subject| {
            let all = subject.verdict.iter().flat_map(|verdict| &verdict.differences);
            all.filter(|difference| difference.role != Role::Hidden)
                .map(|difference| difference.change.clone())
                .collect::<Vec<_>>()
        };
        let variant = self.analysis.scenario.edited(edits);
        let (after, _) = self.engine.try_out(variant.clone());
        let subject = after.resources.get(self.resource)?;
        let (before, left, status) =
            (remaining(self.subject()), remaining(subject), status(&subject.verdict.as_ref()?.with_rules));
        let is_in = |changes: &[Change], change: &Change| changes.iter().any(|other| other.is_at(change));
        let works = status != SyncStatus::Unknown
            && !is_in(&left, self.change)
            && left.iter().all(|change| is_in(&before, change));
        let others = before.iter().filter(|change| !change.is_at(self.change) && !is_in(&left, change));
        works.then(|| (status, others.map(|change| code(change.route.label())).collect()))
    }

    /// A Secret's value does not belong in Git, and an order is not a value.
    fn declare(&mut self) -> Option<Cure> {
        let (subject, change) = (self.subject(), self.change);
        let manifest =
            &subject.desired.as_ref().filter(|_| !subject.identity.is("", "Secret") && !change.is_order)?.manifest;
        let (path, is_whole) = change.route.walk(&manifest.value);
        let node = manifest.node.at(&path).filter(|node| node.style() != Style::Alias)?;
        let wrap = |hops: &[Hop], value: &Value| {
            hops.iter().rev().fold(value.clone(), |inner, hop| match hop {
                Hop::Step(Step::Key(key)) => Value::from_iter([(key.clone(), inner)]),
                _ => vec![inner].into(),
            })
        };
        let (title, edit, snippet) = match &change.old {
            Some(live) if is_whole => (
                "Declare it in Git",
                set(&node, live),
                to_yaml(&wrap(&change.route.0[path.len().saturating_sub(1)..], live)),
            ),
            Some(live) => {
                let added = to_yaml(&wrap(&change.route.0[path.len()..], live));
                ("Declare it in Git", node.append(&added)?, added)
            }
            None if is_whole => ("Remove it from Git", node.remove(), format!("# remove {}\n", change.route.label())),
            None => return None,
        };
        let (status, _) = self.run(std::slice::from_ref(&edit))?;
        let side_effects =
            "It hides nothing: Git then says what the cluster has, and the next change to it shows again.".into();
        Some(Cure { title: title.into(), snippet, edits: vec![edit], status, side_effects })
    }

    fn rule(&mut self, title: String, rule: &NewRule, reach: String) -> Option<Cure> {
        let placement = propose::placement(self.analysis, rule, RuleSource::Application, self.engine);
        let (status, others) = self.run(&placement.edits)?;
        let now = if others.is_empty() {
            String::new()
        } else {
            format!(" Right now it also hides the difference in {}.", list(others))
        };
        Some(Cure { title, snippet: placement.snippet, edits: placement.edits, status, side_effects: reach + &now })
    }

    fn path_rule(&mut self) -> Option<Cure> {
        let (subject, hops) = (self.subject(), &self.change.route.0);
        (1..=hops.len()).rev().take(MOST_WIDENINGS + 1).filter(|length| *length > 1 || hops.len() == 1).find_map(
            |length| {
                let route = Route(hops[..length].to_vec());
                let whole = Change { route: route.clone(), is_order: false, ..self.change.clone() };
                let critical = explain::critical_summary(subject, &whole)
                    .map(|summary| format!(", and so to {summary}"))
                    .unwrap_or_default();
                let position =
                    if route.has_position() { " It goes by position, since the list's items have no key." } else { "" };
                let reach = format!(
                    "It hides every later change to {}, by anyone, also in Git{critical}.{position}",
                    code(route.label())
                );
                self.rule("Ignore the field".into(), &propose::narrowest(&subject.identity, &route), reach)
            },
        )
    }

    /// Argo CD's own manager owns what Git says, so a rule for it would hide every change in Git.
    fn manager_rules(&mut self) -> Vec<Cure> {
        let (subject, live) = (self.subject(), self.subject().live_object());
        let ownership = Ownership::read(live);
        let owners = Ownership::owners(live, &self.change.route.walk(live).0);
        let cure = |manager: &str| {
            let owned = TypedValue::new(live, &subject.kind.root).paths(&ownership.of(manager));
            let fields = list(owned.iter().map(|path| code(Route::stable(live, path).label())));
            let hidden: Vec<_> = owned
                .iter()
                .flat_map(|path| sensitive::within(&subject.identity, live, path))
                .filter(|field| field.topic.is_critical)
                .collect();
            let critical = sensitive::summary(hidden.iter())
                .map(|summary| format!(" That takes in {summary}."))
                .unwrap_or_default();
            let reach = format!(
                "It hides whatever {} changes, now or later. It owns {} today: {fields}.{critical}",
                code(manager),
                count(owned.len(), "field")
            );
            let selector = propose::narrowest(&subject.identity, &self.change.route).selector;
            self.rule(
                format!("Trust the manager {}", code(manager)),
                &NewRule { selector, rule_type: RuleType::ManagedFieldsManager, text: manager.into() },
                reach,
            )
        };
        owners.into_iter().filter(|manager| *manager != MANAGER).filter_map(cure).collect()
    }
}

/// Gives a node another value.
fn set(node: &Node, value: &Value) -> Edit {
    let (source, lead) = (node.source(), node.lead_span());
    let is_block = node.parent().is_some_and(|parent| parent.style() == Style::Block) && !node.key().is_empty();
    if value.members().next().is_none() && node.value().is_scalar() && !node.value_span().is_empty() {
        return value
            .as_str()
            .map_or_else(|| source.edit(node.value_span(), &scalar_to_yaml(value)), |text| node.set_text(text));
    }
    if !is_block {
        return source.edit(node.value_span(), &value.to_string());
    }
    let indentation = " ".repeat(lead.start - source.line_at(lead.start).start);
    source.edit(
        node.span(),
        &to_yaml(&Value::from_iter([(node.key(), value.clone())]))
            .trim_end()
            .replace('\n', &format!("\n{indentation}")),
    )
}
