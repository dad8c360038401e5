//! Files that hold nothing, as when helm or kubectl failed.
//!
//! To the engine an empty input is one that was left out, which is a question of its own: with no rules, everything is
//! kept. A file that was named and is empty must not pass for that.

use std::rc::Rc;

use driftlens_manifest::paste::{self, RepairKind};
use driftlens_manifest::{Source, Value};
use driftlens_model::{Input, Scenario};

use super::{InputError, SourceFile};

/// The file, unless it is blank or has only comments and a tool's messages.
pub fn refuse(file: Rc<SourceFile>, input: Input) -> Result<Rc<SourceFile>, InputError> {
    if has_api_version(&file.text) {
        return Ok(file);
    }
    // A tool's warnings are skipped only where something follows them, as the next file may.
    let followed = format!("{}\n---\n{{}}\n", file.text);
    let cleaned = paste::clean(&Source::new(input, followed));
    let stream = driftlens_manifest::read(&cleaned.source);
    if let Some((_, place)) = cleaned.repairs.iter().find(|(repair, _)| repair.kind() == RepairKind::ToolFailed) {
        let message = format!("the command that wrote it failed: {}", &file.text[file.locate(*place, 0).bytes]);
        return Err(InputError { line: Some(place.line), ..InputError::new(&file.name, message) });
    }
    // The engine says best why YAML cannot be read.
    let is_broken = !stream.errors.is_empty();
    let has_structure = stream.documents.iter().any(|document| !could_be_a_message(document.value()));
    if is_broken || has_structure || (input == Input::Rules && holds_rules(&file.text)) {
        return Ok(file);
    }
    Err(error(&file.name, input))
}

/// Tells nearly every manifest without parsing it a second time.
fn has_api_version(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim_start);
    lines.any(|line| {
        line.starts_with("apiVersion:") || (line.starts_with(['{', '"']) && line.contains("\"apiVersion\":"))
    })
}

/// To YAML, a message is a string, or a map of strings if it has colons.
fn could_be_a_message(document: &Value) -> bool {
    document.as_list().is_none() && document.entries().iter().all(|(_, value)| value.is_scalar())
}

/// A lone pointer and the keys of argocd-cm have the shape of a message too.
fn holds_rules(text: &str) -> bool {
    let scenario = Scenario { rules: text.to_owned(), ..Scenario::default() };
    !driftlens_core::evaluate(&scenario).readings.is_empty()
}

fn error(name: &str, input: Input) -> InputError {
    let (message, advice) = match input {
        Input::Rules => ("no rules were found in it", ""),
        Input::Desired => ("there are no desired manifests in it", ""),
        Input::Output => ("there is no diff and no error in it", ""),
        Input::Crds => ("no CustomResourceDefinition was found in it", ""),
        Input::Live => (
            "no Kubernetes resource was found in it",
            " Where nothing is live, `kubectl get -o yaml` prints an empty `List`.",
        ),
    };
    InputError::new(name, message).with_advice(&format!("Did the command that was to write it fail?{advice}"))
}
