//! The binary forms, bare or inside PEM blocks. Each gives `None` for a key that is damaged or of another kind.

use rsa::BoxedUint;
use rsa::pkcs1::{DecodeRsaPublicKey, RsaPrivateKeyRef};
use rsa::pkcs8::der::Decode;
use rsa::pkcs8::{DecodePrivateKey, DecodePublicKey, ObjectIdentifier, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};

use super::jwk::wide_rsa_key;
use super::private::Secret;
use super::public::Material;
use super::{Algorithm, Key, PrivateKey, PublicKey};

// RSA keys are unwrapped here: the `rsa` crate forgets that one is for PSS only, and refuses one
// that has PSS parameters or primes of unequal size.
const RSA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.1");
const RSA_PSS: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.10");

/// For bytes with no label to say which form they are.
pub(super) fn any(der: &[u8]) -> Option<Key> {
    let private = pkcs8(der).or_else(|| pkcs1_private(der)).or_else(|| sec1(der));
    let public = || spki(der).or_else(|| pkcs1_public(der));
    private.map(|key| Key::Private(key.into())).or_else(|| public().map(|key| Key::Public(key.into())))
}

pub(super) fn pkcs8(der: &[u8]) -> Option<PrivateKey> {
    let info = PrivateKeyInfoRef::from_der(der).ok()?;
    match info.algorithm.oid {
        RSA => pkcs1_private(info.private_key.as_bytes()),
        RSA_PSS => pkcs1_private(info.private_key.as_bytes())?.for_algorithm(Algorithm::RsaPss).ok(),
        _ => {
            let secret = (DecodePrivateKey::from_pkcs8_der(der).map(Secret::Ed25519))
                .or_else(|_| DecodePrivateKey::from_pkcs8_der(der).map(Secret::P256))
                .or_else(|_| DecodePrivateKey::from_pkcs8_der(der).map(Secret::P384));
            secret.ok().map(PrivateKey::new)
        }
    }
}

pub(super) fn spki(der: &[u8]) -> Option<PublicKey> {
    let info = SubjectPublicKeyInfoRef::from_der(der).ok()?;
    match info.algorithm.oid {
        RSA => pkcs1_public(info.subject_public_key.as_bytes()?),
        RSA_PSS => {
            let mut key = pkcs1_public(info.subject_public_key.as_bytes()?)?;
            key.declare(Algorithm::RsaPss).ok()?;
            Some(key)
        }
        _ => {
            let material = (DecodePublicKey::from_public_key_der(der).map(Material::Ed25519))
                .or_else(|_| DecodePublicKey::from_public_key_der(der).map(Material::P256))
                .or_else(|_| DecodePublicKey::from_public_key_der(der).map(Material::P384));
            material.ok().map(PublicKey::new)
        }
    }
}

pub(super) fn pkcs1_private(der: &[u8]) -> Option<PrivateKey> {
    let key = RsaPrivateKeyRef::from_der(der).ok()?;
    let [n, e, d, p, q] = [key.modulus, key.public_exponent, key.private_exponent, key.prime1, key.prime2]
        .map(|number| BoxedUint::from_be_slice_vartime(number.as_bytes()));
    wide_rsa_key(n, e, d, vec![p, q]).map(PrivateKey::new)
}

pub(super) fn pkcs1_public(der: &[u8]) -> Option<PublicKey> {
    rsa::PublicKey::from_pkcs1_der(der).ok().map(Material::Rsa).map(PublicKey::new)
}

pub(super) fn sec1(der: &[u8]) -> Option<PrivateKey> {
    let p256 = p256::SecretKey::from_sec1_der(der).map(|key| Secret::P256(key.into()));
    p256.or_else(|_| p384::SecretKey::from_sec1_der(der).map(|key| Secret::P384(key.into()))).ok().map(PrivateKey::new)
}
