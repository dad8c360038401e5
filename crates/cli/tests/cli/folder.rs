//! A folder of files to run the program in.

use std::io::Write;
use std::process::{Command, Stdio};
use std::{fmt, fs};

use serde_json::Value;
use tempfile::TempDir;

pub const DEPLOYMENT: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
spec:
  replicas: 7
  paused: false
  template:
    spec:
      containers:
        - name: app
          image: shop/web:2.4.1
status:
  readyReplicas: 6
";

/// An Application with one rule for Deployments, which stands at line 11, column 11.
pub fn application(list: &str, rule: &str) -> String {
    format!(
        "\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: shop
spec:
  ignoreDifferences:
    - group: apps
      kind: Deployment
      {list}:
        # Another controller owns this.
        - {rule}
"
    )
}

/// A scenario file for [`DEPLOYMENT`], in which the rules' first line is the third.
pub fn scenario(rules: &str, rest: &str) -> String {
    let indented = |text: &str| text.lines().map(|line| format!("  {line}\n")).collect::<String>();
    format!("version: 1\nrules: |\n{}live: |\n{}{rest}", indented(rules), indented(DEPLOYMENT))
}

pub struct Folder(TempDir);

impl Folder {
    /// A folder with `web.yaml`, and with `app.yaml`, which ignores its replica count.
    pub fn new() -> Self {
        Self(TempDir::new().expect("a temporary folder"))
            .with("web.yaml", DEPLOYMENT)
            .with("app.yaml", application("jsonPointers", "/spec/replicas"))
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().expect("a folder")).expect("the folder is writable");
        fs::write(path, content).expect("the folder is writable");
        self
    }

    /// Adds one of the page's examples as `s.yaml`.
    pub fn with_example(self, id: &str) -> Self {
        let path = format!("{}/../../web/examples/{id}.yaml", env!("CARGO_MANIFEST_DIR"));
        self.with("s.yaml", fs::read(path).expect("the example is there"))
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_driftlens"));
        command.args(arguments).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs the program with the words of `line`.
    pub fn run(&self, line: &str) -> Run {
        self.pipe("", line)
    }

    pub fn pipe(&self, input: &str, line: &str) -> Run {
        Run::of(&mut self.command(&line.split(' ').collect::<Vec<_>>()), input)
    }
}

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command, input: &str) -> Self {
        let mut child = command.spawn().expect("the program starts");
        // A program that refuses its arguments ends without reading.
        let _ = child.stdin.take().expect("a pipe").write_all(input.as_bytes());
        let output = child.wait_with_output().expect("the program ends");
        let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
        Self {
            status: output.status.code().expect("no signal ends the program"),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}\n{self}"))
    }

    /// Asserts the exit status, and that one of the streams has this text.
    #[track_caller]
    pub fn ends(&self, status: i32, saying: &str) {
        assert_eq!(self.status, status, "{self}");
        assert!(self.stdout.contains(saying) || self.stderr.contains(saying), "no {saying:?} in\n{self}");
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "exit status {}\n--- stdout\n{}--- stderr\n{}", self.status, self.stdout, self.stderr)
    }
}
