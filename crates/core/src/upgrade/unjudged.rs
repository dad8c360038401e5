//! What the inputs leave open, as sentences. None of it may pass for "nothing gets worse".

use driftlens_manifest::Value;
use driftlens_model::{Input, MINOR_RELEASES, RequestedVersion, ResourceRole};
use rustc_hash::FxHashSet;

use super::{
    answers::{Answer, Answers, TRACKING_ID, Topic},
    shift,
};
use crate::{
    read::App,
    release::Behaviour,
    support::words::{code, count},
};

/// How many resources of one Application are named with their reason.
const MOST_NAMED: usize = 20;

pub(super) fn of_versions(versions: [RequestedVersion; 2]) -> Vec<String> {
    let [oldest, .., newest] = MINOR_RELEASES.map(|known| known.default.minor_name());
    let describe = |version: RequestedVersion| {
        let nearest = version.nearest();
        format!(
            "Driftlens knows Argo CD {oldest} to {newest}, and {version} is not among those. {nearest} stands in for it, so what differs between those two is not known."
        )
    };
    versions.into_iter().filter(|version| !version.is_known()).map(describe).collect()
}

pub(super) fn assumptions(app: &App) -> Vec<String> {
    let sentence = if app.settings.installation.config_map.is_none() {
        "argocd-cm was not given, so it is taken to be the stock one of each release."
    } else if app.settings.installation.is_config_map_whole {
        "argocd-cm is taken to stay as it was given, except that it gains the `resource.exclusions` of 3.0 if it has none."
    } else {
        "The keys of argocd-cm that were not given are taken to be the stock ones of each release."
    };
    vec![sentence.into()]
}

pub(super) fn of_scenario(app: &App) -> Vec<String> {
    let inputs = &app.inputs;
    let mut open = Vec::new();
    if app.settings.is_incomplete || inputs.text(Input::Rules).is_unreadable {
        open.push("Some of the rules cannot be read or worked out.".into());
    }
    open.extend(app.load_failure().map(|reason| reason.to_string()));
    if inputs.configuration.sets().any(|set| !set.idle.is_empty() || !set.problems.is_empty()) {
        open.push("Not all generators of an ApplicationSet could be run, so it may make other Applications.".into());
    }
    if !inputs.has_desired() {
        return open;
    }
    let wanted = &inputs.scenario.application;
    match app.settings.application.name() {
        None => open.push(
            "No Application with a name was given, so its sync options and its tracking marks are not known.".into(),
        ),
        Some(name) if app.is_application_guessed() || (!wanted.is_empty() && wanted != name) => {
            open.push(format!("Nothing says whose manifests these are. They were judged as those of {}.", code(name)));
        }
        Some(_) => {}
    }
    open
}

/// Where the old release would track by label and live shows that it does not, argocd-cm says more than was given.
pub(super) fn of_tracking(old: &App) -> Option<String> {
    let installation = &old.settings.installation;
    if installation.is_config_map_whole
        || installation.release.has(Behaviour::TrackingByAnnotation)
        || installation.setting("application.resourceTrackingMethod").is_some()
    {
        return None;
    }
    let is_annotated = |object: &Value| object["metadata"]["annotations"].get(TRACKING_ID).is_some();
    let mut compared = old.resources.iter().filter(|resource| resource.role == ResourceRole::Compared);
    compared.find(|resource| is_annotated(resource.live_object()) && !is_annotated(&resource.target))?;
    Some(format!(
        "Live has the tracking annotation, which Argo CD {} sets only if argocd-cm asks for it. So what the change of \
         tracking does is left out: add argocd-cm, or check the old version.",
        installation.release.version
    ))
}

/// `given` is the app as it came, unless its manifests are another Application's.
pub(super) fn of_missing_inputs(given: Option<&App>) -> Option<String> {
    let sentences = match given.map(|app| (app.inputs.has_desired(), app.inputs.has_live())) {
        Some((true, true)) => return None,
        Some((true, false)) => {
            "There is no live manifest, so the cluster was taken to be as a first sync by the old release leaves it. \
             That shows what Git alone causes. It cannot show what others have written, or what is left over: \
             add the output of `kubectl get -o yaml --show-managed-fields`."
        }
        _ => {
            "There is no desired manifest. That shows which rules and options change their meaning, and no verdict \
             and no sync: add the rendered manifests, and the live ones."
        }
    };
    Some(sentences.into())
}

/// The resources that have no answer under one of the releases, each once.
pub(super) fn of_answers(old: &Answers, new: &Answers) -> Vec<String> {
    let mut seen = FxHashSet::default();
    let mut open = Vec::new();
    for answers in [new, old] {
        for question in &answers.questions {
            let Some(entry) = answers.entry(question) else { continue };
            let is_never_compared = matches!(question.topic, Topic::Status(_))
                && [old, new].iter().all(|side| side.answer(question) == Some(&Answer::Fails));
            if let Some(detail) = &entry.detail
                && (entry.answer == Answer::Undecided || is_never_compared)
            {
                let name = shift::name(&question.topic);
                if seen.insert(name.clone()) {
                    open.push(format!("{name}: {detail}"));
                }
            }
        }
    }
    if open.len() > MOST_NAMED {
        let left = count(open.len() - MOST_NAMED, "more resource");
        open.truncate(MOST_NAMED);
        open.push(format!("{left} could not be judged either."));
    }
    open
}
