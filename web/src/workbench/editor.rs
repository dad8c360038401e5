//! CodeMirror editors. Their effects are the only code that talks to `web/glue/editor`.

use std::sync::Arc;

use driftlens_model::embed::Panel;
use driftlens_model::vocabulary::Vocabulary;
use driftlens_model::{Input, Place, Scenario, same_input};
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use crate::glue::{self, json};
use crate::logic::columns::ColumnChange;
use crate::logic::spotlight::{Light, Pointed};
use crate::logic::{marks, wording};
use crate::state::{Store, use_store};

/// An editor that lives for as long as the component that made it.
type Handle = StoredValue<glue::Editor, LocalStorage>;

/// Edits an input, and shows what the report says about it.
#[component]
pub fn InputEditor(
    input: Input,
    /// What the empty editor says.
    hint: &'static str,
) -> impl IntoView {
    let store = use_store();
    let host = NodeRef::<html::Div>::new();
    let hint = if store.can_edit(input) { hint } else { "There is nothing here." };
    let focus_count = RwSignal::new(0_u32);
    Effect::new(move || {
        let Some(host) = host.get() else { return };
        untrack(|| {
            let editor = open_input(&host, store, input, hint);
            draw_report(editor, store, input);
            draw_lights(editor, store, input);
            scroll_to_places(editor, store, input);
            if input == Input::Rules {
                offer_completion(editor, store, focus_count);
            }
        });
    });
    view! {
        <div
            class="editor"
            data-input=input.key()
            data-stale=move || store.stale.get()
            node_ref=host
            on:focusin=move |_| *focus_count.write() += 1
        ></div>
    }
}

/// Edits a text about which the report says nothing.
#[component]
pub fn PlainEditor(
    label: &'static str,
    hint: &'static str,
    #[prop(into)] text: Signal<String>,
    #[prop(into)] on_change: Callback<String>,
    can_edit: bool,
) -> impl IntoView {
    let host = NodeRef::<html::Div>::new();
    Effect::new(move || {
        let Some(host) = host.get() else { return };
        // What the editor holds, which tells the user's own edits from texts that come from elsewhere.
        let held = StoredValue::new(text.get_untracked());
        let on_edit = change_listener(held, move |text, _| on_change.run(text));
        let on_point = Closure::<dyn Fn(u32, u32)>::new(|_, _| ()).into_js_value();
        let none = JsValue::undefined;
        let editor = glue::Editor::new(&host, &held.read_value(), label, hint, on_edit, on_point, none(), none());
        let editor = keep(editor, can_edit);
        Effect::new(move || take_text(editor, held, &text.read()));
    });
    view! { <div class="editor" node_ref=host></div> }
}

/// Hears the whole text after each of the user's edits, and whether it was pasted over the old one.
fn change_listener(held: StoredValue<String>, listener: impl Fn(String, bool) + 'static) -> JsValue {
    let hear = move |bytes: Vec<u8>, is_pasted_over| {
        if let Ok(text) = String::from_utf8(bytes) {
            held.set_value(text.clone());
            listener(text, is_pasted_over);
        }
    };
    Closure::<dyn Fn(Vec<u8>, bool)>::new(hear).into_js_value()
}

fn keep(editor: glue::Editor, can_edit: bool) -> Handle {
    if !can_edit {
        editor.lock();
    }
    let editor = StoredValue::new_local(editor);
    on_cleanup(move || _ = editor.try_with_value(glue::Editor::destroy));
    editor
}

fn take_text(editor: Handle, held: StoredValue<String>, text: &str) {
    if !same_input(&held.read_value(), text) {
        held.set_value(text.to_owned());
        editor.read_value().set_text(text);
    }
}

/// Makes the editor, and keeps its text and the store's the same.
fn open_input(host: &HtmlElement, store: Store, input: Input, hint: &str) -> Handle {
    // What the editor holds, which tells the user's own edits from texts that come from elsewhere.
    let held = StoredValue::new(store.scenario().text(input).to_owned());
    let on_change =
        change_listener(
            held,
            move |text, is_pasted_over| {
                if is_pasted_over { store.paste_over(input, text) } else { store.edit(input, text) }
            },
        );
    // The editor says "nowhere" with line 0.
    let on_point = Closure::<dyn Fn(u32, u32)>::new(move |line, column| {
        store.point_at((line > 0).then_some(Pointed::Text(input, (line, column))));
    });
    let is_manifest = matches!(input, Input::Live | Input::Desired);
    let mut on_add_string = JsValue::UNDEFINED;
    if is_manifest && store.shows(Panel::Table) && !store.is_read_only() {
        let add_string = move |text| store.change_columns(&ColumnChange::Add(text));
        on_add_string = Closure::<dyn Fn(String)>::new(add_string).into_js_value();
    }
    let mut on_choose = JsValue::UNDEFINED;
    if is_manifest && store.shows(Panel::Rules) && store.can_edit(Input::Rules) {
        let choose = move |line, column, by_key| match line {
            0 => store.close_proposal(),
            _ => store.propose(Place::point(input, line, column), by_key),
        };
        on_choose = Closure::<dyn Fn(u32, u32, bool)>::new(choose).into_js_value();
    }
    let editor = glue::Editor::new(
        host,
        &held.read_value(),
        wording::input_name(input, store.has_one_manifest.get()),
        hint,
        on_change,
        on_point.into_js_value(),
        on_add_string,
        on_choose,
    );
    let editor = keep(editor, store.can_edit(input));
    Effect::new(move || {
        let scenario = store.work.read().scenario.clone();
        take_text(editor, held, scenario.text(input));
    });
    editor
}

fn draw_report(editor: Handle, store: Store, input: Input) {
    Effect::new(move || {
        let editor = editor.read_value();
        // A stale report's places have moved, and a partial one has no marks. The editor has moved those that it has
        // along with the text.
        if !store.stale.get() && !store.results.read().is_partial {
            editor.set_marks(&json(&marks::marks(&store.shown(), input, store.view.get().compares())));
            editor.set_managers(&json(&marks::managers(&store.shown(), input)));
        }
        editor.set_underlines(&json(&marks::underlines(&store.latest(), input)));
    });
}

fn draw_lights(editor: Handle, store: Store, input: Input) {
    let proposed_field = Memo::new(move |_| {
        let place = store.proposal.get()?.proposal.place;
        (place.input == input).then_some(place)
    });
    Effect::new(move || {
        if proposed_field.get().is_some() {
            // The proposal has taken a part of the editor's room.
            request_animation_frame(move || _ = editor.try_with_value(glue::Editor::show_cursor));
        }
    });
    Effect::new(move || {
        let mut lights = store.spotlight.get().lights(&store.shown(), input);
        let is_pointed_at = matches!(store.pointed.get_untracked(), Some(Pointed::Text(other, _)) if other == input);
        let follows = !lights.is_empty() && !is_pointed_at;
        if let Some(place) = proposed_field.get() {
            lights.push(Light::field(place));
        }
        editor.read_value().set_lights(&json(&lights), follows);
    });
}

fn scroll_to_places(editor: Handle, store: Store, input: Input) {
    // A new text, or another resource, has something else to show first. So have results that a presenter reveals.
    let subject = Memo::new(move |_| {
        let focus = if store.view.get().compares() { store.parts.get().focus } else { None };
        (store.generation.get(), store.is_concealing(), focus)
    });
    Effect::new(move || {
        let (.., focus) = subject.get();
        let place = untrack(|| marks::first_of_interest(&store.shown(), input, focus));
        if let Some(place) = place
            && store.revealing.read_untracked().is_none()
        {
            editor.read_value().scroll_to(&json(&place));
        }
    });
    Effect::new(move || {
        if let Some(reveal) = store.revealing.get()
            && reveal.place.input == input
        {
            // The view may have to uncover this editor first.
            request_animation_frame(move || {
                store.end_revealing();
                editor.try_with_value(|editor| editor.reveal(&json(&reveal.place), reveal.select));
            });
        }
    });
}

/// The manifests are searched for words to complete only when the user turns to the rules, and if they have changed.
fn offer_completion(editor: Handle, store: Store, focus_count: RwSignal<u32>) {
    editor.read_value().set_vocabulary(&json(&Vocabulary::default()));
    let searched = StoredValue::new(None::<Arc<Scenario>>);
    Effect::new(move || {
        if focus_count.get() == 0 {
            return;
        }
        let scenario = store.scenario();
        let is_known = searched.read_value().as_ref().is_some_and(|earlier| {
            same_input(&earlier.live, &scenario.live) && same_input(&earlier.desired, &scenario.desired)
        });
        if is_known {
            return;
        }
        spawn_local(async move {
            if let Some(vocabulary) = store.vocabulary().await {
                searched.try_set_value(Some(scenario));
                editor.try_with_value(|editor| editor.set_vocabulary(&json(&vocabulary)));
            }
        });
    });
}
