//! `frontdoor door`.

mod audit;
mod disclose;
mod grant;
mod head;
mod init;
mod log;
mod new_log;
mod prune;
mod receipts;
mod revoke;
mod serve;
mod verify;

use super::{Context, Exit};
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Init(init::Args),
    Serve(serve::Args),
    Grant(Box<grant::Args>),
    Revoke(revoke::Args),
    Verify(Box<verify::Args>),
    Disclose(Box<disclose::Args>),
    /// List, sum up and export the receipts in a door's log
    #[command(subcommand, after_help = "Example:\n  frontdoor door receipts summary --since 7d")]
    Receipts(receipts::Command),
    Head(head::Args),
    Audit(audit::Args),
    Prune(prune::Args),
    NewLog(new_log::Args),
    /// Run a log that several doors share
    #[command(subcommand, after_help = "Example:\n  frontdoor door log serve --key log.key --file log.jsonl")]
    Log(log::Command),
}

impl Command {
    pub(super) async fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Init(args) => init::run(context, args),
            Self::Serve(args) => serve::run(context, args).await,
            Self::Grant(args) => grant::run(context, *args),
            Self::Revoke(args) => revoke::run(context, args),
            Self::Verify(args) => verify::run(context, *args).await,
            Self::Disclose(args) => disclose::run(context, *args).await,
            Self::Receipts(command) => command.run(context).await,
            Self::Head(args) => head::run(context, args).await,
            Self::Audit(args) => audit::run(context, args).await,
            Self::Prune(args) => prune::run(context, args).await,
            Self::Log(command) => log::run(context, command).await,
            Self::NewLog(args) => new_log::run(context, args),
        }
    }
}
