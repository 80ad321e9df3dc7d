use crate::commands::args::QueryArgs;
use crate::commands::{Context, Exit};
use crate::door::history::Row;
use crate::door::history::summary::Tally;
use crate::error::Result;
use crate::ui;

/// Say who came, on which routes, with what result and when
///
/// Read it after some days in observe mode: it counts what enforce mode would have refused.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor door receipts summary --since 7d
  frontdoor door receipts summary --decision deny")]
pub struct Args {
    #[command(flatten)]
    query: QueryArgs,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let mut tally = Tally::default();
    let add = |row| {
        tally.add(&row);
        Ok(())
    };
    args.query.each(context, |entry, receipt| Row::new(entry.index, receipt), add).await?;
    let summary = tally.finish();
    context.ui.result(&summary, || ui::history::summary::page(&summary));
    Ok(Exit::Done)
}
