//! Whether what a receipt says holds together: its issuer, its grant, its digests and its decision.

use indexmap::IndexSet;

use super::{Name, Report};
use crate::door::dsse;
use crate::door::grant::Chain;
use crate::door::json::Json;
use crate::door::keys::VerifyingKey;
use crate::door::receipt::restore::{Restored, dotted};
use crate::door::receipt::{ExecutionStatus, Provenance, Receipt};

const ISSUER_KINDS: [&str; 5] = ["gateway", "sdk", "door", "egress", "guardian"];
const ARGS: [&str; 2] = ["request", "args"];
const RESULT: [&str; 2] = ["execution", "result"];
const FACT_PARTS: [&str; 2] = ["value", "args"];

pub fn issuer(report: &mut Report, receipt: &Receipt, signer: &str) {
    let (kind, keyid) = (receipt.issuer.kind, receipt.issuer.keyid);
    report.require(Name::IssuerKind, ISSUER_KINDS.iter().any(|known| kind == known), || format!("it is {kind}"));
    report.require(Name::IssuerKeyid, *keyid == signer, || {
        format!("it names {keyid}, and {} signed", dsse::short(signer))
    });
    if receipt.is_from_a_door() {
        report.require(Name::HasPolicy, receipt.policy.is_some(), || "its policy is null".into());
    }
}

pub fn principal(report: &mut Report, receipt: &Receipt, trusted: &[VerifyingKey]) {
    let principal = receipt.principal;
    let Some(envelope) = receipt.grant else {
        let provenance = Json::from(principal.provenance.map(Provenance::as_str));
        return report.require(Name::ClaimedPrincipal, principal.provenance == Some(Provenance::Claimed), || {
            format!("it is {provenance}, with no grant")
        });
    };
    let verified = Chain::verify(envelope, trusted);
    let outcome = verified.as_ref().map(drop).map_err(String::clone);
    let chain = report.check(Name::Grant, verified);
    if dsse::unverified_payload(envelope).is_some_and(|payload| payload.get("parent").is_some()) {
        report.check(Name::GrantChain, outcome);
    }
    let Some(Chain { grant, principal_keyid, .. }) = chain else { return };
    let is_bound = *principal.id == grant.principal.as_str()
        && principal.provenance == Some(Provenance::Attested)
        && *principal.keyid == principal_keyid.as_str()
        && *receipt.agent.id == grant.agent.as_str();
    report.require(Name::GrantBinding, is_bound, || {
        format!("the grant is from {} (key {}) to {}", grant.principal, dsse::short(&principal_keyid), grant.agent)
    });
    let (time, route) = (receipt.timestamp, receipt.route);
    let is_in_window = receipt.time().is_some_and(|time| grant.is_valid_at(time));
    report.require(Name::GrantWindow, is_in_window || !receipt.has_run(), || {
        format!("it ran at {time}, and the grant holds from {} to {}", grant.issued_at, grant.expires_at)
    });
    let is_in_scope = route.as_str().is_some_and(|route| grant.covers(route));
    report.require(Name::GrantScope, is_in_scope || !receipt.has_run(), || {
        format!("it ran {route}, and the grant covers {}", grant.scopes.join(", "))
    });
}

pub fn values(report: &mut Report, statement: &Json, receipt: &Receipt, restored: &Restored) {
    let args_digest = receipt.args_digest;
    let subject = statement["subject"].as_array().and_then(<[_]>::first);
    let args = match subject {
        Some(subject) if subject["digest"]["sha256"] == *args_digest => restored.has_digest(&ARGS, args_digest),
        _ => Err("the statement's subject carries another digest".into()),
    };
    report.check(Name::ArgsDigest, args);
    let (mut facts, mut others) = (IndexSet::new(), Vec::new());
    for part in &restored.withheld {
        match part.path()[..] {
            ["request", "args", ..] => {}
            ["execution", "result", ..] if receipt.has_run() => {}
            ["facts", name, kind, ..] if let Some(kind) = FACT_PARTS.into_iter().find(|known| *known == kind) => {
                facts.insert((name, kind));
            }
            _ => others.push(part),
        }
    }
    for (name, part) in facts {
        report.check(Name::Fact { name: name.into(), part }, restored.holds(&["facts", name, part]));
    }
    if receipt.has_run() {
        report.check(Name::ResultDigest, restored.has_digest(&RESULT, receipt.execution.result_digest));
    }
    for part in others {
        report.check(Name::Withheld(dotted(&part.path())), part.holds());
    }
}

pub fn decision(report: &mut Report, receipt: &Receipt) {
    let Some(policy) = receipt.policy else { return };
    let status = receipt.execution.status;
    report.require(Name::Consistency, (status == Some(ExecutionStatus::Denied)) != policy.lets_through(), || {
        let [decision, status] = [policy.decision(), status.map(ExecutionStatus::as_str)].map(Json::from);
        format!("the decision is {decision}, and the status is {status}")
    });
    if receipt.issuer.is_authz {
        let due = if policy.lets_through() { ExecutionStatus::Withheld } else { ExecutionStatus::Denied };
        report.require(Name::RelayedNothing, status == Some(due), || {
            format!(
                "its status is {}, where a door that only answers a proxy records \"{}\"",
                Json::from(status.map(ExecutionStatus::as_str)),
                due.as_str()
            )
        });
    }
    let has_no_errors = policy.errors.as_array().is_some_and(<[_]>::is_empty);
    report.require(Name::NoErrorsOnAllow, policy.is_allowed != Some(true) || has_no_errors, || {
        "it allows in spite of errors, and a door denies on any error".into()
    });
}
