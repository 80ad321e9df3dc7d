//! How often each source has arrived in the last ten seconds and the last minute.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::time::Duration;

use lru::LruCache;
use sha2::{Digest, Sha256};

use crate::door::arrival::{Rate, RateSource};

/// Behind a proxy a client may choose its source's name, so their number and size are both bounded.
pub struct Rates {
    sources: LruCache<[u8; 32], Times>,
}

/// A source's arrivals of the last minute, oldest first, of which the last `burst` are of the last ten seconds.
#[derive(Default)]
struct Times {
    millis: VecDeque<u64>,
    burst: usize,
}

const BURST_MILLIS: u64 = 10_000;
const MINUTE_MILLIS: u64 = 60_000;
const MAX_SOURCES: NonZeroUsize = NonZeroUsize::new(10_000).unwrap();

impl Rates {
    pub fn new() -> Self {
        Self { sources: LruCache::new(MAX_SOURCES) }
    }

    /// Counts an arrival, and gives its source's rate with it. `uptime` never goes back.
    pub fn hit(&mut self, by: RateSource, source: &str, uptime: Duration) -> Rate {
        let now = uptime.as_millis() as u64;
        let is_stale = |times: &Times| times.millis.back().is_none_or(|last| now - last >= MINUTE_MILLIS);
        while self.sources.peek_lru().is_some_and(|(_, times)| is_stale(times)) {
            self.sources.pop_lru();
        }
        let name = Sha256::new().chain_update([by as u8]).chain_update(source).finalize();
        let times = self.sources.get_or_insert_mut(name.into(), Times::default);
        times.add(now);
        Rate { by, burst: times.burst as u64, minute: times.millis.len() as u64 }
    }
}

impl Times {
    fn add(&mut self, now: u64) {
        self.millis.push_back(now);
        self.burst += 1;
        while now - self.millis[self.millis.len() - self.burst] >= BURST_MILLIS {
            self.burst -= 1;
        }
        while now - self.millis[0] >= MINUTE_MILLIS {
            self.millis.pop_front();
        }
        if self.millis.capacity() > 4 * self.millis.len() {
            self.millis.shrink_to(2 * self.millis.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hit(rates: &mut Rates, source: &str, millis: u64) -> (u64, u64) {
        let rate = rates.hit(RateSource::Remote, source, Duration::from_millis(millis));
        (rate.burst, rate.minute)
    }

    #[test]
    fn an_arrival_exactly_as_old_as_a_window_no_longer_counts_in_it() {
        let mut rates = Rates::new();
        let counts = [0, 9_999, 10_000, 59_999, 60_000, 200_000].map(|millis| hit(&mut rates, "a", millis));
        assert_eq!(counts, [(1, 1), (2, 2), (2, 3), (1, 4), (2, 4), (1, 1)]);
    }

    #[test]
    fn an_agent_and_an_address_of_one_name_are_counted_apart() {
        let mut rates = Rates::new();
        hit(&mut rates, "a", 0);
        assert_eq!(rates.hit(RateSource::Agent, "a", Duration::ZERO).minute, 1);
    }

    #[test]
    fn past_the_limit_the_source_seen_longest_ago_is_forgotten() {
        let mut rates = Rates::new();
        for source in (0..MAX_SOURCES.get()).chain([0, MAX_SOURCES.get()]) {
            hit(&mut rates, &source.to_string(), 0);
        }
        assert_eq!([hit(&mut rates, "0", 0), hit(&mut rates, "1", 0)], [(3, 3), (1, 1)]);
        hit(&mut rates, "late", MINUTE_MILLIS);
        assert_eq!(rates.sources.len(), 1);
    }
}
