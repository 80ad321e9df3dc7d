//! What a [`Tally`] shows, as checks.

use std::time::Duration;

use super::histogram::spelt;
use super::schedule::Schedule;
use super::sender::Cause;
use super::tally::{Pace, SkillTally, Tally};
use crate::check::Outcome::{Fail, Inconclusive, Pass, Warn};
use crate::check::{Check, Finding};
use crate::emissar::contract::answer::Breakdown;
use crate::http::Shortage;

pub const NEW_DATA: &str =
    "give each task data of its own, with {{uuid}} in the skill's `sample` or with a --fresh command that sets it up";
pub const REMEMBER: &str = "claim each webhook-id before acting, in a store that all workers share, and give a repeat the stored answer, or 503 with `Retry-After: 1` while the first is running";
const SENDER_FIRST: &str = "correct what load:rate names, and run it again";

/// The sender is behind if most tasks start later than this,
const USUAL_DELAY: Duration = Duration::from_millis(25);
/// or if it is ever held up for longer than this.
const LONGEST_DELAY: Duration = Duration::from_millis(500);
/// A smaller rise from the first quarter of a run to the last may be noise.
const LEAST_GROWTH: Duration = Duration::from_millis(150);

/// The one check that is about frontdoor, and not about the endpoint.
pub fn of_sender(schedule: &Schedule, tally: &Tally) -> Check {
    rate(schedule, tally).named("load:rate")
}

pub fn of_endpoint(tally: &Tally, counts_acts: bool) -> [Check; 4] {
    [
        unless_unloaded(tally, tasks(tally)).named("load:tasks"),
        unless_unloaded(tally, latency(tally)).named("load:latency"),
        served(tally).named("load:served"),
        duplicates(tally, counts_acts).named("load:duplicates"),
    ]
}

fn rate(schedule: &Schedule, tally: &Tally) -> Finding {
    let pace = &tally.pace;
    let sent = format!("{} of {} tasks, at {:.1} a second", tally.tasks(), pace.planned, tally.achieved_rate());
    let failure = |why: String, fix| {
        let rate = schedule.rate;
        Fail.because(format!("frontdoor could not keep its own rate of {rate} a second: {why}. It sent {sent}"), fix)
    };
    match pace.shortages.example {
        Some(Shortage::Files) => failure(
            format!("it ran out of file descriptors on {} tasks", pace.shortages.count),
            "raise the hard limit on open files (`ulimit -Hn`), or lower --rate",
        ),
        Some(Shortage::Ports) => failure(
            format!("this machine ran out of ports on {} tasks", pace.shortages.count),
            "have the endpoint keep connections open, or lower --rate, and give the closed ones a minute to expire",
        ),
        None if pace.crowded_out > 0 => failure(
            format!("it can have only {} tasks unanswered at a time", pace.most_in_flight),
            "lower --rate or --timeout; below 10,000 tasks, the limit follows from that on open files (`ulimit -Hn`)",
        ),
        None if is_behind(pace) => failure(
            format!("it fell up to {} behind", spelt(pace.longest_delay)),
            "lower --rate, or run frontdoor on a machine with a core to spare",
        ),
        None => Finding::pass(format!("frontdoor sent {sent}, at most {} late", spelt(pace.longest_delay))),
    }
}

fn tasks(tally: &Tally) -> Finding {
    let total = tally.tasks();
    let causes = tally.causes();
    let Some((commonest, _, example)) = causes.first() else {
        let detail = format!("0 of {total} tasks would have failed");
        return match tally.retried {
            0 => Finding::pass(detail),
            retried => Warn.because(
                format!("{detail}, but {retried} needed a retry"),
                "find the errors or dropped connections in its log: Front Door gives up after three attempts",
            ),
        };
    };
    let counted =
        Vec::from_iter(causes.iter().map(|(cause, count, first)| format!("{count} {}", story(*cause, first))));
    let failed = tally.failed();
    let detail =
        format!("{failed} of {total} tasks ({}) would have failed: {}", share(failed, total), counted.join("; "));
    if is_behind(&tally.pace) {
        return Inconclusive.because(format!("{detail}. frontdoor fell behind, which may be the cause"), SENDER_FIRST);
    }
    Fail.because(detail, fix(tally, *commonest, example))
}

fn story(cause: Cause, example: &Breakdown) -> String {
    let first = &example.reason.cause;
    match cause {
        Cause::Timeout => "had no answer within the time budget".into(),
        Cause::NoConnection => format!("could not connect ({first})"),
        Cause::BrokenConnection => format!("lost their connection ({first})"),
        Cause::Status(status) => format!("ended on HTTP {status} ({first})"),
        Cause::BadAnswer => format!("got an answer that breaks the contract ({first})"),
    }
}

/// Each skill worked by itself, so the usual advice about addresses and secrets does not apply.
fn fix(tally: &Tally, cause: Cause, example: &Breakdown) -> String {
    match cause {
        Cause::Timeout => {
            let alone = tally.skills.iter().filter(|skill| skill.failed > 0).map(|skill| skill.calibration.time).max();
            format!(
                "a task by itself took {}, so look for what makes tasks wait for each other: a call that blocks the event loop, a lock, or too few workers or database connections",
                spelt(alone.unwrap_or_default())
            )
        }
        Cause::NoConnection | Cause::BrokenConnection => {
            "read its log for a crash, and check its limits on connections, open files and the listen backlog".into()
        }
        Cause::Status(429 | 503) => "raise the limit that turns requests away, or add workers".into(),
        Cause::Status(_) => "read its log for what goes wrong when tasks repeat or run side by side".into(),
        Cause::BadAnswer => example.reason.fix.clone(),
    }
}

fn latency(tally: &Tally) -> Finding {
    let p99 = |skill: &SkillTally| skill.latency.per_mille(990);
    let used = |skill: &SkillTally| p99(skill).div_duration_f64(skill.calibration.budget);
    let Some(worst) = tally.skills.iter().max_by(|a, b| used(a).total_cmp(&used(b))).filter(|it| it.tasks() > 0) else {
        return Inconclusive.because("no task was sent", SENDER_FIRST);
    };
    let budget = spelt(worst.calibration.budget);
    let detail = format!("the p99 of {} is {}, of a budget of {budget}", worst.calibration.skill, spelt(p99(worst)));
    let growing = tally.skills.iter().find_map(|skill| Some((&skill.calibration.skill, growth(&skill.floors)?)));
    match growing {
        _ if is_behind(&tally.pace) => {
            Inconclusive.because(format!("{detail}, which includes frontdoor's own delay"), SENDER_FIRST)
        }
        Some((skill, [first, last])) => Warn.because(
            format!("a queue is building up: the quickest {skill} took {first} in the first quarter of the run, and {last} in the last"),
            "it serves fewer tasks a second than arrive, so more will time out the longer this lasts; find what makes them wait for each other",
        ),
        None if tally.failed() > 0 => Inconclusive
            .because(format!("{detail}, with each failed task counted as the whole budget"), "correct load:tasks first"),
        None if used(worst) > 0.5 => Warn.because(
            format!("{detail}, which leaves little time for a retry"),
            "answer sooner, or agree on a longer `timeoutSeconds`",
        ),
        None => Finding::pass(detail),
    }
}

/// The first and the last, if each quarter was slower than the one before by a fair part of the whole rise.
fn growth(floors: &[Option<Duration>; 4]) -> Option<[String; 2]> {
    let floors = floors.iter().copied().collect::<Option<Vec<_>>>()?;
    let rise = floors[3].saturating_sub(floors[0]);
    let is_steady = floors.windows(2).all(|pair| pair[1].saturating_sub(pair[0]) >= rise / 10);
    (rise >= LEAST_GROWTH && is_steady).then(|| [floors[0], floors[3]].map(spelt))
}

fn served(tally: &Tally) -> Finding {
    let is_unloaded = |skill: &&SkillTally| is_nearly_all(skill.declined.count, skill.served());
    let declining = Vec::from_iter(tally.skills.iter().filter(|skill| skill.declined.count > 0));
    let stories = declining.iter().map(|skill| {
        let declined = &skill.declined;
        let first = declined.example.as_deref().unwrap_or_default();
        format!("{} of {} {} tasks were declined ({first})", declined.count, skill.tasks(), skill.calibration.skill)
    });
    let detail = Vec::from_iter(stories).join("; ");
    if declining.iter().any(is_unloaded) {
        Inconclusive.because(
            format!("{detail}, so the logic that serves them was not loaded"),
            format!("{NEW_DATA}; leave out a skill that it does not serve by naming the others with --skill"),
        )
    } else if !declining.is_empty() {
        Warn.because(detail, format!("when it is only busy, answer 503, which is retried; otherwise {NEW_DATA}"))
    } else if tally.served() == 0 {
        Inconclusive.because("no task was answered", "correct the failures above first")
    } else {
        Finding::pass(format!("all {} answers were `completed` or `needs_human`", tally.served()))
    }
}

fn duplicates(tally: &Tally, counts_acts: bool) -> Finding {
    let seen = &tally.duplicates;
    let total = seen.total();
    if let Some(story) = &seen.different.example {
        return Fail
            .because(format!("{} of {total} duplicates got another answer: {story}", seen.different.count), REMEMBER);
    }
    if let Some(story) = &seen.unanswered.example {
        let detail = format!("{} of {total} duplicates got no answer: {story}", seen.unanswered.count);
        return match tally.failed() == 0 && is_whole(tally) {
            true => Fail.because(detail, REMEMBER),
            false => Inconclusive.because(detail, "correct what load:rate or load:tasks names first"),
        };
    }
    if seen.same_overlapping + seen.same_afterwards == 0 {
        return Inconclusive
            .because("no duplicate's answer could be compared", "send more tasks, at a rate that it serves");
    }
    let mut detail = format!(
        "the answer was the same for {} duplicates sent at the same time, and {} sent a second later",
        seen.same_overlapping, seen.same_afterwards
    );
    if seen.told_to_wait > 0 {
        detail += &format!("; {} more were told to wait", seen.told_to_wait);
    }
    if !counts_acts {
        detail += ". To see whether they acted again, give --effects";
    }
    Finding::pass(detail)
}

/// An endpoint cannot pass under a load that it did not get.
fn unless_unloaded(tally: &Tally, finding: Finding) -> Finding {
    let detail = &finding.detail;
    if finding.outcome != Pass {
        finding
    } else if !is_whole(tally) {
        Inconclusive.because(format!("{detail}, but frontdoor did not send the load that was asked for"), SENDER_FIRST)
    } else if is_nearly_all(tally.declined(), tally.served()) {
        Inconclusive.because(format!("{detail}, but nearly all were declined"), NEW_DATA)
    } else {
        finding
    }
}

fn is_behind(pace: &Pace) -> bool {
    pace.delays.per_mille(500) > USUAL_DELAY || pace.longest_delay > LONGEST_DELAY
}

fn is_whole(tally: &Tally) -> bool {
    tally.tasks() == tally.pace.planned && tally.pace.shortages.count == 0 && !is_behind(&tally.pace)
}

fn is_nearly_all(declined: u64, served: u64) -> bool {
    declined > 0 && declined >= 9 * served
}

/// Neither a few nor nearly all are rounded to none or all.
fn share(part: u64, whole: u64) -> String {
    match part as f64 * 100.0 / whole as f64 {
        ..0.1 => "under 0.1%".into(),
        percent => format!("{}%", (percent * 10.0).floor() / 10.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_steady_rise_is_a_queue() {
        let rises = |floors: [u64; 4]| growth(&floors.map(|floor| Some(Duration::from_millis(floor)))).is_some();
        assert!(rises([400, 900, 1_400, 1_900]));
        for other in [[400, 405, 410, 415], [5, 400, 401, 402], [5, 5, 5, 900], [900, 600, 300, 5]] {
            assert!(!rises(other), "{other:?}");
        }
    }

    #[test]
    fn a_share_is_never_rounded_to_none_or_all() {
        assert_eq!(
            [1, 50_000, 99_999, 100_000].map(|part| share(part, 100_000)),
            ["under 0.1%", "50%", "99.9%", "100%"]
        );
    }
}
