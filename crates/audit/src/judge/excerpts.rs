//! Judges the rules that are cut out of other text, and names those that cannot be.

use std::collections::BTreeSet;

use driftlens_core::repository::{Question, RulesText};
use driftlens_manifest::{Value, parse_value};
use driftlens_model::{FindingCode, RuleType};

use super::{Tally, Worker};
use crate::{
    checkout::is_manifest_file,
    document::Document,
    find::{
        Skip,
        excerpt::{self, Excerpt, mentions_rule_list},
    },
};

impl<'a> Worker<'a, '_> {
    /// For a document that could not be read as an Application or as settings.
    pub(super) fn judge_excerpts(&mut self, document: &Document<'a>, tally: &mut Tally<'a>) {
        let app = excerpt::application_name(&document.text);
        for excerpt in not_yet_judged(document, tally) {
            self.judge_excerpt(&excerpt, app, tally);
        }
    }

    /// For a document that has been judged: each `ignoreDifferences` in it that was passed over, as in a chart's values.
    pub(super) fn judge_other_lists(&mut self, document: &Document<'a>, app: &str, tally: &mut Tally<'a>) {
        let mut lists = not_yet_judged(document, tally);
        lists.retain(|excerpt| !excerpt.is_setting);
        if lists.is_empty() {
            return;
        }
        // An Application from the cluster repeats its rules there.
        let status = document.lines_of("status");
        let unknown_keys = tally.problems.iter().filter(|(code, _)| *code == FindingCode::UnknownKey);
        let misplaced = BTreeSet::from_iter(unknown_keys.map(|(_, location)| location.line));
        for list in lists {
            let line = list.document.first_line;
            if !misplaced.contains(&line) && !status.as_ref().is_some_and(|lines| lines.contains(&line)) {
                self.judge_excerpt(&list, app, tally);
            }
        }
    }

    /// The same for keys of argocd-cm, such as those of a second installation in one file of values.
    pub(super) fn judge_other_settings(&mut self, document: &Document<'a>, tally: &mut Tally<'a>) {
        for excerpt in not_yet_judged(document, tally) {
            if excerpt.is_setting && mentions_rule_list(&excerpt.document.text) {
                self.judge_as_settings(&excerpt.document, tally);
            }
        }
    }

    fn judge_excerpt(&mut self, excerpt: &Excerpt<'a>, app: &str, tally: &mut Tally<'a>) {
        let part = &excerpt.document;
        let value = parse_value(&part.text).ok();
        let is_unchecked = value.as_ref().is_none_or(|value| has_other_form(&value["ignoreDifferences"], part.file));
        if excerpt.has_gap || is_unchecked {
            let skip = Skip::new(part.location(1, 1), "It is a template, or has more than plain YAML.");
            tally.skips.push(Skip { has_unchecked_rules: true, ..skip });
        }
        if !excerpt.is_setting && value.as_ref().is_some_and(has_entries) {
            let rules = RulesText::read(&part.text, &Value::Null, self.installation(part.file));
            let judgement = self.judge.judge(&rules, Question { skips_idle_global_rules: true, ..Question::default() });
            self.record(&judgement, part, app).enter(tally);
        }
    }
}

/// The excerpts on whose lines the tally has no rule.
fn not_yet_judged<'a>(document: &Document<'a>, tally: &Tally<'a>) -> Vec<Excerpt<'a>> {
    let places = tally.rules.keys().map(|(location, _)| location);
    let judged = BTreeSet::from_iter(places.filter(|at| at.file == document.file).map(|at| at.line));
    let mut excerpts = excerpt::all_in(document);
    excerpts.retain(|Excerpt { document: part, .. }| {
        let length = part.text.lines().count().max(1) as u32;
        judged.range(part.first_line..part.first_line + length).next().is_none()
    });
    excerpts
}

fn has_entries(value: &Value) -> bool {
    value.get("kind").is_some() || value["ignoreDifferences"].items().iter().any(Value::has_members)
}

/// Whether what stands under `ignoreDifferences` is no list, and yet stands for rules.
fn has_other_form(value: &Value, file: &str) -> bool {
    match value.as_str() {
        // In another language, it can be a variable or a call.
        Some(text) => !is_manifest_file(file) || mentions_rule_list(text),
        None => has_rule_list(value),
    }
}

/// At any depth of maps. In a schema, a key of that name holds a map.
fn has_rule_list(map: &Value) -> bool {
    map.entries().iter().any(|(key, member)| {
        let is_list =
            RuleType::ALL.iter().any(|rule_type| rule_type.list_name() == &**key) && !member.items().is_empty();
        let is_embedded = &**key != "description" && mentions_rule_list(member.text());
        is_list || is_embedded || has_rule_list(member)
    })
}
