//! What `diff` and `plan` share: they answer for one Application, and the rules may hold several.

use driftlens_core::Engine;
use driftlens_model::Parts;

use crate::evaluation::{Evaluation, name_choices};
use crate::input::LoadedScenario;
use crate::status::ExitStatus;

/// Among more Applications than this, the user is asked to choose without each being tried.
const MAX_APPLICATIONS_TRIED: usize = 100;

/// The evaluation for the Application that the manifests belong to. Where nothing says which that is, each is tried,
/// and the answer stands only if `status` is the same for all.
pub fn evaluate(loaded: LoadedScenario, parts: Parts, status: fn(&Evaluation) -> ExitStatus) -> Evaluation {
    let engine = &mut Engine::with_secret_values();
    let whole = Evaluation::new(engine, loaded, parts);
    let names = whole.report.application_names.clone();
    let is_open = names.len() > 1 && whole.loaded.scenario.application.is_empty() && whole.report.app.is_some();
    if !is_open {
        return whole;
    }
    let in_use = whole.report.application_in_use.clone().unwrap_or_default();
    let mut loaded = whole.loaded;
    let mut statuses = Vec::new();
    if whole.report.application_is_guessed && names.len() <= MAX_APPLICATIONS_TRIED {
        for name in &names {
            let tried = evaluate_for(engine, loaded, name, Parts { cures: false, app_cure: false, ..parts });
            statuses.push(status(&tried));
            loaded = tried.loaded;
        }
    }
    let all_agree = statuses.first().is_some_and(|first| statuses.iter().all(|status| status == first));
    let mut evaluation = evaluate_for(engine, loaded, &in_use, parts);
    if whole.report.application_is_guessed && !all_agree {
        let message =
            format!("the rules hold {} Applications, and nothing says whose manifests these are", names.len());
        evaluation.errors.push(evaluation.loaded.error(message).with_advice(&name_choices(&names)));
    }
    evaluation
}

fn evaluate_for(engine: &mut Engine, mut loaded: LoadedScenario, application: &str, parts: Parts) -> Evaluation {
    loaded.scenario.application = application.to_owned();
    Evaluation::new(engine, loaded, parts)
}

/// There is nothing to compare or to sync without desired manifests.
pub fn require_desired(evaluation: &mut Evaluation) {
    if evaluation.report.app.is_none() {
        let error = evaluation.loaded.error("there are no desired manifests");
        evaluation.errors.push(error.with_advice("Give them with `--desired FILE`, or under a scenario's `desired`."));
    } else {
        evaluation.require_resources_in_files();
    }
}
