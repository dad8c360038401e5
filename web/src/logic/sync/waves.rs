//! A sync's steps, as phases and waves.

use driftlens_model::{DefaultWaves, Phase, PlanStep, Report, StepKind};

/// The steps of each phase. They come in Argo CD's order already.
pub fn phases(steps: &[PlanStep]) -> impl Iterator<Item = (Phase, &[PlanStep])> {
    steps.chunk_by(|one, next| one.phase == next.phase).filter_map(|steps| Some((steps.first()?.phase, steps)))
}

/// The steps of each wave of one phase.
pub fn waves(steps: &[PlanStep]) -> impl Iterator<Item = (i64, &[PlanStep])> {
    steps.chunk_by(|one, next| one.wave == next.wave).filter_map(|steps| Some((steps.first()?.wave, steps)))
}

/// Whether the order says more than any one resource does: there are several waves, and nothing to compare.
pub fn leads(report: &Report) -> bool {
    let steps = report.plan.as_ref().map_or(&[][..], |plan| &plan.steps);
    waves(steps).nth(1).is_some() && report.resources.iter().all(|it| it.live.is_none() || it.desired.is_none())
}

/// The waves that a profile would give, if the report has them.
pub fn defaults(report: &Report) -> Option<&DefaultWaves> {
    report.plan.as_ref()?.default_waves.as_ref()
}

/// A phase's name, and when it runs.
pub fn about(phase: Phase) -> (&'static str, &'static str) {
    match phase {
        Phase::PreSync => ("PreSync", "first"),
        Phase::Sync => ("Sync", "the resources"),
        Phase::PostSync => ("PostSync", "once healthy"),
        Phase::SyncFail => ("SyncFail", "on failure"),
    }
}

/// Whether the next wave starts without waiting for anything in this one to be healthy.
pub fn is_unawaited(wave: &[PlanStep]) -> bool {
    wave.iter().all(|step| !step.is_awaited && step.does != StepKind::Prune)
}

/// A word for a step that is no plain apply.
pub fn tag(step: &PlanStep) -> Option<&'static str> {
    match step.does {
        StepKind::Apply => None,
        StepKind::Hook => Some("hook"),
        StepKind::Prune if step.stays => Some("stays"),
        StepKind::Prune => Some("prune"),
        StepKind::CreateNamespace => Some("if missing"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::fixtures::{report, step};

    #[test]
    fn the_same_wave_in_two_phases_is_two_waves() {
        let steps = [(Phase::PreSync, 0), (Phase::Sync, 0), (Phase::Sync, 0), (Phase::Sync, 5)]
            .map(|(phase, wave)| step(phase, wave, StepKind::Apply));
        let sizes = |steps| waves(steps).map(|(wave, steps)| (wave, steps.len())).collect::<Vec<_>>();
        let picture: Vec<_> = phases(&steps).map(|(phase, steps)| (phase, sizes(steps))).collect();
        assert_eq!(picture, [(Phase::PreSync, vec![(0, 1)]), (Phase::Sync, vec![(0, 2), (5, 1)])]);
    }

    #[test]
    fn the_order_leads_only_with_several_waves() {
        let of = |waves: [i64; 2]| report(vec![], waves.map(|wave| step(Phase::Sync, wave, StepKind::Apply)).into());
        assert!(leads(&of([0, 1])));
        assert!(!leads(&of([0, 0])));
    }

    #[test]
    fn one_health_check_or_prune_holds_a_wave() {
        let loose = |does| PlanStep { is_awaited: false, ..step(Phase::Sync, 0, does) };
        assert!(is_unawaited(&[loose(StepKind::Apply)]));
        assert!(!is_unawaited(&[loose(StepKind::Prune)]));
        assert!(!is_unawaited(&[loose(StepKind::Apply), step(Phase::Sync, 0, StepKind::Apply)]));
    }
}
