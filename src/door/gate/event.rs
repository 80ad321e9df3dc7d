//! What a running door tells its operator. No event holds a body, a query, a token or a secret.

use std::time::Duration;

use http::HeaderMap;
use http::header::AUTHORIZATION;
use serde::Serialize;

use crate::door::arrival::{Arrival, Class, GrantStatus};
use crate::door::classify::joined;
use crate::door::config::{CaptureMode, CaptureSide, Config};
use crate::door::log::TornLine;
use crate::door::policy::judge::Judgement;
use crate::door::policy::{Decision, Policy};
use crate::door::receipt::Execution;
use crate::door::{grant, receipt};
use crate::events::Sink;
use crate::text::shortened;

#[derive(Debug, Serialize)]
#[serde(tag = "event", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    Arrival {
        receipt: String,
        status: u16,
        #[serde(flatten)]
        handled: Box<Handled>,
        millis: u64,
        /// `None` for a stream, whose length says nothing about the door.
        #[serde(skip)]
        latency: Option<Duration>,
    },
    /// The shadow policy would have decided otherwise.
    Shadow {
        receipt: String,
        route: String,
        live: &'static str,
        shadow: &'static str,
        reason: String,
    },
    /// Only for the metrics.
    LogSynced(Duration),
    /// A request that was answered with no decision and no receipt.
    TurnedAway {
        status: u16,
        reason: String,
    },
    Reloaded {
        file: String,
        detail: String,
        #[serde(skip)]
        what: Reloadable,
    },
    #[serde(rename = "error")]
    NotReloaded {
        message: String,
        #[serde(skip)]
        what: Reloadable,
    },
    Notice {
        message: String,
    },
    Warning {
        message: String,
    },
    Error {
        message: String,
    },
    Stopping {
        in_flight: usize,
    },
}

#[derive(Debug, Clone, Copy)]
pub enum Reloadable {
    Config,
    Policy,
    Shadow,
    RevokedGrants,
}

/// The optional fields are null on a route whose capture rule withholds them.
#[derive(Debug, Serialize)]
pub struct Handled {
    pub method: Option<String>,
    pub path: Option<String>,
    pub route: String,
    pub class: Class,
    pub subject: Option<String>,
    /// The client's address.
    pub remote: Option<String>,
    pub decision: &'static str,
    pub execution: &'static str,
    /// Why it was denied, not verified or not answered.
    pub notes: Vec<String>,
}

pub type Events = Sink<Event>;

/// Of a client's text, a line holds no more than this.
const MAX_SHOWN_CHARS: usize = 300;

impl Event {
    pub(super) fn disagreement(id: &str, route: &str, shadow: &Policy, judged: &Judgement, is_allowed: bool) -> Self {
        let permitted = || {
            let lines = judged
                .decision
                .deciding
                .iter()
                .map(|position| format!("{}:{}", shadow.path.display(), shadow.rules[*position].line));
            format!("permitted by {}", Vec::from_iter(lines).join(", "))
        };
        let ambiguous =
            || judged.ambiguity.as_ref().map(|_| "an origin may read it as a request that it denies".into());
        Self::Shadow {
            receipt: id.into(),
            route: route.into(),
            live: receipt::decision(is_allowed),
            shadow: receipt::decision(!is_allowed),
            reason: grounds(shadow, &judged.decision).or_else(ambiguous).unwrap_or_else(permitted),
        }
    }
}

impl Handled {
    pub(super) fn new(
        config: &Config,
        policy: &Policy,
        arrival: &Arrival,
        headers: &HeaderMap,
        decision: &Decision,
        execution: &Execution,
        trouble: Option<String>,
    ) -> Self {
        let rule = config.capture.get(&arrival.route).or(config.capture.get("*"));
        let private = rule.filter(|rule| rule.sides().any(|(_, side)| side.mode != CaptureMode::Clear));
        let shown = |field: &str, text: &str| {
            let is_in = |side: &CaptureSide| side.mode == CaptureMode::Clear || side.clear.iter().any(|it| it == field);
            private.is_none_or(|rule| rule.facts.as_ref().is_some_and(is_in)).then(|| shortened(text, MAX_SHOWN_CHARS))
        };
        let challenge_error = arrival.challenge.as_ref().and_then(|signal| signal.error.as_deref());
        let doubts = [
            ("grant", "grantError", arrival.grant_error.as_deref().or_else(|| unread_grant(arrival, headers))),
            ("signature", "signatureError", arrival.signature_error.as_deref()),
            ("challenge", "challenge", challenge_error),
            ("ambiguous", "ambiguity", arrival.ambiguity.as_deref()),
        ];
        let doubts =
            doubts.into_iter().filter_map(|(name, field, why)| Some(format!("{name}: {}", shown(field, why?)?)));
        Self {
            method: shown("method", &arrival.method),
            path: shown("path", &arrival.path),
            route: arrival.route.clone(),
            class: arrival.class,
            subject: shown("subject", &arrival.subject),
            remote: shown("remote", &arrival.remote),
            decision: decision.as_str(),
            execution: execution.status().as_str(),
            notes: grounds(policy, decision).into_iter().chain(trouble).chain(doubts).collect(),
        }
    }
}

/// A receipt calls a grant that does not decode absent, which leaves its sender with no clue.
fn unread_grant(arrival: &Arrival, headers: &HeaderMap) -> Option<&'static str> {
    let slip = || grant::slip(joined(headers, grant::HEADER).as_deref(), joined(headers, AUTHORIZATION).as_deref());
    (arrival.grant == GrantStatus::Absent).then(slip)?
}

/// Why the policy denies. Cedar's own message for an error is left out, because it may quote the body.
fn grounds(policy: &Policy, decision: &Decision) -> Option<String> {
    const SHOW: &str = "`frontdoor policy eval` shows it";
    let file = policy.path.display();
    let forbid = decision.deciding.iter().map(|position| &policy.rules[*position]).find(|rule| !rule.is_permit());
    Some(match (forbid, decision.failures.first()) {
        _ if decision.is_allowed => return None,
        (Some(rule), _) => format!("forbidden by {file}:{}", rule.line),
        (None, Some(failure)) => match failure.rule.map(|position| &policy.rules[position]) {
            Some(rule) => {
                let before = failure.span.as_ref().and_then(|span| policy.text.get(rule.span.start..span.start));
                let line = rule.line + before.map_or(0, |text| text.matches('\n').count());
                format!("an error at {file}:{line}, which denies; {SHOW}")
            }
            None => format!("Cedar cannot take a value of the request; {SHOW}"),
        },
        (None, None) => "no permit matched".into(),
    })
}

impl Events {
    pub fn error(&self, message: String) {
        self.emit(Event::Error { message });
    }
}

impl From<receipt::Event> for Event {
    fn from(event: receipt::Event) -> Self {
        use receipt::Event::*;
        let is_trouble = event.is_trouble();
        let message = match event {
            TornLine(self::TornLine { bytes, kept_in }) => {
                format!("the log's last line was cut short; its {bytes} bytes were moved to {}", kept_in.display())
            }
            Synced(took) => return Self::LogSynced(took),
            Repaired(count) => format!("files of receipts that a power cut damaged, and that are whole again: {count}"),
            FilesKept => "receipts get files in spite of receiptFiles, because the log server does not keep them; `frontdoor door log serve` does".into(),
            Deferred { id, error } => format!("receipt {id} waits in the outbox. {}", error.with_fix()),
            Flushed { sent, pending } => format!("receipts sent from the outbox: {sent}; still waiting: {pending}"),
            FlushFailed { pending, error } => {
                format!("receipts waiting in the outbox: {pending}. {}", error.with_fix())
            }
            SetAside(path) => format!("a damaged entry of the outbox was renamed to {}", path.display()),
            Foreign(count) => format!("entries of the outbox that another key signed, and that stay there: {count}"),
            ExportFailed { to, id, why } => format!("receipt {id} was not exported to {to}: {why}"),
            CollectorWarned { to, text } => format!("{to} takes receipts, and warns: {text}"),
            ExportsDropped { to, count } => format!("receipts not exported, because {to} is too slow: {count}"),
        };
        if is_trouble { Self::Warning { message } } else { Self::Notice { message } }
    }
}
