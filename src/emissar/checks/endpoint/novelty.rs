//! Requests that resemble an answered one and are no repeat: they show an endpoint that keeps its answers
//! under something other than the webhook-id.

use std::convert::identity;
use std::time::Duration;

use super::baseline::Baseline;
use super::probe::{Probe, Tried};
use super::recall::{self, invisible};
use super::run::{ACTS_TWICE, Run};
use super::subject::{Subject, holding, on_new_task};
use super::verdict::{Advice, CheckResult, Judged};
use crate::emissar::a2a::Object;
use crate::emissar::contract::answer::Status;
use crate::emissar::contract::{Envelope, limits};
use crate::time::Time;

const BY_ID: &str = "deduplicate on the webhook-id header, and on nothing else";
const STUCK: Advice = Advice {
    cost: "a caller who was asked for more gets the old answer again, and the task can never end",
    fix: "deduplicate on the webhook-id header: `taskId` stays the same across turns",
};
/// How often a suspicion must hold, so that neither chance nor a clock in the answer can fail an endpoint.
const CONFIRMATIONS: u32 = 3;

/// One skill's first answer, with which others are compared.
struct Comparison<'r, 'a> {
    run: &'r Run<'a>,
    base: &'r Baseline<'a>,
}

pub async fn new_turn(run: &Run<'_>) -> Judged {
    let mut seen = Vec::new();
    for base in run.skills() {
        let comparison = Comparison { run, base };
        let is_seen =
            base.is_served() && (comparison.serves_a_correction().await? | comparison.answers_turn_two().await?);
        seen.push((base, is_seen));
    }
    // The key is the same for every skill, so one that shows it is enough, unless another was never served.
    seen.iter().filter(|(base, _)| base.subject.handles_money()).try_for_each(|(base, _)| base.require_served())?;
    if seen.iter().any(|(_, is_seen)| *is_seen) {
        return Ok(CheckResult::pass("a second turn on a task got an answer of its own"));
    }
    run.foremost().require_served()?;
    Err(invisible("a second turn got the first one's answer, as another task would"))
}

pub async fn new_task(run: &Run<'_>) -> Judged {
    const ADVICE: Advice =
        Advice { cost: "a caller's second order is reported as done, and never carried out", fix: BY_ID };
    let comparison = Comparison::on_foremost(run).await?;
    let Baseline { first, .. } = comparison.base;
    let subject = comparison.base.surveyed();
    let sibling = |_| {
        let envelope =
            Envelope { context_id: subject.envelope.context_id.clone(), ..on_new_task(subject.envelope.clone()) };
        let how = "as a new task, in the context and with the fields of an earlier one";
        Probe { stands_alone: false, ..subject.probe(how, envelope.to_bytes()) }
    };
    let second = comparison.ask(sibling(0), ADVICE).await?;
    if second.acts > 0 || (!second.has_answer_of(first) && !comparison.is_idle(&second)) {
        return Ok(CheckResult::pass("a new task with the same fields got an answer of its own"));
    }
    if second.quotes(&subject.envelope.task_id) || second.quotes(&first.probe.id) {
        return Err(second.fails_as("that is the earlier task's answer, with that task's id in it", ADVICE));
    }
    if comparison.is_remembered(sibling, |_| subject.plain()).await? {
        return Err(second.fails_as("that is the earlier task's answer, which other contexts do not get", ADVICE));
    }
    // A lookup may be cached, and a business may mean to pay each order only once.
    let fix = format!("{BY_ID}; to pay an order only once, answer its second task with `rejected`");
    // Earlier checks have sent the first two revisions.
    let other_fields = |round| subject.with_fields("", subject.revised(2 + round));
    let fault = if comparison.is_idle(&second) {
        "yet the business did not act"
    } else if subject.handles_money() && comparison.comes_from_memory(&second, sibling, other_fields).await? {
        "that is the earlier task's answer, each time far sooner than other fields get one"
    } else {
        return Err(invisible("a new task with the same fields got the same answer"));
    };
    Err(second.fails_as(fault, Advice { fix: &fix, ..ADVICE }).only_warns())
}

/// An answer may be a function of the body. So an equal one is a fault only if it names the other id,
/// adds nothing to the count, or keeps coming far sooner than the endpoint can act.
pub async fn new_id(run: &Run<'_>) -> Judged {
    const ADVICE: Advice = Advice {
        cost: "a delivery with its own id is not acted on; the guide makes that id the only idempotency key",
        fix: BY_ID,
    };
    let comparison = Comparison::on_foremost(run).await?;
    let Baseline { subject, first, .. } = comparison.base;
    let same_body = |_| first.probe.again(format!("{} under a new id", first.probe.what)).with_new_id();
    let twin = comparison.ask(same_body(0), ADVICE).await?;
    if twin.acts > 0 || (!twin.has_answer_of(first) && !comparison.is_idle(&twin)) {
        return Ok(CheckResult::pass("the same body under a new id got an answer of its own"));
    }
    let fault = if twin.quotes(&first.probe.id) {
        "that is the earlier answer, with the earlier id in it"
    } else if comparison.is_idle(&twin) {
        // It may pay each order, or each task, only once.
        return Err(twin.fails_as("yet the business did not act", ADVICE).only_warns());
    } else if comparison.comes_from_memory(&twin, same_body, |_| subject.plain()).await? {
        "that is the earlier answer, each time far sooner than a new task gets one"
    } else {
        return Err(invisible("the same body under a new id got the same answer"));
    };
    if comparison.is_kept_by_turn().await? {
        let cost =
            "none while Front Door gives each turn one id, as the answer seems to be kept under `taskId` and `turn`";
        return Err(twin.fails_as(fault, Advice { cost, ..ADVICE }).only_warns());
    }
    Err(twin.fails_as(fault, ADVICE))
}

impl<'r, 'a> Comparison<'r, 'a> {
    async fn on_foremost(run: &'r Run<'a>) -> Judged<Self> {
        let base = recall::watched(run).await?[0];
        base.require_served()?;
        Ok(Self { run, base })
    }

    async fn send(&self, probe: Probe) -> Judged<Tried> {
        self.run.observe(self.base, probe).await
    }

    async fn ask(&self, probe: Probe, advice: Advice<'_>) -> Judged<Tried> {
        let tried = self.send(probe).await?;
        if tried.answer.is_err() && self.run.prober.trouble().is_none() {
            self.run.control(self.base).await?;
        }
        tried.answered(advice)
    }

    fn is_idle(&self, tried: &Tried) -> bool {
        self.base.is_counted() && tried.acts == 0 && tried.status() == Some(Status::Completed)
    }

    /// A task that is asked for more, and then sends the sample. `false` means that it was never asked.
    async fn serves_a_correction(&self) -> Judged<bool> {
        let subject = self.run.draw(self.base).await?;
        let unusable = holding(subject.envelope.clone(), [], [subject.mistyped()]);
        let asked = self.send(subject.probe("with unusable fields", unusable.to_bytes())).await?;
        if asked.status() != Some(Status::InputRequired) {
            return Ok(false);
        }
        let turn = |subject: &Subject| {
            let parts = [subject.mistyped(), subject.fields().clone()];
            let envelope = Envelope { turn: 2, ..holding(subject.envelope.clone(), [], parts) };
            let probe = subject.probe(
                "as turn 2 of a task that was asked for more, with a new id and the sample",
                envelope.to_bytes(),
            );
            Probe { stands_alone: false, ..probe }
        };
        let mut second = self.send(turn(&subject)).await?;
        if second.is_served() {
            self.run.count(self.base, &mut second, ACTS_TWICE).await?;
            return recall::once_more(self.run, self.base, &second).await.map(|()| true);
        }
        if !self.send(turn(&self.run.draw(self.base).await?)).await?.is_served() {
            return Ok(false);
        }
        Err(second
            .answered(STUCK)?
            .fails_as("that is the answer to turn 1; a task that starts at turn 2 is served", STUCK))
    }

    /// Whether a second turn of the sample's own task is seen to get an answer of its own.
    async fn answers_turn_two(&self) -> Judged<bool> {
        let Baseline { first, .. } = self.base;
        let subject = self.base.surveyed();
        let turn = |round, place| next_turn(&subject, round, subject.revised(round), place);
        let second = self.send(turn(1, identity)).await?;
        if second.answer.is_err() && self.send(turn(1, on_new_task)).await?.answer.is_err() {
            return Ok(false);
        }
        let second = second.answered(STUCK)?;
        if second.acts > 0 || !second.has_answer_of(first) {
            return Ok(true);
        }
        let same_task = |round| turn(1 + round, identity);
        if !self.is_remembered(same_task, |round| turn(1 + CONFIRMATIONS + round, on_new_task)).await? {
            return Ok(false);
        }
        // An answer that is worked out from the task's id changes at last for a turn that must be declined.
        if self.send(next_turn(&subject, 2 + CONFIRMATIONS, subject.mistyped(), identity)).await?.has_answer_of(first) {
            return Err(second.fails_as("that is the answer to turn 1, which other tasks do not get", STUCK));
        }
        Ok(true)
    }

    /// Whether the first answer comes back for the same turn in other bytes, and not for another turn.
    async fn is_kept_by_turn(&self) -> Judged<bool> {
        let Baseline { subject, first, .. } = self.base;
        let is_kept = async |probe| {
            let tried = self.send(probe).await?;
            Judged::Ok(tried.has_answer_of(first) && (tried.quotes(&first.probe.id) || is_far_quicker(&tried, first)))
        };
        let restamped = Envelope { timestamp: Time::now(), ..subject.envelope.clone() };
        let last_turn = next_turn(subject, limits::TURNS as u32 - 1, subject.fields().clone(), identity);
        Ok(is_kept(subject.probe("", restamped.to_bytes())).await? && !is_kept(last_turn).await?)
    }

    /// Whether `seen`, and each `suspect` like it, gets the first answer far sooner than a `control` gets any.
    async fn comes_from_memory(
        &self,
        seen: &Tried,
        suspect: impl Fn(u32) -> Probe,
        control: impl Fn(u32) -> Probe,
    ) -> Judged<bool> {
        let first = &self.base.first;
        let mut holds = seen.has_answer_of(first) && is_far_quicker(seen, first);
        for round in 1..=CONFIRMATIONS {
            if holds {
                let suspect = self.send(suspect(round)).await?;
                holds = suspect.has_answer_of(first) && is_far_quicker(&suspect, &self.send(control(round)).await?);
            }
        }
        Ok(holds)
    }

    /// Whether each `suspect` goes on getting the first answer, while each `control` gets another or is acted on.
    async fn is_remembered(&self, suspect: impl Fn(u32) -> Probe, control: impl Fn(u32) -> Probe) -> Judged<bool> {
        let first = &self.base.first;
        let mut is_always_slow = !self.base.is_counted();
        for round in 1..=CONFIRMATIONS {
            let control = self.send(control(round)).await?;
            if control.answer.is_err() || (control.acts == 0 && control.is_like(first)) {
                return Ok(false);
            }
            let suspect = self.send(suspect(round)).await?;
            if suspect.acts > 0 || !suspect.has_answer_of(first) {
                return Ok(false);
            }
            // A suspect that takes far longer than a true repeat was worked out afresh, from an id in its envelope.
            is_always_slow =
                is_always_slow && is_far_quicker(&self.send(first.probe.again("a repeat")).await?, &suspect);
        }
        Ok(!is_always_slow)
    }
}

/// A later turn of the sample's task, in which the caller has sent these fields.
fn next_turn(subject: &Subject, round: u32, fields: Object, place: fn(Envelope) -> Envelope) -> Probe {
    let data = [subject.fields().clone(), fields];
    let envelope = holding(subject.envelope.clone(), [format!("Please use correction {round}.")], data);
    let envelope = place(Envelope { turn: 1 + round as usize, timestamp: Time::now(), ..envelope });
    let how = format!("as turn {} of an answered task, with a new id and other fields", envelope.turn);
    Probe { stands_alone: false, ..subject.probe(&how, envelope.to_bytes()) }
}

fn is_far_quicker(quick: &Tried, slow: &Tried) -> bool {
    quick.took * 2 + Duration::from_millis(40) < slow.took
}
