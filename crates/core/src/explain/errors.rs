//! Explains errors by the table of known ones.

use driftlens_kube::schema::Type;
use driftlens_model::{Cause, Cure, CureKind, Diagnosis, ExplainedError};
use rustc_hash::FxHashSet;

use super::cure::{cure, diagnosis};
use crate::{
    read::{
        Kinds,
        printed::{
            error_text,
            known_errors::{self, KnownCure},
            status::Message,
        },
    },
    support::{
        identity::Identity,
        words::{code, nearest},
    },
};

/// A log can repeat errors without end.
const MOST_ERRORS: usize = 1_000;

/// How many characters of an error's start, and of its end, are quoted.
const QUOTED_END: usize = 200;

const UNKNOWN_CODE: &str = "unknown";

pub(super) struct Explained {
    pub(super) error: ExplainedError,
    pub(super) resource: Option<Identity>,
    pub(super) diagnosis: Diagnosis,
    pub(super) is_summary: bool,
}

/// Each error once, although a status has most of them twice. A copy that stands beside its resource knows more.
pub(super) fn explain_all(messages: &[Message], kinds: &Kinds) -> Vec<Explained> {
    let mut texts = Vec::new();
    let beside_resource = messages.iter().filter(|message| message.resource.is_some());
    let mut seen = FxHashSet::default();
    for message in beside_resource.chain(messages.iter().filter(|message| message.resource.is_none())) {
        for text in error_text::single_errors(&message.text) {
            let text = without_file(&text).to_owned();
            let is_new = seen.insert((text.clone(), message.resource.clone()));
            seen.insert((text.clone(), None));
            if is_new {
                texts.push((text, message));
            }
        }
    }
    let mut all = Vec::from_iter(texts.iter().take(MOST_ERRORS).map(|(text, message)| explain(text, message, kinds)));
    if texts.len() > MOST_ERRORS
        && let Some(last) = all.last_mut()
    {
        last.error.explanation += &format!(" Only the first {MOST_ERRORS} errors are explained.");
    }
    all
}

/// Without `error when patching "/dev/shm/123": `, whose file is another on each attempt.
fn without_file(error: &str) -> &str {
    let rest = error.strip_prefix("error when ").and_then(|rest| rest.split_once("\": "));
    rest.filter(|(start, _)| start.split(' ').count() == 2).map_or(error, |(_, reason)| reason)
}

fn explain(text: &str, message: &Message, kinds: &Kinds) -> Explained {
    let resource = message.resource.clone().or_else(|| error_text::resource(text));
    let field = error_text::field(text);
    let known = known_errors::find(text);
    let cause = known.map_or(Cause::Unknown, |known| known.cause.unwrap_or(Cause::Refused));
    let mut explanation = match known {
        Some(known) => filled(&known.explanation, resource.as_ref(), field),
        None => "This error is not one that Driftlens knows, so its cause is not known.".into(),
    };
    if cause == Cause::UnknownField
        && let Some(key) =
            resource.as_ref().zip(field).and_then(|(resource, field)| nearest_key(resource, field, kinds))
    {
        explanation += &format!(" The nearest key there is {}.", code(key));
    }
    let cures = match known {
        Some(known) => known.cures.iter().map(known_cure).collect(),
        None => {
            vec![cure(CureKind::Manual, "Paste the app's manifests too", "Driftlens can then try the sync itself.", "")]
        }
    };
    let is_about_secret = resource.as_ref().is_some_and(Identity::is_secret) || text.contains("Secret");
    Explained {
        diagnosis: Diagnosis {
            fields: field.into_iter().map(str::to_owned).collect(),
            is_likely: false,
            ..diagnosis(cause, &explanation, cures.clone())
        },
        error: ExplainedError {
            code: known.map_or(UNKNOWN_CODE, |known| &known.code).into(),
            text: quoted(text, is_about_secret),
            place: message.place,
            resource: None,
            explanation,
            cures,
        },
        resource,
        is_summary: known.is_some_and(|known| known.is_summary),
    }
}

pub(super) fn known_cure(known: &KnownCure) -> Cure {
    Cure { warning: known.warning.clone(), ..cure(known.kind, &known.title, &known.summary, &known.snippet) }
}

fn filled(sentences: &str, resource: Option<&Identity>, field: Option<&str>) -> String {
    let unnamed_field = if sentences.starts_with("{field}") { "The field" } else { "a field" };
    let field = field.map_or(unnamed_field.into(), code);
    let resource = resource.map_or("the resource".into(), |resource| {
        if resource.name.is_empty() { format!("the {resource}") } else { resource.to_string() }
    });
    sentences.replace("{resource}", &resource).replace("{field}", &field)
}

/// The key that the end of a path such as `spec.containers[name="a"].imagee` is a misspelling of.
fn nearest_key(resource: &Identity, field: &str, kinds: &Kinds) -> Option<String> {
    let keys = Vec::from_iter(field.split('.').map(|step| step.split('[').next().unwrap_or(step)));
    let (last, above) = keys.split_last()?;
    let mut parent = super::diff::type_of(resource, kinds).resolved();
    for key in above {
        parent = parent.member(key);
        if matches!(parent, Type::List(_)) {
            parent = parent.item();
        }
    }
    let names = parent.as_struct()?.fields.iter().map(|field| &*field.name);
    nearest(last, names).filter(|key| key != last).map(str::to_owned)
}

/// An error about a Secret can quote the whole patch, so nothing in braces or brackets is repeated.
fn quoted(error: &str, is_about_secret: bool) -> String {
    let mut text = error.to_owned();
    let start = ["{", "map["].iter().filter_map(|opening| error.find(opening)).min();
    if is_about_secret && let Some(start) = start {
        let end = error.rfind(['}', ']']).filter(|end| *end > start).map_or(error.len(), |end| end + 1);
        text.replace_range(start..end, "…");
    }
    if text.len() > 2 * QUOTED_END {
        // Half a value would not be found when Secrets are masked, so the cuts are between words.
        let start = text[..text.floor_char_boundary(QUOTED_END)].rfind(' ').unwrap_or(0);
        let tail = text.ceil_char_boundary(text.len() - QUOTED_END);
        let end = text[tail..].find(' ').map_or(text.len(), |at| tail + at);
        text.replace_range(start..end, " …");
    }
    text
}
