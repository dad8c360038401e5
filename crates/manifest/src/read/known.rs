//! What was read of a text before it was edited. Of many documents, only those that changed are parsed again.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::{
    node::{Node, Tree},
    source::{Source, Span},
};

/// The stretches between a text's `---` lines that give the same documents wherever they stand.
#[derive(Default)]
pub struct KnownParts(Vec<KnownPart>);

pub(super) struct KnownPart {
    source: Rc<Source>,
    span: Span,
    documents: Vec<Node>,
}

impl KnownParts {
    /// A document that was read from a mended copy has its places in that copy, and is left out.
    pub(super) fn add(&mut self, source: &Rc<Source>, span: Span, documents: &[Node]) {
        if documents.iter().all(|document| Rc::ptr_eq(document.source(), source)) {
            self.0.push(KnownPart { source: source.clone(), span, documents: documents.to_vec() });
        }
    }

    pub(super) fn by_text(&self) -> FxHashMap<&str, &KnownPart> {
        self.0.iter().map(|part| (&part.source.text()[part.span.clone()], part)).collect()
    }
}

impl KnownPart {
    /// Its documents, for the same text at `start` of another source. They share their nodes with these.
    pub(super) fn moved_to(&self, source: &Rc<Source>, start: usize) -> Vec<Node> {
        let move_document = |document: &Node| {
            let tree = Tree {
                source: source.clone(),
                slots: document.tree.slots.clone(),
                members: document.tree.members.clone(),
                moved_by: document.tree.moved_by + start as isize - self.span.start as isize,
            };
            Node { tree: Rc::new(tree), id: document.id }
        };
        self.documents.iter().map(move_document).collect()
    }
}
