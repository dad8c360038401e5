//! One app as it was read: its settings, and its resources.

use std::rc::Rc;

use driftlens_manifest::Value;
use driftlens_model::{Input, Place, ResourceRole, Scenario};

use super::{
    DefinitionCache, InputText, Kinds, Manifest, ManifestInput, Problem, ResourceKind, Tracking, TrackingMethod,
    annotations::{DeletePolicy, Hook},
    managed_namespace,
    pairing::{self, Pair},
    role::{Exclusions, role},
    settings::{Configuration, Settings},
    tracking::Owner,
};
use crate::{support::identity::Identity, unknown::UnknownReason};

/// A scenario's texts, parsed. They are the same for each Application in its rules.
pub(crate) struct Inputs {
    pub(crate) scenario: Scenario,
    pub(crate) rules: Rc<InputText>,
    pub(crate) configuration: Rc<Configuration>,
    pub(crate) live: Rc<ManifestInput>,
    pub(crate) desired: Rc<ManifestInput>,
    pub(crate) crds: Rc<ManifestInput>,
    pub(crate) output: InputText,
}

impl Inputs {
    pub(crate) fn text(&self, input: Input) -> &InputText {
        match input {
            Input::Rules => &self.rules,
            Input::Live => &self.live.text,
            Input::Desired => &self.desired.text,
            Input::Crds => &self.crds.text,
            Input::Output => &self.output,
        }
    }

    pub(crate) fn has_live(&self) -> bool {
        !self.scenario.live.trim().is_empty()
    }

    pub(crate) fn has_desired(&self) -> bool {
        !self.scenario.desired.trim().is_empty()
    }

    /// The Application that the user chose, then the one that the resources say they belong to.
    pub(crate) fn wanted_applications(&self) -> Vec<&str> {
        let tracking = TrackingMethod::of(&self.configuration.installation);
        let is_in_git = |live: &&Rc<Manifest>| {
            let is_it = |desired: &Rc<Manifest>| {
                desired.identity.name == live.identity.name && desired.identity.kind == live.identity.kind
            };
            self.desired.manifests.first().is_some_and(is_it)
        };
        // Live may hold other apps' resources too, so one that Git has speaks first.
        let mut manifests =
            self.live.manifests.iter().filter(is_in_git).chain(&self.live.manifests).chain(&self.desired.manifests);
        let tracked = manifests.find_map(|manifest| tracking.application_name(&manifest.object));
        [self.scenario.application.as_str()].into_iter().chain(tracked).filter(|name| !name.is_empty()).collect()
    }
}

pub(crate) struct App {
    pub(crate) inputs: Rc<Inputs>,
    pub(crate) settings: Settings,
    pub(crate) tracking: Tracking,
    /// The kinds that are known before a sync.
    pub(crate) kinds: Kinds,
    pub(crate) resources: Vec<Rc<AppResource>>,
}

/// One resource, with Git's copy of it, the cluster's, or both.
pub(crate) struct AppResource {
    pub(crate) identity: Identity,
    pub(crate) kind: ResourceKind,
    pub(crate) role: ResourceRole,
    pub(crate) live: Option<Rc<Manifest>>,
    pub(crate) desired: Option<Rc<Manifest>>,
    /// A second live copy with other contents, which is left out.
    pub(crate) other_live: Option<Rc<Manifest>>,
    /// Desired with what Argo CD adds to it. Null, where Git does not have the resource.
    pub(crate) target: Value,
    /// What the inputs leave open about it, so that it gets no verdict.
    pub(crate) doubt: Option<UnknownReason>,
}

fn object(manifest: Option<&Rc<Manifest>>) -> &Value {
    manifest.map_or(&Value::Null, |manifest| &manifest.object)
}

impl AppResource {
    fn new(pair: Pair, settings: &Settings, tracking: &Tracking, kinds: &Kinds, exclusions: &Exclusions) -> Self {
        let live = object(pair.live.as_ref());
        let desired = object(pair.desired.as_ref());
        let (mut target, owner) = match &pair.desired {
            Some(_) => (tracking.target(desired, &pair.identity, live), Owner::ThisApp),
            None => (Value::Null, tracking.owner(live, &pair.identity)),
        };
        let mut role = role(&pair, exclusions, owner == Owner::ThisApp);
        if role == ResourceRole::Extraneous
            && let Some(made_up) = managed_namespace::target(&settings.application, &pair.identity)
        {
            target = made_up;
            role = ResourceRole::Compared;
        }
        let doubt = match owner {
            Owner::Unclear(application) if role == ResourceRole::Untracked => {
                Some(UnknownReason::WhoseResource(application))
            }
            _ if role == ResourceRole::Compared => {
                settings.installation.conflict_for(&pair.identity).or_else(|| doubt_about_live(&pair))
            }
            _ => None,
        };
        let kind = kinds.of(if desired.is_null() { live } else { desired }, live);
        let Pair { identity, live, desired, other_live, .. } = pair;
        Self { identity, kind, role, live, desired, other_live, target, doubt }
    }

    /// Null, where the cluster does not have the resource.
    pub(crate) fn live_object(&self) -> &Value {
        object(self.live.as_ref())
    }

    /// Null, where Git does not have the resource.
    pub(crate) fn desired_object(&self) -> &Value {
        object(self.desired.as_ref())
    }

    /// Whether Git has it as a hook that does not meet its last run's object: that is deleted first, or has another name.
    pub(crate) fn is_hook_made_anew(&self) -> bool {
        let metadata = &self.desired_object()["metadata"];
        matches!(Hook::of(metadata), Hook::Of(_))
            && (self.identity.name.is_empty() || DeletePolicy::of(metadata).contains(&DeletePolicy::BeforeCreation))
    }

    /// Live, then desired.
    pub(crate) fn manifests(&self) -> impl Iterator<Item = &Rc<Manifest>> {
        self.live.iter().chain(&self.desired)
    }

    /// The first line of its manifest in Git, or else of the live one.
    pub(crate) fn place(&self) -> Option<Place> {
        let root = &self.desired.as_ref().or(self.live.as_ref())?.node;
        Some(root.get("kind").map_or_else(|| root.key_place(), |kind| kind.place()))
    }
}

/// Why the pasted live copy may not be the one that Argo CD compares with.
fn doubt_about_live(pair: &Pair) -> Option<UnknownReason> {
    let live = pair.live.as_ref()?;
    if pair.other_live.as_ref().is_some_and(|other| !pairing::is_newer(live, other)) {
        return Some(UnknownReason::LiveCopiesDiffer);
    }
    let [in_cluster, in_git] = [live, pair.desired.as_ref()?].map(|manifest| manifest.object["apiVersion"].text());
    (in_cluster != in_git).then(|| UnknownReason::OtherApiVersion {
        resource: pair.identity.clone().into(),
        live: in_cluster.into(),
        version: in_git.rsplit('/').next().unwrap_or_default().into(),
    })
}

/// Argo CD does not set every manifest against the live object of its name. A hook is no desired state, so an ordinary
/// resource that Git has turned into one is left over. A manifest that gets no namespace is looked for in none.
fn part_unrelated(pair: Pair, settings: &Settings, tracking: &Tracking) -> Vec<Pair> {
    let (Some(live), Some(desired)) = (&pair.live, &pair.desired) else { return vec![pair] };
    let has_become_hook = matches!(Hook::of(&desired.object["metadata"]), Hook::Of(_))
        && Hook::of(&live.object["metadata"]) == Hook::No
        && tracking.owner(&live.object, &pair.identity) == Owner::ThisApp;
    let gets_no_namespace = settings.application.lacks_namespace()
        && desired.identity.namespace.is_empty()
        && !live.identity.namespace.is_empty();
    if !has_become_hook && !gets_no_namespace {
        return vec![pair];
    }
    let identity = if gets_no_namespace { desired.identity.clone() } else { pair.identity.clone() };
    let in_git = Pair { identity, live: None, desired: Some(desired.clone()), is_repeated: false, other_live: None };
    // Where a report is read into a map by name, the one that has a status should be the one that stays.
    vec![in_git, Pair { desired: None, ..pair }]
}

impl App {
    pub(crate) fn read(inputs: Rc<Inputs>, settings: Settings, definitions: &DefinitionCache) -> Self {
        let mut kinds = Kinds::default();
        // The cluster's definitions count before Git's, and of several the first.
        for manifest in
            [&inputs.crds, &inputs.live, &inputs.desired].into_iter().flat_map(|input| &input.manifests).rev()
        {
            kinds.define(&manifest.object, definitions);
        }
        let destination = settings.application.destination_namespace();
        let pairs = if inputs.has_desired() {
            pairing::pair(&inputs.live.manifests, &inputs.desired.manifests, destination, &kinds)
        } else {
            pairing::lone(&inputs.live.manifests, destination, &kinds)
        };
        let tracking = Tracking::new(&settings, &pairs);
        let exclusions = Exclusions::new(&settings);
        let resource = |pair| Rc::new(AppResource::new(pair, &settings, &tracking, &kinds, &exclusions));
        let parted = pairs.into_iter().flat_map(|pair| part_unrelated(pair, &settings, &tracking));
        let resources = parted.map(resource).collect();
        Self { inputs, settings, tracking, kinds, resources }
    }

    /// Whether the Application in use is only the first of several. One that installs Argo CD is no rival.
    pub(crate) fn is_application_guessed(&self) -> bool {
        let is_wanted =
            self.settings.application.name().is_some_and(|name| self.inputs.wanted_applications().contains(&name));
        !is_wanted
            && self.inputs.configuration.named_applications().iter().filter(|other| !other.installs_argocd).count() > 1
    }

    /// Everything that the readers found wrong.
    pub(crate) fn problems(&self) -> impl Iterator<Item = &Problem> {
        let inputs = &*self.inputs;
        let of_texts = Input::ALL.into_iter().flat_map(|input| &inputs.text(input).problems);
        let of_manifests = [&inputs.live, &inputs.desired, &inputs.crds].into_iter().flat_map(|input| &input.problems);
        inputs.configuration.problems.iter().chain(self.settings.problems()).chain(of_texts).chain(of_manifests)
    }

    /// Why the manifests are not all that was pasted, or Argo CD would not load them.
    pub(crate) fn load_failure(&self) -> Option<UnknownReason> {
        if self.inputs.live.is_incomplete() {
            Some(UnknownReason::UnreadableManifests(Input::Live))
        } else if self.inputs.desired.is_incomplete() {
            Some(UnknownReason::UnreadableManifests(Input::Desired))
        } else if self.inputs.desired.manifests.iter().any(|manifest| manifest.has_unquoted_annotation()) {
            Some(UnknownReason::UnquotedAnnotation)
        } else {
            None
        }
    }
}
