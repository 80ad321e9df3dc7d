//! The checks that `smoke` makes on the endpoint itself, because no Front Door can be made to send them.

use std::collections::HashSet;

use crate::check::{Check, Outcome, Selection};
use crate::commands::args::{BusinessArgs, EndpointArgs};
use crate::emissar::checks::business::Business;
use crate::emissar::checks::endpoint::{self, Examined, Options, Plan, Prober};
use crate::emissar::config::{ConnectorKind, Credential, Development, Secret, Settings, Skill, Tenant};
use crate::emissar::store::Store;
use crate::error::{Error, Result};
use crate::http::{Client, HttpUrl};
use crate::ui::checks::Row;

pub struct Direct<'a> {
    tenant: &'a Tenant,
    /// Those that go to the endpoint. There are none when only notices are sent.
    skills: Vec<&'a Skill>,
    pub target: endpoint::Target,
    options: Options,
    pub ids: Vec<&'static str>,
}

impl<'a> Direct<'a> {
    /// `front_door` is `None` for a private mock.
    pub fn new(
        business: &BusinessArgs,
        flags: &EndpointArgs,
        settings: &Settings,
        tenant: &'a Tenant,
        front_door: Option<&HttpUrl>,
    ) -> Result<Self> {
        let is_asked = business.run.is_some() || flags.replica.is_some();
        // Behind a running Front Door the endpoint may be production's, so it gets tasks only on request.
        let routed = tenant.skills.iter().filter(|_| is_asked || front_door.is_none());
        let is_webhook = |skill: &Skill| matches!(skill.connector.kind, ConnectorKind::Webhook(_));
        let routed = routed.filter_map(|skill| Some((skill, skill.connector.url()?)));
        let url = routed.min_by_key(|(skill, _)| (!is_webhook(skill), skill.rules.amount_field.is_none())).unzip().1;
        let skills: Vec<_> = tenant.skills.iter().filter(|it| is_webhook(it) && it.connector.url() == url).collect();
        if (is_asked && url.is_none()) || (flags.replica.is_some() && skills.is_empty()) {
            return Err(Error::usage("--run and --replica need an endpoint, and no skill goes to one.")
                .hint("give its URL with --mock --forward-to URL"));
        }
        let credential = match url {
            Some(_) if !skills.is_empty() || is_asked => settings.webhook_secrets(Secret::Webhook, None)?,
            // It then serves only to forge a notice.
            _ => Credential::made_up(settings.webhook_secrets(Secret::Webhook, None).ok().map(|found| found.value)),
        };
        let may_notify = |notices: &HttpUrl| match front_door {
            Some(hosted) if !hosted.is_loopback() && notices.is_loopback() => Err(Error::usage(format!(
                "frontdoor.toml sends notices to {notices}, which no hosted Front Door reaches."
            ))
            .hint("give the real URL with --notices-to, or pass --skip notice")),
            _ => Ok(()),
        };
        let nowhere = Development::origin().url();
        let target = flags.target(settings, tenant, url.unwrap_or(&nowhere), &credential, may_notify)?;
        let options = business.options();
        let ids = endpoint::ids_for_smoke(&target, &options, !skills.is_empty());
        Ok(Self { tenant, skills, target, options, ids })
    }

    /// Where the chosen checks send something.
    pub fn destinations(&self) -> Vec<&HttpUrl> {
        let endpoint = Some(&self.target.url).filter(|_| !self.skills.is_empty());
        let is_notified = self.ids.iter().any(|id| id.starts_with("notice:"));
        let notices = self.target.notices.as_ref().filter(|notices| is_notified && notices.secrets.is_ok());
        endpoint.into_iter().chain(&self.target.replica).chain(notices.map(|notices| &notices.url)).collect()
    }

    /// `broken` are the skills whose plain request has failed already.
    pub async fn run(
        &self,
        http: &Client,
        business: &Business,
        broken: &HashSet<String>,
        mut report: impl FnMut(Row),
    ) -> Result<()> {
        if self.ids.is_empty() {
            return Ok(());
        }
        let skills: Vec<_> = self.skills.iter().copied().filter(|skill| !broken.contains(&skill.id)).collect();
        let key = Development::open()?.key()?;
        let plan =
            Plan::new(self.tenant, &skills, &business.samples, key.public().thumbprint(), &self.target, &self.options)
                .await?;
        let planned = plan.ids();
        let mut chosen = Vec::new();
        for &id in &self.ids {
            if planned.iter().any(|it| it == id) {
                chosen.push(id.to_owned());
            } else {
                let detail = "not run: it would meet what failed above".into();
                report(
                    Check {
                        id: id.into(),
                        outcome: Outcome::Inconclusive,
                        detail,
                        fix: Some("mend that first".into()),
                    }
                    .into(),
                );
            }
        }
        if chosen.is_empty() {
            return Ok(());
        }
        let prober = Prober::new(&self.target, http, Store::in_memory());
        let add = |Examined { check, cost, .. }| {
            report(cost.into_iter().fold(Row::from(check), |row, cost| row.note("cost", cost)))
        };
        plan.run(&prober, business, &Selection::new(&chosen, &planned)?, add).await
    }
}
