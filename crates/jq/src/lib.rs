//! jq, with the meaning that gojq gives it, and with bounds.
//!
//! jaq parses, compiles and runs. gojq's own behaviour comes from three things around it: a value type that knows the
//! path it was reached by (`value`), a rewrite of the syntax tree (`compile`), and gojq's set of built-ins (`builtins`
//! and `prelude.jq`). The plainest programs need none of that (`simple`).
//!
//! Work and depth are counted (`meter`), not timed. So a run always ends, and its outcome depends on the program, the
//! document and the budget alone. It needs 512 KiB of stack, or 2 MiB in a debug build.
//!
//! ```
//! use driftlens_jq::{Effect, Program};
//! use driftlens_manifest::{Path, Value};
//!
//! let document = Value::from_iter([("name", Value::from("web"))]);
//! let outcome = Program::compile("del(.[] | strings)")?.run(&document, 1_000);
//! assert_eq!(outcome.result?, Effect::Remove(vec![Path::of(&["name"])]));
//! # Ok::<(), driftlens_jq::Failure>(())
//! ```

mod arithmetic;
mod builtins;
mod compile;
mod error;
mod failure;
mod index;
mod meter;
mod program;
mod simple;
mod syntax;
#[cfg(test)]
mod tests;
mod text;
mod value;

pub use self::{
    failure::{Failure, Limit, RunError, RunErrorKind},
    program::{Effect, Outcome, Program},
    syntax::{is_identifier, path_expression, tokens},
};
