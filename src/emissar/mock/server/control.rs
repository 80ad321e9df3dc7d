//! `/_mock`: the routes by which a test suite steers the mock and looks into it. They are ours alone.

use std::num::NonZeroU32;
use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State};
use axum::response::Response;
use axum::routing::{get, post};
use http::{StatusCode, Uri};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::reviews::{DEFAULT_PAGE, MAX_PAGE, QueueError, Reviewer};
use super::{json_response, problem};
use crate::emissar::a2a::TaskState;
use crate::emissar::mock::Mock;
use crate::emissar::mock::script::{AnswersOrder, FaultOrder};
use crate::emissar::mock::timeline::Sources;
use crate::emissar::store::TaskQuery;
use crate::files::{self, MB};
use crate::http::server::read_body;
use crate::time::parse_long_duration;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Paging {
    limit: Option<NonZeroU32>,
    #[serde(default)]
    after: i64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ClockOrder {
    advance: String,
}

type Answer = Result<Response, QueueError>;

const MAX_BODY_BYTES: usize = 16 * MB;

pub(super) fn router() -> Router<Arc<Mock>> {
    Router::new()
        .route("/_mock/faults", post(faults))
        .route("/_mock/answers", post(answers))
        .route("/_mock/clock", post(clock))
        .route("/_mock/reset", post(reset))
        .route("/_mock/tasks", get(tasks))
        .route("/_mock/tasks/{id}", get(task))
        .route("/_mock/deliveries", get(deliveries))
}

async fn faults(_: Reviewer, State(mock): State<Arc<Mock>>, body: Body) -> Answer {
    let order: FaultOrder = read(body, r#"{"method":"SendMessage","fault":"lose-answer","times":1}"#).await?;
    let waiting = order.read(&mock.setup().tenant).and_then(|rule| mock.script().add_fault(rule));
    done(json!({ "waiting": waiting.map_err(refused)? }))
}

async fn answers(_: Reviewer, State(mock): State<Arc<Mock>>, body: Body) -> Answer {
    let order: AnswersOrder = read(body, r#"{"skill":"order_status","answers":[{"status":"rejected"}]}"#).await?;
    let waiting =
        order.read(&mock.setup().tenant).and_then(|answers| mock.script().add_answers(Some(order.skill), answers));
    done(json!({ "waiting": waiting.map_err(refused)? }))
}

async fn clock(_: Reviewer, State(mock): State<Arc<Mock>>, body: Body) -> Answer {
    let ClockOrder { advance } = read(body, r#"{"advance":"61s"}"#).await?;
    let by = parse_long_duration(&advance).map_err(|why| format!("`advance` cannot be read; {why}"));
    let ahead = by.and_then(|by| mock.advance(by)).map_err(refused)?;
    done(json!({ "now": mock.clock.now(), "aheadSeconds": ahead.as_secs() }))
}

async fn reset(_: Reviewer, State(mock): State<Arc<Mock>>, body: Body) -> Answer {
    read_body(body, 0).await.ok();
    done(json!({ "forgottenTasks": mock.reset().await? }))
}

async fn tasks(_: Reviewer, State(mock): State<Arc<Mock>>, uri: Uri) -> Answer {
    let pairs = url::form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    let (paging, filters): (Vec<_>, Vec<_>) = pairs.partition(|(name, _)| name == "limit" || name == "after");
    let (after, limit) = page(query(paging)?);
    let wanted: TaskQuery = query(filters)?;
    if wanted.state == Some(TaskState::Unspecified) {
        return Err(QueueError::BadRequest("`state` is no task's state, such as completed or input-required.".into()));
    }
    let (tasks, next) = cut(mock.store.task_records(wanted, after, limit + 1).await?, limit);
    done(json!({ "tasks": tasks, "next": next }))
}

async fn task(_: Reviewer, State(mock): State<Arc<Mock>>, Path(id): Path<String>) -> Answer {
    match Sources::running(&mock).report(&id).await? {
        Some(report) => done(json!(report)),
        None => Ok(problem(StatusCode::NOT_FOUND, "TASK_NOT_FOUND", "There is no task with this id.")),
    }
}

/// The journal gets a delivery when it has ended. Those that are open follow on the last page.
async fn deliveries(
    _: Reviewer,
    State(mock): State<Arc<Mock>>,
    paging: Result<Query<Paging>, QueryRejection>,
) -> Answer {
    let (after, limit) = page(paging.map_err(|rejection| QueueError::BadRequest(rejection.body_text()))?.0);
    let mut open = Vec::new();
    for id in mock.store.calling_tasks().await? {
        let Some(task) = mock.store.task(&id).await?.map(|stored| stored.task) else { continue };
        let call = task.calls.last().filter(|call| call.webhook_id.is_some());
        open.extend(call.map(|call| json!({ "number": null, "at": call.at, "webhookId": call.webhook_id, "taskId": id, "skill": task.skill, "outcome": "open" })));
    }
    let entries = mock.store.sent_by_mock(after, limit + 1).await?;
    let entries = entries.into_iter().map(|entry| (entry.summary.number.unwrap_or_default(), json!(entry)));
    let (mut deliveries, next) = cut(entries.collect(), limit);
    open.retain(|open| next.is_none() && deliveries.iter().all(|ended| ended["webhookId"] != open["webhookId"]));
    deliveries.extend(open);
    done(json!({ "deliveries": deliveries, "next": next }))
}

fn query<T: DeserializeOwned>(pairs: impl Serialize) -> Result<T, QueueError> {
    let uri = format!("/?{}", serde_urlencoded::to_string(pairs).unwrap_or_default()).parse().unwrap_or_default();
    Query::try_from_uri(&uri).map(|Query(read)| read).map_err(|rejection| QueueError::BadRequest(rejection.body_text()))
}

fn page(Paging { after, limit }: Paging) -> (i64, u32) {
    (after, limit.map_or(DEFAULT_PAGE, |limit| limit.get().min(MAX_PAGE)))
}

/// Gives a page, and the cursor after it if there is more.
fn cut(mut items: Vec<(i64, Value)>, limit: u32) -> (Vec<Value>, Option<String>) {
    let has_more = items.len() > limit as usize;
    items.truncate(limit as usize);
    let next = items.last().filter(|_| has_more).map(|(cursor, _)| cursor.to_string());
    (items.into_iter().map(|(_, item)| item).collect(), next)
}

async fn read<T: DeserializeOwned>(body: Body, example: &str) -> Result<T, QueueError> {
    let incomplete = |_| refused(format!("the body is incomplete, or over {}", files::size(MAX_BODY_BYTES)));
    let body = read_body(body, MAX_BODY_BYTES).await.map_err(incomplete)?;
    let object = serde_json::from_slice::<serde_json::Map<_, _>>(&body);
    object
        .and_then(|object| T::deserialize(Value::Object(object)))
        .map_err(|error| refused(format!("{error}; send JSON such as {example}")))
}

fn refused(why: String) -> QueueError {
    QueueError::BadRequest(format!("Nothing was changed: {why}."))
}

fn done(body: Value) -> Answer {
    Ok(json_response(StatusCode::OK, &body))
}
