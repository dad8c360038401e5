//! What a trip through Argo CD's Application type does to a template or a patch.

use driftlens_gotemplate::is_true;
use driftlens_manifest::{Path, Step, Text, Value, parse_value};

use crate::support::words::code;

thread_local! {
    static APPLICATION: Value = parse_value(include_str!("../../../data/application.yaml")).unwrap_or_default();
}

/// What a value does not fit.
pub(super) struct OutlineError {
    pub(super) path: Path,
    pub(super) why: String,
    /// Whether Argo CD refuses it. If not, what it makes of it is unknown.
    pub(super) is_refusal: bool,
}

/// The value without the keys that an Application lacks, which go into `dropped`. Nulls stay, since a patch needs them.
///
/// `patched` is what the value is a patch for, and nothing for a template.
pub(super) fn conform(value: &Value, patched: Option<&Value>, dropped: &mut Vec<Path>) -> Result<Value, OutlineError> {
    APPLICATION.with(|outline| fit(value, outline, patched, &Path::default(), dropped))
}

fn fit(
    value: &Value,
    outline: &Value,
    patched: Option<&Value>,
    path: &Path,
    dropped: &mut Vec<Path>,
) -> Result<Value, OutlineError> {
    match (value, outline) {
        (Value::Null, _) | (_, Value::Null) => Ok(value.clone()),
        _ if value.description() != outline.description() => {
            let subject = path.last().and_then(Step::key).map_or("this".into(), code);
            let why = format!("{subject} is {} and must be {}", value.description(), outline.description());
            Err(OutlineError { path: path.clone(), why, is_refusal: true })
        }
        (Value::List(items), Value::List(outlines)) => items
            .iter()
            .enumerate()
            .map(|(at, item)| {
                fit(item, &outlines[0], patched.and(Some(&Value::Null)), &path.join(Step::Index(at)), dropped)
            })
            .collect(),
        (Value::Map(_), _) => {
            let mut entries = Vec::new();
            for (key, member) in value.entries() {
                // The API server prunes a template by exact names. Go decodes a patch in any letter case.
                let is_field = |(name, inner): &&(Text, Value)| match patched {
                    _ if &**name == "*" => true,
                    Some(_) => name.eq_ignore_ascii_case(key),
                    None => name == key && (path.len() > 1 || !inner.is_null()),
                };
                let path = path.join(&**key);
                let Some((name, inner)) = outline.entries().iter().find(is_field) else {
                    dropped.push(path);
                    continue;
                };
                let name = if &**name == "*" { key } else { name };
                let patched = patched.map(|patched| &patched[&**name]);
                // Both spellings survive the merge, and Go decodes one over the remains of the other.
                if name != key && (value.get(name).is_some() || patched.is_some_and(|old| !old.is_null())) {
                    let why = format!("{} meets {} in another letter case", code(key), code(name));
                    return Err(OutlineError { path, why, is_refusal: false });
                }
                entries.push((name.clone(), fit(member, inner, patched, &path, dropped)?));
            }
            Ok(entries.into_iter().collect())
        }
        _ => Ok(value.clone()),
    }
}

/// A generator's template, with the set's wherever it has nothing, or nothing but `""`, `[]`, `false` or `0`.
pub(super) fn filled(own: &Value, of_set: &Value) -> Value {
    // To Go, `valuesObject` is one run of bytes.
    let fill = |(key, member): &(Text, Value)| {
        (
            key.clone(),
            if &**key == "valuesObject" && !member.is_null() {
                member.clone()
            } else {
                filled(member, &of_set[&**key])
            },
        )
    };
    match (own, of_set) {
        (Value::Map(_), Value::Map(_)) => {
            of_set.entries().iter().cloned().chain(own.entries().iter().map(fill)).collect()
        }
        _ => if is_true(own) || of_set.is_null() { own } else { of_set }.clone(),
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
