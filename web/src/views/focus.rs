//! The resource whose details a view shows, and the list to choose it from.

use driftlens_model::Report;
use leptos::prelude::*;

use crate::components::LongList;
use crate::logic::focus::Focus;
use crate::logic::names;
use crate::state::{Store, use_store};

/// Gives the indices of a view's resources that match a search, the most urgent first.
type Listing = fn(&Report, &str) -> Vec<usize>;

/// A view's choice among its resources. The view provides it as context.
#[derive(Clone, Copy)]
pub struct Focused {
    /// The index of the resource in focus.
    pub index: Memo<Option<usize>>,
    store: Store,
    listing: Listing,
    count: Memo<usize>,
    /// The last focus, with the store's generation at that time. Pasting other manifests ends it.
    last: RwSignal<Option<(u32, Focus)>>,
}

impl Focused {
    /// Keeps a resource in focus, and has the engine work out its details, for as long as the calling view lives.
    pub fn provide(store: Store, listing: Listing) -> Self {
        let last = RwSignal::new(None::<(u32, Focus)>);
        let listed = Memo::new(move |_| listing(&store.shown(), ""));
        let focus = Memo::new(move |_| {
            let generation = store.generation.get();
            let earlier = last.get().filter(|(then, _)| *then == generation).map(|(_, focus)| focus);
            Some((generation, Focus::following(earlier.as_ref(), &store.shown(), &listed.read())?))
        });
        let index = Memo::new(move |_| focus.get().map(|(_, focus)| focus.index));
        Effect::new(move || {
            let now = focus.get();
            if now != last.get_untracked() {
                last.set(now);
            }
            if let Some(index) = index.get_untracked() {
                store.want_parts(|parts| parts.focus = Some(index));
            }
        });
        let focused = Self { index, store, listing, count: Memo::new(move |_| listed.read().len()), last };
        provide_context(focused);
        focused
    }

    /// Moves the focus.
    pub fn choose(self, index: usize) {
        let generation = self.store.generation.get_untracked();
        self.last.set(Focus::on(&self.store.shown(), index).map(|focus| (generation, focus)));
    }
}

/// The view's resources, if it has several.
#[component]
pub fn ResourceList(
    /// Draws what is said about the resource at an index.
    badges: fn(usize) -> AnyView,
) -> impl IntoView {
    let store = use_store();
    let focused: Focused = expect_context();
    let find = Callback::new(move |search: String| (focused.listing)(&store.shown(), &search));
    let item = Callback::new(move |index| view! { <ResourceButton index>{badges(index)}</ResourceButton> }.into_any());
    view! {
        <Show when=move || { focused.count.get() > 1 }>
            <LongList title="Resources" search_label="Find a resource" find item />
        </Show>
    }
}

#[component]
fn ResourceButton(index: usize, children: Children) -> impl IntoView {
    let store = use_store();
    let focused: Focused = expect_context();
    let name = Memo::new(move |_| {
        let report = store.shown();
        report.resources.get(index).map(|resource| names::of_resource(&report, resource))
    });
    view! {
        <button
            aria-current=move || (focused.index.get() == Some(index)).then_some("true")
            on:click=move |_| focused.choose(index)
        >
            <span class="resource-name" title=move || name.get()>{move || name.get()}</span>
            " "
            <span class="resource-badges">{children()}</span>
        </button>
    }
}
