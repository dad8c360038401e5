//! Where a node stands in the text.

use driftlens_model::Place;

use super::{Node, Style};
use crate::source::Span;

impl Node {
    /// The entries that a later one with the same key replaces, anywhere below this node, as spans of their keys.
    pub fn duplicate_keys(&self) -> impl Iterator<Item = Span> {
        let slots = self.tree.slots[self.id as usize..self.subtree().end as usize].iter();
        let replaced = slots.filter(|slot| slot.is_overridden() && slot.style != Style::Alias);
        replaced.map(|slot| self.tree.span(&slot.lead)).filter(|key| &self.source().text()[key.clone()] != "<<")
    }

    /// Its key or dash. Where it has neither, an empty span before its value.
    pub fn lead_span(&self) -> Span {
        self.tree.span(&self.slot().lead)
    }

    /// Its value, with no comment or blank line after it.
    pub fn value_span(&self) -> Span {
        self.tree.span(&self.slot().span)
    }

    /// From its key or dash to the end of its value.
    pub fn span(&self) -> Span {
        self.lead_span().start..self.value_span().end
    }

    /// The place of [`Node::span`].
    pub fn place(&self) -> Place {
        self.source().place(self.span())
    }

    /// The place of its key, or of its first line where it has none.
    pub fn key_place(&self) -> Place {
        if self.key().is_empty() {
            let span = self.span();
            return self.source().place(span.start..span.end.min(self.source().line_at(span.start).end));
        }
        self.source().place(self.lead_span())
    }

    /// The place of its value, or of its key where nothing is written after that.
    pub fn value_place(&self) -> Place {
        if self.value_span().is_empty() { self.key_place() } else { self.source().place(self.value_span()) }
    }
}
