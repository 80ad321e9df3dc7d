//! Limits on searching: a [`Budget`] of work for one message, and a server's [`Allowance`] for a stream of them.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// It reads no clock, so one message gets one answer on any machine.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    guesses: usize,
    /// Hashing one byte is one unit, and other work is priced against that.
    work: usize,
}

/// A server's time for searching. It comes back at a tenth of the clock's pace, so however many signatures
/// fail, searching takes a tenth of one core once the first burst is spent. It decides whether a search
/// runs, and never how far one goes.
pub struct Allowance(Mutex<Ledger>);

struct Ledger {
    spent: Duration,
    at: Instant,
}

const BURST: Duration = Duration::from_secs(6);

impl Budget {
    pub const FULL: Self = Self { guesses: 30_000, work: 600_000_000 };
    /// Only the message as it stands is looked at.
    pub const NONE: Self = Self { guesses: 0, work: 0 };

    #[cfg(test)]
    pub(in crate::verify) fn of(guesses: usize) -> Self {
        Self { guesses, ..Self::FULL }
    }

    pub(super) fn count_guess(&mut self) {
        self.guesses = self.guesses.saturating_sub(1);
    }

    pub(super) fn charge(&mut self, work: usize) {
        self.work = self.work.saturating_sub(work);
    }

    pub(super) fn is_spent(&self) -> bool {
        self.guesses == 0 || self.work == 0
    }
}

impl Allowance {
    pub fn for_server() -> Self {
        Self(Mutex::new(Ledger { spent: Duration::ZERO, at: Instant::now() }))
    }

    /// Runs a search in full, or not at all once the burst is spent.
    pub fn spend<T>(&self, search: impl FnOnce(Budget) -> T) -> Option<T> {
        let started = Instant::now();
        self.ledger().allows(started).then_some(())?;
        let result = search(Budget::FULL);
        self.ledger().spent += started.elapsed();
        Some(result)
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ledger {
    fn allows(&mut self, now: Instant) -> bool {
        self.spent = self.spent.saturating_sub(now.duration_since(std::mem::replace(&mut self.at, now)) / 10);
        self.spent < BURST
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_flood_gets_the_burst_and_then_a_tenth_of_the_time() {
        let mut ledger = Allowance::for_server().0.into_inner().unwrap();
        let start = ledger.at;
        let mut now = start;
        let mut searching = Duration::ZERO;
        while now - start < Duration::from_secs(1_000) {
            let time = Duration::from_millis(if ledger.allows(now) { 600 } else { 0 });
            ledger.spent += time;
            searching += time;
            now += time + Duration::from_millis(1);
        }
        assert!((100..=106).contains(&searching.as_secs()), "{searching:?}");
        assert!(ledger.allows(now + Duration::from_secs(60)));
    }
}
