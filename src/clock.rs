//! The time as the mock and the door see it: the system's, plus however far it has been moved on.

use std::time::{Duration, Instant};

use tokio::sync::watch;

use crate::time::Time;

/// Its clones move together.
#[derive(Debug, Clone, Default)]
pub struct Clock {
    ahead: watch::Sender<Duration>,
}

impl Clock {
    pub fn now(&self) -> Time {
        Time::now().plus(*self.ahead.borrow())
    }

    /// For intervals, which a change of the system's time must not stretch.
    pub fn instant(&self) -> Instant {
        Instant::now() + *self.ahead.borrow()
    }

    /// Moves the time on, and ends each [`Self::sleep`] that is over by then.
    pub fn advance(&self, by: Duration) {
        self.ahead.send_modify(|ahead| *ahead += by);
    }

    pub fn ahead(&self) -> Duration {
        *self.ahead.borrow()
    }

    /// Back to the system's time.
    pub fn reset(&self) {
        self.ahead.send_replace(Duration::ZERO);
    }

    pub async fn sleep(&self, time: Duration) {
        let mut moves = self.ahead.subscribe();
        let mut ahead = self.ahead();
        let mut end = Instant::now() + time;
        while tokio::time::timeout_at(end.into(), moves.changed()).await.is_ok() {
            // A reset does not make it longer.
            let moved = self.ahead().saturating_sub(std::mem::replace(&mut ahead, self.ahead()));
            end = end.checked_sub(moved).unwrap_or_else(Instant::now);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    const HOUR: Duration = Duration::from_secs(3_600);

    #[tokio::test]
    async fn a_sleep_ends_when_the_clock_is_moved_past_its_end() {
        let clock = Clock::default();
        let mut sleep = Box::pin(clock.sleep(2 * HOUR));
        assert!(sleep.as_mut().now_or_never().is_none());
        clock.advance(HOUR);
        assert!(sleep.as_mut().now_or_never().is_none());
        clock.clone().advance(HOUR);
        sleep.await;
        assert!(clock.now().since(Time::now()) > HOUR);
    }
}
