//! Values are planted in every place that can hold one.

use driftlens_core::Engine;
use driftlens_model::{Parts, Scenario, secrets::Redaction};
use driftlens_secrets::{Secrets, redact};
use proptest::{prelude::*, sample::subsequence, test_runner::RngSeed};
use serde_json::json;

use crate::support::{all_text, assert_free_of, base64, live, probes, shared};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Five values. The second may equal the first, or continue it.
fn values() -> impl Strategy<Value = [String; 5]> {
    let values = prop::array::uniform5("[G-Z][g-z][0-9][G-Z][0-9][g-z]{2}[G-Z][!@%&+/<]?[a-z]{0,4}");
    (values, 0..3).prop_map(|(mut values, relation)| {
        match relation {
            0 => values[1] = values[0].clone(),
            1 => values[1] = format!("{}-more", values[0]),
            _ => {}
        }
        values
    })
}

fn secret(style: usize, [first, second, in_file, old, comment]: &[String; 5]) -> String {
    let file = format!("user: app\npassword: {in_file}\nTOKEN={second}\n");
    let applied =
        json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db"}, "stringData": {"first": old}});
    let metadata =
        json!({"name": "db", "annotations": {"kubectl.kubernetes.io/last-applied-configuration": applied.to_string()}});
    let head = format!("apiVersion: v1\nkind: Secret\nmetadata: {metadata}\n# old: {comment}\n");
    let plain = json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": {"first": first, "second": second, "file": file}});
    match style {
        0 => format!(
            "{head}stringData:\n  first: {first}\n  second: '{second}'\n  file: |\n    {}\n",
            file.trim_end().replace('\n', "\n    ")
        ),
        1 => format!(
            "{head}data:\n  first: {} # {first}\n  second: {}\n  file: {}\n",
            base64(first),
            base64(second),
            base64(&file)
        ),
        2 => format!("{head}stringData: {{first: \"{first}\", second: {second}, file: {}}}\n", json!(file)),
        3 => format!("{plain:#}\n---\n{}", head.replace("\"db\"", "\"other\"")),
        _ => secret(0, &[first, second, in_file, old, comment].map(String::clone)).replace('\n', "\r\n"),
    }
}

fn pod(values: &[String; 5]) -> String {
    let variables: String =
        values.iter().enumerate().map(|(at, value)| format!("    - name: V{at}\n      value: {value}\n")).collect();
    format!(
        "---\napiVersion: v1\nkind: Pod\nmetadata: {{name: web}}\nspec:\n  containers:\n  - name: app\n    args: ['--url=db://me:{}@db']\n    env:\n{variables}",
        values[0]
    )
}

fn columns([first, second, in_file, old, comment]: &[String; 5]) -> Vec<String> {
    vec![
        first.clone(),
        second.clone(),
        base64(first),
        first[..6].into(),
        in_file[2..].into(),
        format!("first: {first}"),
        format!("first: {}", base64(first)),
        format!("\"second\": \"{second}\","),
        format!("password: {in_file}"),
        format!("user: app\nTOKEN={second}"),
        format!("value: {old}"),
        format!("# old: {comment}"),
        "name: app".into(),
    ]
}

fn planted() -> impl Strategy<Value = (Scenario, [String; 5])> {
    let planted = (values(), 0..5usize, 0..5usize, any::<bool>());
    planted.prop_flat_map(|(values, live_style, desired_style, has_drifted)| {
        subsequence(columns(&values), 1..8).prop_map(move |columns| {
            let [first, second, ..] = &values;
            let mut in_git = values.clone();
            if has_drifted {
                in_git.swap(1, 2);
            }
            let scenario = json!({
                "version": 1,
                "title": format!("Why is {first} out of sync?"),
                "rules": format!("- kind: Secret\n  jsonPointers: [/data/first] # it was {second}\n  jqPathExpressions: ['.data[] | select(.name == 1)']\n- kind: Pod\n  jqPathExpressions: ['.spec.containers[].env[] | select(.value == \"{second}\")']\n"),
                "live": secret(live_style, &values) + &pod(&values),
                "desired": secret(desired_style, &in_git) + &pod(&in_git),
                "strings": probes(&columns),
                "expect": {"note": first},
                "repository": {"files": {"a.yaml": format!("key: {}", base64(second))}},
                "remark": {first: [second]},
            });
            (serde_json::from_value(scenario).expect("a scenario"), values.clone())
        })
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_value_leaves_and_the_receiver_gets_the_same_answers((scenario, values) in planted()) {
        shared(&scenario, &values.map(|value| value[..6].to_owned()));
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn no_value_is_in_a_masked_report((scenario, values) in planted()) {
        let mut report = Engine::with_secret_values().evaluate(&scenario, Parts { focus: Some(0), ..Parts::ALL });
        Secrets::of(&scenario, Redaction::Secrets).mask_report(&mut report);
        assert_free_of(&all_text(&serde_json::to_value(&report).unwrap()), &values);
    }
}

const SPLINTERS: [&str; 32] = [
    "kind: Secret\n",
    "data:",
    "stringData:\n  ",
    "metadata:",
    "password: ",
    "hunter2",
    "aHVudGVyMg==",
    "\n",
    "\n  ",
    "\r\n",
    " ",
    "\t",
    "- ",
    ": ",
    "#",
    "|",
    ">",
    "\"",
    "'",
    "\\",
    "[",
    "]",
    "{",
    "}",
    ",",
    "*a",
    "&a ",
    "---\n",
    "+",
    "\u{a0}",
    "😀",
    "…",
];

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_text_causes_a_panic(splinters in prop::collection::vec(prop::sample::select(&SPLINTERS[..]), 0..24)) {
        let text = format!("kind: Secret\ndata:\n  a: {}", splinters.concat());
        let scenario = Scenario { strings: probes(&splinters), ..live(&text) };
        redact(&scenario, Redaction::SecretLooking);
        let secrets = Secrets::of(&scenario, Redaction::Secrets);
        let masked = secrets.masked(&text);
        prop_assert_eq!(masked.slice(0..text.len()).lines().count(), text.lines().count());
    }
}
