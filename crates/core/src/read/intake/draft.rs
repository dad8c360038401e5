//! A piece while it is sorted.

use driftlens_manifest::{Value, to_yaml};
use driftlens_model::{Input, intake::SortedPiece};

use super::hint::Hint;
use crate::{
    read::printed::lines::{Line, joined},
    support::identity::Identity,
};

/// What stands for a side that has no resource.
pub(super) const EMPTY_LIST: &str = "apiVersion: v1\nkind: List\nitems: []\n";

/// What only the other pieces can settle.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Open {
    #[default]
    Nothing,
    /// Whether it is desired or live.
    Side,
    /// Whether it only defines a kind, or is the live copy of a definition in Git.
    Definition,
    /// What it is a piece of.
    Fragment(Value),
}

#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub(super) piece: SortedPiece,
    /// What goes into the input. It ends in a line break.
    pub(super) text: String,
    /// Whether that has the piece's lines one for one.
    pub(super) is_verbatim: bool,
    /// The manifests in it.
    pub(super) objects: Vec<Value>,
    /// Whether it is a piece of a manifest that was made whole.
    pub(super) is_piece: bool,
    pub(super) open: Open,
}

impl Draft {
    /// These lines as they are, left out until [`Draft::to`] says otherwise.
    pub(super) fn new(lines: &[Line], what: impl Into<String>) -> Self {
        let number = |line: Option<&Line>| line.map_or(1, |line| line.number);
        let piece = SortedPiece {
            paste: 0,
            line: number(lines.first()),
            end_line: number(lines.last()),
            what: what.into(),
            input: None,
            because: String::new(),
            is_guess: false,
            input_line: None,
        };
        Self {
            piece,
            text: joined(lines),
            is_verbatim: true,
            objects: Vec::new(),
            is_piece: false,
            open: Open::Nothing,
        }
    }

    pub(super) fn to(mut self, input: impl Into<Option<Input>>, because: impl Into<String>) -> Self {
        self.put(input, because);
        self
    }

    pub(super) fn put(&mut self, input: impl Into<Option<Input>>, because: impl Into<String>) {
        self.piece.input = input.into();
        self.piece.because = because.into();
    }

    pub(super) fn by_hint(self, hint: &Hint) -> Self {
        self.to(hint.side, &hint.because)
    }

    pub(super) fn with_text(self, text: String) -> Self {
        Self { text, is_verbatim: false, ..self }
    }

    /// With these manifests, written anew, in place of its lines.
    pub(super) fn with_objects(self, objects: Vec<Value>) -> Self {
        let text = if objects.is_empty() {
            EMPTY_LIST.into()
        } else {
            Vec::from_iter(objects.iter().map(to_yaml)).join("---\n")
        };
        Self { objects, ..self.with_text(text) }
    }

    /// Its resources. Git's copy often has no namespace, so they are told apart without.
    pub(super) fn resources(&self) -> impl Iterator<Item = Identity> {
        self.objects.iter().map(|object| Identity::of(object).in_namespace(""))
    }
}
