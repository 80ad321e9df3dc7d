use std::path::{Path, PathBuf};

use crate::commands::args::HistoryArgs;
use crate::commands::{Context, Exit};
use crate::door::history::{History, audit};
use crate::door::json::Json;
use crate::door::keys::VerifyingKey;
use crate::door::receipt::search;
use crate::error::{Code, Error, Result};
use crate::files;
use crate::ui::history::audit::Report;

/// Check that the log and the receipts are whole, and that nothing was taken out
///
/// Every entry must verify and have its receipt, or have been pruned; every authorization must have its outcome; and
/// every receipt must be in the log. It works while the door runs. It exits 1 and names what is missing.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor door audit
  frontdoor door audit --door /etc/door/door.json --older head.json")]
pub struct Args {
    #[command(flatten)]
    history: HistoryArgs,
    /// A tree head that the log must extend: what `door head` printed, or a receipt
    #[arg(long, value_name = "HEAD")]
    older: Option<PathBuf>,
    /// The public key of a principal whose grants the door trusted earlier. It can be repeated
    #[arg(long, value_name = "FILE")]
    principal_key: Vec<PathBuf>,
    /// Read this log file in place of the door's log
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let ui = &context.ui;
    let older = args.older.as_deref().map(read_head).transpose()?;
    let (door, mut verifier) = args.history.door()?;
    verifier.principal_keys.extend(VerifyingKey::load_all(&args.principal_key)?);
    let mut history = match &args.log {
        Some(path) => History::of_file(path, verifier, args.history.folders(&door), ui.steps())?,
        None => args.history.open(context, &door, verifier).await?,
    };
    let mut report = Report::default();
    let totals = audit::run(&mut history, &door.config, older.as_ref(), &mut |problem| report.add(ui, problem)).await;
    ui.end_progress();
    report.print(ui, &totals?, history.head.as_ref()).map(Exit::from)
}

/// Ours and a receipt's are under `treeHead`, and upstream's checkpoint files have theirs under `envelope`.
fn read_head(path: &Path) -> Result<Json> {
    let json = search::read_json(path, "a tree head")?;
    let envelope = json.get("treeHead").or(json.get("envelope")).unwrap_or(&json);
    envelope.get("payload").map(|_| envelope.clone()).ok_or_else(|| {
        Error::new(Code::ReceiptInvalid, format!("{} holds no tree head.", files::name(path)))
            .hint("give what `frontdoor door head` printed, or a receipt's file")
    })
}
