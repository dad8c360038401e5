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
    read::ResourceKind,
    support::cache::{Fingerprint, hash},
    unknown::UnknownReason,
};

/// One way to write a resource.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct ApplyOptions {
    pub(crate) method: ApplyMethod,
    pub(crate) respects_rules: bool,
}

/// All that a write depends on.
#[derive(Clone, PartialEq)]
pub(crate) struct WriteInput {
    pub(super) setup: Rc<DiffSetup>,
    /// The kind as the cluster knows it by now.
    kind: ResourceKind,
    /// Null for what is not there, and for a hook that is made anew each time it runs.
    pub(super) live: Value,
    pub(super) options: ApplyOptions,
    pub(super) is_forced: bool,
    unknown_fields: UnknownFields,
    /// The manager whose fields Argo CD takes over before a server-side apply.
    pub(super) migrates_from: Option<String>,
    /// Whether `ApplyOutOfSyncOnly=true` leaves it out.
    pub(super) is_skipped: bool,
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
        let is_lenient = options::in_git(resource, "Validate=false")
            || application.has_option("Validate=false")
            || kind.schema.stand_in.is_some();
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
            is_forced: options::on_either_side(resource, FORCE),
            unknown_fields: if is_lenient { UnknownFields::Drop } else { UnknownFields::Refuse },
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
        Request { object, live, kind: &self.kind.schema, manager: MANAGER, unknown: self.unknown_fields }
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
            None => respect::target(&self.setup, &Differ::new(&self.setup, runner), live),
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
