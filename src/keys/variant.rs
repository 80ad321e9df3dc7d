//! Signatures that are nearly one of the five algorithms. Only diagnosis checks these.

use std::fmt;

use p256::ecdsa::signature::hazmat::PrehashVerifier;
use rsa::Pss;
use rsa::traits::PublicKeyParts;
use sha1::Sha1;
use sha2::digest::FixedOutputReset;
use sha2::digest::const_oid::AssociatedOid;
use sha2::{Digest, Sha256, Sha384, Sha512};

use super::public::Material;
use super::{Algorithm, PublicKey};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Variant {
    /// Whatever the key's file says that the key is for.
    Standard(Algorithm),
    /// With a salt as long as the hash.
    Pss(HashFunction),
    PssAnySalt(HashFunction),
    Pkcs1(HashFunction),
    Ecdsa(HashFunction),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum HashFunction {
    Sha1,
    Sha256,
    Sha384,
    Sha512,
}

impl HashFunction {
    pub const ALL: [Self; 4] = [Self::Sha256, Self::Sha512, Self::Sha384, Self::Sha1];

    /// In bytes.
    pub fn length(self) -> usize {
        match self {
            Self::Sha1 => 20,
            Self::Sha256 => 32,
            Self::Sha384 => 48,
            Self::Sha512 => 64,
        }
    }
}

impl fmt::Display for HashFunction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sha1 => f.write_str("SHA-1"),
            _ => write!(f, "SHA-{}", 8 * self.length()),
        }
    }
}

impl PublicKey {
    /// Whether the key is of the type that the algorithm needs.
    pub fn can_compute(&self, algorithm: Algorithm) -> bool {
        match self.material {
            Material::Rsa(_) => matches!(algorithm, Algorithm::RsaPss | Algorithm::RsaPkcs1),
            _ => self.allows(algorithm),
        }
    }

    pub fn signature_length(&self) -> usize {
        match &self.material {
            Material::Ed25519(_) | Material::P256(_) => 64,
            Material::P384(_) => 96,
            Material::Rsa(key) => key.size(),
        }
    }

    /// About the work of one verification, where hashing a byte is 1.
    pub fn cost_to_verify(&self) -> usize {
        match &self.material {
            Material::Ed25519(_) => 40_000,
            Material::P256(_) => 150_000,
            Material::P384(_) => 500_000,
            Material::Rsa(key) => 2 * key.size() * key.size(),
        }
    }

    pub fn verify_variant(&self, variant: Variant, message: &[u8], signature: &[u8]) -> bool {
        let hash = match variant {
            Variant::Standard(algorithm) => return self.material.verify(algorithm, message, signature),
            Variant::Pss(hash) | Variant::PssAnySalt(hash) | Variant::Pkcs1(hash) | Variant::Ecdsa(hash) => hash,
        };
        match hash {
            HashFunction::Sha1 => self.verify_with::<Sha1>(variant, message, signature),
            HashFunction::Sha256 => self.verify_with::<Sha256>(variant, message, signature),
            HashFunction::Sha384 => self.verify_with::<Sha384>(variant, message, signature),
            HashFunction::Sha512 => self.verify_with::<Sha512>(variant, message, signature),
        }
    }

    fn verify_with<D: Digest + FixedOutputReset + AssociatedOid>(
        &self,
        variant: Variant,
        message: &[u8],
        signature: &[u8],
    ) -> bool {
        let hash = D::digest(message);
        match (&self.material, variant) {
            (Material::Rsa(key), Variant::Pss(_)) => key.verify(Pss::<D>::new(), &hash, signature).is_ok(),
            (Material::Rsa(key), Variant::PssAnySalt(_)) => {
                key.verify(Pss { salt_len: None, ..Pss::<D>::new() }, &hash, signature).is_ok()
            }
            (Material::Rsa(key), Variant::Pkcs1(_)) => key.pkcs1v15_verify_prehash::<D>(&hash, signature).is_ok(),
            (Material::P256(key), Variant::Ecdsa(_)) => p256::ecdsa::Signature::from_slice(signature)
                .is_ok_and(|parsed| key.verify_prehash(&hash, &parsed).is_ok()),
            (Material::P384(key), Variant::Ecdsa(_)) => p384::ecdsa::Signature::from_slice(signature)
                .is_ok_and(|parsed| key.verify_prehash(&hash, &parsed).is_ok()),
            _ => false,
        }
    }
}
