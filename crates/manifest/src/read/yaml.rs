//! One YAML document, from saphyr's events.

use std::{collections::BTreeMap, rc::Rc};

use saphyr_parser::{Event, Parser, ScalarStyle, ScanError, Tag};

use super::{
    builder::{Builder, Collection, Lead},
    error::{Budget, Cause, Failure},
    lenient::{self, Complaint},
    offsets::Offsets,
    spans::Cursor,
    strict::{self, Suspects},
};
use crate::{
    node::{Node, NodeId, Style},
    scalar,
    source::{Source, Span},
    value::{Value, intern},
};

/// Reads a part of the text. Where saphyr is stricter than Kubernetes, it is given a mended copy in a second try.
pub(super) fn read(source: &Rc<Source>, part: Span, budget: &mut Budget) -> Result<Option<Node>, Failure> {
    let failure = match parse(source, part.clone(), budget) {
        Ok(document) => return Ok(document),
        Err(failure) => failure,
    };
    let Some(complaint) = Complaint::of(&failure.cause) else { return Err(failure) };
    let Some(mended) = lenient::with_spaces(source, part, budget)? else { return Err(failure) };
    parse(&mended, 0..mended.text().len(), budget).map_err(|second| {
        // An open quote or bracket first shows as wrong indentation, which is nearer to the slip than the second error.
        if complaint == Complaint::Indentation && matches!(second.cause, Cause::Syntax(_)) {
            return failure;
        }
        Failure { cause: second.cause, at: mended.outer_offset(second.at) }
    })
}

fn parse(source: &Rc<Source>, part: Span, budget: &mut Budget) -> Result<Option<Node>, Failure> {
    let text = &source.text()[..part.end];
    let suspects = Suspects::of(&text[part.clone()]);
    if suspects.control_characters {
        strict::check_characters(text, part.clone())?;
    }
    let mut offsets = Offsets::new(text, part.start);
    let mut reader =
        Reader { cursor: Cursor { text, done: part.start }, builder: Builder::new(budget), anchors: BTreeMap::new() };
    for event in Parser::new_from_str(&text[part]) {
        let (event, marks) =
            event.map_err(|error| Failure { cause: cause_of(&error), at: offsets.byte(error.marker()) })?;
        if suspects.tabs && !reader.builder.is_in_flow() {
            strict::check_tabs(text, reader.cursor.done)?;
        }
        if matches!(event, Event::DocumentEnd) {
            break;
        }
        let start = offsets.byte(&marks.start);
        reader.event(event, start..offsets.byte(&marks.end).max(start))?;
    }
    Ok(reader.builder.finish(source))
}

fn cause_of(error: &ScanError) -> Cause {
    match error.info() {
        "recursion limit exceeded" => Cause::TooDeep,
        message => Cause::Syntax(message.into()),
    }
}

/// What an anchor names.
enum Anchored {
    Node(NodeId),
    Key(Value),
}

/// saphyr's event for a scalar, with its exact span.
struct Scalar<'a> {
    content: &'a str,
    tag: Option<&'a Tag>,
    span: Span,
    style: Style,
}

impl Scalar<'_> {
    fn value(&self) -> Result<Value, Cause> {
        match self.tag {
            Some(tag) if tag.is_yaml_core_schema() => {
                scalar::tagged(self.content, &tag.suffix).ok_or_else(|| Cause::Tag(tag.suffix.clone()))
            }
            None if self.style == Style::Plain => Ok(scalar::unquoted(self.content)),
            _ => Ok(Value::String(intern(self.content))),
        }
    }

    fn is_merge_key(&self) -> bool {
        self.content == "<<" && self.style == Style::Plain && self.tag.is_none_or(|tag| tag.suffix == "merge")
    }
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    builder: Builder<'a>,
    /// By the numbers that the parser gives them, where zero means no anchor.
    anchors: BTreeMap<usize, Anchored>,
}

impl Reader<'_> {
    fn event(&mut self, event: Event<'_>, span: Span) -> Result<(), Failure> {
        let at = span.start;
        let result = match event {
            Event::Scalar(content, style, anchor, tag) => {
                if style == ScalarStyle::Plain && self.builder.is_in_flow() {
                    strict::check_plain_in_flow(&content, at)?;
                }
                self.dash();
                let (span, style) = self.cursor.take_scalar(&content, style, span);
                if style != Style::Plain {
                    strict::check_written(self.cursor.text, span.clone(), style)?;
                }
                self.scalar(Scalar { content: &content, tag: tag.as_deref(), span, style }, anchor)
            }
            Event::Alias(anchor) => self.alias(anchor, span),
            Event::SequenceStart(anchor, _) => self.open(Collection::List, anchor, span),
            Event::MappingStart(anchor, _) => self.open(Collection::Map, anchor, span),
            Event::SequenceEnd | Event::MappingEnd => self.close(),
            _ => Ok(()),
        };
        result.map_err(|cause| Failure { cause, at })
    }

    /// Finds the dash before an item of a block list.
    fn dash(&mut self) {
        if self.builder.wants_dash()
            && let Some(dash) = self.cursor.take(b"-")
        {
            self.builder.lead(Lead::Dash(dash));
        }
    }

    fn open(&mut self, collection: Collection, anchor: usize, span: Span) -> Result<(), Cause> {
        if self.builder.wants_key() {
            return Err(Cause::Key);
        }
        self.dash();
        let bracket = if collection == Collection::Map { b'{' } else { b'[' };
        let id = match self.cursor.take_opening(bracket, &span) {
            Some(start) => self.builder.open(collection, start, Style::Flow)?,
            None => self.builder.open(collection, span.start, Style::Block)?,
        };
        if anchor != 0 {
            self.anchors.insert(anchor, Anchored::Node(id));
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), Cause> {
        if self.builder.innermost_style() == Some(Style::Flow) {
            self.cursor.take(b"]}");
        }
        self.builder.close(self.cursor.done)
    }

    fn scalar(&mut self, scalar: Scalar<'_>, anchor: usize) -> Result<(), Cause> {
        let value = scalar.value()?;
        let anchored = if !self.builder.wants_key() {
            Anchored::Node(self.builder.scalar(value, scalar.span, scalar.style)?)
        } else if scalar.is_merge_key() {
            self.builder.lead(Lead::Merge(scalar.span));
            Anchored::Key(value)
        } else {
            self.key(&value, scalar.span)?;
            Anchored::Key(value)
        };
        if anchor != 0 {
            self.anchors.insert(anchor, anchored);
        }
        Ok(())
    }

    fn key(&mut self, key: &Value, span: Span) -> Result<(), Cause> {
        let Some(key) = scalar::key_text(key) else { return Err(Cause::Key) };
        self.builder.lead(Lead::Key(key, span));
        Ok(())
    }

    fn alias(&mut self, anchor: usize, span: Span) -> Result<(), Cause> {
        let value = match self.anchors.get(&anchor) {
            Some(Anchored::Node(id)) if !self.builder.is_open(*id) => self.builder.value(*id).clone(),
            Some(Anchored::Key(value)) => value.clone(),
            _ => return Err(Cause::Syntax("an alias stands inside its own anchor".into())),
        };
        self.dash();
        self.cursor.done = span.end;
        if self.builder.wants_key() { self.key(&value, span) } else { self.builder.alias(&value, &span) }
    }
}
