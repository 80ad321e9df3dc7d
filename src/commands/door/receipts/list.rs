use crate::commands::args::QueryArgs;
use crate::commands::{Context, Exit};
use crate::door::history::Row;
use crate::error::Result;
use crate::ui::history::list::{Line, List};

/// List receipts, oldest first
///
/// It reads the log, and prints nothing unless that is the log that was signed. With `-o json`, each receipt is a line.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor door receipts list --since 1h
  frontdoor door receipts list --agent acme-buyer --route refund --decision deny -o json")]
pub struct Args {
    #[command(flatten)]
    query: QueryArgs,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let is_json = context.ui.is_json();
    let mut list = List::default();
    args.query
        .each(context, |entry, receipt| Line::new(&Row::new(entry.index, receipt), is_json), |line| list.add(line))
        .await?;
    list.print(&context.ui).map(|()| Exit::Done)
}
