//! What the panes show: their sizes, what is pointed at, and places to bring into sight.

use driftlens_model::{Input, Place};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Store;
use super::store::set_if_changed;
use crate::glue;
use crate::logic::spotlight::Pointed;
use crate::logic::view_name::ViewName;

const LAYOUT_KEY: &str = "layout";

/// A place to bring into sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reveal {
    /// Where the cursor goes.
    pub place: Place,
    /// Whether all of it is selected.
    pub select: bool,
}

impl Store {
    /// Lights up what belongs to the thing that the pointer or the keyboard is on.
    pub fn point_at(self, pointed: Option<Pointed>) {
        set_if_changed(self.set.pointed, pointed);
    }

    /// Puts the cursor at a place, if there is one, and brings it into sight.
    pub fn reveal(self, place: Option<Place>) {
        if let Some(place) = place {
            self.start_revealing(Reveal { place, select: false });
        }
    }

    /// Notes that an editor has brought the place into sight.
    pub fn end_revealing(self) {
        self.set.revealing.set(None);
    }

    /// Gives a pane the whole workbench, or with none shows all panes again.
    pub fn maximise(self, pane: Option<&'static str>) {
        set_if_changed(self.set.maximised, pane);
    }

    /// Gives the first pane of a split this share of it.
    pub fn resize(self, split: &str, percent: f64) {
        self.set.layout.write().resize(split, percent);
    }

    /// Keeps the panes' sizes for the next visit.
    pub fn save_layout(self) {
        let json = glue::json(&*self.layout.read_untracked());
        spawn_local(async move {
            // Sizes are not worth a banner.
            let _ = self.save_record(LAYOUT_KEY, Some(json)).await;
        });
    }

    pub(super) fn restore_layout(self) {
        spawn_local(async move {
            if let Some(layout) = self.load_json(LAYOUT_KEY).await {
                self.set.layout.set(layout);
            }
        });
    }

    pub(super) fn start_revealing(self, reveal: Reveal) {
        if self.maximised.get_untracked() != Some(reveal.place.input.key()) {
            self.maximise(None);
        }
        let lacks_editor = self.view.get_untracked() == ViewName::Applications && reveal.place.input != Input::Rules;
        if lacks_editor && !self.is_embed() {
            self.switch_view(ViewName::Sync);
        }
        self.set.revealing.set(Some(reveal));
    }
}
