//! Metrics, SIGHUP, and a new signing key.
#![cfg(unix)]

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};

use frontdoor::door::keys::SigningKey;
use rustix::process::{Pid, Signal, kill_process};
use secrecy::ExposeSecret;
use serde_json::{Value, json};

use super::setup::{Door, PERMIT_ALL, Site, origin, receipt_id};
use crate::support::{Server, eventually, http};

const ONLY_OTHER: &str = r#"permit(principal, action == Action::"other", resource);"#;

fn admin(door: &Door, path: &str) -> (u16, String) {
    let ready: Value = serde_json::from_str(&door.logged("\"ready\"")).unwrap();
    let answer = http("GET", &format!("{}{path}", ready["admin"].as_str().unwrap()), &[], "").unwrap();
    (answer.status, String::from_utf8(answer.body).unwrap())
}

/// Sets these keys of `door.json`, sends SIGHUP, and gives the line that says how it went.
fn reload(door: &Door, changes: Value) -> String {
    let mut config: Value =
        serde_json::from_slice(&std::fs::read(door.site.sandbox.path("door.json")).unwrap()).unwrap();
    config.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    door.site.swap_in("door.json", &config.to_string());
    let lines = || Vec::from_iter(door.output().lines().filter(|line| line.contains("reloaded")).map(String::from));
    let before = lines().len();
    kill_process(Pid::from_child(&door.child), Signal::HUP).unwrap();
    eventually("the reload", || lines().get(before).cloned())
}

fn busy_door(origin: &Server) -> Door {
    let door = Site::new(&origin.url, ONLY_OTHER, json!({})).serve("--admin-port 0");
    door.get("/secret-path", &[("X-Agent-Custody-Agent", "secret-name")]);
    door.get("/admin/a", &[]);
    door.raw("GET /?\" HTTP/1.1\r\nHost: h\r\n\r\n");
    door.logged("turnedAway");
    reload(&door, json!({"maxInFlight": 7}));
    reload(&door, json!({"mode": "never"}));
    door
}

#[test]
fn the_metrics_count_what_happened_and_hold_no_word_of_a_clients() {
    let door = busy_door(&origin());
    let (_, metrics) = admin(&door, "/metrics");
    for line in [
        r#"requests_total{class="claimed",decision="allow",outcome="executed",route="other"} 1"#,
        r#"requests_total{class="unknown",decision="deny",outcome="denied",route="admin"} 1"#,
        r#"request_duration_seconds_count{route="other"} 1"#,
        r#"turned_away_total{status="400"} 1"#,
        r#"reloads_total{file="config",result="ok"} 1"#,
        r#"reloads_total{file="config",result="failed"} 1"#,
        "log_sync_duration_seconds_count 2",
        "in_flight_requests 0",
        "in_flight_requests_limit 7",
        "outbox_receipts 0",
    ] {
        assert!(metrics.contains(&format!("\nfrontdoor_{line}\n")), "no {line} in {metrics}");
    }
    assert!(!metrics.contains("secret") && !door.output().contains("logSynced"));
    assert_eq!(admin(&door, "/ready").0, 200);
    assert_eq!(door.get("/metrics", &[]).status, 502, "the clients' port has no metrics");
}

#[test]
#[ignore = "needs promtool"]
fn promtool_finds_nothing_wrong_with_the_metrics() {
    let (_, metrics) = admin(&busy_door(&origin()), "/metrics");
    let mut promtool = Command::new("promtool").args(["check", "metrics"]).stdin(Stdio::piped()).spawn().unwrap();
    promtool.stdin.take().unwrap().write_all(metrics.as_bytes()).unwrap();
    assert!(promtool.wait().unwrap().success());
}

#[test]
fn a_stopping_door_is_not_ready() {
    let (origin, release) = Server::gated(json!({}));
    let door = Site::new(&origin.url, PERMIT_ALL, json!({})).serve("--admin-port 0");
    let _client = door.begin("GET / HTTP/1.1\r\nHost: h\r\n\r\n");
    origin.wait_for(1);
    door.terminate();
    door.logged("stopping");
    assert_eq!(admin(&door, "/ready").0, 503);
    drop(release);
}

#[test]
fn sighup_puts_a_good_file_in_force_and_drops_no_request_and_no_rate() {
    let origin = origin();
    let door = Site::new(&origin.url, ONLY_OTHER, json!({"mode": "observe"})).serve("");
    let is_over = AtomicBool::new(false);
    let served = std::thread::scope(|scope| {
        let load = scope.spawn(|| {
            let requests = std::iter::repeat_with(|| door.send("POST", "/page", &[], "x").status);
            requests.take_while(|_| !is_over.load(Ordering::Relaxed)).inspect(|status| assert_eq!(*status, 200)).count()
        });
        let outcomes = [
            (json!({"mode": "enforce", "maxInFlight": 8}), 403),
            (json!({"mode": "observe", "routes": 7}), 403),
            (json!({"routes": [], "policyFile": "none.cedar"}), 403),
            (json!({"policyFile": "policy.cedar", "logFile": "other.jsonl"}), 403),
            (json!({"logFile": "log.jsonl", "origin": {"url": door.url}}), 403),
            (json!({"origin": {"url": origin.url}}), 200),
        ]
        .map(|(changes, status)| (reload(&door, changes), door.get("/admin/a", &[]).status == status));
        is_over.store(true, Ordering::Relaxed);
        let words = ["enforces", "`routes`", "none.cedar", "restart the door", "relay to itself", "observes"];
        for ((line, is_right), word) in outcomes.iter().zip(words) {
            assert!(*is_right && line.contains(word), "{word}: {line}");
        }
        load.join().unwrap()
    });
    assert!(door.arrival(&door.get("/page", &[]))["rate"]["minute"].as_u64().unwrap() > served as u64 + 6);
    door.site.verify("receipts");
}

#[test]
fn after_a_new_key_the_older_receipts_verify_and_no_stranger_can_add_a_key() {
    let (origin, release) = Server::gated(json!({}));
    let door = Door::open(&origin, json!({}));
    let sandbox = &door.site.sandbox;
    let in_flight = door.begin("POST /refunds HTTP/1.1\r\nHost: h\r\n\r\n");
    origin.wait_for(1);
    let rotate = || {
        let key = SigningKey::generate();
        door.site.swap_in("door.key", key.to_pem().expose_secret());
        assert!(reload(&door, json!({})).contains(&key.keyid()[..12]));
        key
    };
    let second = rotate();
    drop(release);
    assert_eq!(crate::support::read_answer(&in_flight).unwrap().status, 200);
    let answer = door.send("POST", "/refunds", &[], "");
    assert_eq!(door.receipt(&answer)["issuer"]["keyid"], second.keyid());
    let third = rotate();
    assert_eq!(sandbox.json("key show door.key")["doorKeyid"], third.keyid());
    let site = door.site.clone();
    drop(door);
    site.serve("").get("/", &[]);
    let verify = "door verify receipts --door door.json";
    site.sandbox.run(verify).exits(0).says("3 valid, 0 invalid");

    let list = |key: &SigningKey| site.sandbox.path(&format!("log.jsonl.state/keys-before-{}", &key.keyid()[..12]));
    std::fs::copy(list(&second), list(&third)).unwrap();
    site.sandbox.run(verify).exits(2).says("did not sign");
    std::fs::remove_file(list(&third)).unwrap();
    let one = format!("door verify receipts/{}.json --door door.json", receipt_id(&answer));
    site.sandbox.run(&one).exits(1).says("identity.earlierKeys");
    site.sandbox.write("second.pub", second.public().to_pem());
    let config = std::fs::read_to_string(site.sandbox.path("door.json")).unwrap();
    site.sandbox.write("door.json", config.replace(r#""keyFile""#, r#""earlierKeys":["second.pub"],"keyFile""#));
    site.sandbox.run(&one).exits(0);
}

#[test]
fn a_receipt_that_waited_in_the_outbox_is_sent_under_the_next_key() {
    let origin = origin();
    let door = Door::open(&origin, json!({}));
    let [log, away] = ["log.jsonl", "away"].map(|name| door.site.sandbox.path(name));
    std::fs::rename(&log, &away).unwrap();
    assert_eq!(door.get("/", &[]).header("x-agent-custody-log-pending"), Some("true"));
    door.site.swap_in("door.key", SigningKey::generate().to_pem().expose_secret());
    reload(&door, json!({}));
    std::fs::rename(&away, &log).unwrap();
    door.logged("sent from the outbox: 1");
    door.site.sandbox.run("door verify receipts --door door.json").exits(0);
}

#[test]
fn the_log_names_the_address_and_says_once_that_a_proxy_is_not_trusted() {
    let origin = origin();
    for (is_trusted, address, warnings) in [(false, "127.0.0.1", 1), (true, "203.0.113.9", 0)] {
        let door = Door::open(&origin, json!({"trustProxy": is_trusted}));
        let answers = [(); 2].map(|()| door.get("/", &[("X-Forwarded-For", "203.0.113.9")]));
        assert!(door.logged(receipt_id(&answers[1])).contains(&format!(r#""remote":"{address}""#)));
        assert_eq!(door.output().matches("trustProxy is not set").count(), warnings);
    }
}
