//! Adds a rule for one resource, where it does its job and nothing else.

use driftlens_model::{Placement, RuleSource, Selector};

use super::{Trials, causes::Surroundings};
use crate::{
    checks::Analysis,
    read::settings::{Rule, edit::NewRule},
    support::identity::Identity,
};

/// The narrowest selector for a resource. It has the namespace only if another resource has the same name.
pub(super) fn selector_for(resource: &Identity, surroundings: &Surroundings) -> Selector {
    Selector {
        group: resource.group.clone(),
        kind: resource.kind.clone(),
        name: resource.name.clone(),
        namespace: if surroundings.has_namesake(resource) { resource.namespace.clone() } else { String::new() },
    }
}

/// The resource that a rule is added for.
pub(super) struct RuleTarget<'a> {
    pub(super) analysis: &'a Analysis,
    pub(super) trials: &'a dyn Trials,
    pub(super) index: usize,
}

impl RuleTarget<'_> {
    /// The tidiest way to add a rule that `does_its_job`, and after which all other rules still run and erase what
    /// they did. In an Application it must leave the other resources alone.
    pub(super) fn add(
        &self,
        rule: &NewRule,
        source: RuleSource,
        does_its_job: impl Fn(&Analysis) -> bool,
    ) -> Option<Placement> {
        let app = self.analysis.app();
        rule.insertions(source, &app.settings, &app.inputs.rules).into_iter().find_map(|insertion| {
            let edits = vec![insertion.edit];
            let after = self.trials.analyse_edited(self.analysis, &edits);
            let is_right = self.has_one_more_rule(&after, rule, source)
                && self.harms_nothing(&after, source)
                && does_its_job(&after);
            is_right.then_some(Placement { snippet: insertion.snippet, edits })
        })
    }

    fn has_one_more_rule(&self, after: &Analysis, new: &NewRule, source: RuleSource) -> bool {
        let running = |analysis: &Analysis, test: &dyn Fn(&Rule) -> bool| {
            analysis.app().settings.rules.iter().filter(|rule| rule.unused.is_none() && test(rule)).count()
        };
        let grows_by_one = |test: &dyn Fn(&Rule) -> bool| running(after, test) == running(self.analysis, test) + 1;
        grows_by_one(&|_| true) && grows_by_one(&|rule| *rule.text == *new.rule.text && rule.entry.source == source)
    }

    fn harms_nothing(&self, after: &Analysis, source: RuleSource) -> bool {
        let pairs = self.analysis.compared.erased.resources.iter().zip(&after.compared.erased.resources);
        pairs.enumerate().all(|(index, (before, after))| {
            let may_lose_more = index == self.index || source != RuleSource::Application;
            before.sides().zip(after.sides()).all(|(before, after)| {
                let [before, after] = [before, after].map(|side| &side.erasure.diff.removed);
                if may_lose_more { before.iter().all(|path| path.is_within(after)) } else { before == after }
            })
        })
    }
}
