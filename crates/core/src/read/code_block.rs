//! The text of a `driftlens` code block: a scenario file, or YAML documents as a reader would copy them.
//!
//! ```yaml
//! jsonPointers: [/spec/replicas]       # rules, in one document or more
//! ---
//! kind: Deployment                     # manifests
//! ---
//! strings: [{text: replicas, expect: erased}]   # optional: `title`, `argocdVersion`, `strings` and `expect`
//! ```

use std::ops::Range;

use driftlens_model::{Input, Place, Scenario};

use super::{
    scenario_file::{self, Locator, ScenarioError, checked_document, document},
    settings::holds_rules,
};
use crate::support::words::nearest;

/// The keys of the document that says what is expected.
const CLOSING_KEYS: [&str; 4] = ["title", "argocdVersion", "strings", "expect"];

/// A code block that was read.
pub struct CodeBlock {
    /// What it shows.
    pub scenario: Scenario,
    origin: Origin,
}

enum Origin {
    ScenarioFile(Locator),
    /// The rules start the block, and the manifests start at this byte.
    Documents {
        live: usize,
    },
}

impl CodeBlock {
    /// The bytes of the block that a place of its report stands for.
    pub fn locate(&self, place: Place) -> Option<Range<usize>> {
        match &self.origin {
            Origin::ScenarioFile(locator) => locator.locate(place),
            Origin::Documents { live } => {
                let start = if place.input == Input::Live { *live } else { 0 };
                let bytes = place.byte_range(self.scenario.text(place.input));
                Some(start + bytes.start..start + bytes.end)
            }
        }
    }
}

/// Reads a code block. Trouble inside its rules or manifests is left for the findings.
pub fn read(text: &str) -> Result<CodeBlock, ScenarioError> {
    if scenario_file::is_scenario(text) {
        return Ok(CodeBlock {
            scenario: scenario_file::read(text)?,
            origin: Origin::ScenarioFile(Locator::new(text)),
        });
    }
    let mut parts = documents(text);
    let mut scenario = Scenario::default();
    if let Some(closing) = parts.pop_if(|last| is_closing(&text[last.clone()])) {
        let lines_before = text[..closing.start].lines().count() as u32;
        scenario =
            checked_document(&text[closing]).and_then(|root| scenario_file::from_node(&root)).map_err(|error| {
                ScenarioError { line: error.line.map(|line| line + lines_before), message: error.message }
            })?;
    }
    let (Some(first), Some(last)) = (parts.first(), parts.last()) else {
        let message = "the block is empty; it needs rules, `---` and a manifest, or a scenario";
        return Err(ScenarioError { line: None, message: message.into() });
    };
    // The last document is a manifest even if it is an Application, since those are synced too.
    let rule_count = match &parts[1..] {
        [] => usize::from(!is_manifest(&text[first.clone()])),
        [middle @ .., _] => 1 + middle.iter().take_while(|part| !is_manifest(&text[(*part).clone()])).count(),
    };
    let (rules, manifests) = parts.split_at(rule_count);
    let live = manifests.first().map_or(last.end, |first| first.start);
    scenario.rules = text[..rules.last().map_or(0, |last| last.end)].into();
    scenario.live = text[live..last.end].into();
    Ok(CodeBlock { scenario, origin: Origin::Documents { live } })
}

/// The stretches between `---` lines that hold more than comments.
fn documents(text: &str) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut end = 0;
    let mut has_content = false;
    for line in text.split_inclusive('\n') {
        let is_blank = |text: &str| text.trim().is_empty() || text.trim_start().starts_with('#');
        if line.strip_prefix("---").is_some_and(is_blank) {
            if has_content {
                parts.push(start..end);
            }
            start = end + line.len();
            has_content = false;
        } else {
            has_content |= !is_blank(line);
        }
        end += line.len();
    }
    if has_content {
        parts.push(start..end);
    }
    parts
}

fn is_closing(text: &str) -> bool {
    let first_key =
        text.lines().find(|line| line.starts_with(char::is_alphabetic)).and_then(|line| line.split_once(':'));
    match document(text) {
        Ok(root) => {
            let entries = root.value().entries();
            // A misspelt key must not turn the expectations into a manifest.
            !entries.is_empty() && entries.iter().all(|(key, _)| nearest(key, CLOSING_KEYS).is_some())
        }
        Err(_) => first_key.is_some_and(|(key, _)| CLOSING_KEYS.contains(&key)),
    }
}

fn is_manifest(text: &str) -> bool {
    let Ok(root) = document(text) else { return text.lines().any(|line| line.starts_with("apiVersion:")) };
    let value = root.value();
    let is_settings = matches!(value["kind"].text(), "Application" | "ApplicationSet")
        || matches!(value["metadata"]["name"].text(), "argocd-cm" | "argocd-cmd-params-cm");
    value.get("apiVersion").is_some() && !is_settings && holds_rules(&root).is_none()
}

#[cfg(test)]
mod tests {
    use driftlens_model::Cell;

    use super::*;

    const RULES: &str = "# The HPA.\njsonPointers: [/spec/replicas]\n";
    const APP: &str = "apiVersion: argoproj.io/v1alpha1\nkind: Application\n";
    const LIVE: &str = "apiVersion: apps/v1\nkind: Deployment\nspec: {replicas: 3}\n";

    fn inputs(documents: &[&str]) -> (String, String) {
        let scenario = read(&documents.join("---\n")).unwrap().scenario;
        (scenario.rules, scenario.live)
    }

    #[test]
    fn rules_come_before_the_manifests() {
        assert_eq!(inputs(&[RULES, LIVE]), (RULES.into(), LIVE.into()));
        assert_eq!(inputs(&[RULES, APP, LIVE, LIVE]), (format!("{RULES}---\n{APP}"), format!("{LIVE}---\n{LIVE}")));
        assert_eq!(inputs(&["", RULES, APP, ""]), (format!("---\n{RULES}"), APP.into()));
    }

    #[test]
    fn a_lone_document_goes_where_it_belongs() {
        assert_eq!(inputs(&[RULES]), (RULES.into(), String::new()));
        assert_eq!(inputs(&[LIVE]), (String::new(), LIVE.into()));
    }

    #[test]
    fn a_last_document_says_what_is_expected() {
        let text = [RULES, LIVE, "strings: [{text: replicas, expect: erased}]\n"].join("---\n");
        let scenario = read(&text).unwrap().scenario;
        assert_eq!((scenario.live.as_str(), scenario.strings[0].expect), (LIVE, Some(Cell::Erased)));
        assert_eq!(read(&text.replace("erased", "gone")).err().unwrap().line, Some(8));
    }

    #[test]
    fn a_scenario_is_read_as_one() {
        assert_eq!(read("version: 1\nlive: a\n").unwrap().scenario.live, "a");
        assert!(read("version: 2\nlive: a\n").err().unwrap().message.contains("version 2"));
    }

    #[test]
    fn an_empty_block_is_refused() {
        assert!(read("# nothing\n---\n").err().unwrap().message.contains("empty"));
    }
}
