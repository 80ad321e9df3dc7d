//! How long a client may keep the door waiting while it sends a body or reads an answer.

use std::time::Duration;

use crate::files::KB;

/// A client's credit of waiting time. Waiting spends it and bytes earn it back, so a client may pause
/// for a while or go slowly for long, but can neither stop nor trickle.
#[derive(Debug, Clone, Copy)]
pub struct Pace {
    client_timeout: Duration,
    credit: Duration,
}

/// The slowest rate that can be kept up.
const MIN_BYTES_PER_SECOND: usize = 8 * KB;

impl Pace {
    pub fn new(client_timeout: Duration) -> Self {
        Self { client_timeout, credit: client_timeout }
    }

    /// How long the next bytes may take.
    pub fn credit(&self) -> Duration {
        self.credit
    }

    /// The waiting that bytes have not earned back.
    pub fn behind(&self) -> Duration {
        self.client_timeout - self.credit
    }

    pub fn moved(&mut self, bytes: usize, waited: Duration) {
        let earned = Duration::from_secs_f64(bytes as f64 / MIN_BYTES_PER_SECOND as f64);
        self.credit = (self.credit.saturating_sub(waited) + earned).min(self.client_timeout);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn the_slowest_rate_can_be_kept_up_and_a_trickle_cannot() {
        let seconds_lasted = |bytes_per_second| {
            let mut pace = Pace::new(10 * SECOND);
            (0..1_000).position(|_| {
                pace.moved(bytes_per_second, SECOND);
                pace.credit() < SECOND
            })
        };
        assert_eq!(seconds_lasted(MIN_BYTES_PER_SECOND), None);
        assert_eq!(seconds_lasted(1), Some(9));
    }

    #[test]
    fn a_fast_start_buys_no_long_pause() {
        let mut pace = Pace::new(10 * SECOND);
        pace.moved(1_000 * MIN_BYTES_PER_SECOND, Duration::ZERO);
        assert_eq!(pace.credit(), 10 * SECOND);
    }
}
