//! One review: first what a decision rests on, then the exchange.

use serde_json::Value;

use super::{failure, read, text};
use crate::emissar::a2a::Message;
use crate::emissar::contract::caller::{Assessment, Caller, History};
use crate::emissar::contract::changes::{FieldChange, SinceApproval};
use crate::emissar::contract::review::Phase;
use crate::emissar::contract::{Answer, Money};
use crate::ui::{Page, task};

pub fn show<'a>(page: &'a mut Page, review: &Value) -> &'a mut Page {
    let threshold =
        read::<Money>(&review["threshold"]).map(|threshold| format!(" (review over {threshold})")).unwrap_or_default();
    let phase = read(&review["phase"]).map(|phase| match phase {
        Phase::BeforeBackend => "the request, before it reaches the business's system",
        Phase::AfterBackend => "the system's answer, before it reaches the caller",
    });
    page.optional("Amount", read::<Money>(&review["amount"]).map(|amount| format!("{amount}{threshold}")))
        .optional(
            "Limit now",
            read::<Money>(&review["overLimitNow"]).map(|limit| format!("{limit}, so approving it rejects the task")),
        )
        .optional("Skill", review["skill"].as_str())
        .optional("Why", review["why"].as_str().or(review["reason"].as_str()))
        .optional("Holds", phase);
    if let Some(caller) = read(&review["caller"]) {
        show_caller(page, &caller, read(&review["callerNow"]));
    }
    if let Some(since) = read(&review["sinceApproval"]) {
        show_changes(page, &since);
    }

    page.line("")
        .field("Review", text(&review["id"]))
        .field("Status", text(&review["status"]))
        .optional("Task", review["taskId"].as_str())
        .optional("Ticket", ticket(&review["ticket"]));
    for (label, key) in [("Opened", "openedAt"), ("Decided", "decidedAt"), ("Reviewer", "reviewer"), ("Note", "note")] {
        page.optional(label, review[key].as_str());
    }
    if let Some(text) = review["ticket"]["text"].as_str() {
        return page.optional("Subject", review["ticket"]["subject"].as_str()).field("The ticket says", text);
    }
    page.optional("Fields", review.get("fields").map(|fields| format!("{fields:#}")));
    if let Some(answer) = read::<Answer>(&review["heldAnswer"]) {
        page.optional("Held message", answer.message);
        for artifact in &answer.artifacts {
            let name = artifact.name.as_deref().unwrap_or_default();
            page.field("Held artifact", format!("{name}\n{}", task::parts(&artifact.parts)));
        }
    }
    task::history(page, &read::<Vec<Message>>(&review["messages"]).unwrap_or_default());
    page.optional("Failure", failure(review))
}

fn show_caller(page: &mut Page, caller: &Caller, now: Option<Assessment>) {
    let history = match caller.assessment.history {
        Some(history) => in_words(&history),
        None => "none is kept of a caller that is not verified".into(),
    };
    page.field("Caller", &caller.verification)
        .optional("Provider", caller.assessment.provider.as_ref().map(|provider| &provider.name))
        .optional("Name (self-declared)", caller.declared_name.as_ref())
        .optional("User-Agent (self-declared)", caller.user_agent.as_ref())
        .field("Verdict on arrival", caller.assessment.in_words())
        .field(
            "History",
            format!("{history}{}", if caller.assessment.history.is_some() { " (on arrival)" } else { "" }),
        );
    if let Some(now) = now {
        page.field("Verdict now", now.in_words()).optional("History now", now.history.as_ref().map(in_words));
    }
}

fn in_words(history: &History) -> String {
    let History { days, tasks_created, tasks_completed, tasks_rejected, .. } = history;
    let History { reviews_approved, reviews_declined, reports, .. } = history;
    format!(
        "in {days} days, tasks: {tasks_created} started, {tasks_completed} completed, {tasks_rejected} rejected; \
         reviews: {reviews_approved} approved, {reviews_declined} declined; reports: {reports}"
    )
}

fn show_changes(page: &mut Page, since: &SinceApproval) {
    let approval = [
        since.amount.as_ref().map(ToString::to_string),
        since.reviewer.as_ref().map(|name| format!("by {name}")),
        since.decided_at.map(|at| format!("at {at}")),
    ];
    page.field("Approved earlier", Vec::from_iter(approval.into_iter().flatten()).join(" "));
    for FieldChange { name, was, now } in &since.changed_fields {
        match was {
            Some(was) => page.field("Changed since", format!("{name}: {was} → {now}")),
            None => page.field("Added since", format!("{name}: {now}")),
        };
    }
    for text in &since.added_text {
        page.field("Written since", text);
    }
    if since.changed_fields.is_empty() && since.added_text.is_empty() {
        page.field("Changed since", "nothing in the request");
    }
}

fn ticket(ticket: &Value) -> Option<String> {
    let why = ticket["why"].as_str().filter(|_| ticket["state"] != "off");
    ticket["url"].as_str().map(Into::into).or(why.map(|why| format!("none ({}): {why}", text(&ticket["state"]))))
}
