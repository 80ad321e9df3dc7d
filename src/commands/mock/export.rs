use serde::Deserialize;
use serde_json::Value;

use super::target::MockArgs;
use crate::commands::{Context, Exit};
use crate::emissar::a2a::TaskState;
use crate::emissar::mock::RemoteMock;
use crate::emissar::store::Store;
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
    if args.mock.if_running(context, async |mock: RemoteMock| mock.each("tasks", print).await).await?.is_none() {
        let store = Store::open(&context.settings()?.state_folder()?)?;
        let mut cursor = Some(0);
        while let Some(after) = cursor {
            let page = store.task_records(after, 100).await?;
            cursor = page.last().map(|(next, _)| *next);
            cursor = cursor.filter(|_| page.into_iter().all(|(_, record)| print(record)));
        }
    }
    Ok(Exit::Done)
}
