//! The frame around the views.

use leptos::prelude::*;

use crate::components::{Banners, CopyByHand, Footer, Header, Toast};
use crate::state::saving::Restored;
use crate::state::{Store, files};
use crate::views::erased::ErasedView;

/// The whole page.
#[component]
pub fn App(saved: Restored) -> impl IntoView {
    let store = Store::start(saved);
    provide_context(store);
    files::catch_stray_drops(store);
    view! {
        <Header />
        <main>
            <Banners />
            <ErasedView />
            <Toast />
            <CopyByHand />
        </main>
        <Footer />
    }
}
