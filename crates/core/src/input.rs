//! One of a scenario's texts, parsed.

use std::{
    cell::{OnceCell, RefCell},
    rc::Rc,
};

use driftlens_manifest::{Cause, Node, ReadError, Source, Span, paste, read};
use driftlens_model::{Edit, Input};

use crate::{
    checks::{Draft, curly_quotes, duplicate_key, paste_repaired, unreadable_yaml, unrendered_template},
    resource::Manifests,
    rules::{Hints, Settings},
};

/// The documents of one text. An engine keeps it for as long as that text stays the same.
pub(crate) struct Parsed {
    pub(crate) pasted: Rc<Source>,
    pub(crate) documents: Vec<Node>,
    pub(crate) findings: Vec<Draft>,
    /// Whether some document could not be read.
    pub(crate) is_unreadable: bool,
    /// The text of those documents.
    pub(crate) unread: Vec<(Rc<Source>, Span)>,
    /// Where the text first shows that it is a Helm template.
    pub(crate) helm_action: Option<Span>,
    wrappers: Vec<paste::Wrapper>,
    manifests: OnceCell<Manifests>,
    settings: RefCell<Option<(Hints, Rc<Settings>)>>,
}

impl Parsed {
    pub(crate) fn new(input: Input, text: &str) -> Self {
        let pasted = Source::new(input, text);
        let cleaned = paste::clean(&pasted);
        let stream = read(&cleaned.source);
        let mut findings: Vec<_> = stream.errors.iter().map(unreadable_yaml::finding).collect();
        findings.extend(
            cleaned.repairs.iter().filter_map(|(repair, place)| paste_repaired::finding(*repair, *place, &pasted)),
        );
        findings.extend(stream.documents.iter().flat_map(duplicate_key::findings));
        findings.extend(stream.documents.iter().flat_map(curly_quotes::findings));
        let whole =
            |error: &ReadError| if error.cause == Cause::TooLarge { 0..text.len() } else { error.document.clone() };
        let unread = stream.errors.iter().map(|error| (error.source_text.clone(), whole(error))).collect();
        let is_unreadable = !stream.errors.is_empty();
        Self {
            pasted,
            documents: stream.documents,
            findings,
            is_unreadable,
            unread,
            helm_action: unrendered_template::helm_action(text),
            wrappers: cleaned.wrappers,
            manifests: OnceCell::new(),
            settings: RefCell::default(),
        }
    }

    /// The documents as Kubernetes resources.
    pub(crate) fn manifests(&self) -> &Manifests {
        self.manifests.get_or_init(|| Manifests::read(self))
    }

    /// The documents as Argo CD's settings. They are read anew, and ApplicationSets run anew, only for other hints.
    pub(crate) fn settings(&self, hints: Hints) -> Rc<Settings> {
        let kept = self.settings.take().filter(|(known, _)| *known == hints);
        let settings = kept.map_or_else(|| Rc::new(Settings::read(self, &hints)), |(_, settings)| settings);
        self.settings.replace(Some((hints, settings.clone())));
        settings
    }

    /// Whether the documents are the new side of a diff.
    pub(crate) fn is_diff(&self) -> bool {
        self.wrappers.contains(&paste::Wrapper::Diff)
    }

    /// Adds a document after the last one.
    pub(crate) fn add_document(&self, yaml: &str) -> Edit {
        let (source, after) = self
            .documents
            .last()
            .map_or((&self.pasted, self.pasted.text().len()), |last| (last.source(), last.span().end));
        let end = source.line_at(after).end;
        let separator = match source.text()[..end].chars().last() {
            _ if !self.documents.is_empty() => "\n---\n",
            None | Some('\n') => return source.edit(end..end, yaml),
            Some(_) => "\n",
        };
        source.edit(end..end, &format!("{separator}{}", yaml.trim_end()))
    }

    /// What a document was taken for, with what surrounded it.
    pub(crate) fn describe(&self, taken_for: &str) -> String {
        self.wrappers.iter().rev().fold(taken_for.into(), |phrase, wrapper| format!("{phrase}, {}", wrapper.phrase()))
    }
}
