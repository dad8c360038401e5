//! Puts `examples/` and `lessons/` into the page as JSON, so that it needs no YAML reader of its own.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use driftlens_model::Scenario;

/// The view that each example opens on, by its name in links, in the order of the menu. The page opens on the first.
/// An example that is not listed belongs to the default view, and follows that view's listed ones by file name.
const VIEWS: &[(&str, &[&str])] = &[
    ("", &["replicas-and-sidecar"]),
    ("verdict", &["out-of-sync", "hidden-image-edit", "field-manager"]),
    (
        "sync",
        &[
            "overwritten-replicas",
            "ownership-migration",
            "crd-too-long",
            "waves-and-hooks",
            "default-waves",
            "retries",
            "openshift-ai",
            "openshift-ai-operators",
        ],
    ),
    ("applications", &["template-patch"]),
];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut files = yaml_files("examples")?;
    let mut listed = Vec::new();
    for (view, id) in VIEWS.iter().flat_map(|(view, ids)| ids.iter().map(move |id| (*view, *id))) {
        listed.push((view, files.remove_entry(id).ok_or(format!("examples/{id}.yaml is missing"))?));
    }
    let mut examples = Vec::new();
    for (view, (id, text)) in listed.into_iter().chain(files.into_iter().map(|file| ("", file))) {
        let scenario: Scenario = serde_yaml::from_str(&text).map_err(|error| format!("examples/{id}.yaml: {error}"))?;
        examples.push((id, view, scenario));
    }
    examples.sort_by_key(|(_, view, _)| VIEWS.iter().position(|(other, _)| other == view));
    fs::write(out.join("examples.json"), serde_json::to_string(&examples)?)?;

    // Courses stay text. The engine reads them as it does a trainer's own.
    let courses: Vec<_> = yaml_files("lessons")?.into_values().collect();
    fs::write(out.join("courses.json"), serde_json::to_string(&courses)?)?;
    Ok(())
}

/// The texts of a folder's YAML files, by their names without `.yaml`.
fn yaml_files(folder: &str) -> Result<BTreeMap<String, String>, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if let Some(id) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".yaml")) {
            files.insert(id.to_owned(), fs::read_to_string(&path)?);
        }
    }
    Ok(files)
}
