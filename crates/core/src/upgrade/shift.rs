//! What it means that an answer differs between two releases, and whether that is for the worse.

use driftlens_manifest::Value;
use driftlens_model::upgrade::{
    UpgradeChangeKind,
    UpgradeEffect::{self, Better, Different, Worse},
    UpgradeSubject,
};

use super::answers::{Answer, Answers, Entry, MOST_FIELDS, Question, Topic};
use crate::{
    compare::{
        differences::{self, Change},
        explain::preview,
    },
    support::{identity::Identity, route::Hop, words::code},
};

pub(super) struct Shift {
    pub(super) effect: UpgradeEffect,
    pub(super) kind: UpgradeChangeKind,
    pub(super) title: &'static str,
    pub(super) subject: UpgradeSubject,
}

/// Whether it is for the worse, and its title.
type Meaning = Option<(UpgradeEffect, &'static str)>;

pub(super) fn all(old: &Answers, new: &Answers) -> Vec<(Question, Shift)> {
    let only_new = new.questions.iter().filter(|question| old.entry(question).is_none());
    let questions = old.questions.iter().chain(only_new);
    questions.filter_map(|question| Some((question.clone(), of(question, old, new)?))).collect()
}

/// Nothing, where the answer is the same or not known, or where another question tells the change better.
pub(super) fn of(question: &Question, old: &Answers, new: &Answers) -> Option<Shift> {
    let before = old.answer(question);
    let after = new.answer(question);
    if before == after || [before, after].contains(&Some(&Answer::Undecided)) {
        return None;
    }
    let (kind, meaning) = match &question.topic {
        Topic::Application(_) => (UpgradeChangeKind::Application, of_application(before, after)),
        _ if old.lacks_application || new.lacks_application => return None,
        Topic::Start => (UpgradeChangeKind::Sync, of_start(after?)),
        Topic::Status(_) => (UpgradeChangeKind::Verdict, of_status(before?, after?)),
        Topic::StatusAfterSync(identity) => {
            let now = Question { topic: Topic::Status(identity.clone()), repeat: question.repeat };
            if old.answer(&now) == before && new.answer(&now) == after {
                return None;
            }
            (UpgradeChangeKind::Verdict, of_status_after_sync(after?))
        }
        Topic::Write(_) => (UpgradeChangeKind::Sync, of_write(before?, after?, &old.entry(question)?.live)),
        Topic::Marks(_) => (UpgradeChangeKind::Tracking, of_marks(before?, after?)),
        Topic::Prune(_) => (UpgradeChangeKind::Sync, of_prune(before?, after?)),
        Topic::Rule(..) => (UpgradeChangeKind::Rule, of_rule(before?, after?)),
        Topic::Setting(_) if after.is_some() => {
            (UpgradeChangeKind::Setting, Some((Worse, "An option is no longer read")))
        }
        Topic::Setting(_) => (UpgradeChangeKind::Setting, Some((Different, "An option that was ignored takes effect"))),
    };
    let (effect, title) = meaning?;
    Some(Shift { effect, kind, title, subject: subject(question, old.entry(question), new.entry(question)) })
}

fn of_application(before: Option<&Answer>, after: Option<&Answer>) -> Meaning {
    Some(match (before, after) {
        (_, None) => (Worse, "The ApplicationSet no longer makes an Application"),
        (None, _) => (Different, "The ApplicationSet makes one more Application"),
        _ => (Different, "The ApplicationSet makes an Application differently"),
    })
}

fn of_start(after: &Answer) -> Meaning {
    Some(match after {
        Answer::Fails => (Worse, "The sync no longer starts"),
        _ => (Better, "The sync starts, where it did not"),
    })
}

fn of_status(before: &Answer, after: &Answer) -> Meaning {
    Some(match (before, after) {
        (Answer::Untracked, Answer::Excluded) | (Answer::Excluded, Answer::Untracked) => return None,
        (_, Answer::Fails) => (Worse, "The comparison fails, so the app becomes Unknown"),
        (_, Answer::Excluded) => (Worse, "Argo CD no longer looks at it: it is not compared, applied or pruned"),
        (_, Answer::Untracked) => (Worse, "Argo CD loses track of what Git has dropped, and never prunes it"),
        (Answer::Fails, _) => (Better, "The comparison no longer fails"),
        (_, Answer::Extraneous) => (Worse, "It comes to count as the app's, and is up for pruning"),
        (Answer::Synced, _) => (Worse, "Synced becomes OutOfSync"),
        (Answer::OutOfSync, _) => (Better, "OutOfSync becomes Synced"),
        (_, Answer::Synced) => (Different, "Argo CD comes to look at it, and it is Synced"),
        _ => (Worse, "Argo CD comes to look at it, and it is OutOfSync"),
    })
}

fn of_status_after_sync(after: &Answer) -> Meaning {
    Some(match after {
        Answer::Synced => (Better, "A sync makes it Synced, where it left it OutOfSync"),
        _ => (Worse, "A sync leaves it OutOfSync, where it made it Synced"),
    })
}

fn of_write(before: &Answer, after: &Answer, live: &Value) -> Meaning {
    let Answer::Written { object: new, is_recreated, .. } = after else {
        return Some((Worse, "The sync is refused"));
    };
    let Answer::Written { object: old, is_recreated: was_recreated, .. } = before else {
        return Some((Better, "The sync is no longer refused"));
    };
    let changes = differences::between(old, new);
    let is_lost = |change: &Change| change.new.is_none() && change.route.find(live).is_some();
    Some(if *is_recreated && !was_recreated {
        (Worse, "The sync deletes it and creates it anew")
    } else if changes.iter().any(is_lost) && !was_recreated {
        (Worse, "The sync removes fields that it left alone")
    } else if changes.is_empty() {
        (Different, "The sync writes the same in another way")
    } else {
        (Different, "The sync writes something else")
    })
}

fn of_marks(before: &Answer, after: &Answer) -> Meaning {
    Some(match (before, after) {
        (_, Answer::Unmarked) => (Worse, "The sync leaves it unmarked, so it is never pruned once Git drops it"),
        (Answer::Unmarked, _) => (Better, "The sync marks it as the app's, where it did not"),
        _ => (Different, "The sync marks it as the app's in another way"),
    })
}

fn of_prune(before: &Answer, after: &Answer) -> Meaning {
    Some(match (before, after) {
        (_, Answer::PrunedAutomatically) => (Worse, "Automated sync deletes what it left alone"),
        (_, Answer::NeverPruned) => (Different, "It is no longer pruned"),
        (_, Answer::PrunedOnceConfirmed) => (Different, "Pruning it waits for a confirmation"),
        (Answer::PrunedAutomatically, _) => (Different, "It is no longer pruned automatically"),
        _ => (Worse, "A sync with pruning deletes what was protected"),
    })
}

fn of_rule(before: &Answer, after: &Answer) -> Meaning {
    let title = match (before, after) {
        (_, Answer::NeverRuns) => "A rule no longer runs",
        (Answer::NeverRuns, _) => "A rule that never ran takes effect",
        (_, Answer::Covered) => "A rule becomes redundant",
        (_, Answer::HidesDifference) => "A rule becomes needed: without it the app is OutOfSync",
        (Answer::Covered, _) => "A rule is no longer redundant",
        _ => "A rule no longer hides a difference in these manifests",
    };
    Some((Different, title))
}

pub(super) fn name(topic: &Topic) -> String {
    match topic {
        Topic::Application(name) => format!("Application {}", code(name)),
        Topic::Start => "The whole app".into(),
        Topic::Rule(_, name) | Topic::Setting(name) => name.clone(),
        Topic::Status(resource)
        | Topic::StatusAfterSync(resource)
        | Topic::Write(resource)
        | Topic::Marks(resource)
        | Topic::Prune(resource) => match resource.namespace.as_str() {
            "" => resource.to_string(),
            namespace => Identity { name: format!("{namespace}/{}", resource.name), ..resource.clone() }.to_string(),
        },
    }
}

fn subject(question: &Question, old: Option<&Entry>, new: Option<&Entry>) -> UpgradeSubject {
    let entries = || new.into_iter().chain(old);
    let mut subject = UpgradeSubject {
        name: name(&question.topic),
        place: entries().find_map(|entry| entry.place),
        detail: new.and_then(|entry| entry.detail.clone()),
        fields: entries().map(|entry| &entry.fields).find(|fields| !fields.is_empty()).cloned().unwrap_or_default(),
    };
    if subject.detail.is_none()
        && let Some(detail) = old.and_then(|entry| entry.detail.as_ref())
    {
        subject.detail = Some(format!("Before: {detail}"));
    }
    let is_secret = matches!(&question.topic, Topic::Write(resource) if resource.is_secret());
    match (old.map(|entry| &entry.answer), new.map(|entry| &entry.answer)) {
        (
            Some(Answer::Written { object: old, method: old_method, .. }),
            Some(Answer::Written { object, method, .. }),
        ) => {
            subject.fields = differing_fields(old, object, is_secret);
            if method != old_method {
                subject.detail = Some(format!("It is written by {}, and was by {}.", method.name(), old_method.name()));
            }
        }
        (Some(Answer::Marked(old)), Some(Answer::Marked(new)))
        | (Some(Answer::Generated(old)), Some(Answer::Generated(new))) => {
            subject.fields = differing_fields(old, new, false);
        }
        _ => {}
    }
    subject
}

fn differing_fields(old: &Value, new: &Value, is_secret: bool) -> Vec<String> {
    let describe = |change: &Change| {
        let field = match &change.route.0[..] {
            [only] => only.key().map_or_else(|| code(change.route.label()), code),
            _ => code(change.route.label()),
        };
        let is_withheld = is_secret && change.route.0.first().and_then(Hop::key) != Some("metadata");
        let value = |value: &Value| code(preview(change, value));
        match (&change.old, &change.new) {
            (_, None) => format!("{field} is gone"),
            (None, _) if is_withheld => format!("{field} is there"),
            _ if is_withheld => format!("{field} has another value"),
            (None, Some(new)) => format!("{field} is {}, where it was absent", value(new)),
            (Some(old), Some(new)) => format!("{field} is {}, where it was {}", value(new), value(old)),
        }
    };
    differences::between(old, new).iter().take(MOST_FIELDS).map(describe).collect()
}
