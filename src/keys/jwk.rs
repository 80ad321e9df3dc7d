//! Keys as JSON Web Keys (RFC 7517, 7518 and 8037).

use base64::engine::general_purpose::URL_SAFE_NO_PAD_INDIFFERENT as BASE64URL;
use base64::prelude::*;
use rsa::BoxedUint;
use rsa::traits::PrivateKeyParts;
use secrecy::SecretString;
use serde::Serialize;
use serde_json::{Map, Value};

use super::private::Secret;
use super::public::Material;
use super::{Algorithm, Key, PrivateKey, PublicKey};

/// A JWK's members. It has no `Debug`, because they may be private.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub struct Jwk(Map<String, Value>);

impl Jwk {
    pub fn from_value(value: Value) -> Result<Self, String> {
        match value {
            Value::Object(members) => Ok(Self(members)),
            _ => Err("a key is not a JSON object".into()),
        }
    }

    pub(super) fn of_type(kty: &str) -> Self {
        Self(Map::new()).text("kty", kty)
    }

    pub(super) fn of(material: &Material) -> Self {
        Self(material.members())
    }

    pub fn is_private(&self) -> bool {
        self.0.contains_key("d")
    }

    /// The private key if it has one, and else the public one.
    pub(super) fn to_key(&self) -> Result<Key, String> {
        Ok(if self.is_private() {
            Key::Private(self.to_private()?.into())
        } else {
            Key::Public(self.to_public()?.into())
        })
    }

    pub fn to_public(&self) -> Result<PublicKey, String> {
        let material = match (self.get("kty"), self.get("crv")) {
            (Some("OKP"), Some("Ed25519")) => self.decode("x")?[..].try_into().ok().map(Material::Ed25519),
            (Some("EC"), Some("P-256")) => {
                p256::ecdsa::VerifyingKey::from_sec1_bytes(&self.point(32)?).ok().map(Material::P256)
            }
            (Some("EC"), Some("P-384")) => {
                p384::ecdsa::VerifyingKey::from_sec1_bytes(&self.point(48)?).ok().map(Material::P384)
            }
            (Some("RSA"), _) => rsa::PublicKey::new(self.integer("n")?, self.integer("e")?).ok().map(Material::Rsa),
            (Some("oct"), _) => return Err("it is a shared secret, and Web Bot Auth forbids HMAC".into()),
            (Some(_), _) => {
                return Err("its `kty` and `crv` are not those of an Ed25519, P-256, P-384 or RSA key".into());
            }
            (None, _) => return Err("it has no `kty`, so it is not a JWK".into()),
        };
        let mut key = PublicKey::new(material.ok_or("its numbers do not make a valid key")?);
        key.kid = self.get("kid").map(Into::into);
        if let Some(name) = self.get("alg") {
            key.declare(
                Algorithm::from_jwk_name(name).ok_or("its `alg` is none of the five that Web Bot Auth allows")?,
            )?;
        }
        Ok(key)
    }

    /// Why a stricter reader than ours may skip this key, which it reads as `key`.
    pub fn irregularity(&self, key: &PublicKey) -> Option<String> {
        let exact = Self::of(&key.material);
        let (name, _) = exact.0.iter().find(|(name, value)| self.0.get(*name) != Some(value))?;
        Some(format!("its `{name}` has padding or a leading zero, so a verifier may compute another thumbprint"))
    }

    /// Why a signature by this key, which reads as `key`, does not speak for whoever lists it.
    pub fn unfitness(&self, key: &PublicKey) -> Option<&'static str> {
        let may_verify = |operations: &Vec<Value>| operations.iter().any(|operation| operation == "verify");
        if key.is_test_key() {
            Some("it is an RFC's test key, with which anyone can sign")
        } else if self.0.get("use").is_some_and(|usage| usage != "sig") {
            Some("its `use` is not \"sig\"")
        } else if self.0.get("key_ops").is_some_and(|operations| !operations.as_array().is_some_and(may_verify)) {
            Some("its `key_ops` leaves out \"verify\"")
        } else {
            None
        }
    }

    /// Any one of these members is enough to work out the private key.
    pub fn reveals_private_key(&self) -> bool {
        ["d", "p", "q", "dp", "dq"].iter().any(|name| self.0.contains_key(*name))
    }

    pub fn to_private(&self) -> Result<PrivateKey, String> {
        let public = self.to_public()?;
        let d = self.decode("d")?;
        let secret = match &public.material {
            Material::Ed25519(_) => d[..].try_into().ok().map(Secret::Ed25519),
            Material::P256(_) => p256::ecdsa::SigningKey::from_slice(&d).ok().map(Secret::P256),
            Material::P384(_) => p384::ecdsa::SigningKey::from_slice(&d).ok().map(Secret::P384),
            Material::Rsa(_) => {
                let primes = ["p", "q"].into_iter().filter_map(|name| self.integer(name).ok()).collect();
                wide_rsa_key(self.integer("n")?, self.integer("e")?, self.integer("d")?, primes)
            }
        };
        let key = PrivateKey::new(secret.ok_or("its private members do not make a valid key")?);
        if key.public.thumbprint() != public.thumbprint() {
            return Err("its private member `d` belongs to another key than its public members".into());
        }
        Ok(PrivateKey { public, ..key })
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name)?.as_str()
    }

    fn decode(&self, name: &str) -> Result<Vec<u8>, String> {
        let text = self.get(name).ok_or_else(|| format!("it has no `{name}`"))?;
        BASE64URL.decode(text).map_err(|_| format!("its `{name}` is not base64url"))
    }

    fn integer(&self, name: &str) -> Result<BoxedUint, String> {
        let bytes = self.decode(name)?;
        let start = bytes.iter().position(|&byte| byte != 0).ok_or_else(|| format!("its `{name}` is zero"))?;
        Ok(BoxedUint::from_be_slice_vartime(&bytes[start..]))
    }

    fn point(&self, size: usize) -> Result<Vec<u8>, String> {
        let (x, y) = (self.decode("x")?, self.decode("y")?);
        if x.len() != size || y.len() != size {
            return Err(format!("its `x` and `y` are not {size} bytes each"));
        }
        Ok([vec![4], x, y].concat())
    }

    pub(super) fn text(mut self, name: &str, value: &str) -> Self {
        self.0.insert(name.into(), value.into());
        self
    }

    pub(super) fn bytes(self, name: &str, value: &[u8]) -> Self {
        self.text(name, &BASE64URL.encode(value))
    }

    fn number(self, name: &str, value: &BoxedUint) -> Self {
        self.bytes(name, &value.to_be_bytes_trimmed_vartime())
    }
}

impl PublicKey {
    /// The key as a directory lists it, with its thumbprint as `kid`. The drafts disagree on how to spell `alg`,
    /// and a verifier may skip a key with the other's spelling, so it has none.
    pub fn to_listed_jwk(&self) -> Jwk {
        Jwk::of(&self.material).text("kid", self.thumbprint())
    }

    pub fn to_jwk(&self) -> Jwk {
        let jwk = self.to_listed_jwk();
        match (&self.material, self.algorithm()) {
            // Only an RSA key has more than one algorithm.
            (Material::Rsa(_), Some(algorithm)) => jwk.text("alg", algorithm.jose_name()),
            _ => jwk,
        }
    }
}

impl PrivateKey {
    pub fn to_jwk_text(&self) -> SecretString {
        let jwk = self.public.to_jwk();
        let jwk = match &self.secret {
            Secret::Ed25519(key) => jwk.bytes("d", key.as_bytes()),
            Secret::P256(key) => jwk.bytes("d", &key.to_bytes()),
            Secret::P384(key) => jwk.bytes("d", &key.to_bytes()),
            Secret::Rsa(key) => match (key.primes(), key.dp(), key.dq(), key.qinv()) {
                ([p, q], Some(dp), Some(dq), Some(qi)) => {
                    let jwk = jwk.number("d", key.d()).number("p", p).number("q", q);
                    jwk.number("dp", dp).number("dq", dq).number("qi", &qi.retrieve())
                }
                _ => jwk.number("d", key.d()),
            },
        };
        format!("{:#}\n", Value::Object(jwk.0)).into()
    }
}

/// Takes primes of unequal size too, as the test key of RFC 9421 has.
pub(super) fn wide_rsa_key(n: BoxedUint, e: BoxedUint, d: BoxedUint, primes: Vec<BoxedUint>) -> Option<Secret> {
    rsa::PrivateKey::from_components_with_wide_primes(n, e, d, primes).ok().map(Secret::Rsa)
}
