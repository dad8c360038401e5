//! Rules that are written out plainly in something that is no Application and no argocd-cm: a template, a patch, a
//! chart's values, a string. They are cut out by their indentation, line for line, so that their places stay right.

use driftlens_model::RuleType;

use crate::document::Document;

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

/// Whether a text names one of the three lists of an entry.
pub(crate) fn mentions_rule_list(text: &str) -> bool {
    RuleType::ALL.iter().any(|rule_type| text.contains(rule_type.list_name()))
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

/// Whether a line of actions prints nothing.
fn is_control(line: &str) -> bool {
    let actions = line.split('{').map(|action| action.trim_start_matches(['%', '-', '~', ' ']).trim_end());
    actions.filter(|action| !action.is_empty()).all(|action| {
        let word = action.split([' ', '}', '-', '%']).next().unwrap_or_default();
        (CONTROL_WORDS.contains(&word) || action.contains(":=")) && action.ends_with('}')
    })
}

/// Helm's `indent` and `nindent` move what an action prints, wherever the action stands.
fn printed_indentation(action: &str) -> usize {
    let argument = action.rsplit_once("indent ").and_then(|(_, rest)| rest.split([' ', '}', '-']).next());
    argument.and_then(|width| width.parse().ok()).unwrap_or(0).max(indentation(action))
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
    Foreign { is_setting: bool },
}

const FOREIGN_LIST: Opening = Opening::Foreign { is_setting: false };

/// kubectl's copy of an Application repeats its rules, on the line of its annotation or on the next.
fn is_last_applied(lines: &[&str], at: usize) -> bool {
    const ANNOTATION: &str = "/last-applied-configuration";
    let follows_annotation = lines[..at].last().is_some_and(|above| above.contains(ANNOTATION));
    lines[at].contains(ANNOTATION) || (follows_annotation && lines[at].trim_start().starts_with('{'))
}

fn opening(line: &str) -> Option<Opening> {
    let content = line[key_column(line)..].trim_end();
    if content.starts_with('#') || content.starts_with("//") {
        return None;
    }
    if is_action(line) {
        return with_placeholders(line).contains("ignoreDifferences:").then_some(FOREIGN_LIST);
    }
    // As for `helm --set`, where a backslash keeps a dot in a key.
    if content.contains("\\.ignoreDifferences\\") {
        return Some(Opening::Foreign { is_setting: true });
    }
    let is_setting =
        |key: &str| WHOLE_SETTINGS.contains(&key) || SETTING_KEYS.iter().any(|start| key.starts_with(start));
    let Some(at) = content.find([':', '=']) else {
        return FOREIGN_KEYS.iter().any(|key| content.starts_with(key)).then_some(FOREIGN_LIST);
    };
    let key = content[..at].trim_matches(['"', '\'', ' ', '+']);
    let value = content[at + 1..].trim().trim_matches(['"', '\'', ',']);
    if key == LIST_KEY || is_setting(key) || FOREIGN_KEYS.contains(&key) {
        let is_yaml = content[at..].starts_with(':') && !content[..at].ends_with('+');
        return Some(if is_yaml { Opening::Key { is_setting: is_setting(key) } } else { FOREIGN_LIST });
    }
    if key != "path" {
        // In the middle of a line, indentation does not show where they end.
        return (mentions_rule_list(value) && content.contains(LIST_KEY)).then_some(FOREIGN_LIST);
    }
    match value.rsplit_once('/')? {
        (_, last) if last == LIST_KEY || is_setting(last) => {
            Some(Opening::Patch { key: last.into(), is_setting: is_setting(last) })
        }
        // One entry is known by its keys.
        (list, _) if list.ends_with(LIST_KEY) => Some(Opening::Patch { key: String::new(), is_setting: false }),
        _ => value.contains(LIST_KEY).then_some(FOREIGN_LIST),
    }
}

/// How many lines belong to the key on the first one.
fn block_length(lines: &[&str]) -> usize {
    let column = key_column(lines[0]);
    let is_blank = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('#') || is_action(line);
    let belongs = |line: &&&str| {
        let closes = line.trim_start().starts_with(['-', ']', '}']);
        is_blank(line) || indentation(line) > column || (indentation(line) == column && closes)
    };
    let length = 1 + lines[1..].iter().take_while(belongs).count();
    // An action after the last line is the key's only if nothing else is, or if it is indented like its contents.
    let is_content =
        |line: &&str| !is_blank(line) || (is_action(line) && !is_control(line) && printed_indentation(line) > column);
    lines[1..length].iter().rposition(is_content).map_or(length, |last| last + 2)
}

/// The line with the `value` of the patch operation whose `path` is at `at`.
fn patch_value(lines: &[&str], at: usize) -> Option<usize> {
    let column = key_column(lines[at]);
    let opens_item = |line: &str| indentation(line) < column && !line.trim().is_empty();
    let start = (0..=at).rev().find(|line| opens_item(lines[*line])).unwrap_or(0);
    let end = (at + 1..lines.len()).find(|line| opens_item(lines[*line])).unwrap_or(lines.len());
    let is_value = |line: &str| ["value:", "\"value\":"].iter().any(|key| line[column..].starts_with(key));
    (start..end).find(|line| key_column(lines[*line]) == column && is_value(lines[*line]))
}

/// Every place in a document that has rules.
pub(crate) fn all_in<'a>(document: &Document<'a>) -> Vec<Excerpt<'a>> {
    // It holds only what has been found elsewhere.
    if document.is_put_together() {
        return Vec::new();
    }
    let lines = Vec::from_iter(document.text.lines());
    let cut = |start: usize, key: Option<&str>, is_setting| {
        let block = &lines[start..start + block_length(&lines[start..])];
        let has_gap = block.iter().any(|line| is_action(line) && !is_control(line)) || block[0].contains("{{");
        let excerpt = Excerpt { document: part(document, start, plain_text(block, key)), is_setting, has_gap };
        (excerpt, start + block.len())
    };
    let mut excerpts = Vec::new();
    let mut end_of_last = 0;
    for at in 0..lines.len() {
        if at < end_of_last || is_last_applied(&lines, at) {
            continue;
        }
        let found = match opening(lines[at]) {
            Some(Opening::Key { is_setting }) => Some(cut(at, None, is_setting)),
            Some(Opening::Patch { key, is_setting }) => {
                patch_value(&lines, at).map(|start| cut(start, Some(&key), is_setting))
            }
            Some(Opening::Foreign { is_setting }) => {
                Some((Excerpt { document: part(document, at, String::new()), is_setting, has_gap: true }, at + 1))
            }
            None => None,
        };
        if let Some((excerpt, end)) = found {
            excerpts.push(excerpt);
            end_of_last = end;
        }
    }
    excerpts
}

fn part<'a>(document: &Document<'a>, at: usize, text: String) -> Document<'a> {
    Document::adapted(document.file, document.first_line + at as u32, text)
}

/// A block as YAML of its own. `key` takes the place of its `value`.
fn plain_text(block: &[&str], key: Option<&str>) -> String {
    let column = key_column(block[0]);
    let own = block[0][column..].trim_end_matches(',');
    let first = match key {
        Some("") => own.split_once(':').map_or(own, |(_, entry)| entry).into(),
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
