use serde_json::json;

use crate::commands::args::MockArgs;
use crate::commands::{Context, Exit};
use crate::emissar::mock::RemoteMock;
use crate::emissar::store::Store;
use crate::error::Result;
use crate::ui::{Mark, Page};

/// Have the running mock forget everything; keys and secrets stay
///
/// It forgets tasks, reviews, caller history, the delivery journal, rates, faults, answers, the moved clock and cached
/// key directories. With no mock running, this empties the project's database.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  frontdoor mock reset")]
pub struct Args {
    #[command(flatten)]
    mock: MockArgs,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let reset = async |mock: RemoteMock| {
        let tasks = mock.order("reset", &json!({})).await?["forgottenTasks"].as_u64();
        Ok((
            format!("The mock at {}", mock.url.origin()),
            tasks.ok_or_else(|| mock.no_mock("it did not say what it forgot"))?,
        ))
    };
    let (what, tasks) = match args.mock.if_running(context, reset).await? {
        Some(done) => done,
        None => {
            let folder = context.settings()?.state_folder()?;
            (format!("The database in {}", folder.display()), Store::open(&folder)?.reset().await? as u64)
        }
    };
    let said = format!("{what} is empty again. Tasks forgotten: {tasks}.");
    context.ui.result(&json!({"forgottenTasks": tasks}), || Page::with(|page| page.marked(Mark::Pass, &said)));
    Ok(Exit::Done)
}
