use serde_json::json;

use crate::commands::args::MockArgs;
use crate::commands::{Context, Exit};
use crate::error::Result;
use crate::ui::{Mark, Page};

/// Move the time of a mock that runs with --in-memory
///
/// Rates, budgets, histories and timers follow it. Signatures keep the real time.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  frontdoor mock clock --advance 61s")]
pub struct Args {
    /// How far, such as 61s or 31d
    #[arg(long, value_name = "DURATION")]
    advance: String,
    #[command(flatten)]
    mock: MockArgs,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let answer = args.mock.running(context)?.order("clock", &json!({ "advance": args.advance })).await?;
    let said = format!("The mock's time is now {}", answer["now"].as_str().unwrap_or_default());
    context.ui.result(&answer, || Page::with(|page| page.marked(Mark::Pass, &said)));
    Ok(Exit::Done)
}
