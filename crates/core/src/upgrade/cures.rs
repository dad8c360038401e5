//! The cures for one change: those for its resources' causes, and the settings that bring the old behaviour back.
//! Each is run under both releases, and offered only if it undoes the change and makes nothing else worse.

use driftlens_manifest::parse_value;
use driftlens_model::{
    Cure, CureKind, Edit, Input, SyncStatus,
    upgrade::{CureTiming, UpgradeCure, UpgradeEffect},
};

use super::{
    Group, Side, Upgrade,
    answers::{Answer, Answers, Question, Topic},
    shift,
};
use crate::{
    read::App,
    release::{Behaviour, Restore},
    sync::options,
};

/// How many cures of one sort are run under both releases.
const MOST_TRIED: usize = 3;

const COMPARE_OPTIONS: &str = "resource.compareoptions";

/// The recommended one first.
pub(super) fn of(upgrade: &Upgrade<'_>, group: &Group) -> Vec<UpgradeCure> {
    let (question, first) = &group.shifts[0];
    if first.effect == UpgradeEffect::Better {
        return Vec::new();
    }
    let mut cures = Vec::new();
    let mut wide = Vec::new();
    match upgrade.new.answers.answer(question) {
        Some(Answer::OutOfSync | Answer::Fails) => {
            let all = shared_cures(upgrade, &upgrade.new, group).into_iter();
            let narrow;
            (wide, narrow) = all.partition(changes_whole_app);
            cures.extend(first_verified(upgrade, group, narrow));
        }
        Some(Answer::Untracked) => {
            let prune = shared_cures(upgrade, &upgrade.old, group).into_iter().find(|cure| cure.kind == CureKind::Sync);
            cures.extend(prune.map(|cure| UpgradeCure { cure, timing: CureTiming::Before }));
        }
        Some(Answer::Covered) => return Vec::from_iter(removal(upgrade, group)),
        _ => {}
    }
    let settings = group.rows.iter().filter_map(|row| restoring(upgrade, *row)).collect();
    cures.extend(first_verified(upgrade, group, settings));
    if cures.is_empty() {
        cures.extend(first_verified(upgrade, group, wide));
    }
    cures.sort_by_key(|offered| offered.cure.warning.is_some());
    if cures.is_empty() && first.effect == UpgradeEffect::Worse {
        cures.push(by_hand());
    }
    cures
}

/// Another diff strategy or sync option is a second migration on top of the upgrade, and so a last resort.
fn changes_whole_app(cure: &Cure) -> bool {
    matches!(cure.kind, CureKind::ServerSideDiff | CureKind::Setting)
        && cure.edits.iter().any(|edit| edit.place.input == Input::Rules)
}

fn first_verified(upgrade: &Upgrade<'_>, group: &Group, cures: Vec<Cure>) -> Option<UpgradeCure> {
    cures.into_iter().take(MOST_TRIED).find_map(|cure| verified(upgrade, group, cure))
}

fn untried(kind: CureKind, title: &str, summary: &str) -> Cure {
    Cure {
        kind,
        title: title.into(),
        summary: summary.into(),
        snippet: String::new(),
        edits: Vec::new(),
        status: SyncStatus::Unknown,
        verified: false,
        side_effects: String::new(),
        warning: None,
    }
}

fn by_hand() -> UpgradeCure {
    let summary = "No setting brings the old behaviour back here, and no edit that was tried undoes this.";
    UpgradeCure { cure: untried(CureKind::Manual, "Change what the reason names", summary), timing: CureTiming::Before }
}

/// The cures that each resource of a group has under one release, each made into one for them all.
fn shared_cures(upgrade: &Upgrade<'_>, side: &Side, group: &Group) -> Vec<Cure> {
    let indices = group.shifts.iter().filter_map(|(question, _)| side.answers.entry(question)?.resource);
    let mut of_resources = indices.map(|index| upgrade.trials.cures(&side.analysis, index));
    let mut shared = of_resources.next().unwrap_or_default();
    shared.retain(|cure| cure.verified);
    for cures in of_resources {
        shared.retain_mut(|cure| {
            let own = cures.iter().find(|own| own.verified && own.title == cure.title);
            own.map(|own| absorb(cure, own)).is_some()
        });
        if shared.is_empty() {
            break;
        }
    }
    shared
}

fn absorb(cure: &mut Cure, other: &Cure) {
    if cure.edits != other.edits {
        cure.edits.extend_from_slice(&other.edits);
    }
    if !cure.snippet.contains(&other.snippet) {
        cure.snippet += &other.snippet;
    }
    if cure.warning.is_none() {
        cure.warning = other.warning.clone();
    }
}

/// The cure with its timing, if it works.
fn verified(upgrade: &Upgrade<'_>, group: &Group, cure: Cure) -> Option<UpgradeCure> {
    let cured = upgrade.answers(&cure.edits, upgrade.new.release);
    // A cure for a cause has been run through the next sync and the writer's next write, and may need that sync.
    let may_sync = cure.status == SyncStatus::Synced;
    let is_undone = |question: &Question| match (&question.topic, cured.answer(question)) {
        (_, answer) if answer == upgrade.old.answers.answer(question) => true,
        (Topic::Write(_), Some(Answer::Written { .. })) => upgrade.new.answers.answer(question) == Some(&Answer::Fails),
        (Topic::Status(resource), _) if may_sync => {
            let later = Question { topic: Topic::StatusAfterSync(resource.clone()), repeat: question.repeat };
            cured.answer(&later) == Some(&Answer::Synced)
        }
        _ => false,
    };
    if !group.shifts.iter().all(|(question, _)| is_undone(question)) || harms_more(upgrade, &cured) {
        return None;
    }
    let is_safe_before = !cure.edits.is_empty()
        && worse(&upgrade.old.answers, &upgrade.answers(&cure.edits, upgrade.old.release)).next().is_none();
    let timing = if is_safe_before { CureTiming::AnyTime } else { CureTiming::After };
    Some(UpgradeCure { cure: Cure { verified: true, ..cure }, timing })
}

/// A cure may well add an option that the old release does not read.
fn worse(old: &Answers, new: &Answers) -> impl Iterator<Item = Question> + use<> {
    let worse = shift::all(old, new).into_iter().filter(|(_, shift)| shift.effect == UpgradeEffect::Worse);
    worse.map(|(question, _)| question).filter(|question| !matches!(question.topic, Topic::Setting(_)))
}

/// Whether something gets worse with a cure that does not without.
fn harms_more(upgrade: &Upgrade<'_>, cured: &Answers) -> bool {
    let Upgrade { old, new, .. } = upgrade;
    worse(&old.answers, cured).any(|question| {
        shift::of(&question, &old.answers, &new.answers).is_none_or(|shift| shift.effect != UpgradeEffect::Worse)
    })
}

/// Takes out the rules that have become redundant.
fn removal(upgrade: &Upgrade<'_>, group: &Group) -> Option<UpgradeCure> {
    let mut edits = Vec::new();
    for (question, _) in &group.shifts {
        let own = &upgrade.new.answers.entry(question)?.removal;
        if own.is_empty() {
            return None;
        }
        edits.extend_from_slice(own);
    }
    let cured = upgrade.answers(&edits, upgrade.new.release);
    if harms_more(upgrade, &cured) || group.shifts.iter().any(|(question, _)| cured.entry(question).is_some()) {
        return None;
    }
    let cure = untried(CureKind::Setting, "Take the rule out", "Only the old release needs it.");
    Some(UpgradeCure { cure: Cure { edits, verified: true, ..cure }, timing: CureTiming::After })
}

/// The setting that takes a row back, where the new release has that row.
fn restoring(upgrade: &Upgrade<'_>, row: Behaviour) -> Option<Cure> {
    let restore = row.change().restore?;
    if !upgrade.new.release.has(row) {
        return None;
    }
    let app = upgrade.new.analysis.app();
    let everywhere = "It goes into argocd-cm, and holds for all apps of this Argo CD.";
    let (snippet, edits, reach) = match restore {
        Restore::Setting(line) => {
            let snippet = format!("{line}\n");
            let edit = set_key(app, &snippet)?;
            (snippet, vec![edit], everywhere)
        }
        Restore::CompareOption(line) => {
            let (key, _) = line.split_once(':')?;
            let old = app.settings.installation.setting(COMPARE_OPTIONS).unwrap_or_default();
            let lines = old.lines().filter(|own| !own.starts_with(key)).chain([line]);
            let snippet = format!("{COMPARE_OPTIONS}: |\n{}", String::from_iter(lines.map(|own| format!("  {own}\n"))));
            let edit = set_key(app, &snippet)?;
            (snippet, vec![edit], everywhere)
        }
        Restore::SyncOption(option) => (
            format!("syncPolicy:\n  syncOptions:\n  - {option}\n"),
            options::set(app, option, true),
            "It goes into the Application.",
        ),
    };
    let cure = untried(CureKind::Setting, "Keep the old behaviour", reach);
    Some(Cure { snippet, edits, ..cure })
}

/// Puts one key, given as YAML, into argocd-cm. Nothing, where that would overwrite the user's rules.
fn set_key(app: &App, yaml: &str) -> Option<Edit> {
    let parsed = parse_value(yaml).ok()?;
    let (key, value) = parsed.entries().first()?;
    let data = app.settings.installation.config_map.as_ref();
    if let Some(node) = data.and_then(|data| data.get(&**key)) {
        return (!key.starts_with("resource.customizations")).then(|| node.set_text(value.text()));
    }
    let mut others = data.into_iter().flat_map(|data| data.values());
    let beside_others = others.find_map(|other| other.parent()?.append(yaml));
    Some(beside_others.unwrap_or_else(|| app.inputs.rules.add_document(yaml)))
}
