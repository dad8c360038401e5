//! Decides what the worker does next, and what happens when it is lost. It touches no browser API.
//!
//! One request is in flight. Of the queries that each keystroke asks, only the newest of a kind waits.

use std::collections::VecDeque;
use std::mem::discriminant;
use std::sync::Arc;
use std::time::Duration;

use driftlens_model::worker::{Answer, BUILD_ID, Message, Query, Request, Unchanged};
use driftlens_model::{Input, Scenario};
use futures_channel::oneshot;

/// How long one jq expression may run. Argo CD gives it a second; a browser on a slow laptop needs more.
const EXPRESSION_LIMIT: Duration = Duration::from_secs(4);
/// How long the worker may be silent outside an expression, also while it loads.
const SILENCE_LIMIT: Duration = Duration::from_secs(60);
/// How many skipped expressions are remembered. Typing an endless one leaves a trail of them.
const MAX_SKIPPED: usize = 64;

const NOT_STARTED: &str = "The engine could not be loaded. Check the connection and try again.";
const OTHER_BUILD: &str = "The browser has cached another version of the engine. Reload with Shift held down.";
const LOST: &str = "The engine crashed or got stuck on this input and was restarted. Your text is unchanged.";

/// Whether a query keeps its place in the queue.
#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    /// It is always answered.
    Kept,
    /// A newer one of its kind that also yields takes its place.
    Yields,
}

struct Job {
    turn: Turn,
    scenario: Arc<Scenario>,
    query: Query,
    reply: oneshot::Sender<Answer>,
}

impl Job {
    fn answer(self, answer: Answer) {
        // Whoever asked may have stopped listening.
        let _ = self.reply.send(answer);
    }
}

#[derive(Default)]
enum Phase {
    #[default]
    Down,
    Starting,
    Idle,
    Busy {
        job: Job,
        running: Option<String>,
    },
}

/// What the owner of the worker must do.
#[derive(Debug, PartialEq)]
pub enum Step {
    /// End the worker, if there is one, and start another.
    Start,
    /// Post this.
    Post(Box<Request>),
}

/// The page's side of the worker protocol.
#[derive(Default)]
pub struct Supervisor {
    phase: Phase,
    waiting: VecDeque<Job>,
    revision: u32,
    last_sent: Option<Arc<Scenario>>,
    /// The expressions that took a worker down, oldest first.
    pub skip: Vec<String>,
}

impl Supervisor {
    /// Queues a query. The receiver is cancelled if a newer query takes its place.
    pub fn ask(&mut self, scenario: Arc<Scenario>, query: Query, turn: Turn) -> oneshot::Receiver<Answer> {
        if turn == Turn::Yields {
            self.waiting.retain(|job| job.turn == Turn::Kept || discriminant(&job.query) != discriminant(&query));
        }
        let (reply, receiver) = oneshot::channel();
        self.waiting.push_back(Job { turn, scenario, query, reply });
        receiver
    }

    /// Takes in a message from the worker.
    pub fn hear(&mut self, message: Message) {
        match (message, std::mem::take(&mut self.phase)) {
            (Message::Ready { build }, Phase::Starting) if build == BUILD_ID => self.phase = Phase::Idle,
            (Message::Ready { .. }, Phase::Starting) => self.refuse_all(OTHER_BUILD),
            (Message::Running(running), Phase::Busy { job, .. }) => self.phase = Phase::Busy { job, running },
            (Message::Done { revision, answer }, Phase::Busy { job, .. }) if revision == self.revision => {
                job.answer(answer);
                self.phase = Phase::Idle;
            }
            (_, phase) => self.phase = phase,
        }
    }

    /// The worker crashed, or was silent for longer than [`Self::patience`].
    pub fn lose_worker(&mut self) {
        self.last_sent = None;
        match std::mem::take(&mut self.phase) {
            Phase::Starting => self.refuse_all(NOT_STARTED),
            Phase::Busy { job, running: Some(expression) } if !self.skip.contains(&expression) => {
                self.skip.push(expression);
                let retry = self.skip.len() <= MAX_SKIPPED;
                if retry {
                    self.waiting.push_front(job);
                } else {
                    // Refusing ends the round, even if the rules hold more endless expressions than the list.
                    self.skip.drain(..MAX_SKIPPED / 2);
                    job.answer(Answer::Refused(LOST.to_owned()));
                }
            }
            Phase::Busy { job, .. } => job.answer(Answer::Refused(LOST.to_owned())),
            Phase::Down | Phase::Idle => {}
        }
    }

    /// What to do now. Ask after every other call.
    pub fn next_step(&mut self) -> Option<Step> {
        match self.phase {
            Phase::Down if !self.waiting.is_empty() => {
                self.phase = Phase::Starting;
                Some(Step::Start)
            }
            Phase::Idle => {
                let job = self.waiting.pop_front()?;
                let request = self.request_for(&job);
                self.phase = Phase::Busy { job, running: None };
                Some(Step::Post(Box::new(request)))
            }
            _ => None,
        }
    }

    /// How long to wait for the worker's next message, if one is due.
    pub fn patience(&self) -> Option<Duration> {
        match self.phase {
            Phase::Busy { running: Some(_), .. } => Some(EXPRESSION_LIMIT),
            Phase::Busy { .. } | Phase::Starting => Some(SILENCE_LIMIT),
            Phase::Down | Phase::Idle => None,
        }
    }

    fn request_for(&mut self, job: &Job) -> Request {
        self.revision = self.revision.wrapping_add(1);
        let mut scenario = Scenario::clone(&job.scenario);
        let mut unchanged = Vec::new();
        if let Some(previous) = self.last_sent.replace(job.scenario.clone()) {
            for input in Input::ALL {
                let text = job.scenario.text(input);
                let ends = Unchanged::between(input, previous.text(input), text);
                *scenario.text_mut(input) = ends.middle(text).to_owned();
                unchanged.push(ends);
            }
        }
        Request {
            build: BUILD_ID.to_owned(),
            revision: self.revision,
            scenario,
            unchanged,
            skip: self.skip.clone(),
            query: job.query.clone(),
        }
    }

    fn refuse_all(&mut self, why: &str) {
        for job in self.waiting.drain(..) {
            job.answer(Answer::Refused(why.to_owned()));
        }
    }
}

#[cfg(test)]
mod tests {
    use driftlens_model::Parts;

    use super::*;

    fn evaluate(supervisor: &mut Supervisor, rules: &str) -> oneshot::Receiver<Answer> {
        let scenario = Scenario { rules: rules.into(), live: "kind: Pod".into(), ..Scenario::default() };
        supervisor.ask(Arc::new(scenario), Query::Evaluate(Parts::default()), Turn::Yields)
    }

    fn posted(supervisor: &mut Supervisor) -> Request {
        match supervisor.next_step() {
            Some(Step::Post(request)) => *request,
            other => panic!("expected a request, got {other:?}"),
        }
    }

    fn start(supervisor: &mut Supervisor) -> Request {
        assert_eq!(supervisor.next_step(), Some(Step::Start));
        assert_eq!(supervisor.next_step(), None, "a worker loses what is posted before it is ready");
        supervisor.hear(Message::Ready { build: BUILD_ID.into() });
        posted(supervisor)
    }

    #[test]
    fn only_the_newest_evaluation_waits_and_unchanged_text_is_left_out() {
        let mut supervisor = Supervisor::default();
        let mut first = evaluate(&mut supervisor, "a");
        let revision = start(&mut supervisor).revision;
        let mut second = evaluate(&mut supervisor, "b");
        let _third = evaluate(&mut supervisor, "c");
        assert_eq!(supervisor.next_step(), None);
        supervisor.hear(Message::Done { revision, answer: Answer::Text("done".into()) });

        assert_eq!(first.try_recv(), Ok(Some(Answer::Text("done".into()))));
        assert!(second.try_recv().is_err());
        let request = posted(&mut supervisor);
        assert_eq!((request.scenario.rules.as_str(), request.scenario.live.as_str()), ("c", ""));
        assert!(request.unchanged.contains(&Unchanged { input: Input::Live, head: "kind: Pod".len(), tail: 0 }));
    }

    #[test]
    fn typing_does_not_push_out_an_evaluation_for_an_export() {
        let mut supervisor = Supervisor::default();
        let _export = supervisor.ask(Arc::default(), Query::Evaluate(Parts::ALL), Turn::Kept);
        let _typed = evaluate(&mut supervisor, "a");
        assert_eq!(start(&mut supervisor).query, Query::Evaluate(Parts::ALL));
    }

    #[test]
    fn an_answer_to_another_revision_is_dropped() {
        let mut supervisor = Supervisor::default();
        let mut answer = evaluate(&mut supervisor, "a");
        let revision = start(&mut supervisor).revision + 1;
        supervisor.hear(Message::Done { revision, answer: Answer::Text(String::new()) });
        assert_eq!(answer.try_recv(), Ok(None));
    }

    #[test]
    fn the_expression_that_took_a_worker_down_is_skipped_by_the_next() {
        let mut supervisor = Supervisor::default();
        let _answer = evaluate(&mut supervisor, "a");
        start(&mut supervisor);
        supervisor.hear(Message::Running(Some("repeat(.)".into())));
        assert_eq!(supervisor.patience(), Some(EXPRESSION_LIMIT));
        supervisor.lose_worker();

        let request = start(&mut supervisor);
        assert_eq!(request.skip, ["repeat(.)"]);
        assert_eq!(request.scenario.live, "kind: Pod", "a new worker has no text yet");
    }

    #[test]
    fn a_crash_outside_an_expression_is_not_retried() {
        let mut supervisor = Supervisor::default();
        let mut answer = evaluate(&mut supervisor, "a");
        start(&mut supervisor);
        supervisor.lose_worker();
        assert_eq!(answer.try_recv(), Ok(Some(Answer::Refused(LOST.into()))));
        assert_eq!(supervisor.next_step(), None);
    }

    #[test]
    fn a_worker_of_another_build_is_refused() {
        let mut supervisor = Supervisor::default();
        let mut answer = evaluate(&mut supervisor, "a");
        supervisor.next_step();
        supervisor.hear(Message::Ready { build: "older".into() });
        assert_eq!(answer.try_recv(), Ok(Some(Answer::Refused(OTHER_BUILD.into()))));
        assert_eq!(supervisor.next_step(), None);
    }
}
