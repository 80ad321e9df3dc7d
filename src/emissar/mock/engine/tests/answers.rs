//! "Your answer": what the calling agent sees for each thing that the business's system does.

use serde_json::{Value, json};

use super::fixture::{Case, MONEY};
use crate::emissar::a2a::TaskState::{Completed, Failed, InputRequired, Rejected, Working};
use crate::emissar::contract::answer::Breakdown;
use crate::emissar::mock::engine::{CallResult, Effect};

fn on_its_way() -> Case {
    let mut case = Case::new(MONEY);
    case.send(json!({"amount": 40})).unwrap();
    case
}

fn full(status: &str) -> Value {
    json!({"status": status, "message": "From ops.", "artifacts": [{"parts": [{"text": "Q-1"}]}]})
}

fn warnings(case: &Case) -> usize {
    case.events.iter().filter(|event| event["event"] == "warning").count()
}

#[test]
fn completed_gives_the_artifacts_and_the_message() {
    let mut case = on_its_way();
    let parts = json!([{"text": "Q-1"}, {"data": {"total": 40}, "mediaType": "application/json"}]);
    let artifacts = json!([{"parts": parts}, {"name": "Terms", "description": "Small print", "parts": parts}]);
    assert_eq!(case.answer(json!({"status": "completed", "message": "Done.", "artifacts": artifacts})), Completed);
    let [first, second] = [0, 1].map(|index| case.seen()["artifacts"][index].take());
    assert_eq!(json!([case.told(), first["name"], first["parts"]]), json!(["Done.", "Result", parts]));
    assert_eq!(json!([second["name"], second["description"]]), json!(["Terms", "Small print"]));
    assert!(first["artifactId"] != "" && first["artifactId"] != second["artifactId"]);
}

#[test]
fn completed_needs_no_artifacts_or_message() {
    let mut case = on_its_way();
    assert_eq!(case.answer(json!({"status": "completed"})), Completed);
    assert_eq!((case.seen().get("artifacts"), case.seen()["status"].get("message")), (None, None));
}

#[test]
fn input_required_and_rejected_pass_on_the_message_and_drop_artifacts_and_amount() {
    for (status, state) in [("input_required", InputRequired), ("rejected", Rejected)] {
        let (mut case, mut answer) = (on_its_way(), full(status));
        answer["amount"] = json!({"value": 900});
        assert_eq!((case.answer(answer), case.told()), (state, "From ops.".into()));
        assert!(!case.seen().to_string().contains("Q-1") && case.task().reviews.is_empty());
    }
}

#[test]
fn input_required_and_rejected_get_a_standard_message_when_they_have_none() {
    for status in ["input_required", "rejected"] {
        let mut case = on_its_way();
        case.answer(json!({"status": status}));
        assert_ne!(case.told(), "");
    }
}

#[test]
fn after_input_required_the_business_gets_the_next_turn_under_a_new_webhook_id() {
    let mut case = on_its_way();
    case.ask_for_more();
    case.send(json!({"reason": "damaged"})).unwrap();
    let [first, second] = case.sent().try_into().unwrap();
    assert_eq!(json!([first["turn"], second["turn"], second["taskId"]]), json!([1, 2, first["taskId"]]));
    assert_ne!(case.task().calls[0].webhook_id, case.task().calls[1].webhook_id);
}

#[test]
fn needs_human_holds_the_whole_answer() {
    let mut case = on_its_way();
    assert_eq!((case.answer(full("needs_human")), case.stage()), (Working, "after_backend".into()));
    assert_eq!(json!(case.review().reason), "needs_human");
    assert!(!["Q-1", "From ops."].iter().any(|held| case.seen().to_string().contains(held)));
}

#[test]
fn an_amount_over_the_threshold_holds_a_completed_answer_in_any_currency() {
    for (amount, stage, warned) in [
        (json!({"value": 500}), "completed", 0),
        (json!({"value": 500.01}), "after_backend", 0),
        (json!({"value": 500.01, "currency": "USD"}), "after_backend", 0),
        (json!({"value": 500, "currency": "KWD"}), "completed", 1),
        (json!({"value": 501, "currency": "JPY"}), "after_backend", 1),
    ] {
        let mut case = on_its_way();
        case.answer(json!({"status": "completed", "amount": amount}));
        assert_eq!((case.stage(), warnings(&case)), (stage.into(), warned), "{amount}");
    }
}

#[test]
fn a_threshold_needs_no_amount_field_to_hold_an_answer_whose_amount_stays_hidden() {
    let mut case = Case::new("reviewAmountOver = 500");
    case.send(json!({"amount": 900})).unwrap();
    case.answer(json!({"status": "completed", "amount": {"value": 2748}}));
    assert_eq!(json!([case.stage(), case.review().reason]), json!(["after_backend", "amount_over_threshold"]));
    assert!(!case.seen().to_string().contains("2748"));
}

#[test]
fn the_limit_does_not_stop_an_answer_but_the_log_warns() {
    let mut case = on_its_way();
    case.answer(json!({"status": "completed", "amount": {"value": 5001}}));
    assert_eq!((warnings(&case), case.approve()), (1, Completed));
}

#[test]
fn a_failure_tells_the_caller_the_general_message_and_the_log_the_reason() {
    let mut case = on_its_way();
    let failure =
        CallResult::Failed(Breakdown::http_status(500, crate::error::Flaw::new("table orders is locked", "")));
    assert_eq!(case.feed(|engine, step| engine.outcome(step, failure, Vec::new())), Failed);
    assert!(case.told().contains("HTTP 500") && !case.seen().to_string().contains("locked"));
    assert_eq!(case.events.last().unwrap()["reason"], "table orders is locked");
    assert_eq!(case.effects.last(), Some(&Effect::Failure));
}

#[test]
fn an_interrupted_call_fails_and_a_late_answer_changes_nothing() {
    let mut case = on_its_way();
    assert_eq!(case.feed(|engine, step| engine.interrupted(step)), Failed);
    let failed = case.task().clone();
    case.answer(full("completed"));
    assert_eq!((case.task(), case.sent().len()), (&failed, 1));
}
