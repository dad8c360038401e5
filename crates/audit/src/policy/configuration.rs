//! `driftlens.toml`.

use driftlens_core::repository::Glob;
use driftlens_model::{NotAVersion, RequestedVersion, audit::Level};
use serde::Deserialize;
use toml::Spanned;

use super::is_code;

/// The name of the file, at the root of the checkout.
pub const CONFIGURATION_FILE: &str = "driftlens.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenFile {
    #[serde(rename = "argocdVersion")]
    argocd_version: Option<Spanned<String>>,
    exclude: Vec<String>,
    allow: Vec<Spanned<String>>,
    warn: Vec<Spanned<String>>,
    deny: Vec<Spanned<String>>,
    #[serde(rename = "override")]
    overrides: Vec<WrittenOverride>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenOverride {
    paths: Vec<String>,
    #[serde(default)]
    allow: Vec<Spanned<String>>,
    #[serde(default)]
    warn: Vec<Spanned<String>>,
    #[serde(default)]
    deny: Vec<Spanned<String>>,
}

/// What is wrong with a `driftlens.toml`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ConfigurationError {
    /// From one.
    pub line: usize,
    /// What is wrong there.
    pub message: String,
}

impl ConfigurationError {
    fn at(text: &str, offset: usize, message: impl Into<String>) -> Self {
        Self { line: 1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count(), message: message.into() }
    }
}

/// Globs, each for the files that match it and those in a folder that does.
#[derive(Clone, Debug, Default)]
struct Paths(Vec<Glob>);

impl Paths {
    fn new(patterns: &[String]) -> Self {
        let mut globs = Vec::new();
        for pattern in patterns.iter().map(|pattern| pattern.trim_start_matches("./").trim_matches('/')) {
            // `**/` also stands for no folder at all.
            for pattern in [pattern.to_owned(), pattern.replace("**/", "")] {
                globs.extend([Glob::new(&pattern), Glob::new(&format!("{pattern}/*"))]);
            }
        }
        Self(globs)
    }

    fn contains(&self, file: &str) -> bool {
        self.0.iter().any(|glob| glob.matches(file))
    }
}

#[derive(Clone, Debug)]
struct Section {
    /// Nothing, for all files.
    paths: Option<Paths>,
    levels: Vec<(String, Level)>,
}

impl Section {
    /// The lists are those for allow, warn and deny.
    fn read(text: &str, paths: Option<Paths>, lists: [Vec<Spanned<String>>; 3]) -> Result<Self, ConfigurationError> {
        let mut levels = Vec::new();
        for (list, level) in lists.into_iter().zip([Level::Allow, Level::Warn, Level::Deny]) {
            for code in list {
                let offset = code.span().start;
                let code = code.into_inner();
                if !is_code(&code) {
                    return Err(ConfigurationError::at(
                        text,
                        offset,
                        format!("`{code}` is no verdict and no finding's code"),
                    ));
                }
                if levels.iter().any(|(other, other_level)| *other == code && *other_level != level) {
                    return Err(ConfigurationError::at(text, offset, format!("`{code}` is given two levels")));
                }
                levels.push((code, level));
            }
        }
        Ok(Self { paths, levels })
    }

    fn level(&self, code: &str) -> Option<Level> {
        self.levels.iter().find(|(listed, _)| listed == code).map(|(_, level)| *level)
    }
}

/// Which files are left out, and the level of each code in each path.
#[derive(Clone, Debug, Default)]
pub struct Configuration {
    argocd_version: Option<RequestedVersion>,
    excluded: Paths,
    /// A later one wins.
    sections: Vec<Section>,
}

impl Configuration {
    /// Reads the text of a `driftlens.toml`.
    ///
    /// # Errors
    ///
    /// An unknown key or code is refused, so that a typo never passes for a setting.
    pub fn read(text: &str) -> Result<Self, ConfigurationError> {
        let file: WrittenFile = toml::from_str(text).map_err(|error| {
            ConfigurationError::at(text, error.span().map_or(0, |span| span.start), error.message())
        })?;
        let mut sections = vec![Section::read(text, None, [file.allow, file.warn, file.deny])?];
        for WrittenOverride { paths, allow, warn, deny } in file.overrides {
            sections.push(Section::read(text, Some(Paths::new(&paths)), [allow, warn, deny])?);
        }
        let read_version = |written: Spanned<String>| {
            written
                .get_ref()
                .parse()
                .map_err(|error: NotAVersion| ConfigurationError::at(text, written.span().start, error.to_string()))
        };
        Ok(Self {
            argocd_version: file.argocd_version.map(read_version).transpose()?,
            excluded: Paths::new(&file.exclude),
            sections,
        })
    }

    /// The release of Argo CD that it names.
    pub fn argocd_version(&self) -> Option<RequestedVersion> {
        self.argocd_version
    }

    pub(crate) fn excludes(&self, file: &str) -> bool {
        self.excluded.contains(file)
    }

    /// `codes` are the names that something goes by, the most specific last.
    pub(crate) fn level(&self, file: &str, codes: &[&str]) -> Option<Level> {
        let mut sections =
            self.sections.iter().rev().filter(|own| own.paths.as_ref().is_none_or(|paths| paths.contains(file)));
        sections.find_map(|section| codes.iter().rev().find_map(|code| section.level(code)))
    }
}
