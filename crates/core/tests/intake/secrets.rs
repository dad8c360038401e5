use driftlens_core::evaluate;
use driftlens_model::{Scenario, secrets::Redaction};
use driftlens_secrets::redact;

const VALUES: [&str; 2] = ["aHVudGVyMnh4", "hunter2xx"];

#[test]
fn a_secrets_values_in_printed_output_are_withheld() {
    for output in [
        "===== /Secret a/b ======\n3c3\n<   pw: aHVudGVyMnh4\n---\n>   pw: b3RoZXJvbmU=\n",
        "diff -u -N /tmp/LIVE-1/v1.Secret.a.b /tmp/MERGED-2/v1.Secret.a.b\n@@ -3,3 +3,3 @@\n   user: aHVudGVyMnh4\n-  pw: YQ==\n+  pw: Yg==\n kind: Secret\n",
        "diff -u -N /tmp/LIVE-1/v1.Secret.a.b /tmp/MERGED-2/v1.Secret.a.b\n@@ -7,1 +7,1 @@\n-      {\"apiVersion\":\"v1\",\"stringData\":{\"pw\":\"hunter2xx\"}}\n",
        "@@ -2,2 +2,2 @@\n data:\n-  pw: aHVudGVyMnh4\n+  pw: Yg==\n",
        "@@ -1,3 +1,3 @@\n apiVersion: v1\n data:\n-  pw: aHVudGVyMnh4\n+  pw: Yg==\n",
        "@@ -7,2 +7,2 @@\n stringData:\n-  pw: hunter2xx\n+  pw: other\n",
        "@@ -7,3 +7,3 @@\n stringData:\n   file: |\n-    hunter2xx\n+    other\n",
        "3c3\n<   pw: aHVudGVyMnh4\n---\n>   pw: b3RoZXJvbmU=\n",
        "error when applying patch:\n{\"data\":{\"a\":null,\"pw\":\"aHVudGVyMnh4\"}}\nto:\nResource: \"/v1, Resource=secrets\", GroupVersionKind: \"/v1, Kind=Secret\"\n",
        "Secret \"b\" is invalid: patch: Invalid value: \"map[metadata:map[name:b] stringData:map[pw:hunter2xx]]\": cannot convert int64 to string",
        r#"error: Secret \"b\" is invalid: {\"stringData\":{\"a\":\"b\",\"pw\":\"hunter2xx\"}}"#,
    ] {
        let scenario = Scenario { output: output.into(), ..Scenario::default() };
        let stored = redact(&scenario, Redaction::Secrets).scenario;
        let report = serde_json::to_string(&evaluate(&scenario)).unwrap();
        assert!(
            VALUES.iter().all(|value| !stored.output.contains(value) && !report.contains(value)),
            "{}\n{report}",
            stored.output
        );
        assert_eq!(evaluate(&stored).resources.len(), evaluate(&scenario).resources.len());
    }
}

#[test]
fn a_hunk_with_no_heading_keeps_what_is_no_secrets() {
    for output in
        ["@@ -2,2 +2,2 @@\n data:\n-  mode: fast\n+  mode: slow\n", "9c9\n<   type: NodePort\n---\n>   type: fast\n"]
    {
        let scenario = Scenario { output: output.into(), ..Scenario::default() };
        assert_eq!(redact(&scenario, Redaction::Secrets).scenario.output, output);
        assert!(serde_json::to_string(&evaluate(&scenario)).unwrap().contains("fast"));
    }
}
