//! `frontdoor mock`.

mod answers;
mod clock;
mod export;
mod faults;
mod lists;
mod reset;
mod secrets;
mod serve;
mod target;

use super::{Context, Exit};
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Serve(serve::Args),
    Secrets(secrets::Args),
    Faults(faults::Args),
    Answers(answers::Args),
    Clock(clock::Args),
    /// List the running mock's tasks, oldest first and the open ones too; the secret is the reviewer token
    #[command(after_help = "Example:\n  frontdoor mock tasks -o json")]
    Tasks(target::MockArgs),
    /// List the webhooks and notices that the running mock has sent or is sending; the secret is the reviewer token
    #[command(after_help = "Example:\n  frontdoor mock deliveries -o json")]
    Deliveries(target::MockArgs),
    Export(export::Args),
    Reset(reset::Args),
}

impl Command {
    pub(super) async fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Serve(args) => serve::run(context, args).await,
            Self::Secrets(args) => secrets::run(context, args),
            Self::Faults(args) => faults::run(context, args).await,
            Self::Answers(args) => answers::run(context, args).await,
            Self::Clock(args) => clock::run(context, args).await,
            Self::Tasks(args) => lists::tasks(context, args).await,
            Self::Deliveries(args) => lists::deliveries(context, args).await,
            Self::Export(args) => export::run(context, args).await,
            Self::Reset(args) => reset::run(context, args).await,
        }
    }
}
