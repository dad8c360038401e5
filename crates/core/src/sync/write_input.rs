//! What Argo CD is about to write, and how: the settings and the cluster's state, boiled down to values.

use std::rc::Rc;

use driftlens_kube::{go::UnknownFields, schema::defined_kind, server::Request};
use driftlens_manifest::Value;
use driftlens_model::{ApplyMethod, SyncStatus};

use super::{
    ClusterState,
    options::{self, FORCE, RESPECT},
    respect,
};
use crate::{
    compare::{self, ComparedApp, DiffSetup, Differ, missing_ownership, strategy::MANAGER},
    erase::Runner,
    read::{AppResource, ResourceKind, annotations::Hook},
    release::Behaviour,
    support::{
        cache::{Fingerprint, hash},
        identity::Identity,
    },
    unknown::UnknownReason,
};

/// One way to write a resource.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct ApplyOptions {
    pub(crate) method: ApplyMethod,
    pub(crate) respects_rules: bool,
}

/// Why a write fails whatever the object holds, in Argo CD's words.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Objection {
    #[error("Its API version is not served. The error reads: {0}")]
    NotServed(String),
    #[error("Only a hook can do without a name. The error reads: from {0}: cannot use generate name with apply")]
    GeneratedName(String),
    #[error(
        "With `Replace=true`, this release creates a new role or binding twice. A second sync succeeds. The error reads: {0} already exists"
    )]
    CreatedTwice(String),
}

/// A live object in Git's version proves that the cluster serves it.
fn not_served(resource: &AppResource, kind: &ResourceKind) -> Option<Objection> {
    let api_version = resource.target["apiVersion"].text();
    if resource.live_object()["apiVersion"].text() == api_version {
        return None;
    }
    let Identity { group, kind: name_of_kind, namespace, name } = &resource.identity;
    let served = match &kind.schema.served_instead {
        Some(served) => served.as_str(),
        None if resource.identity.is("policy", "PodSecurityPolicy") => "",
        None => return None,
    };
    let (served_group, served_version) = served.split_once('/').unwrap_or(("", served));
    let version = api_version.rsplit('/').next().unwrap_or_default();
    let asked = format!("{group}/{name_of_kind} for requested resource {namespace}/{name}");
    Some(Objection::NotServed(if served_group == group {
        format!(
            "The Kubernetes API could not find version {version:?} of {asked}. Version {served_version:?} of {group}/{name_of_kind} is installed on the destination cluster."
        )
    } else {
        format!(
            "The Kubernetes API could not find {asked}. Make sure the {name_of_kind:?} CRD is installed on the destination cluster."
        )
    }))
}

/// All that a write depends on.
#[derive(Clone, PartialEq)]
pub(crate) struct WriteInput {
    pub(super) setup: Rc<DiffSetup>,
    /// The kind as the cluster knows it by now.
    pub(super) kind: ResourceKind,
    /// Null for what is not there, and for a hook that is made anew each time it runs.
    pub(super) live: Value,
    pub(super) options: ApplyOptions,
    pub(super) is_forced: bool,
    /// The manager whose fields Argo CD takes over before a server-side apply.
    pub(super) migrates_from: Option<String>,
    /// Whether `ApplyOutOfSyncOnly=true` leaves it out.
    pub(super) is_skipped: bool,
    /// Why the object does not get as far as the API server's validation.
    objection: Option<Objection>,
    /// Why nothing can be said about the write.
    obstacle: Option<UnknownReason>,
    /// Why the rules cannot be respected.
    stopped_rule: Option<UnknownReason>,
}

impl Fingerprint for WriteInput {
    fn fingerprint(&self) -> u64 {
        hash((self.setup.target.fingerprint(), &self.setup.rules))
    }
}

impl WriteInput {
    pub(super) fn new(app: &ComparedApp, index: usize, cluster: &ClusterState) -> Self {
        let compared = &app.resources[index];
        let resource = &*compared.resource;
        let settings = &app.app.settings;
        let application = &settings.application;
        let live = if resource.is_hook_made_anew() { Value::Null } else { cluster.object(index) };
        let kind = cluster.kinds.of(&resource.target, resource.live_object());
        let is_hook = Hook::of(&resource.target["metadata"]) != Hook::No;
        let generated = resource.target["metadata"]["generateName"].as_str();
        let objection = match generated {
            Some(prefix) if !is_hook && resource.identity.name.is_empty() => {
                Some(Objection::GeneratedName(prefix.into()))
            }
            _ => not_served(resource, &kind),
        };
        // This option makes the write hang on the verdict.
        let verdict =
            if application.has_option("ApplyOutOfSyncOnly=true") { compared.verdict.as_deref() } else { None };
        let obstacle = if let Some(failure) = &app.erased.failure {
            Some(UnknownReason::NotCompared(failure.clone().into()))
        } else if resource.identity.is_secret() && (compare::is_masked(&live) || compare::is_masked(&resource.target)) {
            Some(UnknownReason::MaskedSecret)
        } else {
            resource.doubt.clone().or_else(|| verdict?.with_rules.as_ref().err().cloned())
        };
        Self {
            setup: compared.setup.clone(),
            kind,
            live,
            options: ApplyOptions {
                method: options::choose_method(application, resource).0,
                respects_rules: application.has_option(RESPECT),
            },
            is_forced: options::is_asked_of(resource, FORCE, application.release),
            objection,
            migrates_from: options::migration_manager(settings),
            is_skipped: verdict.is_some_and(|verdict| compare::status(&verdict.with_rules) == SyncStatus::Synced),
            obstacle,
            stopped_rule: compared.stopped_rule(),
        }
    }

    pub(super) fn with_options(&self, options: ApplyOptions) -> Self {
        Self { options, ..self.clone() }
    }

    pub(super) fn request<'a>(&'a self, object: &'a Value, live: &'a Value) -> Request<'a> {
        Request { object, live, kind: &self.kind.schema, manager: MANAGER, unknown: UnknownFields::Drop }
    }

    /// A replace creates what is not there, and that can generate a name.
    pub(super) fn objection(&self) -> Option<Objection> {
        match &self.objection {
            Some(Objection::GeneratedName(_)) if self.options.method == ApplyMethod::Replace => None,
            None => self.created_twice(),
            other => other.clone(),
        }
    }

    /// `kubectl auth reconcile` creates what the replace is about to.
    fn created_twice(&self) -> Option<Objection> {
        let Identity { group, kind, name, .. } = &self.setup.identity;
        let is_created_twice = self.options.method == ApplyMethod::Replace
            && self.live.is_null()
            && self.setup.target["apiVersion"].text() == "rbac.authorization.k8s.io/v1"
            && !self.setup.release.has(Behaviour::ReplaceSkipsRoleReconciling);
        is_created_twice.then(|| Objection::CreatedTwice(format!("{}s.{group} {name:?}", kind.to_lowercase())))
    }

    /// What Argo CD sends.
    pub(super) fn object_to_send(&self, live: &Value, runner: &Runner) -> Result<Value, UnknownReason> {
        if let Some(reason) = &self.obstacle {
            return Err(reason.clone());
        }
        if !self.options.respects_rules || live.is_null() {
            return Ok(self.setup.target.clone());
        }
        match &self.stopped_rule {
            Some(reason) => Err(reason.clone()),
            None => respect::target(&self.setup, &Differ::new(&self.setup, runner), live, self.options.method),
        }
    }

    /// CRDs and Namespaces are updated in place, since deleting one takes all that is in it along.
    pub(super) fn can_be_recreated(&self) -> bool {
        self.is_forced
            && !self.live.is_null()
            && defined_kind(&self.setup.target).is_none()
            && self.setup.identity.kind != "Namespace"
    }

    /// Live with other ownership records that it may have, where it was pasted with none and this write reads them.
    pub(super) fn possible_lives(&self) -> impl Iterator<Item = Value> {
        let mut lives = Vec::new();
        if self.options.method == ApplyMethod::ServerSide {
            lives.extend(missing_ownership::owned_by_argocd(&self.live, &self.setup.target, &self.kind.schema));
        }
        if self.options.respects_rules {
            lives.extend(missing_ownership::owned_by_trusted_managers(
                &self.live,
                &self.kind.schema,
                &self.setup.rules,
            ));
        }
        lives.into_iter()
    }
}
