//! Trouble with the page itself, as opposed to the inputs. Each banner stays for as long as its cause does.

use driftlens_model::Outcome;

use crate::components::{Icon, prose};
use crate::dom::prelude::*;
use crate::logic::wording;
use crate::state::Store;
use crate::state::saving::{self, SaveStatus};

/// Says when the engine gave no answer, an expression is skipped or the work is not saved.
pub fn banners() -> Html {
    let store = Store::get();
    let failure = Memo::new(move |_| store.results.read().failure.clone());
    let status = Memo::new(move |_| store.saving.get());
    let skipped = Memo::new(move |_| {
        let (report, skipped) = (store.latest(), store.skipped.read());
        let stopped = report.rules.iter().filter(|rule| matches!(rule.outcome, Outcome::Stopped { .. }));
        let ids: Vec<_> = stopped.filter(|rule| skipped.contains(&rule.text)).map(|rule| rule.id).collect();
        (!ids.is_empty())
            .then(|| format!("The engine hung or crashed on {} and now runs without.", wording::rules(&ids)))
    });
    let held = Memo::new(move |_| store.desk.read().held.clone());
    let not_saved = move || match (held.get(), status.get()) {
        (Some(why), _) => {
            let message = format!("{why} It is left as it is, and changes made here are not saved.");
            Some(banner(&message, "Overwrite it", store, saving::overwrite))
        }
        (None, SaveStatus::Failed(why)) => {
            let message = format!(
                "Your changes are not saved, and last until this tab closes. {why} Share gives you a file to keep."
            );
            Some(banner(&message, "Try again", store, saving::overwrite))
        }
        _ => None,
    };
    html! {
        {move || failure.get().map(|why| banner(&why, "Try again", store, Store::retry))}
        {move || skipped.get().map(|message| banner(&message, "Run it again", store, Store::retry))}
        {not_saved}
    }
}

fn banner(message: &str, label: &'static str, store: Store, action: fn(Store)) -> Html {
    html! {
        <div class="banner" role="alert">
            {Icon::Warning.view()}
            <p>{prose(message)}</p>
            <button class="button small" on:click=move |_| action(store)>{label}</button>
        </div>
    }
}
