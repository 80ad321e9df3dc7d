//! Each change to a receipt fails the check that is there for it, and no other.

use frontdoor::door::dsse::Envelope;
use frontdoor::door::keys::CaptureKey;
use frontdoor::door::log::merkle;
use frontdoor::door::receipt::verify::Verifier;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use super::*;

/// A good receipt, and the door's key to forge with.
struct Forger {
    door: Door,
    bundle: Value,
}

impl Forger {
    fn new(rule: Value) -> Self {
        let door = Door::new(json!({"capture": {"*": rule}, "captureKeyEnv": "SECRET"}));
        let running = door.open();
        running.refund();
        Self { bundle: door.read(&running.refund()), door }
    }

    fn failed(&self, bundle: &Value) -> String {
        let verifier = Verifier {
            issuer_keys: vec![self.door.key.public().clone(), self.door.principal.public().clone()],
            principal_keys: vec![self.door.principal.public().clone()],
            capture_key: CaptureKey::parse(SECRET).ok(),
            ..Verifier::default()
        };
        let report = verifier.verify(&bundle.clone().into(), None);
        Vec::from_iter(report.failures().map(|(name, _)| name.to_string())).join("; ")
    }

    fn sign(&self, like: &Value, payload: Value) -> Value {
        json!(Envelope::sign(like["payloadType"].as_str().unwrap(), &payload.into(), &self.door.key))
    }

    /// Signs a statement, and proves it as leaf `index` of a made-up log, so that only what it says is wrong.
    fn forge(&self, statement: Value, index: u64) -> Value {
        let envelope = self.sign(&self.bundle["envelope"], statement);
        let mut tree = merkle::Frontier::default();
        (0..index).for_each(|_| tree.push([0; 32]));
        let batch = tree.extend([merkle::leaf_hash(&frontdoor::door::json::Json::from(envelope.clone()).canonical())]);
        let inclusion = merkle::Nodes::inclusion(&batch, index, index + 1);
        let root = tree.root();
        let head = self.sign(&self.bundle["treeHead"], json!({"treeSize": index + 1, "rootHash": hex::encode(root)}));
        json!({"envelope": envelope, "treeHead": head, "inclusion": inclusion})
    }

    fn statement(&self) -> Value {
        payload(&self.bundle["envelope"])
    }

    fn failed_with(&self, pointer: &str, value: Value) -> String {
        self.failed(&self.forge(with(self.statement(), pointer, value), 9))
    }
}

fn with(mut root: Value, pointer: &str, value: Value) -> Value {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    match root.pointer_mut(parent).unwrap() {
        Value::Array(items) => items[key.parse::<usize>().unwrap()] = value,
        parent => parent[key] = value,
    }
    root
}

fn pointers(value: &Value, at: String) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(members) => members.iter().map(|(key, value)| (key.clone(), value)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(index, value)| (index.to_string(), value)).collect(),
        _ => Vec::new(),
    };
    let below =
        |(key, value): (String, &Value)| [vec![format!("{at}/{key}")], pointers(value, format!("{at}/{key}"))].concat();
    children.into_iter().flat_map(below).collect()
}

#[test]
fn without_the_key_every_change_to_the_file_is_caught() {
    let forger = Forger::new(json!({}));
    let (bundle, zeros) = (&forger.bundle, json!("0".repeat(64)));
    assert_eq!(forger.failed(bundle), "");
    let other_payload = BASE64_STANDARD.encode(with(forger.statement(), "/predicate/agent/id", json!("x")).to_string());
    for (pointer, value, expected) in [
        ("/envelope/payload", json!(other_payload), "receipt signature (issuer key)"),
        ("/envelope/payloadType", json!("text/plain"), "receipt signature (issuer key)"),
        ("/envelope/signatures/0/keyid", zeros.clone(), "receipt signature (issuer key)"),
        ("/envelope/signatures", bundle["treeHead"]["signatures"].clone(), "receipt signature (issuer key)"),
        ("/envelope/unsigned", json!(1), "log inclusion proof"),
        ("/treeHead/payload", json!("e30="), "tree head signature"),
        ("/treeHead", bundle["envelope"].clone(), "tree head signature"),
        ("/inclusion/hashes/0", zeros, "log inclusion proof"),
        ("/inclusion/leafIndex", json!(2), "authorization logged before execution; log inclusion proof"),
        ("/inclusion/treeSize", json!(5), "tree head matches inclusion proof size; log inclusion proof"),
    ] {
        assert_eq!(forger.failed(&with(bundle.clone(), pointer, value)), expected, "{pointer}");
    }
}

#[test]
fn with_the_key_a_record_that_no_door_makes_is_caught() {
    let forger = Forger::new(json!({}));
    assert_eq!(forger.failed_with("/predicate/model/id", json!("any")), "");
    let note = |path: &[&str]| json!({"mode": "digest", "withheld": [path]});
    for (pointer, value, expected) in [
        ("/predicateType", json!("other"), "receipt payload type"),
        ("/subject/0/digest/sha256", json!("0"), "request args digest"),
        ("/predicate/execution/status", json!("done"), "structural parts in clear"),
        ("/predicate/capture", note(&["policy", "decision"]), "structural parts in clear"),
        ("/predicate/capture", note(&["policy", "a b"]), "withheld policy.\"a b\""),
        ("/predicate/capture", note(&["request", "args", "body"]), "request args digest"),
        ("/predicate/issuer/kind", json!("wall"), "issuer kind is known"),
        ("/predicate/issuer/keyid", json!("0"), "issuer keyid matches signer"),
        ("/predicate/policy", Value::Null, "door receipt carries a policy decision"),
        ("/predicate/delegation/envelope/signatures/0/sig", json!(""), "delegation signature (principal key)"),
        ("/predicate/principal/keyid", json!("0"), "delegation binds principal and agent"),
        ("/predicate/agent/id", json!("x"), "delegation binds principal and agent; authorization names this call"),
        ("/predicate/timestamp", json!("2001-01-01T00:00:00.000Z"), "delegation valid at receipt time"),
        ("/predicate/tool/name", json!("api"), "executed tool within delegated scope; authorization names this call"),
        ("/predicate/request/args/body/amount", json!(1), "request args digest"),
        ("/predicate/execution/result/status", json!(201), "execution result digest"),
        ("/predicate/policy/decision", json!("deny"), "policy decision consistent with execution"),
        ("/predicate/execution/status", json!("denied"), "policy decision consistent with execution"),
        ("/predicate/policy/errors", json!(["e"]), "no policy errors on an allow"),
        (
            "/predicate/authorization/envelope",
            forger.bundle["envelope"].clone(),
            "authorization signature (issuer key)",
        ),
        ("/predicate/receiptId", json!("another"), "authorization names this call"),
        ("/predicate/authorization/treeHead/payload", json!("e30="), "authorization tree head signature"),
        ("/predicate/authorization/inclusion/hashes", json!([]), "authorization log inclusion proof"),
    ] {
        assert_eq!(forger.failed_with(pointer, value), expected, "{pointer}");
    }
    assert_eq!(forger.failed(&forger.forge(forger.statement(), 1)), "authorization logged before execution");
    let mut ungranted = forger.statement();
    ungranted["predicate"].as_object_mut().unwrap().remove("delegation");
    assert_eq!(forger.failed(&forger.forge(ungranted, 9)), "principal is claimed, not attested");
    let observed = with(forger.statement(), "/predicate/policy/enforced", json!(false));
    assert_eq!(forger.failed(&forger.forge(with(observed, "/predicate/policy/decision", json!("deny")), 9)), "");
}

#[test]
fn a_link_that_its_parent_does_not_allow_fails_both_checks_of_a_grant() {
    let forger = Forger::new(json!({}));
    let parent = &forger.statement()["predicate"]["delegation"]["envelope"];
    let child = forger.sign(parent, with(payload(parent), "/parent", parent.clone()));
    let failed = forger.failed_with("/predicate/delegation/envelope", child);
    assert_eq!(failed, "delegation signature (principal key); delegation chain to the principal");
}

#[test]
fn an_encrypted_value_that_was_changed_or_moved_fails_where_it_stands() {
    let forger = Forger::new(json!({"args": {"mode": "encrypted", "clear": ["path"]}}));
    let moved = &forger.statement()["predicate"]["request"]["args"]["$rest"];
    for (pointer, value, expected) in [
        ("/predicate/request/args/$rest/sha256", json!("0".repeat(64)), "request args digest"),
        ("/predicate/request/args/path", json!("/other"), "request args digest"),
        ("/predicate/facts/arrival/value/$rest", moved.clone(), "fact arrival value"),
        ("/predicate/execution/result/$rest/ciphertext", json!("AAAA"), "execution result digest"),
        ("/predicate/facts/arrival/resultDigest/alg", json!("none"), "withheld facts.arrival.resultDigest"),
    ] {
        assert_eq!(forger.failed_with(pointer, value), expected, "{pointer}");
    }
}

#[test]
fn every_check_that_applies_runs_under_its_name_and_in_order() {
    let Forger { door, bundle } = Forger::new(json!({"args": {"mode": "digest"}}));
    let id = &predicate(&bundle)["receiptId"];
    door.sandbox.write("disclosure", json!({"receiptId": id}).to_string());
    let report = door.verify(id.as_str().unwrap(), "--disclosure disclosure --log-id main");
    let names =
        Vec::from_iter(report["checks"].as_array().unwrap().iter().map(|check| check["name"].as_str().unwrap()));
    let expected = "receipt signature (issuer key); receipt payload type; structural parts in clear; issuer kind is known; \
        issuer keyid matches signer; door receipt carries a policy decision; delegation signature (principal key); \
        delegation binds principal and agent; delegation valid at receipt time; executed tool within delegated scope; \
        disclosure names this receipt; request args digest; fact arrival value; execution result digest; \
        withheld facts.arrival.resultDigest; policy decision consistent with execution; no policy errors on an allow; \
        authorization signature (issuer key); authorization names this call; authorization tree head signature; \
        authorization log inclusion proof; authorization logged before execution; tree head signature; \
        tree head names the expected log; tree head matches inclusion proof size; log inclusion proof; \
        log file root matches tree head";
    assert_eq!(names.join("; "), expected);
    assert_eq!(failures(&report), ["tree head names the expected log"]);
}

#[test]
fn no_value_anywhere_in_a_file_or_a_signed_statement_passes_unproved_or_panics() {
    let forger = Forger::new(json!({"args": {"mode": "encrypted"}}));
    let odd = prop::sample::select(
        json!([null, true, -1, 0.5, 1e300, "", "é", "$rest", [], [[]], [["facts", "x", "args"]], {}])
            .as_array()
            .unwrap()
            .clone(),
    );
    let places = |value: &Value| prop::sample::select(pointers(value, String::new()));
    let config =
        ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() };
    let outcome = TestRunner::new(config).run(
        &(places(&forger.bundle), places(&forger.statement()), odd),
        |(outer, inner, odd)| {
            prop_assert_ne!(forger.failed(&with(forger.bundle.clone(), &outer, odd.clone())), "");
            let statement = with(forger.statement(), &inner, odd);
            let resigned =
                with(forger.bundle.clone(), "/envelope", forger.sign(&forger.bundle["envelope"], statement.clone()));
            prop_assert_eq!(forger.failed(&resigned).is_empty(), statement == forger.statement());
            Ok(())
        },
    );
    outcome.unwrap();
}
