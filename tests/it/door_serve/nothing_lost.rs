//! Kills, stops, full disks and secrets. `FRONTDOOR_TEST_KILLS` makes the run of kills longer.

use std::collections::HashSet;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use base64::prelude::*;
use serde_json::{Value, json};

use super::setup::{Door, JSON, PERMIT_ALL, Site, origin, predicate_in, receipt_id, rest_of};
use crate::crashes::rounds;
use crate::support::{Reply, Server, eventually, http, read_answer};

pub const ALL_BUT_ADMIN: &str = r#"permit(principal, action, resource) unless { action == Action::"admin" };"#;

/// Reads, writes and is denied in turn until the door is gone, and keeps each receipt's id.
pub fn work(url: &str, worker: usize, given: &Mutex<Vec<String>>) {
    for (method, path) in [("GET", "/"), ("POST", "/refunds"), ("POST", "/admin")].into_iter().cycle().skip(worker) {
        let Ok(answer) = http(method, &format!("{url}{path}"), &[JSON], "{}") else { return };
        assert_eq!(answer.status, if path == "/admin" { 403 } else { 200 });
        given.lock().unwrap().push(receipt_id(&answer).into());
    }
}

/// The ids that the log's whole lines from `offset` on authorize. It moves `offset` past them.
fn authorized_since(site: &Site, offset: &mut u64) -> Vec<String> {
    let (mut log, mut text) = (std::fs::File::open(site.sandbox.path("log.jsonl")).unwrap(), String::new());
    log.seek(SeekFrom::Start(*offset)).and_then(|_| log.read_to_string(&mut text)).unwrap();
    *offset += text.rfind('\n').map_or(0, |end| end as u64 + 1);
    authorized_in(&text)
}

pub fn authorized_in(log: &str) -> Vec<String> {
    let lines = log.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    let leaves = lines.map(|line| serde_json::from_str::<String>(line).unwrap());
    let predicates = leaves.map(|leaf| predicate_in(&serde_json::from_str(&leaf).unwrap()));
    predicates.filter(|it| it.get("execution").is_none()).map(|it| it["receiptId"].as_str().unwrap().into()).collect()
}

pub fn writes_at(origin: &Server) -> Vec<String> {
    let writes = origin.received().into_iter().filter(|request| request.method == "POST");
    writes.map(|request| request.header("x-agent-custody-receipt").unwrap().into()).collect()
}

#[test]
fn after_kills_under_load_every_given_receipt_verifies_and_every_write_was_authorized() {
    let origin = origin();
    let site = Site::new(&origin.url, ALL_BUT_ADMIN, json!({}));
    let (kills, given) = (rounds("FRONTDOOR_TEST_KILLS", 10), Mutex::new(Vec::new()));
    let (mut authorized, mut offset) = (HashSet::new(), 0);
    for kill in 0..kills {
        let door = site.serve("--quiet");
        let (url, before) = (door.url.clone(), given.lock().unwrap().len());
        std::thread::scope(|scope| {
            for worker in 0..6 {
                let (url, given) = (&url, &given);
                scope.spawn(move || work(url, worker, given));
            }
            eventually("a first answer", || (given.lock().unwrap().len() > before).then_some(()));
            std::thread::sleep(Duration::from_micros(kill as u64 * 7_919 % 40_000));
            drop(door);
        });
        // Before the next start, which must not be what puts them there.
        authorized.extend(authorized_since(&site, &mut offset));
    }
    drop(site.serve("--quiet"));
    let (given, writes) = (given.into_inner().unwrap(), writes_at(&origin));
    let verified: HashSet<_> =
        site.verify("receipts").iter().map(|line| line["file"].as_str().unwrap().to_owned()).collect();
    assert_eq!(given.iter().find(|id| !verified.contains(&format!("receipts/{id}.json"))), None);
    assert_eq!(writes.iter().find(|id| !authorized.contains(*id)), None);
    assert_eq!(HashSet::<&String>::from_iter(&writes).len(), writes.len(), "a write was sent twice");
    println!(
        "{kills} kills: {} receipts given, {} verified, {} writes authorized",
        given.len(),
        verified.len(),
        writes.len()
    );
}

#[test]
fn a_write_is_in_the_log_by_the_time_that_the_origin_sees_it() {
    let (origin, _release) = Server::gated(json!({}));
    let door = Door::open(&origin, json!({}));
    let _waiting = door.begin("DELETE /x HTTP/1.1\r\nHost: h\r\n\r\n");
    let id = origin.wait_for(1)[0].header("x-agent-custody-receipt").unwrap().to_owned();
    assert_eq!(door.site.predicate(&format!("{id}.authorization"))["receiptId"], id);
    assert_eq!(authorized_since(&door.site, &mut 0), [id]);
}

#[test]
fn a_second_door_on_one_log_is_refused_and_after_a_kill_a_torn_line_is_set_aside() {
    let origin = origin();
    let door = Door::open(&origin, json!({}));
    let site = door.site.clone();
    door.get("/", &[]);
    assert!(site.sandbox.error("door serve --port 0", 2).to_string().contains("log.jsonl"));
    drop(door);
    std::fs::File::options().append(true).open(site.sandbox.path("log.jsonl")).unwrap().write_all(b"\"{torn").unwrap();
    site.serve("").get("/", &[]);
    assert!(std::fs::read_to_string(site.sandbox.path("log.jsonl.torn")).unwrap().contains("{torn"));
    assert_eq!(site.verify("receipts").len(), 2);
}

#[cfg(unix)]
#[test]
fn sigterm_takes_no_new_client_and_lets_those_in_flight_finish_even_one_that_left() {
    let (origin, release) = Server::gated(json!({}));
    let mut door = Site::new(&origin.url, PERMIT_ALL, json!({})).serve("--client-timeout 10m");
    let idle = [door.begin(""), door.begin("GET / HT")];
    let [waiting, gone] =
        [(); 2].map(|()| door.begin("POST /refunds HTTP/1.1\r\nHost: h\r\nContent-Length: 0\r\n\r\n"));
    origin.wait_for(2);
    drop(gone);
    door.terminate();
    assert_eq!(idle.map(rest_of), ["", ""]);
    assert!(http("GET", &format!("{}/", door.url), &[], "").is_err());
    drop(release);
    let answer = read_answer(&waiting).unwrap();
    assert_eq!((answer.status, answer.header("connection")), (200, Some("close")));
    assert!(eventually("the door to exit", || door.child.try_wait().unwrap()).success());
    assert_eq!(door.site.verify("receipts").len(), 2);
}

#[cfg(unix)]
#[test]
fn a_second_signal_ends_it_at_once_and_verify_names_the_write_that_has_no_receipt() {
    let (origin, _release) = Server::gated(json!({}));
    let mut door = Door::open(&origin, json!({"origin": {"timeoutMs": 600_000}}));
    let _waiting = door.begin("DELETE /x HTTP/1.1\r\nHost: h\r\n\r\n");
    origin.wait_for(1);
    door.terminate();
    door.logged("stopping");
    door.terminate();
    assert_eq!(eventually("the door to exit", || door.child.try_wait().unwrap()).code(), Some(1));
    door.site.sandbox.run("door verify receipts --door door.json").exits(2).says("The origin may have acted");
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_up_gives_503_relays_no_unlogged_write_and_leaves_the_log_sound() {
    let origin = origin();
    let site = Site::new(&origin.url, PERMIT_ALL, json!({}));
    let door = site.serve_limited("-f 100", "");
    let answers: Vec<_> = (0..40).map(|_| door.send("POST", "/refunds", &[], "")).collect();
    let statuses = Vec::from_iter(answers.iter().map(|answer| answer.status));
    assert!(statuses[0] == 200 && statuses.is_sorted() && matches!(statuses[39], 500 | 503), "{statuses:?}");
    let (writes, authorized) = (writes_at(&origin), authorized_since(&site, &mut 0));
    assert!(writes.len() < 40 && writes.iter().all(|id| authorized.contains(id)));
    for answer in answers.iter().filter(|answer| answer.status == 500) {
        let has_acted = answer.json()["outcome"].as_str().unwrap().starts_with("the origin acted");
        assert_eq!(has_acted, writes.iter().any(|id| id == receipt_id(answer)));
    }
    drop(door);
    let door = site.serve("");
    assert_eq!(door.send("POST", "/refunds", &[], "").status, 200);
    let is_flushed = || door.get("/.well-known/agent-custody-door", &[]).json()["pendingReceipts"] == 0;
    eventually("the outbox to empty", || is_flushed().then_some(()));
    assert_eq!(site.verify("receipts").len(), statuses.iter().filter(|status| **status != 500).count() + 1);
}

#[cfg(unix)]
#[test]
fn a_disk_with_no_room_for_a_receipt_gives_500_and_no_half_written_file() {
    let origin = origin();
    let door = Site::new(&origin.url, PERMIT_ALL, json!({})).serve_limited("-f 1", "");
    for (method, outcome) in [("POST", "nothing was relayed"), ("GET", "the origin acted on the request")] {
        let answer = door.send(method, "/", &[], "");
        assert!(answer.status == 500 && answer.json()["outcome"].as_str().unwrap().starts_with(outcome), "{answer:?}");
    }
    assert_eq!(writes_at(&origin), [""; 0]);
    assert_eq!(std::fs::read(door.site.sandbox.path("log.jsonl")).unwrap(), b"");
    assert!(!everything_under(&door.site.sandbox.path("receipts")).contains("envelope"));
}

/// The text, and whatever is in base64 inside it, to any depth.
fn unwrapped(text: &str) -> String {
    let runs = text.split(|character: char| !character.is_ascii_alphanumeric() && !"+/=".contains(character));
    let inner =
        runs.filter(|run| run.len() > 100).filter_map(|run| String::from_utf8(BASE64_STANDARD.decode(run).ok()?).ok());
    inner.map(|inner| unwrapped(&inner)).chain([text.to_owned()]).collect()
}

fn everything_under(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| everything_under(&entry.unwrap().path())).collect(),
        // The journal's files come and go.
        Err(_) => std::fs::read_to_string(path).unwrap_or_else(|error| {
            assert_eq!(error.kind(), std::io::ErrorKind::NotFound);
            String::new()
        }),
    }
}

#[test]
fn under_the_default_capture_no_body_query_token_or_secret_is_in_any_file_or_line() {
    let origin =
        Server::start(
            |it| if it.target.contains("reset") { Reply(Vec::new()) } else { Reply::new(200, &[], "SENSITIVE") },
        );
    let provider = Server::answering(json!({"error-codes": ["invalid-input-response"]}));
    // Cedar's message for the bad address quotes the body.
    let policy = format!(
        r#"{PERMIT_ALL} forbid(principal, action == Action::"admin", resource) when {{ ip(context.args.body.field).isIpv4() }};"#
    );
    let changes: Value = json!({
        "origin": {"headerEnv": {"x-secret": "SECRET"}},
        "challenge": {"provider": "hcaptcha", "siteKey": "k", "secretEnv": "SECRET", "hostnames": ["h"]},
    });
    let site = Site::new(&origin.url, &policy, changes)
        .with_env("SECRET", "SENSITIVE")
        .with_env("FRONTDOOR_CHALLENGE_URL", &provider.url);
    let door = site.serve("");
    let headers = [
        JSON,
        ("X-Agent-Custody-Challenge", "SENSITIVE"),
        ("Authorization", "Bearer SENSITIVE"),
        ("Cookie", "SENSITIVE"),
    ];
    for (path, status) in [("/visible", 200), ("/admin", 403), ("/reset", 504), ("/%zz", 400)] {
        let answer = door.send("POST", &format!("{path}?SENSITIVE=SENSITIVE"), &headers, r#"{"field": "SENSITIVE"}"#);
        assert_eq!(answer.status, status);
        door.logged(receipt_id(&answer));
    }
    let no_url = door.raw("GET http://h:99999/?SENSITIVE HTTP/1.1\r\nHost: h\r\n\r\n");
    assert_eq!(no_url.status, 400);
    door.logged(receipt_id(&no_url));
    for written in [unwrapped(&everything_under(&site.sandbox.path(".."))), door.output()] {
        assert!(written.contains("/visible") && !written.contains("SENSITIVE"), "{written}");
    }
}

#[test]
fn the_log_shows_no_more_than_a_routes_capture_rule_does() {
    let origin = origin();
    let door = Door::open(&origin, json!({"capture": {"admin": {"args": {"mode": "digest"}}}}));
    let answer = door.get("/admin/SENSITIVE", &[("X-Agent-Custody-Agent", "SENSITIVE")]);
    assert!(!door.logged(receipt_id(&answer)).contains("SENSITIVE"));
}
