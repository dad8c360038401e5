//! What is in the box that takes anything, and where that leads.

use std::collections::{BTreeMap, BTreeSet};

use driftlens_model::intake::{Correction, Paste, Sorted, SortedPiece};
use driftlens_model::{Input, Scenario};
use serde::{Deserialize, Serialize};

use super::view_name::ViewName;

/// The key under which the pastes travel inside a scenario.
const PASTES: &str = "\0pastes";

/// The texts in the box, and the user's own choices for their pieces.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PasteBox {
    /// Each paste and each file, in their order.
    pub pastes: Vec<Paste>,
    /// What stands in the field. It counts as one more paste, at the end.
    #[serde(skip)]
    pub typed: String,
    /// Whether some of the pastes came from storage without the values of their Secrets.
    pub has_stand_ins: bool,
    /// By the index of a piece.
    corrections: BTreeMap<usize, Option<Input>>,
}

impl PasteBox {
    /// Whether it holds no text.
    pub fn is_empty(&self) -> bool {
        self.pastes.is_empty() && self.typed.trim().is_empty()
    }

    /// The size of its texts.
    pub fn bytes(&self) -> usize {
        self.typed.len() + self.pastes.iter().map(|paste| paste.text.len()).sum::<usize>()
    }

    /// Adds a paste at the end. What was typed becomes a paste before it, so that no piece changes its index.
    pub fn add(&mut self, paste: Paste) {
        self.pastes = self.all_pastes();
        self.typed.clear();
        self.pastes.push(paste);
    }

    /// Takes in the field's new text. `pieces` are those from before.
    pub fn retype(&mut self, text: String, pieces: &[SortedPiece]) {
        self.forget_corrections(self.pastes.len(), pieces);
        self.typed = text;
    }

    /// Takes a paste out. `pieces` are those from before.
    pub fn remove(&mut self, paste: usize, pieces: &[SortedPiece]) {
        if paste < self.pastes.len() {
            self.forget_corrections(paste, pieces);
            self.pastes.remove(paste);
            self.has_stand_ins &= !self.pastes.is_empty();
        }
    }

    /// Sends a piece to an input, or with none leaves it out.
    pub fn correct(&mut self, piece: usize, input: Option<Input>) {
        self.corrections.insert(piece, input);
    }

    /// How many texts it holds.
    pub fn count(&self) -> usize {
        self.pastes.len() + usize::from(!self.typed.trim().is_empty())
    }

    /// The scenario that it was sorted into with the pastes inside, so that a value found in either goes from both.
    pub fn all_texts(&self, sorted: &Scenario) -> Scenario {
        let mut scenario = sorted.clone();
        let texts = self.all_pastes().into_iter().map(|paste| without_colours(&paste.text));
        scenario.unknown.insert(PASTES.to_owned(), texts.collect());
        scenario
    }

    /// The box with what a redaction has made of [`Self::all_texts`].
    pub fn with_texts_of(&self, mut redacted: Scenario) -> Self {
        let texts = redacted.unknown.remove(PASTES).unwrap_or_default();
        let mut record = Self { pastes: self.all_pastes(), typed: String::new(), ..self.clone() };
        for (index, paste) in record.pastes.iter_mut().enumerate() {
            let text = texts[index].as_str().unwrap_or_default();
            record.has_stand_ins |= without_colours(&paste.text) != text;
            text.clone_into(&mut paste.text);
        }
        record
    }

    /// Adds the pastes of a stored box, but for those that it has already or that are `replaced`.
    pub fn take_in(&mut self, stored: Self, replaced: &[Paste]) {
        if self.is_empty() && replaced.is_empty() {
            *self = stored;
            return;
        }
        for paste in stored.pastes {
            if !replaced.contains(&paste) && !self.pastes.contains(&paste) {
                self.add(paste);
                self.has_stand_ins |= stored.has_stand_ins;
            }
        }
    }

    /// The pastes, and then what is typed.
    pub fn all_pastes(&self) -> Vec<Paste> {
        let mut pastes = self.pastes.clone();
        if !self.typed.trim().is_empty() {
            pastes.push(Paste { name: String::new(), text: self.typed.clone() });
        }
        pastes
    }

    /// The user's choices, as the engine takes them.
    pub fn corrections(&self) -> Vec<Correction> {
        self.corrections.iter().map(|(&piece, &input)| Correction { piece, input }).collect()
    }

    /// Drops the choices for one paste's pieces, and moves up those that follow.
    fn forget_corrections(&mut self, paste: usize, pieces: &[SortedPiece]) {
        let staying = pieces.iter().enumerate().filter(|(_, piece)| piece.paste != paste);
        let renumbered = staying.enumerate().filter_map(|(new, (old, _))| Some((new, *self.corrections.get(&old)?)));
        self.corrections = renumbered.collect();
    }
}

/// A terminal's colour codes mean nothing to the sorting, and would hide a Secret's keys from the redaction.
fn without_colours(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let after_numbers = part.trim_start_matches(|character: char| character.is_ascii_digit() || character == ';');
        plain.push_str(after_numbers.strip_prefix(['m', 'K']).unwrap_or(part));
    }
    plain
}

/// The view that has the most to say about a scenario.
pub fn best_view(scenario: &Scenario) -> ViewName {
    if !scenario.desired.is_empty() || !scenario.output.is_empty() {
        ViewName::Verdict
    } else if scenario.live.is_empty() && scenario.rules.lines().any(|line| line.trim_end() == "kind: ApplicationSet") {
        ViewName::Applications
    } else {
        ViewName::Erased
    }
}

/// Puts each input of `more` below the scenario's own.
pub fn append(scenario: &mut Scenario, more: &Scenario) {
    for input in Input::ALL.into_iter().filter(|input| !more.text(*input).is_empty()) {
        let text = scenario.text_mut(input);
        if !text.trim().is_empty() {
            if !text.ends_with('\n') {
                text.push('\n');
            }
            text.push_str(if input == Input::Output { "\n" } else { "---\n" });
        }
        text.push_str(more.text(input));
    }
}

/// Whether a text that was pasted into one editor plainly holds what belongs in another.
///
/// Manifests of one side can stand in either editor, and so can an Application, which is a resource too.
pub fn belongs_elsewhere(sorted: &Sorted, editor: Input) -> bool {
    let certain = sorted.pieces.iter().filter(|piece| !piece.is_guess);
    let inputs: BTreeSet<Input> = certain.filter_map(|piece| piece.input).collect();
    let has_both_sides = inputs.contains(&Input::Desired) && inputs.contains(&Input::Live);
    match editor {
        Input::Rules => has_both_sides || (inputs.contains(&Input::Output) && !inputs.contains(&Input::Rules)),
        Input::Output => inputs.iter().any(|input| *input != Input::Output),
        Input::Live | Input::Desired | Input::Crds => has_both_sides || inputs.contains(&Input::Output),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn piece(paste: usize, input: Input) -> SortedPiece {
        SortedPiece {
            paste,
            line: 1,
            end_line: 1,
            what: String::new(),
            input: Some(input),
            because: String::new(),
            is_guess: false,
            input_line: None,
        }
    }

    #[test]
    fn a_choice_stays_with_its_piece_when_an_earlier_paste_goes() {
        let mut held = PasteBox { pastes: vec![Paste::default(); 2], ..PasteBox::default() };
        held.correct(0, None);
        held.correct(2, Some(Input::Desired));
        held.remove(0, &[piece(0, Input::Live), piece(0, Input::Live), piece(1, Input::Live)]);
        assert_eq!(held.corrections(), [Correction { piece: 0, input: Some(Input::Desired) }]);
    }

    #[test]
    fn what_was_typed_keeps_its_place_before_a_later_paste() {
        let mut held = PasteBox::default();
        held.retype("typed".into(), &[]);
        held.add(Paste { name: "a.yaml".into(), text: "file".into() });
        assert_eq!(held.all_pastes().iter().map(|paste| paste.text.as_str()).collect::<Vec<_>>(), ["typed", "file"]);
    }

    fn holding(texts: &[&str]) -> PasteBox {
        let pastes = texts.iter().map(|text| Paste { name: String::new(), text: (*text).to_owned() }).collect();
        PasteBox { pastes, ..PasteBox::default() }
    }

    #[test]
    fn a_record_has_only_the_redacted_texts() {
        let held = PasteBox { typed: "hunter2".into(), ..holding(&["a"]) };
        let record = held.with_texts_of(holding(&["a", "redacted-1"]).all_texts(&Scenario::default()));
        assert_eq!(record, PasteBox { has_stand_ins: true, ..holding(&["a", "redacted-1"]) });
    }

    #[test]
    fn a_record_has_no_colours() {
        let held = holding(&["\x1b[1;36mdata\x1b[0m: 1m"]);
        assert_eq!(held.with_texts_of(held.all_texts(&Scenario::default())), holding(&["data: 1m"]));
    }

    #[test]
    fn a_save_replaces_this_tabs_pastes_and_keeps_another_tabs() {
        let mut record = holding(&["new", "same"]);
        record.take_in(holding(&["old", "same", "theirs"]), &holding(&["old"]).pastes);
        assert_eq!(record, holding(&["new", "same", "theirs"]));
    }

    #[test]
    fn added_manifests_become_further_documents() {
        let mut scenario = Scenario { live: "a: 1".into(), ..Scenario::default() };
        append(&mut scenario, &Scenario { live: "b: 2\n".into(), desired: "c: 3\n".into(), ..Scenario::default() });
        assert_eq!([scenario.live, scenario.desired], ["a: 1\n---\nb: 2\n", "c: 3\n"]);
    }

    #[test]
    fn only_printed_text_and_both_sides_belong_elsewhere() {
        let in_live = |inputs: &[Input]| {
            let pieces = inputs.iter().map(|input| piece(0, *input)).collect();
            belongs_elsewhere(&Sorted { pieces, ..Sorted::default() }, Input::Live)
        };
        assert!(in_live(&[Input::Output]) && in_live(&[Input::Desired, Input::Live]));
        assert!(!in_live(&[Input::Desired, Input::Rules, Input::Crds]));
    }
}
