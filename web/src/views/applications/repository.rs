//! The editor of the scenario's `repository`.

use driftlens_model::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::components::{Glyph, Icon, Prose};
use crate::logic::applications::{holdings, problem};
use crate::state::{Store, use_store};
use crate::workbench::{Pane, PlainEditor};

const TITLE: &str = "Repository and clusters";
const HINT: &str = "# What the generators would find. For example:
directories: [apps/shop, apps/cart]
files:
  envs/prod/config.yaml: \"name: shop\"
clusters:
  - name: edge
    server: https://edge.example.com
    labels: {tier: edge}
# For any other generator:
parameters: [{branch: main}]";

/// The pane. While its text cannot be read, the last repository that could be stays in use.
#[component]
pub fn RepositoryPane() -> impl IntoView {
    let store = use_store();
    let can_edit = store.can_edit(Input::Rules) && !store.is_in_lesson();
    let typed = Memo::new(move |_| store.work.read().typed_repository.clone());
    let text = keep_written(store, typed);
    let why_unread = keep_read(store, typed);
    view! {
        <Pane name="repository" title=TITLE>
            // The editor waits for its first text, so that its own undo cannot take that away.
            <Show when=move || text.read().is_some() fallback=|| view! { <div class="editor"></div> }>
                <PlainEditor
                    label=TITLE
                    hint=HINT
                    text=Signal::derive(move || text.get().unwrap_or_default())
                    on_change=move |text| store.type_repository(text)
                    can_edit
                />
            </Show>
            <ShowLet some=move || why_unread.get() let:text>
                <div class="worst error" role="alert">
                    <p class="worst-text"><Icon glyph=Glyph::Error /> <span><Prose text /></span></p>
                </div>
            </ShowLet>
            <div class="pane-status">
                <p class="reading">{move || holdings(store.work.read().scenario.repository.as_ref())}</p>
            </div>
        </Pane>
    }
}

/// The repository as it was typed, or else as the engine writes it. There is none until the engine has answered.
fn keep_written(store: Store, typed: Memo<Option<String>>) -> Signal<Option<String>> {
    let written = RwSignal::new(None);
    let repository = Memo::new(move |_| store.work.read().scenario.repository.clone());
    Effect::new(move || {
        if typed.read().is_none() {
            repository.track();
            spawn_local(async move {
                if let Ok(text) = store.written_repository().await {
                    written.try_set(Some(text));
                }
            });
        }
    });
    Signal::derive(move || typed.get().or_else(|| written.get()))
}

/// Has the engine read what is typed, and gives the reason whenever it cannot.
fn keep_read(store: Store, typed: Memo<Option<String>>) -> ReadSignal<Option<String>> {
    let (why_unread, set_why_unread) = signal(None);
    Effect::new(move || match typed.get() {
        None => set_why_unread.set(None),
        Some(text) => spawn_local(async move {
            let error = store.read_repository(text).await.err();
            // The view may have closed meanwhile, and what was typed still counts.
            set_why_unread.try_set(error.map(|error| problem(&error.to_string())));
        }),
    });
    why_unread
}
