//! A list to choose from, of which only the rows near the visible ones are drawn.

use std::ops::Range;

use leptos::html;
use leptos::prelude::*;

/// A longer list has a search field.
const SHORT: usize = 8;
/// Rows come and go this many at a time. The style sheet shows no more than that at once.
const BLOCK: usize = 12;

/// The rows to draw: the block of the first one in sight, and a block on either side.
fn rows_near(first_in_sight: usize, count: usize) -> Range<usize> {
    let block = first_in_sight / BLOCK;
    let end = count.min((block + 2) * BLOCK);
    end.min(block.saturating_sub(1) * BLOCK)..end
}

/// The list. Every row has the height `--row`.
#[component]
pub fn LongList(
    title: &'static str,
    /// The search field's name.
    search_label: &'static str,
    /// Gives the indices of the items that match a search, in the order in which they are shown.
    find: Callback<String, Vec<usize>>,
    /// Draws the button of the item at an index.
    item: Callback<usize, AnyView>,
) -> impl IntoView {
    let search = RwSignal::new(String::new());
    let first_in_sight = RwSignal::new(0);
    let listed = Memo::new(move |_| find.run(search.get()));
    let count = Memo::new(move |_| listed.read().len());
    let is_short = Memo::new(move |_| count.get() <= SHORT && search.read().is_empty());
    let drawn = Memo::new(move |_| rows_near(first_in_sight.get(), count.get()));
    let drawn_items = move || listed.read().get(drawn.get()).unwrap_or_default().to_vec();
    let room_for = |rows: usize| format!("calc({rows} * var(--row))");

    let scroller = NodeRef::<html::Div>::new();
    let on_scroll = move |_| {
        if let Some(scroller) = scroller.get() {
            let share = f64::from(scroller.scroll_top()) / f64::from(scroller.scroll_height().max(1));
            first_in_sight.set((share * count.get() as f64) as usize);
        }
    };
    let on_search = move |event| {
        search.set(event_target_value(&event));
        first_in_sight.set(0);
        if let Some(scroller) = scroller.get() {
            scroller.set_scroll_top(0);
        }
    };
    view! {
        <section class="resource-list" aria-label=title>
            <div class="toolbar" hidden=move || is_short.get()>
                <h3>{title}</h3>
                <span class="pill" role="status">{move || count.get()}</span>
                <input type="text" aria-label=search_label placeholder="Find" on:input=on_search />
            </div>
            <div class="rows" node_ref=scroller on:scroll=on_scroll>
                <ul
                    style:padding-top=move || room_for(drawn.read().start)
                    style:padding-bottom=move || room_for(count.get().saturating_sub(drawn.read().end))
                >
                    <For each=drawn_items key=|index| *index let:index>
                        <li>{item.run(index)}</li>
                    </For>
                </ul>
            </div>
            <p class="card-note" hidden=move || count.get() != 0>"None matches."</p>
        </section>
    }
}
