//! A fast way through the expressions that most rules are: keys, `[N]`, `[]` and `select(.key == "text")`.
//!
//! It finds exactly the paths that jaq would, and cannot run long. Wherever gojq might fail, it gives up, and jaq runs.

use driftlens_manifest::{Path, Step, Text, Value};
use jaq_core::{
    load::{
        lex::StrPart,
        parse::{BinaryOp, Term},
    },
    ops::Cmp,
    path::{Opt, Part},
};

/// A chain of steps, each of which takes in what the one before it gives.
pub(super) struct Simple(Vec<Link>);

enum Link {
    Step(Step),
    Each { is_optional: bool },
    Select { keys: Vec<Text>, text: Text, wants_equal: bool },
}

fn literal(term: &Term<&str>) -> Option<Text> {
    match term {
        Term::Str(None, parts) if let [StrPart::Str(text)] = parts[..] => Some(text.into()),
        _ => None,
    }
}

impl Simple {
    pub(super) fn of(term: &Term<&str>) -> Option<Self> {
        let mut simple = Self(Vec::new());
        simple.add(term).map(|()| simple)
    }

    fn add(&mut self, term: &Term<&str>) -> Option<()> {
        match term {
            Term::Id => {}
            Term::BinOp(left, BinaryOp::Pipe(None), right) => self.add(left).and_then(|()| self.add(right))?,
            Term::Path(base, path) => {
                self.add(base)?;
                for (part, optional) in &path.0 {
                    self.0.push(match part {
                        Part::Index(Term::Num(digits)) => Link::Step(Step::Index(digits.parse::<u16>().ok()?.into())),
                        Part::Index(key) => Link::Step(Step::Key(literal(key)?)),
                        Part::Range(None, None) => Link::Each { is_optional: matches!(optional, Opt::Optional) },
                        Part::Range(..) => return None,
                    });
                }
            }
            Term::Call("select", arguments) => {
                let [Term::BinOp(field, BinaryOp::Cmp(test @ (Cmp::Eq | Cmp::Ne)), text)] = &arguments[..] else {
                    return None;
                };
                let mut keys = Vec::new();
                for link in Self::of(field)?.0 {
                    let Link::Step(Step::Key(key)) = link else { return None };
                    keys.push(key);
                }
                self.0.push(Link::Select { keys, text: literal(text)?, wants_equal: *test == Cmp::Eq });
            }
            _ => return None,
        }
        Some(())
    }

    /// The nodes that it removes, in their order.
    pub(super) fn removals(&self, document: &Value) -> Option<Vec<Path>> {
        let mut found = Vec::new();
        walk(&self.0, Some(document), &mut Vec::new(), &mut |path, node| found.extend(node.map(|_| path.into())))?;
        Some(found)
    }

    /// The values that it selects.
    pub(super) fn values(&self, document: &Value) -> Option<Vec<Value>> {
        let mut found = Vec::new();
        walk(&self.0, Some(document), &mut Vec::new(), &mut |_, node| found.push(node.cloned().unwrap_or_default()))?;
        Some(found)
    }
}

/// Gets each output with its path. A node that is not there reads as `null`, and is not removed.
type Found<'a> = dyn FnMut(&[Step], Option<&Value>) + 'a;

fn walk(links: &[Link], node: Option<&Value>, path: &mut Vec<Step>, found: &mut Found<'_>) -> Option<()> {
    let Some((link, rest)) = links.split_first() else {
        found(path, node);
        return Some(());
    };
    let value = node.unwrap_or(&Value::Null);
    let mut descend = |step: Step, member| {
        path.push(step);
        walk(rest, member, path, found).map(|()| drop(path.pop()))
    };
    match (link, value) {
        (Link::Step(step), Value::Null)
        | (Link::Step(step @ Step::Key(_)), Value::Map(_))
        | (Link::Step(step @ Step::Index(_)), Value::List(_)) => descend(step.clone(), value.step(step)),
        (Link::Each { is_optional }, _) if *is_optional || !value.is_scalar() => {
            value.members().try_for_each(|(step, member)| descend(step, Some(member)))
        }
        (Link::Select { keys, text, wants_equal }, _) => {
            let field = keys
                .iter()
                .try_fold(value, |outer, key| matches!(outer, Value::Map(_) | Value::Null).then(|| &outer[&**key]))?;
            if (field.as_str() == Some(text)) == *wants_equal { walk(rest, node, path, found) } else { Some(()) }
        }
        _ => None,
    }
}
