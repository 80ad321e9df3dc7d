//! `frontdoor webhook`.

mod check;
mod judge;
mod list;
mod listen;
mod load;
mod replay;
mod send;
mod sending;
mod show;
mod sign;
mod verify;

use super::{Context, Exit};
use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Check(Box<check::Args>),
    Load(load::Args),
    Verify(verify::Args),
    Sign(sign::Args),
    Send(send::Args),
    Listen(listen::Args),
    List(list::Args),
    Show(show::Args),
    Replay(replay::Args),
}

impl Command {
    pub(super) async fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Check(args) => check::run(context, *args).await,
            Self::Load(args) => load::run(context, args).await,
            Self::Verify(args) => verify::run(context, args),
            Self::Sign(args) => sign::run(context, args),
            Self::Send(args) => send::run(context, args).await,
            Self::Listen(args) => listen::run(context, args).await,
            Self::List(args) => list::run(context, args).await,
            Self::Show(args) => show::run(context, args).await,
            Self::Replay(args) => replay::run(context, args).await,
        }
    }
}
