//! One YAML document, from saphyr's events. Its spans are loose and count characters, so they are tightened here.

use std::rc::Rc;

use saphyr_parser::{Event, Parser, ScalarStyle, Tag};

use super::{
    Cause, Failure,
    builder::{Builder, Lead},
    continuation, dialect,
    offsets::Offsets,
    scalar,
};
use crate::{Node, NodeId, Source, Span, Style, Text, Value};

/// Each rewrite for saphyr's sake costs another parse.
const MOST_REWRITES: usize = 16;

pub(super) fn read(source: &Rc<Source>, part: Span, alias_budget: &mut usize) -> Result<Option<Node>, Failure> {
    dialect::check_characters(source.text(), part.clone())?;
    let (mut current, mut part, mut is_indented) = (source.clone(), part, false);
    let mut result = parse(&current, part.clone(), alias_budget);
    let first_failure = result.as_ref().err().cloned();
    for _ in 0..MOST_REWRITES {
        let rewritten = match &result {
            Err((Cause::Syntax(message), at)) if message.starts_with("comments must be separated") => {
                dialect::separate_comment(&current, part, *at)
            }
            Err((Cause::Syntax(message), _)) if message.contains("indentation") && !is_indented => {
                is_indented = true;
                continuation::indent(&current, part)
            }
            _ => None,
        };
        let Some(rewritten) = rewritten else { break };
        (part, current) = (0..rewritten.text().len(), rewritten);
        result = parse(&current, part.clone(), alias_budget);
    }
    result.map_err(|failure| first_failure.unwrap_or(failure))
}

/// Whether this reader makes the same tree of a part of the text.
pub(super) fn agrees(document: &Node, source: &Rc<Source>, part: Span) -> bool {
    let own = read(source, part, &mut 0).ok().flatten();
    own.is_some_and(|own| own.tree.slots == document.tree.slots && own.tree.members == document.tree.members)
}

/// The offset after the quote that closes the one at `start`.
pub(super) fn quoted_end(text: &str, start: usize) -> usize {
    let (bytes, mut at) = (text.as_bytes(), start + 1);
    while let Some(byte) = bytes.get(at) {
        at += match (bytes[start], byte) {
            (b'"', b'\\') => 2,
            (b'\'', b'\'') if bytes.get(at + 1) == Some(&b'\'') => 2,
            (quote, byte) if quote == *byte => return at + 1,
            _ => 1,
        };
    }
    text.len()
}

fn parse(source: &Rc<Source>, part: Span, alias_budget: &mut usize) -> Result<Option<Node>, Failure> {
    let text = &source.text()[..part.end];
    let mut offsets = Offsets::new(text, part.start);
    let mut reader = Reader {
        text,
        builder: Builder::default(),
        done: part.start,
        last_scalar: None,
        anchors: Vec::new(),
        alias_budget,
    };
    for event in Parser::new_from_str(&text[part.clone()]) {
        let (event, span) = event.map_err(|error| {
            let cause = match error.info() {
                "recursion limit exceeded" => Cause::TooDeep,
                message => Cause::Syntax(message.into()),
            };
            (cause, offsets.byte(error.marker()))
        })?;
        let is_in_flow = reader.builder.is_in_flow();
        if !is_in_flow {
            dialect::check_gap(text, reader.done)?;
        }
        if event == Event::DocumentEnd {
            break;
        }
        let start = offsets.byte(&span.start);
        let span = start..offsets.byte(&span.end).max(start);
        if let (true, Event::Scalar(content, ScalarStyle::Plain, ..)) = (is_in_flow, &event) {
            dialect::check_plain_in_flow(content, start)?;
        }
        reader.event(event, span).map_err(|cause| (cause, start))?;
        if let Some((span, style)) = reader.last_scalar.take() {
            dialect::check_written(text, span, style)?;
        }
    }
    Ok(reader.builder.finish(source))
}

enum Anchored {
    Node(NodeId),
    Key(Value),
}

struct Reader<'a> {
    text: &'a str,
    builder: Builder,
    /// The end of the last thing that was read.
    done: usize,
    /// The scalar that the last event was, if it was one.
    last_scalar: Option<(Span, Style)>,
    /// By the numbers that the parser gives them, which count from one.
    anchors: Vec<Option<Anchored>>,
    alias_budget: &'a mut usize,
}

impl Reader<'_> {
    fn event(&mut self, event: Event<'_>, span: Span) -> Result<(), Cause> {
        match event {
            Event::Scalar(content, style, anchor, tag) => self.scalar(&content, style, anchor, tag.as_deref(), span),
            Event::Alias(anchor) => self.alias(anchor, span),
            Event::SequenceStart(anchor, _) => self.open(false, anchor, span),
            Event::MappingStart(anchor, _) => self.open(true, anchor, span),
            Event::SequenceEnd | Event::MappingEnd => {
                if self.builder.innermost_style() == Some(Style::Flow) {
                    self.done = self.next_token(b"]}").map_or(self.done, |at| at + 1);
                }
                self.builder.close(self.done, self.alias_budget)
            }
            _ => Ok(()),
        }
    }

    /// The first of these bytes after what was read, outside comments, anchors and tags.
    fn next_token(&self, wanted: &[u8]) -> Option<usize> {
        let (bytes, mut at) = (self.text.as_bytes(), self.done);
        loop {
            let ends: &[u8] = match *bytes.get(at)? {
                byte if wanted.contains(&byte) => return Some(at),
                b'#' => b"\n\r",
                b'&' | b'!' => b" \t\n\r,]}",
                b' ' | b'\t' | b'\n' | b'\r' | b':' | b',' | b'?' => b"",
                _ => return None,
            };
            at += if ends.is_empty() { 1 } else { bytes[at..].iter().position(|byte| ends.contains(byte))? };
        }
    }

    fn dash(&mut self) {
        if let Some(at) = self.builder.wants_dash().then(|| self.next_token(b"-")).flatten() {
            self.builder.lead(Lead::Dash(at..at + 1));
            self.done = at + 1;
        }
    }

    fn open(&mut self, is_map: bool, anchor: usize, span: Span) -> Result<(), Cause> {
        if self.builder.wants_key() {
            return Err(Cause::Key);
        }
        self.dash();
        let bracket = self.next_token(if is_map { b"{" } else { b"[" }).filter(|at| *at < span.end);
        let id = match bracket {
            Some(at) => self.builder.open(is_map, at, Style::Flow)?,
            None => self.builder.open(is_map, span.start, Style::Block)?,
        };
        self.done = bracket.map_or(self.done, |at| at + 1);
        self.anchor(anchor, Anchored::Node(id));
        Ok(())
    }

    fn scalar(
        &mut self,
        content: &str,
        style: ScalarStyle,
        anchor: usize,
        tag: Option<&Tag>,
        span: Span,
    ) -> Result<(), Cause> {
        let is_plain = style == ScalarStyle::Plain;
        let value = match tag {
            Some(tag) if tag.is_yaml_core_schema() => scalar::tagged(content, &tag.suffix)?,
            None if is_plain => scalar::unquoted(content),
            _ => content.into(),
        };
        self.dash();
        let (span, style) = self.tighten(content, style, span);
        (self.done, self.last_scalar) = (span.end, Some((span.clone(), style)));
        if self.builder.wants_key() {
            let is_merge = is_plain && content == "<<" && tag.is_none_or(|tag| tag.suffix == "merge");
            self.builder.lead(if is_merge { Lead::Merge(span) } else { Lead::Key(key_text(&value)?, span) });
            self.anchor(anchor, Anchored::Key(value));
        } else {
            let id = self.builder.scalar(value, span, style)?;
            self.anchor(anchor, Anchored::Node(id));
        }
        Ok(())
    }

    fn tighten(&self, content: &str, style: ScalarStyle, span: Span) -> (Span, Style) {
        let quoted = |style| {
            let start = self.next_token(b"\"'").unwrap_or(span.start);
            (start..quoted_end(self.text, start), style)
        };
        let block = |style| {
            let start = self.next_token(b"|>").unwrap_or(span.start);
            let end =
                if content.trim_ascii().is_empty() { start + 1 } else { self.text[..span.end].trim_ascii_end().len() };
            (start..end.clamp(start, self.text.len()), style)
        };
        match style {
            ScalarStyle::Plain if content.is_empty() => {
                let colon = self.text[self.done..].trim_start_matches(' ').strip_prefix(':');
                let end = colon.map_or(self.done, |rest| self.text.len() - rest.len());
                (end..end, Style::Plain)
            }
            ScalarStyle::Plain => (self.after_properties(span), Style::Plain),
            ScalarStyle::SingleQuoted => quoted(Style::SingleQuoted),
            ScalarStyle::DoubleQuoted => quoted(Style::DoubleQuoted),
            ScalarStyle::Literal => block(Style::Literal),
            ScalarStyle::Folded => block(Style::Folded),
        }
    }

    /// Leaves out an anchor or a tag, which an edit to the value must keep.
    fn after_properties(&self, span: Span) -> Span {
        let mut rest = &self.text[span.clone()];
        while let Some((_, after)) = rest.split_once([' ', '\t', '\n']).filter(|_| rest.starts_with(['&', '!'])) {
            rest = after.trim_start();
        }
        span.end - rest.len()..span.end
    }

    fn alias(&mut self, anchor: usize, span: Span) -> Result<(), Cause> {
        let value = match self.anchors.get(anchor).and_then(Option::as_ref) {
            Some(Anchored::Node(id)) if !self.builder.is_open(*id) => self.builder.value(*id).clone(),
            Some(Anchored::Key(value)) => value.clone(),
            _ => return Err(Cause::Syntax("an alias stands inside its own anchor".into())),
        };
        self.dash();
        self.done = span.end;
        if self.builder.wants_key() {
            self.builder.lead(Lead::Key(key_text(&value)?, span));
            return Ok(());
        }
        self.builder.alias(&value, &span, self.alias_budget)
    }

    fn anchor(&mut self, anchor: usize, anchored: Anchored) {
        if anchor != 0 {
            self.anchors.resize_with(self.anchors.len().max(anchor + 1), || None);
            self.anchors[anchor] = Some(anchored);
        }
    }
}

/// JSON has only string keys, so `on` becomes `true` and `8080` becomes `"8080"`.
pub(super) fn key_text(key: &Value) -> Result<Text, Cause> {
    match key {
        Value::String(text) => Ok(text.clone()),
        Value::Bool(_) | Value::Int(_) => Ok(key.to_string().into()),
        Value::Float(number) => Ok((*number as f32).to_string().into()),
        _ => Err(Cause::Key),
    }
}
