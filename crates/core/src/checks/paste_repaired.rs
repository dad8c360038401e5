//! The text was read after a repair that Argo CD would not make.
//!
//! Text copied from a web page or a chat often has no-break spaces, and excerpts have `...` for lines left out. The
//! result shown is that of the repaired text. Committed as it is, the text would fail or mean something else.
//!
//! ```yaml
//! rules: "ignoreDifferences:\n- group: apps\n\u00a0\u00a0kind: Deployment\n"
//! ```

use std::rc::Rc;

use driftlens_manifest::{
    Source,
    paste::{Repair, is_special_space},
};
use driftlens_model::{Place, Severity};

use super::Draft;

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::PasteRepaired;

/// A fix with more edits than this is not worth holding in memory.
const MOST_EDITS: usize = 10_000;

pub(crate) fn finding(repair: Repair, place: Place, pasted: &Rc<Source>) -> Option<Draft> {
    let warning = |message| Draft::new(CODE, Severity::Warning, place, message);
    Some(match repair {
        Repair::Unwrapped => return None,
        Repair::ToolOutput => Draft::new(
            CODE,
            Severity::Note,
            place,
            "Messages of helm, kubectl or kustomize were skipped, from this line on.",
        ),
        Repair::ToolError => Draft::new(
            CODE,
            Severity::Error,
            place,
            "The command that printed this text failed, so manifests may be missing. Mend what this line says, and run it again.",
        ),
        Repair::Ellipsis => {
            warning("This `...` was skipped as lines left out. Argo CD would not skip it: remove it before you commit.")
        }
        Repair::Spaces => {
            let spaces = pasted.text().match_indices(is_special_space).take(MOST_EDITS);
            let edits =
                spaces.map(|(at, space)| pasted.edit(at..at + space.len(), if space == "\u{200b}" { "" } else { " " }));
            warning("This text has no-break spaces, read here as plain ones. Argo CD would not read them so: replace them before you commit.")
                .fix("Use plain spaces", edits)
        }
    })
}
