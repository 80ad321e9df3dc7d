//! The way into the mock below HTTP. The A2A endpoint, the console and tests all come here.

use std::net::IpAddr;
use std::sync::{Arc, PoisonError};

use super::engine::call::Operation;
use super::{Event, Mock};
use crate::emissar::contract::caller::Verification;
use crate::emissar::contract::{Exchange, Fault, Reason, limits};
use crate::http::Request;

/// A call that was refused, and that changed no task.
#[derive(Debug)]
pub struct Refused {
    pub fault: Fault,
    /// Its number among the recent ones.
    pub number: u64,
}

impl Mock {
    /// `request` is what carried the call, as its signer saw it. One that could not be read counts toward the rate too.
    pub async fn call(
        self: &Arc<Self>,
        from: IpAddr,
        request: &Request,
        operation: Result<Operation, Fault>,
    ) -> Result<Exchange, Refused> {
        self.call_seeing(from, request, operation, &mut None).await
    }

    /// `seen` gets what became of a message's signature.
    pub(super) async fn call_seeing(
        self: &Arc<Self>,
        from: IpAddr,
        request: &Request,
        operation: Result<Operation, Fault>,
        seen: &mut Option<Verification>,
    ) -> Result<Exchange, Refused> {
        let mut check = None;
        let outcome = match self.admit(from).and(operation) {
            Ok(Operation::Send(message)) => self.send_message(*message, request, &mut check).await,
            Ok(Operation::Get(id)) => self.get_task(&id).await,
            Ok(Operation::Cancel(id)) => self.cancel_task(&id).await,
            Err(fault) => Err(fault),
        };
        *seen = check.as_ref().map(|check| check.verification.clone());
        match outcome {
            Ok(task) => {
                if let Some(check) = check.filter(|check| check.finding.is_some()) {
                    self.recent.doubt(&task, check);
                }
                Ok(task)
            }
            Err(fault) => {
                let number = self.recent.refuse(&fault, request, check, self.clock.now());
                let reason = fault.reason;
                self.events.emit(Event::Refused { code: reason.code(), reason, message: fault.message.clone() });
                Err(Refused { fault, number })
            }
        }
    }

    fn admit(&self, from: IpAddr) -> Result<(), Fault> {
        let has_room = || self.rate.lock().unwrap_or_else(PoisonError::into_inner).admit(from, self.clock.instant());
        if self.options.limits_rate && !has_room() {
            return Err(
                Reason::RateLimited.because(format!("More than {} requests in a minute.", limits::POSTS_PER_MINUTE))
            );
        }
        Ok(())
    }
}
