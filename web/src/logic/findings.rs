//! Which findings the list shows.

use std::collections::BTreeMap;

use driftlens_model::Finding;

/// The first few of each code, in their order, so that a hundred of one kind do not bury the others.
pub fn first_of_each(findings: &[Finding], most: usize) -> Vec<&Finding> {
    let mut seen = BTreeMap::new();
    let is_early = |finding: &&Finding| {
        let count = seen.entry(finding.code).or_insert(0);
        *count += 1;
        *count <= most
    };
    findings.iter().filter(is_early).collect()
}

#[cfg(test)]
mod tests {
    use driftlens_model::FindingCode::{NoReason, PathNotFound};
    use driftlens_model::Severity;

    use super::*;

    #[test]
    fn a_rare_finding_shows_behind_many_of_another_code() {
        let findings = [NoReason, NoReason, NoReason, PathNotFound, NoReason].map(|code| Finding {
            code,
            fails_check: false,
            severity: Severity::Warning,
            message: String::new(),
            place: None,
            rules: Vec::new(),
            fix: None,
            fix_title: None,
        });
        let codes: Vec<_> = first_of_each(&findings, 2).iter().map(|finding| finding.code.as_str()).collect();
        assert_eq!(codes, ["no-reason", "no-reason", "path-not-found"]);
    }
}
