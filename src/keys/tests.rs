use base64::prelude::*;
use secrecy::ExposeSecret;
use serde_json::{Value, json};

use super::*;

fn private(text: &str) -> PrivateKey {
    match parse_keys(text).unwrap().remove(0) {
        Key::Private(key) => *key,
        Key::Public(_) => panic!("the key is public"),
    }
}

#[test]
fn every_algorithm_signs_and_verifies_after_a_trip_through_each_file_form() {
    for algorithm in Algorithm::ALL {
        let key = PrivateKey::generate(algorithm);
        let public_forms = [json!({"keys": [key.public().to_jwk()]}).to_string(), key.public().to_pem()];
        for saved in [key.to_jwk_text(), key.to_pem()] {
            let loaded = private(saved.expose_secret()).for_algorithm(algorithm).unwrap();
            let signature = loaded.sign(b"message").unwrap();
            for saved in &public_forms {
                let Key::Public(public) = parse_keys(saved).unwrap().remove(0) else {
                    panic!("a private member leaked")
                };
                assert_eq!(public.thumbprint(), key.public().thumbprint());
                assert!(public.verify(algorithm, b"message", &signature), "{algorithm}");
                assert!(!public.verify(algorithm, b"massage", &signature), "{algorithm}");
            }
        }
    }
}

#[test]
fn a_pasted_pem_reads_like_a_clean_one() {
    let key = PrivateKey::generate(Algorithm::P256);
    let pasted = format!("\n  {}\n\n", key.to_pem().expose_secret().replace('\n', "\r\n  "));
    assert_eq!(private(&pasted).public().thumbprint(), key.public().thumbprint());
}

#[test]
fn a_jwk_whose_halves_disagree_is_refused() {
    let jwk = || {
        serde_json::from_str::<Value>(PrivateKey::generate(Algorithm::Ed25519).to_jwk_text().expose_secret()).unwrap()
    };
    let mut mixed = jwk();
    mixed["d"] = jwk()["d"].clone();
    assert!(parse_keys(&mixed.to_string()).err().unwrap().contains("another key"));
}

#[test]
fn a_set_keeps_its_usable_keys() {
    let key = PrivateKey::generate(Algorithm::Ed25519);
    let set =
        json!({"keys": [{"kty": "oct", "k": "AA"}, 7, {"kty": "RSA", "n": "", "e": "AQAB"}, key.public().to_jwk()]});
    assert_eq!(parse_keys(&set.to_string()).unwrap().len(), 1);
}

#[test]
fn a_badly_pasted_secret_is_named_and_not_quoted() {
    for (text, cause) in
        [("\"whsec_AAAA\"", "quotes"), ("v1,whsec_AAAA", "before"), ("whsec_AA-_", "`-`"), (" \n", "empty")]
    {
        let message = WebhookSecrets::parse(text).err().unwrap();
        assert!(message.contains(cause) && !message.contains("AA"), "{message}");
    }
    assert_eq!(WebhookSecrets::parse(" whsec_AAA=\r\nBBBBBBBBBBBBBBBB\n").unwrap().keys().len(), 2);
}

#[test]
fn der_is_read_bare_and_as_hex_or_base64() {
    for algorithm in Algorithm::ALL {
        let key = PrivateKey::generate(algorithm);
        for (pem, is_private) in [(key.to_pem().expose_secret(), true), (&key.public().to_pem(), false)] {
            let der = pem::parse(pem).unwrap().into_contents();
            for saved in [hex::encode(&der).into_bytes(), BASE64_STANDARD.encode(&der).into_bytes(), der] {
                let read = read_keys(&saved).unwrap().remove(0);
                assert_eq!(read.public().thumbprint(), key.public().thumbprint());
                assert_eq!(matches!(read, Key::Private(_)), is_private);
            }
        }
    }
}

#[test]
fn a_form_that_is_not_read_is_named_and_its_fix_writes_only_to_a_new_file() {
    let key = PrivateKey::generate(Algorithm::Ed25519);
    let pem = key.to_pem().expose_secret().to_owned();
    let der = pem::parse(&pem).unwrap().into_contents();
    let forms: [(Vec<u8>, &str); 12] = [
        (format!("KEY=\"{}\"", pem.replace('\n', "\\n")).into(), "inside a string"),
        (json!({"type": "service_account", "private_key": pem}).to_string().into(), "inside a string"),
        (json!({"publicKey": key.public().to_jwk()}).to_string().into(), "member of another"),
        (BASE64_STANDARD.encode(&pem).into(), "encoded once more"),
        (pem.replace("PRIVATE", "RSA PRIVATE").into(), "BEGIN line"),
        (pem.replace("PRIVATE", "ENCRYPTED PRIVATE").into(), "encrypted"),
        (der[..40].into(), "damaged"),
        (hex::encode([0xab; 32]).into(), "raw key"),
        ([0xab; 32].into(), "raw key"),
        ("PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\n".into(), "PuTTY"),
        (b"\xFE\xED\xFE\xED\0\0\0\x02".into(), "Java keystore"),
        ("whsec_AAAA".into(), "webhook secret"),
    ];
    for (saved, name) in forms {
        let Unusable { why, fix } = read_keys(&saved).err().unwrap();
        assert!(why.contains(name), "{name}: {why}");
        let words: Vec<_> = fix.unwrap().split(' ').collect();
        let mut outputs = words.windows(2).filter(|pair| ["-out", "--out", "-o", ">"].contains(&pair[0]));
        assert!(outputs.all(|pair| pair[1].starts_with("NEW")), "{fix:?}");
    }
}

#[test]
fn what_surrounds_a_secret_is_named_for_webhooks_and_for_tokens() {
    let secret = format!("whsec_{}", BASE64_STANDARD.encode([7; 32]));
    for (form, name) in [
        ("# local\r\nDEBUG=1\r\nHOOK_SECRET=@\r\n", "other lines"),
        ("HOOK_SECRET=@", "variable's name"),
        ("export hook_secret=\"@\"", "variable's name"),
        ("$env:HOOK = '@'", "variable's name"),
        ("KEY= @", "variable's name"),
        ("{\"secret\":\"@\"}", "JSON"),
        ("hooks:\n  secret: @", "label"),
        ("@ # staging", "comment"),
        ("“@”", "quotes"),
        ("${HOOK_SECRET}", "never expanded"),
        ("$HOOK_SECRET", "never expanded"),
    ] {
        let text = form.replace('@', &secret);
        for why in [WebhookSecrets::parse(&text).err(), Token::parse_alone(&text).err()] {
            assert!(why.is_some_and(|why| why.contains(name)), "{form}: {why:?}");
        }
    }
    assert!(WebhookSecrets::parse(&format!("prod {secret}")).err().unwrap().contains("other words"));
    assert_eq!(WebhookSecrets::parse(&format!("{secret} {secret}")).unwrap().keys().len(), 2);
    for token in [secret.as_str(), "dGhpcw==", "a.b-c_d", "$2b$10$abc"] {
        assert_eq!(Token::parse_alone(token).unwrap().expose(), token);
    }
}
