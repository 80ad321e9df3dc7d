//! The endpoints that `init` writes, run as their users run them.
#![cfg(unix)]

use std::io::{self, BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, SystemTime};

use base64::prelude::*;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::Sha256;

use crate::support::{Answer, Sandbox, eventually, free_port, http};

const STARTERS: [&str; 4] = ["node", "python", "express", "fastapi"];
const WEBHOOK_SECRET: &str = "whsec_dGFza3Rhc2t0YXNrdGFza3Rhc2t0YXNr";
const NOTICE_SECRET: &str = "whsec_bm90aWNlbm90aWNlbm90aWNlbm90aWNl";

/// A folder that `init --starter` has written, with its packages within reach.
struct Project {
    sandbox: Sandbox,
    command: Command,
}

struct Endpoint {
    url: String,
    child: Child,
}

impl Project {
    fn new(starter: &str) -> Self {
        println!("--starter {starter}");
        let peers = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/peers");
        let sandbox = Sandbox::new().with_env("FRONTDOOR_WEBHOOK_SECRET", WEBHOOK_SECRET);
        let sandbox = sandbox.with_env("FRONTDOOR_NOTICE_SECRET", NOTICE_SECRET);
        let written = sandbox.json(&format!("init --starter {starter}"));
        if starter == "express" {
            std::os::unix::fs::symlink(peers.join("node_modules"), sandbox.path("node_modules")).unwrap();
        }
        let mut command = match starter {
            "python" => Command::new("python3"),
            "fastapi" => Command::new(peers.join(".venv/bin/python")),
            _ => Command::new("node"),
        };
        command.arg(written["files"][1].as_str().unwrap()).current_dir(sandbox.path("")).process_group(0);
        command.env("PORT", "0").env_remove("BIND_ADDRESS").stdin(Stdio::null()).stdout(Stdio::piped());
        command.env("FRONTDOOR_WEBHOOK_SECRET", WEBHOOK_SECRET).env("FRONTDOOR_NOTICE_SECRET", NOTICE_SECRET);
        Self { sandbox, command }
    }

    fn start(&mut self) -> Endpoint {
        let mut child = self.command.spawn().unwrap();
        let mut ready = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut ready).unwrap();
        Endpoint { url: ready.trim().strip_prefix("Listening on ").expect("it did not start").into(), child }
    }

    /// Through the sqlite3 program, which does not wait for a lock.
    fn try_sql(&self, statement: &str) -> Result<String, String> {
        let output = Command::new("sqlite3").arg(self.sandbox.path("shop.db")).arg(statement).output().unwrap();
        match output.status.success() {
            true => Ok(String::from_utf8_lossy(&output.stdout).trim().into()),
            false => Err(String::from_utf8_lossy(&output.stderr).into()),
        }
    }

    #[track_caller]
    fn sql(&self, statement: &str) -> String {
        self.try_sql(statement).unwrap()
    }

    #[track_caller]
    fn refunds(&self) -> usize {
        self.sql("select count(*) from refunds").parse().unwrap()
    }
}

impl Endpoint {
    #[track_caller]
    fn refund(&self, id: &str, amount: Value) -> Value {
        let answer = post(&self.url, WEBHOOK_SECRET, id, &refund("PO-1", amount)).unwrap();
        assert_eq!(answer.status, 200);
        answer.json()
    }

    fn notices_url(&self) -> String {
        self.url.replace("/webhook", "/notices")
    }
}

/// `kill -9` of the whole process group, which on Node 20 holds a sqlite3 too.
impl Drop for Endpoint {
    fn drop(&mut self) {
        Command::new("bash").args(["-c", &format!("kill -9 -- -{}", self.child.id())]).output().ok();
        self.child.wait().ok();
    }
}

fn refund(order: &str, amount: Value) -> String {
    let input = json!({"fields": {"orderId": order, "amount": amount}});
    json!({"skill": "request_refund", "input": input, "policy": {"currency": "USD"}}).to_string()
}

fn post(url: &str, secret: &str, id: &str, body: &str) -> io::Result<Answer> {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs().to_string();
    let key = BASE64_STANDARD.decode(secret.trim_start_matches("whsec_")).unwrap();
    let mac = Hmac::<Sha256>::new_from_slice(&key).unwrap().chain_update(format!("{id}.{now}.{body}"));
    let signature = format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes()));
    http("POST", url, &[("webhook-id", id), ("webhook-timestamp", &now), ("webhook-signature", &signature)], body)
}

fn not_passed(report: &Value) -> Vec<&Value> {
    report["checks"].as_array().unwrap().iter().filter(|check| check["outcome"] != "pass").collect()
}

#[test]
#[ignore = "needs sqlite3 and tests/peers/install"]
fn each_passes_every_check_of_both_commands_under_strict() {
    const EFFECTS: &str = r#"--effects 'sqlite3 shop.db "select count(*) from refunds"'"#;
    for mut project in STARTERS.into_iter().map(Project::new) {
        let port = free_port();
        let url = format!("http://127.0.0.1:{port}/frontdoor");
        let words = [project.command.get_program()].into_iter().chain(project.command.get_args());
        let run = Vec::from_iter(words.map(|word| format!("{word:?}"))).join(" ");
        let replica = project.start();
        let flags = format!("--strict --run '{run}' --notices-to {url}/notices");
        let sandbox = project.sandbox.with_path().with_env("PORT", &port.to_string());
        for command in [
            format!("webhook check {url}/webhook {EFFECTS} --slow=1s --replica {}", replica.url),
            format!("smoke --mock --forward-to {url}/webhook"),
        ] {
            let report = sandbox.json(&format!("{command} {flags}"));
            assert!(not_passed(&report).is_empty() && report.to_string().contains("repeat:crash"), "{report}");
        }
    }
}

#[test]
#[ignore = "needs sqlite3 and tests/peers/install"]
fn an_answer_outlives_kill_9_and_another_body_does_not_change_it() {
    for mut project in STARTERS.into_iter().map(Project::new) {
        let first = project.start().refund("msg_1", json!(40));
        let endpoint = project.start();
        assert_eq!(endpoint.refund("msg_1", json!(40)), first);
        assert_eq!(endpoint.refund("msg_1", json!(41)), first);
        assert_eq!(project.refunds(), 1);
    }
}

#[test]
#[ignore = "needs sqlite3 and tests/peers/install"]
fn kill_9_between_the_refund_and_its_answer_keeps_neither() {
    for mut project in STARTERS.into_iter().map(Project::new) {
        let endpoint = project.start();
        project.sql(
            "create view endless as with recursive n(i) as (select 1 union all select i from n) select i from n;
             create trigger stall before insert on answers begin select count(*) from endless; end",
        );
        let url = endpoint.url.clone();
        let request = thread::spawn(move || post(&url, WEBHOOK_SECRET, "msg_1", &refund("PO-1", json!(40))));
        eventually("the write lock", || project.try_sql("begin immediate").err());
        // From the lock to the trigger is two statements, and nothing outside shows that they have run.
        thread::sleep(Duration::from_millis(200));
        assert_eq!(project.refunds(), 0);
        drop(endpoint);
        assert!(request.join().unwrap().is_err());

        let endpoint = project.start();
        project.sql("drop trigger stall");
        assert_eq!(endpoint.refund("msg_1", json!(40))["status"], "completed");
        assert_eq!(project.refunds(), 1);
    }
}

#[test]
#[ignore = "needs sqlite3 and tests/peers/install"]
fn an_answer_that_cannot_be_stored_undoes_its_refund_and_may_be_retried() {
    for mut project in STARTERS.into_iter().map(Project::new) {
        project.command.stderr(Stdio::null());
        let endpoint = project.start();
        project.sql("create trigger refuse before insert on answers begin select raise(abort, 'no room'); end");
        let failed = post(&endpoint.url, WEBHOOK_SECRET, "msg_1", &refund("PO-1", json!(40))).unwrap();
        assert_eq!(failed.status, 500);
        assert!(!String::from_utf8_lossy(&failed.body).contains("no room"));
        project.sql("drop trigger refuse");
        assert_eq!(endpoint.refund("msg_1", json!(40))["status"], "completed");
        assert_eq!(project.refunds(), 1);
    }
}

#[test]
#[ignore = "needs sqlite3 and tests/peers/install"]
fn copies_that_race_to_two_instances_act_once() {
    for mut project in STARTERS.into_iter().map(Project::new) {
        let endpoints = [project.start(), project.start()];
        for round in 0..20 {
            let id = &format!("msg_{round}");
            let answers = thread::scope(|scope| {
                let copies = [0, 1, 0, 1].map(|index| &endpoints[index]);
                copies.map(|endpoint| scope.spawn(|| endpoint.refund(id, json!(40)))).map(|copy| copy.join().unwrap())
            });
            assert!(answers.iter().all(|answer| *answer == answers[0]), "{answers:?}");
        }
        assert_eq!(project.refunds(), 20);
    }
}

#[test]
#[ignore = "needs sqlite3 and tests/peers/install"]
fn a_refund_is_for_exactly_the_amount_and_order_asked_for_or_is_not_made() {
    let odd = json!([0, -1, 0.001, 1e308, "9007199254740993", "1e3", "NaN", "4\n", "", null, true, [4], {}]);
    for mut project in STARTERS.into_iter().map(Project::new) {
        let endpoint = project.start();
        for (index, amount) in odd.as_array().unwrap().iter().enumerate() {
            let answer = endpoint.refund(&format!("odd_{index}"), amount.clone());
            assert_eq!(answer["status"], "input_required", "{amount}");
        }
        let lone_surrogate = refund("HALF", json!(1)).replace("HALF", r"\ud800");
        let answer = post(&endpoint.url, WEBHOOK_SECRET, "half", &lone_surrogate).unwrap();
        assert_eq!(answer.json()["status"], "input_required");
        assert_eq!(project.refunds(), 0);

        for (amount, value) in [(json!(0.07), 0.07), (json!(19.99), 19.99), (json!("12.500"), 12.5)] {
            let answer = endpoint.refund(&format!("msg_{value}"), amount);
            assert_eq!(answer["amount"], json!({"value": value, "currency": "USD"}));
        }
        assert_eq!(project.sql("select cents from refunds order by cents"), "7\n1250\n1999");

        let order = r#"O'Brien'); -- "?" $& \ 注文 📦"#;
        let [first, again] = [(); 2].map(|()| post(&endpoint.url, WEBHOOK_SECRET, "it's", &refund(order, json!(1))));
        assert_eq!(first.unwrap().json(), again.unwrap().json());
        assert_eq!(project.sql("select order_id from refunds where cents = 100"), order);
    }
}

#[test]
#[ignore = "needs sqlite3 and tests/peers/install"]
fn an_answer_is_kept_for_a_day() {
    for mut project in STARTERS.into_iter().map(Project::new) {
        let endpoint = project.start();
        project.sql(
            "insert into answers values ('task', 'old', '{}', datetime('now', '-25 hours')),
                                        ('task', 'recent', '{}', datetime('now', '-23 hours'))",
        );
        endpoint.refund("new", json!(40));
        assert_eq!(project.sql("select webhook_id from answers order by 1"), "new\nrecent");
    }
}

#[test]
#[ignore = "needs sqlite3 and tests/peers/install"]
fn a_notice_needs_the_notice_secret_is_taken_once_and_has_ids_of_its_own() {
    let notice = r#"{"type":"review.opened"}"#;
    for mut project in STARTERS.into_iter().map(Project::new) {
        let endpoint = project.start();
        let notices = endpoint.notices_url();
        let status = |url: &str, secret: &str| post(url, secret, "msg_1", notice).unwrap().status;
        assert_eq!([status(&notices, WEBHOOK_SECRET), status(&endpoint.url, NOTICE_SECRET)], [401, 401]);
        assert_eq!([status(&notices, NOTICE_SECRET), status(&notices, NOTICE_SECRET)], [200, 200]);
        assert_eq!(endpoint.refund("msg_1", json!(40))["status"], "completed");
        assert_eq!(project.sql("select kind from answers order by 1"), "notice\ntask");
        project.sandbox.run(&format!("webhook send {notices} --notice decided")).exits(0);

        project.command.env_remove("FRONTDOOR_NOTICE_SECRET");
        let without = project.start();
        for secret in [NOTICE_SECRET, WEBHOOK_SECRET, "whsec_"] {
            assert_eq!(status(&without.notices_url(), secret), 401);
        }
    }
}

#[test]
#[ignore = "needs sqlite3 and tests/peers/install"]
fn each_takes_either_secret_during_a_rotation_and_no_other() {
    let [new, old, other] = ["bmV3", "b2xk", "b3Ro"].map(|piece| format!("whsec_{}", piece.repeat(8)));
    for mut project in STARTERS.into_iter().map(Project::new) {
        project.command.env("FRONTDOOR_WEBHOOK_SECRET", format!(" {new} {old}\r\n"));
        let endpoint = project.start();
        for (secret, code) in [(&new, 0), (&old, 0), (&other, 1)] {
            let line = format!("smoke --mock --only skill:order_status --forward-to {}", endpoint.url);
            project.sandbox.with_env("FRONTDOOR_WEBHOOK_SECRET", secret).run(&line).exits(code);
        }
    }
}

#[test]
#[ignore = "needs sqlite3 and tests/peers/install"]
fn none_starts_without_a_secret() {
    for mut project in STARTERS.into_iter().map(Project::new) {
        let output = project.command.env("FRONTDOOR_WEBHOOK_SECRET", "whsec_").output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("Set FRONTDOOR_WEBHOOK_SECRET"));
    }
}
