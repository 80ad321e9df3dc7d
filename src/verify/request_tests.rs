use super::request::{RequestVerification, Status, verify};
use super::{Age, Integrity};
use crate::http::{Request, digest};
use crate::keys::{Algorithm, Jwk, PrivateKey};
use crate::sign::base::Message;
use crate::sign::request::{AgentForm, Draft, Signer, signature_headers};
use crate::time::Time;

const CREATED: i64 = 1_790_000_000;
const COVERED: &str = r#""@authority" "signature-agent";key="sig1""#;

fn at(offset: i64) -> Time {
    Time::from_unix(CREATED + offset).unwrap()
}

fn unsigned() -> Request {
    Request::post_json(&"https://door.example/a2a/v1?x=1".parse().unwrap(), r#"{"a":1}"#)
}

fn signer() -> Signer {
    Signer::new(PrivateKey::generate(Algorithm::Ed25519), "https://agent.example".parse().unwrap())
}

fn signed(signer: &Signer) -> Request {
    let mut request = unsigned();
    signer.sign(&mut request, at(0)).unwrap();
    request
}

fn judge(signer: &Signer, request: &Request, offset: i64) -> RequestVerification {
    verify(request, std::slice::from_ref(signer.key.public()), at(offset))
}

/// A request that is well signed over whatever it is told to claim.
fn custom(agent: &str, components: &str, parameters: &str, offset: i64) -> RequestVerification {
    let signer = signer();
    let mut request = unsigned();
    request.headers.push("Signature-Agent", agent);
    request.headers.push("Content-Digest", format!("md5=:AAAA:, {}", digest::header_for(b"another body")));
    let input =
        format!(r#"({components});keyid="{}";tag="web-bot-auth"{parameters}"#, signer.key.public().thumbprint());
    request.headers.replace(&signature_headers(Message::Request(&request), "sig1", &input, &signer.key).unwrap());
    judge(&signer, &request, offset)
}

fn times(lifetime: i64) -> String {
    format!(";created={CREATED};expires={}", CREATED + lifetime)
}

#[test]
fn draft_01_takes_any_url_of_keys_with_no_parameter_and_warns_of_one_that_is_not_the_directory() {
    let signer = signer();
    let outcome = |member: &str| {
        let mut request = unsigned();
        request.headers.push("Signature-Agent", format!("sig1={member}"));
        let keyid = signer.key.public().thumbprint();
        let input =
            format!(r#"("@authority" "signature-agent";key="sig1");keyid="{keyid}";tag="web-bot-auth"{}"#, times(60));
        request.headers.replace(&signature_headers(Message::Request(&request), "sig1", &input, &signer.key).unwrap());
        let verdict = super::request::verify_as(Draft::V01, &request, std::slice::from_ref(signer.key.public()), at(0));
        (verdict.status, verdict.warnings.iter().any(|warning| warning.id == "key-set-url"))
    };
    assert_eq!(
        outcome(r#""https://a.example/.well-known/http-message-signatures-directory""#),
        (Status::Verified, false)
    );
    assert_eq!(outcome(r#""https://a.example/u/keys.json""#), (Status::Verified, true));
    assert_eq!(outcome(r#""https://a.example/u/keys.json";type=jwks_uri"#), (Status::Invalid, false));
    assert_eq!(outcome(r#""https://a.example""#), (Status::Invalid, false));
}

#[test]
fn both_forms_of_signature_agent_verify_and_the_older_draws_a_warning() {
    for (form, warnings) in [(AgentForm::Dictionary, 0), (AgentForm::Legacy, 1)] {
        let signer = Signer { form, ..signer() };
        let verdict = judge(&signer, &signed(&signer), 0);
        assert_eq!((verdict.status, verdict.covers_body, verdict.warnings.len()), (Status::Verified, true, warnings));
        assert_eq!(verdict.agent.unwrap().host(), "agent.example");
    }
}

#[test]
fn created_is_at_most_five_minutes_old_and_a_minute_ahead_whatever_the_signature() {
    let signer = signer();
    let request = signed(&signer);
    for (offset, age) in [(-61, Age::Future), (-60, Age::Fresh), (300, Age::Fresh), (301, Age::Stale)] {
        let verdict = judge(&signer, &request, offset);
        assert_eq!((verdict.signature, verdict.age), (Integrity::Valid, Some(age)));
        assert_eq!(verdict.status == Status::Verified, age == Age::Fresh);
    }
}

#[test]
fn expires_is_later_than_created_and_at_most_a_minute_past() {
    let status = |lifetime, offset| custom(r#"sig1="https://a.example""#, COVERED, &times(lifetime), offset).status;
    assert_eq!([status(1, 61), status(1, 62), status(0, 0)], [Status::Verified, Status::Invalid, Status::Invalid]);
}

#[test]
fn changing_anything_that_is_covered_makes_it_invalid_with_nothing_proved() {
    let signer = signer();
    let changes: [fn(&mut Request); 5] = [
        |request| request.body = r#"{"a":2}"#.into(),
        |request| request.method = "PUT".into(),
        |request| request.target = "/a2a/v1?x=2".into(),
        |request| request.authority = Some("other.example".into()),
        |request| request.headers.replace(&[("Signature-Agent", r#"sig1="https://b.example""#)].into_iter().collect()),
    ];
    for change in changes {
        let mut request = signed(&signer);
        change(&mut request);
        let verdict = judge(&signer, &request, 0);
        assert_eq!((verdict.status, verdict.covers_body), (Status::Invalid, false));
        assert!(verdict.causes.iter().all(|cause| !cause.proved));
    }
}

#[test]
fn what_front_door_requires_of_a_signature_is_required() {
    let agent = r#"sig1="https://a.example""#;
    for (agent, components, parameters, cause) in [
        (agent, r#""signature-agent";key="sig1""#, times(60), "not-covered"),
        (agent, r#""@authority""#, times(60), "not-covered"),
        (agent, r#""@authority" "signature-agent""#, times(60), "signature-agent"),
        (agent, COVERED, format!(";created={CREATED}"), "missing-parameter"),
        (agent, COVERED, times(60) + r#";alg="hmac-sha256""#, "algorithm"),
        (agent, COVERED, times(60) + r#";alg="rsa-pss-sha512""#, "algorithm"),
        (r#"sig1="http://a.example""#, COVERED, times(60), "signature-agent"),
        (r#"sig1="https://a.example/keys""#, COVERED, times(60), "signature-agent"),
        (agent, &format!(r#"{COVERED} "content-digest""#), times(60), "digest-mismatch"),
    ] {
        let verdict = custom(agent, components, &parameters, 0);
        assert_eq!(
            (verdict.status, verdict.causes[0].id),
            (Status::Invalid, cause),
            "{agent} {components} {parameters}"
        );
    }
}

#[test]
fn a_digest_that_is_uncovered_or_weak_leaves_the_body_uncovered() {
    for components in [COVERED, &format!(r#"{COVERED} "content-digest";key="md5""#)] {
        let verdict = custom(r#"sig1="https://a.example""#, components, &times(60), 0);
        assert_eq!((verdict.status, verdict.covers_body), (Status::Verified, false));
    }
}

#[test]
fn an_unlisted_key_is_an_error_and_no_signature_is_unsigned() {
    assert_eq!(judge(&signer(), &signed(&signer()), 0).status, Status::Error);
    assert_eq!(verify(&unsigned(), &[], at(0)).status, Status::Unsigned);
}

#[test]
fn signatures_with_other_tags_are_ignored() {
    let signer = signer();
    let mut request = unsigned();
    request.headers.push("Signature-Input", r#"proxy=("@path");tag="other""#);
    assert_eq!(judge(&signer, &request, 0).status, Status::Unsigned);
    signed(&signer).headers.iter().for_each(|(name, value)| request.headers.push(name, value));
    assert_eq!(judge(&signer, &request, 0).status, Status::Verified);
}

#[test]
fn a_signature_input_without_its_brackets_is_malformed_and_not_absent() {
    let signer = signer();
    let mut request = signed(&signer);
    request.headers.replace(&[("Signature-Input", r#"sig1="@authority";tag="web-bot-auth""#)].into_iter().collect());
    let verdict = judge(&signer, &request, 0);
    assert_eq!((verdict.status, verdict.causes[0].id), (Status::Invalid, "malformed-header"));
}

#[test]
fn signature_agent_is_an_origin_as_written_and_not_only_once_a_url_parser_has_tidied_it() {
    let status = |agent: &str| custom(&format!(r#"sig1="{agent}""#), COVERED, &times(60), 0).status;
    for agent in ["https://a.example/", "https://A.example:443", "https://a.example:8443", "https://[::1]"] {
        assert_eq!(status(agent), Status::Verified, "{agent}");
    }
    for agent in [
        "https://a.example#f",
        "https:a.example",
        "https://a.example/x/..",
        "https://@a.example",
        " https://a.example",
        "https://a.example/.well-known/http-message-signatures-directory",
    ] {
        assert_eq!(status(agent), Status::Invalid, "{agent}");
    }
}

#[test]
fn an_rsa_key_that_is_listed_for_both_algorithms_verifies_in_either_order() {
    let signer = Signer { key: PrivateKey::generate(Algorithm::RsaPkcs1), ..signer() };
    let mut other = serde_json::json!(signer.key.public().to_jwk());
    other["alg"] = "PS512".into();
    let mut keys = [Jwk::from_value(other).unwrap().to_public().unwrap(), signer.key.public().clone()];
    assert_eq!(verify(&signed(&signer), &keys[..1], at(0)).status, Status::Invalid);
    for _ in 0..2 {
        assert_eq!(verify(&signed(&signer), &keys, at(0)).status, Status::Verified);
        keys.reverse();
    }
}
