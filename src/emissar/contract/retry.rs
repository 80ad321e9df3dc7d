//! When a failed delivery is tried again.

use std::time::Duration;

const WAITS: [Duration; 2] = [Duration::from_millis(250), Duration::from_millis(750)];
const MAX_JITTER: f64 = 0.2;
/// What must be left of the budget after the wait.
const LEAST_LEFT: Duration = Duration::from_secs(1);

pub fn is_retried(status: u16) -> bool {
    matches!(status, 408 | 425 | 429 | 500 | 502 | 503 | 504)
}

/// The wait after `attempts` failed ones, or `None` to give up. `jitter` is from 0 to 1.
pub fn wait(attempts: usize, retry_after: Option<Duration>, left: Duration, jitter: f64) -> Option<Duration> {
    let usual = WAITS.get(attempts.checked_sub(1)?)?.mul_f64(1.0 + MAX_JITTER * jitter);
    let wait = retry_after.unwrap_or(usual);
    (left.checked_sub(wait)? >= LEAST_LEFT).then_some(wait)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wait_ms(attempts: usize, retry_after: Option<u64>, left: u64, jitter: f64) -> Option<u128> {
        wait(attempts, retry_after.map(Duration::from_millis), Duration::from_millis(left), jitter)
            .map(|wait| wait.as_millis())
    }

    #[test]
    fn two_retries_wait_250_then_750_ms_plus_up_to_a_fifth() {
        assert_eq!([1, 2, 3].map(|attempts| wait_ms(attempts, None, 9_000, 0.0)), [Some(250), Some(750), None]);
        assert_eq!([1, 2].map(|attempts| wait_ms(attempts, None, 9_000, 1.0)), [Some(300), Some(900)]);
    }

    #[test]
    fn a_retry_starts_only_with_a_second_left_after_the_wait() {
        assert_eq!([wait_ms(1, None, 1_250, 0.0), wait_ms(1, None, 1_249, 0.0)], [Some(250), None]);
    }

    #[test]
    fn retry_after_replaces_the_wait_without_jitter_and_adds_no_attempt() {
        assert_eq!(wait_ms(1, Some(2_000), 3_000, 1.0), Some(2_000));
        assert_eq!([wait_ms(1, Some(2_001), 3_000, 0.0), wait_ms(3, Some(0), 9_000, 0.0)], [None, None]);
    }
}
