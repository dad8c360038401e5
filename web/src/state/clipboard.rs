//! Copying, with a way out where the browser forbids it.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Notice, Store};
use crate::glue;

impl Store {
    /// Puts text on the clipboard and tells whether that worked. If not, the text is shown to be copied by hand.
    pub async fn put_on_clipboard(self, text: String) -> bool {
        let is_copied = glue::copy_text(&text).await.is_ok();
        if !is_copied {
            self.set.uncopied.set(Some(text));
        }
        is_copied
    }

    /// Copies, and says so. `what` follows the word "Copied".
    pub fn copy(self, what: &str, text: String) {
        let message = format!("Copied {what}.");
        spawn_local(async move {
            if self.put_on_clipboard(text).await {
                self.notify(Notice::Done(message));
            }
        });
    }

    /// Takes away the text that was to be copied by hand.
    pub fn dismiss_uncopied(self) {
        self.set.uncopied.set(None);
    }
}
