//! jsonPointers, as the JSON patch library in Argo CD reads them.

use driftlens_manifest::{Path, Step, Value};

/// The unescaped segments. Whatever stands before the first slash is skipped, so `spec/replicas` means `/replicas`.
pub(crate) fn segments(pointer: &str) -> impl Iterator<Item = String> {
    pointer.split('/').skip(1).map(unescaped)
}

fn unescaped(segment: &str) -> String {
    segment.replace("~1", "/").replace("~0", "~")
}

/// The step that a segment takes from a value. A negative index counts from the end.
pub(crate) fn step(value: &Value, segment: &str) -> Option<Step> {
    let step = match value {
        Value::List(items) => {
            let index: i64 = segment.parse().ok()?;
            Step::Index(usize::try_from(if index < 0 { index + items.len() as i64 } else { index }).ok()?)
        }
        _ => return Some(Step::Key(value.entries()[value.as_map()?.position(segment)?].0.clone())),
    };
    value.step(&step).map(|_| step)
}

/// The steps that a pointer can take, and the value at which they end.
pub(crate) fn walk<'a>(document: &'a Value, pointer: &str) -> (Path, &'a Value) {
    let (mut path, mut value) = (Path::default(), document);
    for segment in pointer.split('/').skip(1) {
        let step = if segment.contains('~') { step(value, &unescaped(segment)) } else { step(value, segment) };
        let Some((member, step)) = step.and_then(|step| Some((value.step(&step)?, step))) else { break };
        path.0.push(step);
        value = member;
    }
    (path, value)
}

/// The node that a pointer removes.
pub(crate) fn resolve(document: &Value, pointer: &str) -> Option<Path> {
    let (path, _) = walk(document, pointer);
    (!path.is_empty() && path.len() == pointer.matches('/').count()).then_some(path)
}
