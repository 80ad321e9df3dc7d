//! Explains a failed signature by undoing known mistakes until it verifies.
//!
//! Each input of a signature has a table of what proxies, frameworks, shells and libraries do to
//! it. `search` tries the rows alone, then together, within a [`Budget`]. A [`Diagnosis`] holds only
//! causes: nothing here can change a verdict.
//!
//! A new mistake is one row in such a table, and one case in `tests`.

mod body;
mod budget;
mod foreign;
mod request;
mod search;
mod spelling;
mod webhook;

pub use budget::{Allowance, Budget};
pub use request::{Evidence as RequestEvidence, diagnose as request};
use serde::Serialize;
pub use webhook::{Evidence as WebhookEvidence, diagnose as webhook};

use super::cause::{self, Cause, Mistake};
use crate::capture::Capture;

#[derive(Debug, Clone, Default)]
pub struct Diagnosis {
    /// In place of the verdict's own. They are proved only if together they explain everything.
    pub causes: Vec<Cause>,
    /// When something stays unexplained: the mistakes of which some forms were tried, and that nothing points to.
    pub tried: Vec<&'static str>,
    /// How far the search went, when something stays unexplained.
    pub extent: Option<Extent>,
    /// The bytes that the signer signed, when they were found.
    pub signed: Option<Vec<u8>>,
}

/// How far a search that found nothing went, from furthest to least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Extent {
    Complete,
    /// Each mistake was tried alone, in all but its remote forms.
    CombinationsCutShort,
    CutShort,
    /// The body or the signature base is past the limit.
    TooLarge,
    Skipped,
}

/// Every mistake that can be named, observed ones first.
pub fn catalogue() -> Vec<Mistake> {
    let mut seen = std::collections::HashSet::new();
    let all = cause::ALL
        .iter()
        .copied()
        .chain(body::mistakes::<request::DigestTheory>())
        .chain(webhook::mistakes())
        .chain(request::mistakes());
    all.filter(|mistake| seen.insert(mistake.id)).collect()
}

/// The causes for a server's log, which has no other place to say how far the search went. `None` is a
/// search that the server had no time for.
pub fn for_log(diagnosis: Option<Diagnosis>, judged: Vec<Cause>) -> Vec<Cause> {
    let (mut causes, note) = match diagnosis {
        None => (judged, "no search for the cause was made, as too many signatures failed just now"),
        Some(Diagnosis { causes, extent: Some(Extent::TooLarge), .. }) => {
            (causes, "the message is too large to search for the cause")
        }
        Some(Diagnosis { causes, extent: Some(Extent::CutShort), .. }) => {
            (causes, "the search for the cause was cut short at its limit of work")
        }
        Some(Diagnosis { causes, extent: Some(_), .. }) => (causes, "the usual mistakes were tried, and none fits"),
        Some(diagnosis) => return diagnosis.causes,
    };
    if let Some(last) = causes.iter_mut().rfind(|cause| !cause.is_about_time()) {
        last.explanation.push_str(&format!("; {note}"));
    }
    causes
}

impl Diagnosis {
    /// The verifier's own causes, when no search was made.
    pub fn unsearched(causes: &[Cause]) -> Self {
        Self { causes: causes.into(), ..Self::default() }
    }

    /// A saved body of the wrong length is the likeliest reason for a failure that nothing explains.
    pub fn consider_length(&mut self, capture: &Capture) {
        // The last two also fit a body that was only saved with the wrong length.
        let open = [cause::MISMATCH.id, cause::DIGEST.id, cause::CHARSET.id, cause::BODY_CUT.id];
        let is_unexplained = self.causes.iter().any(|found| !found.proved && open.contains(&found.id));
        if let Some(declared) = capture.declared_length.filter(|_| is_unexplained) {
            let actual = capture.request.body.len();
            self.causes.insert(
                0,
                cause::LENGTH
                    .observed(format!("Content-Length says {declared} bytes, but the saved body has {actual}")),
            );
        }
    }

    /// Takes in a search's result. Returns whether it explains its part. `unexplained` gives what the
    /// evidence suggests, and then the general cause.
    fn absorb<S>(&mut self, searched: &search::Searched<S>, unexplained: impl FnOnce() -> Vec<Cause>) -> bool {
        if let Some(found) = &searched.found {
            self.causes.extend(found.causes.iter().cloned());
            self.causes.extend(found.rivals.iter().map(|rival| Cause {
                explanation: format!("or {}; both give the same bytes", rival.explanation),
                ..rival.clone()
            }));
            return found.rivals.is_empty() && found.causes.iter().all(|cause| cause.proved);
        }
        self.causes.extend(unexplained());
        self.tried.extend(searched.tried.iter().filter(|id| self.causes.iter().all(|cause| cause.id != **id)));
        self.extent = self.extent.max(Some(searched.extent));
        false
    }

    /// Adds what is wrong with the time, unless the search has said the same.
    fn add_untimely(&mut self, untimely: Cause) {
        if self.causes.iter().all(|known| known.id != untimely.id) {
            self.causes.push(untimely);
        }
    }

    /// Half an explanation proves nothing: the other half may be tampering.
    fn conclude(mut self, is_explained: bool) -> Self {
        self.causes.iter_mut().for_each(|cause| cause.proved = is_explained);
        self
    }
}

#[cfg(test)]
mod tests;
