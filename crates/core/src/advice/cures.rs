//! Ways to make one difference go, in the order in which to consider them. Each is run before it is offered.

use driftlens_kube::ownership::{Owners, Ownership, TypedValue};
use driftlens_manifest::{Node, Style, Value, scalar_to_yaml, to_yaml};
use driftlens_model::{Cure, CureKind, Edit, RuleSource, SyncStatus};

use super::{
    Trials,
    new_rule::{RuleTarget, selector_for},
};
use crate::{
    checks::Analysis,
    compare::{
        Verdict, Visibility,
        differences::{Change, ChangeIndex},
        explain, status,
        strategy::MANAGER,
    },
    read::{AppResource, settings::edit::NewRule},
    support::{
        route::{Hop, Route, RuleText},
        sensitive,
        words::{code, count, list, list_with},
    },
};

/// A rule is tried for the field, and then for so many of the maps and lists around it.
const MOST_WIDENINGS: usize = 3;

/// One difference of one resource.
struct CureSearch<'a> {
    target: RuleTarget<'a>,
    resource: &'a AppResource,
    verdict: &'a Verdict,
    change: &'a Change,
}

pub(crate) fn cures(analysis: &Analysis, resource: usize, difference: usize, trials: &dyn Trials) -> Vec<Cure> {
    let find = || {
        let compared = analysis.compared.resources.get(resource)?;
        let verdict = compared.verdict.as_deref()?;
        let found = verdict.differences.get(difference).filter(|found| found.visibility != Visibility::Hidden)?;
        let target = RuleTarget { analysis, trials, index: resource };
        Some(CureSearch { target, resource: &compared.resource, verdict, change: &found.change })
    };
    let Some(search) = find() else { return Vec::new() };
    search.declare_in_git().into_iter().chain(search.ignore_field()).chain(search.trust_managers()).collect()
}

fn remaining(verdict: &Verdict) -> impl Iterator<Item = &Change> {
    verdict
        .differences
        .iter()
        .filter(|difference| difference.visibility != Visibility::Hidden)
        .map(|difference| &difference.change)
}

impl CureSearch<'_> {
    /// If the difference is gone and no new one has come: the status then, and the other differences that went too.
    fn outcome(&self, after: &Analysis) -> Option<(SyncStatus, Vec<String>)> {
        let verdict = after.compared.resources.get(self.target.index)?.verdict.as_ref()?;
        let status = status(&verdict.with_rules);
        let before = ChangeIndex::new(remaining(self.verdict).enumerate());
        let left = ChangeIndex::new(remaining(verdict).enumerate());
        if status == SyncStatus::Unknown
            || left.has(self.change)
            || !remaining(verdict).all(|change| before.has(change))
        {
            return None;
        }
        let others = remaining(self.verdict).filter(|change| *change != self.change && !left.has(change));
        Some((status, others.map(|change| code(change.route.label())).collect()))
    }

    /// A Secret's value does not belong in Git, and an order is not a value.
    fn declare_in_git(&self) -> Option<Cure> {
        if self.resource.identity.is_secret() || self.change.is_order {
            return None;
        }
        let route = &self.change.route;
        let manifest = self.resource.desired.as_ref()?;
        let path = route.walk(&manifest.value);
        let is_in_git = path.len() == route.0.len();
        let node = manifest.node.at(&path).filter(|node| node.style() != Style::Alias)?;
        let (title, edit, snippet) = match &self.change.old {
            Some(live) if is_in_git => {
                ("Declare it in Git", set(&node, live), nested_yaml(&route.0[path.len().saturating_sub(1)..], live))
            }
            Some(live) => {
                let added = nested_yaml(&route.0[path.len()..], live);
                ("Declare it in Git", node.append(&added)?, added)
            }
            None if is_in_git => ("Remove it from Git", node.remove(), format!("# remove {}\n", route.label())),
            None => return None,
        };
        let edits = vec![edit];
        let (status, _) = self.outcome(&self.target.trials.analyse_edited(self.target.analysis, &edits))?;
        let side_effects =
            "It hides nothing: Git then says what the cluster has, and the next change to it shows again.".into();
        Some(Cure {
            kind: CureKind::DeclareInGit,
            summary: "Git then agrees with the cluster.".into(),
            verified: true,
            warning: None,
            title: title.into(),
            snippet,
            edits,
            status,
            side_effects,
        })
    }

    fn add_rule(&self, title: String, rule: RuleText, mut side_effects: String) -> Option<Cure> {
        let kind = if rule.rule_type == driftlens_model::RuleType::ManagedFieldsManager {
            CureKind::TrustManager
        } else {
            CureKind::IgnoreField
        };
        let rule = NewRule { selector: selector_for(self.target.analysis.app(), &self.resource.identity), rule };
        let added = self.target.add(&rule, RuleSource::Application, |after| self.outcome(after).is_some())?;
        let (status, others) = self.outcome(&added.after)?;
        if !others.is_empty() {
            side_effects += &format!(" Right now it also hides the difference in {}.", list(others));
        }
        if let Some(reach) = self.target.analysis.app().settings.application.why_edits_reach_all() {
            side_effects += &format!(" {reach}");
        }
        Some(Cure {
            kind,
            summary: "Argo CD then leaves it out of the comparison.".into(),
            verified: true,
            warning: None,
            title,
            snippet: added.placement.snippet,
            edits: added.placement.edits,
            status,
            side_effects,
        })
    }

    /// It never widens to a whole top-level field, such as `spec`.
    fn ignore_field(&self) -> Option<Cure> {
        let hops = &self.change.route.0;
        let lengths = (hops.len().clamp(1, 2)..=hops.len()).rev().take(MOST_WIDENINGS + 1);
        lengths.map(|length| Route(hops[..length].to_vec())).find_map(|route| {
            let critical = sensitive::summary(&explain::critical_fields(self.resource, &route));
            let critical = critical.map(|summary| format!(", and so to {summary}")).unwrap_or_default();
            let position =
                if route.has_position() { " It goes by position, since the list's items have no key." } else { "" };
            let reach = format!(
                "It hides every later change to {}, by anyone, also in Git{critical}.{position}",
                code(route.label())
            );
            self.add_rule("Ignore the field".into(), route.rule(), reach)
        })
    }

    /// Argo CD's own manager owns what Git says, so a rule for it would hide every change in Git.
    fn trust_managers(&self) -> Vec<Cure> {
        let live = self.resource.live_object();
        let ownership = Ownership::read(live);
        let trust = |manager: &str| {
            let owned = TypedValue::new(live, &self.resource.kind.schema.root).paths(&ownership.of(manager));
            let fields = list_with(&owned, |path| code(Route::stable(live, path).label()));
            let critical =
                Vec::from_iter(owned.iter().flat_map(|path| sensitive::critical(&self.resource.identity, live, path)));
            let critical =
                sensitive::summary(&critical).map(|summary| format!(" That takes in {summary}.")).unwrap_or_default();
            let reach = format!(
                "It hides whatever {} changes, now or later. It owns {} today: {fields}.{critical}",
                code(manager),
                count(owned.len(), "field")
            );
            self.add_rule(format!("Trust the manager {}", code(manager)), RuleText::manager(manager), reach)
        };
        Owners::new(live)
            .of(&self.change.route.walk(live))
            .into_iter()
            .filter(|manager| *manager != MANAGER)
            .filter_map(trust)
            .collect()
    }
}

/// A value as YAML, inside the maps and lists that these hops lead through.
fn nested_yaml(hops: &[Hop], value: &Value) -> String {
    let wrap = |inner, hop: &Hop| match hop.key() {
        Some(key) => Value::from_iter([(key, inner)]),
        None => vec![inner].into(),
    };
    to_yaml(&hops.iter().rev().fold(value.clone(), wrap))
}

/// Gives a node another value.
fn set(node: &Node, value: &Value) -> Edit {
    let source = node.source();
    if value.members().next().is_none() && node.value().is_scalar() && !node.value_span().is_empty() {
        return value
            .as_str()
            .map_or_else(|| source.edit(node.value_span(), &scalar_to_yaml(value)), |text| node.set_text(text));
    }
    let is_in_block_map = node.parent().is_some_and(|parent| parent.style() == Style::Block) && !node.key().is_empty();
    if !is_in_block_map {
        return source.edit(node.value_span(), &value.to_string());
    }
    let start = node.lead_span().start;
    let indentation = " ".repeat(start - source.line_at(start).start);
    let yaml = to_yaml(&Value::from_iter([(node.key(), value.clone())]));
    source.edit(node.span(), &yaml.trim_end().replace('\n', &format!("\n{indentation}")))
}
