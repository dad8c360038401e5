//! Two panes, and the divider that shares out the room between them.

use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::html;
use leptos::prelude::*;

use crate::logic::layout::{self, SHARES};
use crate::state::{Store, use_store};

/// How the second pane follows the first.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    /// To its right.
    Across,
    /// Below it.
    Down,
}

/// What a [`Split`] and its [`Divider`] have in common.
#[derive(Clone, Copy)]
pub struct SplitSpec {
    name: &'static str,
    label: &'static str,
    direction: Direction,
    usual_share: u8,
}

impl SplitSpec {
    /// The user's share for the first pane is stored under `name`. Until there is one, it is `usual_share` percent.
    pub const fn new(name: &'static str, label: &'static str, direction: Direction, usual_share: u8) -> Self {
        Self { name, label, direction, usual_share }
    }

    fn share(self, store: Store) -> u8 {
        store.layout.read().share(self.name).unwrap_or(self.usual_share)
    }
}

/// Its children are a pane, a [`Divider`] and a pane, or else one pane alone.
#[component]
pub fn Split(spec: SplitSpec, children: Children) -> impl IntoView {
    let store = use_store();
    let tracks = move || {
        let share = spec.share(store);
        format!("minmax(var(--least-first), {share}fr) auto minmax(var(--least-second), {}fr)", 100 - share)
    };
    let class = if spec.direction == Direction::Across { "split across" } else { "split down" };
    view! { <div class=class style=("--tracks", tracks)>{children()}</div> }
}

/// How much of a split lies before the pointer, in percent.
fn share_at(pointer: &PointerEvent, split: &web_sys::Element, direction: Direction) -> f64 {
    let area = split.get_bounding_client_rect();
    match direction {
        Direction::Across => 100.0 * (f64::from(pointer.client_x()) - area.left()) / area.width(),
        Direction::Down => 100.0 * (f64::from(pointer.client_y()) - area.top()) / area.height(),
    }
}

/// Moves with the pointer or the arrow keys. A double click or Enter puts it back.
#[component]
pub fn Divider(spec: SplitSpec) -> impl IntoView {
    let store = use_store();
    let divider = NodeRef::<html::Div>::new();
    let resize_and_save = move |share| {
        store.resize(spec.name, share);
        store.save_layout();
    };
    let on_key = move |event: KeyboardEvent| {
        if let Some(share) = layout::share_after_key(&event.key(), spec.share(store), spec.usual_share) {
            event.prevent_default();
            resize_and_save(share);
        }
    };
    let grab = move |event: PointerEvent| {
        if let Some(divider) = divider.get() {
            event.prevent_default();
            // It fails only for a pointer that has gone already.
            let _ = divider.set_pointer_capture(event.pointer_id());
        }
    };
    let drag = move |event: PointerEvent| {
        if let Some(divider) = divider.get()
            && divider.has_pointer_capture(event.pointer_id())
            && let Some(split) = divider.parent_element()
        {
            store.resize(spec.name, share_at(&event, &split, spec.direction));
        }
    };
    view! {
        <div
            class="divider"
            role="separator"
            tabindex="0"
            aria-label=spec.label
            aria-orientation=if spec.direction == Direction::Across { "vertical" } else { "horizontal" }
            aria-valuemin=SHARES.start().to_string()
            aria-valuemax=SHARES.end().to_string()
            aria-valuenow=move || spec.share(store).to_string()
            node_ref=divider
            on:keydown=on_key
            on:pointerdown=grab
            on:pointermove=drag
            on:pointerup=move |_| store.save_layout()
            on:dblclick=move |_| resize_and_save(f64::from(spec.usual_share))
        ></div>
    }
}
