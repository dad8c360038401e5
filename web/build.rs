//! Puts `examples/` and `lessons/` into the page as JSON, so that it needs no YAML reader of its own.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use driftlens_model::Scenario;

/// The example that the page opens on. It comes first; the others follow by file name.
const OPENING: &str = "replicas-and-sidecar";

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut examples = Vec::new();
    for (id, text) in yaml_files("examples")? {
        let scenario: Scenario = serde_yaml::from_str(&text).map_err(|error| format!("examples/{id}.yaml: {error}"))?;
        examples.push((id, scenario));
    }
    examples.sort_by_key(|(id, _)| id != OPENING);
    if examples.first().is_none_or(|(id, _)| id != OPENING) {
        return Err(format!("examples/{OPENING}.yaml is missing").into());
    }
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
