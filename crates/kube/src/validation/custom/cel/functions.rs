//! The functions of a rule: the library's extensions that Kubernetes also has, and Kubernetes' own.

use std::{cmp::Ordering, sync::Arc};

use cel::{
    Context, DeclarationError, Env, ExecutionError, FunctionContext, ResolveResult, Value,
    common::value::CowVal,
    extensions,
    extractors::{Arguments, This},
    objects::{Opaque, OptionalValue},
};

use super::{budget, metering, quantities, times, urls, versions};
use crate::validation::formats;

pub(super) type Text = Arc<String>;
type List = Arc<Vec<Value>>;

/// The library's form for a function that takes its arguments as they are, without a copy.
type Unconverted = Box<
    dyn for<'context, 'call> Fn(
            &mut FunctionContext<'context, 'call>,
        ) -> Result<CowVal<'context, 'call>, ExecutionError>
        + Send
        + Sync,
>;

pub(super) fn context() -> Result<Context<'static, 'static>, DeclarationError> {
    let mut env = Env::stdlib();
    env.add_extension(extensions::strings)?;
    env.add_extension(extensions::sets)?;
    env.add_extension(extensions::lists)?;
    env.add_extension(extensions::network)?;
    let mut context = Context::with_env(Arc::new(env));
    context.add_function(metering::PAY, Box::new(metering::pay_for) as Unconverted)?;
    context.add_function("matches", matches)?;
    context.add_function("find", find)?;
    context.add_function("findAll", find_all)?;
    context.add_function("validate", validate)?;
    quantities::add_to(&mut context)?;
    times::add_to(&mut context)?;
    urls::add_to(&mut context)?;
    versions::add_to(&mut context)?;
    context.add_function("compareTo", compare_to)?;
    context.add_function("isGreaterThan", is_greater_than)?;
    context.add_function("isLessThan", is_less_than)?;
    context.add_function("isSorted", |This(list): This<List>| list.is_sorted())?;
    context.add_function("sum", sum)?;
    context.add_function("min", min)?;
    context.add_function("max", max)?;
    Ok(context)
}

pub(super) fn unsupported() -> ExecutionError {
    ExecutionError::MissingArgumentOrTarget
}

/// Marks an error that Kubernetes has too.
pub(super) const UNFIT: &str = "unfit";

/// For a text that Kubernetes cannot convert either, in its words.
pub(super) fn unfit(words: &str) -> ExecutionError {
    ExecutionError::function_error(UNFIT, words)
}

fn matches(This(text): This<Text>, pattern: Text) -> ResolveResult {
    budget::is_match(&pattern, &text).map(Value::Bool).map_err(|_| unsupported())
}

/// The first match, or else the empty string.
fn find(This(text): This<Text>, pattern: Text) -> ResolveResult {
    let found = budget::find(&pattern, &text, 1).map_err(|_| unsupported())?;
    Ok(found.first().copied().unwrap_or_default().into())
}

/// A negative limit is none.
fn find_all(This(text): This<Text>, Arguments(arguments): Arguments) -> ResolveResult {
    let (pattern, most) = match &arguments[..] {
        [Value::String(pattern)] => (pattern, usize::MAX),
        [Value::String(pattern), Value::Int(most)] => (pattern, usize::try_from(*most).unwrap_or(usize::MAX)),
        _ => return Err(unsupported()),
    };
    Ok(budget::find(pattern, &text, most).map_err(|_| unsupported())?.into())
}

/// `format.NAME().validate(TEXT)`, where the rewriter has left only the name. It gives the complaints, if there are any.
fn validate(This(format): This<Text>, text: Text) -> ResolveResult {
    let own_name = match format.as_str() {
        "dns1035Label" => "dns-1035-label",
        "dns1123Label" => "dns-label",
        "dns1123Subdomain" => "dns-subdomain",
        "labelValue" => "label-value",
        "qualifiedName" => "qualified-name",
        _ => return Err(ExecutionError::UndeclaredReference(format!("format.{format}").into())),
    };
    let complaints = formats::named(own_name).ok_or_else(unsupported)?(&text.as_str().into());
    let optional = if complaints.is_empty() { OptionalValue::none() } else { OptionalValue::of(complaints.into()) };
    Ok(Value::Opaque(Arc::new(optional)))
}

/// What one of the functions here has made.
pub(super) fn opaque<T: Opaque>(value: &Value) -> Result<&T, ExecutionError> {
    match value {
        Value::Opaque(opaque) => opaque.downcast_ref().ok_or_else(unsupported),
        _ => Err(unsupported()),
    }
}

fn compare(left: &Value, right: &Value) -> Result<Ordering, ExecutionError> {
    quantities::compare(left, right).or_else(|_| versions::compare(left, right))
}

fn compare_to(This(left): This<Value>, right: Value) -> ResolveResult {
    Ok(Value::Int(compare(&left, &right)? as i64))
}

fn is_greater_than(This(left): This<Value>, right: Value) -> ResolveResult {
    Ok(compare(&left, &right)?.is_gt().into())
}

fn is_less_than(This(left): This<Value>, right: Value) -> ResolveResult {
    Ok(compare(&left, &right)?.is_lt().into())
}

fn sum(This(list): This<List>) -> ResolveResult {
    if !list.iter().all(|item| matches!(item, Value::Int(_) | Value::Float(_))) {
        return Err(unsupported());
    }
    let mut items = list.iter().cloned();
    let first = items.next().unwrap_or(Value::Int(0));
    items.try_fold(first, |total, item| total + item)
}

fn min(This(list): This<List>) -> ResolveResult {
    list.iter().reduce(|least, item| if item < least { item } else { least }).cloned().ok_or_else(unsupported)
}

fn max(This(list): This<List>) -> ResolveResult {
    list.iter().reduce(|most, item| if item > most { item } else { most }).cloned().ok_or_else(unsupported)
}
