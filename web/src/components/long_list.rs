//! A list to choose from, of which only the rows near the visible ones are drawn.

use std::rc::Rc;

use web_sys::{Element, Event};

use crate::dom::prelude::*;

/// A longer list scrolls, has a search field, and gives all rows the height `--row`.
const SHORT: usize = 8;
/// Rows come and go in blocks, so that a row with the focus stays while the list moves.
const BLOCK: usize = 12;

/// What a [`long_list`] shows. Its functions run again when a signal that they read changes.
pub struct Listing {
    /// The card's title.
    pub title: &'static str,
    /// The search field's name.
    pub search_label: &'static str,
    /// The indices of the items that match a search, in the order in which they are shown.
    pub find: Box<Find>,
    /// The `<li>` of the item at an index.
    pub item: Rc<dyn Fn(usize) -> Option<Html>>,
}

type Find = dyn Fn(&str) -> Vec<usize> + Send + Sync;

/// The card.
pub fn long_list(Listing { title, search_label, find, item }: Listing) -> Html {
    let (search, first_in_sight) = (RwSignal::new(String::new()), RwSignal::new(0_usize));
    let listed = Memo::new(move |_| find(&search.read()));
    let count = Memo::new(move |_| listed.read().len());
    let is_short = move || count.get() <= SHORT && search.read().is_empty();
    let block = move |start: usize| {
        let is_near = Memo::new(move |_| first_in_sight.get().abs_diff(start) < 2 * BLOCK);
        let (item, rows) = (item.clone(), BLOCK.min(count.get() - start));
        move || match is_near.get() {
            true => listed.read().iter().skip(start).take(rows).map(|index| item(*index)).collect(),
            false => html! { <li aria-hidden="true" prop:style=format!("height: calc({rows} * var(--row))")></li> },
        }
    };
    let blocks = move || (0..count.get()).step_by(BLOCK).map(&block).collect::<Html>();
    let on_scroll = move |event: Event| {
        let rows = event_target::<Element>(&event);
        let share = f64::from(rows.scroll_top()) / f64::from(rows.scroll_height().max(1));
        first_in_sight.set((share * count.get() as f64) as usize);
    };
    let scroller = NodeRef::new();
    let on_search = move |event| {
        search.set(event_target_value(&event));
        scroller.get::<Element>().inspect(|rows| rows.set_scroll_top(0));
        first_in_sight.set(0);
    };
    html! {
        <section class="card resource-list" class:long=move || !is_short() aria-label=title>
            <div class="card-head">
                <h2>{title}</h2>
                <span class="pill" role="status" hidden=is_short>{count}</span>
                <input type="text" aria-label=search_label placeholder="Find" hidden=is_short on:input=on_search />
            </div>
            <div class="rows" node_ref=scroller on:scroll=on_scroll><ul>{blocks}</ul></div>
            <p class="card-note" hidden=move || count.get() != 0>"None matches."</p>
        </section>
    }
}
