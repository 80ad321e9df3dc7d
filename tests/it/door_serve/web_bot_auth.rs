//! `webBotAuth`, with an agent whose key directory is served over TLS on loopback.

use std::os::unix::fs::MetadataExt;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use frontdoor::http::Request;
use frontdoor::keys::{Algorithm, Jwk, PrivateKey};
use frontdoor::sign::base::Message;
use frontdoor::sign::request::{AgentForm, Signer, signature_headers};
use frontdoor::time::Time;
use frontdoor::verify::directory::{MEDIA_TYPE, PATH};
use serde_json::{Value, json};

use super::setup::{Door, PERMIT_ALL, Site, origin, secure};
use crate::support::{Answer, Reply, Server};

pub struct Agent {
    signer: Signer,
    directory: Server,
    pub certificate: String,
    _tls: tokio::runtime::Runtime,
}

/// Makes the directory's answer from the agent's JWK.
type Publish = fn(Value) -> Reply;

pub fn listing(key: Value) -> Reply {
    Reply::new(200, &[("Content-Type", MEDIA_TYPE), ("Cache-Control", "no-store")], json!({"keys": [key]}).to_string())
}

impl Agent {
    pub fn new(publish: impl Fn(Value) -> Reply + Send + Sync + 'static) -> Self {
        Self::with_key(PrivateKey::generate(Algorithm::Ed25519), publish)
    }

    fn with_key(key: PrivateKey, publish: impl Fn(Value) -> Reply + Send + Sync + 'static) -> Self {
        let jwk = json!(key.public().to_jwk());
        let (directory, tls) = (Server::start(move |_| publish(jwk.clone())), tokio::runtime::Runtime::new().unwrap());
        let (origin, certificate) = secure(&directory, &tls);
        Self { signer: Signer::new(key, origin.parse().unwrap()), directory, certificate, _tls: tls }
    }

    pub fn settings(&self) -> Value {
        json!({"authorities": ["Shop.test:443"], "agents": [self.signer.agent], "timeoutMs": 60_000})
    }

    fn door(&self, origin: &Server, changes: Value) -> Door {
        let mut auth = self.settings();
        auth.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let site = Site::new(&origin.url, PERMIT_ALL, json!({"webBotAuth": auth}));
        site.sandbox.write("ca.pem", &self.certificate);
        site.serve("--ca-file ca.pem")
    }

    pub fn request(&self) -> String {
        signed(&self.signer, "shop.test", 0)
    }
}

/// A raw request, signed `age` seconds ago.
fn signed(signer: &Signer, host: &str, age: i64) -> String {
    let mut request = Request::new("POST", &format!("https://{host}/refunds").parse().unwrap());
    request.body = "amount=1".into();
    let added = signer.sign(&mut request, Time::from_unix(Time::now().unix() - age).unwrap()).unwrap();
    let lines: String = added
        .iter()
        .map(|(name, value)| format!("{name}: {}\r\n", value.escape_ascii()).replace("\\\"", "\""))
        .collect();
    format!("POST /refunds HTTP/1.1\r\nHost: {host}\r\n{lines}Content-Length: 8\r\n\r\namount=1")
}

#[track_caller]
fn refused(door: &Door, answer: Answer, status: &str, why: &str) {
    let arrival = door.arrival(&answer);
    assert_eq!(
        [&arrival["class"], &arrival["signature"], &arrival["subject"]],
        ["claimed", status, "unknown"],
        "{arrival}"
    );
    assert!(arrival["signatureError"].as_str().unwrap().contains(why), "{arrival}");
}

#[test]
fn a_listed_agents_signature_verifies_it_in_either_form_with_one_fetch_and_only_once() {
    let (origin, agent) = (origin(), Agent::new(listing));
    let door = agent.door(&origin, json!({}));
    let name = agent.signer.agent.as_str();
    for request in
        [agent.request(), signed(&Signer { form: AgentForm::Legacy, ..agent.signer.clone() }, "shop.test", 0)]
    {
        let answer = door.raw(&request);
        let (arrival, keyid) = (door.arrival(&answer), agent.signer.key.public().thumbprint());
        let found = ["class", "signature", "subject", "signatureAgent", "signatureKeyid"].map(|key| &arrival[key]);
        assert_eq!(found, ["verified", "verified", name, name, keyid], "{arrival}");
        assert_eq!(door.receipt(&answer)["agent"], json!({"id": name, "provenance": "observed"}));
        refused(&door, door.raw(&request), "invalid", "nonce already used");
    }
    assert_eq!(door.arrival(&door.get("/", &[]))["signature"], "absent");
    assert_eq!((agent.directory.received().len(), door.site.verify("receipts").len()), (1, 5));
}

#[test]
fn the_directorys_own_url_names_its_agent_as_in_the_later_draft() {
    let (origin, agent) = (origin(), Agent::new(listing));
    let (door, Signer { key, agent: name, .. }) = (agent.door(&origin, json!({"requireNonce": false})), &agent.signer);
    for (path, parameter, class) in [
        (PATH, "", "verified"),
        (PATH, ";type=directory", "claimed"),
        (PATH, ";x=1", "claimed"),
        ("", ";type=directory", "verified"),
        ("/keys", "", "claimed"),
        ("#keys", "", "claimed"),
    ] {
        let mut request = Request::new("GET", &"https://shop.test/".parse().unwrap());
        request.headers.push("Signature-Agent", format!(r#"s="{name}{path}"{parameter}"#));
        let (now, keyid) = (Time::now().unix(), key.public().thumbprint());
        let input = format!(
            r#"("@authority" "signature-agent";key="s");created={now};expires={};keyid="{keyid}";tag="web-bot-auth""#,
            now + 300
        );
        request.headers.replace(&signature_headers(Message::Request(&request), "s", &input, key).unwrap());
        assert_eq!(door.arrival(&door.raw(frontdoor::capture::to_raw(&request)))["class"], class, "{path}");
    }
    assert_eq!(agent.directory.received()[0].header("accept-encoding"), Some("identity"));
}

#[test]
fn what_needs_no_key_is_refused_without_a_fetch() {
    let (origin, agent, stranger) = (origin(), Agent::new(listing), Agent::new(listing));
    let door = agent.door(&origin, json!({"maxAgeSeconds": 100}));
    for (request, why) in [
        (stranger.request(), "not a signature agent"),
        (signed(&agent.signer, "other.test", 0), "not an authority"),
        (signed(&agent.signer, "shop.test", 161), "more than the 100 s"),
        (signed(&agent.signer, "shop.test", -1_000), "in the future"),
        (agent.request().replace(";nonce=", ";other="), "no nonce"),
        (agent.request().replace("amount=1", "amount=9"), "Content-Digest"),
        (agent.request().replace("web-bot-auth", "other"), "tag"),
    ] {
        refused(&door, door.raw(request), "invalid", why);
    }
    assert_eq!(agent.directory.received().len() + stranger.directory.received().len(), 0);
}

#[test]
fn a_forgery_spends_no_nonce_and_a_full_store_verifies_nothing_more() {
    let (origin, agent) = (origin(), Agent::new(listing));
    let door = agent.door(&origin, json!({"maxNonces": 1, "cacheSeconds": 0}));
    let (request, other_key) =
        (agent.request(), Signer { key: PrivateKey::generate(Algorithm::Ed25519), ..agent.signer.clone() });
    refused(&door, door.raw(request.replace("/refunds", "/admin")), "invalid", "does not match");
    refused(&door, door.raw(signed(&other_key, "shop.test", 0)), "invalid", "no key of");
    assert_eq!(door.arrival(&door.raw(request))["class"], "verified");
    refused(&door, door.raw(agent.request()), "unavailable", "cannot record another");
    assert_eq!(agent.directory.received().len(), 4);
}

#[test]
fn a_directory_that_breaks_a_rule_is_invalid_and_one_that_is_down_is_unavailable() {
    let origin = origin();
    let cases: [(Publish, _, _); 5] = [
        (|_| Reply::new(302, &[("Location", "/keys")], ""), "invalid", "redirects"),
        (|key| Reply::json(200, &json!({"keys": [key]})), "invalid", "Content-Type"),
        (|_| listing("x".repeat(2_000).into()), "invalid", "larger than 1000"),
        (|key| listing(json!({"kty": "OKP", "crv": "Ed25519", "x": key["x"], "exp": 1})), "invalid", "validity"),
        (|_| Reply::new(500, &[], ""), "unavailable", "500"),
    ];
    for (publish, status, why) in cases {
        let agent = Agent::new(publish);
        let door = agent.door(&origin, json!({"maxDirectoryBytes": 1_000}));
        refused(&door, door.raw(agent.request()), status, why);
    }
}

#[test]
fn a_signature_binds_a_grant_to_the_agent_that_it_names() {
    let (origin, agent) = (origin(), Agent::new(listing));
    let door = agent.door(&origin, json!({}));
    for (holder, scope, expected) in [
        (agent.signer.agent.as_str(), "refund", ["verified", "verified"]),
        (agent.signer.agent.as_str(), "admin", ["claimed", "out-of-scope"]),
        ("another", "refund", ["claimed", "wrong-sender"]),
    ] {
        let header = format!("X-Agent-Custody-Grant: {}\r\nHost:", door.site.grant(holder, scope));
        let arrival = door.arrival(&door.raw(agent.request().replacen("Host:", &header, 1)));
        assert_eq!([&arrival["class"], &arrival["grant"]], expected);
    }
}

#[test]
fn a_signature_serves_once_over_a_kill_and_a_fresh_one_passes_at_once() {
    let origin = origin();
    let agent = Agent::new(listing);
    let mut door = agent.door(&origin, json!({}));
    let site = door.site.clone();
    let state = site.sandbox.path("log.jsonl.state");
    for (is_state_lost, why) in [(false, "nonce already used"), (true, "older than the door's record")] {
        let request = agent.request();
        assert_eq!(door.arrival(&door.raw(&request))["class"], "verified");
        drop(door);
        if is_state_lost {
            std::fs::remove_dir_all(&state).unwrap();
        }
        door = site.serve("--ca-file ca.pem");
        assert_eq!(door.arrival(&door.raw(agent.request()))["class"], "verified");
        refused(&door, door.raw(&request), "invalid", why);
    }
    let files = state.read_dir().unwrap().map(|entry| entry.unwrap().path());
    for path in files.chain([state.clone()]) {
        assert_eq!(path.metadata().unwrap().mode() & 0o077, 0, "{path:?}");
    }
}

#[test]
fn a_key_that_is_in_print_or_is_not_for_signatures_verifies_nothing() {
    let origin = origin();
    for (members, why) in [
        (json!({"use": "enc"}), Some("`use`")),
        (json!({"key_ops": ["sign"]}), Some("`key_ops`")),
        (json!({"p": "AQ"}), Some("private half")),
        (json!({"use": "sig", "key_ops": ["verify"]}), None),
    ] {
        let agent = Agent::new(move |mut key| {
            key.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
            listing(key)
        });
        let door = agent.door(&origin, json!({}));
        let answer = door.raw(agent.request());
        match why {
            Some(why) => refused(&door, answer, "invalid", why),
            None => assert_eq!(door.arrival(&answer)["class"], "verified"),
        }
    }
    let rfc_8037 = json!({
        "kty": "OKP", "crv": "Ed25519",
        "x": "11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo", "d": "nWGxne_9WmC6hEr0kuwsxERJxWl7MmkZcDusAxyuf2A",
    });
    let agent = Agent::with_key(Jwk::from_value(rfc_8037).unwrap().to_private().unwrap(), listing);
    let door = agent.door(&origin, json!({}));
    refused(&door, door.raw(agent.request()), "invalid", "test key");
}

#[test]
fn a_failed_fetch_leaves_the_keys_and_a_good_one_replaces_them() {
    let origin = origin();
    let fetches = Arc::new(AtomicUsize::new(0));
    let agent = Agent::new(move |key| match fetches.fetch_add(1, Ordering::Relaxed) {
        0 => listing(key),
        2 => Reply::new(200, &[("Content-Type", "text/html")], "Back soon"),
        3 => listing(json!({})),
        _ => Reply::new(503, &[], ""),
    });
    let door = agent.door(&origin, json!({"cacheSeconds": 0}));
    let statuses = [(); 5].map(|()| door.arrival(&door.raw(agent.request()))["signature"].take());
    assert_eq!(statuses, ["verified", "verified", "verified", "invalid", "unavailable"]);
    door.logged("stay in use");
}

#[test]
fn the_first_signature_of_a_listed_agent_decides_and_the_rest_cannot_be_used_again() {
    let origin = origin();
    let agent = Agent::new(listing);
    let door = agent.door(&origin, json!({}));
    let Signer { key, agent: name, .. } = &agent.signer;
    let send = |labels: &[&str]| {
        let mut request = Request::new("GET", &"https://shop.test/".parse().unwrap());
        request.headers.push("Signature-Agent", format!(r#"stranger="https://127.0.0.1:1", a="{name}", b="{name}""#));
        let now = Time::now().unix();
        let keyid = key.public().thumbprint();
        request.headers.push("Signature-Input", r#"broken=("@authority");tag="web-bot-auth""#);
        for label in labels {
            let input = format!(
                r#"("@authority" "signature-agent";key="{label}");created={now};expires={};keyid="{keyid}";nonce="{label}";tag="web-bot-auth""#,
                now + 300
            );
            let added = signature_headers(Message::Request(&request), label, &input, key).unwrap();
            added.iter().for_each(|(name, value)| request.headers.push(name, value.to_vec()));
        }
        door.raw(frontdoor::capture::to_raw(&request))
    };
    assert_eq!(door.arrival(&send(&["stranger", "a", "b"]))["subject"], name.as_str());
    refused(&door, send(&["b"]), "invalid", "nonce already used");
}
