//! `helm template`. Each text from the repository is the value of an option, after its `=`, or stands after `--`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use driftlens_audit::RenderRequest;
use driftlens_manifest::{Value, to_json};

use super::NotRendered;
use crate::machine::{FileKind, Program};
use crate::repository::{Repository, paths};

pub(super) fn render(repository: &Repository<'_>, request: &RenderRequest) -> Result<String, NotRendered> {
    let chart = repository.root.join(&request.folder);
    refuse_links_out(repository, &chart)?;
    // A chart's schema can refer to any file and any address.
    let mut arguments = vec!["template".to_owned(), "--skip-schema-validation".into()];
    if !request.namespace.is_empty() {
        arguments.push(format!("--namespace={}", request.namespace));
    }
    for file in &request.value_files {
        let path = repository.resolve_inside(&repository.root.join(file)).ok_or_else(|| NotRendered::outside(file))?;
        // Helm reads the option as a line of CSV, so a bare comma would start the name of another file.
        arguments.push(format!("--values=\"{}\"", path.display().to_string().replace('"', "\"\"")));
    }
    if !request.values.is_empty() {
        arguments.push("--values=-".into());
    }
    let settings = request.settings();
    arguments.extend(options(&settings));
    for parameter in settings["fileParameters"].items() {
        arguments.push(file_parameter(repository, &chart, parameter)?);
    }
    arguments.extend(["--".into(), request.release.clone(), chart.display().to_string()]);
    super::run(repository, &Program { name: "helm", arguments, input: request.values.clone() })
}

fn options(settings: &Value) -> Vec<String> {
    let is_set = |value: &Value| value.as_bool() == Some(true);
    let mut options = Vec::new();
    if !is_set(&settings["skipCrds"]) {
        options.push("--include-crds".into());
    }
    if is_set(&settings["skipTests"]) {
        options.push("--skip-tests".into());
    }
    if let Some(namespace) = settings["namespace"].as_str() {
        options.push(format!("--namespace={namespace}"));
    }
    if let Some(version) = settings["kubeVersion"].as_str() {
        options.push(format!("--kube-version={version}"));
    }
    options.extend(settings["apiVersions"].items().iter().map(|version| format!("--api-versions={}", version.text())));
    for parameter in settings["parameters"].items() {
        let option = if is_set(&parameter["forceString"]) { "--set-string" } else { "--set" };
        options.push(format!("{option}={}={}", parameter["name"].text(), parameter_value(&parameter["value"])));
    }
    options
}

/// Argo CD escapes commas, except in a list such as `{a,b}`.
fn parameter_value(value: &Value) -> String {
    match value.as_str() {
        Some(list) if list.starts_with('{') && list.ends_with('}') => list.into(),
        Some(text) => text.replace("\\,", ",").replace(',', "\\,"),
        None if value.is_null() => String::new(),
        None => to_json(value),
    }
}

fn file_parameter(repository: &Repository<'_>, chart: &Path, parameter: &Value) -> Result<String, NotRendered> {
    let name = parameter["name"].text();
    let written = parameter["path"].text();
    // With one of these, Helm would read a part of the name as a file.
    if name.contains(['=', ',']) || name.ends_with('\\') {
        return Err(NotRendered::Failed(format!("`{name}` is not the name of a value")));
    }
    let path = repository.resolve_inside(&paths::join(chart, written)).ok_or_else(|| NotRendered::outside(written))?;
    Ok(format!("--set-file={name}={}", path.display().to_string().replace('\\', "\\\\").replace(',', "\\,")))
}

/// Helm reads every file of a chart, also an ignored one, and follows every link.
fn refuse_links_out(repository: &Repository<'_>, chart: &Path) -> Result<(), NotRendered> {
    let machine = repository.machine;
    let mut pending: Vec<PathBuf> = vec![chart.to_owned()];
    let mut linked = BTreeSet::new();
    while let Some(folder) = pending.pop() {
        for entry in machine.list(&folder)? {
            let path = folder.join(&entry.name);
            if entry.kind == FileKind::Folder && entry.name != ".git" {
                pending.push(path);
            } else if entry.kind == FileKind::Link {
                let Some(target) = repository.resolve_inside(&path).filter(|target| *target != repository.root) else {
                    return Err(NotRendered::outside(&paths::relative(&repository.root, &path)));
                };
                if machine.kind(&target)? == FileKind::Folder && linked.insert(target.clone()) {
                    pending.push(target);
                }
            }
        }
    }
    Ok(())
}
