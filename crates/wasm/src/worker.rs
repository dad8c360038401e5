//! The worker's side of the conversation in [`driftlens_model::worker`].

use std::mem;
use std::rc::Rc;

use driftlens_core::Engine;
use driftlens_model::worker::{Answer, BUILD_ID, Message, Request, RequestHeader, from_json, to_json};
use driftlens_model::{MAX_INPUT_BYTES, Scenario};

use crate::answer::answer;
use crate::folder::{HeldFolder, Post};

/// About what the engine needs for each byte of its inputs.
const ROOM_PER_BYTE: usize = 20;

/// Answers requests with one engine, so that each keystroke reuses what the last one worked out.
pub struct Worker {
    engine: Engine,
    previous: Option<Scenario>,
    folder: HeldFolder,
    post: Post,
}

impl Worker {
    /// Says [`Message::Ready`]. That and every later message goes to `post`.
    pub fn start(post: impl Fn(&[u8]) + 'static) -> Self {
        let post: Post = Rc::new(move |message| post(&to_json(message)));
        let mut engine = Engine::with_secret_values();
        let announce = Rc::clone(&post);
        engine.on_expression(move |expression| announce(&Message::Running(expression.map(str::to_owned))));
        let announce = Rc::clone(&post);
        engine.on_stage(move |stage| announce(&Message::At(stage)));
        post(&Message::Ready { build: BUILD_ID.to_owned() });
        Self { engine, previous: None, folder: HeldFolder::new(Rc::clone(&post)), post }
    }

    /// Takes a [`Request`], and posts exactly one [`Message::Done`] for it.
    pub fn receive(&mut self, bytes: &[u8]) {
        // WebAssembly's memory is slow to grow in many small steps, so room for the documents is made in one.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(ROOM_PER_BYTE * bytes.len().min(MAX_INPUT_BYTES / 2))));
        let previous = self.previous.take();
        let (revision, answer) = match from_json::<Request>(bytes) {
            Ok(request) if request.build == BUILD_ID => (request.revision, self.answer(request, previous)),
            _ => {
                let header: RequestHeader = from_json(bytes).unwrap_or_default();
                let why = "The page and its engine are from different releases. Reload the page.";
                (header.revision, Answer::Refused(why.into()))
            }
        };
        (self.post)(&Message::Done { revision, answer });
    }

    fn answer(&mut self, request: Request, previous: Option<Scenario>) -> Answer {
        let Request { mut scenario, unchanged, skip, query, .. } = request;
        let mut previous = previous.unwrap_or_default();
        for ends in unchanged {
            let before = mem::take(previous.text_mut(ends.input));
            let Some(text) = ends.restore(before, scenario.text(ends.input)) else {
                return Answer::Refused("The engine has lost the text that it was given. Reload the page.".into());
            };
            *scenario.text_mut(ends.input) = text;
        }
        self.engine.skip_expressions(&skip);
        let answer = answer(&mut self.engine, &mut self.folder, &scenario, query);
        self.previous = Some(scenario);
        answer
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use driftlens_model::worker::{Query, Unchanged};
    use driftlens_model::{Input, Outcome, Parts};

    use super::*;

    const LIVE: &str = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {replicas: 3}\n";
    const RULES: &str = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: shop}\nspec:
  ignoreDifferences: [{group: apps, kind: Deployment, jqPathExpressions: ['.spec.replicas//empty']}]\n";

    /// A worker, and what it has posted.
    struct Page(Worker, Rc<RefCell<Vec<Message>>>);

    impl Page {
        fn new() -> Self {
            let inbox = Rc::new(RefCell::new(Vec::new()));
            let posted = Rc::clone(&inbox);
            Self(Worker::start(move |bytes| posted.borrow_mut().push(from_json(bytes).unwrap())), inbox)
        }

        fn send_bytes(&mut self, bytes: &[u8]) -> Vec<Message> {
            self.1.take();
            self.0.receive(bytes);
            self.1.take()
        }

        fn send(&mut self, request: &Request) -> Vec<Message> {
            self.send_bytes(&to_json(request))
        }
    }

    fn request() -> Request {
        Request {
            build: BUILD_ID.into(),
            revision: 7,
            scenario: Scenario { live: LIVE.into(), rules: RULES.into(), ..Scenario::default() },
            unchanged: Vec::new(),
            skip: Vec::new(),
            query: Query::Evaluate(Parts::default()),
        }
    }

    fn without_live() -> Request {
        let mut request = Request { unchanged: vec![Unchanged::between(Input::Live, LIVE, LIVE)], ..request() };
        request.scenario.live.clear();
        request
    }

    fn outcome(messages: &[Message]) -> &Outcome {
        match messages.last() {
            Some(Message::Done { revision: 7, answer: Answer::Report(report) }) => &report.rules[0].outcome,
            other => panic!("expected a report, got {other:?}"),
        }
    }

    fn refusal(messages: &[Message]) -> (u32, &str) {
        match messages {
            [Message::Done { revision, answer: Answer::Refused(why) }] => (*revision, why),
            other => panic!("expected a refusal, got {other:?}"),
        }
    }

    #[test]
    fn says_ready_with_its_build() {
        assert_eq!(Page::new().1.take(), [Message::Ready { build: BUILD_ID.into() }]);
    }

    #[test]
    fn names_an_expression_while_it_runs() {
        let messages = Page::new().send(&request());
        assert_eq!(messages[0], Message::Running(Some(".spec.replicas//empty".into())));
        assert_eq!(messages[messages.len() - 2], Message::Running(None));
        assert_eq!(outcome(&messages), &Outcome::Erased { fields: 1 });
    }

    #[test]
    fn keeps_an_unchanged_text_over_many_requests() {
        let mut page = Page::new();
        page.send(&request());
        for _ in 0..2 {
            assert_eq!(outcome(&page.send(&without_live())), &Outcome::Erased { fields: 1 });
        }
    }

    #[test]
    fn large_integers_odd_keys_and_deep_nesting_survive_both_ways() {
        let deep = format!("{}1{}", "[".repeat(255), "]".repeat(255));
        let live = format!("apiVersion: v1\nkind: Thing\nlarge: 9007199254740993\n__proto__: 1\ndeep: {deep}\n");
        let repository: serde_json::Value = from_json(format!(r#"{{"__proto__": {deep}}}"#).as_bytes()).unwrap();
        let scenario = Scenario { live, repository: Some(repository), ..Scenario::default() };
        let sent = Request { scenario, query: Query::Evaluate(Parts::ALL), ..request() };
        assert_eq!(from_json::<Request>(&to_json(&sent)).unwrap(), sent);

        let messages = Page::new().send(&sent);
        let Some(Message::Done { answer: Answer::Report(report), .. }) = messages.last() else { panic!("no report") };
        let document = report.resources[0].live.as_ref().unwrap().normalized.as_ref().unwrap();
        assert_eq!(document["large"].as_u64(), Some(9_007_199_254_740_993));
        assert_eq!(document["__proto__"], 1);
        assert_eq!(document["deep"].to_string(), deep);
    }

    #[test]
    fn refuses_to_take_a_text_that_it_never_had_for_empty() {
        assert!(refusal(&Page::new().send(&without_live())).1.contains("lost the text"));
    }

    #[test]
    fn does_not_run_a_skipped_expression() {
        let messages = Page::new().send(&Request { skip: vec![".spec.replicas//empty".into()], ..request() });
        assert!(!messages.contains(&Message::Running(Some(".spec.replicas//empty".into()))));
        assert!(matches!(outcome(&messages), Outcome::Stopped { .. }));
    }

    #[test]
    fn refuses_a_page_of_another_build() {
        let mut page = Page::new();
        let readable = page.send(&Request { build: "other".into(), ..request() });
        let unreadable = page.send_bytes(&to_json(&RequestHeader { build: "other".into(), revision: 7 }));
        assert_eq!(refusal(&readable), refusal(&unreadable));
        assert!(refusal(&readable).1.contains("different releases"));
    }

    #[test]
    fn answers_an_unreadable_request_and_goes_on() {
        let mut page = Page::new();
        assert_eq!(refusal(&page.send_bytes(&to_json(&RequestHeader { build: BUILD_ID.into(), revision: 3 }))).0, 3);
        assert_eq!(refusal(&page.send_bytes(b"no")).0, 0);
        assert_eq!(outcome(&page.send(&request())), &Outcome::Erased { fields: 1 });
    }
}
