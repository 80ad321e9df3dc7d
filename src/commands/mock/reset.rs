use serde_json::json;

use crate::commands::{Context, Exit};
use crate::emissar::store::Store;
use crate::error::Result;
use crate::ui::{Mark, Page};

/// Forget the mock's tasks, reviews and caller history, and the delivery journal; keys and secrets stay
#[derive(clap::Args)]
#[command(after_help = "Example:\n  frontdoor mock reset")]
pub struct Args {}

pub async fn run(context: &Context, _: Args) -> Result<Exit> {
    let folder = context.settings()?.state_folder()?;
    let tasks = Store::open(&folder)?.reset().await?;
    let said = format!("The database in {} is empty again. Tasks forgotten: {tasks}.", folder.display());
    context.ui.result(&json!({"forgottenTasks": tasks}), || Page::with(|page| page.marked(Mark::Pass, &said)));
    Ok(Exit::Done)
}
