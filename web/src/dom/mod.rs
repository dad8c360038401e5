//! Draws what Leptos' signals hold.
//!
//! Leptos' own `view!` gives each piece of markup a type, and each type its own code to build, update and drop it.
//! For this page that was a quarter of the whole download. Here all markup has the one type [`Html`].
//!
//! Only a macro's literals are parsed as HTML. Whatever fills a hole is set as text.

mod html;
mod mounted;
mod template;
mod value;

use leptos::prelude::*;

pub use self::html::{Html, IntoHtml, NodeRef};
use self::mounted::Mounted;

/// What every file with markup needs.
pub mod prelude {
    pub use driftlens_html::html;
    pub use leptos::prelude::*;

    pub use super::{Html, IntoHtml, NodeRef, anew, effect, when};
}

/// Draws the app at the end of the body, for good.
pub fn mount(app: fn() -> Html) {
    mount_to_body(move || {
        if let Some(body) = document().body() {
            std::mem::forget(Mounted::append(app(), &body));
        }
    });
}

/// Runs after the current change, and again whenever a signal that it reads changes. All effects share this code.
pub fn effect(run: impl FnMut() + 'static) {
    fn erased(run: Box<dyn FnMut()>) {
        Effect::new(run);
    }
    erased(Box::new(run));
}

/// Content that is there while a condition holds. It is drawn once each time that the condition comes to hold.
pub fn when(holds: impl Fn() -> bool + Send + Sync + 'static, draw: impl Fn() -> Html + 'static) -> Html {
    fn erased(holds: Box<dyn Fn() -> bool + Send + Sync>, draw: Box<dyn Fn() -> Html>) -> Html {
        let holds = Memo::new(move |_| holds());
        (move || holds.get().then(|| untrack(&draw))).into_html()
    }
    erased(Box::new(holds), Box::new(draw))
}

/// Draws a value from scratch whenever it changes, so that no element carries its state over to another value.
pub fn anew<T: Clone + Send + Sync + 'static>(value: Memo<T>, draw: impl Fn(T) -> Html + Copy + 'static) -> Html {
    // A closure's content is kept only while that same closure runs again.
    (move || {
        let value = value.get();
        move || untrack(|| draw(value.clone()))
    })
    .into_html()
}
