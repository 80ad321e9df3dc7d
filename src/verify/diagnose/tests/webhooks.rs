use std::io::Write;

use base64::prelude::*;
use hmac::Mac;
use sha2::{Digest, Sha256};

use super::{SIGNED_AT, assert_all, at};
use crate::http::Request;
use crate::keys::{Token, WebhookSecrets};
use crate::sign::webhook::{ZENDESK_SIGNATURE, ZENDESK_TIMESTAMP, mac};
use crate::verify::diagnose::{self, Budget, Diagnosis, Extent, WebhookEvidence};
use crate::verify::webhook::Verifier;

const SECRET: &str = "whsec_++++/3NlY3JldCBmb3IgdGhlIHRlc3RzIQ==";
const NOTICE_SECRET: &str = "whsec_bm90aWNlIHNlY3JldCBmb3IgdGVzdHM=";
const BODY: &str = r#"{"tenant":"t","turn":2,"input":{"fields":{"to":"Zoë <z/x>","amount":900}}}"#;

/// A correct delivery, which each case then spoils.
struct Delivery {
    key: Vec<u8>,
    /// With `{i}`, `{t}` and `{b}`.
    content: &'static str,
    signed_body: Vec<u8>,
    sent_body: Vec<u8>,
    signed_time: String,
    sent_time: String,
    sent_id: &'static str,
    header: fn(&[u8]) -> String,
    prefix: &'static str,
    age: i64,
}

type Case = (&'static str, fn(&mut Delivery));

impl Delivery {
    fn bodies(&mut self, signed: &str, sent: &str) {
        self.signed_body = signed.into();
        self.sent_body = sent.into();
    }
}

fn decoded(secret: &str) -> Vec<u8> {
    BASE64_STANDARD.decode(&secret[6..]).unwrap()
}

fn diagnose(spoil: fn(&mut Delivery)) -> Diagnosis {
    let mut it = Delivery {
        key: decoded(SECRET),
        content: "{i}.{t}.{b}",
        signed_body: BODY.into(),
        sent_body: BODY.into(),
        signed_time: SIGNED_AT.to_string(),
        sent_time: SIGNED_AT.to_string(),
        sent_id: "msg_1",
        header: |tag| format!("v1,{}", BASE64_STANDARD.encode(tag)),
        prefix: "webhook-",
        age: 0,
    };
    spoil(&mut it);
    let content = it.content.replace("{i}", "msg_1").replace("{t}", &it.signed_time);
    let (before, after) = content.split_once("{b}").unwrap();
    let tag = mac(&it.key, &[before.as_bytes(), &it.signed_body, after.as_bytes()]).finalize().into_bytes();
    let values = [("id", it.sent_id.into()), ("timestamp", it.sent_time), ("signature", (it.header)(&tag))];
    let headers = values.into_iter().map(|(name, value)| (format!("{}{name}", it.prefix), value)).collect();
    let [secrets, notice] = [SECRET, NOTICE_SECRET].map(|secret| WebhookSecrets::parse(secret).unwrap());
    judge(
        &Request { headers, body: it.sent_body.into(), ..Request::default() },
        Verifier::standard(&secrets),
        &notice,
        it.age,
    )
}

fn judge(request: &Request, verifier: Verifier<'_>, notice: &WebhookSecrets, age: i64) -> Diagnosis {
    let verdict = verifier.verify(&request.headers, &request.body, at(age));
    assert!(!verdict.is_valid(), "the case spoils nothing");
    let evidence = WebhookEvidence { request, verifier, other_secrets: &[("notice secret", notice)], now: at(age) };
    diagnose::webhook(&evidence, &verdict, Budget::FULL)
}

fn pretty() -> Vec<u8> {
    format!("{:#}", serde_json::from_str::<serde_json::Value>(BODY).unwrap()).into()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn each_change_to_the_body_is_proved() {
    let cases: &[Case] = &[
        ("final-newline", |it| it.sent_body.push(b'\n')),
        ("final-newline", |it| it.sent_body.extend(b"  \r\n")),
        ("final-newline", |it| it.signed_body.push(b'\n')),
        ("final-newline", |it| it.sent_body.extend([0; 9])),
        ("charset", |it| it.sent_body = BODY.replace('ë', "ÃƒÂ«").into()),
        ("charset", |it| it.sent_body = BODY.replace('ë', "√´").into()),
        ("body-wrapped", |it| it.sent_body = format!("[{BODY}]").into()),
        ("body-wrapped", |it| it.sent_body = serde_json::json!({BODY: ""}).to_string().into()),
        ("body-edited", |it| it.bodies(r#"{"a":"x\ny"}"#, "{\"a\":\"x\ny\"}")),
        ("body-stringified", |it| it.signed_body = hex::encode(Sha256::digest(BODY)).into()),
        ("json-rewritten", |it| it.bodies(r#"{"a":42.50,"b":1}"#, r#"{"a":42.5,"b":1}"#)),
        ("json-rewritten", |it| it.bodies(r#"{"a":42.00,"b":1}"#, r#"{"a":42,"b":1}"#)),
        ("json-rewritten", |it| it.bodies(r#"{"a":"\u2028é"}"#, "{\"a\":\"\u{2028}é\"}")),
        ("json-rewritten", |it| it.bodies("{\n  \"a\" : [ {\n    \"b\" : [ ]\n  }, 2 ]\n}", r#"{"a":[{"b":[]},2]}"#)),
        ("json-rewritten", |it| it.sent_body = pretty()),
        ("json-rewritten", |it| it.signed_body = pretty()),
        ("json-rewritten", |it| it.sent_body = BODY.replace('ë', "\\u00eb").replace(':', ": ").into()),
        ("json-rewritten", |it| {
            it.signed_body = BODY.replace('ë', "\\u00eb").replace(':', ": ").replace(',', ", ").into()
        }),
        ("json-rewritten", |it| it.signed_body = BODY.replace('ë', "\\u00eb").replace('/', "\\/").into()),
        ("json-rewritten", |it| it.signed_body = BODY.replace('<', "\\u003c").replace('>', "\\u003e").into()),
        ("json-rewritten", |it| it.signed_body = BODY.replace('"', "'").replace(':', ": ").replace(',', ", ").into()),
        ("json-rewritten", |it| it.sent_body = BODY.replace("900", "900.0").into()),
        ("json-rewritten", |it| {
            it.signed_body = r#"{"input":{"fields":{"amount":900,"to":"Zoë <z/x>"}},"tenant":"t","turn":2}"#.into()
        }),
        ("json-rewritten", |it| {
            it.sent_body = r#"{"input":{"fields":{"amount":900,"to":"Zoë <z/x>"}},"tenant":"t","turn":2}"#.into()
        }),
        ("compression", |it| it.sent_body = gzip(BODY.as_bytes())),
        ("body-wrapped", |it| it.sent_body = BASE64_STANDARD.encode(BODY).into()),
        ("body-wrapped", |it| it.sent_body = serde_json::to_vec(BODY).unwrap()),
        ("body-wrapped", |it| it.sent_body = BODY.replace('<', "&lt;").into()),
        ("charset", |it| it.sent_body = BODY.replace('ë', "Ã«").into()),
        ("charset", |it| it.sent_body = BODY.chars().map(|character| character as u8).collect()),
        ("charset", |it| it.sent_body = BODY.replace('ë', "e\u{308}").into()),
        ("charset", |it| it.sent_body = format!("\u{feff}{BODY}").into()),
        ("charset", |it| it.sent_body = BODY.replacen('"', "“", 1).into()),
        ("json-rewritten", |it| it.signed_body = BODY.replace("900", "900.0").into()),
        ("body-wrapped", |it| it.sent_body = format!("'{BODY}'").into()),
        ("body-wrapped", |it| it.sent_body = format!("{:x}\r\n{BODY}\r\n0\r\n\r\n", BODY.len()).into()),
        ("body-wrapped", |it| it.sent_body = format!("payload={}", BODY.replace('"', "%22")).into()),
        ("body-wrapped", |it| it.sent_body = format!(r#"{{"type":"Buffer","data":{:?}}}"#, BODY.as_bytes()).into()),
        ("body-stringified", |it| (it.signed_body, it.sent_body) = ("123,125".into(), "{}".into())),
        ("line-endings", |it| (it.signed_body, it.sent_body) = ("a\nb".into(), "a\r\nb".into())),
        ("body-stringified", |it| it.signed_body = format!("b'{}'", BODY.replace('ë', "\\xc3\\xab")).into()),
    ];
    assert_all(cases.iter().copied(), diagnose);
}

#[test]
fn each_mistake_of_a_signer_is_proved() {
    let cases: &[Case] = &[
        ("secret-not-decoded", |it| it.key = SECRET.into()),
        ("secret-not-decoded", |it| it.key = SECRET[6..].into()),
        ("secret-not-decoded", |it| it.key = String::from_utf8_lossy(&decoded(SECRET)).into_owned().into()),
        ("secret-not-decoded", |it| it.key = Sha256::digest(SECRET).to_vec()),
        ("secret-not-decoded", |it| it.key = diagnose::spelling::forgiving_base64(SECRET)),
        ("secret-extras", |it| it.key.push(b'\n')),
        ("other-secret", |it| it.key = decoded(NOTICE_SECRET)),
        ("encoding", |it| it.header = |tag| format!("v1,{}", BASE64_URL_SAFE_NO_PAD.encode(tag))),
        ("encoding", |it| it.header = |tag| format!("v1,{}", hex::encode(tag))),
        ("encoding", |it| it.header = |tag| format!("v1,{}", BASE64_STANDARD.encode(hex::encode(tag)))),
        ("header-syntax", |it| it.header = |tag| BASE64_STANDARD.encode(tag)),
        ("header-syntax", |it| it.header = |tag| format!("v1,AAAA,v1,{}", BASE64_STANDARD.encode(tag))),
        ("signed-content", |it| it.content = "{t}.{b}"),
        ("signed-content", |it| it.content = "{b}"),
        ("signed-content", |it| it.content = "-n {i}.{t}.{b}\n"),
        ("webhook-id", |it| it.sent_id = "1"),
        ("milliseconds", |it| (it.signed_time, it.sent_time) = (format!("{SIGNED_AT}123"), format!("{SIGNED_AT}123"))),
        ("milliseconds", |it| it.sent_time.push_str("123")),
        ("milliseconds", |it| it.signed_time.push_str("123")),
        ("timestamp-form", |it| (it.signed_time, it.sent_time) = (format!("{SIGNED_AT}.5"), format!("{SIGNED_AT}.5"))),
        ("timestamp-form timestamp-signed", |it| it.sent_time.push_str(".5")),
        ("stale", |it| it.age = 301),
        ("svix-headers", |it| it.prefix = "svix-"),
        ("header-names", |it| it.prefix = "HTTP_WEBHOOK_"),
    ];
    assert_all(cases.iter().copied(), diagnose);
}

#[test]
fn mistakes_combine() {
    let cases: &[Case] = &[
        ("final-newline json-rewritten", |it| it.signed_body = [pretty(), "\n".into()].concat()),
        ("json-rewritten secret-not-decoded", |it| (it.sent_body, it.key) = (pretty(), SECRET.into())),
        ("secret-extras secret-not-decoded", |it| it.key = format!("\"{SECRET}\"").into()),
        ("compression json-rewritten", |it| it.sent_body = gzip(&pretty())),
        ("final-newline stale svix-headers", |it| {
            (it.prefix, it.age, it.sent_body) = ("svix-", 999, format!("{BODY}\n").into())
        }),
        ("encoding header-syntax secret-not-decoded signed-content", |it| {
            (it.key, it.content) = (SECRET.into(), "{t}.{b}");
            it.header = |tag| format!("t={SIGNED_AT},v1={}", hex::encode(tag));
        }),
    ];
    assert_all(cases.iter().copied(), diagnose);
}

#[test]
fn tampering_and_a_wrong_secret_prove_nothing() {
    let cases: &[Case] = &[
        ("mismatch?", |it| it.key = b"another secret".into()),
        ("mismatch? stale?", |it| (it.age, it.sent_body) = (999, BODY.replace("900", "9000").into())),
        ("mismatch? svix-headers?", |it| (it.prefix, it.sent_id) = ("svix-", "msg_2")),
        ("mismatch?", |it| it.sent_body = BODY.replace("\"amount\"", "\"amount\":1,\"amount\"").into()),
        ("mismatch?", |it| it.sent_body = BODY.replace("900", "900.0000000000000000001").into()),
        ("timestamp-signed?", |it| it.sent_time = (SIGNED_AT + 1).to_string()),
        ("body-stringified?", |it| it.signed_body.clear()),
        ("secret-not-decoded?", |it| it.key.clear()),
        ("charset?", |it| it.signed_body = BODY.replace('ë', "?").into()),
        ("charset?", |it| (it.signed_body, it.sent_body) = ("a".into(), "š".into())),
        ("line-endings?", |it| (it.signed_body, it.sent_body) = ("12".into(), "1\n2".into())),
        ("body-wrapped?", |it| it.sent_body = format!(r#"{{"admin":true,"body":{BODY}}}"#).into()),
        ("body-wrapped?", |it| (it.signed_body, it.sent_body) = (r#"["a","b"]"#.into(), r#"["a%22,%22b"]"#.into())),
        ("body-wrapped?", |it| (it.signed_body, it.sent_body) = (r#"["a","b"]"#.into(), r#"["a&#34;,&#34;b"]"#.into())),
        ("json-values?", |it| it.sent_body = BODY.replace("900", "900,\"limit\":null").into()),
        ("json-values?", |it| (it.signed_body, it.sent_body) = ("[[],{}]".into(), "[[],[]]".into())),
        ("hash-function? mismatch?", |it| it.header = |tag| format!("v1,{}", BASE64_STANDARD.encode(&tag[..20]))),
    ];
    assert_all(cases.iter().copied(), diagnose);
    let tried = diagnose(cases[0].1).tried;
    assert!(tried.contains(&"hash-function") && !tried.contains(&"compression"), "{tried:?}");
}

#[test]
fn lost_line_ends_are_one_mistake_and_not_blamed_on_json_middleware() {
    fn as_curl_sends(it: &mut Delivery, file: &str) {
        it.bodies(file, &file.replace(['\r', '\n'], ""));
    }
    fn indented() -> String {
        String::from_utf8(pretty()).unwrap()
    }
    let cases: &[Case] = &[
        ("line-ends-removed", |it| as_curl_sends(it, &indented())),
        ("line-ends-removed", |it| as_curl_sends(it, &(indented() + "\n"))),
        ("line-ends-removed", |it| as_curl_sends(it, &(indented() + "\n").replace('\n', "\r\n"))),
        ("line-ends-removed", |it| as_curl_sends(it, "{\n\t\"a\": [1, 2],\n\t\"b  \\\"\":  \"  \"\n}\n")),
        ("line-ends-removed", |it| it.bodies(&indented(), &Vec::from_iter(indented().split_whitespace()).join(" "))),
        ("line-endings", |it| it.bodies(r#"{"a":1}"#, "{\n\"a\":1\n}")),
        ("line-endings", |it| it.bodies(&indented(), &indented().replace('\n', "\r\n"))),
    ];
    assert_all(cases.iter().copied(), diagnose);
}

#[test]
fn a_change_that_hides_a_value_is_named_and_not_proved() {
    let cases: &[Case] = &[
        ("charset?", |it| it.sent_body = BODY.replace('ë', "\u{fffd}\u{fffd}").into()),
        ("charset?", |it| it.signed_body = BODY.replace('ë', "").into()),
        ("body-cut?", |it| it.sent_body.truncate(BODY.len() - 1)),
        ("json-values?", |it| it.bodies(r#"{"a":"","b":null}"#, r#"{"a":null,"b":null}"#)),
        ("json-values?", |it| it.bodies(r#"["2026-01-02T03:04:05Z"]"#, r#"["2026-01-02T03:04:05.000Z"]"#)),
        ("timestamp-signed?", |it| it.signed_time = (SIGNED_AT - 30).to_string()),
        ("timestamp-signed?", |it| it.signed_time = (SIGNED_AT + 7_200).to_string()),
    ];
    assert_all(cases.iter().copied(), diagnose);
}

#[test]
fn what_the_body_suggests_comes_first_and_is_not_listed_as_tried() {
    let cases: &[Case] = &[
        ("charset", |it| it.bodies(r#"["日本"]"#, "[\"日\u{fffd}\u{fffd}\"]")),
        ("charset", |it| it.bodies(r#"["Québec"]"#, r#"["Qu?bec"]"#)),
        ("body-cut", |it| it.sent_body.truncate(20)),
        ("body-edited", |it| it.sent_body = BODY.replace("Zoë", "[FILTERED]").into()),
        ("body-edited", |it| it.sent_body = BODY.replace('"', "").into()),
        ("json-values", |it| it.bodies("[12345678901234567891]", "[12345678901234567000]")),
    ];
    for (id, spoil) in cases {
        let diagnosis = diagnose(*spoil);
        let ids: Vec<_> = diagnosis.causes.iter().map(|cause| (cause.id, cause.proved)).collect();
        assert_eq!(ids, [(*id, false), ("mismatch", false)]);
        assert!(!diagnosis.tried.is_empty() && !diagnosis.tried.contains(id), "{id}");
    }
}

#[test]
fn a_search_says_when_it_was_cut_short_or_not_made() {
    let secrets = WebhookSecrets::parse(SECRET).unwrap();
    let verifier = Verifier::standard(&secrets);
    let extent = |length: usize, budget: Budget| {
        let headers = [
            ("webhook-id", "a".into()),
            ("webhook-timestamp", SIGNED_AT.to_string()),
            ("webhook-signature", format!("v1,{}", BASE64_STANDARD.encode([0; 32]))),
        ];
        let request =
            Request { headers: headers.into_iter().collect(), body: vec![b'a'; length].into(), ..Request::default() };
        let evidence = WebhookEvidence { request: &request, verifier, other_secrets: &[], now: at(0) };
        diagnose::webhook(&evidence, &verifier.verify(&request.headers, &request.body, at(0)), budget).extent
    };
    assert_eq!(extent(9, Budget::NONE), Some(Extent::Skipped));
    assert_eq!(extent(9, Budget::of(20)), Some(Extent::CutShort));
    assert_eq!(extent(9, Budget::of(500)), Some(Extent::CombinationsCutShort));
    assert_eq!(extent(5_000_000, Budget::FULL), Some(Extent::TooLarge));
}

#[test]
fn another_hash_function_is_proved() {
    let secrets = WebhookSecrets::parse(SECRET).unwrap();
    let keyed = <hmac::Hmac<sha2::Sha512> as hmac::KeyInit>::new_from_slice(&decoded(SECRET)).unwrap();
    let tag = BASE64_STANDARD.encode(keyed.chain_update(format!("a.{SIGNED_AT}.")).finalize().into_bytes());
    let headers = [
        ("webhook-id", "a".into()),
        ("webhook-timestamp", SIGNED_AT.to_string()),
        ("webhook-signature", format!("v1,{tag}")),
    ];
    let request = Request { headers: headers.into_iter().collect(), ..Request::default() };
    assert_eq!(super::named(&judge(&request, Verifier::standard(&secrets), &secrets, 0)), "hash-function");
}

#[test]
fn zendesks_mistakes_are_proved() {
    const OWN: &str = "c2lnbmluZyBzZWNyZXQ=";
    let time = at(0).to_string();
    let test_secret = BASE64_STANDARD.encode("this_secret_is_for_testing_only");
    let cases = [
        ("signed-content", (OWN.as_bytes(), [BODY, &time])),
        ("secret-not-decoded", (b"signing secret", [&time, BODY])),
        ("zendesk-test-secret", (test_secret.as_bytes(), [&time, BODY])),
        ("mismatch?", (b"another", [&time, BODY])),
    ];
    assert_all(cases, |(key, pieces)| {
        let tag = BASE64_STANDARD.encode(mac(key, &pieces.map(str::as_bytes)).finalize().into_bytes());
        let headers = [(ZENDESK_TIMESTAMP, time.as_str()), (ZENDESK_SIGNATURE, &tag)].into_iter().collect();
        let request = Request { headers, body: BODY.into(), ..Request::default() };
        judge(&request, Verifier::Zendesk(&Token::parse(OWN).unwrap()), &WebhookSecrets::parse(SECRET).unwrap(), 0)
    });
}
