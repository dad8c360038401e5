//! Ways to make a difference go, and last-applied as desired. What the engine writes holds for one text only.

use std::sync::Arc;

use driftlens_model::worker::{Answer, Query};
use driftlens_model::{Cure, Input, Scenario};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::queries::refusal;
use super::{Notice, Reveal, Store};
use crate::dom::effect;
use crate::logic::edits;

/// The cures that were asked for.
#[derive(Clone)]
pub struct Offer {
    about: Arc<Scenario>,
    /// The indices of the resource and of its difference.
    pub subject: (usize, usize),
    /// Nothing, while the engine tries them.
    pub cures: Option<Arc<[Cure]>>,
}

/// A place for an offer, which is withdrawn as soon as the text changes.
pub fn offers(store: Store) -> RwSignal<Option<Offer>> {
    let offer = RwSignal::new(None::<Offer>);
    effect(move || {
        store.work.track();
        if offer.get_untracked().is_some_and(|offer| !store.is_current(&offer.about)) {
            offer.set(None);
        }
    });
    offer
}

/// Asks for a difference's cures, unless the report that it is from is about an earlier text.
pub fn ask(store: Store, offer: RwSignal<Option<Offer>>, subject: (usize, usize)) {
    let about = store.scenario();
    if store.stale.get_untracked() || !store.results.read_untracked().is_about(&about) {
        return;
    }
    offer.set(Some(Offer { about: about.clone(), subject, cures: None }));
    spawn_local(async move {
        let answer = store.ask(about.clone(), Query::Cures { resource: subject.0, difference: subject.1 }).await;
        let waiting = offer.try_get_untracked().flatten().is_some_and(|offer| offer.subject == subject);
        match answer {
            _ if !waiting || !store.is_current(&about) => {}
            Some(Answer::Cures(cures)) => offer.set(Some(Offer { about, subject, cures: Some(cures.into()) })),
            other => {
                offer.set(None);
                store.notify(Notice::Failed(refusal(other)));
            }
        }
    });
}

/// Makes a cure's edits. A new rule's comment is selected, so that typing gives the reason.
pub fn apply(store: Store, offer: &Offer, cure: &Cure) {
    let Some(place) = cure.edits.first().map(|edit| edit.place).filter(|_| store.is_current(&offer.about)) else {
        return;
    };
    let is_rule = place.input == Input::Rules;
    let prompt = is_rule.then(|| edits::reason_prompt(&offer.about.rules, &cure.edits)).flatten();
    let message = match prompt {
        Some(_) => "Added the rule. Now type the reason for it.",
        None if is_rule => "Added the rule.",
        None => "Changed desired. Make the same change in Git.",
    };
    store.amend(message.to_owned(), |work| work.apply(&cure.edits));
    store.revealing.set(Some(Reveal { place: prompt.unwrap_or(place), select: prompt.is_some() }));
}

/// Fills desired with the last-applied copies of the live resources.
pub fn desired_from_live(store: Store) {
    let about = store.scenario();
    spawn_local(async move {
        match store.ask(about.clone(), Query::DesiredFromLive).await {
            _ if !store.is_current(&about) => {}
            Some(Answer::Text(text)) => {
                let message = "Desired is now what was last applied. Git may have changed since.".to_owned();
                store.replace(message, |work| work.edit(Input::Desired, text));
            }
            other => store.notify(Notice::Failed(refusal(other))),
        }
    });
}
