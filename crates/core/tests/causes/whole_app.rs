//! Make the app Synced.

use driftlens_core::evaluate;
use driftlens_manifest::Value;
use driftlens_model::{AppCure, CureKind, Scenario, SyncStatus};

use crate::story::{Mode, scenario, story};

fn named(name: &str, story: Value) -> Value {
    story.with(&["manifest", "metadata", "name"], name)
}

fn cure(stories: &[Value], mode: Mode) -> (AppCure, Scenario) {
    let scenario = scenario(stories, mode);
    let cure = evaluate(&scenario).app_cure.unwrap();
    let cured = scenario.edited(&cure.edits);
    (cure, cured)
}

#[test]
fn several_causes_get_one_set_of_changes() {
    let stories = ["hpa", "cert-manager", "a pull secret", "the only key edited", "a default in a list"].map(story);
    let (cure, cured) = cure(&stories, Mode::ServerSide);
    let kinds = Vec::from_iter(cure.steps.iter().map(|step| step.kind));
    assert_eq!(kinds, [CureKind::LeaveOutOfGit, CureKind::IgnoreField, CureKind::ServerSideDiff, CureKind::Sync]);
    assert_eq!((cure.status, cure.verified, cure.remaining.len(), cure.hides.len()), (SyncStatus::Synced, true, 0, 1));
    assert!(!cured.desired.contains("caBundle") && !cured.desired.contains(" replicas"));
    let report = evaluate(&cured);
    let mut written = report.rules.iter().filter(|rule| rule.place.is_some());
    assert!(written.all(|rule| rule.reason.as_ref().is_some_and(|reason| reason.starts_with("OpenShift adds"))));
}

#[test]
fn like_rules_are_merged() {
    let stories = ["a", "b", "c"].map(|name| named(name, story("a pull secret")));
    let (cure, cured) = cure(&stories, Mode::ClientSide);
    assert_eq!((cure.status, cured.rules.matches("contains(").count()), (SyncStatus::Synced, 1), "{}", cured.rules);
    assert!(cure.hides[0].starts_with("In every ServiceAccount"));
    assert_eq!(evaluate(&cured).app_cure, None);
}

#[test]
fn a_rule_does_not_spread_to_a_resource_that_does_not_need_it() {
    let drifted = |name| named(name, story("a canary"));
    let (cure, cured) = cure(&[drifted("a"), drifted("b"), drifted("c").without(&["writes"])], Mode::ClientSide);
    assert_eq!(cure.status, SyncStatus::Synced);
    assert!(cured.rules.contains("name: a\n") && cured.rules.contains("name: b\n"), "{}", cured.rules);
}

#[test]
fn pruning_data_is_left_to_the_user() {
    let (cure, _) = cure(&[story("a claim that Git dropped")], Mode::ClientSide);
    assert_eq!((cure.status, cure.steps.len()), (SyncStatus::OutOfSync, 0));
    assert!(cure.remaining[0].contains("lose data"));
}

#[test]
fn a_claim_is_never_recreated_to_get_past_a_refusal() {
    let (cure, cured) = cure(&[story("a claim that Git shrinks")], Mode::ClientSide);
    assert_eq!((cure.status, cure.steps[0].kind), (SyncStatus::Synced, CureKind::MendManifest));
    assert!(!cured.desired.contains("Force"));
}

#[test]
fn a_secret_gets_a_rule_only_where_it_is_surely_regenerated() {
    let (likely, cured) = cure(&[story("a random password"), story("a key added")], Mode::ClientSide);
    assert_eq!((likely.steps[0].kind, likely.status), (CureKind::Manual, SyncStatus::Unknown));
    assert!(!cured.rules.contains("ignoreDifferences"));
    assert!(likely.steps[1].warning.as_ref().unwrap().contains("the sync replaces them"));

    let (sure, _) = cure(&[story("a plain Secret that differs at one revision")], Mode::ClientSide);
    assert_eq!((sure.steps[0].kind, sure.status), (CureKind::IgnoreField, SyncStatus::Synced));
}

#[test]
fn the_rule_for_a_sidecar_does_not_hide_a_foreign_image() {
    let (_, cured) = cure(&[story("a sidecar")], Mode::ClientSide);
    for (image, status) in [("proxy:1.3", SyncStatus::Synced), ("proxy-miner:1.2", SyncStatus::OutOfSync)] {
        let changed = Scenario { live: cured.live.replace("proxy:1.2", image), ..cured.clone() };
        assert_eq!(evaluate(&changed).app.unwrap().status, status, "{}", cured.rules);
    }
}

#[test]
fn a_step_that_cannot_be_run_leaves_the_status_unknown() {
    let (cure, _) = cure(&[story("a digest")], Mode::ClientSide);
    assert_eq!((cure.status, cure.verified), (SyncStatus::Unknown, false));
}
