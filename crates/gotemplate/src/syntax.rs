//! A parsed template. Every `at` is an offset in its text.

use std::collections::HashMap;

use driftlens_manifest::Value;

pub(crate) struct Template {
    pub(crate) parts: Vec<Part>,
    /// What `define` and `block` have named.
    pub(crate) definitions: HashMap<String, Vec<Part>>,
}

/// `template "name" data`.
pub(crate) struct Invocation {
    pub(crate) at: usize,
    pub(crate) name: String,
    pub(crate) data: Option<Pipeline>,
}

pub(crate) enum Part {
    Text { at: usize, text: String },
    Action(Pipeline),
    Block(Block),
    Invocation(Invocation),
    Break,
    Continue,
}

/// `if`, `with` or `range`.
pub(crate) struct Block {
    pub(crate) keyword: Keyword,
    pub(crate) pipeline: Pipeline,
    pub(crate) body: Vec<Part>,
    /// What follows its `else`.
    pub(crate) otherwise: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keyword {
    If,
    With,
    Range,
}

/// `$x := a | b c`.
pub(crate) struct Pipeline {
    pub(crate) at: usize,
    /// Without their `$`.
    pub(crate) variables: Vec<String>,
    /// Whether the variables get `=`, not `:=`.
    pub(crate) assigns: bool,
    pub(crate) commands: Vec<Command>,
}

/// A value, or a function and its arguments.
pub(crate) struct Command {
    pub(crate) head: Operand,
    pub(crate) arguments: Vec<Operand>,
}

/// `$x.a.b`.
pub(crate) struct Operand {
    pub(crate) at: usize,
    pub(crate) base: Base,
    pub(crate) fields: Vec<String>,
}

pub(crate) enum Base {
    Dot,
    Variable(String),
    Function(String),
    Constant(Value),
    /// A pipeline in parentheses.
    Group(Pipeline),
}
