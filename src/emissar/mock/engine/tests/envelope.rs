//! "The envelope" and "What each side sees".

use serde_json::{Value, json};

use super::fixture::{Case, MONEY};

fn keys(value: &Value) -> String {
    value.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
}

fn sent_by(name: &str, rules: &str) -> (Case, Value) {
    let mut case = Case::from(name, rules);
    case.caller.user_agent = Some("client/2".into());
    let metadata = json!({"skill": "refund", "agentName": "Buyer"});
    case.send_with(json!({"metadata": metadata, "parts": [{"data": {"amount": 40}}]})).unwrap();
    let sent = case.sent().remove(0);
    (case, sent)
}

#[test]
fn the_envelope_has_the_guides_keys_in_the_guides_order() {
    let (_, sent) = sent_by("provider", &format!("{MONEY}\nrequiredFields = ['amount']"));
    for (path, expected) in [
        ("", "type timestamp tenant skill taskId contextId turn input caller policy"),
        ("/input", "text data fields"),
        ("/caller", "declaredName userAgent verification assessment"),
        ("/caller/verification", "status agentHost keyid coversBody"),
        ("/caller/assessment", "level provider verdict reasons history at"),
        (
            "/caller/assessment/history",
            "days tasksToday tasksCreated tasksCompleted tasksRejected reviewsApproved reviewsDeclined reports",
        ),
        ("/policy", "requiredFields amountField amountLimit reviewAmountOver currency approvedByReviewer"),
    ] {
        assert_eq!(keys(sent.pointer(path).unwrap()), expected);
    }
}

#[test]
fn the_envelope_names_the_business_the_task_the_caller_and_the_rules() {
    let (case, sent) = sent_by("agent", &format!("{MONEY}\nrequiredFields = ['amount']\ncallers = 'signed'"));
    assert_eq!(
        json!([sent["type"], sent["timestamp"], sent["tenant"], sent["skill"], sent["taskId"], sent["contextId"]]),
        json!([
            "frontdoor.task.message",
            "2027-01-05T10:00:00.250Z",
            "acme",
            "refund",
            case.seen()["id"],
            case.seen()["contextId"]
        ])
    );
    assert_eq!(json!([sent["caller"]["declaredName"], sent["caller"]["userAgent"]]), json!(["Buyer", "client/2"]));
    assert_eq!(
        sent["policy"].to_string(),
        r#"{"requiredFields":["amount"],"amountField":"amount","amountLimit":5000,"reviewAmountOver":500,"currency":"USD","approvedByReviewer":false}"#
    );
}

#[test]
fn unset_keys_are_left_out_and_an_unsigned_caller_has_no_history() {
    let mut case = Case::new("");
    case.send(json!({})).unwrap();
    let sent = case.sent().remove(0);
    assert_eq!(keys(&sent["caller"]), "verification assessment");
    assert_eq!(keys(&sent["caller"]["assessment"]), "level verdict reasons at");
    assert_eq!(keys(&sent["policy"]), "approvedByReviewer");
}

#[test]
fn every_turn_repeats_all_input_and_fields_merge_shallowly_without_the_skill() {
    let mut case = Case::new("");
    let first = json!({"skill": "refund", "kept": 1, "address": {"city": "Toledo", "zip": "43604"}});
    let second = json!({"address": {"city": "Ottawa"}});
    case.send_with(json!({"parts": [{"text": "one"}, {"data": first}, {"text": "two"}]})).unwrap();
    case.ask_for_more();
    case.send_with(json!({"parts": [{"data": second}, {"text": "three"}]})).unwrap();
    let fields = json!({"kept": 1, "address": {"city": "Ottawa"}});
    assert_eq!(
        case.sent()[1]["input"],
        json!({"text": ["one", "two", "three"], "data": [first, second], "fields": fields})
    );
}

#[test]
fn the_calling_agent_sees_its_check_and_verdict_but_no_history() {
    for (name, verification, assessment) in [
        ("unsigned", "status", "level verdict reasons"),
        ("invalid", "status reason", "level verdict reasons"),
        ("error", "status reason", "level verdict reasons"),
        ("agent", "status agentHost keyid coversBody", "level verdict reasons"),
        ("provider", "status agentHost keyid coversBody", "level provider verdict reasons"),
    ] {
        let metadata = sent_by(name, "").0.seen()["metadata"].take();
        assert_eq!(keys(&metadata), "skill callerVerification callerAssessment");
        assert_eq!(
            [keys(&metadata["callerVerification"]), keys(&metadata["callerAssessment"])],
            [verification, assessment]
        );
    }
}

#[test]
fn the_business_gets_only_the_status_of_a_failed_check() {
    for status in ["invalid", "error"] {
        assert_eq!(sent_by(status, "").1["caller"]["verification"], json!({"status": status}));
    }
}

#[test]
fn the_assessment_is_made_afresh_for_each_message() {
    let (mut case, _) = sent_by("agent", "");
    case.ask_for_more();
    case.now = "2027-01-06T00:00:00Z".parse().unwrap();
    case.caller.history.as_mut().unwrap().tasks_created = 1;
    case.send(json!({})).unwrap();
    let assessment = case.sent()[1]["caller"]["assessment"].take();
    assert_eq!(
        json!([assessment["history"]["tasksCreated"], assessment["at"]]),
        json!([1, "2027-01-06T00:00:00.000Z"])
    );
}
