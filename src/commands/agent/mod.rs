//! `frontdoor agent`.

mod check;

use super::{Context, Exit};
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Args),
}

impl Command {
    pub(super) async fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Check(args) => check::run(context, args).await,
        }
    }
}
