//! The button below a list that is drawn in part.

use crate::dom::prelude::*;

/// Doubles the limit with each click. It is there only while the list is longer than that.
pub fn show_more(length: usize, limit: RwSignal<usize>) -> Option<Html> {
    show_more_of(length.saturating_sub(limit.get()), limit, 2)
}

/// Multiplies the limit with each click, while any items are left out.
pub fn show_more_of(left: usize, limit: RwSignal<usize>, factor: usize) -> Option<Html> {
    let raise = move |_| *limit.write() *= factor;
    (left != 0).then(|| html! { <button class="link more" on:click=raise>"Show more (" {left} " left)"</button> })
}
