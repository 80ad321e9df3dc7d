use serde_json::json;

use crate::commands::{Context, Exit};
use crate::emissar::store::Store;
use crate::error::Result;

/// Print each ended task's exchange record as JSON Lines, oldest first
#[derive(clap::Args)]
#[command(after_help = "Example:\n  frontdoor mock export > records.jsonl")]
pub struct Args {}

pub async fn run(context: &Context, _: Args) -> Result<Exit> {
    let store = Store::open(&context.settings()?.state_folder()?)?;
    let mut cursor = Some(0);
    while let Some(after) = cursor.filter(|_| !context.ui.is_closed()) {
        let page = store.ended_tasks(after).await?;
        cursor = page.last().map(|(next, _)| *next);
        for (_, task) in page {
            let mut record = json!(task);
            record["fields"] = task.fields(task.turn()).into();
            for (index, review) in task.reviews.iter().enumerate() {
                record["reviews"][index]["notices"] = json!(store.notices(&review.id).await?);
            }
            context.ui.json(&record);
        }
    }
    Ok(Exit::Done)
}
