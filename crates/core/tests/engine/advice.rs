//! Which rules get a warning, blind spots, and rules that the engine writes.

use driftlens_core::{Engine, evaluate};
use driftlens_model::{Input, Place, Proposal, Scenario, Severity};

use crate::apps::{in_cluster, in_git};
use crate::support::{finding, on_deployment, resource, scenario};

pub fn propose(engine: &mut Engine, scenario: &Scenario, line: u32, column: u32) -> Proposal {
    engine.propose_rule(scenario, Place::point(Input::Live, line, column)).unwrap()
}

#[test]
fn good_rules_get_no_warning() {
    let report = on_deployment(
        r#"# Each is set by a controller.
- group: apps
  kind: Deployment
  jsonPointers: [/spec/replicas, /spec/paused, /metadata/annotations/not.here~1yet]
  jqPathExpressions:
  - .spec.template.spec.containers[] | select(.name == "sidecar").image
  - .spec.template.spec.ephemeralContainers[] | select(.name == "debug")
"#,
    );
    assert!(report.findings.iter().all(|finding| finding.severity == Severity::Note), "{:#?}", report.findings);
}

#[test]
fn rules_for_other_kinds_fold_into_one_note_and_near_misses_warn() {
    let keys =
        (0..48).map(|number| format!("example.com_Widget{number}")).chain(["Service".into(), "app_Deployment".into()]);
    let rules: String = keys
        .map(|key| {
            format!("resource.customizations.ignoreDifferences.{key}: |\n  jsonPointers: [/spec/selector/role] # why\n")
        })
        .collect();
    let findings = on_deployment(&rules).findings;
    assert_eq!(
        Vec::from_iter(findings.iter().map(|finding| (finding.severity, finding.rules.len()))),
        [(Severity::Warning, 1), (Severity::Note, 49)]
    );
}

#[test]
fn pastes_that_cannot_be_used_name_the_cause() {
    let manifest = resource("deployment");
    for (rules, live, cause) in [
        ("resource \"argocd_application\" \"shop\" {\n  spec {\n  }\n}\n", &*manifest, "HCL"),
        ("local app = import 'app.libsonnet';\napp { spec+: {} }\n", &manifest, "Jsonnet"),
        ("", "kind: Pod\nmetadata:\n  name: {{ .Release.Name }}\n", "helm template"),
        ("- group: “apps”\n  kind: Deployment\n", &manifest, "curly quotes"),
        ("ignoreDifferences:\n\t- kind: Pod\n", &manifest, "tab"),
        ("", "metadata:\n  name: web\n", "no `kind`"),
        ("", "ignoreDifferences:\n- kind: Pod\n  jsonPointers: [/spec]\n", "Paste it into the rules"),
        (&manifest, "", "paste it as the manifest"),
    ] {
        let findings = evaluate(&scenario(rules, live)).findings;
        assert!(findings.iter().any(|finding| finding.message.contains(cause)), "{cause}: {findings:#?}");
    }
}

#[test]
fn blind_spots_name_what_could_change_and_show_a_position_slip() {
    let report = on_deployment(
        "jsonPointers: [/spec/template/spec/containers/1, /spec/template/spec/volumes, /metadata/labels]",
    );
    let spots: Vec<_> = report.blind_spots.iter().map(|spot| (spot.description.as_str(), spot.rules[0].0)).collect();
    let expected = [
        ("Someone could change the image of `sidecar`.", 1),
        ("Someone could change the volumes.", 2),
        ("If a container is inserted first, this erases `app` instead of `sidecar`.", 1),
    ];
    assert_eq!(spots, expected);
}

#[test]
fn a_proposed_rule_joins_the_rules_that_are_there() {
    let live = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec:\n  replicas: 3\n";
    let before = scenario("spec:\n  ignoreDifferences: [] # none yet\n", live);
    let proposal = propose(&mut Engine::default(), &before, 5, 1);
    let in_application = "spec:
  ignoreDifferences: # none yet
  - group: apps
    kind: Deployment
    name: web
    jsonPointers:
    # Why is this ignored? Write the reason here.
    - /spec/replicas\n";
    assert_eq!(before.edited(&proposal.application.edits).rules, in_application);
    let in_config_map = before.edited(&proposal.argocd_cm.edits);
    assert_eq!(in_config_map.rules, format!("{}---\n{}", before.rules, proposal.argocd_cm.snippet));
    finding(&evaluate(&in_config_map), "no-reason");
    let second = propose(&mut Engine::default(), &in_config_map, 3, 1);
    assert!(in_config_map.edited(&second.argocd_cm.edits).rules.ends_with("here.\n  - /metadata\n"));
}

#[test]
fn a_rule_that_goes_into_a_shared_template_says_so() {
    let rules = "apiVersion: argoproj.io/v1alpha1\nkind: ApplicationSet\nspec:
  generators: [{list: {elements: [{name: shop}, {name: cart}]}}]
  template:\n    metadata: {name: '{{name}}'}\n    spec:\n      project: default\n";
    let scenario =
        Scenario { desired: in_git("a", ""), ..scenario(rules, &in_cluster("a", "").replace("a: b", "a: z")) };
    let engine = &mut Engine::default();
    let is_warning = |text: &String| text.contains("reaches every Application");
    assert!(propose(engine, &scenario, 4, 8).caveats.iter().any(is_warning));
    let cures = engine.cures(&scenario, 0, 0);
    assert_eq!(Vec::from_iter(cures.iter().map(|cure| is_warning(&cure.side_effects))), [false, false, false, true]);
}
