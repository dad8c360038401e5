//! What an app's status says, in the tables of `argocd app get` or in an Application's YAML or JSON.

use driftlens_manifest::{Node, Value};
use driftlens_model::{Input, Place};

use super::{known_errors::looks_like_error, lines::Line};
use crate::support::identity::Identity;

/// Stands for an app that is OutOfSync, among errors. The table of known errors has it.
const OUT_OF_SYNC: &str = "Sync Status: OutOfSync";

/// What the columns STATUS, HEALTH and HOOK can hold.
const STATE_WORDS: [&str; 20] = [
    "Synced",
    "OutOfSync",
    "Unknown",
    "Running",
    "Succeeded",
    "Failed",
    "Error",
    "Terminating",
    "SyncFailed",
    "Pruned",
    "PruneSkipped",
    "Healthy",
    "Progressing",
    "Degraded",
    "Suspended",
    "Missing",
    "PreSync",
    "Sync",
    "PostSync",
    "SyncFail",
];

/// The text of an error.
pub(crate) struct Message {
    pub(crate) text: String,
    pub(crate) place: Place,
    /// The resource that it stands beside.
    pub(crate) resource: Option<Identity>,
}

/// A resource that is listed as OutOfSync.
pub(crate) struct OutOfSync {
    pub(crate) identity: Identity,
    pub(crate) is_missing: bool,
    pub(crate) requires_pruning: bool,
    pub(crate) place: Place,
}

#[derive(Default)]
pub(crate) struct Status {
    pub(crate) messages: Vec<Message>,
    pub(crate) out_of_sync: Vec<OutOfSync>,
}

pub(super) fn starts_table(lines: &[Line]) -> bool {
    let first = lines[0].text.as_str();
    let has_project = || lines.get(1).is_some_and(|next| next.text.starts_with("Project:"));
    let mut words = first.split_whitespace();
    let is_heading = matches!(
        (words.next(), words.next()),
        (Some("GROUP"), Some("KIND")) | (Some("CONDITION"), Some("MESSAGE")) | (Some("TIMESTAMP"), Some("GROUP"))
    );
    is_heading
        || (first.starts_with("Name:") && has_project())
        || first.starts_with("Sync Status:")
        || first.starts_with("Operation:")
}

impl Status {
    pub(crate) fn is_empty(&self) -> bool {
        self.messages.is_empty() && self.out_of_sync.is_empty()
    }

    fn add_message(&mut self, text: &str, place: Place, resource: Option<Identity>) {
        if !text.trim().is_empty() {
            self.messages.push(Message { text: text.trim().into(), place, resource });
        }
    }

    pub(crate) fn add_table(&mut self, lines: &[Line]) {
        let mut has_failed = false;
        for line in lines {
            let (first, rest) = line.text.split_once(' ').unwrap_or((&line.text, ""));
            if first == "Phase:" {
                has_failed = matches!(rest.trim(), "Failed" | "Error");
            } else if first == "Message:" {
                if has_failed || looks_like_error(rest) {
                    self.add_message(rest, line.place(), None);
                }
            } else if line.text.starts_with("Sync Status:") && rest.contains("OutOfSync") {
                self.add_message(OUT_OF_SYNC, line.place(), None);
            } else if is_condition(first) {
                let time = rest.rfind("  ").filter(|at| rest[*at..].trim_start().starts_with("20"));
                self.add_message(&rest[..time.unwrap_or(rest.len())], line.place(), None);
            } else if let Some((identity, states, message)) = resource_row(&line.text) {
                self.add_row(identity, &states, &message, line.place());
            } else if !first.starts_with("20") && looks_like_error(&line.text) {
                self.add_message(&line.text, line.place(), None);
            }
        }
    }

    fn add_row(&mut self, identity: Identity, states: &[&str], message: &str, place: Place) {
        if states.iter().any(|state| matches!(*state, "Failed" | "SyncFailed" | "Error")) || looks_like_error(message) {
            self.add_message(message, place, Some(identity.clone()));
        }
        if states.contains(&"OutOfSync") {
            let requires_pruning = message.contains("requires pruning");
            self.out_of_sync.push(OutOfSync {
                identity,
                is_missing: states.contains(&"Missing"),
                requires_pruning,
                place,
            });
        }
    }

    /// Reads an Application, or any part of its status. The document starts after so many lines of the output.
    pub(crate) fn add_document(&mut self, document: &Node, lines_before: u32) {
        let status = document.get("status").filter(|status| status.value().as_map().is_some());
        if status.is_none() && document.get("spec").is_some() {
            return;
        }
        for node in
            status.unwrap_or_else(|| document.clone()).descendants().filter(|node| node.value().as_map().is_some())
        {
            let value = node.value();
            let place = || {
                let own = node.get("message").unwrap_or_else(|| node.clone()).key_place();
                Place {
                    input: Input::Output,
                    line: own.line + lines_before,
                    end_line: own.end_line + lines_before,
                    ..own
                }
            };
            let identity = listed_resource(value);
            let is_alone = node.id() == document.id() && looks_like_error(value["message"].text());
            if has_failed(value) || is_alone {
                self.add_message(value["message"].text(), place(), identity.clone());
            }
            if value["status"].text() != "OutOfSync" {
                continue;
            }
            match identity {
                Some(identity) => self.out_of_sync.push(OutOfSync {
                    identity,
                    is_missing: value["health"]["status"].text() == "Missing",
                    requires_pruning: value["requiresPruning"].as_bool() == Some(true),
                    place: place(),
                }),
                None => self.add_message(OUT_OF_SYNC, place(), None),
            }
        }
    }
}

fn is_condition(word: &str) -> bool {
    word.len() > "Warning".len()
        && word.chars().all(char::is_alphabetic)
        && (word.ends_with("Error") || word.ends_with("Warning"))
}

/// Whether a condition, an operation or one resource's result is a failure.
fn has_failed(value: &Value) -> bool {
    let is_retried = value["phase"].text() == "Running" && value["message"].text().contains("Retrying attempt");
    is_condition(value["type"].text())
        || is_retried
        || value["status"].text() == "SyncFailed"
        || ["phase", "hookPhase"].iter().any(|key| matches!(value[*key].text(), "Failed" | "Error"))
}

fn listed_resource(value: &Value) -> Option<Identity> {
    Some(Identity {
        group: value["group"].text().into(),
        kind: value["kind"].as_str()?.into(),
        namespace: value["namespace"].text().into(),
        name: value["name"].as_str()?.into(),
    })
}

/// A row's resource, states and message. It goes by words, since a message of several lines upsets the columns.
fn resource_row(line: &str) -> Option<(Identity, Vec<&str>, String)> {
    let words = Vec::from_iter(line.split_whitespace());
    let first_state = words.iter().take(5).position(|word| STATE_WORDS.contains(word))?;
    let is_kind = |word: &str| word.starts_with(char::is_uppercase) && word.chars().all(char::is_alphanumeric);
    let (group, kind, namespace, name) = match words[..first_state] {
        [kind, name] if is_kind(kind) => ("", kind, "", name),
        [kind, namespace, name] if is_kind(kind) => ("", kind, namespace, name),
        [group, kind, name] if is_kind(kind) => (group, kind, "", name),
        [group, kind, namespace, name] if is_kind(kind) => (group, kind, namespace, name),
        _ => return None,
    };
    // A row of `argocd app sync`'s progress starts with the time, and a later row outdates it.
    if group.contains(':') || name.ends_with(':') {
        return None;
    }
    let state_count = words[first_state..].iter().take(3).take_while(|word| STATE_WORDS.contains(word)).count();
    let (states, message) = words[first_state..].split_at(state_count);
    let identity = Identity { group: group.into(), kind: kind.into(), namespace: namespace.into(), name: name.into() };
    Some((identity, states.to_vec(), message.join(" ")))
}
