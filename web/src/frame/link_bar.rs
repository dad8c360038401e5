//! Says that the work on show came by link, and is kept apart from the user's own.

use driftlens_model::Scenario;

use crate::components::Icon;
use crate::dom::prelude::*;
use crate::state::{Store, navigation};

/// The note, with the ways from here to the user's own work.
pub fn link_bar() -> Html {
    let store = Store::get();
    let is_changed = Memo::new(move |_| store.work.read().scenario != store.desk.read().start);
    let note = move || match is_changed.get() {
        true => ", with your changes. Reset shows it as it was sent.",
        false => ". Your own work is untouched.",
    };
    let adopt = move |_| {
        let scenario = Scenario::clone(&store.work.read_untracked().scenario);
        navigation::open_as_own(store, "This has replaced your own work.".to_owned(), scenario);
    };
    html! {
        <div class="link-bar">
            <p>{Icon::Link.view()} <span><b>"Opened from a link"</b> {note}</span></p>
            <div class="actions">
                <button class="button quiet small" on:click=adopt>"Make this my work"</button>
                <a class="button small" href="#">"Go to my work"</a>
            </div>
        </div>
    }
}
