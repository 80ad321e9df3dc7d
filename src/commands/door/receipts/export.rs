use std::path::PathBuf;

use serde_json::json;

use crate::commands::args::QueryArgs;
use crate::commands::{Context, Exit};
use crate::door::history::export::Export;
use crate::door::history::{Entry, Ids, Statement, archive};
use crate::error::{Code, Error, Result};
use crate::ui::{self, Mark, Page};

/// Write the usual files of receipts, from the log or from an archive
///
/// Each receipt gets its file, its authorization's and its salts'. Whoever has the salts can confirm a guess at a
/// withheld value, so give --no-salts for a folder that you hand to somebody else.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor door receipts export --out refunds --route refund --since 2026-09-01 --no-salts
  frontdoor door receipts export --out september --archive september.jsonl.gz")]
pub struct Args {
    /// The folder; a receipt that is there already stays as it is
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Leave out the salts
    #[arg(long)]
    no_salts: bool,
    #[command(flatten)]
    query: QueryArgs,
}

pub async fn run(context: &Context, Args { out, no_salts, query }: Args) -> Result<Exit> {
    let ui = &context.ui;
    let filter = query.filter()?;
    let (door, verifier) = query.history.door()?;
    let mut ids = Vec::new();
    let take = |id: Result<_>| id.map(|id| ids.push(id));
    let export;
    if query.archive.is_empty() {
        let mut history = query.history.open(context, &door, verifier).await?;
        history.load_tree().await?;
        export = Export::to(&out)?;
        let write = |entry: &Entry, receipt: &Statement| {
            export.receipt(receipt, &history.bundle(entry, receipt).ok_or_else(unsigned)?)
        };
        let omissions = history.receipts(&filter, write, take).await?;
        ui.end_progress();
        ui::history::remarks(ui, &omissions);
    } else {
        export = Export::to(&out)?;
        let write = |_: &Entry, receipt: &Statement, bundle: &_| export.receipt(receipt, bundle);
        archive::receipts(&query.archive, &verifier.issuer_keys, &filter, &ui.steps(), write, take)?;
        ui.end_progress();
    }
    let ids = Ids::from(ids);
    if !no_salts {
        let archived = Vec::from_iter(query.archive.iter().map(|path| archive::salts_of(path)));
        export.salts(&ids, &query.history.folders(&door), &archived)?;
    }
    let count = ids.as_slice().len();
    let text = format!("Receipts in {}: {count}", out.display());
    let json = json!({ "out": out.display().to_string(), "receipts": count });
    ui.result(&json, || Page::with(|page| page.marked(if count > 0 { Mark::Pass } else { Mark::Warn }, &text)));
    if count > 0 && out.join("salts").exists() {
        ui.note("Its salts folder is private. Take it out before you hand the receipts to anybody.");
    }
    Ok(Exit::Done)
}

fn unsigned() -> Error {
    Error::new(Code::LogInvalid, "A receipt has no proof to go into its file.")
        .cause("no signed tree head covers the end of the log")
        .hint("start the door once, which signs its log")
}
