//! A public key: its thumbprint, and checking a signature with it.

use base64::prelude::*;
use p256::ecdsa::signature::Verifier;
use rsa::pkcs8::{EncodePublicKey, LineEnding};
use rsa::traits::PublicKeyParts;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256, Sha512};

use super::Algorithm;

#[derive(Debug, Clone)]
pub struct PublicKey {
    pub(super) material: Material,
    thumbprint: String,
    /// What the key's file says that it is for. Only an RSA key has a choice.
    declared: Option<Algorithm>,
    /// The JWK's own name for the key, which a signature must not use.
    pub kid: Option<String>,
}

#[derive(Debug, Clone)]
pub(super) enum Material {
    Ed25519(ed25519_dalek::VerifyingKey),
    P256(p256::ecdsa::VerifyingKey),
    P384(p384::ecdsa::VerifyingKey),
    Rsa(rsa::PublicKey),
}

pub(super) const MIN_RSA_BITS: u32 = 2048;

impl Material {
    /// The members of a JWK that define the key, in the order that a thumbprint needs (RFC 7638 §3.2).
    pub(super) fn members(&self) -> Map<String, Value> {
        let text = |name: &str, value: &str| (name.to_owned(), Value::from(value));
        let bytes = |name, value: &[u8]| text(name, &BASE64_URL_SAFE_NO_PAD.encode(value));
        let point = |curve, uncompressed: &[u8]| {
            let (x, y) = uncompressed[1..].split_at(uncompressed.len() / 2);
            Map::from_iter([text("crv", curve), text("kty", "EC"), bytes("x", x), bytes("y", y)])
        };
        match self {
            Self::Ed25519(key) => {
                Map::from_iter([text("crv", "Ed25519"), text("kty", "OKP"), bytes("x", key.as_bytes())])
            }
            Self::P256(key) => point("P-256", key.to_sec1_point(false).as_bytes()),
            Self::P384(key) => point("P-384", key.to_sec1_point(false).as_bytes()),
            Self::Rsa(key) => {
                let [e, n] = [key.e(), key.n()].map(rsa::BoxedUint::to_be_bytes_trimmed_vartime);
                Map::from_iter([bytes("e", &e), text("kty", "RSA"), bytes("n", &n)])
            }
        }
    }
}

impl PublicKey {
    pub(super) fn new(material: Material) -> Self {
        let thumbprint = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(Value::Object(material.members()).to_string()));
        Self { material, thumbprint, declared: None, kid: None }
    }

    /// Binds the key to one algorithm.
    pub(super) fn declare(&mut self, algorithm: Algorithm) -> Result<(), String> {
        if !self.allows(algorithm) {
            return Err(format!("{} cannot be used with {algorithm}", self.describe()));
        }
        self.declared = Some(algorithm);
        Ok(())
    }

    /// The JWK thumbprint (RFC 7638), which Web Bot Auth uses as `keyid`.
    pub fn thumbprint(&self) -> &str {
        &self.thumbprint
    }

    /// `None` for an RSA key that does not say which of the two it is for.
    pub fn algorithm(&self) -> Option<Algorithm> {
        match self.material {
            Material::Ed25519(_) => Some(Algorithm::Ed25519),
            Material::P256(_) => Some(Algorithm::P256),
            Material::P384(_) => Some(Algorithm::P384),
            Material::Rsa(_) => self.declared,
        }
    }

    pub fn allows(&self, algorithm: Algorithm) -> bool {
        self.algorithm().map_or(matches!(algorithm, Algorithm::RsaPss | Algorithm::RsaPkcs1), |own| own == algorithm)
    }

    pub fn describe(&self) -> String {
        self.algorithm().map_or("an RSA key".into(), |algorithm| format!("a key for {algorithm}"))
    }

    /// Why Front Door would not take this key.
    pub fn weakness(&self) -> Option<String> {
        let Material::Rsa(key) = &self.material else { return None };
        let bits = key.n().bit_width();
        (bits < MIN_RSA_BITS).then(|| format!("the RSA key has {bits} bits, and {MIN_RSA_BITS} is the least allowed"))
    }

    pub fn verify(&self, algorithm: Algorithm, message: &[u8], signature: &[u8]) -> bool {
        self.allows(algorithm) && self.material.verify(algorithm, message, signature)
    }

    pub fn to_pem(&self) -> String {
        let pem = match &self.material {
            Material::Ed25519(key) => key.to_public_key_pem(LineEnding::LF),
            Material::P256(key) => key.to_public_key_pem(LineEnding::LF),
            Material::P384(key) => key.to_public_key_pem(LineEnding::LF),
            Material::Rsa(key) => key.to_public_key_pem(LineEnding::LF),
        };
        pem.expect("a valid key can be encoded")
    }
}

impl Material {
    /// Only an RSA key looks at `algorithm`.
    pub(super) fn verify(&self, algorithm: Algorithm, message: &[u8], signature: &[u8]) -> bool {
        match self {
            Self::Ed25519(key) => ed25519_dalek::Signature::from_slice(signature)
                .is_ok_and(|parsed| key.verify_strict(message, &parsed).is_ok()),
            Self::P256(key) => {
                p256::ecdsa::Signature::from_slice(signature).is_ok_and(|parsed| key.verify(message, &parsed).is_ok())
            }
            Self::P384(key) => {
                p384::ecdsa::Signature::from_slice(signature).is_ok_and(|parsed| key.verify(message, &parsed).is_ok())
            }
            Self::Rsa(key) if algorithm == Algorithm::RsaPss => key.pss_verify::<Sha512>(message, signature).is_ok(),
            Self::Rsa(key) => key.pkcs1v15_verify::<Sha256>(message, signature).is_ok(),
        }
    }
}
