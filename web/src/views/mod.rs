//! One module for each question that the page answers about a scenario.
//!
//! A view is a variant of [`View`] and a folder. Its tab, its links and its place in lessons and embeds follow.

mod applications;
mod erased;
mod sync;
mod verdict;

use crate::components::progress;
use crate::dom::prelude::*;
use crate::state::Store;

/// A question about the scenario.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum View {
    /// What is erased?
    #[default]
    Erased,
    /// Is it in sync?
    Verdict,
    /// What would a sync do?
    Sync,
    /// What does the ApplicationSet make?
    Applications,
}

/// What the page needs to know of a view.
pub struct About {
    /// Its name in links, courses and embeds.
    pub name: &'static str,
    /// What it answers.
    pub question: &'static str,
    /// A line that tells a newcomer what they see and what to do.
    pub lead: fn() -> Html,
    /// Its cards. It asks [`Store::shows`] and [`Store::can_edit`], since embeds and lessons show it too.
    pub cards: fn() -> Html,
}

impl View {
    /// Every view, in the order of the tabs.
    pub const ALL: &[Self] = &[Self::Erased, Self::Verdict, Self::Sync, Self::Applications];

    /// What the page needs to know of it.
    pub fn about(self) -> About {
        match self {
            Self::Erased => erased::ABOUT,
            Self::Verdict => verdict::ABOUT,
            Self::Sync => sync::ABOUT,
            Self::Applications => applications::ABOUT,
        }
    }

    /// Its tab's label: its question, if the header has room for that.
    pub fn label(self) -> &'static str {
        if self == Self::Applications { "ApplicationSets" } else { self.about().question }
    }

    /// The view of this name, or else the default.
    pub fn named(name: &str) -> Self {
        Self::ALL.iter().copied().find(|view| view.about().name == name).unwrap_or_default()
    }

    /// Its name in a link, which leaves the default's out.
    pub fn link_name(self) -> &'static str {
        if self == Self::default() { "" } else { self.about().name }
    }
}

/// The view that is open, with or without the scenario's title and the view's lead above it.
pub fn current_view(intro: bool) -> Html {
    let store = Store::get();
    anew(Memo::new(move |_| View::named(&store.view.read())), move |view| {
        let About { question, lead, cards, .. } = view.about();
        let title = Memo::new(move |_| match store.work.read().scenario.title.as_str() {
            "" => question.to_owned(),
            title => title.to_owned(),
        });
        let lacks_parts = move || view != View::Verdict && store.results.read().is_partial;
        let is_waiting = move || (store.stage.read().is_some() && store.busy.get()) || lacks_parts();
        html! {
            <div class="view" class:waiting=is_waiting aria-busy=move || store.busy.get().to_string()>
                {intro.then(|| html! { <div class="intro"><h2>{title}</h2> <p>{lead()}</p></div> })}
                {(view != View::Applications).then(|| applications::picker(store))}
                {cards()}
                {progress(store)}
            </div>
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_view_survives_a_link_and_an_unknown_name_gives_the_default() {
        assert!(View::ALL.iter().all(|view| View::named(view.link_name()) == *view));
        assert_eq!(View::named("from-a-newer-release"), View::default());
    }
}
