//! Turns the scenarios in `examples/` into JSON, so that the page needs no YAML reader of its own.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use driftlens_model::Scenario;

/// The example that the page opens on. It comes first; the others follow by file name.
const OPENING: &str = "replicas-and-sidecar";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=examples");
    let mut examples = Vec::new();
    for entry in fs::read_dir("examples")? {
        let path = entry?.path();
        if let Some(id) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".yaml")) {
            let scenario: Scenario = serde_yaml::from_str(&fs::read_to_string(&path)?)
                .map_err(|error| format!("{}: {error}", path.display()))?;
            examples.push((id.to_owned(), scenario));
        }
    }
    examples.sort_by_key(|(id, _)| (id != OPENING, id.clone()));
    if examples.first().is_none_or(|(id, _)| id != OPENING) {
        return Err(format!("examples/{OPENING}.yaml is missing").into());
    }
    let scenarios: Vec<_> = examples.into_iter().map(|(_, scenario)| scenario).collect();
    fs::write(Path::new(&env::var("OUT_DIR")?).join("examples.json"), serde_json::to_string(&scenarios)?)?;
    Ok(())
}
