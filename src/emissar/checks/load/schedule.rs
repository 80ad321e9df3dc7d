//! The open loop: each task starts at its own time, however many are still unanswered.

use std::sync::Arc;
use std::time::Duration;

use tokio::task::{JoinError, JoinSet, yield_now};
use tokio::time::{Instant, sleep_until, timeout_at};

use super::calibration::Calibration;
use super::sender::{Ended, Sender, Timing};
use super::tally::{Slot, Tally};
use super::tasks::Tasks;

#[derive(Debug, Clone, Copy)]
pub struct Schedule {
    /// Tasks a second.
    pub rate: f64,
    pub duration: Duration,
}

const MAX_IN_FLIGHT: u64 = 10_000;
/// For all that is not a connection.
const SPARE_FILES: u64 = 64;
/// This far behind, the run has failed, and catching up would only be a burst that nobody asked for.
const HOPELESS: Duration = Duration::from_secs(2);
/// How often the loop wakes with nothing to start, to show progress and to notice that it was held up.
const TICK: Duration = Duration::from_millis(100);
/// How many overdue tasks are started before the others get a turn.
const BATCH: u64 = 16;

impl Schedule {
    pub fn tasks(&self) -> u64 {
        ((self.rate * self.duration.as_secs_f64()).round() as u64).max(1)
    }

    /// `progress` is given the tally and the number of tasks in flight.
    pub async fn run(
        &self,
        sender: Sender,
        mut tasks: Tasks<'_>,
        calibrations: Vec<Calibration>,
        mut progress: impl FnMut(&Tally, usize),
    ) -> Tally {
        let sender = Arc::new(sender);
        let skills = tasks.sources.len() as u64;
        let mut tally = Tally::new(calibrations, self.tasks(), most_in_flight());
        let mut flying = JoinSet::new();
        let started = Instant::now();
        let mut shown = started;
        let mut index = 0;
        while index < self.tasks() {
            let due = started + Duration::from_secs_f64(index as f64 / self.rate);
            let now = Instant::now();
            let wake = due.min(now + TICK);
            if wake > now {
                sleep_until(wake).await;
            } else if index % BATCH == 0 {
                yield_now().await;
            }
            while let Some(ended) = flying.try_join_next() {
                record(&mut tally, ended);
            }
            if shown.elapsed() >= TICK {
                shown = Instant::now();
                progress(&tally, flying.len());
            }
            tally.pace.held_up(wake.elapsed());
            if wake.elapsed() > HOPELESS {
                break;
            } else if wake < due {
                continue;
            }
            if flying.len() < tally.pace.most_in_flight {
                let skill = (index % skills) as usize;
                let quarter = (index * 4 / self.tasks()) as usize;
                let duplicate = duplicate(index / skills);
                let body = tasks.sources[skill].next_body();
                let budget = tasks.sources[skill].budget;
                let sender = sender.clone();
                flying.spawn(async move {
                    let slot = Slot { skill, quarter, due, delay: due.elapsed() };
                    (slot, sender.send(body, budget, duplicate).await)
                });
            } else {
                tally.pace.crowded_out += 1;
            }
            index += 1;
        }
        tally.pace.took = self.duration.max(started.elapsed());
        while !flying.is_empty() {
            let wake = Instant::now() + TICK;
            match timeout_at(wake, flying.join_next()).await {
                Ok(ended) => ended.into_iter().for_each(|ended| record(&mut tally, ended)),
                Err(_) => progress(&tally, flying.len()),
            }
            tally.pace.held_up(wake.elapsed());
        }
        tally.pace.requests = sender.requests();
        tally
    }
}

/// Two of each skill's forty tasks. They come first, so that a short run has both kinds.
fn duplicate(round: u64) -> Option<Timing> {
    match round % 40 {
        0 => Some(Timing::Overlapping),
        1 => Some(Timing::Afterwards),
        _ => None,
    }
}

/// A task may hold two connections. The limit is raised only now, so that `--run` does not inherit it.
fn most_in_flight() -> usize {
    let wanted = 2 * MAX_IN_FLIGHT + SPARE_FILES;
    let files = rlimit::increase_nofile_limit(wanted).map_or(wanted, |limit| limit.min(wanted));
    (files.saturating_sub(SPARE_FILES) / 2).max(1) as usize
}

fn record(tally: &mut Tally, ended: Result<(Slot, Ended), JoinError>) {
    let (slot, ended) = ended.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()));
    tally.add(&slot, ended);
}
