//! The engine's sentences and snippets. Whatever is in them stays text.

use leptos::prelude::*;

use super::{Glyph, Icon};
use crate::logic::wording::code_spans;

/// A message, with what stands between backticks set as code.
#[component]
pub fn Prose(#[prop(into)] text: String) -> impl IntoView {
    let span = |(text, is_code): (&str, bool)| {
        let text = text.to_owned();
        if is_code { view! { <code>{text}</code> }.into_any() } else { text.into_any() }
    };
    code_spans(&text).map(span).collect_view()
}

/// [`Prose`] as a paragraph.
#[component]
pub fn Paragraph(#[prop(into)] text: String, #[prop(optional)] class: &'static str) -> impl IntoView {
    view! { <p class=class><Prose text /></p> }
}

/// A sentence that needs attention.
#[component]
pub fn Caveat(
    #[prop(into)] text: String,
    #[prop(default = Glyph::Warning)] glyph: Glyph,
    /// Whether a screen reader says it at once.
    #[prop(optional)]
    alert: bool,
) -> impl IntoView {
    view! {
        <p class="caveat" role=alert.then_some("alert")>
            <Icon glyph />
            <span><Prose text /></span>
        </p>
    }
}

/// Text as it is written, which scrolls by keyboard too.
#[component]
pub fn CodeBlock(#[prop(into)] label: String, #[prop(into)] text: Signal<String>) -> impl IntoView {
    view! { <pre class="code-block" role="group" aria-label=label tabindex="0">{move || text.get()}</pre> }
}
