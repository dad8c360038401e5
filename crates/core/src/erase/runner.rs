//! Runs one pointer or expression on one document.

use std::{cell::RefCell, rc::Rc};

use driftlens_jq::{Effect, Failure, Limit, Outcome, Program};
use driftlens_manifest::{Path, Text, Value};
use driftlens_model::RuleType;
use rustc_hash::FxHashSet;

use super::{
    Budget,
    budget::{SHORT_RUN_STEPS, short_limit},
    pointer, replacement,
};
use crate::support::cache::{Cache, CacheEvent, Fingerprint, hash};

/// Compiling no more bytes than this cannot hang or fill the stack.
const LONGEST_UNOBSERVED: usize = 400;

/// What one rule did to one document.
#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    /// The outermost removed nodes.
    pub(crate) removed: Vec<Path>,
    /// The nodes that an expression changed instead of removing them.
    pub(crate) rewritten: Vec<Path>,
    /// The document afterwards, if that is not just the old one without `removed`.
    pub(super) replacement: Option<Value>,
    /// Why the rule left the document as it was.
    pub(crate) failure: Option<Failure>,
}

impl Run {
    fn new(input: &Value, result: Result<Effect, Failure>) -> Self {
        match result {
            Ok(Effect::Remove(removed)) => Self::removing(removed),
            Ok(Effect::Replace(output)) => {
                let (removed, rewritten) = replacement::changes(input, &output);
                Self { removed, rewritten, replacement: Some(output), failure: None }
            }
            // What an expression has computed from a Secret's value could not be recognised and masked later.
            Err(Failure::Error(error)) if input["kind"].text() == "Secret" => {
                Self { failure: Some(Failure::Error(error.without_values())), ..Self::default() }
            }
            Err(failure) => Self { failure: Some(failure), ..Self::default() },
        }
    }

    pub(super) fn removing(removed: Vec<Path>) -> Self {
        Self { removed, ..Self::default() }
    }

    /// The document afterwards, given the one that it ran on.
    pub(crate) fn output(&self, input: &Value) -> Value {
        self.replacement.clone().unwrap_or_else(|| input.without_paths(&self.removed))
    }

    /// Whether what is left is no object any more.
    pub(crate) fn destroys_document(&self) -> bool {
        self.removed.iter().chain(&self.rewritten).any(|path| path.is_empty())
    }

    pub(crate) fn changes_something(&self) -> bool {
        !self.removed.is_empty() || !self.rewritten.is_empty()
    }

    /// Whether what Argo CD would make of this rule is not known.
    pub(crate) fn is_unknown(&self) -> bool {
        self.failure.as_ref().is_some_and(|failure| !matches!(failure, Failure::Error(_)))
    }
}

impl Fingerprint for Text {
    fn fingerprint(&self) -> u64 {
        hash(self)
    }
}

impl Fingerprint for (Text, Value) {
    fn fingerprint(&self) -> u64 {
        hash((&self.0, self.1.fingerprint()))
    }
}

/// Told each expression before it runs, and `None` afterwards.
pub(crate) type Observer = Box<dyn Fn(Option<&str>)>;

#[derive(Default)]
pub(crate) struct Runner {
    pub(crate) budget: Budget,
    programs: Cache<Text, Result<Rc<Program>, Failure>>,
    /// The runs that took many steps, with those steps. Editing one rule does not repeat the others.
    long_runs: Cache<(Text, Value), (Rc<Run>, u64)>,
    /// The expressions whose last run was quick. The next is tried as one, which spares the observer.
    quick: RefCell<FxHashSet<Text>>,
    /// The expressions that took a worker down.
    pub(crate) skipped: Vec<String>,
    pub(crate) observer: Option<Observer>,
}

impl Runner {
    pub(crate) fn notify(&self, event: CacheEvent) {
        self.programs.notify(event);
        self.long_runs.notify(event);
        self.quick.borrow_mut().clear();
    }

    fn observed<T>(&self, expression: &str, work: impl FnOnce() -> T) -> T {
        let Some(observer) = &self.observer else { return work() };
        observer(Some(expression));
        let result = work();
        observer(None);
        result
    }

    /// Argo CD compiles the text `del(` + expression + `)`.
    pub(crate) fn compile(&self, expression: &str) -> Result<Rc<Program>, Failure> {
        if self.skipped.iter().any(|skipped| skipped == expression) {
            return Err(Failure::Limit(Limit::Watchdog));
        }
        if expression.trim().is_empty() {
            return Err(Failure::Invalid("it is empty".into()));
        }
        let compile = || Program::compile(&format!("del({expression})")).map(Rc::new);
        self.programs.get_or(expression.into(), |_| {
            if expression.len() > LONGEST_UNOBSERVED { self.observed(expression, compile) } else { compile() }
        })
    }

    /// The values that an expression selects, for a check that explains it.
    pub(crate) fn values(&self, expression: &str, document: &Value) -> Option<Vec<Value>> {
        self.compile(expression).ok()?.values(document, short_limit(document))
    }

    /// A manager's name needs both sides of a comparison, and does nothing here.
    pub(crate) fn run(&self, rule_type: RuleType, text: &str, document: &Value) -> Rc<Run> {
        match rule_type {
            RuleType::JsonPointer => Rc::new(Run::removing(Vec::from_iter(pointer::resolve(document, text)))),
            RuleType::JqPathExpression => self.run_expression(text, document),
            RuleType::ManagedFieldsManager => Rc::default(),
        }
    }

    fn run_expression(&self, expression: &str, document: &Value) -> Rc<Run> {
        let program = match self.compile(expression) {
            Ok(program) => program,
            Err(failure) => return Rc::new(Run::new(document, Err(failure))),
        };
        if let Some(effect) = program.shortcut(document) {
            return Rc::new(Run::new(document, Ok(effect)));
        }
        let key = (Text::from(expression), document.clone());
        let has_long_limit = !self.budget.is_exhausted();
        let known = if has_long_limit { self.long_runs.get(&key) } else { None };
        let (run, steps) = known.unwrap_or_else(|| {
            let Outcome { result, steps } = self.run_program(&program, expression, document);
            let run = Rc::new(Run::new(document, result));
            if has_long_limit && steps >= SHORT_RUN_STEPS {
                self.long_runs.insert(key, (run.clone(), steps));
            }
            (run, steps)
        });
        self.budget.spend(steps.saturating_sub(short_limit(document)));
        run
    }

    fn run_program(&self, program: &Program, expression: &str, document: &Value) -> Outcome {
        let was_quick = self.quick.borrow().contains(expression);
        if was_quick {
            let outcome = program.run(document, SHORT_RUN_STEPS);
            if !matches!(outcome.result, Err(Failure::Limit(_))) {
                return outcome;
            }
        }
        let outcome = self.observed(expression, || program.run(document, self.budget.limit(document)));
        if outcome.steps < SHORT_RUN_STEPS {
            self.quick.borrow_mut().insert(expression.into());
        } else {
            self.quick.borrow_mut().remove(expression);
        }
        outcome
    }
}
