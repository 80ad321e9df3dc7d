//! `frontdoor task`.

mod cancel;
mod get;
pub(super) mod list;
pub(super) mod printing;
mod show;

use super::{Context, Exit};
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Get(get::Args),
    Cancel(cancel::Args),
    List(list::Args),
    Show(show::Args),
}

impl Command {
    pub(super) async fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Get(args) => get::run(context, args).await,
            Self::Cancel(args) => cancel::run(context, args).await,
            Self::List(args) => list::run(context, args).await,
            Self::Show(args) => show::run(context, args).await,
        }
    }
}
