//! What an expression did, when all that is known is the document that it gave.

use driftlens_manifest::{Path, Step, Value};

#[derive(Default)]
struct Changes {
    removed: Vec<Path>,
    rewritten: Vec<Path>,
}

/// The outermost nodes of `before` that are gone from `after`, and those that have another value there.
pub(super) fn changes(before: &Value, after: &Value) -> (Vec<Path>, Vec<Path>) {
    let mut found = Changes::default();
    compare(before, after, &Path::default(), &mut found);
    (found.removed, found.rewritten)
}

fn compare(before: &Value, after: &Value, path: &Path, found: &mut Changes) {
    match (before, after) {
        _ if before == after => {}
        (_, Value::Null) if path.is_empty() => found.removed.push(path.clone()),
        (Value::List(old), Value::List(new)) if old.len() != new.len() => {
            let mut kept = new.iter().peekable();
            let gone: Vec<_> = (0..old.len()).filter(|at| kept.next_if(|item| **item == old[*at]).is_none()).collect();
            match kept.next() {
                None => found.removed.extend(gone.into_iter().map(|at| path.join(Step::Index(at)))),
                Some(_) => found.rewritten.push(path.clone()),
            }
        }
        (Value::List(_), Value::List(_)) | (Value::Map(_), Value::Map(_)) => {
            for (step, member) in before.members() {
                match after.step(&step) {
                    Some(other) => compare(member, other, &path.join(step), found),
                    None => found.removed.push(path.join(step)),
                }
            }
        }
        _ => found.rewritten.push(path.clone()),
    }
}
