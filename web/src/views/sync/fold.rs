//! A section that shows its gist, and the rest when it is opened.

use leptos::prelude::*;

use crate::components::{Glyph, Icon};

/// Its children are drawn only while it is open.
#[component]
pub fn Fold(
    title: &'static str,
    gist: Memo<String>,
    /// It opens by itself when this comes to hold.
    matters: Memo<bool>,
    children: ChildrenFn,
) -> impl IntoView {
    let is_open = RwSignal::new(false);
    Effect::new(move || {
        if matters.get() {
            is_open.set(true);
        }
    });
    view! {
        <section class="sync-section" aria-label=title>
            <h3 class="sync-fold">
                <button aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.set(!is_open.get())>
                    <Icon glyph=Glyph::Chevron />
                    <b>{title}</b>
                    " "
                    <span class="hint">{move || gist.get()}</span>
                </button>
            </h3>
            <Show when=move || is_open.get()>
                <div class="sync-body">{children()}</div>
            </Show>
        </section>
    }
}
