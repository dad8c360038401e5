//! What is known about one difference, in the terms that the table asks for.

use driftlens_manifest::Value;
use serde::Deserialize;

use super::looks;
use crate::support::{
    identity::Identity,
    route::{Hop, ItemKey, Route},
    words::unquoted,
};

/// Finding the added items of a list costs its length squared.
const LONGEST_LIST: usize = 128;

/// Something that the engine can tell about a difference. docs/causes.md says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Sign {
    // Of the two values.
    OnlyLive,
    OnlyGit,
    GitSets,
    AddsItems,
    Placeholder,
    Order,
    Zero,
    Random,
    Masked,
    Times,
    SameImage,
    NewerImage,
    InMetadata,
    // Of the schema and the rules.
    UnknownField,
    Default,
    LikelyDefault,
    Respelling,
    CustomKind,
    NoDefinition,
    Tracking,
    MadeByRule,
    // Of the last-applied copy.
    GitChanged,
    LiveAsApplied,
    UnmarkedCopy,
    AsApplied,
    // Of managedFields.
    AsAppliedByArgocd,
    ArgocdOwns,
    NeverSent,
    FirstGeneration,
    BesideGitChange,
    Reordered,
    OtherWriter,
    WritesStatus,
    Scaled,
    WholeList,
    ListExplained,
    // Of the resource and the app.
    Missing,
    Extraneous,
    AppliedByArgocd,
    MadeByController,
    UnlikeSiblings,
    OtherApplication,
    PatchedByPolicy,
    Helm,
    SameRevision,
    NewRevision,
    BesideRandomSecret,
    TextOnly,
}

impl Sign {
    /// What it adds to an explanation.
    pub(super) fn clue(self) -> Option<&'static str> {
        match self {
            Self::Scaled => Some("It wrote through the `scale` subresource."),
            Self::AsAppliedByArgocd => Some("The last-applied copy equals Git, and nobody else wrote there."),
            Self::ArgocdOwns => Some("Argo CD itself applied the live value, and nobody else wrote there."),
            Self::NeverSent => Some("Argo CD has no record of applying it."),
            Self::FirstGeneration => Some("The `spec` has not changed since it was created, so nobody removed it."),
            Self::BesideGitChange => {
                Some("Git has changed another field too, though a removal by hand looks the same.")
            }
            Self::NewRevision => {
                Some("The last sync was of another revision, though a removal by hand looks the same.")
            }
            Self::SameRevision => Some("The Application's status says that this revision was synced already."),
            Self::Reordered => Some("Only the order differs, and a reordering by hand looks the same."),
            Self::WholeList => Some("It owns the whole list, so a change that Git made there looks the same."),
            Self::UnlikeSiblings => Some("The app's other resources have a last-applied copy, and this one has none."),
            Self::UnmarkedCopy => Some("That copy lacks Argo CD's mark, so it may also be from a `kubectl apply`."),
            Self::WritesStatus => Some("It also writes the resource's status."),
            Self::PatchedByPolicy => Some("Kyverno's annotation of its last patches names the field."),
            Self::Masked => Some("The values are masked, so one that was changed on purpose looks the same."),
            Self::Times => Some("Both values are times."),
            Self::Random => Some("Both values look random."),
            Self::BesideRandomSecret => Some("A Secret of this app differs in that way."),
            _ => None,
        }
    }
}

pub(super) struct Facts<'a> {
    pub(super) resource: &'a Identity,
    /// Live and Git's, as far as they are known.
    pub(super) objects: [&'a Value; 2],
    /// The resources that point at this one.
    pub(super) neighbours: &'a [Identity],
    /// Empty, where it is about the whole resource.
    pub(super) route: &'a Route,
    /// The managers other than Argo CD that wrote the live value.
    pub(super) writers: Vec<&'a str>,
    /// The live value as text, and the names of the added items. A map or list that Git lacks is here as JSON.
    pub(super) values: Vec<String>,
    /// The list items that live has and Git lacks.
    pub(super) added: Vec<Route>,
    signs: Vec<Sign>,
}

impl<'a> Facts<'a> {
    pub(super) fn new(resource: &'a Identity, objects: [&'a Value; 2], route: &'a Route) -> Self {
        let mut facts = Self {
            resource,
            objects,
            route,
            neighbours: &[],
            writers: Vec::new(),
            values: Vec::new(),
            added: Vec::new(),
            signs: Vec::new(),
        };
        facts.note(Sign::Helm, objects.into_iter().any(has_helm_labels));
        facts.note(Sign::InMetadata, route.0.iter().any(|hop| hop.key() == Some("metadata")));
        facts
    }

    pub(super) fn has(&self, sign: Sign) -> bool {
        self.signs.contains(&sign)
    }

    pub(super) fn note(&mut self, sign: Sign, holds: bool) {
        if holds {
            self.signs.push(sign);
        }
    }

    /// Notes all that the two values show. One that a side lacks is null.
    pub(super) fn compare(&mut self, live: &Value, in_git: &Value) {
        let added = self.added_items(live, in_git);
        let keeps_items = in_git.items().len() + added.len() == live.items().len();
        let is_only_live = (in_git.is_null() && !live.is_null()) || (!added.is_empty() && keeps_items);
        self.note(Sign::OnlyLive, is_only_live);
        self.note(Sign::AddsItems, is_only_live && !added.is_empty());
        self.note(Sign::OnlyGit, live.is_null());
        self.note(Sign::GitSets, in_git.has_members() || (in_git.is_scalar() && !in_git.is_null()));
        self.note(Sign::Placeholder, looks::is_placeholder(in_git) && !looks::is_placeholder(live));
        self.note(Sign::Zero, looks::is_zero(in_git));
        self.note(Sign::Random, looks::are_random(live, in_git));
        self.note(Sign::Masked, looks::are_masked(live, in_git));
        self.note(Sign::Times, looks::is_time(live.text()) && looks::is_time(in_git.text()));
        if self.route.0.last().and_then(Hop::key) == Some("image") {
            self.note(Sign::SameImage, looks::is_same_image(live.text(), in_git.text()));
            self.note(Sign::NewerImage, looks::is_newer_image(live.text(), in_git.text()));
        }
        let names = added.iter().flat_map(|(_, item)| [*item, &item["name"], &item["key"]]);
        let scalars = names.chain([live]).filter(|value| value.is_scalar() && !value.is_null());
        self.values = scalars.map(unquoted).collect();
        if in_git.is_null() && live.has_members() {
            self.values.push(live.to_string());
        }
        self.added = added.into_iter().map(|(route, _)| route).collect();
    }

    fn added_items<'v>(&self, live: &'v Value, in_git: &Value) -> Vec<(Route, &'v Value)> {
        if in_git.is_null() && !live.is_null() && self.route.0.last().is_some_and(|hop| hop.key().is_none()) {
            return vec![(self.route.clone(), live)];
        }
        if live.items().is_empty() || live.items().len().max(in_git.items().len()) > LONGEST_LIST {
            return Vec::new();
        }
        let mut added = Vec::new();
        for (key, item) in ItemKey::all(live).iter().zip(live.items()) {
            if let Some(key) = key
                && !in_git.items().iter().any(|own| key.picks(own))
            {
                added.push((Route([&self.route.0[..], &[Hop::Item(key.clone())]].concat()), item));
            }
        }
        added
    }
}

pub(super) fn has_helm_labels(object: &Value) -> bool {
    let labels = &object["metadata"]["labels"];
    ["app.kubernetes.io/managed-by", "heritage"].iter().any(|key| labels[*key].text() == "Helm")
        || ["helm.sh/chart", "chart"].iter().any(|key| labels.get(key).is_some())
}
