//! Keeps the values of Secrets out of the output.
//!
//! The engine works on the real text, so that masking changes no verdict. Whatever is printed is masked before it is
//! cut or laid out, since half a value would no longer be found.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use driftlens_model::upgrade::UpgradeReport;
use driftlens_model::{Input, Report, Resource, Scenario};
use driftlens_secrets::{MaskedText, Secrets};

use super::layout;
use crate::course::VerifiedCourse;
use crate::evaluation::Evaluation;
use crate::input::{InputError, Location, Sorting, SourceFile};

/// How many bytes of a line are quoted before a stretch, and after it. One line can be a whole file of JSON.
const MAX_CONTEXT_BYTES: usize = 400;

/// A stretch of a file, within its lines.
pub struct Excerpt {
    /// The start of the first line, or its last [`MAX_CONTEXT_BYTES`].
    pub before: String,
    /// The stretch itself.
    pub marked: String,
    /// The rest of the last line, or its first [`MAX_CONTEXT_BYTES`].
    pub after: String,
}

/// Masks the Secrets of all files in a run, since a value from one can have a copy in another.
pub struct Masking<'a> {
    secrets: Secrets,
    files: &'a [Rc<SourceFile>],
    /// By [`SourceFile::number`]. A file is searched when it is first quoted.
    masked_files: RefCell<BTreeMap<usize, MaskedText<'a>>>,
}

impl<'a> Masking<'a> {
    /// For the files of a run, in the order in which they were read, and for a scenario that was made out of them.
    pub fn new(files: &'a [Rc<SourceFile>], made: &Scenario, show_secrets: bool) -> Self {
        let texts = files.iter().map(|file| file.text.as_str()).chain(Input::ALL.map(|input| made.text(input)));
        let secrets = if show_secrets { Secrets::default() } else { Secrets::in_texts(texts) };
        Self { secrets, files, masked_files: RefCell::default() }
    }

    /// The text at a location, and around it. This is the one way by which a file's lines get into the output.
    pub fn excerpt(&self, location: &Location<'_>) -> Excerpt {
        let number = location.file.number;
        let text = &self.files[number].text;
        let Range { start, end } = location.bytes;
        let earliest = text.ceil_char_boundary(start.saturating_sub(MAX_CONTEXT_BYTES));
        let latest = text.floor_char_boundary(end + MAX_CONTEXT_BYTES);
        let line_start = text[earliest..start].rfind(['\n', '\r']).map_or(earliest, |at| earliest + at + 1);
        let line_end = text[end..latest].find(['\n', '\r']).map_or(latest, |at| end + at);

        let mut masked_files = self.masked_files.borrow_mut();
        let masked = masked_files.entry(number).or_insert_with(|| self.secrets.masked(text));
        let quote = |bytes: Range<usize>| layout::lines(&masked.slice(bytes));
        Excerpt { before: quote(line_start..start), marked: quote(start..end), after: quote(end..line_end) }
    }

    /// Masks an evaluation that is about to be printed.
    pub fn mask_evaluation(&self, evaluation: &mut Evaluation) {
        self.mask_report(&evaluation.loaded.scenario, &mut evaluation.report);
        evaluation.errors = self.masked_errors(&evaluation.errors);
    }

    /// Masks the report on a scenario.
    pub fn mask_report(&self, scenario: &Scenario, report: &mut Report) {
        self.secrets.mask_report_of(scenario, report);
    }

    /// For what masks the texts that it lays out itself.
    pub fn secrets(&self) -> &Secrets {
        &self.secrets
    }

    /// Masks an upgrade report.
    pub fn mask_upgrade(&self, report: &mut UpgradeReport) {
        self.secrets.mask_upgrade(report);
    }

    /// Masks one resource of a report.
    pub fn mask_resource(&self, resource: &mut Resource) {
        self.secrets.mask_resource(resource);
    }

    /// Masks the faults of a course's steps, which quote their goals.
    pub fn mask_course(&self, course: &mut VerifiedCourse) {
        for fault in course.steps.iter_mut().flat_map(|step| &mut step.faults) {
            *fault = self.secrets.mask(fault).into_owned();
        }
    }

    /// Masks what is said of the pieces, which names resources and can quote a file.
    pub fn mask_sorting(&self, sorting: &mut Sorting) {
        for text in sorting.pieces.iter_mut().flat_map(|piece| [&mut piece.what, &mut piece.because]) {
            *text = self.secrets.mask(text).into_owned();
        }
    }

    /// The errors, whose messages can quote a file.
    pub fn masked_errors(&self, errors: &[InputError]) -> Vec<InputError> {
        let mask = |error: &InputError| InputError {
            message: self.secrets.mask(&error.message).into_owned(),
            ..error.clone()
        };
        errors.iter().map(mask).collect()
    }
}
