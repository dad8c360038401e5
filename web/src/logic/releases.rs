//! The releases of Argo CD that the page offers.

use driftlens_model::{ArgocdVersion, MINOR_RELEASES, Report, RequestedVersion, Scenario, ShownVersion};

/// The last release before 3.0, which changed the most.
const USUAL_START: &str = "2.14";

/// The minor release that is answered for unless another is chosen.
pub fn newest() -> String {
    ArgocdVersion::NEWEST.minor_name()
}

/// Every minor release, the newest first. A chosen version that is none of them, such as 2.14.3, comes before them.
pub fn choices(chosen: &str) -> Vec<String> {
    let mut names = Vec::from_iter(MINOR_RELEASES.iter().rev().map(|release| release.default.minor_name()));
    if !names.iter().any(|name| name == chosen) {
        names.insert(0, chosen.to_owned());
    }
    names
}

/// A release by its minor's name, where that stands for it.
pub fn short_name(version: String) -> String {
    let known = MINOR_RELEASES.iter().find(|release| release.default.to_string() == version);
    known.map_or(version, |release| release.default.minor_name())
}

fn is_older(version: &str) -> bool {
    version.parse::<RequestedVersion>().is_ok_and(|asked| !asked.nearest().is_same_minor(ArgocdVersion::NEWEST))
}

/// The version that the text shows, while none is chosen and the answer is for another.
pub fn offer(scenario: &Scenario, report: &Report) -> Option<ShownVersion> {
    if !scenario.argocd_version.is_empty() {
        return None;
    }
    report.shown_argocd_version.clone().filter(|shown| is_older(&shown.version))
}

/// Where an upgrade most likely starts for someone who runs this version.
pub fn upgrade_start(version: &str) -> String {
    if is_older(version) { version } else { USUAL_START }.to_owned()
}
