//! One pasted text or file, parsed.

use std::rc::Rc;

use driftlens_manifest::{
    KnownParts, Node, Source, Span,
    paste::{self, RepairKind},
    read_again,
};
use driftlens_model::Edit;

use super::{Problem, foreign_text};

pub(crate) struct InputText {
    pub(crate) pasted: Rc<Source>,
    pub(crate) documents: Vec<Node>,
    pub(crate) problems: Vec<Problem>,
    /// Whether some document could not be read, or the tool that printed the text failed.
    pub(crate) is_unreadable: bool,
    /// Where the text first shows that it is a Helm template.
    pub(crate) helm_action: Option<Span>,
    wrappers: Vec<paste::Wrapper>,
    known_parts: KnownParts,
}

impl InputText {
    pub(crate) fn read(pasted: Rc<Source>) -> Self {
        Self::read_knowing(pasted, &KnownParts::default())
    }

    /// A text that is no YAML, and so has no documents.
    pub(crate) fn unparsed(pasted: Rc<Source>) -> Self {
        Self { pasted, ..Self::read(Source::new(driftlens_model::Input::Output, "")) }
    }

    /// The same input after an edit. Only the documents that have changed are parsed.
    pub(crate) fn read_edited(&self, pasted: Rc<Source>) -> Self {
        Self::read_knowing(pasted, &self.known_parts)
    }

    fn read_knowing(pasted: Rc<Source>, known: &KnownParts) -> Self {
        let cleaned = paste::clean(&pasted);
        let (stream, known_parts) = read_again(&cleaned.source, known);
        let mut problems = Problem::in_stream(&stream);
        for &(repair, place) in &cleaned.repairs {
            problems.push(Problem::Repaired { repair, place, pasted: pasted.clone() });
        }
        for document in stream.documents.iter().filter(|document| !document.source().text()[document.span()].is_ascii())
        {
            problems.extend(document.descendants().filter_map(|node| Problem::curly_quotes(&node)));
        }
        let has_tool_failed = cleaned.repairs.iter().any(|(repair, _)| repair.kind() == RepairKind::ToolFailed);
        Self {
            is_unreadable: has_tool_failed || !stream.errors.is_empty(),
            helm_action: foreign_text::helm_action(pasted.text()),
            documents: stream.documents,
            wrappers: cleaned.wrappers,
            known_parts,
            problems,
            pasted,
        }
    }

    /// The documents, with each List replaced by its items.
    pub(super) fn objects(&self) -> Vec<Node> {
        self.documents.iter().flat_map(flatten_list).collect()
    }

    /// Adds a document after the last one.
    pub(crate) fn add_document(&self, yaml: &str) -> Edit {
        if let Some(last) = self.documents.last() {
            let end = last.source().line_at(last.span().end).end;
            return last.source().edit(end..end, &format!("\n---\n{}", yaml.trim_end()));
        }
        let text = self.pasted.text();
        let added =
            if text.is_empty() || text.ends_with('\n') { yaml.into() } else { format!("\n{}", yaml.trim_end()) };
        self.pasted.edit(text.len()..text.len(), &added)
    }

    /// What a document was taken for, with what surrounded it.
    pub(super) fn describe(&self, taken_for: &str) -> String {
        self.wrappers.iter().rev().fold(taken_for.into(), |phrase, wrapper| format!("{phrase}, {}", wrapper.phrase()))
    }
}

fn flatten_list(document: &Node) -> Vec<Node> {
    let value = document.value();
    if let Some(items) = document.get("items")
        && value["kind"].text().ends_with("List")
        && items.value().as_list().is_some()
    {
        return items.members().iter().flat_map(flatten_list).collect();
    }
    let is_bare_list = !value.items().is_empty() && value.items().iter().all(|item| item.get("apiVersion").is_some());
    if is_bare_list { document.members() } else { vec![document.clone()] }
}
