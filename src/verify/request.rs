//! Web Bot Auth, with Front Door's limits.
//!
//! Two steps, because finding keys can take the network: [`Claim::read`] says whose keys are needed,
//! and [`Claim::judge`] gives the [`RequestVerification`].

use serde::{Deserialize, Serialize};

use super::agent::Agent;
use super::cause::{self, Cause};
use super::signature::Input;
use super::{Age, Integrity};
use crate::http::digest::{self, Comparison};
use crate::http::{Origin, Request};
use crate::keys::PublicKey;
use crate::sign::base::{Message, string_parameter};
use crate::sign::request::{Draft, TAG};
use crate::time::Time;

/// A well-formed signature that has not been checked yet.
#[derive(Debug, Clone)]
pub struct Claim {
    pub agent: Agent,
    pub keyid: String,
    pub input: Input,
    pub created: i64,
    pub expires: i64,
}

#[derive(Debug, Clone)]
pub struct RequestVerification {
    pub status: Status,
    pub signature: Integrity,
    pub age: Option<Age>,
    pub covers_body: bool,
    /// Who the request says signed it. Only `Verified` makes that so.
    pub agent: Option<Origin>,
    pub keyid: Option<String>,
    /// Why it is not verified.
    pub causes: Vec<Cause>,
    /// What is accepted but worth changing.
    pub warnings: Vec<Cause>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Verified,
    Invalid,
    /// It could not be checked.
    Error,
    Unsigned,
}

pub const MAX_AGE_SECONDS: i64 = 300;
/// How far `created` may be ahead, and `expires` behind.
pub const MAX_SKEW_SECONDS: i64 = 60;
const MAX_SIGNATURES: usize = 16;

impl Claim {
    /// Reads the first signature tagged `web-bot-auth`. The error is the verdict when no key could change it.
    pub fn read(request: &Request, draft: Draft) -> Result<Self, Box<RequestVerification>> {
        let invalid = |cause| RequestVerification::without_claim(Status::Invalid, cause);
        let inputs = Self::inputs(request)?;
        let first = inputs.iter().find(|input| is_tagged(input)).expect("`inputs` has found one");
        Ok(Self::from_input(first, &inputs, request, Some(draft)).map_err(invalid)?)
    }

    /// Reads every signature with that tag, and also takes the `Signature-Agent` of draft -01, as the door does.
    pub fn read_all(request: &Request) -> Result<Vec<Result<Self, Cause>>, Box<RequestVerification>> {
        let inputs = Self::inputs(request)?;
        let tagged = Vec::from_iter(inputs.iter().filter(|input| is_tagged(input)));
        if tagged.len() > MAX_SIGNATURES {
            let why = format!("the request has {} signatures, and {MAX_SIGNATURES} is the most allowed", tagged.len());
            return Err(RequestVerification::without_claim(Status::Invalid, cause::MALFORMED.observed(why)).into());
        }
        Ok(tagged.into_iter().map(|input| Self::from_input(input, &inputs, request, None)).collect())
    }

    /// The members of `Signature-Input`, if one of them has the tag.
    fn inputs(request: &Request) -> Result<Vec<Input>, Box<RequestVerification>> {
        let invalid = |cause| Box::new(RequestVerification::without_claim(Status::Invalid, cause));
        let inputs = Input::all(&request.headers).map_err(invalid)?;
        if !inputs.iter().any(is_tagged) {
            if inputs.is_empty() && request.headers.lines("signature-input").any(|line| !line.is_empty()) {
                let why = "Signature-Input has no member of the form LABEL=(\"component\" …);parameters";
                return Err(invalid(cause::MALFORMED.observed(why)));
            }
            let why = match (inputs.is_empty(), request.headers.contains("signature")) {
                (false, _) => "no signature of the request has tag=\"web-bot-auth\"",
                (true, true) => "the request has a Signature header but no Signature-Input",
                (true, false) => "the request has no Signature-Input or Signature header",
            };
            let fix = "send Signature-Input with tag=\"web-bot-auth\", Signature and Signature-Agent, as `request sign` prints \
                them, and check that no proxy or logger drops them";
            let unsigned = cause::UNSIGNED.observed(why).with_fix(fix);
            return Err(Box::new(RequestVerification::without_claim(Status::Unsigned, unsigned)));
        }
        Ok(inputs)
    }

    fn from_input(input: &Input, all: &[Input], request: &Request, draft: Option<Draft>) -> Result<Self, Cause> {
        let missing = |name| cause::PARAMETER.observed(format!("the signature has no usable `{name}`"));
        let created = input.integer("created").ok_or_else(|| missing("created"))?;
        let expires = input.integer("expires").ok_or_else(|| missing("expires"))?;
        let keyid = input.text("keyid").ok_or_else(|| missing("keyid"))?.into();
        if expires <= created {
            return Err(cause::PARAMETER.observed("`expires` is not later than `created`"));
        }
        if !input.covers("@authority") && !input.covers("@target-uri") {
            return Err(cause::NOT_COVERED.observed("the signature covers neither @authority nor @target-uri"));
        }
        check_countersigning(input, all)?;
        input.named_algorithm()?;
        input.signature(&request.headers)?;
        let agent = Agent::covered_by(input, &request.headers, draft)?;
        input.base(Message::Request(request))?;
        Ok(Self { agent, keyid, input: input.clone(), created, expires })
    }

    /// Judges the claim against the keys of its agent, or the reason why there are none.
    pub fn judge(&self, request: &Request, keys: Result<&[PublicKey], Cause>, now: Time) -> RequestVerification {
        let mut causes = Vec::new();
        let mut signature = match keys.and_then(|keys| self.key(keys)) {
            Ok(key) => self.input.verify(Message::Request(request), key).map_or_else(
                |cause| {
                    causes.push(cause);
                    Integrity::Invalid
                },
                |()| Integrity::Valid,
            ),
            Err(cause) => {
                causes.push(cause);
                Integrity::Unchecked
            }
        };
        let covers_body = covers_body(&self.input, request).unwrap_or_else(|cause| {
            causes.push(cause);
            signature = Integrity::Invalid;
            false
        });
        let (age, untimely) = age(self.created, self.expires, now);
        causes.extend(untimely.map(|cause| Cause { proved: signature == Integrity::Valid, ..cause }));

        let status = match (signature, age) {
            (Integrity::Valid, Age::Fresh) => Status::Verified,
            (Integrity::Unchecked, Age::Fresh) => Status::Error,
            _ => Status::Invalid,
        };
        let mut warnings = Vec::from_iter(self.agent.doubts(&self.input.label));
        warnings.extend(self.agent.narrower_identity());
        if status == Status::Verified && !covers_body && !request.body.is_empty() {
            warnings.push(cause::BODY_UNCOVERED.observed("the signature does not cover the body"));
        }
        RequestVerification {
            status,
            signature,
            age: Some(age),
            covers_body: covers_body && status == Status::Verified,
            agent: Some(self.agent.origin.clone()),
            keyid: Some(self.keyid.clone()),
            causes,
            warnings,
        }
    }

    fn key<'a>(&self, keys: &'a [PublicKey]) -> Result<&'a PublicKey, Cause> {
        let unknown = || {
            cause::UNKNOWN_KEY.observed(format!("no key of {} has the thumbprint {}", self.agent.origin, self.keyid))
        };
        self.input.choose_key(keys, |key| key).ok_or_else(unknown)
    }
}

impl RequestVerification {
    fn without_claim(status: Status, cause: Cause) -> Self {
        Self {
            status,
            signature: if status == Status::Unsigned { Integrity::Missing } else { Integrity::Invalid },
            age: None,
            covers_body: false,
            agent: None,
            keyid: None,
            causes: vec![cause],
            warnings: Vec::new(),
        }
    }
}

/// Both steps, for keys that are at hand.
pub fn verify(request: &Request, keys: &[PublicKey], now: Time) -> RequestVerification {
    verify_as(Draft::default(), request, keys, now)
}

pub fn verify_as(draft: Draft, request: &Request, keys: &[PublicKey], now: Time) -> RequestVerification {
    Claim::read(request, draft).map_or_else(|verdict| *verdict, |claim| claim.judge(request, Ok(keys), now))
}

/// Whether a covered digest vouches for the body. A covered one that does not match is an error.
pub fn covers_body(input: &Input, request: &Request) -> Result<bool, Cause> {
    let header = request.headers.joined("content-digest").unwrap_or_default();
    let mut is_covered = false;
    for component in input.components("content-digest") {
        match digest::compare(&header, string_parameter(&component.params, "key"), &request.body) {
            Comparison::Matches => is_covered = true,
            Comparison::Unsupported => {}
            Comparison::Differs => return Err(cause::DIGEST.observed("the body does not match its Content-Digest")),
            Comparison::Malformed => {
                return Err(cause::MALFORMED.observed("Content-Digest is not of the form sha-256=:base64:"));
            }
        }
    }
    Ok(is_covered)
}

pub(super) fn age(created: i64, expires: i64, now: Time) -> (Age, Option<Cause>) {
    let now = now.unix();
    let untimely = |age, allowed| (age, Cause::untimely(age, created, now, allowed));
    if created - now > MAX_SKEW_SECONDS {
        untimely(Age::Future, MAX_SKEW_SECONDS)
    } else if now - created > MAX_AGE_SECONDS {
        untimely(Age::Stale, MAX_AGE_SECONDS)
    } else if now.saturating_sub(expires) > MAX_SKEW_SECONDS {
        (Age::Stale, Some(cause::EXPIRED.observed(format!("it expired {} s ago", now - expires))))
    } else {
        (Age::Fresh, None)
    }
}

fn is_tagged(input: &Input) -> bool {
    input.text("tag") == Some(TAG)
}

/// Covering another signature means nothing without its input and all that it covered.
fn check_countersigning(input: &Input, all: &[Input]) -> Result<(), Cause> {
    for label in input.components("signature").filter_map(|item| string_parameter(&item.params, "key")) {
        let has_input =
            input.components("signature-input").any(|item| string_parameter(&item.params, "key") == Some(label));
        let earlier = all.iter().find(|other| other.label == label);
        if !has_input
            || !earlier
                .is_some_and(|earlier| earlier.covered.items.iter().all(|item| input.covered.items.contains(item)))
        {
            return Err(cause::NOT_COVERED
                .observed(format!("it covers the signature `{label}` without that one's input and components")));
        }
    }
    Ok(())
}
