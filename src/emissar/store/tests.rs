use std::time::Duration;

use rusqlite::Connection;
use serde_json::json;

use super::schema::{MIGRATIONS, open};
use super::*;
use crate::emissar::contract::Exchange;
use crate::emissar::contract::caller::Tally;
use crate::emissar::contract::limits::{DAILY_BYTES, DAILY_MESSAGES};
use crate::error::Code;
use crate::time::Time;

const DAY: Duration = Duration::from_secs(86_400);

fn noon() -> Time {
    "2026-09-01T12:00:00Z".parse().unwrap()
}

/// A record as version 1 stores it, with only what that version requires.
pub(super) fn task(id: &str) -> Exchange {
    serde_json::from_value(json!({
        "taskId": id, "contextId": "c", "skill": "s", "state": "TASK_STATE_WORKING",
        "createdAt": noon(), "updatedAt": noon(), "states": [],
        "messages": [{"role": "ROLE_USER", "messageId": "m", "parts": [{"text": "a"}]}],
        "caller": {
            "verification": {"status": "verified", "agentHost": "a.example", "keyid": "k", "coversBody": true},
            "assessment": {"level": "signed", "verdict": "allow", "reasons": []},
        },
    }))
    .unwrap()
}

pub(super) fn change(task: &Exchange) -> Change<'_> {
    Change { task, from_version: None, tallies: &[], spending: None, orders: Vec::new(), at: noon() }
}

async fn spend(store: &Store, id: &str, bytes: usize, at: Time) -> Commit {
    store
        .commit(Change { spending: Some(Spending { bytes, is_enforced: true }), at, ..change(&task(id)) })
        .await
        .unwrap()
}

#[tokio::test]
async fn of_two_changes_to_one_version_the_second_writes_nothing() {
    let store = Store::in_memory().unwrap();
    let first = task("t");
    store.commit(change(&first)).await.unwrap();
    let second = Exchange { skill: "loser".into(), ..task("t") };
    assert_eq!(
        store.commit(Change { from_version: Some(1), ..change(&first) }).await.unwrap(),
        Commit::Saved { version: 2 }
    );
    let lost = Change { from_version: Some(1), tallies: &[Tally::Reported], ..change(&second) };
    assert_eq!(store.commit(lost).await.unwrap(), Commit::Conflict);
    assert_eq!(store.task("t").await.unwrap().unwrap().task, first);
    assert_eq!(store.history("a.example", noon()).await.unwrap().reports, 0);
}

#[tokio::test]
async fn history_covers_thirty_utc_days_with_today() {
    let store = Store::in_memory().unwrap();
    store.commit(Change { tallies: &[Tally::Created, Tally::Reported], ..change(&task("t")) }).await.unwrap();
    for (days, today, total) in [(0, 1, 1), (1, 0, 1), (29, 0, 1), (30, 0, 0)] {
        let history = store.history("a.example", noon().plus(DAY * days)).await.unwrap();
        assert_eq!((history.tasks_today, history.tasks_created, history.reports), (today, total, total), "day {days}");
    }
    assert_eq!(store.history("b.example", noon()).await.unwrap().tasks_created, 0);
}

#[tokio::test]
async fn the_daily_budget_is_25_mb_and_comes_back_at_midnight() {
    let store = Store::in_memory().unwrap();
    assert_ne!(spend(&store, "all", DAILY_BYTES, noon()).await, Commit::OverBudget);
    assert_eq!(spend(&store, "more", 1, noon()).await, Commit::OverBudget);
    assert!(store.task("more").await.unwrap().is_none());
    assert_ne!(spend(&store, "more", 1, noon().plus(DAY / 2)).await, Commit::OverBudget);
}

#[tokio::test]
async fn the_daily_budget_is_5000_messages() {
    let store = Store::in_memory().unwrap();
    for number in 0..DAILY_MESSAGES {
        assert_ne!(spend(&store, &number.to_string(), 1, noon()).await, Commit::OverBudget);
    }
    assert_eq!(spend(&store, "more", 1, noon()).await, Commit::OverBudget);
}

#[tokio::test]
async fn a_locked_database_gives_an_error_and_then_recovers() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    let other = Connection::open(folder.path().join("frontdoor.db")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert!(store.commit(change(&task("t"))).await.unwrap_err().is(Code::Database));
    drop(other);
    assert_eq!(store.commit(change(&task("t"))).await.unwrap(), Commit::Saved { version: 1 });
}

#[tokio::test]
async fn a_full_database_gives_an_error_and_keeps_what_it_had() {
    let store = Store::in_memory().unwrap();
    store.commit(change(&task("kept"))).await.unwrap();
    store.read(|connection| connection.execute_batch("PRAGMA max_page_count = 1")).await.unwrap();
    let large = Exchange { skill: "x".repeat(100_000), ..task("large") };
    assert!(store.commit(change(&large)).await.unwrap_err().to_string().contains("full"));
    assert!(store.task("large").await.unwrap().is_none() && store.task("kept").await.unwrap().is_some());
}

#[tokio::test]
async fn a_migration_keeps_the_tasks_and_a_failed_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("frontdoor.db");
    Store::open(folder.path()).unwrap().commit(change(&task("t"))).await.unwrap();
    let added = "ALTER TABLE tasks ADD COLUMN extra INTEGER DEFAULT 7";
    assert!(open(Some(&path), &[MIGRATIONS, &[added, "not SQL"]].concat()).is_err());
    assert!(Store::open(folder.path()).unwrap().task("t").await.unwrap().is_some());
    let upgraded = open(Some(&path), &[MIGRATIONS, &[added]].concat()).unwrap();
    assert_eq!(upgraded.query_row("SELECT extra FROM tasks WHERE id = 't'", [], |row| row.get(0)), Ok(7));
}

#[test]
fn a_newer_or_foreign_database_is_refused_untouched() {
    let newer = |path: &std::path::Path| drop(open(Some(path), &[MIGRATIONS, &["SELECT 1"]].concat()).unwrap());
    let foreign =
        |path: &std::path::Path| Connection::open(path).unwrap().execute_batch("CREATE TABLE theirs (a)").unwrap();
    let garbage = |path: &std::path::Path| std::fs::write(path, [b'x'; 4096]).unwrap();
    for make in [newer, foreign, garbage] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("frontdoor.db");
        make(&path);
        let before = std::fs::read(&path).unwrap();
        assert!(Store::open(folder.path()).err().unwrap().is(Code::DatabaseUnusable));
        assert!(std::fs::read(&path).unwrap() == before);
    }
}

#[test]
fn opening_a_new_database_waits_for_another_command_that_is_making_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("frontdoor.db");
    let other = rusqlite::Connection::open(&path).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    let opening = std::thread::spawn(move || super::schema::open(Some(&path), super::schema::MIGRATIONS).map(drop));
    std::thread::sleep(std::time::Duration::from_millis(100));
    drop(other);
    opening.join().unwrap().unwrap();
}

#[tokio::test]
async fn writes_reach_the_database_file_while_the_store_stays_open() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    let size = || folder.path().join("frontdoor.db").metadata().unwrap().len();
    let (before, started) = (size(), std::time::Instant::now());
    for day in 0..super::checkpoint::EVERY_WRITES as i64 {
        store.write(move |connection| super::counts::spend(connection, day, 1)).await.unwrap();
    }
    while size() == before {
        assert!(started.elapsed().as_secs() < 60, "no checkpoint came");
        tokio::time::sleep(std::time::Duration::from_millis(10)).await;
    }
    drop(store);
    assert!(!folder.path().join("frontdoor.db-wal").exists());
}
