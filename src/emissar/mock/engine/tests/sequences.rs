//! Random sequences of events, judged by a [`Witness`] that keeps its own account of what was asked and approved.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::fixture::{Case, MONEY, caller};
use crate::emissar::a2a::{Part, TaskState};
use crate::emissar::contract::Exchange;
use crate::emissar::contract::answer::Breakdown;
use crate::emissar::contract::exchange::Remote;
use crate::emissar::contract::review::{Choice, Decision};
use crate::emissar::mock::engine::{CallResult, Relay};

const THRESHOLD: u32 = 500;
const LIMIT: u32 = 5_000;

#[derive(Debug, Clone)]
enum Happening {
    Message { from: &'static str, amount: Option<u32>, order: Option<u8>, has_text: bool },
    Answer { status: &'static str, amount: Option<u32>, currency: &'static str },
    Relay(TaskState),
    Failure,
    Decision(Choice),
    Cancel,
    Poll(TaskState),
    Interruption,
}

#[derive(Debug, Clone, Copy, Default)]
struct Request {
    amount: Option<u32>,
    order: Option<u8>,
    texts: usize,
}

#[derive(Default)]
struct Witness {
    request: Request,
    approved: Option<Request>,
    /// What marks the answer that waits for a person.
    held: Option<String>,
    /// What marks each answer that the calling agent must not see.
    hidden: Vec<String>,
    last_turn_sent: u64,
}

/// Weighted toward what keeps a task open, so that most sequences reach an approval and the turns after it.
fn happening() -> impl Strategy<Value = Happening> {
    let amount = || proptest::option::weighted(0.7, select(&[40, 500, 501, 600, 900, 900, 901, 901, 5_000, 5_001][..]));
    let from = select(&["agent", "agent", "agent", "agent", "agent", "agent, no body", "unsigned", "provider"][..]);
    let message = (from, amount(), proptest::option::weighted(0.3, 0..2_u8), proptest::bool::weighted(0.2));
    let status =
        prop_oneof![6 => Just("input_required"), 3 => Just("completed"), 1 => select(&["needs_human", "rejected"][..])];
    let state =
        || select(&[TaskState::Working, TaskState::Working, TaskState::InputRequired, TaskState::Completed][..]);
    prop_oneof![
        24 => message.prop_map(|(from, amount, order, has_text)| Happening::Message { from, amount, order, has_text }),
        20 => (status, amount(), select(&["USD", "USD", "EUR"][..]))
            .prop_map(|(status, amount, currency)| Happening::Answer { status, amount, currency }),
        16 => Just(Happening::Decision(Choice::Approve)),
        1 => Just(Happening::Decision(Choice::Reject)),
        3 => state().prop_map(Happening::Relay),
        5 => state().prop_map(Happening::Poll),
        1 => Just(Happening::Failure),
        1 => Just(Happening::Cancel),
        1 => Just(Happening::Interruption),
    ]
}

fn relayed(state: TaskState) -> CallResult {
    let remote = Some(Remote { task_id: "theirs".into(), context_id: None, asked_at: None });
    CallResult::Relayed(Relay { state, message: vec![Part::text("Relayed.")], artifacts: Vec::new(), remote })
}

impl Witness {
    fn play(&mut self, case: &mut Case, happening: Happening, mark: String) {
        let end_call = |case: &mut Case, outcome| case.feed(|engine, step| engine.outcome(step, outcome, Vec::new()));
        match happening {
            Happening::Message { from, amount, order, has_text } => {
                let data = [("amount", amount), ("order", order.map(u32::from))];
                let data: Value = data.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
                let parts = [json!({"data": data}), json!({"text": "Please."})];
                case.caller = caller(from);
                let taken = case.send_with(json!({"parts": parts[..=usize::from(has_text)]}));
                if taken.is_ok_and(|state| state != TaskState::AuthRequired) {
                    let was = self.request;
                    let texts = was.texts + usize::from(has_text);
                    self.request = Request { amount: amount.or(was.amount), order: order.or(was.order), texts };
                }
            }
            _ if case.task.is_none() => {}
            Happening::Answer { status, amount, currency } => {
                let mut answer = json!({"status": status, "artifacts": [{"parts": [{"text": mark}]}]});
                if let Some(value) = amount {
                    answer["amount"] = json!({"value": value, "currency": currency});
                }
                let is_covered = currency == "USD" && self.approved.is_some_and(|approved| amount <= approved.amount);
                let is_over = amount > Some(THRESHOLD) && !is_covered;
                let is_awaited = case.task().is_calling();
                if is_awaited && (status == "needs_human" || status == "completed" && is_over) {
                    answer["message"] = mark.clone().into();
                    self.held = Some(mark.clone());
                }
                if !is_awaited || status != "completed" || is_over {
                    self.hidden.push(mark);
                }
                case.answer(answer);
            }
            Happening::Decision(choice) => {
                if case.decide(Decision::new(choice, "Sam")).is_ok() && choice == Choice::Approve {
                    match self.held.take() {
                        Some(released) => self.hidden.retain(|mark| *mark != released),
                        None => self.approved = Some(self.request),
                    }
                }
            }
            Happening::Poll(state) => {
                // The reply may come late, so it is fed back whether or not this poll went out.
                let task = case.task().clone();
                case.run(|engine| engine.poll(&task).ok_or(())).ok();
                case.feed(|engine, step| engine.polled(step, task.turn(), relayed(state)));
            }
            Happening::Relay(state) => _ = end_call(case, relayed(state)),
            Happening::Failure => {
                _ = end_call(case, CallResult::Failed(Breakdown::errored(crate::error::Flaw::new("down", ""))))
            }
            Happening::Cancel => _ = case.cancel(),
            Happening::Interruption => _ = case.feed(|engine, step| engine.interrupted(step)),
        }
    }

    fn check_sent(&mut self, envelope: &Value) {
        let (turn, Request { amount, order, texts }) = (envelope["turn"].as_u64().unwrap(), self.request);
        assert!(turn > self.last_turn_sent && turn <= 10, "turn {turn} was sent again, or is one too many");
        self.last_turn_sent = turn;
        assert_eq!(envelope["input"]["fields"]["amount"], amount.unwrap());
        assert!(amount <= Some(LIMIT), "an amount over the limit was sent");
        let is_covered =
            self.approved.is_some_and(|seen| amount <= seen.amount && (order, texts) == (seen.order, seen.texts));
        assert!(is_covered || amount <= Some(THRESHOLD) && self.approved.is_none(), "it was sent without its approval");
        assert_eq!(envelope["policy"]["approvedByReviewer"], is_covered);
        assert_eq!(envelope["caller"]["assessment"]["verdict"], "allow");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(8770),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_sequence_of_events_breaks_a_promise(happenings in proptest::collection::vec(happening(), 1..150)) {
        let start = || (Case::new(&format!("{MONEY}\ncallers = 'signed'\nstepUp = true")), Witness::default());
        let (mut case, mut witness) = start();
        let mut since_the_end = 0;
        for (index, happening) in happenings.into_iter().enumerate() {
            let ended = case.task.clone().filter(|task| task.state.has_ended());
            case.now = case.now.plus(Duration::from_secs(2));
            case.effects.clear();
            witness.play(&mut case, happening, format!("<answer {index}>"));
            let Some(task) = &case.task else { continue };

            case.sent().iter().for_each(|envelope| witness.check_sent(envelope));
            let seen = case.seen().to_string();
            prop_assert!(!witness.hidden.iter().any(|mark| seen.contains(mark)), "a held answer was released");
            let stored: Exchange = serde_json::from_str(&serde_json::to_string(task).unwrap()).unwrap();
            prop_assert_eq!(&stored, task);
            if let Some(ended) = ended {
                prop_assert!(*task == ended && case.effects.is_empty(), "an ended task changed");
                since_the_end += 1;
            }
            if since_the_end == 4 {
                ((case, witness), since_the_end) = (start(), 0);
            }
        }
    }
}
