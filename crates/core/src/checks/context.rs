//! What the checks look at.

use std::{cell::OnceCell, collections::BTreeMap, rc::Rc};

use driftlens_manifest::Value;
use driftlens_model::{Cell, Outcome, RuleId, RuleSource, RuleType};

use super::{
    MOST_OF_A_CODE,
    pointer_mistake::{self, Diagnosis, Mistake},
};
use crate::{
    compare::{ComparedApp, ComparedResource, Difference},
    erase::{
        ErasedApp, Run, Runner,
        rule_path::RulePaths,
        table,
        table::{MAX_COLUMNS, SearchCache},
        typical::{TypicalObject, TypicalObjects},
    },
    finding::{Findings, Fix, warning},
    read::{
        App, Manifest,
        settings::{Rule, Site, edit},
    },
    support::{
        route::{RuleText, TypoSearch},
        sensitive::{Field, topics},
        words::code,
    },
    sync::{SyncOutcome, Written},
};

/// How many of the documents that a rule runs on are looked at to explain it.
const EXPLAINED_DOCUMENTS: usize = 16;

/// The finished stages of one app.
pub(crate) struct Analysis {
    pub(crate) compared: Rc<ComparedApp>,
    pub(crate) sync: SyncOutcome,
    /// Whether jq's long runs used up a stage's budget, so that every run had the short limit.
    pub(crate) is_over_budget: bool,
}

impl Analysis {
    pub(crate) fn app(&self) -> &App {
        &self.compared.app
    }
}

/// What a rule does to a made-up object that has what the rule asks for.
pub(super) struct TypicalRun {
    pub(super) object: TypicalObject,
    pub(super) run: Rc<Run>,
}

/// What is worked out about one rule when a check first asks for it.
#[derive(Default)]
struct RuleFacts {
    paths: OnceCell<RulePaths>,
    typical_runs: OnceCell<Vec<TypicalRun>>,
}

pub(crate) struct Context<'a> {
    pub(super) app: &'a App,
    pub(super) erased: &'a ErasedApp,
    pub(super) compared: &'a ComparedApp,
    pub(super) sync: &'a SyncOutcome,
    pub(super) is_over_budget: bool,
    pub(super) runner: &'a Runner,
    pub(super) search: &'a SearchCache,
    /// How many other Applications were left unjudged at the limit.
    pub(super) unjudged_applications: usize,
    /// Whether global rules count only where they erase something, as for one app among many.
    pub(crate) skips_idle_global_rules: bool,
    pointer_mistakes: OnceCell<BTreeMap<RuleId, Diagnosis>>,
    typical: OnceCell<TypicalObjects<'a>>,
    /// In the order of the rules' ids.
    facts: Vec<RuleFacts>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        analysis: &'a Analysis,
        runner: &'a Runner,
        search: &'a SearchCache,
        unjudged_applications: usize,
    ) -> Self {
        Self {
            app: analysis.app(),
            erased: &analysis.compared.erased,
            compared: &analysis.compared,
            sync: &analysis.sync,
            is_over_budget: analysis.is_over_budget,
            runner,
            search,
            unjudged_applications,
            skips_idle_global_rules: false,
            pointer_mistakes: OnceCell::new(),
            typical: OnceCell::new(),
            facts: analysis.app().settings.rules.iter().map(|_| RuleFacts::default()).collect(),
        }
    }

    /// The rules that the user wrote and that Argo CD runs.
    pub(super) fn rules(&self) -> impl Iterator<Item = &'a Rule> + use<'a> {
        let erased = self.erased;
        let takes_all = !self.skips_idle_global_rules;
        let counts = move |rule: &Rule| {
            takes_all || rule.entry.source == RuleSource::Application || erased.finds_something(rule)
        };
        self.app.settings.rules.iter().filter(move |rule| !rule.is_built_in() && rule.unused.is_none() && counts(rule))
    }

    /// Those of [`Context::rules`] that are of one type.
    pub(super) fn rules_of(&self, rule_type: RuleType) -> impl Iterator<Item = &'a Rule> + use<'a> {
        self.rules().filter(move |rule| rule.rule_type == rule_type)
    }

    /// Every difference between desired and live, hidden ones too.
    pub(super) fn differences(&self) -> impl Iterator<Item = (&'a ComparedResource, &'a Difference)> + use<'a> {
        self.compared.resources.iter().flat_map(|compared| {
            compared
                .verdict
                .iter()
                .flat_map(|verdict| &verdict.differences)
                .map(move |difference| (compared, difference))
        })
    }

    /// Every resource that a sync writes, and what comes of that.
    pub(super) fn writes(&self) -> impl Iterator<Item = (&'a ComparedResource, &'a Written)> + use<'a> {
        self.compared
            .resources
            .iter()
            .zip(&self.sync.writes)
            .filter_map(|(compared, written)| Some((compared, written.as_deref()?)))
    }

    /// Some of the documents that a rule runs on: enough to explain it.
    pub(super) fn documents(&self, rule: &Rule) -> Vec<&'a Value> {
        self.erased.effects(rule).map(|(side, _)| &side.manifest.value).take(EXPLAINED_DOCUMENTS).collect()
    }

    /// The paths that a rule's text spells out.
    pub(super) fn paths(&self, rule: &Rule) -> &RulePaths {
        self.facts[rule.id.0 as usize - 1].paths.get_or_init(|| RulePaths::of(rule.rule_type, &rule.text))
    }

    pub(super) fn typical(&self) -> &TypicalObjects<'a> {
        self.typical.get_or_init(|| TypicalObjects::new(self.app))
    }

    /// What a rule does to typical objects. There are none where the manifests show what it does.
    pub(super) fn typical_runs(&self, rule: &Rule) -> &[TypicalRun] {
        self.facts[rule.id.0 as usize - 1].typical_runs.get_or_init(|| {
            let may_be_for_others = rule.entry.is_for_many_kinds()
                && !matches!(rule.entry.site, Site::Nowhere)
                && self.erased.outcome(rule) == Outcome::FoundNothing;
            let is_shown = self.erased.selects_something(rule) && !may_be_for_others;
            if is_shown || self.erased.invalid.contains_key(&rule.id) || self.pointer_mistake(rule).is_some() {
                return Vec::new();
            }
            let paths = self.paths(rule);
            let try_on = |object: TypicalObject| {
                let object = object.grown(paths);
                TypicalRun { run: self.runner.run(rule.rule_type, &rule.text, &object.value), object }
            };
            let mut runs = Vec::new();
            for object in self.typical().selected_by(&rule.entry, paths) {
                runs.push(try_on(object));
                // An expression that was stopped is not given its time again.
                if runs.last().is_some_and(|last| last.run.is_unknown()) {
                    break;
                }
            }
            runs
        })
    }

    /// What is wrong with the way that a pointer is written.
    pub(super) fn pointer_mistake(&self, rule: &Rule) -> Option<&Diagnosis> {
        let diagnose_all = || {
            let diagnose = |(number, rule): (usize, &Rule)| {
                let diagnosis = pointer_mistake::diagnose(
                    &rule.text,
                    self.erased.finds_something(rule),
                    &self.documents(rule),
                    typo_search(number),
                )?;
                Some((rule.id, diagnosis))
            };
            self.rules_of(RuleType::JsonPointer).enumerate().filter_map(diagnose).collect()
        };
        self.pointer_mistakes.get_or_init(diagnose_all).get(&rule.id)
    }

    /// Each pointer that is miswritten, with how.
    pub(super) fn miswritten_pointers(&self) -> impl Iterator<Item = (&'a Rule, &Diagnosis)> {
        self.rules_of(RuleType::JsonPointer).filter_map(|rule| Some((rule, self.pointer_mistake(rule)?)))
    }

    /// Warns of each pointer with this mistake. What was meant follows the advice, and is the fix.
    pub(super) fn report_pointers(&self, mistake: Mistake, advice: &str, findings: &mut Findings) {
        for (rule, Diagnosis { meant, .. }) in self.miswritten_pointers().filter(|(_, found)| found.mistake == mistake)
        {
            let fix = rewrite(rule, Some(meant), findings);
            let message = format!("{advice} {}.", code(&meant.text));
            findings.push(warning(rule.place, message).about([rule.id]).failing_check().with_fix(fix));
        }
    }

    /// Whether the scenario expects a string to be erased in these fields of a manifest, and so knows that they are
    /// hidden. One sort of field is enough, if that holds for each of the sort. A whole `spec` counts only by itself.
    pub(super) fn expects_erased(&self, manifest: &Rc<Manifest>, fields: &[Field]) -> bool {
        let expected =
            table::given_columns(&self.app.inputs.scenario).filter(|column| column.expect == Some(Cell::Erased));
        let strings = Vec::from_iter(expected.take(MAX_COLUMNS).map(|column| column.text));
        if strings.is_empty() {
            return false;
        }
        let has_only_spec = fields.iter().all(|field| field.topic.is_whole_spec());
        topics().iter().filter(|topic| has_only_spec || !topic.is_whole_spec()).any(|topic| {
            let paths = Vec::from_iter(fields.iter().filter(|field| field.topic == topic).map(|field| &field.path));
            !paths.is_empty() && !self.search.is_found_in(manifest, &strings, &paths).contains(&false)
        })
    }
}

/// A typo in a huge free-form map is looked for only while a report would still list the finding.
pub(super) fn typo_search(findings_so_far: usize) -> TypoSearch {
    if findings_so_far < MOST_OF_A_CODE { TypoSearch::Everywhere } else { TypoSearch::InSmallMaps }
}

/// The fix that puts another text in a rule's place. Writing it walks the rule's list, so none is written for a
/// finding that a report would not list.
pub(super) fn rewrite(rule: &Rule, meant: Option<&RuleText>, so_far: &Findings) -> Option<Fix> {
    let meant = meant?;
    if so_far.len() >= MOST_OF_A_CODE || (meant.rule_type == rule.rule_type && meant.text == *rule.text) {
        return None;
    }
    let verb = match meant.rule_type {
        same if same == rule.rule_type => "Write",
        RuleType::JsonPointer => "Use the pointer",
        _ => "Use jq:",
    };
    Fix::new(format!("{verb} {}", code(&meant.text)), edit::replace(rule, meant)?)
}
