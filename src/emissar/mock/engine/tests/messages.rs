//! "Skills and message parts", "Polling and follow-up messages" and the caps on a task.

use serde_json::{Value, json};

use super::fixture::{Case, MONEY};
use crate::emissar::a2a::TaskState::{Canceled, InputRequired, Working};
use crate::emissar::contract::Reason::{
    ContentTypeNotSupported, InvalidParams, SkillRequired, TaskNotCancelable, Unsupported,
};
use crate::emissar::contract::answer::Breakdown;
use crate::emissar::mock::engine::CallResult;

/// No message here has this field, so every task stays open.
const OPEN: &str = "requiredFields = ['never']";

fn at_stage(stage: &str) -> Case {
    let mut case = Case::from("agent", &format!("{MONEY}\ncallers = 'signed'\nstepUp = true"));
    if stage == "auth-required" {
        case.caller = super::fixture::caller("unsigned");
    }
    let amount = match stage {
        "input-required" => Value::Null,
        "before_backend" | "canceled" => 900.into(),
        "rejected" => 9000.into(),
        _ => 40.into(),
    };
    case.send(json!({"amount": amount})).unwrap();
    case.caller = super::fixture::caller("agent");
    let failure = CallResult::Failed(Breakdown::errored(crate::error::Flaw::new("down", "")));
    match stage {
        "after_backend" => case.answer(json!({"status": "needs_human"})),
        "completed" => case.answer(json!({"status": "completed"})),
        "failed" => case.feed(|engine, step| engine.outcome(step, failure, Vec::new())),
        "canceled" => case.cancel().unwrap(),
        _ => case.task().state,
    };
    assert_eq!(case.stage(), stage);
    case
}

/// A message whose parts take exactly this many bytes as JSON.
fn of_size(bytes: usize) -> Value {
    let mut parts = vec![json!({"text": "x".repeat(7_000)}); bytes / 7_012];
    parts.push(json!({"text": ""}));
    let rest = bytes - json!(parts).to_string().len();
    *parts.last_mut().unwrap() = json!({"text": "x".repeat(rest)});
    json!({"parts": parts})
}

#[test]
fn a_task_takes_messages_only_while_it_waits_for_the_agent() {
    for stage in ["input-required", "auth-required"] {
        assert_eq!(at_stage(stage).send(json!({"amount": 1})), Ok(Working), "{stage}");
    }
    for stage in ["sent", "before_backend", "after_backend", "completed", "rejected", "failed", "canceled"] {
        assert_eq!(at_stage(stage).send(json!({"amount": 1})), Err(Unsupported), "{stage}");
    }
}

#[test]
fn a_task_can_be_canceled_unless_it_has_ended_or_is_on_its_way() {
    for stage in ["input-required", "auth-required", "before_backend", "after_backend"] {
        assert_eq!(at_stage(stage).cancel(), Ok(Canceled), "{stage}");
    }
    for stage in ["sent", "completed", "rejected", "failed", "canceled"] {
        assert_eq!(at_stage(stage).cancel(), Err(TaskNotCancelable), "{stage}");
    }
}

#[test]
fn the_skill_is_named_in_metadata_or_in_a_data_part_and_never_guessed() {
    for (in_metadata, in_data, expected) in [
        (json!("refund"), Value::Null, Ok(Working)),
        (Value::Null, json!("refund"), Ok(Working)),
        (json!("refund"), json!("refund"), Ok(Working)),
        (json!("refund"), json!("other"), Err(InvalidParams)),
        (Value::Null, Value::Null, Err(SkillRequired)),
        (json!("Refund"), Value::Null, Err(SkillRequired)),
        (Value::Null, json!(7), Err(SkillRequired)),
    ] {
        let message =
            json!({"metadata": {"skill": in_metadata}, "parts": [{"text": "refund"}, {"data": {"skill": in_data}}]});
        assert_eq!(Case::new("").send_with(message.clone()), expected, "{message}");
    }
}

#[test]
fn only_text_and_data_objects_are_parts() {
    for (parts, expected) in [
        (json!([{"text": ""}, {"kind": "text", "text": "a"}, {"data": {}}]), Ok(Working)),
        (json!([{"raw": "AA=="}, {"url": "https://f.example/a"}]), Err(ContentTypeNotSupported)),
        (json!([{"kind": "file", "file": {"uri": "https://f.example/a"}}]), Err(ContentTypeNotSupported)),
        (json!([{"file": {}}, {"file": {"text": "a"}}, {"file": {"data": {}}}]), Err(ContentTypeNotSupported)),
        (json!([{"data": [1]}, {"data": "a"}, {"data": 1}, {"data": null}]), Err(ContentTypeNotSupported)),
        (json!([{}, "a", {"text": 1}, {"text": "a", "data": {}}, {"text": "a", "file": {}}]), Err(InvalidParams)),
    ] {
        for part in parts.as_array().unwrap() {
            assert_eq!(Case::new("").send_with(json!({"parts": [part]})), expected, "{part}");
        }
    }
}

#[test]
fn unknown_members_of_a_message_or_a_part_are_ignored() {
    let mut case = Case::new("");
    let part = json!({"text": "a", "name": 5, "bytes": 1, "uri": "urn:a", "mimeType": "text/x", "new": true});
    assert_eq!(case.send_with(json!({"parts": [part], "new": 1})), Ok(Working));
    assert_eq!(case.seen()["history"][0]["parts"], json!([{"text": "a"}]));
}

#[test]
fn two_data_parts_may_repeat_a_field_but_not_disagree() {
    for (first, second, expected) in [
        (json!(6), json!(6.0), Ok(Working)),
        (json!({"a": [1], "b": 2}), json!({"b": 2, "a": [1.0]}), Ok(Working)),
        (json!(6), json!("6"), Err(InvalidParams)),
        (json!(6), Value::Null, Err(InvalidParams)),
        (json!([1, 2]), json!([2, 1]), Err(InvalidParams)),
        (json!({"a": 1}), json!({"a": 1, "b": 2}), Err(InvalidParams)),
    ] {
        let parts = json!([{"data": {"field": first}}, {"text": "between"}, {"data": {"field": second}}]);
        assert_eq!(Case::new("").send_with(json!({"parts": parts})), expected, "{parts}");
    }
}

#[test]
fn a_follow_up_may_repeat_the_context_and_the_skill_but_not_change_them() {
    for (members, expected) in [
        (json!({"contextId": "c-1"}), Ok(InputRequired)),
        (json!({"metadata": {}}), Ok(InputRequired)),
        (json!({"contextId": "c-2"}), Err(InvalidParams)),
        (json!({"metadata": {"skill": "other"}}), Err(InvalidParams)),
        (json!({"metadata": {}, "parts": [{"data": {"skill": "other"}}]}), Err(InvalidParams)),
    ] {
        let mut case = Case::new(OPEN);
        case.send_with(json!({"contextId": "c-1"})).unwrap();
        assert_eq!(case.send_with(members.clone()), expected, "{members}");
        assert_eq!(case.seen()["contextId"], "c-1");
    }
}

#[test]
fn a_reused_message_id_is_refused_even_once_the_task_has_ended() {
    let (mut case, message) = (Case::new(OPEN), json!({"messageId": "once"}));
    case.send_with(message.clone()).unwrap();
    assert_eq!(case.send_with(message.clone()), Err(InvalidParams));
    case.cancel().unwrap();
    assert_eq!(case.send_with(message), Err(InvalidParams));
}

#[test]
fn a_message_for_a_skill_that_is_no_longer_offered_is_unsupported() {
    let mut case = at_stage("input-required");
    case.tenant.skills.retain(|skill| skill.id != "refund");
    assert_eq!(case.send(json!({"amount": 1})), Err(Unsupported));
}

#[test]
fn a_task_takes_ten_messages_and_refused_ones_do_not_count() {
    let mut case = Case::new(OPEN);
    for _ in 0..10 {
        assert_eq!(case.send_with(json!({"parts": []})), Err(InvalidParams));
        assert_eq!(case.send(json!({})), Ok(InputRequired));
    }
    assert_eq!(case.send(json!({"never": 1})), Err(Unsupported));
    assert_eq!(case.cancel(), Ok(Canceled));
}

#[test]
fn a_task_holds_128_kb_of_parts() {
    assert_eq!(Case::new(OPEN).send_with(of_size(131_072)), Ok(InputRequired));
    assert_eq!(Case::new(OPEN).send_with(of_size(131_073)), Err(InvalidParams));
    let mut case = Case::new(OPEN);
    case.send_with(of_size(100_000)).unwrap();
    assert_eq!(case.send_with(of_size(31_073)), Err(Unsupported));
    assert_eq!(case.send_with(of_size(31_072)), Ok(InputRequired));
}

#[test]
fn text_is_cut_after_8000_utf16_units_and_never_inside_a_pair() {
    let mut case = Case::new("");
    let [full, almost] = [8_000, 7_999].map(|length| "é".repeat(length));
    let parts = [full.clone(), format!("{full}x"), format!("{almost}😀")].map(|text| json!({"text": text}));
    case.send_with(json!({"parts": parts})).unwrap();
    assert_eq!(case.sent()[0]["input"]["text"], json!([full, full, almost]));
}
