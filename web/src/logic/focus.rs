//! Which resource's details are on show.

use driftlens_model::Report;

/// A resource, with enough about it to tell whether a later report still has it in the same place.
#[derive(Clone, Debug, PartialEq)]
pub struct Focus {
    /// Its index in the report.
    pub index: usize,
    name: String,
    resource_count: usize,
}

impl Focus {
    /// The resource at this index.
    pub fn on(report: &Report, index: usize) -> Option<Self> {
        let resource = report.resources.get(index)?;
        Some(Self { index, name: resource.to_string(), resource_count: report.resources.len() })
    }

    /// The focus stays through edits and cures. When resources come or go, it moves to the first that is `listed`.
    pub fn following(earlier: Option<&Self>, report: &Report, listed: &[usize]) -> Option<Self> {
        if let Some(earlier) = earlier
            && listed.contains(&earlier.index)
            && Self::on(report, earlier.index).as_ref() == Some(earlier)
        {
            return Some(earlier.clone());
        }
        Self::on(report, *listed.first()?)
    }
}

#[cfg(test)]
mod tests {
    use driftlens_model::Resource;

    use super::*;

    #[test]
    fn the_focus_stays_until_the_resources_are_others() {
        let mut report = Report { resources: vec![Resource::default(); 2], ..Report::default() };
        let focus = Focus::on(&report, 0);
        assert_eq!(Focus::following(focus.as_ref(), &report, &[1, 0]), focus);
        report.resources.push(Resource::default());
        assert_eq!(Focus::following(focus.as_ref(), &report, &[2, 1, 0]).unwrap().index, 2);
        assert_eq!(Focus::following(focus.as_ref(), &report, &[]), None);
    }
}
