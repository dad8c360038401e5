//! What the page says about Argo CD's verdict, and which resources it shows first.

use driftlens_model::{AppStatus, Comparison, Difference, Nature, Report, Resource, SyncStatus};

use super::wording;

/// How much a resource deserves a look, the most first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    HidesDrift,
    OutOfSync,
    Unknown,
    HidesSomething,
    Synced,
    NotCompared,
}

impl Urgency {
    const ALL: [Self; 6] =
        [Self::HidesDrift, Self::OutOfSync, Self::Unknown, Self::HidesSomething, Self::Synced, Self::NotCompared];

    fn of(resource: &Resource) -> Self {
        match status(resource) {
            _ if differences(resource).iter().any(is_hidden_drift) => Self::HidesDrift,
            Some(SyncStatus::OutOfSync) => Self::OutOfSync,
            Some(SyncStatus::Unknown) => Self::Unknown,
            Some(SyncStatus::Synced) if differences(resource).is_empty() => Self::Synced,
            Some(SyncStatus::Synced) => Self::HidesSomething,
            None => Self::NotCompared,
        }
    }
}

fn status(resource: &Resource) -> Option<SyncStatus> {
    resource.comparison.as_ref()?.status
}

/// How many resources are OutOfSync.
pub fn count_out_of_sync(report: &Report) -> usize {
    report.resources.iter().filter(|resource| status(resource) == Some(SyncStatus::OutOfSync)).count()
}

/// A resource's differences, hidden ones too.
pub fn differences(resource: &Resource) -> &[Difference] {
    resource.comparison.as_ref().map_or(&[], |comparison| &comparison.differences)
}

/// The differences that belong to no diagnosis, such as those that rules hide.
pub fn undiagnosed(comparison: &Comparison) -> Vec<Difference> {
    let is_diagnosed = |index| comparison.diagnoses.iter().any(|diagnosis| diagnosis.differences.contains(&index));
    let others = comparison.differences.iter().enumerate().filter(|(index, _)| !is_diagnosed(*index));
    others.map(|(_, difference)| difference.clone()).collect()
}

/// Whether a rule hides a real change to a critical field.
pub fn is_hidden_drift(difference: &Difference) -> bool {
    difference.critical && difference.nature == Nature::Change && !difference.hidden_by.is_empty()
}

/// Every such change, with the index of its resource.
pub fn hidden_drift(report: &Report) -> impl Iterator<Item = (usize, &Difference)> {
    report.resources.iter().enumerate().flat_map(|(index, resource)| {
        differences(resource).iter().filter(|it| is_hidden_drift(it)).map(move |difference| (index, difference))
    })
}

/// The indices of the compared resources whose kind or name has this text, the most urgent first.
pub fn listed(report: &Report, search: &str) -> Vec<usize> {
    let search = search.trim().to_ascii_lowercase();
    let mut groups = Urgency::ALL.map(|_| Vec::new());
    for (index, resource) in report.resources.iter().enumerate() {
        let matches = search.is_empty() || resource.to_string().to_ascii_lowercase().contains(&search);
        if matches && resource.comparison.is_some() && !has_only_an_error(report, index) {
            groups[Urgency::of(resource) as usize].push(index);
        }
    }
    groups.concat()
}

/// Whether all that is known of a resource is an error that names it. The list of errors has that.
fn has_only_an_error(report: &Report, index: usize) -> bool {
    let resource = &report.resources[index];
    let is_only_named = resource.live.is_none() && resource.desired.is_none();
    is_only_named && differences(resource).is_empty() && report.errors.iter().any(|error| error.resource == Some(index))
}

/// Why the app has its status, as a sentence.
pub fn explanation(report: &Report, app: &AppStatus) -> String {
    let all = || report.resources.iter().flat_map(differences);
    let hidden = all().filter(|difference| !difference.hidden_by.is_empty()).count();
    let remaining = all().count() - hidden;
    let out_of_sync = count_out_of_sync(report);
    let compared = report.resources.iter().filter(|resource| status(resource).is_some()).count();
    let hides = match hidden {
        0 => String::new(),
        _ => format!(" Rules hide {}.", wording::count(hidden, "difference")),
    };
    match app.status {
        SyncStatus::Unknown => app.unknown_because.clone().unwrap_or_default(),
        SyncStatus::Synced if compared == 0 => "There is no resource that Argo CD would compare.".to_owned(),
        SyncStatus::Synced if hidden == 0 => "Argo CD finds nothing to change.".to_owned(),
        SyncStatus::Synced => format!("The cluster differs from Git, and Argo CD does not show it.{hides}"),
        SyncStatus::OutOfSync if compared == 1 && remaining != 0 => {
            let more = if hidden == 0 { String::new() } else { format!(" Rules hide {hidden} more.") };
            format!("Argo CD sees {} between Git and the cluster.{more}", wording::count(remaining, "difference"))
        }
        SyncStatus::OutOfSync => {
            let verb = if out_of_sync == 1 { "is" } else { "are" };
            format!("{out_of_sync} of {} {verb} OutOfSync.{hides}", wording::count(compared, "resource"))
        }
    }
}

/// Whether the only errors are that printed output says OutOfSync, and the manifests do not.
pub fn only_output_disagrees(report: &Report) -> bool {
    !report.errors.is_empty() && report.errors.iter().all(|error| error.code == "unexplained-out-of-sync")
}

#[cfg(test)]
mod tests {
    use driftlens_model::{ResourceRole, RuleId, Strategy};

    use super::*;

    fn difference(hidden: bool, critical: bool) -> Difference {
        Difference {
            field: "spec.image".into(),
            live: None,
            predicted: None,
            nature: Nature::Change,
            writers: vec![],
            hidden_by: if hidden { vec![RuleId(1)] } else { vec![] },
            critical,
            live_place: None,
            desired_place: None,
        }
    }

    fn resource(name: &str, status: SyncStatus, differences: Vec<Difference>) -> Resource {
        let comparison = Comparison {
            standing: ResourceRole::Compared,
            strategy: Strategy::ThreeWay,
            strategy_because: String::new(),
            status: Some(status),
            status_without_rules: Some(status),
            note: None,
            assumptions: vec![],
            differences,
            diagnoses: vec![],
            alternatives: vec![],
            rows: None,
            normalized_live: None,
            predicted_live: None,
        };
        Resource { kind: "Pod".into(), name: name.into(), comparison: Some(comparison), ..Resource::default() }
    }

    fn report() -> Report {
        let status = SyncStatus::OutOfSync;
        Report {
            resources: vec![
                resource("calm", SyncStatus::Synced, vec![]),
                resource("scaled", status, vec![difference(false, true)]),
                resource("edited", SyncStatus::Synced, vec![difference(true, true)]),
            ],
            app: Some(AppStatus { status, status_without_rules: status, unknown_because: None, assumptions: vec![] }),
            ..Report::default()
        }
    }

    #[test]
    fn hidden_drift_comes_before_all_else() {
        assert_eq!(listed(&report(), ""), [2, 1, 0]);
        assert_eq!(listed(&report(), " pod CAL"), [0]);
        assert_eq!(hidden_drift(&report()).map(|(index, _)| index).collect::<Vec<_>>(), [2]);
    }

    #[test]
    fn the_explanation_counts_resources_and_what_is_hidden() {
        let report = report();
        let said = explanation(&report, report.app.as_ref().unwrap());
        assert_eq!(said, "1 of 3 resources is OutOfSync. Rules hide 1 difference.");
    }
}
