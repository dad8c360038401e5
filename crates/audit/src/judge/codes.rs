//! What each of the engine's findings means in an audit.

use driftlens_model::{
    Finding, FindingCode as Code, Severity,
    audit::{Level, Verdict},
};

/// Where such a finding fails a check, its rule can never work.
const BREAKING: [Code; 12] = [
    Code::ErasesWholeResource,
    Code::JqAssignment,
    Code::JqDoesNotCompile,
    Code::JqFailsSilently,
    Code::KeyAlreadyErased,
    Code::ManagerKey,
    Code::PathNotFound,
    Code::PointerMalformed,
    Code::PointerUnescapedSlash,
    Code::PointerWildcard,
    Code::SelectsNothing,
    Code::UnknownManager,
];

/// They are about what was not pasted, or about pasting.
const ONLY_FOR_PASTES: [Code; 9] = [
    Code::ConflictingSetting,
    Code::ManagersNeedBothSides,
    Code::MissingDefinition,
    Code::NotRules,
    Code::RetriedUntilDefined,
    Code::SelectsNothing,
    Code::SeveralApplications,
    Code::UnknownApplication,
    Code::UnrenderedTemplate,
];

/// They are often right as they are, or say what the checkout cannot show. They are listed if the configuration asks.
const QUIET: [Code; 2] = [Code::GeneratesNothing, Code::WaveDoesNotWait];

/// Their fixes only respell a rule. A guess at another path, a narrower rule and a change to a sync need a person.
const SAFELY_FIXED: [Code; 11] = [
    Code::CurlyQuotes,
    Code::JqAssignment,
    Code::JqDoesNotCompile,
    Code::JqFailsSilently,
    Code::ManagerKey,
    Code::PointerMalformed,
    Code::PointerUnescapedSlash,
    Code::PointerWildcard,
    Code::RedundantRule,
    Code::SelectsNothing,
    Code::UnknownKey,
];

/// The verdict that a finding gives the rules that it is about.
pub(crate) fn verdict(finding: &Finding) -> Option<Verdict> {
    match finding.code {
        _ if finding.rules.is_empty() => None,
        Code::HidesCriticalField => Some(Verdict::TooBroad),
        Code::ErasesWholeResource if finding.severity != Severity::Error => Some(Verdict::TooBroad),
        Code::RedundantRule => Some(Verdict::Redundant),
        code if BREAKING.contains(&code) && finding.fails_check => Some(Verdict::Broken),
        _ => None,
    }
}

/// For a finding that gives no verdict. Nothing, for one that is never listed.
pub(crate) fn level(finding: &Finding) -> Option<Level> {
    // An app of apps rightly has Applications among its manifests.
    let is_child_application =
        finding.code == Code::NotAManifest && finding.severity != Severity::Error && !finding.fails_check;
    if is_child_application || ONLY_FOR_PASTES.contains(&finding.code) {
        None
    } else if QUIET.contains(&finding.code) {
        Some(Level::Allow)
    } else if finding.fails_check {
        Some(Level::Deny)
    } else if finding.severity == Severity::Warning {
        Some(Level::Warn)
    } else {
        Some(Level::Allow)
    }
}

pub(crate) fn is_safely_fixed(finding: &Finding) -> bool {
    // A name that is nearly a resource's may be meant for another, and a stray key can be anything.
    let needs_certainty = matches!(finding.code, Code::SelectsNothing | Code::UnknownKey);
    SAFELY_FIXED.contains(&finding.code) && (finding.fails_check || !needs_certainty)
}
