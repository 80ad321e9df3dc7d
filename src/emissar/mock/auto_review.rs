//! A stand-in reviewer who approves or rejects everything after a delay.
//!
//! It reads the queue rather than keeping timers, so reviews from before a restart are decided too.

use std::sync::Arc;
use std::time::Duration;

use super::Mock;
use crate::emissar::contract::review::{Choice, Decision};

const TICK: Duration = Duration::from_millis(100);
const PER_TICK: u32 = 100;

pub(super) async fn run(mock: Arc<Mock>, choice: Choice, delay: Duration) {
    let reviewer = if choice == Choice::Approve { "auto-approve" } else { "auto-decline" };
    loop {
        tokio::time::sleep(TICK).await;
        let due =
            mock.clock.now().unix_millis().saturating_sub_unsigned(delay.as_millis().try_into().unwrap_or(u64::MAX));
        let pending = mock.store.oldest_pending(PER_TICK).await.unwrap_or_default();
        for (id, _) in pending.into_iter().filter(|(_, opened)| *opened <= due) {
            let mock = mock.clone();
            // Losing to another decision is fine, and a database error is met again at the next tick.
            tokio::spawn(async move { mock.decide(&id, &Decision::new(choice, reviewer)).await.ok() });
        }
    }
}
