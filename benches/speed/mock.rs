//! The mock and `send`, beside the official JavaScript A2A SDK.

use std::fs::File;

use serde_json::{Value, json};

use crate::measure::{Load, Running, compare, cost, count, millis};
use crate::support::{Peer, Sandbox, http, message, peer_command, rpc_body};

const SERVE: &str = "mock serve --no-rate-limit";
const ECHO: &str = "js/a2a_server.mjs";
const COMPLETED: &str = "TASK_STATE_COMPLETED";

pub fn rate() {
    let (sandbox, echo) = (Sandbox::new(), Peer::serve(ECHO, &[]));
    let mock = Running::start(&sandbox, SERVE);
    let [ours, peer] = [format!("{}/a2a/v1", mock.url), format!("{}/rpc", echo.url)];
    let rate = |url| Load { url, body: &order(), header: "", proof: COMPLETED }.rate();
    compare("tasks/s", 3, || rate(&ours), || rate(&peer));
}

pub fn start() {
    let complete = |url: String| {
        let answer = http("POST", &url, &[("Content-Type", "application/json"), ("A2A-Version", "1.0")], order());
        assert_eq!(answer.unwrap().json()["result"]["task"]["status"]["state"], COMPLETED);
    };
    let ours = || {
        let (sandbox, mut mock) = (Sandbox::new(), None);
        millis(|| complete(format!("{}/a2a/v1", mock.insert(Running::start(&sandbox, SERVE)).url)))
    };
    let peer = || {
        let mut echo = None;
        millis(|| complete(format!("{}/rpc", echo.insert(Peer::serve(ECHO, &[])).url)))
    };
    compare("ms", 15, ours, peer);
}

pub fn send() {
    let sandbox = Sandbox::new();
    let mock = Running::start(&sandbox, SERVE);
    sandbox
        .write("command", json!({"op": "send", "skill": "order_status", "data": {"orderId": "PO-1001"}}).to_string());
    let time = |command: &mut _, proof| {
        let (seconds, completed) = count(&sandbox, command, proof);
        assert_eq!(completed, 1);
        seconds * 1e3
    };
    let line = format!("send --sign --skill order_status orderId=PO-1001 --url {}", mock.url);
    let ours = || time(&mut sandbox.command(&line), "State: completed");
    let peer = || {
        let input = File::open(sandbox.path("command")).unwrap();
        time(peer_command("js/a2a_client.mjs").arg(&mock.url).stdin(input), r#""state":"completed""#)
    };
    compare("ms", 15, ours, peer);
}

pub fn growth() {
    for size in [20_000, 200_000] {
        let sandbox = Sandbox::new();
        let mock = Running::start(&sandbox, SERVE);
        let load = Load { url: &format!("{}/a2a/v1", mock.url), body: &order(), header: "", proof: COMPLETED };
        load.until(size);
        let exported =
            count(&sandbox, &mut sandbox.command("mock export"), r#""state":"TASK_STATE_COMPLETED","createdAt""#).1;
        assert!(exported >= size);
        cost(&sandbox, &format!("mock export of {size} tasks"), "mock export", r#""createdAt""#, exported);
        println!("  after {size} tasks: {:.0} tasks/s, {:.0} MB", load.rate(), mock.peak_megabytes());
        drop(mock);
        println!("  starting again: {:.0} ms", millis(|| drop(Running::start(&sandbox, SERVE))));
    }
}

pub fn queues() {
    let quote =
        json!({"origin": "A", "destination": "B", "weightKg": 30_000, "pallets": 60, "pickupDate": "2027-01-04"});
    for size in [1_000, 10_000] {
        let sandbox = Sandbox::new();
        let listener = Running::start(&sandbox, "webhook listen --answer needs_human");
        let mock = Running::start(&sandbox, &format!("{SERVE} --forward-to {}", listener.url));
        let (url, sandbox) = (format!("{}/a2a/v1", mock.url), sandbox.with_env("FRONTDOOR_URL", &mock.url));
        for _ in 0..size {
            http("POST", &url, &[("Content-Type", "application/json")], call("request_quote", quote.clone())).unwrap();
        }
        cost(&sandbox, &format!("review list of {size}"), "review list", "answer held", size);
        let list = format!("webhook list --limit {size} -o json");
        cost(&sandbox, &format!("webhook list of {size}"), &list, r#""webhookId""#, size);
        let review = sandbox.json("review list")["reviews"][size / 2]["id"].take();
        // The mock and the listener each record every delivery, and the journal drops its oldest.
        let entry = (2 * size - 500).to_string();
        for (command, rest, proof) in [
            ("review show", review.to_string(), r#""phase""#),
            ("webhook show", entry.clone(), r#""webhookId""#),
            ("webhook replay", entry, r#""webhookId""#),
        ] {
            cost(&sandbox, &format!("{command} among {size}"), &format!("{command} {rest} -o json"), proof, 1);
        }
        drop((mock, listener));
        println!("  mock reset of {size}: {:.0} ms", millis(|| drop(sandbox.json("mock reset"))));
    }
}

fn order() -> String {
    call("order_status", json!({"orderId": "PO-1001"}))
}

fn call(skill: &str, data: Value) -> String {
    let mut params = message(skill, data);
    params["message"]["messageId"] = "%ID%".into();
    rpc_body("SendMessage", params)
}
