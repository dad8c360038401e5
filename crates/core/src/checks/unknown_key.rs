//! A key is misspelt or in the wrong place.
//!
//! Argo CD and the API server drop most unknown keys in silence, so the rule looks right and does nothing: that is a
//! warning. An unknown type in `resource.customizations.TYPE.KIND` is an error for every Application. Inside argocd-cm
//! a list's name works in any letter case; in an Application it does not.
//!
//! ```yaml
//! rules: |
//!   ignoreDifferences:
//!   - group: apps
//!     kind: Deployment
//!     jsonPointer:
//!     - /spec/replicas
//! ```

use driftlens_manifest::Node;
use driftlens_model::{RuleType, Scenario};

use super::{Context, Scope};
use crate::{
    finding::{FindingBuilder, Findings, Fix, error, warning},
    read::{
        Problem, scenario_file,
        settings::{CUSTOMIZATION_TYPES, READ_KEYS},
    },
    support::words::{code, list, nearest},
};

pub(super) const SCOPE: Scope = Scope::Application;

const REPOSITORY_KEYS: [&str; 4] = ["directories", "files", "clusters", "parameters"];
const EXPECT_KEYS: [&str; 3] = ["status", "findings", "noFindings"];

/// What belongs under `strings`, `rules` or `live`.
#[rustfmt::skip]
const MISPLACED_KEYS: [&str; 12] = [
    "erased", "kept", "text", "ignoreDifferences", "jsonPointers", "jqPathExpressions", "managedFieldsManagers",
    "syncPolicy", "syncOptions", "spec", "manifest", "manifests",
];

/// What people write for a key without misspelling it.
const SYNONYMS: [(&str, &str); 9] = [
    ("apiGroup", "group"),
    ("apiVersion", "group"),
    ("jsonPaths", "jsonPointers"),
    ("jqPaths", "jqPathExpressions"),
    ("jqExpressions", "jqPathExpressions"),
    ("jsonPathExpressions", "jqPathExpressions"),
    ("managers", "managedFieldsManagers"),
    ("managedFields", "managedFieldsManagers"),
    ("ignoreDiff", "ignoreDifferences"),
];

fn meant<'a>(key: &str, known: &[&'a str]) -> Option<&'a str> {
    let synonym = || {
        nearest(key, SYNONYMS.map(|(written, _)| written))
            .and_then(|near| SYNONYMS.iter().find(|(written, _)| *written == near))
    };
    nearest(key, known.iter().copied())
        .or_else(|| known.iter().copied().find(|name| synonym().is_some_and(|(_, meant)| meant == name)))
}

const BELONGS_UNDER_SPEC: &str = "It belongs directly under the Application's `spec`.";

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    findings.extend(context.app.problems().filter_map(|problem| match problem {
        Problem::UnknownKey { node, known } => Some(dropped(node, known)),
        Problem::OtherSetting(node) => setting(node),
        Problem::UnknownCustomization { node, written } => Some(customization_type(node, written)),
        _ => None,
    }));
    check_scenario(&context.app.inputs.scenario, findings);
}

fn rename(node: &Node, key: &str) -> Option<Fix> {
    Fix::new(format!("Rename to {}", code(key)), [node.rename(key)])
}

/// A key that fills none of the `known` fields.
fn dropped(node: &Node, known: &[&str]) -> FindingBuilder {
    let key = node.key();
    let meant = meant(key, known);
    let is_in_rule = known.contains(&RuleType::JsonPointer.list_name());
    let advice = match (meant, key) {
        (Some(name), _) => format!("Write {}.", code(name)),
        (_, "name" | "namespace") if is_in_rule => {
            "The rule applies to every resource of the kind. Only an Application's rule can be for one name or namespace.".into()
        }
        (_, "group" | "kind") if is_in_rule => "In argocd-cm, the end of the key names the group and the kind.".into(),
        (_, "ignoreDifferences") => BELONGS_UNDER_SPEC.into(),
        (_, "ignoreResourceUpdates") => "It can only be set in argocd-cm, as `resource.customizations.ignoreResourceUpdates.GROUP_KIND`.".into(),
        (_, "syncOptions") => "It belongs under `spec.syncPolicy`.".into(),
        _ => format!("The keys here are {}.", list(known.iter().map(code))),
    };
    let breaks_rule = is_in_rule || matches!(meant.unwrap_or(key), "ignoreDifferences" | "ignoreResourceUpdates");
    let message = format!("{} means nothing here, and is dropped in silence. {advice}", code(key));
    warning(node.key_place(), message).failing_check_if(breaks_rule).with_fix(meant.and_then(|name| rename(node, name)))
}

/// A key of argocd-cm that Argo CD does not read, if it looks like one that it does.
fn setting(node: &Node) -> Option<FindingBuilder> {
    let key = node.key();
    let parts = Vec::from_iter(key.splitn(3, '.'));
    let start = nearest(&parts[..parts.len().min(2)].join("."), READ_KEYS);
    let respelt = |name: String| (format!("Write {}.", code(&name)), rename(node, &name));
    let (advice, fix) = match (start, parts.get(2)) {
        (Some(start), Some(rest)) if key.starts_with(start) => (
            format!(
                "It must end in a type and what that is for, such as `{start}.{rest}.apps_Deployment` or `{start}.{rest}.all`."
            ),
            None,
        ),
        (Some(start), Some(rest)) => respelt(format!("{start}.{rest}")),
        (Some(start), None) => respelt(start.into()),
        (None, _) if key.to_ascii_lowercase().contains("ignoredifferences") => {
            ("Rules go under `resource.customizations.ignoreDifferences.GROUP_KIND`.".into(), None)
        }
        (None, _) => return None,
    };
    let message = format!("Argo CD does not read the key {}. {advice}", code(key));
    Some(warning(node.key_place(), message).failing_check().with_fix(fix))
}

fn customization_type(node: &Node, written: &str) -> FindingBuilder {
    let meant = meant(written, &CUSTOMIZATION_TYPES);
    let advice = match meant {
        Some(name) => format!("Write {}.", code(name)),
        None => format!("The types are {}.", list(CUSTOMIZATION_TYPES.map(code))),
    };
    let message = format!(
        "{} is not a type of resource customization, so Argo CD fails the comparison of every Application. {advice}",
        code(written)
    );
    let edit = meant.map(|name| node.rename(&node.key().replacen(&format!(".{written}."), &format!(".{name}."), 1)));
    error(node.key_place(), message).fix(format!("Rename to {}", code(meant.unwrap_or_default())), edit)
}

/// Among the expectations, any unknown key may be one that goes unchecked. Elsewhere that takes a near miss.
fn check_scenario(scenario: &Scenario, findings: &mut Findings) {
    let mut add = |key: &str, known: &[&str], is_expectation: bool| {
        let meant = meant(key, known)
            .or_else(|| known.iter().copied().find(|name| key.starts_with(name) || name.starts_with(key)));
        let advice = meant.map(|name| format!(" Write {}.", code(name))).unwrap_or_default();
        let message = format!(
            "The scenario has a key {} that this release does not know. It is kept, and has no effect.{advice}",
            code(key)
        );
        findings.push(warning(None, message).failing_check_if(is_expectation || meant.is_some()));
    };
    for key in scenario.unknown.keys() {
        add(key, &scenario_file::KEYS, is_meant_to_be_checked(key));
    }
    for key in scenario.expect.unknown.keys() {
        add(key, &EXPECT_KEYS, true);
    }
    for key in scenario.strings.iter().flat_map(|probe| probe.unknown.keys()) {
        add(key, &["text", "expect"], true);
    }
    let of_repository = scenario.repository.iter().filter_map(serde_json::Value::as_object).flat_map(|map| map.keys());
    for key in of_repository.filter(|key| !REPOSITORY_KEYS.contains(&key.as_str())) {
        add(key, &REPOSITORY_KEYS, false);
    }
}

/// Whether a key at the top of a scenario is an expectation, a rule or a manifest that belongs elsewhere.
fn is_meant_to_be_checked(key: &str) -> bool {
    EXPECT_KEYS.contains(&key) || MISPLACED_KEYS.contains(&key) || key.starts_with("resource.")
}
