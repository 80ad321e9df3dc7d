//! Listing and deciding reviews by their tickets' tags, as an agent in Zendesk does.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};

use super::labels::{self, Tagged};
use super::text::TicketText;
use super::{Account, Client, FailedCall, Ticket};
use crate::emissar::a2a::Object;
use crate::emissar::contract::Money;
use crate::emissar::contract::review::{Choice, Status};
use crate::error::{Code, Error, Result};
use crate::http;
use crate::time::Time;

#[derive(Clone)]
pub struct Desk {
    pub account: Arc<Account>,
    pub http: http::Client,
    /// For each request, and for waiting out its rate limit.
    pub timeout: Duration,
}

/// A review, as far as its ticket tells. What only the mock's tickets say is null for any other.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TicketReview {
    /// The review's id, or else the ticket's number.
    pub id: String,
    pub task_id: Option<String>,
    pub skill: Option<String>,
    pub phase: Option<String>,
    pub amount: Option<Money>,
    /// `verification`, with its `status` and a verified agent's `agentHost`.
    pub caller: Option<Value>,
    pub fields: Option<Object>,
    /// A review's status, or `unknown` for a ticket that was solved with no tag to say why.
    pub status: String,
    pub opened_at: Option<Time>,
    pub ticket: Reference,
}

#[derive(Debug, Clone, Serialize)]
pub struct Reference {
    pub id: u64,
    pub url: String,
    pub subject: Option<String>,
    pub status: Option<String>,
    /// Only when one review is shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

const UNKNOWN: &str = "unknown";
/// Fewer digits than this are only ever a ticket's number.
const MIN_PREFIX: usize = 3;
/// For an update that others keep getting in front of.
const MAX_TRIES: usize = 3;

impl Desk {
    /// The reviews with a status, or with `all`, oldest first.
    pub async fn list(&self, status: &str) -> Result<Vec<TicketReview>> {
        let query = format!("tags:{}{}", labels::REVIEW, if status == "pending" { " status<solved" } else { "" });
        let mut reviews = Vec::new();
        let keep =
            |ticket| reviews.extend(self.view(&ticket).filter(|review| [&review.status, "all"].contains(&status)));
        self.client().search(&query, keep).await?;
        reviews.sort_by_key(|review| review.ticket.id);
        Ok(reviews)
    }

    /// The ticket that `typed` means: its number, or a review's or a task's id, or the start of one.
    /// A task means its latest review.
    pub async fn resolve(&self, typed: &str) -> Result<u64> {
        if let Some(Ok(number)) = typed.strip_prefix('#').map(str::parse) {
            return Ok(number);
        }
        let of_task = |review: &TicketReview| review.task_id.as_ref().is_some_and(|id| id.starts_with(typed));
        if let Some(number) = typed.parse::<u64>().ok().filter(|number| number.to_string() == typed) {
            // An id can start with digits too, and a decision cannot be taken back.
            let is_other = |review: &&TicketReview| {
                review.ticket.id != number
                    && (of_task(review) || (review.id.starts_with(typed) && review.id != review.ticket.id.to_string()))
            };
            let pending = if typed.len() < MIN_PREFIX { Vec::new() } else { self.list("pending").await? };
            return match pending.iter().find(is_other) {
                None => Ok(number),
                Some(other) => Err(Error::new(Code::ReviewAmbiguous, format!("`{typed}` fits more than one review."))
                    .cause(format!("it is a ticket's number, and the start of an id in ticket {}", other.ticket.id))
                    .hint(format!("type more of the id, or '#{typed}' for the ticket"))),
            };
        }
        if let Some(ticket) = self.client().find(&labels::review_key(typed)).await? {
            return Ok(ticket.id);
        }
        for status in ["pending", "all"] {
            let mut found = self.list(status).await?;
            found.retain(|review| review.id.starts_with(typed) || of_task(review));
            let Some((latest, others)) = found.split_last() else { continue };
            if others.iter().all(|other| of_task(other) && other.task_id == latest.task_id) {
                return Ok(latest.ticket.id);
            }
            let numbers: Vec<_> = found.iter().take(5).map(|review| review.ticket.id.to_string()).collect();
            return Err(Error::new(Code::ReviewAmbiguous, format!("`{typed}` fits more than one review."))
                .cause(format!("among them are those of tickets {}", numbers.join(", ")))
                .hint("type more of the id, or the ticket's number"));
        }
        Err(not_found(format!("no review ticket has a review's or task's id that starts with `{typed}`")))
    }

    pub async fn show(&self, number: u64) -> Result<TicketReview> {
        let (mut review, ticket) = self.load(number).await?;
        review.ticket.text = ticket.description;
        Ok(review)
    }

    /// Adds the tag and the public reply in one update, so the trigger never sees one without the other.
    pub async fn decide(&self, number: u64, choice: Choice, note: Option<&str>) -> Result<TicketReview> {
        let mut tries = 0;
        loop {
            let (review, mut ticket) = self.load(number).await?;
            review.check_open()?;
            ticket.tags.retain(|tag| tag != labels::APPROVE && tag != labels::DECLINE);
            ticket.tags.push(labels::decision_tag(choice).into());
            // `tags` replaces the list, so the update must fail if the ticket has changed since it was read.
            let mut changes = json!({"tags": ticket.tags, "safe_update": true, "updated_stamp": ticket.updated_at});
            if let Some(note) = note.filter(|note| !note.trim().is_empty()) {
                changes["comment"] = json!({"body": note, "public": true});
            }
            tries += 1;
            match self.client().update(number, &changes).await {
                Ok(()) => return Ok(TicketReview { status: status(&ticket), ..review }),
                Err(FailedCall { status: Some(409), .. }) if tries < MAX_TRIES => {}
                Err(setback) => return Err(setback.into()),
            }
        }
    }

    async fn load(&self, number: u64) -> Result<(TicketReview, Ticket)> {
        let ticket = self.client().ticket(number).await?;
        ticket.and_then(|ticket| Some((self.view(&ticket)?, ticket))).ok_or_else(|| {
            not_found(format!("there is no ticket {number} with the tag {}, or it is only a follow-up", labels::REVIEW))
        })
    }

    fn client(&self) -> Client<'_> {
        Client { account: &self.account, http: &self.http, timeout: self.timeout, retry_budget: self.timeout }
    }

    fn view(&self, ticket: &Ticket) -> Option<TicketReview> {
        let review_id = ticket.external_id.as_deref().and_then(labels::review_id);
        // In another's ticket, any line could be a caller's.
        let text = review_id.and(ticket.description.as_deref()).map(TicketText);
        let line = |label| text.and_then(|text| text.line(label)).map(String::from);
        (ticket.tags.iter().any(|tag| tag == labels::REVIEW) && !ticket.is_follow_up()).then(|| TicketReview {
            id: review_id.map_or_else(|| ticket.id.to_string(), Into::into),
            task_id: labels::task_id(&ticket.tags),
            skill: line(labels::SKILL_LINE),
            phase: line(labels::PHASE_LINE),
            amount: text.and_then(TicketText::amount),
            caller: text.and_then(TicketText::caller),
            fields: text.map(TicketText::fields),
            status: status(ticket),
            opened_at: ticket.created_at,
            ticket: Reference {
                id: ticket.id,
                url: labels::address(self.account.origin(), ticket.id),
                subject: ticket.subject.clone(),
                status: ticket.status.clone(),
                text: None,
            },
        })
    }
}

impl TicketReview {
    fn check_open(&self) -> Result<()> {
        let number = self.ticket.id;
        let why = match (self.status.as_str(), self.ticket.status.as_deref()) {
            ("pending" | UNKNOWN, Some("closed")) => format!("ticket {number} is closed, so it takes no tag"),
            ("pending" | UNKNOWN, _) => return Ok(()),
            (status, _) => format!("the tags of ticket {number} say that it is {status}"),
        };
        Err(Error::new(Code::ReviewClosed, "The review can no longer be decided in Zendesk.").cause(why).hint(format!(
            "read the notes at {}; without --via, `review show` asks Front Door itself",
            self.ticket.url
        )))
    }
}

/// What was applied goes before what an agent asked for.
fn status(ticket: &Ticket) -> String {
    let applied = [Status::Approved, Status::Rejected, Status::Canceled]
        .into_iter()
        .find(|status| ticket.tags.contains(&labels::outcome_tag(*status)));
    match (applied, Tagged::of(&ticket.tags), ticket.status.as_deref()) {
        (Some(status), ..) => status.to_string(),
        (_, Tagged::One(Choice::Approve), _) => Status::Approved.to_string(),
        (_, Tagged::One(Choice::Reject), _) => Status::Rejected.to_string(),
        (.., Some("solved" | "closed")) => UNKNOWN.into(),
        _ => Status::Pending.to_string(),
    }
}

fn not_found(why: String) -> Error {
    Error::new(Code::ReviewNotFound, "There is no such review in Zendesk.")
        .cause(why)
        .hint("give the ticket's number: Zendesk's search can take minutes to find a new ticket")
}
