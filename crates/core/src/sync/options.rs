//! Argo CD's sync options.

use driftlens_manifest::{Node, Value, scalar_to_yaml};
use driftlens_model::{ApplyMethod, Edit};

use crate::{
    compare::strategy::SERVER_SIDE_APPLY,
    read::{
        App, AppResource,
        annotations::{self, SYNC_OPTIONS},
        appset::{ListChange, PatchEdit},
        settings::{Application, Settings},
    },
    release::{Behaviour, Release},
    support::words::{code, list},
};

/// The manager under which kubectl applies client-side.
const KUBECTL_MANAGER: &str = "kubectl-client-side-apply";
const MIGRATION_MANAGER: &str = "argocd.argoproj.io/client-side-apply-migration-manager";

pub(crate) const RESPECT: &str = "RespectIgnoreDifferences=true";
pub(crate) const REPLACE: &str = "Replace=true";
pub(crate) const FORCE: &str = "Force=true";
pub(crate) const SKIP_DRY_RUN: &str = "SkipDryRunOnMissingResource=true";

/// Where an option has an effect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OptionScope {
    Application,
    Resource,
    Both,
}

pub(crate) struct KnownOption {
    pub(crate) text: &'static str,
    pub(crate) scope: OptionScope,
    pub(crate) explanation: &'static str,
}

const fn known(text: &'static str, scope: OptionScope, explanation: &'static str) -> KnownOption {
    KnownOption { text, scope, explanation }
}

/// The values that change something. The other value of a switch is its default, and harmless.
#[rustfmt::skip]
pub(crate) const KNOWN: [KnownOption; 19] = [
    known(RESPECT, OptionScope::Application, "Puts live's values of the ignored fields into what is applied, so that a sync leaves them alone."),
    known("ServerSideApply=true", OptionScope::Both, "Applies on the server, with no last-applied copy, and forces conflicts. It also changes how the diff is made."),
    known("ServerSideApply=false", OptionScope::Resource, "Applies this resource client-side although the Application says otherwise. The diff does not change."),
    known(REPLACE, OptionScope::Both, "Replaces the whole object, so what others added is lost. It beats server-side apply, and a resource cannot opt out."),
    known(FORCE, OptionScope::Resource, "Deletes and recreates the resource: always with `Replace=true`, and otherwise when a client-side apply is refused. A server-side apply fails with it."),
    known("ClientSideApplyMigration=false", OptionScope::Application, "Does not take over the fields of `kubectl-client-side-apply`. Those of whoever holds the last-applied copy are taken all the same."),
    known("CreateNamespace=true", OptionScope::Application, "Makes the destination namespace before anything else, if it does not exist."),
    known(SKIP_DRY_RUN, OptionScope::Both, "Skips the dry run for a kind that the cluster does not know yet. The apply still fails until it does."),
    known("Validate=false", OptionScope::Both, "Lets fields through that the kind does not have. The API server drops them."),
    known("ApplyOutOfSyncOnly=true", OptionScope::Application, "Applies only the resources that are OutOfSync."),
    known("FailOnSharedResource=true", OptionScope::Application, "Fails the sync if a resource belongs to another Application."),
    known("PruneLast=true", OptionScope::Both, "Prunes in a wave of its own, after all others are healthy."),
    known("Prune=false", OptionScope::Both, "Never prunes. A resource's own value beats the Application's."),
    known("Prune=confirm", OptionScope::Both, "Waits for a confirmation before it prunes. A resource's own value beats the Application's."),
    known("PrunePropagationPolicy=foreground", OptionScope::Application, "Prunes a resource after its dependents. This is the default."),
    known("PrunePropagationPolicy=background", OptionScope::Application, "Prunes a resource at once, and its dependents afterwards."),
    known("PrunePropagationPolicy=orphan", OptionScope::Application, "Prunes a resource and leaves its dependents."),
    known("Delete=false", OptionScope::Both, "Keeps the resource when the Application is deleted. A resource's own value beats the Application's."),
    known("Delete=confirm", OptionScope::Both, "Waits for a confirmation before it deletes the resource with its Application."),
];

pub(crate) fn name(option: &str) -> &str {
    option.split('=').next().unwrap_or(option)
}

pub(super) fn in_git(resource: &AppResource, option: &str) -> bool {
    annotations::has(&resource.target["metadata"], SYNC_OPTIONS, option)
}

/// Whether a resource has Replace or Force, which are read from the live object's annotation too.
pub(crate) fn is_asked_of(resource: &AppResource, option: &str, release: Release) -> bool {
    if release.has(Behaviour::OptionsReadFromLive) {
        on_either_side(resource, option)
    } else {
        in_git(resource, option)
    }
}

pub(crate) fn on_either_side(resource: &AppResource, option: &str) -> bool {
    in_git(resource, option) || annotations::has(&resource.live_object()["metadata"], SYNC_OPTIONS, option)
}

/// How Argo CD writes a resource, and the setting that says so.
pub(crate) fn choose_method(application: &Application, resource: &AppResource) -> (ApplyMethod, &'static str) {
    let asked = if application.has_option(REPLACE) {
        ApplyMethod::Replace
    } else if application.has_option(SERVER_SIDE_APPLY) {
        ApplyMethod::ServerSide
    } else {
        ApplyMethod::ClientSide
    };
    method_given(asked, resource, application.release)
}

/// The same, where the Application's options ask for this method. Replace beats server-side apply.
pub(crate) fn method_given(
    asked: ApplyMethod,
    resource: &AppResource,
    release: Release,
) -> (ApplyMethod, &'static str) {
    if asked == ApplyMethod::Replace {
        (ApplyMethod::Replace, "The Application has `Replace=true`")
    } else if in_git(resource, REPLACE) {
        (ApplyMethod::Replace, "The resource's annotation has `Replace=true`")
    } else if is_asked_of(resource, REPLACE, release) {
        (ApplyMethod::Replace, "The live object's annotation still has `Replace=true`")
    } else if in_git(resource, "ServerSideApply=false") && release.has(Behaviour::ResourceOptsOutOfServerSideApply) {
        (ApplyMethod::ClientSide, "The resource's annotation has `ServerSideApply=false`")
    } else if asked == ApplyMethod::ServerSide {
        (ApplyMethod::ServerSide, "The Application has `ServerSideApply=true`")
    } else if in_git(resource, SERVER_SIDE_APPLY) {
        (ApplyMethod::ServerSide, "The resource's annotation has `ServerSideApply=true`")
    } else {
        (ApplyMethod::ClientSide, "No sync option asks for another method")
    }
}

/// The manager whose fields Argo CD takes over before a server-side apply.
pub(super) fn migration_manager(settings: &Settings) -> Option<String> {
    let application = &settings.application;
    if !settings.installation.release.has(Behaviour::ClientSideApplyMigration)
        || application.has_option("ClientSideApplyMigration=false")
    {
        return None;
    }
    Some(application.metadata()["annotations"][MIGRATION_MANAGER].as_str().unwrap_or(KUBECTL_MANAGER).into())
}

/// What holds a prune back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PruneSetting {
    Never,
    AfterConfirmation,
}

/// A resource's own value beats the Application's.
pub(crate) fn prune_setting(application: &Application, resource: &AppResource) -> Option<PruneSetting> {
    let own = annotations::values(&resource.live_object()["metadata"], SYNC_OPTIONS);
    let own = own.filter(|option| application.release.lacks_for_resource(option).is_none());
    let listed = application.sync_options().iter().map(Value::text);
    let of_application = listed.filter(|option| application.release.lacks_for_application(option).is_none());
    match own.chain(of_application).find_map(|option| option.strip_prefix("Prune="))? {
        "false" => Some(PruneSetting::Never),
        "confirm" => Some(PruneSetting::AfterConfirmation),
        _ => None,
    }
}

/// Automated sync does not empty an app unless it is allowed to.
pub(super) fn prunes_automatically(app: &App) -> bool {
    let is_on = |key: &str| {
        app.settings.application.automated().is_some_and(|automated| automated[key].as_bool() == Some(true))
    };
    is_on("prune") && (!app.inputs.desired.manifests.is_empty() || is_on("allowEmpty"))
}

/// Adds an option to a resource's own annotation, in place of any other value of it.
pub(crate) fn annotate(resource: &AppResource, option: &str) -> Option<Edit> {
    let others =
        annotations::values(&resource.target["metadata"], SYNC_OPTIONS).filter(|other| name(other) != name(option));
    annotations::annotate(
        &resource.desired.as_ref()?.node,
        SYNC_OPTIONS,
        &Vec::from_iter(others.chain([option])).join(","),
    )
}

fn item(option: &Value) -> String {
    format!("- {}\n", scalar_to_yaml(option))
}

const OPTION_LIST: [&str; 3] = ["spec", "syncPolicy", "syncOptions"];

fn edit_patch(application: &Application, option: &str, on: bool) -> Option<PatchEdit> {
    let is_displaced = |own: &&Value| {
        if on { name(own.text()) == name(option) && own.text() != option } else { own.text() == option }
    };
    let mut changes = Vec::from_iter(application.sync_options().iter().filter(is_displaced).map(ListChange::Remove));
    let new_item = item(&option.into());
    if on && !application.lists_option(option) {
        changes.push(ListChange::Append(&new_item));
    }
    application.patch(&OPTION_LIST, &changes)
}

/// Why some of a generated Application's options cannot be switched off, if that is so. It renders the set for each.
pub(crate) fn why_some_stay(application: &Application) -> Option<String> {
    let (_, generated) = application.generated()?;
    if !generated.is_patched_at(&OPTION_LIST) {
        return None;
    }
    let listed = KNOWN.iter().map(|known| known.text).filter(|option| application.lists_option(option));
    let staying = list(listed.filter(|option| edit_patch(application, option, false).is_none()).map(code));
    (!staying.is_empty()).then(|| {
        format!(
            "A switch cannot take away {staying}, which the templatePatch works out, as with `range` or `toYaml`. Change the generator's parameters instead."
        )
    })
}

/// The same as [`set`] with the text of the templatePatch, if that changes a generated Application and no other.
pub(crate) fn patch(application: &Application, option: &str, on: bool) -> Option<(Edit, String)> {
    if !application.can_be_singled_out() {
        return None;
    }
    edit_patch(application, option, on).map(|patch| (patch.edit, patch.snippet))
}

/// Gives the Application an option in place of any other value of it, or takes it away.
pub(crate) fn set(app: &App, option: &str, on: bool) -> Vec<Edit> {
    let application = &app.settings.application;
    let is_patched = application.generated().is_some_and(|(_, own)| own.is_patched_at(&OPTION_LIST));
    if is_patched || application.can_be_singled_out() {
        return Vec::from_iter(edit_patch(application, option, on).map(|patch| patch.edit));
    }
    let list = application.written_spec().and_then(|spec| spec.find(&["syncPolicy", "syncOptions"]));
    if !on {
        return list.map(|list| remove(&list, option)).unwrap_or_default();
    }
    if let Some(other) = list.iter().flat_map(Node::members).find(|item| name(item.value().text()) == name(option)) {
        return vec![other.set_text(option)];
    }
    let item = item(&option.into());
    let own_document = || app.inputs.rules.add_document(&format!("syncPolicy:\n  syncOptions:\n  {item}"));
    vec![application.append_to_spec(&["syncPolicy", "syncOptions"], &item).unwrap_or_else(own_document)]
}

/// With the last option goes its list, and with the last key of `syncPolicy` that too.
fn remove(list: &Node, option: &str) -> Vec<Edit> {
    let (gone, kept): (Vec<_>, Vec<_>) = list.members().into_iter().partition(|item| item.value().text() == option);
    if gone.is_empty() || !kept.is_empty() {
        return gone.iter().map(Node::remove).collect();
    }
    let emptied_policy = list.parent().filter(|policy| policy.value().entries().len() == 1);
    vec![emptied_policy.as_ref().unwrap_or(list).remove()]
}
