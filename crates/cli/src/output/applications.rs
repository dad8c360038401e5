//! The Applications that an ApplicationSet makes, for people.

use driftlens_model::{GeneratedApplication, Report};

use super::terminal;

/// Each with its destination and what the templatePatch did to it. Nothing, where none is made.
pub fn section(report: &Report) -> Option<String> {
    let list: String = report.applications.iter().map(lines).collect();
    (!list.is_empty()).then(|| format!("Applications\n{list}"))
}

fn lines(application: &GeneratedApplication) -> String {
    let part = |key: &str| application.spec["destination"][key].as_str().filter(|text| !text.is_empty());
    let cluster = part("name").or(part("server")).map(|cluster| format!(" on {cluster}"));
    let namespace = part("namespace").map(|namespace| format!(" in {namespace}"));
    let in_use = application.is_in_use.then(|| " (in use)".to_owned());
    let heading: String = [Some(application.name.clone()), namespace, cluster, in_use].into_iter().flatten().collect();
    let changes = application.patch_changes.iter().map(|change| terminal::indented(2, change));
    [terminal::indented(1, &heading)].into_iter().chain(changes).collect()
}
