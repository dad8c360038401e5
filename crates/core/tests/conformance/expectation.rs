//! What each key of a case's `expect` is compared with. The report is read as JSON, as its users read it.

use driftlens_core::scenario_file::ScenarioError;
use driftlens_model::Input;
use serde_json::{Value, json};

use crate::case::Case;
use crate::document::{changes, pruned, same, without};

/// Where the report has the first resource's live side.
const LIVE: &str = "/resources/0/live";

/// Why a case does not pass.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Disagreement {
    #[error("the scenario is refused: {0}")]
    Refused(ScenarioError),
    #[error("the case's live manifest cannot be read")]
    UnreadableLive,
    #[error("the report lacks {0}")]
    Lacks(String),
    #[error("{0} is not a list")]
    NotAList(String),
    #[error("{what}: expected {want:.300}, got {got:.300}")]
    Differs { what: String, want: String, got: String },
}

/// Fails with the first expectation that the report does not meet.
pub fn check(case: &Case, report: &Value) -> Result<(), Disagreement> {
    case.expect.iter().try_for_each(|(key, want)| check_one(case, report, key, want))
}

fn check_one(case: &Case, report: &Value, key: &str, want: &Value) -> Result<(), Disagreement> {
    let at = |pointer: &str| report.pointer(pointer).ok_or_else(|| Disagreement::Lacks(pointer.into()));
    let list = |pointer: &str| at(pointer)?.as_array().ok_or_else(|| Disagreement::NotAList(pointer.into()));
    let wanted_items = || want.as_array().expect("this expectation is a list");

    let got = match key {
        "error" => json!(list("/findings")?.iter().any(|finding| finding["severity"] == "error")),
        "erased" | "erasedForUpdates" => {
            let pointers = list(&format!("{LIVE}/{key}"))?.iter().map(|erased| &erased["pointer"]);
            agree(key, &sorted(wanted_items()), &sorted(pointers))?;
            if key == "erased" && case.scenario["live"].is_object() {
                let left = without(&live(case)?, wanted_items(), "");
                agree("normalized", &json!({}), &changes(&left, at(&format!("{LIVE}/normalized"))?))?;
            }
            return Ok(());
        }
        "spec" => at(&format!("{LIVE}/normalized/spec"))?.clone(),
        "status" => at("/resources/0/comparison/status")?.clone(),
        "differences" => {
            changes(at("/resources/0/comparison/normalizedLive")?, at("/resources/0/comparison/predictedLive")?)
        }
        "syncChanges" => changes(&live(case)?, at("/resources/0/sync/result")?),
        "fits" | "annotationBytes" => at(&format!("/resources/0/sync/{key}"))?.clone(),
        "steps" => {
            let step = |step: &Value| json!([step["phase"], step["wave"], step["kind"], step["name"]]);
            list("/plan/steps")?.iter().map(step).collect()
        }
        "retryWaits" => at("/plan/retryWaits")?.clone(),
        "applications" => {
            let mut applications: Vec<_> = list("/applications")?.iter().map(application).collect();
            applications.sort_by_key(|application| application["metadata"]["name"].as_str().map(str::to_owned));
            applications.into()
        }
        "has" | "lacks" => {
            let findings = list("/findings")?;
            let is_found = |code: &Value| findings.iter().any(|finding| finding["code"] == *code);
            let wrong = wanted_items().iter().filter(|code| is_found(code) != (key == "has"));
            return agree(if key == "has" { "missing findings" } else { "false findings" }, &json!([]), &sorted(wrong));
        }
        "cause" | "cure" => {
            let mut diagnoses =
                list("/resources")?.iter().filter_map(|resource| resource.pointer("/comparison/diagnoses/0"));
            let first = diagnoses.next().ok_or_else(|| Disagreement::Lacks("a diagnosis".into()))?;
            let got = if key == "cause" { &first["cause"] } else { &first["cures"][0]["kind"] };
            return if wanted_items().contains(got) { Ok(()) } else { agree(key, want, got) };
        }
        "rows" => {
            let rows =
                list("/table/rows")?.iter().filter_map(|row| Some((row["path"].as_str()?, row["cells"].clone())));
            rows.filter(|(path, _)| want.get(path).is_some()).collect()
        }
        "combined" => at("/table/combined")?.clone(),
        _ => panic!("unknown expectation {key:?} in {:?}", case.name),
    };
    agree(key, want, &got)
}

fn agree(what: &str, want: &Value, got: &Value) -> Result<(), Disagreement> {
    if same(want, got) {
        return Ok(());
    }
    Err(Disagreement::Differs { what: what.into(), want: want.to_string(), got: got.to_string() })
}

fn sorted<'a>(strings: impl IntoIterator<Item = &'a Value>) -> Value {
    let mut strings: Vec<_> = strings.into_iter().collect();
    strings.sort_by_key(|string| string.as_str());
    json!(strings)
}

fn live(case: &Case) -> Result<Value, Disagreement> {
    let document = case
        .text(Input::Live)
        .and_then(|text| driftlens_manifest::parse_value(&text).ok().map(|value| serde_json::Value::from(&value)));
    document.ok_or(Disagreement::UnreadableLive)
}

fn application(application: &Value) -> Value {
    let metadata = &application["metadata"];
    pruned(&json!({
        "metadata": {"name": metadata["name"], "labels": metadata["labels"], "annotations": metadata["annotations"]},
        "spec": application["spec"],
    }))
}

#[test]
fn every_kind_of_expectation_can_pass_and_can_fail() {
    let report = json!({
        "findings": [{"code": "no-reason", "severity": "note"}],
        "resources": [{
            "live": {
                "erased": [{"pointer": "/b"}, {"pointer": "/a"}],
                "erasedForUpdates": [],
                "normalized": {"spec": {"size": 1}},
            },
            "comparison": {"status": "OutOfSync", "normalizedLive": {"a": 1}, "predictedLive": {"a": 2},
                "diagnoses": [{"cause": "default", "cures": [{"kind": "sync"}, {"kind": "manual"}]}]},
            "sync": {"result": {"a": 2, "b": 1, "spec": {"size": 1}}, "fits": true, "annotationBytes": 9},
        }],
        "plan": {"steps": [{"phase": "Sync", "wave": 0, "kind": "Pod", "name": "p"}], "retryWaits": [10]},
        "applications": [{"metadata": {"name": "b", "labels": {}}}, {"metadata": {"name": "a"}, "spec": {"x": ""}}],
        "table": {"rows": [{"path": "/a", "cells": ["kept"]}, {"path": "/b", "cells": []}], "combined": ["kept"]},
    });
    let scenario = json!({"live": {"text": "{a: 1, b: 1, spec: {size: FILL}}", "fill": "1", "count": 1}});
    let meets = |key: &str, want| {
        check(&Case::from_json(&json!({"name": key, "scenario": scenario, "expect": {key: want}})), &report)
    };
    for (key, right, wrong) in [
        ("error", json!(false), json!(true)),
        ("erased", json!(["/a", "/b"]), json!(["/a"])),
        ("erasedForUpdates", json!([]), json!(["/a"])),
        ("spec", json!({"size": 1.0}), json!({"size": true})),
        ("status", json!("OutOfSync"), json!("Synced")),
        ("differences", json!({"/a": 2}), json!({})),
        ("syncChanges", json!({"/a": 2}), json!({"/a": 1})),
        ("fits", json!(true), json!(false)),
        ("annotationBytes", json!(9), json!(8)),
        ("steps", json!([["Sync", 0, "Pod", "p"]]), json!([["Sync", 1, "Pod", "p"]])),
        ("retryWaits", json!([10]), json!([5])),
        ("applications", json!([{"metadata": {"name": "a"}}, {"metadata": {"name": "b"}}]), json!([])),
        ("has", json!(["no-reason"]), json!(["jq-timeout"])),
        ("lacks", json!(["jq-timeout"]), json!(["no-reason"])),
        ("rows", json!({"/a": ["kept"]}), json!({"/c": ["kept"]})),
        ("cause", json!(["respelling", "default"]), json!(["unknown"])),
        ("cure", json!(["sync"]), json!(["manual"])),
        ("combined", json!(["kept"]), json!(["absent"])),
    ] {
        assert_eq!(meets(key, right), Ok(()));
        assert!(meets(key, wrong).is_err(), "{key}");
    }
}
