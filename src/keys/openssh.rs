//! OpenSSH's binary forms. `ssh-key` takes them apart, and the numbers are then checked as a JWK's are.

use ssh_key::private::KeypairData;
use ssh_key::public::{EcdsaPublicKey, KeyData};

use super::{Jwk, Key, Unusable};

const DAMAGED: &str = "it is an OpenSSH key that is damaged, or of a type that cannot be used here";
const OTHER_TYPE: &str = "it is an OpenSSH key, but no plain Ed25519, P-256, P-384 or RSA one";
/// `ssh-keygen -p` rewrites the file that it is given, so it is given a copy.
const DECRYPT: &str =
    "copy it into a new folder, and take the passphrase off the copy with `ssh-keygen -p -N '' -f COPY`";

pub(super) fn public(bytes: &[u8]) -> Result<Key, Unusable> {
    let key = ssh_key::PublicKey::from_bytes(bytes).map_err(|_| DAMAGED)?;
    Ok(public_members(key.key_data())?.to_key()?)
}

pub(super) fn private(bytes: &[u8]) -> Result<Key, Unusable> {
    let key = ssh_key::PrivateKey::from_bytes(bytes).map_err(|_| DAMAGED)?;
    if key.is_encrypted() {
        return Err(Unusable::new("it is an OpenSSH key that is encrypted with a passphrase", DECRYPT));
    }
    let jwk = public_members(key.public_key().key_data())?;
    let jwk = match key.key_data() {
        KeypairData::Ed25519(pair) => jwk.bytes("d", &pair.private.to_bytes()),
        KeypairData::Ecdsa(pair) => jwk.bytes("d", pair.private_key_bytes()),
        KeypairData::Rsa(pair) => {
            let secret = pair.private();
            jwk.bytes("d", secret.d().as_bytes()).bytes("p", secret.p().as_bytes()).bytes("q", secret.q().as_bytes())
        }
        _ => return Err(OTHER_TYPE.into()),
    };
    Ok(jwk.to_key()?)
}

fn public_members(key: &KeyData) -> Result<Jwk, &'static str> {
    let point = |curve, key: &EcdsaPublicKey| {
        let coordinates = key.as_sec1_bytes().get(1..).unwrap_or_default();
        let (x, y) = coordinates.split_at(coordinates.len() / 2);
        Jwk::of_type("EC").text("crv", curve).bytes("x", x).bytes("y", y)
    };
    match key {
        KeyData::Ed25519(key) => Ok(Jwk::of_type("OKP").text("crv", "Ed25519").bytes("x", &key.0)),
        KeyData::Ecdsa(key @ EcdsaPublicKey::NistP256(_)) => Ok(point("P-256", key)),
        KeyData::Ecdsa(key @ EcdsaPublicKey::NistP384(_)) => Ok(point("P-384", key)),
        KeyData::Rsa(key) => Ok(Jwk::of_type("RSA").bytes("n", key.n().as_bytes()).bytes("e", key.e().as_bytes())),
        _ => Err(OTHER_TYPE),
    }
}
