use serde_json::Value;

use crate::commands::args::MockArgs;
use crate::commands::{Context, Exit};
use crate::error::Result;
use crate::ui::listing::Listing;

pub async fn run(context: &Context, mock: MockArgs) -> Result<Exit> {
    let row = |delivery: &Value| {
        ["webhookId", "at", "taskId", "outcome"].map(|key| delivery[key].as_str().unwrap_or_default().into())
    };
    let mut listing = Listing::new(&context.ui);
    mock.running(context)?.each("deliveries", "", |delivery| listing.add(&delivery, row)).await?;
    listing.print("deliveries", ["WEBHOOK-ID", "SENT", "TASK", "OUTCOME"], 3, "The mock has no deliveries.")?;
    Ok(Exit::Done)
}
