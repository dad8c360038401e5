//! What each difference of a comparison is, in words.

use std::rc::Rc;

use driftlens_kube::{
    defaults, duration,
    go::{self, UnknownFields},
    ownership::Owners,
    quantity::Quantity,
    schema::{Origin, Zero},
    server::last_applied,
};
use driftlens_manifest::{Value, scalar_to_yaml};
use driftlens_model::{Difference, Nature, Place};

use super::{ComparedResource, differences::Change, strategy::MANAGER};
use crate::{
    read::{AppResource, Manifest, TrackingMethod},
    support::{
        route::{Hop, Route, item_name},
        sensitive,
        words::{code, count, list_with},
    },
};

const LONGEST_PREVIEW: usize = 80;

/// Telling a default takes a pass over the object. After so many in one resource, a field gets the answer of the same
/// field in another list item, and after twice as many it is taken for a change.
const MOST_DEFAULT_TESTS: usize = 40;

/// A value in short.
pub(crate) fn preview(change: &Change, value: &Value) -> String {
    if change.is_order {
        return list_with(&Vec::from_iter(0..value.items().len()), |index| item_name(value, *index).replace('`', ""));
    }
    let text = if value.is_scalar() { scalar_to_yaml(value) } else { value.to_string() };
    match (text.char_indices().nth(LONGEST_PREVIEW), value) {
        (None, _) => text,
        (_, Value::List(items)) => count(items.len(), "item"),
        (Some((end, _)), _) => format!("{}…", &text[..end]),
    }
}

/// Such as "`spec.replicas` goes from `7` to `2`".
pub(crate) fn transition(resource: &AppResource, change: &Change) -> String {
    let field = code(change.route.label());
    // A Secret's data is never repeated in a message, since those end up in logs and pull requests.
    let is_secret = resource.identity.is_secret() && change.route.0.first().and_then(Hop::key) == Some("data");
    let value = |value| code(preview(change, value));
    match (&change.old, &change.new) {
        _ if change.is_order => format!("{field} is reordered"),
        (Some(old), Some(new)) if is_secret || value(old) == value(new) => format!("{field} changes"),
        (Some(old), Some(new)) => format!("{field} goes from {} to {}", value(old), value(new)),
        (Some(_), None) => format!("{field} is removed"),
        (None, _) => format!("{field} is added"),
    }
}

/// The critical fields at the end of a route, in the first copy that has a node there.
pub(crate) fn critical_fields(resource: &AppResource, route: &Route) -> Vec<sensitive::Field> {
    let found = resource.manifests().find_map(|manifest| Some((manifest, route.path_in(&manifest.value)?)));
    found.map(|(manifest, path)| sensitive::critical(&resource.identity, &manifest.value, &path)).unwrap_or_default()
}

/// A changed field in one copy's text, or the nearest thing around it.
pub(crate) fn place(manifest: Option<&Rc<Manifest>>, change: &Change) -> Option<Place> {
    let manifest = manifest?;
    let path = change.route.walk(&manifest.value);
    let node = manifest.nodes_at(&path).pop()?;
    Some(if path.len() == change.route.0.len() { node.place() } else { node.key_place() })
}

/// A described change, with where each copy's text has it now.
pub(crate) fn with_places(described: Difference, resource: &AppResource, change: &Change) -> Difference {
    Difference {
        live_place: place(resource.live.as_ref(), change),
        desired_place: place(resource.desired.as_ref(), change),
        ..described
    }
}

/// Whether two values mean the same. One that is absent is null.
pub(crate) fn is_respelling(old: &Value, new: &Value) -> bool {
    let is_empty = |value: &Value| {
        matches!(value, Value::Null | Value::Bool(false) | Value::Int(0))
            || value.as_str() == Some("")
            || (!value.is_scalar() && value.weight() == 1)
    };
    if old.is_null() || new.is_null() {
        return is_empty(old) && is_empty(new);
    }
    let is_same_amount = Quantity::read(old).zip(Quantity::read(new)).is_some_and(|(old, new)| old.is_same(new));
    // `1.10` and `1.1` are one quantity and two versions, so two plain numbers in strings do not count.
    let has_unit = [old, new].iter().any(|value| value.as_str().is_none_or(|text| text.ends_with(char::is_alphabetic)));
    let is_same_duration = duration::parse(old.text()).is_some_and(|old| Some(old) == duration::parse(new.text()));
    (is_same_amount && has_unit) || is_same_duration
}

/// Zero and absent are the same only where Go drops the zero. `runAsUser: 0` and a custom `enabled: false` say something.
fn is_meaningful_zero(resource: &AppResource, change: &Change) -> bool {
    let ((Some(value), None) | (None, Some(value))) = (&change.old, &change.new) else { return false };
    let Some((last, above)) = change.route.0.split_last() else { return false };
    let (Some(key), Value::Bool(false) | Value::Int(0)) = (last.key(), value) else { return false };
    let kind = &resource.kind.schema;
    let holder = above
        .iter()
        .fold(kind.root.clone(), |outer, hop| hop.key().map_or_else(|| outer.item(), |key| outer.member(key)));
    !kind.is_built_in() || holder.field(key).is_none_or(|field| field.zero == Zero::Kept)
}

/// Whether the API server would put this very value back, were it left out of the live object.
fn is_default(resource: &AppResource, change: &Change) -> bool {
    let live = resource.live_object();
    let kind = &resource.kind.schema;
    let path = change.route.walk(live);
    // The server also stamps claim templates with their type.
    if resource.identity.is("apps", "StatefulSet")
        && path.len() == 4
        && matches!(path[3].key(), Some("apiVersion" | "kind"))
    {
        return true;
    }
    let mut without = live.without_paths(std::slice::from_ref(&path));
    if kind.is_built_in() {
        without = go::round_trip(&without, &kind.root, UnknownFields::Drop).unwrap_or(without);
    }
    defaults::fill(&without, &kind.root).at(&path) == change.old.as_ref()
}

/// Turns changes to one resource into the report's differences.
pub(crate) struct Describer<'a> {
    resource: &'a AppResource,
    tracking: &'a TrackingMethod,
    owners: Owners<'a>,
    /// The fields that were tested for a default, each with its live value and the answer.
    default_tests: Vec<(Route, Value, Nature)>,
}

impl<'a> Describer<'a> {
    pub(crate) fn new(compared: &'a ComparedResource) -> Self {
        let resource = &*compared.resource;
        Self {
            resource,
            tracking: &compared.setup.tracking,
            owners: Owners::new(resource.live_object()),
            default_tests: Vec::new(),
        }
    }

    /// The field managers that own the live value.
    pub(crate) fn writers(&self, change: &Change) -> Vec<String> {
        match change.route.path_in(self.resource.live_object()) {
            Some(path) if change.old.is_some() => self.owners.of(&path).into_iter().map(str::to_owned).collect(),
            _ => Vec::new(),
        }
    }

    pub(crate) fn describe(&mut self, change: &Change) -> Difference {
        with_places(self.describe_without_places(change), self.resource, change)
    }

    /// All that stays the same while the text around the resource is edited.
    pub(crate) fn describe_without_places(&mut self, change: &Change) -> Difference {
        let resource = self.resource;
        let writers = self.writers(change);
        Difference {
            field: change.route.label(),
            live: change.old.as_ref().map(|value| preview(change, value)),
            predicted: change.new.as_ref().map(|value| preview(change, value)),
            nature: self.nature(change),
            writers,
            hidden_by: Vec::new(),
            critical: !change.is_order && !critical_fields(resource, &change.route).is_empty(),
            live_place: None,
            desired_place: None,
        }
    }

    fn is_tracking(&self, route: &Route, old: &Value, new: &Value) -> bool {
        match &route.0[..] {
            [_, _, last] => last.key().is_some_and(|key| self.tracking.is_own_key(key)),
            [_, _] => {
                old.is_null()
                    && !new.entries().is_empty()
                    && new.entries().iter().all(|(key, _)| self.tracking.is_own_key(key))
            }
            _ => false,
        }
    }

    pub(crate) fn nature(&mut self, change: &Change) -> Nature {
        let [old, new] = [&change.old, &change.new].map(|value| value.as_ref().unwrap_or(&Value::Null));
        let is_unstated = change.new.is_none() && change.route.0.last().and_then(Hop::key).is_some();
        if change.is_order {
            Nature::Order
        } else if self.is_tracking(&change.route, old, new) {
            Nature::Tracking
        } else if is_respelling(old, new) && !is_meaningful_zero(self.resource, change) {
            Nature::Respelling
        } else if is_unstated {
            self.nature_of_unstated(change, old)
        } else {
            Nature::Change
        }
    }

    fn nature_of_unstated(&mut self, change: &Change, live: &Value) -> Nature {
        if self.default_tests.len() >= MOST_DEFAULT_TESTS {
            let is_alike = |(route, value, _): &&(Route, Value, Nature)| {
                value == live && route.0.iter().map(Hop::key).eq(change.route.0.iter().map(Hop::key))
            };
            if let Some((.., nature)) = self.default_tests.iter().find(is_alike) {
                return *nature;
            }
        }
        if self.default_tests.len() >= 2 * MOST_DEFAULT_TESTS {
            return Nature::Change;
        }
        let nature = if is_default(self.resource, change) {
            Nature::Default
        } else if self.is_likely_default(change, &self.writers(change)) {
            Nature::LikelyDefault
        } else {
            Nature::Change
        };
        self.default_tests.push((change.route.clone(), live.clone(), nature));
        nature
    }

    /// With no definition to ask: a field in a list item that Argo CD never applied, and that nobody else wrote.
    fn is_likely_default(&self, change: &Change, writers: &[String]) -> bool {
        self.resource.kind.schema.origin == Origin::Inferred
            && change.route.0.iter().any(|hop| hop.key().is_none())
            && writers.iter().all(|writer| writer == MANAGER)
            && last_applied(self.resource.live_object()).is_none_or(|applied| change.route.find(&applied).is_none())
    }
}
