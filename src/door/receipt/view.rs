//! What a receipt says, by name. This is the one place that knows where in the predicate each thing stands.
//!
//! A value is [`Json`] where a capture rule may have put a commitment in its place, or where a verifier must be able
//! to quote a wrong one. What is absent is null.

use crate::door::json::Json;
use crate::time::Time;

/// The predicate of a receipt or of an authorization.
#[derive(Clone, Copy)]
pub struct Receipt<'a> {
    pub id: &'a Json,
    pub timestamp: &'a Json,
    pub route: &'a Json,
    pub issuer: Signer<'a>,
    pub agent: Party<'a>,
    pub principal: Party<'a>,
    /// The envelope of the grant that the agent came with.
    pub grant: Option<&'a Json>,
    pub args: &'a Json,
    pub args_digest: &'a Json,
    /// The door refused it before its body had come, so the arguments have only the body's start.
    pub is_body_partial: bool,
    pub arrival: &'a Json,
    /// `None` from an issuer that has no policy.
    pub policy: Option<Decided<'a>>,
    pub execution: Executed<'a>,
    /// The bundle that the log took before the relay.
    pub authorization: Option<&'a Json>,
    /// The paths that the capture rule withheld.
    pub withheld: &'a [Json],
}

#[derive(Clone, Copy)]
pub struct Signer<'a> {
    pub kind: &'a Json,
    pub keyid: &'a Json,
    pub version: &'a Json,
    pub is_authz: bool,
    /// Names its receipts folder, among doors that share a log.
    pub instance: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub struct Party<'a> {
    pub id: &'a Json,
    pub keyid: &'a Json,
    pub provenance: Option<Provenance>,
}

/// How the issuer knows a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Provenance {
    /// By a grant.
    Attested,
    /// By the agent's own signature.
    Observed,
    Claimed,
}

#[derive(Clone, Copy)]
pub struct Decided<'a> {
    /// `None` when the decision is neither "allow" nor "deny".
    pub is_allowed: Option<bool>,
    /// False in observe mode.
    pub is_enforced: bool,
    pub reasons: &'a Json,
    pub errors: &'a Json,
    pub digest: &'a Json,
}

#[derive(Clone, Copy)]
pub struct Executed<'a> {
    /// `None` in an authorization.
    pub status: Option<ExecutionStatus>,
    pub reason: &'a Json,
    pub error: &'a Json,
    pub result: &'a Json,
    pub result_digest: &'a Json,
    /// How a stream ended, and what its client sent.
    pub stream: &'a Json,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ExecutionStatus {
    Executed,
    /// The origin answered with a status from 500 on.
    Failed,
    Denied,
    Withheld,
    Error,
}

impl<'a> Receipt<'a> {
    pub fn new(predicate: &'a Json) -> Self {
        let party = |party: &'a Json| Party {
            id: &party["id"],
            keyid: &party["keyid"],
            provenance: Provenance::ALL.into_iter().find(|known| party["provenance"] == known.as_str()),
        };
        let decided = |policy: &'a Json| Decided {
            is_allowed: [true, false].into_iter().find(|is_allowed| policy["decision"] == decision(*is_allowed)),
            is_enforced: policy["enforced"] != Json::Bool(false),
            reasons: &policy["reasons"],
            errors: &policy["errors"],
            digest: &policy["policyDigest"],
        };
        let issuer = &predicate["issuer"];
        let execution = &predicate["execution"];
        Self {
            id: &predicate["receiptId"],
            timestamp: &predicate["timestamp"],
            route: &predicate["tool"]["name"],
            issuer: Signer {
                kind: &issuer["kind"],
                keyid: &issuer["keyid"],
                version: &issuer["version"],
                is_authz: issuer["framework"] == "authz",
                instance: issuer["instance"].as_str(),
            },
            agent: party(&predicate["agent"]),
            principal: party(&predicate["principal"]),
            grant: predicate["delegation"].get("envelope"),
            args: &predicate["request"]["args"],
            args_digest: &predicate["request"]["argsDigest"],
            is_body_partial: predicate["request"].get("bodyPartial").is_some(),
            arrival: &predicate["facts"]["arrival"]["value"],
            policy: predicate.get("policy").filter(|policy| !policy.is_null()).map(decided),
            execution: Executed {
                status: ExecutionStatus::ALL.into_iter().find(|known| execution["status"] == known.as_str()),
                reason: &execution["reason"],
                error: &execution["error"],
                result: &execution["result"],
                result_digest: &execution["resultDigest"],
                stream: &execution["stream"],
            },
            authorization: predicate.get("authorization"),
            withheld: predicate["capture"]["withheld"].as_array().unwrap_or_default(),
        }
    }

    pub fn time(&self) -> Option<Time> {
        self.timestamp.as_str()?.parse().ok()
    }

    pub fn is_from_a_door(&self) -> bool {
        *self.issuer.kind == "door"
    }

    /// Whether the origin answered.
    pub fn has_run(&self) -> bool {
        matches!(self.execution.status, Some(ExecutionStatus::Executed | ExecutionStatus::Failed))
    }

    pub fn authorization_leaf(&self) -> Option<&'a Json> {
        Some(&self.authorization?["inclusion"]["leafIndex"])
    }
}

impl Provenance {
    const ALL: [Self; 3] = [Self::Attested, Self::Observed, Self::Claimed];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Attested => "attested",
            Self::Observed => "observed",
            Self::Claimed => "claimed",
        }
    }
}

impl Decided<'_> {
    pub fn decision(&self) -> Option<&'static str> {
        self.is_allowed.map(decision)
    }

    /// An allow, or a denial in observe mode.
    pub fn lets_through(&self) -> bool {
        self.is_allowed.is_some_and(|is_allowed| is_allowed || !self.is_enforced)
    }
}

impl ExecutionStatus {
    pub const ALL: [Self; 5] = [Self::Executed, Self::Failed, Self::Denied, Self::Withheld, Self::Error];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Executed => "executed",
            Self::Failed => "failed",
            Self::Denied => "denied",
            Self::Withheld => "withheld",
            Self::Error => "error",
        }
    }
}

pub fn decision(is_allowed: bool) -> &'static str {
    if is_allowed { "allow" } else { "deny" }
}
