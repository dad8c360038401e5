//! What the git and cluster generators find in the scenario's `repository`.

use driftlens_gotemplate::with_floats;
use driftlens_manifest::{Value, parse_value};
use regex::Regex;

use super::{
    SetProblem,
    selector::{flatten, matches_selector},
    template::normalize,
};
use crate::support::words::code;

const IN_CLUSTER: &str = "https://kubernetes.default.svc";

/// A pattern of Go's `path.Match` as a regular expression, or one of Git's, whose wildcards also match a slash.
fn translate(pattern: &str, is_git: bool) -> String {
    let mut regex = String::new();
    let mut characters = pattern.chars();
    let mut is_in_class = false;
    while let Some(character) = characters.next() {
        match character {
            '*' if !is_in_class => regex += if is_git { ".*" } else { "[^/]*" },
            '?' if !is_in_class => regex += if is_git { "." } else { "[^/]" },
            '^' | '!' if regex.ends_with('[') && (is_git || character == '^') => regex.push('^'),
            '[' | ']' if is_in_class == (character == ']') => {
                is_in_class = !is_in_class;
                regex.push(character);
            }
            '-' if is_in_class => regex.push('-'),
            '\\' => regex += &literal(characters.next().unwrap_or_default()),
            _ => regex += &literal(character),
        }
    }
    regex
}

fn literal(character: char) -> String {
    format!("\\x{{{:x}}}", u32::from(character))
}

/// The paths that some pattern takes in and none excludes. A malformed pattern matches nothing.
fn pick<'a>(patterns: &Value, paths: &[&'a str], is_git: bool) -> Result<Vec<&'a str>, SetProblem> {
    let mut included = vec![false; paths.len()];
    let mut excluded = vec![false; paths.len()];
    for item in patterns.items() {
        let pattern = item["path"].text();
        let is_odd = ["[-", "-]", "[]", "^]", "!]", "[:"].iter().any(|odd| pattern.contains(odd));
        if is_odd || is_git && (pattern.starts_with([':', '/']) || pattern.contains("../") || pattern.contains("//")) {
            return Err(SetProblem::Unsupported(
                None,
                format!("Driftlens does not read the pattern {}", code(pattern)),
            ));
        }
        let pattern = if is_git { format!("/{pattern}").replace("/./", "/")[1..].to_owned() } else { pattern.into() };
        let regex = Regex::new(&format!("^{}$", translate(&pattern, is_git))).ok();
        let marks = if item["exclude"].as_bool() == Some(true) { &mut excluded } else { &mut included };
        for (path, mark) in paths.iter().zip(marks) {
            // To Git, a directory's name stands for all below it.
            let is_below = path.strip_prefix(pattern.trim_end_matches('/')).is_some_and(|rest| rest.starts_with('/'));
            *mark |= is_git && (is_below || matches!(&*pattern, "" | "."))
                || regex.as_ref().is_some_and(|regex| regex.is_match(path));
        }
    }
    Ok((0..paths.len()).filter(|at| included[*at] && !excluded[*at]).map(|at| paths[at]).collect())
}

/// The sets of parameters in a list, each of which must be a map.
pub(super) fn maps<'a>(list: &'a Value, subject: &str) -> Result<&'a [Value], SetProblem> {
    let is_fit = list.is_null()
        || list.as_list().is_some_and(|items| items.iter().all(|item| item.is_null() || item.as_map().is_some()));
    if is_fit { Ok(list.items()) } else { Err(SetProblem::refused(format!("{subject} is not a list of maps"))) }
}

/// The parameters about a directory, or about a file in it.
fn path_parameters(body: &Value, directory: &str, file: Option<&str>, is_go: bool) -> Value {
    let names = [("basename", directory.rsplit('/').next()), ("filename", file)]
        .into_iter()
        .filter_map(|(key, name)| Some((key, name?)));
    let named: Value = names
        .flat_map(|(key, name)| {
            [(key.to_owned(), name.into()), (format!("{key}Normalized"), Value::from(normalize(name)))]
        })
        .collect();
    let keys: Vec<_> = [body["pathParamPrefix"].text(), "path"].into_iter().filter(|key| !key.is_empty()).collect();
    let segments = directory.split('/').map(Value::from);
    if is_go {
        return Value::Null
            .with(&keys, named.with(&["path"], directory).with(&["segments"], segments.collect::<Value>()));
    }
    let start = keys.join(".");
    let flat = named.entries().iter().map(|(key, name)| (format!("{start}.{key}"), name.clone()));
    flat.chain(segments.enumerate().map(|(at, segment)| (format!("{start}[{at}]"), segment)))
        .chain([(start.clone(), directory.into())])
        .collect()
}

/// A `*` stays within one level. Directories whose name starts with a dot are skipped.
pub(super) fn directories(body: &Value, repository: &Value, is_go: bool) -> Result<Vec<Value>, SetProblem> {
    let listed = repository["directories"].items().iter().map(|path| path.text().trim_matches('/'));
    let mut all: Vec<_> =
        listed.flat_map(|path| path.match_indices('/').map(|(at, _)| &path[..at]).chain([path])).collect();
    all.sort_unstable();
    all.dedup();
    let visible: Vec<_> = all.into_iter().filter(|path| !path.split('/').any(|name| name.starts_with('.'))).collect();
    Ok(pick(&body["directories"], &visible, false)?
        .iter()
        .map(|path| path_parameters(body, path, None, is_go))
        .collect())
}

/// These patterns go to `git ls-files`, where a `*` also crosses levels.
pub(super) fn files(body: &Value, repository: &Value, is_go: bool) -> Result<Vec<Value>, SetProblem> {
    let all: Vec<_> = repository["files"].entries().iter().map(|(path, _)| &**path).collect();
    let mut sets = Vec::new();
    for path in pick(&body["files"], &all, true)? {
        let content = &repository["files"][path];
        let content = content.as_str().map_or_else(|| Ok(content.clone()), parse_value);
        let content =
            content.map_err(|error| SetProblem::refused(format!("the file {} is not YAML: {error}", code(path))))?;
        let (directory, file) = path.rsplit_once('/').unwrap_or((".", path));
        let about = path_parameters(body, directory, Some(file), is_go);
        let objects = if content.as_list().is_some() { content } else { vec![content].into() };
        for object in maps(&objects, &format!("the file {} is not a map, and", code(path)))? {
            sets.push(
                if is_go { with_floats(object) } else { flatten(object) }
                    .entries()
                    .iter()
                    .chain(about.entries())
                    .cloned()
                    .collect(),
            );
        }
    }
    Ok(sets)
}

/// With no selector, Argo CD's own cluster is among them, whether it is listed or not.
pub(super) fn clusters(body: &Value, repository: &Value, is_go: bool) -> Vec<Value> {
    let selector = &body["selector"];
    let listed = repository["clusters"].items();
    let basics = |name: &str, server: &str, project: &str| {
        Value::from_iter(
            [("name", name), ("nameNormalized", &normalize(name)), ("server", server), ("project", project)]
                .map(|(key, text)| (key, Value::from(text))),
        )
    };
    let describe = |cluster: &Value| {
        let labels = flatten(&cluster["labels"]).with(&["argocd.argoproj.io/secret-type"], "cluster");
        let set = basics(cluster["name"].text(), cluster["server"].text(), cluster["project"].text())
            .with(&["metadata", "labels"], labels.clone());
        let set = cluster
            .get("annotations")
            .map_or_else(|| set.clone(), |annotations| set.with(&["metadata", "annotations"], flatten(annotations)));
        matches_selector(selector, &labels).then(|| if is_go { set } else { flatten(&set) })
    };
    let has_selector =
        !selector["matchLabels"].entries().is_empty() || !selector["matchExpressions"].items().is_empty();
    let lacks_own = !has_selector && listed.iter().all(|cluster| cluster["server"].text() != IN_CLUSTER);
    let mut sets = Vec::from_iter(listed.iter().filter_map(describe));
    if lacks_own {
        sets.push(basics("in-cluster", IN_CLUSTER, ""));
    }
    sets
}
