//! Asking a door's log, auditing it, pruning it and sharing it.

mod audit;
mod fileless;
mod listing;
mod log_server;
#[cfg(target_os = "linux")]
mod postgres;
mod pruning;
mod simulating;

use std::process::{Command, Stdio};

use frontdoor::door::keys::SigningKey;
use frontdoor::time::Time;
use secrecy::ExposeSecret;
use serde_json::{Value, json};

use crate::door_serve::nothing_lost::ALL_BUT_ADMIN;
use crate::door_serve::setup::{Door, JSON, Site, origin, receipt_id};
use crate::support::Server;

pub const TOKEN: &str = "a-token-for-the-log";
const GRANT: &str = frontdoor::door::grant::HEADER;

/// A door that denies only `admin`.
fn door(changes: Value) -> (Server, Door) {
    let origin = origin();
    let door = Site::new(&origin.url, ALL_BUT_ADMIN, changes).serve("");
    (origin, door)
}

/// A read, a granted refund and a denial: four entries. Gives their receipts' ids.
pub fn traffic(door: &Door) -> [String; 3] {
    let grant = door.site.grant("buyer", "refund");
    [
        door.get("/shoes?colour=red", &[]),
        door.send("POST", "/refunds", &[JSON, (GRANT, &grant)], r#"{"amount":40}"#),
        door.get("/admin/users", &[("X-Agent-Custody-Agent", "=evil\u{9b}")]),
    ]
    .map(|answer| receipt_id(&answer).into())
}

/// A time after all that came before this call, and before all that comes after it.
pub fn now() -> Time {
    let pause = || std::thread::sleep(std::time::Duration::from_millis(3));
    pause();
    let now = Time::now();
    pause();
    now
}

#[track_caller]
pub fn listed(site: &Site, flags: &str) -> Vec<String> {
    let lines = site.sandbox.run(&format!("door receipts list {flags} -o json")).exits(0).json_lines();
    lines.iter().map(|line| line["id"].as_str().unwrap().into()).collect()
}

/// The kinds of the audit's problems.
#[track_caller]
pub fn problems(site: &Site, flags: &str) -> Vec<String> {
    let run = site.sandbox.run(&format!("door audit {flags} -o json"));
    let report = run.json();
    let all = report["problems"].as_array().unwrap_or_else(|| panic!("{report}"));
    assert_eq!((run.code, &report["ok"]), (i32::from(!all.is_empty()), &json!(all.is_empty())));
    let mut kinds = Vec::from_iter(all.iter().map(|problem| problem["kind"].as_str().unwrap().to_owned()));
    kinds.dedup();
    kinds
}

pub fn keep_head(site: &Site) -> Value {
    let run = site.sandbox.run("door head").exits(0);
    site.sandbox.write("head.json", &run.stdout);
    run.json()
}

/// A place for log servers, with `log.key` and the token in `LOG_TOKEN`.
pub fn log_site() -> Site {
    let site = Site::new("http://unused.invalid", "", json!({})).with_env("LOG_TOKEN", TOKEN);
    let key = SigningKey::generate();
    site.sandbox.write("log.key", key.to_pem().expose_secret());
    site.sandbox.write("log.pub", key.public().to_pem());
    site
}

pub fn serve_log(site: &Site, flags: &str) -> Door {
    site.spawn(site.sandbox.command(&format!("door log serve --key log.key --port 0 -o json {flags}")))
}

/// The files of a door that writes to the log server at `url`. `changes` may have more keys of `log`.
pub fn site_on(logs: &Site, url: &str, origin: &Server, mut changes: Value) -> Site {
    changes["logFile"] = Value::Null;
    for (key, value) in
        [("url", json!(url)), ("keys", json!([logs.sandbox.path("log.pub")])), ("tokenEnv", json!("LOG_TOKEN"))]
    {
        changes["log"][key] = value;
    }
    Site::new(&origin.url, ALL_BUT_ADMIN, changes).with_env("LOG_TOKEN", TOKEN)
}

/// The flags with which one door's commands know another's key, grants and files.
fn knowing(other: &Site) -> String {
    format!(
        "--issuer-key {} --receipts {}",
        other.sandbox.path("door.pub").display(),
        other.sandbox.path("receipts").display()
    )
}

/// Whether Go's `sumdb/tlog` accepts each of these proofs.
fn go_accepts(proofs: &[Value]) -> Vec<bool> {
    let mut go = Command::new("go");
    go.args(["run", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/peers/go/consistency.go")]);
    go.envs([
        ("GO111MODULE", "off"),
        ("GOPATH", "/usr/share/gocode"),
        ("GOCACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/go")),
    ]);
    let mut input = tempfile::tempfile().unwrap();
    proofs.iter().for_each(|proof| serde_json::to_writer(&input, proof).unwrap());
    std::io::Seek::rewind(&mut input).unwrap();
    let output = go.stdin(input).stderr(Stdio::inherit()).output().expect("Go is installed");
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap().lines().map(|line| line == "true").collect()
}
