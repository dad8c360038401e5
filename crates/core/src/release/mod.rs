//! What differs between Argo CD's releases. Code asks a [`Release`] for a [`Behaviour`], and never compares versions.

pub(crate) mod stock;
mod table;

use std::fmt;

use driftlens_model::{ArgocdVersion, RequestedVersion, Scenario};

pub use self::table::{Behaviour, CHANGES};

/// One row of the table.
#[derive(Debug)]
pub struct Change {
    /// The row's name.
    pub behaviour: Behaviour,
    /// The first release with it. Where it was backported, the first of each older minor release stands before that.
    pub since: &'static [ArgocdVersion],
    /// What Argo CD does from then on, and what it did before, in Markdown.
    pub summary: &'static str,
    /// The setting that brings the old behaviour back, if there is one.
    pub restore: Option<Restore>,
    /// The file of Argo CD's repository that shows it.
    pub source: &'static str,
    /// How it is known.
    pub evidence: Evidence,
}

/// How a change is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// It was seen on running releases before and after it.
    Recorded,
    /// The old behaviour was seen, and the new one read in the source.
    RecordedBefore,
    /// It was read in the source.
    Read,
}

/// A setting that brings an old behaviour back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restore {
    /// A line of YAML for argocd-cm's `data`.
    Setting(&'static str),
    /// A line of YAML for argocd-cm's `resource.compareoptions`.
    CompareOption(&'static str),
    /// An Application's sync option.
    SyncOption(&'static str),
}

impl fmt::Display for Restore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Setting(line) => write!(f, "`{line}` in argocd-cm"),
            Self::CompareOption(line) => write!(f, "`{line}` in argocd-cm's `resource.compareoptions`"),
            Self::SyncOption(option) => write!(f, "the sync option `{option}`"),
        }
    }
}

impl Behaviour {
    /// Its row of the table.
    pub fn change(self) -> &'static Change {
        &CHANGES[self as usize]
    }
}

/// A release that answers are worked out for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Release {
    /// Its number.
    pub version: ArgocdVersion,
    /// A bit for each row of the table in which it is made to differ from the real release of that number.
    flipped: u128,
    /// Whether it comes to a cluster that was synced by a release with no stock exclusions.
    follows_one_without_exclusions: bool,
}

impl Default for Release {
    fn default() -> Self {
        Self::new(ArgocdVersion::NEWEST)
    }
}

impl Release {
    /// The release with this number.
    pub fn new(version: ArgocdVersion) -> Self {
        Self { version, flipped: 0, follows_one_without_exclusions: false }
    }

    /// The same release, where live and argocd-cm are still as another has left them.
    pub(crate) fn following(self, old: Self) -> Self {
        Self { follows_one_without_exclusions: !old.has(Behaviour::StockExclusions), ..self }
    }

    /// Whether its manifests and its chart add `resource.exclusions` to an argocd-cm that has run without.
    pub(crate) fn brings_stock_exclusions(self) -> bool {
        self.follows_one_without_exclusions && self.has(Behaviour::StockExclusions)
    }

    /// A release that never was: this one, with one row of the table the other way round.
    pub(crate) fn flipping(self, behaviour: Behaviour) -> Self {
        Self { flipped: self.flipped ^ (1 << behaviour as u32), ..self }
    }

    /// The one that a scenario asks for, or the nearest. Without a version that can be read, it is the newest.
    pub fn of(scenario: &Scenario) -> Self {
        let requested = scenario.argocd_version.parse::<RequestedVersion>();
        requested.map(|requested| Self::new(requested.nearest())).unwrap_or_default()
    }

    /// Whether it behaves so.
    pub fn has(self, behaviour: Behaviour) -> bool {
        let since = behaviour.change().since;
        let first = since.iter().find(|first| first.is_same_minor(self.version)).or(since.last());
        let is_flipped = self.flipped & (1 << behaviour as u32) != 0;
        first.is_some_and(|first| self.includes(*first)) != is_flipped
    }

    /// The rows in which another release differs from it.
    pub fn changes_to(self, other: Self) -> impl Iterator<Item = &'static Change> {
        CHANGES.iter().filter(move |change| self.has(change.behaviour) != other.has(change.behaviour))
    }

    /// What it would need to read this sync option on an Application, if it does not.
    pub(crate) fn lacks_for_application(self, option: &str) -> Option<Behaviour> {
        let needed = match option.split_once('=')?.0 {
            "ClientSideApplyMigration" => Behaviour::ClientSideApplyMigration,
            "SkipDryRunOnMissingResource" => Behaviour::ApplicationSkipsDryRun,
            "Prune" | "Delete" => Behaviour::ApplicationPruneOptions,
            _ => return None,
        };
        (!self.has(needed)).then_some(needed)
    }

    /// The same for a resource's annotation.
    pub(crate) fn lacks_for_resource(self, option: &str) -> Option<Behaviour> {
        let needed = match option {
            "ServerSideApply=false" => Behaviour::ResourceOptsOutOfServerSideApply,
            "Prune=confirm" | "Delete=confirm" => Behaviour::Confirmations,
            _ => return None,
        };
        (!self.has(needed)).then_some(needed)
    }

    /// Whether it has what a file of data says came with that version.
    pub(crate) fn includes(self, version: ArgocdVersion) -> bool {
        version <= self.version
    }

    /// The groups and kinds that the argocd-cm of a stock installation excludes.
    pub(crate) fn stock_exclusions(self) -> &'static [(&'static str, &'static str)] {
        if self.has(Behaviour::StockExclusions) { stock::EXCLUSIONS } else { &[] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_in_the_order_of_their_names_and_releases() {
        for (index, change) in CHANGES.iter().enumerate() {
            assert_eq!(change.behaviour as usize, index);
            assert!(change.since.is_sorted() && Release::default().has(change.behaviour));
        }
        assert!(CHANGES.is_sorted_by_key(|change| change.since[0]));
    }

    #[test]
    fn a_backport_counts_for_its_own_minor_release_only() {
        let has =
            |minor, patch| Release::new(ArgocdVersion::new(3, minor, patch)).has(Behaviour::RespectRestoresOtherFields);
        let answers = [has(2, 11), has(3, 12), has(3, 13), has(4, 4), has(4, 5), has(5, 0)];
        assert_eq!(answers, [false, false, true, false, true, true]);
    }
}
