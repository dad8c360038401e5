//! The bar at the top. Where it lacks room, the style sheet turns the tabs and the actions into menus.

use leptos::prelude::*;

use super::examples_menu::{EXAMPLES_MENU, ExamplesMenu};
use super::recent::RecentDialog;
use super::tabs::Tabs;
use super::work_actions::UndoAndReset;
use crate::components::{Glyph, Icon};
use crate::glue;
use crate::share::{Sharing, SharingDialog};
use crate::state::use_store;

const ACTIONS_MENU: &str = "actions-menu";

/// The dialogs that the header opens. They stand outside its menus, which close under them.
#[derive(Clone, Copy, PartialEq)]
enum OpenDialog {
    Recent,
    Sharing(Sharing),
}

/// The name, the tabs, and the actions on the work as a whole.
#[component]
pub fn Header() -> impl IntoView {
    let store = use_store();
    let has_work = Memo::new(move |_| store.screen.read().has_work());
    let dialog = RwSignal::new(None);
    // Opening a code, or going back, leaves the work that is being shared.
    Effect::new(move || {
        store.scene.track();
        if matches!(dialog.get_untracked(), Some(OpenDialog::Sharing(_))) {
            dialog.set(None);
        }
    });
    let on_close = Callback::new(move |()| dialog.set(None));
    let open_dialog = move || match dialog.get()? {
        OpenDialog::Recent => Some(view! { <RecentDialog on_close /> }.into_any()),
        OpenDialog::Sharing(sharing) => Some(view! { <SharingDialog sharing on_close /> }.into_any()),
    };
    view! {
        <header class="top">
            <div class="top-row">
                <h1><span class="logo"><Icon glyph=Glyph::Lens /></span> <span class="name">"Driftlens"</span></h1>
                <Tabs />
                <Actions has_work dialog />
                <Show when=move || has_work.get()>
                    <DialogButton opens=OpenDialog::Sharing(Sharing::Share) dialog />
                </Show>
                <button class="button quiet square actions-button" aria-label="More" popovertarget=ACTIONS_MENU>
                    <Icon glyph=Glyph::More />
                </button>
            </div>
            <ExamplesMenu />
            {open_dialog}
        </header>
    }
}

#[component]
fn Actions(has_work: Memo<bool>, dialog: RwSignal<Option<OpenDialog>>) -> impl IntoView {
    let store = use_store();
    view! {
        <div class="header-actions" id=ACTIONS_MENU popover="auto">
            <Show when=move || has_work.get()>
                <UndoAndReset />
            </Show>
            <Show when=move || !store.screen.read().is_lesson()>
                <DialogButton opens=OpenDialog::Recent dialog />
                <button class="button menu-button" popovertarget=EXAMPLES_MENU>
                    "Examples" <Icon glyph=Glyph::Chevron />
                </button>
            </Show>
            // The single file has no address that another page could embed.
            <Show when=move || has_work.get() && !glue::is_single_file()>
                <DialogButton opens=OpenDialog::Sharing(Sharing::Embed) dialog />
            </Show>
            <button class="button quiet theme" title="Light or dark" on:click=|_| glue::toggle_theme()>
                <Icon glyph=Glyph::Theme />
                <span>"Switch between light and dark"</span>
            </button>
        </div>
    }
}

#[component]
fn DialogButton(opens: OpenDialog, dialog: RwSignal<Option<OpenDialog>>) -> impl IntoView {
    let (label, glyph, class) = match opens {
        OpenDialog::Recent => ("Recent", Glyph::Clock, "button quiet recent"),
        OpenDialog::Sharing(Sharing::Share) => ("Share", Glyph::Link, "button primary share"),
        OpenDialog::Sharing(Sharing::Embed) => ("Embed", Glyph::Code, "button quiet terse"),
    };
    view! {
        <button class=class title=label aria-haspopup="dialog" on:click=move |_| dialog.set(Some(opens))>
            <Icon glyph />
            <span>{label}</span>
        </button>
    }
}
