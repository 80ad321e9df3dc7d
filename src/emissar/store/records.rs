//! Whole task records, oldest first, for lists, exports and simulations.

use rusqlite::params;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Store;
use super::worker::parse;
use crate::emissar::a2a::TaskState;
use crate::emissar::contract::Exchange;
use crate::emissar::contract::caller::Agent;
use crate::error::Result;
use crate::time::Time;

/// Which tasks are wanted, as the query of `/_mock/tasks` spells it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TaskQuery {
    pub state: Option<TaskState>,
    pub skill: Option<String>,
    pub agent: Option<Agent>,
    /// They started at this time or later.
    pub since: Option<Time>,
    /// The start of their ids.
    #[serde(rename = "match")]
    pub prefix: Option<String>,
    /// The start of the id of one of their reviews.
    pub review: Option<String>,
}

impl Store {
    /// A page, each task with the cursor that follows it. Start after 0.
    pub async fn tasks(&self, query: TaskQuery, after: i64, limit: u32) -> Result<Vec<(i64, Exchange)>> {
        let starts = if query.prefix.is_some() { "id >= ?7 AND id < ?7 || '~'" } else { "?7 IS NULL" };
        let reviewed = match query.review {
            Some(_) => "id IN (SELECT task_id FROM reviews WHERE reviews.id >= ?8 AND reviews.id < ?8 || '~')",
            None => "?8 IS NULL",
        };
        let sql = format!(
            "SELECT seq, record FROM tasks WHERE seq > ?1 AND (?3 IS NULL OR state = ?3) AND (?4 IS NULL OR skill = ?4)
             AND (?5 IS NULL OR caller = ?5) AND (?6 IS NULL OR record ->> 'createdAt' >= ?6) AND {starts}
             AND {reviewed} ORDER BY seq LIMIT ?2"
        );
        let read = move |connection: &rusqlite::Connection| {
            let state = query.state.map(TaskState::short_name);
            let caller = query.agent.as_ref().map(|agent| agent.host().unwrap_or_default());
            let since = query.since.map(|time| time.to_string());
            let [prefix, review] = [query.prefix, query.review].map(|start| Some(start?.to_lowercase()));
            let values = params![after, limit, state, query.skill, caller, since, prefix, review];
            connection.prepare_cached(&sql)?.query_map(values, |row| row.try_into())?.collect()
        };
        let rows: Vec<(i64, String)> = self.read(read).await?;
        rows.into_iter().map(|(seq, record)| Ok((seq, parse(&record)?))).collect()
    }

    /// The same page, as it is exported.
    pub async fn task_records(&self, query: TaskQuery, after: i64, limit: u32) -> Result<Vec<(i64, Value)>> {
        let mut records = Vec::new();
        for (seq, task) in self.tasks(query, after, limit).await? {
            records.push((seq, self.record(task).await?));
        }
        Ok(records)
    }

    /// A task with its merged fields, and how each review's notices went.
    pub async fn record(&self, mut task: Exchange) -> Result<Value> {
        task.calls.iter_mut().for_each(|call| call.flaw = None);
        let mut record = json!(task);
        record["fields"] = task.fields(task.turn()).into();
        for (index, review) in task.reviews.iter().enumerate() {
            record["reviews"][index]["notices"] = json!(self.notices(&review.id).await?);
        }
        record["id"] = task.id.into();
        Ok(record)
    }
}

impl TaskQuery {
    pub fn starting(prefix: &str) -> Self {
        Self { prefix: Some(prefix.into()), ..Self::default() }
    }
}
