//! One request of a check, and what came of it.

use std::time::Duration;

use bytes::Bytes;
use serde_json::Value;

use crate::emissar::checks::amounts;
use crate::emissar::checks::business::acted;
use crate::emissar::contract::answer::{Breakdown, Status};
use crate::emissar::contract::{Answer, fields, retry};
use crate::emissar::delivery::signing::Signing;
use crate::http::{Failure, Response};
use crate::sign::webhook::new_id;

#[derive(Clone)]
pub struct Probe {
    /// Completes "sent …".
    pub what: String,
    pub id: String,
    pub body: Bytes,
    pub signing: Signing,
    pub to: Destination,
    pub budget: Duration,
    /// The body pauses at this byte.
    pub split: Option<usize>,
    /// Whether sending it alone, under a new id, is the same test.
    pub stands_alone: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Endpoint,
    Replica,
    Notices,
}

#[derive(Clone)]
pub struct Tried {
    pub probe: Probe,
    pub last: Result<Response, Failure>,
    pub answer: Result<Answer, Breakdown>,
    pub attempts: usize,
    /// Its first attempt met an error, as opposed to an answer or a request to come back later.
    pub has_stumbled: bool,
    pub took: Duration,
    pub entry: Option<i64>,
    /// What `--effects` counted after it.
    pub acts: u64,
}

impl Probe {
    pub fn new(what: String, body: Vec<u8>, budget: Duration) -> Self {
        Self {
            what,
            id: new_id(),
            body: body.into(),
            signing: Signing::Usual,
            to: Destination::Endpoint,
            budget,
            split: None,
            stands_alone: true,
        }
    }

    pub fn signed(self, signing: Signing) -> Self {
        Self { what: format!("{} with {signing}", self.what), signing, ..self }
    }

    /// The same id and bytes, as in a retry.
    pub fn again(&self, what: impl Into<String>) -> Self {
        Self { what: what.into(), signing: Signing::Usual, split: None, stands_alone: false, ..self.clone() }
    }

    pub fn split_at(self, byte: usize) -> Self {
        Self { split: Some(byte), stands_alone: false, ..self }
    }

    pub fn to(self, to: Destination) -> Self {
        Self { to, ..self }
    }

    pub fn with_new_id(self) -> Self {
        Self { id: new_id(), ..self }
    }

    pub fn with_id_of(self, other: &Self) -> Self {
        Self { id: other.id.clone(), stands_alone: false, ..self }
    }

    /// A text at the top of the envelope, such as `taskId`.
    pub fn named(&self, key: &str) -> String {
        self.envelope()[key].as_str().unwrap_or_default().into()
    }

    pub fn fields(&self) -> Value {
        self.envelope()["input"]["fields"].take()
    }

    /// The amount that the skill's rules would have checked.
    pub fn amount(&self) -> Option<f64> {
        let envelope = self.envelope();
        amounts::number(&envelope["input"]["fields"][envelope["policy"]["amountField"].as_str()?])
    }

    fn envelope(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }
}

impl Tried {
    pub fn status(&self) -> Option<Status> {
        self.answer.as_ref().ok().map(|answer| answer.status)
    }

    /// It was carried out or handed to a person.
    pub fn is_served(&self) -> bool {
        matches!(self.status(), Some(Status::Completed | Status::NeedsHuman))
    }

    pub fn is_declined(&self) -> bool {
        matches!(self.status(), Some(Status::Rejected | Status::InputRequired))
    }

    /// Whether Front Door would take this as a final no.
    pub fn is_refused(&self) -> bool {
        is_refusal(&self.last)
    }

    pub fn quotes(&self, text: &str) -> bool {
        self.json().is_some_and(|answer| answer.to_string().contains(text))
    }

    /// Whether the answer quotes an id or a text of this request which `other` does not have.
    pub fn is_about(&self, ours: &Probe, other: &Probe) -> bool {
        let theirs = other.fields().to_string();
        let fields = ours.fields();
        let texts = fields.as_object().into_iter().flatten().filter_map(|(_, value)| value.as_str());
        let task = Some(ours.named("taskId")).filter(|id| *id != other.named("taskId"));
        texts.filter(|text| text.len() > 2 && !theirs.contains(text)).chain(task.as_deref()).any(|it| self.quotes(it))
    }

    /// The body of an answer that keeps the contract.
    pub fn json(&self) -> Option<Value> {
        self.answer.as_ref().ok().and(serde_json::from_slice(&self.last.as_ref().ok()?.body).ok())
    }

    /// The `amount` of such an answer.
    pub fn amount(&self) -> Option<f64> {
        self.json()?["amount"]["value"].as_f64()
    }

    pub fn is_worth_retrying(&self) -> bool {
        match &self.last {
            Ok(Response { status, .. }) | Err(Failure::TooLarge { status, .. }) => retry::is_retried(*status),
            Err(_) => true,
        }
    }

    pub fn has_answer_of(&self, other: &Self) -> bool {
        self.json().zip(other.json()).is_some_and(|(ours, theirs)| fields::same(&ours, &theirs))
    }

    /// Whether two answers are the same but for quoting their own requests' ids, in whole or in part.
    pub fn is_like(&self, other: &Self) -> bool {
        let quotes_id = |word: &String, Self { probe, .. }: &Self| {
            let ids = format!("{} {} {}", probe.id, probe.named("taskId"), probe.named("contextId"));
            word.len() >= 4 && ids.replace('-', "").contains(word)
        };
        let [ours, theirs] = [self, other].map(Self::words);
        ours.len() == theirs.len()
            && ours.iter().zip(&theirs).all(|(a, b)| a == b || (quotes_id(a, self) && quotes_id(b, other)))
    }

    /// Those of the answer's JSON, in an order that does not depend on its spelling.
    pub fn words(&self) -> Vec<String> {
        let mut answer = self.json().unwrap_or_default();
        answer.sort_all_objects();
        let text = answer.to_string().to_lowercase();
        text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).map(Into::into).collect()
    }

    /// What was sent, and what came back.
    pub fn story(&self) -> String {
        let is_task = self.probe.signing.is_genuine() && self.probe.to != Destination::Notices;
        let got = match (&self.last, &self.answer) {
            (Ok(response), Err(breakdown)) if response.is_success() && is_task => {
                format!("HTTP {}, but {}", response.status, breakdown.reason.cause)
            }
            (Ok(response), _) => response.summary(),
            (Err(failure @ Failure::Connect(_)), _) => format!("{failure}, so the endpoint may have crashed"),
            (Err(failure), _) => failure.to_string(),
        };
        let attempt = if self.attempts > 1 { format!("at attempt {} ", self.attempts) } else { String::new() };
        let acted =
            if self.acts > 0 && self.answer.is_err() { format!(", and {}", acted(self.acts)) } else { String::new() };
        format!("sent {}; {attempt}got {got}{acted}", self.probe.what)
    }
}

/// Whether Front Door would take this as a final no.
pub fn is_refusal(last: &Result<Response, Failure>) -> bool {
    last.as_ref().is_ok_and(|response| !response.is_success() && !retry::is_retried(response.status))
}
