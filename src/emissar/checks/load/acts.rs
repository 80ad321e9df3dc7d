//! `--effects` after a load: whether the business acted as often as its answers say.

use std::time::{Duration, Instant};

use super::tally::{SkillTally, Tally};
use super::verdicts::{NEW_DATA, REMEMBER};
use crate::check::Outcome::{Fail, Inconclusive, Warn};
use crate::check::{Check, Finding};
use crate::emissar::checks::business::Effects;
use crate::emissar::contract::answer::Status;
use crate::error::Result;

/// The acts that the tasks account for.
#[derive(Default)]
struct Allowed {
    least: u64,
    most: u64,
}

struct Count {
    acts: u64,
    has_settled: bool,
}

const POLL: Duration = Duration::from_millis(250);
/// How long a count that is too low must stand still. Any other must for [`Effects::SETTLE_TIME`].
const OVERDUE: Duration = Duration::from_secs(5);
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// A command that fails now fails the check, so that the run's other results are still reported.
pub async fn check(effects: &Effects, tally: &Tally) -> Check {
    let count = settled(effects, Allowed::by(&tally.skills).least).await;
    count
        .map_or_else(Finding::from, |count| compare_count(&count, &tally.skills, tally.duplicates.total()))
        .named("load:effects")
}

/// Reaching the expected count is not enough: the act that is one too many may still be in a queue.
async fn settled(effects: &Effects, least: u64) -> Result<Count> {
    let started = Instant::now();
    let mut acts = effects.added().await?;
    let mut moved = Instant::now();
    loop {
        let added = effects.added_within(POLL).await?;
        acts += added;
        if added > 0 {
            moved = Instant::now();
        }
        let has_settled = added == 0 && moved.elapsed() >= if acts < least { OVERDUE } else { Effects::SETTLE_TIME };
        if has_settled || started.elapsed() >= LONGEST_WAIT {
            return Ok(Count { acts, has_settled });
        }
    }
}

fn compare_count(&Count { acts, has_settled }: &Count, skills: &[SkillTally], duplicates: u64) -> Finding {
    let Allowed { least, most } = Allowed::by(skills);
    let allowed = if least == most { least.to_string() } else { format!("{least} to {most}") };
    let seen = format!("the count rose by {acts}, and the tasks account for {allowed}");
    let is_blind = skills.iter().all(|skill| skill.calibration.acts == 0);
    let unmeasured = skills.iter().find(|skill| is_unmeasured(skill)).or(skills.first().filter(|_| is_blind));
    let is_money = |skill: &&SkillTally| skill.calibration.has_amount && skill.completed > 0;

    if is_blind && acts == 0 {
        Inconclusive.because(
            "the count never moved, so it cannot show whether a task acted twice",
            format!("have --effects count what these skills write, in the data that this endpoint uses; or {NEW_DATA}"),
        )
    } else if let Some(skill) = unmeasured.filter(|_| acts > most) {
        Inconclusive.because(
            format!(
                "the count rose by {acts}, but the first task of {} did not show what one task adds",
                skill.calibration.skill
            ),
            "have a task that is sent by itself be served at the first attempt, and be counted within 2 s of its answer",
        )
    } else if acts > most && !has_settled {
        Fail.because(
            format!("{seen}, and it is still rising: it acts twice, or something else adds to the count"),
            format!("check that the --effects count stands still while nothing is sent; if it does, {REMEMBER}"),
        )
    } else if acts > most {
        let or_declined = match skills.iter().any(|skill| skill.declined.count > 0) {
            true => ", or on a task that it declined",
            false => "",
        };
        Fail.because(
            format!("{seen}: it acted twice on a duplicate or a retry{or_declined}"),
            format!("{REMEMBER}. If something else adds to the count, have --effects leave that out"),
        )
    } else if !has_settled {
        Inconclusive.because(
            format!("{seen}, but it was still rising after {} s", LONGEST_WAIT.as_secs()),
            "lower --rate or --duration, so that its queue empties sooner",
        )
    } else if acts < least {
        let outcome = if skills.iter().any(|skill| is_money(&skill)) { Warn } else { Inconclusive };
        outcome.because(
            format!("{seen}: some tasks were answered as served, and not carried out"),
            format!("look for writes that are lost when tasks run side by side; if it acts once on the same fields, {NEW_DATA}"),
        )
    } else if let Some(skill) = skills.iter().filter(is_money).find(|skill| skill.calibration.acts == 0) {
        Warn.because(
            format!("{seen}, but {} has an amount, and completes without moving the count", skill.calibration.skill),
            "have --effects count what that skill does too",
        )
    } else if least < most {
        Inconclusive.because(
            format!("{seen}: a task that was not completed may have acted or not, which could hide a second act"),
            "run it again at a rate at which every task is completed",
        )
    } else if acts == 0 || duplicates == 0 {
        Inconclusive.because(format!("{seen}, so no act was put to the test by a duplicate"), NEW_DATA)
    } else {
        Finding::pass(format!(
            "the count rose by {acts}, just what the tasks account for, despite {duplicates} duplicates"
        ))
    }
}

/// Whether its tasks may have acted in a way that the one sent by itself did not show.
fn is_unmeasured(skill: &SkillTally) -> bool {
    let first = &skill.calibration;
    let was_unlike = match first.status {
        Status::Completed => first.has_amount && first.acts == 0 && skill.completed > 0,
        Status::NeedsHuman => skill.completed > 0,
        Status::Rejected | Status::InputRequired => skill.served() > 0,
    };
    was_unlike || (first.was_retried && first.acts > 1)
}

impl Allowed {
    /// A task with the first one's kind of answer acts as that did. One that got no answer, or that waits
    /// for a person where the first was completed, may have. Any other does not.
    fn by(skills: &[SkillTally]) -> Self {
        let mut allowed = Self::default();
        for skill in skills {
            let (sure, open) = match skill.calibration.status {
                Status::Completed => (skill.completed, skill.needs_human),
                Status::NeedsHuman => (skill.needs_human, skill.completed),
                Status::Rejected | Status::InputRequired => (skill.declined.count, skill.served()),
            };
            let each = skill.calibration.acts;
            allowed.least = allowed.least.saturating_add(each.saturating_mul(sure));
            allowed.most = allowed.most.saturating_add(each.saturating_mul(sure + open + skill.failed + skill.lost));
        }
        allowed
    }
}

#[cfg(test)]
mod tests {
    use super::super::calibration::Calibration;
    use super::*;
    use crate::check::Outcome::{self, Pass};

    /// Forty completed tasks, after a first one that added `acts`.
    fn skill(has_amount: bool, acts: u64) -> SkillTally {
        let calibration = Calibration {
            skill: "s".into(),
            has_amount,
            budget: Duration::from_secs(10),
            status: Status::Completed,
            time: Duration::ZERO,
            was_retried: false,
            acts,
        };
        SkillTally { completed: 40, ..SkillTally::new(calibration) }
    }

    fn outcomes<const N: usize>(skills: &[SkillTally], counts: [u64; N]) -> [Outcome; N] {
        counts.map(|acts| compare_count(&Count { acts, has_settled: true }, skills, 2).outcome)
    }

    #[test]
    fn only_the_exact_count_passes() {
        assert_eq!(outcomes(&[skill(true, 2), skill(false, 0)], [0, 79, 80, 81]), [Warn, Warn, Pass, Fail]);
        assert_eq!(outcomes(&[skill(false, 1)], [39, 40, 41]), [Inconclusive, Pass, Fail]);
    }

    #[test]
    fn unanswered_tasks_widen_the_range_and_leave_it_inconclusive() {
        let skills = [SkillTally { failed: 5, ..skill(true, 1) }];
        assert_eq!(outcomes(&skills, [39, 40, 45, 46]), [Warn, Inconclusive, Inconclusive, Fail]);
    }

    #[test]
    fn a_declined_task_accounts_for_no_act() {
        let mut declining = skill(true, 1);
        declining.declined.count = 10;
        assert_eq!(outcomes(&[declining], [40, 41]), [Pass, Fail]);
    }

    #[test]
    fn a_first_task_that_showed_nothing_proves_nothing() {
        assert_eq!(outcomes(&[skill(false, 0)], [0, 41]), [Inconclusive; 2]);
        assert_eq!(outcomes(&[skill(true, 0), skill(false, 1)], [40, 81]), [Warn, Inconclusive]);
    }

    #[test]
    fn a_count_that_is_still_rising_does_not_pass() {
        let outcome = |acts| compare_count(&Count { acts, has_settled: false }, &[skill(true, 1)], 2).outcome;
        assert_eq!([40, 41].map(outcome), [Inconclusive, Fail]);
    }
}
