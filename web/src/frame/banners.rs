//! Trouble with the page itself, as opposed to the inputs. Each banner stays for as long as its cause does.

use driftlens_model::Outcome;
use leptos::prelude::*;

use crate::components::{Glyph, Icon, Paragraph};
use crate::logic::wording;
use crate::state::{SaveStatus, Store, use_store};

/// Says when the engine gave no answer, an expression is skipped or the work is not saved.
#[component]
pub fn Banners() -> impl IntoView {
    let store = use_store();
    let failure = Memo::new(move |_| store.results.read().failure.clone());
    let skipped = Memo::new(move |_| {
        let report = store.latest();
        let skipped = store.skipped.read();
        let stopped = report.rules.iter().filter(|rule| matches!(rule.outcome, Outcome::Stopped { .. }));
        let ids: Vec<_> = stopped.filter(|rule| skipped.contains(&rule.text)).map(|rule| rule.id).collect();
        (!ids.is_empty())
            .then(|| format!("The engine hung or crashed on {} and now runs without.", wording::rules(&ids)))
    });
    let unreadable = Memo::new(move |_| {
        let why = store.slot.read().unreadable.clone()?;
        Some(format!("{why} It is left as it is, and changes made here are not saved."))
    });
    let not_saved = Memo::new(move |_| {
        let SaveStatus::Failed(why) = store.saving.get() else { return None };
        Some(format!(
            "Your changes are not saved, and last until this tab closes. {why} Share gives you a file to keep."
        ))
    });
    view! {
        <Banner message=failure button="Try again" action=Store::retry />
        <Banner message=skipped button="Run it again" action=Store::retry />
        <Banner message=unreadable button="Overwrite it" action=Store::save_anyway />
        <Banner message=not_saved button="Try again" action=Store::save_anyway />
    }
}

#[component]
fn Banner(message: Memo<Option<String>>, button: &'static str, action: fn(Store)) -> impl IntoView {
    let store = use_store();
    view! {
        <ShowLet some=move || message.get() let:text>
            <div class="banner" role="alert">
                <Icon glyph=Glyph::Warning />
                <Paragraph text />
                <button class="button small" on:click=move |_| action(store)>{button}</button>
            </div>
        </ShowLet>
    }
}
