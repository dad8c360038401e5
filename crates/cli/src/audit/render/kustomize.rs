//! `kustomize build`. Kustomize keeps a kustomization's files within its folder, but fetches any URL and takes a base
//! from anywhere on the disk. So all kustomizations of a source are read here first.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use driftlens_audit::{MAX_FILE_BYTES, RenderRequest};
use driftlens_manifest::{Value, parse_value, to_json};
use serde_json::json;

use super::NotRendered;
use crate::machine::{FileKind, Program};
use crate::repository::{Repository, paths, text};

const KUSTOMIZATIONS: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

// Kustomize reads keys in any case, so these are in lower case.
/// Their items are files, or the folders of other kustomizations.
const BASE_KEYS: [&str; 3] = ["resources", "bases", "components"];
/// At any depth, they name files.
const FILE_KEYS: [&str; 7] = ["path", "files", "envs", "env", "crds", "configurations", "patchesstrategicmerge"];
/// They download charts, or configure plugins that name files in ways of their own.
const DECLINED_KEYS: [&str; 5] =
    ["helmcharts", "helmchartinflationgenerator", "generators", "transformers", "validators"];

/// The settings of a source that a kustomization has under the same name.
const SHARED_SETTINGS: [&str; 6] =
    ["namePrefix", "nameSuffix", "namespace", "commonLabels", "commonAnnotations", "patches"];

pub(super) fn render(repository: &Repository<'_>, request: &RenderRequest) -> Result<String, NotRendered> {
    let folder = repository.root.join(&request.folder);
    let settings = request.settings();
    let mut bases = vec![folder.clone()];
    for component in settings["components"].items() {
        bases.extend(base_folder(repository, &folder, component.text())?);
    }
    refuse_ways_out(repository, bases.clone())?;
    if !settings.has_members() {
        return build(repository, &folder);
    }
    refuse_what_no_overlay_can_do(&settings, &read(repository, &folder)?)?;
    let temporary = repository.machine.make_temporary_folder()?;
    let built = build_overlay(repository, &temporary, &bases, &settings);
    repository.machine.remove_temporary_folder(&temporary)?;
    built
}

fn build(repository: &Repository<'_>, folder: &Path) -> Result<String, NotRendered> {
    let arguments = vec!["build".into(), "--".into(), folder.display().to_string()];
    super::run(repository, &Program { name: "kustomize", arguments, input: String::new() })
}

/// Argo CD edits its own copy of the kustomization. Here the source's settings go into an overlay on it.
fn build_overlay(
    repository: &Repository<'_>,
    temporary: &Path,
    bases: &[PathBuf],
    settings: &Value,
) -> Result<String, NotRendered> {
    let temporary = repository.machine.resolve(temporary)?;
    let bases = Vec::from_iter(bases.iter().map(|base| paths::relative(&temporary, base)));
    let mut overlay = json!({
        "resources": bases[..1],
        "components": bases[1..],
        "images": Vec::from_iter(settings["images"].items().iter().map(|written| image(written.text()))),
        "replicas": Vec::from_iter(settings["replicas"].items().iter().map(replicas)),
    });
    for key in SHARED_SETTINGS {
        overlay[key] = serde_json::from_str(&to_json(&settings[key])).unwrap_or_default();
    }
    repository.machine.replace(&temporary.join(KUSTOMIZATIONS[0]), overlay.to_string().as_bytes())?;
    match build(repository, &temporary) {
        Err(NotRendered::Failed(why)) => {
            let way_to_root = format!("'{}/", paths::relative(&temporary, &repository.root));
            Err(NotRendered::Failed(why.replace(&way_to_root, "'./")))
        }
        built => built,
    }
}

/// From `name=new-name:tag`, in which each of the last two may be missing, and `@digest` may stand for the tag.
fn image(written: &str) -> serde_json::Value {
    let (old_name, new) = written.split_once('=').map_or((None, written), |(old, new)| (Some(old), new));
    let (new, digest) = new.split_once('@').unwrap_or((new, ""));
    let (new_name, tag) = new.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')).unwrap_or((new, ""));
    json!({"name": old_name.unwrap_or(new_name), "newName": new_name, "newTag": tag, "digest": digest})
}

fn replicas(written: &Value) -> serde_json::Value {
    let count = written["count"].as_i64().or_else(|| written["count"].text().parse().ok());
    json!({"name": written["name"].text(), "count": count})
}

fn refuse_what_no_overlay_can_do(settings: &Value, kustomization: &Value) -> Result<(), NotRendered> {
    for key in ["namePrefix", "nameSuffix"] {
        if !settings[key].is_null() && !kustomization[key].is_null() {
            return Err(NotRendered::Declined(format!("the Application replaces its `{key}`")));
        }
    }
    let has_more_than_text = |patch: &Value| patch.entries().iter().any(|(key, _)| key.eq_ignore_ascii_case("path"));
    if settings["patches"].items().iter().any(has_more_than_text) {
        return Err(NotRendered::Declined("a patch of the Application is in a file".into()));
    }
    Ok(())
}

fn refuse_ways_out(repository: &Repository<'_>, mut pending: Vec<PathBuf>) -> Result<(), NotRendered> {
    let mut seen = BTreeSet::new();
    while let Some(folder) = pending.pop() {
        if !seen.insert(folder.clone()) {
            continue;
        }
        let kustomization = read(repository, &folder)?;
        refuse_urls(&kustomization, false)?;
        for (written_key, value) in kustomization.entries() {
            let key = folded(written_key);
            if DECLINED_KEYS.contains(&key.as_str()) && value.has_members() {
                return Err(NotRendered::Declined(format!("`{}` may reach outside the checkout", &**written_key)));
            }
            if BASE_KEYS.contains(&key.as_str()) {
                for base in value.items() {
                    pending.extend(base_folder(repository, &folder, base.text())?);
                }
            }
        }
    }
    Ok(())
}

/// A key as Go's JSON reader compares it, which takes `ſ` for `s` too.
fn folded(key: &str) -> String {
    key.to_uppercase().to_lowercase()
}

/// Null where there is none, which Kustomize then says itself.
fn read(repository: &Repository<'_>, folder: &Path) -> Result<Value, NotRendered> {
    let mut files = KUSTOMIZATIONS.iter().map(|name| folder.join(name));
    let Some(file) = files.find(|file| repository.machine.kind(file).is_ok()) else { return Ok(Value::default()) };
    let name = paths::relative(&repository.root, &file);
    let file = repository.resolve_inside(&file).ok_or_else(|| NotRendered::outside(&name))?;
    let text = text::read(repository.machine, &file, MAX_FILE_BYTES)
        .map_err(|error| NotRendered::Failed(format!("`{name}`: {error}")))?;
    parse_value(&text).map_err(|_| NotRendered::Failed(format!("`{name}` is not valid YAML")))
}

/// Nothing for a file, and for what is not there.
fn base_folder(repository: &Repository<'_>, folder: &Path, written: &str) -> Result<Option<PathBuf>, NotRendered> {
    let is_remote = written.contains([':', '@']) || written.to_ascii_lowercase().starts_with("github.com");
    let path = paths::join(folder, written);
    let path = repository.machine.resolve(&path).unwrap_or(path);
    if is_remote || !repository.contains(&path) {
        // The rest of a URL may hold a token.
        return Err(if is_remote { remote() } else { NotRendered::outside(written) });
    }
    let is_folder = repository.machine.kind(&path).is_ok_and(|kind| kind == FileKind::Folder);
    Ok(is_folder.then_some(path))
}

fn remote() -> NotRendered {
    NotRendered::Declined("it would download a file or a repository".into())
}

fn refuse_urls(value: &Value, names_files: bool) -> Result<(), NotRendered> {
    // A text of several lines is a patch that is written in place.
    if names_files && value.text().contains("://") && !value.text().contains('\n') {
        return Err(remote());
    }
    for item in value.items() {
        refuse_urls(item, names_files)?;
    }
    for (key, member) in value.entries() {
        refuse_urls(member, FILE_KEYS.contains(&folded(key).as_str()))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_is_split_as_kustomize_edit_does() {
        let parts = |written| ["name", "newName", "newTag", "digest"].map(|key| image(written)[key].clone());
        assert_eq!(parts("web:2"), ["web", "web", "2", ""]);
        assert_eq!(parts("web=host:5000/web"), ["web", "host:5000/web", "", ""]);
        assert_eq!(parts("web=shop@sha256:0a"), ["web", "shop", "", "sha256:0a"]);
    }
}
