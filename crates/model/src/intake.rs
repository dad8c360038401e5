//! Whatever people have, sorted into a scenario's inputs. `driftlens_core::intake::sort` does the sorting.
//!
//! Every sentence here is plain text with code between backticks.

use serde::{Deserialize, Serialize};

use crate::{Input, Scenario};

/// One pasted text, or one file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Paste {
    /// The file's name or path, which may tell desired from live. Empty for a paste.
    pub name: String,
    /// Anything.
    pub text: String,
}

/// The user's own choice for one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Correction {
    /// The index in [`Sorted::pieces`]. Corrections change no index, and neither does a further paste at the end.
    pub piece: usize,
    /// Where it belongs. Nothing leaves it out.
    pub input: Option<Input>,
}

/// What some pastes hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Sorted {
    /// The scenario that the pieces make.
    pub scenario: Scenario,
    /// All that the pastes hold besides commands and fences, in their order.
    pub pieces: Vec<SortedPiece>,
    /// What to know about the pastes as a whole, such as what is missing, as sentences.
    pub notes: Vec<String>,
}

/// Lines of a paste that were taken for one thing. Lines that hold two things, such as both sides, make two pieces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SortedPiece {
    /// The index of its paste.
    pub paste: usize,
    /// Its first line there, from one.
    pub line: u32,
    /// Its last line there.
    pub end_line: u32,
    /// A noun phrase, such as "Deployment `web`" or "the output of `argocd app diff`".
    pub what: String,
    /// Where it went. Nothing, if it is left out.
    pub input: Option<Input>,
    /// Why there, as a clause such as "it has a `uid`, which only the cluster sets".
    pub because: String,
    /// Whether nothing in it says where it belongs, so that the user should look.
    pub is_guess: bool,
    /// The line of the input at which it starts, if its lines stand there one for one.
    pub input_line: Option<u32>,
}

/// One line for a POSIX shell that prints an app's rules, its errors, desired and live. An empty name gives `APP`.
pub fn collect_command(app: &str) -> String {
    let app = shell_word(if app.is_empty() { "APP" } else { app });
    format!(
        "app={app}; argocd app get -o yaml -- \"$app\"; \
         for side in git live; do echo \"# --source $side\"; argocd app manifests --source $side -- \"$app\"; done"
    )
}

fn shell_word(text: &str) -> String {
    if text.chars().all(|character| character.is_ascii_alphanumeric() || "-_./".contains(character)) {
        return text.into();
    }
    // A terminal acts on control characters in a paste, and no app's name has one.
    format!("'{}'", text.replace(char::is_control, "_").replace('\'', r"'\''"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_apps_name_stays_one_word() {
        assert!(collect_command("argocd/shop").starts_with("app=argocd/shop; "));
        assert!(collect_command("a'; $(b)\n").starts_with(r"app='a'\''; $(b)_'; "));
    }
}
