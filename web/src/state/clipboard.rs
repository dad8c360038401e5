//! Copying, with a way out where the browser forbids it.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Notice, Store};
use crate::glue;

/// Puts text on the clipboard and tells whether that worked. If not, the text is shown to be copied by hand.
pub async fn put(store: Store, text: String) -> bool {
    let copied = glue::copy_text(&text).await.is_ok();
    if !copied {
        store.uncopied.set(Some(text));
    }
    copied
}

/// Copies, and says so. `what` follows the word "Copied".
pub fn copy(store: Store, what: &str, text: String) {
    let message = format!("Copied {what}.");
    spawn_local(async move {
        if put(store, text).await {
            store.notify(Notice::Done(message));
        }
    });
}
