//! Thumbprints, and the test keys in each of their forms.

use base64::prelude::*;
use frontdoor::keys::{Key, parse_keys};
use secrecy::ExposeSecret;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{cases, private_key, read, text};
use crate::support::Sandbox;

#[test]
#[ignore = "needs ../shared/vectors"]
fn every_thumbprint_is_the_published_one() {
    let sandbox = Sandbox::new();
    for case in cases("thumbprints.json", 6) {
        let jwk = case["jwk"].to_string();
        assert_eq!(parse_keys(&jwk).unwrap()[0].public().thumbprint(), case["thumbprint"], "{}", case["name"]);

        sandbox.write("key.jwk", jwk);
        let mut shown = sandbox.json("key show key.jwk");
        assert_eq!(shown["keyid"], case["thumbprint"], "{}", case["name"]);
        shown["jwk"].as_object_mut().unwrap().retain(|name, _| name != "kid" && name != "alg");
        let members = shown["jwk"].to_string();
        assert_eq!(members, text(&case["canonical"]));
        assert_eq!(BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(members)), case["thumbprint"]);
    }
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn the_jwk_and_both_pems_of_each_test_key_are_one_key() {
    let Value::Object(mut pairs) = read("keys.json") else { panic!("keys.json is not an object") };
    // `rfc9421` uses the one entry that is no key pair.
    pairs.remove("test-shared-secret").unwrap();
    assert_eq!(pairs.len(), 5);
    let sandbox = Sandbox::new();
    for (name, pair) in pairs {
        let (jwk, private_pem, public_pem) =
            (pair["jwk"].to_string(), text(&pair["private_pem"]), text(&pair["public_pem"]));
        for (file, is_private) in [(jwk.as_str(), true), (private_pem, true), (public_pem, false)] {
            sandbox.write("key", file);
            let shown = sandbox.json("key show key");
            assert_eq!(json!([shown["keyid"], shown["private"]]), json!([pair["thumbprint"], is_private]), "{name}");
        }
        let Key::Public(public) = parse_keys(public_pem).unwrap().remove(0) else { panic!("{name} is private") };
        let as_pkcs8 = private_key(&jwk).to_pem();
        for key in [&jwk, private_pem, as_pkcs8.expose_secret()].map(private_key) {
            assert!(public.verify(key.algorithm(), b"message", &key.sign(b"message").unwrap()), "{name}");
        }
    }
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn every_key_that_the_rfcs_print_is_known_for_a_test_key() {
    for case in cases("thumbprints.json", 6) {
        assert!(parse_keys(&case["jwk"].to_string()).unwrap()[0].public().is_test_key(), "{}", case["name"]);
    }
}
