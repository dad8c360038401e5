//! Buttons that several views have.

use std::time::Duration;

use driftlens_model::{Finding, Input, Place, RuleId};
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Glyph, Icon, Prose};
use crate::logic::spotlight::Pointed;
use crate::logic::view_name::ViewName;
use crate::logic::wording;
use crate::state::use_store;

const COPIED_FOR: Duration = Duration::from_secs(3);

/// Copies, and says so itself. A toast would be hidden behind a dialog.
#[component]
pub fn CopyButton(
    /// What follows the word "Copy" for a screen reader.
    #[prop(into)]
    what: String,
    #[prop(into)] text: Signal<String>,
    #[prop(optional)] class: &'static str,
) -> impl IntoView {
    let store = use_store();
    let is_copied = RwSignal::new(false);
    let copy = move |_| {
        let text = text.get_untracked();
        spawn_local(async move {
            is_copied.try_set(store.put_on_clipboard(text).await);
            set_timeout(move || _ = is_copied.try_set(false), COPIED_FOR);
        });
    };
    view! {
        <button class=format!("button copy {class}") aria-label=format!("Copy {what}") on:click=copy>
            {move || view! { <Icon glyph=if is_copied.get() { Glyph::Check } else { Glyph::Copy } /> }}
            <span aria-live="polite">{move || if is_copied.get() { "Copied" } else { "Copy" }}</span>
        </button>
    }
}

/// Opens the chosen files. Those that are neither a scenario nor a course go into `input`, or without one into the box
/// that takes anything.
#[component]
pub fn FileButton(
    #[prop(optional, into)] input: Option<Signal<Input>>,
    label: &'static str,
    class: &'static str,
) -> impl IntoView {
    let store = use_store();
    let picker = NodeRef::<html::Input>::new();
    let choose = move |_| {
        if let Some(picker) = picker.get() {
            picker.click();
        }
    };
    let open = move |_| {
        if let Some(picker) = picker.get() {
            match input {
                Some(input) => store.open_files(input.get(), picker.files()),
                None => store.sort_files(picker.files()),
            }
            // Otherwise choosing the same file again would not count as a change.
            picker.set_value("");
        }
    };
    view! {
        <button class=class title=label on:click=choose>
            <Icon glyph=Glyph::Open />
            <span>{label}</span>
        </button>
        <input type="file" multiple hidden node_ref=picker on:change=open />
    }
}

/// Opens the box that takes anything, where the page has one.
#[component]
pub fn PasteBoxButton(#[prop(default = "Paste anything")] label: &'static str, class: &'static str) -> impl IntoView {
    let store = use_store();
    let waiting = move || store.intake.read().held.count();
    store.offers_paste_box().then(|| {
        view! {
            <button class=class aria-haspopup="dialog" on:click=move |_| store.show_paste_box(true)>
                <Icon glyph=Glyph::Paste />
                {label}
                <span class="pill" title="Pasted, and not opened yet" hidden=move || waiting() == 0>{waiting}</span>
            </button>
        }
    })
}

/// Makes a finding's fix, if it has one and the text may be changed. A `brief` one only says "Fix".
#[component]
pub fn FixButton(finding: Finding, #[prop(optional)] brief: bool) -> impl IntoView {
    let store = use_store();
    let can_fix = finding.fix.as_ref()?.iter().all(|edit| store.can_edit(edit.place.input));
    if !can_fix {
        return None;
    }
    let title = finding.fix_title.clone()?;
    let label = format!("Fix: {}", title.replace('`', ""));
    let tooltip = brief.then(|| label.clone());
    Some(view! {
        <button class="button small fix" aria-label=label title=tooltip on:click=move |_| store.fix(&finding)>
            <Icon glyph=Glyph::Wand />
            <span><Prose text=if brief { "Fix".to_owned() } else { title } /></span>
        </button>
    })
}

/// A rule's number. Pointing at it lights up the rule, and a click shows the rule in its editor.
#[component]
pub fn RuleButton(id: RuleId) -> impl IntoView {
    let store = use_store();
    let place = move || store.shown().rules.iter().find(|rule| rule.id == id).and_then(|rule| rule.place);
    view! {
        <button
            aria-label=format!("Rule {id}")
            on:mouseenter=move |_| store.point_at(Some(Pointed::Table(Some(id), None)))
            on:mouseleave=move |_| store.point_at(None)
            on:click=move |_| store.reveal(place())
        >
            <span class="badge">{id.0}</span>
        </button>
    }
}

/// "Live, line 9", which leads there.
#[component]
pub fn PlaceLink(place: Place) -> impl IntoView {
    let store = use_store();
    view! {
        <button class="link" on:click=move |_| store.reveal(Some(place))>
            {move || wording::location(place, store.has_one_manifest.get())}
        </button>
    }
}

/// Leads to another view of the same work. An embed stays on its view.
#[component]
pub fn ViewLink(to: ViewName, label: &'static str) -> impl IntoView {
    let store = use_store();
    view! { <button class="link" hidden=store.is_embed() on:click=move |_| store.switch_view(to)>{label} " →"</button> }
}

/// Raises the limit of a list that is drawn in part, while any items are `left` out.
#[component]
pub fn ShowMore(
    #[prop(into)] left: Signal<usize>,
    limit: RwSignal<usize>,
    #[prop(default = 2)] factor: usize,
) -> impl IntoView {
    view! {
        <Show when=move || left.get() != 0>
            <button class="link more" on:click=move |_| *limit.write() *= factor>
                {move || format!("Show more ({} left)", left.get())}
            </button>
        </Show>
    }
}

/// A button that is on or off. `on_flip` gets the state that is asked for.
#[component]
pub fn Switch(
    #[prop(into)] label: String,
    #[prop(into)] is_on: Signal<bool>,
    #[prop(into)] on_flip: Callback<bool>,
    #[prop(optional)] disabled: bool,
) -> impl IntoView {
    view! {
        <button
            class="switch"
            role="switch"
            aria-checked=move || is_on.get().to_string()
            disabled=disabled
            on:click=move |_| on_flip.run(!is_on.get())
        >
            {label}
        </button>
    }
}
