//! The scripts in `integrations/`, which the GitHub Action, the pre-commit hook and the release workflow run.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use super::{Checkout, fine, too_broad};
use crate::folder::Run;

const PROGRAM: &str = env!("CARGO_BIN_EXE_driftlens");

fn script(checkout: &Checkout, name: &str) -> Command {
    let mut command = Command::new(format!("{}/../../integrations/{name}", env!("CARGO_MANIFEST_DIR")));
    command.current_dir(checkout.path("")).env_remove("GITHUB_STEP_SUMMARY");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn action(checkout: &Checkout, inputs: &[(&str, &str)]) -> Run {
    Run::of(script(checkout, "action").env("INPUT_PROGRAM", PROGRAM).envs(inputs.iter().copied()), "")
}

#[test]
fn the_action_annotates_and_writes_sarif_also_when_it_fails() {
    let checkout = Checkout::new().with("a.yaml", too_broad("a"));
    action(&checkout, &[("INPUT_SARIF_FILE", "audit.sarif")]).ends(1, "::error file=a.yaml,line=9");
    let sarif: serde_json::Value = serde_json::from_slice(&checkout.read("audit.sarif")).unwrap();
    assert_eq!(sarif["runs"][0]["results"][0]["ruleId"], "too-broad");
    action(&checkout, &[("INPUT_RENDER", "yes")]).ends(2, "true or false");
}

#[test]
fn each_line_of_an_input_is_one_path() {
    let checkout = Checkout::new().with("--fix/a.yaml", fine("a")).with("$(b) */b.yaml", fine("b"));
    checkout.write("c.yaml", too_broad("c"));
    action(&checkout, &[("INPUT_PATHS", "--fix\n\n$(b) *\n")]).ends(0, "2 Applications");
}

#[test]
fn the_command_is_built_once_and_from_its_own_source() {
    let cargo =
        format!("#!/bin/sh\ntest -f crates/cli/Cargo.toml && mkdir -p \"$7/bin\" && ln -s '{PROGRAM}' \"$7/bin/\"\n");
    let checkout = Checkout::new().with("a.yaml", too_broad("a")).with("../bin/cargo", cargo);
    fs::set_permissions(checkout.path("../bin/cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", checkout.path("../bin").display(), std::env::var("PATH").unwrap());
    let mut command = script(&checkout, "driftlens");
    command.arg("audit").env("PATH", path).env("DRIFTLENS_INSTALL_ROOT", checkout.path("../installed"));
    Run::of(&mut command, "").ends(1, "Building driftlens");
    let again = Run::of(&mut command, "");
    again.ends(1, "Audit FAILED");
    assert_eq!(again.stderr, "");
}

#[test]
fn an_archive_holds_the_program_and_its_completions() {
    let checkout = Checkout::new().with("driftlens", format!("#!/bin/sh\nexec '{PROGRAM}' \"$@\"\n"));
    fs::set_permissions(checkout.path("driftlens"), fs::Permissions::from_mode(0o755)).unwrap();
    Run::of(script(&checkout, "pack").args(["./driftlens", "linux", "release"]), "").ends(0, "");
    let name = concat!("driftlens-", env!("CARGO_PKG_VERSION"), "-linux");
    let listing =
        Command::new("tar").arg("-tf").arg(checkout.path(&format!("release/{name}.tar.gz"))).output().unwrap();
    let listing = String::from_utf8(listing.stdout).unwrap();
    for file in ["driftlens", "LICENSE", "completions/_driftlens"] {
        assert!(listing.contains(&format!("{name}/{file}\n")), "{listing}");
    }
}
