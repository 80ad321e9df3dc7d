//! Spending a nonce at the log server, so that a signed request runs once among all the doors that share it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::door::gate::event::{Event, Events};
use crate::door::log::RemoteLog;
use crate::door::nonces::{Nonce, NonceRejection, Spending, Spent};

pub struct SharedNonces {
    log: Arc<RemoteLog>,
    events: Events,
    /// The server has kept one, so a 404 is from something in front of it.
    has_kept: AtomicBool,
    /// The server keeps none, so its outages do not matter here.
    has_declined: AtomicBool,
}

impl SharedNonces {
    pub fn new(log: Arc<RemoteLog>, events: Events) -> Self {
        Self { log, events, has_kept: false.into(), has_declined: false.into() }
    }

    /// `None` when nobody can tell whether they were used.
    pub async fn spend(&self, nonces: Vec<Nonce>) -> Option<Result<(), NonceRejection>> {
        let is_ours = self.has_kept.load(Ordering::Relaxed) || self.log.keeps_leaves();
        let needs_no_answer = self.has_declined.load(Ordering::Relaxed) && !is_ours;
        let body = serde_json::to_string(&Spending { nonces }).expect("our JSON has only string keys");
        let answer = tokio::select! {
            biased;
            error = self.log.outage() => Err(error),
            answer = self.log.ask("nonces", Some(body), None) => answer,
        };
        let why = match answer.map(|answer| answer.map(|body| serde_json::from_slice::<Spent>(&body))) {
            Ok(Some(Ok(Spent { rejection }))) => {
                self.has_kept.store(true, Ordering::Relaxed);
                return Some(rejection.map_or(Ok(()), Err));
            }
            _ if needs_no_answer => return Some(Ok(())),
            Ok(None) if !is_ours => {
                self.has_declined.store(true, Ordering::Relaxed);
                let message = "the log server keeps no nonces, so a signed request can run once on each door that shares it; `frontdoor door log serve` keeps them";
                self.events.emit(Event::Warning { message: message.into() });
                return Some(Ok(()));
            }
            Ok(_) => "The log server's answer says nothing of its nonce; check what stands in front of it".into(),
            Err(error) => error.with_fix(),
        };
        self.events.error(format!("a signature was not verified. {why}"));
        None
    }
}
