//! The upgrade report, for people and for programs.

use driftlens_model::Place;
use driftlens_model::upgrade::{Unjudged, UpgradeChange, UpgradeCure, UpgradeEffect, UpgradeReport, UpgradeSubject};
use serde::Serialize;

use super::{advice, layout};

/// How many subjects of one change are printed, unless all are asked for.
const MOST_SUBJECTS: usize = 10;

/// The same for the Applications that one thing is left open for.
const MOST_APPLICATIONS: usize = 4;

/// Where a place is in the user's files.
#[derive(Serialize)]
pub struct FileLine {
    /// The file's name.
    pub file: String,
    /// From one.
    pub line: u32,
}

type Locate<'a> = &'a dyn Fn(Place) -> Option<FileLine>;

/// The report, with a `location` for each subject.
pub fn json(report: &UpgradeReport, locate: Locate<'_>) -> serde_json::Result<String> {
    let mut json = serde_json::to_value(report)?;
    for (index, change) in report.changes.iter().enumerate() {
        for (number, subject) in change.subjects.iter().enumerate() {
            json["changes"][index]["subjects"][number]["location"] =
                serde_json::to_value(subject.place.and_then(locate))?;
        }
    }
    serde_json::to_string_pretty(&json)
}

/// The changes, what was not judged, what was assumed, and the outcome. Like changes of several apps are printed as one.
pub fn text(report: &UpgradeReport, locate: Locate<'_>, prints_all: bool) -> String {
    let is_alike =
        |left: &UpgradeChange, right: &UpgradeChange| left.title == right.title && left.reasons == right.reasons;
    let groups = grouped(&report.changes, is_alike);
    let first_application = report.changes.iter().find_map(|change| change.application.as_ref());
    let mut applications = report.changes.iter().filter_map(|change| change.application.as_ref());
    let style =
        Style { locate, prints_all, names_applications: applications.any(|name| Some(name) != first_application) };

    let mut sections = Vec::from_iter(groups.iter().map(|group| style.change(group)));
    if !report.unjudged.is_empty() {
        let alike = grouped(&report.unjudged, |left, right| left.reason == right.reason);
        sections.push(format!("Not judged\n{}", String::from_iter(alike.iter().map(|group| style.unjudged(group)))));
    }
    if !report.assumptions.is_empty() {
        let lines = report.assumptions.iter().map(|sentence| layout::indented(1, sentence));
        sections.push(format!("Assumed\n{}", String::from_iter(lines)));
    }
    let counts = [UpgradeEffect::Worse, UpgradeEffect::Different, UpgradeEffect::Better]
        .map(|effect| format!("{} {}", groups.iter().filter(|group| group[0].effect == effect).count(), effect.word()));
    let counts = if groups.is_empty() { "no change".to_owned() } else { counts.join(", ") };
    sections.push(format!("Argo CD {} to {}: {counts}. {}\n", report.from, report.to, report.outcome.sentence()));
    sections.join("\n")
}

/// In the order of each group's first item.
fn grouped<T>(items: &[T], is_alike: impl Fn(&T, &T) -> bool) -> Vec<Vec<&T>> {
    let mut groups: Vec<Vec<&T>> = Vec::new();
    for item in items {
        match groups.iter_mut().find(|group| is_alike(group[0], item)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}

struct Style<'a> {
    locate: Locate<'a>,
    prints_all: bool,
    names_applications: bool,
}

impl Style<'_> {
    fn change(&self, group: &[&UpgradeChange]) -> String {
        let first = group[0];
        let mut text = format!("{}: {}\n", first.effect.word(), first.title);
        let subjects = group.iter().flat_map(|change| change.subjects.iter().map(move |subject| (*change, subject)));
        let total = subjects.clone().count();
        let shown = if self.prints_all { total } else { total.min(MOST_SUBJECTS) };
        for (change, subject) in subjects.take(shown) {
            // What is neither worse nor better is often the same for each resource.
            let is_brief =
                change.effect == UpgradeEffect::Different && total > 3 && !std::ptr::eq(subject, &first.subjects[0]);
            text += &self.subject(change, subject, is_brief && !self.prints_all);
        }
        if shown < total {
            text += &format!("  and {} more, which `--all` lists\n", total - shown);
        }
        for reason in &first.reasons {
            text += &layout::indented(1, &format!("Reason (since {}): {}", reason.since, reason.summary));
        }
        let offers =
            Vec::from_iter(group.iter().flat_map(|change| change.cures.iter().map(move |cure| (*change, cure))));
        let is_same = |left: &UpgradeCure, right: &UpgradeCure| {
            left.cure.title == right.cure.title && left.timing == right.timing
        };
        for alike in grouped(&offers, |left, right| is_same(left.1, right.1)) {
            text += &self.cure(&alike, group.len());
        }
        text
    }

    fn subject(&self, change: &UpgradeChange, subject: &UpgradeSubject, is_brief: bool) -> String {
        let mut heading = subject.name.clone();
        if self.names_applications
            && let Some(application) = &change.application
        {
            heading += &format!(" in `{application}`");
        }
        if let Some(FileLine { file, line }) = subject.place.and_then(self.locate) {
            heading += &format!(" ({file}:{line})");
        }
        let mut text = layout::indented(1, &heading);
        if !is_brief {
            text.extend(subject.fields.iter().chain(&subject.detail).map(|line| layout::indented(2, line)));
        }
        text
    }

    /// One cure, as each of some Applications has it.
    fn cure(&self, offers: &[&(&UpgradeChange, &UpgradeCure)], change_count: usize) -> String {
        let (_, UpgradeCure { cure, timing }) = offers[0];
        let proof = if cure.verified { "verified" } else { "not verified" };
        let names = Vec::from_iter(offers.iter().filter_map(|(change, _)| change.application.as_deref()));
        let whose = if offers.len() < change_count { format!(" for {}", self.listed(&names)) } else { String::new() };
        let mut text = layout::indented(
            1,
            &format!(
                "Cure{whose}: {}, {} ({proof}). {} {}",
                cure.title,
                timing.phrase(),
                cure.summary,
                cure.side_effects
            ),
        );
        let mut snippets = Vec::from_iter(offers.iter().map(|(_, offered)| offered.cure.snippet.as_str()));
        snippets.sort_unstable();
        snippets.dedup();
        let shown = if self.prints_all { snippets.len() } else { MOST_SUBJECTS };
        text.extend(snippets.iter().take(shown).map(|snippet| advice::snippet(3, snippet)));
        text + &advice::warning(2, offers.iter().find_map(|(_, offered)| offered.cure.warning.as_ref()))
    }

    fn unjudged(&self, group: &[&Unjudged]) -> String {
        let names = Vec::from_iter(group.iter().filter_map(|open| open.application.as_deref()));
        let whose = if names.is_empty() { String::new() } else { format!("In {}: ", self.listed(&names)) };
        layout::indented(1, &format!("{whose}{}", group[0].reason))
    }

    fn listed(&self, names: &[&str]) -> String {
        let shown = if self.prints_all { names.len() } else { names.len().min(MOST_APPLICATIONS) };
        let text = Vec::from_iter(names[..shown].iter().map(|name| format!("`{name}`"))).join(", ");
        if shown < names.len() { format!("{text} and {} more", names.len() - shown) } else { text }
    }
}
