//! `check` on the code blocks of Markdown files.

use std::fs;

use crate::folder::{DEPLOYMENT, Folder, Run, application, scenario};

const EXPECTED: &str = "strings: [{text: 'replicas: 7', expect: erased}]\n";

/// A page whose block opens on line 5, inside an admonition. The rule is on line 16.
fn page(rule: &str) -> String {
    let block = format!("```driftlens\n{}---\n{DEPLOYMENT}---\n{EXPECTED}```\n", application("jsonPointers", rule));
    format!("# Replicas\n\n!!! example\n\n{}", block.lines().map(|line| format!("    {line}\n")).collect::<String>())
}

#[test]
fn checks_each_block_of_either_form() {
    let whole = format!("```driftlens\n{}```\n", scenario(&application("jsonPointers", "/spec/replicas"), EXPECTED));
    let folder = Folder::new().with("a.md", page("/spec/replicas") + &whole).with("b.md", "No block.\n");
    let run = folder.run("check a.md b.md");
    run.ends(0, "passed: a.md:5 (1 of 1 expectation met)");
    run.ends(0, "passed: a.md:36 (1 of 1 expectation met)");
}

#[test]
fn a_stale_example_fails_at_its_real_line() {
    let folder = Folder::new().with("a.md", page("/spec/replica"));
    folder.run("check a.md").ends(1, "a.md:16:");
    folder.run("check a.md --format github").ends(1, "::error file=a.md,line=5,title=expectation::expected that");
    assert_eq!(folder.run("check a.md --format json").json()["results"][0]["line"], 5);
}

#[test]
fn an_erased_line_is_found_in_the_page() {
    Folder::new().with("a.md", page("/spec/replicas")).run("erase a.md").ends(0, "/spec/replicas: rule 1 (a.md:24)");
}

#[test]
fn a_broken_block_names_its_line() {
    Folder::new()
        .with("a.md", "Text\n\n```driftlens\nversion: 1\nlive: [a]\n```\n")
        .run("check a.md")
        .ends(2, "a.md:5");
}

#[test]
fn a_stale_element_fails_with_its_own_text_or_with_a_file() {
    let text = |rule| format!("{}---\n{DEPLOYMENT}---\n{EXPECTED}", application("jsonPointers", rule));
    let inline = |rule| format!("# Replicas\n\n<drift-lens>\n<pre>\n{}</pre>\n</drift-lens>\n", text(rule));
    Folder::new().with("a.md", inline("/spec/replicas")).run("check a.md").ends(0, "passed: a.md:3 (1 of 1");
    Folder::new().with("a.md", inline("/spec/replica")).run("check a.md").ends(1, "a.md:15:11");

    let folder = Folder::new().with("a.md", "<drift-lens src=\"b.yaml\"></drift-lens>\n");
    folder.with("b.yaml", text("/spec/replica")).run("check a.md").ends(1, "b.yaml:11:11");
}

#[test]
fn an_element_whose_file_only_the_site_has_is_named_as_not_checked() {
    let folder = Folder::new().with("a.md", page("/spec/replicas") + "<drift-lens src=\"/x/b.yaml\"></drift-lens>\n");
    folder.run("check a.md").ends(0, "warning: this example is not checked, since `/x/b.yaml`");
}

#[test]
fn pages_without_any_block_do_not_pass() {
    Folder::new().with("a.md", "```yaml\na: b\n```\n").run("check a.md").ends(2, "has a `driftlens` code block");
}

#[test]
fn the_examples_in_our_manual_hold() {
    let pages =
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs")).unwrap().map(|page| page.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|extension| extension == "md"));
    Run::of(Folder::new().command(&["check"]).args(pages), "").ends(0, "embedding.md:");
}
