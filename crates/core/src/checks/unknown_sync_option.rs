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
use driftlens_model::Severity;

use super::{Context, Draft};
use crate::{
    options::{self, SYNC_OPTIONS},
    sync::known_options::{KNOWN, Scope, name},
    words::{code, nearest},
};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::UnknownSyncOption;

/// Whether it is an option with a value that Argo CD reads, or with the opposite of one, which is its default.
fn is_known(option: &str) -> bool {
    let is_switch =
        matches!(option.split_once('='), Some((_, "true" | "false"))) && name(option) != "PrunePropagationPolicy";
    KNOWN.iter().any(|known| known.text == option || (is_switch && name(known.text) == name(option)))
}

fn finding(option: &str, node: &Node, place: Scope) -> Option<Draft> {
    let warning = |message: String| Draft::new(CODE, Severity::Warning, node.value_place(), message);
    if !is_known(option) {
        let near = nearest(name(option).trim(), KNOWN.iter().map(|known| name(known.text)));
        let respelt = near.map(|near| {
            format!("{near}={}", option.split_once('=').map_or("true", |(_, value)| value.trim()).to_ascii_lowercase())
        });
        let meant = respelt
            .filter(|text| is_known(text))
            .or_else(|| KNOWN.iter().find(|known| Some(name(known.text)) == near).map(|known| known.text.into()));
        let advice = match &meant {
            Some(meant) => format!(" Write {}.", code(meant)),
            None if name(option) == "ServerSideDiff" => {
                " It goes into the annotation `argocd.argoproj.io/compare-options`.".into()
            }
            None => String::new(),
        };
        let draft = warning(format!("Argo CD has no sync option {}, and ignores it in silence.{advice}", code(option)));
        let fix = meant.map(|meant| {
            (format!("Write {}", code(&meant)), node.set_text(&node.value().text().replacen(option, &meant, 1)))
        });
        return Some(fix.into_iter().fold(draft, |draft, (title, edit)| draft.fix(title, [edit])));
    }
    let advice = match (KNOWN.iter().find(|known| known.text == option).map(|known| known.scope), place) {
        (Some(Scope::Resource), Scope::Application) if option != "ServerSideApply=false" => {
            "on an Application. It works in a resource's annotation."
        }
        (Some(Scope::Application), Scope::Resource) => "on a resource. It belongs in the Application's `syncOptions`.",
        (None, Scope::Resource) if option == "Replace=false" => {
            "on a resource: one cannot opt out of the Application's `Replace=true`."
        }
        _ => return None,
    };
    Some(warning(format!("{} does nothing {advice}", code(option))))
}

pub(super) fn check(context: &mut Context<'_>) {
    let analysis = context.analysis;
    let list = analysis.settings.application.spec.as_ref().and_then(|spec| spec.find(&["syncPolicy", "syncOptions"]));
    for item in list.iter().flat_map(Node::members) {
        // `- ServerSideApply: true` is a map.
        let written = item.value().entries().first().map(|(key, value)| format!("{key}: {value}"));
        context.findings.extend(match written {
            Some(written) => Some(
                Draft::new(
                    CODE,
                    Severity::Error,
                    item.value_place(),
                    format!(
                        "A sync option is one string, so the API server refuses this. Write {}.",
                        code(written.replace(": ", "="))
                    ),
                )
                .fix("Join it with `=`", [item.set_text(&written.replace(": ", "="))]),
            ),
            None => finding(item.value().text(), &item, Scope::Application),
        });
    }
    for manifest in analysis.resources.iter().filter_map(|subject| Some(&subject.desired.as_ref()?.manifest)) {
        let Some(node) = manifest.node.find(&["metadata", "annotations", SYNC_OPTIONS]) else { continue };
        context.findings.extend(
            options::values(&manifest.object["metadata"], SYNC_OPTIONS)
                .filter_map(|option| finding(option, &node, Scope::Resource)),
        );
    }
}
