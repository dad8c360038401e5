//! The editor of the scenario's `repository`.

use driftlens_model::Input;
use wasm_bindgen::prelude::*;

use crate::components::{Icon, prose};
use crate::dom::prelude::*;
use crate::glue;
use crate::logic::applications::holdings;
use crate::state::{Store, generating};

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

/// The card. While its text cannot be read, the last repository that could be stays in use.
pub fn repository(store: Store) -> Html {
    let can_edit = store.can_edit(Input::Rules) && !store.screen.read_untracked().is_lesson();
    let (host, problem) = (NodeRef::new(), generating::keep_repository_read(store));
    let text = generating::repository_text(store);
    // The editor waits for its first text, so that its own undo cannot take that away.
    let has_text = Memo::new(move |_| text.read().is_some());
    effect(move || {
        if let Some(host) = host.get().filter(|_| has_text.get()) {
            untrack(|| attach(&host, store, text, can_edit));
        }
    });
    let lock = (!can_edit && !store.is_embed()).then(|| {
        html! { <span class="actions locked terse">{Icon::Lock.view()} <span>"Read-only"</span></span> }
    });
    let problem = move || {
        let text = |why: String| html! { <p class="worst-text">{Icon::Error.view()} <span>{prose(&why)}</span></p> };
        problem.get().map(|why| html! { <div class="worst error" role="alert">{text(why)}</div> })
    };
    let reading = move || holdings(store.work.read().scenario.repository.as_ref());
    html! {
        <section class="card pane" aria-label=TITLE>
            <div class="card-head"><h2>{TITLE}</h2> {lock}</div>
            <div class="editor" node_ref=host></div>
            {problem}
            <div class="pane-status"><p class="reading">{reading}</p></div>
        </section>
    }
}

fn attach(host: &web_sys::HtmlElement, store: Store, text: RwSignal<Option<String>>, can_edit: bool) {
    // What the editor holds, which tells the user's own edits from texts that come from elsewhere.
    let held = StoredValue::new(text.get().unwrap_or_default());
    let on_change = Closure::<dyn Fn(String, bool)>::new(move |text: String, _| {
        held.set_value(text.clone());
        store.work.write().typed_repository = Some(text);
    });
    let (on_change, on_point) =
        (on_change.into_js_value(), Closure::<dyn Fn(u32, u32)>::new(|_, _| ()).into_js_value());
    let editor = glue::Editor::new(
        host,
        &held.read_value(),
        TITLE,
        HINT,
        on_change,
        on_point,
        JsValue::UNDEFINED,
        JsValue::UNDEFINED,
    );
    if !can_edit {
        editor.lock();
    }
    let editor = StoredValue::new_local(editor);
    on_cleanup(move || {
        editor.try_with_value(glue::Editor::destroy);
    });
    effect(move || {
        if let Some(text) = text.get().filter(|text| *held.read_value() != *text) {
            editor.read_value().set_text(&text);
            held.set_value(text);
        }
    });
}
