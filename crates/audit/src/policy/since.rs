//! What one state of a repository hides that an earlier one did not.

use std::collections::{BTreeMap, BTreeSet};

use driftlens_core::repository::{Glob, rule_covers};
use driftlens_model::{
    Purpose, RuleSource, Selector,
    audit::{AuditReport, NewlyHidden, RuleRow, Verdict},
};

use super::Baseline;

/// Fills in [`AuditReport::newly_hidden`], and accepts every problem that the earlier audit had too.
pub fn compare_with_earlier(report: &mut AuditReport, earlier: &AuditReport) {
    Baseline::of(earlier).apply(report);
    // Both hold indices of the earlier rules.
    let mut global = Vec::new();
    let mut by_app = BTreeMap::<&str, Vec<usize>>::new();
    // A rule that was redundant hid its fields all the same.
    for (at, row) in earlier.rules.iter().enumerate().filter(|(_, row)| hides(row) || row.verdict == Verdict::Redundant)
    {
        if row.source == RuleSource::ArgocdCm {
            global.push(at);
        } else {
            owners(row).for_each(|owner| by_app.entry(owner).or_default().push(at));
        }
    }
    let mut newly_hidden = Vec::new();
    for (rule, row) in report.rules.iter().enumerate().filter(|(_, row)| hides(row)) {
        let is_covered = |rows: &Vec<usize>| rows.iter().any(|at| covers(&earlier.rules[*at], row));
        if is_covered(&global) {
            continue;
        }
        let mut new_owners = Vec::from_iter(owners(row).filter(|owner| !by_app.get(owner).is_some_and(is_covered)));
        if new_owners.is_empty() && has_new_namesake(row, &earlier.rules, &by_app) {
            new_owners.extend(owners(row));
        }
        if !new_owners.is_empty() || row.source == RuleSource::ArgocdCm {
            let apps =
                if row.apps.is_empty() { Vec::new() } else { new_owners.into_iter().map(str::to_owned).collect() };
            newly_hidden.push(NewlyHidden { rule, apps });
        }
    }
    report.newly_hidden = Some(newly_hidden);
}

/// The apps of several clusters often have one name. Then only the number of files shows that one more has the rule.
fn has_new_namesake(row: &RuleRow, earlier: &[RuleRow], by_app: &BTreeMap<&str, Vec<usize>>) -> bool {
    let now = files(row).len();
    if now <= row.apps.len() {
        return false;
    }
    let of_owners = BTreeSet::from_iter(owners(row).filter_map(|owner| by_app.get(owner)).flatten());
    let covering = of_owners.into_iter().map(|at| &earlier[*at]).filter(|wide| covers(wide, row));
    let before = BTreeSet::from_iter(covering.flat_map(files));
    now > before.len()
}

fn files(row: &RuleRow) -> BTreeSet<&str> {
    row.places.iter().map(|place| place.file.as_str()).collect()
}

fn hides(row: &RuleRow) -> bool {
    row.purpose == Purpose::IgnoreDifferences
        && matches!(row.verdict, Verdict::TooBroad | Verdict::NeedsLive | Verdict::Ok)
}

/// Its apps, or else the files that have it.
fn owners(row: &RuleRow) -> impl Iterator<Item = &str> {
    let places = if row.apps.is_empty() { &row.places[..] } else { &[] };
    row.apps.iter().map(String::as_str).chain(places.iter().map(|place| place.file.as_str()))
}

fn covers(wide: &RuleRow, narrow: &RuleRow) -> bool {
    selects_all_of(&wide.selector, &narrow.selector)
        && rule_covers((wide.rule_type, &wide.text), (narrow.rule_type, &narrow.text))
}

fn selects_all_of(wide: &Selector, narrow: &Selector) -> bool {
    let matches = |pattern: &str, text: &str| pattern == text || Glob::new(pattern).matches(text);
    matches(&wide.kind, &narrow.kind)
        && matches(&wide.group, &narrow.group)
        && (wide.name.is_empty() || wide.name == narrow.name)
        && (wide.namespace.is_empty() || wide.namespace == narrow.namespace)
}
