//! Encodings, streams and terminals.

use std::io::Write;

use crate::folder::{DEPLOYMENT, Folder, Run, application};

const ERASE: &str = "erase web.yaml --rules app.yaml";

#[test]
fn byte_order_marks_and_crlf_change_nothing() {
    let clean = Folder::new().run(ERASE).to_string();
    let marked = format!("\u{feff}{}", DEPLOYMENT.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [marked.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(Folder::new().with("web.yaml", bytes).run(ERASE).to_string(), clean);
    }
}

#[test]
fn another_encoding_is_refused_at_its_line() {
    let run = Folder::new().with("web.yaml", b"kind: Pod\n# caf\xe9\n").run(ERASE);
    run.ends(2, "not valid UTF-8");
    run.ends(2, "web.yaml:2");
}

#[test]
fn a_file_in_a_fence_cannot_hide_the_files_beside_it() {
    let folder = Folder::new().with("fenced.yaml", format!("```yaml\n{}```\n", DEPLOYMENT.replace("web\n", "api\n")));
    folder.run("erase fenced.yaml --rules app.yaml").ends(0, "Deployment shop/api");
    folder.run("erase web.yaml fenced.yaml --rules app.yaml").ends(2, "it holds YAML in a Markdown fence");
    folder.run("diff --desired web.yaml fenced.yaml --live web.yaml").ends(2, "fenced.yaml");
}

#[test]
fn a_folder_is_refused() {
    Folder::new().run("check .").ends(2, "cannot read it");
}

#[test]
fn standard_input_cannot_be_read_twice() {
    Folder::new().run("erase - --rules -").ends(2, "only once");
}

#[test]
fn escape_sequences_in_the_input_never_reach_the_terminal() {
    let folder = Folder::new()
        .with("web.yaml", DEPLOYMENT.replace("name: web", r#"name: "\e[2J\x9b2J""#))
        .with("app.yaml", application("jqPathExpressions", r#""\e[2J\x9b2J""#));
    for command in [&["erase"][..], &["check"], &["check", "--format=json"], &["check", "--format=github"]] {
        let mut command = folder.command(command);
        let run = Run::of(command.args(["web.yaml", "--rules", "app.yaml"]).env("CLICOLOR_FORCE", "1"), "");
        run.ends(1, if run.stdout.starts_with('{') { "\\u001b" } else { "␛" });
        assert!(!run.to_string().contains("\u{1b}[2J") && !run.to_string().contains('\u{9b}'), "{run}");
    }
}

#[test]
fn a_closed_pipe_leaves_the_verdict_as_it_is() {
    let folder = Folder::new();
    let mut child = folder.command(&["check", "-", "--rules", "app.yaml", "--kept", "replicas"]).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(DEPLOYMENT.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}
