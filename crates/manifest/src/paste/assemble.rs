//! Puts the lines that are left together into one text.

use std::rc::Rc;

use super::line::{Block, Line};
use crate::{
    layout::is_special_space,
    source::{Embedding, Excerpt, Source},
};

/// Each block starts a new document.
pub(super) fn assemble(pasted: &Rc<Source>, blocks: &[Block<'_>], plain_spaces: bool) -> Rc<Source> {
    let mut excerpt = Excerpt::default();
    for (position, block) in blocks.iter().filter(|block| !block.is_empty()).enumerate() {
        if position > 0 {
            excerpt.push("\n---\n", block[0].start..block[0].start);
        }
        for line in block {
            if plain_spaces {
                push_with_plain_spaces(&mut excerpt, line);
            } else {
                excerpt.push(line.text, line.span());
            }
            if !line.ending.is_empty() {
                excerpt.push("\n", line.ending.clone());
            }
        }
    }
    // A line that an edit adds gets what was taken off before the others.
    let last = blocks.iter().flatten().rfind(|line| !line.is_blank());
    let prefix = last.map_or("", |line| line.prefix(pasted.text()));
    excerpt.within(pasted, Embedding::Lines(prefix.replace('\u{feff}', "")))
}

fn push_with_plain_spaces(excerpt: &mut Excerpt, line: &Line<'_>) {
    const ZERO_WIDTH_SPACE: &str = "\u{200b}";
    let mut done = 0;
    for (at, space) in line.text.match_indices(is_special_space) {
        excerpt.push(&line.text[done..at], line.start + done..line.start + at);
        done = at + space.len();
        if space != ZERO_WIDTH_SPACE {
            excerpt.push(" ", line.start + at..line.start + done);
        }
    }
    excerpt.push(&line.text[done..], line.start + done..line.span().end);
}
