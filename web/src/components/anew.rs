//! Rendering that never reuses elements.

use leptos::prelude::*;

/// Renders a value from scratch whenever it changes. Leptos would otherwise update the elements that are there, and
/// an editor would carry its undo history over to another text.
pub fn anew<T: Clone + Send + Sync + 'static>(
    value: Memo<T>,
    render: impl Fn(T) -> AnyView + Clone + Send + Sync + 'static,
) -> AnyView {
    let changes = Memo::new(move |count: Option<&u32>| {
        value.track();
        count.map_or(0, |count| count.wrapping_add(1))
    });
    counted(changes, Callback::new(move |()| untrack(|| render(value.get()))))
}

/// Not generic, so that the page has this code once.
fn counted(changes: Memo<u32>, render: Callback<(), AnyView>) -> AnyView {
    view! { <For each=move || [changes.get()] key=|count| *count children=move |_| render.run(()) /> }.into_any()
}
