use super::printing::Shown;
use crate::commands::args::{AgentArgs, whole_task_id};
use crate::commands::{Context, Exit};
use crate::error::Result;

/// Cancel a task that has not ended
#[derive(clap::Args)]
#[command(after_help = "Example:\n  frontdoor task cancel TASK")]
pub struct Args {
    /// The task's id; for the local mock, the start of it will do
    id: String,
    #[command(flatten)]
    agent: AgentArgs,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let client = args.agent.client(context).await?;
    let id = whole_task_id(context, &client.endpoint.url, &args.id).await?;
    let task = client.cancel(&id).await.map_err(|error| client.explain(error))?;
    Shown { agent: &args.agent, with_history: false, request: Vec::new() }.print(context, &task.json, &task);
    Ok(Exit::Done)
}
