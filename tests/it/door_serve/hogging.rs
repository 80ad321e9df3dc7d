//! One client cannot shut the door, or fill its disk with a few requests.

use std::time::Duration;

use serde_json::json;

use super::setup::{Door, PERMIT_ALL, Site, origin};
use crate::support::{Reply, Server, eventually, read_answer};

fn head_without_body(client: &str) -> String {
    format!("POST /refunds HTTP/1.1\r\nHost: h\r\nX-Forwarded-For: {client}\r\nContent-Length: 9\r\n\r\n")
}

fn patient(origin: &Server, policy: &str, changes: serde_json::Value) -> Door {
    Site::new(&origin.url, policy, changes).serve("--client-timeout 10m")
}

#[test]
fn heads_without_bodies_keep_nobody_else_out_and_the_greediest_address_pays() {
    let origin = origin();
    let door = patient(&origin, PERMIT_ALL, json!({"maxInFlight": 32, "trustProxy": true}));
    let mut slow = door.begin(head_without_body("192.0.2.1"));
    std::thread::sleep(Duration::from_millis(300));
    // One IPv6 customer has all of these.
    let hogs: Vec<_> = (0..31).map(|host| door.begin(head_without_body(&format!("2001:db8::{host}")))).collect();
    std::thread::sleep(Duration::from_millis(1_200));
    for _ in 0..5 {
        let _another = door.begin(head_without_body("2001:db8::ff"));
        assert_eq!(door.send("POST", "/refunds", &[], "{}").status, 200);
    }
    std::io::Write::write_all(&mut slow, b"123456789").unwrap();
    assert_eq!(read_answer(&slow).unwrap().status, 200);
    door.logged("\"status\":408");
    drop(hogs);
}

#[test]
fn a_client_that_reads_no_answer_keeps_nobody_else_out() {
    let origin =
        Server::start(|request| Reply::new(200, &[], vec![b'x'; if request.number < 2 { 30_000_000 } else { 1 }]));
    let door = patient(&origin, PERMIT_ALL, json!({"maxInFlight": 2}));
    let _unread = [(); 2].map(|()| door.begin("GET / HTTP/1.1\r\nHost: h\r\n\r\n"));
    eventually("both answers", || (door.output().matches("\"executed\"").count() == 2).then_some(()));
    std::thread::sleep(Duration::from_millis(500));
    assert_eq!(door.get("/", &[]).status, 200);
}

#[test]
fn a_denial_that_needs_no_body_does_not_wait_for_it() {
    let policy = r#"permit(principal, action, resource)
        when { context.args has body.amount && context.args.body.amount < 9 && context.facts.arrival.class == "verified" };"#;
    let origin = origin();
    let door = patient(&origin, policy, json!({}));
    let answer = door.raw(head_without_body("192.0.2.1"));
    assert_eq!((answer.status, answer.header("connection")), (403, Some("close")));

    let grant = door.site.grant("a", "refund");
    let head = format!(
        "POST /refunds HTTP/1.1\r\nHost: h\r\nX-Agent-Custody-Grant: {grant}\r\nContent-Type: application/json"
    );
    let mut late = door.begin(format!("{head}\r\nContent-Length: 12\r\n\r\n"));
    std::thread::sleep(Duration::from_millis(400));
    std::io::Write::write_all(&mut late, br#"{"amount":1}"#).unwrap();
    let answer = read_answer(&late).unwrap();
    assert_eq!((answer.status, &door.arrival(&answer)["rate"]["burst"]), (200, &json!(1)));
}

#[test]
fn no_denial_takes_64_kb_of_disk() {
    let origin = origin();
    let site = Site::new(&origin.url, "", json!({"trustProxy": true}));
    site.sandbox.write("policy.cedar", "forbid(principal, action, resource);");
    let door = site.serve("");
    let used = || {
        let files = std::fs::read_dir(site.sandbox.path("receipts")).unwrap().map(|entry| entry.unwrap().path());
        let blocks = files.map(|path| path.metadata().unwrap().len().next_multiple_of(4_096)).sum::<u64>();
        blocks + site.sandbox.path("log.jsonl").metadata().map_or(0, |log| log.len())
    };
    let long = "\\".repeat(8_000);
    let forged = Site::new(&origin.url, "", json!({})).grant(&long, "other");
    let claims = [("X-Agent-Custody-Grant", &*forged), ("X-Agent-Custody-Agent", &long), ("X-Forwarded-For", &long)];
    let path = |unit: &str, count: usize| format!("/{}", unit.repeat(count));
    for (target, agent, status) in [
        (path("a", 8_191), "b".repeat(1_000), 403),
        (path("%01", 1_400), "b".into(), 403),
        (path("a", 1), "\"".repeat(8_192), 403),
        (path("a", 8_192), "b".into(), 414),
        (path("a", 1), "b".repeat(8_193), 431),
        (path("%01", 2_700), "b".into(), 431),
        (path("a", 8_000), "b".repeat(8_000), 431),
    ] {
        let before = used();
        let answer = door.get(&target, &[&claims[..], &[("User-Agent", &agent)]].concat());
        assert_eq!(answer.status, status, "{target:.20} {agent:.20}");
        assert!(used() - before < if status == 403 { 64 * 1_024 } else { 1 }, "{} for {target:.20}", used() - before);
    }
}

#[test]
fn the_health_document_says_when_and_why_nothing_can_be_recorded() {
    let origin = origin();
    let door = Door::open(&origin, json!({}));
    let health = || door.get("/.well-known/agent-custody-door", &[]);
    assert_eq!((door.get("/", &[]).status, health().status), (200, 200));
    std::fs::rename(door.site.sandbox.path("log.jsonl"), door.site.sandbox.path("rotated")).unwrap();
    let document = eventually("the door to notice", || Some(health()).filter(|it| it.status == 503)).json();
    assert!(document["error"].as_str().unwrap().contains("log") && document["keyid"].is_string(), "{document}");
}
