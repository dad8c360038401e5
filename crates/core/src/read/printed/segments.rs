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
    let is_remark = line.text.starts_with("{\"level\":") || line.text.starts_with("//");
    let has_sign = line.text.starts_with([' ', '\t', '#', '-', '+', '{', '}', '[', ']', '"', '\'', '/', '.']);
    (has_sign && !is_quoted_error && !is_remark) || key(line).is_some() || line.text.trim_end() == "null"
}

/// A line that is no YAML stays in the document if it touches it, so that a slip is reported and cuts nothing off.
fn document_length(lines: &[Line]) -> usize {
    let first = &lines[0].text;
    let is_json = first.starts_with('{') && !first.starts_with("{{");
    if is_json && first.trim_end().ends_with('}') {
        return 1;
    }
    let mut seen = Seen::default();
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_blank()) {
        if at > 0 && ends_document(&lines[at - 1], &lines[at..], &seen, is_json) {
            // A comment above a manifest is its caption.
            let comments = lines[1..at].iter().rev().take_while(|line| line.text.starts_with('#')).count();
            return if key(line).is_some() { at - comments } else { at };
        }
        if is_json && line.text.trim_end() == "}" {
            return at + 1;
        }
        seen.add(line);
    }
    lines.len()
}

/// What the lines of a document have shown so far.
#[derive(Default)]
struct Seen {
    has_content: bool,
    /// Whether it is more than the keys that can stand above `apiVersion`.
    is_past_api_version: bool,
    has_other_kind: bool,
}

impl Seen {
    fn add(&mut self, line: &Line) {
        const LATER_KEYS: [&str; 8] = [
            "apiVersion",
            "status",
            "ignoreDifferences",
            "jsonPointers",
            "jqPathExpressions",
            "syncPolicy",
            "project",
            "configs",
        ];
        let starts_list = !self.has_content && line.text.starts_with("- ");
        self.is_past_api_version |=
            starts_list || key(line).is_some_and(|key| LATER_KEYS.contains(&key) || key.contains('.'));
        self.has_other_kind |= key(line) == Some("kind") && !line.text.contains("Application");
        self.has_content |= !line.text.starts_with('#');
    }
}

/// Whether something else starts on the first of `rest`. People paste things together with no `---` between them.
fn ends_document(previous: &Line, rest: &[Line], seen: &Seen, is_json: bool) -> bool {
    let line = &rest[0];
    if is_separator(line) || diff_text::starts(rest) || status::starts_table(rest) {
        return true;
    }
    if !is_yaml(line) {
        let is_caption = line.text.trim_end().ends_with(':') && rest.get(1).is_some_and(|next| key(next).is_some());
        return previous.is_blank()
            || (is_caption && line.text.starts_with(char::is_uppercase))
            || looks_like_error(&line.text);
    }
    match key(line) {
        Some("apiVersion") => seen.is_past_api_version,
        Some("ignoreDifferences") => seen.has_other_kind,
        _ => seen.has_content && !is_json && (line.text.trim_end() == "{" || line.text.starts_with("{\"")),
    }
}
