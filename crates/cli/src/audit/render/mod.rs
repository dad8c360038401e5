//! `--render`: runs Helm and Kustomize as Argo CD would, on nothing but the checkout.

mod helm;
mod kustomize;

use std::collections::BTreeSet;
use std::io;
use std::sync::{Mutex, PoisonError};

use driftlens_audit::{RenderError, RenderRequest, Tool};

use crate::machine::Program;
use crate::repository::Repository;

/// Why a source gives no manifests.
#[derive(Debug, thiserror::Error)]
enum NotRendered {
    #[error("`{0}` is not on PATH, so its sources are not rendered.")]
    NoProgram(&'static str),
    /// Argo CD would render it, so this is no finding.
    #[error("{0}")]
    Declined(String),
    #[error("{0}")]
    Failed(String),
}

impl NotRendered {
    fn outside(what: &str) -> Self {
        Self::Declined(format!("`{what}` is outside the checkout"))
    }
}

impl From<io::Error> for NotRendered {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

/// Renders the sources of one checkout, and remembers those that it left alone.
pub struct Renderer<'a> {
    repository: &'a Repository<'a>,
    notes: Mutex<BTreeSet<String>>,
}

impl<'a> Renderer<'a> {
    pub fn new(repository: &'a Repository<'a>) -> Self {
        Self { repository, notes: Mutex::default() }
    }

    /// The manifests of a source.
    pub fn render(&self, request: &RenderRequest) -> Result<String, RenderError> {
        let rendered = match request.tool {
            Tool::Helm => helm::render(self.repository, request),
            Tool::Kustomize => kustomize::render(self.repository, request),
        };
        let note = match rendered {
            Ok(manifests) => return Ok(manifests),
            // A message must not depend on where the checkout is, or no baseline would fit on another machine.
            Err(NotRendered::Failed(why)) => {
                return Err(RenderError::Failed(why.replace(&*self.repository.root.to_string_lossy(), ".")));
            }
            Err(NotRendered::Declined(why)) => format!("`{}/` is not rendered: {why}.", request.folder),
            Err(missing @ NotRendered::NoProgram(_)) => missing.to_string(),
        };
        self.notes.lock().unwrap_or_else(PoisonError::into_inner).insert(note);
        Err(RenderError::NoProgram)
    }

    /// A sentence for each missing program, and for each source that was left alone.
    pub fn take_notes(&self) -> BTreeSet<String> {
        std::mem::take(&mut self.notes.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn run(repository: &Repository<'_>, program: &Program) -> Result<String, NotRendered> {
    match repository.machine.run(program) {
        Ok(output) if output.succeeded => Ok(String::from_utf8_lossy(&output.stdout).into()),
        Ok(output) => Err(NotRendered::Failed(complaint(&output.stderr))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(NotRendered::NoProgram(program.name)),
        Err(error) => Err(NotRendered::Failed(format!("{}: {error}", program.name))),
    }
}

/// Both programs print their warnings first, and then a line that starts with `Error:`.
fn complaint(stderr: &str) -> String {
    let error = stderr.lines().find_map(|line| line.strip_prefix("Error: "));
    error.unwrap_or(stderr).trim().to_owned()
}
