//! From a tally to the report: like things merged, the configuration applied, the worst first.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use driftlens_model::{
    FindingCode, RuleType, Severity,
    audit::{AuditFinding, AuditPlace, AuditReport, CompareOption, Level, RuleRow, Skipped, Summary, Verdict},
};

use crate::{
    checkout::Location,
    find::Skip,
    judge::{Evidence, Plan, Reason, Tally, Written},
    policy::{ALLOW_COMMENT, Policy, RENDER_FAILED, UNCHECKED_RULES},
};

pub(crate) fn build<'a>(mut tally: Tally<'a>, plan: &Plan<'a>) -> AuditReport {
    let inventory = &plan.inventory;
    let policy = Policy::new(inventory.checkout, &plan.options.configuration);
    // Settings outside the audited paths count for the apps, and get no rows.
    tally.rules.retain(|(location, _), _| inventory.is_audited(location.file));
    for (location, message) in faulty_comments(&tally, plan, &policy) {
        tally.remark((ALLOW_COMMENT, message, location), Severity::Warning, Level::Warn, "");
    }
    let mut report = AuditReport {
        summary: Summary { files: inventory.audited_files, ..tally.summary },
        rules: rows(&tally, &policy),
        findings: findings(&tally, &policy),
        skipped: skipped(&tally, &policy),
        compare_options: compare_options(&inventory.found.compare_options),
        newly_hidden: None,
    };
    mask_quoted_secrets(&mut report, plan);
    report
}

/// The `# driftlens:` comments that allow nothing, in the files that have been judged.
fn faulty_comments<'a>(tally: &Tally<'a>, plan: &Plan<'a>, policy: &Policy<'_>) -> Vec<(Location<'a>, String)> {
    let mut found = BTreeSet::new();
    for ((at, _), evidence) in &tally.rules {
        let Some((verdict, reason)) = verdict(evidence) else { continue };
        found.extend(codes(verdict, &reason).into_iter().map(|code| (at.file, at.line, code)));
    }
    found.extend(tally.remarks.keys().map(|(code, _, at)| (at.file, at.line, *code)));
    let unchecked = tally.skips.iter().filter(|skip| skip.has_unchecked_rules).map(|skip| skip.location);
    found.extend(unchecked.map(|at| (at.file, at.line, UNCHECKED_RULES)));

    let mut files = BTreeSet::from_iter(plan.inventory.found.documents.iter().map(|(_, document)| document.file));
    files.extend(found.iter().map(|(file, ..)| *file).filter(|file| plan.inventory.is_audited(file)));
    let in_file = |file| {
        policy.faulty_comments(file, |line, code| {
            // A run with more manifests may need the comment.
            let is_open = found.contains(&(file, line, Verdict::NeedsLive.into()))
                || (code == RENDER_FAILED && tally.summary.need_rendering > 0);
            is_open || found.contains(&(file, line, code))
        })
    };
    files.into_iter().flat_map(in_file).collect()
}

/// The names that a rule's verdict goes by, the most specific last.
fn codes(verdict: Verdict, reason: &Reason) -> Vec<&'static str> {
    [verdict.into()].into_iter().chain(reason.code.map(FindingCode::as_str)).collect()
}

/// A jq expression can compare with a Secret's value, and messages repeat the expression.
fn mask_quoted_secrets(report: &mut AuditReport, plan: &Plan<'_>) {
    if !report.rules.iter().any(|row| row.rule_type == RuleType::JqPathExpression) {
        return;
    }
    let secrets = plan.secrets();
    let expressions = report.rules.iter_mut().filter(|row| row.rule_type == RuleType::JqPathExpression);
    for row in expressions {
        row.text = secrets.mask_without_numbers(&row.text).into_owned();
    }
    let of_rules = report.rules.iter_mut().map(|row| &mut row.message);
    for message in of_rules.chain(report.findings.iter_mut().map(|finding| &mut finding.message)) {
        *message = secrets.mask_without_numbers(message).into_owned();
    }
}

fn default_level(verdict: Verdict) -> Level {
    match verdict {
        Verdict::Broken | Verdict::TooBroad => Level::Deny,
        Verdict::Redundant | Verdict::Dead => Level::Warn,
        Verdict::NeedsLive | Verdict::Ok => Level::Allow,
    }
}

/// A global rule is judged with no manifest, and only later seen to erase something in an app.
fn verdict(evidence: &Evidence) -> Option<(Verdict, Reason)> {
    match evidence.verdict() {
        Some((Verdict::NeedsLive, _)) | None if evidence.erases => {
            Some((Verdict::Ok, Reason { code: None, message: "It erases something in a manifest.".into() }))
        }
        other => other.map(|(verdict, reason)| (verdict, reason.clone())),
    }
}

fn rows(tally: &Tally<'_>, policy: &Policy<'_>) -> Vec<RuleRow> {
    let mut merged = BTreeMap::<(&Written, Verdict), (Reason, BTreeSet<&String>, Vec<AuditPlace>)>::new();
    for ((location, written), evidence) in &tally.rules {
        let Some((verdict, reason)) = verdict(evidence) else { continue };
        let place = policy.place(*location, &codes(verdict, &reason), default_level(verdict));
        let (_, apps, places) = merged.entry((written, verdict)).or_insert((reason, BTreeSet::new(), Vec::new()));
        apps.extend(&evidence.apps);
        places.push(place);
    }
    let mut rows = Vec::from_iter(merged.into_iter().map(|((written, verdict), (reason, apps, places))| RuleRow {
        text: written.text.clone(),
        rule_type: written.rule_type,
        selector: written.selector(),
        purpose: written.purpose,
        source: written.source,
        verdict,
        code: reason.code.map(|code| code.as_str().into()),
        message: reason.message,
        apps: apps.into_iter().cloned().collect(),
        places,
    }));
    rows.sort_by_cached_key(|row| (row.level(), row.verdict, Reverse(row.places.len()), position(&row.places)));
    rows
}

fn position(places: &[AuditPlace]) -> Option<(String, u32, u32)> {
    places.first().map(|place| (place.file.clone(), place.line, place.column))
}

/// A place that many apps share is listed once for each code, with the first app's message.
fn findings(tally: &Tally<'_>, policy: &Policy<'_>) -> Vec<AuditFinding> {
    let mut merged = BTreeMap::<(&str, &str), (Severity, BTreeSet<&String>, Vec<AuditPlace>)>::new();
    let mut first_at = BTreeMap::new();
    for ((code, message, location), remark) in &tally.remarks {
        let place = policy.place(*location, &[code], remark.level);
        if place.level == Level::Allow && place.accepted.is_none() {
            continue;
        }
        let (first_message, first_apps) = *first_at.entry((*code, *location)).or_insert((message, &remark.apps));
        let is_repeat = first_message != message && first_apps.is_disjoint(&remark.apps) && !remark.apps.is_empty();
        let key = (*code, if is_repeat { first_message.as_str() } else { message.as_str() });
        let (_, apps, places) = merged.entry(key).or_insert((remark.severity, BTreeSet::new(), Vec::new()));
        apps.extend(&remark.apps);
        if !is_repeat {
            places.push(place);
        }
    }
    let mut findings =
        Vec::from_iter(merged.into_iter().map(|((code, message), (severity, apps, places))| AuditFinding {
            code: code.into(),
            severity,
            message: message.into(),
            apps: apps.into_iter().cloned().collect(),
            places,
        }));
    findings.sort_by_cached_key(|finding| {
        (finding.level(), finding.severity, finding.code.clone(), position(&finding.places))
    });
    findings
}

/// Each file once, with its first reason.
fn skipped(tally: &Tally<'_>, policy: &Policy<'_>) -> Vec<Skipped> {
    let mut by_file = BTreeMap::<&str, Vec<&Skip<'_>>>::new();
    for skip in tally
        .skips
        .iter()
        .filter(|skip| skip.has_unchecked_rules || !tally.rendered_charts.has_template(skip.location.file))
    {
        by_file.entry(skip.location.file).or_default().push(skip);
    }
    let describe = |(file, skips): (&str, Vec<&Skip<'_>>)| {
        let unchecked = skips.iter().filter(|skip| skip.has_unchecked_rules);
        let worst = unchecked
            .map(|skip| policy.place(skip.location, &[UNCHECKED_RULES], Level::Deny))
            .min_by_key(|place| (place.level, place.line));
        let reason = &skips[0].reason;
        Skipped {
            file: file.into(),
            line: worst.as_ref().map_or(skips[0].location.line, |place| place.line),
            reason: if worst.is_some() {
                format!("{reason} It has ignore rules that could not be checked.")
            } else {
                reason.clone()
            },
            has_unchecked_rules: worst.is_some(),
            level: worst.map_or(Level::Allow, |place| place.level),
        }
    };
    let mut skipped = Vec::from_iter(by_file.into_iter().map(describe));
    skipped.sort_by_key(|skipped| skipped.level);
    skipped
}

fn compare_options(found: &[(&str, Location<'_>)]) -> Vec<CompareOption> {
    let mut places = BTreeMap::<&str, Vec<AuditPlace>>::new();
    for (text, Location { file, line, column }) in found.iter().copied() {
        places.entry(text).or_default().push(AuditPlace {
            file: file.into(),
            line,
            column,
            level: Level::Allow,
            accepted: None,
        });
    }
    places.into_iter().map(|(text, places)| CompareOption { text: text.into(), places }).collect()
}
