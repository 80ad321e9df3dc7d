//! `frontdoor door receipts`.

mod export;
mod list;
mod summary;

use crate::commands::{Context, Exit};
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    List(list::Args),
    Summary(summary::Args),
    Export(export::Args),
}

impl Command {
    pub(super) async fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::List(args) => list::run(context, args).await,
            Self::Summary(args) => summary::run(context, args).await,
            Self::Export(args) => export::run(context, args).await,
        }
    }
}
