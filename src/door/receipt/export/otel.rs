//! A receipt as one span of OTLP's JSON. The trace id is the receipt's, so a span leads to its evidence.

use serde_json::Value;

use super::Reply;
use crate::door::config::Otel;
use crate::door::json::{Json, object};
use crate::door::log::merkle::Inclusion;
use crate::door::receipt::{Executed, ExecutionStatus, Provenance, Receipt};
use crate::time::Time;

pub const PATHS: &[&str] = &["v1/traces", "v1/logs", "v1/metrics"];
const CLIENT_SPAN: u16 = 3;

pub fn traces(config: &Otel, receipt: &Receipt, inclusion: &Inclusion, arrived: Time) -> Json {
    let trace_id = receipt.id.as_str().unwrap_or_default().replace('-', "");
    let nanoseconds = |time: Time| format!("{}000000", time.unix_millis());
    let span = object! {
        "traceId": &trace_id,
        "spanId": trace_id.get(..16),
        "name": receipt.route.clone(),
        "kind": CLIENT_SPAN,
        "startTimeUnixNano": nanoseconds(arrived),
        "endTimeUnixNano": nanoseconds(Time::now().max(arrived)),
        "attributes": attributes(receipt, inclusion),
        "status": status(&receipt.execution),
    };
    let scope = object! { "name": "agent-custody", "version": receipt.issuer.version.clone() };
    let service = object! { "key": "service.name", "value": object! { "stringValue": &config.service_name } };
    let spans = object! {
        "resource": object! { "attributes": vec![service] },
        "scopeSpans": vec![object! { "scope": scope, "spans": vec![span] }],
    };
    object! { "resourceSpans": vec![spans] }
}

/// A 200 may hold `partialSuccess`, which is only a warning if it rejects nothing. An error holds a `message`.
pub(super) fn reply(body: &Value) -> Reply {
    // Protobuf's JSON has two spellings of a name, and writes a count as a string or as a number.
    let partial = body.get("partialSuccess").unwrap_or(&body["partial_success"]);
    let rejected = partial.get("rejectedSpans").unwrap_or(&partial["rejected_spans"]);
    let count = rejected.as_f64().or_else(|| rejected.as_str()?.parse().ok());
    let warning = partial.get("errorMessage").unwrap_or(&partial["error_message"]);
    let text = warning.as_str().or(body["message"].as_str().filter(|_| body["code"].as_i64() != Some(0)));
    Reply {
        is_rejection: count.is_some_and(|count| count > 0.0),
        text: text.unwrap_or_default().into(),
        ..Reply::default()
    }
}

fn attributes(receipt: &Receipt, inclusion: &Inclusion) -> Vec<Json> {
    let all = [
        ("receipt_id", receipt.id),
        ("issuer.kind", receipt.issuer.kind),
        ("issuer.keyid", receipt.issuer.keyid),
        ("tool", receipt.route),
        ("agent", receipt.agent.id),
        ("agent.provenance", &receipt.agent.provenance.map(Provenance::as_str).into()),
        ("principal", receipt.principal.id),
        ("execution.status", &receipt.execution.status.map(ExecutionStatus::as_str).into()),
        ("policy.decision", &receipt.policy.and_then(|policy| policy.decision()).into()),
        ("policy.digest", &receipt.policy.map(|policy| policy.digest.clone()).into()),
        ("log.leaf_index", &inclusion.leaf_index.into()),
        ("log.tree_size", &inclusion.tree_size.into()),
        ("authorization.leaf_index", &receipt.authorization_leaf().cloned().into()),
        ("consumed.count", &0.into()),
    ];
    let attribute = |(name, value): (&str, &Json)| {
        let value = match value {
            Json::String(_) => object! { "stringValue": value.clone() },
            Json::Number(_) => object! { "intValue": value.canonical() },
            _ => return None,
        };
        Some(object! { "key": format!("agent_custody.{name}"), "value": value })
    };
    all.into_iter().filter_map(attribute).collect()
}

/// A refusal is the door working, not an error.
fn status(execution: &Executed) -> Json {
    let message = match execution.status {
        Some(ExecutionStatus::Failed) => "the upstream reported failure",
        Some(ExecutionStatus::Error) => {
            execution.error.as_str().unwrap_or("the upstream reported an error (withheld under the capture rule)")
        }
        _ => return object! { "code": 1 },
    };
    object! { "code": 2, "message": message }
}
