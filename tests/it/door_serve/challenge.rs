//! The challenge's outcomes, against a stand-in for the provider.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::setup::{Door, Site, origin};
use crate::support::{Received, Reply, Server, closed_port, read_answer};

const TOKEN: &str = "X-Agent-Custody-Challenge";
const POLICY: &str = r#"permit(principal, action == Action::"other", resource)
    when { context.facts.arrival.challenge.outcome == "passed" };"#;

fn door(origin: &Server, provider: &str, trusts_proxy: bool, changes: Value) -> Door {
    let mut challenge = json!({"provider": "turnstile", "siteKey": "site", "secretEnv": "S", "hostnames": ["Shop.test"], "timeoutMs": 60_000});
    challenge.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let site = Site::new(&origin.url, POLICY, json!({"challenge": challenge, "trustProxy": trusts_proxy}));
    site.with_env("S", "s&cret").with_env("FRONTDOOR_CHALLENGE_URL", provider).serve("")
}

fn form(request: &Received) -> BTreeMap<String, String> {
    url::form_urlencoded::parse(&request.body).into_owned().collect()
}

/// A provider whose answer is the token: a status, a space and a body.
fn echoing_provider() -> Server {
    Server::start(|request| {
        let token = form(request).remove("response").unwrap();
        Reply::new(token[..3].parse().unwrap(), &[("Location", "/again")], &token[4..])
    })
}

const GOOD: &str = r#"200 {"success": true, "hostname": "shop.TEST", "action": "buy"}"#;

#[test]
fn each_answer_of_the_provider_gives_its_outcome() {
    let (origin, provider) = (origin(), echoing_provider());
    let door = door(&origin, &provider.url, false, json!({"action": "buy"}));
    let cases = [
        (GOOD, "passed", ""),
        (r#"200 {"success": true, "hostname": "evil.test", "action": "buy"}"#, "failed", "issued on evil.test"),
        (r#"200 {"success": true, "action": "buy"}"#, "failed", "no hostname"),
        (r#"200 {"success": true, "hostname": "shop.test", "action": "login"}"#, "failed", "action login"),
        (r#"200 {"success": "true", "hostname": "shop.test", "action": "buy"}"#, "failed", "refused the token"),
        (r#"200 {"error-codes": ["timeout-or-duplicate", "x"]}"#, "failed", "timeout-or-duplicate, x"),
        (r#"200 {"error-codes": ["x", "invalid-input-secret"]}"#, "unavailable", "invalid-input-secret"),
        (r#"500 {"success": true, "hostname": "shop.test", "action": "buy"}"#, "unavailable", "500"),
        (r#"400 {"error-codes": ["invalid-input-secret"]}"#, "unavailable", "400: invalid-input-secret"),
        (r#"400 {"error-codes": ["invalid-input-response"]}"#, "failed", "invalid-input-response"),
        ("429 x", "failed", "too many"),
        ("200 <html>", "unavailable", "not a JSON object"),
        ("307 x", "unavailable", "redirect"),
    ];
    for (token, outcome, error) in cases {
        let answer = door.get("/", &[(TOKEN, token)]);
        let arrival = door.arrival(&answer);
        assert_eq!([&arrival["challenge"]["outcome"], &arrival["class"]], [outcome, "unknown"], "{token}");
        assert!(arrival["challenge"]["error"].as_str().unwrap_or_default().contains(error), "{arrival}");
        assert_eq!(answer.status, if outcome == "passed" { 200 } else { 403 });
    }
    assert_eq!(provider.received().len(), cases.len());
}

#[test]
fn a_missing_or_overlong_token_costs_no_call_and_the_denial_says_how_to_pass() {
    let (origin, provider) = (origin(), echoing_provider());
    let door = door(&origin, &provider.url, false, json!({}));
    let absent = door.get("/", &[(TOKEN, " ")]);
    assert_eq!(door.arrival(&absent)["challenge"], json!({"provider": "turnstile", "outcome": "absent"}));
    assert_eq!(
        absent.json()["challenge"],
        json!({"provider": "turnstile", "siteKey": "site", "header": TOKEN.to_lowercase()})
    );
    assert_eq!(door.arrival(&door.get("/", &[(TOKEN, &"t".repeat(4_097))]))["challenge"]["outcome"], "failed");
    assert_eq!(provider.received().len(), 0);
    let passed = door.get("/admin", &[(TOKEN, GOOD)]);
    assert!(passed.status == 403 && passed.json().get("challenge").is_none());
}

#[test]
fn the_address_is_sent_only_behind_a_proxy_the_site_key_only_to_hcaptcha_and_the_token_never_to_the_origin() {
    let (origin, provider) = (origin(), echoing_provider());
    let headers = [("X-Token", GOOD), ("X-Forwarded-For", "192.0.2.1")];
    door(&origin, &provider.url, false, json!({"header": "X-Token"})).get("/", &headers);
    door(&origin, &provider.url, true, json!({"header": "X-Token", "provider": "hcaptcha"})).get("/", &headers);
    let forms = Vec::from_iter(provider.received().iter().map(|request| json!(form(request))));
    let hcaptcha = json!({"secret": "s&cret", "response": GOOD, "remoteip": "192.0.2.1", "sitekey": "site"});
    assert_eq!(forms, [json!({"secret": "s&cret", "response": GOOD}), hcaptcha]);
    assert!(origin.wait_for(2).iter().all(|request| request.header("x-token").is_none()));
}

#[test]
fn a_provider_that_is_down_or_slow_is_unavailable_and_one_that_a_client_keeps_busy_is_not() {
    let (origin, (closed, _port)) = (origin(), closed_port());
    let (slow, release) = Server::gated(json!({"success": true, "hostname": "shop.test"}));
    let outcome = |door: &Door| door.arrival(&door.get("/", &[(TOKEN, "t")]))["challenge"]["outcome"].take();
    let narrow = door(&origin, &slow.url, false, json!({"maxInFlight": 1}));
    let waiting = narrow.begin(format!("GET / HTTP/1.1\r\nHost: h\r\n{TOKEN}: t\r\n\r\n"));
    slow.wait_for(1);
    assert_eq!(outcome(&narrow), "failed");
    assert_eq!(outcome(&door(&origin, &closed, false, json!({}))), "unavailable");
    assert_eq!(outcome(&door(&origin, &slow.url, false, json!({"timeoutMs": 100}))), "unavailable");
    drop(release);
    assert_eq!(read_answer(&waiting).unwrap().status, 200);
    assert_eq!(outcome(&narrow), "passed");
}
