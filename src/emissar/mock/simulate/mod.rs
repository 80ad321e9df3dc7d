//! What a changed `frontdoor.toml` would have made of the recorded tasks. It calls nothing.
//!
//! `replay` takes one task through the engine again. A [`Simulator`] compares that with the record, and keeps [`Totals`].

mod replay;

use serde::Serialize;

use crate::emissar::a2a::TaskState;
use crate::emissar::config::Tenant;
use crate::emissar::contract::Exchange;
use crate::emissar::contract::review::Status;

pub struct Simulator {
    draft: Tenant,
    /// The configuration in use, for calls that do not say where they went.
    current: Option<Tenant>,
    pub totals: Totals,
}

/// How far a task gets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    State(TaskState),
    /// It waits for a decision that nobody has made.
    Review,
    /// One of its messages is turned away with an error.
    Refused,
    /// It depends on an answer, or a request, that was never recorded.
    Unknown,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Change {
    pub task_id: String,
    pub skill: String,
    pub before: Outcome,
    pub after: Outcome,
    pub reviews_before: usize,
    pub reviews_after: usize,
    pub why: String,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Totals {
    pub total: usize,
    pub unchanged: usize,
    pub more_reviews: usize,
    pub fewer_reviews: usize,
    pub more_rejections: usize,
    pub fewer_rejections: usize,
    pub more_refusals: usize,
    /// Tasks that would be asked for a field or for a signature, and were not.
    pub more_questions: usize,
    pub unknown: usize,
}

impl Simulator {
    pub fn new(draft: Tenant, current: Option<Tenant>) -> Self {
        Self { draft, current, totals: Totals::default() }
    }

    /// `None` if the task would have gone the same way.
    pub fn run(&mut self, task: &Exchange) -> Option<Change> {
        let replayed = replay::replay(task, &self.draft, self.current.as_ref());
        let change = Change {
            task_id: task.id.clone(),
            skill: task.skill.clone(),
            before: Outcome::of(task),
            after: replayed.outcome,
            reviews_before: task.reviews.len(),
            reviews_after: replayed.reviews,
            why: replayed.why,
        };
        self.totals.total += 1;
        if (change.before, change.reviews_before) == (change.after, change.reviews_after) && !replayed.has_left_record {
            self.totals.unchanged += 1;
            return None;
        }
        self.totals.count(task, &change);
        Some(change)
    }
}

impl Totals {
    fn count(&mut self, task: &Exchange, change: &Change) {
        const REJECTED: Outcome = Outcome::State(TaskState::Rejected);
        let is_open = matches!(change.after, Outcome::Review | Outcome::Unknown);
        // The endpoint's answer may yet open the review, or bring the rejection, that it did before.
        let is_by_endpoint = task.calls.last().is_some_and(|call| call.turn == task.turn());
        let is_by_reviewer = task.reviews.last().is_some_and(|review| review.status == Status::Rejected);
        self.more_reviews += change.reviews_after.saturating_sub(change.reviews_before);
        let held_answers = task.reviews.iter().filter(|review| is_open && review.held_answer.is_some()).count();
        self.fewer_reviews += change.reviews_before.saturating_sub(change.reviews_after + held_answers);
        match change.after {
            REJECTED if change.before != REJECTED => self.more_rejections += 1,
            Outcome::State(state) if state.is_paused() => self.more_questions += 1,
            Outcome::Refused => self.more_refusals += 1,
            Outcome::Unknown => self.unknown += 1,
            Outcome::State(_) | Outcome::Review => {}
        }
        if change.before == REJECTED && change.after != REJECTED && !(is_open && (is_by_endpoint || is_by_reviewer)) {
            self.fewer_rejections += 1;
        }
    }
}

impl Outcome {
    fn of(task: &Exchange) -> Self {
        if task.pending_review().is_some() { Self::Review } else { Self::State(task.state) }
    }
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::State(state) => state.short_name(),
            Self::Review => "review",
            Self::Refused => "refused",
            Self::Unknown => "unknown",
        })
    }
}

impl Serialize for Outcome {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
