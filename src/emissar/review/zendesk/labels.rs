//! The tags and the external id that tie a ticket to a review. The guide names the first four tags;
//! the rest are ours.

use crate::emissar::contract::review::{Choice, Status};

pub const EVERY_TICKET: &str = "emissar";
pub const REVIEW: &str = "emissar_review";
pub const APPROVE: &str = "emissar_approve";
pub const DECLINE: &str = "emissar_decline";
pub const FAILURE: &str = "emissar_failure";

/// Lines at the top of the mock's tickets, which are read back when listing them.
pub const SKILL_LINE: &str = "Skill";
pub const PHASE_LINE: &str = "Phase";
pub const AMOUNT_LINE: &str = "Amount";
pub const CHECK_LINE: &str = "Signature check";
/// The headings over the request's fields.
pub const FIELDS: &str = "FIELDS";
pub const MORE_FIELDS: &str = "MORE FIELDS";

const TASK_PREFIX: &str = "emissar_task_";
const REVIEW_PREFIX: &str = "frontdoor-review-";

/// What a ticket's tags ask for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tagged {
    Neither,
    One(Choice),
    Both,
}

impl Tagged {
    pub fn of(tags: &[String]) -> Self {
        match [APPROVE, DECLINE].map(|wanted| tags.iter().any(|tag| tag == wanted)) {
            [false, false] => Self::Neither,
            [true, false] => Self::One(Choice::Approve),
            [false, true] => Self::One(Choice::Reject),
            [true, true] => Self::Both,
        }
    }
}

pub fn decision_tag(choice: Choice) -> &'static str {
    match choice {
        Choice::Approve => APPROVE,
        Choice::Reject => DECLINE,
    }
}

/// The mock adds it with its confirmation, so that a review decided elsewhere stops looking pending.
pub fn outcome_tag(status: Status) -> String {
    format!("frontdoor_{status}")
}

pub fn task_tag(task_id: &str) -> String {
    format!("{TASK_PREFIX}{task_id}")
}

/// The hosted service's spelling is not published, so any tag that ends in a UUID will also do.
pub fn task_id(tags: &[String]) -> Option<String> {
    let ending = |tag: &String| {
        let end = tag.get(tag.len().checked_sub(uuid::fmt::Hyphenated::LENGTH)?..)?;
        uuid::Uuid::try_parse(&end.replace('_', "-")).ok().map(|id| id.to_string())
    };
    let ours = || tags.iter().find_map(|tag| tag.strip_prefix(TASK_PREFIX).map(Into::into));
    tags.iter().find_map(ending).or_else(ours)
}

pub fn review_key(review_id: &str) -> String {
    format!("{REVIEW_PREFIX}{review_id}")
}

pub fn failure_key(task_id: &str) -> String {
    format!("frontdoor-failure-{task_id}")
}

/// The review that an external id stands for.
pub fn review_id(key: &str) -> Option<&str> {
    key.strip_prefix(REVIEW_PREFIX)
}

/// Where an agent opens the ticket.
pub fn address(account: &str, number: u64) -> String {
    format!("{account}/agent/tickets/{number}")
}
