//! The functions of a rule: the library's extensions that Kubernetes also has, and Kubernetes' own.

use std::{cmp::Ordering, sync::Arc};

use cel::{
    Context, DeclarationError, Env, ExecutionError, FunctionContext, ResolveResult, Value, common::value::CowVal,
    extensions, extractors::This, objects::Opaque,
};

use super::{budget, metering};
use crate::{duration, quantity::Quantity};

type Text = Arc<String>;
type List = Arc<Vec<Value>>;

/// The library's form for a function that takes its arguments as they are, without a copy.
type Unconverted = Box<
    dyn for<'context, 'call> Fn(
            &mut FunctionContext<'context, 'call>,
        ) -> Result<CowVal<'context, 'call>, ExecutionError>
        + Send
        + Sync,
>;

/// A quantity, in billionths.
#[derive(Debug, PartialEq, Eq)]
struct Amount(i128);

impl Opaque for Amount {
    fn runtime_type_name(&self) -> &str {
        "kubernetes.Quantity"
    }
}

pub(super) fn context() -> Result<Context<'static, 'static>, DeclarationError> {
    let mut env = Env::stdlib();
    env.add_extension(extensions::strings)?;
    env.add_extension(extensions::sets)?;
    env.add_extension(extensions::lists)?;
    env.add_extension(extensions::network)?;
    let mut context = Context::with_env(Arc::new(env));
    context.add_function(metering::PAY, Box::new(metering::pay_for) as Unconverted)?;
    context.add_function("matches", matches)?;
    context.add_function("duration", to_duration)?;
    context.add_function("quantity", to_quantity)?;
    context.add_function("isQuantity", |text: Text| read_quantity(&text).is_some())?;
    context.add_function("compareTo", compare_to)?;
    context.add_function("isGreaterThan", is_greater_than)?;
    context.add_function("isLessThan", is_less_than)?;
    context.add_function("isSorted", |This(list): This<List>| list.is_sorted())?;
    context.add_function("sum", sum)?;
    context.add_function("min", min)?;
    context.add_function("max", max)?;
    Ok(context)
}

fn unsupported() -> ExecutionError {
    ExecutionError::MissingArgumentOrTarget
}

fn matches(This(text): This<Text>, pattern: Text) -> ResolveResult {
    budget::is_match(&pattern, &text).map(Value::Bool).map_err(|_| unsupported())
}

fn to_duration(value: Value) -> ResolveResult {
    match value {
        Value::String(text) => duration::parse(&text).map(Value::Int).ok_or_else(unsupported),
        Value::Int(_) => Ok(value),
        _ => Err(unsupported()),
    }
}

fn read_quantity(text: &str) -> Option<Quantity> {
    Quantity::read(&text.into())
}

fn to_quantity(text: Text) -> ResolveResult {
    Ok(Value::Opaque(Arc::new(Amount(read_quantity(&text).ok_or_else(unsupported)?.nanos()))))
}

fn compare(left: &Value, right: &Value) -> Result<Ordering, ExecutionError> {
    let amount = |value: &Value| match value {
        Value::Opaque(opaque) => opaque.downcast_ref::<Amount>().map(|amount| amount.0).ok_or_else(unsupported),
        _ => Err(unsupported()),
    };
    Ok(amount(left)?.cmp(&amount(right)?))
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
