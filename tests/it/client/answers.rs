//! Answers that are odd, late or compressed, and what stands between us and the agent.

use std::io::Write;

use serde_json::{Value, json};

use super::{done, result, task};
use crate::support::{Reply, Run, Sandbox, Server, closed_port};

fn send(server: &Server, flags: &str) -> Run {
    Sandbox::new().run(&format!("send -e {} --text hi {flags}", server.url))
}

fn answering(value: Value) -> Server {
    Server::start(move |_| result(value.clone()))
}

fn gzipped(status: u16, body: &[u8]) -> Reply {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(body).unwrap();
    Reply::new(status, &[("Content-Encoding", "gzip")], encoder.finish().unwrap())
}

#[test]
fn polling_rides_out_a_gateways_failures_and_a_broken_connection() {
    let server = Server::start(|request| match request.number {
        0 => result(json!({"task": task("TASK_STATE_WORKING")})),
        number @ 1..=4 => Reply::new([502, 504, 500, 524][number - 1], &[], "<h1>Sorry</h1>"),
        5 => Reply(Vec::new()),
        _ => result(done()),
    });
    send(&server, "--poll-interval 10ms --expect completed").exits(0);
    assert_eq!(server.received().iter().filter(|request| request.json()["method"] == "SendMessage").count(), 1);
}

#[test]
fn polling_gives_up_after_ten_failures_in_a_row_and_names_the_last() {
    let server = Server::start(|request| match request.number {
        0 => result(json!({"task": task("TASK_STATE_WORKING")})),
        _ => Reply::new(502, &[], ""),
    });
    send(&server, "--poll-interval 10ms").exits(3).says("task t1").says("HTTP 502");
    assert_eq!(server.received().len(), 11);
}

#[test]
fn after_a_504_task_get_asks_again_and_send_does_not() {
    let server = Server::start(|request| if request.number < 2 { Reply::new(504, &[], "") } else { result(done()) });
    send(&server, "").exits(1).says("may have arrived");
    assert_eq!(server.received().len(), 1);
    Sandbox::new().run(&format!("task get t1 -e {}", server.url)).exits(0).says("State: completed");
}

#[test]
fn a_task_without_a_state_is_not_waited_for() {
    for status in [json!({}), json!({"state": null}), json!({"status": "completed"})] {
        let server = answering(json!({"task": {"id": "t1", "status": status}}));
        send(&server, "").exits(1).says("no `status.state`");
        assert_eq!(server.received().len(), 1);
        send(&server, "--async").exits(0).says("no `status.state`");
    }
}

#[test]
fn a_state_that_a2a_lacks_is_named_and_a_drafts_spelling_is_read() {
    send(&answering(task("done")), "--timeout 1s").exits(5).says("\"done\", which A2A does not define");
    send(&answering(task("TASK_STATE_CANCELLED")), "--expect canceled").exits(0);
}

#[test]
fn a_result_of_the_wrong_shape_is_described() {
    for (value, words) in [
        (json!({"task": {"id": "t1", "status": "completed"}}), "`status` must be an object"),
        (json!({"task": {"id": "t1", "state": "completed"}}), "no `status.state`, only `id`, `state`"),
        (json!({"statusUpdate": {}}), "only `statusUpdate`"),
        (json!("12"), "`result` is not an object"),
    ] {
        send(&answering(value), "").exits(1).says(words);
    }
    let stream = Server::start(|_| Reply::new(200, &[("Content-Type", "text/event-stream")], "data: {}\n\n"));
    send(&stream, "").exits(1).says("event stream");
}

#[test]
fn an_answer_that_is_only_in_the_history_is_shown_unless_it_is_stale() {
    let said = |role: &str, text: &str| json!({"role": role, "parts": [{"text": text}]});
    let shown = |history: Value| {
        let task = json!({"id": "t1", "status": {"state": "completed"}, "artifacts": [], "history": history});
        send(&answering(task), "").exits(0)
    };
    shown(json!([said("user", "hi"), said("agent", "wait"), said("agent", "seven")])).says("Last message: seven");
    let stale = shown(json!([said("agent", "which?"), said("user", "hi")])).says("holds no text");
    assert!(!stale.stdout.contains("which?"));
}

#[test]
fn an_errors_data_is_shown_without_the_token_and_chooses_the_fix() {
    let violation = json!({"fieldViolations": [{"field": "message.parts", "description": "too few"}]});
    for (code, data, words) in [
        (-32602, json!([violation]), "message.parts: too few"),
        (-32602, json!([{"loc": ["params", 0], "msg": "Field required"}]), "params.0: Field required"),
        (-32600, json!([{"loc": ["method"], "msg": "Expected 'tasks/get'"}]), "--a2a-version 0.3"),
        (-32602, json!({"detail": "tenant is required"}), "--tenant"),
        (-32603, json!("the-bearer-token has no quota"), "[redacted] has no quota"),
        (-32603, json!("x".repeat(5000)), "x…"),
        (-32008, json!([{"metadata": {"uri": "urn:x:pay"}}]), "uri: urn:x:pay"),
    ] {
        let server = Server::answering(json!({"id": 1, "error": {"code": code, "message": "No", "data": data}}));
        let cli = Sandbox::new().with_env("TOKEN", "the-bearer-token");
        cli.run(&format!("send -e {} --text hi --bearer-env TOKEN", server.url)).exits(1).says(words);
    }
}

#[test]
fn gzip_is_asked_for_and_read() {
    let answer = json!({"id": 1, "result": {"task": done()}}).to_string();
    let server = Server::start(move |_| gzipped(200, answer.as_bytes()));
    send(&server, "--expect completed").exits(0);
    assert_eq!(server.received()[0].header("accept-encoding"), Some("gzip"));
    send(&Server::start(|_| gzipped(400, b"no such shop")), "").exits(1).says("no such shop");
}

#[test]
fn an_answer_that_unpacks_too_far_or_not_at_all_is_refused() {
    let server = Server::start(|_| gzipped(200, &vec![b' '; 5 << 20]));
    Sandbox::new().run(&format!("card get --url {}", server.url)).exits(1).says("larger than 4 MB");
    for (coding, words) in [("gzip", "damaged"), ("br", "compressed as `br`")] {
        send(&Server::start(move |_| Reply::new(200, &[("Content-Encoding", coding)], "??")), "").exits(1).says(words);
    }
}

#[test]
fn a_failure_at_a_proxy_names_it_and_not_its_password() {
    let (dead, _socket) = closed_port();
    let refusing = Server::start(|_| Reply::new(407, &[], ""));
    for (variable, proxy, url) in [
        ("http_proxy", &dead, "http://shop.test"),
        ("HTTP_PROXY", &refusing.url, "http://shop.test"),
        ("HTTPS_PROXY", &refusing.url, "https://shop.test"),
    ] {
        let cli = Sandbox::new().with_env(variable, &proxy.replace("://", "://me:hunter2@"));
        let run = cli.run(&format!("card get --url {url}")).exits(3);
        let run = run.says(&format!("the proxy {proxy} that {variable} names")).says("NO_PROXY");
        assert!(!run.stderr.contains("hunter2"));
    }
}
