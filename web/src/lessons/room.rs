//! How the room did.

use driftlens_model::course::Room;
use leptos::prelude::*;

use crate::components::{Glyph, Icon};
use crate::glue;
use crate::logic::wording;
use crate::state::use_store;

/// A table for each course whose answers were opened.
#[component]
pub fn Rooms() -> impl IntoView {
    let store = use_store();
    move || store.rooms().into_iter().map(|room| view! { <RoomCard room /> }).collect_view()
}

#[component]
fn RoomCard(room: Room) -> impl IntoView {
    let store = use_store();
    let about = format!("{} · {}", room.title, wording::count(room.learners.len(), "learner"));
    let table = room.to_html();
    // Without a byte order mark, Excel would not read the names as UTF-8.
    let download = move |_| glue::download(&format!("{}-room.csv", room.course), &format!("\u{feff}{}", room.to_csv()));
    window().scroll_to_with_x_and_y(0.0, 0.0);
    view! {
        <section class="card room" aria-label="How the room did">
            <div class="room-head">
                <div>
                    <h3>"How the room did"</h3>
                    <p class="hint">{about}</p>
                </div>
                <button class="button" on:click=download><Icon glyph=Glyph::Download /> "Download as CSV"</button>
                <button class="button quiet" on:click=move |_| store.clear_rooms()>"Clear"</button>
            </div>
            <div inner_html=table></div>
        </section>
    }
}
