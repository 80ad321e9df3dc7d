//! A kind of request, partly known, and what a test can come to for it.

use super::condition::*;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Scenario<'a> {
    pub caller: Caller,
    /// `None` is a route that the policy at hand does not name.
    pub route: Option<&'a str>,
    /// `None` is any method.
    pub method: Option<&'a str>,
    pub missing: Option<Path>,
    pub given: Option<(Path, Given)>,
}

/// What the arrival presented. Many facts follow from it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Caller {
    /// Verified by a grant.
    Granted,
    /// Verified by a signature alone, which only later releases can do.
    Signed,
    /// Verified by a registry's passport, under a signature by its key.
    Registered,
    Claimed,
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Given {
    Number(i64),
    Text(&'static str),
    /// A query parameter that was sent twice, and so is a set.
    Repeated,
}

/// What a test can come to. With neither, it always ends in an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Can {
    pub hold: bool,
    pub fail: bool,
}

impl Caller {
    pub const ALL: [Self; 5] = [Self::Unknown, Self::Claimed, Self::Granted, Self::Signed, Self::Registered];
}

impl Can {
    pub const EITHER: Self = Self { hold: true, fail: true };
    pub const NEITHER: Self = Self { hold: false, fail: false };

    pub fn only(outcome: bool) -> Self {
        Self { hold: outcome, fail: !outcome }
    }

    fn over(values: &[&str], holds: impl Fn(&str) -> bool) -> Self {
        Self { hold: values.iter().any(|value| holds(value)), fail: values.iter().any(|value| !holds(value)) }
    }
}

impl<'a> Scenario<'a> {
    pub fn new(caller: Caller) -> Self {
        Self { caller, route: None, method: None, missing: None, given: None }
    }

    pub fn without(self, path: &Path) -> Self {
        Self { missing: Some(path.clone()), ..self }
    }

    pub fn with(self, path: &Path, value: Given) -> Self {
        Self { given: Some((path.clone(), value)), ..self }
    }

    /// Whether the caller can go with what is said to be missing.
    pub fn is_possible(&self) -> bool {
        self.missing.as_ref().is_none_or(|missing| self.presence_by_caller(missing) != Some(true))
    }

    pub fn can_meet(&self, claim: &Claim) -> Can {
        match claim {
            Claim::Reads(read) => Can { hold: self.has(&read.path) != Some(false), fail: false },
            Claim::IsAddress(path) => Can { hold: self.given(path).is_none(), fail: false },
            Claim::Has(path) => self.has(path).map_or(Can::EITHER, Can::only),
            Claim::OneOf(path, _) if matches!(self.given(path), Some(Given::Repeated | Given::Number(_))) => {
                Can::only(false)
            }
            Claim::OneOf(path, names) if path.as_str() == ROUTE => {
                Can::only(self.route.is_some_and(|route| names.contains(route)))
            }
            Claim::OneOf(path, names) => self.strings(path, |value| names.contains(value)),
            Claim::NumberIn(path, numbers) => match self.given(path) {
                Some(Given::Number(number)) => Can::only(numbers.contains(&number)),
                _ => Can::EITHER,
            },
            Claim::Like(path, pattern) => self.strings(path, |value| pattern.wildcard_match(value)),
            Claim::IsTrue(path) if path.as_str() == SIGNATURE && self.caller == Caller::Unknown => Can::only(false),
            Claim::AtMost(path, bound) => match self.given(path) {
                Some(Given::Number(number)) => Can::only(i128::from(number) <= *bound),
                _ => Can::EITHER,
            },
            // It may well be what stops the given value, so nothing is concluded past it.
            Claim::Opaque(paths) if paths.iter().any(|path| self.given(path).is_some()) => Can::NEITHER,
            Claim::IsTrue(_) | Claim::Opaque(_) | Claim::Idle | Claim::ReadsAbsent | Claim::Broken => Can::EITHER,
        }
    }

    fn strings(&self, path: &Path, holds: impl Fn(&str) -> bool) -> Can {
        let known = match (self.given(path), path.as_str()) {
            (Some(Given::Text(text)), _) => Some(text),
            (Some(_), _) => return Can::NEITHER,
            (None, METHOD) => self.method,
            (None, _) => None,
        };
        match known {
            Some(value) => Can::only(holds(value)),
            None => self.values(path.as_str()).map_or(Can::EITHER, |values| Can::over(values, holds)),
        }
    }

    /// The values that a string can take here, where they are few.
    fn values(&self, path: &str) -> Option<&'static [&'static str]> {
        use Caller::{Claimed, Granted, Registered, Signed, Unknown};
        let missing = self.missing.as_ref().map_or("", Path::as_str);
        Some(match (path, self.caller) {
            (CLASS, Granted | Signed | Registered)
            | (GRANT_OUTCOME, Granted)
            | (SIGNATURE, Signed | Registered)
            | (PASSPORT_OUTCOME, Registered) => &["verified"],
            (CLASS, Claimed) => &["claimed"],
            (CLASS | SUBJECT, Unknown) | (PRINCIPAL, Claimed | Unknown) => &["unknown"],
            (GRANT_OUTCOME | SIGNATURE, Unknown) => &["absent"],
            (GRANT_OUTCOME, _) if missing == "context.facts.arrival.grantError" => &["absent"],
            (GRANT_OUTCOME, _) => &["absent", "invalid", "out-of-scope", "revoked", "wrong-sender"],
            (SIGNATURE, _) if missing == "context.facts.arrival.signatureError" => &["absent", "unchecked"],
            (SIGNATURE, Granted) if !matches!(missing, SIGNATURE_AGENT | SIGNATURE_KEYID) => return None,
            (SIGNATURE, _) => &["absent", "invalid", "unavailable", "unchecked"],
            ("context.facts.arrival.rate.by", Granted | Signed | Registered) => &["agent"],
            ("context.facts.arrival.rate.by", _) => &["remote"],
            (CHALLENGE_OUTCOME, _) if missing == "context.facts.arrival.challenge.error" => &["passed", "absent"],
            ("context.facts.arrival.partner.outcome", _) => match missing {
                "context.facts.partner" => &["rejected", "unavailable"],
                "context.facts.arrival.partner.error" => &["verified"],
                _ => return None,
            },
            (PASSPORT_OUTCOME, _) if missing == "context.facts.arrival.passport.error" => &["verified"],
            (PASSPORT_OUTCOME, Granted) if !is_in_verified_passport(missing) => return None,
            (PASSPORT_OUTCOME, _) => &["unbound", "wrong-sender", "invalid", "unchecked"],
            _ => return None,
        })
    }

    fn has(&self, path: &Path) -> Option<bool> {
        let missing = self.missing.as_ref().map(Path::as_str);
        if missing.is_some_and(|missing| path.is_within(missing)) {
            return Some(false);
        }
        if self.given.as_ref().is_some_and(|(given, _)| given.is_within(path.as_str())) {
            return Some(true);
        }
        // A request has a digest or is oversized, and an oversized one has no body.
        match (missing, path.as_str()) {
            (Some(DIGEST), OVERSIZED) | (Some(OVERSIZED), DIGEST) => Some(true),
            (Some(DIGEST), _) if path.is_within(BODY) => Some(false),
            _ => self.presence_by_caller(path),
        }
    }

    fn presence_by_caller(&self, path: &Path) -> Option<bool> {
        match (self.caller, path.as_str()) {
            (caller, _) if path.is_within(GRANT) => Some(caller == Caller::Granted),
            (Caller::Signed | Caller::Registered, SIGNATURE_AGENT | SIGNATURE_KEYID) => Some(true),
            (Caller::Registered, path) if is_in_verified_passport(path) => Some(true),
            (Caller::Unknown, DECLARED | SIGNATURE_AGENT | SIGNATURE_KEYID) => Some(false),
            (Caller::Unknown, _) if path.is_within(PASSPORT) => Some(false),
            _ => None,
        }
    }

    fn given(&self, path: &Path) -> Option<Given> {
        self.given.as_ref().filter(|(given, _)| given == path).map(|(_, value)| *value)
    }
}

/// Whether every verified passport has this attribute.
fn is_in_verified_passport(path: &str) -> bool {
    path.strip_prefix(PASSPORT).is_some_and(|rest| !matches!(rest, ".error" | ".erc8004" | ".agentVersion"))
}

const DIGEST: &str = "context.args.bodyDigest";
const OVERSIZED: &str = "context.args.bodyOversized";
