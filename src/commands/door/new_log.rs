use std::path::PathBuf;

use serde_json::json;

use crate::commands::{Context, Exit};
use crate::door::config::ConfigFile;
use crate::door::keys::SigningKey;
use crate::door::log;
use crate::door::receipt::STATE;
use crate::error::{Code, Error, Result};
use crate::ui::{Mark, Page};

/// Begin a new, empty log file, and keep the old one beside it
///
/// The door does not start on a log that is missing or shorter than what it has signed. If the log cannot be put back,
/// or you want to rotate it, stop the door and run this. Earlier receipts then verify only against the old log.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor door new-log
  frontdoor door new-log --door /etc/door/door.json")]
pub struct Args {
    /// The door's configuration
    #[arg(long, value_name = "FILE", default_value = ConfigFile::DEFAULT_NAME)]
    door: PathBuf,
}

pub fn run(context: &Context, args: Args) -> Result<Exit> {
    let file = ConfigFile::load(&args.door)?;
    let config = &file.config;
    let Some(path) = file.log_path() else {
        return Err(Error::new(Code::ConfigInvalid, "This door has no log file.")
            .cause("it uses a remote log")
            .hint("begin the new log on the log's server, and point log.url at it"));
    };
    let key = SigningKey::load(&file.resolve(&config.identity.key_file))
        .map_err(|error| file.blame("identity.keyFile", error))?;
    let kept_in = log::begin_anew(&path, &file.resolve(&config.receipts_dir).join(STATE), key.public())?;
    let old_log = kept_in.map(|path| path.display().to_string());
    context.ui.result(&json!({"log": path.display().to_string(), "oldLog": old_log}), || {
        let mut page = Page::new();
        page.marked(Mark::Pass, &format!("Began a new log in {}", path.display()));
        if let Some(old_log) = &old_log {
            page.field("Old log", old_log);
        }
        page.line("Move the earlier receipts away: they verify only against the old log, with `door verify --log`.");
        page
    });
    Ok(Exit::Done)
}
