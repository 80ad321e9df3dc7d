//! Event streams, routes with `stream`, WebSockets, and connections that the origin closes.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::setup::{Door, JSON, PERMIT_ALL, Site, origin, receipt_id, rest_of};
use crate::support::{PATIENCE, Reply, Server, eventually, read_answer};

/// An origin whose connections the test itself answers.
struct RawOrigin {
    url: String,
    connections: mpsc::Receiver<TcpStream>,
}

const EVENTS: &str = "HTTP/1.1 200 OK\r\nContent-Type: Text/Event-Stream; charset=utf-8\r\n\r\ndata: 1\n\n";
const OK: &str = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";
const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\n";

impl RawOrigin {
    fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (accepted, connections) = mpsc::channel();
        std::thread::spawn(move || listener.incoming().flatten().try_for_each(|stream| accepted.send(stream)));
        Self { url, connections }
    }

    /// Reads the head of the next connection's request, and writes `answer`.
    fn answer(&self, answer: &str) -> TcpStream {
        let mut stream = self.connections.recv_timeout(PATIENCE).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        read_to(&stream, "\r\n\r\n");
        stream.write_all(answer.as_bytes()).unwrap();
        stream
    }

    fn door(&self, changes: Value) -> Door {
        site(&self.url, PERMIT_ALL, changes).serve("")
    }
}

fn site(origin: &str, policy: &str, mut changes: Value) -> Site {
    let upload = json!({"name": "upload", "methods": ["POST"], "path": "/upload", "stream": true});
    changes["routes"] = json!([{"name": "files", "path": "/files/*", "stream": true}, upload]);
    Site::new(origin, policy, changes)
}

fn read_to(mut stream: &TcpStream, end: &str) -> String {
    let mut read = Vec::new();
    while !read.ends_with(end.as_bytes()) {
        let mut byte = [0];
        stream.read_exact(&mut byte).unwrap_or_else(|_| panic!("no {end:?} in {:?}", String::from_utf8_lossy(&read)));
        read.extend(byte);
    }
    String::from_utf8(read).unwrap()
}

fn ask(door: &Door, line: &str, headers: &str) -> TcpStream {
    door.begin(format!("{line} HTTP/1.1\r\nHost: h\r\n{headers}\r\n"))
}

fn id_in(head: &str) -> &str {
    &head.split_once("x-agent-custody-receipt: ").unwrap().1[..36]
}

/// Waits for the receipt, verifies it, and gives its `execution`.
fn execution(door: &Door, head: &str) -> Value {
    let path = format!("receipts/{}.json", id_in(head));
    eventually("the receipt", || door.site.sandbox.path(&path).exists().then_some(()));
    door.site.verify(&path);
    door.site.predicate(id_in(head))["execution"].take()
}

#[test]
fn an_event_stream_passes_at_once_is_in_the_log_by_then_and_holds_up_no_other_request() {
    let origin = RawOrigin::start();
    let door = origin.door(json!({"maxInFlight": 1, "maxResponseBytes": 10, "origin": {"timeoutMs": 60_000}}));
    let client = ask(&door, "GET /events", "");
    let mut source = origin.answer(EVENTS);
    let head = read_to(&client, "data: 1\n\n");
    assert_eq!(std::fs::read_to_string(door.site.sandbox.path("log.jsonl")).unwrap().lines().count(), 1);

    let other = ask(&door, "GET /page", "");
    origin.answer(OK);
    assert_eq!(read_answer(&other).unwrap().status, 200);

    source.write_all(b"data: 2\n\n").unwrap();
    drop(source);
    read_to(&client, "data: 2\n\n\r\n0\r\n\r\n");
    let execution = door.site.predicate(id_in(&head))["execution"].take();
    let digest = hex::encode(Sha256::digest("data: 1\n\ndata: 2\n\n"));
    assert_eq!(json!([execution["result"]["bodyBytes"], execution["result"]["bodyDigest"]]), json!([18, digest]));
    assert_eq!(execution["stream"]["ended"], "complete");
    door.site.verify("receipts");
}

#[test]
fn a_stream_gets_its_receipt_however_it_ends_and_never_looks_whole_if_it_is_not() {
    for ending in ["client-left", "idle", "origin-broke", "door-stopped"] {
        let origin = RawOrigin::start();
        let mut door = origin.door(json!({"streamIdleMs": if ending == "idle" { 1_000 } else { 600_000 }}));
        let client = ask(&door, "GET /events", "");
        let chunked = "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n";
        let source = origin.answer(&format!("{chunked}9\r\ndata: 1\n\n\r\n"));
        let head = read_to(&client, "data: 1\n\n\r\n");
        match ending {
            "client-left" => client.shutdown(std::net::Shutdown::Both).unwrap(),
            "origin-broke" => source.shutdown(std::net::Shutdown::Both).unwrap(),
            "door-stopped" => {
                door.terminate();
                assert!(door.child.wait().unwrap().success());
            }
            _ => {}
        }
        assert_eq!([rest_of(client), rest_of(source)], ["", ""], "{ending}");
        let execution = execution(&door, &head);
        assert_eq!(json!([execution["stream"]["ended"], execution["result"]["bodyBytes"]]), json!([ending, 9]));
    }
}

#[test]
fn past_max_streams_a_stream_is_refused_until_one_ends() {
    let origin = RawOrigin::start();
    let door = origin.door(json!({"maxStreams": 1}));
    let client = ask(&door, "GET /files/a", "");
    let _source = origin.answer(EVENTS);
    let head = read_to(&client, "data: 1");
    let refused = door.get("/files/b", &[]);
    assert_eq!((refused.status, refused.header("retry-after")), (503, Some("1")));
    assert_eq!(door.receipt(&refused)["execution"]["status"], "withheld");
    let late = ask(&door, "GET /events", "");
    let _second = origin.answer(EVENTS);
    assert!(read_answer(&late).unwrap().json()["detail"].as_str().unwrap().contains("maxStreams"));

    drop(client);
    door.logged(id_in(&head));
    let next = ask(&door, "GET /files/c", "");
    origin.answer(OK);
    assert_eq!(read_answer(&next).unwrap().body, b"ok");
}

#[cfg(target_os = "linux")]
#[test]
fn two_hundred_megabytes_pass_each_way_through_a_door_that_stays_small() {
    const SIZE: u64 = 200 << 20;
    let origin = RawOrigin::start();
    let door = origin.door(json!({"capture": {"*": {}}}));
    let status = format!("/proc/{}/status", door.child.id());
    let peak_kb = || {
        let text = std::fs::read_to_string(&status).unwrap();
        text.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse::<u64>().unwrap()
    };
    let before = peak_kb();
    let fill = |mut stream: &TcpStream| (0..200).for_each(|_| stream.write_all(&[7; 1 << 20]).unwrap());
    let drain = |stream: &TcpStream| assert_eq!(io::copy(&mut stream.take(SIZE), &mut io::sink()).unwrap(), SIZE);
    let client = ask(&door, "PUT /files/a", &format!("Content-Length: {SIZE}\r\n"));
    let head = std::thread::scope(|scope| {
        let client = scope.spawn(|| {
            fill(&client);
            let head = read_to(&client, "\r\n\r\n");
            drain(&client);
            head
        });
        let mut source = origin.answer("");
        drain(&source);
        write!(source, "HTTP/1.1 200 OK\r\nContent-Length: {SIZE}\r\n\r\n").unwrap();
        fill(&source);
        client.join().unwrap()
    });
    assert!(peak_kb() - before < 24 << 10, "from {before} KB to {} KB", peak_kb());
    // The last byte has waited for the receipt.
    let execution = door.site.predicate(id_in(&head))["execution"].take();
    let digest = hex::encode((0..200).fold(Sha256::new(), |hasher, _| hasher.chain_update([7; 1 << 20])).finalize());
    assert_eq!(execution["stream"], json!({"ended": "complete", "requestBytes": SIZE, "requestDigest": digest}));
    assert_eq!(json!([execution["result"]["bodyBytes"], execution["result"]["bodyDigest"]]), json!([SIZE, digest]));
}

#[test]
fn an_upload_that_its_client_breaks_off_never_looks_whole_and_its_digest_is_withheld() {
    let origin = RawOrigin::start();
    let door = origin.door(json!({}));
    let mut client = ask(&door, "PUT /files/a", "Transfer-Encoding: chunked\r\n");
    client.write_all(b"4\r\n1234\r\n").unwrap();
    let source = origin.answer("");
    read_to(&source, "1234\r\n");
    drop(client);
    assert_eq!(rest_of(source), "");
    let line: Value = serde_json::from_str(&door.logged("\"arrival\"")).unwrap();
    let stream = door.site.predicate(line["receipt"].as_str().unwrap())["execution"]["stream"].take();
    assert_eq!(json!([stream["ended"], stream["requestBytes"]]), json!(["client-left", 4]));
    assert!(stream["requestDigest"].is_object(), "{stream}");
    door.site.verify("receipts");
}

#[test]
fn a_websocket_works_on_a_stream_route_and_is_refused_in_words_on_another() {
    let origin = RawOrigin::start();
    let door = origin.door(json!({}));
    let refused = read_answer(&ask(&door, "GET /socket", UPGRADE)).unwrap();
    assert_eq!(refused.status, 400);
    assert!(refused.json()["reason"].as_str().unwrap().contains(r#""stream": true"#));

    let mut client = door.begin(format!("GET /files/socket HTTP/1.1\r\nHost: h\r\n{UPGRADE}\r\nearly "));
    let mut source = origin.answer(&format!("HTTP/1.1 101 Switching Protocols\r\n{UPGRADE}\r\nhello"));
    let head = read_to(&client, "hello");
    assert!(head.starts_with("HTTP/1.1 101") && head.contains("upgrade: websocket"), "{head}");
    client.write_all(b"late").unwrap();
    assert_eq!(read_to(&source, "late"), "early late");
    source.write_all(b"bye").unwrap();
    drop(source);
    assert_eq!(rest_of(client), "bye");
    let execution = execution(&door, &head);
    assert_eq!(json!([execution["stream"]["requestBytes"], execution["result"]["bodyBytes"]]), json!([10, 8]));
}

#[test]
fn no_tunnel_opens_unless_the_origin_agrees_to_a_websocket() {
    let origin = RawOrigin::start();
    let door = origin.door(json!({}));
    let h2c = "Connection: Upgrade\r\nUpgrade: h2c\r\n";
    for (asked, answered, status) in [(UPGRADE, h2c, 504), (h2c, h2c, 504), (h2c, UPGRADE, 504)] {
        let client = ask(&door, "GET /files/socket", asked);
        let _source = origin.answer(&format!("HTTP/1.1 101 Switching Protocols\r\n{answered}\r\n"));
        assert_eq!(read_answer(&client).unwrap().status, status);
    }
}

#[test]
fn a_rule_about_the_body_is_never_skipped_on_a_stream_route() {
    let origin = origin();
    let forbid = "forbid(principal, action, resource) when { context.args has body && context.args.body.amount > 5 };";
    let door = site(&origin.url, &format!("{PERMIT_ALL}{forbid}"), json!({})).serve("");
    let answer = door.send("POST", "/files/a", &[JSON], r#"{"amount": 9}"#);
    assert_eq!((answer.status, origin.received().len()), (400, 0));
    assert!(answer.json()["reason"].as_str().unwrap().contains("does not see the body"));
    assert_eq!(door.get("/files/a", &[]).status, 200);
    door.site.sandbox.run("lint").says("streamed-body");
}

#[test]
fn a_streamed_form_passes_unless_it_names_a_method_that_would_be_denied() {
    let origin = origin();
    let policy = r#"permit(principal, action in [Action::"upload", Action::"files"], resource);"#;
    let door = site(&origin.url, policy, json!({})).serve("");
    let multipart =
        |name: &str| format!("--b\r\nContent-Disposition: form-data; name={name}\r\n\r\nDELETE\r\n--b--\r\n");
    for (path, kind, body, status) in [
        ("/upload", "multipart/form-data; boundary=b", multipart(r#""payment_method""#), 200),
        ("/upload", "multipart/form-data; boundary=b", multipart(r#""_me\thod""#), 400),
        ("/upload", "application/x-www-form-urlencoded", "%5Fmetho%64=DELETE".into(), 400),
        ("/upload", "application/json", r#"{"\u005fMethod":"DELETE"}"#.into(), 400),
        ("/upload", "application/json; charset=utf-16", "{}".into(), 400),
        ("/files/a", "application/x-www-form-urlencoded", "_method=DELETE".into(), 200),
    ] {
        let before = origin.received().len();
        let answer = door.send("POST", path, &[("Content-Type", kind)], &body);
        assert_eq!((answer.status, origin.received().len() - before), (status, usize::from(status == 200)), "{body}");
        door.site.verify(&format!("receipts/{}.json", receipt_id(&answer)));
    }
}

#[test]
fn a_read_that_meets_a_closing_connection_is_sent_again_and_a_write_never_meets_one() {
    let origin = RawOrigin::start();
    let door = origin.door(json!({}));
    let client = ask(&door, "GET /a", "");
    let kept = origin.answer(OK);
    assert_eq!(read_answer(&client).unwrap().status, 200);

    let client = ask(&door, "POST /b", "");
    drop(origin.answer(""));
    assert_eq!(read_answer(&client).unwrap().status, 504);

    let client = ask(&door, "GET /c", "");
    kept.peek(&mut [0]).unwrap();
    drop(kept);
    origin.answer(OK);
    assert_eq!(read_answer(&client).unwrap().status, 200);

    let client = ask(&door, "GET /d", "");
    drop(origin.answer(""));
    assert_eq!(read_answer(&client).unwrap().status, 504, "a new connection that breaks was not idle");
    assert!(origin.connections.try_recv().is_err());
}

#[test]
fn an_origin_that_closes_after_every_answer_without_saying_so_causes_no_504() {
    let origin = Server::start(|_| Reply(OK.into()));
    let door = Door::open(&origin, json!({}));
    let each = || (0..100).for_each(|_| assert_eq!(door.get("/", &[]).status, 200));
    std::thread::scope(|scope| (0..8).for_each(|_| drop(scope.spawn(each))));
    assert_eq!(origin.received().len(), 800);
}
