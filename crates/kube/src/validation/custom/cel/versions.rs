//! Kubernetes' functions for semantic versions.

use std::{cmp::Ordering, sync::Arc};

use cel::{
    Context, DeclarationError, ExecutionError, ResolveResult, Value,
    extractors::{Arguments, This},
    objects::Opaque,
};
use semver::{BuildMetadata, Version};

use super::functions::{opaque, unsupported};

/// Without its build metadata, which takes no part in comparisons.
#[derive(Debug, PartialEq, Eq)]
struct Semver(Version);

impl Opaque for Semver {
    fn runtime_type_name(&self) -> &str {
        "kubernetes.Semver"
    }
}

pub(super) fn add_to(context: &mut Context<'_, '_>) -> Result<(), DeclarationError> {
    context.add_function("isSemver", is_semver)?;
    context.add_function("semver", to_semver)?;
    context.add_function("major", |This(value): This<Value>| number(&value, |version| version.major))?;
    context.add_function("minor", |This(value): This<Value>| number(&value, |version| version.minor))?;
    context.add_function("patch", |This(value): This<Value>| number(&value, |version| version.patch))
}

/// A second argument that is true allows a leading `v`, leading zeros and missing numbers.
fn read(arguments: &[Value]) -> Result<Option<Version>, ExecutionError> {
    match arguments {
        [Value::String(text)] | [Value::String(text), Value::Bool(false)] => Ok(text.parse().ok()),
        [Value::String(text), Value::Bool(true)] => Ok(normalized(text).parse().ok()),
        _ => Err(unsupported()),
    }
}

fn normalized(text: &str) -> String {
    let without_zeros = |part: &str| {
        let rest = part.trim_start_matches('0');
        let has_number = rest.starts_with(|first: char| first.is_ascii_digit());
        if has_number || rest == part { rest.to_owned() } else { format!("0{rest}") }
    };
    let mut parts = Vec::from_iter(text.strip_prefix('v').unwrap_or(text).splitn(3, '.').map(without_zeros));
    if !text.contains(['-', '+']) {
        parts.resize(3, "0".into());
    }
    parts.join(".")
}

fn is_semver(Arguments(arguments): Arguments) -> ResolveResult {
    Ok(read(&arguments)?.is_some().into())
}

fn to_semver(Arguments(arguments): Arguments) -> ResolveResult {
    let version = read(&arguments)?.ok_or_else(unsupported)?;
    Ok(Value::Opaque(Arc::new(Semver(Version { build: BuildMetadata::EMPTY, ..version }))))
}

fn number(value: &Value, part: fn(&Version) -> u64) -> ResolveResult {
    i64::try_from(part(&opaque::<Semver>(value)?.0)).map(Value::Int).map_err(|_| unsupported())
}

pub(super) fn compare(left: &Value, right: &Value) -> Result<Ordering, ExecutionError> {
    Ok(opaque::<Semver>(left)?.0.cmp(&opaque::<Semver>(right)?.0))
}
