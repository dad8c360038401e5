//! Argo CD's sync options.

use driftlens_model::{Edit, Input, SyncOption};

use crate::{
    analysis::Analysis,
    options::{self, SYNC_OPTIONS},
};

pub(crate) const RESPECT: &str = "RespectIgnoreDifferences=true";
pub(crate) const REPLACE: &str = "Replace=true";
pub(crate) const FORCE: &str = "Force=true";
pub(crate) const SKIP_DRY_RUN: &str = "SkipDryRunOnMissingResource=true";

/// Where an option has an effect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Application,
    Resource,
    Both,
}

pub(crate) struct Known {
    pub(crate) text: &'static str,
    pub(crate) scope: Scope,
    explanation: &'static str,
}

const fn known(text: &'static str, scope: Scope, explanation: &'static str) -> Known {
    Known { text, scope, explanation }
}

/// The values that change something. The other value of a switch is its default, and harmless.
#[rustfmt::skip]
pub(crate) const KNOWN: [Known; 19] = [
    known(RESPECT, Scope::Application, "Puts live's values of the ignored fields into what is applied, so that a sync leaves them alone."),
    known("ServerSideApply=true", Scope::Both, "Applies on the server, with no last-applied copy, and forces conflicts. It also changes how the diff is made."),
    known("ServerSideApply=false", Scope::Resource, "Applies this resource client-side although the Application says otherwise. The diff does not change."),
    known(REPLACE, Scope::Both, "Replaces the whole object, so what others added is lost. It beats server-side apply, and a resource cannot opt out."),
    known(FORCE, Scope::Resource, "Deletes and recreates the resource: always with `Replace=true`, and otherwise when a client-side apply is refused. A server-side apply fails with it."),
    known("ClientSideApplyMigration=false", Scope::Application, "Does not take over the fields of `kubectl-client-side-apply`. Those of whoever holds the last-applied copy are taken all the same."),
    known("CreateNamespace=true", Scope::Application, "Makes the destination namespace before anything else, if it does not exist."),
    known(SKIP_DRY_RUN, Scope::Both, "Skips the dry run for a kind that the cluster does not know yet. The apply still fails until it does."),
    known("Validate=false", Scope::Both, "Lets fields through that the kind does not have. The API server drops them."),
    known("ApplyOutOfSyncOnly=true", Scope::Application, "Applies only the resources that are OutOfSync."),
    known("FailOnSharedResource=true", Scope::Application, "Fails the sync if a resource belongs to another Application."),
    known("PruneLast=true", Scope::Both, "Prunes in a wave of its own, after all others are healthy."),
    known("Prune=false", Scope::Both, "Never prunes. A resource's own value beats the Application's."),
    known("Prune=confirm", Scope::Both, "Waits for a confirmation before it prunes. A resource's own value beats the Application's."),
    known("PrunePropagationPolicy=foreground", Scope::Application, "Prunes a resource after its dependents. This is the default."),
    known("PrunePropagationPolicy=background", Scope::Application, "Prunes a resource at once, and its dependents afterwards."),
    known("PrunePropagationPolicy=orphan", Scope::Application, "Prunes a resource and leaves its dependents."),
    known("Delete=false", Scope::Both, "Keeps the resource when the Application is deleted. A resource's own value beats the Application's."),
    known("Delete=confirm", Scope::Both, "Waits for a confirmation before it deletes the resource with its Application."),
];

pub(crate) fn name(option: &str) -> &str {
    option.split('=').next().unwrap_or(option)
}

pub(super) fn list(analysis: &Analysis) -> Vec<SyncOption> {
    let describe = |known: &Known| {
        let has_it = |metadata: &driftlens_manifest::Value| options::has(metadata, SYNC_OPTIONS, known.text);
        let resources = analysis
            .resources
            .iter()
            .enumerate()
            .filter(|(_, subject)| subject.copies().any(|copy| has_it(&copy.manifest.object["metadata"])));
        SyncOption {
            text: known.text.into(),
            explanation: known.explanation.into(),
            for_application: known.scope != Scope::Resource,
            for_resource: known.scope != Scope::Application,
            is_set: analysis.settings.application.has_option(known.text),
            resources: resources.map(|(index, _)| index).collect(),
        }
    };
    KNOWN.iter().map(describe).collect()
}

fn item(option: &str) -> String {
    format!("- {}\n", driftlens_manifest::scalar_to_yaml(&option.into()))
}

/// The same as [`set`] as a templatePatch, with its text, if an ApplicationSet makes the Application.
pub(super) fn patch(analysis: &Analysis, option: &str, on: bool) -> Option<(Edit, String)> {
    let keep =
        |own: &driftlens_manifest::Value| if on { name(own.text()) != name(option) } else { own.text() != option };
    analysis.settings.application.patch(
        &["syncPolicy", "syncOptions"],
        keep,
        &if on { item(option) } else { String::new() },
    )
}

/// Gives the Application an option in place of any other value of it, or takes it away.
pub(crate) fn set(analysis: &Analysis, option: &str, on: bool) -> Vec<Edit> {
    if let Some((edit, _)) = patch(analysis, option, on) {
        return vec![edit];
    }
    let application = &analysis.settings.application;
    let list = application.written_spec().and_then(|spec| spec.find(&["syncPolicy", "syncOptions"]));
    let mut same = list.iter().flat_map(|list| list.members()).filter(|item| name(item.value().text()) == name(option));
    let item = item(option);
    match (on, same.next()) {
        (false, first) => first
            .into_iter()
            .chain(same)
            .filter(|item| item.value().text() == option)
            .map(|item| item.remove())
            .collect(),
        (true, Some(other)) => vec![other.set_text(option)],
        (true, None) => {
            let own_document =
                || analysis.input(Input::Rules).add_document(&format!("syncPolicy:\n  syncOptions:\n  {item}"));
            vec![application.append_to_spec(&["syncPolicy", "syncOptions"], &item).unwrap_or_else(own_document)]
        }
    }
}
