//! Each step of a check, with the values that it works on. It shows no secret, and no signature of our own.

use serde::Serialize;

use super::agent::Agent;
use super::signature::Input;
use super::webhook::is_from_zendesk;
use crate::http::{Request, digest};
use crate::keys::PublicKey;
use crate::sign::base::Message;
use crate::sign::request::{Draft, TAG};
use crate::sign::webhook::{self, ID, SIGNATURE, TIMESTAMP, ZENDESK_SIGNATURE, ZENDESK_TIMESTAMP};
use crate::time::Time;

#[derive(Debug, Clone, Default)]
pub struct Explanation {
    pub steps: Vec<Derivation>,
    /// What the signature is checked against.
    pub expected: Option<Vec<u8>>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Derivation {
    pub step: &'static str,
    pub detail: String,
}

pub fn webhook(request: &Request, now: Time) -> Explanation {
    let mut explanation = Explanation::default();
    let value = |name| request.headers.joined(name).unwrap_or_default();
    let (names, scheme, signed) = match is_from_zendesk(&request.headers) {
        true => (
            &[ZENDESK_TIMESTAMP, ZENDESK_SIGNATURE][..],
            "Zendesk: the timestamp and the body, with the secret's text as the key",
            [&value(ZENDESK_TIMESTAMP), &request.body[..]].concat(),
        ),
        false => (
            &[ID, TIMESTAMP, SIGNATURE][..],
            "Standard Webhooks: id.timestamp.body, with the decoded secret as the key",
            webhook::content(&value(ID), &value(TIMESTAMP), &request.body).concat(),
        ),
    };
    explanation.add("Scheme", scheme);
    for name in names {
        explanation.add("Header", format!("{name}: {}", request.headers.text(name).unwrap_or("(missing)".into())));
    }
    explanation.add("Clock", format!("judged at {} ({now})", now.unix()));
    explanation.add_body(request);
    Explanation { expected: Some(signed), ..explanation }
}

pub fn request(request: &Request, keys: &[PublicKey], draft: Draft, now: Time) -> Explanation {
    let mut explanation = Explanation::default();
    let inputs = Input::all(&request.headers).unwrap_or_default();
    let Some(input) = inputs.iter().find(|input| input.text("tag") == Some(TAG)) else {
        explanation.add(
            "Input",
            format!("none is tagged {TAG}: {}", request.headers.text("signature-input").unwrap_or("(missing)".into())),
        );
        return explanation;
    };
    explanation.add("Input", format!("`{}` is the first signature tagged {TAG}, of {}", input.label, inputs.len()));
    explanation.add(
        "Agent",
        Agent::covered_by(input, &request.headers, Some(draft))
            .map_or_else(|cause| cause.explanation, |agent| agent.url.to_string()),
    );
    let keyid = input.text("keyid").unwrap_or("(missing)");
    match input.choose_key(keys, |key| key) {
        Some(key) => explanation.add(
            "Key",
            format!(
                "{keyid}: {}",
                input.algorithm(key).map_or_else(|cause| cause.explanation, |algorithm| algorithm.to_string())
            ),
        ),
        None => explanation.add(
            "Key",
            format!("{keyid} is not among: {}", keys.iter().map(PublicKey::thumbprint).collect::<Vec<_>>().join(", ")),
        ),
    }
    let time = |name| input.integer(name).map_or("(missing)".into(), |seconds| seconds.to_string());
    explanation.add(
        "Clock",
        format!("created {}, expires {}, judged at {} ({now})", time("created"), time("expires"), now.unix()),
    );
    explanation.add_body(request);
    let covered = if input.covers("content-digest") { "covered" } else { "not covered" };
    explanation
        .add("Digest", format!("{}, {covered}", request.headers.text("content-digest").unwrap_or("(missing)".into())));
    match input.base(Message::Request(request)) {
        Ok(base) => explanation.expected = Some(base.into()),
        Err(cause) => explanation.add("Base", cause.explanation),
    }
    explanation
}

impl Explanation {
    fn add(&mut self, step: &'static str, detail: impl Into<String>) {
        self.steps.push(Derivation { step, detail: detail.into() });
    }

    fn add_body(&mut self, request: &Request) {
        self.add("Body", format!("{} bytes, {}", request.body.len(), digest::header_for(&request.body)));
    }
}
