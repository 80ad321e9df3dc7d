//! An endpoint's other addresses: its second instance, and the URL for its notices.

use crate::emissar::checks::endpoint::{Notices, Target};
use crate::emissar::config::{Credential, Secret, Settings, Tenant};
use crate::error::{Code, Error, Result};
use crate::http::HttpUrl;
use crate::keys::WebhookSecrets;

#[derive(clap::Args)]
pub struct EndpointArgs {
    /// A second instance of the endpoint, which must know the ids that the first has answered
    #[arg(long, value_name = "URL", value_parser = HttpUrl::from_typed)]
    pub replica: Option<HttpUrl>,
    /// Where review notices go [default: the `url` of [notices] in frontdoor.toml]
    #[arg(long, value_name = "URL", value_parser = HttpUrl::from_typed)]
    pub notices_to: Option<HttpUrl>,
}

impl EndpointArgs {
    /// The addresses that the flags name.
    pub fn urls(&self) -> impl Iterator<Item = &HttpUrl> {
        self.replica.iter().chain(&self.notices_to)
    }

    /// `may_notify` says why nothing may be sent to the notices URL of frontdoor.toml, if so.
    pub fn target(
        &self,
        settings: &Settings,
        tenant: &Tenant,
        url: &HttpUrl,
        credential: &Credential<WebhookSecrets>,
        may_notify: impl FnOnce(&HttpUrl) -> Result<()>,
    ) -> Result<Target> {
        let secrets = shared(credential, url)?;
        if let Some(replica) = &self.replica {
            if replica == url {
                return Err(
                    Error::usage("--replica names the endpoint itself.").hint("give the address of a second instance")
                );
            }
            credential.toward(replica)?;
        }
        let notice_secrets = |url| shared(&settings.webhook_secrets(Secret::Notice, None)?, url);
        let notices = match (&self.notices_to, &tenant.notice_url) {
            (Some(url), _) => Some(Notices { url: url.clone(), secrets: Ok(notice_secrets(url)?) }),
            (_, Some(url)) => {
                Some(Notices { url: url.clone(), secrets: may_notify(url).and_then(|()| notice_secrets(url)) })
            }
            _ => None,
        };
        Ok(Target {
            url: url.clone(),
            // Without a notice secret of its own, there is just one check fewer.
            notice_secrets: notice_secrets(url).ok().filter(|notice| !notice.overlap(&secrets)),
            secrets,
            supplier: credential.supplier.clone(),
            replica: self.replica.clone(),
            notices,
        })
    }
}

fn shared(credential: &Credential<WebhookSecrets>, url: &HttpUrl) -> Result<WebhookSecrets> {
    Some(credential.toward(url)?.clone()).filter(WebhookSecrets::are_shared).ok_or_else(|| {
        Error::new(Code::SecretInvalid, "Front Door signs only with a shared secret.").hint("give a `whsec_` secret")
    })
}
