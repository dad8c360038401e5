//! The parts of a path with slashes. Where Go would first clean the path, they are not run.

use super::call::{Builtin, Call, CallError, Outcome};

pub(super) const FUNCTIONS: &[Builtin] = &[("base", base), ("dir", folder), ("ext", extension)];

fn base(call: &mut Call) -> Outcome {
    match call.string()?.trim_end_matches('/').rsplit('/').next() {
        Some(name) if !name.is_empty() => Ok(name.into()),
        _ => Err(CallError::Unsupported),
    }
}

fn folder(call: &mut Call) -> Outcome {
    let path = call.string()?;
    if path.starts_with('/') || path.contains("./") || path.contains("//") {
        return Err(CallError::Unsupported);
    }
    Ok(path.rsplit_once('/').map_or(".", |(folder, _)| folder).into())
}

fn extension(call: &mut Call) -> Outcome {
    let path = call.string()?;
    let end = path.rfind(['.', '/']).map_or("", |at| &path[at..]);
    Ok(if end.starts_with('.') { end } else { "" }.into())
}
