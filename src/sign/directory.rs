//! A key directory's document, and the response signatures that bind its keys to a host.

use bytes::Bytes;
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::base::Message;
use super::request::signature_headers;
use crate::error::Result;
use crate::http::{Headers, Request, Response, digest};
use crate::keys::Key;
use crate::time::{SECONDS_PER_DAY, Time};

/// Distinct keys, and the JWK Set of their public halves.
pub struct Directory {
    pub keys: Vec<Key>,
    pub document: Value,
    /// The document as it is written and served.
    pub body: Bytes,
}

pub const TAG: &str = "http-message-signatures-directory";

impl Directory {
    /// A key that is given twice is listed once, and signs if either copy can.
    pub fn new(given: impl IntoIterator<Item = Key>) -> Self {
        let mut distinct = IndexMap::new();
        for key in given {
            let thumbprint = key.public().thumbprint().to_owned();
            if !matches!(distinct.get(&thumbprint), Some(Key::Private(_))) {
                distinct.insert(thumbprint, key);
            }
        }
        let keys: Vec<_> = distinct.into_values().collect();
        let document = json!({"keys": keys.iter().map(|key| key.public().to_listed_jwk()).collect::<Vec<_>>()});
        Self { body: format!("{document:#}\n").into(), keys, document }
    }

    /// `Signature-Input` and `Signature` for a response to `authority`, with a member for each key that can sign.
    pub fn signatures(&self, authority: &str, created: Time) -> Result<Headers> {
        let request = Request { authority: Some(authority.into()), ..Request::default() };
        let headers = [("Content-Digest", digest::header_for(&self.body))].into_iter().collect();
        let response = Response { status: 200, headers, body: self.body.clone() };
        let mut lines = Headers::default();
        for (index, key) in self.keys.iter().enumerate() {
            let (Key::Private(key), None) = (key, key.public().weakness()) else { continue };
            let input = format!(
                r#"("@authority";req "content-digest");created={};expires={};keyid="{}";alg="{}";tag="{TAG}""#,
                created.unix(),
                created.unix() + SECONDS_PER_DAY,
                key.public().thumbprint(),
                key.algorithm(),
            );
            let label = format!("sig{}", index + 1);
            let signed = signature_headers(Message::Response(&response, Some(&request)), &label, &input, key)?;
            signed.iter().for_each(|(name, value)| lines.push(name, value));
        }
        // One line each: clients limit the number of header lines, often to 100.
        Ok(["Signature-Input", "Signature"].into_iter().filter_map(|name| Some((name, lines.joined(name)?))).collect())
    }
}
