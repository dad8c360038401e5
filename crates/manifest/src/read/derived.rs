//! A document for a value that was not read from a text but made from one, as an Application is from its template.

use std::rc::Rc;

use super::{
    builder::{Builder, Collection, Lead},
    error::{Budget, Cause},
};
use crate::{
    node::{Node, Style},
    source::{Source, Span},
    value::{Step, Value},
};

/// Gives the spans of the key and the value that a node comes from.
type Locate<'a> = &'a dyn Fn(&[Step]) -> [Span; 2];

impl Node {
    /// Its nodes have the places that `locate` gives them in `source`. Like an alias's, they are not written there.
    ///
    /// Gives nothing for a value that no text could hold: one that is nested too deep, or has an infinite number.
    pub fn derived(source: &Rc<Source>, value: &Value, locate: Locate<'_>) -> Option<Self> {
        let mut budget = Budget::default();
        let mut builder = Builder::new(&mut budget);
        add(&mut builder, value, &mut Vec::new(), locate).ok()?;
        builder.finish(source)
    }
}

fn add(builder: &mut Builder<'_>, value: &Value, path: &mut Vec<Step>, locate: Locate<'_>) -> Result<(), Cause> {
    let [lead, span] = locate(path);
    builder.lead(match path.last() {
        Some(Step::Key(key)) => Lead::Key(key.clone(), lead),
        _ => Lead::Dash(lead),
    });
    let Some(collection) = Collection::of(value) else {
        builder.scalar(value.clone(), span, Style::Alias)?;
        return Ok(());
    };
    builder.open(collection, span.start, Style::Alias)?;
    for (step, member) in value.members() {
        path.push(step);
        add(builder, member, path, locate)?;
        path.pop();
    }
    builder.close(span.end)
}
