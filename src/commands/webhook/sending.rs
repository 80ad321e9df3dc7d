//! What the commands that send share: the skills, the secret, a delivery's way into the journal, and the error that
//! a failed one is.

use crate::commands::args::SecretArgs;
use crate::commands::{Context, Exit};
use crate::emissar::config::{ConnectorKind, Credential, Secret, Settings, Skill, Tenant};
use crate::emissar::contract::answer::Breakdown;
use crate::emissar::delivery::journal::Entry;
use crate::emissar::store::Store;
use crate::error::{Code, Error, Kind, Result};
use crate::http::{Failure, HttpUrl, Response};
use crate::keys::{WebhookKey, WebhookSecrets};
use crate::spelling::suggest;

/// The endpoint has acted, so its answer is shown even when it cannot be kept.
pub async fn record(context: &Context, settings: &Settings, entry: &mut Entry) {
    let recording = async { Store::open(&settings.state_folder()?)?.journal(entry).await };
    if let Err(error) = recording.await {
        context.ui.warn(&error.with_fix());
    }
}

pub fn failure(entry: &Entry, last: &Result<Response, Failure>, breakdown: &Breakdown) -> Error {
    let (code, message) = match last {
        Err(Failure::Connect(_) | Failure::Broken(_)) => (Code::Unreachable, "The endpoint gave no answer."),
        Err(Failure::Timeout(_)) => (Code::Timeout, "The endpoint took too long."),
        _ if matches!(entry.summary.status, Some(200..300)) => (Code::Protocol, "The answer breaks the contract."),
        _ => (Code::EndpointError, "The endpoint answered with an error."),
    };
    let crate::error::Flaw { cause, fix } = &breakdown.reason;
    Error::new(code, message).cause(cause).hint(fix)
}

pub fn exit(failure: Option<&Error>) -> Exit {
    match failure.map(|error| error.details().kind) {
        None => Exit::Done,
        Some(Kind::Unreachable) => Exit::Unreachable,
        Some(Kind::Timeout) => Exit::TimedOut,
        Some(_) => Exit::No,
    }
}

pub fn signing_secrets(
    context: &Context,
    settings: &Settings,
    secret: Secret,
    flags: &SecretArgs,
) -> Result<Credential<WebhookSecrets>> {
    let found = settings.webhook_secrets(secret, flags.given(&context.ui, secret.name())?.as_ref())?;
    if found.value.keys().iter().all(|key| matches!(key, WebhookKey::Public(_))) {
        return Err(Error::new(Code::SecretInvalid, "A `whpk_` key cannot sign.").hint("give a `whsec_` secret"));
    }
    Ok(found)
}

/// Those named; else those that the configuration sends here; else those that it could.
pub fn skills<'a>(tenant: &'a Tenant, named: &[String], url: &HttpUrl) -> Result<Vec<&'a Skill>> {
    if let Some(unknown) = named.iter().find(|id| tenant.skill(id).is_none()) {
        let offered: Vec<_> = tenant.skills.iter().map(|skill| skill.id.as_str()).collect();
        return Err(Error::usage(format!("{} has no skill `{unknown}`.", tenant.name)).hint(suggest(unknown, &offered)));
    }
    let rank = |skill: &Skill| match &skill.connector.kind {
        _ if !named.is_empty() => named.contains(&skill.id).then_some(0),
        ConnectorKind::Webhook(routed) => Some(if routed == url { 0 } else { 1 }),
        ConnectorKind::Demo | ConnectorKind::Canned(_) => Some(2),
        ConnectorKind::A2a(_) | ConnectorKind::Mcp(_) => None,
    };
    let best = tenant.skills.iter().filter_map(rank).min().ok_or_else(|| {
        Error::usage(format!("No skill of {} goes to a webhook.", tenant.name))
            .hint("name the ones to send with --skill")
    })?;
    Ok(tenant.skills.iter().filter(|skill| rank(skill) == Some(best)).collect())
}
