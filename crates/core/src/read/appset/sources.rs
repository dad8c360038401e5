//! What the git and cluster generators find in the scenario's `repository`.

use driftlens_gotemplate::with_floats;
use driftlens_manifest::{Map, Value, parse_value};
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

/// Whether Go or Git may read a pattern in another way than [`translate`] does.
fn is_unusual(pattern: &str, is_git: bool) -> bool {
    let has_odd_class = ["[-", "-]", "[]", "^]", "!]", "[:"].iter().any(|odd| pattern.contains(odd));
    let has_pathspec_syntax = pattern.starts_with([':', '/']) || pattern.contains("../") || pattern.contains("//");
    has_odd_class || (is_git && has_pathspec_syntax)
}

/// To Git, a directory's name stands for all below it.
fn is_in_directory(path: &str, directory: &str) -> bool {
    matches!(directory, "" | ".")
        || path.strip_prefix(directory.trim_end_matches('/')).is_some_and(|rest| rest.starts_with('/'))
}

/// The paths that some pattern takes in and none excludes. A malformed pattern matches nothing.
fn pick<'a>(patterns: &Value, paths: &[&'a str], is_git: bool) -> Result<Vec<&'a str>, SetProblem> {
    let mut included = vec![false; paths.len()];
    let mut excluded = vec![false; paths.len()];
    for item in patterns.items() {
        let written = item["path"].text();
        if is_unusual(written, is_git) {
            let why = format!("Driftlens does not read the pattern {}", code(written));
            return Err(SetProblem::Unsupported(None, why));
        }
        let pattern = if is_git { written.trim_start_matches("./").replace("/./", "/") } else { written.into() };
        let regex = Regex::new(&format!("^{}$", translate(&pattern, is_git))).ok();
        let marks = if item["exclude"].as_bool() == Some(true) { &mut excluded } else { &mut included };
        for (path, mark) in paths.iter().zip(marks) {
            let matches_pattern = regex.as_ref().is_some_and(|regex| regex.is_match(path));
            *mark |= matches_pattern || (is_git && is_in_directory(path, &pattern));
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
    let mut named = Map::default();
    for (key, name) in [("basename", directory.rsplit('/').next()), ("filename", file)] {
        if let Some(name) = name {
            named.insert(key, name.into());
            named.insert(format!("{key}Normalized"), normalize(name).into());
        }
    }
    let prefix = body["pathParamPrefix"].text();
    let keys = if prefix.is_empty() { vec!["path"] } else { vec![prefix, "path"] };
    if is_go {
        named.insert("path", directory.into());
        named.insert("segments", directory.split('/').map(Value::from).collect());
        return Value::Null.with(&keys, named);
    }
    let start = keys.join(".");
    let mut flat = flatten(&Value::Null.with(&keys, named)).to_map();
    for (at, segment) in directory.split('/').enumerate() {
        flat.insert(format!("{start}[{at}]"), segment.into());
    }
    flat.insert(start, directory.into());
    flat.into()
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
            let own = if is_go { with_floats(object) } else { flatten(object) };
            sets.push(own.with_entries(about.entries().to_vec()));
        }
    }
    Ok(sets)
}

fn cluster_parameters(name: &str, server: &str, project: &str) -> Value {
    Value::from_iter([
        ("name", Value::from(name)),
        ("nameNormalized", normalize(name).into()),
        ("server", server.into()),
        ("project", project.into()),
    ])
}

/// With no selector, Argo CD's own cluster is among them, whether it is listed or not.
pub(super) fn clusters(body: &Value, repository: &Value, is_go: bool) -> Vec<Value> {
    let selector = &body["selector"];
    let listed = repository["clusters"].items();
    let mut sets = Vec::new();
    for cluster in listed {
        let labels = flatten(&cluster["labels"]).with(&["argocd.argoproj.io/secret-type"], "cluster");
        if !matches_selector(selector, &labels) {
            continue;
        }
        let mut set = cluster_parameters(cluster["name"].text(), cluster["server"].text(), cluster["project"].text());
        set = set.with(&["metadata", "labels"], labels);
        if let Some(annotations) = cluster.get("annotations") {
            set = set.with(&["metadata", "annotations"], flatten(annotations));
        }
        sets.push(if is_go { set } else { flatten(&set) });
    }
    let has_selector = selector["matchLabels"].has_members() || selector["matchExpressions"].has_members();
    if !has_selector && listed.iter().all(|cluster| cluster["server"].text() != IN_CLUSTER) {
        sets.push(cluster_parameters("in-cluster", IN_CLUSTER, ""));
    }
    sets
}
