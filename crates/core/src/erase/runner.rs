//! Runs one pointer or expression on one document, within the budget of the call, and remembers the result.

use std::{cell::OnceCell, rc::Rc};

use driftlens_manifest::{Path, Text, Value};
use driftlens_model::RuleType;
use rustc_hash::FxHashSet;

use super::{pointer, replacement};
use crate::{
    cache::Cache,
    jq::{Effect, Failure, Program},
};

/// The steps of one run, plus [`STEPS_PER_NODE`]. gojq does about as many in the second that Argo CD gives it.
const STEPS_PER_RUN: u64 = 1_000_000;
const STEPS_PER_NODE: u64 = 60;
/// How far all runs of a call together may go past their steps per node, before each gets only [`STEPS_WHEN_SHORT`].
const STEPS_PER_CALL: u64 = 4 * STEPS_PER_RUN;
const STEPS_WHEN_SHORT: u64 = 5_000;

/// Compiling no more bytes than this cannot hang or fill the stack.
const LONGEST_UNOBSERVED: usize = 400;

/// What one rule did to one document.
#[derive(Debug)]
pub(crate) struct Run {
    /// It also keeps the document alive, so that its address stays its own while it is a key of the cache.
    input: Value,
    steps: u64,
    budget: u64,
    /// Of a rule that runs alone, mostly only the paths are asked for.
    output: OnceCell<Value>,
    /// The outermost removed nodes, as paths into the input.
    pub(crate) removed: Vec<Path>,
    /// The nodes that an expression changed instead of removing them.
    pub(crate) rewritten: Vec<Path>,
    /// Why the rule left the document as it was.
    pub(crate) failure: Option<Failure>,
}

/// Told each expression before it runs, and `None` afterwards.
pub(crate) type Observer = Box<dyn Fn(Option<&str>)>;

/// What a call has used up so far.
#[derive(Clone, Default)]
pub(crate) struct Spending {
    /// The expressions that reached a limit. They are not tried on further documents.
    stopped: Vec<(Text, Failure)>,
    overspent: u64,
}

#[derive(Default)]
pub(crate) struct Runner {
    programs: Cache<Text, Result<Rc<Program>, Failure>>,
    runs: Cache<(RuleType, Text, usize), Rc<Run>>,
    /// The expressions whose last run was short. The next is tried as one, and the observer is spared.
    short: FxHashSet<Text>,
    pub(crate) spending: Spending,
    /// Whether the documents are made for one comparison, so that no run on them is worth keeping.
    pub(crate) is_forgetful: bool,
    pub(crate) skipped: Vec<String>,
    pub(crate) observer: Option<Observer>,
}

fn observed<T>(observer: Option<&Observer>, expression: &str, work: impl FnOnce() -> T) -> T {
    observer.inspect(|observer| observer(Some(expression)));
    let result = work();
    observer.inspect(|observer| observer(None));
    result
}

impl Runner {
    /// Starts the next call.
    pub(crate) fn turn(&mut self) {
        self.programs.turn();
        self.runs.turn();
        self.short.clear();
        self.spending = Spending::default();
    }

    pub(crate) fn compile(&mut self, expression: &Text) -> Result<Rc<Program>, Failure> {
        if self.skipped.iter().any(|skipped| **skipped == **expression) {
            return Err(Failure::Limit("it ran past the limit on time or memory, and is now skipped".into()));
        }
        let observer = self.observer.as_ref().filter(|_| expression.len() > LONGEST_UNOBSERVED);
        let compile = || observed(observer, expression, || Program::compile(expression).map(Rc::new));
        self.programs.get_or(expression.clone(), compile)
    }

    fn budget(&self, document: &Value) -> u64 {
        let base = if self.spending.overspent < STEPS_PER_CALL { STEPS_PER_RUN } else { STEPS_WHEN_SHORT };
        base + STEPS_PER_NODE * u64::from(document.weight())
    }

    /// The values that an expression selects, for a check that explains it.
    pub(crate) fn values(&mut self, expression: &str, document: &Value) -> Option<Vec<Value>> {
        let steps = STEPS_WHEN_SHORT + STEPS_PER_NODE * u64::from(document.weight());
        self.compile(&expression.into()).ok()?.values(document, steps)
    }

    /// A manager's name needs both sides of a comparison, and does nothing here.
    pub(crate) fn run(&mut self, rule_type: RuleType, text: &Text, document: &Value) -> Rc<Run> {
        let budget = self.budget(document);
        let finish = |result, steps| Rc::new(Run::new(document, result, steps, budget));
        let stop = self.spending.stopped.iter().find(|(stopped, _)| stopped == text).map(|(_, why)| why.clone());
        let program = match rule_type {
            RuleType::JqPathExpression => match stop.clone().map_or_else(|| self.compile(text), Err) {
                Ok(program) => Some(program),
                Err(failure) => return finish(Err(failure), 0),
            },
            RuleType::JsonPointer => None,
            RuleType::ManagedFieldsManager => return finish(Ok(Effect::Remove(Vec::new())), 0),
        };
        let mut work = || match &program {
            Some(program) if let Some(effect) = program.shortcut(document) => finish(Ok(effect), 0),
            Some(program) => {
                let unobserved = self.short.remove(text).then(|| program.run(document, STEPS_WHEN_SHORT));
                let (result, steps) = unobserved
                    .filter(|(result, _)| !matches!(result, Err(Failure::Limit(_))))
                    .unwrap_or_else(|| observed(self.observer.as_ref(), text, || program.run(document, budget)));
                self.short.extend((steps < STEPS_WHEN_SHORT).then(|| text.clone()));
                finish(result, steps)
            }
            None => finish(Ok(Effect::Remove(pointer::resolve(document, text).into_iter().collect())), 0),
        };
        let is_valid =
            |run: &Rc<Run>| run.budget == budget || (run.steps < run.budget.min(budget) && !run.is_unknown());
        let run = match document.identity().filter(|_| !self.is_forgetful) {
            Some(identity) => self.runs.valid_or((rule_type, text.clone(), identity), is_valid, work),
            None => work(),
        };
        self.spending.overspent +=
            run.steps.saturating_sub(STEPS_WHEN_SHORT + STEPS_PER_NODE * u64::from(document.weight()));
        if let Some(failure @ Failure::Limit(_)) = &run.failure {
            self.spending.stopped.push((text.clone(), failure.clone()));
        }
        run
    }
}

impl Run {
    fn new(input: &Value, result: Result<Effect, Failure>, steps: u64, budget: u64) -> Self {
        let (removed, rewritten) = (Vec::new(), Vec::new());
        let mut run =
            Self { input: input.clone(), steps, budget, output: OnceCell::new(), removed, rewritten, failure: None };
        match result {
            Ok(Effect::Remove(removed)) => run.removed = removed,
            Ok(Effect::Replace(output)) => {
                (run.removed, run.rewritten) = replacement::changes(input, &output);
                run.output = output.into();
            }
            Err(failure) => run.failure = Some(failure),
        }
        run
    }

    /// The document afterwards.
    pub(crate) fn output(&self) -> &Value {
        self.output.get_or_init(|| self.input.without_paths(&self.removed))
    }

    /// The run of a rule that is known to remove these outermost nodes.
    pub(crate) fn removing(input: &Value, removed: Vec<Path>) -> Self {
        Self::new(input, Ok(Effect::Remove(removed)), 0, 0)
    }

    /// Whether what Argo CD would make of this rule is not known.
    pub(crate) fn is_unknown(&self) -> bool {
        self.failure.as_ref().is_some_and(|failure| !matches!(failure, Failure::Error(_)))
    }
}
