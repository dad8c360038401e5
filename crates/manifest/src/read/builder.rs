//! Builds a document's tree from a parser's events, resolving aliases, merge keys and repeated keys on the way.

use std::{ops::Range, rc::Rc};

use super::error::{Budget, Cause};
use crate::{
    node::{Node, NodeId, Slot, Style, Tree},
    source::{Source, Span},
    value::{MAX_DEPTH, Map, Text, Value, same_text},
};

thread_local! {
    /// managedFields is mostly empty maps, which share this one. Others do not, since jq tells maps apart by address.
    static OWNED_LEAF: Value = Value::empty_map();
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Collection {
    List,
    Map,
}

impl Collection {
    pub(super) fn of(value: &Value) -> Option<Self> {
        match value {
            Value::List(_) => Some(Self::List),
            Value::Map(_) => Some(Self::Map),
            _ => None,
        }
    }
}

/// What stands before a value.
pub(super) enum Lead {
    Key(Text, Span),
    /// The key `<<`.
    Merge(Span),
    Dash(Span),
}

/// A collection whose end has not come yet.
struct Open {
    id: NodeId,
    collection: Collection,
    style: Style,
    /// Where its members start in [`Builder::open_entries`] or [`Builder::open_items`].
    first: usize,
    /// Whether it is the value of a merge key.
    is_merged: bool,
}

pub(super) struct Builder<'a> {
    slots: Vec<Slot>,
    members: Vec<NodeId>,
    open: Vec<Open>,
    /// The entries so far of all open maps.
    open_entries: Vec<(Text, NodeId)>,
    /// The items so far of all open lists.
    open_items: Vec<NodeId>,
    lead: Option<Lead>,
    budget: &'a mut Budget,
}

fn narrow(span: Span) -> Range<u32> {
    span.start as u32..span.end as u32
}

impl<'a> Builder<'a> {
    pub(super) fn new(budget: &'a mut Budget) -> Self {
        Self {
            slots: Vec::new(),
            members: Vec::new(),
            open: Vec::new(),
            open_entries: Vec::new(),
            open_items: Vec::new(),
            lead: None,
            budget,
        }
    }

    pub(super) fn wants_key(&self) -> bool {
        self.lead.is_none() && self.open.last().is_some_and(|open| open.collection == Collection::Map)
    }

    pub(super) fn wants_dash(&self) -> bool {
        self.open.last().is_some_and(|open| open.collection == Collection::List && open.style == Style::Block)
    }

    /// The pair in `[a: b]` is a map with no brackets of its own, so the collection around it counts too.
    pub(super) fn is_in_flow(&self) -> bool {
        self.open.iter().rev().take(2).any(|open| open.style == Style::Flow)
    }

    pub(super) fn innermost_style(&self) -> Option<Style> {
        self.open.last().map(|open| open.style)
    }

    pub(super) fn is_open(&self, id: NodeId) -> bool {
        self.open.iter().any(|open| open.id == id)
    }

    pub(super) fn value(&self, id: NodeId) -> &Value {
        &self.slots[id as usize].value
    }

    /// Sets what stands before the next value.
    pub(super) fn lead(&mut self, lead: Lead) {
        self.lead = Some(lead);
    }

    fn follows_merge_key(&self) -> bool {
        matches!(self.lead, Some(Lead::Merge(_)))
    }

    /// Adds a slot below the innermost open collection. It gets its position when that closes.
    fn push(&mut self, value: Value, span: Span, style: Style) -> NodeId {
        let id = self.slots.len() as NodeId;
        let lead = match self.lead.take().unwrap_or(Lead::Dash(span.start..span.start)) {
            Lead::Key(key, lead) => {
                self.open_entries.push((key, id));
                lead
            }
            Lead::Dash(lead) => {
                self.open_items.push(id);
                lead
            }
            Lead::Merge(lead) => lead,
        };
        self.slots.push(Slot {
            value,
            parent: self.open.last().map_or(0, |open| open.id),
            position: if id == 0 { 0 } else { Slot::OVERRIDDEN },
            first_member: 0,
            after_subtree: id + 1,
            span: narrow(span.start.max(lead.end)..span.end.max(lead.end)),
            lead: narrow(lead),
            style,
        });
        id
    }

    pub(super) fn scalar(&mut self, value: Value, span: Span, style: Style) -> Result<NodeId, Cause> {
        if matches!(value, Value::Float(number) if !number.is_finite()) {
            return Err(Cause::NotFinite);
        }
        if self.follows_merge_key() {
            return Err(Cause::Merge);
        }
        Ok(self.push(value, span, style))
    }

    pub(super) fn open(&mut self, collection: Collection, start: usize, style: Style) -> Result<NodeId, Cause> {
        if self.open.len() >= MAX_DEPTH {
            return Err(Cause::TooDeep);
        }
        let is_merged = self.follows_merge_key();
        let id = self.push(Value::Null, start..start, style);
        let first = if collection == Collection::Map { self.open_entries.len() } else { self.open_items.len() };
        self.open.push(Open { id, collection, style, first, is_merged });
        Ok(id)
    }

    /// Ends the innermost collection at `end`, which is the end of its bracket or of its last member.
    pub(super) fn close(&mut self, end: usize) -> Result<(), Cause> {
        let Some(open) = self.open.pop() else { return Ok(()) };
        let id = open.id as usize;
        self.slots[id].first_member = self.members.len() as u32;
        self.slots[id].after_subtree = self.slots.len() as NodeId;
        self.slots[id].value = match open.collection {
            Collection::Map => self.take_entries(&open),
            Collection::List => self.take_items(&open),
        };
        self.set_span(id, end);
        if open.is_merged {
            let value = self.slots[id].value.clone();
            self.merge(&value, &(self.slots[id].lead.start as usize..end))?;
        }
        Ok(())
    }

    /// Of two entries with one key, the later wins.
    fn take_entries(&mut self, open: &Open) -> Value {
        if self.is_owned_leaf(open) {
            return OWNED_LEAF.with(Value::clone);
        }
        self.open_entries[open.first..].sort_by(|left, right| left.0.cmp(&right.0));
        let mut entries = Vec::with_capacity(self.open_entries.len() - open.first);
        let mut written = self.open_entries.drain(open.first..).peekable();
        while let Some((key, id)) = written.next() {
            if written.peek().is_some_and(|(next, _)| same_text(next, &key)) {
                continue;
            }
            let slot = &mut self.slots[id as usize];
            slot.position = entries.len() as u32;
            entries.push((key, slot.value.clone()));
            self.members.push(id);
        }
        Map::from_sorted(entries).into()
    }

    /// Whether a map is empty and stands under a key of `fieldsV1`.
    fn is_owned_leaf(&self, open: &Open) -> bool {
        let Some((key, last)) = self.open_entries.last() else { return false };
        *last == open.id && (&**key == "." || key.starts_with("f:"))
    }

    fn take_items(&mut self, open: &Open) -> Value {
        let mut items = Vec::with_capacity(self.open_items.len() - open.first);
        for id in self.open_items.drain(open.first..) {
            let slot = &mut self.slots[id as usize];
            slot.position = items.len() as u32;
            items.push(slot.value.clone());
            self.members.push(id);
        }
        items.into()
    }

    /// A block collection starts at its first key or dash.
    fn set_span(&mut self, id: usize, end: usize) {
        let first_lead = self.slots.get(id + 1).map(|first| first.lead.start);
        let slot = &mut self.slots[id];
        if slot.style == Style::Block {
            slot.span.start = first_lead.unwrap_or(slot.span.start);
            if slot.lead.is_empty() {
                slot.lead = slot.span.start..slot.span.start;
            }
        }
        slot.span.end = slot.span.start.max(end as u32);
    }

    /// Repeats a value where its alias stands.
    pub(super) fn alias(&mut self, value: &Value, span: &Span) -> Result<(), Cause> {
        if let Some(Lead::Merge(key)) = self.lead.take_if(|lead| matches!(lead, Lead::Merge(_))) {
            return self.merge(value, &(key.start..span.end));
        }
        let Some(collection) = Collection::of(value) else {
            self.budget.spend_aliased_nodes(value.weight() as usize)?;
            self.scalar(value.clone(), span.clone(), Style::Alias)?;
            return Ok(());
        };
        self.budget.spend_aliased_nodes(1)?;
        self.open(collection, span.start, Style::Alias)?;
        self.copy_members(value, span)?;
        self.close(span.end)
    }

    fn copy_members(&mut self, value: &Value, span: &Span) -> Result<(), Cause> {
        for (key, member) in value.entries() {
            self.lead(Lead::Key(key.clone(), span.start..span.start));
            self.alias(member, span)?;
        }
        value.items().iter().try_for_each(|item| self.alias(item, span))
    }

    /// Kubernetes' parser merges where `<<` stands, so merged keys replace those written above it.
    fn merge(&mut self, value: &Value, span: &Span) -> Result<(), Cause> {
        let maps = value.as_list().unwrap_or(std::slice::from_ref(value));
        self.budget.spend_aliased_nodes(maps.len())?;
        for map in maps.iter().rev() {
            if map.as_map().is_none() {
                return Err(Cause::Merge);
            }
            self.copy_members(map, span)?;
        }
        Ok(())
    }

    /// The document that was built, if any. The builder is then ready for the next.
    pub(super) fn finish(&mut self, source: &Rc<Source>) -> Option<Node> {
        if self.slots.is_empty() {
            return None;
        }
        self.slots.shrink_to_fit();
        self.open_items.clear();
        let slots = Rc::new(std::mem::take(&mut self.slots));
        let members = Rc::new(std::mem::take(&mut self.members));
        Some(Node { tree: Rc::new(Tree { source: source.clone(), slots, members, moved_by: 0 }), id: 0 })
    }
}
