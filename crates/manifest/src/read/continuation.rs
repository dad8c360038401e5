//! Lines that continue a quoted scalar or a flow collection too far to the left.

use std::rc::Rc;

use super::yaml::quoted_end;
use crate::{
    Source, Span,
    source::{Embedding, Excerpt},
};

/// YAML 1.2 wants every line of a quoted scalar or a flow collection indented past its key. Kubernetes' parser does
/// not care, so such lines are pushed to the right, which leaves their meaning as it is.
pub(super) fn indent(source: &Rc<Source>, part: Span) -> Option<Rc<Source>> {
    let text = &source.text()[..part.end];
    let (mut excerpt, mut done, mut changed) = (Excerpt::default(), part.start, false);
    let mut block_scalar_below = None;
    let mut at = part.start;
    while at < part.end {
        let line = source.line_at(at);
        let content = &text[at..line.end.min(part.end)];
        let indentation = content.len() - content.trim_start_matches(' ').len();
        let mut end = line.end;
        if !block_scalar_below.is_some_and(|outer| indentation > outer || content.trim().is_empty()) {
            block_scalar_below = crate::paste::opens_block_scalar(content).then_some(indentation);
            if let Some(value) = value_start(content) {
                end = end.max(flow_end(text, at + value));
                for (offset, _) in text[at..end].match_indices('\n').filter(|_| value < super::MAX_DEPTH * 8) {
                    let next = at + offset + 1;
                    excerpt.push(&text[done..next], done..next);
                    excerpt.push(&" ".repeat(value + 1), next..next);
                    (done, changed) = (next, true);
                }
            }
        }
        at = source.line_at(end).end + 1;
    }
    excerpt.push(&text[done..], done..part.end);
    changed.then(|| excerpt.within(source, Embedding::Lines(String::new())))
}

/// Where a quoted scalar or a flow collection starts as the value of a line's key or dash.
fn value_start(line: &str) -> Option<usize> {
    let item = line.trim_start_matches([' ', '-']);
    let opens = |text: &str| text.starts_with(['"', '\'', '[', '{']);
    let after_key = item.split_once(": ").map(|(_, value)| value.trim_start());
    let value = after_key.filter(|value| opens(value) && !item.starts_with(['[', '{', '#']));
    value.or(opens(item).then_some(item)).map(|value| line.len() - value.len())
}

/// The end of the quoted scalar or flow collection that starts at `start`.
fn flow_end(text: &str, start: usize) -> usize {
    let (mut at, mut depth) = (start, 0);
    while let Some(byte) = text.as_bytes().get(at) {
        let follows_separator = || text[..at].trim_end().ends_with(['[', '{', ',', ':']);
        at = match byte {
            b'"' | b'\'' if at == start || follows_separator() => quoted_end(text, at),
            b'#' if text[..at].ends_with([' ', '\n']) => text[at..].find('\n').map_or(text.len(), |n| at + n),
            _ => at + 1,
        };
        depth += i32::from(matches!(byte, b'[' | b'{')) - i32::from(matches!(byte, b']' | b'}'));
        if depth <= 0 {
            break;
        }
    }
    at
}
