//! Builds a document's tree from a parser's events, resolving aliases, merge keys and repeated keys on the way.

use std::{ops::Range, rc::Rc};

use super::{Cause, MAX_DEPTH};
use crate::{
    Map, Node, NodeId, Source, Span, Style, Text, Value,
    node::{Slot, Tree},
};

thread_local! {
    /// managedFields is mostly empty maps, which share this one. Others do not, since jq tells maps apart by address.
    static OWNED_LEAF: Value = Value::empty_map();
}

/// What stands before a value.
pub(super) enum Lead {
    Key(Text, Span),
    /// The key `<<`.
    Merge(Span),
    Dash(Span),
}

struct Open {
    id: NodeId,
    is_map: bool,
    /// Where this collection's members start in [`Builder::pending`].
    first: usize,
    is_merged: bool,
}

#[derive(Default)]
pub(super) struct Builder {
    slots: Vec<Slot>,
    members: Vec<NodeId>,
    open: Vec<Open>,
    /// The members so far of all open collections.
    pending: Vec<(Option<Text>, NodeId)>,
    lead: Option<Lead>,
}

fn narrow(span: Span) -> Range<u32> {
    span.start as u32..span.end as u32
}

impl Builder {
    pub(super) fn wants_key(&self) -> bool {
        self.lead.is_none() && self.open.last().is_some_and(|open| open.is_map)
    }

    pub(super) fn wants_dash(&self) -> bool {
        self.open.last().is_some_and(|open| !open.is_map && self.slots[open.id as usize].style == Style::Block)
    }

    /// The pair in `[a: b]` is a map with no brackets of its own, so the collection around it counts too.
    pub(super) fn is_in_flow(&self) -> bool {
        self.open.iter().rev().take(2).any(|open| self.slots[open.id as usize].style == Style::Flow)
    }

    pub(super) fn innermost_style(&self) -> Option<Style> {
        self.open.last().map(|open| self.slots[open.id as usize].style)
    }

    pub(super) fn value(&self, id: NodeId) -> &Value {
        &self.slots[id as usize].value
    }

    pub(super) fn lead(&mut self, lead: Lead) {
        self.lead = Some(lead);
    }

    /// Adds a slot below the innermost open collection, and says whether it is the value of a merge key.
    fn push(&mut self, value: Value, span: Span, style: Style) -> (NodeId, bool) {
        let id = self.slots.len() as NodeId;
        let (key, lead, is_merged) = match self.lead.take() {
            Some(Lead::Key(key, lead)) => (Some(key), lead, false),
            Some(Lead::Merge(lead)) => (None, lead, true),
            Some(Lead::Dash(lead)) => (None, lead, false),
            None => (None, span.start..span.start, false),
        };
        if !is_merged {
            self.pending.push((key, id));
        }
        let span = span.start.max(lead.end)..span.end.max(lead.end);
        self.slots.push(Slot {
            value,
            parent: self.open.last().map_or(0, |open| open.id),
            position: if id == 0 { 0 } else { Slot::OVERRIDDEN },
            first_member: 0,
            after_subtree: id + 1,
            lead: narrow(lead),
            span: narrow(span),
            style,
        });
        (id, is_merged)
    }

    pub(super) fn scalar(&mut self, value: Value, span: Span, style: Style) -> Result<NodeId, Cause> {
        if value.as_f64().is_some_and(|number| !number.is_finite()) {
            return Err(Cause::NotFinite);
        }
        let (id, is_merged) = self.push(value, span, style);
        if is_merged { Err(Cause::Merge) } else { Ok(id) }
    }

    pub(super) fn open(&mut self, is_map: bool, start: usize, style: Style) -> Result<NodeId, Cause> {
        if self.open.len() >= MAX_DEPTH {
            return Err(Cause::TooDeep);
        }
        let (id, is_merged) = self.push(Value::Null, start..start, style);
        self.open.push(Open { id, is_map, first: self.pending.len(), is_merged });
        Ok(id)
    }

    /// Ends the innermost collection at `end`, which is the end of its bracket or of its last member.
    pub(super) fn close(&mut self, end: usize, alias_budget: &mut usize) -> Result<(), Cause> {
        let Some(open) = self.open.pop() else { return Ok(()) };
        let (first_member, after_subtree) = (self.members.len() as u32, self.slots.len() as NodeId);
        let first_lead = self.slots.get(open.id as usize + 1).map(|first| first.lead.start);
        let pending = &mut self.pending[open.first..];
        if open.is_map && !pending.is_sorted_by(|left, right| left.0 < right.0) {
            pending.sort_by(|left, right| left.0.cmp(&right.0));
        }
        let (mut entries, mut items) = (Vec::new(), Vec::new());
        if open.is_map {
            entries.reserve_exact(pending.len())
        } else {
            items.reserve_exact(pending.len())
        }
        let mut pending = self.pending.drain(open.first..).peekable();
        while let Some((key, id)) = pending.next() {
            if key.is_some() && pending.peek().is_some_and(|(next, _)| *next == key) {
                continue;
            }
            let slot = &mut self.slots[id as usize];
            slot.position = self.members.len() as u32 - first_member;
            self.members.push(id);
            match key {
                Some(key) => entries.push((key, slot.value.clone())),
                None => items.push(slot.value.clone()),
            }
        }
        drop(pending);
        let is_owned_field = |key: &str| key == "." || key.starts_with("f:");
        let is_leaf = entries.is_empty()
            && self
                .pending
                .last()
                .is_some_and(|(key, id)| *id == open.id && key.as_deref().is_some_and(is_owned_field));
        let slot = &mut self.slots[open.id as usize];
        slot.value = match open.is_map {
            true if is_leaf => OWNED_LEAF.with(Value::clone),
            true => Map::from_sorted(entries).into(),
            false => items.into(),
        };
        (slot.first_member, slot.after_subtree, slot.span.end) = (first_member, after_subtree, end as u32);
        if slot.style == Style::Block {
            slot.span.start = first_lead.unwrap_or(slot.span.start);
            if slot.lead.is_empty() {
                slot.lead = slot.span.start..slot.span.start;
            }
        }
        slot.span.end = slot.span.end.max(slot.span.start);
        if open.is_merged {
            let (value, span) = (slot.value.clone(), slot.lead.start as usize..end);
            self.merge(&value, &span, alias_budget)?;
        }
        Ok(())
    }

    /// Repeats a value where its alias stands.
    pub(super) fn alias(&mut self, value: &Value, span: &Span, budget: &mut usize) -> Result<(), Cause> {
        if let Some(Lead::Merge(key)) = self.lead.take_if(|lead| matches!(lead, Lead::Merge(_))) {
            return self.merge(value, &(key.start..span.end), budget);
        }
        let cost = if value.is_scalar() { value.weight() as usize } else { 1 };
        *budget = budget.checked_sub(cost).ok_or(Cause::AliasBomb)?;
        if value.is_scalar() {
            return self.scalar(value.clone(), span.clone(), Style::Alias).map(drop);
        }
        self.open(value.as_map().is_some(), span.start, Style::Alias)?;
        self.copy_members(value, span, budget)?;
        self.close(span.end, budget)
    }

    fn copy_members(&mut self, value: &Value, span: &Span, budget: &mut usize) -> Result<(), Cause> {
        for (key, member) in value.entries() {
            self.lead(Lead::Key(key.clone(), span.start..span.start));
            self.alias(member, span, budget)?;
        }
        value.items().iter().try_for_each(|item| self.alias(item, span, budget))
    }

    /// Kubernetes' parser merges where `<<` stands, so merged keys replace those written above it.
    fn merge(&mut self, value: &Value, span: &Span, budget: &mut usize) -> Result<(), Cause> {
        let maps = value.as_list().unwrap_or(std::slice::from_ref(value));
        maps.iter().rev().try_for_each(|map| match map {
            Value::Map(_) => self.copy_members(map, span, budget),
            _ => Err(Cause::Merge),
        })
    }

    pub(super) fn is_open(&self, id: NodeId) -> bool {
        self.open.iter().any(|open| open.id == id)
    }

    pub(super) fn finish(mut self, source: &Rc<Source>) -> Option<Node> {
        self.slots.shrink_to_fit();
        let tree = Tree { source: source.clone(), slots: self.slots, members: self.members };
        (!tree.slots.is_empty()).then(|| Node { tree: Rc::new(tree), id: 0 })
    }
}
