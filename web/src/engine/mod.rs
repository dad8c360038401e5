//! The engine as the page sees it: a worker with a watchdog, behind one asynchronous call.

mod supervisor;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use driftlens_model::worker::{Answer, Message, Query, Stage};
use driftlens_model::{Scenario, worker};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::Worker;

pub use self::supervisor::Turn;
use self::supervisor::{Step, Supervisor};
use crate::glue;

/// A handle on the one worker.
#[derive(Clone)]
pub struct Engine {
    inner: Rc<RefCell<Inner>>,
    stage: WriteSignal<Option<Stage>>,
}

#[derive(Default)]
struct Inner {
    supervisor: Supervisor,
    worker: Option<Worker>,
    watchdog: Option<TimeoutHandle>,
}

impl Engine {
    /// One that keeps this signal at what the worker is at. The worker starts with the first query.
    pub fn new(stage: WriteSignal<Option<Stage>>) -> Self {
        Self { inner: Rc::default(), stage }
    }

    /// The worker's answer, or nothing if a newer query of the same kind took this one's place.
    pub async fn ask(self, scenario: Arc<Scenario>, query: Query, turn: Turn) -> Option<Answer> {
        let answer = self.inner.borrow_mut().supervisor.ask(scenario, query, turn);
        if self.take_step() {
            self.wind_watchdog();
        }
        answer.await.ok()
    }

    /// The expressions that took a worker down and are no longer run.
    pub fn skipped(&self) -> Vec<String> {
        self.inner.borrow().supervisor.skip.clone()
    }

    /// Replaces [`Self::skipped`].
    pub fn set_skipped(&self, expressions: Vec<String>) {
        self.inner.borrow_mut().supervisor.skip = expressions;
    }

    /// Ends the worker if it has nothing to do. The next query starts another.
    pub fn rest(&self) {
        let is_awaited = self.inner.borrow().supervisor.patience().is_some();
        if !is_awaited {
            self.lose_worker();
        }
    }

    /// Does what the supervisor asks for, and tells whether there was anything.
    fn take_step(&self) -> bool {
        let Some(step) = self.inner.borrow_mut().supervisor.next_step() else { return false };
        let done = match step {
            Step::Start => self.start_worker(),
            Step::Post(request) => {
                let worker = self.inner.borrow().worker.clone();
                worker.map_or(Err(JsValue::NULL), |worker| {
                    worker.post_message(&js_sys::Uint8Array::from(&*worker::to_json(&request)))
                })
            }
        };
        if done.is_err() {
            self.lose_worker();
        }
        true
    }

    fn start_worker(&self) -> Result<(), JsValue> {
        self.end_worker();
        let hearing = self.clone();
        let losing = self.clone();
        let on_message = Closure::<dyn Fn(Vec<u8>)>::new(move |bytes: Vec<u8>| hearing.hear(&bytes));
        let on_error = Closure::<dyn Fn()>::new(move || losing.lose_worker());
        let worker = glue::start_worker(on_message.into_js_value(), on_error.into_js_value())?;
        self.inner.borrow_mut().worker = Some(worker);
        Ok(())
    }

    fn end_worker(&self) {
        if let Some(worker) = self.inner.borrow_mut().worker.take() {
            worker.set_onmessage(None);
            worker.set_onerror(None);
            worker.terminate();
        }
    }

    fn hear(&self, bytes: &[u8]) {
        // Only a worker of another build says what cannot be read.
        let message = worker::from_json(bytes).unwrap_or(Message::Ready { build: String::new() });
        match message {
            Message::At(stage) => self.stage.set(Some(stage)),
            Message::Done { .. } => self.stage.set(None),
            _ => {}
        }
        self.inner.borrow_mut().supervisor.hear(message);
        self.take_step();
        self.wind_watchdog();
    }

    fn lose_worker(&self) {
        self.end_worker();
        self.inner.borrow_mut().supervisor.lose_worker();
        self.take_step();
        self.wind_watchdog();
    }

    fn wind_watchdog(&self) {
        let mut inner = self.inner.borrow_mut();
        if let Some(watchdog) = inner.watchdog.take() {
            watchdog.clear();
        }
        let engine = self.clone();
        let patience = inner.supervisor.patience();
        inner.watchdog = patience.and_then(|limit| set_timeout_with_handle(move || engine.lose_worker(), limit).ok());
    }
}
