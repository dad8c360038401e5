//! What an ApplicationSet's generators find in the checkout.

use std::collections::{BTreeMap, BTreeSet};

use driftlens_manifest::{Value, parse_value};

use crate::{Checkout, checkout::folder_of};

/// Generators that ask a cluster or a service.
const OUTSIDE: [&str; 5] = ["clusters", "scmProvider", "pullRequest", "clusterDecisionResource", "plugin"];

/// Where a pattern stops being plain text.
const WILDCARDS: [char; 6] = ['*', '?', '[', ']', '{', '}'];

#[derive(Default)]
pub(crate) struct Generators {
    /// A scenario's `repository`, with only what the patterns may match.
    pub(crate) repository: Value,
    /// Whether some generator depends on what the checkout does not show.
    pub(crate) looks_outside: bool,
    /// Whether the Applications' sources depend on the parameters.
    pub(crate) has_templated_source: bool,
}

impl Generators {
    pub(crate) fn of(text: &str, checkout: &Checkout, roots: &[String]) -> Self {
        let set = if text.contains("generators") { parse_value(text).unwrap_or_default() } else { Value::Null };
        let mut pending = Vec::from_iter(set["spec"]["generators"].items());
        if pending.is_empty() {
            return Self::default();
        }
        let mut looks_outside = false;
        let mut found = InCheckout::default();
        while let Some(generator) = pending.pop() {
            pending.extend(["matrix", "merge"].iter().flat_map(|kind| generator[*kind]["generators"].items()));
            looks_outside |= OUTSIDE.iter().any(|kind| generator.get(kind).is_some());
            if let Some(git) = generator.get("git") {
                let is_here = checkout.may_be(git["repoURL"].text());
                looks_outside |= !is_here || !roots.iter().any(|root| found.add(git, checkout, root));
            }
        }
        let template = &set["spec"]["template"]["spec"];
        let has_templated_source = set["spec"].get("templatePatch").is_some()
            || ["source", "sources", "destination"]
                .iter()
                .any(|key| template[*key].without(&["server"]).without(&["name"]).to_string().contains("{{"));
        let repository = Value::from_iter([
            ("directories", found.directories.into_iter().map(Value::from).collect::<Value>()),
            ("files", found.files.into_iter().map(|(path, text)| (path, Value::from(text))).collect()),
        ]);
        Self { repository, looks_outside, has_templated_source }
    }
}

#[derive(Default)]
struct InCheckout<'a> {
    directories: BTreeSet<&'a str>,
    files: BTreeMap<&'a str, &'a str>,
}

impl<'a> InCheckout<'a> {
    /// Adds what a Git generator's patterns may match below a root, and says whether there is any.
    fn add(&mut self, git: &Value, checkout: &'a Checkout, root: &str) -> bool {
        let root = if root.is_empty() { String::new() } else { format!("{root}/") };
        let candidates = |pattern: &str| {
            let start = pattern.trim_start_matches("./").split(WILDCARDS).next().unwrap_or_default();
            checkout.starting_with(&format!("{root}{start}")).iter().map(|file| (&file.path[root.len()..], file))
        };
        let mut has_any = false;
        for pattern in git["directories"].items().iter().map(|item| item["path"].text()) {
            // A parameter can stand for several levels.
            let depth = if pattern.contains("{{") { usize::MAX } else { pattern.matches('/').count() };
            for folder in candidates(pattern).map(|(path, _)| folder_of(path)).filter(|folder| !folder.is_empty()) {
                self.directories.insert(folder.match_indices('/').nth(depth).map_or(folder, |(end, _)| &folder[..end]));
                has_any = true;
            }
        }
        for pattern in git["files"].items().iter().map(|item| item["path"].text()) {
            let end = pattern.rsplit_once(WILDCARDS).map_or("", |(_, end)| end);
            for (path, file) in candidates(pattern).filter(|(path, _)| path.ends_with(end)) {
                self.files.extend(file.text().map(|text| (path, text)));
                has_any = true;
            }
        }
        has_any
    }
}
