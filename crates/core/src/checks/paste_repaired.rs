//! The text was read after a repair that Argo CD would not make.
//!
//! Text copied from a web page or a chat often has no-break spaces, and excerpts have `...` for lines left out. The
//! result shown is that of the repaired text. Committed as it is, the text would fail or mean something else, so this
//! fails a check. It is a note for messages of helm, kubectl or kustomize, and an error where they say that it failed.
//!
//! ```yaml
//! rules: "ignoreDifferences:\n- group: apps\n\u00a0\u00a0kind: Deployment\n"
//! ```

use driftlens_manifest::{
    Source,
    paste::{Repair, is_special_space},
};
use driftlens_model::Edit;

use super::{Context, Scope};
use crate::{
    finding::{Findings, error, note, warning},
    read::Problem,
};

pub(super) const SCOPE: Scope = Scope::Text;

/// A fix with more edits than this is not worth holding in memory.
const MOST_EDITS: usize = 10_000;

fn plain_spaces(pasted: &Source) -> impl Iterator<Item = Edit> {
    let spaces = pasted.text().match_indices(is_special_space).take(MOST_EDITS);
    spaces.map(|(at, space)| pasted.edit(at..at + space.len(), if space == "\u{200b}" { "" } else { " " }))
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for problem in context.app.problems() {
        let Problem::Repaired { repair, place, pasted } = problem else { continue };
        findings.push(match repair {
            Repair::Unwrapped => continue,
            Repair::ToolOutput => note(*place, "Messages of helm, kubectl or kustomize were skipped, from this line on."),
            Repair::ToolError => {
                let message = "The command that printed this text failed, so manifests may be missing. Mend what this line says, and run it again.";
                error(*place, message)
            }
            Repair::Ellipsis => {
                let message = "This `...` was skipped as lines left out. Argo CD would not skip it: remove it before you commit.";
                warning(*place, message).failing_check()
            }
            Repair::Spaces => {
                let message = "This text has no-break spaces, read here as plain ones. Argo CD would not read them so: replace them before you commit.";
                warning(*place, message).failing_check().fix("Use plain spaces", plain_spaces(pasted))
            }
        });
    }
}
