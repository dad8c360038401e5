//! Secrets as people really paste them.

use driftlens_model::{
    Input, Scenario,
    secrets::{Redaction, WithheldAs},
};
use driftlens_secrets::redact;
use serde_json::json;

use crate::support::{assert_free_of, base64, live, probes, saved, shared};

const HEAD: &str = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\n";
const RULES: &str = "- kind: Secret\n  jsonPointers: [/data/first, /data/tls.key]\n";
const KEY_ROWS: [&str; 3] = [
    "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj",
    "MzEfYyjiWA4R4/M2bS1GB4t7NXp98C3SC6dVMvDuictGeurT8jNbvJZHtCSuYEvu",
    "dGhpcyBpcyBub3QgYSBrZXk+/w==",
];

fn pem(kind: &str, rows: &[&str]) -> String {
    format!("-----BEGIN {kind}-----\n{}\n-----END {kind}-----\n", rows.join("\n"))
}

fn indented(text: &str, spaces: usize) -> String {
    text.lines().map(|line| format!("{}{line}\n", " ".repeat(spaces))).collect()
}

fn pod(value: &str) -> String {
    format!(
        "---\napiVersion: v1\nkind: Pod\nmetadata: {{name: web}}\nspec:\n  containers:\n  - name: app\n    env:\n    - name: A\n      value: {value}\n"
    )
}

fn with_columns(text: &str, columns: &[&str]) -> Scenario {
    Scenario { rules: RULES.into(), strings: probes(columns), ..live(text) }
}

#[test]
fn equal_values_get_equal_stand_ins() {
    let secret = |plain: &str, other: &str| {
        format!(
            "kind: Secret\nmetadata:\n  annotations:\n    kubectl.kubernetes.io/last-applied-configuration: |
      {{\"kind\":\"Secret\",\"stringData\":{{\"a\":\"{plain}\"}}}}\ndata:\n  a: {}\nstringData: {{b: {other}}}\n{}",
            base64(plain),
            pod(&format!("'postgres://me:{plain}@db'"))
        )
    };
    assert_eq!(saved(&secret("hunter2", "swordfish")), secret("redacted-1", "redacted-2"));
}

#[test]
fn a_value_goes_wherever_the_text_has_it() {
    for text in [
        "kind: Secre\ndata: {a: hunter2}\n",
        "kind: secret\ndata: {a: hunter2}\n",
        "data: {password: hunter2}\n",
        "stringData:\n  a: hunter2\n",
        "kind: SecretList\nitems:\n- data: {a: hunter2}\n",
        "kind: Secret\nstringdata:\n  a: hunter2\n",
        "kind: Secret\nmetadata:\n  name: db\n  stringData: {a: hunter2}\n",
        "kind: Secret\nmetadata:\n  name: db\n# stringData:\n  a: hunter2\n",
        "kind: Secret\nstringData:\n  a: hunter2\n  a: |\n    hunter2\n  a: swordfish\n",
        "kind: Secret\nstringData: {a: hunter2}\nstringData: {a: swordfish}\n",
        "kind: Secret\nstringData:\n  a: |\n    hunter2\n  b: [swordfish\n",
        "kind: Secret\nx: [hunter2, &a hunter2]\nstringData: {a: *a}\n",
        "kind: List\nitems:\n- kind: ConfigMap\n  data: &all {a: hunter2}\n- kind: Secret\n  stringData: {<<: *all}\n",
        "kind: Secret\nstringData:\n  a: *hunter2\n  b: &swordfish\n",
        "kind: Secret\nstringData:\n  a: !hunter2\n  b: #swordfish\n",
        "kind: Secret\nstringData:\n  ? a\n  : hunter2\n  b:\n    swordfish\n",
        "\"kind\": \"\\u0053ecret\"\n\"d\\u0061ta\": {a: hunter2}\n",
        "kind: Secret\nstringData:\n  a: hunter2\n#metadata:\n  b: swordfish\n",
        "kind: Secret\nstringData: {a: swordfish}\n---\nkind: Pod\n# swordfish: old\nuser_name: swordfish\n",
        "kind: Secret\nmetadata:\n  name: db\n\ttringData:\n  a: hunter2\n",
        "kind: Secret\rstringData:\r  a: hunter2\r",
        "\u{feff}kind: Secret\nstringData:\n\u{a0}\u{a0}a:\u{a0}hunter2\n\tb: swordfish\n",
        " kind: Secret\n stringData:\n-  a: hunter2\n+  a: swordfish\n",
        "--- a/s.yaml\n+++ b/s.yaml\n@@ -1,3 +1,2 @@\n kind: Secret\n stringData:\n-  a: |\n-    hunter2\n",
        "> kind: Secret\n> stringData:\n>   a: hunter2\n",
        "10:00:01Z stringData:\n10:00:01Z   a: hunter2\n10:00:02Z kind: Secret\n10:00:02Z metadata: {}\ndone\n",
        "     9\tkind: Secret\r\n    10\tstringData:\r\n    11\t  a: hunter2\r\n",
        "# kind: Secret\n# stringData:\n#   a: hunter2\n---\nkind: Pod\n",
        "kind: Secret\nstringData:\n  # a: hunter2\n  b: | # it was swordfish\n    x\n",
        "kind: Secret\nstringData:\n  a: {{ \"hunter2\" | quote }}\n",
        "kind: Application\nspec:\n  values: |\n    extra:\n    - kind: Secret\n      stringData: {a: hunter2}\n",
        "{\n\"kind\": \"Secret\",\n\"stringData\": {\n\"a\": \"hunter2\"\n}\n}\n{\"kind\":\"Secret\",\"data\":{\"a\":\"swordfish\"}}",
    ] {
        assert_free_of(&saved(text), &["hunter2", "swordfish"]);
    }
}

#[test]
fn only_the_data_and_the_comments_of_a_secret_go() {
    for (before, after) in [
        ("$ kubectl apply -f - <<EOF\n", "EOF\n$ kubectl get pods\n"),
        ("# A heading\n```yaml\n", "```\nSome prose.\n"),
        (
            "# about the map\nkind: ConfigMap\ndata: {a: b}\n---\n# Source: shop/templates/secret.yaml\n",
            "---\n# next\nkind: Pod\n",
        ),
    ] {
        let secret = |value, comment| {
            format!(
                "{before}{HEAD}stringData:\n  a: {value} # {comment}\n  b: {{{{ .Values.b }}}}\n  c: ''\n  d: ++++++++\ntype: Opaque\n{after}"
            )
        };
        assert_eq!(saved(&secret("hunter2", "the old one")), secret("redacted-1", "redacted-2"));
    }
}

#[test]
fn what_only_mentions_secrets_is_kept() {
    for text in [
        "- kind: Secret # rotated by the operator\n  jsonPointers: [/data/a]\n",
        "kind: Secret\nmetadata:\n  managedFields:\n  - fieldsV1:\n      f:data:\n        f:a: x\n",
        "kind: Secret\njsonPointers:\n- /data/a # why\n",
        "data:\n  resource.exclusions: |\n    - kind: Secret\n      name: data\n",
        "kind: ExternalSecret\nspec:\n  data:\n  - secretKey: password\n  target: {template: {data: {a: b}}}\n",
        "apiVersion: secretsmanager.aws.upbound.io/v1beta1\nkind: Secret\nmetadata: {name: a}\nspec: {region: eu-west-1}\n",
        "kind: CustomResourceDefinition\nspec:\n  properties:\n    stringData:\n      description: As in a Secret\n",
        "kind: ConfigMap\nmetadata:\n  ownerReferences:\n  - {apiVersion: v1, kind: Secret, name: a}\ndata: {password: hunter2}\n",
    ] {
        assert_eq!(saved(text), text);
    }
}

#[test]
fn short_and_common_values_go_from_the_secret_only() {
    let rest = "---\napiVersion: apps/v1\nkind: Deployment\nmetadata: {name: checkout, namespace: production}\nspec:\n  paused: true\n  template: {image: 'postgres:16', note: authorized}\n";
    let values = "{a: 'true', b: postgres, c: production, d: checkout, e: template, f: author, g: \"apiVersion: apps/v1\\nkind: Deployment\"}";
    let stand_ins = "{a: 'redacted-1', b: redacted-2, c: redacted-3, d: redacted-4, e: redacted-5, f: redacted-6, g: \"redacted-7\\nredacted-8\"}";
    assert_eq!(saved(&format!("{HEAD}stringData: {values}\n{rest}")), format!("{HEAD}stringData: {stand_ins}\n{rest}"));
}

#[test]
fn the_withheld_lines_are_named() {
    let text = format!("{HEAD}stringData:\n  a: |\n    hunter2\n    x\n  # old\n{}", pod("hunter2"));
    let redacted = redact(&live(&text), Redaction::Secrets);
    assert_eq!(redacted.lines(Input::Live), [7..=9, 19..=19]);
    let reasons: Vec<_> = redacted.withheld.iter().map(|withheld| withheld.reason).collect();
    assert_eq!(reasons, [WithheldAs::Value, WithheldAs::Value, WithheldAs::Comment, WithheldAs::Copy]);
    assert_eq!(redacted.replaced, ["a", "a comment"]);
}

#[test]
fn new_stand_ins_differ_from_those_of_an_earlier_save() {
    let secret =
        |new| format!("{HEAD}data: {{a: {}}}\nstringData:\n  b: |\n    redacted-1\n    {new}\n", base64("redacted-9"));
    assert_eq!(saved(&secret("hunter2")), secret("redacted-010"));
}

#[test]
fn a_pem_key_keeps_its_columns_plain_encoded_and_folded() {
    let key = pem("PRIVATE KEY", &KEY_ROWS);
    let certificate = pem("CERTIFICATE", &["Y2VydGlmaWNhdGU/Pz8+"]);
    let plain =
        format!("{HEAD}stringData:\n  tls.crt: |\n{}  tls.key: |\n{}", indented(&certificate, 4), indented(&key, 4));
    let encoded = format!("{HEAD}data:\n  tls.crt: {}\n  tls.key: {}\n", base64(&certificate), base64(&key));
    let rows: Vec<_> =
        base64(&key).as_bytes().chunks(64).map(|row| String::from_utf8_lossy(row).into_owned()).collect();
    let folded =
        format!("{HEAD}data:\n  tls.crt: {}\n  tls.key: |\n{}", base64(&certificate), indented(&rows.join("\n"), 4));
    for text in [&plain, &encoded, &folded, &plain.replace('\n', "\r\n"), &folded.replace('\n', "\r\n")] {
        let columns = [&key, "BEGIN", "LS0tLS1CRUdJTi", "tls.key: LS0t", &rows[1], &KEY_ROWS[1][5..30]];
        for desired in [&plain, &encoded] {
            let scenario = Scenario { desired: desired.clone(), ..with_columns(text, &columns) };
            shared(&scenario, &[KEY_ROWS[0], &KEY_ROWS[1][5..30], KEY_ROWS[2], &rows[1]]);
        }
    }
}

#[test]
fn values_inside_registry_and_cluster_credentials_are_found_elsewhere() {
    let docker = json!({"auths": {"registry.shop.test": {"auth": base64("robot:pull-p4ss")}}}).to_string();
    let text = format!(
        "{HEAD}type: kubernetes.io/dockerconfigjson\ndata:\n  .dockerconfigjson: {}\n---\n{}stringData:
  type: git\n  name: edge\n  url: https://ci:p%40ss-w0rd@git.shop.test/a.git\n  .env: |\n    export KEY=\"k3y-k3y\"
  config: |\n    {{\n      \"bearerToken\": \"t0ken<&>\",\n      \"tlsClientConfig\": {{\"insecure\": false}}\n    }}\n{}",
        base64(&docker),
        HEAD.replace("db", "cluster"),
        pod(r#"'pull-p4ss p@ss-w0rd k3y-k3y t0ken\u003c\u0026\u003e'"#),
    );
    let redacted =
        shared(&with_columns(&text, &["bearerToken", "k3y-k3y"]), &["pull-p4ss", "ss-w0rd", "k3y-k3y", "t0ken"]);
    assert!(!redacted.live.contains("git") && !redacted.live.contains("edge"), "{}", redacted.live);
}

#[test]
fn a_password_in_a_connection_string_or_a_settings_file_is_found_elsewhere() {
    for value in [
        "host=db password=hunter2 sslmode=disable",
        "jdbc:postgresql://db/shop?user=a&password=hunter2",
        "Server=db;Password=hunter2;",
        "password = \"hunter2\" # rotated",
        "<password>hunter2</password>",
        "admin:hunter2",
    ] {
        assert_free_of(&saved(&format!("{HEAD}stringData:\n  a: '{value}'\n{}", pod("hunter2"))), &["hunter2"]);
    }
}

#[test]
fn a_copy_may_be_folded_on_one_side_only() {
    let text = |copy| format!("{HEAD}stringData:\n  a: correct horse battery staple\n{}", pod(copy));
    let desired = text("correct horse battery staple");
    shared(
        &Scenario { desired, ..live(&text("correct horse\n        battery\n        staple")) },
        &["horse", "staple"],
    );
}

#[test]
fn a_column_may_be_any_part_of_any_values() {
    let text = format!(
        "{HEAD}stringData:\n  first: hunter2\n  again: \"hunter2\"\n  longer: hunter2-and-more\n  password: hunter2\n  pin: '4711'
  file: |\n    password: hunter2\n    name: app\n---\n{}stringData: {{first: hunter3, password: hunter2-too}}\n{}",
        HEAD.replace("db", "other"),
        pod("hunter2")
    );
    let columns = [
        "hunter2",
        "hunt",
        "ter2",
        "first: hunter2",
        "first: hunt",
        "again: hunter2",
        "again: \"hunter2\"",
        "password: hunter2",
        "value: hunter2",
        "and-more",
        "name: app",
        "pin: 4711",
        "password",
        "{first: hunter3, password: hunter2-too}",
        "hunter2!",
    ];
    shared(&with_columns(&text, &columns), &["hunt", "ter2", "and-more", "4711"]);
    for column in columns {
        shared(&with_columns(&text, &[column]), &["hunt", "ter2", "and-more", "4711"]);
    }
}

#[test]
fn values_that_differ_only_in_their_form_still_differ() {
    let binary = "3q2+796tvu8=";
    for (in_git, in_cluster) in [
        (format!("stringData: {{a: {binary}}}"), format!("data: {{a: {binary}}}")),
        ("stringData: {a: \"hunter2\\n\"}".to_owned(), format!("data: {{a: {}}}", base64("hunter2"))),
        ("stringData: {a: \"hun\\\n  ter2\"}".to_owned(), format!("data: {{a: {}}}", base64("hunter2"))),
        (
            "stringData:\n  a: >-\n    hunter2\n    twice".to_owned(),
            format!("data: {{a: {}}}", base64("hunter2 twice")),
        ),
        ("stringData: {a: 4711}".to_owned(), format!("data: {{a: {}}}", base64("4711"))),
        ("stringData: {a: true}".to_owned(), format!("data: {{a: {}}}", base64("true"))),
        ("data: {a: hunter2}".to_owned(), format!("data: {{a: {}}}", base64("hunter2"))),
    ] {
        let scenario = Scenario { desired: format!("{HEAD}{in_git}\n"), ..live(&format!("{HEAD}{in_cluster}\n")) };
        shared(&scenario, &["hunter2", binary, "4711", "true"]);
    }
}

#[test]
fn a_private_key_or_an_aliased_password_looks_secret() {
    let key = indented(&pem("PRIVATE KEY", &KEY_ROWS), 4);
    let text = format!(
        "kind: ConfigMap\nx: &pw hunter2\npassword: *pw\ndata:\n  a: |\n    a note\n{key}  b: |\n    A=1\n    TOKEN=swordfish\n"
    );
    let redacted = redact(&live(&text), Redaction::SecretLooking).scenario.live;
    assert_free_of(&redacted, &["hunter2", "swordfish", KEY_ROWS[0]]);
    assert!(redacted.contains("A=1"), "{redacted}");
}

#[test]
fn values_that_only_look_secret_go_when_asked() {
    let pod = |values: [&str; 4]| {
        let [password, url, flag, nested] = values;
        format!(
            "kind: Pod\nenv:\n- {{name: DB_PASSWORD, value: {password}}}\n- {{name: DB, value: '{url}'}}\nargs: [{flag}]
secretName: db\nautomountServiceAccountToken: false\nvalues: |\n  replicas: 2\n  apiToken: {nested}\n"
        )
    };
    let typed = pod(["hunter2", "postgres://me:swordfish@db", "--token=abc", "xyz"]);
    assert_eq!(saved(&typed), typed);
    let redacted = redact(&live(&typed), Redaction::SecretLooking).scenario;
    assert_eq!(redacted.live, pod(["redacted-1", "postgres://me:redacted-2@db", "redacted-3", "redacted-4"]));
    assert!(redact(&redacted, Redaction::SecretLooking).replaced.is_empty());
}

#[test]
fn a_url_loses_only_its_credentials() {
    let shared = |entry: &str| {
        let redacted = redact(&live(&format!("kind: Pod\n{entry}\n")), Redaction::SecretLooking).scenario;
        assert!(redact(&redacted, Redaction::SecretLooking).replaced.is_empty(), "{entry}");
        redacted.live.lines().last().unwrap().to_owned()
    };
    assert_eq!(
        shared("url: db://me:p@ss@db/shop?ssl=on&sig=abc"),
        "url: db://me:redacted-1@db/shop?ssl=on&sig=redacted-2"
    );
    assert_eq!(shared("url: https://hooks.test/a?token=abc&b=c"), "url: https://hooks.test/a?token=redacted-1&b=c");
    assert_eq!(shared("arg: --url=a://u:one@x,a://u:two@y"), "arg: --url=a://u:redacted-1@x,a://u:redacted-2@y");
    assert_eq!(shared("url: https://ghp_abc:x@git.test"), "url: redacted-1");
    assert_eq!(shared("password: db://me:one@db"), "password: redacted-1");
}

#[test]
fn the_lines_of_stand_ins_are_still_known_in_saved_work() {
    let text = "kind: Secret\ndata: {a: Y29ycmVjdC1ob3JzZQ==}\n---\nkind: Pod\nargs: [correct-horse]\n";
    let first = redact(&live(text), Redaction::Secrets);
    let second = redact(&first.scenario, Redaction::Secrets);
    assert!(second.replaced.is_empty());
    assert_eq!(second.stand_in_lines(driftlens_model::Input::Live), [2..=2, 5..=5]);
}

#[test]
fn what_looks_secret_in_the_repository_is_replaced_for_sharing() {
    let repository = |password: &str| {
        let files = json!({"a.yaml": format!("password: {password}\n"), "b.yaml": "name: b # kept"});
        Some(json!({"files": files, "parameters": [{"token": password}]}))
    };
    let redacted =
        redact(&Scenario { repository: repository("hunter2"), ..Scenario::default() }, Redaction::SecretLooking);
    assert_eq!(redacted.scenario.repository, repository("redacted-1"));
    assert_eq!(redacted.replaced, ["password", "token"]);
}

#[test]
fn a_value_that_is_a_word_of_the_format_costs_no_field() {
    for word in ["version", "strings", "application", "erased", "OutOfSync"] {
        let text = format!(
            "{{version: 1, title: Ours, application: shop, strings: [{{text: Secret, expect: erased}}], expect: {{status: OutOfSync}}, \
             live: '{{kind: Secret, stringData: {{a: {word}}}}}'}}"
        );
        let scenario = driftlens_core::scenario_file::read(&text).unwrap();
        let saved = redact(&scenario, Redaction::Secrets).scenario;
        assert_eq!(
            saved,
            Scenario { live: "{kind: Secret, stringData: {a: redacted-1}}".into(), ..scenario },
            "{word}"
        );
    }
}

#[test]
fn a_log_keeps_all_but_the_values_of_its_secret() {
    let log = |value: &str| {
        let lines = format!(
            "kind: Secret\nstringData:\n  a: |\n    {value}\n    {value}\n---\nkind: ConfigMap\ndata:\n  b: plain"
        );
        String::from_iter(lines.lines().map(|line| format!("deploy\t2026-01-01T10:00:00Z {line}\n")))
    };
    assert_eq!(saved(&log("hunter2")), log("redacted-1"));
}
