//! A CodeMirror editor that is bound to one input.

use driftlens_model::embed::Panel;
use driftlens_model::{Input, same_input};
use wasm_bindgen::prelude::*;

use crate::dom::prelude::*;
use crate::glue::{self, json};
use crate::logic::spotlight::{Light, Target};
use crate::logic::strings::Change;
use crate::logic::{marks, wording};
use crate::state::{Reveal, Store, advice};

/// Edits an input and shows what the report says about it. The hint is what the empty editor says.
pub fn editor(input: Input, hint: &'static str) -> Html {
    let store = Store::get();
    let host = NodeRef::new();
    effect(move || {
        if let Some(host) = host.get() {
            untrack(|| attach(&host, store, input, hint));
        }
    });
    html! { <div class="editor" data-input=input.key() data-stale=move || store.stale.get() node_ref=host></div> }
}

fn attach(host: &web_sys::HtmlElement, store: Store, input: Input, hint: &str) {
    // What the editor holds, which tells the user's own edits from texts that come from elsewhere.
    let held = StoredValue::new(store.work.read().scenario.text(input).to_owned());
    let on_change = Closure::<dyn Fn(String, bool)>::new(move |text: String, pasted_over| {
        held.set_value(text.clone());
        store.edit(input, text, pasted_over);
    });
    let on_point = Closure::<dyn Fn(u32, u32)>::new(move |line, column| {
        store.target.set((line > 0).then_some(Target::Text(input, (line, column))));
    });
    let add_string = move |text| store.change_strings(&Change::Add(text));
    let choose = move |line, column, by_key| match line {
        0 => store.proposed.set(None),
        _ => advice::propose(store, input, (line, column), by_key),
    };
    let is_manifest = matches!(input, Input::Live | Input::Desired);
    let on_add_string = match is_manifest && store.shows(Panel::Table) && !store.is_read_only() {
        true => Closure::<dyn Fn(String)>::new(add_string).into_js_value(),
        false => JsValue::UNDEFINED,
    };
    let on_choose = match is_manifest && store.shows(Panel::Rules) && store.can_edit(Input::Rules) {
        true => Closure::<dyn Fn(u32, u32, bool)>::new(choose).into_js_value(),
        false => JsValue::UNDEFINED,
    };
    let (on_change, on_point, label) =
        (on_change.into_js_value(), on_point.into_js_value(), wording::input_name(input));
    let editor =
        glue::Editor::new(host, &held.read_value(), label, hint, on_change, on_point, on_add_string, on_choose);
    if !store.can_edit(input) {
        editor.lock();
    }
    let editor = StoredValue::new_local(editor);
    on_cleanup(move || {
        editor.try_with_value(glue::Editor::destroy);
    });

    effect(move || {
        let scenario = store.work.read().scenario.clone();
        let text = scenario.text(input);
        if !same_input(&held.read_value(), text) {
            held.set_value(text.to_owned());
            editor.read_value().set_text(text);
        }
    });
    effect(move || {
        // A stale report's places have moved. The editor has moved its marks along with the text.
        if !store.stale.get() {
            editor.read_value().set_marks(&json(&marks::marks(&store.shown(), input, !store.is_comparing())));
            editor.read_value().set_managers(&json(&marks::managers(&store.shown(), input)));
        }
        editor.read_value().set_underlines(&json(&marks::underlines(&store.latest(), input)));
    });
    let field = Memo::new(move |_| Some(store.proposed.get()?.proposal.place).filter(|place| place.input == input));
    effect(move || {
        if field.get().is_some() {
            request_animation_frame(move || editor.try_with_value(glue::Editor::show_cursor).unwrap_or_default());
        }
    });
    effect(move || {
        let mut lights = store.spotlight.get().lights(&store.shown(), input);
        let is_lit = !lights.is_empty();
        lights.extend(field.get().map(Light::field));
        let pointed_at = matches!(store.target.get_untracked(), Some(Target::Text(pointed, _)) if pointed == input);
        editor.read_value().set_lights(&json(&lights), is_lit && !pointed_at);
    });
    effect(move || {
        if let Some(Reveal { place, select }) = store.revealing.get().filter(|reveal| reveal.place.input == input) {
            // The view may have to uncover this editor first.
            request_animation_frame(move || {
                store.revealing.set(None);
                editor.try_with_value(|editor| editor.reveal(&json(&place), select));
            });
        }
    });
}
