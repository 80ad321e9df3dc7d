//! The remote log, its checks and the outbox, against a stand-in.

use std::time::{Duration, Instant};

use super::*;
use crate::support::Reply;

fn door_on(log: &RemoteLog, hash_only: bool) -> Door {
    let url = format!("{}/t/acme", log.server.url);
    Door::new(
        json!({"log": {"url": url, "keys": ["log.pub"], "tokenEnv": "SECRET", "logId": RemoteLog::ID, "hashOnly": hash_only}}),
    )
}

#[test]
fn two_doors_share_one_log_by_leaf_or_by_hash() {
    let log = RemoteLog::start();
    let doors = [door_on(&log, false), door_on(&log, true)];
    for door in doors.iter().chain(&doors) {
        door.open().refund();
    }
    for door in &doors {
        door.sandbox.write("copy", log.file());
        door.sandbox.run("door verify receipts --door door.json --log copy").exits(0).says("2 valid");
    }
    let sent = log.server.received();
    assert_eq!(
        (sent[0].target.as_str(), sent[0].header("authorization")),
        ("/t/acme/append", Some(&*format!("Bearer {SECRET}")))
    );
    assert!(sent[0].json()["leaf"].is_string() && sent[2].json().get("leaf").is_none());
    doors[0]
        .sandbox
        .run("door verify receipts --issuer-key door.pub --principal-key owner.pub")
        .exits(1)
        .says("--log-key");
}

#[test]
fn an_answer_that_proves_nothing_is_a_refusal() {
    type Lie = fn(&mut Value, &mut Value);
    let lies: [(Lie, &str); 4] = [
        (|head, _| head["log"] = "another".into(), "names the log \"another\""),
        (|head, _| head["treeSize"] = 99.into(), "has 99 leaves"),
        (|head, _| head["rootHash"] = "0".repeat(64).into(), "does not lead"),
        (|_, proof| proof["hashes"] = Value::Null, "malformed"),
    ];
    let log = RemoteLog::start();
    let door = door_on(&log, false);
    for (lie, why) in lies {
        log.lie(lie);
        let error = door.open().authorize().unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
    log.lie(|_, _| {});
    door.sandbox.write("log.pub", door.key.public().to_pem());
    assert!(door.open().authorize().unwrap_err().to_string().contains("no trusted key"));
    let names = door.sandbox.path("receipts").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(Vec::from_iter(names), [".state"]);
}

#[test]
fn only_a_passing_fault_is_tried_again_and_only_twice() {
    for (status, failures, attempts, is_logged) in
        [(429, 2, 3, true), (0, 1, 2, true), (500, 3, 3, false), (401, 1, 1, false), (307, 1, 1, false)]
    {
        let log = RemoteLog::start();
        let refusal = move || {
            if status == 0 { Reply(Vec::new()) } else { Reply::new(status, &[("Location", "/append")], SECRET) }
        };
        log.refuse(move |request| (request.number < failures).then(refusal));
        let outcome = door_on(&log, false).open().authorize();
        assert_eq!((log.server.received().len(), outcome.is_ok()), (attempts, is_logged), "{status}");
        assert!(!format!("{outcome:?}").contains(SECRET));
    }
}

#[test]
fn the_pause_that_the_log_asks_for_is_kept() {
    let log = RemoteLog::start();
    log.refuse(|request| (request.number == 0).then(|| Reply::new(429, &[("Retry-After", "1")], "")));
    let door = door_on(&log, false);
    let running = door.open();
    let started = Instant::now();
    running.authorize().unwrap();
    assert!(started.elapsed().as_secs() >= 1);
}

#[test]
fn receipts_wait_in_the_outbox_and_are_logged_oldest_first_after_a_restart() {
    let log = RemoteLog::start();
    let door = door_on(&log, false);
    log.go_down();
    let running = door.open();
    let issued = Vec::from_iter((0..4).map(|_| running.denial()));
    running.flush();
    assert_eq!(running.issuer.pending_receipts(), 4);
    assert!(running.events().iter().any(|event| matches!(event, Event::FlushFailed { pending: 4, .. })));
    door.sandbox.run("door verify receipts --door door.json").exits(2).says("wait in the outbox");
    drop(running);

    log.recover();
    let running = door.open();
    eventually("the flush at start", || (running.issuer.pending_receipts() == 0).then_some(()));
    for (index, (id, issued)) in issued.iter().enumerate() {
        assert_eq!((issued, &door.read(id)["inclusion"]["leafIndex"]), (&Issued::Pending, &json!(index)));
        assert_eq!(door.read(&format!("salts/{id}"))["receiptId"], **id);
    }
    door.sandbox.run("door verify receipts --door door.json").exits(0).says("4 valid");
}

#[test]
fn a_flush_gets_past_damaged_foreign_finished_and_oversized_entries() {
    let log = RemoteLog::start();
    let (door, stranger) = (door_on(&log, false), door_on(&log, false));
    let running = door.open();
    let finished = running.refund();
    log.refuse(|_| Some(Reply::new(403, &[], "")));
    running.finish(running.begin(true, "").1, answered(200));
    let ((good, _), (foreign, _)) = (running.denial(), stranger.open().denial());
    drop(running);
    let entry = |id: &str, text: String| door.sandbox.write(&format!("receipts/outbox/{id}.json"), text);
    let [cut, renamed] = [1, 2].map(|number| uuid::Uuid::from_u128(number).to_string());
    entry(&cut, "{\"envel".into());
    entry(&renamed, door.read(&format!("outbox/{good}")).to_string());
    entry(&foreign, stranger.read(&format!("outbox/{foreign}")).to_string());
    entry(&finished, json!({"envelope": door.read(&finished)["envelope"]}).to_string());

    // The receipt with a grant in it is the larger, and the older.
    let limit = door.text(&format!("receipts/outbox/{good}.json")).len() + 100;
    log.refuse(move |request| (request.body.len() > limit).then(|| Reply::new(413, &[], "")));
    let running = door.open();
    eventually("the flush", || running.events().into_iter().find(|event| matches!(event, Event::FlushFailed { .. })));
    assert_eq!((running.issuer.pending_receipts(), log.size()), (2, 3));
    assert_eq!(door.verify(&good, "")["valid"], true);
    for name in [format!("{cut}.json.bad"), format!("{renamed}.json.bad"), format!("{foreign}.json")] {
        assert!(door.sandbox.path("receipts/outbox").join(name).exists());
    }
}

#[test]
fn a_hung_log_holds_up_only_the_first_request_and_is_found_back_with_none() {
    const TIMEOUT: Duration = Duration::from_secs(3);
    let log = RemoteLog::start();
    let (release, gate) = std::sync::mpsc::channel::<()>();
    log.refuse(move |_| gate.recv().ok().and(None));
    let timeout = TIMEOUT.as_millis() as u64;
    let door = Door::new(json!({"log": {"url": log.server.url, "keys": ["log.pub"], "timeoutMs": timeout}}));
    let running = door.open();
    let started = Instant::now();
    let mut issued = vec![running.denial()];
    assert!(started.elapsed() < TIMEOUT * 2, "a timeout was tried again");
    assert!(!running.reports("log").contains("127.0.0.1"));

    let started = Instant::now();
    issued.push(running.denial());
    assert!(running.authorize().is_err() && started.elapsed() < TIMEOUT);
    drop(release);
    running.recovers();
    eventually("the outbox to empty", || (running.issuer.pending_receipts() == 0).then_some(()));
    for (id, issued) in issued {
        assert_eq!((issued, &door.verify(&id, "")["valid"]), (Issued::Pending, &json!(true)));
    }
    running.refund();
}

#[test]
fn a_log_is_found_back_with_an_empty_outbox_too() {
    let log = RemoteLog::start();
    let door = door_on(&log, false);
    let running = door.open();
    log.go_down();
    running.authorize().unwrap_err();
    log.server.wait_for(4);
    running.reports("HTTP 503");
    log.recover();
    running.recovers();
    assert_eq!(log.size(), 0);
}

#[test]
fn an_entry_that_is_refused_for_its_size_does_not_shut_the_door() {
    for status in [413, 400, 0] {
        let log = RemoteLog::start();
        let refusal = move || if status == 0 { Reply(Vec::new()) } else { Reply::new(status, &[], "") };
        log.refuse(move |request| (request.body.len() > 65_536).then(refusal));
        let door = Door::new(json!({"log": {"url": log.server.url, "keys": ["log.pub"]}, "capture": {"*": {}}}));
        let running = door.open();
        let (_, large) = running.begin(true, &json!({"text": "a".repeat(60_000)}).to_string());
        assert_eq!(running.finish(large, answered(200)), Issued::Pending);
        running.flush();
        assert_eq!(running.issuer.trouble(), None);
        running.refund();
    }
}
