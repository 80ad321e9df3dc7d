//! What a draft policy would have decided about a past request, as far as its receipt shows.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::entry::Statement;
use crate::door::args::{self, Args, MAX_JSON_BYTES, OF_THE_BODY};
use crate::door::arrival::UNKNOWN;
use crate::door::grant::Grant;
use crate::door::json::{Json, object};
use crate::door::keys::CaptureKey;
use crate::door::policy::{Gap, Gaps, Outlook, Policy, Question, Shape};
use crate::door::receipt::commitment::REST;
use crate::door::receipt::restore::Restored;
use crate::door::receipt::{Decided, Provenance, Receipt, decision};
use crate::time::Time;

pub struct Simulation<'a> {
    draft: &'a Policy,
    /// The door's present policy.
    live: Option<&'a Policy>,
    key: Option<&'a CaptureKey>,
    has_same_rules: Mutex<HashMap<String, bool>>,
}

/// A receipt that the draft decides otherwise, or may.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub receipt_id: Uuid,
    pub timestamp: Time,
    /// The route.
    pub tool: String,
    pub agent: String,
    pub previous: &'static str,
    /// `None` when it depends on what is withheld.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proposed: Option<&'static str>,
    /// The draft's, that decide it or leave it open.
    pub rules: Vec<String>,
    pub reason: String,
    /// Of one that is undecided: the policy that decided it had these very rules on its route.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub same_rules: bool,
}

/// The members of the arguments and of the arrival: their shapes, and whether every request has them.
const ARGS: [(&str, Shape, bool); 8] = [
    ("method", Shape::Text, true),
    ("path", Shape::Text, true),
    ("query", Shape::Record, true),
    ("headers", Shape::Record, true),
    ("body", Shape::Any, false),
    ("bodyBytes", Shape::Number, false),
    ("bodyDigest", Shape::Text, false),
    ("bodyOversized", Shape::Any, false),
];
const ARRIVAL: [(&str, Shape, bool); 15] = [
    ("class", Shape::Text, true),
    ("subject", Shape::Text, true),
    ("grant", Shape::Text, true),
    ("grantError", Shape::Text, false),
    ("signature", Shape::Any, true),
    ("signatureAgent", Shape::Text, false),
    ("signatureKeyid", Shape::Text, false),
    ("signatureError", Shape::Text, false),
    ("declared", Shape::Text, false),
    ("remote", Shape::Text, true),
    ("method", Shape::Text, true),
    ("path", Shape::Text, true),
    ("route", Shape::Text, true),
    ("rate", Shape::Record, true),
    ("challenge", Shape::Record, false),
];

impl<'a> Simulation<'a> {
    pub fn new(draft: &'a Policy, live: Option<&'a Policy>, key: Option<&'a CaptureKey>) -> Self {
        Self { draft, live, key, has_same_rules: Mutex::default() }
    }

    /// `None` when the draft decides as the door did.
    pub fn judge(&self, statement: &Statement) -> Option<Finding> {
        let opened = self.key.map(|key| Restored::new(&statement.predicate, None, Some(key)));
        let receipt = opened.as_ref().map_or_else(|| statement.view(), Restored::view);
        let was_allowed = receipt.policy.is_none_or(|policy| policy.is_allowed == Some(true));
        let errors = receipt.policy.map(|policy| policy.errors.as_strings());
        // Cedar could not take the request, whatever the rules.
        if errors.iter().flatten().flatten().any(|error| !error.starts_with("policy")) {
            return None;
        }
        let route = receipt.route.as_str().unwrap_or_default();
        let mut gaps = Gaps { all: Vec::new(), may_err: true };
        let args = Args { json: arguments(&receipt, &mut gaps), hidden_body: None };
        let has_unseen_values =
            !gaps.all.is_empty() || args.json.get("body").is_none() && args.json["bodyBytes"].as_u64() > Some(0);
        let is_verified = matches!(receipt.agent.provenance, Some(Provenance::Attested | Provenance::Observed));
        let agent = receipt.agent.id.as_str().unwrap_or(UNKNOWN);
        let facts = facts(&receipt, is_verified, &mut gaps);
        let question = Question { principal: if is_verified { agent } else { UNKNOWN }, route, facts, args: &args };
        let outlook = self.draft.outlook(&question, &gaps);
        // An error is withheld, and no rule is known to have run. Cedar may have refused a withheld value.
        let may_be_refused = has_unseen_values
            && matches!(errors, Some(None))
            && receipt.policy.is_some_and(|policy| policy.reasons.as_array().is_none_or(<[Json]>::is_empty));
        let is_allowed = outlook.is_allowed().filter(|is_allowed| !(*is_allowed && may_be_refused));
        if is_allowed == Some(was_allowed) {
            return None;
        }
        let (rules, words) = match &outlook {
            Outlook::Allowed(rules) if may_be_refused => (&rules[..], "its withheld error may deny it in spite of"),
            Outlook::Allowed(rules) => (&rules[..], "permitted by"),
            Outlook::Forbidden(rules) => (&rules[..], "forbidden by"),
            Outlook::Erred(rules) if rules.is_empty() => (&[][..], "Cedar cannot take a value of the request"),
            Outlook::Erred(rules) => (&rules[..], "an error, which denies, at"),
            Outlook::NotPermitted => (&[][..], "no permit matches"),
            Outlook::DependsOn(rules) => (&rules[..], "withheld values matter to"),
        };
        let rules = rules.iter().map(|position| &self.draft.rules[*position]);
        let places =
            rules.clone().map(|rule| format!("{} (line {})", rule.names().last().unwrap_or_default(), rule.line));
        Some(Finding {
            receipt_id: statement.id,
            timestamp: statement.time,
            tool: route.into(),
            agent: agent.into(),
            previous: decision(was_allowed),
            proposed: is_allowed.map(decision),
            rules: rules.map(|rule| rule.id.clone()).collect(),
            reason: format!("{words} {}", Vec::from_iter(places).join(", ")).trim_end().into(),
            same_rules: is_allowed.is_none() && receipt.policy.is_some_and(|policy| self.has_same_rules(policy, route)),
        })
    }

    fn has_same_rules(&self, decided: Decided, route: &str) -> bool {
        let texts = |policy: &Policy| {
            let rules = policy.rules_on(route).into_iter().map(|position| &policy.rules[position]);
            Vec::from_iter(rules.map(|rule| policy.text[rule.span.clone()].to_owned()))
        };
        let is_same = |live| {
            let mut known = self.has_same_rules.lock().unwrap_or_else(PoisonError::into_inner);
            *known.entry(route.into()).or_insert_with(|| texts(live) == texts(self.draft))
        };
        *decided.digest == self.draft.digest.as_str()
            || self.live.filter(|live| *decided.digest == live.digest.as_str()).is_some_and(is_same)
    }
}

/// What the receipt shows of them, and what follows from that.
fn arguments(receipt: &Receipt, gaps: &mut Gaps) -> Json {
    let mut args = receipt.args.clone();
    let is_withheld = remove(&mut args, REST);
    for name in ["method", "path"] {
        if let (None, Some(value)) = (args.get(name), receipt.arrival.get(name)) {
            args.set(name, value.clone());
        }
    }
    if receipt.is_body_partial {
        OF_THE_BODY.into_iter().for_each(|name| _ = remove(&mut args, name));
    }
    let bytes = args["bodyBytes"].as_u64();
    if bytes == Some(0) {
        args.set("bodyDigest", hex::encode(Sha256::digest([])));
    }
    let is_oversized = args.get("bodyOversized").is_some();
    let may_be_json =
        args.get("headers").is_none_or(|headers| headers["content-type"].as_str().is_some_and(args::is_json));
    for (name, shape, is_always_there) in ARGS {
        let is_of_body = OF_THE_BODY.contains(&name);
        let is_ruled_out = match name {
            _ if is_of_body && receipt.issuer.is_authz => true,
            "body" => {
                !may_be_json || is_oversized || bytes.is_some_and(|bytes| bytes == 0 || bytes > MAX_JSON_BYTES as u64)
            }
            "bodyDigest" => is_oversized,
            // Only what was refused for its size has it.
            "bodyOversized" => bytes == Some(0) || receipt.has_run() || args.get("bodyDigest").is_some(),
            _ => false,
        };
        if args.get(name).is_none() && !is_ruled_out && (is_withheld || is_of_body && receipt.is_body_partial) {
            gaps.all.push(Gap { path: vec!["args", name], shape, is_always_there });
        }
    }
    args
}

/// The context but for `args`.
fn facts(receipt: &Receipt, is_verified: bool, gaps: &mut Gaps) -> Json {
    let mut arrival = receipt.arrival.clone();
    remove(&mut arrival, "ambiguity");
    if remove(&mut arrival, REST) {
        let class = is_verified.then(|| "verified".into());
        let known =
            [("subject", Some(receipt.agent.id.clone())), ("route", Some(receipt.route.clone())), ("class", class)];
        for (name, value) in
            known.into_iter().chain(["method", "path"].map(|name| (name, receipt.args.get(name).cloned())))
        {
            arrival = arrival.with(name, value);
        }
        let withheld = ARRIVAL.into_iter().filter(|(name, ..)| arrival.get(name).is_none());
        gaps.all.extend(withheld.map(|(name, shape, is_always_there)| Gap {
            path: vec!["facts", "arrival", name],
            shape,
            is_always_there,
        }));
    }
    let grant = receipt.grant.filter(|_| is_verified).and_then(Grant::unverified);
    let grant = grant.map(|grant| object! { "principal": grant.principal, "scopes": grant.scopes });
    object! { "facts": object! { "arrival": arrival } }.with("grant", grant)
}

fn remove(object: &mut Json, name: &str) -> bool {
    object.as_object_mut().and_then(|members| members.remove(name)).is_some()
}
