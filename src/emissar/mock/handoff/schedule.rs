//! When a job is tried again, and whether the hour has room for another ticket.

use std::time::Duration;

use crate::emissar::review::zendesk::FailedCall;
use crate::emissar::store::Tries;
use crate::time::Time;

const WAIT_MINUTES: [u64; 5] = [1, 5, 15, 60, 240];
const LONGEST_WAIT: Duration = Duration::from_mins(240);
/// After this many, a rate limit is a failure like any other, so that every job ends.
const MAX_DEFERRALS: u32 = 10;
const HOUR_MILLIS: i64 = 3_600_000;

/// The count after one more setback, and the wait before the next attempt if there is to be one.
pub fn after(tries: Tries, setback: &FailedCall) -> (Tries, Option<Duration>) {
    if let Some(wait) = pause(setback).filter(|_| tries.deferrals < MAX_DEFERRALS) {
        return (Tries { deferrals: tries.deferrals + 1, ..tries }, Some(wait));
    }
    let asked = setback.retry_after.unwrap_or_default().min(LONGEST_WAIT);
    let wait = WAIT_MINUTES.get(tries.failures as usize).map(|minutes| Duration::from_mins(*minutes).max(asked));
    (Tries { failures: tries.failures + 1, ..tries }, wait)
}

/// A rate limit is the whole account's, so every other job waits too.
pub fn pause(setback: &FailedCall) -> Option<Duration> {
    setback.rate_wait().map(|wait| wait.min(LONGEST_WAIT))
}

/// `sent` holds when other tickets were sent, in Unix milliseconds. The hour slides.
pub fn has_room(sent: &[i64], cap: usize, now: Time) -> bool {
    sent.iter().filter(|at| now.unix_millis() - **at < HOUR_MILLIS).count() < cap
}
