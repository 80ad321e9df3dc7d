//! The envelopes of a run. The mock's engine makes one for each skill, and every task is a copy with new contents.

use std::collections::VecDeque;
use std::time::Duration;

use bytes::Bytes;

use crate::emissar::a2a::Object;
use crate::emissar::checks::business::Samples;
use crate::emissar::config::{Skill, Tenant, placeholders};
use crate::emissar::contract::{Envelope, Input, Ruling, fields, limits};
use crate::emissar::rehearsal::{Rehearsal, Script};
use crate::error::{Error, Result};
use crate::time::Time;
use crate::{files, random};

/// The skills take turns.
pub struct Tasks<'a> {
    pub sources: Vec<TaskGenerator<'a>>,
}

pub struct TaskGenerator<'a> {
    pub skill: &'a Skill,
    pub budget: Duration,
    pattern: Envelope,
    /// Samples that were made ahead, with the fields of `--fresh`.
    drawn: VecDeque<Object>,
}

impl<'a> Tasks<'a> {
    /// What `--fresh` prints is held in memory until it is sent.
    pub const MAX_FRESH: u64 = 10_000;

    /// Makes ready a first task for each skill. `keyid` is a signed caller's key.
    pub async fn new(
        tenant: &Tenant,
        skills: &[&'a Skill],
        keyid: &str,
        budget: Option<Duration>,
        samples: &Samples,
    ) -> Result<Self> {
        let mut sources = Vec::new();
        for skill in skills {
            let drawn = samples.draw(skill).await?;
            let script = Script {
                parts: Vec::new(),
                caller: skill.rules.callers,
                keyid: keyid.into(),
                turn: 1,
                task_id: random::uuid(),
                approved: false,
            };
            sources.push(TaskGenerator {
                skill,
                budget: budget.unwrap_or(skill.connector.budget),
                drawn: [sendable(&drawn, samples)?].into(),
                pattern: Rehearsal::new(tenant, &drawn, script)?.envelope(),
            });
        }
        Ok(Self { sources })
    }

    /// Runs `--fresh` for `count` more tasks. One at a time, as the command may count in a file.
    pub async fn draw_ahead(&mut self, count: u64, samples: &Samples, mut on_each: impl FnMut()) -> Result<()> {
        for turn in (0..self.sources.len()).cycle().take(count as usize) {
            let source = &mut self.sources[turn];
            source.drawn.push_back(sendable(&samples.draw(source.skill).await?, samples)?);
            on_each();
        }
        Ok(())
    }
}

impl TaskGenerator<'_> {
    /// The body of a new task. An amount over the threshold arrives as it would after a reviewer's approval.
    pub fn next_body(&mut self) -> Bytes {
        let sample = self.drawn.pop_front().or_else(|| self.skill.for_new_task(&Object::new()).sample);
        let data = vec![sample.unwrap_or_default()];
        let fields = fields::merge(&data);
        let envelope = &mut self.pattern;
        envelope.timestamp = Time::now();
        envelope.caller.assessment.at = envelope.caller.assessment.at.and(Some(envelope.timestamp));
        envelope.task_id = random::uuid();
        envelope.context_id = random::uuid();
        envelope.policy.approved_by_reviewer = matches!(self.skill.rules.apply(&fields), Ruling::OverThreshold(_));
        envelope.input = Input { text: Vec::new(), data, fields };
        envelope.to_bytes().into()
    }

    /// A placeholder that nothing has filled, and that is sent as it was written.
    pub fn unfilled(&self) -> Option<&str> {
        self.pattern.input.fields.values().flat_map(placeholders::names).next()
    }
}

/// The sample, if the skill's rules would let it reach the endpoint.
fn sendable(skill: &Skill, samples: &Samples) -> Result<Object> {
    let sample = skill.sample.clone().unwrap_or_default();
    let why = match skill.rules.apply(&sample) {
        Ruling::Incomplete { unusable_amount: Some(name), .. } => format!("its `{name}` is no amount"),
        Ruling::Incomplete { missing, .. } => format!("it lacks {}", missing.join(", ")),
        Ruling::OverLimit { amount, limit } => format!("{amount} is over the limit of {limit}"),
        _ if limits::json_bytes(&sample) > limits::DATA_BYTES => {
            format!("it is larger than {}", files::size(limits::DATA_BYTES))
        }
        Ruling::OverThreshold(_) | Ruling::Passes(_) => return Ok(sample),
    };
    let fresh = if samples.has_command() { " or what --fresh prints" } else { "" };
    Err(Error::usage(format!("Front Door would not send the sample of {}.", skill.id))
        .cause(why)
        .hint(format!("correct the skill's `sample` in frontdoor.toml{fresh}, or choose other skills with --skill")))
}
