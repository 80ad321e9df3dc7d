//! The door's keys: Ed25519 pairs named by their `keyid`, and the capture key.

use std::path::Path;
use std::sync::Arc;

use aes_gcm::aead::Aead;
use aes_gcm::{Aes256Gcm, KeyInit};
use aws_lc_rs::signature::Ed25519KeyPair;
use base64::prelude::*;
use secrecy::SecretString;
use sha2::{Digest, Sha256};

use crate::error::{Code, Error, Result};
use crate::keys::{self, Algorithm, PrivateKey, PublicKey};
use crate::{files, random};

#[derive(Clone)]
pub struct SigningKey {
    pair: Arc<Pair>,
}

struct Pair {
    key: PrivateKey,
    signer: Ed25519KeyPair,
    public: VerifyingKey,
}

#[derive(Debug, Clone)]
pub struct VerifyingKey {
    key: PublicKey,
    keyid: String,
}

/// Encrypts what a capture rule withholds, with AES-256-GCM.
#[derive(Clone)]
pub struct CaptureKey {
    cipher: Aes256Gcm,
    keyid: String,
}

impl SigningKey {
    pub fn generate() -> Self {
        Self::new(PrivateKey::generate(Algorithm::Ed25519)).expect("it was made for Ed25519")
    }

    pub fn load(path: &Path) -> Result<Self> {
        Self::new(keys::load_private(path)?).map_err(|why| unusable(path, why))
    }

    fn new(key: PrivateKey) -> Result<Self, String> {
        let public = VerifyingKey::new(key.public().clone())?;
        let signer = key.to_fast_ed25519().ok_or("it is not a valid Ed25519 key")?;
        Ok(Self { pair: Pair { key, signer, public }.into() })
    }

    pub fn public(&self) -> &VerifyingKey {
        &self.pair.public
    }

    pub fn keyid(&self) -> &str {
        self.public().keyid()
    }

    pub fn sign(&self, message: &[u8]) -> Vec<u8> {
        self.pair.signer.sign(message).as_ref().into()
    }

    /// PKCS #8.
    pub fn to_pem(&self) -> SecretString {
        self.pair.key.to_pem()
    }
}

impl VerifyingKey {
    /// The public halves of every key in these files.
    pub fn load_all(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for path in paths {
            for key in keys::load_public(path.as_ref())? {
                all.push(Self::new(key).map_err(|why| unusable(path.as_ref(), why))?);
            }
        }
        Ok(all)
    }

    pub fn from_pem(text: &str) -> Option<Self> {
        let is_pem = text.trim_start().starts_with("-----BEGIN ");
        Self::new(is_pem.then(|| keys::parse_keys(text))?.ok()?.first()?.public().clone()).ok()
    }

    pub fn new(key: PublicKey) -> Result<Self, String> {
        if key.algorithm() != Some(Algorithm::Ed25519) {
            return Err(format!("it is {}, and the door takes only Ed25519", key.describe()));
        }
        let spki = pem::parse(key.to_pem()).expect("we wrote this PEM");
        Ok(Self { key, keyid: hex::encode(Sha256::digest(spki.contents())) })
    }

    /// SHA-256 of the key's SPKI form, in hex.
    pub fn keyid(&self) -> &str {
        &self.keyid
    }

    pub fn verify(&self, message: &[u8], signature: &[u8]) -> bool {
        self.key.verify(Algorithm::Ed25519, message, signature)
    }

    pub fn to_pem(&self) -> String {
        self.key.to_pem()
    }
}

impl CaptureKey {
    pub const IV_BYTES: usize = 12;
    pub const TAG_BYTES: usize = 16;

    /// `source` names the variable or file that held the text.
    pub fn read(text: &str, source: &str) -> Result<Self> {
        Self::parse(text).map_err(|why| {
            Error::new(Code::SecretInvalid, format!("Cannot use the capture key in {source}.")).cause(why).hint(
                "give it alone; `openssl rand -hex 32` prints a new one, which cannot open what the old one encrypted",
            )
        })
    }

    /// No message quotes the text.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let text = text.trim();
        let bytes = hex::decode(text).or_else(|_| BASE64_STANDARD.decode(text)).unwrap_or_default();
        let cipher = Aes256Gcm::new_from_slice(&bytes).map_err(|_| {
            keys::surroundings(text)
                .unwrap_or("it is not 32 bytes, written as 64 hex digits or as 44 characters of base64")
        })?;
        Ok(Self { cipher, keyid: hex::encode(Sha256::digest(bytes)) })
    }

    pub fn keyid(&self) -> &str {
        &self.keyid
    }

    /// A fresh IV, and the ciphertext followed by its tag.
    pub fn seal(&self, msg: &[u8], aad: &[u8]) -> ([u8; Self::IV_BYTES], Vec<u8>) {
        let iv = random::bytes();
        (iv, self.cipher.encrypt(&iv.into(), aes_gcm::aead::Payload { msg, aad }).expect("it is far below 64 GB"))
    }

    pub fn open(&self, iv: [u8; Self::IV_BYTES], sealed: &[u8], aad: &[u8]) -> Option<Vec<u8>> {
        self.cipher.decrypt(&iv.into(), aes_gcm::aead::Payload { msg: sealed, aad }).ok()
    }
}

fn unusable(path: &Path, why: String) -> Error {
    Error::new(Code::KeyInvalid, format!("Cannot use the key in {}.", files::name(path)))
        .cause(why)
        .hint("give an Ed25519 key; `frontdoor key generate --out NEW.pem` makes one")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_capture_key_is_32_bytes_in_hex_or_base64() {
        let keyid = |text: String| CaptureKey::parse(&text).map(|key| key.keyid);
        assert_eq!(
            keyid(format!(" {}\r\n", hex::encode_upper([0xab; 32]))),
            Ok(hex::encode(Sha256::digest([0xab; 32])))
        );
        assert_eq!(keyid(BASE64_STANDARD.encode([0xab; 32])), keyid(hex::encode([0xab; 32])));
        assert!(keyid(hex::encode([1; 16])).is_err() && keyid(String::new()).is_err());
    }

    #[test]
    fn the_doors_signer_makes_the_same_signature_as_every_other_command() {
        let key = SigningKey::generate();
        for message in [&b""[..], &[7; 3_000]] {
            assert_eq!(key.sign(message), key.pair.key.sign(message).unwrap());
        }
    }

    #[test]
    fn a_key_of_another_algorithm_is_refused() {
        assert!(VerifyingKey::from_pem(&PrivateKey::generate(Algorithm::P256).public().to_pem()).is_none());
        let key = SigningKey::generate();
        assert_eq!(VerifyingKey::from_pem(&key.public().to_pem()).unwrap().keyid(), key.keyid());
    }
}
