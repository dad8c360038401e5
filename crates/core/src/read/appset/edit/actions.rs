//! The lines and the blocks of a template's text.

use driftlens_manifest::Span;

const OPENING_WORDS: [&str; 5] = ["if", "with", "range", "define", "block"];

pub(super) fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

pub(super) fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |at| at + 1)
}

pub(super) fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |length| offset + length)
}

/// The lines that a span touches, with the line break before them.
pub(super) fn whole_lines(text: &str, span: Span) -> Span {
    line_start(text, span.start).saturating_sub(1)..line_end(text, span.end)
}

fn first_word(action: &str) -> &str {
    action.split([' ', '(']).next().unwrap_or_default()
}

/// What stands between each `{{` and its `}}`.
fn actions(text: &str) -> impl Iterator<Item = &str> {
    text.split("{{").skip(1).filter_map(|rest| Some(rest.split_once("}}")?.0.trim_matches(['-', ' '])))
}

/// Whether a block starts, turns or ends in the text.
pub(super) fn has_control(text: &str) -> bool {
    actions(text).map(first_word).any(|word| OPENING_WORDS.contains(&word) || word == "else" || word == "end")
}

/// Whether the dot is something other than the parameters anywhere in the text.
pub(super) fn moves_dot(text: &str) -> bool {
    actions(text).any(|action| matches!(first_word(action), "with" | "range"))
}

/// The actions that start the branches in which the text ends, the outermost first.
pub(super) fn open_branches(text: &str) -> Vec<&str> {
    let mut open = Vec::new();
    for action in actions(text) {
        let word = first_word(action);
        if word == "end" || word == "else" {
            open.pop();
        }
        if word == "else" || OPENING_WORDS.contains(&word) {
            open.push(action.trim_start_matches("else "));
        }
    }
    open
}

/// The end of the first line, from `offset` on, at which the blocks that start after `start` have ended.
pub(super) fn after_inner_blocks(text: &str, start: usize, offset: usize) -> usize {
    let mut end = line_end(text, offset);
    let mut depth = open_branches(&text[start..end]).len();
    while depth > 0 && end < text.len() {
        let next = line_end(text, end + 1);
        for word in actions(&text[end..next]).map(first_word) {
            if word == "end" {
                depth = depth.saturating_sub(1);
            } else if OPENING_WORDS.contains(&word) {
                depth += 1;
            }
        }
        end = next;
    }
    end
}
