//! Reviews. A hosted queue's shape is not published, so whatever is missing is left out.

mod list;
mod show;

use indexmap::IndexMap;
pub use list::{Columns, menu};
use serde::de::DeserializeOwned;
use serde_json::Value;
pub use show::show;

use super::{Mark, Page, task};
use crate::emissar::a2a::{Message, Task, TaskState};
use crate::emissar::contract::Money;
use crate::emissar::contract::caller::Agent;
use crate::emissar::contract::exchange::{Call, short_id};
use crate::emissar::contract::review::{Choice, Decision};
use crate::emissar::review::zendesk::labels;
use crate::emissar::review::{Decided, Source, Summary, id_of};
use crate::text::counted;
use crate::time::Time;

/// What a decision is about, on one line: a long exchange may have pushed it off the screen.
pub fn subject(review: &Value) -> String {
    let Summary { skill, agent, amount, .. } = Summary::of(review, Time::now());
    let amount = amount.map(|amount| format!(" of {amount}")).unwrap_or_default();
    let caller = match agent {
        Some(Agent::Verified { host }) => format!(" from {host}"),
        Some(Agent::Unsigned) => " from an unverified caller".into(),
        None => String::new(),
    };
    let ticket = review["ticket"]["subject"].as_str().map(|_| format!("ticket #{}", review["ticket"]["id"]));
    match (ticket, skill) {
        (Some(ticket), Some(skill)) => format!("{ticket}, {skill}{amount}{caller}"),
        (ticket, skill) => format!("{}{amount}{caller}", ticket.or(skill).unwrap_or_default()),
    }
}

/// What deciding all of these comes to.
pub fn consequence(source: &Source, reviews: &[Value], decision: &Decision) -> String {
    let amounts = Vec::from_iter(reviews.iter().filter_map(|review| read::<Money>(&review["amount"])));
    let unpriced = reviews.len() - amounts.len();
    let totals = Vec::from_iter(Money::totals(amounts).iter().map(Money::to_string)).join(" and ");
    let verb = if decision.decision == Choice::Approve { "approves" } else { "rejects" };
    let mut words = format!("This {verb} {}", counted(reviews.len(), "review"));
    words += &if totals.is_empty() { ".".into() } else { format!(", for {totals} in all.") };
    if unpriced > 0 {
        words += &format!(" The amount of {unpriced} of them is not known.");
    }
    if decision.report {
        words += " Each counts as a report against its agent.";
    }
    if decision.decision == Choice::Reject {
        return words;
    }
    match reviews.iter().filter(|review| review["callerNow"]["verdict"] == "refuse").count() {
        0 => {}
        refused => words += &format!(" The caller of {refused} of them would be refused if it came now."),
    }
    match reviews.iter().filter(|review| review["overLimitNow"].is_object()).count() {
        0 => {}
        over => words += &format!(" The task of {over} of them will be rejected, because `amountLimit` was lowered."),
    }
    match reviews.iter().filter(|review| review["heldAnswer"]["message"].is_string()).count() {
        held @ 1.. if decision.note.is_some() => {
            words += &format!(" The note replaces the endpoint's message in {held}.")
        }
        _ => {}
    }
    if source.is_zendesk() {
        words += " Zendesk does not say how a task ends, so a failing one will not stop the rest.";
    }
    words
}

/// A review that ended without this reviewer.
pub fn overtaken(review: &Value) -> String {
    let id = text(&review["id"]);
    match (text(&review["status"]), review["reviewer"].as_str()) {
        ("canceled", _) => format!("Review {id} needs no decision: the caller canceled its task."),
        (status, Some(name)) => format!("Someone else decided first: review {id} was {status} by {name}."),
        (status, None) => format!("Someone else decided first: review {id} was {status}."),
    }
}

/// The decision, and what then became of the task.
pub fn decided(source: &Source, decided: &Decided, choice: Choice) -> Page {
    let (mut page, review) = (Page::new(), &decided.review);
    if source.is_zendesk() {
        page.marked(
            Mark::Pass,
            &format!("Ticket {} is tagged {}.", review["ticket"]["id"], labels::decision_tag(choice)),
        )
        .line("Front Door applies the decision when Zendesk's trigger calls it, and confirms it on the ticket.")
        .field("Ticket", text(&review["ticket"]["url"]))
        .optional("Task", review["taskId"].as_str());
        return page;
    }
    let (mark, but) = judge(decided, choice);
    page.marked(mark, &format!("Review {} is {}{but}.", id_of(review), text(&review["status"])));
    if let Some(task) = read::<Task>(&decided.task) {
        task::task(&mut page, &task, false);
    }
    page.optional("Next review", review["nextReviewId"].as_str());
    if decided.has_failed() {
        page.optional("Failure", failure(review))
            .line("A failed task cannot be approved again. Mend the cause before the next approval.");
    }
    page
}

/// The same on one line, as the `place`th of `count`.
pub fn one_of(source: &Source, decided: &Decided, choice: Choice, place: usize, count: usize) -> Page {
    let review = &decided.review;
    let (mark, but) = judge(decided, choice);
    let (name, what) = match decided.task_state() {
        _ if source.is_zendesk() => (String::new(), format!("tagged {}", labels::decision_tag(choice))),
        state => {
            let then = state
                .filter(|_| choice == Choice::Approve && but.is_empty())
                .map(|it| format!(", and its task is {it}"));
            (
                format!("{} ", short_id(&id_of(review))),
                format!("{}{but}{}", text(&review["status"]), then.unwrap_or_default()),
            )
        }
    };
    let mut page = Page::new();
    page.marked(mark, &format!("{place}/{count} {name}{}: {what}", subject(review)));
    let told = || read::<Message>(&decided.task["status"]["message"])?.text();
    if let Some(cause) = failure(review).or_else(told).filter(|_| mark != Mark::Pass) {
        page.detail("Cause", &cause);
    }
    page
}

/// Warns of the approvals that led to a rejection or to another review.
pub fn setbacks<'a>(page: &'a mut Page, decisions: &[Decided], choice: Choice) -> &'a mut Page {
    let mut counts = IndexMap::<_, usize>::new();
    for (_, but) in decisions.iter().map(|decided| judge(decided, choice)).filter(|(mark, _)| *mark == Mark::Warn) {
        *counts.entry(but).or_default() += 1;
    }
    counts.into_iter().fold(page, |page, (but, count)| {
        page.marked(Mark::Warn, &format!("In {count} of them, the review is approved{but}."))
    })
}

/// An approval gets its ✓ only if it did not end in a failure, a rejection or another review.
fn judge(decided: &Decided, choice: Choice) -> (Mark, &'static str) {
    match decided.task_state() {
        Some(TaskState::Failed) => (Mark::Fail, ", but its task failed"),
        Some(TaskState::Rejected) if choice == Choice::Approve => (Mark::Warn, ", but its task was then rejected"),
        _ if decided.review["nextReviewId"].is_string() => (Mark::Warn, ", and another review has opened"),
        _ => (Mark::Pass, ""),
    }
}

fn failure(review: &Value) -> Option<String> {
    read::<Vec<Call>>(&review["calls"])?.pop()?.failure
}

fn read<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(value).ok()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
