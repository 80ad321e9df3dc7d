use serde_json::{Value, json};

use crate::commands::args::MockArgs;
use crate::commands::{Context, Exit};
use crate::emissar::mock::script::AnswersOrder;
use crate::error::Result;
use crate::ui::{Mark, Page};

/// Give a skill's next turns these answers, in place of its connector's
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor mock answers --skill order_status needs_human failed
  frontdoor mock answers --skill request_quote '{\"status\":\"input_required\",\"message\":\"Which dock?\"}'")]
pub struct Args {
    /// The skill
    #[arg(long, value_name = "ID")]
    skill: String,
    /// A webhook's JSON answer, or only its status: completed, input_required, rejected, needs_human, or failed
    #[arg(required = true, value_name = "ANSWER", value_parser = answer)]
    answers: Vec<Value>,
    #[command(flatten)]
    mock: MockArgs,
}

pub async fn run(context: &Context, Args { skill, answers, mock }: Args) -> Result<Exit> {
    let answer = mock.running(context)?.order("answers", &AnswersOrder { skill, answers }).await?;
    let said = format!("Answers that now wait for this skill: {}", answer["waiting"]);
    context.ui.result(&answer, || Page::with(|page| page.marked(Mark::Pass, &said)));
    Ok(Exit::Done)
}

fn answer(text: &str) -> Result<Value, String> {
    match text.trim_start().starts_with('{') {
        true => serde_json::from_str(text).map_err(|error| format!("it is not JSON: {error}")),
        false => Ok(json!({ "status": text })),
    }
}
