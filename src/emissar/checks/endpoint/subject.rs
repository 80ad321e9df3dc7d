//! A skill's sample on one task, as an envelope. Every request of a check is made from one.

use std::time::Duration;

use super::probe::Probe;
use crate::emissar::a2a::{Object, Part};
use crate::emissar::checks::business::Samples;
use crate::emissar::config::{Skill, Tenant};
use crate::emissar::contract::{Callers, Envelope, Input, Ruling, fields};
use crate::emissar::rehearsal::{Rehearsal, Script};
use crate::error::{Code, Error, Result};
use crate::random;
use crate::time::Time;

#[derive(Clone)]
pub struct Subject<'a> {
    pub skill: &'a Skill,
    /// It is the skill's `reviewSample`, for which the endpoint decides on a review.
    pub is_for_review: bool,
    budget: Duration,
    /// From the least caller that the skill admits.
    pub envelope: Envelope,
    /// From a verified agent that the skill admits, and from one on the allow list.
    pub signed: Envelope,
    pub known: Envelope,
    /// The skill's `reviewSample` for the same task.
    pub review_sample: Option<Object>,
    /// The fields in which an unknown value makes the endpoint fail. Other checks leave them alone.
    pub fragile: Vec<String>,
    /// The fields in which an unknown value is declined.
    pub looked_up: Vec<String>,
}

impl<'a> Subject<'a> {
    /// The skill's `sample`, and its `reviewSample` if that reaches the endpoint unapproved.
    /// The inner error says why Front Door would not send the sample.
    pub async fn of(
        tenant: &Tenant,
        skill: &'a Skill,
        samples: &Samples,
        keyid: &str,
        budget: Option<Duration>,
    ) -> Result<Result<Vec<Self>, String>> {
        let drawn = samples.draw(skill).await?;
        if let Some(why) = obstacle(&drawn) {
            return Ok(Err(why));
        }
        let envelope = |caller| {
            let parts = vec![Part::data(Object::new())];
            let script =
                Script { parts, caller, keyid: keyid.into(), turn: 1, task_id: random::uuid(), approved: false };
            Rehearsal::new(tenant, &drawn, script).map(|rehearsal| rehearsal.envelope())
        };
        let least = skill.rules.callers;
        let blank = Self {
            skill,
            is_for_review: false,
            budget: budget.unwrap_or(skill.connector.budget),
            envelope: envelope(least)?,
            signed: envelope(if least == Callers::Any { Callers::Signed } else { least })?,
            known: envelope(Callers::Known)?,
            review_sample: None,
            fragile: Vec::new(),
            looked_up: Vec::new(),
        };
        let mut all = vec![blank.holding(&drawn)];
        if drawn.review_sample.is_some_and(|sample| matches!(skill.rules.apply(&sample), Ruling::Passes(_))) {
            all.push(Self { is_for_review: true, ..blank }.draw(samples).await?);
        }
        Ok(Ok(all))
    }

    /// The same on a new task, with its placeholders and `--fresh` fields made anew.
    pub async fn draw(&self, samples: &Samples) -> Result<Self> {
        let drawn = samples.draw(self.skill).await?;
        obstacle(&drawn).map_or_else(
            || Ok(self.holding(&drawn)),
            |why| {
                Err(Error::new(
                    Code::CommandFailed,
                    "The --fresh command printed fields that Front Door would not send.",
                )
                .cause(why)
                .hint("have it print fields that pass the skill's rules, each time"))
            },
        )
    }

    pub fn id(&self) -> String {
        format!("answer:{}{}", self.skill.id, if self.is_for_review { ":review" } else { "" })
    }

    pub fn fields(&self) -> &Object {
        &self.envelope.input.fields
    }

    pub fn handles_money(&self) -> bool {
        self.skill.rules.amount_field.is_some()
    }

    pub fn is_amount(&self, field: &str) -> bool {
        self.skill.rules.amount_field.as_deref() == Some(field)
    }

    /// The sample, on the task that [`Self::envelope`] names.
    pub fn sample_probe(&self) -> Probe {
        let name = if self.is_for_review { "reviewSample" } else { "sample" };
        self.probe(&format!("with its `{name}`"), self.envelope.to_bytes())
    }

    /// The sample on a new task.
    pub fn plain(&self) -> Probe {
        self.changed("", self.envelope.clone())
    }

    /// Other fields on a new task.
    pub fn with_fields(&self, how: &str, fields: Object) -> Probe {
        self.with_input(how, 1, [], [fields])
    }

    /// A new task that first reaches the endpoint at `turn`, with these parts as the caller's whole input.
    pub fn with_input(
        &self,
        how: &str,
        turn: usize,
        text: impl IntoIterator<Item = String>,
        data: impl IntoIterator<Item = Object>,
    ) -> Probe {
        self.changed(how, Envelope { turn, ..holding(self.envelope.clone(), text, data) })
    }

    /// Any envelope on a new task.
    pub fn changed(&self, how: &str, envelope: Envelope) -> Probe {
        self.probe(how, on_new_task(envelope).to_bytes())
    }

    pub fn probe(&self, how: &str, body: Vec<u8>) -> Probe {
        Probe::new(format!("{} {how}", self.skill.id).trim_end().into(), body, self.budget)
    }

    fn holding(&self, drawn: &Skill) -> Self {
        let sample = if self.is_for_review { &drawn.review_sample } else { &drawn.sample };
        let sample = sample.clone().unwrap_or_default();
        let filled = |envelope: &Envelope| {
            let mut envelope = on_new_task(holding(envelope.clone(), [], [sample.clone()]));
            envelope.policy.approved_by_reviewer = matches!(drawn.rules.apply(&sample), Ruling::OverThreshold(_));
            envelope
        };
        Self {
            envelope: filled(&self.envelope),
            signed: filled(&self.signed),
            known: filled(&self.known),
            review_sample: drawn.review_sample.clone(),
            ..self.clone()
        }
    }
}

pub fn on_new_task(envelope: Envelope) -> Envelope {
    Envelope { timestamp: Time::now(), task_id: random::uuid(), context_id: random::uuid(), ..envelope }
}

/// The envelope with these parts as the caller's whole input.
pub fn holding(
    envelope: Envelope,
    text: impl IntoIterator<Item = String>,
    data: impl IntoIterator<Item = Object>,
) -> Envelope {
    let data = Vec::from_iter(data);
    Envelope { input: Input { text: Vec::from_iter(text), fields: fields::merge(&data), data }, ..envelope }
}

/// Why Front Door would not send the skill's sample.
fn obstacle(skill: &Skill) -> Option<String> {
    let why = match skill.rules.apply(&skill.sample.clone().unwrap_or_default()) {
        Ruling::Incomplete { .. } if skill.sample.is_none() => "needs fields, and has no `sample`".into(),
        Ruling::Incomplete { unusable_amount: Some(name), .. } => format!("has no amount in its sample's `{name}`"),
        Ruling::Incomplete { missing, .. } => format!("has a sample that lacks {}", missing.join(", ")),
        Ruling::OverLimit { limit, .. } => format!("has a sample over the limit of {limit}"),
        Ruling::OverThreshold(_) | Ruling::Passes(_) => return None,
    };
    Some(format!("{} {why}", skill.id))
}
