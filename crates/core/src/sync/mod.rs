//! What would a sync do? It takes the cluster from one state to the next, task by task.

pub(crate) mod application_set;
mod cluster;
pub(crate) mod data_loss;
mod health;
pub(crate) mod hooks;
pub(crate) mod needs;
mod next_status;
pub(crate) mod obstacles;
pub(crate) mod options;
pub(crate) mod order;
mod respect;
pub(crate) mod retry;
pub(crate) mod self_heal;
mod write;
mod write_input;

use std::rc::Rc;

use driftlens_model::{PlanStep, StepKind};

use self::write_input::WriteInput;
pub(crate) use self::{
    cluster::ClusterState,
    next_status::next_status,
    write::{WriteCache, Written},
    write_input::ApplyOptions,
};
use crate::{compare::ComparedApp, erase::Runner, read::DefinitionCache};

pub(crate) struct SyncOutcome {
    /// The tasks, in order.
    pub(crate) steps: Vec<PlanStep>,
    /// For each resource, its write. One that Argo CD does not apply has none.
    pub(crate) writes: Vec<Option<Rc<Written>>>,
    pub(crate) after: ClusterState,
}

impl SyncOutcome {
    /// Syncs a cluster that is in the state `before`. A task that fails leaves the state as it is. The later ones are
    /// still worked out, so that one report shows every refusal. Only automated sync prunes without being asked.
    pub(crate) fn new(
        compared: &ComparedApp,
        before: ClusterState,
        runner: &Runner,
        cache: &WriteCache,
        definitions: &DefinitionCache,
    ) -> Self {
        let app = &compared.app;
        let steps = if app.inputs.has_desired() { order::steps(compared, |_| None) } else { Vec::new() };
        let prunes = options::prunes_automatically(app);
        let mut writes = vec![None; app.resources.len()];
        let mut state = before;
        for step in &steps {
            let Some(index) = step.resource else { continue };
            if step.does == StepKind::Prune {
                if prunes
                    && !step.stays
                    && options::prune_setting(&app.settings.application, &app.resources[index]).is_none()
                {
                    state.delete(index);
                }
            } else if writes[index].is_none() {
                let input = Rc::new(WriteInput::new(compared, index, &state));
                let written = runner.budget.cached(cache, input, |input| Rc::new(Written::new(input.clone(), runner)));
                state.store(index, &written, definitions);
                writes[index] = Some(written);
            }
        }
        Self { steps, writes, after: state }
    }
}
