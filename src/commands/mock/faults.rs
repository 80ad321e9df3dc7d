use std::num::NonZeroU32;

use crate::commands::args::MockArgs;
use crate::commands::{Context, Exit};
use crate::emissar::mock::script::{FAULTS, FaultOrder};
use crate::error::Result;
use crate::ui::{Mark, Page};

/// Have the running mock fail its next calls
///
/// `lose-answer` and `delay` act first. `drop`, `server-error`, `rate-limit`, `daily-limit` and `conflict` do not act.
/// `step-up` asks for proof, whoever calls.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor mock faults lose-answer --method SendMessage
  frontdoor mock faults rate-limit --method GetTask --retry-after 2 --times 3")]
pub struct Args {
    /// How the calls fail
    #[arg(value_parser = FAULTS)]
    fault: String,
    /// Only SendMessage, GetTask or CancelTask, in either version of A2A
    #[arg(long, value_name = "NAME")]
    method: Option<String>,
    /// Only the calls about this skill
    #[arg(long, value_name = "ID")]
    skill: Option<String>,
    /// How many calls fail [default: 1]
    #[arg(long, value_name = "COUNT")]
    times: Option<NonZeroU32>,
    /// Spare so many matching calls first
    #[arg(long, value_name = "COUNT")]
    after: Option<u32>,
    /// For server-error [default: 503]. With it, lose-answer answers as a gateway would, and keeps the connection
    #[arg(long, value_name = "5XX")]
    status: Option<u16>,
    /// For rate-limit [default: 60]
    #[arg(long, value_name = "SECONDS")]
    retry_after: Option<u64>,
    /// For delay: how long the answer is held back, such as 3s
    #[arg(long, value_name = "DURATION")]
    delay: Option<String>,
    #[command(flatten)]
    mock: MockArgs,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let Args { fault, method, skill, times, after, status, retry_after, delay, mock } = args;
    let order = FaultOrder { fault, method, skill, times, after, status, retry_after, delay };
    let answer = mock.running(context)?.order("faults", &order).await?;
    let said = format!("Calls that are now to fail: {}", answer["waiting"]);
    context.ui.result(&answer, || Page::with(|page| page.marked(Mark::Pass, &said)));
    Ok(Exit::Done)
}
