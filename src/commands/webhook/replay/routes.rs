//! Where each delivery of a run goes, and the secret that signs it.

use std::collections::HashSet;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};

use super::original::Address;
use super::{Args, sending};
use crate::commands::Context;
use crate::commands::args::SecretArgs;
use crate::emissar::config::{Credential, Secret, Settings};
use crate::error::{Error, Result};
use crate::http::HttpUrl;
use crate::keys::WebhookSecrets;

/// An address that has no route is that of a notice which is left out.
pub struct Routes(IndexMap<Address, Route>);

pub struct Route {
    url: Option<HttpUrl>,
    pub secrets: Rc<Credential<WebhookSecrets>>,
}

impl Routes {
    pub fn new(context: &Context, settings: &Settings, args: &Args, addresses: &IndexSet<Address>) -> Result<Self> {
        let has_tasks = addresses.iter().any(|address| !address.is_notice);
        let task_urls: Vec<_> =
            addresses.iter().filter(|address| !address.is_notice).filter_map(Address::recorded_url).collect();
        let task_origins: HashSet<_> = task_urls.iter().map(HttpUrl::origin).collect();
        let mut webhook_secrets = None;
        let mut notice_secrets = None;
        let mut routes = IndexMap::new();
        for address in addresses {
            let url = match (&args.to, &args.notices_to) {
                (_, Some(url)) if address.is_notice => Some(url.clone()),
                // `--to` stands for the server that took the tasks. Another one's notices are not its business,
                // and whoever names a target does not expect requests at the recorded one.
                (Some(to), _) if address.is_notice && has_tasks => match address.recorded_url() {
                    Some(own) if task_urls.contains(&own) => Some(to.clone()),
                    Some(own) if task_origins.contains(own.origin()) => Some(to.with_target(own.target())),
                    _ => continue,
                },
                (to, _) => to.clone().or_else(|| address.trusted_url()),
            };
            let secret = address.secret();
            // The flags give the webhook secret, unless there are only notices.
            let takes_flags = secret == Secret::Webhook || !(has_tasks || address.tries_other_secret);
            let flags = if takes_flags { &args.secret } else { &SecretArgs::default() };
            let known = if secret == Secret::Webhook { &mut webhook_secrets } else { &mut notice_secrets };
            let secrets = match known {
                Some(secrets) => secrets,
                None => known.insert(Rc::new(sending::signing_secrets(context, settings, secret, flags)?)),
            };
            routes.insert(address.clone(), Route { url, secrets: secrets.clone() });
        }
        Ok(Self(routes))
    }

    pub fn get(&self, address: &Address) -> Option<&Route> {
        self.0.get(address)
    }

    pub fn urls(&self) -> impl Iterator<Item = &HttpUrl> {
        self.0.values().filter_map(|route| route.url.as_ref())
    }

    /// Goes on only if every delivery has a target that the user agrees to, and a secret for it.
    pub fn confirm(&self, context: &Context) -> Result<()> {
        context.confirm_targets(self.0.values().map(Route::url).collect::<Result<Vec<_>>>()?)?;
        self.0.values().try_for_each(|route| route.secrets.toward(route.url()?).map(drop))
    }
}

impl Route {
    pub fn url(&self) -> Result<&HttpUrl> {
        self.url.as_ref().ok_or_else(|| {
            Error::usage("There is nowhere to send it.")
                .cause("a capture's own address is followed only when it is on loopback")
                .hint("give the endpoint with --to")
        })
    }
}
