//! Likely causes from the text of a diff, which shows a field and its two values, and nothing of who wrote them.

use driftlens_kube::{
    defaults,
    schema::{Catalog, Kind},
};
use driftlens_manifest::Value;
use driftlens_model::{Cause, ResourceRole};

use super::{
    case::{Case, Cases},
    facts::{Facts, Sign},
    history::{History, TRACKING_ID},
    table::{self, Match, TABLE},
    unknown_fields,
};
use crate::{
    advice::nesting::{nested, nested_path},
    compare::{differences::Change, explain::is_respelling},
    support::{identity::Identity, route::Route},
};

/// One field that differs, as far as a text shows it.
#[derive(Clone, Debug)]
pub(crate) struct SeenField {
    pub(crate) route: Route,
    /// Whether the route starts at the top of the resource. If not, it is only the end of the way.
    pub(crate) is_whole: bool,
    pub(crate) live: Option<Value>,
    pub(crate) desired: Option<Value>,
}

/// The cases, each with whether the whole route to all its fields is known. `shown_live` is what the text shows of
/// the live object.
pub(in crate::advice) fn diagnose(resource: &Identity, shown_live: &Value, fields: &[SeenField]) -> Vec<(Case, bool)> {
    let mut cases = Cases::default();
    let mut is_whole = Vec::new();
    let kind = built_in_kind(resource);
    for (index, field) in fields.iter().enumerate() {
        let completed = if field.is_whole { None } else { complete(resource, shown_live, field) };
        let (route, is_known) = completed.unwrap_or_else(|| (field.route.clone(), field.is_whole));
        is_whole.push(is_known);
        let shown = if is_known { route.clone() } else { field.route.clone() };
        let change = Change { route: shown, old: field.live.clone(), new: field.desired.clone(), is_order: false };
        let mut facts = facts(resource, shown_live, &route, field);
        let mut clue = None;
        if field.is_whole
            && let Some(kind) = &kind
        {
            clue = ask_schema(kind, field, &mut facts);
        }
        if let Some(found) = table::look_up(&facts) {
            cases
                .add(
                    Match { is_likely: true, depth: found.depth.min(change.route.0.len()), ..found },
                    facts,
                    &change,
                    Some(index),
                )
                .clues
                .extend(clue);
        }
    }
    let finish = |mut case: Case| {
        if case.entry.cause == Cause::Unknown {
            case.clues.push("A diff does not show who wrote a field. Live with its managedFields does.".into());
        }
        let has_whole_routes = case.differences.iter().all(|index| is_whole[*index]);
        (case, has_whole_routes)
    };
    cases.finish().into_iter().map(finish).collect()
}

/// The case of a resource that only one side has. `shown` is what the text shows of it.
pub(in crate::advice) fn diagnose_resource(resource: &Identity, role: ResourceRole, shown: &Value) -> Vec<Case> {
    let route = Route::default();
    let history = History::new(resource, shown, &Value::Null);
    let mut facts = Facts::new(resource, [shown, &Value::Null], &route);
    if role == ResourceRole::Missing {
        facts.note(Sign::Missing, true);
    } else {
        facts.note(Sign::Extraneous, true);
        history.tell_maker(&mut facts);
    }
    let mut cases = Cases::default();
    if let Some(found) = table::look_up(&facts) {
        cases.of(found);
    }
    cases.finish()
}

/// A diff does not name the version, and nearly every built-in kind has only one.
fn built_in_kind(resource: &Identity) -> Option<Kind> {
    ["v2", "v1"].into_iter().find_map(|version| {
        let api_version = format!("{}/{version}", resource.group);
        let object = Value::from_iter([
            ("apiVersion", api_version.trim_start_matches('/').into()),
            ("kind", resource.kind.as_str().into()),
        ]);
        Catalog::default().find(&object).filter(|kind| kind.served_instead.is_none() && kind.stand_in.is_none())
    })
}

/// Notes an unknown field or a default. For the former it gives what was probably meant, as a sentence.
fn ask_schema(kind: &Kind, field: &SeenField, facts: &mut Facts<'_>) -> Option<String> {
    let hops = &field.route.0;
    let path = nested_path(hops);
    match (&field.live, &field.desired) {
        (None, Some(desired)) => {
            let manifest = nested(hops, desired);
            let unknown =
                unknown_fields::find(&manifest, kind).into_iter().find(|unknown| path.starts_with(unknown))?;
            facts.note(Sign::UnknownField, true);
            unknown_fields::suggestion(&manifest, kind, &unknown)
        }
        (Some(live), None) => {
            let around = nested(hops.split_last()?.1, &Value::empty_map());
            facts.note(Sign::Default, defaults::fill(&around, &kind.root).at(&path) == Some(live));
            None
        }
        _ => None,
    }
}

fn facts<'a>(resource: &'a Identity, shown_live: &'a Value, route: &'a Route, field: &SeenField) -> Facts<'a> {
    let [live, desired] = [&field.live, &field.desired].map(|value| value.clone().unwrap_or_default());
    let mut facts = Facts::new(resource, [shown_live, &Value::Null], route);
    facts.compare(&live, &desired);
    facts.note(Sign::TextOnly, true);
    let is_free_text = resource.group.is_empty() && matches!(resource.kind.as_str(), "ConfigMap" | "Secret");
    facts.note(Sign::Respelling, !is_free_text && field.desired.is_some() && is_respelling(&live, &desired));
    facts.note(Sign::Tracking, route.0.last().and_then(|hop| hop.key()) == Some(TRACKING_ID));
    facts
}

/// A longer route, where an entry names a field with this end and fits. It comes with whether that is the whole way.
fn complete(resource: &Identity, shown_live: &Value, field: &SeenField) -> Option<(Route, bool)> {
    TABLE.iter().filter(|entry| entry.is_for(resource)).find_map(|entry| {
        let mut routes =
            entry.fields.iter().filter_map(|pattern| Some((pattern.complete(&field.route)?, pattern.is_whole())));
        routes.find(|(route, _)| entry.fit(&facts(resource, shown_live, route, field)).is_some())
    })
}
