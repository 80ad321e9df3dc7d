//! Sending the outbox to the log, oldest first.

use std::collections::HashMap;
use std::fs;
use std::sync::atomic::Ordering;

use super::Entries;
use crate::door::dsse::{self, Envelope};
use crate::door::json::Json;
use crate::door::keys::VerifyingKey;
use crate::door::log::{Bundle, MAX_BUNDLE_BYTES};
use crate::door::receipt::journal::NewFile;
use crate::door::receipt::parts::Parts;
use crate::door::receipt::statement::{PAYLOAD_TYPE, RECEIPT_TYPE};
use crate::door::receipt::{Event, Events, Receipt};
use crate::error::{Code, Result};
use crate::files;
use crate::time::Time;
use crate::worker::aside;

/// What one flush leaves to the next.
#[derive(Default)]
pub struct Memory {
    /// Each entry's time, or `None` for another key's, so that a long outage does not read them all every round.
    times: HashMap<String, Option<Time>>,
    /// The log took this one, and its file could not be written. It is not to be appended again.
    unwritten: Option<Bundle>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Round {
    Regular,
    /// One of many while the log is down, so its failure is not reported.
    Retry,
}

enum Waiting {
    Ours { envelope: Envelope, predicate: Json, time: Time },
    Foreign,
    Damaged,
}

impl Parts {
    pub async fn flush(&self, round: Round) {
        let mut memory = self.outbox.turn.lock().await;
        let mut sent = 0;
        let outcome = self.send_all(&mut memory, &mut sent).await;
        // No entry has shown whether the log is back, as when a door that shares the folder has sent them all.
        if round == Round::Retry && !outcome.as_ref().is_err_and(|error| error.is(Code::LogRefused)) {
            self.log.ask_if_back().await;
        }
        let pending = self.outbox.count();
        if sent > 0 {
            self.events.emit(Event::Flushed { sent, pending });
        }
        if let Err(error) = outcome
            && round == Round::Regular
        {
            self.events.emit(Event::FlushFailed { pending, error });
        }
    }

    async fn send_all(&self, memory: &mut Memory, sent: &mut usize) -> Result<()> {
        let (entries, keys, events) =
            (self.outbox.entries.clone(), self.identity().own_keys.clone(), self.events.clone());
        let known = memory.times.clone();
        let survey = move || {
            let lock = if entries.list()?.is_empty() { None } else { entries.lock()? };
            lock.map(|lock| Ok((lock, entries.survey(&known, &keys, &events)?))).transpose()
        };
        let Some((_lock, times)) = aside(survey).await? else { return Ok(()) };
        if let Some(error) = self.folder.failed_sync() {
            return Err(error);
        }
        let mut ours: Vec<_> = times.iter().filter_map(|(id, time)| Some(((*time)?, id.clone()))).collect();
        ours.sort();
        memory.times = times;
        let mut too_large = Ok(());
        for (_, id) in ours {
            if self.outbox.is_closing.load(Ordering::Relaxed) {
                break;
            }
            match self.send(id, memory).await {
                Ok(was_sent) => *sent += usize::from(was_sent),
                // A client chooses a receipt's size, so one that the log will never take must not hold up the rest.
                Err(error) if error.is(Code::LogEntryTooLarge) => too_large = Err(error),
                Err(error) => return Err(error),
            }
        }
        too_large
    }

    async fn send(&self, id: String, memory: &mut Memory) -> Result<bool> {
        let (entries, keys, wanted) = (self.outbox.entries.clone(), self.identity().own_keys.clone(), id.clone());
        let Waiting::Ours { envelope, predicate, .. } = aside(move || entries.read(&wanted, &keys)).await? else {
            memory.times.remove(&id);
            return Ok(false);
        };
        // A door that died between writing the receipt and removing the entry has left both.
        let is_new = !self.folder.has_receipt(&id);
        if is_new {
            let bundle = match memory.unwritten.take_if(|bundle| bundle.envelope == envelope) {
                Some(bundle) => bundle,
                None => self.log.append_even_if_down(&envelope, &self.identity().key).await?,
            };
            let file = self.needs_file(&self.identity()).then(|| NewFile::receipt(&id, bundle.to_file()));
            if let Err(error) = self.folder.write(Vec::from_iter(file)).await {
                memory.unwritten = Some(bundle);
                return Err(error);
            }
            self.identity().exporters.send(&predicate, &bundle.inclusion);
        }
        let entries = self.outbox.entries.clone();
        aside(move || entries.remove(&id)).await.map(|()| is_new)
    }
}

impl Entries {
    /// Looks at the entries that are not `known` yet, and sets the damaged ones aside.
    fn survey(
        &self,
        known: &HashMap<String, Option<Time>>,
        keys: &[VerifyingKey],
        events: &Events,
    ) -> Result<HashMap<String, Option<Time>>> {
        let (mut times, mut foreign) = (HashMap::new(), 0);
        for id in self.list()? {
            let time = match known.get(&id) {
                Some(time) => *time,
                None => match self.read(&id, keys) {
                    Ok(Waiting::Ours { time, .. }) => Some(time),
                    Ok(Waiting::Foreign) => {
                        foreign += 1;
                        None
                    }
                    Ok(Waiting::Damaged) => {
                        events.emit(self.set_aside(&id)?);
                        continue;
                    }
                    Err(error) => {
                        events.emit(Event::FlushFailed { pending: 1, error });
                        continue;
                    }
                },
            };
            times.insert(id, time);
        }
        if foreign > 0 {
            events.emit(Event::Foreign(foreign));
        }
        Ok(times)
    }

    fn read(&self, id: &str, keys: &[VerifyingKey]) -> Result<Waiting> {
        let entry = Json::parse(files::read(&self.path(id), MAX_BUNDLE_BYTES)?).unwrap_or_default();
        let Some(envelope) = Envelope::from_json(&entry["envelope"]) else {
            return Ok(Waiting::Damaged);
        };
        if envelope.signatures.first().is_some_and(|signature| keys.iter().all(|key| key.keyid() != signature.keyid)) {
            return Ok(Waiting::Foreign);
        }
        let statement = dsse::verify(&entry["envelope"], keys).map(|verified| verified.payload).unwrap_or_default();
        let predicate = statement["predicate"].clone();
        let is_this_receipt = envelope.payload_type == PAYLOAD_TYPE
            && statement["predicateType"] == RECEIPT_TYPE
            && *Receipt::new(&predicate).id == id;
        Ok(match Receipt::new(&predicate).time() {
            Some(time) if is_this_receipt => Waiting::Ours { envelope, predicate, time },
            _ => Waiting::Damaged,
        })
    }

    fn set_aside(&self, id: &str) -> Result<Event> {
        let bad = self.path(id).with_added_extension("bad");
        fs::rename(self.path(id), &bad).map_err(|error| files::unwritable(&bad, &error))?;
        self.look_at(id);
        Ok(Event::SetAside(bad))
    }

    /// It is synced, or a cut could bring the entry back, and with it a receipt that had been moved away.
    fn remove(&self, id: &str) -> Result<()> {
        let removed = fs::remove_file(self.path(id)).and_then(|()| files::sync_folder(&self.folder));
        self.look_at(id);
        removed.map_err(|error| files::unwritable(&self.path(id), &error))
    }
}
