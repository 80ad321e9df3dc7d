//! One task: how it stands, and its timeline.

use askama::Template;
use axum::extract::Path;
use axum::response::Redirect;
use http::Uri;
use serde::Deserialize;

use super::frame::Section;
use super::step::{Badge, Block, TimelineItem, when, who};
use super::{Page, Problem, Served, query, trail, typed};
use crate::emissar::a2a::Message;
use crate::emissar::contract::Exchange;

#[derive(Template)]
#[template(path = "task.html")]
struct View<'a> {
    task: &'a Exchange,
    badge: Badge,
    who: &'a str,
    started: String,
    told: String,
    steps: Vec<TimelineItem>,
}

#[derive(Deserialize)]
struct Search {
    id: String,
}

pub(super) async fn show(mock: Served, Path(id): Path<String>) -> Result<Page, Problem> {
    let task = &mock.store.task(&id).await?.ok_or_else(no_task)?.task;
    let view = View {
        task,
        badge: task.state.into(),
        who: who(&task.caller.verification),
        started: when(&task.created_at),
        told: task.status_message().and_then(Message::text).unwrap_or_default(),
        steps: trail::of(&mock, task).await?,
    };
    Ok(Page::new(Section::Tasks, format!("{}, {}", task.skill, task.state), &view))
}

/// Takes the short id that the log prints.
pub(super) async fn find(mock: Served, uri: Uri) -> Result<Redirect, Problem> {
    let start = typed(&query::<Search>(&uri)?.id).ok_or_else(no_task)?;
    let found = mock.store.task_starting(&start.to_lowercase()).await?.ok_or_else(no_task)?;
    Ok(Redirect::to(&format!("/console/tasks/{}", found.task.id)))
}

fn no_task() -> Problem {
    Problem::missing("There is no task with this id.", "Check the id. `frontdoor mock reset` forgets every task.")
}
