//! Webhook deliveries: the journal's entries, one that was just sent, and what a listener hears.

use serde_json::Value;

use super::log::Logged;
use super::{Mark, Page, Ui, errors};
use crate::emissar::contract::limits::{cut, shortened};
use crate::emissar::delivery::journal::{Body, Entry, Summary, header_lines};
use crate::emissar::listener::Heard;
use crate::error::Error;
use crate::time::{Time, roughly};

/// Of a body that is quoted on one line.
const EXCERPT_CHARS: usize = 300;

impl Ui {
    /// A result that may be a failure too. In JSON the error is a member of the one object.
    pub fn result_with(&self, mut json: Value, page: Page, failure: Option<&Error>) {
        match failure {
            Some(error) if self.is_json() => json["error"] = errors::to_json(error)["error"].take(),
            Some(error) => {
                self.page(&page);
                return self.error(error);
            }
            None => {}
        }
        self.result(&json, || page);
    }
}

pub fn list(deliveries: &[Summary], now: Time) -> Page {
    let row = |summary: &Summary| {
        let attempts = summary.attempt_count;
        [
            summary.number.map(|number| number.to_string()).unwrap_or_default(),
            start(&summary.webhook_id, 12),
            start(summary.task_id.as_deref().unwrap_or_default(), 8),
            format!("{} ago", roughly(now.since(summary.at))),
            summary.handler.to_string(),
            subject(summary),
            if attempts > 1 { format!("{} ({attempts} attempts)", summary.outcome) } else { summary.outcome.clone() },
            start(&summary.url, 100),
        ]
    };
    let header = ["NO.", "WEBHOOK-ID", "TASK", "WHEN", "BY", "WHAT", "OUTCOME", "URL"];
    Page::with(|page| page.table(header, 3, deliveries.iter().map(row)))
}

pub fn show(entry: &Entry) -> Page {
    let (mut page, summary) = (Page::new(), &entry.summary);
    page.optional("Entry", summary.number)
        .field("Handled by", summary.handler)
        .field("URL", &summary.url)
        .optional("Forwarded to", summary.forwarded_to.as_ref())
        .field("Webhook-id", &summary.webhook_id)
        .field("Outcome", &summary.outcome)
        .field("Body", formatted(&entry.body));
    for (index, trip) in entry.attempts.iter().enumerate() {
        let attempt = &trip.attempt;
        page.field(
            &format!("Attempt {}", index + 1),
            format!("{}, {} in {} ms", attempt.at, attempt.outcome(), attempt.millis),
        )
        .field("Request headers", header_lines(&trip.request_headers));
        if let Some(answer) = &trip.answer {
            page.field("Answer headers", header_lines(&answer.headers)).field("Answer", formatted(&answer.body));
        }
    }
    page
}

/// A delivery that has just been made: a line for each attempt, then the answer.
pub fn sent(entry: &Entry, is_good: bool) -> Page {
    let (mut page, summary) = (Page::new(), &entry.summary);
    for (index, trip) in entry.attempts.iter().enumerate() {
        let mark = if is_good && index + 1 == entry.attempts.len() { Mark::Pass } else { Mark::Warn };
        let (outcome, millis) = (trip.attempt.outcome(), trip.attempt.millis);
        page.marked(mark, &format!("POST {}, attempt {}: {outcome} in {millis} ms", summary.url, index + 1));
    }
    page.field("Webhook-id", &summary.webhook_id)
        .optional("Journal entry", summary.number)
        .optional("Answer", entry.answer().map(|(_, body)| excerpt(body)));
    page
}

impl Logged for Heard {
    fn warning(message: String) -> Self {
        Self::Warning { message }
    }

    fn is_trouble(&self) -> bool {
        matches!(self, Self::Warning { .. })
    }

    fn write(&self, page: &mut Page) {
        match self {
            Self::Warning { message } => drop(page.marked(Mark::Warn, message)),
            Self::Delivery { delivery, valid, repeat, causes, body } => {
                let mark = match delivery.status {
                    _ if !valid => Mark::Fail,
                    Some(200..300) => Mark::Pass,
                    _ => Mark::Warn,
                };
                let number = delivery.number.map(|number| format!("entry {number}, ")).unwrap_or_default();
                let (id, again) = (start(&delivery.webhook_id, 40), if *repeat { " (a repeat)" } else { "" });
                page.marked(mark, &format!("{number}{} {id}{again}: {}", subject(delivery), delivery.outcome));
                for cause in causes {
                    page.detail("Cause", &format!("{}.", cause.explanation)).detail("Fix", &format!("{}.", cause.fix));
                }
                let json = body.json().filter(|_| *valid).unwrap_or_default();
                for (label, pointer) in [("Fields", "/input/fields"), ("Text", "/input/text"), ("Review", "/review")] {
                    if let Some(value) =
                        json.pointer(pointer).filter(|value| !crate::emissar::contract::fields::is_empty(value))
                    {
                        page.faint(&format!("  {label}: ")).line(&shortened(&value.to_string(), EXCERPT_CHARS));
                    }
                }
            }
        }
    }
}

/// A task request's skill, or any other webhook's type.
pub(super) fn subject(summary: &Summary) -> String {
    match (summary.kind.as_deref(), &summary.skill) {
        (Some("frontdoor.task.message"), Some(skill)) => skill.clone(),
        (kind, _) => kind.unwrap_or("unknown type").into(),
    }
}

fn start(text: &str, chars: usize) -> String {
    cut(text, chars).into()
}

pub(super) fn excerpt(body: &Body) -> String {
    shortened(&formatted(body).split_whitespace().collect::<Vec<_>>().join(" "), EXCERPT_CHARS)
}

fn formatted(body: &Body) -> String {
    match (body.json(), body) {
        (Some(json), _) => format!("{json:#}"),
        (_, Body::Text(text)) if text.is_empty() => "(empty)".into(),
        (_, Body::Text(text)) => text.clone(),
        (_, Body::Base64(_)) => format!("({} bytes that are not UTF-8)", body.bytes().len()),
    }
}
