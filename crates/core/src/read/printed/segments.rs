//! Cuts a block of lines where one sort of text ends and another starts. Each line is looked at a few times at most.

use super::{
    diff_text,
    known_errors::looks_like_error,
    lines::{Line, dedent},
    status,
};

/// What sort of text some lines are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    /// One document of YAML or JSON, which may be broken.
    Document,
    /// The output of a diff program.
    Diff,
    /// The tables of `argocd app get` or `argocd app sync`.
    Table,
    /// An error.
    Error,
    /// Anything else.
    Prose,
}

pub(crate) struct Segment {
    pub(crate) sort: Sort,
    /// Neither the first nor the last is blank.
    pub(crate) lines: Vec<Line>,
}

pub(crate) fn segments(lines: &[Line]) -> Vec<Segment> {
    let mut all = Vec::new();
    for mut segment in at_margin(lines) {
        // What is indented below a sentence can be of any sort.
        if segment.sort == Sort::Document && dedent(&mut segment.lines) {
            all.extend(at_margin(&segment.lines));
        } else {
            all.push(segment);
        }
    }
    all
}

fn at_margin(mut rest: &[Line]) -> Vec<Segment> {
    let mut segments = Vec::new();
    while let Some(first) = rest.first() {
        if first.is_blank() || (is_separator(first) && !diff_text::starts(rest)) {
            rest = &rest[1..];
            continue;
        }
        let (sort, length) = first_segment(rest);
        let (own, after) = rest.split_at(length.max(1));
        let written = own.iter().rposition(|line| !line.is_blank()).map_or(1, |last| last + 1);
        segments.push(Segment { sort, lines: own[..written].to_vec() });
        rest = after;
    }
    segments
}

fn first_segment(lines: &[Line]) -> (Sort, usize) {
    let until = |ends: &dyn Fn(&[Line]) -> bool| (1..lines.len()).find(|at| ends(&lines[*at..])).unwrap_or(lines.len());
    if diff_text::starts(lines) {
        (Sort::Diff, diff_text::length(lines))
    } else if status::starts_table(lines) {
        (Sort::Table, until(&starts_other_output))
    } else if is_yaml(&lines[0]) {
        let length = document_length(lines);
        let has_added_line = lines[..length].iter().any(|line| line.text.starts_with('+'));
        (if has_added_line { Sort::Diff } else { Sort::Document }, length)
    } else if looks_like_error(&lines[0].text) {
        (Sort::Error, until(&|rest| rest[0].is_blank() || starts_other_output(rest) || status::starts_table(rest)))
    } else {
        let is_yaml_at_margin = |line: &Line| line.indentation() == 0 && is_yaml(line);
        let length = until(&|rest| {
            rest[0].is_blank() || is_yaml_at_margin(&rest[0]) || diff_text::starts(rest) || status::starts_table(rest)
        });
        // A narrow window can break an error anywhere.
        let text = Vec::from_iter(lines[..length].iter().map(|line| line.text.trim())).join(" ");
        (if looks_like_error(&text) { Sort::Error } else { Sort::Prose }, length)
    }
}

fn is_separator(line: &Line) -> bool {
    line.text.strip_prefix("---").is_some_and(|rest| rest.trim().is_empty() || rest.starts_with(" #"))
}

/// An error can quote JSON and diffs, so only what no error holds ends one.
fn starts_other_output(lines: &[Line]) -> bool {
    const STARTS: [&str; 8] =
        ["apiVersion:", "kind:", "metadata:", "spec:", "ignoreDifferences:", "=====", "diff -", "{\"items\""];
    let text = &lines[0].text;
    is_separator(&lines[0]) || text.trim_end() == "{" || STARTS.iter().any(|start| text.starts_with(start))
}

/// The key that a line starts with, if it is one that a manifest or a setting can have.
fn key(line: &Line) -> Option<&str> {
    let (key, value) = line.text.split_once(':')?;
    let is_name = key.starts_with(|first: char| first.is_ascii_lowercase()) && !key.contains([' ', '=']);
    let is_label = matches!(key, "error" | "warning" | "panic") || key.ends_with(".go");
    (is_name && !is_label && value.chars().next().is_none_or(char::is_whitespace)).then_some(key)
}

fn is_yaml(line: &Line) -> bool {
    let is_quoted_error = line.text.starts_with(['"', '\'']) && looks_like_error(&line.text);
    let is_log = line.text.starts_with("{\"level\":");
    let has_sign = line.text.starts_with([' ', '\t', '#', '-', '+', '{', '}', '[', ']', '"', '\'', '/', '.']);
    (has_sign && !is_quoted_error && !is_log) || key(line).is_some() || line.text.trim_end() == "null"
}

/// A line that is no YAML stays in the document if it touches it, so that a slip is reported and cuts nothing off.
fn document_length(lines: &[Line]) -> usize {
    let first = &lines[0].text;
    let is_json = first.starts_with('{') && !first.starts_with("{{");
    if is_json && first.trim_end().ends_with('}') {
        return 1;
    }
    let mut has_api_version = false;
    let mut has_content = false;
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_blank()) {
        let rest = &lines[at..];
        let is_api_version = key(line) == Some("apiVersion");
        let starts_json = has_content && !is_json && (line.text.trim_end() == "{" || line.text.starts_with("{\""));
        let stands_apart = at > 0 && (lines[at - 1].is_blank() || looks_like_error_line(line));
        let starts_another = is_separator(line)
            || (is_api_version && has_api_version)
            || starts_json
            || diff_text::starts(rest)
            || status::starts_table(rest)
            || (stands_apart && !is_yaml(line));
        if at > 0 && starts_another {
            return at;
        }
        if is_json && line.text.trim_end() == "}" {
            return at + 1;
        }
        has_api_version |= is_api_version;
        has_content |= !line.text.starts_with('#');
    }
    lines.len()
}

fn looks_like_error_line(line: &Line) -> bool {
    !is_yaml(line) && looks_like_error(&line.text)
}
