//! The way back from a sorted scenario to the files that its pieces came from.

use std::collections::BTreeMap;
use std::rc::Rc;

use driftlens_manifest::LineIndex;
use driftlens_model::intake::SortedPiece;
use driftlens_model::{Input, Place, Scenario};

use super::{Location, SourceFile};

/// A column past the end of any line.
const LINE_END: u32 = 1 << 30;

/// A piece whose lines stand in an input one for one.
struct PlacedPiece {
    file: Rc<SourceFile>,
    line: u32,
    end_line: u32,
}

/// The pieces of a scenario.
pub struct Pieces {
    /// By the input, and the line of it at which they start.
    placed: BTreeMap<(Input, u32), PlacedPiece>,
    lines: [LineIndex; Input::ALL.len()],
    /// The name of the first file.
    pub first_file: String,
}

impl Pieces {
    /// A piece's `paste` is an index in `files`.
    pub fn new(scenario: &Scenario, files: &[Rc<SourceFile>], pieces: &[SortedPiece]) -> Self {
        let mut placed = BTreeMap::new();
        for piece in pieces {
            if let Some(start) = piece.input.zip(piece.input_line) {
                let file = Rc::clone(&files[piece.paste]);
                placed.insert(start, PlacedPiece { file, line: piece.line, end_line: piece.end_line });
            }
        }
        Self {
            placed,
            lines: Input::ALL.map(|input| LineIndex::new(scenario.text(input))),
            first_file: files.first().map(|file| file.name.clone()).unwrap_or_default(),
        }
    }

    /// Nothing, for a place in text that the sorter has written, such as a manifest out of JSON in a string.
    pub fn locate(&self, scenario: &Scenario, place: Place) -> Option<Location<'_>> {
        let ((_, input_line), piece) = self.placed.range((place.input, 0)..=(place.input, place.line)).next_back()?;
        let line_in_file = |line: u32| piece.line + (line - input_line);
        if line_in_file(place.line) > piece.end_line {
            return None;
        }
        // Sorting takes margins off, so a column is counted from the end of its line.
        let text = scenario.text(place.input);
        let lines = &self.lines[place.input as usize];
        let offset_in_file = |(line, column): (u32, u32)| {
            let to_line_end = lines.offset(text, (line, LINE_END)) - lines.offset(text, (line, column));
            let whole_line = Place { end_column: LINE_END, ..Place::point(place.input, line_in_file(line), 1) };
            let bytes = piece.file.locate(whole_line, 0).bytes;
            bytes.end.saturating_sub(to_line_end).max(bytes.start)
        };
        Some(piece.file.at(offset_in_file(place.start())..offset_in_file(place.end())))
    }
}
