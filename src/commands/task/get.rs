use super::printing::Shown;
use crate::commands::args::{AgentArgs, WaitArgs, whole_task_id};
use crate::commands::{Context, Exit};
use crate::error::Result;

/// Show a task as its calling agent sees it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  frontdoor task get --wait TASK")]
pub struct Args {
    /// The task's id; for the local mock, the start of it will do
    id: String,
    /// Poll until the task ends or pauses
    #[arg(long, visible_alias = "watch")]
    wait: bool,
    /// Ask for, and show, the newest N messages
    #[arg(long, value_name = "N")]
    history: Option<u32>,
    /// Also show the task's history
    #[arg(long)]
    verbose: bool,
    #[command(flatten)]
    waiting: WaitArgs,
    #[command(flatten)]
    agent: AgentArgs,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let client = args.agent.client(context).await?;
    let id = whole_task_id(context, &client.endpoint.url, &args.id).await?;
    let mut task = client.get_patiently(&id, args.history).await?;
    if args.wait {
        task = args.waiting.wait(context, &client, task, args.history).await?;
    }
    let with_history = args.verbose || args.history.is_some();
    Shown { agent: &args.agent, with_history, request: Vec::new() }.print(context, &task.json, &task);
    Ok(Exit::Done)
}
