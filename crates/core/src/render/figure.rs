//! What a static picture of a scenario holds, whatever its format.

use std::ops::Range;

use driftlens_manifest::LineIndex;
use driftlens_model::{Cell, Count, Input, Report, RuleId, RuleSource, Scenario, Severity};
use driftlens_secrets::Secrets;

use crate::support::words::{code, list};

/// A scenario's texts with their struck lines, its truth table, its verdict and its findings. All of it is masked.
pub struct Figure {
    pub(super) title: String,
    pub(super) listings: Vec<Listing>,
    /// The truth table, its head first and all rules together last. Empty where it has no column.
    pub(super) table: Vec<Vec<String>>,
    /// The verdict, the differences and the findings, with code between backticks.
    pub(super) remarks: Vec<String>,
    pub(super) argocd_version: String,
}

/// One input.
pub(super) struct Listing {
    pub(super) input: Input,
    pub(super) heading: &'static str,
    pub(super) lines: Vec<Line>,
}

#[derive(Default)]
pub(super) struct Line {
    pub(super) pieces: Vec<Piece>,
    /// Names the rule that stands on it, or those that erase what starts on it.
    pub(super) note: String,
}

pub(super) struct Piece {
    pub(super) text: String,
    pub(super) is_struck: bool,
}

impl Figure {
    /// `report` has its messages masked already. The texts are masked here.
    pub fn new(scenario: &Scenario, report: &Report, secrets: &Secrets) -> Self {
        let shown = [Input::Output, Input::Rules, Input::Desired, Input::Live];
        let inputs = shown.into_iter().filter(|input| !scenario.text(*input).trim().is_empty());
        Self {
            title: secrets.mask(&scenario.title).into_owned(),
            listings: inputs.map(|input| listing(scenario, input, report, secrets)).collect(),
            table: table(report),
            remarks: remarks(report),
            argocd_version: report.argocd_version.clone(),
        }
    }
}

fn listing(scenario: &Scenario, input: Input, report: &Report, secrets: &Secrets) -> Listing {
    let text = scenario.text(input).trim_end();
    let index = LineIndex::new(text);
    let sides = report.resources.iter().flat_map(|resource| resource.live.iter().chain(&resource.desired));
    let mut erased: Vec<_> = sides.flat_map(|side| &side.erased).filter(|node| node.place.input == input).collect();
    erased.sort_by_key(|node| node.place);
    let struck = erased.iter().map(|node| index.offset(text, node.place.start())..index.offset(text, node.place.end()));
    let mut lines = lines(text, &Vec::from_iter(struck), secrets);

    let mut rules_by_line = vec![Vec::new(); lines.len()];
    let written = report.rules.iter().filter_map(|rule| Some((rule.place?, std::slice::from_ref(&rule.id))));
    for (place, rules) in written.chain(erased.iter().map(|node| (node.place, &node.rules[..]))) {
        if place.input == input
            && let Some(noted) = rules_by_line.get_mut(place.line as usize - 1)
        {
            noted.extend(rules);
        }
    }
    for (line, rules) in lines.iter_mut().zip(rules_by_line) {
        line.note = rule_names(rules, report);
    }
    let heading = match input {
        Input::Rules => "Rules",
        Input::Live if scenario.desired.is_empty() => "Manifest",
        Input::Live => "Live, in the cluster",
        Input::Desired => "Desired, in Git",
        Input::Crds => "Definitions",
        Input::Output => "What was printed",
    };
    Listing { input, heading, lines }
}

/// `struck` is in the order of the text. Indentation is never struck.
fn lines(text: &str, mut struck: &[Range<usize>], secrets: &Secrets) -> Vec<Line> {
    let masked = secrets.masked(text);
    let mut lines = Vec::new();
    let mut start = 0;
    for written in text.split_inclusive('\n') {
        let content = written.trim_end();
        let end = start + content.len();
        let mut line = Line::default();
        let mut at = start;
        let mut take_to = |limit: usize, is_struck: bool| {
            let limit = limit.min(end);
            if limit > at {
                line.pieces.push(Piece { text: masked.slice(at..limit).into_owned(), is_struck });
                at = limit;
            }
        };
        while struck.first().is_some_and(|range| range.end <= start) {
            struck = &struck[1..];
        }
        let indented = end - content.trim_start().len();
        for range in struck.iter().take_while(|range| range.start < end) {
            take_to(range.start.max(indented), false);
            take_to(range.end, true);
        }
        take_to(end, false);
        lines.push(line);
        start += written.len();
    }
    lines
}

fn is_built_in(id: RuleId, report: &Report) -> bool {
    let found = report.rules.binary_search_by_key(&id, |rule| rule.id);
    found.is_ok_and(|at| report.rules[at].source == RuleSource::BuiltIn)
}

/// "rule 1", "rules 1 and 2", "built in", or nothing.
fn rule_names(mut rules: Vec<RuleId>, report: &Report) -> String {
    if rules.is_empty() {
        return String::new();
    }
    rules.retain(|id| !is_built_in(*id, report));
    rules.sort();
    rules.dedup();
    match rules[..] {
        [] => "built in".into(),
        [only] => format!("rule {only}"),
        _ => format!("rules {}", list(rules)),
    }
}

fn table(report: &Report) -> Vec<Vec<String>> {
    let table = &report.table;
    if table.columns.is_empty() {
        return Vec::new();
    }
    let row = |name: String, cells: &[Cell], counts: &[Count]| {
        [name].into_iter().chain(cells.iter().zip(counts).map(|(cell, count)| cell.label(*count))).collect()
    };
    let mut rows =
        vec![["Rule".to_owned()].into_iter().chain(table.columns.iter().map(|it| it.text.clone())).collect()];
    for rule in &table.rows {
        let path = Vec::from_iter(rule.path.lines().map(str::trim)).join(" ");
        let name = if is_built_in(rule.rule, report) {
            format!("{path} (built in)")
        } else {
            format!("{}. {path}", rule.rule)
        };
        rows.push(row(name, &rule.cells, &rule.counts));
    }
    rows.push(row("All rules together".into(), &table.combined, &table.combined_counts));
    rows
}

fn remarks(report: &Report) -> Vec<String> {
    let mut remarks = Vec::new();
    if let Some(app) = &report.app {
        let mut verdict = format!("The app is {}", app.status);
        if app.status_without_rules != app.status {
            verdict += &format!(", and {} without the rules", app.status_without_rules);
        }
        remarks.push(verdict + ".");
        remarks.extend(app.unknown_because.clone());
    }
    for resource in &report.resources {
        for difference in resource.comparison.iter().flat_map(|comparison| &comparison.differences) {
            let value = |value: &Option<String>| value.as_ref().map_or("absent".into(), code);
            let mut sentence =
                format!("{} of {} is {}", code(&difference.field), code(resource), value(&difference.live));
            sentence += &format!(" in the cluster, and {} with Git applied", value(&difference.predicted));
            if !difference.hidden_by.is_empty() {
                sentence += &format!(" (hidden: {})", rule_names(difference.hidden_by.clone(), report));
            }
            remarks.push(sentence + ".");
        }
    }
    remarks.extend(report.table.unknown_because.clone());
    for finding in report.findings.iter().filter(|finding| finding.severity != Severity::Note) {
        let label = if finding.severity == Severity::Error { "Error" } else { "Warning" };
        remarks.push(format!("{label}: {}", finding.message));
    }
    remarks
}
