//! The list items that a rule picks by their position.

use std::ops::Range;

use driftlens_manifest::{Step, Value};
use driftlens_model::RuleType;

use crate::{
    erase::{Effect, pointer},
    read::settings::Rule,
    support::{
        route::{ItemKey, item_name},
        words::code,
    },
};

pub(crate) struct Position<'a> {
    /// The list's key.
    name: &'a str,
    list: &'a Value,
    index: usize,
    is_from_end: bool,
    /// For jq, the range of the `[N]` in its text.
    pub(super) brackets: Option<Range<usize>>,
}

impl<'a> Position<'a> {
    /// Each position that a rule goes by on its way to the first thing that it erases.
    pub(super) fn all(rule: &Rule, document: &'a Value, effect: &'a Effect) -> Vec<Self> {
        let Some(path) = effect.alone.removed.first() else { return Vec::new() };
        let at_depth = |depth: usize| {
            let Step::Index(index) = path[depth] else { return None };
            let name = path[..depth].iter().rev().find_map(Step::key).unwrap_or("list");
            let position = Self { name, list: document.at(&path[..depth])?, index, is_from_end: false, brackets: None };
            if rule.rule_type == RuleType::JsonPointer {
                return Some(Self {
                    is_from_end: pointer::segments(&rule.text).nth(depth)?.starts_with('-'),
                    ..position
                });
            }
            position.in_expression(&rule.text)
        };
        (0..path.len()).filter_map(at_depth).collect()
    }

    /// Nothing, unless the expression has a number, or a word such as `first`, after the list's name.
    fn in_expression(self, expression: &str) -> Option<Self> {
        expression.match_indices(self.name).find_map(|(at, _)| {
            let rest = expression[at + self.name.len()..].trim_start_matches(['"', ']', '?', '.', ' ', '|']);
            let inside = rest.strip_prefix('[').and_then(|rest| rest.split_once(']')).map_or("", |(inside, _)| inside);
            let is_numeric = !inside.is_empty() && inside.chars().all(|c| c.is_ascii_digit() || "-:, ".contains(c));
            if !is_numeric && !["first", "last", "nth("].iter().any(|word| rest.starts_with(word)) {
                return None;
            }
            let start = expression.len() - rest.len();
            let brackets = inside.parse::<i64>().is_ok().then(|| start..start + inside.len() + 2);
            Some(Self { is_from_end: rest.starts_with("[-") || rest.starts_with("last"), brackets, ..self })
        })
    }

    /// The one to tell about: the first with a key to select by, or else the first.
    pub(crate) fn of(rule: &Rule, document: &'a Value, effect: &'a Effect) -> Option<Self> {
        Self::all(rule, document, effect).into_iter().min_by_key(|position| position.key().is_none())
    }

    pub(super) fn key(&self) -> Option<ItemKey> {
        ItemKey::of(self.list, self.index)
    }

    /// What happens when the list gets another item, as a sentence.
    pub(crate) fn shift(&self) -> String {
        let is_containers = self.name.to_ascii_lowercase().ends_with("containers");
        let item = if is_containers { "a container".into() } else { format!("an item of {}", code(self.name)) };
        let (change, neighbour) = if self.is_from_end {
            ("added last", Some(self.index + 1).filter(|next| *next < self.list.items().len()))
        } else {
            ("inserted first", self.index.checked_sub(1))
        };
        let instead = neighbour.map_or_else(|| "the new one".into(), |index| item_name(self.list, index));
        format!("If {item} is {change}, this erases {instead} instead of {}.", item_name(self.list, self.index))
    }
}
