//! A card's signatures. The official SDKs' cards are in `interop/a2a_cards.rs`.

use base64::prelude::*;
use frontdoor::keys::{Algorithm, PrivateKey};
use serde_json::{Value, json};

use crate::support::{Reply, Run, Sandbox, Server};

/// A valid card, already in the form that is signed.
const PAYLOAD: &str = concat!(
    r#"{"capabilities":{},"defaultInputModes":["text/plain"],"defaultOutputModes":["text/plain"],"description":"Sells.","#,
    r#""name":"Shop","skills":[{"description":"A.","id":"a","name":"A","tags":["a"]}],"supportedInterfaces":"#,
    r#"[{"protocolBinding":"JSONRPC","protocolVersion":"1.0","url":"https://a.example/rpc"}],"version":"1"}"#
);

fn signed(key: &PrivateKey, header: &Value) -> Value {
    let protected = BASE64_URL_SAFE_NO_PAD.encode(header.to_string());
    let input = format!("{protected}.{}", BASE64_URL_SAFE_NO_PAD.encode(PAYLOAD));
    let signature = BASE64_URL_SAFE_NO_PAD.encode(key.sign(input.as_bytes()).unwrap());
    let mut card: Value = serde_json::from_str(PAYLOAD).unwrap();
    card["signatures"] = json!([{"protected": protected, "signature": signature}]);
    card
}

/// Validates a card whose origin publishes its key. Each of `changes` sets a member of `header`, `key` or `card`.
fn validate(changes: Value) -> Run {
    let key = PrivateKey::generate(Algorithm::P256);
    let server = Server::start(move |request| {
        let changed = |mut value: Value, what: &str| {
            value.as_object_mut().unwrap().extend(changes[what].as_object().cloned().unwrap_or_default());
            value
        };
        let mut jwk = json!(key.public().to_jwk());
        jwk["kid"] = "k1".into();
        let header =
            json!({"alg": "ES256", "kid": "k1", "jku": format!("http://{}/keys", request.header("host").unwrap())});
        match request.target.as_str() {
            "/keys" => Reply::json(200, &json!({"keys": [changed(jwk, "key")]})),
            _ => Reply::json(200, &changed(signed(&key, &changed(header, "header")), "card")),
        }
    });
    Sandbox::new().run(&format!("card get --validate --url {}", server.url))
}

#[test]
fn a_signature_verifies_with_the_origins_key_whatever_defaults_the_server_writes() {
    validate(json!({})).exits(0).says("Signature: verified with key `k1`");
    validate(json!({"card": {"securityRequirements": [], "provider": null}})).exits(0).says("verified");
    validate(json!({"card": {"url": "https://a.example/rpc"}})).exits(0).says("does not cover `url`");
}

#[test]
fn no_bad_or_unchecked_signature_passes_and_each_names_its_cause() {
    for (changes, words) in [
        (json!({"card": {"name": "Other"}}), "changed after it was signed"),
        (json!({"card": {"iconUrl": "https://b.example"}}), "changed after it was signed"),
        (json!({"card": {"url": "https://b.example/rpc"}}), "matches only without `url`"),
        (json!({"card": {"payTo": "someone"}}), "matches only without `payTo`"),
        (json!({"card": {"signatures": [{"protected": "abc", "signature": "abc"}]}}), "`protected`"),
        (json!({"card": {"signatures": {}}}), "not an array"),
        (json!({"card": {"signatures": vec![json!({}); 9]}}), "more than 8"),
        (json!({"header": {"alg": "none"}}), "signs nothing"),
        (json!({"header": {"alg": "HS256"}}), "shared secret"),
        (json!({"header": {"alg": "EdDSA"}}), "of another kind"),
        (json!({"header": {"kid": null}}), "no `kid`"),
        (json!({"header": {"kid": "k2"}}), "lists no key `k2`"),
        (json!({"header": {"jku": null}}), "--card-key"),
        (json!({"header": {"crit": ["b64"]}}), "`crit`"),
        (json!({"key": {"exp": 1}}), "expired"),
        (json!({"key": {"use": "enc"}}), "`use`"),
    ] {
        let run = validate(changes).exits(1).says(words);
        assert!(!run.stdout.contains("verified") && !run.stderr.contains("has all"), "{run:?}");
    }
}

#[test]
fn a_jku_on_another_private_origin_is_not_fetched() {
    let other = Server::completing();
    validate(json!({"header": {"jku": other.url}})).exits(1).says("not checked").says("https");
    validate(json!({"header": {"jku": other.url.replace("http:", "https:")}})).exits(1).says("not a public address");
    assert!(other.received().is_empty());
}

#[test]
fn with_card_key_only_that_key_counts_and_the_card_must_be_signed() {
    let cli = Sandbox::new();
    let header = json!({"alg": "EdDSA", "kid": "k1"});
    let key = PrivateKey::generate(Algorithm::Ed25519);
    let by_key = signed(&key, &header);
    let mut by_other = signed(&PrivateKey::generate(Algorithm::Ed25519), &header);
    cli.write("key.pem", key.public().to_pem());
    let check = |card: &Value| cli.write("card.json", card.to_string());
    let get = "card get --url card.json --card-key key.pem";
    check(&by_key);
    cli.run(get).exits(0).says("verified with the key of --card-key");
    cli.run("card get --url card.json -o json").exits(0).says("not checked");
    check(&by_other);
    cli.run(get).exits(1).says("does not match");
    by_other["signatures"].as_array_mut().unwrap().push(by_key["signatures"][0].clone());
    check(&by_other);
    cli.run(get).exits(0);
    cli.write("card.json", PAYLOAD);
    cli.run(get).exits(1).says("not signed");
}
