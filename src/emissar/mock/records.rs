//! A mock's tasks from outside it: through its routes while it runs, and otherwise from its database.

use serde::Deserialize;
use serde_json::Value;

use super::RemoteMock;
use super::timeline::{Report, Sources};
use crate::emissar::a2a::TaskState;
use crate::emissar::store::{Store, TaskQuery};
use crate::error::{Code, Error, Result};

pub enum Records {
    Running(Box<RemoteMock>),
    Stored(Store),
}

const PAGE: u32 = 200;
/// Of the tasks that an id's start fits.
const LISTED: usize = 10;

impl Records {
    /// Hands over each record, oldest first, until `take` returns false.
    pub async fn each(&self, query: &TaskQuery, mut take: impl FnMut(Value) -> bool) -> Result<()> {
        let store = match self {
            Self::Running(mock) => {
                return mock.each("tasks", &serde_urlencoded::to_string(query).unwrap_or_default(), take).await;
            }
            Self::Stored(store) => store,
        };
        let mut cursor = Some(0);
        while let Some(after) = cursor {
            let page = store.task_records(query.clone(), after, PAGE).await?;
            cursor = page.last().map(|(next, _)| *next);
            cursor = cursor.filter(|_| page.into_iter().all(|(_, record)| take(record)));
        }
        Ok(())
    }

    /// The whole id of the one task whose id starts with `typed`, or else whose review's id does.
    pub async fn resolve(&self, typed: &str) -> Result<Option<String>> {
        match self.only(typed, &TaskQuery::starting(typed)).await? {
            None => self.only(typed, &TaskQuery { review: Some(typed.into()), ..TaskQuery::default() }).await,
            found => Ok(found),
        }
    }

    async fn only(&self, typed: &str, query: &TaskQuery) -> Result<Option<String>> {
        let mut found = Vec::new();
        let keep = |record| {
            found.push(record);
            found.len() <= LISTED
        };
        self.each(query, keep).await?;
        let text = |record: &Value, name: &str| record[name].as_str().unwrap_or_default().to_owned();
        if found.len() <= 1 {
            return Ok(found.pop().map(|record| text(&record, "id")));
        }
        let named = found.iter().take(LISTED).map(|record| {
            let state = TaskState::deserialize(&record["state"]).unwrap_or_default();
            format!("{} ({}, {state})", text(record, "id"), text(record, "skill"))
        });
        let more = if found.len() > LISTED { ", and more" } else { "" };
        Err(Error::new(Code::TaskAmbiguous, format!("`{typed}` fits more than one task."))
            .cause(format!("it fits {}{more}", Vec::from_iter(named).join(", ")))
            .hint("type more of the id"))
    }

    pub async fn report(&self, typed: &str) -> Result<Report> {
        let missing = || {
            Error::new(Code::TaskNotFound, "The mock has no such task.")
                .cause(format!("no task's or review's id starts with `{typed}`"))
                .hint("`frontdoor task list` shows those that it has")
        };
        let id = self.resolve(typed).await?.ok_or_else(missing)?;
        match self {
            Self::Running(mock) => Report::deserialize(mock.get(&format!("tasks/{id}")).await?)
                .map_err(|_| mock.no_mock("its answer has no timeline")),
            Self::Stored(store) => Sources::stored(store).report(&id).await?.ok_or_else(missing),
        }
    }
}
