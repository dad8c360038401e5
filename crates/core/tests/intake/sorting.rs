use driftlens_core::{evaluate, intake::sort};
use driftlens_model::{
    Input,
    intake::{Correction, Paste},
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{report, sample, sorted, statuses};

const RULES: &str = "ignoreDifferences:\n- group: apps\n  kind: Deployment\n  jsonPointers: [/spec/replicas]\n";
const GIT: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  mode: fast\n";
const LIVE: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n  uid: u\ndata:\n  mode: slow\n";

const SEVERAL: [&str; 5] =
    ["ConfigMap OutOfSync", "Deployment OutOfSync", "Secret Synced", "Service OutOfSync", "ServiceAccount Synced"];

fn inputs(text: &str) -> Vec<&'static str> {
    sorted(text).pieces.iter().map(|piece| piece.input.map_or("none", Input::key)).collect()
}

#[test]
fn what_the_collecting_line_prints_gives_argo_cds_own_statuses() {
    let [app, git, live] = ["app-get.yaml", "manifests-git.yaml", "manifests-live.yaml"]
        .map(|name| sample(&format!("several-at-once/{name}")));
    let text = format!("{app}# --source git\n{git}# --source live\n{live}");
    assert_eq!(inputs(&text), ["rules", "output", "desired", "live"]);
    assert_eq!(statuses(&report(&text)), SEVERAL);
    assert_eq!(statuses(&report(&format!("{live}{git}---\n{app}"))), SEVERAL);
}

#[test]
fn managed_resources_gives_both_sides() {
    assert_eq!(statuses(&report(&sample("several-at-once/managed-resources.json"))), SEVERAL);
}

#[test]
fn argo_cds_own_diff_counts_where_the_application_is_not_known() {
    assert_eq!(statuses(&report(&sample("claim-defaults/managed-resources.json"))), ["StatefulSet OutOfSync"]);
}

#[test]
fn a_secret_that_is_masked_on_one_side_is_not_compared() {
    let secret = |rest: &str, value: &str| {
        format!("apiVersion: v1\nkind: Secret\nmetadata: {{name: a{rest}}}\ndata:\n  a: {value}\n")
    };
    let status = |git: &str, live: &str| statuses(&report(&(secret("", git) + &secret(", uid: u", live))));
    assert_eq!(status("++++++++", "aGk="), ["Secret Unknown"]);
    assert_eq!(status("++++++++", "++++++++++++"), ["Secret OutOfSync"]);
}

#[test]
fn prompts_fences_colours_and_line_ends_change_nothing() {
    let clean = sorted(&format!("{RULES}---\n{GIT}---\n{LIVE}")).scenario;
    assert_eq!([&clean.rules, &clean.desired, &clean.live], [RULES, GIT, LIVE]);
    let fenced = format!("My rules:\n```yaml\n{RULES}```\nand\n~~~\n{GIT}~~~\n\n```\n{LIVE}```\nThanks!");
    let quoted: String = fenced.lines().map(|line| format!("> {line}\n")).collect();
    for text in [
        format!("{RULES}{GIT}{LIVE}"),
        format!("{GIT}\n{RULES}\n{LIVE}"),
        format!(
            "$ cat a\n{RULES}me@box:~/x$ kubectl apply -f - <<EOF\n{GIT}EOF\nPS C:\\> kubectl get cm \\\n  -o yaml\n{LIVE}$ "
        ),
        format!("\u{feff}{RULES}---\n{GIT}---\n{LIVE}")
            .replace('\n', "\r\n")
            .replace("kind", "\u{1b}[1;34mkind\u{1b}[0m"),
        fenced,
        quoted,
    ] {
        assert_eq!(sorted(&text).scenario, clean, "{text}");
    }
}

#[test]
fn two_copies_that_cannot_be_told_apart_say_so_and_can_be_corrected() {
    let other = GIT.replace("fast", "slow");
    let pastes = [Paste { name: String::new(), text: format!("{GIT}---\n{other}") }];
    let guessed = sort(&pastes, &[]);
    assert!(guessed.pieces.iter().all(|piece| piece.is_guess) && guessed.notes[0].contains("cannot be told"));
    let corrected = sort(&pastes, &[Correction { piece: 0, input: Some(Input::Live) }]);
    assert_eq!([corrected.scenario.live, corrected.scenario.desired], [GIT, &other]);
    assert!(!corrected.pieces.iter().any(|piece| piece.is_guess));
}

#[test]
fn a_caption_or_a_files_name_tells_the_side() {
    let other = GIT.replace("fast", "slow");
    assert_eq!(sorted(&format!("Live:\n{other}Desired:\n{GIT}")).scenario.live, other);
    assert_eq!(sorted(&format!("# live\n{other}# desired\n{GIT}")).scenario.desired, format!("# desired\n{GIT}"));
    let side = |name: &str| sort(&[Paste { name: name.into(), text: LIVE.into() }], &[]).pieces[0].input;
    assert_eq!([side("x/desired.yaml"), side("git-sync.yaml")], [Some(Input::Desired), Some(Input::Live)]);
}

#[test]
fn a_definition_is_compared_only_where_git_has_it_too() {
    let git = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: a}\nspec: {group: b, names: {kind: A}}\n";
    let live = git.replace("name: a", "name: a, uid: u");
    assert_eq!(inputs(&live), ["crds"]);
    assert_eq!(inputs(&format!("{live}{git}")), ["live", "desired"]);
}

#[test]
fn a_piece_of_a_manifest_is_put_where_the_schema_has_it() {
    let rules =
        RULES.replace("jsonPointers: [/spec/replicas]", "jqPathExpressions: ['.spec.template.spec.containers[].env']");
    let report = report(&format!("{rules}---\n      - name: app\n        image: web\n        env: [{{name: A}}]\n"));
    assert_eq!(report.resources[0].live.as_ref().unwrap().erased[0].pointer, "/spec/template/spec/containers/0/env");
    assert!(sorted("ports:\n- port: 80\n").scenario.live.contains("kind: Service"));
    assert!(sorted("data:\n  password: aHVudGVyMg==\n").scenario.live.contains("kind: Secret"));
}

#[test]
fn what_fits_nowhere_is_listed_as_left_out() {
    assert_eq!(inputs("Hello there\n\nreplicaCount: 2\nimage: {tag: x}\n"), ["none", "none"]);
    assert_eq!(inputs(""), ["none"]);
}

#[test]
fn a_slip_in_a_manifest_cuts_nothing_off() {
    assert_eq!(report(&LIVE.replace("data:\n  mode", "data\n  mode")).unreadable, [Input::Live]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_cut_of_real_output_is_in_some_piece(file in 0..4_usize, start in 0..1_500_usize, length in 1..900_usize, hole in 0..900_usize) {
        let whole = sample(["several-at-once/app-diff.txt", "several-at-once/app-diff-unified.txt", "several-at-once/app-get.txt", "autoscaled/kubectl-diff.txt"][file]);
        let text: String = whole.chars().skip(start).take(length).enumerate().map(|(at, own)| if at == hole { 'é' } else { own }).collect();
        let sorted = sorted(&text);
        evaluate(&sorted.scenario);
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| line.contains(char::is_alphanumeric)) {
            prop_assert!(sorted.pieces.iter().any(|piece| (piece.line..=piece.end_line).contains(&number)), "{line}");
        }
    }
}
