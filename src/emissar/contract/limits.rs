//! The guide's limits. All are inclusive; a KB is 1,024 bytes and a character is a UTF-16 unit.

use std::io;
use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::Value;

pub use crate::text::{chars, cut, shortened};

use crate::files::{KB, MB};

pub const REQUEST_BYTES: usize = 64 * KB;
pub const PARTS: usize = 20;
pub const TEXT_CHARS: usize = 8_000;
pub const DATA_BYTES: usize = 16 * KB;
pub const TASK_BYTES: usize = 128 * KB;
pub const TURNS: usize = 10;
pub const ID_CHARS: usize = 100;
pub const POSTS_PER_MINUTE: usize = 60;
pub const DAILY_MESSAGES: u32 = 5_000;
pub const DAILY_BYTES: usize = 25 * MB;

pub const ANSWER_BYTES: usize = 256 * KB;
pub const ARTIFACTS: usize = 10;
pub const MESSAGE_CHARS: usize = 4_000;
pub const NAME_CHARS: usize = 200;
pub const DESCRIPTION_CHARS: usize = 1_000;

pub const TIMEOUT_SECONDS: RangeInclusive<u64> = 1..=30;
pub const DEFAULT_TIMEOUT_SECONDS: u64 = 10;
pub const REPORTS: RangeInclusive<u64> = 1..=1_000;
pub const HISTORY_DAYS: u32 = 30;

/// Ours, not the guide's. JSON readers stop near 128 levels, and a data part must stay readable
/// inside a task, a review and an envelope.
pub const DATA_DEPTH: usize = 100;

/// The size of the compact JSON.
pub fn json_bytes(value: &impl Serialize) -> usize {
    struct Counter(usize);
    impl io::Write for Counter {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 += bytes.len();
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut counter = Counter(0);
    serde_json::to_writer(&mut counter, value).map_or(usize::MAX, |()| counter.0)
}

pub fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(members) => 1 + members.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_counts_utf16_units_and_never_splits_a_pair() {
        assert_eq!([cut("é😀b", 1), cut("é😀b", 2), cut("é😀b", 3), cut("é😀b", 4)], ["é", "é", "é😀", "é😀b"]);
    }
}
