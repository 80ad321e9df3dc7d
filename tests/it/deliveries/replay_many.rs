//! `webhook replay` of ranges and of captures with several deliveries, as a gate.

use serde_json::{Value, json};

use super::listen::Listener;
use crate::support::{Reply, Run, Sandbox, Server, closed_port};

const TASK: &str = r#"{"type":"frontdoor.task.message"}"#;

/// Answers each request with a new reference.
fn refunding(amount: u32) -> Server {
    Server::start(move |request| {
        let data = json!({"refundId": format!("r{amount}-{}", request.number), "amount": amount});
        Reply::json(200, &json!({"status": "completed", "artifacts": [{"parts": [{"data": data}]}]}))
    })
}

/// A journal with `count` deliveries to `endpoint`.
fn recorded(endpoint: &Server, count: usize) -> Sandbox {
    let cli = Sandbox::with_config("");
    for _ in 0..count {
        cli.run(&format!("webhook send {}/hook", endpoint.url));
    }
    cli
}

/// A genuine request as a line of JSON Lines, with the response that it got and no address.
fn saved(cli: &Sandbox, id: &str, response: Value) -> Value {
    let sign = format!("webhook sign --body - --id {id} --print request -o json");
    let mut request = cli.pipe(TASK, &sign).exits(0).json();
    request["url"] = "/hook".into();
    request["response"] = response;
    request
}

fn completed() -> Value {
    json!({"status": 200, "body": {"status": "completed"}})
}

fn last_line(cli: &Sandbox, arguments: &str, code: i32) -> Value {
    cli.run(&format!("webhook replay {arguments} -o json")).exits(code).json_lines().pop().unwrap()
}

fn targets(server: &Server) -> Vec<String> {
    server.received().into_iter().map(|request| request.target).collect()
}

#[test]
fn a_range_goes_in_order_and_only_an_unignored_difference_fails_the_gate() {
    let before = refunding(40);
    let cli = recorded(&before, 3);
    let replay = |flags: &str| -> Run { cli.run(&format!("webhook replay {flags} --new-id")) };
    replay("1..3").exits(0).says(r#"`artifacts[0].parts[0].data.refundId` was "r40-0", and is now "r40-3""#);
    let bodies: Vec<_> = before.received().into_iter().map(|request| request.body).collect();
    assert_eq!(bodies[..3], bodies[3..]);

    replay("1-3 --expect-same").exits(1).says("3 answers differ");
    replay("1 --expect-same").exits(1).says("refundId` was");
    replay("1 2..3 --expect-same --ignore refundId --ignore tpyo").exits(0).says("--ignore tpyo matched no");
    let after = refunding(4000);
    let gate = format!("webhook replay 1.. --to {} --new-id --expect-same --ignore refundId -o json", after.url);
    let lines = cli.run(&gate).exits(1).json_lines();
    assert_eq!(lines[0]["differences"], json!([{"path": "artifacts[0].parts[0].data.amount", "was": 40, "now": 4000}]));
    assert_eq!(
        json!([lines[3]["summary"]["leftOut"]["replays"], lines[3]["error"]["code"]]),
        json!([10, "ANSWER_DIFFERS"])
    );
    assert_eq!(after.received().len(), 3);
}

#[test]
fn an_ignored_value_that_is_gone_and_a_repeated_id_are_warned_of() {
    let endpoint = Server::answering(json!({"status": "completed", "reference": "a"}));
    let cli = recorded(&endpoint, 1);
    for source in ["1", "1..1"] {
        cli.run(&format!("webhook replay {source} --expect-same")).exits(0).says("proves little");
        assert_eq!(last_line(&cli, &format!("{source} --new-id"), 0)["warnings"], json!([]));
    }
    let forgetful = Server::completing();
    let run = cli.run(&format!("webhook replay 1..1 --new-id --ignore reference --to {}", forgetful.url));
    assert!(!run.says(r#"ignored: `reference` was "a", and is now missing"#).stdout.contains('✓'));
}

#[test]
fn a_failure_fails_although_it_is_the_recorded_one() {
    let endpoint = Server::start(|_| Reply::new(401, &[], "no"));
    let cli = recorded(&endpoint, 2);
    cli.run("webhook replay 1..2 --expect-same").exits(1).says("failed, as it did when recorded");
    let mended = Server::completing();
    let run = cli.run(&format!("webhook replay 1..2 --to {} --expect-same --ignore status", mended.url));
    run.exits(1).says("the HTTP status was 401, and is now 200");
}

#[test]
fn a_gate_never_passes_on_what_it_did_not_compare() {
    let endpoint = Server::completing();
    let cli = recorded(&endpoint, 2);
    cli.write("bare.json", saved(&cli, "msg_a", Value::Null).to_string());
    // The second run must not take the first one's answer for the recorded one.
    for _ in 0..2 {
        let gate = format!("1 bare.json --to {} --expect-same", endpoint.url);
        assert_eq!(last_line(&cli, &gate, 1)["error"]["code"], "NOT_COMPARED");
    }
    for nothing in ["3..4", "99..", "1..2 99..100"] {
        assert_eq!(last_line(&cli, &format!("{nothing} --expect-same"), 1)["error"]["code"], "DELIVERY_NOT_FOUND");
    }
    assert_eq!(endpoint.received().len(), 6);

    let database = rusqlite::Connection::open(cli.path(".frontdoor/frontdoor.db")).unwrap();
    database.execute("DELETE FROM deliveries WHERE seq = 1", []).unwrap();
    assert_eq!(last_line(&cli, "1.. --expect-same", 1)["summary"]["dropped"], 1);
    assert_eq!(last_line(&cli, "..2 --expect-same", 0)["summary"]["same"], 1);
    cli.json("mock reset");
    cli.json(&format!("webhook send {}", endpoint.url));
    assert_eq!(last_line(&cli, "1.. --expect-same", 0)["summary"]["same"], 1);
}

#[test]
fn a_range_leaves_out_strangers_and_the_listeners_record_of_a_replay() {
    let cli = Sandbox::new();
    let listener = Listener::start(&cli, "");
    listener.post(&cli, TASK, "");
    listener.post(&cli.with_env("FRONTDOOR_WEBHOOK_SECRET", "whsec_b3RoZXI="), TASK, "");
    for replays in [0, 2] {
        let summary = last_line(&cli, "1.. --force --new-id --expect-same", 0)["summary"].take();
        assert_eq!(summary["leftOut"], json!({"replays": replays, "refused": 1, "notices": 0, "others": 0}));
        assert_eq!(summary["replayed"], 1);
    }
}

#[test]
fn a_capture_keeps_its_retries_and_a_forgery_or_a_damaged_line_fails_the_run() {
    let cli = Sandbox::new();
    let endpoint = Server::completing();
    let mut lines = ["msg_a", "msg_b", "msg_a"].map(|id| saved(&cli, id, completed())).to_vec();
    let mut forged = saved(&cli, "msg_c", json!({"status": 401, "body": ""}));
    forged["body"] = "{}".into();
    lines.extend([forged.clone(), json!({"method": "GET", "url": "/health", "headers": {}})]);
    let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
    cli.write("day.jsonl", &text);
    let gate = format!("day.jsonl --to {} --new-id --expect-same", endpoint.url);
    let left_out = last_line(&cli, &gate, 0)["summary"]["leftOut"].take();
    assert_eq!(json!([left_out["refused"], left_out["others"]]), json!([1, 1]));
    let ids: Vec<_> = endpoint.received().iter().map(|sent| sent.header("webhook-id").unwrap().to_owned()).collect();
    assert!(ids[0] == ids[2] && ids[0] != ids[1] && ids[0] != "msg_a", "{ids:?}");

    forged["response"] = completed();
    cli.write("day.jsonl", format!("{forged}\n{text}"));
    assert_eq!(last_line(&cli, &gate, 1)["error"]["code"], "NOT_GENUINE");
    cli.write("day.jsonl", format!("{text}{{\"headers\":"));
    assert_eq!(last_line(&cli, &gate, 2)["summary"]["unreadable"], 1);
    let requests = endpoint.received();
    assert!(requests.len() == 9 && requests.iter().all(|request| request.body == TASK.as_bytes()));
    assert_ne!(requests[3].header("webhook-id").unwrap(), ids[0]);
}

#[test]
fn a_saved_run_is_a_baseline_without_the_journal() {
    let endpoint = refunding(40);
    let cli = recorded(&endpoint, 2);
    cli.write("baseline.jsonl", cli.run("webhook replay 1.. -o json").exits(0).stdout);
    cli.json("mock reset");
    assert_eq!(last_line(&cli, "baseline.jsonl --expect-same", 1)["summary"]["different"], 2);
    assert_eq!(last_line(&cli, "baseline.jsonl --expect-same --ignore refundId", 0)["summary"]["same"], 2);
}

#[test]
fn to_moves_the_notices_of_the_tasks_server_and_no_others() {
    let [shop, chat, staging] = [(); 3].map(|()| Server::completing());
    let cli = recorded(&shop, 1);
    for url in [format!("{}/hook", shop.url), format!("{}/notices", shop.url), format!("{}/chat", chat.url)] {
        cli.json(&format!("webhook send {url} --notice opened"));
    }
    assert_eq!(last_line(&cli, "1..4", 0)["summary"]["same"], 4);
    let notice_secret = cli.with_env("FRONTDOOR_WEBHOOK_SECRET", &cli.secret("FRONTDOOR_NOTICE_SECRET"));
    notice_secret.pipe(chat.received()[1].capture(), "webhook verify -").exits(0);

    let to = format!("1..4 --to {}/v2", staging.url);
    assert_eq!(last_line(&cli, &to, 0)["summary"]["leftOut"]["notices"], 1);
    last_line(&cli, &format!("{to} --notices-to {}/n", staging.url), 0);
    assert_eq!(targets(&staging), ["/v2", "/v2", "/notices", "/v2", "/n", "/n", "/n"]);
    assert_eq!([shop.received().len(), chat.received().len()], [6, 2]);
}

#[test]
fn nothing_is_sent_until_every_source_and_target_is_settled() {
    let endpoint = Server::completing();
    let cli = recorded(&endpoint, 1);
    cli.write("nowhere.json", saved(&cli, "msg_a", completed()).to_string());
    for (rest, code) in
        [("nowhere.json", "USAGE"), ("missing.har", "FILE_UNREADABLE"), ("3..2", "USAGE"), ("- -", "USAGE")]
    {
        assert_eq!(cli.error(&format!("webhook replay 1 {rest}"), 2)["code"], code, "{rest}");
    }
    cli.json(&format!("webhook send {} --notice opened", endpoint.url));
    let not_loopback = endpoint.url.replace("127.0.0.1", "0.0.0.0");
    assert_eq!(
        cli.error(&format!("webhook replay 1..2 --notices-to {not_loopback}"), 2)["code"],
        "CONFIRMATION_NEEDED"
    );
    assert_eq!(endpoint.received().len(), 2);
}

#[test]
fn an_endpoint_that_is_down_gets_three_deliveries() {
    let cli = recorded(&Server::completing(), 5);
    let (closed, _socket) = closed_port();
    let summary = last_line(&cli, &format!("1.. --to {closed} --expect-same"), 3)["summary"].take();
    assert_eq!(json!([summary["failed"], summary["notSent"]]), json!([3, 2]));
}
