//! Names by which resources can be told apart.

use driftlens_model::{PlanStep, Report, Resource};

/// How many lines of a text are searched for its first resource.
const HEAD_LINES: usize = 200;
/// The most characters of a label.
const LABEL_LENGTH: usize = 60;

/// "Deployment shop/web", with its line where another resource has that name too.
pub fn of_resource(report: &Report, resource: &Resource) -> String {
    format!("{resource}{}", line_if_ambiguous(report, resource))
}

/// A step's name without its kind, with as much of its namespace and line as tells it from the others.
pub fn of_step(report: &Report, step: &PlanStep) -> String {
    let Some(resource) = step.resource.and_then(|index| report.resources.get(index)) else {
        return step.name.clone();
    };
    let line = line_if_ambiguous(report, resource);
    let is_also_elsewhere = namesakes(report, resource).any(|other| other.namespace != resource.namespace);
    if is_also_elsewhere && !resource.namespace.is_empty() {
        format!("{}/{}{line}", resource.namespace, step.name)
    } else {
        format!("{}{line}", step.name)
    }
}

/// The resources of the same kind and name, this one too.
fn namesakes<'a>(report: &'a Report, resource: &'a Resource) -> impl Iterator<Item = &'a Resource> {
    report.resources.iter().filter(|other| {
        other.name == resource.name && other.generate_name == resource.generate_name && other.kind == resource.kind
    })
}

fn line_if_ambiguous(report: &Report, resource: &Resource) -> String {
    let is_ambiguous = namesakes(report, resource).filter(|other| other.namespace == resource.namespace).count() > 1;
    match resource.desired.as_ref().or(resource.live.as_ref()) {
        Some(side) if is_ambiguous => format!(" (line {})", side.place.line),
        _ => String::new(),
    }
}

/// "Deployment web": a label for a text, from a glance at its first lines. It needs no engine, and may be wrong.
pub fn first_in_text(text: &str) -> Option<String> {
    let value_after = |key: &str| {
        let mut lines = text.lines().take(HEAD_LINES);
        lines.find_map(|line| line.strip_prefix(key)?.split_whitespace().next())
    };
    let kind = value_after("kind:")?;
    match value_after("  name:") {
        Some(name) => Some(format!("{kind} {}", name.trim_matches(['"', '\'']))),
        None => Some(kind.to_owned()),
    }
}

/// A label for printed text: the start of its first line, without the rule that a diff's heading has around it.
pub fn first_line(text: &str) -> Option<String> {
    let line = text.lines().map(|line| line.trim_matches(['=', ' '])).find(|line| !line.is_empty())?;
    Some(line.chars().take(LABEL_LENGTH).collect())
}

#[cfg(test)]
mod tests {
    use driftlens_model::{Input, Phase, StepKind};

    use super::*;
    use crate::logic::fixtures::{place, side, step};

    fn names(namespaces: [&str; 2]) -> Vec<String> {
        let mut report = Report::default();
        for (line, namespace) in (1..).zip(namespaces) {
            report.resources.push(Resource {
                kind: "Job".into(),
                name: "a".into(),
                namespace: namespace.into(),
                desired: Some(side(place(Input::Desired, line, 1, 1))),
                ..Resource::default()
            });
        }
        let step_for = |index| PlanStep { resource: Some(index), ..step(Phase::Sync, 0, StepKind::Apply) };
        (0..2).map(|index| of_step(&report, &step_for(index))).collect()
    }

    #[test]
    fn one_name_is_told_apart_by_its_namespace_or_else_its_line() {
        assert_eq!(names(["shop", "blog"]), ["shop/a", "blog/a"]);
        assert_eq!(names(["shop", "shop"]), ["a (line 1)", "a (line 2)"]);
    }
}
