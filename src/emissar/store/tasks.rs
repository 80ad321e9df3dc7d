//! Tasks: loading one, and saving one by compare-and-swap.

use rusqlite::{OptionalExtension, params};

use super::worker::{failed, parse};
use super::{Order, Store, counts, reviews, tickets};
use crate::emissar::contract::Exchange;
use crate::emissar::contract::caller::Tally;
use crate::error::Result;
use crate::time::Time;

#[derive(Debug, Clone)]
pub struct Stored {
    pub task: Exchange,
    pub version: i64,
}

/// A task's next version, and what is counted with it.
pub struct Change<'a> {
    pub task: &'a Exchange,
    /// The version that it was made from; `None` for a new task.
    pub from_version: Option<i64>,
    pub tallies: &'a [Tally],
    pub spending: Option<Spending>,
    /// What it owes Zendesk.
    pub orders: Vec<Order>,
    pub at: Time,
}

/// A caller's message, against the daily budget.
#[derive(Debug, Clone, Copy)]
pub struct Spending {
    pub bytes: usize,
    pub is_enforced: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Commit {
    Saved {
        version: i64,
    },
    /// Another change came first. Nothing was written.
    Conflict,
    /// Nothing was written.
    OverBudget,
}

impl Store {
    pub async fn task(&self, id: &str) -> Result<Option<Stored>> {
        self.one_task("SELECT version, record FROM tasks WHERE id = ?1", id).await
    }

    pub async fn task_of_review(&self, review_id: &str) -> Result<Option<Stored>> {
        self.one_task(
            "SELECT version, record FROM tasks WHERE id = (SELECT task_id FROM reviews WHERE id = ?1)",
            review_id,
        )
        .await
    }

    pub async fn commit(&self, change: Change<'_>) -> Result<Commit> {
        let Change { task, from_version, spending, orders, at, .. } = change;
        let record = serde_json::to_string(task).map_err(failed)?;
        let (id, skill, state, calling) =
            (task.id.clone(), task.skill.clone(), task.state.short_name(), task.is_calling());
        let caller = task.caller.verification.agent_host().unwrap_or_default().to_owned();
        let reviews: Vec<_> = task.reviews.iter().map(reviews::ReviewRow::from).collect();
        let tallies = task.agent_host().map(|agent| (agent.to_owned(), change.tallies.to_vec()));
        self.write(move |connection| {
            if let Some(Spending { bytes, is_enforced: true }) = spending
                && !counts::can_spend(connection, at.day(), bytes)?
            {
                return Ok(Commit::OverBudget);
            }
            let version = from_version.map_or(1, |version| version + 1);
            let sql = match from_version {
                None => "INSERT OR IGNORE INTO tasks (id, version, skill, state, caller, calling, record) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
                Some(_) => "UPDATE tasks SET version = ?2, skill = ?3, state = ?4, caller = ?5, calling = ?6, record = ?7 WHERE id = ?1 AND version = ?2 - 1",
            };
            if connection.prepare_cached(sql)?.execute(params![id, version, skill, state, caller, calling, record])? == 0 {
                return Ok(Commit::Conflict);
            }
            reviews::index(connection, &id, &reviews)?;
            tickets::place(connection, &orders, at)?;
            if let Some((agent, tallies)) = tallies {
                counts::tally(connection, &agent, at.day(), &tallies)?;
            }
            if let Some(spending) = spending {
                counts::spend(connection, at.day(), spending.bytes)?;
            }
            Ok(Commit::Saved { version })
        })
        .await
    }

    /// The ids of the tasks whose request is on its way to a connector.
    pub async fn calling_tasks(&self) -> Result<Vec<String>> {
        self.read(|connection| {
            connection.prepare("SELECT id FROM tasks WHERE calling")?.query_map([], |row| row.get(0))?.collect()
        })
        .await
    }

    /// Forgets tasks, reviews, tickets and history, and says how many tasks there were.
    pub async fn reset(&self) -> Result<usize> {
        self.write(|connection| {
            connection
                .execute_batch("DELETE FROM reviews; DELETE FROM notices; DELETE FROM tallies; DELETE FROM spending")?;
            tickets::forget(connection)?;
            connection.execute("DELETE FROM deliveries", [])?;
            connection.execute("DELETE FROM tasks", [])
        })
        .await
    }

    async fn one_task(&self, sql: &'static str, key: &str) -> Result<Option<Stored>> {
        let key = key.to_owned();
        let row: Option<(i64, String)> = self
            .read(move |connection| connection.prepare_cached(sql)?.query_row([key], |row| row.try_into()).optional())
            .await?;
        row.map(|(version, record)| Ok(Stored { task: parse(&record)?, version })).transpose()
    }
}
