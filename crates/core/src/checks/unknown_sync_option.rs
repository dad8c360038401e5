//! A sync option is misspelt, in the wrong letter case, or in a place where it does nothing.
//!
//! Argo CD matches options exactly and ignores all others in silence. `Force=true` does nothing on an Application, and
//! options such as `CreateNamespace=true` or `Replace=false` do nothing on a resource.
//!
//! ```yaml
//! rules: |
//!   syncPolicy:
//!     syncOptions: [serverSideApply=true]
//! ```

use driftlens_manifest::Node;

use super::{Context, Scope};
use crate::sync::options::{OptionScope, name};
use crate::{
    finding::{FindingBuilder, Findings, Fix, error, warning},
    read::annotations,
    read::annotations::SYNC_OPTIONS,
    support::words::{code, nearest},
    sync::options::KNOWN,
};

pub(super) const SCOPE: Scope = Scope::Application;

/// Whether it is an option with a value that Argo CD reads, or with the opposite of one, which is its default.
fn is_known(option: &str) -> bool {
    let is_switch =
        matches!(option.split_once('='), Some((_, "true" | "false"))) && name(option) != "PrunePropagationPolicy";
    KNOWN.iter().any(|known| known.text == option || (is_switch && name(known.text) == name(option)))
}

/// The option that an unknown one was probably meant to be.
fn meant(option: &str) -> Option<String> {
    let near = nearest(name(option).trim(), KNOWN.iter().map(|known| name(known.text)))?;
    let value = option.split_once('=').map_or("true", |(_, value)| value.trim());
    let respelt = format!("{near}={}", value.to_ascii_lowercase());
    if is_known(&respelt) {
        return Some(respelt);
    }
    KNOWN.iter().find(|known| name(known.text) == near).map(|known| known.text.into())
}

fn unknown(option: &str, node: &Node) -> FindingBuilder {
    let meant = meant(option);
    let advice = match &meant {
        Some(meant) => format!(" Write {}.", code(meant)),
        None if name(option) == "ServerSideDiff" => {
            " It goes into the annotation `argocd.argoproj.io/compare-options`.".into()
        }
        None => String::new(),
    };
    let fix = meant.and_then(|meant| {
        Fix::new(format!("Write {}", code(&meant)), [node.set_text(&node.value().text().replacen(option, &meant, 1))])
    });
    let message = format!("Argo CD has no sync option {}, and ignores it in silence.{advice}", code(option));
    warning(node.value_place(), message).with_fix(fix)
}

fn check_option(option: &str, node: &Node, written_on: OptionScope) -> Option<FindingBuilder> {
    if !is_known(option) {
        return Some(unknown(option, node));
    }
    let advice = match (KNOWN.iter().find(|known| known.text == option).map(|known| known.scope), written_on) {
        (Some(OptionScope::Resource), OptionScope::Application) if option != "ServerSideApply=false" => {
            "on an Application. It works in a resource's annotation."
        }
        (Some(OptionScope::Application), OptionScope::Resource) => {
            "on a resource. It belongs in the Application's `syncOptions`."
        }
        (None, OptionScope::Resource) if option == "Replace=false" => {
            "on a resource: one cannot opt out of the Application's `Replace=true`."
        }
        _ => return None,
    };
    Some(warning(node.value_place(), format!("{} does nothing {advice}", code(option))))
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let list =
        context.app.settings.application.spec.as_ref().and_then(|spec| spec.find(&["syncPolicy", "syncOptions"]));
    for item in list.iter().flat_map(Node::members) {
        // `- ServerSideApply: true` is a map.
        if let Some((key, value)) = item.value().entries().first() {
            let joined = format!("{key}={value}");
            let message =
                format!("A sync option is one string, so the API server refuses this. Write {}.", code(&joined));
            findings.push(error(item.value_place(), message).fix("Join it with `=`", [item.set_text(&joined)]));
        } else {
            findings.extend(check_option(item.value().text(), &item, OptionScope::Application));
        }
    }
    for manifest in context.app.resources.iter().filter_map(|resource| resource.desired.as_ref()) {
        let Some(node) = manifest.node.find(&["metadata", "annotations", SYNC_OPTIONS]) else { continue };
        let options = annotations::values(&manifest.object["metadata"], SYNC_OPTIONS);
        findings.extend(options.filter_map(|option| check_option(option, &node, OptionScope::Resource)));
    }
}
