use crate::commands::args::{MockArgs, parse_id};
use crate::commands::{Context, Exit};
use crate::error::Result;
use crate::ui::timeline;

/// Show all that happened to one of the mock's tasks, as the console does
///
/// It asks the running mock, or with none reads the project's database. The secret is the reviewer token.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  frontdoor task show 3f6c")]
pub struct Args {
    /// The task's id, or the start of it
    #[arg(value_parser = parse_id)]
    id: String,
    #[command(flatten)]
    mock: MockArgs,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let report = args.mock.records(context).await?.report(&args.id).await?;
    context.ui.result(&report, || timeline::show(&report));
    Ok(Exit::Done)
}
