//! A receipt as one event for Splunk's HTTP Event Collector.

use serde_json::Value;

use super::Reply;
use crate::door::config::Splunk;
use crate::door::json::{Json, object};
use crate::door::log::merkle::Inclusion;
use crate::door::receipt::{ExecutionStatus, Provenance, Receipt};
use crate::time::Time;

pub const PATHS: &[&str] = &[
    "services/collector/event",
    "services/collector/event/1.0",
    "services/collector/raw",
    "services/collector/raw/1.0",
    "services/collector",
];

pub fn event(config: &Splunk, receipt: &Receipt, inclusion: &Inclusion, arrived: Time) -> Json {
    let reason = [receipt.execution.reason, receipt.execution.error].into_iter().find(|reason| !reason.is_null());
    let event = object! {
        "receipt_id": receipt.id.clone(),
        "issuer_kind": receipt.issuer.kind.clone(),
        "issuer_keyid": receipt.issuer.keyid.clone(),
        "tool": receipt.route.clone(),
        "upstream": Json::Null,
        "agent": receipt.agent.id.clone(),
        "agent_provenance": receipt.agent.provenance.map(Provenance::as_str),
        "principal": receipt.principal.id.clone(),
        "status": receipt.execution.status.map(ExecutionStatus::as_str),
        "reason": reason.map(|reason| reason.as_str().unwrap_or("(withheld under the capture rule)")),
        "policy_decision": receipt.policy.and_then(|policy| policy.decision()),
        "policy_digest": receipt.policy.map(|policy| policy.digest.clone()),
        "policy_reasons": receipt.policy.map(|policy| policy.reasons.clone()),
        "args_digest": receipt.args_digest.clone(),
        "log_leaf_index": inclusion.leaf_index,
        "log_tree_size": inclusion.tree_size,
        "authorization_leaf_index": receipt.authorization_leaf().cloned(),
        "consumed_count": 0,
        "model": Json::Null,
        "session": Json::Null,
    };
    let time = arrived.unix_millis() as f64 / 1000.0;
    object! { "time": time, "source": &config.source, "sourcetype": &config.sourcetype, "event": event }
        .with("index", config.index.as_ref())
        .with("host", config.host.as_ref())
}

/// Splunk answers `{"text": …, "code": …}`. Codes 24 and 25 take the event, and warn that its queues are filling.
pub(super) fn reply(body: &Value) -> Reply {
    let Some(code) = body["code"].as_i64().filter(|code| *code != 0) else { return Reply::default() };
    let fix = match code {
        1 | 22 => Some("enable the token in Splunk"),
        2..=4 | 21 => Some("put the collector's token alone, without `Splunk`, in the variable that `tokenEnv` names"),
        7 => Some("set `index` to one that the token may write to, or leave it out"),
        9 => Some("Splunk is overloaded, so check its queues"),
        10 | 11 => Some("turn off indexer acknowledgment for the token"),
        16 => Some("take the token out of `url`"),
        _ => None,
    };
    let text = body["text"].as_str().unwrap_or_default().into();
    Reply { is_rejection: !matches!(code, 24 | 25), code: Some(code), text, fix }
}
