//! gojq's built-ins that are written in Rust. The others are in `prelude.jq`.
//!
//! They are not jaq's standard library because the two differ in which inputs are an error, and one error voids a whole
//! `del`. These also pay the meter for their work.

mod collections;
mod control;
mod descent;
mod formats;
mod functions;
mod regex;

use jaq_core::{
    Native,
    load::{
        lex::StrPart,
        parse::{Def, Term},
    },
    native::{Fun, v},
};

use self::{control::FILTERS, functions::FUNCTIONS};
use crate::value::Data;

/// gojq has these too, by number of arguments. An expression that reaches one has an unknown result.
const UNSUPPORTED: [&str; 4] = [
    "now todate fromdate todateiso8601 fromdateiso8601 gmtime localtime mktime builtins modulemeta tostream sin cos \
     tan asin acos atan sinh cosh tanh asinh acosh atanh nearbyint rint significand cbrt exp exp10 exp2 expm1 frexp \
     modf log log10 log1p log2 logb gamma tgamma lgamma erf erfc j0 j1 y0 y1",
    "strftime strflocaltime strptime fromstream truncate_stream bsearch",
    "atan2 copysign drem fdim fmax fmin fmod hypot jn nextafter nexttoward remainder ldexp scalb scalbln yn",
    "fma",
];

pub(crate) fn natives() -> impl Iterator<Item = Fun<Data>> {
    let filters = FILTERS.into_iter().map(|(name, arguments, run)| (name, arguments.into(), Native::<Data>::new(run)));
    let functions = FUNCTIONS.iter().map(|(name, arity, run)| (*name, v(*arity), Native::<Data>::new(*run)));
    filters.chain(functions)
}

/// Whether a function's arguments are values, as opposed to filters that it runs itself.
pub(crate) fn takes_values(name: &str, arity: usize) -> bool {
    name == "getpath" || FUNCTIONS.iter().any(|(own_name, own_arity, _)| *own_name == name && *own_arity == arity)
}

/// A definition that stops the run, if gojq has this function and there is none here.
pub(crate) fn unsupported(name: &str, arity: usize) -> Option<Def<&str>> {
    UNSUPPORTED.get(arity)?.split_whitespace().find(|known| *known == name)?;
    let quoted = Term::Str(None, vec![StrPart::Char('`'), StrPart::Str(name), StrPart::Char('`')]);
    Some(Def { name, args: vec!["argument"; arity], body: Term::Call("!unsupported", vec![quoted]) })
}
