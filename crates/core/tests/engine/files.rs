//! Scenario files, and taking secrets out of a scenario.

use driftlens_core::{Engine, evaluate, scenario_file};
use driftlens_model::{
    Scenario,
    secrets::Redaction,
    worker::{Answer, Query},
};
use proptest::prelude::*;

use crate::support::{finding, scenario, seeded};

fn redact(live: &str, redaction: Redaction) -> String {
    match Engine::default().answer(&scenario("", live), Query::Redact(redaction)) {
        Answer::Redacted(redacted) => redacted.scenario.live,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_refusal_has_its_line() {
    let refusal = |text| scenario_file::read(text).unwrap_err().to_string();
    assert!(refusal("title: x\nversion: 2").starts_with("line 2: this scenario is of version 2"));
    assert!(refusal("version: 1\nlive:\n  kind: Pod").starts_with("line 2: `live` must be text"));
    assert!(
        refusal("version: 1\nstrings:\n- text: a\n- {text: b, expect: gone}")
            .starts_with("line 4: unknown variant `gone`")
    );
}

#[test]
fn an_unknown_key_warns_and_survives_saving() {
    let scenario = scenario_file::read("version: 1\nrule: x\nstrings: [{text: 1.10, note: y}]").unwrap();
    assert!(finding(&evaluate(&scenario), "unknown-key").message.ends_with("Write `rules`."));
    assert_eq!(scenario.strings[0].text, "1.10");
    assert_eq!(scenario_file::read(&scenario_file::write(&scenario)).unwrap(), scenario);
}

#[test]
fn equal_secret_values_get_equal_stand_ins() {
    let secret = |plain: &str, encoded: &str, other: &str| {
        format!(
            "kind: Secret\nmetadata:\n  annotations:\n    kubectl.kubernetes.io/last-applied-configuration: |
      {{\"kind\":\"Secret\",\"stringData\":{{\"a\":\"{plain}\"}}}}\ndata:\n  a: {encoded} # kept\nstringData: {{b: {other}}}\n"
        )
    };
    let redacted = secret("redacted-1", "cmVkYWN0ZWQtMQ==", "redacted-2");
    assert_eq!(redact(&secret("hunter2", "aHVudGVyMg==", "swordfish"), Redaction::Secrets), redacted);
    assert_eq!(redact(&redacted, Redaction::Secrets), redacted);
}

#[test]
fn a_secret_that_cannot_be_parsed_is_redacted_too() {
    assert!(
        !redact("kind: Secret\nstringData:\n  a: |\n    hunter2\n  b: [hunter2\n", Redaction::Secrets)
            .contains("hunter2")
    );
}

#[test]
fn a_secret_value_goes_wherever_the_text_has_it() {
    for text in [
        "kind: Secre\ndata: {a: hunter2}\n",
        "kind: secret\ndata: {a: hunter2}\n",
        "kind: SecretList\nitems:\n- data: {a: hunter2}\n",
        "kind: Secret\nmetadata:\n  name: db\n  stringData: {a: hunter2}\n",
        "kind: Secret\nstringData:\n  a: hunter2\n  a: |\n    hunter2\n  a: swordfish\n",
        "kind: Secret\nx: [hunter2, &a hunter2]\nstringData: {a: *a}\n",
        " kind: Secret\n stringData:\n-  a: hunter2\n+  a: swordfish\n",
    ] {
        let redacted = redact(text, Redaction::Secrets);
        assert!(!redacted.contains("hunter2") && !redacted.contains("swordfish"), "{redacted}");
        assert_eq!(redact(&redacted, Redaction::Secrets), redacted);
    }
}

#[test]
fn values_that_only_look_secret_go_when_asked() {
    let pod = "kind: Pod\nenv:\n- {name: DB_PASSWORD, value: hunter2}\n- {name: DB, value: 'postgres://me:hunter2@db'}\nsecretName: db\n";
    assert_eq!(redact(pod, Redaction::Secrets), pod);
    let redacted =
        "kind: Pod\nenv:\n- {name: DB_PASSWORD, value: redacted-1}\n- {name: DB, value: redacted-2}\nsecretName: db\n";
    assert_eq!(redact(pod, Redaction::SecretLooking), redacted);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_saved_scenario_opens_whole(text in "([ \t\n#:|\"é]|\r\n|---|```|a|\u{a0}|\u{feff}|\\.\\.\\.){0,16}") {
        let scenario = Scenario { title: text.clone(), ..scenario(&text, &text) };
        prop_assert_eq!(scenario_file::read(&scenario_file::write(&scenario)), Ok(scenario));
    }
}
