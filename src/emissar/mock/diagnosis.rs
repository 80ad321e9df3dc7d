//! Says in the log and the console why a caller's signature failed.
//!
//! One worker searches, after the fact and within an allowance, so a search never delays an answer
//! and a flood cannot use the mock up. What it has no time for is logged with the verifier's own cause.

use std::sync::Arc;

use tokio::sync::mpsc;

use super::recent::SignatureCauses;
use super::{Event, Mock};
use crate::http::Request;
use crate::sign::request::Draft;
use crate::time::Time;
use crate::verify::diagnose::{self, Allowance, RequestEvidence};
use crate::verify::request::{RequestVerification, Status};

pub(super) type Backlog = mpsc::Sender<Failed>;

pub(super) struct Failed {
    request: Request,
    verdict: RequestVerification,
    at: Time,
    finding: SignatureCauses,
}

const WAITING: usize = 32;

pub(super) fn queue() -> (Backlog, mpsc::Receiver<Failed>) {
    mpsc::channel(WAITING)
}

impl Mock {
    /// `None` when there is nothing to say about the signature.
    pub(super) fn report_signature(
        &self,
        request: &Request,
        verdict: RequestVerification,
        at: Time,
    ) -> Option<SignatureCauses> {
        match verdict.status {
            Status::Verified if verdict.warnings.is_empty() => None,
            Status::Unsigned if !request.headers.contains("signature") => None,
            Status::Verified => {
                self.events.emit(Event::Signature { accepted: true, causes: verdict.warnings.clone() });
                Some(SignatureCauses::new(verdict.warnings))
            }
            _ => {
                let finding = SignatureCauses::new(verdict.causes.clone());
                match self.failed_signatures.try_reserve() {
                    Ok(place) => place.send(Failed { request: request.clone(), verdict, at, finding: finding.clone() }),
                    Err(_) => self
                        .events
                        .emit(Event::Signature { accepted: false, causes: diagnose::for_log(None, verdict.causes) }),
                }
                Some(finding)
            }
        }
    }
}

pub(super) async fn run(mock: Arc<Mock>, mut queue: mpsc::Receiver<Failed>) {
    let allowance = Arc::new(Allowance::for_server());
    while let Some(Failed { request, verdict, at, finding }) = queue.recv().await {
        let keys = mock.directories.suspects(&mock.setup().tenant.callers.keyring, &request, at).await;
        let allowance = allowance.clone();
        let search = tokio::task::spawn_blocking(move || {
            let evidence =
                RequestEvidence { request: &request, keys: &keys, public_url: None, draft: Draft::V00, now: at };
            let diagnosis = allowance.spend(|budget| diagnose::request(&evidence, &verdict, budget));
            diagnose::for_log(diagnosis, verdict.causes)
        });
        let causes = search.await.unwrap_or_else(|_| finding.causes());
        finding.replace(causes.clone());
        mock.recent.touch();
        mock.events.emit(Event::Signature { accepted: false, causes });
    }
}
