//! A skill's samples for one new task: their placeholders filled, and the fields of `--fresh` merged in.

use super::hook::Hook;
use crate::emissar::a2a::Object;
use crate::emissar::config::Skill;
use crate::error::Result;

#[derive(Default)]
pub struct Samples(Option<Hook>);

impl Samples {
    pub fn new(fresh: Option<&str>) -> Self {
        Self(fresh.map(|line| Hook { flag: "--fresh", line: line.into() }))
    }

    pub fn has_command(&self) -> bool {
        self.0.is_some()
    }

    /// The skill, with the samples for one new task.
    pub async fn draw(&self, skill: &Skill) -> Result<Skill> {
        Ok(skill.for_new_task(&self.fresh(&skill.id).await?))
    }

    /// What `--fresh` prints for a new task of this skill.
    pub async fn fresh(&self, skill: &str) -> Result<Object> {
        let Some(hook) = &self.0 else { return Ok(Object::new()) };
        let printed = hook.output(&[("FRONTDOOR_SKILL", skill)]).await?;
        serde_json::from_str(&printed).map_err(|_| {
            hook.misprinted(&printed, "JSON object")
                .hint(r#"have it print the fields as {"orderId": "PO-7"}, or {} for a skill that needs none"#)
        })
    }
}
