//! OpenTelemetry and Splunk, against stand-ins.

use super::*;
use crate::support::{Reply, Server};

#[test]
fn each_collector_gets_each_receipt_once_with_nothing_that_was_withheld() {
    let (otel, splunk) = (Server::answering(json!({})), Server::answering(json!({})));
    let door = Door::new(json!({
        "otel": {"url": otel.url, "headersEnv": {"x-key": "SECRET"}},
        "splunk": {"url": format!("{}/hec/", splunk.url), "tokenEnv": "SECRET", "index": "agents"},
    }));
    let running = door.open();
    let id = running.refund();
    let (span, _) = (otel.wait_for(1).remove(0), splunk.wait_for(1));
    let (denied, _) = running.denial();
    running.runtime.block_on(running.issuer.close());
    let event = splunk.wait_for(2).remove(1);

    assert_eq!((span.target.as_str(), span.header("x-key")), ("/v1/traces", Some(SECRET)));
    let span = &span.json()["resourceSpans"][0]["scopeSpans"][0]["spans"][0];
    assert_eq!(
        [&span["traceId"], &span["name"], &span["status"]],
        [&json!(id.replace('-', "")), &json!("refund"), &json!({"code": 1})]
    );
    let attributes = span["attributes"].as_array().unwrap();
    assert_eq!(attributes.len(), 14);
    assert!(attributes.contains(&json!({"key": "agent_custody.authorization.leaf_index", "value": {"intValue": "0"}})));

    assert_eq!(
        (event.target.as_str(), event.header("authorization")),
        ("/hec/services/collector/event", Some(&*format!("Splunk {SECRET}")))
    );
    let body = event.json();
    assert_eq!(
        [&body["index"], &body["sourcetype"], &body["event"]["receipt_id"]],
        ["agents", "agent-custody:receipt", &denied]
    );
    assert_eq!(body["event"]["reason"], "(withheld under the capture rule)");
    let all = [otel.wait_for(2), splunk.received()].concat();
    assert_eq!(all.len(), 4);
    assert!(all.iter().all(|request| !request.json().to_string().contains("private-")));
}

#[test]
fn a_receipt_is_issued_while_the_collector_is_silent_and_its_refusal_is_only_reported() {
    let gate = Arc::new(std::sync::Barrier::new(2));
    let waiting = gate.clone();
    let otel = Server::start(move |_| {
        waiting.wait();
        Reply::new(500, &[], "")
    });
    let door = Door::new(json!({"otel": {"url": otel.url}}));
    let running = door.open();
    let id = running.refund();
    assert!(running.events().is_empty());
    gate.wait();
    running.runtime.block_on(running.issuer.close());
    assert!(matches!(&running.events()[..], [Event::ExportFailed { to: "otel", id: failed, .. }] if *failed == id));
    assert_eq!(otel.received().len(), 1);
}

#[test]
fn a_span_is_an_error_when_the_origin_failed_or_gave_no_answer() {
    let otel = Server::answering(json!({}));
    let door = Door::new(json!({"otel": {"url": otel.url}}));
    let running = door.open();
    for execution in [answered(500), Execution::Error("private-error".into())] {
        running.finish(running.begin(true, "").1, execution);
    }
    for request in otel.wait_for(2) {
        let status = &request.json()["resourceSpans"][0]["scopeSpans"][0]["spans"][0]["status"];
        assert!(status["code"] == 2 && !status["message"].as_str().unwrap().contains("private-"), "{status}");
    }
}

/// What the door reports of one receipt, when the collector under `key` answers this.
fn reported(key: &str, status: u16, body: &str) -> Vec<String> {
    let body = body.to_owned();
    let collector = Server::start(move |_| Reply::new(status, &[], &body));
    let settings = match key {
        "otel" => json!({"otel": {"url": collector.url, "headersEnv": {"x-key": "SECRET"}}}),
        _ => json!({"splunk": {"url": collector.url, "tokenEnv": "SECRET"}}),
    };
    let door = Door::new(settings);
    let running = door.open();
    running.refund();
    collector.wait_for(1);
    running.runtime.block_on(running.issuer.close());
    let words = |event: &Event| match event {
        Event::ExportFailed { why, .. } => why.clone(),
        Event::CollectorWarned { text, .. } => format!("warning: {text}"),
        _ => panic!("it is not about the collector"),
    };
    running.events().iter().map(words).collect()
}

#[test]
fn a_collectors_answer_is_read_beyond_its_status_and_its_credentials_stay_out() {
    let repeating = json!({"code": 16, "message": format!("bad key {SECRET}")}).to_string();
    for (key, status, body, said) in [
        ("otel", 200, r#"{"partialSuccess":{"rejectedSpans":"1","errorMessage":"too old"}}"#, "rejected it: too old; "),
        ("otel", 200, r#"{"partial_success":{"rejected_spans":1}}"#, "HTTP 200 and rejected it; "),
        ("otel", 200, r#"{"partialSuccess":{"errorMessage":"near quota"}}"#, "warning: near quota"),
        ("otel", 200, "<!doctype html>", "with a web page; "),
        ("otel", 401, &repeating, "HTTP 401: bad key [redacted]; check the credentials"),
        ("splunk", 400, r#"{"text":"Incorrect index","code":7}"#, "code 7: Incorrect index; set `index`"),
        ("splunk", 200, r#"{"text":"No data","code":5}"#, "rejected it, code 5"),
    ] {
        let all = reported(key, status, body);
        assert!(matches!(&all[..], [only] if only.contains(said)), "{all:?}");
    }
    for (key, body) in
        [("otel", r#"{"partialSuccess":{}}"#), ("otel", ""), ("splunk", r#"{"text":"Success","code":0}"#)]
    {
        assert_eq!(reported(key, 200, body), Vec::<String>::new());
    }
}

#[test]
fn a_collectors_url_that_is_pasted_whole_gets_its_path_once() {
    for (traces, events, expected) in [
        ("/v1/traces", "/services/collector/event", ["/v1/traces", "/services/collector/event"]),
        ("/otlp/v1/traces/", "/hec/services/collector", ["/otlp/v1/traces", "/hec/services/collector/event"]),
        ("/v1/logs", "/services/collector/raw?channel=c", ["/v1/traces", "/services/collector/event?channel=c"]),
    ] {
        let collectors = [(); 2].map(|()| Server::answering(json!({})));
        let door = Door::new(json!({
            "otel": {"url": format!("{}{traces}", collectors[0].url)},
            "splunk": {"url": format!("{}{events}", collectors[1].url), "tokenEnv": "SECRET"},
        }));
        let running = door.open();
        running.refund();
        assert_eq!(collectors.map(|collector| collector.wait_for(1).remove(0).target), expected);
    }
}
