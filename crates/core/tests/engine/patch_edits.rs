//! An edit to one generated Application adds what was asked, keeps what was written, and can be taken back.

use driftlens_core::{Engine, evaluate};
use driftlens_model::{Place, REASON_PROMPT, Scenario};
use serde_json::{Value, json};

use crate::{
    apps::{replaced, with_option},
    support::{erased, finding, scenario},
};

const SET: &str = "\
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
spec:
  goTemplate: true
  generators:
  - list:
      elements: [{stage: dev, rev: v2, auto: true}, {stage: prod, rev: v1, auto: false}]
  template:
    metadata: {name: 'shop-{{ .stage }}'}
    spec:
      syncPolicy:
        syncOptions:
        # Namespaces are ours.
        - CreateNamespace=true
        - 'Validate={{ .auto }}'
";
const LIVE: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\ndata:\n  a: x\n  b: z\n";
const OPTION: &str = "ServerSideApply=true";

const PATCHES: [&str; 10] = [
    "",
    "spec:\n  # Pinned by stage.\n\n  source:\n    targetRevision: {{ .rev }}",
    "{{- if .auto }}\nspec:\n  syncPolicy:\n    automated: {}\n{{- end }}",
    "metadata:\n  labels: {rev: {{ .rev }} }",
    "spec:\n  syncPolicy:\n    syncOptions:\n      - CreateNamespace=true # ours\n      {{- if not .auto }}\n      - Prune=false\n      {{- end }}",
    "spec:\n  syncPolicy:\n    syncOptions: [Prune=false, CreateNamespace=true]",
    "spec: {source: {targetRevision: {{ .rev }} }}",
    r#"{"spec": {"source": {"targetRevision": "{{ .rev }}"}}}"#,
    "{{- with .rev }}\nspec:\n  source:\n    targetRevision: {{ . }}\n  syncPolicy:\n    syncOptions:\n    - CreateNamespace=true\n{{- end }}",
    "{{- if eq .stage \"prod\" }}\nspec:\n  source:\n    targetRevision: {{ .rev }}\n{{- end }}",
];

fn prod_with(patch: &str) -> Scenario {
    let mut rules = SET.to_owned();
    if !patch.is_empty() {
        rules +=
            &format!("  templatePatch: | # per stage\n    {}\n", patch.replace('\n', "\n    ").replace("    \n", "\n"));
    }
    Scenario { application: "shop-prod".into(), desired: LIVE.into(), ..scenario(&rules, LIVE) }
}

fn specs(scenario: &Scenario) -> Vec<Value> {
    evaluate(scenario).applications.into_iter().map(|application| application.spec).collect()
}

fn has_option(spec: &Value, option: &str) -> bool {
    spec["syncPolicy"]["syncOptions"].as_array().is_some_and(|options| options.contains(&json!(option)))
}

#[test]
fn a_switch_changes_one_application_and_flipped_back_leaves_nothing() {
    for patch in PATCHES {
        for (option, on) in [(OPTION, true), ("CreateNamespace=true", false)] {
            for line_break in ["\n", "\r\n"] {
                let mut before = prod_with(patch);
                before.rules = before.rules.replace('\n', line_break);
                let after = with_option(&before, option, on);
                assert_eq!(has_option(&specs(&after)[1], option), on, "{option} in {}", after.rules);
                assert_eq!(specs(&after)[0], specs(&before)[0], "{}", after.rules);
                assert_eq!(with_option(&after, option, !on).rules, before.rules, "{}", after.rules);
            }
        }
    }
}

#[test]
fn templates_and_comments_go_on_working_after_an_edit() {
    let mut edited = with_option(&prod_with(PATCHES[1]), OPTION, true);
    assert_eq!(edited.rules.matches("# Namespaces are ours.").count(), 2);
    edited.rules = replaced(&edited.rules, "rev: v1, auto: false", "rev: v3, auto: true");
    let prod = &specs(&edited)[1];
    assert_eq!(prod["source"]["targetRevision"], "v3");
    assert_eq!(prod["syncPolicy"]["syncOptions"], json!(["CreateNamespace=true", "Validate=true", OPTION]));
}

#[test]
fn a_branch_that_comes_on_later_wins_and_is_reported() {
    let mut edited = with_option(&prod_with(PATCHES[2]), OPTION, true);
    edited.rules = replaced(&edited.rules, "auto: false", "auto: true");
    assert_eq!(specs(&edited)[1]["syncPolicy"]["automated"], json!({}));
    assert!(finding(&evaluate(&edited), "patch-surprise").message.contains("twice"));
}

/// Applies the rule that is proposed for a line of live, and gives its snippet too.
fn with_rule_for(scenario: &Scenario, line: u32) -> (Scenario, String) {
    let place = evaluate(scenario).resources[0].live.as_ref().unwrap().place;
    let proposal =
        Engine::default().propose_rule(scenario, Place { line, end_line: line, column: 3, ..place }).unwrap();
    (scenario.edited(&proposal.application.edits), proposal.application.snippet)
}

#[test]
fn a_second_rule_keeps_the_reason_of_the_first() {
    for patch in &PATCHES[..4] {
        let (mut once, _) = with_rule_for(&prod_with(patch), 5);
        once.rules = replaced(&once.rules, REASON_PROMPT, "The operator writes it.");
        let (twice, _) = with_rule_for(&with_option(&once, OPTION, true), 6);
        let report = evaluate(&twice);
        assert_eq!(erased(&report), ["/data/a", "/data/b"]);
        assert!(twice.rules.contains("# The operator writes it."), "{}", twice.rules);
        assert_eq!(report.rules[0].reason.as_deref(), Some("The operator writes it."));
        assert!(!with_option(&twice, OPTION, false).rules.contains(&format!("- {OPTION}")));
    }
}

#[test]
fn an_edit_that_reaches_every_application_says_so() {
    assert_eq!(evaluate(&prod_with("")).plan.unwrap().options_note, None);
    for patch in ["", PATCHES[5]] {
        let mut old_syntax = prod_with(patch);
        old_syntax.rules = old_syntax.rules.replace("  goTemplate: true\n", "").replace("{{ .", "{{ ");
        old_syntax.rules = old_syntax.rules.replace("auto: true", "auto: a").replace("auto: false", "auto: b");
        assert!(evaluate(&old_syntax).plan.unwrap().options_note.unwrap().contains("every Application"));
        assert!(specs(&with_option(&old_syntax, OPTION, true)).iter().all(|spec| has_option(spec, OPTION)));
        assert!(with_rule_for(&old_syntax, 5).1.contains("every Application"));
    }
}

#[test]
fn a_typo_beside_a_patch_is_reported_at_its_own_line() {
    let rules = prod_with(PATCHES[2]).rules;
    for (from, to, line) in [("  generators:", "   generators:", 5), ("'Validate={{ .auto }}'", "{{ .auto }}x", 15)] {
        let report = evaluate(&scenario(&replaced(&rules, from, to), LIVE));
        assert_eq!(finding(&report, "unreadable-yaml").place.unwrap().line, line);
        assert!(report.findings.iter().all(|finding| finding.code.as_str() != "unrendered-template"));
    }
    let config_map = "kind: ConfigMap\n  metadata: {}\ndata:\n  alert: |\n    {{ if .Firing }}x{{ end }}\n";
    assert_eq!(finding(&evaluate(&scenario("", config_map)), "unreadable-yaml").place.unwrap().line, 2);
}

#[test]
fn a_list_from_the_parameters_is_added_to_and_never_cut_off() {
    for items in [
        "{{- range list \"Prune=false\" }}\n    - {{ . }}\n    {{- end }}",
        "{{- toYaml (list \"Prune=false\") | nindent 4 }}",
    ] {
        let before = prod_with(&format!("spec:\n  syncPolicy:\n    syncOptions:\n    {items}"));
        assert_eq!(with_option(&before, "Prune=false", false).rules, before.rules);
        let plan = evaluate(&Scenario { desired: LIVE.into(), ..before.clone() }).plan.unwrap();
        assert!(plan.options_note.unwrap().contains("cannot take away `Prune=false`"));
        let after = with_option(&before, OPTION, true);
        assert_eq!(specs(&after)[1]["syncPolicy"]["syncOptions"], json!(["Prune=false", OPTION]));
        assert_eq!(with_option(&after, OPTION, false).rules, before.rules);
    }
}
