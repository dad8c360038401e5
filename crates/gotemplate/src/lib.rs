//! Go's `text/template`, with the functions of sprig that are in common use.
//!
//! It gives the place of each error and of each piece of output, and counts its work against a budget. What it does
//! not run is named in an error, never guessed.
//!
//! ```
//! use driftlens_gotemplate::{Functions, Renderer};
//! use driftlens_manifest::Value;
//!
//! let mut renderer = Renderer::new(Functions::sprig(), 10_000);
//! let data = Value::from_iter([("name", Value::from("web"))]);
//! assert_eq!(renderer.render(&"{{ .name | upper }}".into(), &data)?.text, "WEB");
//! # Ok::<(), driftlens_gotemplate::Error>(())
//! ```

mod budget;
mod data;
mod error;
mod format;
mod functions;
mod output;
mod parse;
mod renderer;
mod run;
mod syntax;
#[cfg(test)]
mod tests;

pub use self::{
    data::{MissingKey, StringMaps, is_true, with_floats},
    error::{Error, ErrorKind},
    format::display,
    functions::{CallError, Function, Functions, for_json},
    output::{MAX_OUTPUT_BYTES, Rendered},
    renderer::Renderer,
};
