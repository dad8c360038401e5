//! Kubernetes' functions for quantities.

use std::{cmp::Ordering, sync::Arc};

use cel::{Context, DeclarationError, ExecutionError, ResolveResult, Value, extractors::This, objects::Opaque};

use super::functions::{Text, opaque, unsupported};
use crate::quantity::Quantity;

const ONE: i128 = 1_000_000_000;

/// A quantity, in billionths.
#[derive(Debug, PartialEq, Eq)]
struct Amount(i128);

impl Opaque for Amount {
    fn runtime_type_name(&self) -> &str {
        "kubernetes.Quantity"
    }
}

pub(super) fn add_to(context: &mut Context<'_, '_>) -> Result<(), DeclarationError> {
    context.add_function("quantity", |text: Text| amount(read(&text)))?;
    context.add_function("isQuantity", |text: Text| read(&text).is_some())?;
    context.add_function("sign", sign)?;
    context.add_function("asInteger", as_integer)?;
    context.add_function("asApproximateFloat", as_float)?;
    context.add_function("add", add)?;
    context.add_function("sub", subtract)
}

fn read(text: &str) -> Option<i128> {
    Quantity::read(&text.into()).map(Quantity::nanos)
}

fn amount(billionths: Option<i128>) -> ResolveResult {
    Ok(Value::Opaque(Arc::new(Amount(billionths.ok_or_else(unsupported)?))))
}

fn billionths(value: &Value) -> Result<i128, ExecutionError> {
    match value {
        Value::Int(whole) => Ok(i128::from(*whole) * ONE),
        other => Ok(opaque::<Amount>(other)?.0),
    }
}

pub(super) fn compare(left: &Value, right: &Value) -> Result<Ordering, ExecutionError> {
    Ok(billionths(left)?.cmp(&billionths(right)?))
}

fn sign(This(value): This<Value>) -> ResolveResult {
    Ok(Value::Int(billionths(&value)?.signum() as i64))
}

fn as_integer(This(value): This<Value>) -> ResolveResult {
    match billionths(&value)? {
        whole if whole % ONE == 0 => i64::try_from(whole / ONE).map(Value::Int).map_err(|_| unsupported()),
        _ => Err(unsupported()),
    }
}

fn as_float(This(value): This<Value>) -> ResolveResult {
    Ok(Value::Float(billionths(&value)? as f64 / ONE as f64))
}

fn add(This(left): This<Value>, right: Value) -> ResolveResult {
    amount(billionths(&left)?.checked_add(billionths(&right)?))
}

fn subtract(This(left): This<Value>, right: Value) -> ResolveResult {
    amount(billionths(&left)?.checked_sub(billionths(&right)?))
}
