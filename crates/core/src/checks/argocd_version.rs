//! The answer may be for another release of Argo CD than yours.
//!
//! The scenario's `argocdVersion` is outside 2.12 to 3.5, so the nearest release is used. Or it is no version at all,
//! which fails the check. Or pasted text shows another version, in an image tag or a label: that is a note.
//! [Releases](releases.md) lists what differs.
//!
//! ```yaml
//! argocdVersion: "2.9"
//! rules: |
//!   jsonPointers: [/spec/replicas]
//! ```

use driftlens_model::{MINOR_RELEASES, RequestedVersion};

use super::{Context, Scope};
use crate::{
    finding::{FindingBuilder, Findings, note, warning},
    read::{App, shown_version},
    release::Release,
    support::words::code,
};

pub(super) const SCOPE: Scope = Scope::Text;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    findings.extend(unknown_version(context.app));
    findings.extend(other_version(context.app));
}

fn unknown_version(app: &App) -> Option<FindingBuilder> {
    let written = app.inputs.scenario.argocd_version.trim();
    let used = app.settings.installation.release.version;
    match written.parse::<RequestedVersion>() {
        _ if written.is_empty() => None,
        Ok(requested) if requested.is_known() => None,
        Ok(requested) => {
            let [oldest, .., newest] = MINOR_RELEASES.map(|known| known.default.minor_name());
            let message = format!(
                "Driftlens knows Argo CD {oldest} to {newest}, and {requested} is not among those. This answer is for {used}, the nearest."
            );
            Some(warning(None, message))
        }
        Err(error) => {
            let message = format!("{} is not a version: {error}. This answer is for {used}.", code(written));
            Some(warning(None, message).failing_check())
        }
    }
}

/// A version that the scenario names is taken to be meant, as when an upgrade is tried out.
fn other_version(app: &App) -> Option<FindingBuilder> {
    if !app.inputs.scenario.argocd_version.trim().is_empty() {
        return None;
    }
    let shown = shown_version::find(&app.inputs)?;
    let used = app.settings.installation.release;
    let other = Release::new(shown.version.parse::<RequestedVersion>().ok()?.nearest());
    other.changes_to(used).next()?;
    let message = format!(
        "{} shows Argo CD {}, and this answer is for {}, which behaves differently. Choose that version, or write {} in the scenario.",
        shown.evidence,
        shown.version,
        used.version,
        code(format!("argocdVersion: \"{}\"", shown.version))
    );
    Some(note(shown.place, message))
}
