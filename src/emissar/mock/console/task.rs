//! One task: how it stands, and its timeline.

use askama::Template;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect, Response};
use http::Uri;
use serde::Deserialize;

use super::frame::Section;
use super::skills::why_not_ours;
use super::{PAGE_ROWS, Page, Problem, Served, query, tasks, typed};
use crate::emissar::a2a::Message;
use crate::emissar::contract::Exchange;
use crate::emissar::mock::Mock;
use crate::emissar::mock::timeline::{Badge, Block, Sources, TimelineItem, when, who};
use crate::emissar::store::TaskQuery;

#[derive(Template)]
#[template(path = "task.html")]
struct View<'a> {
    task: &'a Exchange,
    badge: Badge,
    who: &'a str,
    started: String,
    told: String,
    /// Why the console cannot answer it.
    not_ours: Option<String>,
    steps: Vec<TimelineItem>,
}

#[derive(Deserialize)]
struct Search {
    id: String,
}

pub(super) async fn show(mock: Served, Path(id): Path<String>) -> Result<Response, Problem> {
    let Some(stored) = mock.store.task(&id).await? else { return go_to(&mock, &id).await };
    let task = &stored.task;
    let view = View {
        task,
        badge: task.state.into(),
        who: who(&task.caller.verification),
        started: when(&task.created_at),
        told: task.status_message().and_then(Message::text).unwrap_or_default(),
        not_ours: why_not_ours(&mock, task),
        steps: Sources::running(&mock).items(task).await?,
    };
    Ok(Page::new(Section::Tasks, format!("{}, {}", task.skill, task.state), &view).into_response())
}

pub(super) async fn find(mock: Served, uri: Uri) -> Result<Response, Problem> {
    go_to(&mock, &typed(&query::<Search>(&uri)?.id).ok_or_else(no_task)?).await
}

/// Takes the short id that the log prints.
async fn go_to(mock: &Mock, start: &str) -> Result<Response, Problem> {
    let found = mock.store.tasks(TaskQuery::starting(start), 0, PAGE_ROWS as u32 + 1).await?;
    match &Vec::from_iter(found.into_iter().map(|(_, task)| task))[..] {
        [] => Err(no_task()),
        [task] => Ok(Redirect::to(&format!("/console/tasks/{}", task.id)).into_response()),
        several => Ok(tasks::candidates(start, several).into_response()),
    }
}

fn no_task() -> Problem {
    Problem::missing("There is no task with this id.", "Check the id. `frontdoor mock reset` forgets every task.")
}
