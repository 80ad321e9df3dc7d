//! Why a Web Bot Auth signature fails. The headers, the key, the signature base and the digest are
//! each explained by themselves, so mistakes in different ones combine at no cost.

mod base_table;
mod digest;
mod field_table;
mod proxy;
mod repair;
mod theory;
mod url_table;

use base64::prelude::*;
pub(super) use digest::DigestTheory;
use theory::RequestTheory;

use super::search::search;
use super::{Budget, Diagnosis, Extent, foreign};
use crate::http::{HttpUrl, Request};
use crate::keys::PublicKey;
use crate::sign::request::{Draft, TAG};
use crate::time::Time;
use crate::verify::cause::{self, Cause, Mistake};
use crate::verify::request::{self, Claim, RequestVerification, Status};
use crate::verify::signature::Input;

pub struct Evidence<'a> {
    pub request: &'a Request,
    /// The keys that may have signed, even from a directory that broke a rule.
    pub keys: &'a [PublicKey],
    /// The address that the signer may have used, in front of a proxy.
    pub public_url: Option<&'a HttpUrl>,
    pub draft: Draft,
    pub now: Time,
}

/// Causes that only say that something does not fit. The search replaces them.
const GENERAL: [Mistake; 6] =
    [cause::MISMATCH, cause::DIGEST, cause::UNKNOWN_KEY, cause::MALFORMED, cause::COMPONENT, cause::ALGORITHM];

/// In seconds: a year.
const LONGEST_LIFETIME: i64 = 365 * 86_400;

pub fn diagnose(evidence: &Evidence<'_>, verdict: &RequestVerification, budget: Budget) -> Diagnosis {
    let as_judged = || Diagnosis::unsearched(&verdict.causes);
    let (request, repairs) = repair::headers(evidence.request);
    let inputs = Input::all(&request.headers).unwrap_or_default();
    let Some(input) = inputs.iter().find(|input| input.text("tag") == Some(TAG)).or(inputs.first()) else {
        let other_scheme = foreign::in_request(&request.headers);
        return Diagnosis::unsearched(&Vec::from_iter(other_scheme.into_iter().chain(verdict.causes.iter().cloned())));
    };
    let (keys, naming) = candidate_keys(input, evidence.keys);
    let Some(theory) = RequestTheory::new(&request, input, keys, evidence) else { return as_judged() };
    if !theory.is_searchable() {
        return Diagnosis { extent: Some(Extent::TooLarge), ..as_judged() };
    }

    // What the rules object to in the repaired request, and in the keys' source.
    let mut objections: Vec<_> =
        Claim::read(&request, evidence.draft).err().into_iter().flat_map(|verdict| verdict.causes).collect();
    objections.extend(
        verdict.causes.iter().filter(|found| [cause::DIRECTORY.id, cause::NO_KEYS.id].contains(&found.id)).cloned(),
    );
    if repairs.is_empty() {
        objections.extend(verdict.causes.iter().filter(|found| !found.is_about_time()).cloned());
    }
    let mut seen = std::collections::HashSet::new();
    objections.retain(|found| seen.insert(found.id));
    let (general, specific): (Vec<_>, Vec<_>) =
        objections.into_iter().partition(|found| GENERAL.iter().any(|mistake| mistake.id == found.id));

    let mut diagnosis = Diagnosis { causes: [repairs, specific].concat(), ..Diagnosis::default() };
    let searched = search(theory, &[&url_table::ROWS, &field_table::ROWS, &base_table::ROWS], budget);
    let digest = DigestTheory::new(&request, input).map(|theory| digest::search(theory, budget));
    let mut is_explained = diagnosis.absorb(&searched, || {
        let about_signature = general.iter().find(|found| found.id != cause::DIGEST.id);
        let general = about_signature
            .cloned()
            .unwrap_or_else(|| cause::MISMATCH.observed("the signature does not match the covered components"));
        proxy::suspect(general, evidence, input)
    });
    // No search can guess a public address.
    if evidence.public_url.is_none() {
        diagnosis.tried.retain(|id| ![cause::PROXY_HOST.id, cause::PROXY_PATH.id].contains(id));
    }
    if let Some(found) = &searched.found {
        diagnosis.signed = Some(found.theory.signed_bytes());
        diagnosis.causes.extend(naming);
        diagnosis.causes.extend(found.theory.signer().and_then(|key| input.algorithm(key).err()));
    }
    if let Some(digest) = &digest {
        is_explained &= diagnosis.absorb(digest, || digest::unexplained(&request));
    }
    match (input.integer("created"), input.integer("expires").unwrap_or(i64::MAX)) {
        (Some(created), expires @ 1..=LONGEST_LIFETIME) if expires < created => {
            let explanation = format!("`expires` is {expires}, which is a lifetime and not a Unix time");
            diagnosis.causes.retain(|found| found.id != cause::PARAMETER.id);
            diagnosis.causes.push(cause::PARAMETER.observed(explanation));
        }
        (Some(created), expires) => {
            request::age(created, expires, evidence.now).1.into_iter().for_each(|found| diagnosis.add_untimely(found))
        }
        (None, _) => {}
    }
    if diagnosis.causes.is_empty() && verdict.status != Status::Verified {
        return Diagnosis { signed: diagnosis.signed, ..as_judged() };
    }
    diagnosis.conclude(is_explained)
}

pub(super) fn mistakes() -> impl Iterator<Item = Mistake> {
    url_table::ROWS.into_iter().chain(field_table::ROWS).chain(base_table::ROWS).map(|row| row.mistake)
}

/// The keys that `keyid` may mean, and what is wrong with it if one of them did sign.
fn candidate_keys(input: &Input, listed: &[PublicKey]) -> (Vec<PublicKey>, Option<Cause>) {
    let keyid = input.text("keyid").unwrap_or_default();
    if let Some(key) = input.choose_key(listed, |key| key) {
        return (vec![key.clone()], None);
    }
    for key in listed {
        let thumbprint = key.thumbprint();
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(thumbprint).unwrap_or_default();
        let how = match keyid {
            _ if key.kid.as_deref() == Some(keyid) => "is the JWK's `kid`",
            _ if keyid.trim_end_matches('=') == thumbprint => "is the thumbprint with padding",
            _ if keyid.trim_end_matches('=') == BASE64_STANDARD_NO_PAD.encode(&bytes) => {
                "is the thumbprint in standard base64"
            }
            _ if keyid.eq_ignore_ascii_case(&hex::encode(&bytes)) => "is the thumbprint in hex",
            _ if keyid.ends_with(thumbprint) => "is the thumbprint with a prefix",
            _ => continue,
        };
        return (vec![key.clone()], Some(cause::KEYID.observed(format!("`keyid` {how}; it must be {thumbprint}"))));
    }
    let naming = input
        .text("keyid")
        .map(|_| cause::KEYID.observed("a listed key signed it, but `keyid` is not that key's JWK thumbprint"));
    (listed.to_vec(), naming)
}
