//! Likely causes from the text of a diff, which shows a field and its two values, and nothing of who wrote them.

use driftlens_manifest::Value;
use driftlens_model::Cause;

use super::{
    Case, Cases,
    facts::{Facts, Sign},
    table::{self, Match, TABLE},
};
use crate::{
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
    for (index, field) in fields.iter().enumerate() {
        let completed = if field.is_whole { None } else { complete(resource, shown_live, field) };
        is_whole.push(field.is_whole || completed.is_some());
        let route = completed.unwrap_or_else(|| field.route.clone());
        let change = Change { route, old: field.live.clone(), new: field.desired.clone(), is_order: false };
        let facts = facts(resource, shown_live, &change.route, field);
        if let Some(found) = table::look_up(&facts) {
            cases.add(Match { is_likely: true, ..found }, facts, &change, Some(index));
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

fn facts<'a>(resource: &'a Identity, shown_live: &'a Value, route: &'a Route, field: &SeenField) -> Facts<'a> {
    let [live, desired] = [&field.live, &field.desired].map(|value| value.clone().unwrap_or_default());
    let mut facts = Facts::new(resource, [shown_live, &Value::Null], route);
    facts.compare(&live, &desired);
    facts.note(Sign::TextOnly, true);
    let is_free_text = resource.group.is_empty() && matches!(resource.kind.as_str(), "ConfigMap" | "Secret");
    facts.note(Sign::Respelling, !is_free_text && field.desired.is_some() && is_respelling(&live, &desired));
    facts.note(Sign::Tracking, route.0.last().and_then(|hop| hop.key()) == Some("argocd.argoproj.io/tracking-id"));
    facts
}

/// The whole route, where an entry names a field with this end and fits.
fn complete(resource: &Identity, shown_live: &Value, field: &SeenField) -> Option<Route> {
    TABLE.iter().filter(|entry| entry.is_for(resource)).find_map(|entry| {
        let mut routes = entry.fields.iter().filter_map(|pattern| pattern.complete(&field.route));
        routes.find(|route| entry.fit(&facts(resource, shown_live, route, field)).is_some())
    })
}
