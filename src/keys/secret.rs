//! Shared secrets: Standard Webhooks keys, and bearer tokens.

use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use base64::prelude::*;
use ed25519_dalek::{SigningKey, VerifyingKey};
use secrecy::{ExposeSecret, SecretSlice, SecretString};
use sha2::{Digest, Sha256};

use super::surroundings;
use crate::random;

/// One secret, or two during a rotation with the new one first.
#[derive(Clone)]
pub struct WebhookSecrets(Vec<WebhookKey>);

#[derive(Clone)]
pub enum WebhookKey {
    /// `whsec_`: the `v1` scheme, and the only one that Front Door uses.
    Shared(SecretSlice<u8>),
    /// `whsk_`
    Private(Box<SigningKey>),
    /// `whpk_`
    Public(Box<VerifyingKey>),
}

/// A credential that is used as text: a bearer token, or Zendesk's signing secret.
#[derive(Clone)]
pub struct Token(SecretString);

/// Of base64 with no prefix, when it stands beside another secret.
const SHORTEST_BARE_SECRET: usize = 16;

impl WebhookSecrets {
    pub fn generate_text() -> SecretString {
        format!("whsec_{}", BASE64_STANDARD.encode(random::bytes::<32>())).into()
    }

    /// No message quotes the text.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        // A short word can be valid base64, and would become a secret that anyone can guess.
        let is_word = |word: &str| !word.contains('_') && word.len() < SHORTEST_BARE_SECRET;
        if text.split_whitespace().nth(1).is_some() && text.split_whitespace().any(is_word) {
            return Err(surroundings(text).unwrap_or("it holds other words besides the secret"));
        }
        let keys: Result<Vec<_>, _> = text.split_whitespace().map(WebhookKey::parse).collect();
        let keys = keys.map_err(|why| surroundings(text).unwrap_or(why))?;
        match keys.len() {
            0 => Err("it is empty"),
            1 | 2 => Ok(Self(keys)),
            _ => Err("it holds more than two secrets; a rotation has the new one, then the old one"),
        }
    }

    /// What was probably meant by a text that [`Self::parse`] refuses. Only for explaining that refusal.
    pub fn parse_as_meant(text: &str) -> Result<Self, &'static str> {
        let secret = |word: &str| {
            let encoded = word.rsplit("whsec_").next().unwrap_or(word).replace("\\n", "").replace("\\r", "");
            encoded
                .trim_matches(['"', '\'', '`', '”', '’', ',', ';', '<', '>', '}', ']'])
                .replace('-', "+")
                .replace('_', "/")
        };
        let words = text.split_whitespace().filter(|word| word.contains("whsec_") || !text.contains("whsec_"));
        Self::parse(&words.map(secret).collect::<Vec<_>>().join(" "))
    }

    /// The shared ones, for the environment of an endpoint that we start.
    pub fn to_text(&self) -> SecretString {
        let texts = self.0.iter().filter_map(|key| match key {
            WebhookKey::Shared(key) => Some(format!("whsec_{}", BASE64_STANDARD.encode(key.expose_secret()))),
            _ => None,
        });
        Vec::from_iter(texts).join(" ").into()
    }

    pub fn keys(&self) -> &[WebhookKey] {
        &self.0
    }

    /// Whether both hold one same shared secret.
    pub fn overlap(&self, other: &Self) -> bool {
        self.0.iter().any(|ours| {
            other.0.iter().any(|theirs| matches!((ours, theirs), (WebhookKey::Shared(a), WebhookKey::Shared(b)) if a.expose_secret() == b.expose_secret()))
        })
    }

    /// Whether every key is of the kind that Front Door signs with.
    pub fn are_shared(&self) -> bool {
        self.0.iter().all(|key| matches!(key, WebhookKey::Shared(_)))
    }
}

impl WebhookKey {
    pub fn verifying_key(&self) -> Option<VerifyingKey> {
        match self {
            Self::Shared(_) => None,
            Self::Private(key) => Some(key.verifying_key()),
            Self::Public(key) => Some(**key),
        }
    }

    fn parse(text: &str) -> Result<Self, &'static str> {
        if let Some(encoded) = text.strip_prefix("whpk_") {
            let key =
                decode(encoded)?[..].try_into().map_err(|_| "a `whpk_` key is 32 bytes of an Ed25519 public key")?;
            return Ok(Self::Public(Box::new(key)));
        }
        if let Some(encoded) = text.strip_prefix("whsk_") {
            let bytes = decode(encoded)?;
            let seed = bytes
                .first_chunk()
                .filter(|_| matches!(bytes.len(), 32 | 64))
                .ok_or("a `whsk_` key is 32 or 64 bytes")?;
            return Ok(Self::Private(Box::new(SigningKey::from_bytes(seed))));
        }
        Ok(Self::Shared(decode(text.strip_prefix("whsec_").unwrap_or(text))?.into()))
    }
}

impl Token {
    pub fn generate_text() -> SecretString {
        format!("fdrt_{}", hex::encode(random::bytes::<24>())).into()
    }

    pub fn parse(text: &str) -> Result<Self, &'static str> {
        match text.trim() {
            "" => Err("it is empty"),
            token if token.bytes().all(|byte| byte.is_ascii_graphic()) => Ok(Self(token.into())),
            _ => Err(
                "it holds a space, a line break or a character outside ASCII; give the token alone, without `Bearer`",
            ),
        }
    }

    /// A token can be any text, so only this check keeps a line of a .env file from being taken for one.
    pub fn parse_alone(text: &str) -> Result<Self, &'static str> {
        surroundings(text).map_or_else(|| Self::parse(text), Err)
    }

    pub fn expose(&self) -> &str {
        self.0.expose_secret()
    }

    /// The value of an `Authorization` header.
    pub fn bearer(&self) -> String {
        format!("Bearer {}", self.expose())
    }

    /// Compares digests, so that timing says nothing about the token.
    pub fn matches(&self, presented: &str) -> bool {
        Sha256::digest(self.expose()) == Sha256::digest(presented)
    }
}

fn decode(encoded: &str) -> Result<Vec<u8>, &'static str> {
    match STANDARD_PAD_INDIFFERENT.decode(encoded) {
        Ok(bytes) if !bytes.is_empty() => Ok(bytes),
        Ok(_) => Err("nothing follows its prefix"),
        Err(_) if encoded.contains(['"', '\'']) => Err("it has quotes around it"),
        Err(_) if encoded.contains("whsec_") => {
            Err("something stands before `whsec_`, such as `v1,` or a variable's name")
        }
        Err(_) if encoded.contains(['-', '_']) => Err("it is not standard base64: it holds `-` or `_`"),
        Err(_) => Err("it is not `whsec_` followed by base64"),
    }
}
