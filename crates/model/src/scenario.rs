//! The one format for saved files, links, lessons, embeds, the JavaScript API and the command line.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Cell, Edit, Input, SyncStatus, apply_edits};

/// The newest scenario format that this release reads, and the one that it writes.
pub const SCENARIO_VERSION: u32 = 1;

/// Everything that an evaluation depends on. Inputs stay text, so that comments and line numbers survive.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Scenario {
    /// The format's version.
    pub version: u32,
    /// What the scenario shows, in a line.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// argocd-cm, Applications, or fragments of them.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub rules: String,
    /// Manifests as the cluster holds them. A lone pasted manifest goes here.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub live: String,
    /// Manifests as Git holds them.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub desired: String,
    /// The definitions that the cluster has.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub crds: String,
    /// What Argo CD or kubectl printed: a diff, an error, an app's status.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub output: String,
    /// The truth table's columns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub strings: Vec<Probe>,
    /// What must hold, besides the strings' own expectations.
    #[serde(default, skip_serializing_if = "Expect::is_empty")]
    pub expect: Expect,
    /// Overrides for the default sync waves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sync_waves: Option<serde_json::Value>,
    /// What ApplicationSet generators would find.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repository: Option<serde_json::Value>,
    /// The name of the Application whose rules count, where the rules hold or make several.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub application: String,
    /// The release of Argo CD to answer for, such as `2.14` or `v3.1.9`. Empty for the newest.
    #[serde(
        default,
        skip_serializing_if = "String::is_empty",
        deserialize_with = "crate::argocd_version::text_or_number"
    )]
    pub argocd_version: String,
    /// Keys that this release does not know. They get a warning and survive saving.
    #[serde(flatten)]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub unknown: BTreeMap<String, serde_json::Value>,
}

/// Whether two long texts are equal, for the page to ask on every keystroke.
///
/// In WebAssembly `==` takes a byte at a time: 0.9 ms for 1.4 MB, against 0.1 ms for sixteen at a time.
pub fn same_input(left: &str, right: &str) -> bool {
    let (left_words, left_rest) = left.as_bytes().as_chunks();
    let (right_words, right_rest) = right.as_bytes().as_chunks();
    let is_same = |(left, right): (&[u8; 16], &[u8; 16])| u128::from_ne_bytes(*left) == u128::from_ne_bytes(*right);
    left.len() == right.len() && left_rest == right_rest && left_words.iter().zip(right_words).all(is_same)
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            version: SCENARIO_VERSION,
            title: String::new(),
            rules: String::new(),
            live: String::new(),
            desired: String::new(),
            crds: String::new(),
            output: String::new(),
            strings: Vec::new(),
            expect: Expect::default(),
            sync_waves: None,
            repository: None,
            application: String::new(),
            argocd_version: String::new(),
            unknown: BTreeMap::new(),
        }
    }
}

impl Scenario {
    /// The text of one input.
    pub fn text(&self, input: Input) -> &str {
        match input {
            Input::Rules => &self.rules,
            Input::Live => &self.live,
            Input::Desired => &self.desired,
            Input::Crds => &self.crds,
            Input::Output => &self.output,
        }
    }

    /// The text of one input, to be changed.
    pub fn text_mut(&mut self, input: Input) -> &mut String {
        match input {
            Input::Rules => &mut self.rules,
            Input::Live => &mut self.live,
            Input::Desired => &mut self.desired,
            Input::Crds => &mut self.crds,
            Input::Output => &mut self.output,
        }
    }

    /// This scenario with the edits made.
    pub fn edited(&self, edits: &[Edit]) -> Self {
        let mut edited = self.clone();
        for input in Input::ALL.into_iter().filter(|input| edits.iter().any(|edit| edit.place.input == *input)) {
            *edited.text_mut(input) = apply_edits(self.text(input), input, edits);
        }
        edited
    }
}

/// A string to look for in the manifests: one column of the truth table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Probe {
    /// The string. Each of its lines becomes a column.
    pub text: String,
    /// What all rules together must do with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expect: Option<Cell>,
    /// Keys that this release does not know.
    #[serde(flatten)]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub unknown: BTreeMap<String, serde_json::Value>,
}

/// What must hold for a scenario to pass.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Expect {
    /// The app's sync status.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<SyncStatus>,
    /// Codes of findings that must be there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<String>,
    /// Codes of findings that must not be there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub no_findings: Vec<String>,
    /// Keys that this release does not know.
    #[serde(flatten)]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub unknown: BTreeMap<String, serde_json::Value>,
}

impl Expect {
    /// Whether nothing is expected.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_differ_by_any_one_byte_or_by_their_length() {
        let text = "a".repeat(40);
        assert!(same_input(&text, &text.clone()));
        for at in 0..text.len() {
            assert!(
                !same_input(&text, &format!("{}b{}", &text[..at], &text[at + 1..])) && !same_input(&text, &text[..at])
            );
        }
    }
}
