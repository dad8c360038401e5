//! A half-typed document: one character is deleted or inserted, at every position.

use driftlens_model::secrets::Redaction;
use driftlens_secrets::redact;

use crate::support::live;

const INSERTED: [&str; 6] = [" ", "\n", "x", ":", "#", "\""];

/// The secret values of the samples are made of these letters, which nothing else in them has.
const SECRET_LETTERS: [char; 3] = ['Q', 'Z', 'J'];

const TYPED: &str = "\
apiVersion: v1
kind: Secret
metadata:
  name: keep1
  labels:
    app: keep2
type: Opaque
stringData:
  user: QZJQ
  file: |
    a: ZZQJ
    JJQZ
  pin: \"QQJZ\" # ZJZJ
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: keep3
data:
  level: keep4
";

const LISTED: &str = r#"apiVersion: v1
items:
- apiVersion: v1
  data:
    password: QZJQZJQZ
    user: ZZQJ
  kind: Secret
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"data":{"a":"JJQZ"},"kind":"Secret","metadata":{"name":"keep1"},"stringData":{"b":"QQJZ"}}
    name: keep2
  type: Opaque
- apiVersion: v1
  data:
    level: keep3
  kind: ConfigMap
  metadata:
    name: keep4
kind: List
"#;

const JSON: &str = r#"{
    "apiVersion": "v1",
    "data": {
        "password": "QZJQZJQZ",
        "user": "ZZQJ"
    },
    "kind": "Secret",
    "metadata": {
        "annotations": {
            "last-applied": "{\"data\":{\"a\":\"JJQZ\"},\"kind\":\"Secret\"}\n"
        },
        "name": "keep1"
    },
    "type": "Opaque"
}
"#;

const FLOW: &str =
    "apiVersion: v1\nkind: Secret\nmetadata: {name: keep1}\nstringData: {a: QZJQ, b: 'ZZQJ'}\ntype: Opaque\n";

/// Nothing but its kind tells this from a ConfigMap, and its keys are those of a manifest.
const WIDE: &str =
    "apiVersion: v1\r\ndata:\r\n    type: QZJQ\r\n    name: ZZQJ\r\nkind: Secret\r\nmetadata:\r\n    name: keep1\r\n";

const APPLICATION: &str = "\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: shop
spec:
  ignoreDifferences:
  - kind: Secret # the operator rotates its data
    name: db
    jsonPointers:
    - /data/password
    jqPathExpressions:
    - .stringData | select(.a == \"b\")
";

const DEPLOYMENT: &str = "\
# Reads its data from a Secret
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  containers:
  - image: shop/web:1.2 # kind: Secret
    args: [--data, /var/data]
";

const SETTINGS: &str = "\
kind: ConfigMap
metadata:
  name: argocd-cm
data:
  url: https://cd.shop.test
  resource.customizations.ignoreDifferences._Secret: |
    jsonPointers: [/data/a]
";

/// Each text that is one slip away, with the line of the slip, or the two lines that it joins.
fn slips(text: &str) -> impl Iterator<Item = (String, &str)> {
    (0..text.len()).flat_map(move |at| {
        let (before, after) = text.split_at(at);
        let start = before.rfind('\n').map_or(0, |line_break| line_break + 1);
        let line = &text[start..at + after[1..].find('\n').map_or(0, |length| length + 1)];
        let inserted = INSERTED.iter().map(move |character| format!("{before}{character}{after}"));
        inserted.chain([format!("{before}{}", &after[1..])]).map(move |slipped| (slipped, line))
    })
}

fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

/// The lines of `text` that `other` lacks.
fn changed<'a>(text: &'a str, other: &str) -> Vec<&'a str> {
    text.lines().filter(|line| !other.lines().any(|known| known == *line)).collect()
}

#[test]
fn a_slip_in_a_secret_leaks_nothing_and_spoils_no_other_line() {
    let mut faults = Vec::new();
    for sample in [TYPED, LISTED, JSON, FLOW, WIDE] {
        for (slipped, line) in slips(sample) {
            let saved = redact(&live(&slipped), Redaction::Secrets).scenario.live;
            // The base64 of a stand-in has these letters too.
            let is_leak = |word: &str| word.len() > 1 && word.chars().all(|letter| SECRET_LETTERS.contains(&letter));
            let leaks = saved.split(|character: char| !character.is_alphanumeric() || character == 'x').any(is_leak);
            let is_lost = |word: &&str| slipped.contains(word) && !line.contains(word) && !saved.contains(word);
            let lost: Vec<_> = ["keep1", "keep2", "keep3", "keep4", "Opaque"].into_iter().filter(is_lost).collect();
            if leaks || !lost.is_empty() {
                faults.push(format!("leaks: {leaks}, lost: {lost:?}, after {:?}", changed(&slipped, sample)));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn a_slip_in_any_other_document_changes_nothing() {
    let mut faults = Vec::new();
    for sample in [APPLICATION, DEPLOYMENT, SETTINGS] {
        for (slipped, _) in slips(sample) {
            if redact(&live(&slipped), Redaction::Secrets).scenario.live != slipped {
                faults.push(format!("{:?}", changed(&slipped, sample)));
            }
        }
    }
    assert_none(&faults);
}
