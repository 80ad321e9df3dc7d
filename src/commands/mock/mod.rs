//! `frontdoor mock`.

mod answers;
mod clock;
mod deliveries;
mod export;
mod faults;
mod reset;
mod secrets;
mod serve;
mod simulate;

use super::args::MockArgs;
use super::{Context, Exit, task};
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Serve(serve::Args),
    Secrets(secrets::Args),
    Faults(faults::Args),
    Answers(answers::Args),
    Clock(clock::Args),
    /// The same as `task list`
    #[command(after_help = "Example:\n  frontdoor mock tasks -o json")]
    Tasks(task::list::Args),
    /// List the webhooks and notices that the running mock has sent or is sending; the secret is the reviewer token
    #[command(after_help = "Example:\n  frontdoor mock deliveries -o json")]
    Deliveries(MockArgs),
    Simulate(simulate::Args),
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
            Self::Tasks(args) => task::list::run(context, args).await,
            Self::Deliveries(args) => deliveries::run(context, args).await,
            Self::Simulate(args) => simulate::run(context, args).await,
            Self::Export(args) => export::run(context, args).await,
            Self::Reset(args) => reset::run(context, args).await,
        }
    }
}
