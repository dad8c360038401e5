//! Reads `define`, `template` and `block`.

use std::mem;

use super::{Ending, Parser};
use crate::{
    Error,
    syntax::{Invocation, Part},
};

fn is_blank(parts: &[Part]) -> bool {
    parts.iter().all(|part| matches!(part, Part::Text { text, .. } if text.trim().is_empty()))
}

impl Parser<'_> {
    /// From the keyword to the `}}` after its `end`.
    pub(super) fn define(&mut self) -> Result<(), Error> {
        let at = self.cursor.at;
        if self.depth > 0 {
            return Err(self.cursor.refusal("a `define` cannot stand inside a block"));
        }
        let name = self.keyword_and_name()?;
        self.cursor.close_action()?;
        self.definition(at, name)
    }

    /// A `block` is a definition that runs where it stands.
    pub(super) fn define_and_invoke(&mut self) -> Result<Part, Error> {
        let invocation = self.invocation()?;
        if invocation.data.is_none() {
            return Err(self.cursor.refusal("a value is missing here"));
        }
        self.cursor.close_action()?;
        self.definition(invocation.at, invocation.name.clone())?;
        Ok(Part::Invocation(invocation))
    }

    /// From the keyword to the end of its pipeline.
    pub(super) fn invocation(&mut self) -> Result<Invocation, Error> {
        let at = self.cursor.at;
        let name = self.keyword_and_name()?;
        let data = if self.is_at_closing() { None } else { Some(self.pipeline(1)?) };
        Ok(Invocation { at, name, data })
    }

    fn keyword_and_name(&mut self) -> Result<String, Error> {
        let keyword = self.cursor.take_word();
        self.cursor.skip_space();
        let name = match self.cursor.rest().chars().next() {
            Some('"') => self.cursor.take_string()?,
            Some('`') => self.cursor.take_raw_string()?,
            _ => return Err(self.cursor.refusal(format!("`{keyword}` takes a name in quotes"))),
        };
        Ok(name.text().into())
    }

    /// A definition's body sees neither the variables nor the `range` around it.
    fn definition(&mut self, at: usize, name: String) -> Result<(), Error> {
        let outer_variables = mem::replace(&mut self.variables, vec![""]);
        let was_in_range = mem::replace(&mut self.is_in_range, false);
        let (body, ending) = self.nested(Self::parts)?;
        self.variables = outer_variables;
        self.is_in_range = was_in_range;
        if ending != Ending::End {
            return Err(Error::refused(at, "this definition has no `end`"));
        }
        self.cursor.close_action()?;
        // A blank definition gives way to another.
        if self.definitions.get(&name).is_none_or(|earlier| is_blank(earlier)) {
            self.definitions.insert(name, body);
        } else if !is_blank(&body) {
            return Err(Error::refused(at, format!("the template `{}` is defined twice", name.replace('`', "'"))));
        }
        Ok(())
    }
}
