//! Messages with code in them.

use crate::dom::prelude::*;
use crate::logic::wording::code_spans;

/// A message, with what stands between backticks set as code.
pub fn prose(message: &str) -> Html {
    let span = |(text, is_code): (&str, bool)| {
        if is_code {
            html! { <code>{text}</code> }
        } else {
            text.into_html()
        }
    };
    code_spans(message).map(span).collect()
}
