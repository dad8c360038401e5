//! Small parts that the view's cards share.

use driftlens_model::{Action, Severity};

use crate::components::{Icon, prose};
use crate::dom::prelude::*;
use crate::state::Store;

/// How many items of a list show at first.
pub const PAGE: usize = 24;

/// A paragraph with code between backticks.
pub fn paragraph(class: &'static str, text: &str) -> Html {
    html! { <p class=class>{prose(text)}</p> }
}

/// A list of items that are drawn already. An empty one is hidden.
pub fn list(class: &'static str, items: Vec<Html>) -> Html {
    let is_empty = items.is_empty();
    let items = items.into_iter().map(|item| html! { <li>{item}</li> }).collect::<Html>();
    html! { <ul class=class hidden=is_empty>{items}</ul> }
}

/// The icon for how bad something is.
pub fn icon(severity: Option<Severity>) -> Html {
    severity.map_or(Icon::Check, Icon::of).view()
}

/// A few words, with an icon and a colour if they are a warning or an error.
pub fn pill(severity: Option<Severity>, text: String) -> Html {
    let class = match severity {
        Some(Severity::Error) => "pill fail",
        Some(Severity::Warning) => "pill warning",
        _ => "pill",
    };
    html! { <span class=class>{severity.map(|_| icon(severity))} {text}</span> }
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
pub fn button(class: &'static str, label: &str, act: Box<dyn Fn()>) -> Html {
    html! { <button class=class on:click=move |_| act()>{label}</button> }
}

/// A button that is on or off.
pub fn switch(label: &str, is_on: bool, is_locked: bool, flip: Box<dyn Fn()>) -> Html {
    html! {
        <button class="switch" role="switch" aria-checked=is_on.to_string() disabled=is_locked on:click=move |_| flip()>
            {label}
        </button>
    }
}

/// Text as it is written, which scrolls by keyboard too.
pub fn code_block(label: String, text: String) -> Html {
    html! { <pre class="sync-code" role="group" aria-label=label tabindex="0">{text}</pre> }
}

/// What draws part of a card, again whenever a signal that it reads changes.
pub type Draw = Box<dyn Fn() -> Html>;

/// A card with a title and a line that says what it is for.
pub fn card(title: &'static str, hint: &'static str, body: Draw) -> Html {
    html! {
        <section class="card sync-card" class:stale=Store::get().stale aria-label=title>
            <div class="card-head"><h2>{title}</h2> <p class="hint">{hint}</p></div>
            <div class="sync-body">{move || body()}</div>
        </section>
    }
}

/// A card that shows its gist, and draws its body only once it is opened. It opens by itself when it comes to matter.
pub fn fold(title: &'static str, gist: Memo<String>, matters: fn(Store) -> bool, body: Draw) -> Html {
    let (store, is_open) = (Store::get(), RwSignal::new(false));
    Effect::new(move |mattered: Option<bool>| {
        let matters = matters(store);
        if matters && mattered != Some(true) {
            is_open.set(true);
        }
        matters
    });
    html! {
        <section class="card sync-card" class:stale=store.stale aria-label=title>
            <h2 class="sync-fold">
                <button aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.set(!is_open.get())>
                    {Icon::Chevron.view()} <b>{title}</b> " " <span class="hint">{gist}</span>
                </button>
            </h2>
            {move || is_open.get().then(|| html! { <div class="sync-body">{body()}</div> })}
        </section>
    }
}
