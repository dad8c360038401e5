//! What readers find wrong with a text, as data.

use std::rc::Rc;

use driftlens_manifest::{Node, Source, Span, Stream, Style, paste::Repair};
use driftlens_model::Place;

use super::{
    foreign_text,
    yaml_error::{YamlError, YamlErrorKind},
};
use crate::support::words::code;

pub(crate) const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];

pub(crate) enum Problem {
    /// A document cannot be read.
    Unreadable(YamlError),
    /// This paste was repaired before it was read.
    Repaired { repair: Repair, place: Place, pasted: Rc<Source> },
    /// This key comes again in its map.
    DuplicateKey { source: Rc<Source>, key: Span },
    /// This plain scalar, of which the text between the quotes is given too, is in curly quotes.
    CurlyQuotes(Node, String),
    /// A document among the manifests lacks these keys.
    NotAManifest { document: Node, missing: Vec<&'static str> },
    /// A document among the rules is nothing that Argo CD reads.
    NotRules(Node),
    /// The name of a ConfigMap that has Argo CD's keys and is not `argocd-cm`.
    OtherConfigMap(Node),
    /// An ApplicationSet's `ignoreApplicationDifferences`.
    IgnoreApplicationDifferences(Node),
    /// A setting is not what `expected` describes.
    WrongType { node: Node, expected: &'static str },
    /// An item of ignoreDifferences has no `kind`.
    NoKind(Node),
    /// A key of argocd-cm ends in something that is no group and kind.
    BadGroupKind { node: Node, written: String },
    /// A ConfigMap's key has characters that the API server refuses.
    BadKeyCharacters(Node),
    /// A key fills none of the known fields, and is dropped.
    UnknownKey { node: Node, known: Vec<&'static str> },
    /// A key of argocd-cm that is none of those read here. Most such keys are fine.
    OtherSetting(Node),
    /// An unknown `TYPE` in `resource.customizations.TYPE.KIND`.
    UnknownCustomization { node: Node, written: String },
    /// This node gives a key another value than an earlier document does.
    ConflictingSetting { key: String, second: Node },
}

impl Problem {
    /// For a document that is valid YAML and means nothing: it may be in a language that makes YAML.
    pub(super) fn foreign(document: &Node) -> Option<Self> {
        let (place, message) = foreign_text::detect(document.source(), document.span())?;
        Some(Self::Unreadable(YamlError {
            kind: YamlErrorKind::Template,
            place,
            message,
            is_in_yaml: false,
            quoting: None,
        }))
    }

    /// For the `Status` with which the API server answers in place of a resource.
    pub(super) fn failed_request(status: &Node) -> Self {
        let said = status.value()["message"].as_str().unwrap_or(status.value()["reason"].text());
        Self::Unreadable(YamlError {
            kind: YamlErrorKind::Syntax,
            place: status.key_place(),
            message: format!("This is an error of the API server, and no resource: {}. Fetch it again.", code(said)),
            is_in_yaml: true,
            quoting: None,
        })
    }

    /// The errors and the duplicate keys of any YAML.
    pub(super) fn in_stream(stream: &Stream) -> Vec<Self> {
        let mut problems = Vec::from_iter(stream.errors.iter().map(|error| Self::Unreadable(YamlError::new(error))));
        for document in &stream.documents {
            let source = document.source();
            let keys = Vec::from_iter(document.duplicate_keys());
            // With a merge key, replacing an entry is the point.
            if !keys.is_empty() && !source.text()[document.span()].contains("<<:") {
                problems.extend(keys.into_iter().map(|key| Self::DuplicateKey { source: source.clone(), key }));
            }
        }
        problems
    }

    pub(super) fn curly_quotes(node: &Node) -> Option<Self> {
        let inside = node.value().as_str()?.strip_prefix(CURLY_QUOTES)?.strip_suffix(CURLY_QUOTES)?;
        (node.style() == Style::Plain).then(|| Self::CurlyQuotes(node.clone(), inside.into()))
    }
}
