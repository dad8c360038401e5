//! The questions that the page answers about a scenario.

/// One view of the scenario. Its tab, its links and its place in lessons and embeds follow from a variant here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ViewName {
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

impl ViewName {
    /// Every view, in the order of the tabs.
    pub const ALL: [Self; 4] = [Self::Erased, Self::Verdict, Self::Sync, Self::Applications];

    /// The view of this name, or else the default.
    pub fn parse(name: &str) -> Self {
        Self::ALL.into_iter().find(|view| view.as_str() == name).unwrap_or_default()
    }

    /// Its name in links, courses and embeds.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Erased => "erased",
            Self::Verdict => "verdict",
            Self::Sync => "sync",
            Self::Applications => "applications",
        }
    }

    /// Its name in a link that would open `usual` without one: nothing, if that is this view.
    pub fn in_link(self, usual: Self) -> &'static str {
        if self == usual { "" } else { self.as_str() }
    }

    /// What it answers.
    pub fn question(self) -> &'static str {
        match self {
            Self::Erased => "What is erased?",
            Self::Verdict => "Is it in sync?",
            Self::Sync => "What would a sync do?",
            Self::Applications => "What does the ApplicationSet make?",
        }
    }

    /// Its tab's label: its question, if the header has room for that.
    pub fn label(self) -> &'static str {
        if self == Self::Applications { "ApplicationSets" } else { self.question() }
    }

    /// Whether it sets Git against the cluster.
    pub fn compares(self) -> bool {
        matches!(self, Self::Verdict | Self::Sync)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_view_survives_a_link_and_an_unknown_name_gives_the_default() {
        for view in ViewName::ALL {
            assert_eq!(ViewName::parse(view.in_link(ViewName::default())), view);
        }
        assert_eq!(ViewName::parse("from-a-newer-release"), ViewName::default());
    }
}
