//! Why a covered `Content-Digest` does not match the body.

use std::sync::Arc;

use sfv::FieldType;
use sha2::{Digest, Sha384, Sha512};

use crate::http::Request;
use crate::verify::cause::{self, Cause};
use crate::verify::diagnose::body::{self, Body, HasBody};
use crate::verify::diagnose::search::{self, Searched, Theory, fingerprint};
use crate::verify::diagnose::spelling::{Reading, readings};
use crate::verify::diagnose::{Budget, Extent};
use crate::verify::request::covers_body;
use crate::verify::signature::Input;

#[derive(Clone)]
pub(in crate::verify::diagnose) struct DigestTheory {
    digests: Arc<[Reading]>,
    body: Body,
}

impl DigestTheory {
    /// `None` when the digest is not at fault.
    pub(super) fn new(request: &Request, input: &Input) -> Option<Self> {
        let header = request.headers.text("content-digest").filter(|_| covers_body(input, request).is_err())?;
        let header = covered_members(&header, input);
        let is_in_place = |word: &str| {
            let name = if word.trim_end_matches('=').len() < 80 { "sha-256" } else { "sha-512" };
            header.contains(&format!("{name}=:{word}:"))
                || (header.contains(&format!("sha-256=:{word}:")) && word.len() == 88)
        };
        let digests = readings("Content-Digest", &header, "sha-256=:base64:, in lower case", is_in_place);
        Some(Self { digests: digests.into(), body: Body::new(request.body.clone()) })
    }
}

/// Anyone can add a member that the signature leaves out, so its matching the body proves nothing.
fn covered_members(header: &str, input: &Input) -> String {
    let items = input.covered.items.iter();
    let digests = items.filter(|item| item.bare_item.as_string().is_some_and(|name| name.as_str() == "content-digest"));
    let keys: Option<Vec<_>> = digests.map(|item| item.params.get("key")?.as_string()).collect();
    let Some(keys) = keys.filter(|keys| !keys.is_empty()) else { return header.into() };
    let mut members = sfv::Parser::new(header).parse::<sfv::Dictionary>().unwrap_or_default();
    members.retain(|name, _| keys.iter().any(|key| key.as_str() == name.as_str()));
    members.serialize().unwrap_or_default()
}

pub(super) fn search(theory: DigestTheory, budget: Budget) -> Searched<DigestTheory> {
    let is_searchable = theory.body.is_searchable();
    // With nothing that could be a hash, there is nothing to try.
    let table = body::table();
    let rows = if theory.digests.is_empty() { &[][..] } else { &table };
    let mut searched = search::search(theory, &[rows], if is_searchable { budget } else { Budget::NONE });
    if !is_searchable {
        searched.extent = Extent::TooLarge;
    }
    if let Some(found) = searched.found.as_mut().filter(|found| found.causes.is_empty()) {
        found.causes.push(cause::SYNTAX.proved(
            "Content-Digest holds the body's hash, but under the wrong algorithm's name or beside a wrong one",
        ));
    }
    searched
}

pub(super) fn unexplained(request: &Request) -> Vec<Cause> {
    let clues = if request.body.len() <= body::MAX_BYTES { body::clues(request) } else { Vec::new() };
    clues.into_iter().chain([cause::DIGEST.observed("the body does not match its Content-Digest")]).collect()
}

impl Theory for DigestTheory {
    fn fingerprint(&self) -> u64 {
        fingerprint(self.body.sha256)
    }

    fn check(&self) -> Option<Vec<Cause>> {
        let matches = |sent: &[u8]| match sent.len() {
            32 => sent == self.body.sha256,
            48 => sent == Sha384::digest(&self.body.bytes).as_slice(),
            64 => sent == Sha512::digest(&self.body.bytes).as_slice(),
            _ => false,
        };
        self.digests.iter().find(|reading| matches(&reading.bytes)).map(|reading| reading.causes.clone())
    }

    fn cost_to_make(&self, from: &Self) -> usize {
        self.body.cost_to_make(&from.body)
    }

    fn cost_to_check(&self) -> usize {
        let wider = self.digests.iter().filter(|reading| matches!(reading.bytes.len(), 48 | 64));
        2 * wider.count() * self.body.bytes.len()
    }

    fn cost_to_read(&self) -> usize {
        self.body.cost_to_read()
    }
}

impl HasBody for DigestTheory {
    fn body(&self) -> &Body {
        &self.body
    }

    fn body_mut(&mut self) -> &mut Body {
        &mut self.body
    }
}
