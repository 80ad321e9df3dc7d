//! Why a webhook's signature fails: the headers are read loosely, then the tables are searched.

mod table;

use std::sync::Arc;

use hmac::{Hmac, KeyInit, Mac};
use secrecy::ExposeSecret;
use serde::Deserialize;
use sha2::{Digest, Sha256, Sha384, Sha512};

use super::body::{self, Body, HasBody};
use super::search::{Theory, fingerprint, search};
use super::spelling::{Reading, has_length_of_sha1, readings};
use super::{Budget, Diagnosis, Extent, foreign};
use crate::http::{Headers, Request};
use crate::keys::{WebhookKey, WebhookSecrets};
use crate::sign::webhook::{ID, SIGNATURE, TIMESTAMP, ZENDESK_SIGNATURE, ZENDESK_TIMESTAMP};
use crate::time::Time;
use crate::verify::Integrity;
use crate::verify::cause::{self, Cause, Mistake};
use crate::verify::webhook::{Verifier, WebhookVerification};

pub struct Evidence<'a> {
    pub request: &'a Request,
    pub verifier: Verifier<'a>,
    /// The secrets that were not called for, each with its name.
    pub other_secrets: &'a [(&'static str, &'a WebhookSecrets)],
    pub now: Time,
}

#[derive(Clone)]
struct WebhookTheory {
    seen: Arc<Seen>,
    /// Any of them may be the key: a rotation has two.
    keys: Vec<Vec<u8>>,
    id: String,
    timestamp: String,
    body: Body,
    /// The signed content, with `I`, `T` and `B` for the id, the timestamp and the body.
    layout: &'static str,
    hash: Hash,
}

struct Seen {
    signatures: Vec<Reading>,
    is_zendesk: bool,
    other_keys: Vec<(&'static str, Vec<Vec<u8>>)>,
    /// The body's own `timestamp`.
    event_time: Option<Time>,
    /// The body's own `id`.
    event_id: Option<String>,
    /// With these, only the body is searched.
    ed25519: Vec<ed25519_dalek::VerifyingKey>,
}

#[derive(Clone, Copy, Hash)]
enum Hash {
    HmacSha256,
    HmacSha384,
    HmacSha512,
    HmacSwapped,
    KeyThenContent,
    ContentThenKey,
}

pub fn diagnose(evidence: &Evidence<'_>, verdict: &WebhookVerification, budget: Budget) -> Diagnosis {
    let Evidence { request, verifier, now, .. } = *evidence;
    let mut diagnosis = Diagnosis::default();
    let (headers, renaming) = standard_names(&request.headers);
    let renamed = renaming.is_some().then(|| verifier.verify(&headers, &request.body, now));
    let verdict = renamed.as_ref().unwrap_or(verdict);
    diagnosis.causes.extend(renaming);
    let (faults, untimely): (Vec<_>, Vec<_>) = verdict.causes.iter().cloned().partition(|found| !found.is_about_time());

    let theory = WebhookTheory::new(evidence, &headers);
    let event_time = theory.seen.event_time;
    let is_explained = if verdict.signature == Integrity::Valid {
        diagnosis.signed = Some(theory.content().concat());
        true
    } else if verdict.signature == Integrity::Missing
        || theory.seen.signatures.is_empty()
        || !theory.body.is_searchable()
    {
        if [SIGNATURE, ZENDESK_SIGNATURE]
            .iter()
            .filter_map(|name| headers.text(name))
            .any(|text| has_length_of_sha1(&text))
        {
            diagnosis
                .causes
                .push(cause::HASH_FUNCTION.observed("the signature has 20 bytes, as SHA-1 gives, and not 32"));
        }
        if verdict.signature == Integrity::Missing {
            diagnosis.causes.extend(foreign::in_webhook(&headers));
        } else if !theory.body.is_searchable() {
            diagnosis.extent = Some(Extent::TooLarge);
        }
        diagnosis.causes.extend(faults);
        false
    } else {
        let searched = match theory.seen.ed25519.is_empty() {
            true => search(theory, &[&body::table(), &table::ROWS], budget),
            false => search(theory, &[&body::table()], budget),
        };
        diagnosis.signed = searched.found.as_ref().map(|found| found.theory.content().concat());
        // A timestamp in another form is a fault even when it was signed as sent.
        if searched.found.as_ref().is_some_and(|found| found.causes.is_empty() || verdict.age.is_none()) {
            diagnosis.causes.extend(faults.iter().filter(|fault| fault.id == cause::TIMESTAMP.id).cloned());
        }
        diagnosis.absorb(&searched, || {
            let general = faults.first().cloned().unwrap_or_else(|| cause::MISMATCH.observed("no signature matches"));
            body::clues(request).into_iter().chain([general]).collect()
        })
    };
    let signed_at = headers.text(TIMESTAMP).and_then(|text| text.parse::<i64>().ok());
    for mut found in untimely {
        if found.id == cause::STALE.id && signed_at.is_some() && event_time.map(Time::unix) == signed_at {
            found.explanation.push_str("; that is the body's own `timestamp`, so this is an old first attempt, or a retry signed with the event's time");
        }
        diagnosis.add_untimely(found);
    }
    if diagnosis.causes.is_empty() && !verdict.is_valid() {
        return Diagnosis { causes: verdict.causes.clone(), ..diagnosis };
    }
    diagnosis.conclude(is_explained)
}

pub(super) fn mistakes() -> impl Iterator<Item = Mistake> {
    table::ROWS.into_iter().map(|row| row.mistake)
}

/// The headers under their standard names, if they go by others.
fn standard_names(headers: &Headers) -> (Headers, Option<Cause>) {
    let mut standard = headers.clone();
    let mut renaming = None;
    for (name, value) in headers.iter() {
        let plain = name.to_lowercase().replace('_', "-");
        let plain = plain.trim_start_matches("http-").trim_start_matches("x-").replace("svix-", "webhook-");
        if [ID, TIMESTAMP, SIGNATURE].contains(&plain.as_str())
            && !headers.contains(&plain)
            && !headers.contains(ZENDESK_SIGNATURE)
        {
            let mistake = if name.to_lowercase().contains("svix") { cause::SVIX } else { cause::HEADER_NAMES };
            renaming = Some(mistake.observed(format!("the request has `{name}` where `{plain}` belongs")));
            standard.push(plain, value);
        }
    }
    (standard, renaming)
}

impl WebhookTheory {
    fn new(evidence: &Evidence<'_>, headers: &Headers) -> Self {
        #[derive(Deserialize)]
        struct Event {
            timestamp: Time,
        }
        #[derive(Deserialize)]
        struct Named {
            id: String,
        }
        let text = |name| headers.text(name).unwrap_or_default().into_owned();
        let (keys, ed25519, signatures, timestamp, layout) = match evidence.verifier {
            Verifier::Zendesk(secret) => {
                let header = text(ZENDESK_SIGNATURE);
                let signatures = readings(ZENDESK_SIGNATURE, &header, "base64 alone", |word| word == header);
                (vec![secret.expose().into()], Vec::new(), signatures, text(ZENDESK_TIMESTAMP), "TB")
            }
            Verifier::Standard { secrets, .. } => {
                let header = headers
                    .lines(SIGNATURE)
                    .map(|line| String::from_utf8_lossy(&line).into_owned())
                    .collect::<Vec<_>>()
                    .join(" ");
                let version = if secrets.are_shared() { "v1," } else { "v1a," };
                let is_in_place = |word: &str| header.split(' ').any(|entry| entry.strip_prefix(version) == Some(word));
                let signatures =
                    readings(SIGNATURE, &header, "`v1,` and base64, with a space between entries", is_in_place);
                (
                    shared_keys(secrets),
                    secrets.keys().iter().filter_map(WebhookKey::verifying_key).collect(),
                    signatures,
                    text(TIMESTAMP),
                    "I.T.B",
                )
            }
        };
        let seen = Seen {
            signatures,
            is_zendesk: matches!(evidence.verifier, Verifier::Zendesk(_)),
            other_keys: evidence.other_secrets.iter().map(|(name, secrets)| (*name, shared_keys(secrets))).collect(),
            event_time: serde_json::from_slice::<Event>(&evidence.request.body).ok().map(|event| event.timestamp),
            event_id: serde_json::from_slice::<Named>(&evidence.request.body).ok().map(|event| event.id),
            ed25519,
        };
        Self {
            seen: seen.into(),
            keys,
            id: text(ID),
            timestamp,
            body: Body::new(evidence.request.body.clone()),
            layout,
            hash: Hash::HmacSha256,
        }
    }

    fn content(&self) -> Vec<&[u8]> {
        let piece = |symbol: &'static [u8; 1]| match symbol {
            b"I" => self.id.as_bytes(),
            b"T" => self.timestamp.as_bytes(),
            b"B" => &self.body.bytes,
            literal => &literal[..],
        };
        self.layout.as_bytes().as_chunks::<1>().0.iter().map(piece).collect()
    }
}

impl Theory for WebhookTheory {
    fn fingerprint(&self) -> u64 {
        let id = self.layout.contains('I').then_some(&self.id);
        fingerprint((&self.keys, id, &self.timestamp, self.body.sha256, self.layout, self.hash))
    }

    fn check(&self) -> Option<Vec<Cause>> {
        let content = self.content();
        let tags: Vec<_> = self.keys.iter().map(|key| self.hash.compute(key, &content)).collect();
        let is_signed = |bytes: &[u8]| {
            let signature = ed25519_dalek::Signature::from_slice(bytes);
            signature.is_ok_and(|signature| {
                self.seen.ed25519.iter().any(|key| key.verify_strict(&content.concat(), &signature).is_ok())
            })
        };
        let matching =
            self.seen.signatures.iter().find(|reading| tags.contains(&reading.bytes) || is_signed(&reading.bytes));
        matching.map(|reading| reading.causes.clone())
    }

    fn cost_to_make(&self, from: &Self) -> usize {
        self.body.cost_to_make(&from.body) + 2 * (self.id.len() + self.timestamp.len())
    }

    fn cost_to_check(&self) -> usize {
        let length = self.id.len() + self.timestamp.len() + self.body.bytes.len();
        let fitting =
            self.seen.signatures.iter().filter(|reading| reading.bytes.len() == ed25519_dalek::SIGNATURE_LENGTH);
        self.keys.len() * (2_000 + length) + self.seen.ed25519.len() * fitting.count() * (50_000 + 3 * length)
    }

    fn cost_to_read(&self) -> usize {
        self.body.cost_to_read()
    }
}

impl HasBody for WebhookTheory {
    fn body(&self) -> &Body {
        &self.body
    }

    fn body_mut(&mut self) -> &mut Body {
        &mut self.body
    }
}

impl Hash {
    fn compute(self, key: &[u8], content: &[&[u8]]) -> Vec<u8> {
        fn mac<M: Mac + KeyInit>(key: &[u8], content: &[&[u8]]) -> Vec<u8> {
            let keyed = M::new_from_slice(key).expect("HMAC takes a key of any length");
            content.iter().fold(keyed, Mac::chain_update).finalize().into_bytes().to_vec()
        }
        match self {
            Self::HmacSha256 => mac::<Hmac<Sha256>>(key, content),
            Self::HmacSha384 => mac::<Hmac<Sha384>>(key, content),
            Self::HmacSha512 => mac::<Hmac<Sha512>>(key, content),
            Self::HmacSwapped => mac::<Hmac<Sha256>>(&content.concat(), &[key]),
            Self::KeyThenContent => Sha256::digest([key, &content.concat()].concat()).to_vec(),
            Self::ContentThenKey => Sha256::digest([&content.concat(), key].concat()).to_vec(),
        }
    }
}

fn shared_keys(secrets: &WebhookSecrets) -> Vec<Vec<u8>> {
    let shared = secrets.keys().iter().filter_map(|key| match key {
        WebhookKey::Shared(secret) => Some(secret.expose_secret().to_vec()),
        _ => None,
    });
    shared.collect()
}
