//! The forms of the lines that helm 3 and 4, kubectl and kustomize print beside manifests.
//!
//! kustomize's `# Warning: …` needs no entry, since it is a comment.

use std::borrow::Cow;

use super::Repair::{self, ToolError, ToolOutput};

/// A line that has the form of a message.
#[derive(Clone, Copy)]
pub(super) struct Message {
    /// [`ToolOutput`] or [`ToolError`].
    pub(super) repair: Repair,
    /// Whether it starts with a word and a colon, as a key of a manifest does.
    pub(super) looks_like_key: bool,
}

/// What starts a change of colour. kubectl colours the word `Warning` on a terminal.
const COLOUR: &str = "\x1b[";

/// The words that stand before a colon and a message.
const LABELS: [(&str, Repair); 7] = [
    ("WARNING", ToolOutput),
    ("Warning", ToolOutput),
    ("warning", ToolOutput),
    ("ERROR", ToolError),
    ("Error", ToolError),
    ("error", ToolError),
    ("panic", ToolError),
];

/// Lines that say that the command failed. In a pattern, `*` is any text and `#` a digit. A line may go on after it.
const FAILURES: &[&str] = &[
    // kubectl
    "Error from server",
    "Error in configuration: ",
    "Server returned an unexpected response: ",
    "The * \"*\" is invalid",
    "The connection to the server * was refused",
    "The request is invalid",
    "Unable to connect to the server: ",
    "You must specify the type of resource",
    "the server doesn't have a resource type",
    "F#### ##:##:##",
    // helm
    "Save error occurred: ",
    "Use --debug flag to render out invalid YAML",
    // The shell
    "bash: *: command not found",
    "zsh: command not found: ",
    "sh: *: not found",
];

/// Lines that change nothing about the manifests, as patterns like those of [`FAILURES`].
const CHATTER: &[&str] = &[
    // klog, Go's log package, and slog
    "I#### ##:##:##",
    "W#### ##:##:##",
    "E#### ##:##:##",
    "####/##/## ##:##:##",
    "level=* msg=",
    "time=* level=* msg=",
    // kubectl, and the flags of all three
    "Command \"*\" is deprecated",
    "Flag --* has been deprecated",
    "No resources found",
    "To learn more, consult https://",
    // helm's registry client
    "Login Succeeded",
    "[WARNING] ",
    "Signed by: ",
    "Using Key With Fingerprint: ",
    "Chart Hash Verified: ",
    "OCI artifact references (e.g. tags) do not support",
    "storing semantic versions, Helm adopts",
    "an underscore (_) in chart version tags",
    "a plus (+) when pulling from a registry.",
    // helm's repositories and dependencies
    "\"*\" already exists with the same configuration, skipping",
    "\"*\" has been added to your repositories",
    "...Successfully got an update from the ",
    "...Unable to get an update from the ",
    "Already downloaded * from repo ",
    "Archiving * from repo ",
    "Could not delete *(Skipping)",
    "Could not verify *(Skipping)",
    "Deleting outdated charts",
    "Dependency * did not declare a repository.",
    "Downloading * from repo ",
    "Getting updates for unmanaged Helm repositories",
    "Hang tight while we grab the latest",
    "Repository from local path: ",
    "Saving * charts",
    "Unable to move *(Skipping)",
    "Update Complete. ",
    // helm upgrade
    "Release \"*\" does not exist. Installing it now.",
    "Release \"*\" has been upgraded.",
];

/// The message that a line is by its form alone.
pub(super) fn recognise(line: &str) -> Option<Message> {
    if line.starts_with([' ', '\t', '#', '-', '{']) {
        return None;
    }
    let is_coloured = line.starts_with(COLOUR);
    let line = if is_coloured { Cow::Owned(without_colours(line)) } else { Cow::Borrowed(line) };
    if let Some((word, _)) = line.split_once(": ")
        && let Some((_, repair)) = LABELS.iter().find(|(label, _)| *label == word)
    {
        return Some(Message { repair: *repair, looks_like_key: !is_coloured });
    }
    if is_pull_report(&line) {
        return Some(Message { repair: ToolOutput, looks_like_key: true });
    }
    let fits = |pattern: &&str| matches_start(&line, pattern);
    if FAILURES.iter().any(fits) {
        Some(Message { repair: ToolError, looks_like_key: false })
    } else if CHATTER.iter().any(fits) || starts_with_go_file(&line) || is_underscore_notice(&line) {
        Some(Message { repair: ToolOutput, looks_like_key: false })
    } else {
        None
    }
}

/// Whether the text after a label is that of a warning that the tools often print.
pub(super) fn is_known_warning(text: &str) -> bool {
    ["Kubernetes configuration file is ", "This chart is deprecated", " is deprecated in v"]
        .iter()
        .any(|phrase| text.contains(phrase))
}

/// `coalesce.go:286: warning: …`
pub(super) fn starts_with_go_file(line: &str) -> bool {
    let Some((file, rest)) = line.split_once(".go:") else { return false };
    let after_number = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    !file.contains(' ') && after_number.len() < rest.len() && after_number.starts_with(':')
}

/// `registry.example/chart:1.0_2 contains an underscore.`
fn is_underscore_notice(line: &str) -> bool {
    line.strip_suffix(" contains an underscore.").is_some_and(|reference| !reference.contains(' '))
}

/// What helm says when it has fetched a chart from a registry.
pub(super) fn is_pull_report(line: &str) -> bool {
    matches_start(line, "Pulled: */") || line.starts_with("Digest: sha256:")
}

fn without_colours(line: &str) -> String {
    line.split(COLOUR).map(|piece| piece.split_once('m').map_or(piece, |(_, text)| text)).collect()
}

/// The first character settles nearly all lines, so the pattern is taken apart only after its start has fitted.
fn matches_start(line: &str, pattern: &str) -> bool {
    let fits = |(byte, wanted): (u8, u8)| if wanted == b'#' { byte.is_ascii_digit() } else { byte == wanted };
    if !line.bytes().zip(pattern.bytes().take_while(|wanted| *wanted != b'*')).all(fits) {
        return false;
    }
    let mut pieces = pattern.split('*');
    let start = pieces.next().unwrap_or_default();
    let Some(rest) = line.get(start.len()..) else { return false };
    pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1)).is_some()
}
