//! Arithmetic on absolute paths. Nothing here asks the file system.

use std::path::{Component, Path, PathBuf};

/// The longest path that all of these start with.
pub fn common_ancestor(paths: &[PathBuf]) -> PathBuf {
    let Some(first) = paths.first() else { return PathBuf::new() };
    let shared = first.ancestors().find(|ancestor| paths.iter().all(|path| path.starts_with(ancestor)));
    shared.map(Path::to_owned).unwrap_or_default()
}

/// The way from a folder to a path, with `/` between the names. It is empty where the two are the same.
pub fn relative(from: &Path, to: &Path) -> String {
    let shared = from.components().zip(to.components()).take_while(|(left, right)| left == right).count();
    if shared == 0 {
        // They are on different drives.
        return to.display().to_string();
    }
    let up = from.components().skip(shared).map(|_| "..".into());
    let down = to.components().skip(shared).map(|name| name.as_os_str().to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}

/// A path from a folder, with each `..` taking back the name before it.
pub fn join(folder: &Path, path: &str) -> PathBuf {
    let mut joined = PathBuf::new();
    for component in folder.join(path).components() {
        if component == Component::ParentDir {
            joined.pop();
        } else {
            joined.push(component);
        }
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relative_path_leads_back() {
        let from = Path::new("/a/b");
        for (to, way) in [("/a/b", ""), ("/a/b/c/d", "c/d"), ("/a/bc", "../bc"), ("/e", "../../e")] {
            assert_eq!(relative(from, Path::new(to)), way);
            assert_eq!(join(from, way), Path::new(to));
        }
    }
}
