//! When the next request may go: under the rate limit, and not after an interrupt.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::Duration;

use tokio::sync::SetOnce;
use tokio::time::Instant;

use crate::emissar::contract::limits::POSTS_PER_MINUTE;
use crate::error::{Code, Error, Result};

pub struct Pace<'a> {
    is_limited: bool,
    /// When each of the latest POSTs was answered, which is no earlier than the server counted it.
    posts: RefCell<VecDeque<Instant>>,
    interrupt: SetOnce<()>,
    on_wait: &'a dyn Fn(Duration),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Checking,
    /// Ending a task of ours, which goes on after an interrupt.
    Closing,
}

pub(super) const WINDOW: Duration = Duration::from_secs(60);
/// Kept back from the limit, so that closing a task need not wait.
const RESERVE: usize = 5;

impl<'a> Pace<'a> {
    /// `on_wait` hears of each wait for the limit that is long enough to notice.
    pub fn new(is_limited: bool, on_wait: &'a dyn Fn(Duration)) -> Self {
        Self { is_limited, posts: RefCell::default(), interrupt: SetOnce::new(), on_wait }
    }

    /// A request under way is left to end, since only its answer names the task to close.
    pub fn interrupt(&self) {
        self.interrupt.set(()).ok();
    }

    /// An error once the run has been interrupted.
    pub fn go_on(&self) -> Result<()> {
        match self.interrupt.initialized() {
            true => Err(Error::new(Code::Interrupted, "The run was interrupted.").hint("run it again")),
            false => Ok(()),
        }
    }

    /// Makes one POST, once there is room for it.
    pub(super) async fn post<T>(&self, purpose: Purpose, post: impl AsyncFnOnce() -> T) -> Result<T> {
        self.wait_for_limit(purpose, self.delay(purpose, Instant::now())).await?;
        let answer = post().await;
        self.count(Instant::now());
        Ok(answer)
    }

    pub(super) async fn wait_for_limit(&self, purpose: Purpose, time: Duration) -> Result<()> {
        if time >= Duration::from_secs(2) {
            (self.on_wait)(time);
        }
        self.sleep(purpose, time).await
    }

    pub(super) async fn sleep(&self, purpose: Purpose, time: Duration) -> Result<()> {
        if !time.is_zero() {
            tokio::select! {
                () = tokio::time::sleep(time) => {}
                () = self.interrupt.wait(), if purpose == Purpose::Checking => {}
            }
        }
        if purpose == Purpose::Checking { self.go_on() } else { Ok(()) }
    }

    fn delay(&self, purpose: Purpose, now: Instant) -> Duration {
        let allowed = POSTS_PER_MINUTE - if purpose == Purpose::Checking { RESERVE } else { 0 };
        let oldest = self.posts.borrow().get(allowed - 1).copied().filter(|_| self.is_limited);
        oldest.map_or(Duration::ZERO, |at| (at + WINDOW).saturating_duration_since(now))
    }

    fn count(&self, now: Instant) {
        let mut posts = self.posts.borrow_mut();
        posts.push_front(now);
        posts.truncate(POSTS_PER_MINUTE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_minute_holds_more_posts_than_the_limit_and_closing_has_room() {
        let (pace, mut now, mut sent) = (Pace::new(true, &drop), Instant::now(), Vec::new());
        for number in 0..500 {
            let purpose = if number % 7 == 6 { Purpose::Closing } else { Purpose::Checking };
            let delay = pace.delay(purpose, now);
            assert!(delay.is_zero() || (number >= 55 && purpose == Purpose::Checking), "{number}");
            now += delay + Duration::from_millis(number % 13 * 10);
            pace.count(now);
            sent.push(now);
        }
        assert!(sent.windows(POSTS_PER_MINUTE + 1).all(|run| run[POSTS_PER_MINUTE] - run[0] >= WINDOW));
    }
}
