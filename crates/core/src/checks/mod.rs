//! Findings. Each code has one file, named after it, with:
//!
//! - an opening comment, which is its entry in `docs/findings.md` and whose example is a test;
//! - `SCOPE`, which says what it looks at;
//! - `check`, which adds what it finds.
//!
//! The list of codes in `driftlens_model` declares these modules. The few that are declared below are shared by checks.

mod context;
mod impossible_selector;
mod jq_steps;
mod narrower;
mod near_miss;
mod pointer_mistake;
pub(crate) mod position;
mod schema_path;
mod string_data;
mod undefined_kinds;

use driftlens_model::FindingCode;

pub(crate) use self::context::{Analysis, Context};
use crate::finding::{Findings, PendingFinding, finding};

/// What a check looks at. That decides for which Applications it runs, and whether its silence means anything.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The texts and the scenario, whichever Application is in use.
    Text,
    /// One Application's rules and options, as they are written.
    Application,
    /// What its rules do to the manifests.
    Erasing,
    /// The comparison or the sync, which need desired.
    Sync,
}

macro_rules! declare_checks {
    ($($code:ident => $file:ident,)*) => {
        $(mod $file;)*

        pub(crate) fn scope(code: FindingCode) -> Scope {
            match code {
                $(FindingCode::$code => $file::SCOPE,)*
            }
        }

        fn run_one(code: FindingCode, context: &Context<'_>, findings: &mut Findings) {
            match code {
                $(FindingCode::$code => $file::check(context, findings),)*
            }
        }
    };
}

driftlens_model::with_finding_codes!(declare_checks);

/// How many findings of one code a report lists. One more says how many are left out.
const MOST_OF_A_CODE: usize = 100;

/// Runs the checks of these scopes.
pub(crate) fn run(context: &Context<'_>, is_wanted: impl Fn(Scope) -> bool) -> Vec<PendingFinding> {
    run_codes(context, |code| is_wanted(scope(code)))
}

pub(crate) fn run_codes(context: &Context<'_>, is_wanted: impl Fn(FindingCode) -> bool) -> Vec<PendingFinding> {
    let expected = &context.app.inputs.scenario.expect.findings;
    let mut all = Vec::new();
    for &code in FindingCode::ALL.iter().filter(|code| is_wanted(**code)) {
        let mut findings = Findings::new();
        run_one(code, context, &mut findings);
        for mut pending in findings.into_iter().map(|finding| finding.finish(code)) {
            pending.finding.fails_check &= !expected.iter().any(|listed| listed == code.as_str());
            all.push(pending);
        }
    }
    all
}

/// The findings as a report lists them: most serious first, then in the order of the text.
pub(crate) fn arrange(mut findings: Vec<PendingFinding>) -> Vec<PendingFinding> {
    let order =
        |pending: &PendingFinding| (pending.finding.severity, pending.finding.place.is_none(), pending.finding.place);
    findings.sort_by_key(|pending| (pending.finding.code, order(pending)));
    let mut listed = Vec::new();
    for of_one_code in findings.chunk_by(|left, right| left.finding.code == right.finding.code) {
        let (first, rest) = of_one_code.split_at(of_one_code.len().min(MOST_OF_A_CODE));
        listed.extend_from_slice(first);
        if let Some(PendingFinding { finding: next, .. }) = rest.first() {
            let message = format!(
                "From here on there are {} more findings like this one, past the limit of {MOST_OF_A_CODE}.",
                rest.len()
            );
            let mut summary = finding(next.severity, next.place, message).finish(next.code);
            summary.finding.fails_check = rest.iter().any(|pending| pending.finding.fails_check);
            summary.count = rest.len();
            listed.push(summary);
        }
    }
    listed.sort_by_key(order);
    listed
}
