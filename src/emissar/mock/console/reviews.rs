//! The review queue, and one review with its decision.

use askama::Template;
use axum::body::Body;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect, Response};
use http::{StatusCode, Uri};
use serde::Deserialize;
use serde_json::Value;

use super::frame::Section;
use super::{PAGE_ROWS, Page, Problem, Served, form, query, typed};
use crate::emissar::a2a::Message;
use crate::emissar::contract::caller::Verdict;
use crate::emissar::contract::changes::FieldChange;
use crate::emissar::contract::review::{Choice, Decision, Phase, Review, Status};
use crate::emissar::contract::{Exchange, limits};
use crate::emissar::mock::Mock;
use crate::emissar::mock::engine::{DECLINED, Undecidable};
use crate::emissar::mock::timeline::{Badge, Block, Sources, TimelineItem, when, who};

#[derive(Deserialize)]
struct Asked {
    status: Option<String>,
    from: Option<i64>,
}

#[derive(Template)]
#[template(path = "reviews.html")]
struct QueueView<'a> {
    status: &'a str,
    rows: Vec<Held<'a>>,
    is_first_page: bool,
    next: Option<i64>,
}

#[derive(Template)]
#[template(path = "review.html")]
struct View<'a> {
    held: Held<'a>,
    who: Vec<Block>,
    /// How the caller would be met if it came now, while the review is pending.
    who_now: Vec<Block>,
    is_refused_now: bool,
    request: Vec<Block>,
    /// Since an earlier approval on the task.
    changes: Vec<Block>,
    answer: Vec<Block>,
    told: String,
    steps: Vec<TimelineItem>,
    draft: &'a Draft,
    problem: Option<String>,
}

struct Held<'a> {
    task: &'a Exchange,
    review: &'a Review,
    badge: Badge,
    who: &'a str,
    opened: String,
}

/// The form, as it was filled in.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Draft {
    decision: Option<Choice>,
    note: String,
    reviewer: String,
    report: Option<String>,
}

const ALL: &str = "all";
const TABS: [(&str, &str); 5] = [
    ("pending", "Pending"),
    ("approved", "Approved"),
    ("rejected", "Rejected"),
    ("canceled", "Canceled"),
    (ALL, "All"),
];

pub(super) async fn list(mock: Served, uri: Uri) -> Result<Page, Problem> {
    let asked: Asked = query(&uri)?;
    let name = asked.status.as_deref().unwrap_or("pending");
    let status = (name != ALL).then(|| Status::deserialize(Value::from(name))).transpose();
    let status = status.map_err(Problem::bad_address)?;
    let found = mock.store.newest_reviews(status, asked.from.unwrap_or(i64::MAX), PAGE_ROWS).await?;
    let rows = found.rows.iter().filter_map(|(_, (id, task))| Held::new(task, id)).collect();
    let queue = QueueView { status: name, rows, is_first_page: asked.from.is_none(), next: found.next };
    Ok(Page::new(Section::Reviews, "Reviews", &queue))
}

pub(super) async fn show(mock: Served, Path(id): Path<String>) -> Result<Page, Problem> {
    page(&mock, &id, &Draft::default(), None).await
}

pub(super) async fn decide(mock: Served, Path(id): Path<String>, body: Body) -> Result<Response, Problem> {
    let draft: Draft = form(body).await?;
    let decision = draft.decision.map(|decision| Decision {
        decision,
        note: typed(&draft.note),
        reviewer: typed(&draft.reviewer),
        report: draft.report.is_some(),
    });
    let (status, why) = match decision {
        None => (StatusCode::BAD_REQUEST, "choose Approve or Reject".into()),
        Some(decision) => match mock.decide(&id, &decision).await? {
            Ok(_) => return Ok(Redirect::to(&format!("/console/reviews/{id}")).into_response()),
            Err(Undecidable::Unknown) => {
                let advice = "This review no longer exists. `frontdoor mock reset` forgets every review, and so does a \
                              restart of a mock that keeps them in memory.";
                return Err(Problem::missing("Nothing was decided.", advice).keeping(typed(&draft.note)));
            }
            Err(Undecidable::Closed(status)) => (StatusCode::CONFLICT, format!("the review was already {status}")),
            Err(Undecidable::NobodyToReport) => {
                (StatusCode::BAD_REQUEST, "only a verified agent can be reported".into())
            }
        },
    };
    let problem = format!("Your decision was not applied: {why}.");
    Ok(page(&mock, &id, &draft, Some(problem)).await?.with_status(status).into_response())
}

async fn page(mock: &Mock, id: &str, draft: &Draft, problem: Option<String>) -> Result<Page, Problem> {
    let task = &mock.store.task_of_review(id).await?.ok_or_else(no_review)?.task;
    let held = Held::new(task, id).ok_or_else(no_review)?;
    let review = held.review;
    let input = task.input(review.turn);
    let answer = review.held_answer.iter().flat_map(|answer| {
        answer.message.clone().map(Block::Quote).into_iter().chain(Block::artifacts(&answer.artifacts))
    });
    let mut steps = Sources::running(mock).items(task).await?;
    for step in &mut steps {
        step.blocks.retain(|block| !matches!(block, Block::Review(other) if other == id));
    }
    let now = mock.caller_now(task, review).await?;
    let view = View {
        held,
        who_now: now.iter().filter_map(Block::caller_now).collect(),
        is_refused_now: now.is_some_and(|now| now.verdict == Verdict::Refuse),
        who: Block::caller(&task.caller).into_iter().collect(),
        request: [Block::data(&input.fields)].into_iter().chain(input.text.into_iter().map(Block::Quote)).collect(),
        changes: changes(task, review),
        answer: answer.collect(),
        told: task.status_message().and_then(Message::text).unwrap_or_default(),
        steps,
        draft,
        problem,
    };
    Ok(Page::new(Section::Reviews, format!("Review of {}, {}", task.skill, review.status), &view))
}

fn changes(task: &Exchange, review: &Review) -> Vec<Block> {
    let Some(since) = task.since_approval(review) else { return Vec::new() };
    let changed = since.changed_fields.into_iter().map(|FieldChange { name, was, now }| match was {
        Some(was) => (name, format!("{was} → {now}")),
        None => (name, format!("{now} (new)")),
    });
    let changed = Some(changed.collect::<Vec<_>>()).filter(|changed| !changed.is_empty()).map(Block::Data);
    let approved = Block::facts([("Approved then", since.amount.map(|it| it.to_string())), ("By", since.reviewer)]);
    approved.into_iter().chain(changed).chain(since.added_text.into_iter().map(Block::Quote)).collect()
}

fn no_review() -> Problem {
    Problem::missing("There is no review with this id.", "Check the link. `frontdoor mock reset` forgets every review.")
}

impl<'a> Held<'a> {
    fn new(task: &'a Exchange, review_id: &str) -> Option<Self> {
        let review = task.review(review_id)?;
        let (who, opened) = (who(&task.caller.verification), when(&review.opened_at));
        Some(Self { task, review, badge: review.status.into(), who, opened })
    }

    fn is_pending(&self) -> bool {
        self.review.status == Status::Pending
    }

    /// The endpoint's own message, which an approval's note would replace.
    fn held_message(&self) -> Option<&str> {
        self.review.held_answer.as_ref()?.message.as_deref()
    }

    fn consequence(&self) -> &'static str {
        match self.review.phase {
            Phase::BeforeBackend => "Nothing has been sent for this turn. Approving sends it to your system.",
            Phase::AfterBackend => "Your system has answered. Approving releases that answer to the calling agent.",
        }
    }
}

impl View<'_> {
    const NOTE_CHARS: usize = limits::MESSAGE_CHARS;
    const NAME_CHARS: usize = limits::NAME_CHARS;
}
