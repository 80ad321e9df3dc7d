//! A run's numbers, as a report gives them.

use std::time::Duration;

use serde::{Serialize, Serializer};

use super::histogram::Histogram;
use super::schedule::Schedule;
use super::tally::{SkillTally, Tally};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Figures {
    pub rate: f64,
    pub achieved_rate: f64,
    #[serde(rename = "durationMs", serialize_with = "millis")]
    pub duration: Duration,
    /// The longest of the skills'.
    #[serde(rename = "budgetMs", serialize_with = "millis")]
    pub budget: Duration,
    pub tasks: u64,
    pub served: u64,
    pub declined: u64,
    pub failed: u64,
    pub failed_share: f64,
    /// What the sender could not send.
    pub unsent: u64,
    pub retried: u64,
    pub duplicates: u64,
    pub requests: u64,
    pub keeps_connections: bool,
    #[serde(rename = "latencyMs")]
    pub latency: Percentiles,
    /// Of the answered tasks, from the quickest up to the budget.
    pub histogram: Vec<Bucket>,
    pub skills: Vec<SkillFigures>,
}

#[derive(Serialize)]
pub struct Percentiles {
    #[serde(serialize_with = "millis")]
    pub p50: Duration,
    #[serde(serialize_with = "millis")]
    pub p90: Duration,
    #[serde(serialize_with = "millis")]
    pub p95: Duration,
    #[serde(serialize_with = "millis")]
    pub p99: Duration,
    #[serde(serialize_with = "millis")]
    pub max: Duration,
}

#[derive(Serialize)]
pub struct Bucket {
    #[serde(rename = "upToMs", serialize_with = "millis")]
    pub up_to: Duration,
    pub tasks: u64,
}

#[derive(Serialize)]
pub struct SkillFigures {
    pub id: String,
    #[serde(rename = "budgetMs", serialize_with = "millis")]
    pub budget: Duration,
    pub tasks: u64,
    pub failed: u64,
    #[serde(rename = "latencyMs")]
    pub latency: Percentiles,
}

const EDGES_MS: [u64; 14] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000, 20_000];

impl Figures {
    pub fn new(schedule: &Schedule, tally: &Tally, keeps_connections: bool) -> Self {
        let mut latency = Histogram::default();
        tally.skills.iter().for_each(|skill| latency.merge(&skill.latency));
        let budget = tally.skills.iter().map(|skill| skill.calibration.budget).max().unwrap_or_default();
        Self {
            rate: schedule.rate,
            achieved_rate: (tally.achieved_rate() * 10.0).round() / 10.0,
            duration: schedule.duration,
            budget,
            tasks: tally.tasks(),
            served: tally.served(),
            declined: tally.declined(),
            failed: tally.failed(),
            failed_share: tally.failed() as f64 / tally.tasks().max(1) as f64,
            unsent: tally.pace.planned - tally.tasks(),
            retried: tally.retried,
            duplicates: tally.duplicates.total(),
            requests: tally.pace.requests,
            keeps_connections,
            latency: Percentiles::of(&latency),
            histogram: buckets(&tally.answered, budget),
            skills: tally.skills.iter().map(SkillFigures::of).collect(),
        }
    }
}

impl Percentiles {
    fn of(times: &Histogram) -> Self {
        let [p50, p90, p95, p99] = [500, 900, 950, 990].map(|share| times.per_mille(share));
        Self { p50, p90, p95, p99, max: times.max() }
    }
}

impl SkillFigures {
    fn of(skill: &SkillTally) -> Self {
        Self {
            id: skill.calibration.skill.clone(),
            budget: skill.calibration.budget,
            tasks: skill.tasks(),
            failed: skill.failed,
            latency: Percentiles::of(&skill.latency),
        }
    }
}

/// A task that started late may have been answered within its budget, and yet past it by the schedule.
fn buckets(times: &Histogram, budget: Duration) -> Vec<Bucket> {
    let below = EDGES_MS.into_iter().map(Duration::from_millis).filter(|edge| *edge < budget);
    let edges = below.chain([budget]).chain(Some(times.max()).filter(|max| *max > budget));
    let mut before = 0;
    let all = edges.map(|up_to| {
        let so_far = times.count_up_to(up_to);
        Bucket { up_to, tasks: so_far - std::mem::replace(&mut before, so_far) }
    });
    all.skip_while(|bucket| bucket.tasks == 0).collect()
}

fn millis<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    match time.subsec_micros() % 1_000 {
        0 => serializer.serialize_u64(time.as_millis() as u64),
        _ => serializer.serialize_f64(time.as_micros() as f64 / 1e3),
    }
}
