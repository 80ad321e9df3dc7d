//! A receipt as one event for Splunk's HTTP Event Collector.

use crate::door::config::Splunk;
use crate::door::json::{Json, object};
use crate::door::log::merkle::Inclusion;
use crate::door::receipt::{ExecutionStatus, Provenance, Receipt};
use crate::time::Time;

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
