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
fn a_sync_that_cannot_start_fails_and_is_no_fault_of_the_input() {
    let app = "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: shop}, spec: {destination: {name: in-cluster}}}";
    Folder::new()
        .with("app.yaml", app)
        .with("desired.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: web}}")
        .run("plan --desired desired.yaml --rules app.yaml")
        .ends(1, "fails before it writes anything");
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

const SET: &str = "\
kind: ApplicationSet
apiVersion: argoproj.io/v1alpha1
spec:
  goTemplate: true
  generators: [{git: {directories: [{path: apps/*}]}}]
  template:
    metadata: {name: '{{ .path.basename }}'}
    spec: {project: default, destination: {namespace: '{{ .path.basename }}'}}
  templatePatch: |
    {{ if eq .path.basename \"crds\" }}
    spec: {syncPolicy: {syncOptions: [ServerSideApply=true]}}
    {{ end }}
";

fn with_set(options: &str) -> Run {
    let folder = Folder::new().with("set.yaml", SET).with("repo.yaml", "directories: [apps/cart, apps/crds]");
    folder.with("web.yaml", crate::folder::DEPLOYMENT).run(format!("plan --rules set.yaml {options}").trim_end())
}

#[test]
fn an_application_set_alone_lists_its_applications() {
    with_set("--repository repo.yaml").ends(0, "  cart in cart (in use)\n  crds in crds\n    Sets `spec.syncPolicy`");
    with_set("").ends(2, "generates-nothing");
}

#[test]
fn the_chosen_application_gives_the_options() {
    let choose = |name: &str| with_set(&format!("--repository repo.yaml --desired web.yaml --application {name}"));
    assert!(choose("cart").stdout.contains("client-side apply"));
    assert!(choose("crds").stdout.contains("server-side apply"));
    choose("crd").ends(2, "makes `crd`");
}
