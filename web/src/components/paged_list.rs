//! A list to choose from, a page at a time.

use leptos::prelude::*;

use super::Icon;

/// How many items a page has.
const PAGE: usize = 10;

/// What a [`paged_list`] shows. Its functions run again when a signal that they read changes.
pub struct Listing {
    /// The card's title.
    pub title: &'static str,
    /// The search field's name.
    pub search_label: &'static str,
    /// The indices of the items that match a search, in the order in which they are shown.
    pub find: Callback<String, Vec<usize>>,
    /// The `<li>` of the item at an index.
    pub item: Callback<usize, Option<AnyView>>,
}

/// The card. A long list gets a search field.
pub fn paged_list(Listing { title, search_label, find, item }: Listing) -> AnyView {
    let (search, wanted_page) = (RwSignal::new(String::new()), RwSignal::new(0_usize));
    let listed = Memo::new(move |_| find.run(search.get()));
    let last_page = move || listed.read().len().saturating_sub(1) / PAGE;
    let page = move || wanted_page.get().min(last_page());
    let is_short = move || listed.read().len() <= PAGE && search.read().is_empty();
    let items = move || {
        listed.read().iter().skip(page() * PAGE).take(PAGE).filter_map(|index| item.run(*index)).collect::<Vec<_>>()
    };
    let range = move || match listed.read().len() {
        0 => "None matches".to_owned(),
        all => format!("{}–{} of {all}", page() * PAGE + 1, all.min((page() + 1) * PAGE)),
    };
    // The pages form a ring, so that neither button is ever disabled under the keyboard's focus.
    let turn = move |label: &'static str, icon: Icon, forward: bool| {
        let turn = move |_| wanted_page.set((page() + if forward { 1 } else { last_page() }) % (last_page() + 1));
        view! { <button class="button small square" aria-label=label on:click=turn>{icon.view()}</button> }.into_any()
    };
    let on_search = move |event| {
        search.set(event_target_value(&event));
        wanted_page.set(0);
    };
    view! {
        <section class="card resource-list" aria-label=title>
            <div class="card-head">
                <h2>{title}</h2>
                <input type="text" aria-label=search_label placeholder="Find" hidden=is_short on:input=on_search />
            </div>
            <ul>{items}</ul>
            <div class="resource-pages" hidden=is_short>
                <p role="status">{range}</p>
                {turn("Previous page", Icon::Back, false)}
                {turn("Next page", Icon::Next, true)}
            </div>
        </section>
    }
    .into_any()
}
