//! What would a sync do? The write of each resource, and the order of them all.

mod default_waves;
pub(crate) mod health;
pub(crate) mod known_options;
pub(crate) mod needs;
pub(crate) mod order;
pub(crate) mod report;
mod respect;
pub(crate) mod retry;
pub(crate) mod size;

use driftlens_kube::{
    go::UnknownFields,
    ownership::{Conflict, Ownership},
    schema::defined_kind,
    server::{self, Refusal, Request, Stored},
};
use driftlens_manifest::Value;
use driftlens_model::{Action, ApplyMethod, Standing, SyncStatus};

use self::known_options::{FORCE, REPLACE, RESPECT};
use crate::{
    analysis::Analysis,
    compare::{
        self,
        differences::{self, Change},
        strategy::{MANAGER, SERVER_SIDE_APPLY},
    },
    erase::Runner,
    options::{self, Hook, SYNC_OPTIONS},
    rules::Settings,
    subject::Subject,
    words::code,
};

/// The manager under which kubectl applies client-side.
const KUBECTL_MANAGER: &str = "kubectl-client-side-apply";
const MIGRATION_MANAGER: &str = "argocd.argoproj.io/client-side-apply-migration-manager";

/// kubectl refuses this pair of options before anything is sent.
const FORCED_SERVER_SIDE: &str = "Argo CD stops with `--force cannot be used with --server-side`. Take `Force=true` off the resource, in Git and in the cluster, or add `Replace=true` to recreate it.";

/// One way to write a resource.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Way {
    pub(crate) method: ApplyMethod,
    pub(crate) respects: bool,
}

/// What comes of writing a resource.
pub(crate) struct Written {
    pub(crate) way: Way,
    pub(crate) action: Action,
    /// The object that would be stored, also if it is then refused. Null, where there is none.
    object: Value,
    /// The live object that a client-side apply or a replace wrote over. Its managedFields are not yet brought up to date.
    updated: Option<Value>,
    /// The live object as the API server would show it before.
    pub(crate) before: Value,
    pub(crate) changes: Vec<Change>,
    pub(crate) refusal: Option<Refusal>,
    /// Why it is refused or unknown, as a sentence.
    pub(crate) failure: Option<String>,
    pub(crate) taken: Vec<Conflict>,
    /// The managers whose fields Argo CD takes over whole.
    pub(crate) migrated: Vec<String>,
    pub(crate) annotation_bytes: usize,
}

impl Subject {
    fn has_option(&self, option: &str) -> bool {
        options::has(&self.target["metadata"], SYNC_OPTIONS, option)
    }

    /// Replace and Force are read from the live object's annotation too.
    pub(crate) fn ever_has_option(&self, option: &str) -> bool {
        self.has_option(option) || options::has(&self.live_object()["metadata"], SYNC_OPTIONS, option)
    }

    /// CRDs and Namespaces are updated in place, since deleting one takes all that is in it along.
    pub(crate) fn can_be_recreated(&self) -> bool {
        self.ever_has_option(FORCE)
            && self.live.is_some()
            && defined_kind(&self.target).is_none()
            && self.identity.kind != "Namespace"
    }
}

/// How Argo CD writes a resource, and the setting that says so. Replace beats server-side apply.
pub(crate) fn choose(settings: &Settings, subject: &Subject) -> (Way, &'static str) {
    let application = &settings.application;
    let (method, because) = match () {
        () if application.has_option(REPLACE) => (ApplyMethod::Replace, "The Application has `Replace=true`"),
        () if subject.has_option(REPLACE) => (ApplyMethod::Replace, "The resource's annotation has `Replace=true`"),
        () if subject.ever_has_option(REPLACE) => {
            (ApplyMethod::Replace, "The live object's annotation still has `Replace=true`")
        }
        () if subject.has_option("ServerSideApply=false") => {
            (ApplyMethod::ClientSide, "The resource's annotation has `ServerSideApply=false`")
        }
        () if application.has_option(SERVER_SIDE_APPLY) => {
            (ApplyMethod::ServerSide, "The Application has `ServerSideApply=true`")
        }
        () if subject.has_option(SERVER_SIDE_APPLY) => {
            (ApplyMethod::ServerSide, "The resource's annotation has `ServerSideApply=true`")
        }
        () => (ApplyMethod::ClientSide, "No sync option asks for another method"),
    };
    (Way { method, respects: application.has_option(RESPECT) }, because)
}

/// The write that Argo CD would make. Nothing, for a resource that it does not apply.
pub(crate) fn written(analysis: &Analysis, subject: &Subject, runner: &mut Runner) -> Option<Written> {
    // A hook of no sync phase, such as a Helm test or a PostDelete hook, is no part of a sync.
    let is_idle = matches!(Hook::of(&subject.target["metadata"]), Hook::Of(types) if order::phases(&types).is_empty());
    let is_applied = matches!(subject.standing, Standing::Compared | Standing::Missing | Standing::Hook)
        && !subject.target.is_null()
        && !is_idle;
    is_applied.then(|| write(analysis, subject, choose(&analysis.settings, subject).0, runner))
}

pub(crate) fn write(analysis: &Analysis, subject: &Subject, way: Way, runner: &mut Runner) -> Written {
    let settings = &analysis.settings;
    // A hook is made anew each time it runs.
    let live = if Hook::of(&subject.target["metadata"]) == Hook::No { subject.live_object() } else { &Value::Null };
    let mut written = Written {
        way,
        action: Action::Unknown,
        object: Value::Null,
        updated: None,
        before: Value::Null,
        changes: Vec::new(),
        refusal: None,
        failure: None,
        taken: Vec::new(),
        migrated: Vec::new(),
        annotation_bytes: 0,
    };
    let target = match &analysis.failure {
        Some(failure) => Err(format!("{failure} Argo CD does not sync an app that it cannot compare.")),
        None if subject.identity.is("", "Secret") && [live, &subject.target].into_iter().any(compare::is_masked) => Err(
            "Argo CD's web UI has masked this Secret's values with plus signs, so what a sync changes is not known."
                .into(),
        ),
        None if way.respects && !live.is_null() => respect::target(subject, settings, runner),
        None => Ok(subject.target.clone()),
    };
    let object = target.as_ref().unwrap_or(&subject.target);
    let is_lenient = subject.has_option("Validate=false")
        || settings.application.has_option("Validate=false")
        || subject.kind.stand_in.is_some();
    let request = Request {
        object,
        live,
        kind: &subject.kind,
        manager: MANAGER,
        unknown: if is_lenient { UnknownFields::Drop } else { UnknownFields::Refuse },
    };
    let mut send = |request: Request<'_>| match way.method {
        ApplyMethod::ClientSide => request.client_side_apply(),
        ApplyMethod::Replace => request.replace(),
        ApplyMethod::ServerSide => request.server_side_apply(migrate(request.live, settings, &mut written.migrated)),
    };
    let mut result = send(request);
    let is_stuck = matches!(&result, Ok(Stored { refusal: Some(Refusal::Immutable(_)), .. }))
        && way.method == ApplyMethod::ClientSide;
    let is_recreated =
        subject.can_be_recreated() && !live.is_null() && (way.method == ApplyMethod::Replace || is_stuck);
    if is_recreated {
        result = send(Request { live: &Value::Null, ..request });
    }
    let sent =
        || if way.method == ApplyMethod::ClientSide { server::with_last_applied(object) } else { object.clone() };
    written.annotation_bytes = result
        .as_ref()
        .map_or_else(|_| server::annotation_bytes(&sent()), |stored| server::annotation_bytes(&stored.object));
    written.before = request.live_as_read();
    let is_skipped = settings.application.has_option("ApplyOutOfSyncOnly=true")
        && subject.verdict.as_ref().is_some_and(|verdict| compare::status(&verdict.with_rules) == SyncStatus::Synced);
    match (&target, result) {
        (Err(unknown), _) => written.failure = Some(unknown.clone()),
        _ if is_skipped => {
            (written.action, written.object, written.annotation_bytes) =
                (Action::Skip, live.clone(), server::annotation_bytes(live))
        }
        _ if way.method == ApplyMethod::ServerSide && subject.ever_has_option(FORCE) => {
            (written.action, written.failure) = (Action::Fail, Some(FORCED_SERVER_SIDE.into()))
        }
        (_, Err(fault)) if request.beyond_schema().is_some() => {
            written.failure = Some(compare::assumptions::beyond_schema(&fault))
        }
        (_, Err(fault)) => {
            (written.action, written.failure) = (Action::Fail, Some(format!("The API server refuses it: {fault}.")))
        }
        (_, Ok(Stored { object, taken, refusal })) => {
            written.changes = if live.is_null() || refusal.is_some() {
                Vec::new()
            } else {
                differences::between(&written.before, &object)
            };
            written.failure = refusal.as_ref().map(|refusal| format!("The API server refuses it: {refusal}."));
            written.action = match () {
                () if refusal.is_some() => Action::Fail,
                () if is_recreated => Action::Recreate,
                () if live.is_null() => Action::Create,
                () if written.changes.is_empty() => Action::Unchanged,
                () => Action::Update,
            };
            let updated = if is_recreated { Value::Null } else { live.clone() };
            written.updated = (way.method != ApplyMethod::ServerSide).then_some(updated);
            (written.object, written.taken, written.refusal) = (object, taken, refusal);
        }
    }
    written
}

/// Live's ownership, after Argo CD and kubectl have taken over the fields of those who applied it client-side.
///
/// `ClientSideApplyMigration=false` stops only Argo CD's part. kubectl still migrates whoever holds the annotation.
fn migrate(live: &Value, settings: &Settings, migrated: &mut Vec<String>) -> Ownership {
    let (application, mut ownership) = (&settings.application, Ownership::read(live));
    let named = application.metadata()["annotations"][MIGRATION_MANAGER].as_str().unwrap_or(KUBECTL_MANAGER);
    let named = (!application.has_option("ClientSideApplyMigration=false")).then(|| named.to_owned());
    *migrated = named
        .into_iter()
        .chain(ownership.client_side_appliers())
        .filter(|from| ownership.migrate(from, MANAGER, live))
        .collect();
    ownership
}

impl Written {
    /// The object that would be stored, with its managedFields.
    fn stored(&self, subject: &Subject) -> Value {
        let Some(live) = &self.updated else { return self.object.clone() };
        let request =
            Request { object: &self.object, live, kind: &subject.kind, manager: MANAGER, unknown: UnknownFields::Drop };
        request.with_ownership(&self.object)
    }

    /// What happens besides the changes, as sentences.
    fn notes(&self, subject: &Subject) -> Vec<String> {
        let migration = self.migrated.iter().map(|from| {
            let whose = if from == MANAGER { "its own client-side applies".into() } else { code(from) };
            format!("This is the first server-side sync of an object that was applied client-side. Argo CD takes over the fields of {whose}, and removes those that Git does not have.")
        });
        let is_patch = self.way.method == ApplyMethod::ServerSide && subject.live.is_some();
        let owners = if is_patch { Ownership::owners(&self.object, &["spec".into()]) } else { Vec::new() };
        let others: Vec<_> = owners.into_iter().filter(|manager| *manager != MANAGER).map(code).collect();
        let is_shared = !others.is_empty();
        let shared = is_shared.then(|| {
            format!(
                "Git's manifest works as a patch: the fields that it leaves out stay with {}.",
                crate::words::list(others)
            )
        });
        migration.chain(shared).collect()
    }
}
