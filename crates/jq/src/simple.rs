//! A fast way through the programs that most are: keys, `[N]`, `[]` and `select(.key == "text")`.
//!
//! It finds exactly the paths that jaq would. Wherever gojq might fail, it gives up, and jaq runs.

use driftlens_manifest::{Path, Step, Text, Value};
use jaq_core::{
    load::{lex::StrPart, parse::BinaryOp},
    ops::Cmp,
    path::{Opt, Part},
};

use crate::syntax::Tree;

/// No budget applies here, so the work for each node must be small. These bound it, and the depth of the walk.
const MAX_STAGES: usize = 32;
const MAX_SELECT_KEYS: usize = 8;
const MAX_LITERAL_BYTES: usize = 512;

/// A chain of stages, each of which takes in what the one before it gives.
pub(crate) struct Simple(Vec<Stage>);

enum Stage {
    Step(Step),
    Each { is_optional: bool },
    Select(Condition),
}

/// `.a.b == "text"`, or the same with `!=`.
struct Condition {
    keys: Vec<Text>,
    text: Text,
    wants_equal: bool,
}

impl Simple {
    pub(crate) fn of(tree: &Tree<'_>) -> Option<Self> {
        let mut stages = Vec::new();
        add_stages(tree, &mut stages)?;
        (stages.len() <= MAX_STAGES).then_some(Self(stages))
    }

    /// The nodes that it removes, in their order.
    pub(crate) fn removals(&self, document: &Value) -> Option<Vec<Path>> {
        let mut paths = Vec::new();
        walk(&self.0, Some(document), &mut Vec::new(), &mut |path, node| {
            if node.is_some() {
                paths.push(path.into());
            }
        })?;
        Some(paths)
    }

    /// The values that it selects.
    pub(crate) fn values(&self, document: &Value) -> Option<Vec<Value>> {
        let mut values = Vec::new();
        walk(&self.0, Some(document), &mut Vec::new(), &mut |_, node| values.push(node.cloned().unwrap_or_default()))?;
        Some(values)
    }
}

fn add_stages(tree: &Tree<'_>, stages: &mut Vec<Stage>) -> Option<()> {
    match tree {
        Tree::Id => {}
        Tree::BinOp(left, BinaryOp::Pipe(None), right) => {
            add_stages(left, stages)?;
            add_stages(right, stages)?;
        }
        Tree::Path(base, path) => {
            add_stages(base, stages)?;
            for (part, optional) in &path.0 {
                stages.push(path_stage(part, *optional)?);
            }
        }
        Tree::Call("select", arguments) if let [condition] = &arguments[..] => {
            stages.push(Stage::Select(Condition::of(condition)?));
        }
        _ => return None,
    }
    Some(())
}

fn path_stage(part: &Part<Tree<'_>>, optional: Opt) -> Option<Stage> {
    match part {
        Part::Index(Tree::Num(digits)) => Some(Stage::Step(Step::Index(digits.parse::<u16>().ok()?.into()))),
        Part::Index(key) => Some(Stage::Step(Step::Key(literal(key)?))),
        Part::Range(None, None) => Some(Stage::Each { is_optional: matches!(optional, Opt::Optional) }),
        Part::Range(..) => None,
    }
}

fn literal(tree: &Tree<'_>) -> Option<Text> {
    let Tree::Str(None, parts) = tree else { return None };
    match parts[..] {
        [StrPart::Str(text)] if text.len() <= MAX_LITERAL_BYTES => Some(text.into()),
        _ => None,
    }
}

impl Condition {
    fn of(tree: &Tree<'_>) -> Option<Self> {
        let Tree::BinOp(field, BinaryOp::Cmp(test @ (Cmp::Eq | Cmp::Ne)), text) = tree else { return None };
        let mut keys = Vec::new();
        for stage in Simple::of(field)?.0 {
            let Stage::Step(Step::Key(key)) = stage else { return None };
            keys.push(key);
        }
        if keys.len() > MAX_SELECT_KEYS {
            return None;
        }
        Some(Self { keys, text: literal(text)?, wants_equal: *test == Cmp::Eq })
    }

    /// Nothing, if a key cannot be looked up.
    fn holds(&self, value: &Value) -> Option<bool> {
        let mut field = value;
        for key in &self.keys {
            if !matches!(field, Value::Map(_) | Value::Null) {
                return None;
            }
            field = &field[&**key];
        }
        Some((field.as_str() == Some(&self.text)) == self.wants_equal)
    }
}

/// Gets each output with its path. A node that is not there reads as `null`, and is not removed.
type Visitor<'a> = dyn FnMut(&[Step], Option<&Value>) + 'a;

/// Gives up with `None`.
fn walk(stages: &[Stage], node: Option<&Value>, path: &mut Vec<Step>, visit: &mut Visitor<'_>) -> Option<()> {
    let Some((stage, rest)) = stages.split_first() else {
        visit(path, node);
        return Some(());
    };
    let value = node.unwrap_or(&Value::Null);
    let mut descend = |step: Step, member| {
        path.push(step);
        walk(rest, member, path, visit)?;
        path.pop();
        Some(())
    };
    match (stage, value) {
        (Stage::Step(step), Value::Null)
        | (Stage::Step(step @ Step::Key(_)), Value::Map(_))
        | (Stage::Step(step @ Step::Index(_)), Value::List(_)) => descend(step.clone(), value.step(step)),
        (Stage::Each { is_optional }, _) if *is_optional || !value.is_scalar() => {
            value.members().try_for_each(|(step, member)| descend(step, Some(member)))
        }
        (Stage::Select(condition), _) if condition.holds(value)? => walk(rest, node, path, visit),
        (Stage::Select(_), _) => Some(()),
        _ => None,
    }
}
