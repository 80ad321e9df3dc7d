//! `frontdoor review`.

mod decide;
mod filter;
mod interview;
mod list;
mod several;
mod show;
mod watch;

use super::args::{SecretArgs, TargetArgs};
use super::{Context, Exit};
use crate::emissar::config::Secret;
use crate::emissar::contract::review::Choice;
use crate::emissar::review::zendesk::{Account, Desk};
use crate::emissar::review::{Queue, Source};
use crate::error::{Code, Error, Result};

#[derive(clap::Subcommand)]
pub enum Command {
    List(list::Args),
    Show(show::Args),
    /// Approve reviews: send each held request, or release each held answer
    ///
    /// With several IDs, or with filters, it shows their count and total and asks first. It then approves one at a
    /// time, and stops at the first task that fails. It exits 1 when an approved task fails.
    #[command(
        after_help = "Examples:\n  frontdoor review approve\n  frontdoor review approve 3f6c --note 'Refund agreed.'\n  frontdoor review approve --skill request_refund --under 1000"
    )]
    Approve(decide::Args),
    /// Reject reviews, and so their tasks; with several IDs or with filters it asks first
    #[command(
        after_help = "Examples:\n  frontdoor review reject 3f6c --note 'No such order.' --report-agent\n  frontdoor review reject --agent unsigned --older-than 2d"
    )]
    Reject(decide::Args),
    Watch(watch::Args),
}

/// The secret is the reviewer token.
#[derive(clap::Args)]
struct QueueArgs {
    /// Go through the tickets of the [zendesk] account in frontdoor.toml; an ID of digits is a ticket's number
    #[arg(long, value_name = "DESK", value_parser = ["zendesk"], conflicts_with_all = ["url", "secret_file", "ask_secret"])]
    via: Option<String>,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    secret: SecretArgs,
}

impl Command {
    pub(super) async fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::List(args) => list::run(context, args).await,
            Self::Watch(args) => watch::run(context, args).await,
            Self::Show(args) => show::run(context, args).await,
            Self::Approve(args) => decide::run(context, args, Choice::Approve).await,
            Self::Reject(args) => decide::run(context, args, Choice::Reject).await,
        }
    }
}

impl QueueArgs {
    fn source(&self, context: &Context) -> Result<Source> {
        let settings = context.settings()?;
        let timeout = self.target.timeout;
        if self.via.is_some() {
            let config = settings.config()?.zendesk()?.ok_or_else(|| {
                Error::new(Code::ConfigInvalid, "No Zendesk account is set up.")
                    .hint("add a [zendesk] table to frontdoor.toml, with the account's `subdomain` and how to sign in")
            })?;
            return Ok(Source::Zendesk(Desk {
                account: Account::open(config)?.into(),
                http: context.http()?,
                timeout,
            }));
        }
        let url = self.target.server(&settings)?;
        let token = settings.reviewer_token(self.secret.given(&context.ui, Secret::Reviewer.name())?.as_ref(), &url)?;
        Ok(Source::Queue(Queue { http: context.http()?, url, paths: settings.review_paths(), token, timeout }.into()))
    }
}
