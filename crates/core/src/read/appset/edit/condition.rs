//! Finds the condition of an `if` that holds for one Application of a set.

use driftlens_jq::is_identifier;
use driftlens_manifest::{Path, Value};

use super::{ApplicationSet, actions};

/// Pairs of parameters are tried, so their number is bounded.
const MOST_PARAMETERS: usize = 24;

fn collect_strings(value: &Value, path: &Path, found: &mut Vec<Path>) {
    for (key, member) in value.entries().iter().filter(|(key, _)| is_identifier(key)) {
        let path = path.join(&**key);
        if member.as_str().is_some() {
            found.push(path);
        } else {
            collect_strings(member, &path, found);
        }
    }
}

/// Such as `.path.basename`.
fn field(path: &Path) -> String {
    path.to_string().replace('/', ".")
}

impl ApplicationSet {
    /// The string parameters that all Applications have, in two groups. First come those that make up the name, since
    /// the others, such as a revision, change while the Application stays the same.
    fn telling_parameters(&self, index: usize) -> [Vec<Path>; 2] {
        let own = &self.applications[index];
        let mut paths = vec![Path::of(&["name"]), Path::of(&["path", "basename"])];
        collect_strings(&own.parameters, &Path::default(), &mut paths);
        let name = own.template["metadata"]["name"].text();
        let words = Vec::from_iter(name.split(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter)));
        let is_in_name = |path: &Path| words.contains(&field(path).as_str());
        paths.sort_by_cached_key(|path| !is_in_name(path));
        paths.truncate(MOST_PARAMETERS);
        paths.retain(|path| {
            self.applications.iter().all(|other| other.parameters.at(path).and_then(Value::as_str).is_some())
        });
        [paths.iter().filter(|path| is_in_name(path)).cloned().collect(), paths]
    }

    /// A condition that holds for one Application and no other. It takes `goTemplate: true`.
    pub(super) fn condition(&self, index: usize) -> Option<String> {
        if !self.is_go {
            return None;
        }
        let own = &self.applications[index].parameters;
        let singles_out = |paths: &[&Path]| {
            let agrees = |other: &Value| paths.iter().all(|path| other.at(path) == own.at(path));
            self.applications.iter().filter(|other| agrees(&other.parameters)).count() == 1
        };
        let root = if actions::moves_dot(self.patch_text()) { "$" } else { "" };
        let test = |path: &Path| Some(format!("eq {root}{} {}", field(path), own.at(path)?));
        for paths in self.telling_parameters(index) {
            if let Some(only) = paths.iter().find(|path| singles_out(&[path])) {
                return test(only);
            }
            for first in &paths {
                if let Some(second) = paths.iter().find(|second| singles_out(&[first, second])) {
                    return Some(format!("and ({}) ({})", test(first)?, test(second)?));
                }
            }
        }
        None
    }
}
