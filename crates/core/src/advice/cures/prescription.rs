//! What a cure changes, in a form in which those of several resources can be merged.

use driftlens_manifest::{Node, Source, scalar_to_yaml};
use driftlens_model::{CureKind, Edit, Input, apply_edits};
use similar::DiffTag;

use crate::{
    read::{
        App,
        annotations::{self, COMPARE_OPTIONS},
        settings::edit::{self, ListEnd, NewEntry},
    },
    support::text_diff,
    sync::options::{self, RESPECT},
};

const SERVER_SIDE_DIFF: &str = "ServerSideDiff=true";
const WITH_WEBHOOKS: &str = "IncludeMutationWebhook=true";

#[derive(Clone, Default)]
pub(super) struct Prescription {
    pub(super) git_edits: Vec<Edit>,
    /// Edits to the rules that are there.
    pub(super) rule_edits: Vec<Edit>,
    pub(super) entries: Vec<NewEntry>,
    pub(super) entries_go: ListEnd,
    pub(super) settings: Vec<Setting>,
}

/// An option of the Application or of argocd-cm.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Setting {
    ServerSideDiff,
    ServerSideDiffWithWebhooks,
    Respect,
    NoRespect,
    IgnoreAggregatedRoles,
    TrackByAnnotation,
}

impl Prescription {
    pub(super) fn in_git(git_edits: Vec<Edit>) -> Self {
        Self { git_edits, ..Self::default() }
    }

    pub(super) fn setting(setting: Setting) -> Self {
        Self { settings: vec![setting], ..Self::default() }
    }

    /// The rules' text afterwards. Two changes may need the same missing key, so each is made in the text that the one
    /// before has left, which `read` reads.
    pub(super) fn rules_text(&self, app: &App, read: impl Fn(&str) -> App) -> String {
        let original = &app.inputs.scenario.rules;
        let mut text = apply_edits(original, Input::Rules, &self.rule_edits);
        let mut change = |edits_for: &dyn Fn(&App) -> Vec<Edit>| {
            let edits = if text == *original { edits_for(app) } else { edits_for(&read(&text)) };
            text = apply_edits(&text, Input::Rules, &edits);
        };
        if !self.entries.is_empty() {
            change(&|app| vec![edit::add_entries(&self.entries, self.entries_go, &app.settings, &app.inputs.rules)]);
        }
        for setting in &self.settings {
            change(&|app| setting.edits(app));
        }
        text
    }
}

/// The edits that turn a text into another, line by line.
pub(super) fn edits_between(source: &Source, new: &str) -> Vec<Edit> {
    let old_lines = Vec::from_iter(source.text().split_inclusive('\n'));
    let new_lines = Vec::from_iter(new.split_inclusive('\n'));
    let mut edits = Vec::new();
    let mut start = 0;
    for operation in text_diff::operations(&old_lines, &new_lines) {
        let (tag, old, new) = operation.as_tag_tuple();
        let end = start + old_lines[old].iter().map(|line| line.len()).sum::<usize>();
        if tag != DiffTag::Equal {
            edits.push(Edit { place: source.place(start..end), text: new_lines[new].concat() });
        }
        start = end;
    }
    edits
}

impl Setting {
    pub(super) fn kind(self) -> CureKind {
        match self {
            Self::ServerSideDiff | Self::ServerSideDiffWithWebhooks => CureKind::ServerSideDiff,
            _ => CureKind::Setting,
        }
    }

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::ServerSideDiff => "Turn on server-side diff",
            Self::ServerSideDiffWithWebhooks => "Turn on server-side diff, with webhooks",
            Self::Respect => "Turn on `RespectIgnoreDifferences`",
            Self::NoRespect => "Turn off `RespectIgnoreDifferences`",
            Self::IgnoreAggregatedRoles => "Ignore aggregated roles in argocd-cm",
            Self::TrackByAnnotation => "Track by annotation",
        }
    }

    pub(super) fn snippet(self) -> String {
        let annotation = |options: &str| format!("metadata:\n  annotations:\n    {COMPARE_OPTIONS}: {options}\n");
        match self {
            Self::ServerSideDiff => annotation(SERVER_SIDE_DIFF),
            Self::ServerSideDiffWithWebhooks => annotation(&format!("{SERVER_SIDE_DIFF},{WITH_WEBHOOKS}")),
            Self::Respect => format!("syncPolicy:\n  syncOptions:\n  - {RESPECT}\n"),
            Self::NoRespect => format!("# remove {RESPECT} from syncOptions\n"),
            Self::IgnoreAggregatedRoles => "resource.compareoptions: |\n  ignoreAggregatedRoles: true\n".into(),
            Self::TrackByAnnotation => "application.resourceTrackingMethod: annotation\n".into(),
        }
    }

    /// What else it changes, as sentences.
    pub(super) fn reach(self) -> &'static str {
        match self {
            Self::ServerSideDiff | Self::ServerSideDiffWithWebhooks => {
                "The annotation goes on the Application, and changes how all its resources are compared."
            }
            Self::Respect => {
                "`RespectIgnoreDifferences` keeps a sync from undoing it, and holds for all the app's rules."
            }
            Self::NoRespect => "A sync then also writes Git's values over the fields that rules ignore.",
            Self::IgnoreAggregatedRoles => "It hides the rules of every aggregated role, in all apps of this Argo CD.",
            Self::TrackByAnnotation => {
                "It goes into argocd-cm and holds for all apps of this Argo CD. Sync each of them once afterwards."
            }
        }
    }

    fn edits(self, app: &App) -> Vec<Edit> {
        match self {
            Self::ServerSideDiff => Vec::from_iter(add_compare_options(app, &[SERVER_SIDE_DIFF])),
            Self::ServerSideDiffWithWebhooks => {
                Vec::from_iter(add_compare_options(app, &[SERVER_SIDE_DIFF, WITH_WEBHOOKS]))
            }
            Self::Respect if app.settings.application.has_option(RESPECT) => Vec::new(),
            Self::Respect => options::set(app, RESPECT, true),
            Self::NoRespect => options::set(app, RESPECT, false),
            Self::IgnoreAggregatedRoles => {
                let key = "resource.compareoptions";
                let old = app.settings.installation.setting(key).unwrap_or_default();
                let others = old.lines().filter(|line| !line.starts_with("ignoreAggregatedRoles"));
                let lines = others.chain(["ignoreAggregatedRoles: true"]).map(|line| format!("{line}\n"));
                vec![self.set_key(app, key, &lines.collect::<String>())]
            }
            Self::TrackByAnnotation => vec![self.set_key(app, "application.resourceTrackingMethod", "annotation")],
        }
    }

    fn set_key(self, app: &App, key: &str, text: &str) -> Edit {
        let data = app.settings.installation.config_map.as_ref();
        if let Some(node) = data.and_then(|data| data.get(key)) {
            return node.set_text(text);
        }
        let mut others = data.into_iter().flat_map(|data| data.values());
        let beside_others = others.find_map(|other| other.parent()?.append(&self.snippet()));
        beside_others.unwrap_or_else(|| app.inputs.rules.add_document(&self.snippet()))
    }
}

/// Where only a part of an Application was pasted, the controller's own setting has the same effect.
fn add_compare_options(app: &App, wanted: &[&str]) -> Option<Edit> {
    let application = &app.settings.application;
    let is_replaced = |own: &str| wanted.iter().any(|option| options::name(option) == options::name(own));
    let kept = annotations::values(application.metadata(), COMPARE_OPTIONS).filter(|own| !is_replaced(own));
    let text = Vec::from_iter(kept.chain(wanted.iter().copied())).join(",");
    let spec = application.written_spec().filter(|spec| spec.key() == "spec");
    if let Some(document) = spec.as_ref().or(application.metadata.as_ref()).and_then(Node::parent) {
        return annotations::annotate(&document, COMPARE_OPTIONS, &text);
    }
    let document = if application.spec.is_none() {
        let annotation = format!("{COMPARE_OPTIONS}: {}", scalar_to_yaml(&text.as_str().into()));
        format!(
            "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata:\n  annotations:\n    {annotation}\nspec: {{}}\n"
        )
    } else {
        "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: argocd-cmd-params-cm\ndata:\n  controller.diff.server.side: \"true\"\n".into()
    };
    Some(app.inputs.rules.add_document(&document))
}
