//! jsonPointers, as the JSON patch library in Argo CD reads them.

use driftlens_manifest::{Path, Step, Value};

/// The unescaped segments. Whatever stands before the first slash is skipped, so `spec/replicas` means `/replicas`.
pub(crate) fn segments(pointer: &str) -> impl Iterator<Item = String> {
    let unescaped = |segment: &str| {
        if segment.contains('~') { segment.replace("~1", "/").replace("~0", "~") } else { segment.into() }
    };
    pointer.split('/').skip(1).map(unescaped)
}

/// The item that a segment names in a list of this length. A negative index counts from the end.
pub(super) fn index(segment: &str, length: usize) -> Option<usize> {
    let written: i64 = segment.parse().ok()?;
    usize::try_from(if written < 0 { written + length as i64 } else { written }).ok().filter(|index| *index < length)
}

/// The steps that a pointer can take, and the value at which they end.
pub(crate) fn walk<'a>(document: &'a Value, pointer: &str) -> (Path, &'a Value) {
    let mut path = Path::default();
    let mut value = document;
    for segment in segments(pointer) {
        let step = match value.as_list() {
            Some(items) => index(&segment, items.len()).map(Step::Index),
            None => Some(Step::from(segment.as_str())),
        };
        let Some(step) = step else { break };
        let Some(member) = value.step(&step) else { break };
        path.0.push(step);
        value = member;
    }
    (path, value)
}

/// The node that a pointer removes.
pub(super) fn resolve(document: &Value, pointer: &str) -> Option<Path> {
    let (path, _) = walk(document, pointer);
    (!path.is_empty() && path.len() == pointer.matches('/').count()).then_some(path)
}
