//! The list of recent scenarios.

use leptos::ev::{KeyboardEvent, SubmitEvent};
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::components::{Dialog, Glyph, Icon, Pill};
use crate::logic::saved::RecentScenario;
use crate::state::use_store;

const ABOUT: &str = "Whatever you change is kept here, in this browser, without the values of Secrets. \
    An example, a link or another tab never replaces it.";

/// What the user is doing with one scenario.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Looking,
    Renaming,
    Deleting,
}

/// The scenarios, the last changed first.
#[component]
pub fn RecentDialog(on_close: Callback<()>) -> impl IntoView {
    let store = use_store();
    spawn_local(store.refresh_recent());
    let start_empty = move |_| {
        store.open_empty();
        on_close.run(());
    };
    view! {
        <Dialog title="Recent scenarios" on_close>
            <p class="hint">{ABOUT}</p>
            <ul class="recent-list">
                <For each=move || store.recent.get() key=Clone::clone let:recent>
                    <RecentItem recent on_open=on_close />
                </For>
            </ul>
            <Show when=move || store.recent.read().is_empty()>
                <p class="recent-none">"Nothing yet. Edit the example, or paste your own."</p>
            </Show>
            <div class="button-row">
                <button class="button" on:click=start_empty><Icon glyph=Glyph::Plus /> "New, empty scenario"</button>
            </div>
        </Dialog>
    }
}

#[component]
fn RecentItem(recent: RecentScenario, on_open: Callback<()>) -> impl IntoView {
    let store = use_store();
    let label = recent.label().to_owned();
    let changed = recent.changed.clone();
    let recent = StoredValue::new(recent);
    let id = move || recent.read_value().id.clone();
    let mode = RwSignal::new(Mode::Looking);
    let is_open = move || store.slot.read().scenario_id() == Some(&id());
    let open = move |_| {
        store.open_recent(id());
        on_open.run(());
    };
    let rename_label = format!("Rename {label}");
    let delete_label = format!("Delete {label}");
    view! {
        <li>
            <button class="recent-open" hidden=move || mode.get() == Mode::Renaming on:click=open>
                <span><b>{label}</b> " " <Show when=is_open><Pill text="open" /></Show></span>
                <span class="hint">{changed}</span>
            </button>
            <div class="actions" hidden=move || mode.get() != Mode::Looking>
                <button class="button quiet small" aria-label=rename_label on:click=move |_| mode.set(Mode::Renaming)>
                    "Rename"
                </button>
                <button class="button quiet small" aria-label=delete_label on:click=move |_| mode.set(Mode::Deleting)>
                    "Delete"
                </button>
            </div>
            <Show when=move || mode.get() == Mode::Renaming>
                <RenameForm recent=recent.get_value() mode />
            </Show>
            <Show when=move || mode.get() == Mode::Deleting>
                <ConfirmDeletion id=id() mode />
            </Show>
        </li>
    }
}

#[component]
fn RenameForm(recent: RecentScenario, mode: RwSignal<Mode>) -> impl IntoView {
    let store = use_store();
    let name = RwSignal::new(recent.label().to_owned());
    let field = NodeRef::<html::Input>::new();
    Effect::new(move || {
        if let Some(field) = field.get() {
            let _ = field.focus();
            field.select();
        }
    });
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        store.rename_recent(recent.id.clone(), name.get());
        mode.set(Mode::Looking);
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            // Otherwise the whole dialog would close.
            event.prevent_default();
            mode.set(Mode::Looking);
        }
    };
    view! {
        <form class="field-row" on:submit=submit on:keydown=on_key>
            <input type="text" aria-label="Name" maxlength="120" node_ref=field bind:value=name />
            <button class="button primary">"Save"</button>
        </form>
    }
}

#[component]
fn ConfirmDeletion(id: String, mode: RwSignal<Mode>) -> impl IntoView {
    let store = use_store();
    let keep = NodeRef::<html::Button>::new();
    Effect::new(move || {
        if let Some(keep) = keep.get() {
            let _ = keep.focus();
        }
    });
    view! {
        <div class="actions">
            <button class="button small" node_ref=keep on:click=move |_| mode.set(Mode::Looking)>"Keep"</button>
            <button class="button small danger" on:click=move |_| store.delete_recent(id.clone())>
                "Delete for good"
            </button>
        </div>
    }
}
