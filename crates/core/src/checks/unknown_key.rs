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
use driftlens_model::{RuleType, Severity};

use super::{Context, Draft};
use crate::{
    scenario_file,
    words::{code, list, nearest},
};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::UnknownKey;

const REPOSITORY_KEYS: [&str; 4] = ["directories", "files", "clusters", "parameters"];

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

/// A key that fills none of the `known` fields.
pub(crate) fn dropped(node: &Node, known: &[&str]) -> Draft {
    let key = node.key();
    let warning = |advice: String| {
        Draft::new(
            CODE,
            Severity::Warning,
            node.key_place(),
            format!("{} means nothing here, and is dropped in silence. {advice}", code(key)),
        )
    };
    let is_rule_body = known.contains(&RuleType::JsonPointer.list_name());
    match (meant(key, known), key) {
        (Some(name), _) => warning(format!("Write {}.", code(name))).fix(format!("Rename to {}", code(name)), [node.rename(name)]),
        (_, "name" | "namespace") if is_rule_body => {
            warning("The rule applies to every resource of the kind. Only an Application's rule can be for one name or namespace.".into())
        }
        (_, "group" | "kind") if is_rule_body => warning("In argocd-cm, the end of the key names the group and the kind.".into()),
        (_, "ignoreDifferences") => warning(BELONGS_UNDER_SPEC.into()),
        (_, "ignoreResourceUpdates") => warning("It can only be set in argocd-cm, as `resource.customizations.ignoreResourceUpdates.GROUP_KIND`.".into()),
        (_, "syncOptions") => warning("It belongs under `spec.syncPolicy`.".into()),
        _ => warning(format!("The keys here are {}.", list(known.iter().map(code)))),
    }
}

const BELONGS_UNDER_SPEC: &str = "It belongs directly under the Application's `spec`.";

/// Every `ignoreDifferences` of an Application that is not directly under its `spec`, and not reported yet.
pub(crate) fn misplaced(document: &Node, spec: Option<&Node>, reported: &[Draft]) -> Vec<Draft> {
    // Helm values can be anything, and the status repeats the spec.
    let foreign: Vec<_> = document
        .descendants()
        .filter(|node| matches!(node.key(), "valuesObject" | "status" | "generators" | "managedFields"))
        .collect();
    let is_misplaced = |node: &Node| {
        node.key() == "ignoreDifferences"
            && node.parent().map(|parent| parent.id()) != spec.map(Node::id)
            && !foreign.iter().any(|foreign| foreign.subtree().contains(&node.id()))
            && reported.iter().all(|draft| draft.finding.place != Some(node.key_place()))
    };
    document.descendants().filter(is_misplaced).map(|node| dropped(&node, &[])).collect()
}

/// A key of argocd-cm that Argo CD does not read, if it looks like one that it does.
pub(crate) fn setting(node: &Node, known: &[&str]) -> Option<Draft> {
    let key = node.key();
    let warning = |advice: String| {
        Draft::new(
            CODE,
            Severity::Warning,
            node.key_place(),
            format!("Argo CD does not read the key {}. {advice}", code(key)),
        )
    };
    let rename = |name: String| {
        warning(format!("Write {}.", code(&name))).fix(format!("Rename to {}", code(&name)), [node.rename(&name)])
    };
    let parts: Vec<_> = key.splitn(3, '.').collect();
    let start = nearest(&parts[..parts.len().min(2)].join("."), known.iter().copied());
    match (start, parts.get(2)) {
        (Some(start), Some(rest)) if key.starts_with(start) => Some(warning(format!(
            "It must end in a type and what that is for, such as `{start}.{rest}.apps_Deployment` or `{start}.{rest}.all`."
        ))),
        (Some(start), Some(rest)) => Some(rename(format!("{start}.{rest}"))),
        (Some(start), None) => Some(rename(start.into())),
        (None, _) if key.to_ascii_lowercase().contains("ignoredifferences") => {
            Some(warning("Rules go under `resource.customizations.ignoreDifferences.GROUP_KIND`.".into()))
        }
        (None, _) => None,
    }
}

/// An unknown `TYPE` in `resource.customizations.TYPE.KIND`.
pub(crate) fn customization_type(node: &Node, written: &str, known: &[&str]) -> Draft {
    let meant = meant(written, known);
    let advice = meant.map_or_else(
        || format!("The types are {}.", list(known.iter().map(code))),
        |name| format!("Write {}.", code(name)),
    );
    let message = format!(
        "{} is not a type of resource customization, so Argo CD fails the comparison of every Application. {advice}",
        code(written)
    );
    let rename = meant.map(|name| node.rename(&node.key().replacen(&format!(".{written}."), &format!(".{name}."), 1)));
    Draft::new(CODE, Severity::Error, node.key_place(), message)
        .fix(format!("Rename to {}", code(meant.unwrap_or_default())), rename)
}

/// The keys of the scenario itself.
pub(super) fn check(context: &mut Context<'_>) {
    let scenario = &*context.analysis.scenario;
    let of_strings = scenario.strings.iter().map(|probe| (&probe.unknown, &["text", "expect"][..]));
    let maps = [
        (&scenario.unknown, &scenario_file::KEYS[..]),
        (&scenario.expect.unknown, &["status", "findings", "noFindings"]),
    ];
    let of_repository = scenario.repository.iter().filter_map(serde_json::Value::as_object).flat_map(|map| map.keys());
    let of_repository =
        of_repository.filter(|key| !REPOSITORY_KEYS.contains(&key.as_str())).map(|key| (key, &REPOSITORY_KEYS[..]));
    for (key, known) in maps
        .into_iter()
        .chain(of_strings)
        .flat_map(|(map, known)| map.keys().map(move |key| (key, known)))
        .chain(of_repository)
    {
        let advice = meant(key, known).map(|name| format!(" Write {}.", code(name))).unwrap_or_default();
        let message = format!(
            "The scenario has a key {} that this release does not know. It is kept, and has no effect.{advice}",
            code(key)
        );
        context.findings.push(Draft::new(CODE, Severity::Warning, None, message));
    }
}
