//! `driftlens audit`, in repositories on disk. What the verdicts are is tested in the audit's own crate.

mod adoption;
mod fixes;
mod formats;
#[cfg(unix)]
mod integrations;
#[cfg(unix)]
mod render;
mod walk;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::folder::{DEPLOYMENT, Run};

/// A checkout, in a folder that has room for files outside it.
struct Checkout(TempDir);

impl Checkout {
    /// With `.git`, and with a Deployment in `web/`.
    fn new() -> Self {
        Self(TempDir::new().expect("a temporary folder")).with(".git/config", "").with("web/web.yaml", DEPLOYMENT)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("checkout").join(name)
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("a folder")).expect("the folder is writable");
        fs::write(path, content).expect("the folder is writable");
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).expect("the file is there")
    }

    /// `driftlens audit` with the words of `line`.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_driftlens"));
        command.arg("audit").args(line.split_whitespace()).current_dir(self.path(""));
        for variable in ["CLICOLOR_FORCE", "GITHUB_STEP_SUMMARY", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"] {
            command.env_remove(variable);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn audit(&self, line: &str) -> Run {
        Run::of(&mut self.command(line), "")
    }

    /// Each row as its verdict and its places, such as `ok a.yaml:8`.
    fn rows(&self, line: &str) -> Vec<String> {
        rows(&self.audit(&format!("{line} --format json")))
    }
}

fn rows(run: &Run) -> Vec<String> {
    let mut rows = Vec::new();
    for row in run.json()["rules"].as_array().expect("a list") {
        let mut words = vec![row["verdict"].as_str().expect("a text").to_owned()];
        for place in row["places"].as_array().expect("a list") {
            words.push(format!("{}:{}", place["file"].as_str().expect("a text"), place["line"]));
        }
        rows.push(words.join(" "));
    }
    rows
}

/// An Application for `web/`, with one pointer for Deployments in line 9.
fn application(name: &str, pointer: &str) -> String {
    format!(
        "\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {{name: {name}}}
spec:
  ignoreDifferences:
    - group: apps
      kind: Deployment
      jsonPointers:
        - {pointer}
  source: {{repoURL: 'https://git.example.com/platform.git', path: web}}
"
    )
}

fn fine(name: &str) -> String {
    application(name, "/spec/replicas")
}

fn too_broad(name: &str) -> String {
    application(name, "/spec")
}

#[test]
fn the_exit_status_tells_passed_failed_and_unusable_apart() {
    let checkout = Checkout::new().with("good/a.yaml", fine("a")).with("bad/b.yaml", too_broad("b"));
    checkout.audit("good").ends(0, "Audit passed");
    checkout.audit("").ends(1, "Audit FAILED: 1 error");
    checkout.audit("web").ends(2, "nothing to audit");
    checkout.audit("good gone").ends(2, "cannot read it");
}

#[test]
fn dumps_come_from_a_folder_or_a_pipe_and_an_empty_one_is_refused() {
    let checkout = Checkout::new()
        .with("a.yaml", fine("a").replace("path: web", "chart: web"))
        .with("out/.gitignore", "*\n")
        .with("out/a.yaml", DEPLOYMENT);
    assert_eq!(checkout.rows(""), ["needs-live a.yaml:9"]);
    assert_eq!(checkout.rows("--desired out"), ["ok a.yaml:9"]);
    assert_eq!(rows(&Run::of(&mut checkout.command("--live - --format json"), DEPLOYMENT)), ["ok a.yaml:9"]);
    checkout.audit("--desired -").ends(2, "it holds no manifest");
    Run::of(&mut checkout.command("--live -"), "Error from server: forbidden").ends(2, "it holds no manifest");
    Run::of(&mut checkout.command("--live -"), &format!("{DEPLOYMENT}---\na: [")).ends(2, "not valid YAML");
    Run::of(&mut checkout.command("--live -"), "kind: List\nitems: []").ends(0, "Audit passed");
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        crate::folder::Folder::new().run(&format!("completions {shell}")).ends(0, "write-baseline");
    }
}

#[test]
fn a_secrets_value_that_a_rule_quotes_is_not_printed() {
    let rule = "{kind: Secret, jqPathExpressions: [\".data | select(.key == 'Tr0ub4dor-xyzzy') | .key\"]}";
    let application = format!(
        "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {{name: a}}\nspec:\n  ignoreDifferences: [{rule}]"
    );
    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {key: Tr0ub4dor-xyzzy}}";
    let checkout = Checkout::new().with("a.yaml", application).with("web/secret.yaml", secret);
    for line in ["--format json", "--format sarif", "--diff", "--write-baseline old.json", "--fix"] {
        let output = checkout.command(line).output().expect("it runs");
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).expect("text");
        assert!(printed.contains("(secret") && !printed.contains("xyzzy"), "{line}: {printed}");
    }
    assert!(!String::from_utf8_lossy(&checkout.read("old.json")).contains("xyzzy"));
}
