//! Finds a string in a resource: in the fields as pasted, and as `key: value`.
//!
//! Both are one scan of a flat text, and the answer is kept for as long as the resource is.

use std::{cell::RefCell, ops::Range, rc::Rc};

use driftlens_kube::LAST_APPLIED;
use driftlens_manifest::{Node, NodeId, Path, Span, Style, Value};
use driftlens_model::Place;
use memchr::memmem;
use rustc_hash::FxHashMap;

use crate::{
    read::Manifest,
    support::cache::{ByAddress, Cache, CacheEvent},
};

/// Typing a string searches for each of its prefixes, so old answers are dropped now and then.
const KEPT_ANSWERS: usize = 512;

/// A field that has the string.
#[derive(Clone, Debug)]
pub(crate) struct Hit {
    pub(crate) node: NodeId,
    /// The string itself, where it stands in the text as written.
    pub(crate) span: Option<Span>,
}

#[derive(Default)]
pub(crate) struct SearchCache(Cache<ByAddress<Manifest>, Rc<Haystack>>);

impl SearchCache {
    pub(crate) fn notify(&self, event: CacheEvent) {
        self.0.notify(event);
    }

    pub(super) fn haystack(&self, manifest: &Rc<Manifest>) -> Rc<Haystack> {
        self.0.get_or(ByAddress(manifest.clone()), |_| Rc::new(Haystack::new(&manifest.node)))
    }

    /// For each of these nodes of a manifest, whether one of the strings is found at or below it.
    pub(crate) fn is_found_in(&self, manifest: &Rc<Manifest>, strings: &[String], paths: &[&Path]) -> Vec<bool> {
        let haystack = self.haystack(manifest);
        let mut found = Vec::new();
        for string in strings {
            found.extend(haystack.find(string).iter().map(|hit| hit.node));
        }
        found.sort_unstable();
        let has_hit = |node: &Node| {
            found.get(found.partition_point(|id| *id < node.id())).is_some_and(|id| node.subtree().contains(id))
        };
        paths.iter().map(|path| manifest.nodes_at(path).iter().any(has_hit)).collect()
    }
}

/// A resource, prepared for searching.
pub(crate) struct Haystack {
    root: Node,
    /// Each field as `key: value`, with a line break after it.
    fields: String,
    /// Where each field starts in `fields`.
    starts: Vec<(u32, NodeId)>,
    /// The keys and scalars as written, in the order of the text. Comments lie between them.
    tokens: Vec<(Range<u32>, NodeId)>,
    answers: RefCell<FxHashMap<String, Rc<[Hit]>>>,
}

impl Haystack {
    pub(crate) fn new(root: &Node) -> Self {
        // These repeat the resource, and a rule that erases a field leaves its copies there.
        let copies = [root.find(&["metadata", "managedFields"]), root.find(&["metadata", "annotations", LAST_APPLIED])];
        let is_copy = |node: &Node| copies.iter().flatten().any(|copy| copy.subtree().contains(&node.id()));
        let mut fields = String::new();
        let mut starts = Vec::new();
        let mut tokens = Vec::new();
        for node in root.descendants().skip(1).filter(|node| !is_copy(node)) {
            let is_leaf = node.value().members().next().is_none();
            starts.push((fields.len() as u32, node.id()));
            if !node.key().is_empty() {
                fields.extend([node.key(), if is_leaf { ": " } else { ":" }]);
            }
            match node.value() {
                Value::String(text) => fields.push_str(text),
                other if is_leaf => fields.push_str(&other.to_string()),
                _ => {}
            }
            fields.push('\n');
            let mut add_token = |span: Span| {
                if !span.is_empty() {
                    tokens.push((span.start as u32..span.end as u32, node.id()));
                }
            };
            if !node.key().is_empty() {
                add_token(node.lead_span());
            }
            if is_leaf && node.style() != Style::Alias {
                add_token(node.value_span());
            }
        }
        Self { root: root.clone(), fields, starts, tokens, answers: RefCell::default() }
    }

    pub(crate) fn place(&self, hit: &Hit) -> Place {
        hit.span.clone().map_or_else(|| self.root.relative(hit.node).place(), |span| self.root.source().place(span))
    }

    /// The fields that have the string, each once, in the order of the text.
    pub(crate) fn find(&self, string: &str) -> Rc<[Hit]> {
        let mut answers = self.answers.borrow_mut();
        if let Some(known) = answers.get(string) {
            return known.clone();
        }
        if answers.len() >= KEPT_ANSWERS {
            answers.clear();
        }
        let mut hits = self.as_written(string);
        // The dash of a selected line belongs to no field.
        let field = string.strip_prefix("- ").unwrap_or(string);
        hits.extend(memmem::find_iter(self.fields.as_bytes(), field).map(|at| Hit {
            node: self.starts[self.starts.partition_point(|(start, _)| *start as usize <= at) - 1].1,
            span: None,
        }));
        hits.sort_by_key(|hit| hit.node);
        hits.dedup_by_key(|hit| hit.node);
        answers.entry(string.into()).or_insert(hits.into()).clone()
    }

    fn as_written(&self, string: &str) -> Vec<Hit> {
        let within = self.root.span();
        let mut hits = Vec::new();
        let line_end = self.root.source().text()[within.end..]
            .bytes()
            .take(string.len())
            .take_while(|byte| *byte != b'\n')
            .count();
        for at in memmem::find_iter(&self.root.source().text().as_bytes()[within.start..within.end + line_end], string)
        {
            let span = within.start + at..within.start + at + string.len();
            let first = self.tokens.partition_point(|(token, _)| token.end as usize <= span.start);
            let touched = self.tokens[first..].iter().take_while(|(token, _)| (token.start as usize) < span.end);
            let mut nodes = touched.map(|(_, node)| *node).peekable();
            // A string that runs over several fields, such as `args: [a, b]`, is in the innermost of them.
            while let Some(node) = nodes.next() {
                if nodes.peek().is_none_or(|next| !self.root.relative(node).subtree().contains(next)) {
                    hits.push(Hit { node, span: Some(span.clone()) });
                }
            }
        }
        hits
    }
}
