//! `check` on the answers that learners have exported.

use serde_json::json;

use crate::folder::{Folder, application};

/// An export of the first format, which claims that everything is passed.
fn export(course: &str, learner: &str, pointer: &str, saw_solution: bool) -> String {
    let scenario = json!({"version": 1, "rules": application("jsonPointers", pointer)});
    let answers = json!([{"step": "replicas", "sawSolution": saw_solution, "scenario": scenario}]);
    let sheet = json!({"version": 1, "course": course, "learner": learner, "answers": answers});
    format!("# Course\n\n9 of 9 steps passed.\n\n## 1. Step\n\nPassed.\n\n```json driftlens-answers\n{sheet}\n```\n")
}

fn room() -> Folder {
    Folder::new()
        .with("a.md", export("basics", "=1+1", "/spec/replicas", false))
        .with("b.md", export("basics", "Desk 2", "/spec/replicas", true))
        .with("c.md", export("basics", "", "/replicas", false))
        .with("d.md", export("basics", "Desk 4", "/spec", false))
        .with("e.md", export("basics", "Desk 4", "/spec # Green.", false))
}

const ALL: &str = "check a.md b.md c.md d.md e.md";

#[test]
fn answers_are_judged_again_and_like_mistakes_are_counted_together() {
    let json = room().run(&format!("{ALL} --format json")).json();
    let learners = json["rooms"][0]["learners"].as_array().unwrap();
    let first_marks: Vec<_> = learners.iter().map(|learner| json!([learner["name"], learner["marks"][0]])).collect();
    let expected = json!([
        ["=1+1", "passed"],
        ["Desk 2", "sawSolution"],
        ["Desk 4", "wrong"],
        ["Desk 4 (e.md)", "wrong"],
        ["c.md", "wrong"]
    ]);
    assert_eq!(json!(first_marks), expected);
    assert_eq!(learners[0]["marks"][1], "notStarted");
    let mistakes = &json["rooms"][0]["steps"][0]["mistakes"];
    assert_eq!([&mistakes[0]["count"], &mistakes[1]["count"]], [2, 1]);
}

#[test]
fn the_text_has_the_table_and_quotes_the_commonest_wrong_answer() {
    let run = room().run(ALL);
    run.ends(0, "Ignore rules on one Deployment: 5 learners");
    run.ends(0, "    2 wrong answers:\n      | # Another controller owns this.\n      | - /spec\n      expected that");
}

#[test]
fn no_field_of_the_csv_is_a_formula() {
    room().run(&format!("{ALL} --format csv")).ends(0, "\n\"'=1+1\",passed,not started,");
    room().run("check web.yaml --rules app.yaml --format csv").ends(2, "learners' exported answers");
}

#[test]
fn answers_to_a_course_of_ones_own_need_its_file() {
    let course = "version: 1\nid: lab\ntitle: Lab\nsteps: [{use: basics/replicas}]\n";
    let folder = Folder::new().with("lab.yaml", course).with("a.md", export("lab", "Desk 1", "/spec/replicas", false));
    folder.run("check a.md").ends(2, "answers to the course `lab`, which is not built in");
    folder.run("check a.md lab.yaml").ends(0, "Lab: 1 learner");
}

#[test]
fn an_export_without_its_block_is_named_and_the_others_are_judged() {
    let run = room().with("old.md", "# Course\n\n1 of 9 steps passed.\n").run("check a.md old.md");
    run.ends(2, "export them again");
    run.ends(2, "1 learner");
}
