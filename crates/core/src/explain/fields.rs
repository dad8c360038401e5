//! The fields that one hunk changes, each with as much of its path as the hunk and the schema show.

use driftlens_kube::{
    LAST_APPLIED,
    schema::{Field, PatchStrategy, Struct, Type, Zero, named},
};
use driftlens_manifest::{Step, Value};
use driftlens_model::Place;

use super::hunk::{self, Excerpts};
use crate::{
    compare::differences::{self, Change},
    read::printed::diff_text::{Hunk, Sign},
    support::{
        identity::Identity,
        placement::{HIDDEN, Placement, placements},
        route::{Hop, Route},
    },
};

/// Names of fields that labels have too. Any other name is taken for the field, where a field and a label would both fit.
const LABEL_WORDS: [&str; 12] =
    ["name", "type", "kind", "key", "value", "namespace", "service", "host", "version", "group", "role", "mode"];

/// The lines down to the end of the shortest `metadata` of a live object.
const LINES_UP_TO_METADATA: u32 = 5;

/// Keys that change with every write.
const BOOKKEEPING: [&str; 4] = ["generation", "resourceVersion", "managedFields", LAST_APPLIED];

/// One field that a hunk changes.
pub(super) struct ChangedField {
    /// Only its end, unless it `is_whole`.
    pub(super) route: Route,
    pub(super) is_whole: bool,
    /// The whole routes that it may have, where there are several.
    pub(super) candidates: Vec<Route>,
    pub(super) live: Option<Value>,
    pub(super) desired: Option<Value>,
    pub(super) is_order: bool,
    pub(super) place: Place,
}

impl ChangedField {
    /// Such as `spec.replicas`, or `…[].image` for the end of a path.
    pub(super) fn label(&self) -> String {
        let label = self.route.label();
        if self.is_whole {
            label
        } else if label.is_empty() || label.starts_with('[') {
            format!("{HIDDEN}{label}")
        } else {
            format!("{HIDDEN}.{label}")
        }
    }
}

/// What is known of a kind with no schema: it has `metadata`, and nearly all else is in `spec`.
pub(super) fn custom_resource_type() -> Type {
    let field = |name: &str, value_type| Field {
        name: name.into(),
        value_type,
        default: None,
        is_required: false,
        zero: Zero::Dropped,
        patch: PatchStrategy::default(),
    };
    let fields = vec![field("metadata", named("meta/v1/ObjectMeta").unwrap_or(Type::Any)), field("spec", Type::Any)];
    Type::Map(Struct { fields, others: Some(Type::Any), ..Struct::default() }.into())
}

/// The hunk's fields, and what it shows of the live object from the top.
pub(super) fn of_hunk(hunk: &Hunk, resource: &Identity, root: &Type) -> (Vec<ChangedField>, Value) {
    let changed =
        Vec::from_iter(hunk.lines.iter().filter(|(sign, line)| *sign != Sign::Same && !hunk::is_bookkeeping(line)));
    let Some((_, first)) = changed.first() else { return (Vec::new(), Value::Null) };
    let Some(excerpts) = hunk::excerpts(hunk) else {
        let text =
            |wanted: Sign| changed.iter().find(|(sign, _)| *sign == wanted).map(|(_, line)| line.text.trim().into());
        let field = ChangedField {
            route: Route::default(),
            is_whole: false,
            candidates: Vec::new(),
            live: text(Sign::Live),
            desired: text(Sign::Desired),
            is_order: false,
            place: first.place(),
        };
        return (vec![field], Value::Null);
    };
    let places = possible_places(&excerpts, hunk.live_start, resource, root);
    let differing = excerpts.without_shared_items();
    let mut fields = Vec::new();
    let mut changes = differences::between(&differing.live, &differing.desired);
    // Where Git's side says `rules: []`, the difference is that list, and not each of its items.
    if changed.iter().any(|(sign, line)| *sign == Sign::Desired && line.text.trim_end() == "rules: []") {
        let list = Route(vec![Hop::Step("rules".into())]);
        changes.retain(|change| !change.route.0.starts_with(&list.0));
        let [old, new] = [&excerpts.live, &excerpts.desired].map(|side| list.find(side).cloned());
        changes.push(differences::Change { route: list, old, new, is_order: false });
    }
    for change in changes.into_iter().take(differences::LISTED_DIFFERENCES) {
        let key = change.route.0.iter().rev().find_map(Hop::key).unwrap_or_default();
        let has_key =
            |text: &str| text.trim_start_matches([' ', '-']).split_once(':').is_some_and(|(own, _)| own == key);
        let line = changed.iter().map(|(_, line)| line).find(|line| has_key(&line.text)).unwrap_or(first);
        fields.push(placed(change, &places, line.place()));
    }
    fields.retain(|field| !is_bookkeeping(field));
    let shown = match &places[..] {
        [only] if !only.is_open => revealed(&excerpts.live, only),
        _ => excerpts.live.without(&[HIDDEN]),
    };
    (fields, shown)
}

fn is_bookkeeping(field: &ChangedField) -> bool {
    let keys = Vec::from_iter(field.route.0.iter().filter_map(Hop::key));
    let is_in_metadata = !field.is_whole || keys.first() == Some(&"metadata");
    is_in_metadata && keys.iter().any(|key| BOOKKEEPING.contains(key))
}

fn possible_places(excerpts: &Excerpts, first_line: Option<u32>, resource: &Identity, root: &Type) -> Vec<Placement> {
    let merged = excerpts.merged();
    // The lines of a file in a ConfigMap can look like any field.
    let may_be_in_file =
        resource.kind == "ConfigMap" && merged[HIDDEN].entries().len() == 1 && merged[HIDDEN].get(HIDDEN).is_some();
    if resource.kind.is_empty() || may_be_in_file {
        return Vec::new();
    }
    // Git's side can have a field that the schema lacks, and people sort what they retype as they like.
    let attempts = [(&merged, true), (&merged, false), (&excerpts.live, true)];
    let usable = attempts.into_iter().filter(|(document, _)| innermost(document).has_members());
    let mut places = usable
        .map(|(document, is_sorted)| placements(root, document, is_sorted))
        .find(|places| !places.is_empty())
        .unwrap_or_default();
    // The top of a custom resource takes any key, and only its two usual ones count.
    if places.iter().any(|place| !place.keys.is_empty()) {
        places.retain(|place| !place.keys.is_empty());
    }
    if first_line.is_some_and(|line| line < LINES_UP_TO_METADATA) && places.len() > 1 {
        places.retain(|place| place.keys.first().is_none_or(|key| &*key.name <= "metadata"));
    }
    let could_be_labels = innermost(&merged).entries().iter().all(|(key, _)| LABEL_WORDS.contains(&&**key));
    if !could_be_labels && places.iter().any(|place| !place.takes_any_key && !place.is_open) {
        places.retain(|place| !place.takes_any_key);
    }
    // Where `metadata` has the very field, a `spec` of which nothing is known does not compete.
    if places.len() > 1
        && innermost(&merged)
            .entries()
            .iter()
            .any(|(key, _)| matches!(&**key, "annotations" | "labels" | "finalizers" | "uid"))
    {
        places.retain(|place| place.keys.len() != 1 || place.is_open || &*place.keys[0].name == "metadata");
    }
    places
}

/// What stands below the last hidden key.
fn innermost(document: &Value) -> &Value {
    let below = document.get(HIDDEN).or_else(|| document.items().first()?.get(HIDDEN));
    below.map_or(document, innermost)
}

fn placed(change: Change, places: &[Placement], place: Place) -> ChangedField {
    // A hunk shows only some of a list's items, so their positions in it mean nothing.
    let without_position = |hop: Hop| if matches!(hop, Hop::Step(Step::Index(_))) { Hop::Each } else { hop };
    let hops = Vec::from_iter(change.route.0.into_iter().map(without_position));
    let shown_from = hops.iter().rposition(|hop| hop.key() == Some(HIDDEN)).map_or(0, |last| last + 1);
    let mut candidates: Vec<Route> = Vec::new();
    let mut is_open = false;
    for place in places {
        match whole_route(&hops, place) {
            Some(route) if !candidates.contains(&route) => candidates.push(route),
            Some(_) => {}
            None => is_open = true,
        }
    }
    if is_open {
        candidates.clear();
    }
    let is_whole = shown_from == 0 || candidates.len() == 1;
    let route = if is_whole { candidates.pop().unwrap_or(Route(hops)) } else { Route(hops[shown_from..].to_vec()) };
    ChangedField {
        route,
        is_whole,
        candidates,
        live: change.old,
        desired: change.new,
        is_order: change.is_order,
        place,
    }
}

fn whole_route(hops: &[Hop], place: &Placement) -> Option<Route> {
    let mut keys = place.keys.iter();
    let mut route = Vec::new();
    for hop in hops {
        if hop.key() != Some(HIDDEN) {
            route.push(hop.clone());
            continue;
        }
        let key = keys.next()?;
        route.push(Hop::Step(Step::Key(key.name.clone())));
        if key.hides_list {
            route.push(Hop::Each);
        }
    }
    Some(Route(route))
}

/// The document with its hidden keys filled in.
fn revealed(document: &Value, place: &Placement) -> Value {
    let Some((key, deeper)) = place.keys.split_first() else { return document.clone() };
    let deeper = Placement { keys: deeper.to_vec(), ..Placement::default() };
    let below = &document[HIDDEN];
    let member = match below.items().first() {
        Some(first) => below.with_at(&[Step::Index(0)], revealed(first, &deeper)),
        None if below.as_list().is_some() => below.clone(),
        None if key.hides_list => Value::from(vec![revealed(below, &deeper)]),
        None => revealed(below, &deeper),
    };
    document.without(&[HIDDEN]).with(&[&key.name], member)
}
