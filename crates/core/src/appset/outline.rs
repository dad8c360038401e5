//! What a trip through Argo CD's Application type does to a template or a patch.

use driftlens_manifest::{Path, Step, Value, parse_value};

use crate::words::code;

thread_local! {
    static APPLICATION: Value = parse_value(include_str!("../../data/application.yaml")).unwrap_or_default();
}

/// The value without the keys that an Application lacks, which go into `dropped`. Nulls stay, since a patch needs them.
///
/// Fails with the path of a value of the wrong type, and a sentence's worth about it.
pub(super) fn conform(value: &Value, dropped: &mut Vec<Path>) -> Result<Value, (Path, String)> {
    APPLICATION.with(|outline| fit(value, outline, &Path::default(), dropped))
}

fn fit(value: &Value, outline: &Value, path: &Path, dropped: &mut Vec<Path>) -> Result<Value, (Path, String)> {
    match (value, outline) {
        (Value::Null, _) | (_, Value::Null) => Ok(value.clone()),
        _ if value.description() != outline.description() => {
            let subject = path.last().and_then(Step::key).map_or("this".into(), code);
            Err((path.clone(), format!("{subject} is {} and must be {}", value.description(), outline.description())))
        }
        (Value::List(items), Value::List(outlines)) => items
            .iter()
            .enumerate()
            .map(|(at, item)| fit(item, &outlines[0], &path.join(Step::Index(at)), dropped))
            .collect(),
        (Value::Map(_), _) => {
            let mut entries = Vec::new();
            for (key, member) in value.entries() {
                // Go matches a field's name in any letter case.
                match outline.entries().iter().find(|(name, _)| &**name == "*" || name.eq_ignore_ascii_case(key)) {
                    Some((name, inner)) => entries.push((
                        if &**name == "*" { key } else { name }.clone(),
                        fit(member, inner, &path.join(&**key), dropped)?,
                    )),
                    None => dropped.push(path.join(&**key)),
                }
            }
            Ok(entries.into_iter().collect())
        }
        _ => Ok(value.clone()),
    }
}

/// A conformed Application without what Go leaves out when it writes one.
pub(super) fn as_written(application: &Value) -> Value {
    fn write(value: &Value, outline: &Value) -> Value {
        let is_omitted = |member: &Value, outline: &Value| match outline {
            Value::Bool(false) | Value::Int(0) => member == outline || member.is_null(),
            Value::List(_) => member.items().is_empty(),
            _ => member.is_null(),
        };
        match (value, outline) {
            (Value::List(items), Value::List(outlines)) => items.iter().map(|item| write(item, &outlines[0])).collect(),
            (Value::Map(_), Value::Map(_)) => {
                let inner = |key: &str| outline.get(key).unwrap_or(&outline["*"]);
                value
                    .entries()
                    .iter()
                    .filter(|(key, member)| !is_omitted(member, inner(key)))
                    .map(|(key, member)| (key.clone(), write(member, inner(key))))
                    .collect()
            }
            _ => value.clone(),
        }
    }
    APPLICATION.with(|outline| write(application, outline))
}
