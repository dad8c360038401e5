//! What an audit says about a whole repository.

use serde::{Deserialize, Serialize};

use crate::{Purpose, RuleSource, RuleType, Selector, Severity};

/// The result of an audit. Each list has the worst first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AuditReport {
    /// The counts.
    pub summary: Summary,
    /// One row for each rule as it is written. Rules with the same selector, text and verdict share one.
    pub rules: Vec<RuleRow>,
    /// What else is wrong.
    pub findings: Vec<AuditFinding>,
    /// The files that could not be read, or only in part.
    pub skipped: Vec<Skipped>,
    /// Each option of a `compare-options` annotation.
    pub compare_options: Vec<CompareOption>,
    /// Against an earlier audit, the rules that hide more than before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub newly_hidden: Option<Vec<NewlyHidden>>,
}

impl AuditReport {
    /// Whether anything is at the level `deny`.
    pub fn fails(&self) -> bool {
        self.count(Level::Deny) > 0
    }

    /// Whether no Application, no setting of Argo CD and nothing that may be either was found.
    pub fn is_empty(&self) -> bool {
        self.summary.applications == 0
            && self.summary.installations == 0
            && self.rules.is_empty()
            && self.findings.is_empty()
            && self.compare_options.is_empty()
            && !self.skipped.iter().any(|skipped| skipped.has_unchecked_rules)
    }

    /// How many rows, findings and skipped files are at a level.
    pub fn count(&self, level: Level) -> usize {
        let rules = self.rules.iter().map(RuleRow::level);
        let findings = self.findings.iter().map(AuditFinding::level);
        rules.chain(findings).chain(self.skipped.iter().map(|file| file.level)).filter(|own| *own == level).count()
    }

    /// How many rows have a verdict.
    pub fn rules_with(&self, verdict: Verdict) -> usize {
        self.rules.iter().filter(|row| row.verdict == verdict).count()
    }
}

/// What was looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// The files in the audited paths.
    pub files: usize,
    /// Written and generated ones. An ApplicationSet that makes none here counts as one.
    pub applications: usize,
    /// Those of them whose manifests are all known.
    pub with_manifests: usize,
    /// Those of them with a Helm chart or a kustomization in the checkout that was not rendered.
    pub need_rendering: usize,
    /// The documents that hold argocd-cm, or a part of it.
    pub installations: usize,
}

/// What a rule comes to. Where several hold, the first counts.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    /// It can never work as written.
    Broken,
    /// It hides a critical field.
    TooBroad,
    /// A built-in, global or neighbouring rule covers it.
    Redundant,
    /// The app's manifests are known, and it selects none of them.
    Dead,
    /// It may work, but the manifests are not known, or lack a field that the cluster may add.
    NeedsLive,
    /// It erases something in a known manifest.
    Ok,
}

impl Verdict {
    /// Every verdict, the worst first.
    pub const ALL: [Self; 6] = [Self::Broken, Self::TooBroad, Self::Redundant, Self::Dead, Self::NeedsLive, Self::Ok];
}

/// What something does to the audit. The most serious sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    /// It fails the audit.
    Deny,
    /// It is shown as a warning.
    Warn,
    /// It is fine, or accepted.
    Allow,
}

/// Where a rule or a finding is, and how it counts there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AuditPlace {
    /// The path as it was handed in.
    pub file: String,
    /// From one.
    pub line: u32,
    /// From one, in UTF-16 units.
    pub column: u32,
    /// How it counts.
    pub level: Level,
    /// Why it is at `allow`, where it would not be by itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub accepted: Option<Accepted>,
}

/// What accepts a problem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "by", rename_all = "camelCase")]
pub enum Accepted {
    /// `driftlens.toml`.
    Configuration,
    /// A comment beside it.
    Comment {
        /// What the comment gives as the reason.
        reason: String,
    },
    /// A baseline, or the earlier audit that this one is held against.
    Baseline,
}

fn worst(places: &[AuditPlace]) -> Level {
    places.iter().map(|place| place.level).min().unwrap_or(Level::Allow)
}

/// One rule, with every place that has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RuleRow {
    /// The pointer, expression or manager's name.
    pub text: String,
    /// The list that it stands in.
    #[serde(rename = "type")]
    pub rule_type: RuleType,
    /// The resources that it is for.
    pub selector: Selector,
    /// Whether it is for the diff or for resource updates.
    pub purpose: Purpose,
    /// Whether it is an Application's or global.
    pub source: RuleSource,
    /// What it comes to.
    pub verdict: Verdict,
    /// The code of the finding behind the verdict, if one is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    /// Why, for the first place. Plain text, with code between backticks.
    pub message: String,
    /// The names of the Applications that it reaches, sorted.
    pub apps: Vec<String>,
    /// Sorted by file and line. There is at least one.
    pub places: Vec<AuditPlace>,
}

impl RuleRow {
    /// That of its worst place.
    pub fn level(&self) -> Level {
        worst(&self.places)
    }
}

/// Something wrong that is no rule's verdict, with every place that has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AuditFinding {
    /// A [`FindingCode`](crate::FindingCode), or one of the audit's own: `allow-comment`, `render-failed`.
    pub code: String,
    /// What the engine calls it, whatever the configuration says.
    pub severity: Severity,
    /// Plain text, with code between backticks. The values of Secrets are masked.
    pub message: String,
    /// The names of the Applications that it is about, sorted.
    pub apps: Vec<String>,
    /// Sorted by file and line. There is at least one.
    pub places: Vec<AuditPlace>,
}

impl AuditFinding {
    /// That of its worst place.
    pub fn level(&self) -> Level {
        worst(&self.places)
    }
}

/// A file that could not be read, or only in part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Skipped {
    /// The path as it was handed in.
    pub file: String,
    /// The first rules that could not be checked, or else where the trouble starts.
    pub line: u32,
    /// One or two sentences, with code between backticks.
    pub reason: String,
    /// Whether it has ignore rules that could not be checked. That has the code `unchecked-rules`.
    pub has_unchecked_rules: bool,
    /// How it counts.
    pub level: Level,
}

/// One option of the annotation `argocd.argoproj.io/compare-options`, with every place that has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CompareOption {
    /// Such as `IgnoreExtraneous`.
    pub text: String,
    /// Sorted by file and line.
    pub places: Vec<AuditPlace>,
}

/// A rule that hides something which an earlier audit found to be compared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewlyHidden {
    /// Its index in [`AuditReport::rules`].
    pub rule: usize,
    /// The Applications in which it is new. Empty for a rule that reaches none that is known.
    pub apps: Vec<String>,
}
