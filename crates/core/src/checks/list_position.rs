//! A rule picks a list item by its position, and the order can change.
//!
//! A sidecar that is injected first moves every other container down by one, and the rule then hides the wrong one.
//! Each removal also shifts the positions for the rules after it. Selecting by name avoids both. It is a note where the
//! items have nothing to select them by.
//!
//! ```yaml
//! rules: |
//!   jsonPointers:
//!   - /spec/template/spec/containers/1/image
//! ```

use driftlens_jq::tokens;
use driftlens_manifest::Value;
use driftlens_model::{RuleType, Severity};

use super::{Context, Scope, context::rewrite, position::Position};
use crate::{
    erase::Effect,
    finding::{Findings, finding},
    read::settings::Rule,
    support::{
        route::{Route, RuleText},
        words::code,
    },
};

pub(super) const SCOPE: Scope = Scope::Erasing;

/// The same rule with a `select` for each position that has a key.
fn by_name(rule: &Rule, document: &Value, effect: &Effect) -> Option<String> {
    if rule.rule_type == RuleType::JsonPointer {
        // An earlier rule may have shifted the list, and the rule must go on erasing what it does now.
        return Some(Route::stable(document, effect.erases.first().or(effect.alone.removed.first())?).jq());
    }
    // A position inside each item of another list may stand for items with different keys.
    let is_in_each_item =
        effect.alone.removed.len() > 1 && rule.text[..rule.text.find(char::is_numeric).unwrap_or(0)].contains("[]");
    if is_in_each_item || rule.text.contains(',') {
        return None;
    }
    let mut positions = Position::all(rule, document, effect);
    positions.dedup_by_key(|position| position.brackets.clone());
    positions.sort_by_key(|position| position.brackets.as_ref().map(|brackets| brackets.start));
    let outermost = tokens(&rule.text);
    let mut text = rule.text.to_string();
    for position in positions.iter().rev() {
        if let Some(brackets) = position.brackets.clone()
            && outermost.contains(&brackets)
            && let Some(key) = position.key()
        {
            text.replace_range(brackets, &format!("[]? | select({})", key.condition()));
        }
    }
    Some(text).filter(|text| **text != *rule.text)
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for rule in context.rules().filter(|rule| rule.is_for_diff()) {
        let found = context.erased.effects(rule).find_map(|(side, effect)| {
            let document = &side.manifest.value;
            Some((document, effect, Position::of(rule, document, effect)?))
        });
        let Some((document, effect, position)) = found else { continue };
        let shifted = match effect.erases.first() {
            _ if effect.erases == effect.alone.removed => String::new(),
            Some(path) => format!(" An earlier rule has already shifted the list, so it really erases {}.", code(path)),
            None => " An earlier rule has already shortened the list, so it really erases nothing.".into(),
        };
        let has_key = position.key().is_some_and(|key| !key.is_own_value());
        let meant = if has_key { by_name(rule, document, effect).map(RuleText::jq) } else { None };
        let advice = meant.as_ref().map(|meant| format!(" Select by name: {}.", code(&meant.text))).unwrap_or_default();
        let severity = if has_key || !shifted.is_empty() { Severity::Warning } else { Severity::Note };
        let message = format!("This goes by position. {}{shifted}{advice}", position.shift());
        let fix = rewrite(rule, meant.as_ref(), findings);
        findings.push(finding(severity, rule.place, message).about([rule.id]).with_fix(fix));
    }
}
