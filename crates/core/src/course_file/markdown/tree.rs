//! From pulldown-cmark's events to a tree that can express only what a lesson may have.

use std::{mem, ops::Range};

use driftlens_model::course::{Block, Inline};
use pulldown_cmark::{Event, LinkType, OffsetIter, Parser, Tag, TagEnd};

/// How deep marks may lie within marks. Deeper ones stay text.
const MAX_DEPTH: usize = 4;

const NO_HTML: &str = "a lesson cannot have HTML; to show angle brackets, put them between backticks";
const NO_IMAGES: &str = "a lesson cannot have images";
const ONLY_HTTP: &str = "a lesson's link must start with `https://` or `http://`";

/// What a lesson cannot have, at a byte of the text.
pub(super) struct Refusal {
    pub(super) at: usize,
    pub(super) message: &'static str,
}

pub(super) fn build(text: &str) -> Result<Vec<Block>, Refusal> {
    let mut builder =
        Builder { text, events: Parser::new(text).into_offset_iter(), blocks: Vec::new(), content: Vec::new() };
    while let Some((event, range)) = builder.events.next() {
        builder.block_event(event, range)?;
    }
    Ok(builder.blocks)
}

struct Builder<'a> {
    text: &'a str,
    events: OffsetIter<'a>,
    blocks: Vec<Block>,
    /// The running text of the open block, or of the innermost open mark.
    content: Vec<Inline>,
}

impl<'a> Builder<'a> {
    fn block_event(&mut self, event: Event<'a>, range: Range<usize>) -> Result<(), Refusal> {
        match event {
            Event::Start(Tag::Item) => self.item(range)?,
            Event::Start(Tag::CodeBlock(_)) => self.code_block(),
            Event::End(TagEnd::Paragraph) => self.blocks.push(Block::Paragraph(mem::take(&mut self.content))),
            Event::End(TagEnd::Heading(_)) => self.blocks.push(Block::Heading(mem::take(&mut self.content))),
            other => self.inline_event(other, range, 0)?,
        }
        Ok(())
    }

    fn code_block(&mut self) {
        let mut code = String::new();
        while let Some((Event::Text(lines), _)) = self.events.next() {
            code += &lines;
        }
        self.blocks.push(Block::Code(code.trim_end().into()));
    }

    /// Lists that follow one another are one, whether or not blank lines part their items.
    fn item(&mut self, range: Range<usize>) -> Result<(), Refusal> {
        while let Some((event, inner)) = self.events.next()
            && event != Event::End(TagEnd::Item)
        {
            self.inline_event(event, inner, 0)?;
        }
        let item = mem::take(&mut self.content);
        let is_numbered = self.text[range].starts_with(|first: char| first.is_ascii_digit());
        match self.blocks.last_mut() {
            Some(Block::Numbers(items)) if is_numbered => items.push(item),
            Some(Block::Bullets(items)) if !is_numbered => items.push(item),
            _ if is_numbered => self.blocks.push(Block::Numbers(vec![item])),
            _ => self.blocks.push(Block::Bullets(vec![item])),
        }
        Ok(())
    }

    /// `depth` is the number of open marks.
    fn inline_event(&mut self, event: Event<'a>, range: Range<usize>, depth: usize) -> Result<(), Refusal> {
        let written = &self.text[range.clone()];
        let refuse = |message| Err(Refusal { at: range.start, message });
        match event {
            // An entity such as `&amp;` is shown as it is written.
            Event::Text(_) => self.push_text(written),
            Event::HardBreak if written.starts_with('\\') => self.push_text(written),
            Event::SoftBreak | Event::HardBreak => self.push_text(" "),
            Event::Code(code) => self.content.push(Inline::Code(code.trim().into())),
            Event::Html(_) | Event::InlineHtml(_) => return refuse(NO_HTML),
            Event::Start(Tag::Image { .. }) if has_plain_target(written) => return refuse(NO_IMAGES),
            Event::Start(Tag::Link { dest_url, link_type, .. }) if !is_http(&dest_url) => {
                if link_type == LinkType::Autolink || has_plain_target(written) {
                    return refuse(ONLY_HTTP);
                }
                self.keep_as_written(written);
            }
            Event::Start(Tag::Image { .. }) => self.keep_as_written(written),
            Event::Start(Tag::Link { .. } | Tag::Emphasis | Tag::Strong) if depth == MAX_DEPTH => {
                self.keep_as_written(written)
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                let label = self.marked_content(depth + 1)?;
                self.content.push(Inline::Link { label, url: dest_url.into_string() });
            }
            Event::Start(Tag::Emphasis) => self.emphasis(&written[..1], Inline::Emphasis, depth)?,
            Event::Start(Tag::Strong) => self.emphasis(&written[..2], Inline::Strong, depth)?,
            _ => {}
        }
        Ok(())
    }

    /// Stars emphasise, and underscores stay text.
    fn emphasis(&mut self, mark: &str, marked: fn(Vec<Inline>) -> Inline, depth: usize) -> Result<(), Refusal> {
        if mark.starts_with('*') {
            let content = self.marked_content(depth + 1)?;
            self.content.push(marked(content));
        } else {
            self.push_text(mark);
            self.read_to_end_of_mark(depth + 1)?;
            self.push_text(mark);
        }
        Ok(())
    }

    fn marked_content(&mut self, depth: usize) -> Result<Vec<Inline>, Refusal> {
        let outer = mem::take(&mut self.content);
        self.read_to_end_of_mark(depth)?;
        Ok(mem::replace(&mut self.content, outer))
    }

    fn read_to_end_of_mark(&mut self, depth: usize) -> Result<(), Refusal> {
        while let Some((event, range)) = self.events.next()
            && !matches!(event, Event::End(_))
        {
            self.inline_event(event, range, depth)?;
        }
        Ok(())
    }

    /// Shows the mark that has just started as text, with all that is in it.
    fn keep_as_written(&mut self, written: &str) {
        self.push_text(written);
        let mut open_marks = 1;
        while open_marks > 0
            && let Some((event, _)) = self.events.next()
        {
            match event {
                Event::Start(_) => open_marks += 1,
                Event::End(_) => open_marks -= 1,
                _ => {}
            }
        }
    }

    /// Adds text, with one space for any run of white space.
    fn push_text(&mut self, more: &str) {
        if !matches!(self.content.last(), Some(Inline::Text(_))) {
            self.content.push(Inline::Text(String::new()));
        }
        let Some(Inline::Text(text)) = self.content.last_mut() else { return };
        for character in more.chars() {
            if !character.is_ascii_whitespace() {
                text.push(character);
            } else if !text.ends_with(' ') {
                text.push(' ');
            }
        }
    }
}

fn is_http(url: &str) -> bool {
    url.starts_with("https://") || url.starts_with("http://")
}

/// Whether it is `[label](target)` with no space in the target. Anything else, such as `[a[0]](b)`, may be meant as text.
fn has_plain_target(written: &str) -> bool {
    written.split_once(']').is_some_and(|(_, target)| target.starts_with('(') && !target.contains(char::is_whitespace))
}
