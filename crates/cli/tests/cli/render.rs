//! `render`.

use crate::folder::{Folder, application, scenario};

const SECRET: &str = "version: 1
title: <script>correct-horse</script>
rules: |
  jsonPointers: [/stringData/password] # </pre><img src=x> {{ .Site }}
live: |
  apiVersion: v1
  kind: Secret
  metadata: {name: db}
  stringData:
    password: correct-horse
    pin: '42'
strings: [correct-horse]
";

const COURSE: &str =
    "version: 1\nid: lab\ntitle: <Lab>\nsteps: [{use: basics/replicas}, {use: traps/field-managers}]\n";

#[test]
fn html_has_the_struck_lines_and_the_table_on_one_line() {
    let strings = "strings: [{text: 'replicas: 7'}, {text: paused}]\n";
    let run = Folder::new()
        .with("s.yaml", scenario(&application("jsonPointers", "/spec/replicas"), strings))
        .run("render s.yaml");
    run.ends(0, "&#10;  <del>replicas: 7</del><small>rule 1</small>&#10;  paused: false&#10;");
    run.ends(0, "<del>status:</del><small>built in</small>&#10;  <del>readyReplicas: 6</del>");
    run.ends(0, "All rules together</th><td class=\"erased\">erased</td><td>kept</td>");
    assert_eq!(run.stdout.lines().count(), 1);
}

#[test]
fn svg_has_them_too_and_a_verdict_comes_with_desired() {
    let run = Folder::new().run("render web.yaml --rules app.yaml --format svg");
    run.ends(0, "text-decoration=\"line-through\">replicas: 7</tspan>");
    assert!(run.stdout.starts_with("<svg xmlns=") && run.stdout.ends_with("</svg>\n"));
    Folder::new().with_example("out-of-sync").run("render s.yaml --format svg").ends(0, "The app is OutOfSync");
}

#[test]
fn the_users_text_stays_text_and_secret_values_are_masked() {
    let folder = Folder::new().with("s.yaml", SECRET);
    for format in ["html", "svg"] {
        let run = folder.run(&format!("render s.yaml --format {format}"));
        run.ends(0, "&lt;/pre&gt;&lt;img src=x&gt;");
        for leak in ["correct-horse", "'42'", "<script", "<img", "{{"] {
            assert!(!run.stdout.contains(leak), "{format} has {leak}");
        }
    }
    folder.run("render s.yaml --show-secrets").ends(0, "password: correct-horse");
}

#[test]
fn a_course_becomes_a_handout_with_or_without_solutions() {
    let folder = Folder::new().with("lab.yaml", COURSE);
    let plain = folder.run("render lab.yaml");
    plain.ends(0, "<h1>&lt;Lab&gt;</h1>");
    plain.ends(0, "<h2>2. The wrong field manager</h2>");
    assert!(!plain.stdout.contains("/spec/replicas") && !plain.stdout.contains("<del>"));
    let solved = folder.run("render lab.yaml --solutions");
    solved.ends(0, "- /spec/replicas<small>rule 1</small>");
    solved.ends(0, "<li>Erases the sidecar too</li>");
}

#[test]
fn what_cannot_be_one_file_is_refused() {
    let folder = Folder::new().with("lab.yaml", COURSE).with("s.yaml", SECRET).with("t.yaml", SECRET);
    folder.run("render lab.yaml --format svg").ends(2, "a course is rendered by itself, and as HTML");
    folder.run("render s.yaml t.yaml --format svg").ends(2, "an SVG file holds one scenario, and there are 2");
    folder.run("render s.yaml --solutions").ends(2, "only a course has solutions");
}
