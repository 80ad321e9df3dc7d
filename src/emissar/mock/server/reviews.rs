//! The review queue. The guide publishes no routes for it, so these are ours.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{FromRequestParts, Path, Query, State};
use axum::response::{IntoResponse, Response};
use futures_util::future::join_all;
use http::request::Parts;
use http::{HeaderValue, StatusCode, header};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{json_response, problem};
use crate::emissar::contract::caller::Assessment;
use crate::emissar::contract::review::{Decision, Status};
use crate::emissar::contract::view::ReviewView;
use crate::emissar::contract::{Exchange, Money, limits};
use crate::emissar::mock::engine::Undecidable;
use crate::emissar::mock::{Event, Mock, handoff};
use crate::emissar::review::TIME_HEADER;
use crate::emissar::store::{NoticeOutcome, ReviewQuery};
use crate::error::Error;
use crate::http::server::read_body;

/// Proof that the request carries the reviewer token.
pub(super) struct Reviewer;

#[derive(Deserialize)]
pub(super) struct Filter {
    status: Option<String>,
    limit: Option<std::num::NonZeroU32>,
    after: Option<i64>,
    /// The start of a review's or a task's id.
    #[serde(default, rename = "match")]
    prefix: String,
}

#[derive(Serialize)]
struct Page<'a> {
    reviews: Vec<View<'a>>,
    next: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct View<'a> {
    #[serde(flatten)]
    review: ReviewView<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    caller_now: Option<Assessment>,
    /// The limit that was lowered under a held request's amount.
    #[serde(skip_serializing_if = "Option::is_none")]
    over_limit_now: Option<Money>,
    notices: Vec<NoticeOutcome>,
    ticket: Value,
}

pub(super) enum QueueError {
    BadRequest(String),
    Undecidable(Undecidable),
    Broken(Error),
}

pub(super) const DEFAULT_PAGE: u32 = 50;
pub(super) const MAX_PAGE: u32 = 200;

pub(super) async fn list(
    _: Reviewer,
    State(mock): State<Arc<Mock>>,
    filter: Result<Query<Filter>, QueryRejection>,
) -> Result<Response, QueueError> {
    let Query(filter) = filter.map_err(|rejection| QueueError::BadRequest(rejection.body_text()))?;
    let status =
        match filter.status.as_deref().unwrap_or("pending") {
            "all" => None,
            name => Some(Status::deserialize(Value::from(name)).map_err(|_| {
                QueueError::BadRequest("`status` is pending, approved, rejected, canceled or all.".into())
            })?),
        };
    let limit = filter.limit.map_or(DEFAULT_PAGE, |limit| limit.get().min(MAX_PAGE));
    let page = mock
        .store
        .reviews(ReviewQuery { status, prefix: filter.prefix, after: filter.after.unwrap_or(0), limit })
        .await?;
    // Asked for together, the store answers them in a few batches.
    let reviews = join_all(page.reviews.iter().map(|(id, task)| view(&mock, task, id))).await;
    let reviews = reviews.into_iter().collect::<Result<_, _>>()?;
    let mut response = json_response(StatusCode::OK, &Page { reviews, next: page.next.map(|after| after.to_string()) });
    let now = HeaderValue::from_str(&mock.clock.now().to_string()).expect("a time is printable ASCII");
    response.headers_mut().insert(TIME_HEADER, now);
    Ok(response)
}

pub(super) async fn show(
    _: Reviewer,
    State(mock): State<Arc<Mock>>,
    Path(id): Path<String>,
) -> Result<Response, QueueError> {
    let stored = mock.store.task_of_review(&id).await?.ok_or(QueueError::Undecidable(Undecidable::Unknown))?;
    Ok(json_response(StatusCode::OK, &json!({"review": view(&mock, &stored.task, &id).await?})))
}

pub(super) async fn decide(
    _: Reviewer,
    State(mock): State<Arc<Mock>>,
    Path(id): Path<String>,
    body: Body,
) -> Result<Response, QueueError> {
    let body = read_body(body, limits::REQUEST_BYTES).await;
    let body = body.map_err(|_| {
        QueueError::BadRequest(format!("The body is incomplete, or over {} bytes.", limits::REQUEST_BYTES))
    })?;
    let decision: Decision = serde_json::from_slice(&body).map_err(|error| {
        QueueError::BadRequest(format!(r#"Send {{"decision":"approve"}} or {{"decision":"reject"}}: {error}."#))
    })?;
    let task = mock
        .decide(&id, &decision)
        .await
        .inspect_err(|error| mock.events.error(error))?
        .map_err(QueueError::Undecidable)?;
    Ok(json_response(StatusCode::OK, &json!({"review": view(&mock, &task, &id).await?, "task": task.to_task(None)})))
}

async fn view<'a>(mock: &Mock, task: &'a Exchange, review_id: &str) -> Result<View<'a>, QueueError> {
    let review = task.review(review_id).ok_or(QueueError::Undecidable(Undecidable::Unknown))?;
    let (caller_now, notices, ticket) =
        tokio::try_join!(mock.caller_now(task, review), mock.store.notices(review_id), handoff::view(mock, review_id))?;
    let held = review.amount.as_ref().filter(|_| review.status == Status::Pending && review.held_answer.is_none());
    let over_limit_now = held.and_then(|amount| mock.setup().tenant.skill(&task.skill)?.rules.exceeded_limit(amount));
    Ok(View { review: task.view_of(review), caller_now, over_limit_now, notices, ticket })
}

impl FromRequestParts<Arc<Mock>> for Reviewer {
    type Rejection = Response;

    async fn from_request_parts(head: &mut Parts, mock: &Arc<Mock>) -> Result<Self, Response> {
        let credential = head.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let expected = &mock.secrets.reviewer;
        if credential.is_some_and(|(scheme, token)| {
            scheme.eq_ignore_ascii_case("bearer") && expected.value.matches(token.trim())
        }) {
            return Ok(Self);
        }
        let message =
            format!("the review queue refused a request without the reviewer token from {}", expected.supplier);
        mock.events.emit(Event::warning(None, message));
        let mut response = problem(
            StatusCode::UNAUTHORIZED,
            "AUTH_FAILED",
            "Send the reviewer token as `Authorization: Bearer TOKEN`.",
        );
        response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        Err(response)
    }
}

impl From<Error> for QueueError {
    fn from(error: Error) -> Self {
        Self::Broken(error)
    }
}

impl IntoResponse for QueueError {
    fn into_response(self) -> Response {
        match self {
            Self::BadRequest(message) => problem(StatusCode::BAD_REQUEST, "INVALID_REQUEST", &message),
            Self::Undecidable(Undecidable::Unknown) => {
                problem(StatusCode::NOT_FOUND, "REVIEW_NOT_FOUND", "There is no review with this id.")
            }
            Self::Undecidable(Undecidable::Closed(status)) => {
                problem(StatusCode::CONFLICT, "REVIEW_CLOSED", &format!("The review was already {status}."))
            }
            Self::Undecidable(Undecidable::NobodyToReport) => problem(
                StatusCode::BAD_REQUEST,
                "NOBODY_TO_REPORT",
                "The caller is not a verified agent, so it cannot be reported. Nothing was decided.",
            ),
            Self::Broken(error) => problem(StatusCode::INTERNAL_SERVER_ERROR, &error.details().code, &error.with_fix()),
        }
    }
}
