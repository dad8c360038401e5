//! `..` and `walk`. They keep a stack of their own, so a deep document does not count against the limit on recursion.

use driftlens_manifest::{Step, Text, Value};
use jaq_core::{Cv, ValX, ValXs, box_iter::box_once};

use crate::{
    error::Error,
    meter,
    value::{Data, JqValue},
};

type Outputs<'a> = ValXs<'a, JqValue>;

/// `..`: the input, and all that lies below it.
pub(super) fn recurse((_, input): Cv<'_, Data>) -> Outputs<'_> {
    let mut open = Vec::new();
    let mut first = Some(input);
    Box::new(std::iter::from_fn(move || {
        let next = first.take().or_else(|| next_member(&mut open))?;
        if !next.value.is_scalar()
            && let Ok(members) = next.clone().members()
        {
            open.push(members.flatten());
        }
        Some(Ok(next))
    }))
}

/// The next member of the innermost open collection that has one.
fn next_member(open: &mut Vec<impl Iterator<Item = JqValue>>) -> Option<JqValue> {
    loop {
        if let Some(member) = open.last_mut()?.next() {
            return Some(member);
        }
        open.pop();
    }
}

/// `walk(f)`: applies the filter to each node, after those below it.
pub(super) fn walk((mut arguments, input): Cv<'_, Data>) -> Outputs<'_> {
    let (filter, context) = arguments.pop_fun();
    let apply = |node: JqValue| filter.run((context.clone(), node));
    if input.value.is_scalar() {
        return apply(input);
    }
    match with_members_walked(&input.value, &apply) {
        Ok(rebuilt) => apply(input.computed(rebuilt)),
        Err(exception) => box_once(Err(exception)),
    }
}

fn with_members_walked<'a>(collection: &Value, apply: &dyn Fn(JqValue) -> Outputs<'a>) -> ValX<'a, Value, JqValue> {
    let mut parents = Vec::new();
    let mut current = Rebuilding::new(collection);
    loop {
        meter::charge(1).map_err(raised)?;
        match current.old_members.next() {
            Some((step, member)) if member.is_scalar() => current.add(&step, apply(member.clone().into()))?,
            Some((step, member)) => parents.push((std::mem::replace(&mut current, Rebuilding::new(member)), step)),
            None => {
                let rebuilt = meter::admit(current.finish()).map_err(raised)?;
                let Some((parent, step)) = parents.pop() else { return Ok(rebuilt) };
                current = parent;
                current.add(&step, apply(rebuilt.into()))?;
            }
        }
    }
}

fn raised(stopped: meter::Stopped) -> jaq_core::Error<JqValue> {
    Error::from(stopped).into()
}

/// A list or a map whose members are being replaced.
struct Rebuilding<'v> {
    is_map: bool,
    old_members: Box<dyn Iterator<Item = (Step, &'v Value)> + 'v>,
    items: Vec<Value>,
    entries: Vec<(Text, Value)>,
}

impl<'v> Rebuilding<'v> {
    fn new(collection: &'v Value) -> Self {
        let is_map = collection.as_map().is_some();
        Self { is_map, old_members: Box::new(collection.members()), items: Vec::new(), entries: Vec::new() }
    }

    /// A map takes the first output for a member, and a list all of them.
    fn add<'a>(&mut self, step: &Step, mut outputs: Outputs<'a>) -> ValX<'a, (), JqValue> {
        if let Step::Key(key) = step {
            if let Some(output) = outputs.next() {
                meter::tick_bytes(key.len());
                self.entries.push((key.clone(), output?.value));
            }
            return Ok(());
        }
        for output in outputs {
            self.items.push(output?.value);
        }
        Ok(())
    }

    fn finish(self) -> Value {
        if self.is_map { Value::from_iter(self.entries) } else { self.items.into() }
    }
}
