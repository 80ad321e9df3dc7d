//! Reviews. A hosted queue's shape is not published, so whatever is missing is left out.

mod show;

use serde::de::DeserializeOwned;
use serde_json::Value;
pub use show::show;

use super::{Mark, Page, task};
use crate::emissar::a2a::{Task, TaskState};
use crate::emissar::contract::Money;
use crate::emissar::contract::caller::Verification;
use crate::emissar::contract::exchange::Call;
use crate::emissar::contract::review::{Choice, Phase};
use crate::emissar::review::Decided;
use crate::emissar::review::zendesk::{TicketReview, labels};
use crate::time::{Time, roughly};

pub fn row(review: &Value, now: Time) -> [String; 6] {
    let caller = read::<Verification>(&review["caller"]["verification"]);
    let id = text(&review["id"]);
    [
        // The start of an id is enough to type, and a whole UUID would not fit 80 columns.
        id.get(..8).filter(|_| console::user_attended() && id.len() == 36).unwrap_or(id).into(),
        text(&review["skill"]).into(),
        read::<Money>(&review["amount"]).map(|amount| amount.to_string()).unwrap_or_default(),
        match read(&review["phase"]) {
            _ if review["status"] != "pending" => text(&review["status"]).into(),
            Some(Phase::AfterBackend) => "answer held".into(),
            _ => "request held".into(),
        },
        caller.as_ref().and_then(Verification::agent_host).unwrap_or("not verified").into(),
        read(&review["openedAt"]).map(|opened| format!("{} ago", roughly(now.since(opened)))).unwrap_or_default(),
    ]
}

pub fn list(rows: Vec<[String; 6]>) -> Page {
    Page::with(|page| page.table(["ID", "SKILL", "AMOUNT", "STATUS", "CALLER", "OPENED"], 1, rows))
}

/// The same rows, numbered from 1 so that one can be chosen.
pub fn menu(rows: impl IntoIterator<Item = [String; 6]>) -> Page {
    let numbered = rows.into_iter().zip(1_usize..).map(|([id, skill, amount, _, caller, opened], number)| {
        [number.to_string(), id, skill, amount, caller, opened]
    });
    let mut page = Page::for_stderr();
    page.table(["#", "ID", "SKILL", "AMOUNT", "CALLER", "OPENED"], 1, numbered);
    page
}

/// What a decision is about, on one line: a long exchange may have pushed it off the screen.
pub fn subject(review: &Value) -> String {
    let amount = read::<Money>(&review["amount"]).map(|amount| format!(" of {amount}")).unwrap_or_default();
    let caller = read::<Verification>(&review["caller"]["verification"]);
    let caller = caller.as_ref().and_then(Verification::agent_host).unwrap_or("an unverified caller");
    format!("{}{amount} from {caller}", text(&review["skill"]))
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
pub fn decided(decided: &Decided) -> Page {
    let mut page = Page::new();
    page.marked(Mark::Pass, &format!("Review {} is {}.", text(&decided.review["id"]), text(&decided.review["status"])));
    if let Some(task) = read::<Task>(&decided.task) {
        task::task(&mut page, &task, false);
        page.optional("Failure", failure(&decided.review).filter(|_| task.status.state == TaskState::Failed));
    }
    page
}

/// Reviews as Zendesk knows them.
pub fn tickets(reviews: &[TicketReview], status: &str, now: Time) -> Page {
    let row = |review: &TicketReview| {
        [
            review.ticket.id.to_string(),
            review.ticket.subject.clone().unwrap_or_default(),
            review.status.clone(),
            review.task_id.clone().unwrap_or_default(),
            review.opened_at.map(|opened| format!("{} ago", roughly(now.since(opened)))).unwrap_or_default(),
        ]
    };
    Page::with(|page| match (reviews, status) {
        ([], "all") => page.line("Zendesk's search finds no review."),
        ([], _) => page.line(&format!("Zendesk's search finds no review that is {status}.")),
        _ => page.table(["TICKET", "SUBJECT", "STATUS", "TASK", "OPENED"], 1, reviews.iter().map(row)),
    })
}

pub fn ticket_menu(reviews: &[TicketReview]) -> Page {
    let row = |(review, number): (&TicketReview, usize)| {
        [number.to_string(), format!("#{}", review.ticket.id), review.ticket.subject.clone().unwrap_or_default()]
    };
    let mut page = Page::for_stderr();
    page.table(["#", "TICKET", "SUBJECT"], 2, reviews.iter().zip(1..).map(row));
    page
}

pub fn tagged(review: &TicketReview, choice: Choice) -> Page {
    Page::with(|page| {
        page.marked(Mark::Pass, &format!("Ticket {} is tagged {}.", review.ticket.id, labels::decision_tag(choice)))
            .line("Front Door applies the decision when Zendesk's trigger calls it, and confirms it on the ticket.")
            .field("Ticket", &review.ticket.url)
            .optional("Task", review.task_id.as_ref())
    })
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
