//! The `argocd admin` command that shows the same erasures with Argo CD's own code, and no cluster.
//!
//! That command takes one resource and an argocd-cm. It reads no Application, runs no manager rule, and stops early
//! unless the resource's own kind has a pointer or an expression.

use std::collections::BTreeMap;

use super::summary::rule_numbers;
use crate::{Purpose, Report, Resource, Rule, RuleId, RuleSource, RuleType, Scenario, Side};

const COMMAND: &str = "argocd admin settings resource-overrides ignore-differences";

const COPIED: &str = "The command reads no Application, so this argocd-cm has a copy under the kind's key. \
    The copy has no name or namespace, and runs with that key's pointers first.";
const OTHER_RESOURCE: &str = "The command reads no Application, and none of these resources is selected.";
const MANAGERS: &str = "The command sees one manifest, and managedFieldsManagers needs two.";
const UPDATES: &str = "The command does not run ignoreResourceUpdates.";
const UNUSED: &str = "Argo CD never runs this.";
const NOT_CONFIGURED: &str = "The command prints \"Ignore differences are not configured\" unless the kind's own key \
    has a pointer or an expression. Argo CD itself applies wildcard keys and the built-in rule all the same.";

/// A script for a POSIX shell, and where its output departs from the report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArgocdCommand {
    /// Writes each resource and its argocd-cm into a new temporary folder, and runs the command on them.
    pub script: String,
    /// The rules that the command cannot show as they are written. The script has the same as comments.
    pub caveats: Vec<Caveat>,
}

/// Rules that the command cannot show as they are written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caveat {
    /// The rules.
    pub rules: Vec<RuleId>,
    /// Why not, in whole sentences.
    pub reason: &'static str,
}

/// The command for each resource of the report. Nothing, where there is no resource.
pub fn argocd_command(scenario: &Scenario, report: &Report) -> Option<ArgocdCommand> {
    let sides = report.resources.iter().filter_map(|one| Some((one, one.live.as_ref().or(one.desired.as_ref())?)));
    let sides: Vec<_> = sides.collect();
    let caveats = caveats(report, &sides);
    let mut notes: String = caveats
        .iter()
        .map(|caveat| format!("# About {}: {}\n", rule_numbers(&caveat.rules), caveat.reason.replace(". ", ".\n#   ")))
        .collect();
    if !scenario.argocd_version.is_empty() {
        notes += &format!("# This is for Argo CD {}. Run it with that release's argocd.\n", report.argocd_version);
    }
    let mut script = "dir=$(mktemp -d)\n".to_owned();
    let mut written = String::new();
    for (resource, side) in &sides {
        let config_map = config_map(report, resource, side);
        if config_map != written {
            // An interactive zsh has no comments, so the notes go inside the file.
            script += &write_file("argocd-cm.yaml", &(std::mem::take(&mut notes) + &config_map));
            written = config_map;
        }
        script += &write_file("resource.yaml", &manifest(scenario, side));
        script += &format!("{COMMAND} \"$dir/resource.yaml\" --argocd-cm-path \"$dir/argocd-cm.yaml\"\n");
    }
    (!sides.is_empty()).then_some(ArgocdCommand { script, caveats })
}

/// Why the command can never run a rule, whatever the resource.
fn obstacle(rule: &Rule) -> Option<&'static str> {
    match rule {
        Rule { purpose: Purpose::IgnoreResourceUpdates, .. } => Some(UPDATES),
        Rule { rule_type: RuleType::ManagedFieldsManager, .. } => Some(MANAGERS),
        Rule { outcome: crate::Outcome::Unused { .. }, .. } => Some(UNUSED),
        _ => None,
    }
}

fn selects(rule: &Rule, resource: &Resource, side: &Side) -> bool {
    let fits = |wanted: &str, any: &str, actual: &str| wanted == any || wanted == actual;
    let selector = &rule.selector;
    let is_named = fits(&selector.group, "*", &resource.group)
        && fits(&selector.kind, "*", &resource.kind)
        && fits(&selector.name, "", &resource.name)
        && fits(&selector.namespace, "", &resource.namespace);
    // Other globs are the engine's to match, and show in what the rule erased.
    is_named || rule.erases.iter().any(|place| side.place.contains(place))
}

fn key(group: &str, kind: &str) -> String {
    match (group, kind) {
        ("*", "*") => "all".into(),
        ("", kind) => kind.into(),
        (group, kind) => format!("{group}_{kind}"),
    }
}

/// The rules under each key of the argocd-cm for one resource, the Application's first.
fn keys<'a>(report: &'a Report, resource: &Resource, side: &Side) -> BTreeMap<String, Vec<&'a Rule>> {
    let from = |source| report.rules.iter().filter(move |rule| rule.source == source && obstacle(rule).is_none());
    let mut keys = BTreeMap::<_, Vec<_>>::new();
    for rule in from(RuleSource::Application).filter(|rule| selects(rule, resource, side)) {
        keys.entry(key(&resource.group, &resource.kind)).or_default().push(rule);
    }
    for rule in from(RuleSource::ArgocdCm) {
        keys.entry(key(&rule.selector.group, &rule.selector.kind)).or_default().push(rule);
    }
    keys
}

fn caveats(report: &Report, sides: &[(&Resource, &Side)]) -> Vec<Caveat> {
    let is_configured = |(resource, side): &(&Resource, &Side)| {
        keys(report, resource, side).contains_key(&key(&resource.group, &resource.kind))
    };
    let unconfigured: Vec<_> = sides.iter().filter(|side| !is_configured(side)).copied().collect();
    let mut caveats: Vec<Caveat> = Vec::new();
    for rule in report.rules.iter().filter(|rule| rule.source != RuleSource::BuiltIn || obstacle(rule).is_none()) {
        let selects_any = |sides: &[(&Resource, &Side)]| sides.iter().any(|(one, side)| selects(rule, one, side));
        let reason = obstacle(rule).or_else(|| match rule.source {
            RuleSource::Application => Some(if selects_any(sides) { COPIED } else { OTHER_RESOURCE }),
            _ => selects_any(&unconfigured).then_some(NOT_CONFIGURED),
        });
        match (reason, caveats.iter_mut().find(|caveat| Some(caveat.reason) == reason)) {
            (_, Some(caveat)) => caveat.rules.push(rule.id),
            (Some(reason), None) => caveats.push(Caveat { rules: vec![rule.id], reason }),
            (None, None) => {}
        }
    }
    caveats
}

fn config_map(report: &Report, resource: &Resource, side: &Side) -> String {
    let mut yaml = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: argocd-cm\ndata:\n".to_owned();
    let is_status = |rule: &&Rule| rule.source == RuleSource::BuiltIn && rule.purpose == Purpose::IgnoreDifferences;
    let status_ignored_for = match report.rules.iter().find(is_status) {
        Some(rule) if rule.selector.kind == "*" => "all",
        Some(_) => "crd",
        None => "none",
    };
    yaml += &format!("  resource.compareoptions: |\n    ignoreResourceStatusField: {status_ignored_for}\n");
    for (key, rules) in keys(report, resource, side) {
        yaml += &format!("  {}: |\n", scalar(&format!("resource.customizations.ignoreDifferences.{key}")));
        for rule_type in RuleType::ALL {
            let of_type = rules.iter().filter(|rule| rule.rule_type == rule_type);
            let items: String = of_type.map(|rule| format!("    - {}\n", scalar(&rule.text))).collect();
            if !items.is_empty() {
                yaml += &format!("    {}:\n{items}", rule_type.list_name());
            }
        }
    }
    yaml
}

/// A YAML string on one line.
fn scalar(text: &str) -> String {
    let is_plain = text.chars().all(|character| character.is_ascii_alphanumeric() || "/._-~".contains(character));
    if is_plain && (text.starts_with('/') || text.starts_with("resource.")) {
        return text.into();
    }
    let escaped = text.chars().map(|character| match character {
        '"' | '\\' => format!("\\{character}"),
        _ if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') => {
            format!("\\u{:04x}", u32::from(character))
        }
        _ => character.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// The resource's own text. An item of a `List` keeps its indentation and loses its dash.
fn manifest(scenario: &Scenario, side: &Side) -> String {
    let whole = scenario.text(side.place.input);
    let text = &whole[side.place.byte_range(whole)];
    let indentation = " ".repeat(side.place.column.saturating_sub(1) as usize);
    match text.strip_prefix('-').filter(|rest| rest.starts_with(char::is_whitespace)) {
        Some(item) => format!("{indentation} {item}\n"),
        None => format!("{indentation}{text}\n"),
    }
}

/// A here-document in which the shell expands nothing, and which the text cannot end.
fn write_file(name: &str, text: &str) -> String {
    // A terminal acts on control characters in a paste, and YAML allows none.
    let is_unsafe = |character: char| character.is_control() && !matches!(character, '\n' | '\t');
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(is_unsafe, "\u{fffd}");
    let longest = text.lines().filter(|line| line.starts_with("EOF")).map(str::len).max();
    let end = format!("EOF{}", "_".repeat(longest.map_or(0, |longest| longest - 2)));
    format!("cat > \"$dir/{name}\" <<'{end}'\n{text}{end}\n")
}
