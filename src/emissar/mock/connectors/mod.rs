//! The ways to the business's system. Each turns a turn into an [`CallResult`], and none can fail otherwise.

mod a2a;
mod demo;
mod mcp;

pub(super) use a2a::{ask_agent, cancel_agent};
use serde_json::Value;

use super::engine::{CallResult, Effect};
use super::{Event, Mock, Setup};
use crate::emissar::config::{Connector, ConnectorKind, Tenant};
use crate::emissar::contract::answer::Breakdown;
use crate::emissar::contract::{Attempt, Envelope, Exchange, limits};
use crate::emissar::delivery::journal::Handler;
use crate::emissar::delivery::{Delivery, read_answer};
use crate::error::Flaw;
use crate::http::Failure;
use crate::http::HttpUrl;

/// Takes a call to a connector that needs no network out of `effects`, and answers it.
pub(super) fn answer_at_once(tenant: &Tenant, effects: &mut Vec<Effect>) -> Option<CallResult> {
    let Some(Effect::Call(envelope)) = effects.last() else { return None };
    let answer = match &tenant.skill(&envelope.skill)?.connector.kind {
        ConnectorKind::Canned(answer) => (**answer).clone(),
        ConnectorKind::Demo => demo::answer(envelope),
        _ => return None,
    };
    effects.pop();
    Some(CallResult::Answered(answer))
}

pub(super) async fn call(
    mock: &Mock,
    setup: &Setup,
    task: &Exchange,
    envelope: &Envelope,
) -> (CallResult, Vec<Attempt>) {
    let mut attempts = Vec::new();
    let outcome = match setup.tenant.skill(&task.skill).map(|skill| (skill, &skill.connector.kind)) {
        Some((skill, ConnectorKind::Webhook(url))) => {
            webhook(mock, &skill.connector, url, task, envelope, &mut attempts).await
        }
        Some((_, ConnectorKind::A2a(_))) => a2a::send(mock, setup, task).await,
        Some((skill, ConnectorKind::Mcp(url))) => mcp::call(mock, setup, skill, url, &envelope.input).await,
        _ => Err(Breakdown::errored(Flaw::new("the skill has no connector to call", ""))),
    };
    // The reason goes into lists and tickets, and hosted functions often take their key in the query.
    let query = setup.tenant.skill(&task.skill).and_then(|skill| skill.connector.url()?.as_url().query());
    let failed = |mut breakdown: Breakdown| {
        if let Some(query) = query {
            breakdown.reason.cause = breakdown.reason.cause.replace(&format!("?{query}"), "");
        }
        CallResult::Failed(breakdown)
    };
    (outcome.unwrap_or_else(failed), attempts)
}

async fn webhook(
    mock: &Mock,
    connector: &Connector,
    url: &HttpUrl,
    task: &Exchange,
    envelope: &Envelope,
    attempts: &mut Vec<Attempt>,
) -> Result<CallResult, Breakdown> {
    let secrets = mock.secrets.webhook.toward(url).map_err(|error| Breakdown::unreachable(error.into()))?;
    let id = task.calls.last().and_then(|call| call.webhook_id.clone()).unwrap_or_default();
    let delivery = Delivery { url, secrets, id, body: envelope.to_bytes().into() };
    let record = |result: Attempt, _: Option<&Failure>| {
        attempts.push(result.clone());
        let (task_id, webhook_id) = (task.id.clone(), delivery.id.clone());
        mock.events.emit(Event::Delivery {
            task_id,
            url: url.to_string(),
            webhook_id,
            attempt: attempts.len(),
            result,
        });
    };
    let sent = delivery.run(&mock.http, connector.budget, record).await;
    if let Err(error) = mock.store.journal(&mut delivery.entry(Handler::Mock, sent.trips)).await {
        mock.events.error(&error);
    }
    read_answer(url, &sent.last, connector.budget).map(CallResult::Answered)
}

/// Deeper data could be stored, but not read back.
fn check_depth(data: &Value) -> Result<(), Breakdown> {
    if limits::depth(data) <= limits::DATA_DEPTH {
        return Ok(());
    }
    Err(Breakdown::unreadable(Flaw::new(
        format!("the answer's data is nested more than {} levels deep", limits::DATA_DEPTH),
        "flatten it",
    )))
}
