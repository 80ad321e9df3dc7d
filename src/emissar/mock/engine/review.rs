//! Reviews: opening one, deciding it, and what an approval covers.

use super::{Effect, Engine, Transition};
use crate::emissar::a2a::TaskState;
use crate::emissar::config::Skill;
use crate::emissar::contract::caller::Tally;
use crate::emissar::contract::limits::{self, cut};
use crate::emissar::contract::review::{Choice, Decision, Phase, Reason, Review, Status};
use crate::emissar::contract::{Answer, Exchange, Money, fields};
use crate::emissar::mock::Event;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Undecidable {
    Unknown,
    Closed(Status),
    /// Only a verified agent has an identity to report.
    NobodyToReport,
}

/// What the calling agent is told of a rejection that has no note.
pub const DECLINED: &str = "A reviewer declined the request.";

impl Engine<'_> {
    pub fn decide(&self, task: Exchange, review_id: &str, decision: &Decision) -> Result<Transition, Undecidable> {
        let review = task.review(review_id).ok_or(Undecidable::Unknown)?;
        if review.status != Status::Pending {
            return Err(Undecidable::Closed(review.status));
        }
        if decision.report && task.agent_host().is_none() {
            return Err(Undecidable::NobodyToReport);
        }
        let held = review.held_answer.clone();
        let (status, tally) = match decision.decision {
            Choice::Approve => (Status::Approved, Tally::Approved),
            Choice::Reject => (Status::Rejected, Tally::Declined),
        };
        let mut step = Transition::from(task);
        step.tallies.push(tally);
        step.tallies.extend(decision.report.then_some(Tally::Reported));
        self.close_review(&mut step, status, Some(decision));

        let note = label(&decision.note, limits::MESSAGE_CHARS);
        match (decision.decision, held, self.tenant.skill(&step.task.skill)) {
            (Choice::Reject, ..) => self.enter(&mut step, TaskState::Rejected, note.or(Some(DECLINED.into()))),
            (Choice::Approve, Some(answer), _) => {
                self.release(&mut step, Answer { message: note.or(answer.message), ..answer })
            }
            // The rules may have changed while it waited, and no approval lifts a limit.
            (Choice::Approve, None, Some(skill)) => self.apply_rules(&mut step, skill),
            (Choice::Approve, None, None) => {
                self.enter(&mut step, TaskState::Failed, Some("The skill is no longer offered.".into()))
            }
        }
        Ok(step)
    }

    /// `None` without an approval. Otherwise whether the latest covers the request as it now is: no
    /// higher an amount, the same other fields, and the same texts.
    pub(super) fn approval_covers(&self, task: &Exchange, skill: &Skill, amount: Option<&Money>) -> Option<bool> {
        let approval = latest_approval(task)?;
        let [mut seen, mut now] = [approval.turn, task.turn()].map(|turn| task.input(turn));
        if let Some(name) = &skill.rules.amount_field {
            seen.fields.remove(name);
            now.fields.remove(name);
        }
        let covers_amount =
            amount.is_none_or(|amount| approval.amount.as_ref().is_some_and(|approved| approved.covers(amount)));
        Some(covers_amount && seen.text == now.text && fields::same_members(&seen.fields, &now.fields))
    }

    pub(super) fn hold_request(&self, step: &mut Transition, skill: &Skill, amount: Option<Money>, reopened: bool) {
        let review = self.new_review(&step.task, Reason::AmountOverThreshold, amount, skill.rules.threshold());
        self.open_review(step, Review { reopened, ..review });
    }

    pub(super) fn hold_answer(&self, step: &mut Transition, reason: Reason, answer: Answer, threshold: Option<Money>) {
        let review = self.new_review(&step.task, reason, answer.amount.clone(), threshold);
        self.open_review(step, Review { phase: Phase::AfterBackend, held_answer: Some(answer), ..review });
    }

    /// Closes the pending review, if there is one.
    pub(super) fn close_review(&self, step: &mut Transition, status: Status, decision: Option<&Decision>) {
        let Some(review) = step.task.reviews.last_mut().filter(|review| review.status == Status::Pending) else {
            return;
        };
        review.status = status;
        review.decided_at = Some(self.now);
        if let Some(decision) = decision {
            review.note = label(&decision.note, limits::MESSAGE_CHARS);
            review.reviewer = label(&decision.reviewer, limits::NAME_CHARS);
            review.reported = decision.report;
        }
        let review = review.clone();
        announce(step, review);
    }

    fn open_review(&self, step: &mut Transition, review: Review) {
        let told = format!("A person at {} is reviewing the request, because {}.", self.tenant.name, review.why());
        self.enter(step, TaskState::Working, Some(told));
        step.task.reviews.push(review.clone());
        announce(step, review);
    }

    fn new_review(&self, task: &Exchange, reason: Reason, amount: Option<Money>, threshold: Option<Money>) -> Review {
        Review {
            id: (self.fresh_id)(),
            phase: Phase::BeforeBackend,
            status: Status::Pending,
            reason,
            amount,
            threshold,
            turn: task.turn(),
            reopened: false,
            held_answer: None,
            opened_at: self.now,
            decided_at: None,
            note: None,
            reviewer: None,
            reported: false,
        }
    }
}

/// Approving a held answer ends the task, so an approval that still matters is one of a request.
pub(super) fn latest_approval(task: &Exchange) -> Option<&Review> {
    task.reviews.iter().rfind(|review| review.status == Status::Approved)
}

fn announce(step: &mut Transition, review: Review) {
    step.events.push(Event::Review {
        task_id: step.task.id.clone(),
        review_id: review.id.clone(),
        phase: review.phase,
        status: review.status,
        why: review.why(),
        reviewer: review.reviewer.clone(),
    });
    step.effects.push(Effect::Review(review.into()));
}

fn label(text: &Option<String>, limit: usize) -> Option<String> {
    text.as_deref().filter(|text| !text.trim().is_empty()).map(|text| cut(text, limit).into())
}
