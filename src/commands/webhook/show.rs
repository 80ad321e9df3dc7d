use serde_json::json;

use crate::commands::{Context, Exit};
use crate::emissar::store::Store;
use crate::error::Result;
use crate::http::Headers;
use crate::ui;
use crate::ui::request::Form;

/// Show a journal entry: its body, and each attempt with its headers and answer
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor webhook show 12
  frontdoor webhook show 12 --capture | frontdoor webhook verify -")]
pub struct Args {
    /// The entry's number, or a webhook-id or its unique start
    id: String,
    /// Print the last attempt's request as raw HTTP, with the body's exact bytes
    #[arg(long)]
    capture: bool,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let entry = Store::open(&context.settings()?.state_folder()?)?.delivery(&args.id).await?;
    match args.capture {
        true => context.ui.request(&entry.request(), &Headers::default(), Form::Request),
        false => context.ui.result(&json!({"delivery": entry}), || ui::delivery::show(&entry)),
    }
    Ok(Exit::Done)
}
