//! The hash of a step's start, under which a learner's answer is stored.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use crate::Scenario;

/// What a fingerprint covers. Stored answers are found by it, so it must never change, whatever [`Scenario`] gains.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FrozenScenario<'a> {
    version: u32,
    #[serde(skip_serializing_if = "str::is_empty")]
    title: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    rules: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    live: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    desired: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    crds: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    output: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    strings: Vec<FrozenString<'a>>,
    #[serde(skip_serializing_if = "FrozenExpect::is_empty")]
    expect: FrozenExpect<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sync_waves: Option<&'a Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repository: Option<&'a Value>,
    #[serde(skip_serializing_if = "str::is_empty")]
    application: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    argocd_version: &'a str,
    #[serde(flatten)]
    unknown: &'a BTreeMap<String, Value>,
}

#[derive(Serialize)]
struct FrozenString<'a> {
    text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    expect: Option<&'static str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FrozenExpect<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    findings: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    no_findings: &'a [String],
}

impl FrozenExpect<'_> {
    fn is_empty(&self) -> bool {
        self.status.is_none() && self.findings.is_empty() && self.no_findings.is_empty()
    }
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
pub(super) fn of(scenario: &Scenario) -> String {
    let strings = scenario.strings.iter();
    let frozen = FrozenScenario {
        version: 1,
        title: &scenario.title,
        rules: &scenario.rules,
        live: &scenario.live,
        desired: &scenario.desired,
        crds: &scenario.crds,
        output: &scenario.output,
        strings: strings.map(|it| FrozenString { text: &it.text, expect: it.expect.map(|cell| cell.word()) }).collect(),
        expect: FrozenExpect {
            status: scenario.expect.status.map(|status| status.to_string()),
            findings: &scenario.expect.findings,
            no_findings: &scenario.expect.no_findings,
        },
        sync_waves: scenario.sync_waves.as_ref(),
        repository: scenario.repository.as_ref(),
        application: &scenario.application,
        argocd_version: &scenario.argocd_version,
        unknown: &scenario.unknown,
    };
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for byte in serde_json::to_vec(&frozen).unwrap_or_default() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    format!("{hash:016x}")
}
