//! A configuration, made ready to serve.

use std::collections::HashMap;
use std::panic::resume_unwind;
use std::thread;
use std::time::Duration;

use tokio::sync::mpsc;

use super::{Event, Heard};
use crate::emissar::config::{
    Config, ConnectorKind, Credential, Development, Given, Secret, Settings, Tenant, token_from_env,
};
use crate::emissar::contract::review::Choice;
use crate::emissar::review::zendesk::Account;
use crate::error::{Code, Error, Result};
use crate::http::HttpUrl;
use crate::keys::{PrivateKey, Token, WebhookSecrets};
use crate::verify::directory::Keys;

#[derive(Clone, Default)]
pub struct Options {
    pub forward_to: Option<HttpUrl>,
    pub notices_to: Option<HttpUrl>,
    /// The minute limit and the daily budget.
    pub limits_rate: bool,
    /// What every review gets, and after how long.
    pub auto_review: Option<(Choice, Duration)>,
    /// It reaches no system of the business's. Each skill that would answers `completed` by itself.
    pub stands_alone: bool,
    /// They stand for any agent that the configuration does not list.
    pub any_agents_keys: Option<Keys>,
    pub hears_calls: Option<mpsc::UnboundedSender<Heard>>,
    /// Puts the development origin on the allow list.
    pub knows_development_agent: bool,
    pub reloads: bool,
    /// Without it `[zendesk]` is only checked, so that a private mock leaves nothing in a real account.
    pub opens_tickets: bool,
}

#[derive(Clone)]
pub struct Secrets {
    pub webhook: Credential<WebhookSecrets>,
    pub notice: Credential<WebhookSecrets>,
    pub reviewer: Credential<Token>,
    /// What Zendesk signs its trigger with.
    pub zendesk: Credential<Token>,
    pub development_key: PrivateKey,
}

pub struct Setup {
    pub tenant: Tenant,
    /// By connector.
    pub(super) bearer_tokens: HashMap<String, Token>,
    pub(super) zendesk: Option<Account>,
}

impl Secrets {
    pub fn load(settings: &Settings, webhook: Option<&Given>) -> Result<Self> {
        let shared = |secret: Secret, given| match settings.webhook_secrets(secret, given)? {
            found if found.value.are_shared() => Ok(found),
            found => {
                Err(Error::new(Code::SecretInvalid, format!("Cannot use the {} in {}.", secret.name(), found.supplier))
                    .cause("it is an Ed25519 key, and Front Door signs only with shared secrets")
                    .hint("give a `whsec_` secret"))
            }
        };
        // On first use each is written and synced, so they wait for the disk together.
        crate::files::uninterrupted(|| {
            thread::scope(|scope| {
                let notice = scope.spawn(|| shared(Secret::Notice, None));
                let [reviewer, zendesk] =
                    [Secret::Reviewer, Secret::Zendesk].map(|secret| scope.spawn(move || settings.token(secret, None)));
                let development_key = scope.spawn(|| Development::open()?.key());
                Ok(Self {
                    webhook: shared(Secret::Webhook, webhook)?,
                    notice: notice.join().unwrap_or_else(|panic| resume_unwind(panic))?,
                    reviewer: reviewer.join().unwrap_or_else(|panic| resume_unwind(panic))?,
                    zendesk: zendesk.join().unwrap_or_else(|panic| resume_unwind(panic))?,
                    development_key: development_key.join().unwrap_or_else(|panic| resume_unwind(panic))?,
                })
            })
        })
    }
}

impl Setup {
    pub(super) fn new(config: &Config, options: &Options, secrets: &Secrets) -> Result<Self> {
        let mut tenant = config.tenant()?;
        tenant.notice_url = options.notices_to.clone().or(tenant.notice_url);
        if let Some(url) = &options.forward_to {
            secrets.webhook.toward(url)?;
            tenant.forward_to(url);
        }
        if options.stands_alone {
            tenant.stand_alone();
        }
        tenant.callers.keyring.for_unlisted = options.any_agents_keys.clone();
        tenant.callers.keyring.pin(Development::origin(), secrets.development_key.public().clone());
        if options.knows_development_agent {
            tenant.callers.allow.push(Development::origin());
        }
        let named = tenant
            .skills
            .iter()
            .filter_map(|skill| Some((&skill.connector.name, skill.connector.bearer_token_env.as_ref()?)));
        let bearer_tokens = named
            .map(|(connector, variable)| Ok((connector.clone(), token_from_env(variable)?)))
            .collect::<Result<_>>()?;
        let zendesk = config.zendesk()?.filter(|_| options.opens_tickets).map(Account::open).transpose()?;
        Ok(Self { tenant, bearer_tokens, zendesk })
    }

    /// What will fail later for want of a secret.
    pub(super) fn warnings<'a>(&'a self, secrets: &'a Secrets) -> impl Iterator<Item = Event> + 'a {
        let skills = self.tenant.skills.iter().filter_map(|skill| match &skill.connector.kind {
            ConnectorKind::Webhook(url) => {
                Some((format!("{} will fail", skill.id), secrets.webhook.toward(url).err()?))
            }
            _ => None,
        });
        let notices = self
            .tenant
            .notice_url
            .iter()
            .filter_map(|url| Some(("no notice will be sent".into(), secrets.notice.toward(url).err()?)));
        let triggers = self.zendesk.iter().filter_map(|account| {
            let error = secrets.zendesk.toward(&account.config.url).err()?;
            let fix = format!("set {} to the signing secret of the webhook in Zendesk", Secret::Zendesk.variable());
            Some(("Zendesk's trigger will be refused".into(), error.hint(fix)))
        });
        skills
            .chain(notices)
            .chain(triggers)
            .map(|(consequence, error)| Event::warning(None, format!("{consequence}. {}", error.with_fix())))
    }
}
