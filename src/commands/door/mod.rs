//! `frontdoor door`.

mod capture_key;
mod disclose;
mod grant;
mod init;
mod new_log;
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
    NewLog(new_log::Args),
}

impl Command {
    pub(super) async fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Init(args) => init::run(context, args),
            Self::Serve(args) => serve::run(context, args).await,
            Self::Grant(args) => grant::run(context, *args),
            Self::Revoke(args) => revoke::run(context, args),
            Self::Verify(args) => verify::run(context, *args),
            Self::Disclose(args) => disclose::run(context, *args),
            Self::NewLog(args) => new_log::run(context, args),
        }
    }
}
