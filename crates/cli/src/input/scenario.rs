//! A scenario that remembers which files its texts came from.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use driftlens_core::code_block::{self, CodeBlock};
use driftlens_core::scenario_file::{self, Locator};
use driftlens_model::intake::SortedPiece;
use driftlens_model::{FindingCode, Input, Place, Scenario};

use super::example::Example;
use super::pieces::Pieces;
use super::{InputError, Location, SourceFile};

/// One of the files that were joined into an input.
struct JoinedFile {
    file: Rc<SourceFile>,
    lines_before: u32,
}

/// Where a scenario was written.
#[derive(Default)]
enum Origin {
    /// Nowhere: all its inputs are files of their own.
    #[default]
    CommandLine,
    /// The locator is made when the first place is asked for.
    ScenarioFile {
        file: Rc<SourceFile>,
        locator: OnceCell<Locator>,
    },
    Example {
        file: Rc<SourceFile>,
        example: Example,
        block: Box<CodeBlock>,
    },
    /// It was sorted out of files that hold anything.
    Sorted(Box<Pieces>),
}

/// What a command evaluates: a scenario file or an example in a page, files given for its inputs, or both.
#[derive(Default)]
pub struct LoadedScenario {
    /// What the engine gets.
    pub scenario: Scenario,
    /// Whether the scenario's `application` comes from `--application`.
    pub has_application_option: bool,
    origin: Origin,
    replaced_inputs: BTreeMap<Input, Vec<JoinedFile>>,
}

impl LoadedScenario {
    /// Reads a scenario file.
    pub fn from_file(file: &Rc<SourceFile>) -> Result<Self, InputError> {
        let scenario = scenario_file::read(&file.text).map_err(|error| InputError::in_file(file, error))?;
        let origin = Origin::ScenarioFile { file: Rc::clone(file), locator: OnceCell::new() };
        Ok(Self { scenario, origin, ..Self::default() })
    }

    /// Reads one example of a Markdown file.
    pub fn from_example(file: &Rc<SourceFile>, example: Example) -> Result<Self, InputError> {
        let block = code_block::read(&example.text).map_err(|error| {
            let line_start = error.line.and_then(|line| example.line_start_in_file(line));
            let line = line_start.map_or(example.line, |offset| file.position(offset).line);
            InputError { line: Some(line), ..InputError::in_file(file, error) }
        })?;
        let scenario = block.scenario.clone();
        let origin = Origin::Example { file: Rc::clone(file), example, block: Box::new(block) };
        Ok(Self { scenario, origin, ..Self::default() })
    }

    /// A scenario that was sorted out of these files.
    pub fn from_pieces(scenario: Scenario, files: &[Rc<SourceFile>], pieces: &[SortedPiece]) -> Self {
        let origin = Origin::Sorted(Box::new(Pieces::new(&scenario, files, pieces)));
        Self { scenario, origin, ..Self::default() }
    }

    /// Replaces an input by these files, joined as YAML documents. With no files, it stays as it is.
    pub fn replace(&mut self, input: Input, files: &[Rc<SourceFile>]) {
        if files.is_empty() {
            return;
        }
        let mut text = String::new();
        let mut joined = Vec::new();
        let mut lines_before = 0;
        for file in files {
            if !joined.is_empty() {
                text += if text.ends_with('\n') { "---\n" } else { "\n---\n" };
                lines_before += 1;
            }
            text += &file.text;
            joined.push(JoinedFile { file: Rc::clone(file), lines_before });
            lines_before += file.line_count();
        }
        *self.scenario.text_mut(input) = text;
        self.replaced_inputs.insert(input, joined);
    }

    /// The files that were given for an input. None, where it is the scenario's own.
    pub fn files_of(&self, input: Input) -> impl Iterator<Item = &SourceFile> {
        self.replaced_inputs.get(&input).into_iter().flatten().map(|joined| &*joined.file)
    }

    fn manifest_files(&self) -> impl Iterator<Item = &SourceFile> {
        self.files_of(Input::Desired).chain(self.files_of(Input::Live))
    }

    /// Whether the scenario lists this finding under `expect.findings`.
    pub fn expects(&self, code: FindingCode) -> bool {
        self.scenario.expect.findings.iter().any(|expected| expected == code.as_str())
    }

    /// Whether it was written as a scenario file or an example in a page.
    pub fn is_written(&self) -> bool {
        matches!(self.origin, Origin::ScenarioFile { .. } | Origin::Example { .. })
    }

    /// The line of its opening fence or tag, if it is an example in a page.
    pub fn example_line(&self) -> Option<u32> {
        match &self.origin {
            Origin::Example { example, .. } => Some(example.line),
            Origin::CommandLine | Origin::ScenarioFile { .. } | Origin::Sorted(_) => None,
        }
    }

    /// Where to report what has no place of its own: the scenario's file, or else the first that was given.
    pub fn main_file(&self) -> &str {
        match &self.origin {
            Origin::ScenarioFile { file, .. } | Origin::Example { file, .. } => &file.name,
            Origin::Sorted(pieces) => &pieces.first_file,
            Origin::CommandLine => {
                self.manifest_files().chain(self.files_of(Input::Rules)).next().map_or("", |file| &file.name)
            }
        }
    }

    /// An error about the scenario as a whole.
    pub fn error(&self, message: impl Into<String>) -> InputError {
        InputError { line: self.example_line(), ..InputError::new(self.main_file(), message) }
    }

    /// What to call it, such as `guard.yaml`, `page.md:12` or `web.yaml and 2 more`.
    pub fn name(&self) -> String {
        let file = self.main_file();
        match (self.example_line(), self.manifest_files().count()) {
            (Some(line), _) => format!("{file}:{line}"),
            (None, 0 | 1) => file.to_owned(),
            (None, count) => format!("{file} and {} more", count - 1),
        }
    }

    /// Where a place of the report lies in the user's files.
    pub fn locate(&self, place: Option<Place>) -> Option<Location<'_>> {
        let place = place?;
        if let Some(files) = self.replaced_inputs.get(&place.input) {
            let started = files.partition_point(|joined| joined.lines_before < place.line);
            let joined = files[..started].last()?;
            return Some(joined.file.locate(place, joined.lines_before));
        }
        match &self.origin {
            Origin::CommandLine => None,
            Origin::Sorted(pieces) => pieces.locate(&self.scenario, place),
            Origin::ScenarioFile { file, locator } => {
                Some(file.at(locator.get_or_init(|| Locator::new(&file.text)).locate(place)?))
            }
            Origin::Example { file, example, block } => Some(file.at(example.bytes_in_file(block.locate(place)?))),
        }
    }
}
