//! `frontdoor review`.

mod decide;
mod interview;
mod list;
mod show;
mod watch;
mod zendesk;

use super::args::{SecretArgs, TargetArgs};
use super::{Context, Exit};
use crate::emissar::config::Secret;
use crate::emissar::contract::review::Choice;
use crate::emissar::review::Queue;
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    List(list::Args),
    Show(show::Args),
    /// Approve a review: send the held request, or release the held answer
    #[command(
        after_help = "Examples:\n  frontdoor review approve\n  frontdoor review approve 3f6c --note 'Refund agreed.'"
    )]
    Approve(decide::Args),
    /// Reject a review, which rejects its task
    #[command(after_help = "Example:\n  frontdoor review reject 3f6c --note 'No such order.' --report-agent")]
    Reject(decide::Args),
    Watch(watch::Args),
}

/// The secret is the reviewer token.
#[derive(clap::Args)]
struct QueueArgs {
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
    fn queue(&self, context: &Context) -> Result<Queue> {
        let settings = context.settings()?;
        let url = self.target.server(&settings)?;
        let token = settings.reviewer_token(self.secret.given(&context.ui, Secret::Reviewer.name())?.as_ref(), &url)?;
        Ok(Queue { http: context.http()?, url, paths: settings.review_paths(), token, timeout: self.target.timeout })
    }
}

/// An empty id, as from an unset variable, would be the start of every id.
fn parse_id(text: &str) -> Result<String, &'static str> {
    Some(text.trim().to_owned()).filter(|id| !id.is_empty()).ok_or("the id is empty")
}
