//! `--render`, with scripts in place of Helm and Kustomize. Each writes down its arguments and prints a Deployment.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use super::{Checkout, fine, rows};
use crate::folder::{DEPLOYMENT, Run};

fn with_source(settings: &str) -> Checkout {
    let checkout = Checkout::new().with("a.yaml", fine("a").replace("path: web", &format!("path: source, {settings}")));
    for program in ["../bin/helm", "../bin/kustomize"] {
        checkout.write(program, format!("#!/bin/sh\nprintf '%s\\n' \"$@\" >../arguments\necho '{DEPLOYMENT}'\n"));
        fs::set_permissions(checkout.path(program), fs::Permissions::from_mode(0o755)).expect("it is ours");
    }
    checkout
}

fn chart(settings: &str) -> Checkout {
    with_source(&format!("helm: {settings}")).with("source/Chart.yaml", "name: web\n")
}

fn audit(checkout: &Checkout, options: &str) -> Run {
    Run::of(checkout.command(&format!("{options} --format json")).env("PATH", checkout.path("../bin")), "")
}

#[track_caller]
fn assert_nothing_runs(checkout: &Checkout, saying: &str) {
    audit(checkout, "--render").ends(0, saying);
    assert!(!checkout.path("../arguments").exists());
}

#[test]
fn no_program_runs_without_the_option() {
    let checkout = chart("{}");
    assert_eq!(rows(&audit(&checkout, "")), ["needs-live a.yaml:9"]);
    assert!(!checkout.path("../arguments").exists());
    assert_eq!(rows(&audit(&checkout, "--render")), ["ok a.yaml:9"]);
    fs::remove_file(checkout.path("../bin/helm")).unwrap();
    audit(&checkout, "--render").ends(0, "`helm` is not on PATH");
}

#[test]
fn no_text_of_the_repository_becomes_an_option_of_helm() {
    let settings = "{releaseName: --debug, valueFiles: ['a,b.yaml'], parameters: [{name: --x, value: 'y,z'}]}";
    let checkout = chart(settings).with("source/a,b.yaml", "");
    audit(&checkout, "--render");
    let source = fs::canonicalize(checkout.path("source")).unwrap().display().to_string();
    let arguments = String::from_utf8(checkout.read("../arguments")).unwrap().replace(&source, "SOURCE");
    let expected = r#"template --skip-schema-validation --values="SOURCE/a,b.yaml" --include-crds --set=--x=y\,z -- --debug SOURCE"#;
    assert_eq!(Vec::from_iter(arguments.lines()), Vec::from_iter(expected.split(' ')));
}

#[test]
fn helm_is_given_no_file_outside_the_checkout() {
    let outside = |settings| chart(settings).with("../outside.yaml", "a: b\n");
    assert_nothing_runs(&outside("{fileParameters: [{name: a, path: ../../outside.yaml}]}"), "outside the checkout");
    for (settings, link) in [("{}", "source/ignored"), ("{valueFiles: [../web/values.yaml]}", "web/values.yaml")] {
        let checkout = outside(settings).with(".gitignore", "ignored\n");
        symlink("../../outside.yaml", checkout.path(link)).unwrap();
        assert_nothing_runs(&checkout, "outside the checkout");
    }
}

#[test]
fn kustomize_is_given_nothing_outside_the_checkout() {
    let with_base = |base: &str| {
        with_source("kustomize: {namePrefix: a-}")
            .with("source/kustomization.yaml", "resources: [../base]\n")
            .with("base/kustomization.yaml", base)
    };
    assert_nothing_runs(&with_base("resources: [../../outside]"), "outside the checkout");
    assert_nothing_runs(&with_base("Bases: ['https://git.example.com/a.git']"), "would download");
    assert_nothing_runs(&with_base("patches: [{path: 'https://example.com/a.yaml'}]"), "would download");
    assert_nothing_runs(&with_base("helmCharts: [{name: a}]"), "`helmCharts`");
    assert_eq!(rows(&audit(&with_base("resources: [../source, a.yaml]"), "--render")), ["ok a.yaml:9"]);
}
