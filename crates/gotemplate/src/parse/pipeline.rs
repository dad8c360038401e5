//! Reads what an action holds: variables, commands and their operands.

use driftlens_manifest::Value;

use super::{MAX_VARIABLES, Parser};
use crate::{
    Error,
    syntax::{Base, Command, Operand, Pipeline},
};

impl<'a> Parser<'a> {
    pub(super) fn pipeline(&mut self, most_variables: usize) -> Result<Pipeline, Error> {
        self.cursor.skip_space();
        let at = self.cursor.at;
        let mut variables = self.variable_list();
        let assigns = !variables.is_empty() && self.cursor.eat("=");
        if !assigns && (variables.is_empty() || !self.cursor.eat(":=")) {
            // A variable at the start was an operand.
            self.cursor.at = at;
            variables.clear();
        }
        if variables.len() > most_variables {
            return Err(Error::refused(at, "these are too many variables"));
        }
        self.declare(&variables)?;
        let mut commands = vec![self.command()?];
        // Go lets a pipeline end in `|`.
        while self.cursor.eat("|") && !self.is_at_closing() {
            commands.push(self.command()?);
        }
        Ok(Pipeline { at, variables: variables.into_iter().map(str::to_owned).collect(), assigns, commands })
    }

    /// `$a, $b`.
    fn variable_list(&mut self) -> Vec<&'a str> {
        let mut variables = Vec::new();
        while (variables.is_empty() || self.cursor.eat(",")) && self.cursor.eat("$") {
            variables.push(self.cursor.take_word());
        }
        variables
    }

    fn declare(&mut self, variables: &[&'a str]) -> Result<(), Error> {
        for name in variables {
            if !self.variables.contains(name) {
                self.variables.push(name);
            }
        }
        if self.variables.len() > MAX_VARIABLES {
            return Err(Error::unsupported(
                self.cursor.at,
                format!("it has more than the limit of {MAX_VARIABLES} variables"),
            ));
        }
        Ok(())
    }

    /// Whether the end of the action or of a group comes next.
    pub(super) fn is_at_closing(&self) -> bool {
        let next = self.cursor.rest().trim_start();
        let is_spaced = next.len() < self.cursor.rest().len();
        next.starts_with([')', '}']) || (is_spaced && next.starts_with("-}}"))
    }

    fn is_at_end_of_command(&self) -> bool {
        self.is_at_closing() || self.cursor.rest().trim_start().starts_with('|')
    }

    fn command(&mut self) -> Result<Command, Error> {
        let is_empty = self.is_at_end_of_command();
        self.cursor.skip_space();
        if is_empty {
            return Err(self.cursor.refusal("a value is missing here"));
        }
        let head = self.operand()?;
        let mut arguments = Vec::new();
        while !self.is_at_end_of_command() {
            if !self.cursor.skip_space() {
                return Err(self.cursor.unexpected());
            }
            arguments.push(self.operand()?);
        }
        Ok(Command { head, arguments })
    }

    fn operand(&mut self) -> Result<Operand, Error> {
        let at = self.cursor.at;
        let base = self.base()?;
        let mut fields = Vec::new();
        while self.cursor.eat_here(".") {
            if self.cursor.rest().starts_with(|first: char| first.is_ascii_digit()) {
                return Err(self.cursor.unexpected());
            }
            let name = self.cursor.take_word();
            let is_lone_dot = self.cursor.at == at + 1 && !self.cursor.rest().starts_with('.');
            if !name.is_empty() {
                fields.push(name.to_owned());
            } else if !is_lone_dot {
                return Err(self.cursor.refusal("a name is missing after the dot"));
            }
        }
        Ok(Operand { at, base, fields })
    }

    /// What an operand starts with. A dot is left, as it also starts the first field.
    fn base(&mut self) -> Result<Base, Error> {
        if self.cursor.is_at_number() {
            return self.cursor.take_number().map(Base::Constant);
        }
        match self.cursor.rest().chars().next() {
            Some('.') => Ok(Base::Dot),
            Some('"') => self.cursor.take_string().map(Base::Constant),
            Some('`') => self.cursor.take_raw_string().map(Base::Constant),
            Some('$') => self.variable(),
            Some('(') => self.group(),
            Some('\'') => {
                let why = "in Go, single quotes make a character's number; a string needs double quotes";
                Err(Error::unsupported(self.cursor.at, why))
            }
            _ => self.named(),
        }
    }

    /// Go refuses a variable that is not declared even where it is never run.
    fn variable(&mut self) -> Result<Base, Error> {
        let at = self.cursor.at;
        self.cursor.eat_here("$");
        let name = self.cursor.take_word();
        if self.variables.contains(&name) { Ok(Base::Variable(name.into())) } else { Err(Error::no_variable(at, name)) }
    }

    fn group(&mut self) -> Result<Base, Error> {
        self.cursor.eat_here("(");
        let inner = self.nested(|parser| parser.pipeline(1))?;
        if self.cursor.eat(")") { Ok(Base::Group(inner)) } else { Err(self.cursor.refusal("a `(` is not closed")) }
    }

    fn named(&mut self) -> Result<Base, Error> {
        let at = self.cursor.at;
        match self.cursor.take_word() {
            "" => Err(self.cursor.unexpected()),
            "nil" => Ok(Base::Constant(Value::Null)),
            "true" => Ok(Base::Constant(true.into())),
            "false" => Ok(Base::Constant(false.into())),
            name if self.functions.has(name) => Ok(Base::Function(name.into())),
            name => {
                let why = format!("there is no function `{name}`; a parameter is written with a dot, as `.{name}`");
                Err(Error::refused(at, why))
            }
        }
    }
}
