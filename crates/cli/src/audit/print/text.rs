//! For a terminal: the summary, each problem in full, and then one line for every other rule.

use driftlens_model::audit::{AuditReport, Level, NewlyHidden, Skipped, Verdict};

use super::problem::{self, Problem, first_few, level_word, place_name, rule_text, scope};
use super::summary;
use crate::output::layout::{columns, counted, indented, one_line};

/// How many places, apps or files of a list are named without `--all`.
const SHORT_LIST: usize = 5;
/// After more lines the summary has scrolled away, and the outcome is said again.
const SCREEN_LINES: usize = 40;

const BOLD: &str = "\u{1b}[1m";
const RED: &str = "\u{1b}[1;31m";
const YELLOW: &str = "\u{1b}[1;33m";
const PLAIN: &str = "\u{1b}[0m";

/// What the command line asked for.
#[derive(Clone, Copy)]
pub struct Asked {
    /// Whether no list is cut short.
    pub all: bool,
    /// Whether Helm and Kustomize were tried.
    pub render: bool,
}

/// The whole report.
pub fn report(report: &AuditReport, asked: Asked) -> String {
    let most = if asked.all { usize::MAX } else { SHORT_LIST };
    let problems = problem::all(report);
    let (open, fine) = problems.split_at(problems.partition_point(|problem| problem.level != Level::Allow));
    let mut sections = vec![head(report, &problems)];
    sections.extend(report.newly_hidden.as_deref().map(|hidden| newly_hidden(report, hidden, most)));
    sections.extend(open.iter().map(|problem| in_full(problem, most)));
    sections.push(other_rules(fine));
    sections.push(notes(fine, asked.all));
    sections.push(compare_options(report, if asked.all { most } else { 1 }));
    sections.push(skipped(report, most));
    sections.push(help(report, asked));
    sections.retain(|section| !section.is_empty());
    let mut text = sections.join("\n");
    if text.lines().count() > SCREEN_LINES {
        text += &format!("\n{BOLD}{}{PLAIN}\n", summary::outcome(report, &problems));
    }
    text
}

/// The summary alone.
pub(super) fn head(report: &AuditReport, problems: &[Problem<'_>]) -> String {
    let counts: String = summary::counts(report).iter().map(|line| indented(1, line)).collect();
    format!("{BOLD}{}{PLAIN}\n{counts}", summary::outcome(report, problems))
}

fn section(title: &str, body: &str) -> String {
    if body.is_empty() {
        return String::new();
    }
    let body: String = body.lines().map(|line| format!("  {line}\n")).collect();
    format!("{BOLD}{title}{PLAIN}\n{body}")
}

fn newly_hidden(report: &AuditReport, hidden: &[NewlyHidden], most: usize) -> String {
    if hidden.is_empty() {
        return "No ignore rule hides anything new.\n".into();
    }
    let row = |hidden: &NewlyHidden| {
        let row = &report.rules[hidden.rule];
        vec![row.verdict.to_string(), rule_text(row), scope(row), first_few(&hidden.apps, most, String::clone)]
    };
    section("Newly hidden", &columns(&Vec::from_iter(hidden.iter().map(row))))
}

fn in_full(problem: &Problem<'_>, most: usize) -> String {
    let colour = if problem.level == Level::Deny { RED } else { YELLOW };
    let mut text = format!("{colour}{}[{}]{PLAIN}: ", level_word(problem.level), problem.code);
    match problem.rule {
        Some(row) => {
            text += &format!("{BOLD}{}{PLAIN} on {}\n", one_line(&rule_text(row)), one_line(&scope(row)));
            text += &indented(1, problem.message);
        }
        None => text += &indented(0, problem.message),
    }
    let places = problem.open_places();
    for place in places.iter().take(most) {
        text += &indented(1, &format!("--> {}", place_name(place)));
    }
    if places.len() > most {
        text += &format!("      and {} more\n", places.len() - most);
    }
    let apps = problem.open_apps();
    if !apps.is_empty() {
        text += &indented(1, &format!("{}: {}", counted(apps.len(), "app"), first_few(apps, most, String::clone)));
    }
    text
}

fn other_rules(fine: &[Problem<'_>]) -> String {
    let mut rows = Vec::new();
    for problem in fine {
        let Some(row) = problem.rule else { continue };
        let verdict = if problem.is_accepted() { format!("{} (accepted)", problem.code) } else { problem.code.into() };
        // The rule is last, since one long expression would push all columns after it off the screen.
        let rule = format!("{} on {}", rule_text(row), scope(row));
        rows.push(vec![verdict, counted(row.apps.len(), "app"), first_few(&problem.places, 1, place_name), rule]);
    }
    section("Rules that pass", &columns(&rows))
}

/// Findings that need no action.
fn notes(fine: &[Problem<'_>], all: bool) -> String {
    let notes = Vec::from_iter(fine.iter().filter(|problem| problem.rule.is_none()));
    let most = if all { usize::MAX } else { SHORT_LIST };
    let mut body = String::new();
    for note in notes.iter().take(most) {
        body += &indented(0, &format!("{}: {}", note.code, note.message));
        body += &indented(1, &format!("--> {}", first_few(&note.places, if all { most } else { 1 }, place_name)));
    }
    if notes.len() > most {
        body += &format!("and {} more; --all lists them\n", notes.len() - most);
    }
    section("Notes and accepted findings", &body)
}

fn compare_options(report: &AuditReport, most: usize) -> String {
    let rows = report.compare_options.iter();
    let rows = rows.map(|option| vec![option.text.clone(), first_few(&option.places, most, place_name)]);
    section("compare-options annotations", &columns(&Vec::from_iter(rows)))
}

/// Files with one reason stand together, so that a thousand templates do not hide one unreadable folder.
fn skipped(report: &AuditReport, most: usize) -> String {
    let mut files = Vec::from_iter(report.skipped.iter().filter(|file| file.level == Level::Allow));
    files.sort_by_key(|file| &file.reason);
    let mut body = String::new();
    for group in files.chunk_by(|left, right| left.reason == right.reason) {
        body += &indented(0, &group[0].reason);
        for Skipped { file, .. } in group.iter().take(most) {
            body += &indented(1, file);
        }
        if group.len() > most {
            body += &format!("  and {} more; --all lists them\n", group.len() - most);
        }
    }
    section("Skipped files", &body)
}

fn help(report: &AuditReport, asked: Asked) -> String {
    let mut lines = String::new();
    let unrendered = report.summary.need_rendering;
    if !asked.render && unrendered > 0 && report.rules_with(Verdict::NeedsLive) > 0 {
        let apps = counted(unrendered, "more app");
        lines += &format!("help: --render runs Helm and Kustomize for the manifests of {apps}.\n");
    }
    if report.fails() {
        lines += "help: `# driftlens: allow CODE: REASON` above a line accepts one error, and --write-baseline all.\n";
    }
    lines
}
