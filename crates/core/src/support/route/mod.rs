//! A way through a resource that can be written as a pointer or as jq: what a rule means, apart from its spelling.

mod guess;
mod item_key;

use driftlens_jq::{is_identifier, path_expression};
use driftlens_manifest::{Path, Step, Value};
use driftlens_model::RuleType;

pub(crate) use self::{
    guess::{Guess, TypoSearch},
    item_key::{ItemKey, item_name},
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Route(pub(crate) Vec<Hop>);

/// A pointer, a jq expression or a manager's name, with the list that it belongs in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RuleText {
    pub(crate) rule_type: RuleType,
    pub(crate) text: String,
}

impl RuleText {
    pub(crate) fn pointer(text: impl Into<String>) -> Self {
        Self { rule_type: RuleType::JsonPointer, text: text.into() }
    }

    pub(crate) fn jq(text: impl Into<String>) -> Self {
        Self { rule_type: RuleType::JqPathExpression, text: text.into() }
    }

    pub(crate) fn manager(name: impl Into<String>) -> Self {
        Self { rule_type: RuleType::ManagedFieldsManager, text: name.into() }
    }
}

impl Hop {
    pub(crate) fn key(&self) -> Option<&str> {
        if let Self::Step(step) = self { step.key() } else { None }
    }

    fn jq(&self) -> String {
        match self {
            Self::Step(Step::Key(key)) if is_identifier(key) => format!(".{key}"),
            Self::Step(step) => path_expression(std::slice::from_ref(step)).replacen(".[", "[", 1),
            Self::FromEnd(count) => format!("[-{count}]"),
            Self::Each => "[]?".into(),
            Self::Item(key) => format!("[]? | select({})", key.condition()),
            Self::KeysLike(start, end) => {
                let tests = [("startswith", start), ("endswith", end)].into_iter().filter(|(_, text)| !text.is_empty());
                let tests = tests.map(|(test, text)| format!("{test}({})", Value::from(text.as_str())));
                format!(" | objects | .[keys[] | select({})]", Vec::from_iter(tests).join(" and "))
            }
        }
    }
}

impl Route {
    /// The route to a node that still leads there after lists are reordered, wherever their items have a key.
    pub(crate) fn stable(document: &Value, path: &[Step]) -> Self {
        let hop = |(depth, step): (usize, &Step)| {
            let key = match (step, document.at(&path[..depth])) {
                (Step::Index(index), Some(list)) => ItemKey::of(list, *index),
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
        let text: String = self.0.iter().map(Hop::jq).collect();
        if text.starts_with('.') { text } else { format!(".{text}") }
    }

    /// A pointer where one can say it, else jq.
    pub(crate) fn rule(&self) -> RuleText {
        self.pointer().map_or_else(|| RuleText::jq(self.jq()), RuleText::pointer)
    }

    /// The steps that it can take in a document, which may be fewer than all.
    pub(crate) fn walk(&self, document: &Value) -> Path {
        let mut path = Path::default();
        let mut value = document;
        for hop in &self.0 {
            let step = match hop {
                Hop::Step(step) => Some(step.clone()),
                Hop::Item(key) => value.items().iter().position(|item| key.picks(item)).map(Step::Index),
                _ => None,
            };
            let Some(step) = step else { break };
            let Some(member) = value.step(&step) else { break };
            path.0.push(step);
            value = member;
        }
        path
    }

    /// The path to its end, if the document has a node there.
    pub(crate) fn path_in(&self, document: &Value) -> Option<Path> {
        Some(self.walk(document)).filter(|path| path.len() == self.0.len())
    }

    /// The node at its end, if the document has one.
    pub(crate) fn find<'a>(&self, document: &'a Value) -> Option<&'a Value> {
        document.at(&self.path_in(document)?)
    }

    /// For people, such as `spec.containers[app].image`.
    pub(crate) fn label(&self) -> String {
        let piece = |hop: &Hop| match hop {
            Hop::Step(Step::Key(key)) if key.contains(['.', '[', ' ']) || key.is_empty() => format!("[\"{key}\"]"),
            Hop::Step(Step::Key(key)) => format!(".{key}"),
            Hop::Step(Step::Index(index)) => format!("[{index}]"),
            Hop::Item(key) => format!("[{}]", key.label()),
            _ => "[]".into(),
        };
        self.0.iter().map(piece).collect::<String>().trim_start_matches('.').into()
    }
}
