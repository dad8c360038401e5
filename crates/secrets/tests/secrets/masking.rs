//! What is printed or shown.

use driftlens_core::{Engine, scenario_file};
use driftlens_model::{Outcome, Parts, Report, Resource, Scenario, secrets::Redaction};
use driftlens_secrets::Secrets;
use serde_json::json;

use crate::support::{all_text, assert_free_of, base64, live, probes};

const HEAD: &str = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\n";
const LONG: &str = "Xk2-a-token-that-is-longer-than-any-message-would-ever-quote-it-in-full-0123456789";

fn report(scenario: &Scenario) -> Report {
    Engine::with_secret_values().evaluate(scenario, Parts { focus: Some(0), ..Parts::ALL })
}

fn drifted(section: &str, expression: &str) -> Scenario {
    let applied = json!({"kind": "Secret", "stringData": {"pin": "Q1d", "long": format!("Old{LONG}")}});
    Scenario {
        rules: format!("- kind: Secret\n  jqPathExpressions: ['{expression}']\n"),
        desired: format!("{HEAD}{section}:\n  pin: Z2g\n  long: {LONG}\n  file: |\n    a: J3f\n    K4f\n"),
        live: format!(
            "{HEAD}  annotations:\n    kubectl.kubernetes.io/last-applied-configuration: '{applied}'\ndata:\n  pin: {}\n",
            base64("W5l")
        ),
        ..Scenario::default()
    }
}

#[test]
fn a_report_has_no_value_however_short_or_cut() {
    for section in ["stringData", "stringdata"] {
        for expression in [
            ".data.pin.x",
            ".data.long.x",
            ".stringdata[].x",
            ".data[] | @base64d | .x",
            ".metadata.annotations[].x",
            ".data",
            ".kind",
            ".data.long | @base64d | .[:30] | .x",
        ] {
            let scenario =
                Scenario { strings: probes(&[format!("pin: {}", base64("W5l"))]), ..drifted(section, expression) };
            let mut masked = report(&scenario);
            Secrets::of(&scenario, Redaction::Secrets).mask_report(&mut masked);
            assert_free_of(&all_text(&json!(masked)), &["Q1d", "Z2g", "J3f", "K4f", "W5l", &LONG[..6]]);
            assert_eq!((masked.app, masked.table.combined), (report(&scenario).app, report(&scenario).table.combined));
        }
    }
}

#[test]
fn values_from_files_mask_a_column_that_is_a_part_of_one() {
    let scenario =
        Scenario { strings: probes(&["a: hunt", "db"]), ..live(&format!("{HEAD}stringData: {{a: hunter2}}")) };
    let mut masked = report(&scenario);
    Secrets::in_texts([scenario.live.as_str()]).mask_report_of(&scenario, &mut masked);
    assert_eq!(Vec::from_iter(masked.table.columns.iter().map(|column| &column.text)), ["(secret)", "db"]);
}

#[test]
fn a_difference_stays_visible() {
    let scenario = drifted("stringData", ".nothing");
    let mut masked = report(&scenario);
    Secrets::of(&scenario, Redaction::Secrets).mask_report_for_display(&mut masked);
    let rows = masked.resources[0].comparison.as_ref().unwrap().rows.as_ref().unwrap();
    let row = rows.iter().find(|row| row.left.first().is_some_and(|piece| piece.text == "  pin: ")).unwrap();
    assert!(row.changed && row.left[1].emphasized && row.left[1].text.starts_with("(secret "));
    assert_ne!(row.left[1].text, row.right[1].text);
}

#[test]
fn an_excerpt_of_a_scenario_file_is_masked_in_any_format() {
    let scenario = drifted("stringData", ".data");
    let yaml = scenario_file::write(&scenario);
    for file in [
        json!(scenario).to_string(),
        format!("{:#}", json!(scenario)),
        format!("# Notes\n\n```driftlens\n{yaml}```\n"),
        yaml,
    ] {
        let masked = Secrets::in_texts([file.as_str()]).masked(&file);
        let whole = masked.slice(0..file.len());
        assert_free_of(&whole, &["Q1d", "Z2g", "J3f", "K4f", "W5l", &LONG[..6]]);
        assert_eq!(whole.lines().count(), file.lines().count());
        assert!(whole.contains("name: db") && whole.contains("jqPathExpressions"), "{whole}");
    }
}

#[test]
fn an_input_of_a_scenario_file_needs_no_kind() {
    let file = "version: 1\nlive: |\n  stringData:\n    a: hunter2\n";
    assert_eq!(Secrets::in_texts([file]).mask("hunter2"), "(secret 1)");
}

#[test]
fn a_slice_may_start_and_end_inside_a_value() {
    let text = format!("{HEAD}stringData:\n  a: hunter2\n");
    let masked = Secrets::in_texts([text.as_str()]).masked(&text);
    let [value] = masked.spans() else { panic!("{:?}", masked.spans()) };
    assert_eq!(&text[value.clone()], "hunter2");
    assert_eq!(masked.slice(value.start - 3..value.start + 2), "a: (secret 1)");
    assert_eq!(masked.slice(value.start + 2..text.len()), "(secret 1)\n");
}

#[test]
fn outgoing_text_is_searched_and_masked() {
    let secrets =
        Secrets::of(&live(&format!("{HEAD}stringData: {{a: hunter2, b: 'true', c: {LONG}}}")), Redaction::Secrets);
    assert_eq!(secrets.find_in("| aHVudGVyMg== | kept |"), Some("a"));
    assert_eq!(secrets.find_in("hunter true"), None);
    assert_eq!(secrets.mask("hunter2 aHVudGVyMg== true Xk2-a-tok…"), "(secret 1) (secret 1) true (secret 3)…");
    assert_eq!(Secrets::default().mask("hunter2"), "hunter2");

    let mut document = json!([{"kind": "Secret", "data": {"b": base64("true")}}, {"data": {"hunter2": "true"}}]);
    secrets.mask_json(&mut document);
    assert_eq!(document, json!([{"kind": "Secret", "data": {"b": "(secret 2)"}}, {"data": {"(secret 1)": "true"}}]));
}

#[test]
fn by_default_the_engine_quotes_no_value_and_leaves_documents_whole() {
    let mut scenario = drifted("stringData", ".data.pin.x");
    let pod = |argument| {
        format!(
            "---\napiVersion: v1\nkind: Pod\nmetadata: {{name: a}}\nspec: {{containers: [{{name: a, args: [{argument}]}}]}}\n"
        )
    };
    scenario.desired += &pod(LONG);
    scenario.live += &pod("other");
    scenario.rules += "- {kind: Pod, jsonPointers: [/spec]}\n";
    let masked = driftlens_core::evaluate(&scenario);
    let differences = |resource: &Resource| {
        json!([resource.comparison.as_ref().unwrap().differences, resource.sync.as_ref().unwrap().write])
    };
    let printable =
        json!([masked.findings, masked.rules, masked.table, Vec::from_iter(masked.resources.iter().map(differences))]);
    assert_free_of(&all_text(&printable), &["Z2g", "J3f", "K4f", "W5l", &LONG[..6]]);
    assert_eq!(Vec::from_iter(Engine::default().resources(&scenario, Parts::ALL)), masked.resources);

    let pin = |report: &Report| {
        let secret = report.resources.iter().find(|resource| resource.kind == "Secret").unwrap();
        assert_eq!(secret.live.as_ref().unwrap().normalized.as_ref().unwrap()["data"]["pin"], base64("W5l"));
        let differences = &secret.comparison.as_ref().unwrap().differences;
        differences.iter().find(|difference| difference.field == "data.pin").unwrap().live.clone().unwrap()
    };
    assert_eq!(pin(&masked), "(secret)");
    assert_eq!(pin(&report(&scenario)), base64("W5l"));
}

#[test]
fn an_error_of_jq_quotes_nothing_that_was_computed_from_a_value() {
    for step in ["ascii_downcase | .x", ".[1:] | .[]", "ascii_downcase | error", "explode[1] | .x", ".[1:]"] {
        let scenario = drifted("stringData", &format!(".data.pin | @base64d | {step}"));
        let report = report(&scenario);
        assert!(matches!(report.rules[0].outcome, Outcome::Failed { .. }), "{step}");
        let text = format!(
            "{:?} {:?}",
            Vec::from_iter(report.findings.iter().map(|finding| &finding.message)),
            report.rules[0].outcome
        );
        assert!(!["5l", "2g", "53", "50"].iter().any(|part| text.contains(part)), "{text}");
    }
}
