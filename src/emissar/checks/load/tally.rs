//! What became of a run's tasks, as counts. Nothing in it grows with their number.

use std::cmp::Reverse;
use std::time::Duration;

use indexmap::IndexMap;
use tokio::time::Instant;

use super::calibration::Calibration;
use super::histogram::Histogram;
use super::sender::{Cause, Delivered, Ended, Timing};
use crate::emissar::contract::answer::{Breakdown, Status};
use crate::http::Shortage;

pub struct Tally {
    pub skills: Vec<SkillTally>,
    pub pace: Pace,
    pub duplicates: Duplicates,
    /// Of answered tasks alone.
    pub answered: Histogram,
    /// Answered tasks that needed a retry, not counting those that a duplicate overlapped.
    pub retried: u64,
    causes: IndexMap<Cause, Counted<Breakdown>>,
}

pub struct SkillTally {
    pub calibration: Calibration,
    pub completed: u64,
    pub needs_human: u64,
    pub declined: Counted<String>,
    pub failed: u64,
    /// Tasks that went unanswered while this machine was short of something. They say nothing of the endpoint.
    pub lost: u64,
    /// A task that failed counts as its whole budget, so that quick errors cannot flatter the percentiles.
    pub latency: Histogram,
    /// The quickest answer in each quarter of the run. Only a queue makes that rise.
    pub floors: [Option<Duration>; 4],
}

/// How well the sender itself did.
#[derive(Default)]
pub struct Pace {
    pub planned: u64,
    pub most_in_flight: usize,
    /// Tasks that were not sent because `most_in_flight` were unanswered.
    pub crowded_out: u64,
    /// From each task's time to its start.
    pub delays: Histogram,
    pub longest_delay: Duration,
    pub shortages: Counted<Shortage>,
    /// To start them all.
    pub took: Duration,
    pub requests: u64,
}

#[derive(Default)]
pub struct Duplicates {
    pub same_overlapping: u64,
    pub same_afterwards: u64,
    /// Overlapping ones that got 503 with `Retry-After` for as long as the budget let them ask.
    pub told_to_wait: u64,
    pub different: Counted<String>,
    pub unanswered: Counted<String>,
}

/// A count, and the first of what it counts.
pub struct Counted<T> {
    pub count: u64,
    pub example: Option<T>,
}

/// A task's place in the schedule.
pub struct Slot {
    pub skill: usize,
    pub quarter: usize,
    pub due: Instant,
    pub delay: Duration,
}

impl Tally {
    pub fn new(calibrations: Vec<Calibration>, planned: u64, most_in_flight: usize) -> Self {
        Self {
            skills: calibrations.into_iter().map(SkillTally::new).collect(),
            pace: Pace { planned, most_in_flight, ..Pace::default() },
            duplicates: Duplicates::default(),
            answered: Histogram::default(),
            retried: 0,
            causes: IndexMap::new(),
        }
    }

    pub fn add(&mut self, slot: &Slot, Ended { first, duplicate }: Ended) {
        let skill = &mut self.skills[slot.skill];
        self.pace.delays.add(slot.delay);
        self.pace.held_up(slot.delay);
        if let Some(shortage) = first.shortage.or(duplicate.as_ref().and_then(|(_, second)| second.shortage)) {
            self.pace.shortages.add(|| shortage);
        }
        if let Some((timing, second)) = &duplicate {
            self.duplicates.add(&skill.calibration.skill, &first, *timing, second);
        }
        let time = first.ended - slot.due;
        match &first.answer {
            Ok(Status::Completed) => skill.completed += 1,
            Ok(Status::NeedsHuman) => skill.needs_human += 1,
            Ok(Status::Rejected | Status::InputRequired) => skill.declined.add(|| first.summary()),
            Err(_) if first.shortage.is_some() => return skill.lost += 1,
            Err((cause, breakdown)) => {
                skill.failed += 1;
                skill.latency.add(skill.calibration.budget);
                return self.causes.entry(*cause).or_default().add(|| breakdown.clone());
            }
        }
        skill.latency.add(time);
        self.answered.add(time);
        let floor = &mut skill.floors[slot.quarter];
        *floor = Some(floor.map_or(time, |floor| floor.min(time)));
        let was_overlapped = matches!(duplicate, Some((Timing::Overlapping, _)));
        self.retried += u64::from(first.attempts > 1 && first.shortage.is_none() && !was_overlapped);
    }

    /// Those that were answered, or that failed by the endpoint's doing.
    pub fn tasks(&self) -> u64 {
        self.sum(SkillTally::tasks)
    }

    pub fn failed(&self) -> u64 {
        self.sum(|skill| skill.failed)
    }

    pub fn declined(&self) -> u64 {
        self.sum(|skill| skill.declined.count)
    }

    pub fn served(&self) -> u64 {
        self.sum(SkillTally::served)
    }

    pub fn achieved_rate(&self) -> f64 {
        self.tasks() as f64 / self.pace.took.as_secs_f64().max(f64::EPSILON)
    }

    /// The commonest first, each with its count and its first case.
    pub fn causes(&self) -> Vec<(Cause, u64, &Breakdown)> {
        let all = self.causes.iter().filter_map(|(cause, seen)| Some((*cause, seen.count, seen.example.as_ref()?)));
        let mut all = Vec::from_iter(all);
        all.sort_by_key(|(_, count, _)| Reverse(*count));
        all
    }

    fn sum(&self, count: impl Fn(&SkillTally) -> u64) -> u64 {
        self.skills.iter().map(count).sum()
    }
}

impl SkillTally {
    pub fn new(calibration: Calibration) -> Self {
        Self {
            calibration,
            completed: 0,
            needs_human: 0,
            declined: Counted::default(),
            failed: 0,
            lost: 0,
            latency: Histogram::default(),
            floors: [None; 4],
        }
    }

    pub fn served(&self) -> u64 {
        self.completed + self.needs_human
    }

    pub fn tasks(&self) -> u64 {
        self.served() + self.declined.count + self.failed
    }
}

impl Pace {
    pub fn held_up(&mut self, time: Duration) {
        self.longest_delay = self.longest_delay.max(time);
    }
}

impl Duplicates {
    pub fn total(&self) -> u64 {
        self.same_overlapping + self.same_afterwards + self.told_to_wait + self.different.count + self.unanswered.count
    }

    fn add(&mut self, skill: &str, first: &Delivered, timing: Timing, second: &Delivered) {
        let story = || {
            let when = if timing == Timing::Overlapping { "at the same time" } else { "a second later" };
            format!("{skill} got {}, and its duplicate {when} got {}", first.summary(), second.summary())
        };
        match (&second.answer, timing) {
            (Ok(_), Timing::Overlapping) if second.has_answer_of(first) => self.same_overlapping += 1,
            (Ok(_), Timing::Afterwards) if second.has_answer_of(first) => self.same_afterwards += 1,
            (Ok(_), _) => self.different.add(story),
            (Err((cause, _)), _) if cause.is_final() => self.different.add(story),
            (Err(_), Timing::Overlapping) if second.was_told_to_wait() => self.told_to_wait += 1,
            (Err(_), _) => self.unanswered.add(story),
        }
    }
}

impl<T> Counted<T> {
    pub fn add(&mut self, example: impl FnOnce() -> T) {
        self.count += 1;
        self.example.get_or_insert_with(example);
    }
}

impl<T> Default for Counted<T> {
    fn default() -> Self {
        Self { count: 0, example: None }
    }
}
