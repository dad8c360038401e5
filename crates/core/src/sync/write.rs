//! The write of one resource. It sees values only, and no places.

use std::rc::Rc;

use driftlens_kube::{
    FieldError,
    ownership::{Conflict, Ownership},
    server::{self, Refusal, Request, Stored},
};
use driftlens_manifest::Value;
use driftlens_model::{Action, ApplyMethod};

use super::write_input::{ApplyOptions, WriteInput};
use crate::{
    compare::{
        differences::{self, Change},
        strategy::MANAGER,
    },
    erase::{ResultCache, Runner},
    unknown::UnknownReason,
};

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
    #[error("The API server refuses it: {0}.")]
    Malformed(FieldError),
    #[error("The API server refuses it: {0}.")]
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
        };
        let mut result = written.send(request);
        let is_stuck = method == ApplyMethod::ClientSide
            && matches!(&result, Ok(Stored { refusal: Some(Refusal::Immutable(_)), .. }));
        let is_recreated = input.can_be_recreated() && (method == ApplyMethod::Replace || is_stuck);
        if is_recreated {
            result = written.send(Request { live: &Value::Null, ..request });
        }
        match (&to_send, result) {
            (Err(reason), _) => written.failed(WriteFailure::Unknown(reason.clone())),
            _ if input.is_skipped => Self {
                action: Action::Skip,
                object: live.clone(),
                annotation_bytes: server::annotation_bytes(live),
                ..written
            },
            _ if method == ApplyMethod::ServerSide && input.is_forced => written.failed(WriteFailure::ForcedServerSide),
            (_, Err(error)) if request.beyond_schema().is_some() => {
                written.failed(WriteFailure::Unknown(UnknownReason::BeyondSchema(error)))
            }
            (_, Err(error)) => written.failed(WriteFailure::Malformed(error)),
            (_, Ok(stored)) => written.answered(stored, is_recreated),
        }
    }

    fn send(&mut self, request: Request<'_>) -> Result<Stored, FieldError> {
        let method = self.options().method;
        let result = match method {
            ApplyMethod::ClientSide => request.client_side_apply(),
            ApplyMethod::Replace => request.replace(),
            ApplyMethod::ServerSide => request.server_side_apply(self.migrate(request.live)),
        };
        self.annotation_bytes = match &result {
            Ok(stored) => server::annotation_bytes(&stored.object),
            Err(_) if method == ApplyMethod::ClientSide => {
                server::annotation_bytes(&server::with_last_applied(request.object))
            }
            Err(_) => server::annotation_bytes(request.object),
        };
        result
    }

    /// Live's ownership, after Argo CD and kubectl have taken over the fields of those who applied it client-side.
    ///
    /// `ClientSideApplyMigration=false` stops only Argo CD's part. kubectl still migrates whoever holds the annotation.
    fn migrate(&mut self, live: &Value) -> Ownership {
        let mut ownership = Ownership::read(live);
        let candidates =
            Vec::from_iter(self.input.migrates_from.clone().into_iter().chain(ownership.client_side_appliers()));
        self.migrated = ownership.migrate_all(&Vec::from_iter(candidates.iter().map(String::as_str)), MANAGER, live);
        ownership
    }

    fn failed(self, failure: WriteFailure) -> Self {
        let action = if matches!(failure, WriteFailure::Unknown(_)) { Action::Unknown } else { Action::Fail };
        Self { action, failure: Some(failure), ..self }
    }

    fn answered(mut self, stored: Stored, is_recreated: bool) -> Self {
        self.object = stored.object;
        self.taken = stored.taken;
        if let Some(refusal) = stored.refusal {
            return self.failed(WriteFailure::Refused(refusal));
        }
        if self.before.is_null() {
            return Self { action: Action::Create, ..self };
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

    pub(crate) fn options(&self) -> ApplyOptions {
        self.input.options
    }

    /// What would come of writing the same resource in another way.
    pub(crate) fn with_options(&self, options: ApplyOptions, runner: &Runner) -> Self {
        Self::new(Rc::new(self.input.with_options(options)), runner)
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
