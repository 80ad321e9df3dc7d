//! Signature bases, the cryptography over them, and digests: no clock, and no rule of Web Bot Auth.

use base64::prelude::*;
use frontdoor::http::digest::{self, Comparison};
use frontdoor::http::{Request, Response, Scheme};
use frontdoor::keys::{Algorithm, PrivateKey, parse_keys};
use frontdoor::sign::base::{self, Message};
use frontdoor::sign::request::signature_headers;
use frontdoor::verify::signature::Input;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sfv::ListEntry;
use sha2::Sha256;

use super::{cases, headers, jwk_of, list, private_key, read, request, text};

const HMAC: &str = "hmac-sha256";

/// A case that holds a signed request or response.
struct Signed {
    case: Value,
    request: Option<Request>,
    response: Option<Response>,
}

impl Signed {
    fn all() -> Vec<Self> {
        let files = [("rfc9421.json", 19), ("web-bot-auth.json", 6), ("p384.json", 1), ("published-wrong.json", 3)];
        files.into_iter().flat_map(|(file, count)| cases(file, count)).map(Self::new).collect()
    }

    fn new(case: Value) -> Self {
        let response = case.get("response").map(|saved| Response {
            status: saved["status"].as_u64().unwrap().try_into().unwrap(),
            headers: headers(&saved["headers"]),
            body: text(&saved["body"]).to_owned().into(),
        });
        Self { request: case["request"].is_object().then(|| request(&case["request"])), response, case }
    }

    fn message(&self) -> Message<'_> {
        match &self.response {
            Some(response) => Message::Response(response, self.request.as_ref()),
            None => Message::Request(self.request.as_ref().unwrap()),
        }
    }

    fn input(&self) -> Input {
        let inputs = Input::all(self.message().headers()).unwrap();
        inputs.into_iter().find(|input| input.label == self.case["label"]).unwrap()
    }

    fn key(&self) -> PrivateKey {
        let algorithm = Algorithm::from_name(text(&self.case["alg"])).unwrap();
        private_key(&jwk_of(&self.case).to_string()).for_algorithm(algorithm).unwrap()
    }

    fn signature(&self) -> Vec<u8> {
        self.input().signature(self.message().headers()).unwrap()
    }

    fn verifies(&self) -> bool {
        self.case["verifies"].as_bool().unwrap()
    }
}

fn asymmetric() -> Vec<Signed> {
    let signed: Vec<_> = Signed::all().into_iter().filter(|signed| signed.case["alg"] != HMAC).collect();
    assert_eq!(signed.len(), 28);
    signed
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn our_base_is_the_signed_one_exactly_when_the_case_verifies() {
    for signed in Signed::all() {
        let base = signed.input().base(signed.message()).unwrap();
        assert_eq!(base == signed.case["signed_base"], signed.verifies(), "{}:\n{base}", signed.case["name"]);
    }
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn each_signature_gets_its_published_verdict() {
    let mut refused = 0;
    for signed in asymmetric() {
        let (key, name) = (signed.key(), &signed.case["name"]);
        let outcome = signed.input().verify(signed.message(), key.public()).map_err(|cause| cause.id);
        assert_eq!(outcome, if signed.verifies() { Ok(()) } else { Err("mismatch") }, "{name}");
        refused += usize::from(outcome.is_err());
        // So a refusal is the message's doing, and not that of a key that was misread.
        let signed_base = text(&signed.case["signed_base"]).as_bytes();
        assert!(key.public().verify(key.algorithm(), signed_base, &signed.signature()), "{name}");
    }
    assert_eq!(refused, 6);
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn signing_again_verifies_and_gives_the_same_bytes_where_the_algorithm_is_deterministic() {
    let (mut identical, mut randomised) = (0, 0);
    for signed in asymmetric().into_iter().filter(Signed::verifies) {
        let (input, key, name) = (signed.input(), signed.key(), &signed.case["name"]);
        let member = base::canonical(&ListEntry::InnerList(input.covered.clone()));
        let written = signature_headers(signed.message(), &input.label, &member, &key).unwrap();
        let is_as_published =
            |header| signed.message().headers().text(header).unwrap().contains(&*written.text(header).unwrap());
        assert!(is_as_published("signature-input"), "{name}");
        let signed_base = text(&signed.case["signed_base"]).as_bytes();
        assert!(key.public().verify(key.algorithm(), signed_base, &input.signature(&written).unwrap()), "{name}");
        if signed.case["deterministic"] == true {
            assert!(is_as_published("signature"), "{name}");
            identical += 1;
        } else {
            randomised += 1;
        }
    }
    assert_eq!((identical, randomised), (10, 12));
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn the_hmac_case_is_right_over_our_base_and_is_refused_all_the_same() {
    let signed = Signed::all().into_iter().find(|signed| signed.case["alg"] == HMAC).unwrap();
    let secret = BASE64_STANDARD.decode(text(&read("keys.json")[text(&signed.case["key"])]["secret_base64"])).unwrap();
    let mac = Hmac::<Sha256>::new_from_slice(&secret).unwrap();
    let mac = mac.chain_update(signed.input().base(signed.message()).unwrap());
    assert_eq!(mac.finalize().into_bytes().to_vec(), signed.signature());

    let jwk = json!({"kty": "oct", "k": BASE64_URL_SAFE_NO_PAD.encode(&secret)});
    assert!(parse_keys(&jwk.to_string()).err().unwrap().contains("HMAC"));
    let named = format!("{};alg=\"{HMAC}\"", signed.message().headers().text("signature-input").unwrap());
    let input = Input::all(&[("Signature-Input", named)].into_iter().collect()).unwrap().remove(0);
    assert_eq!(input.named_algorithm().unwrap_err().id, "algorithm");
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn every_component_gives_the_line_that_the_rfc_prints() {
    let mut compared = 0;
    for case in cases("rfc9421-components.json", 15) {
        let request = Request {
            method: text(&case["method"]).into(),
            scheme: Scheme::of(&format!("{}://", text(&case["scheme"]))).unwrap(),
            target: text(&case["request_target"]).into(),
            headers: headers(&case["headers"]),
            ..Request::default()
        };
        for line in list(&case["lines"]).iter().map(text) {
            let covered = format!("({})", line.split_once(": ").unwrap().0);
            let inputs = Input::all(&[("Signature-Input", format!("sig={covered}"))].into_iter().collect()).unwrap();
            let base = inputs[0].base(Message::Request(&request)).unwrap();
            assert_eq!(base, format!("{line}\n\"@signature-params\": {covered}"), "{}", case["name"]);
            compared += 1;
        }
    }
    assert_eq!(compared, 33);
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn every_content_digest_matches_its_body_and_no_other() {
    let mut written = 0;
    for case in cases("content-digest.json", 6) {
        let (header, body) = (text(&case["content_digest"]), text(&case["body"]));
        assert_eq!(digest::compare(header.as_bytes(), None, body.as_bytes()), Comparison::Matches, "{header}");
        assert_eq!(digest::compare(header.as_bytes(), None, format!("{body} ").as_bytes()), Comparison::Differs);
        if header.starts_with("sha-256=") {
            assert_eq!(digest::header_for(body.as_bytes()), header);
            written += 1;
        }
    }
    assert_eq!(written, 4);
}
