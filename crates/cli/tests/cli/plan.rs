//! `driftlens plan`.

use insta::assert_snapshot;

use crate::folder::{Folder, Run};

fn plan(example: &str) -> Run {
    Folder::new().with_example(example).run("plan s.yaml")
}

#[test]
fn prints_phases_waves_and_retries() {
    assert_snapshot!(plan("waves-and-hooks"));
}

#[test]
fn prints_what_changes_and_who_loses_it() {
    assert_snapshot!(plan("ownership-migration"));
}

#[test]
fn fails_with_cures_where_a_definition_is_too_long() {
    assert_snapshot!(plan("crd-too-long"));
}

#[test]
fn a_hidden_difference_that_is_overwritten_shows() {
    plan("overwritten-replicas").ends(0, "spec.replicas: hidden by rule 1");
}

#[test]
fn endless_retries_have_no_total() {
    let folder = Folder::new().with_example("default-waves").with("app.yaml", "syncPolicy: {retry: {limit: -1}}");
    folder.run("plan s.yaml --rules app.yaml").ends(0, "3m, … (for ever)");
}

#[test]
fn manifests_that_cannot_be_read_prune_nothing() {
    let run = Folder::new().with_example("waves-and-hooks").pipe("a: [", "plan s.yaml --desired -");
    run.ends(2, "cannot be read");
    assert!(!run.stdout.contains("pruning"), "{run}");
}
