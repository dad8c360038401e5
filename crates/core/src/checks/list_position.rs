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

use driftlens_manifest::{Path, Step, Value};
use driftlens_model::{RuleType, Severity};

use super::{Context, Draft};
use crate::{
    erase::pointer,
    jq::syntax,
    route::{ItemKey, Route, item_name},
    rules::Rule,
    subject::{Copy, Effect},
    words::code,
};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::ListPosition;

/// A list item that a rule picks by its position.
pub(crate) struct Position<'a> {
    /// The list's key.
    list: &'a str,
    items: &'a [Value],
    index: usize,
    is_from_end: bool,
    /// For jq, the range of the `[N]` in its text.
    brackets: Option<std::ops::Range<usize>>,
}

/// The lists that a path crosses, each with its key and the index taken.
fn crossings<'a>(document: &'a Value, path: &'a Path) -> impl Iterator<Item = (usize, &'a str, &'a [Value], usize)> {
    path.iter().enumerate().filter_map(move |(depth, step)| {
        let Step::Index(index) = step else { return None };
        Some((
            depth,
            path[..depth].iter().rev().find_map(Step::key).unwrap_or("list"),
            document.at(&path[..depth])?.items(),
            *index,
        ))
    })
}

impl<'a> Position<'a> {
    /// Each position that a rule goes by on its way to the first thing that it erases.
    fn all(rule: &Rule, copy: &'a Copy, effect: &'a Effect) -> Vec<Self> {
        let Some(path) = effect.alone.removed.first() else { return Vec::new() };
        let position =
            |(depth, list, items, index): (usize, &'a str, &'a [Value], usize)| {
                if rule.rule_type == RuleType::JsonPointer {
                    let is_from_end = pointer::segments(&rule.text).nth(depth)?.starts_with('-');
                    return Some(Self { list, items, index, is_from_end, brackets: None });
                }
                rule.text.match_indices(list).find_map(|(at, _)| {
                    let rest = rule.text[at + list.len()..].trim_start_matches(['"', ']', '?', '.', ' ', '|']);
                    let inside = rest.strip_prefix('[').and_then(|rest| rest.split_once(']')).map(|(inside, _)| inside);
                    let is_numeric = inside.is_some_and(|inside| {
                        !inside.is_empty() && inside.chars().all(|c| c.is_ascii_digit() || "-:, ".contains(c))
                    });
                    let start = rule.text.len() - rest.len();
                    let brackets = inside
                        .filter(|inside| inside.parse::<i64>().is_ok())
                        .map(|inside| start..start + inside.len() + 2);
                    let is_from_end = rest.starts_with("[-") || rest.starts_with("last");
                    (is_numeric || ["first", "last", "nth("].iter().any(|word| rest.starts_with(word)))
                        .then_some(Self { list, items, index, is_from_end, brackets })
                })
            };
        crossings(&copy.manifest.value, path).filter_map(position).collect()
    }

    /// The one to tell about: the first with a key to select by, or else the first.
    pub(crate) fn of(rule: &Rule, copy: &'a Copy, effect: &'a Effect) -> Option<Self> {
        Self::all(rule, copy, effect).into_iter().min_by_key(|position| position.key().is_none())
    }

    fn key(&self) -> Option<ItemKey> {
        ItemKey::of(self.items, self.index)
    }

    /// What happens when the list gets another item, as a sentence.
    pub(crate) fn shift(&self) -> String {
        let item = if self.list.to_ascii_lowercase().ends_with("containers") {
            "a container".into()
        } else {
            format!("an item of {}", code(self.list))
        };
        let (change, neighbour) = match self.is_from_end {
            true => ("added last", Some(self.index + 1).filter(|next| *next < self.items.len())),
            false => ("inserted first", self.index.checked_sub(1)),
        };
        let instead = neighbour.map_or_else(|| "the new one".into(), |index| item_name(self.items, index));
        format!("If {item} is {change}, this erases {instead} instead of {}.", item_name(self.items, self.index))
    }
}

/// The same rule with a `select` for each position that has a key.
fn by_name(rule: &Rule, copy: &Copy, effect: &Effect) -> Option<String> {
    if rule.rule_type == RuleType::JsonPointer {
        // An earlier rule may have shifted the list, and the rule must go on erasing what it does now.
        return Some(Route::stable(&copy.manifest.value, effect.erases.first().or(effect.alone.removed.first())?).jq());
    }
    let is_outermost =
        |brackets: &std::ops::Range<usize>| syntax::tokens(&rule.text).contains(brackets) && !rule.text.contains(',');
    let mut text = rule.text.to_string();
    let mut positions = Position::all(rule, copy, effect);
    positions.dedup_by_key(|position| position.brackets.clone());
    positions.sort_by_key(|position| std::cmp::Reverse(position.brackets.as_ref().map(|brackets| brackets.start)));
    for position in positions.iter().filter(|_| {
        effect.alone.removed.len() == 1 || !rule.text[..rule.text.find(char::is_numeric).unwrap_or(0)].contains("[]")
    }) {
        if let Some((brackets, key)) = position.brackets.clone().filter(is_outermost).zip(position.key()) {
            text.replace_range(brackets, &format!("[]? | select({})", key.condition()));
        }
    }
    Some(text).filter(|text| **text != *rule.text)
}

pub(super) fn check(context: &mut Context<'_>) {
    for rule in context.rules().filter(|rule| rule.is_for_diff()) {
        let found = context
            .analysis
            .effects(rule)
            .find_map(|(copy, effect)| Some((copy, effect, Position::of(rule, copy, effect)?)));
        let Some((copy, effect, position)) = found else { continue };
        let shifted = match effect.erases.first() {
            _ if effect.erases == effect.alone.removed => String::new(),
            Some(path) => format!(" An earlier rule has already shifted the list, so it really erases {}.", code(path)),
            None => " An earlier rule has already shortened the list, so it really erases nothing.".into(),
        };
        let has_key = position.key().is_some_and(|key| !key.is_own_value());
        let meant = by_name(rule, copy, effect).filter(|_| has_key);
        let advice = meant.as_ref().map(|text| format!(" Select by name: {}.", code(text))).unwrap_or_default();
        let severity = if has_key || !shifted.is_empty() { Severity::Warning } else { Severity::Note };
        let draft = Draft::at_rule(
            CODE,
            severity,
            rule,
            format!("This goes by position. {}{shifted}{advice}", position.shift()),
        );
        context.findings.push(draft.fix_rule(rule, meant.map(|text| (RuleType::JqPathExpression, text))));
    }
}
