use serde_json::json;

use super::QueueArgs;
use crate::commands::args::parse_id;
use crate::commands::{Context, Exit};
use crate::error::Result;
use crate::ui::{self, Page};

/// Show a review: the amount, the reason, the caller and what changed, then the whole exchange
#[derive(clap::Args)]
#[command(after_help = "Example:\n  frontdoor review show 3f6c")]
pub struct Args {
    /// A review's id, a task's id, or the start of either
    #[arg(value_parser = parse_id)]
    id: String,
    #[command(flatten)]
    queue: QueueArgs,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let source = args.queue.source(context)?;
    let review = source.show(&source.resolve(&args.id).await?).await?;
    context.ui.result(&json!({"review": review}), || Page::with(|page| ui::review::show(page, &review)));
    Ok(Exit::Done)
}
