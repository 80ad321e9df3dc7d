use std::sync::LazyLock;

use base64::prelude::*;
use proptest::prelude::*;
use rsa::pkcs8::DecodePrivateKey;
use secrecy::ExposeSecret;
use sha1::Sha1;
use sha2::{Digest, Sha256, Sha384, Sha512};

use super::{SIGNED_AT, assert_all, at};
use crate::http::{Request, digest};
use crate::keys::{Algorithm, PrivateKey};
use crate::sign::request::Draft;
use crate::verify::diagnose::{self, Budget, Diagnosis, RequestEvidence};
use crate::verify::request::{Status, verify};

const BODY: &str = r#"{"amount":900}"#;
static ED25519: LazyLock<PrivateKey> = LazyLock::new(|| PrivateKey::generate(Algorithm::Ed25519));
static P256: LazyLock<PrivateKey> = LazyLock::new(|| PrivateKey::generate(Algorithm::P256));
static RSA: LazyLock<PrivateKey> = LazyLock::new(|| PrivateKey::generate(Algorithm::RsaPss));

/// A correct request as plain text, which each case then spoils. `base` is what gets signed, and
/// `wire` is the URL, the headers and the body, a line each.
struct Signed {
    base: String,
    wire: String,
    sign: fn(&PrivateKey, &str) -> String,
    age: i64,
    public_url: Option<&'static str>,
}

type Case = (&'static str, fn(&mut Signed));

impl Signed {
    fn new(key: &PrivateKey) -> Self {
        let (digest, keyid, alg) = (digest::header_for(BODY.as_bytes()), key.public().thumbprint(), key.algorithm());
        let input = format!(
            r#"("@method" "@authority" "@path" "@target-uri" "content-digest" "signature-agent";key="sig1");created={SIGNED_AT};expires={};keyid="{keyid}";alg="{alg}";tag="web-bot-auth""#,
            SIGNED_AT + 60
        );
        let base = format!(
            "\"@method\": POST\n\"@authority\": door.example\n\"@path\": /a2a/v%201\n\"@target-uri\": https://door.example/a2a/v%201?x=1\n\
             \"content-digest\": {digest}\n\"signature-agent\";key=\"sig1\": \"https://a.example\"\n\"@signature-params\": {input}"
        );
        let wire = format!(
            "https://door.example/a2a/v%201?x=1\nContent-Digest: {digest}\nSignature-Agent: sig1=\"https://a.example\"\n\
             Signature-Input: sig1={input}\nSignature: sig1=:SIGNATURE:\n\n{BODY}"
        );
        Self {
            base,
            wire,
            sign: |key, base| BASE64_STANDARD.encode(key.sign(base.as_bytes()).unwrap()),
            age: 0,
            public_url: None,
        }
    }

    fn signed(&mut self, from: &str, to: &str) -> &mut Self {
        assert!(self.base.contains(from), "{from}");
        self.base = self.base.replace(from, to);
        self
    }

    fn sent(&mut self, from: &str, to: &str) -> &mut Self {
        assert!(self.wire.contains(from), "{from}");
        self.wire = self.wire.replace(from, to);
        self
    }

    fn both(&mut self, from: &str, to: &str) -> &mut Self {
        self.signed(from, to).sent(from, to)
    }

    fn header(&mut self, line: &str) -> &mut Self {
        self.sent("\n\n", &format!("\n{line}\n\n"))
    }

    fn request(&self, key: &PrivateKey) -> Request {
        let wire = self.wire.replace("SIGNATURE", &(self.sign)(key, &self.base));
        let (head, body) = wire.split_once("\n\n").unwrap_or_default();
        let headers = head.lines().skip(1).filter_map(|line| line.split_once(": ")).collect();
        let mut request =
            Request { method: "POST".into(), headers, body: body.to_owned().into(), ..Request::default() };
        request.set_url(head.lines().next().unwrap_or_default());
        request
    }
}

fn diagnose(key: &PrivateKey, spoil: fn(&mut Signed), guesses: usize) -> Diagnosis {
    let mut it = Signed::new(key);
    let keys = [key.public().clone()];
    assert_eq!(verify(&it.request(key), &keys, at(0)).status, Status::Verified);
    spoil(&mut it);
    let (request, public_url) = (it.request(key), it.public_url.map(|url| url.parse().unwrap()));
    let verdict = verify(&request, &keys, at(it.age));
    assert_ne!(verdict.status, Status::Verified, "the case spoils nothing");
    let evidence = RequestEvidence {
        request: &request,
        keys: &keys,
        public_url: public_url.as_ref(),
        draft: Draft::V00,
        now: at(it.age),
    };
    diagnose::request(&evidence, &verdict, Budget::of(guesses))
}

/// `"causes" => |it| expression`, with the expression's value dropped.
macro_rules! cases {
    ($($expected:literal => |$it:ident| $spoil:expr,)*) => {
        [$(($expected, |$it| { $spoil; }),)*] as [Case; _]
    };
}

#[test]
fn each_change_to_the_url_is_proved() {
    let cases = cases! {
        "proxy-host" => |it| it.sent("//door.example", "//app:3000").header("X-Forwarded-Host: door.example"),
        "proxy-host" => |it| it.sent("//door.example", "//app").header("Forwarded: for=x;Host=\"door.example:443\", host=edge"),
        "proxy-host" => |it| it.sent("//door.example", "//app").public_url = Some("https://door.example"),
        "authority-form" => |it| it.signed("door.example", "door.example:443"),
        "authority-form" => |it| it.sent("door.example", "door.example:8443"),
        "authority-form" => |it| it.both("door.example", "Door.Example"),
        "authority-form" => |it| it.signed("door.example", "door.example:8443").header("X-Forwarded-Port: 8443"),
        "authority-form" => |it| it.sent("door.example", "door.example:443"),
        "authority-form" => |it| it.signed("//door.example", "//door.example:443"),
        "scheme" => |it| it.sent("https://door", "http://door"),
        "proxy-path" => |it| it.sent("/a2a", "").header("X-Forwarded-Prefix: /a2a/"),
        "proxy-path" => |it| it.sent("/a2a/v%201", "/").header("X-Original-URI: /a2a/v%201?x=1"),
        "path-form" => |it| it.signed("%20", " "),
        "path-form" => |it| it.sent("%20", " "),
        "path-form" => |it| it.signed("v%201", "v%201/"),
        "query" => |it| it.signed("?x=1", ""),
        "query" => |it| it.signed("\"@path\": /a2a/v%201", "\"@path\": /a2a/v%201?x=1"),
        "query" => |it| it.both("?x=1", "").signed("\"@path\": /a2a/v%201", "\"@query\": ").both("\"@path\"", "\"@query\""),
        "query" => |it| it.signed("?x=1", "?x=1&a=2").sent("?x=1", "?a=2&x=1"),
        "method" => |it| it.signed("POST", "post"),
    };
    assert_all(cases, |spoil| diagnose(&ED25519, spoil, 400));
}

#[test]
fn each_mistake_in_a_header_is_proved() {
    let cases = cases! {
        "agent-whole-header" => |it| it.signed(": \"https://a", ": sig1=\"https://a"),
        "agent-whole-header" => |it| it.signed(";key=\"sig1\": \"https://a", ": sig1=\"https://a"),
        "agent-member-value" => |it| it.signed("\"https://a.example\"", "https://a.example"),
        "agent-member-value" => |it| it.sent("a.example\"", "a.example\";type=directory"),
        "agent-form" => |it| it.signed(";key=\"sig1\"", ""),
        "agent-form signature-agent" => |it| it.sent("sig1=\"https://a", "\"https://a"),
        "signature-agent" => |it| it.both("https://a.example", "a.example"),
        "missing-header" => |it| it.sent("Content-Digest:", "X-Gone:"),
        "missing-header" => |it| it.both("(\"@method\"", "(\"date\" \"@method\"").base.insert_str(0, "\"date\": \n"),
        "header-value" => |it| it.both("(\"@method\"", "(\"content-type\" \"@method\"").header("Content-Type: a/b; charset=utf-8").base.insert_str(0, "\"content-type\": a/b\n"),
        "header-syntax" => |it| it.sent("sig1=(", "Sig1=("),
        "header-syntax" => |it| it.sent("\"", "").sent("{amount:900}", BODY),
        "header-syntax" => |it| it.sent("sig1=:SIGNATURE:", "sig=SIGNATURE"),
        "header-syntax" => |it| it.both("sha-256=:", "SHA-256=").both("=:\n", "=\n"),
        "encoding" => |it| it.both(&BASE64_STANDARD.encode(Sha256::digest(BODY)), &hex::encode(Sha256::digest(BODY))),
        "encoding" => |it| it.sign = |key, base| hex::encode(key.sign(base.as_bytes()).unwrap()),
        "keyid" => |it| it.both(ED25519.public().thumbprint(), "my-key"),
        "keyid" => |it| it.both("\";alg", "=\";alg"),
        "algorithm" => |it| it.both("alg=\"ed25519\"", "alg=\"EdDSA\""),
        "unsigned" => |it| it.both(";tag=\"web-bot-auth\"", ""),
        "missing-parameter" => |it| it.both(&format!(";expires={}", SIGNED_AT + 60), ""),
        "milliseconds" => |it| it.both(";expires", "000;expires").both(";keyid", "000;keyid"),
        "milliseconds" => |it| it.sent(";expires", "000;expires").sent(";keyid", "000;keyid"),
        "missing-parameter" => |it| it.both(&format!(";expires={}", SIGNED_AT + 60), ";expires=60"),
        "header-value" => |it| it.both("(\"@method\"", "(\"role\" \"@method\"").header("Role: a\nRole: a").base.insert_str(0, "\"role\": a\n"),
        "stale" => |it| it.age = 400,
        "json-rewritten" => |it| it.sent(":900", ": 900"),
    };
    assert_all(cases, |spoil| diagnose(&ED25519, spoil, 800));
}

#[test]
fn each_home_made_base_is_proved() {
    let cases = cases! {
        "parameter-order" => |it| it.signed(";alg=\"ed25519\"", "").signed(");", ");alg=\"ed25519\";"),
        "parameter-order" => |it| it.signed(";tag=\"web-bot-auth\"", "").signed(";expires", ";tag=\"web-bot-auth\";expires"),
        "parameter-order" => |it| it.both(";created", "; created"),
        "parameters-differ" => |it| it.sent(";alg=\"ed25519\"", ""),
        "base-format" => |it| it.base.truncate(it.base.rfind('\n').unwrap()),
        "base-format" => |it| it.base.push('\n'),
        "base-format" => |it| it.signed("\n", "\r\n"),
        "base-format" => |it| it.base = it.base.lines().map(|line| line.replacen('"', "", 2)).collect::<Vec<_>>().join("\n"),
        "base-format" => |it| it.signed("params\": ", "params\": sig1="),
        "base-format" => |it| it.signed("\"content-digest\":", "\"Content-Digest\":").signed("\n\"signature-agent\"", "\n\"Signature-Agent\""),
        "base-format" => |it| it.signed("\"content-digest\":", "\"Content-Digest\":"),
        "base-prehashed" => |it| it.sign = |key, base| BASE64_STANDARD.encode(key.sign(&Sha256::digest(base)).unwrap()),
        "signature-length" => |it| it.sign = |key, base| BASE64_STANDARD.encode([key.sign(base.as_bytes()).unwrap(), base.into()].concat()),
    };
    assert_all(cases, |spoil| diagnose(&ED25519, spoil, 3_000));
}

#[test]
fn the_defaults_of_crypto_libraries_are_proved() {
    fn rsa_key(key: &PrivateKey) -> rsa::PrivateKey {
        rsa::PrivateKey::from_pkcs8_pem(key.to_pem().expose_secret()).unwrap()
    }
    let der: fn(&mut Signed) = |it| {
        it.sign = |key, base| {
            BASE64_STANDARD
                .encode(p256::ecdsa::Signature::from_slice(&key.sign(base.as_bytes()).unwrap()).unwrap().to_der())
        };
    };
    assert_all([("ecdsa-der", der)], |spoil| diagnose(&P256, spoil, 0));
    let cases = cases! {
        "pss-salt" => |it| it.sign = |key, base| {
            let scheme = rsa::Pss::<Sha512>::new_with_salt(190);
            BASE64_STANDARD.encode(rsa_key(key).sign_with_rng(&mut getrandom::SysRng, scheme, &Sha512::digest(base)).unwrap())
        },
        "algorithm-differs" => |it| it.sign = |key, base| BASE64_STANDARD.encode(rsa_key(key).pkcs1v15_sign::<Sha256>(base.as_bytes()).unwrap()),
        "algorithm-differs" => |it| it.sign = |key, base| BASE64_STANDARD.encode(rsa_key(key).pkcs1v15_sign::<Sha1>(base.as_bytes()).unwrap()),
        "algorithm-differs" => |it| it.sign = |key, base| BASE64_STANDARD.encode(rsa_key(key).pss_sign::<Sha1>(base.as_bytes()).unwrap()),
        "algorithm-differs" => |it| it.sign = |key, base| BASE64_STANDARD.encode(rsa_key(key).pss_sign::<Sha384>(base.as_bytes()).unwrap()),
    };
    assert_all(cases, |spoil| diagnose(&RSA, spoil, 400));
}

#[test]
fn mistakes_combine() {
    let cases = cases! {
        "proxy-host scheme" => |it| it.sent("https://door.example", "http://app").header("X-Forwarded-Host: door.example"),
        "proxy-host proxy-path scheme" => |it| it.sent("https://door.example/a2a", "http://app").public_url = Some("https://door.example/a2a"),
        "proxy-host proxy-path" => |it| it.sent("door.example/a2a", "app").header("X-Forwarded-Host: door.example\nX-Forwarded-Prefix: /a2a"),
        "agent-whole-header authority-form" => |it| it.signed(": \"https://a", ": sig1=\"https://a").signed("door.example", "door.example:443"),
        "base-format" => |it| it.signed("\n", "\r\n").base.push_str("\r\n"),
        "encoding final-newline keyid stale" => |it| {
            it.both(ED25519.public().thumbprint(), "my-key").sent(BODY, &format!("{BODY}\n")).age = 999;
            it.sign = |key, base| hex::encode(key.sign(base.as_bytes()).unwrap());
        },
    };
    assert_all(cases, |spoil| diagnose(&ED25519, spoil, 3_000));
}

#[test]
fn tampering_and_a_wrong_key_prove_nothing() {
    let cases = cases! {
        "digest-mismatch?" => |it| it.sent(":900", ":9000"),
        "digest-mismatch? proxy-host?" => |it| it.sent(":900", ":9000").sent("//door.example", "//app").header("X-Forwarded-Host: door.example"),
        "mismatch?" => |it| it.sent("//door.example", "//other.example"),
        "mismatch? stale?" => |it| it.sent("a.example", "b.example").age = 999,
        "json-rewritten? mismatch?" => |it| it.sent("?x=1", "?x=2").sent(":900", ": 900"),
        "mismatch?" => |it| it.sign = |_, base| BASE64_STANDARD.encode(PrivateKey::generate(Algorithm::Ed25519).sign(base.as_bytes()).unwrap()),
        "unknown-key?" => |it| it.sent(ED25519.public().thumbprint(), "another"),
        "query?" => |it| it.sent("?x=1", "?x=1&admin=1"),
        "mismatch?" => |it| it.signed("?x=1", "?x=1&x=2").sent("?x=1", "?x=2&x=1"),
        "mismatch?" => |it| it.sent("sig1=\"https://a.example\"", "old=\"https://a.example\", sig1=\"https://b.example\""),
        "header-value?" => |it| it.both("(\"@method\"", "(\"role\" \"@method\"").header("Role: a, admin").base.insert_str(0, "\"role\": a\n"),
        "digest-mismatch?" => |it| {
            it.both("\"content-digest\"", "\"content-digest\";key=\"sha-256\"").signed(": sha-256=", ": ").sent(BODY, "{}");
            it.header(&format!("Content-Digest: sha-512=:{}:", BASE64_STANDARD.encode(Sha512::digest("{}"))))
        },
        "method?" => |it| it.signed("POST", "GET"),
        "proxy-path?" => |it| it.sent("/a2a", "/admin/a2a"),
        "parameters-differ?" => |it| it.sent(&format!("created={SIGNED_AT}"), &format!("created={}", SIGNED_AT + 1)),
    };
    assert_all(cases, |spoil| diagnose(&ED25519, spoil, 800));
}

#[test]
fn two_mistakes_with_the_same_bytes_are_both_named_unless_a_header_tells_them_apart() {
    fn over_http_to_443(it: &mut Signed) -> &mut Signed {
        it.signed("\"@target-uri\": https://door.example/a2a/v%201?x=1\n", "").both(" \"@target-uri\"", "");
        it.sent("https://door.example", "http://door.example:443")
    }
    let cases = cases! {
        "authority-form? scheme?" => |it| over_http_to_443(it),
        "scheme" => |it| over_http_to_443(it).header("X-Forwarded-Proto: https"),
        "proxy-host" => |it| it.sent("door.example", "door.example:81").header("X-Forwarded-Host: door.example"),
    };
    assert_all(cases, |spoil| diagnose(&ED25519, spoil, 400));
}

#[test]
fn an_address_that_cannot_be_guessed_leads_to_the_public_url() {
    let cases = cases! {
        "mismatch" => |it| it.sent("/a2a", ""  ).sent("v%201", "x"),
        "proxy-path" => |it| it.sent("/a2a/v%201", "/x").header("X-Forwarded-For: 192.0.2.1"),
        "proxy-host" => |it| it.sent("//door.example", "//10.0.0.7:3000"),
    };
    for (id, spoil) in cases {
        let diagnosis = diagnose(&ED25519, spoil, 400);
        let first = &diagnosis.causes[0];
        assert!(first.id == id && !first.proved && first.fix.contains("--public-url"), "{first:?}");
        assert!(!diagnosis.tried.iter().any(|id| id.starts_with("proxy-")));
    }
}

#[test]
fn a_keyid_that_names_another_listed_key_is_named_but_not_proved() {
    let other = PrivateKey::generate(Algorithm::Ed25519);
    let (request, keys) = (Signed::new(&other).request(&ED25519), [other.public().clone(), ED25519.public().clone()]);
    let evidence = RequestEvidence { request: &request, keys: &keys, public_url: None, draft: Draft::V00, now: at(0) };
    let diagnosis = diagnose::request(&evidence, &verify(&request, &keys, at(0)), Budget::of(800));
    assert_eq!(super::named(&diagnosis), "keyid?");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: proptest::test_runner::RngSeed::Fixed(4), ..ProptestConfig::default() })]

    #[test]
    fn a_mangled_request_always_gets_a_cause(edits in prop::collection::vec((any::<prop::sample::Index>(), 0..9usize, "[\"();=:%, é\\\\]{0,2}"), 1..4)) {
        let mut it = Signed::new(&ED25519);
        for (index, length, text) in edits {
            let start = it.wire.floor_char_boundary(index.index(it.wire.len()));
            it.wire.replace_range(start..it.wire.floor_char_boundary(start + length), &text);
        }
        let (request, keys) = (it.request(&ED25519), [ED25519.public().clone()]);
        let verdict = verify(&request, &keys, at(0));
        let evidence = RequestEvidence { request: &request, keys: &keys, public_url: None, draft: Draft::V00, now: at(0) };
        let diagnosis = diagnose::request(&evidence, &verdict, Budget::of(150));
        prop_assert_eq!(diagnosis.causes.is_empty(), verdict.status == Status::Verified);
    }
}
