//! What Kubernetes' YAML 1.1 parser accepts and saphyr refuses. Added spaces mend both cases, and change no meaning.
//!
//! - YAML 1.2 wants every line of a quoted scalar or a flow collection indented past its key.
//! - YAML 1.2 wants a space before every comment, while Kubernetes takes `"a"#b` for a string and a comment.

use std::rc::Rc;

use super::error::{Budget, Cause, Failure};
use crate::{
    layout::{self, Context, Layout},
    source::{Embedding, Excerpt, Source, Span},
};

/// A complaint of saphyr's that Kubernetes may not share.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Complaint {
    Indentation,
    TightComment,
}

impl Complaint {
    pub(super) fn of(cause: &Cause) -> Option<Self> {
        match cause {
            Cause::Syntax(message) if message.starts_with("comments must be separated") => Some(Self::TightComment),
            Cause::Syntax(message) if message.contains("indentation") => Some(Self::Indentation),
            _ => None,
        }
    }
}

/// A part of the text with all the spaces that saphyr wants, unless it lacks none.
pub(super) fn with_spaces(source: &Rc<Source>, part: Span, budget: &mut Budget) -> Result<Option<Rc<Source>>, Failure> {
    let text = source.text();
    let gaps = missing_spaces(text, part.clone());
    let Some(first) = gaps.first() else { return Ok(None) };
    let total = gaps.iter().fold(0_usize, |total, gap| total.saturating_add(gap.spaces));
    budget.spend_added_spaces(total).map_err(|cause| Failure { cause, at: first.at })?;

    let mut excerpt = Excerpt::default();
    let mut done = part.start;
    for Gap { at, spaces } in gaps {
        excerpt.push(&text[done..at], done..at);
        excerpt.push(&" ".repeat(spaces), at..at);
        done = at;
    }
    excerpt.push(&text[done..part.end], done..part.end);
    Ok(Some(excerpt.within(source, Embedding::VERBATIM)))
}

struct Gap {
    at: usize,
    spaces: usize,
}

fn missing_spaces(text: &str, part: Span) -> Vec<Gap> {
    let mut gaps = Vec::new();
    let mut layout = Layout::default();
    let mut start = part.start;
    for line in text[part].split(['\n', '\r']) {
        let is_continued = matches!(layout.context_of(line), Context::Quoted(_) | Context::Flow);
        let spaces = (layout.parent_column() + 2).saturating_sub(line.len() - line.trim_start_matches(' ').len());
        if is_continued && spaces > 0 && (!layout::is_blank(line) || line.contains('\t')) {
            gaps.push(Gap { at: start, spaces });
        }
        if let Some(comment) = layout.advance(line) {
            gaps.push(Gap { at: start + comment, spaces: 1 });
        }
        start += line.len() + 1;
    }
    gaps
}
