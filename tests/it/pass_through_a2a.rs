//! The guide's table "Pass-through to your A2A agent", row by row.

mod official;

use serde_json::{Value, json};

use crate::support::{PATIENCE, PassThrough, Reply, Server, TOKEN, closed_port};

const REVIEWED: &str = "amountField = 'amount'\nreviewAmountOver = 500";

#[test]
fn a_message_becomes_one_send_message_of_protocol_1_0_that_names_the_skill_and_not_the_caller() {
    let agent = agent([sent(task("COMPLETED"))]);
    let door = PassThrough::to("a2a", &format!("{}/rpc", agent.url));
    door.0.cli.json("send --sign --skill order_status orderId=PO-1");
    let [call] = agent.received().try_into().unwrap();
    assert_eq!((call.target.as_str(), call.header("a2a-version")), ("/rpc", Some("1.0")));
    assert_eq!((call.header("authorization"), call.header("signature")), (None, None));
    let body = call.json();
    let message = json!({"role": "ROLE_USER", "parts": [data(json!({"orderId": "PO-1"}))],
        "messageId": body["params"]["message"]["messageId"], "metadata": {"skill": "order_status"}});
    assert_eq!(body, json!({"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": {"message": message}}));
}

#[test]
fn the_first_call_carries_everything_so_far_and_a_later_one_continues_the_agents_task_with_the_new_turn() {
    let mut without_context = task("INPUT_REQUIRED");
    without_context["contextId"].take();
    let agent = agent([sent(task("INPUT_REQUIRED")), sent(without_context), sent(task("COMPLETED"))]);
    let door = PassThrough::with("a2a", &agent.url, "", "requiredFields = ['orderId']");
    let ours = door.send(&Value::Null, json!([{"data": {"a": 1, "skill": "order_status"}}, {"text": "one"}]));
    door.send(&ours, json!([{"data": {"orderId": "PO-1", "a": 2}}, {"text": "two"}]));
    door.send(&ours, json!([{"data": {"b": 3}}, {"text": "three"}]));
    let ended = door.send(&ours, json!([{"text": "four"}]));
    assert_eq!(json!([ended["id"], ended["status"]["state"]]), json!([ours["id"], "TASK_STATE_COMPLETED"]));

    let [first, second, third] = messages(&agent).try_into().unwrap();
    assert_eq!(first["parts"], json!([{"text": "one"}, {"text": "two"}, data(json!({"a": 2, "orderId": "PO-1"}))]));
    assert_eq!(second["parts"], json!([{"text": "three"}, data(json!({"b": 3}))]));
    assert_eq!(third["parts"], json!([{"text": "four"}]));
    let ids = [first, second, third].map(|message| json!([message["taskId"], message["contextId"]]));
    assert_eq!(json!(ids), json!([[null, null], ["their-task", "their-context"], ["their-task", "their-context"]]));
}

#[test]
fn an_approved_turn_carries_only_what_the_agent_has_not_had() {
    let agent = agent([sent(task("INPUT_REQUIRED")), sent(task("COMPLETED"))]);
    let door = PassThrough::with("a2a", &agent.url, "", REVIEWED);
    let ours = door.send(&Value::Null, json!([{"text": "one"}]));
    door.send(&ours, json!([{"data": {"amount": 600}}]));
    assert!(agent.received().is_empty());
    door.approve(&ours);
    door.send(&ours, json!([{"text": "two"}, {"data": {"amount": 900}}]));
    assert_eq!(agent.received().len(), 1);
    assert_eq!(door.approve(&ours)["status"]["state"], "TASK_STATE_COMPLETED");

    let [first, second] = messages(&agent).try_into().unwrap();
    assert_eq!(first["parts"], json!([{"text": "one"}, data(json!({"amount": 600}))]));
    assert_eq!(second["parts"], json!([{"text": "two"}, data(json!({"amount": 900}))]));
}

#[test]
fn a_cancel_reaches_the_agent_and_holds_whatever_it_answers() {
    for answer in [result(task("CANCELED")), result(task("COMPLETED")), error(-32002, "too late"), json!("?")] {
        let agent = agent([sent(task("WORKING")), answer]);
        let door = PassThrough::to("a2a", &agent.url);
        let ours = door.ask();
        assert_eq!(door.cancel(&ours)["status"]["state"], "TASK_STATE_CANCELED");
        assert_eq!(door.get(&ours)["status"]["state"], "TASK_STATE_CANCELED");
        let [_, cancel] = agent.received().try_into().unwrap();
        assert_eq!(
            json!([cancel.json()["method"], cancel.json()["params"]]),
            json!(["CancelTask", {"id": "their-task"}])
        );
    }
}

#[test]
fn the_agents_state_and_status_message_become_the_callers() {
    let states = ["WORKING", "INPUT_REQUIRED", "AUTH_REQUIRED", "COMPLETED", "REJECTED", "FAILED", "CANCELED"];
    let agent = agent(states.map(|state| {
        let mut theirs = task(state);
        theirs["status"]["message"] = json!({"role": "ROLE_AGENT", "messageId": "m", "parts": [{"text": state}]});
        sent(theirs)
    }));
    let door = PassThrough::to("a2a", &agent.url);
    for state in states {
        let ours = door.ask();
        assert_eq!(ours["status"]["state"], format!("TASK_STATE_{state}"));
        assert_eq!(ours["status"]["message"]["parts"], json!([{"text": state}]));
        assert!(!ours.to_string().contains("their-"), "{ours}");
    }
}

#[test]
fn a_direct_message_completes_the_task() {
    let parts = json!([{"text": "Shipped."}, {"url": "https://files.example/a.pdf"}]);
    let agent = agent([result(json!({"message": {"role": "ROLE_AGENT", "messageId": "m", "parts": parts}}))]);
    let status = PassThrough::to("a2a", &agent.url).ask()["status"].take();
    assert_eq!(
        json!([status["state"], status["message"]["parts"]]),
        json!(["TASK_STATE_COMPLETED", [{"text": "Shipped."}]])
    );
}

#[test]
fn the_newest_10_artifacts_are_relayed_and_a_repeat_replaces_its_earlier_copy() {
    let artifact = |id: usize, part: Value| json!({"artifactId": id.to_string(), "parts": [part]});
    let old = |id| artifact(id, json!({"text": "old"}));
    let new = [artifact(5, json!({"text": "new"})), artifact(6, json!({"raw": "AA=="})), old(13)];
    let agent = agent([
        sent(with_artifacts("WORKING", (1..=12).map(old).collect())),
        result(with_artifacts("COMPLETED", json!(new))),
    ]);
    let door = PassThrough::to("a2a", &agent.url);
    let ours = door.ask();
    assert_eq!(ours["artifacts"], (3..=12).map(old).collect::<Value>());
    let kept = [3, 4, 7, 8, 9, 10, 11, 12].map(old).into_iter().chain([new[0].clone(), old(13)]);
    assert_eq!(door.get(&ours)["artifacts"], kept.collect::<Value>());
}

#[test]
fn only_text_and_data_parts_are_relayed_within_the_answer_limits() {
    let mut parts = vec![json!({"url": "https://files.example/a"}), json!({"raw": "AA=="}), json!({"data": {"a": 1}})];
    parts.extend(vec![json!({"text": "x".repeat(8_001)}); 20]);
    let agent = agent([sent(with_artifacts("COMPLETED", json!([{"artifactId": "a", "parts": parts}])))]);
    let mut kept = vec![json!({"data": {"a": 1}})];
    kept.extend(vec![json!({"text": "x".repeat(8_000)}); 19]);
    assert_eq!(PassThrough::to("a2a", &agent.url).ask()["artifacts"][0]["parts"], json!(kept));
}

#[test]
fn an_error_or_an_unreadable_answer_fails_the_task_with_a_general_message_and_no_retry() {
    let deep = (0..101).fold(json!(1), |inner, _| json!({"a": inner}));
    let cases = [
        (error(-32603, "the ledger is down"), "the ledger is down"),
        (json!("<html>"), "<html>"),
        (result(json!({"task": {"id": "t"}})), "not a task"),
        (sent(json!({"id": "", "status": {"state": "TASK_STATE_WORKING"}})), "empty `id`"),
        (json!({"jsonrpc": "2.0", "id": 2, "result": {"task": task("COMPLETED")}}), "another request"),
        (sent(with_artifacts("COMPLETED", json!([{"parts": [{"data": deep}]}]))), "100 levels"),
    ];
    let agent = agent(cases.clone().map(|(answer, _)| answer));
    let door = PassThrough::to("a2a", &agent.url);
    cases.iter().for_each(|(_, cause)| door.assert_failed(&door.ask(), cause));
    assert_eq!(agent.received().len(), cases.len());
}

#[test]
fn an_error_on_a_poll_fails_the_task() {
    let agent = agent([sent(task("WORKING")), error(-32001, "forgotten")]);
    let door = PassThrough::to("a2a", &agent.url);
    door.assert_failed(&door.get(&door.ask()), "forgotten");
}

#[test]
fn an_agent_that_is_down_or_outlasts_the_time_budget_fails_the_task() {
    let (url, _socket) = closed_port();
    let door = PassThrough::to("a2a", &url);
    door.assert_failed(&door.ask(), "no connection");

    let agent = Server::start(|_| {
        std::thread::sleep(PATIENCE);
        Reply(Vec::new())
    });
    let door = PassThrough::with("a2a", &agent.url, "timeoutSeconds = 1", "");
    door.assert_failed(&door.ask(), "time budget");
}

#[test]
fn an_answer_may_take_256_kb_and_not_a_byte_more() {
    let agent = Server::start(|request| {
        let mut body = sent(task("COMPLETED")).to_string().into_bytes();
        body.resize(256 * 1024 + request.number, b' ');
        Reply::new(200, &[], body)
    });
    let door = PassThrough::to("a2a", &agent.url);
    assert_eq!(door.ask()["status"]["state"], "TASK_STATE_COMPLETED");
    door.assert_failed(&door.ask(), "256 KB");
}

#[test]
fn a_redirect_is_not_followed() {
    let elsewhere = agent([sent(task("COMPLETED"))]);
    let location = elsewhere.url.clone();
    let agent = Server::start(move |_| Reply::new(307, &[("Location", &location)], ""));
    let door = PassThrough::to("a2a", &agent.url);
    door.assert_failed(&door.ask(), "redirect");
    assert!(elsewhere.received().is_empty());
}

#[test]
fn the_bearer_token_goes_with_every_call_and_into_no_task_log_or_record_even_if_the_agent_repeats_it() {
    let agent = Server::start(|request| match request.number {
        0 => Reply::new(401, &[], format!("refused {TOKEN}")),
        1 => Reply::json(200, &error(-32603, TOKEN)),
        2 => Reply::new(200, &[], format!("{}{TOKEN}", "x".repeat(150))),
        3 => Reply::new(302, &[("Location", &format!("/login?token={TOKEN}"))], ""),
        4 | 5 => Reply::json(200, &result(with_artifacts("WORKING", json!([{"parts": [{"data": {TOKEN: TOKEN}}]}])))),
        _ => Reply::json(200, &error(-32002, TOKEN)),
    });
    let door = PassThrough::with("a2a", &agent.url, "bearerTokenEnv = 'TOKEN'", "");
    let mut tasks = [(); 5].map(|()| door.ask());
    door.assert_failed(&tasks[0], "bearerTokenEnv");
    tasks[4] = door.cancel(&door.get(&tasks[4]));
    door.0.logged("was not canceled");
    door.assert_token_is_kept_out(&tasks);
    let sent: Vec<_> = agent.received().iter().map(|call| call.header("authorization").map(String::from)).collect();
    assert_eq!(sent, vec![Some(format!("Bearer {TOKEN}")); 7]);
}

/// Gives these answers in turn.
fn agent<const N: usize>(answers: [Value; N]) -> Server {
    Server::start(move |request| Reply::json(200, &answers[request.number]))
}

fn messages(agent: &Server) -> Vec<Value> {
    agent.received().iter().map(|call| call.json()["params"]["message"].take()).collect()
}

fn task(state: &str) -> Value {
    with_artifacts(state, json!([]))
}

fn with_artifacts(state: &str, artifacts: Value) -> Value {
    json!({"id": "their-task", "contextId": "their-context", "status": {"state": format!("TASK_STATE_{state}")}, "artifacts": artifacts})
}

fn data(fields: Value) -> Value {
    json!({"data": fields, "mediaType": "application/json"})
}

fn sent(task: Value) -> Value {
    result(json!({"task": task}))
}

fn result(result: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": 1, "result": result})
}

fn error(code: i32, message: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": 1, "error": {"code": code, "message": message}})
}
