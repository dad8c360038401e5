//! What Argo CD says about a resource after the next sync, and after each of its writers has written again.

use driftlens_kube::{go::UnknownFields, schema::Kind, server::Request};
use driftlens_manifest::{Step, Value};
use driftlens_model::{Action, SyncStatus};

use crate::{
    advice::causes::Case,
    checks::Analysis,
    compare::{
        Differ,
        differences::{self, Change},
    },
    erase::Runner,
    support::route::{Hop, ItemKey},
};

pub(super) enum Forecast {
    /// The comparison runs, and leaves these differences.
    Compared(Vec<Change>),
    /// It is a hook or the like, and has no status.
    NoStatus,
    /// It is up for pruning.
    Extraneous,
    /// The sync or the comparison fails, for this reason.
    Fails(String),
    /// The inputs do not tell, for this reason.
    Unknown(String),
}

impl Forecast {
    pub(super) fn status(&self) -> SyncStatus {
        match self {
            Self::Compared(changes) if changes.is_empty() => SyncStatus::Synced,
            Self::NoStatus => SyncStatus::Synced,
            Self::Unknown(_) => SyncStatus::Unknown,
            Self::Compared(_) | Self::Extraneous | Self::Fails(_) => SyncStatus::OutOfSync,
        }
    }

    /// `cases` are those of the resource before any cure was made.
    pub(super) fn of(analysis: &Analysis, index: usize, cases: &[Case], runner: &Runner) -> Self {
        let compared = &analysis.compared.resources[index];
        if let Some(failure) = &analysis.compared.erased.failure {
            return Self::Fails(failure.to_string());
        }
        if analysis.compared.statuses(compared).is_none() {
            return Self::NoStatus;
        }
        let Some(written) = &analysis.sync.writes[index] else { return Self::Extraneous };
        match &written.failure {
            Some(failure) if written.action == Action::Fail => return Self::Fails(failure.to_string()),
            Some(failure) => return Self::Unknown(failure.to_string()),
            None => {}
        }
        let kind = &compared.resource.kind.schema;
        let recurring = cases.iter().filter(|case| case.recurs());
        let object = recurring.fold(written.stored(), |object, case| written_again(&object, case, kind));
        match Differ::new(&compared.setup, runner).compare(&object, compared.strategy) {
            Ok(sides) => Self::Compared(differences::between(&sides.live, &sides.predicted)),
            Err(reason) if reason.is_lack_of_input() => Self::Unknown(reason.to_string()),
            Err(reason) => Self::Fails(reason.to_string()),
        }
    }
}

/// The object once the writer has put back what live has now. What a webhook or the API server does stays Argo CD's.
fn written_again(object: &Value, case: &Case, kind: &Kind) -> Value {
    let new = case.changes().fold(object.clone(), |object, change| restored(&object, &change.route.0, change));
    match &case.writer {
        Some(manager) if new != *object => {
            Request { object: &new, live: object, kind, manager, unknown: UnknownFields::Drop }.with_ownership(&new)
        }
        _ => new,
    }
}

/// A value with the live side of a change at the end of these hops.
fn restored(value: &Value, hops: &[Hop], change: &Change) -> Value {
    let Some((hop, deeper)) = hops.split_first() else {
        let live = change.old.clone().unwrap_or_default();
        return if change.is_order { in_order_of(&live, value) } else { live };
    };
    let is_removed = deeper.is_empty() && change.old.is_none();
    if let Some(key) = hop.key() {
        return match value.get(key) {
            Some(_) if is_removed => value.without(&[key]),
            None if change.old.is_none() => value.clone(),
            _ => value.with(&[key], restored(&value[key], deeper, change)),
        };
    }
    let mut items = value.items().to_vec();
    let position = match hop {
        Hop::Item(key) => items.iter().position(|item| key.picks(item)),
        Hop::Step(Step::Index(index)) if *index < items.len() => Some(*index),
        _ => None,
    };
    match (position, &change.old) {
        (Some(at), _) if is_removed => drop(items.remove(at)),
        (Some(at), _) => items[at] = restored(&items[at], deeper, change),
        (None, Some(item)) if deeper.is_empty() => items.push(item.clone()),
        (None, _) => return value.clone(),
    }
    items.into()
}

/// A list's items in the order of another's.
fn in_order_of(model: &Value, list: &Value) -> Value {
    let keys = ItemKey::all(model);
    let mut items = list.items().to_vec();
    items.sort_by_cached_key(|item| keys.iter().flatten().position(|key| key.picks(item)).unwrap_or(usize::MAX));
    items.into()
}
