use serde_json::json;

use crate::commands::{Context, Exit};
use crate::emissar::store::Store;
use crate::error::Result;
use crate::time::Time;
use crate::ui::{self, Page};

/// List the journal of what the mock, `send`, `listen` and `replay` handled, newest first
#[derive(clap::Args)]
#[command(after_help = "Example:\n  frontdoor webhook list --limit 5")]
pub struct Args {
    /// List at most this many
    #[arg(long, default_value_t = 20, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    limit: u32,
    /// List only one task's, by its id or the start of it
    #[arg(long, value_name = "ID", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    task: Option<String>,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let store = Store::open(&context.settings()?.state_folder()?)?;
    let deliveries = store.deliveries(args.task.clone(), args.limit).await?;
    context.ui.result(&json!({"deliveries": deliveries}), || match (deliveries.is_empty(), args.task) {
        (true, Some(_)) => Page::with(|page| page.line("The journal has no delivery of that task.")),
        (true, None) => Page::with(|page| page.line("The journal is empty. Try: frontdoor webhook send URL")),
        (false, _) => ui::delivery::list(&deliveries, Time::now()),
    });
    Ok(Exit::Done)
}
