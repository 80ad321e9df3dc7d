//! Checks a webhook with the secret that its type calls for.

use std::fmt::{self, Display};
use std::sync::OnceLock;

use crate::emissar::config::{Credential, Given, Secret, Settings, Supplier};
use crate::emissar::contract::notice;
use crate::error::{Code, Error, Result};
use crate::http::Request;
use crate::keys::{Token, WebhookSecrets};
use crate::time::Time;
use crate::verify::diagnose::{self, Budget, Diagnosis, WebhookEvidence};
use crate::verify::webhook::{Verifier, WebhookVerification, is_from_zendesk};
use crate::verify::{Integrity, cause};

/// Each secret is read once, when a webhook first needs it.
pub struct Judge {
    settings: Settings,
    /// It stands in for all three.
    given: Option<Given>,
    endpoint_id: Option<String>,
    webhook: OnceLock<Result<Credential<WebhookSecrets>>>,
    notice: OnceLock<Result<Credential<WebhookSecrets>>>,
    zendesk: OnceLock<Result<Credential<Token>>>,
}

pub struct Judged {
    pub verdict: WebhookVerification,
    secret: Secret,
    supplier: Supplier,
}

impl Judged {
    /// The secret's name and source.
    pub fn checked_with(&self) -> impl Display {
        fmt::from_fn(|out| write!(out, "the {} from {}", self.secret.name(), self.supplier))
    }
}

impl Judge {
    pub fn new(settings: Settings, given: Option<Given>, endpoint_id: Option<String>) -> Self {
        Self {
            settings,
            given,
            endpoint_id,
            webhook: OnceLock::new(),
            notice: OnceLock::new(),
            zendesk: OnceLock::new(),
        }
    }

    pub fn verify(&self, request: &Request, now: Time) -> Result<Judged> {
        let secret = match notice::Kind::of(&request.body) {
            _ if is_from_zendesk(&request.headers) => Secret::Zendesk,
            Some(_) => Secret::Notice,
            None => Secret::Webhook,
        };
        let (verdict, supplier) = match self.verifier(secret) {
            Ok((verifier, supplier)) => (verifier.verify(&request.headers, &request.body, now), supplier.clone()),
            Err(error) if error.is(Code::SecretInvalid) => {
                self.with_mangled_secret(secret, request, now, &error).ok_or(error)?
            }
            Err(error) => return Err(error),
        };
        Ok(Judged { verdict, secret, supplier })
    }

    pub fn diagnose(&self, request: &Request, judged: &Judged, now: Time, budget: Budget) -> Diagnosis {
        let verifier = self.verifier(judged.secret).ok().filter(|_| !judged.verdict.is_valid());
        let searched = verifier.map(|(verifier, _)| {
            let others = [Secret::Webhook, Secret::Notice].into_iter().filter(|other| *other != judged.secret);
            let other_secrets: Vec<_> =
                others.filter_map(|other| Some((other.name(), &self.standard(other).as_ref().ok()?.value))).collect();
            let evidence = WebhookEvidence { request, verifier, other_secrets: &other_secrets, now };
            diagnose::webhook(&evidence, &judged.verdict, budget)
        });
        searched.unwrap_or_else(|| Diagnosis::unsearched(&judged.verdict.causes))
    }

    /// A secret that an endpoint could not use as it stands is a no, and a proved one if its cleaned form verifies.
    fn with_mangled_secret(
        &self,
        secret: Secret,
        request: &Request,
        now: Time,
        error: &Error,
    ) -> Option<(WebhookVerification, Supplier)> {
        let meant = self.settings.webhook_secrets_as_meant(secret, self.given.as_ref()).ok()?;
        let mut verdict = Verifier::standard(&meant.value).verify(&request.headers, &request.body, now);
        (std::mem::replace(&mut verdict.signature, Integrity::Invalid) == Integrity::Valid).then_some(())?;
        let why = error.details().cause.as_deref().unwrap_or_default();
        verdict.causes.insert(
            0,
            cause::SECRET_EXTRAS.proved(format!("the secret in {} is the right one, but {why}", meant.supplier)),
        );
        Some((verdict, meant.supplier))
    }

    fn verifier(&self, secret: Secret) -> Result<(Verifier<'_>, &Supplier)> {
        if secret == Secret::Zendesk {
            let found = self
                .zendesk
                .get_or_init(|| self.settings.token(secret, self.given.as_ref()))
                .as_ref()
                .map_err(Error::clone)?;
            return Ok((Verifier::Zendesk(&found.value), &found.supplier));
        }
        let found = self.standard(secret).as_ref().map_err(Error::clone)?;
        Ok((Verifier::Standard { secrets: &found.value, endpoint_id: self.endpoint_id.as_deref() }, &found.supplier))
    }

    fn standard(&self, secret: Secret) -> &Result<Credential<WebhookSecrets>> {
        let slot = if secret == Secret::Notice && self.given.is_none() { &self.notice } else { &self.webhook };
        slot.get_or_init(|| self.settings.webhook_secrets(secret, self.given.as_ref()))
    }
}
