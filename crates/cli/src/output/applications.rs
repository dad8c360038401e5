//! The Applications in the rules, for people.

use driftlens_model::{GeneratedApplication, Report};

use super::layout;

/// Which of several Applications the answer is for. Nothing, where there is no choice.
pub fn in_use(report: &Report) -> Option<String> {
    let name = report.application_in_use.as_ref()?;
    let count = report.application_names.len();
    if count < 2 {
        return None;
    }
    Some(layout::indented(0, &format!("Application {name}, one of {count} in the rules (see --application)")))
}

/// Those that an ApplicationSet makes, each with its destination and what the templatePatch did to it.
pub fn generated(report: &Report) -> Option<String> {
    if report.applications.is_empty() {
        return None;
    }
    let list: String = report.applications.iter().map(application_lines).collect();
    Some(format!("Applications\n{list}"))
}

fn application_lines(application: &GeneratedApplication) -> String {
    let destination = |key: &str| application.spec["destination"][key].as_str().filter(|text| !text.is_empty());
    let mut heading = application.name.clone();
    if let Some(namespace) = destination("namespace") {
        heading += &format!(" in {namespace}");
    }
    if let Some(cluster) = destination("name").or(destination("server")) {
        heading += &format!(" on {cluster}");
    }
    if application.is_in_use {
        heading += " (in use)";
    }
    let mut text = layout::indented(1, &heading);
    for change in &application.patch_changes {
        text += &layout::indented(2, change);
    }
    text
}
