use serde::Deserialize;
use serde_json::Value;

use crate::commands::args::MockArgs;
use crate::commands::{Context, Exit};
use crate::emissar::a2a::TaskState;
use crate::emissar::store::TaskQuery;
use crate::error::Result;

/// Print each ended task's exchange record as JSON Lines, oldest first
///
/// It asks the running mock, or with none reads the project's database.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  frontdoor mock export > records.jsonl")]
pub struct Args {
    #[command(flatten)]
    mock: MockArgs,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let print = |mut record: Value| {
        if TaskState::deserialize(&record["state"]).is_ok_and(TaskState::has_ended) {
            record.as_object_mut().map(|members| members.shift_remove("id"));
            context.ui.json(&record);
        }
        !context.ui.is_closed()
    };
    args.mock.records(context).await?.each(&TaskQuery::default(), print).await?;
    Ok(Exit::Done)
}
