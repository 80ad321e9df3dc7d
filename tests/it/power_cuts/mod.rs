//! Power cuts and failed syncs. `FRONTDOOR_TEST_CUTS` makes the runs longer, and `FRONTDOOR_TEST_DISK=ext4` real.

mod disk;
mod door;
mod history;
mod mock;

use std::time::Duration;

/// So many cuts hit one disk, and then a new one keeps the checks short.
const CUTS_PER_DISK: usize = 5;

/// The numbers of the cuts, disk by disk.
fn cuts() -> Vec<Vec<usize>> {
    let all = Vec::from_iter(0..crate::crashes::rounds("FRONTDOOR_TEST_CUTS", CUTS_PER_DISK));
    all.chunks(CUTS_PER_DISK).map(Vec::from).collect()
}

/// How long the load runs. One cut in five comes about when the door settles its journal, after a second.
fn load_time(cut: usize) -> Duration {
    Duration::from_millis(cut as u64 * 7_919 % 300 + if cut % 5 == 3 { 950 } else { 0 })
}
