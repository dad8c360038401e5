//! What the page says about generated Applications and their repository.

use driftlens_model::GeneratedApplication;
use serde_json::Value;

use super::wording::count;

/// An Application's name, or words for the lack of one.
pub fn title(name: &str) -> String {
    if name.is_empty() { "(no name)" } else { name }.to_owned()
}

/// The namespace and the cluster that it deploys to.
pub fn destination(application: &GeneratedApplication) -> String {
    let field = |key| application.spec["destination"][key].as_str().filter(|text| !text.is_empty());
    let cluster = field("name").or(field("server")).map(|cluster| cluster.trim_start_matches("https://"));
    match (field("namespace"), cluster) {
        (Some(namespace), Some(cluster)) => format!("{cluster} · namespace {namespace}"),
        (Some(namespace), None) => format!("namespace {namespace}"),
        (None, cluster) => cluster.unwrap_or("No destination").to_owned(),
    }
}

/// The first thing that the patch changed, and how many follow.
pub fn patch_gist(application: &GeneratedApplication) -> Option<String> {
    Some(match application.patch_changes.split_first()? {
        (only, []) => only.clone(),
        (first, rest) => format!("{first} And {}.", count(rest.len(), "more change")),
    })
}

/// The indices of those whose name, destination or changes have the search in them. `patched` finds all with changes.
pub fn listed(applications: &[GeneratedApplication], search: &str) -> Vec<usize> {
    let search = search.trim().to_ascii_lowercase();
    let matches = |application: &GeneratedApplication| {
        let has = |text: &String| text.to_ascii_lowercase().contains(&search);
        has(&application.name)
            || has(&destination(application))
            || application.patch_changes.iter().any(|change| search == "patched" || has(change))
    };
    (0..applications.len()).filter(|index| matches(&applications[*index])).collect()
}

/// A headline and advice for rules that generate nothing.
pub fn why_none(rules: &str) -> (&'static str, &'static str) {
    if rules.contains("generators") {
        (
            "It makes no Application yet",
            "The findings say why. Git and cluster generators find only what you list under Repository and clusters.",
        )
    } else {
        (
            "These rules hold no ApplicationSet",
            "Paste one to see each Application that it makes, and what `templatePatch` does to it.",
        )
    }
}

/// What a repository holds, for the line under its editor.
pub fn holdings(repository: Option<&Value>) -> String {
    const PARTS: [(&str, &str); 4] = [
        ("directories", "directory path"),
        ("files", "file"),
        ("clusters", "cluster"),
        ("parameters", "parameter set"),
    ];
    let Some(Value::Object(parts)) = repository else {
        return "Empty, which is enough for a list generator".to_owned();
    };
    let describe = |(key, part): (&String, &Value)| match (PARTS.iter().find(|(known, _)| known == key), part) {
        (None, _) => format!("unknown key “{key}”"),
        (Some(("files", noun)), Value::Object(files)) => count(files.len(), noun),
        (Some(("files", _)), _) => "“files” is not a map".to_owned(),
        (Some((_, noun)), Value::Array(items)) => count(items.len(), noun),
        _ => format!("“{key}” is not a list"),
    };
    let described: Vec<String> = parts.iter().map(describe).collect();
    if described.is_empty() { "In use: nothing".to_owned() } else { format!("In use: {}", described.join(", ")) }
}

/// The engine's reason for refusing a repository, as a sentence.
pub fn problem(why: &str) -> String {
    why.strip_prefix("line ").map_or_else(|| why.to_owned(), |rest| format!("Line {rest}"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn application(name: &str, destination: Value, changes: &[&str]) -> GeneratedApplication {
        let fields = json!({
            "name": name, "metadata": {}, "spec": {"destination": destination},
            "parameters": "", "patchChanges": changes, "isInUse": false,
        });
        serde_json::from_value(fields).unwrap()
    }

    #[test]
    fn a_destination_says_as_much_as_is_known() {
        let said = |fields| destination(&application("shop", fields, &[]));
        assert_eq!(said(json!({"namespace": "shop", "server": "https://edge"})), "edge · namespace shop");
        assert_eq!(said(json!({"namespace": "", "name": "edge"})), "edge");
        assert_eq!(said(json!(null)), "No destination");
    }

    #[test]
    fn a_search_looks_at_names_destinations_and_changes() {
        let all = [application("shop", json!({"name": "edge"}), &[]), application("crds", json!({}), &["Sets `x`."])];
        let found = ["", " SHOP", "edge", "sets", "patched", "cart"].map(|search| listed(&all, search));
        assert_eq!(found, [vec![0, 1], vec![0], vec![0], vec![1], vec![1], vec![]]);
    }

    #[test]
    fn a_part_of_the_repository_that_no_generator_reads_is_named() {
        let said = |repository| holdings(Some(&repository));
        assert_eq!(said(json!({"directories": ["a", "b"]})), "In use: 2 directory paths");
        assert_eq!(said(json!({"dirs": []})), "In use: unknown key “dirs”");
        assert_eq!(said(json!({"clusters": "edge"})), "In use: “clusters” is not a list");
    }
}
