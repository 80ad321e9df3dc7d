//! Follows the queue: which reviews have opened since the last look, and whether it can be reached.

use std::collections::HashSet;
use std::time::Duration;

use serde_json::Value;
use tokio::time::Instant;

use super::Source;
use crate::error::{Error, Kind, Result};

pub struct Watcher {
    source: Source,
    interval: Duration,
    next_look: Instant,
    /// The reviews that have been handed over and are still pending.
    known: HashSet<String>,
    link: Link,
}

pub enum Sighting {
    /// With its key.
    Opened(String, Value),
    /// The review with this key is no longer pending.
    Closed(String),
    Lost(Error),
    Back,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    Untried,
    Up,
    Down,
}

/// For one page. A connection that has silently died must not stall the watch.
const POLL_TIMEOUT: Duration = Duration::from_secs(20);

impl Watcher {
    pub fn new(source: &Source, interval: Duration) -> Self {
        Self {
            source: source.within(POLL_TIMEOUT),
            interval,
            next_look: Instant::now(),
            known: HashSet::new(),
            link: Link::Untried,
        }
    }

    /// Waits for its turn, and looks once; it may be dropped at any point.
    /// It fails only if the queue has never answered, or refuses the token.
    pub async fn look(&mut self, mut tell: impl FnMut(Sighting)) -> Result<()> {
        tokio::time::sleep_until(self.next_look).await;
        let (started, mut pending) = (Instant::now(), HashSet::new());
        let Self { source, known, link, .. } = self;
        let looked = source
            .each("pending", |review, _| {
                let key = source.key(&review);
                pending.insert(key.clone());
                if known.insert(key.clone()) {
                    tell(Sighting::Opened(key, review));
                }
                true
            })
            .await;
        match (looked, *link) {
            (Ok(()), was) => {
                *link = Link::Up;
                if was == Link::Down {
                    tell(Sighting::Back);
                }
                known.extract_if(|id| !pending.contains(id)).for_each(|id| tell(Sighting::Closed(id)));
            }
            (Err(error), was) if was == Link::Untried || error.details().kind == Kind::Refused => return Err(error),
            (Err(error), Link::Up) => {
                *link = Link::Down;
                tell(Sighting::Lost(error));
            }
            (Err(_), _) => {}
        }
        // A long queue is read for at most a fifth of the time.
        let rest = if *link == Link::Up { started.elapsed() * 4 } else { Duration::ZERO };
        self.next_look = Instant::now() + self.interval.max(rest);
        Ok(())
    }

    /// Has the review handed over again, if it is still pending at the next look.
    pub fn forget(&mut self, id: &str) {
        self.known.remove(id);
    }
}
