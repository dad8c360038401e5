use driftlens_core::{Engine, course_file};
use driftlens_model::{Cause, Cell, Parts, Probe, Scenario};

use crate::{SMALL, course, step, unmet, with_rules};

#[test]
fn an_error_keeps_a_step_from_passing() {
    let step = step("replicas");
    let rules = format!("{}---\nbroken: [", step.solution.rules);
    assert!(unmet(&step, &with_rules(&step, &rules)).contains(&"no finding is an error".to_owned()));
}

#[test]
fn the_manifest_may_get_comments_and_no_other_change() {
    let step = step("replicas");
    let with_live = |live| Scenario { live, ..step.solution.clone() };
    assert_eq!(unmet(&step, &with_live(format!("# Mine.\n{}", step.start.live))), [""; 0]);
    let moved = step.start.live.replace("  replicas: 7\n", "") + "  replicas: 7\n";
    assert_eq!(unmet(&step, &with_live(moved)), ["the manifest is as the step gave it"]);
}

#[test]
fn a_column_counts_if_it_finds_the_same_lines_and_expects_the_same() {
    let step = step("truth-table");
    let mut work = step.solution.clone();
    work.strings[1] = Probe { text: "image: mesh".into(), expect: Some(Cell::Erased), ..Probe::default() };
    assert_eq!(unmet(&step, &work), [""; 0]);
    work.strings[1].expect = None;
    assert_eq!(unmet(&step, &work), ["your table expects `mesh/proxy:1.22` to be erased"]);
}

#[test]
fn the_goal_sees_each_column_that_the_table_shows() {
    let step = step("truth-table");
    let engine = &mut Engine::default();
    let shown = engine.evaluate(&step.start, Parts::default()).table.columns;
    assert!(shown.iter().any(|column| column.text == "replicas: 7"));
    let checks = course_file::judge(&step, &step.start, engine).checks;
    let check = checks.iter().find(|check| check.description.starts_with("your table expects `replicas: 7`"));
    assert_eq!(check.unwrap().instead.as_deref(), Some("the column expects nothing"));
}

#[test]
fn a_step_is_judged_for_its_own_application_and_repository_whatever_is_on_show() {
    let step = step("template-patch");
    let looking_at = |work: &Scenario| Scenario { application: "monitoring".into(), ..work.clone() };
    assert_eq!(unmet(&step, &looking_at(&step.solution)), [""; 0]);
    assert_eq!(unmet(&step, &looking_at(&step.start)), unmet(&step, &step.start));
    let patching_all = &step.wrong_answers[0].scenario;
    let repository = Some(serde_json::json!({"directories": ["platform/gateway-api-crds"]}));
    assert!(!unmet(&step, &Scenario { repository, ..patching_all.clone() }).is_empty());
}

#[test]
fn a_course_carries_its_release_of_argo_cd_and_is_judged_for_it() {
    // Before 3.0, Argo CD compares the status of most kinds.
    let live = "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {type: ClusterIP}, status: {b: c}}";
    let text = format!(
        "version: 1\nid: lab\ntitle: Lab\ndefaults: {{argocdVersion: '2.14', live: '{live}'}}\nsteps:\n\
         - {{id: a, title: A, task: B, goal: {{strings: [{{text: 'b: c', expect: erased}}]}}, solution: {{rules: /status}}}}"
    );
    let step = &course(&text).steps[0];
    assert_eq!(step.solution.argocd_version, "2.14");
    assert_eq!(course_file::verify(step), [""; 0]);
    assert_eq!(unmet(step, &Scenario { argocd_version: "3.5".into(), ..step.start.clone() }), ["`b: c` is erased"]);
}

#[test]
fn sync_options_may_stand_in_any_order() {
    let step = step("template-patch");
    let swapped = step.solution.rules.replace(
        "- CreateNamespace=true\n          - ServerSideApply=true",
        "- ServerSideApply=true\n          - CreateNamespace=true",
    );
    assert_ne!(swapped, step.solution.rules);
    assert_eq!(unmet(&step, &with_rules(&step, &swapped)), [""; 0]);
}

#[test]
fn each_key_of_a_goal_is_what_refuses_its_kind_of_wrong_answer() {
    let cases = [
        ("replicas", "Erases the sidecar too", "nothing else is ignored"),
        ("whole-spec", "Erases `/spec/selector` too", "nothing else is ignored"),
        ("managers", "Names a manager", "the rules trust `kube-controller-manager`, and no other manager"),
        ("field-managers", "Uses a pointer", "each rule is under `managedFieldsManagers`"),
        ("field-managers", "Trusts Argo CD", "nothing else is ignored"),
        ("sidecar-by-name", "Takes every container", "it still works when another container is put first"),
        ("ignored-but-overwritten", "Writes today's", "it still works when the HPA has scaled to 9"),
        ("crd-too-long", "Uses `Replace", "the next sync replaces nothing"),
        ("crd-too-long", "Cuts the schema", "nothing else changes in Git"),
        ("operator-waves", "Deletes the ServiceAccount", "the app still has"),
        ("operator-waves", "Has Argo CD skip", "the app still has"),
        ("flapping", "Ignores the count", "the cure suits the cause"),
        ("flapping", "Writes today's", "the cure suits the cause"),
        ("flapping", "Turns self-heal off", "the cause is gone"),
        ("missing-job", "Runs it only when", "the app still has"),
        ("immutable-selector", "Forces a replace", "the next sync recreates nothing"),
        ("immutable-selector", "Ignores the selector", "the next sync succeeds"),
        ("claim-up-for-pruning", "Prunes it", "the next sync prunes nothing"),
        ("claim-up-for-pruning", "Has Argo CD overlook", "nothing else is ignored"),
        ("template-patch", "Patches all four", "each Application is as the task asks"),
    ];
    for (id, what, check) in cases {
        let step = step(id);
        let answer = step.wrong_answers.iter().find(|answer| answer.what.starts_with(what)).expect(what);
        let unmet = unmet(&step, &answer.scenario);
        assert!(unmet.iter().any(|unmet| unmet.starts_with(check)), "{id}, {what}: {unmet:?}");
    }
}

#[test]
fn a_cause_that_the_start_does_not_have_is_a_fault() {
    let mut step = step("flapping");
    step.goal.cause = Some(Cause::ManualEdit);
    assert!(course_file::verify(&step)[0].starts_with("the start has no difference with the goal's cause"));
}

#[test]
fn a_sample_answer_that_is_judged_otherwise_or_cannot_be_read_is_a_fault() {
    let samples = "    rightAnswers: [{rules: /data/x}]
    wrongAnswers: [{what: Erases all data., rules: /data}, {rules: 'jsonPointers: ['}]\n";
    assert_eq!(
        course_file::verify(&course(&format!("{SMALL}{samples}")).steps[0]),
        [
            "right answer 1 fails: expected that `b: c` is erased, but it is kept",
            "wrong answer 1 (Erases all data) passes",
            "wrong answer 2 tests nothing, since its `rules` cannot be read",
        ]
    );
}

#[test]
fn a_sync_and_a_change_by_hand_are_acted_out_in_live() {
    let map = |data: &str| format!("{{apiVersion: v1, kind: ConfigMap, metadata: {{name: a}}, data: {{{data}}}}}");
    let (git, drifted) = (map("b: git"), map("b: drifted, c: added"));
    let suits = |cure: &str, live: &str, desired: &str| {
        let text = format!(
            "version: 1\nid: lab\ntitle: Lab\ndefaults: {{desired: '{git}', live: '{drifted}'}}\nsteps:\n\
             - {{id: a, title: A, task: B, editable: [live, desired], goal: {{cures: [{cure}]}}, solution: {{}}}}"
        );
        let step = &course(&text).steps[0];
        unmet(step, &Scenario { live: live.into(), desired: desired.into(), ..step.start.clone() }).is_empty()
    };
    let synced = map("b: git, c: added");
    assert!(suits("sync", &synced, &git) && suits("manual", &synced, &git));
    for by_hand in [&map("b: other, c: added"), &map("b: drifted"), ""] {
        assert!(suits("manual", by_hand, &git) && !suits("sync", by_hand, &git), "{by_hand}");
    }
    assert!(!suits("sync", &drifted, &git) && !suits("sync", &drifted, &drifted));
    assert!(!suits("declare-in-git", &map("b: drifted"), &map("b: drifted")));
}
