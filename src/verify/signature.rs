//! One signature of an HTTP message, by RFC 9421 alone.

use sfv::{Dictionary, InnerList, Item, ListEntry, Parser};

use super::cause::{self, Cause};
use crate::http::Headers;
use crate::keys::{Algorithm, PublicKey};
use crate::sign::base::{self, Message};

/// A member of `Signature-Input`: what was signed, and with which parameters.
#[derive(Debug, Clone)]
pub struct Input {
    pub label: String,
    pub covered: InnerList,
}

impl Input {
    /// Every member that is a list of components, in order.
    pub fn all(headers: &Headers) -> Result<Vec<Self>, Cause> {
        let members = dictionary(headers, "Signature-Input")?.into_iter();
        let inputs = members.filter_map(|(label, member)| match member {
            ListEntry::InnerList(covered) => Some(Self { label: label.as_str().into(), covered }),
            ListEntry::Item(_) => None,
        });
        Ok(inputs.collect())
    }

    pub fn text(&self, parameter: &str) -> Option<&str> {
        base::string_parameter(&self.covered.params, parameter)
    }

    pub fn integer(&self, parameter: &str) -> Option<i64> {
        self.covered.params.get(parameter)?.as_integer().map(i64::from)
    }

    /// The covered components with this name, leaving out trailers.
    pub fn components(&self, name: &str) -> impl Iterator<Item = &Item> {
        self.covered.items.iter().filter(move |item| {
            item.bare_item.as_string().is_some_and(|own| own.as_str() == name) && !item.params.contains_key("tr")
        })
    }

    pub fn covers(&self, name: &str) -> bool {
        self.components(name).next().is_some()
    }

    /// The signature's bytes, from the `Signature` member with the same label.
    pub fn signature(&self, headers: &Headers) -> Result<Vec<u8>, Cause> {
        let bytes = match dictionary(headers, "Signature")?.get(self.label.as_str()) {
            Some(ListEntry::Item(item)) => item.bare_item.as_byte_sequence().map(<[u8]>::to_vec),
            _ => None,
        };
        bytes.ok_or_else(|| {
            cause::MALFORMED.observed(format!("the Signature header has no member `{}=:base64:`", self.label))
        })
    }

    /// What `alg` names, when it is there.
    pub fn named_algorithm(&self) -> Result<Option<Algorithm>, Cause> {
        let Some(value) = self.covered.params.get("alg") else { return Ok(None) };
        let why = match value.as_string().map(sfv::StringRef::as_str) {
            Some("hmac-sha256") => "it is an HMAC, which Web Bot Auth forbids".into(),
            Some(name) => match Algorithm::from_name(name) {
                Some(algorithm) => return Ok(Some(algorithm)),
                None => format!("`alg` is \"{name}\", which is no algorithm of RFC 9421"),
            },
            None => "`alg` is not a quoted string".into(),
        };
        Err(cause::ALGORITHM.observed(why))
    }

    /// The algorithm that the parameter and the key agree on (RFC 9421 §3.2).
    pub fn algorithm(&self, key: &PublicKey) -> Result<Algorithm, Cause> {
        let why = match (key.weakness(), self.named_algorithm()?.or(key.algorithm())) {
            (None, Some(algorithm)) if key.allows(algorithm) => return Ok(algorithm),
            (None, Some(algorithm)) => format!("`alg` is {algorithm}, but `keyid` names {}", key.describe()),
            (None, None) => "neither the signature nor the RSA key has an `alg`, so it could be PSS or PKCS #1".into(),
            (Some(weakness), _) => weakness,
        };
        Err(cause::ALGORITHM.observed(why))
    }

    /// The entry whose key `keyid` names. An RSA key may be listed once for each of its algorithms.
    pub fn choose_key<'a, T>(&self, entries: &'a [T], key_of: fn(&T) -> &PublicKey) -> Option<&'a T> {
        let keyid = self.text("keyid")?;
        let named = entries.iter().filter(|entry| key_of(entry).thumbprint() == keyid);
        named.min_by_key(|entry| self.algorithm(key_of(entry)).is_err())
    }

    pub fn base(&self, message: Message<'_>) -> Result<String, Cause> {
        base::build(message, &self.covered).map_err(|why| cause::COMPONENT.observed(why.to_string()))
    }

    /// The cryptography alone: no clock, and no rule about what must be covered.
    pub fn verify(&self, message: Message<'_>, key: &PublicKey) -> Result<(), Cause> {
        let algorithm = self.algorithm(key)?;
        if key.verify(algorithm, self.base(message)?.as_bytes(), &self.signature(message.headers())?) {
            return Ok(());
        }
        Err(cause::MISMATCH.observed(
            "the signature does not match the covered components: one changed after signing, or another key signed",
        ))
    }
}

pub(super) fn dictionary(headers: &Headers, name: &str) -> Result<Dictionary, Cause> {
    Parser::new(&headers.joined(name).unwrap_or_default()).parse().map_err(|error| {
        cause::MALFORMED.observed(format!("the {name} header is not a structured dictionary: {error}"))
    })
}
