//! Small parts that the view's cards share. None is generic, so that the page has their code once.

use driftlens_model::{Action, Severity};
use leptos::prelude::*;

use crate::components::{Icon, prose};
use crate::state::Store;

/// How many items of a list show at first, and how many more with each click.
pub const PAGE: usize = 24;

/// A paragraph with code between backticks.
pub fn paragraph(class: &'static str, text: &str) -> AnyView {
    view! { <p class=class>{prose(text)}</p> }.into_any()
}

/// A list of items that are drawn already. An empty one is hidden.
pub fn list(class: &'static str, items: Vec<AnyView>) -> AnyView {
    let is_empty = items.is_empty();
    let items = items.into_iter().map(|item| view! { <li>{item}</li> }).collect_view();
    view! { <ul class=class hidden=is_empty>{items}</ul> }.into_any()
}

/// The icon for how bad something is.
pub fn icon(severity: Option<Severity>) -> AnyView {
    severity.map_or(Icon::Check, Icon::of).view().into_any()
}

/// A few words, with an icon and a colour if they are a warning or an error.
pub fn pill(severity: Option<Severity>, text: String) -> AnyView {
    let class = match severity {
        Some(Severity::Error) => "pill fail",
        Some(Severity::Warning) => "pill warning",
        _ => "pill",
    };
    view! { <span class=class>{severity.map(|_| icon(severity))} {text}</span> }.into_any()
}

/// How bad it is for a resource to meet this fate.
pub fn severity(action: Action) -> Option<Severity> {
    match action {
        Action::Fail => Some(Severity::Error),
        Action::Recreate => Some(Severity::Warning),
        _ => None,
    }
}

/// A button with words on it.
pub fn button(class: &'static str, label: &str, act: Box<dyn Fn() + Send>) -> AnyView {
    view! { <button class=class on:click=move |_| act()>{label.to_owned()}</button> }.into_any()
}

/// A button that is on or off.
pub fn switch(label: &str, is_on: bool, is_locked: bool, flip: Box<dyn Fn() + Send>) -> AnyView {
    view! {
        <button class="switch" role="switch" aria-checked=is_on.to_string() disabled=is_locked on:click=move |_| flip()>
            {label.to_owned()}
        </button>
    }
    .into_any()
}

/// The button that shows more of a list, if there is more.
pub fn more(length: usize, limit: RwSignal<usize>) -> Option<AnyView> {
    let left = length.saturating_sub(limit.get());
    (left != 0).then(|| button("link", &format!("Show more ({left} left)"), Box::new(move || *limit.write() *= 2)))
}

/// Text as it is written, which scrolls by keyboard too.
pub fn code_block(label: String, text: String) -> AnyView {
    view! { <pre class="sync-code" role="group" aria-label=label tabindex="0">{text}</pre> }.into_any()
}

/// What draws part of a card, again whenever a signal that it reads changes.
pub type Draw = Box<dyn Fn() -> AnyView + Send + Sync>;

/// A card with a title and a line that says what it is for.
pub fn card(title: &'static str, hint: &'static str, body: Draw) -> AnyView {
    view! {
        <section class="card sync-card" class:stale=Store::get().stale aria-label=title>
            <div class="card-head"><h2>{title}</h2> <p class="hint">{hint}</p></div>
            <div class="sync-body">{move || body()}</div>
        </section>
    }
    .into_any()
}

/// A card that shows its gist, and draws its body only once it is opened. It opens by itself when it comes to matter.
pub fn fold(title: &'static str, gist: Memo<String>, matters: fn(Store) -> bool, body: Draw) -> AnyView {
    let (store, is_open) = (Store::get(), RwSignal::new(false));
    Effect::new(move |mattered: Option<bool>| {
        let matters = matters(store);
        if matters && mattered != Some(true) {
            is_open.set(true);
        }
        matters
    });
    view! {
        <section class="card sync-card" class:stale=store.stale aria-label=title>
            <h2 class="sync-fold">
                <button aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.set(!is_open.get())>
                    {Icon::Chevron.view()} <b>{title}</b> " " <span class="hint">{gist}</span>
                </button>
            </h2>
            {move || is_open.get().then(|| view! { <div class="sync-body">{body()}</div> })}
        </section>
    }
    .into_any()
}
