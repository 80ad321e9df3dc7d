//! Durations, counted in buckets so that a long run takes no more memory than a short one.

use std::collections::BTreeMap;
use std::time::Duration;

/// Each duration is rounded up to three digits, so a figure is never too low, and at most 1% too high.
#[derive(Default, Clone)]
pub struct Histogram {
    by_micros: BTreeMap<u64, u64>,
    count: u64,
}

impl Histogram {
    pub fn add(&mut self, time: Duration) {
        let micros = u64::try_from(time.as_micros()).unwrap_or(u64::MAX / 2).max(1);
        let step = 10u64.pow(micros.ilog10().saturating_sub(2));
        *self.by_micros.entry(micros.next_multiple_of(step)).or_default() += 1;
        self.count += 1;
    }

    pub fn merge(&mut self, other: &Self) {
        for (micros, count) in &other.by_micros {
            *self.by_micros.entry(*micros).or_default() += count;
        }
        self.count += other.count;
    }

    /// By nearest rank, and zero when there is nothing.
    pub fn per_mille(&self, share: u64) -> Duration {
        let rank = (self.count * share).div_ceil(1_000);
        let mut seen = 0;
        let found = self.by_micros.iter().find(|(_, count)| {
            seen += **count;
            seen >= rank
        });
        Duration::from_micros(found.map_or(0, |(micros, _)| *micros))
    }

    pub fn max(&self) -> Duration {
        self.per_mille(1_000)
    }

    pub fn count_up_to(&self, time: Duration) -> u64 {
        self.by_micros.range(..=u64::try_from(time.as_micros()).unwrap_or(u64::MAX)).map(|(_, count)| count).sum()
    }
}

/// `0.4 ms`, `412 ms` or `2.35 s`.
pub fn spelt(time: Duration) -> String {
    match time.as_micros() as f64 {
        micros @ ..10_000.0 => format!("{} ms", (micros / 100.0).round() / 10.0),
        micros @ ..1_000_000.0 => format!("{} ms", (micros / 1_000.0).round()),
        micros => format!("{} s", (micros / 10_000.0).round() / 100.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_never_too_low_and_at_most_a_hundredth_too_high() {
        let mut histogram = Histogram::default();
        (1..=100_000).for_each(|step| histogram.add(Duration::from_micros(step * 299)));
        for share in [1, 500, 900, 990, 999, 1_000] {
            let exact = Duration::from_micros(share * 100 * 299);
            assert!((exact..=exact.mul_f64(1.01)).contains(&histogram.per_mille(share)), "{share}");
        }
        assert!(histogram.by_micros.len() < 4_000);
    }

    #[test]
    fn one_slow_task_in_fifty_is_the_99th_percentile() {
        let mut histogram = Histogram::default();
        (0..49).for_each(|_| histogram.add(Duration::from_millis(2)));
        histogram.add(Duration::from_secs(3));
        assert_eq!([900, 990].map(|share| spelt(histogram.per_mille(share))), ["2 ms", "3 s"]);
        assert_eq!(histogram.count_up_to(Duration::from_millis(2)), 49);
    }
}
