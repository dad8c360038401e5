//! No fix is offered before it has been made, in a copy of the scenario, and has done away with its finding.

use std::rc::Rc;

use driftlens_model::{Edit, Severity};

use super::Draft;

/// Each try is an evaluation, so one scenario gets only so many.
pub(super) const MOST_TRIES: usize = 40;

/// Findings that say a rule still does not work. A fix must not trade its own finding for one of these.
const STILL_BROKEN: [&str; 8] = [
    "erases-whole-resource",
    "jq-does-not-compile",
    "jq-fails-silently",
    "jq-timeout",
    "path-not-found",
    "pointer-malformed",
    "pointer-wildcard",
    "unreadable-yaml",
];

/// The edits that were tried on one scenario, each with the findings that it left. Findings often share a fix.
pub(crate) type Tried = Vec<(Vec<Edit>, Rc<[Draft]>)>;

fn count(drafts: &[Draft], test: &dyn Fn(&str, Severity) -> bool) -> usize {
    drafts.iter().filter(|draft| test(draft.finding.code.as_str(), draft.finding.severity)).count()
}

/// Gives each finding the first of its candidates that makes it go and breaks nothing. Fails with the next edits
/// that have to be tried for that.
pub(crate) fn choose_fixes(drafts: &mut [Draft], tried: &Tried) -> Result<(), Vec<Edit>> {
    let mut tries = 0..MOST_TRIES;
    for at in 0..drafts.len() {
        let (candidates, own) = (std::mem::take(&mut drafts[at].candidates), &drafts[at].finding);
        let is_same = |code: &str, severity| code == own.code.as_str() && severity == own.severity;
        let is_error = |_: &str, severity| severity == Severity::Error;
        let is_broken = |code: &str, severity| STILL_BROKEN.contains(&code) && severity != Severity::Note;
        // A fix to a key or a selector brings rules to life, and their own faults are not the fix's.
        let rewrites_rule = STILL_BROKEN.contains(&own.code.as_str()) || own.code.as_str() == "list-position";
        let mut chosen = None;
        for ((title, edits), _) in candidates.into_iter().zip(&mut tries) {
            let Some((_, after)) = tried.iter().find(|(known, _)| *known == edits) else { return Err(edits) };
            let allowed_broken = count(drafts, &is_broken) - usize::from(is_broken(own.code.as_str(), own.severity));
            if count(after, &is_same) < count(drafts, &is_same)
                && count(after, &is_error) <= count(drafts, &is_error)
                && (!rewrites_rule || count(after, &is_broken) <= allowed_broken)
            {
                chosen = Some((title, edits));
                break;
            }
        }
        (drafts[at].finding.fix_title, drafts[at].finding.fix) = chosen.unzip();
    }
    Ok(())
}
