use serde_json::json;

use super::args::{AgentArgs, PartArgs, WaitArgs, whole_task_id};
use super::task::printing::Shown;
use super::{Context, Exit};
use crate::emissar::a2a::client::Reply;
use crate::emissar::a2a::draft::{Draft, Members, Written};
use crate::emissar::a2a::{Message, Role, TaskState};
use crate::emissar::contract::fields;
use crate::error::{Error, Result};
use crate::http::Headers;
use crate::random;
use crate::ui::request::Form;
use crate::ui::{self, Page};

/// Send one A2A message, and wait for its task to end or pause
///
/// It works with any A2A agent over JSON-RPC. It exits 0 whatever the task's state, unless --expect is given.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor send --skill order_status orderId=PO-1001
  frontdoor send --sign --skill request_refund orderId=PO-1001 amount:=900 --async
  frontdoor send --url agent.example --text 'What can you do?'")]
pub struct Args {
    /// The skill to ask for. Front Door needs one on a task's first message
    #[arg(long, value_name = "ID")]
    skill: Option<String>,
    #[command(flatten)]
    parts: PartArgs,
    /// Continue this task; for the local mock, the start of its id will do
    #[arg(long, value_name = "ID")]
    task_id: Option<String>,
    /// Start the task in this context
    #[arg(long, value_name = "ID")]
    context_id: Option<String>,
    /// The name that the calling agent declares
    #[arg(long, value_name = "NAME")]
    agent_name: Option<String>,
    /// A JSON object for the message's metadata
    #[arg(long, value_name = "JSON", value_parser = Written::parse_object)]
    metadata: Option<Members>,
    /// Print the first answer, without waiting for the task
    #[arg(long = "async", visible_aliases = ["no-wait", "return-immediately"])]
    no_wait: bool,
    /// Wait for the task, as is the default
    #[arg(long, alias = "watch", conflicts_with = "no_wait", hide = true)]
    wait: bool,
    /// Exit 1 unless the task is then in this state, such as completed or input-required
    #[arg(long, value_name = "STATE")]
    expect: Option<TaskState>,
    /// Print the request, and send nothing
    #[arg(long)]
    dry_run: bool,
    /// Also show the task's history
    #[arg(long)]
    verbose: bool,
    #[command(flatten)]
    waiting: WaitArgs,
    #[command(flatten)]
    agent: AgentArgs,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let ui = &context.ui;
    let mut message = args.message()?;
    if args.dry_run {
        let mut request = args.agent.offline_client(context).await?.draft_request(&message, args.no_wait)?;
        request.headers.redact_credentials();
        ui.request(&request, &Headers::default(), Form::Request);
        return Ok(Exit::Done);
    }

    let client = args.agent.client(context).await?;
    if let Some(id) = &mut message.envelope.task_id {
        *id = whole_task_id(context, &client.endpoint.url, id).await?;
    }
    let spinner = ui.spinner().with_message("waiting for the answer");
    let reply = client.send_draft(&message, args.no_wait).await;
    drop(spinner);
    let state = match reply.map_err(|error| client.explain(error))? {
        Reply::Task(mut task) => {
            if !args.no_wait {
                task = args.waiting.wait(context, &client, task, None).await?;
            }
            let shown = Shown { agent: &args.agent, with_history: args.verbose, request: args.parts.repeated() };
            shown.print(context, &json!({"task": task.json}), &task);
            task.value.status.state
        }
        Reply::Message(reply) => {
            let mut page = Page::new();
            ui::task::message(&mut page, &reply.value);
            ui.result(&json!({"message": reply.json}), || page);
            if reply.value.parts.is_empty() {
                ui.warn(
                    "The agent's message has no part with `text`, `data`, `raw` or `url`; -o json shows it as it came.",
                );
            }
            // A direct message is an agent's whole answer.
            TaskState::Completed
        }
    };
    let unmet = args.expect.filter(|expected| *expected != state);
    if let Some(expected) = unmet {
        ui.warn(&format!("Expected {expected}, but the task is {state}."));
    }
    Ok(unmet.is_none().into())
}

impl Args {
    fn message(&self) -> Result<Draft> {
        if self.parts.is_empty() && self.skill.is_none() {
            return Err(Error::usage("There is nothing to send.")
                .hint("give fields as KEY=TEXT or KEY:=JSON, or --text, --data or --skill"));
        }
        if [&self.task_id, &self.context_id].into_iter().flatten().any(String::is_empty) {
            return Err(Error::usage("An id is empty.")
                .cause("most agents would silently start a new task")
                .hint("check the value of --task-id or --context-id"));
        }
        let mut metadata = self.metadata.clone().unwrap_or_default();
        for (name, value) in [(fields::SKILL, &self.skill), ("agentName", &self.agent_name)] {
            metadata.extend(value.as_deref().map(|value| (name.into(), Written::string(value))));
        }
        let envelope = Message {
            role: Role::User,
            message_id: random::uuid(),
            task_id: self.task_id.clone(),
            context_id: self.context_id.clone(),
            ..Message::default()
        };
        Ok(Draft { envelope, parts: self.parts.to_draft_parts()?, metadata })
    }
}
