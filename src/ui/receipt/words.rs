//! A receipt in words: who came, what was decided and why, and what the origin did.

use crate::door::dsse;
use crate::door::grant::{Grant, MAX_LINKS};
use crate::door::json::Json;
use crate::door::receipt::restore::{Part, Restored, State, dotted};
use crate::door::receipt::{Decided, ExecutionStatus, Provenance, Receipt};
use crate::ui::Page;

const WITHHELD: &str = "(withheld)";

pub fn describe(page: &mut Page, restored: &Restored) {
    let receipt = &restored.view();
    let Receipt { args, arrival, .. } = *receipt;
    let query = args.get("query").filter(|query| query.as_object().is_none_or(|members| !members.is_empty()));
    let challenge =
        arrival.get("challenge").map(|found| format!("{} ({})", text(&found["outcome"]), text(&found["provider"])));
    page.field("Receipt", format!("{}, at {}", text(receipt.id), text(receipt.timestamp)))
        .field("Who", one_line(who(receipt)))
        .optional("From", arrival.get("remote").map(text))
        .optional("Grant", grant(receipt).map(one_line))
        .optional("Challenge", challenge)
        .field("Request", one_line(format!("{}, on route {}", request(receipt), text(receipt.route))))
        .optional("Query", query)
        .optional("Body", args.get("body").map(Json::canonical).or_else(|| body_size(args)))
        .optional("Decision", receipt.policy.and_then(decision).map(one_line))
        .field("Origin", one_line(outcome(receipt)));
    if let stream @ Json::Object(_) = receipt.execution.stream {
        page.field("Stream", format!("{}; the client sent {} bytes", text(&stream["ended"]), stream["requestBytes"]));
    }
    if let Some(leaf) = receipt.authorization_leaf() {
        page.field("Authorized", format!("in the log before the relay, as leaf {leaf}"));
    }
    for part in &restored.withheld {
        page.field("Withheld", format!("{}, {}", dotted(&part.path()), state(part)));
    }
}

/// For a list of receipts.
pub fn gist(receipt: &Receipt) -> String {
    let status = receipt.execution.result.get("status").map(|status| format!(" {status}")).unwrap_or_default();
    format!(
        "{} by {}: {}{status}",
        request(receipt),
        agent(receipt),
        receipt.execution.status.map_or("", ExecutionStatus::as_str)
    )
}

fn request(receipt: &Receipt) -> String {
    let Receipt { args, arrival, .. } = *receipt;
    let shown = |key: &str| args.get(key).or(arrival.get(key)).map(text);
    match (shown("method"), shown("path")) {
        (None, None) => WITHHELD.into(),
        (method, path) => [method, path].map(|part| part.unwrap_or(WITHHELD.into())).join(" "),
    }
}

/// A name that nothing proved is in quotes, so that it cannot pass for one that was.
fn agent(receipt: &Receipt) -> String {
    let agent = receipt.agent;
    match agent.provenance {
        Some(Provenance::Attested | Provenance::Observed) => text(agent.id),
        _ if *agent.id == "unknown" => "an unknown caller".into(),
        _ => format!("a caller claiming to be {}", agent.id),
    }
}

fn who(receipt: &Receipt) -> String {
    match receipt.agent.provenance {
        Some(Provenance::Attested) => {
            format!("{}, verified by a grant from {}", agent(receipt), text(receipt.principal.id))
        }
        Some(Provenance::Observed) => format!("{}, verified by its signature", agent(receipt)),
        _ => agent(receipt),
    }
}

fn grant(receipt: &Receipt) -> Option<String> {
    let Some(grant) = receipt.grant.and_then(Grant::unverified) else {
        let arrival = receipt.arrival;
        return arrival.get("grantError").map(|why| format!("{}: {}", text(&arrival["grant"]), text(why)));
    };
    let parent = |link: &Grant| Grant::unverified(link.parent.as_ref()?);
    let givers = std::iter::successors(parent(&grant), parent).take(MAX_LINKS);
    let through: String = givers.map(|giver| format!(", passed on by {}", giver.agent)).collect();
    Some(format!("{}, until {}{through}", grant.scopes.join(", "), grant.expires_at))
}

fn body_size(args: &Json) -> Option<String> {
    let bytes = args["bodyBytes"].as_u64().filter(|bytes| *bytes > 0)?;
    Some(if args.get("bodyOversized").is_some() {
        format!("{bytes} bytes or more, above the limit")
    } else {
        format!("{bytes} bytes")
    })
}

fn decision(policy: Decided) -> Option<String> {
    let reasons = policy.reasons.as_array()?.iter().map(text).collect::<Vec<_>>().join(", ");
    let errors = policy.errors.as_strings().map_or(WITHHELD.into(), |errors| errors.join("; "));
    let why = match policy.is_allowed? {
        true => format!("allowed by {reasons}"),
        _ if !errors.is_empty() => format!("denied, because the policy met an error: {errors}"),
        _ if reasons.is_empty() => "denied, because no permit matched".into(),
        _ => format!("denied by {reasons}"),
    };
    let mode = if policy.is_enforced { "" } else { ", not enforced (observe mode)" };
    Some(format!("{why}{mode}; policy {}", dsse::short(policy.digest.as_str()?)))
}

fn outcome(receipt: &Receipt) -> String {
    let execution = receipt.execution;
    let result = execution.result;
    match execution.status {
        Some(ExecutionStatus::Denied) => "never saw the request".into(),
        Some(ExecutionStatus::Withheld) if receipt.issuer.is_authz => {
            format!("is behind a proxy, which the door only answered: {}", text(execution.reason))
        }
        Some(ExecutionStatus::Withheld) => format!("never saw the request: {}", text(execution.reason)),
        Some(ExecutionStatus::Error) => format!("gave no answer: {}", text(execution.error)),
        status => {
            let facts = [
                result.get("status").map(|code| format!("HTTP {code}")),
                result.get("contentType").map(text),
                body_size(result),
            ];
            let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
            let verb = if status == Some(ExecutionStatus::Failed) { "failed" } else { "answered" };
            format!("{verb}: {}", if facts.is_empty() { WITHHELD } else { &facts })
        }
    }
}

fn state(part: &Part) -> String {
    match &part.state {
        State::Closed(commitment) => match commitment.keyid() {
            Some(keyid) => format!("encrypted, and opens only with capture key {}", dsse::short(&keyid)),
            None => "as a digest, which opens only with a disclosure".into(),
        },
        State::Disclosed(_) => "opened by the disclosure".into(),
        State::Decrypted(_) => "opened with the capture key".into(),
        State::Broken(why) => format!("broken: {why}"),
    }
}

/// Where a receipt has a string, an object is a commitment.
fn text(value: &Json) -> String {
    match value {
        Json::String(text) => text.lossy().into(),
        Json::Object(_) => WITHHELD.into(),
        other => other.canonical(),
    }
}

/// A path may hold a line feed, after which a client's text could pose as ours.
fn one_line(text: String) -> String {
    crate::ui::inert(&text).into()
}
