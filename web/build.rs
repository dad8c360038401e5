//! Puts `examples/` into the page as JSON, so that it needs no YAML reader of its own.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use driftlens_model::Scenario;

/// The view that each example opens on, by its name in links, in the order of the menu. The page opens on the first.
/// An example that is not listed belongs to the default view, and follows that view's listed ones by file name.
const VIEWS: &[(&str, &[&str])] = &[
    ("", &["hpa-and-sidecar"]),
    ("verdict", &["out-of-sync", "several-causes", "diff-text", "sync-error", "hidden-image-edit", "field-manager"]),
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
    ("applications", &["template-patch", "rules-per-environment", "cluster-matrix"]),
];

/// Examples that only a link opens. This one is the opening example without desired.
const NOT_IN_MENU: &[&str] = &["replicas-and-sidecar"];

/// The linker's default of 1 MiB is too small for a report on the deepest nesting that the engine allows.
const STACK_BYTES: usize = 8 * 1024 * 1024;

fn main() -> Result<(), Box<dyn Error>> {
    if env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32" {
        println!("cargo::rustc-link-arg-bins=-zstack-size={STACK_BYTES}");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut files = yaml_files("examples")?;
    let mut examples = Vec::new();
    for (view, ids) in VIEWS {
        for id in *ids {
            let text = files.remove(*id).ok_or(format!("examples/{id}.yaml is missing"))?;
            examples.push(example(id, view, &text)?);
        }
    }
    for (id, text) in files {
        examples.push(example(&id, "", &text)?);
    }
    fs::write(out.join("examples.json"), serde_json::to_string(&examples)?)?;
    Ok(())
}

/// An `Example` of `src/logic/examples.rs`.
fn example(id: &str, view: &str, text: &str) -> Result<serde_json::Value, Box<dyn Error>> {
    let scenario: Scenario = serde_yaml::from_str(text).map_err(|error| format!("examples/{id}.yaml: {error}"))?;
    Ok(serde_json::json!({"id": id, "view": view, "in_menu": !NOT_IN_MENU.contains(&id), "scenario": scenario}))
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
