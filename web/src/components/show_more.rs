//! The button below a list that is drawn in part.

use crate::dom::prelude::*;

/// Doubles the limit with each click. It is there only while the list is longer than that.
pub fn show_more(length: usize, limit: RwSignal<usize>) -> Option<Html> {
    let left = length.saturating_sub(limit.get());
    (left != 0).then(|| {
        html! { <button class="link more" on:click=move |_| *limit.write() *= 2>"Show more (" {left} " left)"</button> }
    })
}
