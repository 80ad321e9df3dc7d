//! `[[scenarios]]`, played on the demo tenant.

use serde_json::json;

use super::{checks, not_passed};
use crate::support::{Mock, Reply, Sandbox, Server};

const LARGE: &str = "send = { orderId = 'PO-1', amount = 900 }";

/// Step N is on line 4 + N.
fn refund(steps: &[&str]) -> Sandbox {
    let steps: String = steps.iter().map(|step| format!("{{ {step} }},\n")).collect();
    Sandbox::with_config(&format!("[[scenarios]]\nid = 'a'\nskill = 'request_refund'\nsteps = [\n{steps}]"))
}

#[test]
fn the_scenarios_in_the_manual_pass() {
    let page = include_str!("../../../docs/smoke.md");
    let text: String = page.split("```toml").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    let run = Sandbox::with_config(&text).run("smoke --mock --only scenario -o json").exits(0);
    assert_eq!((checks(&run).len(), not_passed(&run)), (3, String::new()));
}

#[test]
fn a_failure_sets_what_was_expected_beside_what_came() {
    let small = |expect: &str| format!("send = {{ orderId = 'PO-1', amount = 40 }}, expect = {expect}");
    for (step, expected) in [
        (small("'rejected'"), "expected state rejected, got completed: Demo data"),
        (format!("{LARGE}, expect = 'completed'"), "expected state completed, got working: A person"),
        (small("{ data = { refunded = 41, orderId = 'PO-1' } }"), "data.refunded: expected 41, got 40"),
        (small("{ data = { refundId = 1 } }"), r#"got nothing; the data has ["demoData""#),
        (small("{ message = 'sorry' }"), r#"message: expected to contain "sorry", got "Demo data"#),
        (small("{ text = 'sorry' }"), r#"text: expected to contain "sorry", got "Demo data"#),
        (small("{ error = 'CALLER_BLOCKED' }"), "expected the refusal CALLER_BLOCKED, got completed"),
        (format!("signed = false, {}", small("'completed'")), "expected state completed, got auth-required"),
    ] {
        let run = refund(&[&step]).run("smoke --mock --only scenario -o json").exits(1);
        let detail = checks(&run)[0]["detail"].as_str().unwrap().to_owned();
        assert!(detail.starts_with("step 1 (send, line 5): ") && detail.contains(expected), "{detail}");
    }
    for (second, expected) in [
        ("decide = 'approve'", "expected a review to decide, got completed"),
        ("continue = {}", "expected a task, got a refusal"),
        ("cancel = true, expect.error = 'CONFLICT'", "expected the refusal CONFLICT, got TASK_NOT_CANCELABLE"),
    ] {
        let run = refund(&[&small("{}"), second]).run("smoke --mock --only scenario -o github");
        run.exits(1).says("::error file=frontdoor.toml,line=6,title=scenario%3Aa::step 2").says(expected);
    }
}

#[test]
fn a_failed_task_fails_a_step_with_its_real_reason_unless_it_is_expected() {
    let endpoint = Server::start(|_| Reply::json(200, &json!({"status": "done"})));
    let line = format!("smoke --mock --forward-to {} --only scenario", endpoint.url);
    refund(&[LARGE, "decide = 'approve'"]).run(&line).exits(1).says("step 2").says(r#"`status` is "done""#);
    refund(&[LARGE, "decide = 'approve', expect = 'failed'"]).run(&line).exits(0);
}

#[test]
fn text_and_fields_reach_the_endpoint_turn_by_turn() {
    let endpoint = Server::completing();
    let sandbox = refund(&["send = {}, text = 'Refund, please.'", "continue = { orderId = 'PO-1', amount = 5 }"]);
    sandbox.run(&format!("smoke --mock --forward-to {} --only scenario", endpoint.url)).exits(0);
    let fields = json!({"orderId": "PO-1", "amount": 5});
    let expected = json!({"text": ["Refund, please."], "data": [fields], "fields": fields});
    assert_eq!(endpoint.received()[0].json()["input"], expected);
}

#[test]
fn a_scenario_that_ends_or_fails_during_a_review_leaves_none_open() {
    let mock = Mock::start(&refund(&[LARGE, &format!("{LARGE}, expect = 'completed'")]), "");
    mock.cli.run("smoke --only scenario").exits(1).says("step 2");
    let states = mock.cli.run("mock export").json_lines().into_iter().map(|mut task| task["state"].take());
    assert_eq!(Vec::from_iter(states), ["TASK_STATE_CANCELED"; 2]);
}

#[test]
fn an_impossible_step_stops_the_run_before_anything_is_sent() {
    let endpoint = Server::completing();
    let sandbox = refund(&[LARGE, "cancel = true", "decide = 'approve'"]);
    let error = sandbox.error(&format!("smoke --mock --forward-to {}", endpoint.url), 2);
    assert_eq!(json!([error["code"], error["line"]]), json!(["CONFIG_INVALID", 7]));
    assert!(endpoint.received().is_empty());
}

#[test]
fn a_later_task_uses_what_an_earlier_answer_held_and_each_task_has_its_own_uuid() {
    let endpoint = Server::start(|request| {
        let data = json!({"booking": {"lines": [{"id": 700 + request.number}]}, "orderId": request.json()["input"]["fields"]["orderId"]});
        Reply::json(200, &json!({"status": "completed", "artifacts": [{"parts": [{"data": data}]}]}))
    });
    let line = format!(r#"smoke --mock --forward-to {} --only scenario --fresh 'echo {{\"by\":5}}'"#, endpoint.url);
    let book = "send = { orderId = '{{uuid}}', amount = 1 }, expect.data.orderId = '{{uuid}}'";
    let cancel = "send = { orderId = '{{uuid}}', amount = '{{fresh.by}}', of = '{{line}}' }, text = 'Cancel {{line}}.'";
    refund(&[&format!("{book}, capture.line = 'data.booking.lines[0].id'"), cancel]).run(&line).exits(0);
    let [first, second] = [0, 1].map(|index| endpoint.received()[index].json()["input"].take());
    let id = 700 + endpoint.received()[0].number;
    assert_eq!([&second["fields"]["of"], &second["fields"]["amount"]], [id, 5]);
    assert_eq!(second["text"][0], format!("Cancel {id}."));
    assert_ne!(first["fields"]["orderId"], second["fields"]["orderId"]);

    let absent = refund(&[&format!("{book}, capture.line = 'data.bookingId'")]);
    absent.run(&line).exits(1).says("nothing to capture at data.bookingId");
}
