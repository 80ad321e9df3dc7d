use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::commands::args::HistoryArgs;
use crate::commands::{Context, Exit};
use crate::door::history::prune::{Counts, Plan};
use crate::door::history::{archive, signed_head};
use crate::door::keys::SigningKey;
use crate::error::{Error, Result};
use crate::files;
use crate::time::{Time, parse_start};
use crate::ui::history::moment;
use crate::ui::{Mark, Page};

/// Delete old receipts, and leave only their hashes in the log
///
/// Every root and every proof stays valid, and the log's key signs what was pruned, so `door audit` still passes. It
/// works while the door runs. It says what it will delete, and asks first.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor door prune --before 90d --dry-run
  frontdoor door prune --before 2026-10-01 --archive september.jsonl.gz --yes")]
pub struct Args {
    /// Prune the requests that came before this: 2026-09-28T15:12:40Z, a date in UTC, Unix seconds, or an age such as 90d
    #[arg(long, value_name = "TIME", value_parser = parse_start)]
    before: Time,
    /// First add the receipts to this gzip file, and their salts to FILE.salts
    #[arg(long, value_name = "FILE")]
    archive: Option<PathBuf>,
    /// Only say what it would delete
    #[arg(long)]
    dry_run: bool,
    /// Also sign for the hashes that another program's prune left in the log
    #[arg(long)]
    adopt: bool,
    #[command(flatten)]
    history: HistoryArgs,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Outcome<'a> {
    before: Time,
    #[serde(flatten)]
    counts: &'a Counts,
    archive: Option<String>,
    dry_run: bool,
    /// The log's server does not prune, so it keeps its entries.
    log_keeps_them: bool,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let ui = &context.ui;
    let before = args.before.min(Time::now());
    let (door, verifier) = args.history.door()?;
    let key = SigningKey::load(&door.resolve(&door.config.identity.key_file))
        .map_err(|error| door.blame("identity.keyFile", error))?;
    if args.archive.as_deref().is_some_and(files::is_stdin) {
        return Err(Error::usage("An archive must be a file.").hint("give --archive a path"));
    }
    args.history.folders(&door).iter().chain(&door.log_path()).try_for_each(|path| check_owner(path))?;
    signed_head(&door, &verifier, &context.http()?).await?;
    let mut history = args.history.open(context, &door, verifier).await?;
    let plan = Plan::new(&mut history, before, args.adopt).await;
    ui.end_progress();
    let plan = plan?;
    let counts = &plan.counts;
    if counts.by_other_keys > 0 {
        let count = counts.by_other_keys;
        ui.warn(&format!(
            "Old entries that stay, because other doors' keys signed them: {count}. Give those keys with --issuer-key."
        ));
    }
    let mut log_keeps_them = false;
    let what = describe(counts, args.archive.as_deref());
    let text = match plan.is_empty() {
        true => format!("There is nothing to prune from before {}.", moment(before)),
        false if args.dry_run => format!("It would delete {what}."),
        false => {
            if !context.global.yes {
                ui.confirm("Nothing was deleted.", &format!("This deletes {what}."))?;
            }
            let is_pruned = plan.run(&history, &key, args.archive.as_deref()).await;
            ui.end_progress();
            log_keeps_them = !is_pruned?;
            format!("Deleted {what}.")
        }
    };
    let has_run = !plan.is_empty() && !args.dry_run;
    let archive = args.archive.as_ref().filter(|_| has_run).map(|path| path.display().to_string());
    let outcome = Outcome { before, counts, archive, dry_run: args.dry_run, log_keeps_them };
    ui.result(&outcome, || Page::with(|page| page.marked(if has_run { Mark::Pass } else { Mark::Plain }, &text)));
    if log_keeps_them {
        ui.warn("The log server does not prune, so only the files are gone. It keeps what it was sent.");
    }
    if let Some(salts) = args.archive.map(|path| archive::salts_of(&path)).filter(|salts| has_run && salts.exists()) {
        ui.note(&format!("Their salts are in {}. Keep that private; `door disclose` needs it.", salts.display()));
    }
    Ok(Exit::Done)
}

fn describe(counts: &Counts, archive: Option<&Path>) -> String {
    let count = |number: u64, one: &str, many: &str| {
        (number > 0).then(|| format!("{number} {}", if number == 1 { one } else { many }))
    };
    let span = counts
        .oldest
        .zip(counts.newest)
        .map(|(oldest, newest)| format!(" from {} to {}", moment(oldest), moment(newest)));
    let parts = [
        count(counts.receipts, "receipt", "receipts").map(|text| text + &span.unwrap_or_default()),
        count(counts.unanswered, "authorization that has no receipt", "authorizations that have no receipt"),
        count(
            counts.leftovers,
            "file of an entry that was pruned earlier",
            "files of entries that were pruned earlier",
        ),
    ];
    let parts = Vec::from_iter(parts.into_iter().flatten());
    let deleted = match archive {
        _ if parts.is_empty() => "no receipt".into(),
        Some(path) => format!("{}, with a copy in {}", parts.join(" and "), path.display()),
        None => format!("{}, with their salts and with no copy", parts.join(" and ")),
    };
    let adopted = count(counts.adopted, "hash", "hashes")
        .map(|text| format!("; the log's key signs for {text} of an earlier prune"));
    deleted + &adopted.unwrap_or_default()
}

/// The files that a prune writes would be another user's, and the door could not open them.
#[cfg_attr(not(unix), expect(unused_variables))]
fn check_owner(path: &Path) -> Result<()> {
    #[cfg(unix)]
    if let Ok(owner) = path.metadata().map(|found| std::os::unix::fs::MetadataExt::uid(&found))
        && owner != rustix::process::geteuid().as_raw()
        && (path.is_file() || owner != 0)
    {
        return Err(Error::usage(format!("{} belongs to another user.", path.display()))
            .hint(format!("prune as the door's user, as with `sudo -u '#{owner}' frontdoor door prune`")));
    }
    Ok(())
}
