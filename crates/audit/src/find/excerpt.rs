//! Rules that are written out plainly in something that is no Application and no argocd-cm: a template, a patch, a
//! chart's values, a string. They are cut out by their indentation, line for line, so that their places stay right.

use driftlens_model::RuleType;

use super::Document;

/// What stands in an excerpt for a template's action.
pub(crate) const PLACEHOLDER: &str = "__templated__";

const LIST_KEY: &str = "ignoreDifferences";
const SETTING_KEYS: [&str; 3] = [
    "resource.customizations.ignoreDifferences.",
    "resource.customizations.ignoreResourceUpdates.",
    "resource.compareoptions",
];
/// Keys that hold all of an installation's rules.
const WHOLE_SETTINGS: [&str; 3] = ["resource.customizations", "resourceCustomizations", "resourceIgnoreDifferences"];
/// How other languages spell the list.
const FOREIGN_KEYS: [&str; 2] = ["ignore_difference {", "ignore_differences"];

/// Actions that choose or repeat lines, and print nothing.
const CONTROL_WORDS: [&str; 11] =
    ["if", "else", "elif", "end", "endif", "range", "for", "endfor", "with", "define", "/*"];

pub(crate) struct Excerpt<'a> {
    pub(crate) document: Document<'a>,
    /// Whether it is a key of argocd-cm.
    pub(crate) is_setting: bool,
    /// Whether something in it is left to a template or another language, so that it may have more rules.
    pub(crate) has_gap: bool,
}

/// Whether a text may have rules in any form.
pub(crate) fn mentions_rules(text: &str) -> bool {
    [LIST_KEY, "ignoreResourceUpdates", "resourceIgnoreDifferences", "ignore_difference"]
        .iter()
        .any(|word| text.contains(word))
}

/// The name of the Application that a template makes, as it is written. Empty for any other text.
pub(crate) fn application_name(text: &str) -> &str {
    let is_application =
        text.lines().any(|line| matches!(line.trim_end(), "kind: Application" | "kind: ApplicationSet"));
    let metadata = text.lines().skip_while(|line| line.trim_end() != "metadata:").skip(1);
    let name = metadata.take_while(|line| line.starts_with([' ', '{'])).find_map(|line| line.strip_prefix("  name:"));
    match name {
        Some(name) if is_application => name.split(" #").next().unwrap_or(name).trim().trim_matches(['"', '\'']),
        _ => "",
    }
}

/// The column of a line's key, after any dashes.
fn key_column(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '-']).len()
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn is_action(line: &str) -> bool {
    let line = line.trim();
    (line.starts_with("{{") || line.starts_with("{%") || line.starts_with("%{")) && line.ends_with('}')
}

fn is_control(line: &str) -> bool {
    let inside = line.trim().trim_start_matches(['{', '%', '-', '~', ' ']);
    CONTROL_WORDS.contains(&inside.split([' ', '}', '-', '%']).next().unwrap_or_default()) || inside.contains(":=")
}

fn with_placeholders(line: &str) -> String {
    let mut plain = String::new();
    let mut rest = line;
    while let Some((before, inside)) = rest.split_once("{{")
        && let Some((_, after)) = inside.split_once("}}")
    {
        plain.extend([before, PLACEHOLDER]);
        rest = after;
    }
    plain + rest
}

/// How a line opens some rules.
enum Opening {
    /// It is their key.
    Key { is_setting: bool },
    /// It is the `path` of a JSON patch, and they are its `value`. With the key that stands for that.
    Patch { key: String, is_setting: bool },
    /// They cannot be cut out.
    Foreign,
}

fn opening(line: &str) -> Option<Opening> {
    let content = line[key_column(line)..].trim_end();
    // kubectl's copy of an Application repeats its rules.
    let is_last_applied = content.contains("/last-applied-configuration\"")
        || (line.starts_with(' ') && content.starts_with("{\"apiVersion\":"));
    if content.starts_with('#') || content.starts_with("//") || is_action(line) || is_last_applied {
        return None;
    }
    let is_setting =
        |key: &str| WHOLE_SETTINGS.contains(&key) || SETTING_KEYS.iter().any(|start| key.starts_with(start));
    let Some(at) = content.find([':', '=']) else {
        return FOREIGN_KEYS.iter().any(|key| content.starts_with(key)).then_some(Opening::Foreign);
    };
    let key = content[..at].trim_matches(['"', '\'', ' ', '+']);
    let value = content[at + 1..].trim().trim_matches(['"', '\'']);
    if key == LIST_KEY || is_setting(key) || FOREIGN_KEYS.contains(&key) {
        let is_yaml = content[at..].starts_with(':') && !content[..at].ends_with('+');
        return Some(if is_yaml { Opening::Key { is_setting: is_setting(key) } } else { Opening::Foreign });
    }
    if key != "path" {
        // In the middle of a line, indentation does not show where they end.
        let has_list = RuleType::ALL.iter().any(|rule_type| value.contains(rule_type.list_name()));
        return (has_list && value.contains(LIST_KEY)).then_some(Opening::Foreign);
    }
    match value.rsplit_once('/')? {
        (_, last) if last == LIST_KEY || is_setting(last) => {
            Some(Opening::Patch { key: last.into(), is_setting: is_setting(last) })
        }
        // One entry is known by its keys.
        (list, _) if list.ends_with(LIST_KEY) => Some(Opening::Patch { key: String::new(), is_setting: false }),
        _ => value.contains(LIST_KEY).then_some(Opening::Foreign),
    }
}

/// How many lines belong to the key on the first one.
fn block_length(lines: &[&str]) -> usize {
    let column = key_column(lines[0]);
    let is_blank = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('#') || is_action(line);
    let belongs = |line: &&&str| {
        let closes = line.trim_start().starts_with(['-', ']']);
        is_blank(line) || indentation(line) > column || (indentation(line) == column && closes)
    };
    let length = 1 + lines[1..].iter().take_while(belongs).count();
    // An action after the last line is the key's only if nothing else is, or if it is indented like its contents.
    let is_content =
        |line: &&str| !is_blank(line) || (is_action(line) && !is_control(line) && indentation(line) > column);
    lines[1..length].iter().rposition(is_content).map_or(length, |last| last + 2)
}

/// The line with the `value` of the patch operation whose `path` is at `at`.
fn patch_value(lines: &[&str], at: usize) -> Option<usize> {
    let column = key_column(lines[at]);
    let opens_item = |line: &str| indentation(line) < column && !line.trim().is_empty();
    let start = (0..=at).rev().find(|line| opens_item(lines[*line])).unwrap_or(0);
    let end = (at + 1..lines.len()).find(|line| opens_item(lines[*line])).unwrap_or(lines.len());
    (start..end).find(|line| key_column(lines[*line]) == column && lines[*line][column..].starts_with("value:"))
}

/// Every place in a document that has rules.
pub(crate) fn all_in<'a>(document: &Document<'a>) -> Vec<Excerpt<'a>> {
    let lines = Vec::from_iter(document.text.lines());
    let mut excerpts = Vec::new();
    let mut at = 0;
    while at < lines.len() {
        let (start, key, is_setting) = match opening(lines[at]) {
            Some(Opening::Key { is_setting }) => (Some(at), None, is_setting),
            Some(Opening::Patch { key, is_setting }) => (patch_value(&lines, at), Some(key), is_setting),
            Some(Opening::Foreign) => {
                excerpts.push(Excerpt {
                    document: part(document, at, String::new()),
                    is_setting: false,
                    has_gap: true,
                });
                (None, None, false)
            }
            None => (None, None, false),
        };
        if let Some(start) = start {
            let block = &lines[start..start + block_length(&lines[start..])];
            let has_gap = block.iter().any(|line| is_action(line) && !is_control(line)) || block[0].contains("{{");
            excerpts.push(Excerpt {
                document: part(document, start, plain_text(block, key.as_deref())),
                is_setting,
                has_gap,
            });
            at = at.max(start + block.len() - 1);
        }
        at += 1;
    }
    excerpts
}

fn part<'a>(document: &Document<'a>, at: usize, text: String) -> Document<'a> {
    Document { file: document.file, first_line: document.first_line + at as u32, text: text.into(), offset: None }
}

/// A block as YAML of its own. `key` takes the place of its `value`.
fn plain_text(block: &[&str], key: Option<&str>) -> String {
    let column = key_column(block[0]);
    let own = block[0][column..].trim_end_matches(',');
    let first = match key {
        Some("") => own.replacen("value:", "", 1),
        Some(key) => own.replacen("value", key, 1),
        None => own.into(),
    };
    let mut text = format!("{}{}\n", " ".repeat(column), with_placeholders(&first));
    for line in &block[1..] {
        if !is_action(line) {
            text += &with_placeholders(line);
        }
        text.push('\n');
    }
    // In JSON, a comma follows the list.
    text.trim_end().trim_end_matches(',').to_owned() + "\n"
}
