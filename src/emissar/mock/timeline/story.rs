//! Tells a task's story from its record, with no I/O.
//!
//! A record keeps its states, messages, reviews and calls in separate lists. Each state is the result of whatever
//! the task was waiting for, so one walk through the states puts them back in order, even within a millisecond.

use std::collections::HashMap;
use std::time::Duration;

use super::delivery::Shown;
use super::item::Party::{Agent, Door, Endpoint, Reviewer};
use super::item::{Badge, Block, TimelineItem, Tone, who};
use crate::emissar::a2a::{Message, Role, TaskState};
use crate::emissar::contract::caller::Verification;
use crate::emissar::contract::exchange::{Call, StateChange};
use crate::emissar::contract::review::{Phase, Reason, Review, Status};
use crate::emissar::contract::{Exchange, Money};
use crate::emissar::mock::recent::Recent;

#[derive(Clone, Copy)]
enum Awaited<'a> {
    Caller,
    Decision(&'a Review),
    Answer(&'a Call),
}

struct Story<'a> {
    task: &'a Exchange,
    /// By webhook-id.
    deliveries: HashMap<String, Shown>,
    recent: Option<&'a Recent>,
    turn: usize,
    /// Those that are still to be told.
    reviews: &'a [Review],
    calls: &'a [Call],
    steps: Vec<TimelineItem>,
}

pub(super) fn steps(task: &Exchange, deliveries: HashMap<String, Shown>, recent: Option<&Recent>) -> Vec<TimelineItem> {
    let (reviews, calls) = (&task.reviews[..], &task.calls[..]);
    let mut story = Story { task, deliveries, recent, turn: 0, reviews, calls, steps: Vec::new() };
    let mut awaited = Awaited::Caller;
    for change in &task.states {
        awaited = match awaited {
            Awaited::Caller => story.caller_acts(change),
            Awaited::Decision(review) => story.review_ends(review, change),
            Awaited::Answer(call) => story.endpoint_answers(call, change),
        };
        story.tell_caller(change, awaited);
    }
    story.steps
}

impl<'a> Story<'a> {
    fn caller_acts(&mut self, change: &StateChange) -> Awaited<'a> {
        let at = change.at;
        match change.state {
            TaskState::Canceled => self.add(TimelineItem::new(at, (Agent, Door), Tone::Plain, "Canceled the task")),
            TaskState::AuthRequired => {
                self.add(TimelineItem::new(at, (Agent, Door), Tone::Plain, "Sent a message, which was not kept"));
                self.check_caller(change, self.task.turn() == 0);
                self.add(TimelineItem::new(at, (Door, Door), Tone::Waiting, "Rule stepUp: the skill needs more proof"));
            }
            _ => {
                let parts = self.task.turns().nth(self.turn).into_iter().flat_map(|message| &message.parts);
                self.turn += 1;
                let title = format!("Sent message {}", self.turn);
                self.add(TimelineItem::new(at, (Agent, Door), Tone::Plain, title).with(parts.map(Block::part)));
                self.check_caller(change, self.turn == 1);
                return self.apply_rules(change);
            }
        }
        Awaited::Caller
    }

    /// The task's `caller` describes the message that `is_first`.
    fn check_caller(&mut self, change: &StateChange, is_first: bool) {
        let caller = Some(&self.task.caller).filter(|_| is_first);
        let Some(verification) = change.verification.as_ref().or(caller.map(|it| &it.verification)) else { return };
        let tone = match verification {
            Verification::Verified { .. } => Tone::Good,
            Verification::Invalid { .. } | Verification::Error { .. } => Tone::Bad,
            Verification::Unsigned => Tone::Plain,
        };
        let facts = caller.map_or_else(|| Block::facts([("Signature", Some(verification.to_string()))]), Block::caller);
        let causes = self.recent.map(|recent| recent.causes(&self.task.id, self.turn, verification));
        let step =
            TimelineItem::new(change.at, (Door, Door), tone, format!("Checked the caller: {}", who(verification)));
        self.add(step.with(facts).with(causes.and_then(Block::causes)));
    }

    fn apply_rules(&mut self, change: &StateChange) -> Awaited<'a> {
        let (tone, title) = match change.state {
            TaskState::InputRequired => (Tone::Waiting, "Rule requiredFields: the request is incomplete"),
            TaskState::Rejected => (Tone::Bad, "Rule amountLimit: the amount is over the limit"),
            TaskState::Working => return self.hold(Phase::BeforeBackend).unwrap_or_else(|| self.call()),
            _ => (Tone::Bad, "No rules applied: the skill was withdrawn"),
        };
        self.add(TimelineItem::new(change.at, (Door, Door), tone, title));
        Awaited::Caller
    }

    /// Opens the next review, if it belongs here.
    fn hold(&mut self, phase: Phase) -> Option<Awaited<'a>> {
        let turn = self.turn;
        let (review, later) =
            self.reviews.split_first().filter(|(next, _)| (next.phase, next.turn) == (phase, turn))?;
        self.reviews = later;
        let title = match review.reason {
            Reason::NeedsHuman => "Held for review, as the endpoint asked",
            Reason::AmountOverThreshold if review.reopened => "Held for review again: the approval does not cover this",
            Reason::AmountOverThreshold => "Rule reviewAmountOver: held for review",
        };
        let numbers = Block::facts([("Amount", money(&review.amount)), ("Review over", money(&review.threshold))]);
        let link = Block::Review(review.id.clone());
        self.add(
            TimelineItem::new(review.opened_at, (Door, Reviewer), Tone::Waiting, title).with(numbers).with([link]),
        );
        Some(Awaited::Decision(review))
    }

    fn call(&mut self) -> Awaited<'a> {
        let Some(call) = self.calls.split_off_first() else { return Awaited::Caller };
        let numbers = call.measured.as_ref().and_then(|measured| {
            let [amount, threshold, limit] = [&measured.amount, &measured.threshold, &measured.limit].map(money);
            Block::facts([("Amount", amount), ("Review over", threshold), ("Limit", limit)])
        });
        let passed = if call.approved_by_reviewer { "Rules passed, with an approval" } else { "Rules passed" };
        self.add(TimelineItem::new(call.at, (Door, Door), Tone::Good, passed).with(numbers));
        let delivery = call.webhook_id.as_ref().and_then(|id| self.deliveries.remove(id));
        let way = match delivery {
            Some(shown) => Block::Delivery(shown.into()),
            None => Block::Facts(vec![("Connector", call.connector.clone())]),
        };
        let title = format!("Sent turn {}", call.turn);
        let waiting = call.outcome.is_none().then(|| Block::Remark("Waiting for the answer.".into()));
        let step = TimelineItem::new(call.at, (Door, Endpoint), Tone::Plain, title);
        self.add(step.with([way]).with(waiting));
        Awaited::Answer(call)
    }

    fn review_ends(&mut self, review: &Review, change: &StateChange) -> Awaited<'a> {
        let at = review.decided_at.unwrap_or(change.at);
        let step = match review.status {
            Status::Approved => TimelineItem::new(at, (Reviewer, Door), Tone::Good, "Approved"),
            Status::Rejected => TimelineItem::new(at, (Reviewer, Door), Tone::Bad, "Rejected"),
            _ => TimelineItem::new(at, (Agent, Door), Tone::Plain, "Canceled the task, which closed the review"),
        };
        let reported = self.task.agent_host().filter(|_| review.reported).map(String::from);
        let facts = [("By", review.reviewer.clone()), ("Note", review.note.clone()), ("Reported", reported)];
        self.add(step.with(Block::facts(facts)));
        match (review.status, review.phase) {
            (Status::Approved, Phase::BeforeBackend) => self.apply_rules(change),
            _ => Awaited::Caller,
        }
    }

    fn endpoint_answers(&mut self, call: &'a Call, change: &StateChange) -> Awaited<'a> {
        let ended = call.attempts.last().map(|last| last.at.plus(Duration::from_millis(last.millis)));
        let at = ended.unwrap_or(change.at);
        let outcome = call.outcome.as_deref().unwrap_or_default();
        let threshold = call.amount.as_ref().and(call.measured.as_ref()).and_then(|rules| money(&rules.threshold));
        let step = match &call.failure {
            // The business's own agent was still working, and had not canceled its side.
            None if change.state == TaskState::Canceled && outcome != TaskState::Canceled.short_name() => {
                TimelineItem::new(change.at, (Agent, Door), Tone::Plain, "Canceled the task")
            }
            None => TimelineItem::new(at, (Endpoint, Door), Tone::Plain, format!("Answered {outcome}"))
                .with(Block::facts([("Amount", money(&call.amount)), ("Review over", threshold)])),
            Some(reason) => TimelineItem::new(at, (Endpoint, Door), Tone::Bad, "Gave no usable answer")
                .with([Block::Reason(reason.clone())]),
        };
        self.add(step);
        match change.state {
            TaskState::Working => self.hold(Phase::AfterBackend).unwrap_or(Awaited::Answer(call)),
            _ => Awaited::Caller,
        }
    }

    fn tell_caller(&mut self, change: &StateChange, awaited: Awaited<'_>) {
        let is_told =
            |message: &&Message| message.role == Role::Agent && Some(&message.message_id) == change.message_id.as_ref();
        let message = self.task.messages.iter().find(is_told);
        // While a call is on its way there is nothing to tell, unless the business's own agent says how it is doing.
        if matches!(awaited, Awaited::Answer(call) if message.is_none() || call.outcome.is_none() || self.task.remote.is_none())
        {
            return;
        }
        let is_last = self.task.states.last().is_some_and(|last| std::ptr::eq(last, change));
        let badge = Badge::from(change.state);
        let step = TimelineItem::new(change.at, (Door, Agent), badge.tone, "Told the calling agent")
            .with(message.into_iter().flat_map(|message| &message.parts).map(Block::part))
            .with(Block::artifacts(if is_last { &self.task.artifacts } else { &[] }));
        self.add(TimelineItem { badge: Some(badge), ..step });
    }

    fn add(&mut self, step: TimelineItem) {
        self.steps.push(TimelineItem { id: format!("step-{}", self.steps.len() + 1), ..step });
    }
}

fn money(amount: &Option<Money>) -> Option<String> {
    amount.as_ref().map(Money::to_string)
}
