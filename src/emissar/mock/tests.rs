//! What the mock does as time passes. These move its clock, and call it below HTTP.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use http::{HeaderMap, StatusCode};
use secrecy::ExposeSecret;
use serde_json::{Value, json};

use super::engine::Incoming;
use super::engine::call::Operation;
use super::{Event, Events, Mock, Options, Parts, Running, Secrets};
use crate::clock::Clock;
use crate::emissar::a2a::TaskState;
use crate::emissar::config::Config;
use crate::emissar::contract::review::Choice;
use crate::emissar::contract::{Exchange, Reason, notice};
use crate::emissar::store::Store;
use crate::http::{Request, server};
use crate::keys::{Algorithm, PrivateKey, Token, WebhookSecrets};

/// A mock with one skill, and a server at `STUB` that gives scripted answers.
struct Scene {
    running: Running,
    clock: Clock,
    events: Arc<Mutex<Vec<Event>>>,
    received: Arc<Mutex<Vec<(HeaderMap, String)>>>,
}

const SECOND: Duration = Duration::from_secs(1);
const CANNED: &str = "kind = 'canned'\nanswer = { status = 'completed' }";

impl Scene {
    async fn new(connector: &str, options: Options, answers: Vec<(u16, Value)>) -> Self {
        let received = Arc::<Mutex<Vec<_>>>::default();
        let kept = received.clone();
        let stub = Router::new().fallback(async move |headers: HeaderMap, body: String| {
            let mut kept = kept.lock().unwrap();
            let (status, answer) = &answers[kept.len()];
            kept.push((headers, body));
            (StatusCode::from_u16(*status).unwrap(), answer.to_string())
        });
        let (listener, url) = server::listen("127.0.0.1", 0).await.unwrap();
        tokio::spawn(server::serve(listener, stub, std::future::pending()));

        let skill = "id = 's'\nconnector = 'c'\namountField = 'amount'\nreviewAmountOver = 100";
        let text = format!("[tenant]\nid = 't'\n[[skills]]\n{skill}\n[connectors.c]\n{connector}");
        let config = Config::parse(Path::new("frontdoor.toml"), text.replace("STUB", url.origin())).unwrap();
        let shared = || WebhookSecrets::parse(WebhookSecrets::generate_text().expose_secret()).unwrap().into();
        let token = || Token::parse("a-token").unwrap().into();
        let development_key = PrivateKey::generate(Algorithm::Ed25519);
        let secrets =
            Secrets { webhook: shared(), notice: shared(), reviewer: token(), zendesk: token(), development_key };
        let clock = Clock::default();
        let events = Arc::<Mutex<Vec<_>>>::default();
        let heard = events.clone();
        let parts = Parts {
            config: &config,
            options,
            secrets,
            store: Store::in_memory().unwrap(),
            http: Default::default(),
            clock: clock.clone(),
            events: Events::new(move |event| heard.lock().unwrap().push(event)),
        };
        Self { running: Mock::start(parts, "127.0.0.1", 0).await.unwrap(), clock, events, received }
    }

    async fn call(&self, operation: Operation) -> Result<Exchange, Reason> {
        let outcome = self.running.mock.call([127, 0, 0, 1].into(), &Request::default(), Ok(operation)).await;
        outcome.map_err(|refused| refused.fault.reason)
    }

    async fn send(&self, amount: u32) -> Result<Exchange, Reason> {
        let message =
            json!({"role": "ROLE_USER", "messageId": "m", "parts": [{"data": {"amount": amount, "skill": "s"}}]});
        self.call(Operation::Send(Incoming::parse(message).unwrap().into())).await
    }

    async fn state(&self, task: &Exchange) -> TaskState {
        self.call(Operation::Get(task.id.clone())).await.unwrap().state
    }

    /// Moves the clock on by `step` until an event is `wanted`, and says how far.
    async fn advance_until(&self, step: Duration, wanted: impl Fn(&Event) -> bool) -> Duration {
        for steps in 0..6_000 {
            tokio::time::sleep(Duration::from_millis(10)).await;
            if self.events.lock().unwrap().iter().any(&wanted) {
                return step * steps;
            }
            self.clock.advance(step);
        }
        panic!("no such event among {:?}", self.events)
    }
}

#[tokio::test]
async fn a_caller_over_the_rate_limit_is_served_again_a_minute_later() {
    let scene = Scene::new(CANNED, Options { limits_rate: true, ..Options::default() }, Vec::new()).await;
    for _ in 0..60 {
        scene.send(1).await.unwrap();
    }
    assert_eq!(scene.send(1).await.err(), Some(Reason::RateLimited));
    scene.clock.advance(60 * SECOND);
    assert_eq!(scene.send(1).await.unwrap().state, TaskState::Completed);
}

#[tokio::test]
async fn auto_approve_waits_for_its_delay() {
    let scene = Scene::new(
        CANNED,
        Options { auto_review: Some((Choice::Approve, 3_600 * SECOND)), ..Options::default() },
        Vec::new(),
    )
    .await;
    scene.send(900).await.unwrap();
    let is_completed = |event: &Event| matches!(event, Event::Task { state: TaskState::Completed, .. });
    assert!(scene.advance_until(100 * SECOND, is_completed).await >= 3_500 * SECOND);
}

#[tokio::test]
async fn a_working_agent_is_asked_when_the_caller_polls_and_at_most_every_5_seconds() {
    let task = |state: &str| json!({"id": "their-task", "status": {"state": format!("TASK_STATE_{state}")}});
    let results = [json!({"task": task("SUBMITTED")}), task("WORKING"), task("COMPLETED")];
    let answers = results.map(|result| (200, json!({"jsonrpc": "2.0", "id": 1, "result": result})));
    let scene = Scene::new("kind = 'a2a'\nurl = 'STUB'", Options::default(), answers.into()).await;
    let asked = || scene.received.lock().unwrap().len();
    let ours = scene.send(1).await.unwrap();
    assert_eq!((ours.state, asked()), (TaskState::Working, 1));
    assert_eq!((scene.state(&ours).await, asked()), (TaskState::Working, 2));
    scene.clock.advance(SECOND);
    assert_eq!((scene.state(&ours).await, asked()), (TaskState::Working, 2));
    scene.clock.advance(4 * SECOND);
    assert_eq!((scene.state(&ours).await, asked()), (TaskState::Completed, 3));
    let poll: Value = serde_json::from_str(&scene.received.lock().unwrap()[1].1).unwrap();
    assert_eq!(json!([poll["method"], poll["params"]["id"]]), json!(["GetTask", "their-task"]));
}

#[tokio::test]
async fn a_failed_notice_is_retried_once_with_the_same_id_and_its_outcome_is_stored() {
    for (second_status, is_delivered) in [(200, true), (404, false)] {
        let answers = vec![(400, Value::Null), (second_status, Value::Null)];
        let scene = Scene::new(&format!("{CANNED}\n[notices]\nurl = 'STUB'"), Options::default(), answers).await;
        let task = scene.send(900).await.unwrap();
        scene.advance_until(notice::RETRY_WAIT, |event| matches!(event, Event::Notice { .. })).await;
        let stored = scene.running.mock.store.notices(&task.pending_review().unwrap().id).await.unwrap().remove(0);
        let statuses = Vec::from_iter(stored.attempts.iter().flat_map(|attempt| attempt.status));
        assert_eq!((stored.delivered, statuses), (is_delivered, vec![400, second_status]));
        let [first, second] = scene.received.lock().unwrap().clone().try_into().unwrap();
        assert_eq!((&first.0["webhook-id"], &first.1), (&second.0["webhook-id"], &second.1));
    }
}

#[tokio::test]
async fn an_answer_that_cannot_be_saved_is_tried_again_and_then_given_up_in_words() {
    let scene =
        Scene::new("kind = 'webhook'\nurl = 'STUB'", Options::default(), vec![(200, json!({"status": "completed"}))])
            .await;
    scene.running.mock.store.refuse_task_updates().await;
    assert_eq!(scene.send(1).await.err(), Some(Reason::Internal));
    let says = |event: &Event, words: &str| matches!(event, Event::Error { message } if message.contains(words));
    scene.advance_until(900 * SECOND, |event| says(event, "was never saved")).await;
    assert_eq!(scene.events.lock().unwrap().iter().filter(|event| says(event, "the disk is broken")).count(), 17);
}
