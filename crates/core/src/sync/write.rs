//! The write of one resource. It sees values only, and no places.

use std::rc::Rc;

use driftlens_kube::{
    FieldError, go,
    ownership::{Conflict, Ownership},
    patch,
    server::{self, Request, Stored},
    validation::{Refusal, Unchecked, annotation_bytes},
};
use driftlens_manifest::Value;
use driftlens_model::{Action, ApplyMethod};

use super::write_input::{ApplyOptions, Objection, WriteInput};
use crate::{
    compare::{
        Differ, Misfit,
        differences::{self, Change},
        missing_defaults,
        strategy::MANAGER,
    },
    erase::{ResultCache, Runner},
    release::{Behaviour, Release},
    support::{
        route::Route,
        words::{code, count},
    },
    unknown::{Malformed, UnknownReason, on_one_line},
};

/// How many unchecked rules a report names for one resource.
const NAMED_UNCHECKED: usize = 10;

pub(crate) type WriteCache = ResultCache<Rc<WriteInput>, Rc<Written>>;

/// Why a write is refused, or unknown.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum WriteFailure {
    #[error(transparent)]
    Unknown(UnknownReason),
    /// kubectl refuses this pair of options before anything is sent.
    #[error(
        "Argo CD stops with `--force cannot be used with --server-side`. Take `Force=true` off the resource, in Git and in the cluster, or add `Replace=true` to recreate it."
    )]
    ForcedServerSide,
    #[error(transparent)]
    Objection(Objection),
    #[error("The API server refuses it: {0}")]
    Malformed(Malformed),
    #[error("The API server refuses it: {}", on_one_line(.0))]
    Refused(Refusal),
}

/// What comes of writing a resource.
pub(crate) struct Written {
    input: Rc<WriteInput>,
    pub(crate) action: Action,
    /// The object that would be stored, also if it is then refused. Null, where there is none. Only a server-side
    /// apply has brought its managedFields up to date.
    pub(crate) object: Value,
    /// The live object as the API server would show it before.
    pub(crate) before: Value,
    pub(crate) changes: Vec<Change>,
    pub(crate) failure: Option<WriteFailure>,
    pub(crate) taken: Vec<Conflict>,
    /// The managers whose fields Argo CD takes over whole.
    pub(crate) migrated: Vec<String>,
    pub(crate) annotation_bytes: usize,
    /// Why the apply that follows a migration is refused, which is only a warning.
    refused_after_migration: Option<Refusal>,
    /// The rules of its definition that could not be run.
    unchecked: Vec<Unchecked>,
}

/// Whether Argo CD runs `kubectl auth reconcile` first, which recreates a binding whose role changes.
fn reconciles_roles(method: ApplyMethod, release: Release) -> bool {
    match method {
        ApplyMethod::ClientSide => true,
        ApplyMethod::ServerSide => !release.has(Behaviour::ServerSideApplySkipsRoleReconciling),
        ApplyMethod::Replace => !release.has(Behaviour::ReplaceSkipsRoleReconciling),
    }
}

fn binds_another_role(request: Request<'_>) -> bool {
    let [wanted, live] = [request.object, request.live].map(|binding| &binding["roleRef"]);
    request.object["apiVersion"].text() == "rbac.authorization.k8s.io/v1"
        && wanted.has_members()
        && live.has_members()
        && ["kind", "name"].iter().any(|key| wanted[key] != live[key])
}

impl Written {
    /// If live has no managedFields, there is an answer only where it is the same whoever owns what.
    pub(super) fn new(input: Rc<WriteInput>, runner: &Runner) -> Self {
        let written = Self::onto(&input.live, &input, runner);
        let differs = |live: Value| {
            let other = Self::onto(&live, &input, runner);
            other.action != written.action || other.changes != written.changes
        };
        if written.action != Action::Unknown && input.possible_lives().any(differs) {
            let reason = UnknownReason::NoManagedFields(input.setup.identity.clone());
            return Self { changes: Vec::new(), ..written }.failed(WriteFailure::Unknown(reason));
        }
        written
    }

    fn onto(live: &Value, input: &Rc<WriteInput>, runner: &Runner) -> Self {
        let method = input.options.method;
        let release = input.setup.release;
        let to_send = input.object_to_send(live, runner);
        let request = input.request(to_send.as_ref().unwrap_or(&input.setup.target), live);
        let mut written = Self {
            input: input.clone(),
            action: Action::Unknown,
            object: Value::Null,
            before: request.live_as_read(),
            changes: Vec::new(),
            failure: None,
            taken: Vec::new(),
            migrated: Vec::new(),
            annotation_bytes: 0,
            refused_after_migration: None,
            unchecked: Vec::new(),
        };
        if let Some(objection) = input.objection() {
            return written.failed(WriteFailure::Objection(objection));
        }
        let mut result = written.send(request);
        let is_stuck = method == ApplyMethod::ClientSide && matches!(&result, Ok(Stored { refusal: Some(_), .. }));
        let is_recreated = (input.can_be_recreated() && (method == ApplyMethod::Replace || is_stuck))
            || (reconciles_roles(method, release) && binds_another_role(request));
        if is_recreated {
            result = written.send(Request { live: &Value::Null, ..request });
        }
        match (&to_send, result) {
            (Err(reason), _) => written.failed(WriteFailure::Unknown(reason.clone())),
            _ if input.is_skipped => {
                Self { action: Action::Skip, object: live.clone(), annotation_bytes: annotation_bytes(live), ..written }
            }
            _ if method == ApplyMethod::ServerSide
                && input.is_forced
                && release.has(Behaviour::ForcedServerSideApplyFails) =>
            {
                written.failed(WriteFailure::ForcedServerSide)
            }
            _ if request.kind.stand_in.is_none()
                && let Some(error) = request.beyond_schema() =>
            {
                written.failed(WriteFailure::Unknown(UnknownReason::BeyondSchema(error)))
            }
            (_, Err(error)) => {
                let misfit = Misfit { error, object: request.object, kind: request.kind };
                written.failed(WriteFailure::Malformed(if method == ApplyMethod::ServerSide {
                    misfit.in_server_side_apply(&input.setup.identity)
                } else {
                    misfit.in_other_write(method == ApplyMethod::ClientSide && !live.is_null())
                }))
            }
            (_, Ok(stored)) => written.answered(stored, is_recreated, runner),
        }
    }

    fn send(&mut self, request: Request<'_>) -> Result<Stored, FieldError> {
        let method = self.options().method;
        let result = match method {
            ApplyMethod::ClientSide => request.client_side_apply(),
            ApplyMethod::Replace => request.replace(),
            ApplyMethod::ServerSide => self.apply_server_side(request),
        };
        self.annotation_bytes = match &result {
            Ok(stored) => annotation_bytes(&stored.object),
            Err(_) if method == ApplyMethod::ClientSide => annotation_bytes(&server::with_last_applied(request.object)),
            Err(_) => annotation_bytes(request.object),
        };
        result
    }

    /// Argo CD and kubectl first take over the fields of those who applied it client-side.
    ///
    /// `ClientSideApplyMigration=false` stops only Argo CD's part. kubectl still migrates whoever holds the annotation.
    fn apply_server_side(&mut self, request: Request<'_>) -> Result<Stored, FieldError> {
        let mut live = request.live.clone();
        let mut candidates = Vec::new();
        if let Some(manager) = self.input.migrates_from.as_deref() {
            if self.input.setup.release.has(Behaviour::MigrationByOwnership) {
                candidates.push(manager.to_owned());
            } else if Ownership::read(&live).managers().contains(&manager) {
                let client_side = Request { manager, ..request };
                let applied = client_side.client_side_apply()?;
                if applied.refusal.is_some() {
                    return Ok(applied);
                }
                live = client_side.with_ownership(&applied.object);
            }
        }
        let mut ownership = Ownership::read(&live);
        self.migrated = ownership.migrate_all(&Vec::from_iter(candidates.iter().map(String::as_str)), MANAGER, &live);
        self.apply_as_kubectl(Request { live: &live, ..request }, ownership)
    }

    /// kubectl applies first, then migrates, and applies again. Only a refusal of the first apply fails the sync.
    fn apply_as_kubectl(&mut self, request: Request<'_>, mut ownership: Ownership) -> Result<Stored, FieldError> {
        let appliers = ownership.client_side_appliers();
        let appliers = Vec::from_iter(appliers.iter().map(String::as_str));
        let first = request.server_side_apply(ownership.clone())?;
        if appliers.is_empty() || first.refusal.is_some() {
            return Ok(first);
        }
        self.migrated.extend(ownership.migrate_all(&appliers, MANAGER, request.live));
        let second = request.server_side_apply(ownership)?;
        if second.refusal.is_none() {
            return Ok(second);
        }
        self.refused_after_migration = second.refusal;
        let mut ownership = Ownership::read(&first.object);
        ownership.migrate_all(&appliers, MANAGER, &first.object);
        Ok(Stored { object: ownership.write(&first.object), ..first })
    }

    fn failed(self, failure: WriteFailure) -> Self {
        let action = if matches!(failure, WriteFailure::Unknown(_)) { Action::Unknown } else { Action::Fail };
        Self { action, failure: Some(failure), ..self }
    }

    fn answered(mut self, stored: Stored, is_recreated: bool, runner: &Runner) -> Self {
        self.object = stored.object;
        self.taken = stored.taken;
        self.unchecked = stored.unchecked;
        if let Some(refusal) = stored.refusal {
            return self.failed(WriteFailure::Refused(refusal));
        }
        if self.before.is_null() {
            return Self { action: Action::Create, ..self };
        }
        if let Err(reason) = self.restore_defaults(runner) {
            return self.failed(WriteFailure::Unknown(reason));
        }
        let changes = differences::between(&self.before, &self.object);
        let action = if is_recreated {
            Action::Recreate
        } else if changes.is_empty() {
            Action::Unchanged
        } else {
            Action::Update
        };
        Self { action, changes, ..self }
    }

    /// Puts back a custom kind's defaults, where its definition was not pasted. Fails if they cannot be told.
    fn restore_defaults(&mut self, runner: &Runner) -> Result<(), UnknownReason> {
        let input = &self.input;
        let restore = |before: &Value| missing_defaults::restore(before, &self.object, &input.live, &input.kind.schema);
        let Some(restored) = restore(&self.before) else { return Ok(()) };
        if restored.is_certain {
            self.object = restored.object;
            return Ok(());
        }
        // Someone writes a field that a rule ignores, so that one is taken to be no default.
        match restore(&Differ::new(&input.setup, runner).apply_rules(&self.before)?) {
            Some(_) => Err(UnknownReason::NoDefinition(input.setup.identity.clone().into())),
            None => Ok(()),
        }
    }

    pub(crate) fn options(&self) -> ApplyOptions {
        self.input.options
    }

    /// What would come of writing the same resource in another way.
    pub(crate) fn with_options(&self, options: ApplyOptions, runner: &Runner) -> Self {
        Self::new(Rc::new(self.input.with_options(options)), runner)
    }

    /// What else there is to know about the write, as sentences.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let request = self.input.request(&self.input.setup.target, &self.input.live);
        let mut remarks = Vec::new();
        if self.action == Action::Recreate && binds_another_role(request) {
            remarks.push(
                "A binding's `roleRef` cannot change, so Argo CD deletes the binding and creates it again.".into(),
            );
        }
        if self.failure.is_none()
            && self.action != Action::Skip
            && let Some(error) = request.dropped_field()
        {
            remarks.push(format!(
                "The sync succeeds, but {error}. The API server drops it, so live never comes to have what Git says."
            ));
        }
        if let Some(refusal) = &self.refused_after_migration {
            remarks.push(format!(
                "This first server-side sync succeeds with a warning, and keeps what Git has dropped. The next one is refused: {}",
                on_one_line(refusal)
            ));
        }
        if self.options().method == ApplyMethod::ClientSide && matches!(self.action, Action::Update | Action::Unchanged)
        {
            remarks.extend(self.mixed_up_lists().map(|list| format!(
                "Items of {} share the key by which a client-side apply merges, so it loses some or mixes them up. One sync with `Replace=true` writes the list as Git has it.",
                code(list)
            )));
        }
        for Unchecked { path, rule, obstacle } in self.unchecked.iter().take(NAMED_UNCHECKED) {
            let field = Route::stable(&self.object, path).label();
            let subject = if field.is_empty() { "the whole resource".into() } else { code(field) };
            remarks.push(format!(
                "Unchecked: its definition has {} for {subject}, and {obstacle}. The API server may refuse it.",
                code(rule)
            ));
        }
        if self.unchecked.len() > NAMED_UNCHECKED {
            remarks.push(format!("Unchecked too: {}.", count(self.unchecked.len() - NAMED_UNCHECKED, "more rule")));
        }
        remarks
    }

    /// The lists with a repeated merge key, now or at the last sync, that do not come out as Git has them.
    fn mixed_up_lists(&self) -> impl Iterator<Item = String> {
        let target = &self.input.setup.target;
        let root = &self.input.kind.schema.root;
        let mut lists = patch::lists_with_shared_keys(target, root);
        lists.extend(patch::lists_with_shared_keys(&self.before, root));
        lists.sort();
        lists.dedup();
        lists.into_iter().filter_map(|list| {
            let stored = self.object.at(&list).unwrap_or(&Value::Null).items();
            let is_stored = |item: &Value| stored.iter().any(|own| go::within_outline(own, item) == *item);
            (!target.at(&list)?.items().iter().all(is_stored)).then(|| Route::stable(target, &list).label())
        })
    }

    /// Whether the API server would take Git's manifest as a new object.
    pub(crate) fn is_valid_alone(&self) -> bool {
        let request = self.input.request(&self.input.setup.target, &Value::Null);
        request.replace().is_ok_and(|stored| stored.refusal.is_none())
    }

    pub(crate) fn refusal(&self) -> Option<&Refusal> {
        if let Some(WriteFailure::Refused(refusal)) = &self.failure { Some(refusal) } else { None }
    }

    /// The object that would be stored, with its managedFields.
    pub(crate) fn stored(&self) -> Value {
        if self.options().method == ApplyMethod::ServerSide || self.action == Action::Skip {
            return self.object.clone();
        }
        let live = if self.action == Action::Recreate { &Value::Null } else { &self.input.live };
        self.input.request(&self.object, live).with_ownership(&self.object)
    }
}
