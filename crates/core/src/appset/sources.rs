//! What the git and cluster generators find in the scenario's `repository`.

use std::collections::BTreeSet;

use driftlens_manifest::{Value, parse_value};

use super::{
    Problem,
    template::{as_go, format, normalize},
};
use crate::{rules::glob::Glob, words::code};

const IN_CLUSTER: &str = "https://kubernetes.default.svc";

/// Nested values as strings under dotted keys, which is all that the old syntax and selectors can see.
pub(super) fn flatten(value: &Value) -> Value {
    fn visit(value: &Value, prefix: &str, flat: &mut Vec<(String, Value)>) {
        for (step, member) in value.members() {
            let key = format!("{prefix}{}", step.key().map_or_else(|| step.to_string(), str::to_owned));
            if member.is_scalar() {
                flat.push((key, format::text(&as_go(member)).into()))
            } else {
                visit(member, &(key + "."), flat)
            }
        }
    }
    let mut flat = Vec::new();
    visit(value, "", &mut flat);
    flat.into_iter().collect()
}

pub(super) fn matches_selector(selector: &Value, labels: &Value) -> bool {
    let holds = |expression: &Value| {
        let label = labels.get(expression["key"].text());
        let is_listed = label.is_some_and(|label| expression["values"].items().contains(label));
        match expression["operator"].text() {
            "In" => is_listed,
            "NotIn" => !is_listed,
            operator => label.is_some() == (operator == "Exists"),
        }
    };
    selector["matchLabels"].entries().iter().all(|(key, value)| labels.get(key) == Some(value))
        && selector["matchExpressions"].items().iter().all(holds)
}

/// Whether some pattern takes a path in and none excludes it.
fn picker(patterns: &Value, matches: impl Fn(&str, &str) -> bool) -> impl Fn(&str) -> bool {
    move |path| {
        let matching = || patterns.items().iter().filter(|pattern| matches(pattern["path"].text(), path));
        matching().next().is_some() && matching().all(|pattern| pattern["exclude"].as_bool() != Some(true))
    }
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
pub(super) fn directories(body: &Value, repository: &Value, is_go: bool) -> Vec<Value> {
    let listed = repository["directories"].items().iter().map(|path| path.text().trim_matches('/'));
    let all: BTreeSet<_> =
        listed.flat_map(|path| path.match_indices('/').map(|(at, _)| &path[..at]).chain([path])).collect();
    let is_picked = picker(&body["directories"], |pattern, path| {
        pattern.matches('/').count() == path.matches('/').count()
            && pattern.split('/').zip(path.split('/')).all(|(glob, name)| Glob::new(glob).matches(name))
    });
    let visible = all.into_iter().filter(|path| !path.split('/').any(|name| name.starts_with('.')));
    visible.filter(|path| is_picked(path)).map(|path| path_parameters(body, path, None, is_go)).collect()
}

/// These patterns go to `git ls-files`, where a `*` also crosses levels.
pub(super) fn files(body: &Value, repository: &Value, is_go: bool) -> Result<Vec<Value>, Problem> {
    let is_picked = picker(&body["files"], |pattern, path| Glob::new(pattern).matches(path));
    let mut sets = Vec::new();
    for (path, content) in repository["files"].entries().iter().filter(|(path, _)| is_picked(path)) {
        let content = content.as_str().map_or_else(|| Ok(content.clone()), parse_value);
        let content =
            content.map_err(|error| Problem::refused(format!("the file {} is not YAML: {error}", code(path))))?;
        let (directory, file) = path.rsplit_once('/').unwrap_or((".", path));
        let about = path_parameters(body, directory, Some(file), is_go);
        for object in content.as_list().unwrap_or(std::slice::from_ref(&content)) {
            sets.push(
                if is_go { as_go(object) } else { flatten(object) }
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
    let (selector, listed) = (&body["selector"], repository["clusters"].items());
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
    listed.iter().filter_map(describe).chain(lacks_own.then(|| basics("in-cluster", IN_CLUSTER, ""))).collect()
}
