//! Messages with code in them.

use leptos::prelude::*;

use crate::logic::wording::code_spans;

/// A message, with what stands between backticks set as code.
pub fn prose(message: &str) -> impl IntoView + use<> {
    let span = |(text, is_code): (&str, bool)| {
        let text = text.to_owned();
        if is_code { view! { <code>{text}</code> }.into_any() } else { text.into_any() }
    };
    code_spans(message).map(span).collect::<Vec<_>>()
}
