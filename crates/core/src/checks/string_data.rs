//! A rule for a Secret's `stringData`, which Argo CD has moved into `data` by the time that it compares.

use driftlens_model::{Purpose, RuleSource};

use super::{Context, context::rewrite};
use crate::{
    erase::rule_path::{Part, RulePaths},
    finding::{FindingBuilder, Findings, warning},
    read::settings::Rule,
    support::{route::RuleText, words::code},
    sync::options::RESPECT,
};

const KEY: &str = "stringData";

pub(super) fn is_named_by(context: &Context<'_>, rule: &Rule) -> bool {
    let selector = &rule.entry.selector;
    let branches = &context.paths(rule).branches;
    let starts_there = |parts: &Vec<Part>| parts.iter().find_map(Part::key) == Some(KEY);
    selector.kind == "Secret" && selector.group.is_empty() && !branches.is_empty() && branches.iter().all(starts_there)
}

/// Nothing, where another rule erases the same under `data`.
pub(super) fn finding(context: &Context<'_>, rule: &Rule, so_far: &Findings) -> Option<FindingBuilder> {
    let settings = &context.app.settings;
    let meant = RuleText { rule_type: rule.rule_type, text: rule.text.replace(KEY, "data") };
    let meant_paths = RulePaths::of(meant.rule_type, &meant.text);
    let is_twin = |other: &Rule| {
        other.entry.covers(&rule.entry) && (*other.text == meant.text || context.paths(other).covers(&meant_paths))
    };
    if settings.in_order(Purpose::IgnoreDifferences).any(is_twin) {
        return None;
    }
    let why = "This erases nothing from the diff, since Argo CD first moves a Secret's `stringData` into `data`.";
    // Only a sync that respects the rules runs them on the manifest as it is written.
    let may_serve_sync = rule.entry.source != RuleSource::Application || settings.application.has_option(RESPECT);
    let found = if may_serve_sync {
        warning(rule.place, format!("{why} Add {} beside it.", code(&meant.text)))
    } else {
        warning(rule.place, format!("{why} Did you mean {}?", code(&meant.text))).failing_check().with_fix(rewrite(
            rule,
            Some(&meant),
            so_far,
        ))
    };
    Some(found.about([rule.id]))
}
