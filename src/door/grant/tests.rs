use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::door::dsse::Envelope;
use crate::door::json::object;
use crate::door::json::tests::{any_json, seeded};
use crate::door::keys::SigningKey;

/// A principal, and an agent that holds its grant and may pass it on.
struct Parties {
    principal: SigningKey,
    agent: SigningKey,
    grant: Grant,
}

fn noon() -> Time {
    "2026-01-01T12:00:00Z".parse().unwrap()
}

impl Parties {
    fn new() -> Self {
        let agent = SigningKey::generate();
        let grant = Grant {
            principal: "owner".into(),
            agent: "buyer".into(),
            scopes: vec!["refund".into(), "api".into()],
            issued_at: noon(),
            expires_at: noon().plus(Duration::from_secs(60)),
            agent_key: Some(agent.public().to_pem()),
            parent: None,
        };
        Self { principal: SigningKey::generate(), agent, grant }
    }

    fn root(&self) -> Json {
        self.grant.sign(&self.principal)
    }

    fn child_of(&self, parent: Json) -> Grant {
        Grant { agent: "helper".into(), parent: Some(parent), ..self.grant.clone() }
    }

    fn refusal_at(&self, envelope: &Json, revoked: &Revoked, route: &str, now: Time) -> Option<GrantRejection> {
        match check(envelope, &[self.principal.public().clone()], revoked, route, now) {
            GrantCheck::Verified(_) => None,
            GrantCheck::Refused(refusal) => Some(refusal),
        }
    }

    fn error(&self, envelope: &Json) -> Option<String> {
        self.refusal_at(envelope, &Revoked::default(), "refund", noon()).map(|refusal| refusal.error)
    }

    /// The root grant with one member replaced, well signed.
    fn root_with(&self, key: &str, value: impl Into<Json>) -> Json {
        let mut payload = dsse::unverified_payload(&self.root()).unwrap();
        payload.set(key, value);
        Envelope::sign(PAYLOAD_TYPE, &payload, &self.principal).to_json()
    }
}

#[test]
fn the_grant_header_is_the_only_source_when_sent_and_an_api_token_is_no_grant() {
    let token = to_token(&Parties::new().root());
    let bearer = format!("Bearer {token}");
    let source = |grant: Option<&str>, authorization: Option<&str>| {
        from_headers(grant, authorization).map(|found| found.is_bearer)
    };
    assert_eq!(source(Some(&token), Some(&bearer)), Some(false));
    assert_eq!(source(Some(""), Some(&bearer)), Some(true));
    assert_eq!(source(Some("junk"), Some(&bearer)), None);
    assert_eq!(source(None, Some(&bearer.replace("Bearer", "bearer"))), None);
    assert_eq!(source(None, Some("Bearer e30")), None);
}

#[test]
fn a_grant_holds_from_its_first_millisecond_to_its_last_and_only_for_its_scopes() {
    let parties = Parties::new();
    let fault = |route, millis| {
        let now = Time::from_unix_millis(noon().unix_millis() + millis).unwrap();
        parties.refusal_at(&parties.root(), &Revoked::default(), route, now).map(|refusal| refusal.fault)
    };
    assert_eq!([fault("api", 0), fault("api", 60_000)], [None; 2]);
    assert_eq!([fault("api", -1), fault("other", 60_001)], [Some(GrantFault::OutsideWindow); 2]);
    assert_eq!(fault("Api", 0), Some(GrantFault::OutOfScope));
}

#[test]
fn only_strict_rfc_3339_is_a_time() {
    let parties = Parties::new();
    for good in ["2026-01-01T14:00:00+02:00", "2026-01-01T12:00:00.000000000000Z", "9999-12-31T23:59:59Z"] {
        assert_eq!(parties.error(&parties.root_with("expiresAt", good)), None, "{good}");
    }
    assert_eq!(parties.error(&parties.root_with("issuedAt", "2026-01-01T12:00:00.0009Z")), None);
    for bad in
        "2027-01-01t12:00:00Z 2027-01-01T12:00Z 2027-01-01T12:00:00 2027-02-30T12:00:00Z 2027-01-01T12:00:00+0200 \
                2027-01-01T12:00:00.Z 2027-01-01T23:59:60Z 1800000000"
            .split_whitespace()
    {
        assert_eq!(parties.error(&parties.root_with("expiresAt", bad)).as_deref(), Some("invalid delegation"), "{bad}");
    }
}

#[test]
fn each_way_to_widen_or_forge_a_link_is_named() {
    let parties = Parties::new();
    let child = || parties.child_of(parties.root());
    let signed = |grant: Grant| grant.sign(&parties.agent);
    let keyless = Grant { agent_key: None, ..parties.grant.clone() }.sign(&parties.principal);
    assert_eq!(parties.error(&signed(child())), None);
    for (envelope, expected) in [
        (signed(parties.grant.clone()), "no trusted key matches keyids ["),
        (parties.root_with("scopes", Json::Array(vec![])), "invalid delegation"),
        (parties.root_with("parent", Json::Null), "invalid delegation"),
        (parties.root().with("payloadType", Some("x")), "unexpected payloadType x"),
        (parties.root().with("signatures", Some(Json::Array(vec![]))), "malformed envelope"),
        (child().sign(&parties.principal), "link 1: not signed by buyer's key"),
        (signed(parties.child_of(keyless)), "link 1: buyer holds no agent key"),
        (signed(parties.child_of(parties.root_with("agentKey", "x"))), "link 1: the agent key named for buyer"),
        (signed(parties.child_of(signed(parties.grant.clone()))), "link 1: no trusted key"),
        (signed(Grant { principal: "other".into(), ..child() }), "link 1: principal changed"),
        (signed(Grant { scopes: vec!["admin".into()], ..child() }), "link 1: helper was given scopes"),
        (signed(Grant { expires_at: noon().plus(Duration::from_secs(61)), ..child() }), "link 1: helper's window"),
    ] {
        let error = parties.error(&envelope).unwrap_or_default();
        assert!(error.starts_with(expected), "{error:?} for {expected:?}");
    }
}

#[test]
fn a_chain_has_at_most_four_links() {
    let parties = Parties::new();
    let chain = |links| (1..links).fold(parties.root(), |parent, _| parties.child_of(parent).sign(&parties.agent));
    assert_eq!(parties.error(&chain(4)), None);
    assert!(parties.error(&chain(5)).unwrap().ends_with("delegation chain deeper than 4"));
}

#[test]
fn revoking_a_link_revokes_those_below_it_however_they_are_packed() {
    let parties = Parties::new();
    let child = parties.child_of(parties.root()).sign(&parties.agent);
    let fault = |listed: &Json, presented: &Json| {
        let revoked = Revoked::parse(&format!("[{:?}]", digest(listed).unwrap().to_uppercase())).unwrap();
        parties.refusal_at(presented, &revoked, "api", noon()).map(|refusal| refusal.fault)
    };
    assert_eq!(fault(&parties.root(), &child.clone().with("extra", Some(1))), Some(GrantFault::Revoked));
    assert_eq!(fault(&child, &parties.root()), None);
    assert_eq!(Revoked::parse(r#"["abc"]"#), Err("item 1 is not 64 hex digits".into()));
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_damaged_token_never_verifies_with_other_terms(at: prop::sample::Index, letter in "[A-Za-z0-9_=-]") {
        let parties = Parties::new();
        let mut token = to_token(&parties.child_of(parties.root()).sign(&parties.agent));
        let at = at.index(token.len());
        token.replace_range(at..=at, &letter);
        if let Some(chain) = from_token(&token).and_then(|found| Chain::verify(&found, &[parties.principal.public().clone()]).ok()) {
            prop_assert_eq!(chain.grant, parties.child_of(parties.root()));
        }
    }

    #[test]
    fn arbitrary_json_in_a_signed_grant_or_round_it_is_refused(value in any_json(), key in "version|scopes|issuedAt|parent") {
        let parties = Parties::new();
        prop_assert!(parties.error(&parties.root_with(&key, value.clone())).is_some());
        let envelope = object! { "payloadType": PAYLOAD_TYPE, "payload": parties.root()["payload"].clone(), "signatures": value };
        prop_assert!(parties.error(&envelope).is_some());
    }
}
