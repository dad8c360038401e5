//! What a trip through Argo CD's Application type does to a template or a patch.

use driftlens_gotemplate::is_true;
use driftlens_manifest::{Path, Step, Text, Value};

use crate::{
    read::outline::{APPLICATION, expected_instead},
    support::words::code,
};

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
    if let Some(expected) = expected_instead(value, outline) {
        let subject = path.last().and_then(Step::key).map_or("this".into(), code);
        let why = format!("{subject} is {} and must be {expected}", value.description());
        return Err(OutlineError { path: path.clone(), why, is_refusal: true });
    }
    match (value, outline) {
        (Value::List(items), Value::List(outlines)) => {
            // A patch replaces a list, so its items meet nothing.
            let patched = patched.and(Some(&Value::Null));
            let fit_item = |(at, item)| fit(item, &outlines[0], patched, &path.join(Step::Index(at)), dropped);
            items.iter().enumerate().map(fit_item).collect()
        }
        (Value::Map(_), Value::Map(_)) => fit_map(value, outline, patched, path, dropped),
        _ => Ok(value.clone()),
    }
}

fn fit_map(
    map: &Value,
    outline: &Value,
    patched: Option<&Value>,
    path: &Path,
    dropped: &mut Vec<Path>,
) -> Result<Value, OutlineError> {
    let mut entries = Vec::new();
    for (key, member) in map.entries() {
        // The API server prunes a template by exact names. Go decodes a patch in any letter case.
        let is_field = |(name, inner): &&(Text, Value)| {
            if &**name == "*" {
                true
            } else if patched.is_some() {
                name.eq_ignore_ascii_case(key)
            } else {
                let is_only_for_patches = path.len() <= 1 && inner.is_null();
                name == key && !is_only_for_patches
            }
        };
        let path = path.join(&**key);
        let Some((name, inner)) = outline.entries().iter().find(is_field) else {
            dropped.push(path);
            continue;
        };
        let name = if &**name == "*" { key } else { name };
        let patched = patched.map(|patched| &patched[&**name]);
        // Both spellings survive the merge, and Go decodes one over the remains of the other.
        if name != key && (map.get(name).is_some() || patched.is_some_and(|old| !old.is_null())) {
            let why = format!("{} meets {} in another letter case", code(key), code(name));
            return Err(OutlineError { path, why, is_refusal: false });
        }
        entries.push((name.clone(), fit(member, inner, patched, &path, dropped)?));
    }
    Ok(entries.into_iter().collect())
}

/// A generator's template, with the set's wherever it has nothing, or nothing but `""`, `[]`, `false` or `0`.
pub(super) fn filled(own: &Value, of_set: &Value) -> Value {
    if own.as_map().is_none() || of_set.as_map().is_none() {
        return if is_true(own) || of_set.is_null() { own.clone() } else { of_set.clone() };
    }
    let mut merged = of_set.to_map();
    for (key, member) in own.entries() {
        // To Go, `valuesObject` is one run of bytes.
        let is_whole = &**key == "valuesObject" && !member.is_null();
        merged.insert(key, if is_whole { member.clone() } else { filled(member, &of_set[&**key]) });
    }
    merged.into()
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
