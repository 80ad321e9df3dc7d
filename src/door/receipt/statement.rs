//! The in-toto statements: an authorization, made before the relay, and the receipt, which adds what happened.

use super::capture::{Capture, Side};
use super::view::{self, ExecutionStatus, Receipt};
use crate::door::args::{Args, Hidden};
use crate::door::arrival::{Arrival, Class};
use crate::door::dsse::Envelope;
use crate::door::grant::Chain;
use crate::door::json::{Json, object};
use crate::door::keys::SigningKey;
use crate::door::log::Bundle;
use crate::time::Time;

pub const PAYLOAD_TYPE: &str = "application/vnd.in-toto+json";
pub const RECEIPT_TYPE: &str = "https://agent-custody.dev/receipt/v0.2";
pub const AUTHORIZATION_TYPE: &str = "https://agent-custody.dev/authorization/v0.1";
/// What every release of upstream's door calls itself in a receipt.
pub const ISSUER_VERSION: &str = "0.1.0";

/// A request that has been decided, with nothing withheld yet.
pub struct Draft<'a> {
    /// A UUID. It names the receipt's files.
    pub id: &'a str,
    /// When the request arrived.
    pub timestamp: Time,
    pub arrival: &'a Arrival,
    /// The grant that made it verified.
    pub chain: Option<&'a Chain>,
    pub args: Args,
    pub ruling: Ruling<'a>,
}

/// How a stream went, beyond its answer.
pub struct Streamed {
    pub ended: &'static str,
    /// Of what the client sent.
    pub request_bytes: u64,
    pub request_digest: String,
}

pub struct Ruling<'a> {
    pub is_allowed: bool,
    pub reasons: Vec<String>,
    pub errors: Vec<String>,
    pub policy_digest: &'a str,
    /// False in observe mode.
    pub is_enforced: bool,
}

#[derive(Debug, Clone)]
pub enum Execution {
    /// Recorded as `executed`, or as `failed` from status 500 on.
    Answered(OriginAnswer),
    Denied(String),
    /// Allowed, and yet not relayed.
    Withheld(String),
    /// Relayed, or tried, with no answer.
    Error(String),
}

#[derive(Debug, Clone)]
pub struct OriginAnswer {
    pub status: u16,
    pub content_type: Option<String>,
    pub body_bytes: u64,
    /// SHA-256 in hex; `None` for a body above the limit.
    pub body_digest: Option<String>,
}

impl Draft<'_> {
    /// The predicate of the authorization, which the receipt's extends.
    pub(super) fn into_predicate(self, issuer: Json, capture: &mut Capture) -> Json {
        let Self { id, timestamp, arrival, chain, args, ruling } = self;
        let is_partial = args.hidden_body == Some(Hidden::Partial);
        let mut args = args.json;
        let args_digest = capture.side_with_digest(Side::Args, &mut args);
        let (principal, provenance) = match chain {
            Some(Chain { grant, principal_keyid, .. }) => {
                (object! { "id": &grant.principal, "keyid": principal_keyid, "provenance": "attested" }, "attested")
            }
            // Verified with no grant means that the door saw the agent's own signature.
            None => (nobody(), if arrival.class == Class::Verified { "observed" } else { "claimed" }),
        };
        let predicate = object! {
            "agent": object! { "id": &arrival.subject, "provenance": provenance },
            "facts": object! { "arrival": fact(arrival, capture) },
            "issuer": issuer,
            "policy": ruling.into_json(capture),
            "principal": principal,
            "receiptId": id,
            "request": object! { "args": args, "argsDigest": args_digest, "provenance": "claimed" }
                .with("bodyPartial", is_partial.then_some(true)),
            "timestamp": timestamp.to_string(),
            "tool": object! { "name": &arrival.route, "provenance": "observed" },
        };
        let delegation = chain.map(|chain| object! { "envelope": chain.envelope.clone(), "provenance": "attested" });
        predicate.with("delegation", delegation).with("capture", capture.note())
    }
}

impl Ruling<'_> {
    fn into_json(self, capture: &mut Capture) -> Json {
        let errors =
            if self.errors.is_empty() { self.errors.into() } else { capture.value(&["policy", "errors"], self.errors) };
        let policy = object! {
            "decision": view::decision(self.is_allowed),
            "errors": errors,
            "policyDigest": self.policy_digest,
            "provenance": "observed",
            "reasons": self.reasons,
        };
        policy.with("enforced", (!self.is_enforced).then_some(false))
    }
}

impl Execution {
    pub fn status(&self) -> ExecutionStatus {
        match self {
            Self::Answered(answer) if answer.status < 500 => ExecutionStatus::Executed,
            Self::Answered(_) => ExecutionStatus::Failed,
            Self::Denied(_) => ExecutionStatus::Denied,
            Self::Withheld(_) => ExecutionStatus::Withheld,
            Self::Error(_) => ExecutionStatus::Error,
        }
    }

    /// Makes the receipt's predicate from the authorization's.
    pub(super) fn complete(
        self,
        predicate: Json,
        authorization: Option<&Bundle>,
        streamed: Option<Streamed>,
        capture: &mut Capture,
    ) -> Json {
        let status = self.status().as_str();
        let execution = match self {
            Self::Denied(reason) | Self::Withheld(reason) => {
                object! { "status": status, "reason": capture.value(&["execution", "reason"], reason) }
            }
            Self::Error(error) => object! { "status": status, "error": capture.value(&["execution", "error"], error) },
            Self::Answered(answer) => answer.into_json(status, capture),
        };
        let stream = streamed.map(|streamed| {
            let digest = capture.value(&["execution", "stream", "requestDigest"], streamed.request_digest);
            object! { "ended": streamed.ended, "requestBytes": streamed.request_bytes, "requestDigest": digest }
        });
        predicate
            .with("execution", Some(execution.with("stream", stream).with("provenance", Some("observed"))))
            .with("authorization", authorization.map(Bundle::to_json))
            .with("model", Some(nobody()))
            .with("session", Some(nobody().with("toolUseId", Some(Json::Null))))
            .with("capture", capture.note())
    }
}

impl OriginAnswer {
    fn into_json(self, status: &str, capture: &mut Capture) -> Json {
        let mut result = object! { "bodyBytes": self.body_bytes, "status": self.status }
            .with("contentType", self.content_type)
            .with("bodyOversized", self.body_digest.is_none().then_some(true))
            .with("bodyDigest", self.body_digest);
        let digest = capture.side_with_digest(Side::Result, &mut result);
        object! { "result": result, "resultDigest": digest, "status": status }
    }
}

/// Wraps a predicate in its statement, signs that, and gives the predicate back.
pub(super) fn sign(predicate_type: &str, predicate: Json, key: &SigningKey) -> (Envelope, Json) {
    let receipt = Receipt::new(&predicate);
    let [route, id] = [receipt.route, receipt.id].map(|text| text.as_str().unwrap_or_default());
    let digest = object! { "sha256": receipt.args_digest.clone() };
    let subject = object! { "digest": digest, "name": format!("tool-call:{route}:{id}") };
    let mut statement = object! {
        "_type": "https://in-toto.io/Statement/v1",
        "predicate": predicate,
        "predicateType": predicate_type,
        "subject": vec![subject],
    };
    let envelope = Envelope::sign(PAYLOAD_TYPE, &statement, key);
    (envelope, statement.get_mut("predicate").map(std::mem::take).unwrap_or_default())
}

fn fact(arrival: &Arrival, capture: &mut Capture) -> Json {
    let mut value = Json::of(arrival);
    let digest = value.digest();
    capture.side(Side::Facts, &mut value);
    object! {
        "args": object! {},
        "provenance": "observed",
        "resultDigest": capture.value(&["facts", "arrival", "resultDigest"], digest),
        "tool": "door.arrival",
        "value": value,
    }
}

fn nobody() -> Json {
    object! { "id": Json::Null, "provenance": "claimed" }
}
