//! Which resource is shown before and after.

use driftlens_model::{ANNOTATION_WARNING, Action, Report, SyncResult};

/// A resource by its index and its name, so that it is found again when others come and go.
pub type Focus = (usize, String);

/// The resource that was on show, for as long as a sync writes it, or else the first that matters most.
pub fn choose(report: &Report, before: Option<&Focus>) -> Option<Focus> {
    let mut best: Option<(u8, Focus)> = None;
    for (index, resource) in report.resources.iter().enumerate() {
        let Some(sync) = &resource.sync else { continue };
        let name = resource.to_string();
        let rank = match before {
            Some((at, known)) if *known == name => u8::MAX - u8::from(*at != index),
            _ => weight(sync),
        };
        if best.as_ref().is_none_or(|(other, _)| rank > *other) {
            best = Some((rank, (index, name)));
        }
    }
    best.map(|(_, focus)| focus)
}

fn weight(sync: &SyncResult) -> u8 {
    match sync.write.action {
        Action::Fail => 6,
        Action::Recreate => 5,
        _ if sync.write.changes.iter().any(|change| !change.hidden_by.is_empty()) => 4,
        _ if sync.annotation_bytes >= ANNOTATION_WARNING => 3,
        Action::Update => 2,
        Action::Unchanged | Action::Unknown => 1,
        Action::Create | Action::Skip => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::{report, resource};
    use super::*;

    #[test]
    fn the_worst_shows_first_and_a_choice_follows_its_resource() {
        let actions = [("a", Action::Update), ("b", Action::Fail), ("c", Action::Fail)];
        let report = report(actions.map(|(name, action)| resource(name, action, vec![])).into(), vec![]);
        let focus = |index, name: &str| Some((index, format!("Deployment {name}")));
        assert_eq!(choose(&report, None), focus(1, "b"));
        assert_eq!(choose(&report, focus(7, "a").as_ref()), focus(0, "a"));
        assert_eq!(choose(&report, focus(0, "gone").as_ref()), focus(1, "b"));
        assert_eq!(choose(&Report::default(), None), None);
    }
}
