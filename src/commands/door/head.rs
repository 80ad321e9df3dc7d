use std::path::PathBuf;

use serde_json::json;

use crate::commands::{Context, Exit};
use crate::door::config::ConfigFile;
use crate::door::history::signed_head;
use crate::door::receipt::verify::Verifier;
use crate::error::Result;

/// Print the log's latest signed tree head, for an auditor to keep
///
/// Whoever keeps it can later show, with `door audit --older`, that nothing in the log until then was changed or taken
/// out. It holds no secret, and nothing about any request.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor door head > head.json
  frontdoor door audit --older head.json")]
pub struct Args {
    /// The door's configuration
    #[arg(long, value_name = "FILE", default_value = ConfigFile::DEFAULT_NAME)]
    door: PathBuf,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let door = ConfigFile::load(&args.door)?;
    let head = signed_head(&door, &Verifier::of_door(&door)?, &context.http()?).await?;
    let root = hex::encode(head.root);
    context
        .ui
        .json(&json!({ "treeHead": head.envelope, "treeSize": head.size, "rootHash": root, "timestamp": head.time }));
    Ok(Exit::Done)
}
