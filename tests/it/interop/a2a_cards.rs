//! Cards that the official SDKs signed and serve.

use serde_json::{Value, json};

use crate::support::{Peer, Sandbox, Server};

#[test]
#[ignore = "needs tests/peers/install"]
fn a_card_signed_by_either_sdk_verifies_and_a_changed_one_does_not() {
    for script in ["js/signed_card.mjs", "py/signed_card.py"] {
        for alg in ["ES256", "ES384", "EdDSA", "RS256", "PS512"] {
            let peer = Peer::serve(script, &[("PEER_ALG", alg)]);
            let cli = Sandbox::new();
            let get = format!("card get --validate --url {}", peer.url);
            cli.run(&get).exits(0).says("Signature: verified with key `card-1`").says(alg);

            // Any JSON object can be printed as a card, the key set too.
            cli.write("keys.json", cli.json(&format!("card get --url {}/jwks.json", peer.url)).to_string());
            let check = |card: &Value| {
                let copy = Server::answering(card.clone());
                cli.run(&format!("card get --card-key keys.json --url {}", copy.url))
            };
            let mut card = cli.json(&get);
            check(&card).exits(0);
            card["capabilities"]["streaming"] = json!(true);
            check(&card).exits(1).says("changed after it was signed");
        }
    }
}

#[test]
#[ignore = "needs tests/peers/install"]
fn what_the_python_sdk_leaves_out_of_its_signature_is_named() {
    let peer = Peer::serve("py/signed_card.py", &[]);
    let shown = Sandbox::new().run(&format!("card get --url {}", peer.url));
    shown.exits(0).says("does not cover").says("`url`").says("`securityRequirements`");
}

#[test]
#[ignore = "needs tests/peers/install"]
fn a_card_of_the_0_3_sdk_verifies_unless_it_escaped_characters() {
    let validate = |name| {
        let peer = Peer::serve("py/signed_card_03.py", &[("PEER_NAME", name)]);
        Sandbox::new().run(&format!("card get --validate --a2a-version 0.3 --url {}", peer.url))
    };
    validate("Plain").exits(0).says("Signature: verified");
    validate("Zoë").exits(1).says("escaped the card's non-ASCII characters");
}

#[test]
#[ignore = "needs tests/peers/install"]
fn the_javascript_sdks_own_form_of_a_scheme_is_named_and_the_advice_cures_it() {
    let validate = |form| {
        let peer = Peer::serve("js/signed_card.mjs", &[("PEER_SCHEME", form)]);
        Sandbox::new().run(&format!("card get --validate --url {}", peer.url))
    };
    validate("internal").exits(1).says("AgentCard.toJSON").says("does not cover `securitySchemes.bearer.scheme`");
    assert!(!validate("json").exits(0).says("Signature: verified").stdout.contains("does not cover"));
}
