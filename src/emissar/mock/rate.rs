//! The limit of POSTs in a sliding minute, per address.

use std::collections::{HashMap, VecDeque};
use std::net::{IpAddr, Ipv6Addr};
use std::time::{Duration, Instant};

use crate::emissar::contract::limits::POSTS_PER_MINUTE;

#[derive(Default)]
pub(super) struct RateLimit {
    /// Every admitted request of the last minute, oldest first, so that nothing is kept for longer.
    recent: VecDeque<(Instant, IpAddr)>,
    counts: HashMap<IpAddr, usize>,
}

pub(super) const WINDOW: Duration = Duration::from_secs(60);

impl RateLimit {
    /// Counts the request, unless it is one too many.
    pub(super) fn admit(&mut self, address: IpAddr, now: Instant) -> bool {
        while let Some((_, old)) = self.recent.pop_front_if(|(at, _)| now.duration_since(*at) >= WINDOW) {
            if let Some(count) = self.counts.remove(&old).filter(|count| *count > 1) {
                self.counts.insert(old, count - 1);
            }
        }
        let client = match address.to_canonical() {
            IpAddr::V6(v6) => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
            v4 => v4,
        };
        let count = self.counts.entry(client).or_default();
        if *count >= POSTS_PER_MINUTE {
            return false;
        }
        *count += 1;
        self.recent.push_back((now, client));
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_61st_post_in_a_sliding_minute_is_refused() {
        let (mut limit, start, address) = (RateLimit::default(), Instant::now(), "127.0.0.1".parse().unwrap());
        let mut admit = |millis| limit.admit(address, start + Duration::from_millis(millis));
        assert!(admit(0) && (0..59).all(|_| admit(30_000)));
        assert_eq!([admit(59_999), admit(60_000), admit(60_001), admit(90_000)], [false, true, false, true]);
    }

    #[test]
    fn an_ipv6_client_is_its_slash_64() {
        let (mut limit, now) = (RateLimit::default(), Instant::now());
        let mut admit = |address: &str| limit.admit(address.parse().unwrap(), now);
        assert!((0..60).all(|host| admit(&format!("2001:db8::{host}"))));
        assert_eq!([admit("2001:db8::ffff"), admit("2001:db8:0:1::"), admit("192.0.2.1")], [false, true, true]);
    }
}
