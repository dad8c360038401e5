//! Argo CD has printed OutOfSync, and the manifests do not show why. That must not pass for nothing to mend.

use driftlens_model::{CureKind, ExplainedError, Place, intake::collect_command};

use super::cure::cure;

const CODE: &str = "unexplained-out-of-sync";

/// The manifests come out as Synced.
pub(super) const SYNCED_HERE: &str = "Argo CD printed OutOfSync, and these manifests and rules come out as Synced. \
    The output is from before a change, or Argo CD has settings or resources that were not pasted, such as argocd-cm.";

/// They have no verdict.
pub(super) const NO_LIVE: &str =
    "Argo CD printed OutOfSync, and without the live manifest nothing shows which fields differ.";

pub(super) fn error(explanation: &str, resource: Option<usize>, place: Place) -> ExplainedError {
    let summary = "Add argocd-cm. If you have changed something since the output was printed, take that output out.";
    ExplainedError {
        code: CODE.into(),
        text: "OutOfSync".into(),
        place,
        resource,
        explanation: explanation.into(),
        cures: vec![cure(CureKind::Manual, "Print the app anew, and paste that", summary, &collect_command(""))],
    }
}
