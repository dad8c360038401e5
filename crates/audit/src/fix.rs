//! Safe fixes. Each is made in a copy of its document, and kept only if its finding goes and no other comes.

use std::collections::BTreeMap;

use driftlens_model::{FindingCode, Input, apply_edits, audit::Level};

use crate::{
    Content,
    document::Document,
    find::Role,
    judge::{Candidate, Plan, Tally, Worker},
    policy::Policy,
    workers,
};

/// Each try judges the document again.
const MOST_TRIES: usize = 500;

/// A rule that has come to life may turn out to have these.
const HARMLESS: [FindingCode; 2] = [FindingCode::RedundantRule, FindingCode::ListPosition];

/// A file after its fixes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FixedFile {
    /// Its path in the checkout.
    pub path: String,
    /// All of its new text. Only the fixed lines differ.
    pub text: String,
    /// What was done.
    pub fixes: Vec<AppliedFix>,
}

/// One fix that was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AppliedFix {
    /// The finding that it did away with.
    pub code: FindingCode,
    /// Where that was, after the earlier fixes of its document.
    pub line: u32,
    /// What it did, with code between backticks.
    pub title: String,
}

struct FixedDocument {
    offset: usize,
    old_length: usize,
    text: String,
    fixes: Vec<AppliedFix>,
}

pub(crate) fn all(plan: &Plan<'_>) -> Vec<FixedFile> {
    // An Application that installs Argo CD is one document in two roles.
    let documents = plan
        .inventory
        .found
        .documents
        .chunk_by(|(_, left), (_, right)| (left.file, left.offset) == (right.file, right.offset));
    let documents = Vec::from_iter(documents);
    let batches = workers::in_batches(
        &documents,
        plan.options.threads,
        || Worker::new(plan),
        |worker, batch| {
            Vec::from_iter(batch.iter().filter_map(|roles| Some((roles[0].1.file, fix_document(worker, roles, plan)?))))
        },
    );
    let mut by_file = BTreeMap::<&str, Vec<FixedDocument>>::new();
    for (file, fixed) in batches.into_iter().flatten() {
        by_file.entry(file).or_default().push(fixed);
    }
    by_file.into_iter().filter_map(|(path, documents)| fixed_file(plan, path, documents)).collect()
}

fn fixed_file(plan: &Plan<'_>, path: &str, documents: Vec<FixedDocument>) -> Option<FixedFile> {
    let file = plan.inventory.checkout.file(path)?;
    let Content::Text(whole) = &file.content else { return None };
    let old = file.text()?;
    let mut fixed = FixedFile { path: path.into(), text: whole[..whole.len() - old.len()].into(), fixes: Vec::new() };
    let mut copied = 0;
    for document in documents {
        fixed.text.extend([&old[copied..document.offset], &document.text]);
        fixed.fixes.extend(document.fixes);
        copied = document.offset + document.old_length;
    }
    fixed.text += &old[copied..];
    Some(fixed)
}

fn fix_document<'a>(
    worker: &mut Worker<'a, '_>,
    roles: &[(Role, Document<'a>)],
    plan: &Plan<'a>,
) -> Option<FixedDocument> {
    let original = &roles[0].1;
    let offset = original.offset?;
    let mut judge = |text: &str| {
        let mut document = original.clone();
        document.text = text.to_owned().into();
        let mut all = Tally::default();
        for (role, _) in roles.iter().filter(|(role, _)| matches!(role, Role::Applications | Role::Settings)) {
            let tally = worker.judge(*role, &document);
            all.problems.extend(tally.problems);
            all.candidates.extend(tally.candidates);
        }
        all.candidates.retain(|candidate| is_wanted(candidate, &document, plan));
        all
    };
    let mut text = original.text.to_string();
    let mut fixes = Vec::new();
    let mut before = judge(&text);
    let mut next = 0;
    for _ in 0..MOST_TRIES {
        let Some(candidate) = before.candidates.get(next) else { break };
        let edited = apply_edits(&text, Input::Rules, &candidate.edits);
        let after = judge(&edited);
        next += 1;
        if is_better(candidate.code, &before, &after) && comment_count(&edited) >= comment_count(&text) {
            fixes.push(AppliedFix {
                code: candidate.code,
                line: candidate.location.line,
                title: candidate.title.clone(),
            });
            text = edited;
            before = after;
            next = 0;
        }
    }
    (!fixes.is_empty()).then_some(FixedDocument { offset, old_length: original.text.len(), text, fixes })
}

/// What is allowed is left as it is.
fn is_wanted(candidate: &Candidate<'_>, document: &Document<'_>, plan: &Plan<'_>) -> bool {
    let codes = Vec::from_iter(candidate.verdict.map(<&str>::from).into_iter().chain([candidate.code.as_str()]));
    let configured = plan.options.configuration.level(document.file, &codes);
    let line = (candidate.location.line + 1).saturating_sub(document.first_line);
    configured != Some(Level::Allow) && !Policy::is_allowed_in(&document.text, line, &codes)
}

/// A `#` inside a string counts too. It is the same before and after a fix, unless that removes it.
fn comment_count(text: &str) -> usize {
    text.lines().filter(|line| line.starts_with('#') || line.contains(" #")).count()
}

fn is_better(fixed: FindingCode, before: &Tally<'_>, after: &Tally<'_>) -> bool {
    let count = |tally: &Tally<'_>, code| tally.problems.iter().filter(|(own, _)| *own == code).count();
    let is_no_worse = |code: FindingCode| HARMLESS.contains(&code) || count(after, code) <= count(before, code);
    count(after, fixed) < count(before, fixed) && after.problems.iter().all(|(code, _)| is_no_worse(*code))
}
