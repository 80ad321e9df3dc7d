//! `--effects`: how many times the business has acted.
//!
//! Each reading says what is new since the one before, so no act goes unseen, however late it comes.

use std::cell::Cell;
use std::time::{Duration, Instant};

use tokio::time::sleep;

use super::hook::Hook;
use crate::error::Result;

pub struct Effects {
    hook: Hook,
    first: u64,
    latest: Cell<u64>,
    /// How long after its answer this business has been seen to act, with a margin.
    lag: Cell<Duration>,
}

const POLL: Duration = Duration::from_millis(25);

impl Effects {
    /// For an act that is due, but that a queue may carry out after the answer.
    pub const SETTLE_TIME: Duration = Duration::from_secs(2);

    /// Takes the first reading.
    pub async fn start(line: &str) -> Result<Self> {
        let hook = Hook { flag: "--effects", line: line.into() };
        let first = read(&hook).await?;
        Ok(Self { hook, first, latest: first.into(), lag: Cell::default() })
    }

    /// From the first reading to the latest.
    pub fn total(&self) -> u64 {
        self.latest.get().saturating_sub(self.first)
    }

    /// The acts since the last reading, at once.
    pub async fn added(&self) -> Result<u64> {
        let change = self.change().await?;
        change.try_into().map_err(|_| {
            let fall = format!("it printed {} after {}", self.latest.get(), i128::from(self.latest.get()) - change);
            self.hook
                .error("printed a lower count than before")
                .cause(fall)
                .hint("count something that only grows, in data that nothing else is using")
        })
    }

    /// The same where the count may have fallen, as after a crash.
    pub async fn change(&self) -> Result<i128> {
        let count = read(&self.hook).await?;
        Ok(i128::from(count) - i128::from(self.latest.replace(count)))
    }

    /// The acts that follow a request which should have none. It waits at least as long as an act may lag.
    pub async fn added_within(&self, time: Duration) -> Result<u64> {
        let time = time.max(self.lag.get());
        if !time.is_zero() {
            sleep(time).await;
        }
        self.added().await
    }

    /// The acts that follow a request which should have `due`. It waits for them, up to `settle_time`.
    pub async fn await_acts(&self, due: u64, settle_time: Duration) -> Result<u64> {
        let started = Instant::now();
        let mut added = self.added().await?;
        while added < due && started.elapsed() < settle_time.max(self.lag.get()) {
            sleep(POLL).await;
            added += self.added().await?;
            if added >= due {
                self.lag.set(self.lag.get().max(started.elapsed().min(Self::SETTLE_TIME).mul_f64(1.5)));
            }
        }
        Ok(added)
    }
}

pub fn acted(times: u64) -> String {
    match times {
        0 => "the business did not act".into(),
        1 => "the business acted once".into(),
        2 => "the business acted twice".into(),
        _ => format!("the business acted {times} times"),
    }
}

async fn read(hook: &Hook) -> Result<u64> {
    let printed = hook.output(&[]).await?;
    printed.parse().map_err(|_| {
        hook.misprinted(&printed, "count")
            .hint("have it print one whole number and nothing else, as `wc -l < FILE` and `psql -At -c …` do")
    })
}
