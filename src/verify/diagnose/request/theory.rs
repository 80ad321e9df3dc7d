//! A signature base taken apart, so that any piece of it can be written as a careless signer would.

use std::sync::Arc;

use base64::prelude::*;
use sfv::{FieldType, InnerList, ListEntry};
use sha2::{Digest, Sha256, Sha512};

use super::Evidence;
use crate::http::{HttpUrl, Request};
use crate::keys::{Algorithm, PublicKey, Variant};
use crate::sign::base::{self, MAX_COMPONENTS, Message};
use crate::verify::cause::{self, Cause};
use crate::verify::diagnose::body::utf16;
use crate::verify::diagnose::search::{Theory, fingerprint};
use crate::verify::diagnose::spelling::{Reading, readings};
use crate::verify::signature::Input;

#[derive(Clone)]
pub(super) struct RequestTheory {
    pub seen: Arc<Seen>,
    pub url: UrlParts,
    pub lines: Vec<Line>,
    /// The last line's value: the list in brackets, then each parameter with its `;`.
    pub list: String,
    pub parameters: Vec<String>,
    pub layout: Layout,
    pub wrapping: Wrapping,
    /// `None` is the algorithm as RFC 9421 defines it.
    pub variant: Option<Variant>,
    /// One of them signed.
    pub keys: Arc<[PublicKey]>,
}

pub(super) struct Seen {
    pub request: Request,
    pub input: Input,
    pub public_url: Option<HttpUrl>,
    pub listed_keys: Arc<[PublicKey]>,
    signatures: Vec<Reading>,
    header_bytes: usize,
}

#[derive(Clone)]
pub(super) struct UrlParts {
    pub method: String,
    pub scheme: String,
    pub authority: String,
    /// Whether @target-uri has the scheme's default port, which `authority` leaves out.
    pub keeps_port: bool,
    pub path: String,
    pub query: Option<String>,
}

#[derive(Clone)]
pub(super) struct Line {
    pub name: String,
    pub identifier: String,
    /// `None` is worked out from the URL, or else missing.
    pub value: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub name: fn(&str) -> String,
    pub value: fn(&str) -> String,
    pub colon: &'static str,
    pub newline: &'static str,
    /// The last line's name, if there is such a line.
    pub last: Option<&'static str>,
    pub ending: &'static str,
}

/// What was done to the finished base before it was signed.
#[derive(Clone, Copy, Hash)]
pub(super) enum Wrapping {
    None,
    Sha256,
    Sha512,
    Sha256Hex,
    Base64,
    Utf16,
}

const FROM_URL: [&str; 7] = ["@method", "@scheme", "@authority", "@path", "@query", "@target-uri", "@request-target"];
/// A real base is a few hundred bytes. A huge one would make each guess slow.
const MAX_BASE_BYTES: usize = 64 * 1024;
/// For one guess, which the budget cannot interrupt. Enough for one signature and a full directory.
const MAX_VERIFICATIONS: usize = 64;

impl RequestTheory {
    /// `None` when there is nothing to try: no key, or nothing that could be a signature.
    pub fn new(request: &Request, input: &Input, keys: Vec<PublicKey>, evidence: &Evidence<'_>) -> Option<Self> {
        let signatures = signatures(request, input, evidence.keys);
        if signatures.is_empty() || input.covered.items.len() > MAX_COMPONENTS {
            return None;
        }
        let line = |item: &sfv::Item| {
            let name = item.bare_item.as_string().map_or_else(|| item.serialize(), |name| name.as_str().to_lowercase());
            let value =
                base::value(Message::Request(request), item).ok().filter(|_| !FROM_URL.contains(&name.as_str()));
            // A name in capitals, or a value beyond ASCII, gives no strict value but is in the message.
            let loose = || request.headers.text(&name).filter(|_| item.params.is_empty()).map(Into::into);
            Line { identifier: item.serialize(), value: value.or_else(loose), name }
        };
        let (path, query) = request.path_and_query();
        let authority = base::authority(request).unwrap_or_default();
        let url = UrlParts {
            method: request.method.clone(),
            scheme: request.scheme.as_str().into(),
            keeps_port: request.host().is_some_and(|host| host.len() > authority.len()),
            authority,
            path: path.into(),
            query: query.map(Into::into),
        };
        let parameter = |(name, value): (&sfv::Key, &sfv::BareItem)| {
            let only = InnerList::with_params(Vec::new(), [(name.clone(), value.clone())].into_iter().collect());
            base::canonical(&ListEntry::InnerList(only)).replacen("()", "", 1)
        };
        Some(Self {
            url,
            lines: input.covered.items.iter().map(line).collect(),
            list: base::canonical(&ListEntry::InnerList(InnerList::new(input.covered.items.clone()))),
            parameters: input.covered.params.iter().map(parameter).collect(),
            layout: Layout {
                name: str::to_owned,
                value: str::to_owned,
                colon: ": ",
                newline: "\n",
                last: Some("\"@signature-params\""),
                ending: "",
            },
            wrapping: Wrapping::None,
            variant: None,
            keys: keys.into(),
            seen: Seen {
                request: request.clone(),
                input: input.clone(),
                public_url: evidence.public_url.cloned(),
                listed_keys: evidence.keys.into(),
                signatures,
                header_bytes: request.headers.iter().map(|(name, value)| name.len() + value.len()).sum(),
            }
            .into(),
        })
    }

    pub fn is_searchable(&self) -> bool {
        self.base().len() <= MAX_BASE_BYTES
    }

    /// About the base's length, without building it.
    fn size(&self) -> usize {
        let url = self.url.authority.len() + self.url.path.len() + self.url.query.as_ref().map_or(0, String::len);
        let lines =
            self.lines.iter().map(|line| 20 + line.identifier.len() + line.value.as_ref().map_or(url, String::len));
        lines.chain(self.parameters.iter().map(String::len)).sum::<usize>() + url + self.list.len()
    }

    fn candidates(&self) -> impl Iterator<Item = (&PublicKey, &Reading)> {
        let pairs = self.seen.signatures.iter().flat_map(|reading| self.keys.iter().map(move |key| (key, reading)));
        pairs.filter(|(key, reading)| reading.bytes.len() == key.signature_length()).take(MAX_VERIFICATIONS)
    }

    pub fn header(&self, name: &str) -> Option<String> {
        self.seen.request.headers.text(name).map(Into::into)
    }

    /// Gives every line of this name a value.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        let value = value.into();
        self.lines.iter_mut().filter(|line| line.name == name).for_each(|line| line.value = Some(value.clone()));
    }

    pub fn signed_bytes(&self) -> Vec<u8> {
        let base = self.base();
        match self.wrapping {
            Wrapping::None => base.into(),
            Wrapping::Sha256 => Sha256::digest(base).to_vec(),
            Wrapping::Sha512 => Sha512::digest(base).to_vec(),
            Wrapping::Sha256Hex => hex::encode(Sha256::digest(base)).into(),
            Wrapping::Base64 => BASE64_STANDARD.encode(base).into(),
            Wrapping::Utf16 => utf16(&base),
        }
    }

    /// The key under which this theory verifies.
    pub fn signer(&self) -> Option<&PublicKey> {
        self.matching().map(|(key, _)| key)
    }

    /// What `alg` names if the key can do it, else the key's own. RSA may leave a choice.
    pub fn algorithms(&self, key: &PublicKey) -> Vec<Algorithm> {
        let named = self.seen.input.text("alg").and_then(Algorithm::from_jwk_name);
        let possible: Vec<_> = Algorithm::ALL.into_iter().filter(|algorithm| key.can_compute(*algorithm)).collect();
        named.filter(|named| possible.contains(named)).or(key.algorithm()).map_or(possible, |only| vec![only])
    }

    fn matching(&self) -> Option<(&PublicKey, &Reading)> {
        let signed = self.signed_bytes();
        self.candidates().find(|(key, reading)| {
            let variants = self.variant.map_or_else(
                || self.algorithms(key).into_iter().map(Variant::Standard).collect(),
                |variant| vec![variant],
            );
            variants.into_iter().any(|variant| key.verify_variant(variant, &signed, &reading.bytes))
        })
    }

    fn base(&self) -> String {
        let Layout { name, value, colon, newline, last, ending } = self.layout;
        // Nobody signs a NUL, so a base with a missing value never verifies.
        let covered = self.lines.iter().map(|line| {
            let text = line.value.clone().or_else(|| self.url.component(&line.name)).unwrap_or("\0".into());
            format!("{}{colon}{}", name(&line.identifier), value(&text))
        });
        let last = last.map(|last| format!("{}{colon}{}{}", name(last), self.list, self.parameters.concat()));
        covered.chain(last).collect::<Vec<_>>().join(newline) + ending
    }
}

impl Theory for RequestTheory {
    fn fingerprint(&self) -> u64 {
        fingerprint((self.base(), self.wrapping, self.variant, self.keys.len()))
    }

    fn check(&self) -> Option<Vec<Cause>> {
        self.matching().map(|(_, reading)| reading.causes.clone())
    }

    fn cost_to_make(&self, _: &Self) -> usize {
        6 * self.size()
    }

    fn cost_to_check(&self) -> usize {
        let size = self.size();
        self.candidates().map(|(key, _)| self.algorithms(key).len() * (key.cost_to_verify() + 3 * size)).sum()
    }

    fn cost_to_read(&self) -> usize {
        self.size() + self.seen.header_bytes
    }
}

impl UrlParts {
    pub fn target(&self) -> String {
        self.query.as_ref().map_or(self.path.clone(), |query| format!("{}?{query}", self.path))
    }

    pub fn origin(&self) -> String {
        format!("{}://{}{}", self.scheme, self.authority, if self.keeps_port { self.default_port() } else { "" })
    }

    pub fn default_port(&self) -> &'static str {
        if self.scheme == "https" { ":443" } else { ":80" }
    }

    fn component(&self, name: &str) -> Option<String> {
        Some(match name {
            "@method" => self.method.clone(),
            "@scheme" => self.scheme.clone(),
            "@authority" => self.authority.clone(),
            "@path" => self.path.clone(),
            "@query" => format!("?{}", self.query.as_deref().unwrap_or_default()),
            "@target-uri" => self.origin() + &self.target(),
            "@request-target" => self.target(),
            _ => return None,
        })
    }
}

/// Everything in the `Signature` header that could be one of these keys' signatures.
fn signatures(request: &Request, input: &Input, keys: &[PublicKey]) -> Vec<Reading> {
    let header = request.headers.text("signature").unwrap_or_default();
    let syntax = format!("{}=:base64:, with the label of Signature-Input", input.label);
    let written = readings("Signature", &header, &syntax, |word| header.contains(&format!("{}=:{word}:", input.label)));
    let mut lengths: Vec<_> = keys.iter().map(PublicKey::signature_length).collect();
    lengths.sort_unstable();
    lengths.dedup();
    let mut found = Vec::new();
    for (reading, length) in written.iter().flat_map(|reading| lengths.iter().map(move |length| (reading, *length))) {
        let mut add = |bytes: Vec<u8>, mistake: Option<Cause>| {
            if bytes.len() == length && found.iter().all(|known: &Reading| known.bytes != bytes) {
                found.push(Reading { bytes, causes: reading.causes.iter().cloned().chain(mistake).collect() });
            }
        };
        let bytes = &reading.bytes;
        add(bytes.clone(), None);
        let from_der = [
            p256::ecdsa::Signature::from_der(bytes).map(|it| it.to_vec()),
            p384::ecdsa::Signature::from_der(bytes).map(|it| it.to_vec()),
        ];
        for raw in from_der.into_iter().flatten() {
            add(raw, Some(cause::DER.proved("the ECDSA signature is in DER")));
        }
        if bytes.len() + 1 == length {
            for at in [0, length / 2] {
                add(
                    [&bytes[..at], &[0], &bytes[at..]].concat(),
                    Some(cause::SIGNATURE_BYTES.proved("a leading zero byte was dropped from the signature")),
                );
            }
        }
        if bytes.get(length..).is_some_and(|rest| rest.starts_with(b"\"")) {
            add(
                bytes[..length].into(),
                Some(
                    cause::SIGNATURE_BYTES
                        .proved("the signed message follows the signature, as NaCl's `sign` returns it"),
                ),
            );
        }
    }
    found
}
