//! "Who is calling": levels, verdicts, refusals, step-ups, and whom a task belongs to.

use serde_json::{Value, json};

use super::fixture::{Case, caller, tenant};
use crate::emissar::a2a::TaskState::{AuthRequired, InputRequired, Working};
use crate::emissar::contract::Reason::*;
use crate::emissar::contract::caller::Tally;

const ANY: &str = "";
const SIGNED: &str = "callers = 'signed'";
const KNOWN: &str = "callers = 'known'";

fn stepping_up(minimum: &str) -> String {
    format!("{minimum}\nstepUp = true")
}

fn reported(name: &str, reports: u32, rules: &str) -> Case {
    let mut case = Case::from(name, rules);
    case.caller.history.as_mut().unwrap().reports = reports;
    case
}

/// A task that `starter` began, and that waits for more.
fn begun(starter: &str, rules: &str) -> Case {
    let mut case = Case::from(starter, rules);
    case.send(json!({"first": 1})).unwrap();
    case.ask_for_more();
    case
}

#[test]
fn a_skill_for_any_caller_serves_each_at_its_level_and_records_the_check() {
    for (name, status, level, provider) in [
        ("unsigned", "unsigned", "unsigned", Value::Null),
        ("invalid", "invalid", "unsigned", Value::Null),
        ("error", "error", "unsigned", Value::Null),
        ("agent", "verified", "signed", Value::Null),
        ("agent, no body", "verified", "signed", Value::Null),
        ("sub.allowed", "verified", "signed", Value::Null),
        ("allowed", "verified", "known", Value::Null),
        ("provider", "verified", "known", json!({"id": "good", "name": "Good"})),
    ] {
        let mut case = Case::from(name, ANY);
        assert_eq!(case.send(json!({})), Ok(Working), "{name}");
        let sent = case.sent()[0]["caller"].take();
        let verdict = &sent["assessment"];
        assert_eq!(
            json!([sent["verification"]["status"], verdict["level"], verdict["provider"], verdict["verdict"]]),
            json!([status, level, provider, "allow"]),
            "{name}"
        );
    }
}

#[test]
fn a_caller_below_the_minimum_is_refused_with_its_reason_or_else_stepped_up() {
    for (name, on_signed, on_known) in [
        ("unsigned", Err(SignatureRequired), Err(SignatureRequired)),
        ("invalid", Err(SignatureInvalid), Err(SignatureInvalid)),
        ("error", Err(Unverified), Err(Unverified)),
        ("agent, no body", Err(BodyNotCovered), Err(BodyNotCovered)),
        ("provider, no body", Err(BodyNotCovered), Err(BodyNotCovered)),
        ("agent", Ok(Working), Err(NotKnown)),
        ("allowed", Ok(Working), Ok(Working)),
        ("provider", Ok(Working), Ok(Working)),
    ] {
        for (minimum, expected) in [(SIGNED, on_signed), (KNOWN, on_known)] {
            assert_eq!(Case::from(name, minimum).send(json!({})), expected, "{name} on {minimum}");
            let stepped_up = Case::from(name, &stepping_up(minimum)).send(json!({}));
            assert_eq!(stepped_up, Ok(expected.unwrap_or(AuthRequired)), "{name} on {minimum}");
        }
    }
}

#[test]
fn a_blocked_origin_or_provider_is_refused_on_every_skill_and_beats_the_allow_list() {
    for name in ["blocked", "blocked, no body", "both", "unwanted", "banned", "sibling"] {
        for rules in [ANY, SIGNED, KNOWN, &stepping_up(KNOWN)] {
            assert_eq!(Case::from(name, rules).send(json!({})), Err(Blocked), "{name} on {rules}");
        }
    }
}

#[test]
fn an_agent_is_refused_once_it_reaches_the_skills_count_of_reports() {
    let rules = "refuseAfterReports = 3";
    assert_eq!(reported("agent", 2, rules).send(json!({})), Ok(Working));
    assert_eq!(reported("provider", 3, rules).send(json!({})), Err(Reported));
    assert_eq!(reported("agent", 3, &format!("{}\n{rules}", stepping_up(KNOWN))).send(json!({})), Err(Reported));
    assert_eq!(reported("agent", 1_000, ANY).send(json!({})), Ok(Working));
}

#[test]
fn refusals_go_blocked_reported_mismatch_then_the_shortfall_and_all_before_the_tasks_state() {
    let mut case = Case::from("provider", &format!("{KNOWN}\nrefuseAfterReports = 1"));
    case.send(json!({})).unwrap();
    for (name, reports, expected) in [
        ("blocked, no body", 1, Blocked),
        ("agent, no body", 1, Reported),
        ("agent, no body", 0, Mismatch),
        ("provider, no body", 0, BodyNotCovered),
        ("provider", 0, Unsupported),
    ] {
        case.caller = reported(name, reports, ANY).caller;
        assert_eq!(case.send(json!({})), Err(expected), "{name}");
    }
}

#[test]
fn a_self_declared_name_or_user_agent_changes_no_level() {
    let mut case = Case::from("agent", KNOWN);
    case.caller.user_agent = Some("https://provider.example".into());
    assert_eq!(case.send_with(json!({"metadata": {"skill": "refund", "agentName": "Good"}})), Err(NotKnown));
}

#[test]
fn a_verified_agents_task_takes_messages_only_from_that_origin_on_any_skill() {
    for rules in [ANY, SIGNED, &stepping_up(SIGNED)] {
        let mut case = begun("agent", rules);
        for other in ["unsigned", "invalid", "error", "provider", "sub.agent"] {
            case.caller = caller(other);
            assert_eq!(case.send(json!({})), Err(Mismatch), "{other} on {rules}");
        }
        let another_key =
            json!({"status": "verified", "agentHost": "agent.example", "keyid": "key-2", "coversBody": true});
        case.caller.verification = serde_json::from_value(another_key).unwrap();
        assert_eq!(case.send(json!({})), Ok(Working));
        assert_eq!(case.sent()[1]["caller"]["verification"]["keyid"], "key-1", "the first check is the task's");
    }
}

#[test]
fn a_task_started_unsigned_stays_so_and_mismatches_once_its_skill_wants_a_signature() {
    let mut case = begun("unsigned", ANY);
    case.caller = caller("agent");
    assert_eq!(case.send(json!({})), Ok(Working));
    assert_eq!(case.sent()[1]["caller"]["verification"], json!({"status": "unsigned"}));
    case.ask_for_more();
    case.tenant = tenant(&stepping_up(SIGNED));
    assert_eq!(case.send(json!({})), Err(Mismatch));
}

#[test]
fn a_step_up_says_what_would_satisfy_the_skill() {
    for (name, minimum, wanted) in
        [("unsigned", SIGNED, "Sign"), ("agent, no body", SIGNED, "content-digest"), ("agent", KNOWN, "known provider")]
    {
        let mut case = Case::from(name, &stepping_up(minimum));
        case.send(json!({})).unwrap();
        assert!(case.told().contains(wanted), "{}", case.told());
        assert_eq!(case.seen()["metadata"]["callerAssessment"]["verdict"], "step_up");
    }
}

#[test]
fn a_request_that_draws_a_step_up_is_not_kept_sent_or_counted_and_its_id_stays_free() {
    let mut case = Case::from("agent", &stepping_up(KNOWN));
    for _ in 0..11 {
        assert_eq!(case.send_with(json!({"messageId": "m", "parts": [{"text": "dropped"}]})), Ok(AuthRequired));
    }
    assert!(!json!(case.task()).to_string().contains("dropped"));
    assert_eq!((case.sent().len(), case.tallies.len(), case.task().messages.len()), (0, 0, 1));

    case.caller = caller("provider");
    assert_eq!(case.send_with(json!({"messageId": "m", "parts": [{"text": "kept"}]})), Ok(Working));
    let [sent] = case.sent().try_into().unwrap();
    assert_eq!(json!([sent["turn"], sent["input"]["text"]]), json!([1, ["kept"]]));
    assert_eq!(case.tallies, [Tally::Created]);
}

#[test]
fn the_message_that_satisfies_a_step_up_starts_the_task() {
    let mut case = Case::new(&format!("{}\nrequiredFields = ['orderId']", stepping_up(SIGNED)));
    case.send(json!({"orderId": "PO-1"})).unwrap();
    case.caller = caller("agent");
    assert_eq!(case.send(json!({})), Ok(InputRequired), "the whole request must be sent again");
    assert_eq!(case.seen()["metadata"]["callerVerification"]["agentHost"], "agent.example");
    case.caller = caller("provider");
    assert_eq!(case.send(json!({"orderId": "PO-1"})), Err(Mismatch));
}

#[test]
fn a_later_turn_that_falls_short_is_stepped_up_and_the_earlier_turns_stay() {
    let mut case = begun("agent", &stepping_up(SIGNED));
    case.caller = caller("agent, no body");
    assert_eq!(case.send(json!({"dropped": 1})), Ok(AuthRequired));
    case.caller = caller("agent");
    case.send(json!({"second": 2})).unwrap();
    let sent = case.sent().remove(1);
    assert_eq!(
        json!([sent["turn"], sent["input"]["fields"], sent["caller"]["assessment"]["verdict"]]),
        json!([2, {"first": 1, "second": 2}, "allow"])
    );
}
