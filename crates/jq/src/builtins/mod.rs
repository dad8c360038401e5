//! gojq's built-in functions from values to a value. Those that take filters are in `control.rs` and `prelude.jq`.
//!
//! They are not jaq's standard library because the two differ where it matters to a rule: which inputs are an error,
//! and so void the whole expression. These also pay the meter for their work.

mod collections;
mod formats;
mod regex;

use driftlens_manifest::{Text, Value, parse_json};
use jaq_core::{
    Cv, Error, Native, RunPtr, ValXs,
    load::{
        lex::StrPart,
        parse::{Def, Term},
    },
    native::{Fun, bome, v},
};

use super::{Data, arithmetic, index, meter, value::JqValue};

/// `None` stands for an input or an argument of the wrong type.
type Outcome = Result<Option<Value>, String>;

macro_rules! builtins {
    ($($name:literal ($($argument:ident),*) |$input:pat_param| $body:expr;)*) => {
        &[$(($name, <[&str]>::len(&[$(stringify!($argument)),*]), |call| {
            apply($name, call, |$input, [$($argument),*]| Ok($body))
        })),*]
    };
}

const BUILTINS: &[(&str, usize, RunPtr<Data>)] = builtins! {
    "null"() |_| Some(Value::Null);
    "true"() |_| Some(true.into());
    "false"() |_| Some(false.into());
    "nan"() |_| Some(Value::Float(f64::NAN));
    "infinite"() |_| Some(Value::Float(f64::INFINITY));
    "type"() |input| Some(type_name(input).into());
    "length"() |input| length(input);
    "utf8bytelength"() |input| input.as_str().map(|text| text.len().into());
    "keys"() |input| collections::keys(input)?;
    "has"(key) |input| collections::has(input, key);
    "contains"(part) |input| collections::contains(input, part)?.map(Value::from);
    "indices"(wanted) |input| collections::indices(input, wanted)?;
    "add"() |input| collections::add(input)?;
    "join"(separator) |input| collections::join(input, separator)?;
    "flatten"(depth) |input| collections::flatten(input, depth)?;
    "reverse"() |input| walked(input)?.as_list().map(|items| items.iter().rev().cloned().collect());
    "_groups"(keys) |input| collections::groups(input, keys)?;
    "setpath"(path, new) |input| path.as_list().map(|keys| index::set(input, keys, new)).transpose()?;
    "delpaths"(paths) |input| collections::delete(input, paths)?;
    "tostring"() |input| Some(Value::String(to_text(walked(input)?)));
    "tojson"() |input| Some(walked(input)?.to_string().into());
    "fromjson"() |input| walked(input)?.as_str().and_then(parse_json);
    "tonumber"() |input| input.as_str().map_or(math(input, |number| number), |text| parse_number(text).ok());
    "toboolean"() |input| input.as_bool().or(input.text().parse().ok()).map(Value::Bool);
    "startswith"(start) |input| strings(input, start, |text, start| text.starts_with(start).into());
    "endswith"(end) |input| strings(input, end, |text, end| text.ends_with(end).into());
    "ltrimstr"(start) |input| strings(input, start, |text, start| text.strip_prefix(start).unwrap_or(text).into());
    "rtrimstr"(end) |input| strings(input, end, |text, end| text.strip_suffix(end).unwrap_or(text).into());
    "split"(separator) |input| input.as_str().map(|_| arithmetic::divide(input, separator)).transpose()?;
    "trim"() |input| input.as_str().map(|text| text.trim().into());
    "ltrim"() |input| input.as_str().map(|text| text.trim_start().into());
    "rtrim"() |input| input.as_str().map(|text| text.trim_end().into());
    "ascii_downcase"() |input| input.as_str().map(|text| text.to_ascii_lowercase().into());
    "ascii_upcase"() |input| input.as_str().map(|text| text.to_ascii_uppercase().into());
    "explode"() |input| formats::explode(input)?;
    "implode"() |input| formats::implode(walked(input)?);
    "format"(name) |input| formats::format(walked(input)?, name.text());
    "test"(pattern, flags) |input| regex::test(input, pattern, flags)?;
    "_matches"(pattern, flags) |input| regex::matches(input, pattern, flags)?;
    "abs"() |input| math(input, f64::abs);
    "fabs"() |input| math(input, f64::abs);
    "floor"() |input| math(input, f64::floor);
    "ceil"() |input| math(input, f64::ceil);
    "round"() |input| math(input, f64::round);
    "trunc"() |input| math(input, f64::trunc);
    "sqrt"() |input| math(input, f64::sqrt);
    "pow"(base, power) |_| base.as_f64().zip(power.as_f64()).map(|(base, power)| Value::number(base.powf(power)));
    "isnan"() |input| input.as_f64().map(f64::is_nan).or(input.is_null().then_some(false)).map(Value::Bool);
    "isfinite"() |input| Some(input.as_f64().is_some_and(|number| !number.is_infinite()).into());
    "isinfinite"() |input| Some(input.as_f64().is_some_and(f64::is_infinite).into());
    "isnormal"() |input| Some(input.as_f64().is_some_and(f64::is_normal).into());
};

/// gojq has these too, by number of arguments. An expression that reaches one has an unknown result.
const UNSUPPORTED: [&str; 4] = [
    "now todate fromdate todateiso8601 fromdateiso8601 gmtime localtime mktime builtins modulemeta tostream sin cos \
     tan asin acos atan sinh cosh tanh asinh acosh atanh nearbyint rint significand cbrt exp exp10 exp2 expm1 frexp \
     modf log log10 log1p log2 logb gamma tgamma lgamma erf erfc j0 j1 y0 y1",
    "strftime strflocaltime strptime fromstream truncate_stream bsearch",
    "atan2 copysign drem fdim fmax fmin fmod hypot jn nextafter nexttoward remainder ldexp scalb scalbln yn",
    "fma",
];

pub(super) fn natives() -> impl Iterator<Item = Fun<Data>> {
    BUILTINS.iter().map(|(name, arity, run)| (*name, v(*arity), Native::<Data>::new(*run)))
}

/// Whether a function's arguments are values, as opposed to filters that it runs itself.
pub(super) fn takes_values(name: &str, arity: usize) -> bool {
    name == "getpath" || BUILTINS.iter().any(|builtin| (builtin.0, builtin.1) == (name, arity))
}

/// A definition that stops the run, if gojq has this function and there is none here.
pub(super) fn unsupported(name: &str, arity: usize) -> Option<Def<&str>> {
    UNSUPPORTED.get(arity)?.split_whitespace().find(|known| *known == name)?;
    let quoted = Term::Str(None, vec![StrPart::Char('`'), StrPart::Str(name), StrPart::Char('`')]);
    Some(Def { name, args: vec!["argument"; arity], body: Term::Call("_unsupported", vec![quoted]) })
}

fn apply<'a, const ARITY: usize>(
    name: &str,
    (mut context, input): Cv<'a, Data>,
    function: fn(&Value, &[Value; ARITY]) -> Outcome,
) -> ValXs<'a, JqValue> {
    let mut arguments = [(); ARITY].map(|()| context.pop_var().value);
    arguments.reverse();
    let cost = if input.value.is_scalar() { input.value.weight() as usize } else { 1 };
    let result = meter::charge(cost).and_then(|()| function(&input.value, &arguments)).and_then(|output| {
        let name = if name == "_matches" { "match" } else { name.trim_start_matches('_') };
        meter::admit(output.ok_or_else(|| format!("`{name}` cannot be applied to {}", preview(&input.value)))?)
    });
    bome(result.map(|output| input.computed(output)).map_err(Error::str))
}

fn walked(value: &Value) -> Result<&Value, String> {
    meter::charge_walk(value).map(|()| value)
}

fn math(input: &Value, function: fn(f64) -> f64) -> Option<Value> {
    input.as_f64().map(function).map(Value::number)
}

fn strings(input: &Value, argument: &Value, function: fn(&str, &str) -> Value) -> Option<Value> {
    Some(function(input.as_str()?, argument.as_str()?))
}

fn length(input: &Value) -> Option<Value> {
    match input {
        Value::String(text) => Some(text.chars().count().into()),
        Value::Null | Value::List(_) | Value::Map(_) => Some((input.items().len() + input.entries().len()).into()),
        _ => math(input, f64::abs),
    }
}

fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Int(_) | Value::Float(_) => "number",
        Value::String(_) => "string",
        Value::List(_) => "array",
        Value::Map(_) => "object",
    }
}

pub(super) fn parse_number(text: &str) -> Result<Value, String> {
    let is_decimal = text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte));
    let number = text.parse().map(Value::Int).or_else(|_| text.parse().map(Value::number));
    number.ok().filter(|_| is_decimal).ok_or_else(|| format!("`{text}` is not a number"))
}

/// What `tostring` gives.
pub(super) fn to_text(value: &Value) -> Text {
    if let Value::String(text) = value { text.clone() } else { value.to_string().into() }
}

/// A value as an error names it.
pub(super) fn preview(value: &Value) -> String {
    match value {
        Value::String(text) if text.len() > 40 => format!("\"{}…\"", &text[..text.floor_char_boundary(40)]),
        Value::List(_) | Value::Map(_) => value.description().into(),
        scalar => scalar.to_string(),
    }
}
