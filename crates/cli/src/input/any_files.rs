//! The files of `why`, which may hold anything. The engine sorts them, and options correct that.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::str::FromStr;

use clap::builder::NonEmptyStringValueParser;
use driftlens_core::{intake, scenario_file};
use driftlens_model::Input;
use driftlens_model::intake::{Correction, Paste, Sorted, SortedPiece};
use serde::Serialize;

use super::{FileReader, InputError, LoadedScenario, SourceFile};

/// What `why` works on.
#[derive(clap::Args)]
pub struct AnyFiles {
    /// Rules, manifests, diff text, errors, or what `argocd` prints. With `-` or no file, standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take the manifests in these files for Git's
    #[arg(long, value_name = "FILE", num_args = 1..)]
    desired: Vec<PathBuf>,
    /// Take the manifests in these files for the cluster's
    #[arg(long, value_name = "FILE", num_args = 1..)]
    live: Vec<PathBuf>,
    /// Take these files for rules
    #[arg(long, value_name = "FILE", num_args = 1..)]
    rules: Vec<PathBuf>,
    /// Take these files for the cluster's CustomResourceDefinitions
    #[arg(long, value_name = "FILE", num_args = 1..)]
    crds: Vec<PathBuf>,
    /// Move piece N to rules, desired, live, crds, output or none, as in `2=live`; may be repeated
    #[arg(long, value_name = "N=INPUT")]
    piece: Vec<PieceOption>,
    /// Which of several Applications in the rules the manifests belong to
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    application: Option<String>,
}

#[derive(Clone)]
struct PieceOption(Correction);

#[derive(Debug, thiserror::Error)]
#[error("write a piece's number, `=`, and one of rules, desired, live, crds, output and none")]
struct BadPieceOption;

impl FromStr for PieceOption {
    type Err = BadPieceOption;

    fn from_str(text: &str) -> Result<Self, BadPieceOption> {
        let (number, name) = text.split_once('=').ok_or(BadPieceOption)?;
        let piece = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1)).ok_or(BadPieceOption)?;
        let input = Input::ALL.into_iter().find(|input| input.key() == name);
        if input.is_none() && name != "none" {
            return Err(BadPieceOption);
        }
        Ok(Self(Correction { piece, input }))
    }
}

/// How the files were sorted.
#[derive(Serialize)]
pub struct Sorting {
    /// The files' names. A piece's `paste` is an index in them.
    pub files: Vec<String>,
    /// What they hold.
    pub pieces: Vec<SortedPiece>,
    /// What to know about them as a whole.
    pub notes: Vec<String>,
}

impl AnyFiles {
    /// The paths that stand after no option.
    pub fn paths(&self) -> &[PathBuf] {
        &self.files
    }

    /// Those after `--desired`.
    pub fn desired(&self) -> &[PathBuf] {
        &self.desired
    }

    /// Those after `--live`.
    pub fn live(&self) -> &[PathBuf] {
        &self.live
    }

    /// An option that was given, and means nothing for a repository.
    pub fn option_for_files(&self) -> Option<&'static str> {
        let options = [
            ("--rules", !self.rules.is_empty()),
            ("--crds", !self.crds.is_empty()),
            ("--piece", !self.piece.is_empty()),
            ("--application", self.application.is_some()),
        ];
        options.into_iter().find(|(_, is_given)| *is_given).map(|(name, _)| name)
    }

    /// Nothing, if any file cannot be read, since an answer about part of an app would be wrong.
    pub fn load(&self, reader: &mut FileReader<'_>) -> Option<(LoadedScenario, Sorting)> {
        let (files, named_inputs): (Vec<_>, Vec<_>) = self.read(reader).into_iter().unzip();
        let pastes: Vec<_> =
            files.iter().map(|file| Paste { name: file.name.clone(), text: file.text.clone() }).collect();
        let mut sorted = intake::sort(&pastes, &[]);
        let corrections = self.corrections(&sorted, &named_inputs, reader);
        if !reader.errors().is_empty() {
            return None;
        }
        if !corrections.is_empty() {
            sorted = intake::sort(&pastes, &corrections);
        }
        let Sorted { scenario, pieces, notes } = sorted;
        let mut loaded = match &files[..] {
            // Its own reader knows the lines inside its block scalars.
            [only] if corrections.is_empty() && scenario_file::is_scenario(&only.text) => {
                reader.accept(LoadedScenario::from_file(only))?
            }
            _ => LoadedScenario::from_pieces(scenario, &files, &pieces),
        };
        if let Some(name) = &self.application {
            loaded.scenario.application = name.clone();
            loaded.has_application_option = true;
        }
        Some((loaded, Sorting { files: pastes.into_iter().map(|paste| paste.name).collect(), pieces, notes }))
    }

    /// Each file, with the input that its option names.
    fn read(&self, reader: &mut FileReader<'_>) -> Vec<(Rc<SourceFile>, Option<Input>)> {
        let lists = [
            (&self.files, None),
            (&self.rules, Some(Input::Rules)),
            (&self.desired, Some(Input::Desired)),
            (&self.live, Some(Input::Live)),
            (&self.crds, Some(Input::Crds)),
        ];
        let mut paths = Vec::new();
        for (list, input) in lists {
            paths.extend(list.iter().map(|path| (path.as_path(), input)));
        }
        if paths.is_empty() {
            paths.push((Path::new("-"), None));
        }
        paths.into_iter().filter_map(|(path, input)| Some((reader.read(path)?, input))).collect()
    }

    fn corrections(
        &self,
        sorted: &Sorted,
        named_inputs: &[Option<Input>],
        reader: &mut FileReader<'_>,
    ) -> Vec<Correction> {
        let mut corrections = Vec::new();
        for (index, piece) in sorted.pieces.iter().enumerate() {
            let is_yaml = piece.input.is_some_and(|input| input != Input::Output);
            if is_yaml && let Some(input) = named_inputs[piece.paste] {
                corrections.push(Correction { piece: index, input: Some(input) });
            }
        }
        for PieceOption(correction) in &self.piece {
            if correction.piece >= sorted.pieces.len() {
                let message =
                    format!("there is no piece {}: the last is {}", correction.piece + 1, sorted.pieces.len());
                reader.refuse(InputError::new("--piece", message));
            }
            corrections.push(*correction);
        }
        corrections
    }
}
