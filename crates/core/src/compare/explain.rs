//! What each difference of a comparison is, in words.

use driftlens_kube::{
    defaults, duration,
    go::{self, UnknownFields},
    ownership::Ownership,
    quantity::Quantity,
    schema::Origin,
    server::last_applied,
};
use driftlens_manifest::{Step, Value, scalar_to_yaml};
use driftlens_model::{Difference, Nature};

use super::{Tracking, differences::Change, strategy::MANAGER};
use crate::{
    analysis::Analysis,
    route::{Hop, item_name},
    sensitive,
    subject::{Copy, Subject},
    words::{code, count, list},
};

const LONGEST_PREVIEW: usize = 80;

/// Telling a default takes a pass over the object, so it is tried for only so many differences of one resource.
const MOST_DEFAULT_TESTS: usize = 40;

/// A value in short. A Secret's data is never repeated, since messages end up in logs and pull requests.
pub(crate) fn preview(subject: &Subject, change: &Change, value: &Value) -> String {
    let is_data = matches!(change.route.0.first(), Some(Hop::Step(Step::Key(key))) if &**key == "data");
    let text = match value {
        _ if is_data && subject.identity.is("", "Secret") => return "(secret)".into(),
        Value::List(items) if change.is_order => {
            return list((0..items.len()).map(|index| item_name(items, index).replace('`', "")));
        }
        Value::List(_) | Value::Map(_) => value.to_string(),
        scalar => scalar_to_yaml(scalar),
    };
    match (text.char_indices().nth(LONGEST_PREVIEW), value) {
        (None, _) => text,
        (_, Value::List(items)) => count(items.len(), "item"),
        (Some((end, _)), _) => format!("{}…", &text[..end]),
    }
}

/// Such as "`spec.replicas` goes from `7` to `2`".
pub(crate) fn transition(subject: &Subject, change: &Change) -> String {
    let (field, value) = (code(change.route.label()), |value| code(preview(subject, change, value)));
    match (&change.old, &change.new) {
        _ if change.is_order => format!("{field} is reordered"),
        (Some(old), Some(new)) if value(old) == value(new) => format!("{field} changes"),
        (Some(old), Some(new)) => format!("{field} goes from {} to {}", value(old), value(new)),
        (Some(_), None) => format!("{field} is removed"),
        (None, _) => format!("{field} is added"),
    }
}

fn is_respelling(old: &Value, new: &Value) -> bool {
    let is_empty = |value: &Value| {
        matches!(value, Value::Null | Value::Bool(false) | Value::Int(0))
            || value.as_str() == Some("")
            || (!value.is_scalar() && value.weight() == 1)
    };
    let is_same_amount = Quantity::read(old).zip(Quantity::read(new)).is_some_and(|(old, new)| old.is_same(new));
    // `1.10` and `1.1` are one quantity and two versions, so two plain numbers in strings do not count.
    let has_unit = [old, new].iter().any(|value| value.as_str().is_none_or(|text| text.ends_with(char::is_alphabetic)));
    let is_same_duration = duration::parse(old.text()).is_some_and(|old| Some(old) == duration::parse(new.text()));
    (old.is_null() && is_empty(new))
        || (new.is_null() && is_empty(old))
        || (is_same_amount && has_unit)
        || is_same_duration
}

/// Whether the API server would put this very value back, were it left out of the live object.
fn is_default(subject: &Subject, live: &Value, change: &Change) -> bool {
    let (path, root) = (change.route.walk(live).0, &subject.kind.root);
    // The server also stamps claim templates with their type.
    if subject.identity.is("apps", "StatefulSet")
        && path.len() == 4
        && matches!(path[3].key(), Some("apiVersion" | "kind"))
    {
        return true;
    }
    let without = live.without_paths(std::slice::from_ref(&path));
    let decoded = if subject.kind.is_built_in() {
        go::round_trip(&without, root, UnknownFields::Drop).unwrap_or(without)
    } else {
        without
    };
    defaults::fill(&decoded, root).at(&path) == change.old.as_ref()
}

/// Turns changes to one resource into the report's differences.
pub(crate) struct Describer<'a> {
    subject: &'a Subject,
    tracking: Tracking<'a>,
    default_tests: usize,
}

impl<'a> Describer<'a> {
    pub(crate) fn new(analysis: &'a Analysis, subject: &'a Subject) -> Self {
        Self { subject, tracking: Tracking::new(&analysis.settings), default_tests: 0 }
    }

    fn nature(&mut self, change: &Change, writers: &[String]) -> Nature {
        let (subject, null) = (self.subject, Value::Null);
        let (old, new) = (change.old.as_ref().unwrap_or(&null), change.new.as_ref().unwrap_or(&null));
        let is_own_key = |key: &str| self.tracking.is_own_key(key);
        let is_tracking = match &change.route.0[..] {
            [_, _, Hop::Step(Step::Key(key))] => is_own_key(key),
            [_, _] => {
                old.is_null() && !new.entries().is_empty() && new.entries().iter().all(|(key, _)| is_own_key(key))
            }
            _ => false,
        };
        let is_unstated = change.new.is_none() && matches!(change.route.0.last(), Some(Hop::Step(Step::Key(_))));
        let was_applied =
            || last_applied(subject.live_object()).is_some_and(|applied| change.route.find(&applied).is_some());
        let is_in_list = change.route.0.iter().any(|hop| !matches!(hop, Hop::Step(Step::Key(_))));
        self.default_tests += usize::from(is_unstated);
        match () {
            () if change.is_order => Nature::Order,
            () if is_tracking => Nature::Tracking,
            () if is_respelling(old, new)
                && (old.is_null() || new.is_null() || old.is_scalar())
                && !is_switch(change, subject) =>
            {
                Nature::Respelling
            }
            () if !is_unstated || self.default_tests > MOST_DEFAULT_TESTS => Nature::Change,
            () if is_default(subject, subject.live_object(), change) => Nature::Default,
            () if subject.kind.origin == Origin::Inferred
                && is_in_list
                && writers.iter().all(|writer| writer == MANAGER)
                && !was_applied() =>
            {
                Nature::LikelyDefault
            }
            () => Nature::Change,
        }
    }

    pub(crate) fn describe(&mut self, change: &Change) -> Difference {
        let (subject, live) = (self.subject, self.subject.live_object());
        let (path, is_in_live) = change.route.walk(live);
        let writers: Vec<_> = Ownership::owners(live, &path)
            .into_iter()
            .filter(|_| is_in_live && change.old.is_some())
            .map(str::to_owned)
            .collect();
        let place = |copy: &Option<Copy>| {
            let manifest = &copy.as_ref()?.manifest;
            let (path, is_whole) = change.route.walk(&manifest.value);
            manifest.nodes_at(&path).pop().map(|node| if is_whole { node.place() } else { node.key_place() })
        };
        Difference {
            field: change.route.label(),
            live: change.old.as_ref().map(|value| preview(subject, change, value)),
            predicted: change.new.as_ref().map(|value| preview(subject, change, value)),
            nature: self.nature(change, &writers),
            writers,
            hidden_by: Vec::new(),
            critical: critical_summary(subject, change).is_some(),
            live_place: place(&subject.live),
            desired_place: place(&subject.desired),
        }
    }
}

/// Zero and absent are the same only where Go drops the zero. `runAsUser: 0` and a custom `enabled: false` say something.
fn is_switch(change: &Change, subject: &Subject) -> bool {
    let is_zero = |value: &Option<Value>| matches!(value, Some(Value::Bool(false) | Value::Int(0)));
    let Some((Hop::Step(Step::Key(key)), above)) = change.route.0.split_last() else { return false };
    let holder = above.iter().fold(subject.kind.root.clone(), |outer, hop| {
        if let Hop::Step(Step::Key(key)) = hop { outer.member(key) } else { outer.item() }
    });
    let drops_zero = subject.kind.is_built_in()
        && holder.field(key).is_some_and(|field| field.zero != driftlens_kube::schema::Zero::Kept);
    (is_zero(&change.old) || is_zero(&change.new)) && change.old.is_some() != change.new.is_some() && !drops_zero
}

/// The critical fields that a change touches, such as "the image of `app`".
pub(crate) fn critical_summary(subject: &Subject, change: &Change) -> Option<String> {
    let documents = subject.copies().map(|copy| &copy.manifest.value).filter(|_| !change.is_order);
    let (document, path) = documents
        .map(|document| (document, change.route.walk(document)))
        .find_map(|(document, (path, is_whole))| is_whole.then_some((document, path)))?;
    sensitive::summary(
        sensitive::within(&subject.identity, document, &path).iter().filter(|field| field.topic.is_critical),
    )
}
