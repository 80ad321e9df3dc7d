//! The guide's rules, as a state machine with no I/O and no clock.
//!
//! An [`Engine`] holds the facts of one moment. Each of its methods takes a task and something that
//! happened to it, and returns a [`Transition`]: the next task, and the effects to perform once it is saved.

pub mod call;
mod callers;
mod incoming;
mod outcome;
mod review;
mod turn;

pub use callers::{Arrival, check_continuity};
pub use incoming::Incoming;
pub use outcome::{CallResult, Relay};
pub use review::{DECLINED, Undecidable};
pub use turn::ORDERED_STEP_UP;

use super::Event;
use crate::emissar::a2a::{Message, Part, Role, TaskState};
use crate::emissar::config::Tenant;
use crate::emissar::contract::caller::Tally;
use crate::emissar::contract::exchange::StateChange;
use crate::emissar::contract::review::Review;
use crate::emissar::contract::{Envelope, Exchange};
use crate::time::Time;

pub struct Engine<'a> {
    pub tenant: &'a Tenant,
    pub now: Time,
    pub fresh_id: &'a (dyn Fn() -> String + Sync),
}

#[derive(Debug, Clone)]
pub struct Transition {
    pub task: Exchange,
    pub effects: Vec<Effect>,
    /// For the history of the task's verified agent.
    pub tallies: Vec<Tally>,
    /// The bytes of a caller's message, for the daily budget.
    pub spent: Option<usize>,
    pub events: Vec<Event>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    /// Send the turn to the skill's connector, and feed back its [`CallResult`].
    Call(Box<Envelope>),
    /// Ask the business's A2A agent how its task stands, and feed that back.
    AskAgent,
    CancelAgent,
    /// This review has just opened or been decided.
    Review(Box<Review>),
    /// The task has just failed.
    Failure,
}

impl From<Exchange> for Transition {
    fn from(task: Exchange) -> Self {
        Self { task, effects: Vec::new(), tallies: Vec::new(), spent: None, events: Vec::new() }
    }
}

impl Engine<'_> {
    /// Moves to `state`, with a status message if there is text for one.
    fn enter(&self, step: &mut Transition, state: TaskState, text: Option<String>) {
        self.enter_with(step, state, text.map(Part::text).into_iter().collect());
    }

    fn enter_with(&self, step: &mut Transition, state: TaskState, parts: Vec<Part>) {
        let task = &mut step.task;
        let message = (!parts.is_empty()).then(|| self.message_on(task, Role::Agent, (self.fresh_id)(), parts));
        // A call on its way is not worth a line: its outcome follows.
        if state != TaskState::Working || message.is_some() {
            step.events.push(Event::Task {
                task_id: task.id.clone(),
                skill: task.skill.clone(),
                state,
                message: message.as_ref().and_then(Message::text),
                reason: task.failure().map(Into::into),
            });
        }
        task.states.push(StateChange {
            state,
            at: self.now,
            message_id: message.as_ref().map(|message| message.message_id.clone()),
            verification: None,
        });
        task.messages.extend(message);
        task.state = state;
        task.updated_at = self.now;
        match state {
            TaskState::Completed => step.tallies.push(Tally::Completed),
            TaskState::Failed => step.effects.push(Effect::Failure),
            _ => {}
        }
    }

    /// Like [`Self::enter_with`], unless that would say again what the task already says. What can
    /// be repeated without limit must not grow the task.
    fn settle(&self, step: &mut Transition, state: TaskState, parts: Vec<Part>) {
        let task = &mut step.task;
        if task.state == state {
            if task.status_message().map_or(&[][..], |message| &message.parts) == parts {
                return;
            }
            if task.status_message().is_some() {
                task.messages.pop();
            }
            task.states.pop();
        }
        self.enter_with(step, state, parts);
    }

    fn message_on(&self, task: &Exchange, role: Role, message_id: String, parts: Vec<Part>) -> Message {
        let (task_id, context_id) = (Some(task.id.clone()), Some(task.context_id.clone()));
        Message { role, parts, message_id, task_id, context_id, ..Message::default() }
    }
}

#[cfg(test)]
mod tests;
