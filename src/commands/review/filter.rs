//! The flags that pick reviews.

use std::collections::BTreeSet;
use std::time::Duration;

use serde_json::Value;

use crate::commands::Context;
use crate::emissar::contract::Money;
use crate::emissar::contract::caller::Agent;
use crate::emissar::review::{Filter, Source, Summary};
use crate::error::Result;
use crate::text::counted;
use crate::time::parse_long_duration;

#[derive(clap::Args)]
#[group(id = "filters")]
#[command(next_help_heading = "Filters")]
pub struct FilterArgs {
    /// Only this skill's
    #[arg(long, value_name = "ID")]
    skill: Option<String>,
    /// Only this verified agent's, such as agent.example; `unsigned` is every caller that is not verified
    #[arg(long, value_name = "HOST")]
    agent: Option<Agent>,
    /// Only those with a higher amount, such as 1000 or 1000USD
    #[arg(long, value_name = "AMOUNT")]
    over: Option<Money>,
    /// Only those with a lower amount
    #[arg(long, value_name = "AMOUNT")]
    under: Option<Money>,
    /// Only those that opened at least this long ago, such as 30m or 2d
    #[arg(long, value_name = "DURATION", value_parser = parse_age)]
    older_than: Option<Duration>,
}

impl FilterArgs {
    pub fn filter(&self) -> Filter {
        Filter {
            skill: self.skill.clone(),
            agent: self.agent.clone(),
            over: self.over.clone(),
            under: self.under.clone(),
            older_than: self.older_than,
        }
    }

    /// What `keep` makes of each review that fits, oldest first. It says on stderr why others may be missing.
    pub async fn pick<T>(
        &self,
        context: &Context,
        source: &Source,
        status: &str,
        mut keep: impl FnMut(Value, &Summary) -> T,
    ) -> Result<Vec<(Summary, T)>> {
        let filter = self.filter();
        let mut picked = Vec::new();
        let mut unsure = 0;
        let mut skills = BTreeSet::new();
        let take = |review: Value, now| {
            let summary = Summary::of(&review, now);
            skills.extend(summary.skill.clone());
            match filter.admits(&summary) {
                Some(true) => {
                    let kept = keep(review, &summary);
                    picked.push((summary, kept));
                }
                Some(false) => {}
                None => unsure += 1,
            }
            true
        };
        source.each(status, take).await?;
        if unsure > 0 {
            let reviews = counted(unsure, "review");
            context
                .ui
                .warn(&format!("Left out {reviews} without the amount, skill, caller or time that a filter needs."));
        }
        if let Some(skill) = filter.skill.filter(|skill| !skills.is_empty() && !skills.contains(skill)) {
            context
                .ui
                .note(&format!("None is for the skill {skill}; they are for {}.", Vec::from_iter(skills).join(", ")));
        }
        Ok(picked)
    }
}

/// A bare 2 could be meant as days, and `reject --older-than 2` would take it as seconds.
fn parse_age(text: &str) -> Result<Duration, String> {
    match text.parse::<f64>() {
        Ok(number) if number != 0.0 => Err(format!("give the age its unit, as in {text}h or {text}d")),
        _ => parse_long_duration(text),
    }
}
