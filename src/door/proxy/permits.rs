//! `maxInFlight` and `maxStreams`: a permit for each arrival that is being handled, and for each stream.
//!
//! A client can hold one by doing nothing: it sends no body, or reads no answer. When all are taken, the address that
//! holds the most in that way loses the one that has waited longest, so it can never shut the others out.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout};

pub struct Permits {
    free: Arc<Semaphore>,
    total: AtomicUsize,
    waits: Arc<Mutex<Waits>>,
}

#[derive(Default)]
struct Waits {
    by_number: HashMap<u64, Wait>,
    next_number: u64,
}

struct Wait {
    client: String,
    /// As if it had done nothing since then.
    behind_since: Instant,
    evict: Arc<Notify>,
}

/// For as long as this is kept, a permit's holder is waiting for its client.
pub struct Waiting {
    waits: Arc<Mutex<Waits>>,
    number: u64,
}

/// More arrivals than this cannot be in flight, for want of connections.
const MAX_PERMITS: u32 = 1 << 24;
/// How far behind a client must be to lose a permit: one that holds over a sixteenth of them, and any other.
const GREEDY_AFTER: Duration = Duration::from_millis(200);
const ANY_AFTER: Duration = Duration::from_secs(1);
/// For the loser to write its receipt.
const HANDOVER: Duration = Duration::from_secs(2);

impl Permits {
    pub fn new(max_in_flight: u64) -> Self {
        let free = Semaphore::new(max_in_flight.min(MAX_PERMITS.into()) as usize);
        Self { total: free.available_permits().into(), free: free.into(), waits: Arc::default() }
    }

    pub fn total(&self) -> usize {
        self.total.load(Ordering::Relaxed)
    }

    /// A lower limit takes permits back as they are returned. It needs a Tokio runtime.
    pub fn resize(&self, limit: u64) {
        let limit = limit.min(MAX_PERMITS.into()) as usize;
        let before = self.total.swap(limit, Ordering::Relaxed);
        self.free.add_permits(limit.saturating_sub(before));
        let surplus = before.saturating_sub(limit);
        let owed = self.free.clone().acquire_many_owned((surplus - self.free.forget_permits(surplus)) as u32);
        tokio::spawn(async { owed.await.map(OwnedSemaphorePermit::forget) });
    }

    pub fn try_take(&self) -> Option<OwnedSemaphorePermit> {
        self.free.clone().try_acquire_owned().ok()
    }

    pub fn taken(&self) -> usize {
        self.total().saturating_sub(self.free.available_permits())
    }

    /// `None` when the door is full of work.
    pub async fn take(&self) -> Option<OwnedSemaphorePermit> {
        if let Some(permit) = self.try_take() {
            return Some(permit);
        }
        if lock(&self.waits).by_number.len() * 16 <= self.total() {
            self.evict().then_some(())?;
        } else if !self.evict() {
            // Many are waiting, and have only just begun to.
            if let Ok(permit) = timeout(GREEDY_AFTER, self.free.clone().acquire_owned()).await {
                return permit.ok();
            }
            self.evict().then_some(())?;
        }
        timeout(HANDOVER, self.free.clone().acquire_owned()).await.ok()?.ok()
    }

    /// `evict` is told when the permit is wanted back.
    pub fn waiting_for(&self, client: &str, evict: Arc<Notify>) -> Waiting {
        let mut waits = lock(&self.waits);
        waits.next_number += 1;
        let number = waits.next_number;
        waits.by_number.insert(number, Wait { client: network(client), behind_since: Instant::now(), evict });
        Waiting { waits: self.waits.clone(), number }
    }

    /// Returns once every arrival has been receipted.
    pub async fn all_returned(&self) {
        self.free.acquire_many(self.total() as u32).await.map(|all| all.forget()).ok();
    }

    fn evict(&self) -> bool {
        let mut waits = lock(&self.waits);
        let mut held = HashMap::<_, usize>::new();
        waits.by_number.values().for_each(|wait| *held.entry(&wait.client).or_default() += 1);
        let ranked =
            waits.by_number.iter().map(|(number, wait)| (held[&wait.client], wait.behind_since.elapsed(), *number));
        let is_due = |(held, behind, _): &(usize, Duration, u64)| {
            *behind >= if held * 16 > self.total() { GREEDY_AFTER } else { ANY_AFTER }
        };
        let loser = ranked.filter(is_due).max().map(|(.., number)| number);
        loser.and_then(|number| waits.by_number.remove(&number)).inspect(|wait| wait.evict.notify_one()).is_some()
    }
}

impl Waiting {
    /// The client has moved, and is still this far behind the slowest rate that the door allows.
    pub fn moved(&self, behind: Duration) {
        if let Some(wait) = lock(&self.waits).by_number.get_mut(&self.number) {
            wait.behind_since = Instant::now().checked_sub(behind).unwrap_or(wait.behind_since);
        }
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        lock(&self.waits).by_number.remove(&self.number);
    }
}

/// One IPv6 customer has a whole /64.
fn network(client: &str) -> String {
    match client.parse::<IpAddr>().map(|address| address.to_canonical()) {
        Ok(IpAddr::V6(address)) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).to_string(),
        _ => client.into(),
    }
}

fn lock(waits: &Mutex<Waits>) -> MutexGuard<'_, Waits> {
    waits.lock().unwrap_or_else(PoisonError::into_inner)
}
