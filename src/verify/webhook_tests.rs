use super::webhook::{Verifier, WebhookVerification};
use super::{Age, Integrity};
use crate::http::Request;
use crate::keys::WebhookSecrets;
use crate::sign::webhook::{self as sign, SIGNATURE, TIMESTAMP};
use crate::time::Time;

const NEW: &str = "whsec_bmV3IHNlY3JldCBmb3IgdGhlIHRlc3Rz";
const OLD: &str = "whsec_b2xkIHNlY3JldCBmb3IgdGhlIHRlc3Rz";

fn at(offset: i64) -> Time {
    Time::from_unix(1_790_000_000 + offset).unwrap()
}

fn signed(secrets: &str) -> Request {
    let body = r#"{"a":"é"}"#;
    let headers = sign::headers(&WebhookSecrets::parse(secrets).unwrap(), "msg_1", at(0), body.as_bytes());
    Request { headers, body: body.into(), ..Request::default() }
}

fn judge(secrets: &str, request: &Request, offset: i64) -> WebhookVerification {
    let secrets = WebhookSecrets::parse(secrets).unwrap();
    Verifier::standard(&secrets).verify(&request.headers, &request.body, at(offset))
}

fn with_header(name: &str, value: &str) -> Request {
    let mut request = signed(NEW);
    request.headers.replace(&[(name, value)].into_iter().collect());
    request
}

#[test]
fn a_rotation_sends_both_signatures_new_first_and_either_secret_verifies() {
    let both = signed(&format!("{NEW} {OLD}"));
    let [new, old] = [NEW, OLD].map(|secret| signed(secret).headers.text(SIGNATURE).unwrap());
    assert_eq!(both.headers.text(SIGNATURE).unwrap(), format!("{new} {old}"));
    assert!(judge(NEW, &both, 0).is_valid() && judge(OLD, &both, 0).is_valid());
    assert_eq!(judge(&format!("{NEW} {OLD}"), &signed(OLD), 0).secret_index, Some(1));
}

#[test]
fn age_is_judged_apart_with_five_minutes_either_way() {
    for (offset, age) in [(-301, Age::Future), (-300, Age::Fresh), (300, Age::Fresh), (301, Age::Stale)] {
        let [right, wrong] = [NEW, OLD].map(|secret| judge(secret, &signed(NEW), offset));
        assert_eq!((right.signature, right.age, right.is_valid()), (Integrity::Valid, Some(age), age == Age::Fresh));
        assert_eq!((wrong.signature, wrong.age, wrong.is_valid()), (Integrity::Invalid, Some(age), false));
        assert!(wrong.causes.iter().all(|cause| !cause.proved));
    }
}

#[test]
fn unknown_entries_are_skipped_and_another_version_does_not_count() {
    let good = signed(NEW).headers.text(SIGNATURE).unwrap();
    assert!(judge(NEW, &with_header(SIGNATURE, &format!("junk v9,AAAA {good}")), 0).is_valid());
    assert!(!judge(NEW, &with_header(SIGNATURE, &good.replace("v1,", "v2,")), 0).is_valid());
    assert!(!judge(NEW, &with_header(SIGNATURE, "v1,"), 0).is_valid());
    assert_eq!(judge(NEW, &with_header(SIGNATURE, ""), 0).signature, Integrity::Missing);
}

#[test]
fn a_timestamp_that_is_not_plain_digits_has_no_age() {
    for timestamp in ["1790000000.5", "+1790000000", "99999999999999999999999"] {
        let verdict = judge(NEW, &with_header(TIMESTAMP, timestamp), 0);
        assert_eq!((verdict.signature, verdict.age), (Integrity::Invalid, None));
    }
}
