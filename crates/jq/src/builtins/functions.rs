//! The table of gojq's built-in functions from values to a value.

use driftlens_manifest::Value;
use jaq_core::{Cv, RunPtr, ValXs, native::bome};

use super::{collections, formats, regex};
use crate::{
    arithmetic,
    error::{Error, Result},
    index, meter,
    text::{parse_number, to_json, to_text},
    value::{Data, JqValue},
};

macro_rules! functions {
    ($($name:literal ($($argument:ident),*) |$input:pat_param| $body:expr;)*) => {
        &[$(($name, <[&str]>::len(&[$(stringify!($argument)),*]), |call| {
            apply($name, call, |$input, [$($argument),*]| Ok($body))
        })),*]
    };
}

/// Each has its name, its arguments, its input, and what it gives: `None` for anything of the wrong type.
pub(super) const FUNCTIONS: &[(&str, usize, RunPtr<Data>)] = functions! {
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
    "reverse"() |input| collections::reverse(input)?;
    "_groups"(keys) |input| collections::groups(input, keys)?;
    "setpath"(path, new) |input| path.as_list().map(|keys| index::set(input, keys, new)).transpose()?;
    "delpaths"(paths) |input| collections::delete(input, paths)?;
    "tostring"() |input| Some(Value::String(to_text(input)?));
    "tojson"() |input| Some(Value::String(to_json(input)?));
    "fromjson"() |input| formats::from_json(input)?;
    "tonumber"() |input| input.as_str().map_or(math(input, |number| number), parse_number);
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
    "implode"() |input| formats::implode(input)?;
    "format"(name) |input| formats::format(input, name.text())?;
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

type Function<const ARITY: usize> = fn(&Value, &[Value; ARITY]) -> Result<Option<Value>>;

fn apply<'a, const ARITY: usize>(
    name: &'static str,
    (mut context, input): Cv<'a, Data>,
    function: Function<ARITY>,
) -> ValXs<'a, JqValue> {
    let mut arguments = [(); ARITY].map(|()| context.pop_var().value);
    arguments.reverse();
    let result = evaluate(name, &input.value, &arguments, function);
    bome(result.map(|output| input.computed(output)).map_err(Into::into))
}

/// Pays for reading the strings among the input and the arguments. For any other work, a function pays itself.
fn evaluate<const ARITY: usize>(
    name: &'static str,
    input: &Value,
    arguments: &[Value; ARITY],
    function: Function<ARITY>,
) -> Result<Value> {
    let bytes: usize = arguments.iter().chain([input]).map(|value| value.text().len()).sum();
    meter::charge(1 + bytes / 16)?;
    let Some(output) = function(input, arguments)? else {
        let function = if name == "_matches" { "match" } else { name.trim_start_matches('_') };
        return Err(Error::WrongType { function, input: input.clone() });
    };
    Ok(meter::admit(output)?)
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
