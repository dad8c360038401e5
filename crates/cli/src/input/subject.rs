//! A scenario that remembers which files its texts came from.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use driftlens_core::{code_block::CodeBlock, scenario_file::Locator};
use driftlens_model::{Input, Place, Scenario};

use super::markdown::Fence;
use super::{File, Location};

/// One of the files that were joined into an input.
struct Part {
    file: Rc<File>,
    lines_before: u32,
}

/// How a scenario stands in its file.
enum Origin {
    /// The locator is made when the first place is asked for.
    WholeFile(OnceCell<Locator>),
    CodeBlock(Fence, Box<CodeBlock>),
}

/// What a command evaluates: a scenario file or a code block, files given for its inputs, or both.
#[derive(Default)]
pub struct Subject {
    /// What the engine gets.
    pub scenario: Scenario,
    scenario_file: Option<(Rc<File>, Origin)>,
    parts: BTreeMap<Input, Vec<Part>>,
}

impl Subject {
    /// The scenario that was read from `file`.
    pub fn from_scenario(scenario: Scenario, file: File) -> Self {
        let origin = Origin::WholeFile(OnceCell::new());
        Self { scenario, scenario_file: Some((file.into(), origin)), parts: BTreeMap::new() }
    }

    /// The code block that was read from a fence of the Markdown in `file`.
    pub fn from_code_block(block: CodeBlock, fence: Fence, file: Rc<File>) -> Self {
        let scenario = block.scenario.clone();
        Self { scenario, scenario_file: Some((file, Origin::CodeBlock(fence, block.into()))), parts: BTreeMap::new() }
    }

    /// The line of its opening fence, if it is a code block.
    pub fn line(&self) -> Option<u32> {
        match &self.scenario_file {
            Some((_, Origin::CodeBlock(fence, _))) => Some(fence.line),
            _ => None,
        }
    }

    /// Replaces an input by these files, joined as YAML documents.
    pub fn replace(&mut self, input: Input, files: &[Rc<File>]) {
        let (mut text, mut parts, mut lines_before) = (String::new(), Vec::new(), 0);
        for file in files {
            if !parts.is_empty() {
                if !text.is_empty() && !text.ends_with('\n') {
                    text.push('\n');
                }
                text.push_str("---\n");
                lines_before += 1;
            }
            text.push_str(&file.text);
            parts.push(Part { file: Rc::clone(file), lines_before });
            lines_before += file.line_count();
        }
        *self.scenario.text_mut(input) = text;
        self.parts.insert(input, parts);
    }

    /// The scenario file, unless the subject is made of manifests.
    pub fn scenario_file(&self) -> Option<&File> {
        self.scenario_file.as_ref().map(|(file, _)| &**file)
    }

    /// The scenario file, or else the first manifest: where to report what has no place of its own.
    pub fn main_file(&self) -> &str {
        self.scenario_file().or(self.manifests().next()).map_or("", |file| &file.name)
    }

    /// What to call the subject.
    pub fn name(&self) -> String {
        match (self.line(), self.manifests().count()) {
            (Some(line), _) => format!("{}:{line}", self.main_file()),
            (None, 0 | 1) => self.main_file().to_owned(),
            (None, count) => format!("{} and {} more", self.main_file(), count - 1),
        }
    }

    /// The files that were given as desired or live.
    pub fn manifests(&self) -> impl Iterator<Item = &File> {
        [Input::Desired, Input::Live]
            .into_iter()
            .filter_map(|input| self.parts.get(&input))
            .flatten()
            .map(|part| &*part.file)
    }

    /// Where a place of the report lies in the user's files.
    pub fn locate(&self, place: Place) -> Option<Location<'_>> {
        if let Some(parts) = self.parts.get(&place.input) {
            let part = parts.iter().rfind(|part| part.lines_before < place.line)?;
            return Some(part.file.locate(place, part.lines_before));
        }
        let (file, origin) = self.scenario_file.as_ref()?;
        Some(file.at(match origin {
            Origin::WholeFile(locator) => locator.get_or_init(|| Locator::new(&file.text)).locate(place)?,
            Origin::CodeBlock(fence, block) => fence.in_file(block.locate(place)?),
        }))
    }
}
