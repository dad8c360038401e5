//! A way through a resource that can be written as a pointer or as jq: what a rule means, apart from its spelling.

mod guess;
mod item_key;

use driftlens_manifest::{Path, Step, Value};
use driftlens_model::RuleType;

pub(crate) use self::item_key::{ItemKey, item_name};
use crate::jq::syntax::path_expression;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Hop {
    Step(Step),
    /// A list item counted from the end, with 1 for the last.
    FromEnd(usize),
    /// Every member.
    Each,
    /// The list item with this key.
    Item(ItemKey),
    /// The entries whose key starts and ends like this.
    KeysLike(String, String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Route(pub(crate) Vec<Hop>);

impl Route {
    /// The route to a node that still leads there after lists are reordered, wherever their items have a key.
    pub(crate) fn stable(document: &Value, path: &[Step]) -> Self {
        let hop = |(depth, step): (usize, &Step)| {
            let key = match (step, document.at(&path[..depth])) {
                (Step::Index(index), Some(list)) => ItemKey::of(list.items(), *index),
                _ => None,
            };
            key.map_or_else(|| Hop::Step(step.clone()), Hop::Item)
        };
        Self(path.iter().enumerate().map(hop).collect())
    }

    /// Whether it picks an item of some list by its position.
    pub(crate) fn has_position(&self) -> bool {
        self.0.iter().any(|hop| matches!(hop, Hop::Step(Step::Index(_)) | Hop::FromEnd(_)))
    }

    fn pointer(&self) -> Option<String> {
        let segment = |hop: &Hop| match hop {
            Hop::Step(step) => Some(Path(vec![step.clone()]).to_string()),
            Hop::FromEnd(count) => Some(format!("/-{count}")),
            _ => None,
        };
        self.0.iter().map(segment).collect()
    }

    pub(crate) fn jq(&self) -> String {
        let piece = |hop: &Hop| match hop {
            Hop::Step(step) => path_expression(std::slice::from_ref(step)).replacen(
                ".[",
                "[",
                usize::from(!step.key().is_some_and(crate::jq::syntax::is_identifier)),
            ),
            Hop::FromEnd(count) => format!("[-{count}]"),
            Hop::Each => "[]?".into(),
            Hop::Item(key) => format!("[]? | select({})", key.condition()),
            Hop::KeysLike(start, end) => {
                let tests = [("startswith", start), ("endswith", end)].into_iter().filter(|(_, text)| !text.is_empty());
                let tests: Vec<_> =
                    tests.map(|(test, text)| format!("{test}({})", Value::from(text.as_str()))).collect();
                format!(" | objects | .[keys[] | select({})]", tests.join(" and "))
            }
        };
        let text: String = self.0.iter().map(piece).collect();
        if text.starts_with('.') { text } else { format!(".{text}") }
    }

    /// A pointer where one can say it, else jq.
    pub(crate) fn rule(&self) -> (RuleType, String) {
        self.pointer()
            .map_or_else(|| (RuleType::JqPathExpression, self.jq()), |pointer| (RuleType::JsonPointer, pointer))
    }
}
