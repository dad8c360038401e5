//! The choice among an ApplicationSet's Applications, and the repository that they are generated from.

use std::sync::Arc;

use driftlens_model::worker::{Answer, Query};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Store;
use super::queries::refusal;
use crate::dom::effect;
use crate::logic::applications::problem;

/// Makes this Application the one whose rules and options count.
pub fn choose(store: Store, name: String) {
    if store.scenario().application != name {
        store.amend(format!("Every view now follows `{name}`."), |work| {
            Arc::make_mut(&mut work.scenario).application = name;
        });
    }
}

/// The repository as it was typed, or else as the engine writes it. There is none until the engine has answered.
pub fn repository_text(store: Store) -> RwSignal<Option<String>> {
    let text = RwSignal::new(None);
    let source = Memo::new(move |_| {
        let work = store.work.read();
        work.typed_repository.clone().ok_or_else(|| work.scenario.repository.clone())
    });
    effect(move || match source.get() {
        Ok(typed) => text.set(Some(typed)),
        asked => spawn_local(async move {
            if let Some(Answer::Text(written)) = store.ask(store.scenario(), Query::WriteRepository).await
                && source.try_get_untracked() == Some(asked)
            {
                text.set(Some(written));
            }
        }),
    });
    text
}

/// Puts the typed repository into the scenario whenever it can be read, and gives the reason when it cannot.
pub fn keep_repository_read(store: Store) -> RwSignal<Option<String>> {
    let why_not = RwSignal::new(None);
    let typed = Memo::new(move |_| store.work.read().typed_repository.clone());
    effect(move || match typed.get() {
        None => why_not.set(None),
        Some(text) => spawn_local(async move {
            let answer = store.ask(store.scenario(), Query::ReadRepository(text.clone())).await;
            if store.work.read_untracked().typed_repository != Some(text) {
                return;
            }
            // The view may have closed meanwhile, and what was typed still counts.
            why_not.try_set(match answer {
                Some(Answer::Repository(repository)) => {
                    if store.scenario().repository != repository {
                        Arc::make_mut(&mut store.work.write().scenario).repository = repository;
                    }
                    None
                }
                other => Some(problem(&refusal(other))),
            });
        }),
    });
    why_not
}
