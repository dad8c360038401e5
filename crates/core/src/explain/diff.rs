//! What the diff text of one resource shows: its differences, their likely causes, and what is left open.

use driftlens_kube::schema::Type;
use driftlens_manifest::{Path, Step, Value, parse_value};
use driftlens_model::{Comparison, Difference, Nature, ResourceRole, SyncStatus};
use driftlens_secrets::Secrets;

use super::{
    cure::comparison,
    fields::{self, ChangedField},
    likely,
    refused::{self, ShownResource},
    whole_resource,
};
use crate::{
    compare::differences::LISTED_DIFFERENCES,
    read::{
        Kinds,
        printed::{
            diff_text::{Hunk, ResourceDiff, Sign},
            lines::joined,
        },
    },
    support::{
        common_kinds,
        identity::Identity,
        route::Hop,
        sensitive,
        words::{code, list_with},
    },
};

/// Each hunk costs a search through the schema.
const MOST_HUNKS: usize = 200;

const SHOWN_CHARACTERS: usize = 120;

const TRACKING_ANNOTATION: &str = "argocd.argoproj.io/tracking-id";

/// The resource that a diff is about. One with no heading may still show its kind.
pub(super) fn resource(diff: &ResourceDiff) -> Identity {
    if !diff.identity.kind.is_empty() {
        return diff.identity.clone();
    }
    diff.hunks.first().map(|hunk| Identity::of(&side(hunk, Sign::Desired))).unwrap_or_default()
}

/// The hunk without the lines that have this sign, if it shows an object from its top.
fn side(hunk: &Hunk, other: Sign) -> Value {
    let lines = Vec::from_iter(hunk.lines.iter().filter(|(sign, _)| *sign != other).map(|(_, line)| line.clone()));
    parse_value(&joined(&lines)).ok().filter(|object| object.get("apiVersion").is_some()).unwrap_or_default()
}

/// `known_live` is the live manifest, if that was pasted too.
pub(super) fn explain(diff: &ResourceDiff, resource: &Identity, known_live: &Value, kinds: &Kinds) -> Comparison {
    match &diff.hunks[..] {
        [] => return whole_resource::listed(),
        [only] if only.desired_start == Some(0) && side(only, Sign::Desired).has_members() => {
            return whole_resource::extraneous(resource, &side(only, Sign::Desired));
        }
        [only] if only.live_start == Some(0) && side(only, Sign::Live).has_members() => {
            return whole_resource::missing(resource, &side(only, Sign::Live));
        }
        _ => {}
    }
    let (mut fields, shown_live) = changed_fields(diff, resource, &type_of(resource, kinds));
    let mut notes = Vec::new();
    if diff.is_from_kubectl {
        fields.retain(|field| {
            field.desired.is_some() || field.route.0.last().and_then(Hop::key) != Some(TRACKING_ANNOTATION)
        });
        notes.push(
            "kubectl knows neither Argo CD's rules nor its tracking annotation, so Argo CD may see less.".to_owned(),
        );
    }
    if fields.is_empty() {
        let note =
            "The diff shows only bookkeeping, such as `generation`, managedFields or Argo CD's tracking.".to_owned();
        let status = if diff.is_from_kubectl { SyncStatus::Synced } else { SyncStatus::OutOfSync };
        let diagnoses = if diff.is_from_kubectl { Vec::new() } else { whole_resource::listed().diagnoses };
        return Comparison { note: Some(note), diagnoses, ..comparison(ResourceRole::Compared, status) };
    }
    if diff.hunks.len() > MOST_HUNKS || fields.len() > LISTED_DIFFERENCES {
        notes.push(format!("Only the first {MOST_HUNKS} hunks and {LISTED_DIFFERENCES} fields are listed."));
        fields.truncate(LISTED_DIFFERENCES);
    }
    notes.extend(open_paths(&fields, resource, diff.is_from_kubectl));
    let live = if known_live.is_null() { &shown_live } else { known_live };
    let mut diagnoses = likely::diagnoses(&fields, resource, live);
    let is_frozen = known_live["immutable"].as_bool() == Some(true) || has_live_line(diff, "immutable: true");
    refused::replace_syncs(&mut diagnoses, &fields, &ShownResource { identity: resource, is_frozen, kinds });
    Comparison {
        note: (!notes.is_empty()).then(|| notes.join(" ")),
        differences: fields.iter().map(|field| difference(field, resource)).collect(),
        diagnoses,
        ..comparison(ResourceRole::Compared, SyncStatus::OutOfSync)
    }
}

/// A text names no version, so it is taken to be the usual one.
pub(super) fn api_version(resource: &Identity) -> String {
    match common_kinds::find(&resource.kind) {
        Some((own, _)) if common_kinds::group_of(own) == resource.group => own.to_owned(),
        _ if resource.group.is_empty() => "v1".into(),
        _ => format!("{}/v1", resource.group),
    }
}

pub(super) fn type_of(resource: &Identity, kinds: &Kinds) -> Type {
    let header = Value::empty_map().with(&["apiVersion"], api_version(resource)).with(&["kind"], &*resource.kind);
    let schema = kinds.of(&header, &Value::Null).schema;
    let has_schema = schema.is_built_in() || schema.openapi.has_members();
    if has_schema { schema.root } else { fields::custom_resource_type() }
}

/// With what the hunks show of the live object.
fn changed_fields(diff: &ResourceDiff, resource: &Identity, root: &Type) -> (Vec<ChangedField>, Value) {
    let mut all = Vec::new();
    let mut shown_live = Value::Null;
    for hunk in diff.hunks.iter().take(MOST_HUNKS) {
        let (fields, shown) = fields::of_hunk(hunk, resource, root);
        all.extend(fields);
        shown_live = super::hunk::merge(&shown, &shown_live);
    }
    if resource.is_secret() || (resource.kind.is_empty() && looks_like_secret(diff)) {
        shown_live = Value::Null;
        all.iter_mut().for_each(withhold);
    }
    (all, shown_live)
}

fn has_live_line(diff: &ResourceDiff, text: &str) -> bool {
    let mut lines = diff.hunks.iter().flat_map(|hunk| &hunk.lines);
    lines.any(|(sign, line)| *sign != Sign::Desired && line.text.trim_end() == text)
}

/// For a diff with no heading: whether it has `stringData`, values in base64, or a Secret's own top-level keys.
fn looks_like_secret(diff: &ResourceDiff) -> bool {
    let mut text = String::new();
    for hunk in diff.hunks.iter().take(MOST_HUNKS) {
        text += "@@ -1 +1 @@\n";
        text.extend(hunk.lines.iter().map(|(_, line)| format!("< {}\n", line.text)));
    }
    ["kind: Secret", "type: Opaque"].iter().any(|line| has_live_line(diff, line))
        || !Secrets::in_texts([text.as_str()]).is_empty()
}

/// What a hunk of a Secret changes may be one of its values, unless it is known to be a label or the like.
fn withhold(field: &mut ChangedField) {
    let is_open =
        field.is_whole && matches!(field.route.0.first().and_then(Hop::key), Some("metadata" | "type" | "immutable"));
    if !is_open || field.live.iter().chain(&field.desired).any(Value::has_members) {
        for value in field.live.iter_mut().chain(&mut field.desired) {
            *value = "(withheld)".into();
        }
    }
}

/// Sentences on the fields whose path the text leaves open, and on how to print more.
fn open_paths(fields: &[ChangedField], resource: &Identity, is_from_kubectl: bool) -> Vec<String> {
    let open = Vec::from_iter(fields.iter().filter(|field| !field.is_whole));
    if open.is_empty() {
        return Vec::new();
    }
    let mut sentences = Vec::new();
    if resource.kind.is_empty() {
        sentences.push("The text does not name the resource. Paste it from the `=====` line above it.".to_owned());
    }
    for field in open.iter().filter(|field| !field.candidates.is_empty()).take(3) {
        let routes = list_with(&field.candidates, |route| code(route.label()));
        sentences.push(format!("{} fits {routes}.", code(field.label())));
    }
    let command = if is_from_kubectl { "kubectl diff -f FILE" } else { "argocd app diff APP" };
    sentences.push(format!(
        "Where a path starts with `…`, the hunk does not show the keys above it. Print more context with \
         `KUBECTL_EXTERNAL_DIFF='diff -N -U 1000' {command}`."
    ));
    sentences
}

fn difference(field: &ChangedField, resource: &Identity) -> Difference {
    let step = |hop: &Hop| hop.key().map_or(Step::Index(0), Step::from);
    let path = Path(field.route.0.iter().map(step).collect());
    let leaf = field.live.as_ref().or(field.desired.as_ref()).cloned().unwrap_or_default();
    let document = path.iter().rev().fold(leaf, |inner, step| match step {
        Step::Key(key) => Value::from_iter([(key.clone(), inner)]),
        Step::Index(_) => Value::from(vec![inner]),
    });
    Difference {
        field: field.label(),
        live: field.live.as_ref().map(in_short),
        predicted: field.desired.as_ref().map(in_short),
        nature: if field.is_order { Nature::Order } else { Nature::Change },
        writers: Vec::new(),
        hidden_by: Vec::new(),
        critical: !sensitive::critical(resource, &document, &path).is_empty(),
        live_place: Some(field.place),
        desired_place: Some(field.place),
    }
}

fn in_short(value: &Value) -> String {
    let text = if value.is_scalar() { driftlens_manifest::scalar_to_yaml(value) } else { value.to_string() };
    let end = text.char_indices().nth(SHOWN_CHARACTERS);
    end.map_or_else(|| text.clone(), |(end, _)| format!("{}…", &text[..end]))
}
