//! `request verify` on the draft's and Cloudflare's requests. It is always given the keys, so nothing is fetched.

use frontdoor::http::Headers;
use frontdoor::sign::base::Message;
use frontdoor::sign::request::signature_headers;
use frontdoor::verify::agent::{Agent, Discovery};
use frontdoor::verify::signature::Input;
use serde_json::{Value, json};

use super::{cases, jwk_of, list, private_key, read, request, text};
use crate::support::Sandbox;

/// When every one of these requests was signed.
const CREATED: i64 = 1_735_689_600;

#[track_caller]
fn verdict(saved: &Value, jwk: &Value, at: i64, exit: i32) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("key.jwk", jwk.to_string());
    sandbox.write("capture.json", saved.to_string());
    sandbox.run(&format!("request verify capture.json --keys key.jwk --at {at} -o json")).exits(exit).json()
}

fn ids(causes: &Value) -> Vec<&str> {
    list(causes).iter().map(|cause| text(&cause["id"])).collect()
}

/// The cases whose signed message is a request. `rfc9421` judges the signed responses.
#[track_caller]
fn requests(file: &str, count: usize) -> Vec<Value> {
    let mut requests = cases(file, count);
    requests.retain(|case| case.get("response").is_none());
    assert_eq!(requests.len(), count - 1);
    requests
}

/// Each of Cloudflare's entries, with the request that it describes.
fn cloudflare() -> Vec<(Value, Value)> {
    let entries = [
        cases("cloudflare/web_bot_auth_architecture_v1_ed25519.json", 2),
        cases("cloudflare/web_bot_auth_architecture_v2.json", 4),
    ];
    let with_request = |entry: Value| {
        let headers = ["signature_agent", "signature_input", "signature"]
            .map(|name| entry.get(name).map(|value| json!([name.replace('_', "-"), value])));
        let headers: Vec<_> = headers.into_iter().flatten().collect();
        let saved = json!({"method": "GET", "url": entry["target_url"], "headers": headers, "body": ""});
        (entry, saved)
    };
    entries.into_iter().flatten().map(with_request).collect()
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn the_drafts_requests_verify_with_a_warning_for_each_doubtful_form() {
    let doubts = [Some("agent-label"), Some("agent-label"), Some("legacy-agent"), None, None];
    for (case, doubt) in requests("web-bot-auth.json", 6).into_iter().zip(doubts) {
        let found = verdict(&case["request"], &jwk_of(&case), CREATED, 0);
        assert_eq!(
            json!([found["status"], found["coversBody"], found["agentHost"], found["keyid"]]),
            json!(["verified", false, "signature-agent.test", read("keys.json")[text(&case["key"])]["thumbprint"]]),
        );
        let warnings: Vec<_> = doubt.into_iter().chain(["body-not-covered"]).collect();
        assert_eq!(ids(&found["warnings"]), warnings, "{}", case["name"]);

        let later = verdict(&case["request"], &jwk_of(&case), CREATED + 301, 1);
        assert_eq!(json!([later["status"], later["signature"], later["age"]]), json!(["invalid", "valid", "stale"]));
    }
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn the_p384_request_verifies_and_covers_its_body() {
    let mut case = cases("p384.json", 1).remove(0);
    let found = verdict(&case["request"], &jwk_of(&case), CREATED, 0);
    assert_eq!(json!([found["status"], found["coversBody"], found["warnings"]]), json!(["verified", true, []]));

    case["request"]["body"] = text(&case["request"]["body"]).replace("2.0", "2.1").into();
    assert_eq!(ids(&verdict(&case["request"], &jwk_of(&case), CREATED, 1)["causes"]), ["digest-mismatch"]);
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn the_requests_that_were_published_wrong_are_invalid_although_fresh() {
    for case in requests("published-wrong.json", 3) {
        let found = verdict(&case["request"], &jwk_of(&case), CREATED, 1);
        assert_eq!(json!([found["status"], found["signature"], found["age"]]), json!(["invalid", "invalid", "fresh"]));
    }
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn cloudflares_requests_verify_unless_they_name_no_agent() {
    let mut verified = 0;
    for (entry, saved) in cloudflare() {
        let at = entry["created_ms"].as_i64().unwrap() / 1000;
        if entry.get("signature_agent").is_some() {
            let found = verdict(&saved, &entry["key"], at, 0);
            assert_eq!(json!([found["status"], found["agentHost"]]), json!(["verified", "signature-agent.test"]));
            verified += 1;
        } else {
            let found = verdict(&saved, &entry["key"], at, 1);
            assert_eq!((text(&found["status"]), ids(&found["causes"])), ("invalid", vec!["signature-agent"]));
        }
    }
    assert_eq!(verified, 3);
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn cloudflares_signatures_are_all_sound_and_we_write_the_same_ed25519_ones() {
    let mut identical = 0;
    for (entry, saved) in cloudflare() {
        let (request, key) = (request(&saved), private_key(&entry["key"].to_string()));
        let input = Input::all(&request.headers).unwrap().remove(0);
        assert_eq!(input.verify(Message::Request(&request), key.public()), Ok(()));
        if entry["key"]["crv"] == "Ed25519" {
            let (label, member) = text(&entry["signature_input"]).split_once('=').unwrap();
            let written = signature_headers(Message::Request(&request), label, member, &key).unwrap();
            assert_eq!(written.text("signature").unwrap(), text(&entry["signature"]));
            identical += 1;
        }
    }
    assert_eq!(identical, 4);
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn each_type_of_signature_agent_member_is_read() {
    for case in cases("cloudflare/web_bot_auth_signature_agent_v1.json", 3) {
        let headers: Headers = [("Signature-Agent", text(&case["header"]))].into_iter().collect();
        let [entry] = list(&case["entries"]) else { panic!("{} has several entries", case["name"]) };
        let agent = Agent::read(&headers, Some(text(&entry["label"])), None).unwrap();
        let kind = match agent.discovery {
            Discovery::Directory => "directory",
            Discovery::JwksUri => "jwks_uri",
            Discovery::Cimd => "cimd",
            Discovery::KeySet => "a URL of draft -01",
        };
        let uri = agent.url.to_string();
        assert_eq!(&json!({"label": agent.member, "uri": uri.trim_end_matches('/'), "type": kind}), entry);
    }
}
