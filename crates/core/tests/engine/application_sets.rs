//! An ApplicationSet's Applications drive the rest of a report, and are changed one at a time.

use driftlens_core::{Engine, evaluate, scenario_file::read_repository};
use driftlens_model::{Place, Report, Scenario, SyncStatus};
use serde_json::json;

use crate::apps::with_option;
use crate::support::{erased, finding, scenario};

const SET: &str = "\
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: all, namespace: argocd}
spec:
  goTemplate: true
  generators:
  - list:
      elements: [{name: shop}, {name: cart}]
  template:
    metadata:
      name: '{{ .name }}'
    spec:
      project: default
      syncPolicy:
        syncOptions: [CreateNamespace=true]
      ignoreDifferences:
      - kind: ConfigMap
        jsonPointers: [/data/a] # the operator writes it
";
const LIVE: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\ndata:\n  a: x\n  b: y\n";
const PATCH: &str = "  templatePatch: |
    {{- if eq .name \"cart\" }}
    spec:
      ignoreDifferences:
      - kind: ConfigMap
        jsonPointers: [/data/b]
    {{- end }}
";

fn choosing(application: &str, rules: &str) -> Scenario {
    Scenario { application: application.into(), ..scenario(rules, LIVE) }
}

fn options(report: &Report) -> Vec<String> {
    report.applications.iter().map(|application| application.spec["syncPolicy"]["syncOptions"].to_string()).collect()
}

#[test]
fn the_chosen_application_gives_the_rules_at_their_own_lines() {
    for (chosen, pointer, line) in [("", "/data/a", 18), ("cart", "/data/b", 24), ("gone", "/data/a", 18)] {
        let report = evaluate(&choosing(chosen, &format!("{SET}{PATCH}")));
        assert_eq!(erased(&report), [pointer]);
        assert_eq!(report.rules[0].place.unwrap().line, line);
    }
}

#[test]
fn a_patch_that_drops_the_templates_rule_is_reported() {
    let report = evaluate(&choosing("", &format!("{SET}{PATCH}")));
    assert_eq!(finding(&report, "patch-surprise").place.unwrap().line, 22);
    assert!(report.applications[0].patch_changes.is_empty() && !report.applications[1].patch_changes.is_empty());
}

#[test]
fn an_option_is_set_for_one_application_and_keeps_the_others() {
    let once = with_option(&choosing("cart", SET), "ServerSideApply=true", true);
    let before = r#"["CreateNamespace=true"]"#;
    let after = r#"["CreateNamespace=true","ServerSideApply=true"]"#;
    assert_eq!(options(&evaluate(&once)), [before, after]);

    let twice = with_option(&once, "CreateNamespace=true", false);
    assert_eq!(options(&evaluate(&twice)), [before, r#"["ServerSideApply=true"]"#]);
    assert_eq!(twice.rules.matches("{{- if").count(), 1);

    let other = with_option(&Scenario { application: "shop".into(), ..twice }, "ServerSideApply=true", true);
    assert_eq!(options(&evaluate(&other)), [after, r#"["ServerSideApply=true"]"#]);
}

#[test]
fn a_proposed_rule_is_a_patch_that_repeats_the_list() {
    let scenario = choosing("cart", SET);
    let place = evaluate(&scenario).resources[0].live.as_ref().unwrap().place;
    let place = Place { line: 6, end_line: 6, column: 3, ..place };
    let proposal = Engine::default().propose_rule(&scenario, place).unwrap();
    assert!(proposal.application.snippet.starts_with("templatePatch: |"));
    let rules = scenario.edited(&proposal.application.edits).rules;
    assert_eq!(erased(&evaluate(&choosing("cart", &rules))), ["/data/a", "/data/b"]);
    assert_eq!(erased(&evaluate(&choosing("shop", &rules))), ["/data/a"]);
}

#[test]
fn a_patch_of_the_rules_that_cannot_be_run_gives_no_verdict() {
    let rules = format!("{SET}{}", PATCH.replace("eq .name \"cart\"", "now"));
    let report = evaluate(&Scenario { desired: LIVE.into(), ..choosing("", &rules) });
    assert_eq!(finding(&report, "template-unsupported").place.unwrap().line, 20);
    assert_eq!(report.app.unwrap().status, SyncStatus::Unknown);
}

#[test]
fn a_repository_is_a_map_or_nothing() {
    assert_eq!(read_repository("# none yet\n"), Ok(None));
    assert_eq!(read_repository("directories: [a]"), Ok(Some(json!({"directories": ["a"]}))));
    assert_eq!(read_repository("\n- a").unwrap_err().line, Some(2));
}

#[test]
fn a_changed_list_is_told_by_its_items() {
    let report = evaluate(&with_option(&choosing("cart", SET), "ServerSideApply=true", true));
    assert_eq!(report.applications[1].patch_changes, ["Adds `ServerSideApply=true` to `spec.syncPolicy.syncOptions`."]);
}

#[test]
fn a_misspelt_key_of_the_repository_is_reported() {
    let report = evaluate(&Scenario { repository: Some(serde_json::json!({"cluster": []})), ..Scenario::default() });
    assert!(finding(&report, "unknown-key").message.ends_with("Write `clusters`."));
}

/// A set with these lines in its `spec`, and a small repository.
fn set_of(spec: &[&str]) -> Scenario {
    let rules = format!("kind: ApplicationSet\nmetadata: {{namespace: argocd}}\nspec:\n  {}\n", spec.join("\n  "));
    let repository = json!({
        "directories": ["apps/shop", "apps/cart", "apps/9"],
        "files": {"envs/dev/c.yaml": "name: dev", "envs/prod/c.yaml": "name: prod", "notes": "text"},
        "clusters": [{"name": "edge", "server": "https://kubernetes.default.svc", "labels": {"tier": "x"}}],
        "parameters": [{"name": "typed"}],
    });
    Scenario { desired: LIVE.into(), repository: Some(repository), ..scenario(&rules, LIVE) }
}

/// The names that a generator gives, then the findings about generating.
fn outcome(generator: &str, name: &str) -> String {
    let generators = format!("generators: [{generator}]");
    let template = format!("template: {{metadata: {{name: '{name}'}}}}");
    let report = evaluate(&set_of(&["goTemplate: true", &generators, &template]));
    let names = report.applications.iter().map(|application| application.name.as_str());
    let problems =
        codes(&report).into_iter().filter(|code| code.starts_with("template-") || *code == "generates-nothing");
    Vec::from_iter(names.chain(problems)).join(" ")
}

fn codes(report: &Report) -> Vec<&str> {
    report.findings.iter().map(|finding| finding.code.as_str()).collect()
}

const ONE: &str = "generators: [{list: {elements: [{name: a}]}}]";

fn patched(patch: &str) -> Report {
    let template = "template: {metadata: {name: a}, spec: {syncPolicy: {syncOptions: [Prune=false]}}}";
    evaluate(&set_of(&[ONE, template, &format!("templatePatch: '{patch}'")]))
}

#[test]
fn an_application_that_is_left_out_gets_no_verdict() {
    let status = |scenario: &Scenario| evaluate(scenario).app.unwrap().status;
    let rules = format!("{SET}{}", PATCH.replace("/data/b", "'{{ now }}'"));
    assert_eq!(status(&Scenario { desired: LIVE.into(), ..choosing("cart", &rules) }), SyncStatus::Unknown);
    assert_ne!(status(&Scenario { desired: LIVE.into(), ..choosing("shop", &rules) }), SyncStatus::Unknown);

    let idle = "generators: [{list: {elements: []}}]";
    let with_template = "generators: [{list: {template: {spec: {ignoreDifferences: [{kind: Pod}]}}}}]";
    for spec in [
        &[idle, "template: {spec: {ignoreDifferences: [{kind: '{{kind}}'}]}}"][..],
        &[idle, "template: {spec: {syncPolicy: {syncOptions: ['{{option}}']}}}"],
        &[idle, "template: {}", "templatePatch: 'spec: {syncPolicy: {syncOptions: []}}'"],
        &[with_template, "template: {}"],
    ] {
        assert_eq!(status(&set_of(spec)), SyncStatus::Unknown, "{spec:?}");
    }
    assert_ne!(status(&set_of(&[idle, "template: {spec: {project: '{{name}}'}}"])), SyncStatus::Unknown);
}

#[test]
fn a_key_in_the_wrong_case_is_pruned_from_a_template_and_read_in_a_patch() {
    let report = evaluate(&set_of(&[ONE, "template: {spec: {syncPolicy: {syncoptions: [Replace=true]}}}"]));
    assert_eq!(options(&report), ["null"]);
    assert_eq!(patched("spec: {RevisionHistoryLimit: 2}").applications[0].spec["revisionHistoryLimit"], 2);
    finding(&patched("spec: {SyncPolicy: {}}"), "template-unsupported");
}

#[test]
fn what_is_empty_in_a_generators_template_does_not_override() {
    let report = evaluate(&set_of(&[
        "generators: [{list: {elements: [{}], template: {spec: {project: '', info: [], source: {helm: {valuesObject: {b: 0}}}}}}}]",
        "template: {spec: {project: p, info: [{name: i}], source: {helm: {valuesObject: {a: 1}}}}}",
    ]));
    let spec = json!({"project": "p", "info": [{"name": "i"}], "source": {"helm": {"valuesObject": {"b": 0}}}});
    assert_eq!(report.applications[0].spec, spec);
}

#[test]
fn a_patch_adds_to_the_default_finalizer_and_cannot_move_the_namespace() {
    let report = patched("metadata: {finalizers: [x], namespace: other}");
    let finalizers = ["x", "resources-finalizer.argocd.argoproj.io"];
    assert_eq!(report.applications[0].metadata, json!({"name": "a", "namespace": "argocd", "finalizers": finalizers}));
    assert!(finding(&report, "patch-surprise").message.contains("metadata.namespace"));
    let report = evaluate(&set_of(&[ONE, "template: {}", "syncPolicy: {preserveResourcesOnDeletion: true}"]));
    assert!(report.applications[0].metadata["finalizers"].is_null());
}

#[test]
fn a_patch_is_read_as_argo_cd_reads_it() {
    finding(&patched("spec: {syncPolicy: {$patch: replace}}"), "template-unsupported");
    finding(&patched("{spec: {}}"), "template-error");
    finding(&patched("spec: {syncPolicy: {syncOptions: }}"), "patch-surprise");
    let report = patched(r#"{"operation": {"sync": {}}, "metadata": {"ownerReferences": []}}"#);
    assert!(report.applications.len() == 1 && !codes(&report).contains(&"patch-surprise"));
}

#[test]
fn labels_and_values_are_maps_of_strings() {
    let clusters = "{clusters: {values: {a: b}}}";
    let merged = format!("{{merge: {{mergeKeys: [name], generators: [{clusters}, {clusters}]}}}}");
    for generator in [clusters, &merged] {
        assert_eq!(outcome(generator, r#"x{{ index .metadata.labels "q" | lower }}{{ index .values "q" }}"#), "x");
        assert_eq!(outcome(generator, r#"{{ hasKey .values "a" }}"#), "template-error");
        assert_eq!(outcome(generator, r#"{{ dig "metadata" "labels" "q" "d" . }}"#), "template-error");
    }
    assert_eq!(outcome("{list: {elements: [{values: {a: b}}]}}", r#"{{ hasKey .values "a" }}"#), "true");
    let mixed = merged.replace(&format!(", {clusters}"), ", {list: {elements: [{name: edge, values: {a: c}}]}}");
    assert_eq!(outcome(&mixed, "x"), "template-unsupported");
}

#[test]
fn directories_match_as_in_go_and_files_as_in_git() {
    for (key, patterns, found) in [
        ("directories", "{path: 'apps/[a-c0-9]*'}", "9 cart"),
        ("directories", "{path: 'apps/[^s]*'}", "9 cart"),
        ("directories", "{path: 'apps/[!s]*'}", "shop"),
        ("directories", "{path: 'apps/{shop,cart}'}", "generates-nothing"),
        ("files", "{path: '*.yaml'}, {path: envs/dev, exclude: true}", "prod"),
        ("files", "{path: ./envs/dev/c.yaml}", "dev"),
        ("files", "{path: 'envs/[!d]*'}", "prod"),
        ("files", "{path: 'envs/{dev,prod}/c.yaml'}", "generates-nothing"),
        ("files", "{path: ':(glob)*'}", "template-unsupported"),
        ("files", "{path: notes}", "template-error"),
    ] {
        assert_eq!(outcome(&format!("{{git: {{{key}: [{patterns}]}}}}"), "{{ .path.basename }}"), found, "{patterns}");
    }
}

#[test]
fn values_wait_for_their_own_generator_at_any_depth() {
    let merge = "{merge: {mergeKeys: [name], generators: [{clusters: {values: {v: '{{ .name }}', w: '{{ .app }}'}}}, {list: {}}]}}";
    let matrix = format!("{{matrix: {{generators: [{{list: {{elements: [{{app: x}}]}}}}, {merge}]}}}}");
    assert_eq!(outcome(&matrix, "{{ .values.v }}-{{ .values.w }}"), "edge-x");
}

#[test]
fn malformed_generators_fare_as_in_argo_cd() {
    for (generator, found) in [
        ("{cluster: {}}", "generates-nothing"),
        ("{clusters: {}, list: {elements: [{name: a}]}}", "a edge"),
        ("{matrix: {generators: [{clusters: {}, list: {}}, {clusters: {}}]}}", "template-error"),
        ("{clusters: {}, selector: {matchExpressions: [{key: a, operator: in, values: [b]}]}}", "template-error"),
        ("{clusters: {selector: {matchExpressions: [{key: a, operator: In}]}}}", "template-error"),
        ("{list: {elementsYaml: 'name: a'}}", "template-error"),
        ("{list: {elements: [a]}}", "template-error"),
        ("{git: {}}", "template-error"),
    ] {
        assert_eq!(outcome(generator, "{{ .name }}"), found, "{generator}");
    }
}

#[test]
fn generators_and_the_old_syntax_run_out_of_steps() {
    let list = format!("{{list: {{elements: [{}]}}}}", format!("{{a: {}}},", "x".repeat(999)).repeat(200));
    let picky =
        format!("{{matrix: {{generators: [{list}, {{clusters: {{}}}}]}}, selector: {{matchLabels: {{a: b}}}}}}");
    assert_eq!(outcome(&format!("{{matrix: {{generators: [{list}, {picky}]}}}}"), "a"), "template-unsupported");
    let template = format!("template: {{spec: {{project: '{}'}}}}", "{{a}}".repeat(999));
    let report = evaluate(&set_of(&[&format!("generators: [{list}]"), &template]));
    assert!(finding(&report, "template-unsupported").message.contains("limit on steps"));
}

#[test]
fn templates_among_a_charts_values_are_left_alone() {
    for (syntax, text) in
        [("goTemplate: true", "{{`{{ .Release.Name }}`}}"), ("goTemplate: false", "{{ .Release.Name }}")]
    {
        let is_flagged = |spec: &[&str]| {
            let report = evaluate(&set_of(&[&[syntax, ONE], spec].concat()));
            ["helm-escaping", "needs-go-template", "unrendered-template"]
                .iter()
                .any(|code| codes(&report).contains(code))
        };
        let source = format!("source: {{helm: {{valuesObject: {{a: '{text}'}}}}}}");
        assert!(!is_flagged(&[&format!("template: {{spec: {{{source}}}}}")]));
        assert!(!is_flagged(&["template: {}", &format!("templatePatch: \"spec: {{{source}}}\"")]));
        assert!(is_flagged(&[&format!("template: {{spec: {{{source}, project: '{text}'}}}}")]));
    }
}

#[test]
fn a_name_that_kubernetes_refuses_is_an_error_and_still_listed() {
    let long = "a".repeat(254);
    for (name, is_refused) in
        [("Shop_Front", true), ("a-", true), ("a..b", true), ("", true), (&long, true), ("a.b-1", false)]
    {
        let generators = format!("generators: [{{list: {{elements: [{{name: '{name}'}}]}}}}]");
        let report = evaluate(&set_of(&[&generators, "template: {metadata: {name: '{{name}}'}}"]));
        assert_eq!(report.applications[0].name, name);
        assert_eq!(codes(&report).contains(&"application-name"), is_refused, "{name}");
    }
}

/// `flattenParameters` in applicationset/generators/generator_spec_processor.go, and applicationset/utils/selector.go.
#[test]
fn a_selector_sees_segments_whole_and_needs_keys_that_are_fit_for_labels() {
    for (labels, found) in [
        ("path.segments.1: shop", "generates-nothing"),
        ("path.segments: '[apps shop]'", "shop"),
        ("'path[1]': shop", "template-error"),
    ] {
        let generator =
            format!("{{git: {{directories: [{{path: 'apps/*'}}]}}, selector: {{matchLabels: {{{labels}}}}}}}");
        assert_eq!(outcome(&generator, "{{ .path.basename }}"), found);
    }
}

/// As Argo CD 3.4.3 answered.
#[test]
fn a_patch_merges_finalizers_in_place_and_values_only_at_the_top() {
    let merged = |template: &str, patch: &str| {
        evaluate(&set_of(&[ONE, &format!("template: {{{template}}}"), &format!("templatePatch: '{patch}'")]))
    };
    for (patch, expected) in [("x, b", ["x", "a", "b", "c"]), ("c, x, a", ["b", "c", "x", "a"])] {
        let report = merged("metadata: {finalizers: [a, b, c]}", &format!("metadata: {{finalizers: [{patch}]}}"));
        assert_eq!(report.applications[0].metadata["finalizers"], json!(expected));
    }
    let values = |values: &str| format!("spec: {{source: {{helm: {{valuesObject: {{{values}}}}}}}}}");
    for (template, patch, is_refused) in [
        ("a: {b: 1}", "a: {c: 2}", true),
        ("a: [1]", "a: [2]", true),
        ("a: 1", "a: {c: 2}", false),
        ("a: 1", "b: {c: 2}", false),
    ] {
        assert_eq!(
            codes(&merged(&values(template), &values(patch))).contains(&"template-error"),
            is_refused,
            "{patch}"
        );
    }
}

#[test]
fn a_nil_slice_is_null_in_yaml() {
    assert_eq!(outcome("{clusters: {}}", "{{ toYaml (concat list) }}{{ toYaml list }}"), "null[]");
}
