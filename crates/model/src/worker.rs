//! Messages between the page and the engine's worker. Each travels as JSON, in UTF-8.
//!
//! The worker says [`Message::Ready`] once, and loses whatever is posted before that. The page keeps one request in
//! flight and drops answers to older revisions.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::course::{Course, CourseQuery, DraftedStep, Step, Verdict};
use crate::folder::{FolderAnswer, FolderQuery};
use crate::intake::{Correction, Paste, Sorted};
use crate::secrets::{Redacted, Redaction};
use crate::upgrade::UpgradeReport;
use crate::vocabulary::Vocabulary;
use crate::{AppCure, Diagnosis, Edit, Input, Parts, Place, Proposal, Report, Scenario};

/// Tells builds apart, since a cached worker can meet a newer page.
pub const BUILD_ID: &str = match option_env!("DRIFTLENS_BUILD_ID") {
    Some(id) => id,
    None => env!("CARGO_PKG_VERSION"),
};

/// The bytes that stand for a request or a message.
pub fn to_json(message: &impl Serialize) -> Vec<u8> {
    // Only a map with keys other than strings has no JSON form, and no message has one.
    serde_json::to_vec(message).unwrap_or_default()
}

/// Reads what [`to_json`] wrote. A report holds documents that nest deeper than serde_json allows by default, and the
/// readers of pasted text have bounded their depth already.
pub fn from_json<T: DeserializeOwned>(bytes: &[u8]) -> serde_json::Result<T> {
    let mut deserializer = serde_json::Deserializer::from_slice(bytes);
    deserializer.disable_recursion_limit();
    T::deserialize(&mut deserializer)
}

/// What can be read of a [`Request`] of any build.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct RequestHeader {
    /// As in [`Request::build`].
    pub build: String,
    /// As in [`Request::revision`].
    pub revision: u32,
}

/// From the page to the worker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// The page's [`BUILD_ID`]. It and the revision have these names in every build.
    pub build: String,
    /// Comes back with the answer.
    pub revision: u32,
    /// The scenario that the query is about.
    pub scenario: Scenario,
    /// What `scenario` leaves out of its inputs, because this worker's previous request had the same text there.
    pub unchanged: Vec<Unchanged>,
    /// jq expressions that took a worker down. They are reported as stopped, and not run.
    pub skip: Vec<String>,
    /// What is asked.
    pub query: Query,
}

/// The two ends of an input that are as they were. A keystroke in megabytes of text then sends one character.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unchanged {
    /// The input.
    pub input: Input,
    /// How many bytes at its start.
    pub head: usize,
    /// How many bytes at its end.
    pub tail: usize,
}

impl Unchanged {
    /// The ends that two texts have in common.
    pub fn between(input: Input, before: &str, after: &str) -> Self {
        let head = after.floor_char_boundary(common_head(before.as_bytes(), after.as_bytes()));
        let tail = common_tail(&before.as_bytes()[head..], &after.as_bytes()[head..]);
        Self { input, head, tail: after.len() - after.ceil_char_boundary(after.len() - tail) }
    }

    /// What is left to send of the text that these ends were found in.
    pub fn middle(self, after: &str) -> &str {
        &after[self.head..after.len() - self.tail]
    }

    /// Makes the new text out of the previous one. Nothing, if that has no such ends.
    pub fn restore(self, mut before: String, middle: &str) -> Option<String> {
        let replaced = self.head..before.len().checked_sub(self.tail)?;
        before.get(replaced.clone())?;
        before.replace_range(replaced, middle);
        Some(before)
    }
}

/// Texts are compared in blocks first, since WebAssembly's own comparison takes a byte at a time.
const BLOCK: usize = size_of::<u128>();

fn is_same_block((left, right): &(&[u8; BLOCK], &[u8; BLOCK])) -> bool {
    u128::from_ne_bytes(**left) == u128::from_ne_bytes(**right)
}

fn common_head(left: &[u8], right: &[u8]) -> usize {
    let blocks = left.as_chunks().0.iter().zip(right.as_chunks().0);
    let known = blocks.take_while(is_same_block).count() * BLOCK;
    known + left[known..].iter().zip(&right[known..]).take_while(|(left, right)| left == right).count()
}

fn common_tail(left: &[u8], right: &[u8]) -> usize {
    let blocks = left.as_rchunks().1.iter().rev().zip(right.as_rchunks().1.iter().rev());
    let known = blocks.take_while(is_same_block).count() * BLOCK;
    let bytes = left[..left.len() - known].iter().rev().zip(right[..right.len() - known].iter().rev());
    known + bytes.take_while(|(left, right)| left == right).count()
}

/// What the page can ask.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Query {
    /// The report, with these parts.
    Evaluate(Parts),
    /// The start of that report: rules and verdicts. It has no erased lines, sync, table, blind spots or findings.
    /// A [`Query::Evaluate`] that follows goes on from there.
    Compare(Parts),
    /// One more of the scenario's fixes is tried. Asked until none is left, it keeps the worker free for keystrokes.
    TryFix,
    /// A rule for the field that starts at this place, or else for the innermost one on its line.
    ProposeRule(Place),
    /// The diagnoses of the resource in these parts' `focus`, with their cures.
    Cures(Parts),
    /// The changes that make the whole app Synced. Of the parts, only the masking counts.
    AppCure(Parts),
    /// These texts, sorted into the inputs of a scenario.
    Sort {
        /// The texts.
        pastes: Vec<Paste>,
        /// What the user has sorted otherwise.
        corrections: Vec<Correction>,
    },
    /// Edits to the rules that give the Application a sync option, or take it away.
    SetSyncOption {
        /// The option as it is written, such as `Replace=true`.
        option: String,
        /// Whether the Application is to have it.
        on: bool,
    },
    /// The last-applied copies of the live resources, as text for desired.
    DesiredFromLive,
    /// The scenario with secret values replaced.
    Redact(Redaction),
    /// A text that is about to leave the page, with the scenario's secret values masked.
    Mask {
        /// Which values count as secret.
        redaction: Redaction,
        /// The text.
        text: String,
    },
    /// The scenario or the course that this file's text holds, if it is such a file.
    ReadScenario(String),
    /// The scenario in a code block's text: rules, `---` and a manifest, or a scenario file.
    ReadBlock(String),
    /// The course that this file's text holds.
    ReadCourse(String),
    /// How far the scenario meets this step's goal.
    JudgeStep(Box<Step>),
    /// Something about whole courses.
    Course(CourseQuery),
    /// The scenario as the text of a YAML file.
    WriteScenario,
    /// The `repository` that this YAML describes.
    ReadRepository(String),
    /// The scenario's `repository` as YAML.
    WriteRepository,
    /// The words of the manifests that the rules' editor can complete.
    Vocabulary,
    /// What changes in the scenario between two releases of Argo CD.
    Upgrade {
        /// The release that runs now.
        from: String,
        /// The release that is to run.
        to: String,
        /// Whether the values of Secrets are masked.
        mask_secrets: bool,
    },
    /// Something about a folder, and not about the scenario.
    Folder {
        /// Tells the folder from those that were picked before.
        id: u32,
        /// What is asked.
        query: FolderQuery,
    },
}

/// The answer to a [`Query`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// To [`Query::Evaluate`] and [`Query::Compare`].
    Report(Box<Report>),
    /// To [`Query::TryFix`]: whether there was one left to try.
    Tried(bool),
    /// To [`Query::ProposeRule`].
    Proposal(Box<Proposal>),
    /// To [`Query::Cures`].
    Diagnoses(Vec<Diagnosis>),
    /// To [`Query::AppCure`]. An app that is Synced gets nothing.
    AppCure(Option<Box<AppCure>>),
    /// To [`Query::Sort`].
    Sorted(Box<Sorted>),
    /// To [`Query::SetSyncOption`].
    Edits(Vec<Edit>),
    /// To [`Query::Redact`].
    Redacted(Box<Redacted>),
    /// To [`Query::ReadBlock`] and [`Query::ReadScenario`]. The latter gets nothing for other YAML, such as a manifest.
    Scenario(Option<Box<Scenario>>),
    /// To [`Query::ReadCourse`], and to [`Query::ReadScenario`] for a course file.
    Course(Box<Course>),
    /// To [`CourseQuery::BuiltIn`].
    Courses(Vec<Course>),
    /// To [`CourseQuery::Draft`].
    Drafted(Box<DraftedStep>),
    /// To [`Query::JudgeStep`].
    Verdict(Verdict),
    /// To [`Query::ReadRepository`]. A text with no document gives nothing.
    Repository(Option<serde_json::Value>),
    /// To [`Query::WriteScenario`], [`Query::WriteRepository`], [`Query::DesiredFromLive`] and [`Query::Mask`].
    Text(String),
    /// To [`Query::Vocabulary`].
    Vocabulary(Vocabulary),
    /// To [`Query::Upgrade`].
    Upgrade(Box<UpgradeReport>),
    /// To [`Query::Folder`].
    Folder(Box<FolderAnswer>),
    /// The query cannot be answered, and this tells the user why.
    Refused(String),
}

/// From the worker to the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Message {
    /// The worker takes requests. This has the same form in every build.
    Ready {
        /// The worker's [`BUILD_ID`].
        build: String,
    },
    /// This jq expression runs now, or with `None` has ended. It is the one to skip if the worker is not heard again.
    Running(Option<String>),
    /// The request in flight has come so far. Only a large one says this.
    At(Stage),
    /// A request is done.
    Done {
        /// The request's revision.
        revision: u32,
        /// The answer.
        answer: Answer,
    },
}

/// How far an evaluation has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// This input is being parsed.
    Reading(Input),
    /// The resources are being erased, compared and synced.
    Resources {
        /// How many are done.
        done: usize,
        /// How many there are.
        total: usize,
    },
    /// A folder's Applications and settings are being judged.
    Documents {
        /// How many are done.
        done: usize,
        /// How many there are.
        total: usize,
    },
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_restored_from_its_changed_middle() {
        let long = "0123456789".repeat(5);
        let texts = ["", "aa", "aaa", "é", "è", "ã©", &format!("{long}é{long}"), &format!("{long}è{long}"), &long];
        for before in texts {
            for after in texts {
                let ends = Unchanged::between(Input::Live, before, after);
                assert_eq!(ends.restore(before.into(), ends.middle(after)).as_deref(), Some(after));
            }
        }
        assert_eq!(Unchanged::between(Input::Live, texts[6], texts[7]).middle(texts[7]), "è");
    }
}
