use std::io::Write;

use serde_json::{Value, json};

use super::GRANT;
use crate::door_serve::setup::{Door, JSON, PERMIT_ALL, Site, origin, receipt_id};
use crate::support::{Answer, http, read_answer};

const LIVE: &str = r#"permit(principal, action, resource) unless { action == Action::"admin" };"#;
const CAPTURE_KEY: &str = "0101010101010101010101010101010101010101010101010101010101010101";

fn requests(door: &Door) -> Vec<Answer> {
    let grant = door.site.grant("buyer", "refund");
    let refund = |headers: &[(&str, &str)], body| door.send("POST", "/refunds", headers, body);
    vec![
        door.get("/shoes", &[]),
        door.get("/shoes?colour=red", &[("X-Agent-Custody-Agent", "buyer")]),
        door.get("/admin/users", &[]),
        refund(&[JSON, (GRANT, &grant)], r#"{"amount":40,"note":null}"#),
        refund(&[JSON, (GRANT, &grant)], r#"{"amount":9000,"fee":1.5}"#),
        refund(&[JSON, ("X-Agent-Custody-Agent", "buyer")], r#"{"amount":40}"#),
        refund(&[], ""),
    ]
}

/// For each request: `=` unchanged, `x` changed, `?` undecided.
fn simulate(door: &Door, answers: &[Answer], draft: &str, flags: &str) -> String {
    door.site.sandbox.write("draft.cedar", draft);
    let report = door.site.sandbox.json(&format!("policy simulate --policy draft.cedar {flags}"));
    let is_in =
        |list: &str, answer| report[list].as_array().unwrap().iter().any(|it| it["receiptId"] == receipt_id(answer));
    let marks: String = answers
        .iter()
        .map(|it| {
            if is_in("changes", it) {
                'x'
            } else if is_in("undecided", it) {
                '?'
            } else {
                '='
            }
        })
        .collect();
    assert_eq!([&report["total"], &report["unchanged"]], [answers.len(), marks.matches('=').count()]);
    marks
}

#[test]
fn what_is_judged_is_what_a_door_with_the_draft_decides_and_only_the_rest_is_undecided() {
    let origin = origin();
    let start = |changes| Site::new(&origin.url, LIVE, changes).with_env("KEY", CAPTURE_KEY).serve("");
    let sealed = json!({"captureKeyEnv": "KEY", "capture": {"*": {"args": {"mode": "encrypted"}}}});
    let doors = [json!({}), json!({"capture": {"*": {}}}), sealed].map(start);
    let answers = doors.each_ref().map(requests);
    let all_but = |forbid: &str| format!("{PERMIT_ALL} forbid(principal, action, resource) when {{ {forbid} }};");
    for (draft, by_default) in [
        (LIVE.to_owned(), "======="),
        (PERMIT_ALL.to_owned(), "==x===="),
        (r#"permit(principal == Agent::"buyer", action, resource);"#.to_owned(), "xx===xx"),
        (r#"permit(principal, action, resource) when { context has grant && context.grant.scopes.contains("refund") };"#.to_owned(), "xx===xx"),
        (all_but("context.args has body && context.args.body.amount > 5000"), "==x???="),
        (all_but("context.args has body && context.args.body has note"), "==x???="),
        (all_but(r#"context.args has body && context.args.body has fee && context.args.body.fee == "1.5""#), "==x???="),
        (all_but("context.args.body.amount > 5000"), "xx=???x"),
        (all_but("context.args.query has colour"), "???????"),
        (all_but(r#"context.args.query has colour || context.args.method == "GET""#), "xx=????"),
        (all_but(r#"context.facts.arrival.class == "claimed" || context.args.bodyBytes > 24"#), "=xxxxx="),
    ] {
        let real = requests(&Site::new(&origin.url, &draft, json!({})).serve(""));
        let truth: String = real.iter().zip(&answers[0]).map(|(new, old)| if (new.status == 403) == (old.status == 403) { '=' } else { 'x' }).collect();
        assert_eq!(simulate(&doors[0], &answers[0], &draft, ""), by_default, "{draft}");
        assert_eq!(simulate(&doors[1], &answers[1], &draft, ""), truth, "{draft}");
        assert_eq!(simulate(&doors[2], &answers[2], &draft, "--capture-key-env KEY"), truth, "{draft}");
        for marks in [by_default.to_owned(), simulate(&doors[2], &answers[2], &draft, "")] {
            assert!(marks.chars().zip(truth.chars()).all(|(mark, truth)| mark == truth || mark == '?'), "{draft}: {marks}, {truth}");
        }
    }
    doors[0].site.sandbox.write("draft.cedar", all_but("context.args.body.amount > 5000"));
    let text = doors[0].site.sandbox.run("policy simulate --policy draft.cedar").exits(0);
    text.says("1 unchanged, 3 changed, 3 undecided").says("allow → deny").says("policy1 (line 1)");
}

#[test]
fn a_draft_that_a_door_would_ignore_as_empty_is_refused() {
    let site = Site::new("http://127.0.0.1:1", LIVE, json!({}));
    site.sandbox.write("draft.cedar", "// to do\n");
    site.sandbox.run("policy simulate --policy draft.cedar").exits(2).says("draft.cedar is empty");
}

#[test]
fn a_body_that_the_door_did_not_wait_for_is_not_taken_for_an_empty_one() {
    let origin = origin();
    let door = Site::new(&origin.url, LIVE, json!({"capture": {"*": {}}})).serve("");
    let mut stream = door.begin("POST /admin/users HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\n");
    stream.write_all(b"Content-Length: 20\r\n\r\n").unwrap();
    let answers = [read_answer(&stream).unwrap()];
    assert_eq!(
        simulate(&door, &answers, "permit(principal, action, resource) when { context.args has body };", ""),
        "?"
    );
    assert_eq!(simulate(&door, &answers, PERMIT_ALL, ""), "x");
}

#[test]
fn a_shadow_policy_sees_real_bodies_changes_no_answer_and_is_heard_in_the_log_and_the_metrics() {
    let origin = origin();
    let site = Site::new(&origin.url, LIVE, json!({"shadowPolicyFile": "draft.cedar"}));
    let draft = format!(
        "{PERMIT_ALL}\nforbid(principal, action, resource) when {{ context.args has body && context.args.body.amount > 5000 }};"
    );
    site.sandbox.write("draft.cedar", draft);
    let door = site.serve("--admin-port 0");
    let answers = requests(&door);
    assert_eq!(Vec::from_iter(answers.iter().map(|answer| answer.status)), [200, 200, 403, 200, 200, 200, 200]);
    door.logged(receipt_id(&answers[6]));
    let events = Vec::from_iter(door.output().lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()));
    let said = events
        .iter()
        .filter(|event| event["event"] == "shadow")
        .map(|it| json!([it["receipt"], it["shadow"], it["reason"]]));
    let wanted = [(2, "allow", "permitted by draft.cedar:1"), (4, "deny", "forbidden by draft.cedar:2")];
    assert_eq!(
        Vec::from_iter(said),
        wanted.map(|(at, shadow, reason)| json!([receipt_id(&answers[at]), shadow, reason]))
    );
    let metrics = http("GET", &format!("{}/metrics", events[0]["admin"].as_str().unwrap()), &[], "").unwrap().body;
    assert!(
        String::from_utf8(metrics)
            .unwrap()
            .contains(r#"frontdoor_shadow_disagreements_total{live="allow",route="refund",shadow="deny"} 1"#)
    );
    drop(door);

    site.sandbox.write("draft.cedar", "permit(");
    let door = site.serve("");
    assert_eq!(door.get("/", &[]).status, 200);
    door.logged("draft.cedar");
}
