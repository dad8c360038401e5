//! The box that takes anything, and shows how it was sorted.

mod pieces;

use driftlens_model::Input;
use leptos::prelude::*;

use self::pieces::PasteList;
use crate::components::{Caveat, Dialog, FileButton, Glyph};
use crate::logic::examples;
use crate::state::use_store;
use crate::views::FolderButton;
use crate::workbench::CollectCommand;

const ABOUT: &str = "Rules, manifests, the text of a diff or an error. Each piece is sorted for you.";
const HINT: &str = "Paste here, as often as you like, or drop files";
const STAND_INS: &str = "Secret values are never saved, so the earlier pastes have stand-ins. To compare the real ones, paste those texts anew.";

/// The dialog, while it is open.
#[component]
pub fn PasteBox() -> impl IntoView {
    let store = use_store();
    let is_open = Memo::new(move |_| store.intake.read().is_open);
    let failure = Memo::new(move |_| store.intake.read().failure.clone());
    let notes = Memo::new(move |_| {
        let intake = store.intake.read();
        let mut notes = intake.sorted.notes.clone();
        notes.extend(intake.held.has_stand_ins.then(|| STAND_INS.to_owned()));
        notes
    });
    let is_empty = Memo::new(move |_| store.intake.read().held.is_empty());
    let note = |text| view! { <Caveat glyph=Glyph::Note text /> };
    view! {
        <Show when=move || is_open.get()>
            <Dialog title="Paste anything" on_close=move |()| store.show_paste_box(false)>
                <div class="paste-box" aria-busy=move || store.intake.read().is_sorting.to_string()>
                    <p class="hint">{ABOUT}</p>
                    <Field is_empty />
                    {move || failure.get().map(|text| view! { <Caveat text alert=true /> })}
                    <Show when=move || !is_empty.get()>
                        <PasteList />
                        {move || notes.get().into_iter().map(note).collect_view()}
                        <Buttons />
                    </Show>
                    <CollectCommand />
                </div>
            </Dialog>
        </Show>
    }
}

/// A paste joins the list instead of the field, so that two of them never run into each other.
#[component]
fn Field(is_empty: Memo<bool>) -> impl IntoView {
    let store = use_store();
    let typed = Memo::new(move |_| store.intake.read().held.typed.clone());
    view! {
        <textarea
            aria-label="Text to sort"
            placeholder=HINT
            spellcheck="false"
            autocapitalize="off"
            rows=move || if is_empty.get() { 5 } else { 2 }
            prop:value=move || typed.get()
            on:input=move |event| store.type_in_box(event_target_value(&event))
        ></textarea>
        <div class="button-row">
            <FileButton label="Choose files" class="button small" />
            <FolderButton label="Audit a folder" class="button small" />
            <Show when=move || is_empty.get() && store.intake.read().previous.is_some()>
                <button class="link" on:click=move |_| store.restore_paste_box()>"Bring back what you pasted last"</button>
            </Show>
        </div>
    }
}

#[component]
fn Buttons() -> impl IntoView {
    let store = use_store();
    let has_nothing = move || {
        let intake = store.intake.read();
        intake.is_sorting || Input::ALL.into_iter().all(|input| intake.sorted.scenario.text(input).is_empty())
    };
    let has_own_work = move || {
        let scenario = store.work.read().scenario.clone();
        let has_text = Input::ALL.into_iter().any(|input| !scenario.text(input).is_empty());
        has_text && examples::titled(&scenario.title).is_none() && store.misplaced.get().is_none()
    };
    view! {
        <div class="button-row paste-actions">
            <button class="button primary" disabled=has_nothing on:click=move |_| store.open_sorted()>
                "Show the answer"
            </button>
            <Show when=has_own_work>
                <button class="button" disabled=has_nothing on:click=move |_| store.add_sorted()>
                    "Add to the open scenario"
                </button>
            </Show>
        </div>
    }
}
