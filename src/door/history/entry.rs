//! What a leaf of the log says. Nothing here checks a signature.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::door::arrival::{Class, UNKNOWN};
use crate::door::dsse;
use crate::door::json::Json;
use crate::door::keys::VerifyingKey;
use crate::door::log::Line;
use crate::door::log::merkle::Hash;
use crate::door::receipt::{AUTHORIZATION_TYPE, ExecutionStatus, Provenance, RECEIPT_TYPE, Receipt};
use crate::time::Time;

pub struct Entry {
    pub index: u64,
    pub hash: Hash,
    pub content: Content,
}

pub enum Content {
    Statement(Statement),
    /// The log has only its hash, and no folder has its file.
    Hash,
    Pruned,
    /// A leaf that no door makes.
    Other,
    /// A line that is no leaf.
    Damaged,
}

/// A receipt or an authorization.
pub struct Statement {
    pub id: Uuid,
    /// When its request arrived.
    pub time: Time,
    pub is_authorization: bool,
    pub envelope: Json,
    pub predicate: Json,
}

/// A receipt in brief. What its capture rule withholds is null.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Row {
    pub id: Uuid,
    pub timestamp: Time,
    pub agent: String,
    pub class: Class,
    pub principal: Option<String>,
    pub remote: Option<String>,
    pub route: String,
    pub method: Option<String>,
    pub path: Option<String>,
    pub decision: Option<String>,
    pub enforced: bool,
    pub execution: Option<String>,
    /// The origin's.
    pub status: Option<u64>,
    pub leaf_index: u64,
    pub door_keyid: Option<String>,
}

impl Entry {
    pub(super) fn new(index: u64, line: Option<Line>) -> Self {
        let hash = line.as_ref().map(Line::hash).unwrap_or_default();
        let content = match line {
            Some(Line::Leaf(leaf)) => {
                Json::parse(leaf).ok().and_then(Statement::new).map_or(Content::Other, Content::Statement)
            }
            Some(Line::Hash(_)) => Content::Hash,
            Some(Line::Pruned(_)) => Content::Pruned,
            None => Content::Damaged,
        };
        Self { index, hash, content }
    }
}

impl Statement {
    pub fn new(envelope: Json) -> Option<Self> {
        let mut payload = dsse::unverified_payload(&envelope)?;
        let is_authorization = payload["predicateType"] == AUTHORIZATION_TYPE;
        let is_known = is_authorization || payload["predicateType"] == RECEIPT_TYPE;
        let predicate = payload.get_mut("predicate").filter(|_| is_known).map(std::mem::take)?;
        let id = predicate["receiptId"].as_str()?.parse::<uuid::fmt::Hyphenated>().ok()?.into_uuid();
        Some(Self { id, time: predicate["timestamp"].as_str()?.parse().ok()?, is_authorization, envelope, predicate })
    }

    pub fn view(&self) -> Receipt<'_> {
        Receipt::new(&self.predicate)
    }

    /// Whether it says that one of these keys signed it.
    pub(super) fn is_by(&self, keys: &[VerifyingKey]) -> bool {
        let signatures = self.envelope["signatures"].as_array().unwrap_or_default();
        let named = signatures.iter().map(|signature| &signature["keyid"]).chain([&self.predicate["issuer"]["keyid"]]);
        named.into_iter().any(|keyid| keys.iter().any(|key| *keyid == key.keyid()))
    }
}

impl Row {
    pub fn new(leaf_index: u64, statement: &Statement) -> Self {
        let receipt = statement.view();
        let text = |json: &Json| json.as_str().map(String::from);
        let shown = |key| text(&receipt.args[key]).or_else(|| text(&receipt.arrival[key]));
        let agent = text(receipt.agent.id).unwrap_or(UNKNOWN.into());
        let class = match receipt.agent.provenance {
            Some(Provenance::Attested | Provenance::Observed) => Class::Verified,
            _ if agent == UNKNOWN && receipt.arrival["class"] != "claimed" => Class::Unknown,
            _ => Class::Claimed,
        };
        Self {
            id: statement.id,
            timestamp: statement.time,
            agent,
            class,
            principal: text(receipt.principal.id),
            remote: text(&receipt.arrival["remote"]),
            route: text(receipt.route).unwrap_or_default(),
            method: shown("method"),
            path: shown("path"),
            decision: receipt.policy.and_then(|policy| policy.decision()).map(String::from),
            enforced: receipt.policy.is_none_or(|policy| policy.is_enforced),
            execution: receipt.execution.status.map(ExecutionStatus::as_str).map(String::from),
            status: receipt.execution.result["status"].as_u64(),
            leaf_index,
            door_keyid: text(receipt.issuer.keyid),
        }
    }

    pub fn is_denied(&self) -> bool {
        self.decision.as_deref() == Some("deny")
    }
}

/// Enough of a leaf's hash to tell it from the others of one log.
pub(super) fn fingerprint(hash: &Hash) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|at| hash[at]))
}
