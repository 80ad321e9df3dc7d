use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use uuid::Uuid;

use crate::commands::args::CaptureKeyArgs;
use crate::commands::{Context, Exit};
use crate::door::config::ConfigFile;
use crate::door::history::{Entry, Filter, History, Ids, Progress, Statement, archive, not_in_log};
use crate::door::json::{Json, object};
use crate::door::keys::VerifyingKey;
use crate::door::log::merkle::Tree;
use crate::door::log::pruning;
use crate::door::receipt::Receipt;
use crate::door::receipt::salts;
use crate::door::receipt::search::{self, Found};
use crate::door::receipt::verify::{Report, Verifier};
use crate::door::{dsse, log};
use crate::error::{Code, Error, Result};
use crate::files;
use crate::ui::Ui;
use crate::ui::receipt::{Tally, remarks};

/// Check receipts: their signatures, grants, digests and places in the log
///
/// One receipt is shown in words, with every check; of several, each gets a line. It needs only public keys, and
/// asks a log server only for receipts that have no files. It exits 0 when all are valid, 1 when one is not, and 2 when a file cannot be read.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor door verify receipts --door door.json
  frontdoor door verify receipt.json --issuer-key door.pub --principal-key principal.pub --log log.jsonl")]
pub struct Args {
    /// Receipts, folders or archives of them, or with --door their ids; `-` is standard input
    #[arg(required = true, value_name = "RECEIPT")]
    receipts: Vec<PathBuf>,
    /// The door's public key; needed unless --door is given. This and the next two can be repeated
    #[arg(long, value_name = "FILE")]
    issuer_key: Vec<PathBuf>,
    /// The public key of a principal whose grants you trust
    #[arg(long, value_name = "FILE")]
    principal_key: Vec<PathBuf>,
    /// The public key of a remote log
    #[arg(long, value_name = "FILE")]
    log_key: Vec<PathBuf>,
    /// Check each receipt against this log file too
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// The name that a remote log's tree heads must carry
    #[arg(long, value_name = "ID")]
    log_id: Option<String>,
    /// Take the keys, the log file and the log's name from this door.json
    #[arg(long, value_name = "FILE")]
    door: Option<PathBuf>,
    /// Open withheld values with this disclosure. Repeat it for several receipts
    #[arg(long, value_name = "FILE")]
    disclosure: Vec<PathBuf>,
    #[command(flatten)]
    capture_key: CaptureKeyArgs,
    /// Show every receipt in words, with every check
    #[arg(long)]
    explain: bool,
}

/// So many are checked at once, and then printed in order.
const BATCH: usize = 256;

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let ui = &context.ui;
    if args.receipts.iter().chain(&args.log).chain(&args.disclosure).filter(|path| files::is_stdin(path)).count() > 1 {
        return Err(Error::usage("Standard input can be read only once.")
            .hint("give `-` to one argument, and files to the others"));
    }
    let door = args.door.as_deref().map(ConfigFile::load).transpose()?;
    let mut verifier = args.verifier(door.as_ref())?;
    let log = args.log_file(door.as_ref())?;
    // Found before the log is read, so that a running door's newest receipts are in it.
    let wanted = Wanted::find(&args.receipts, door.is_some() || log.is_some())?;
    remarks(ui, &wanted.found);
    let count = wanted.found.receipts.len() + wanted.ids.as_slice().len();
    if count + wanted.archives.len() == 0 {
        return Err(Error::new(Code::FileUnreadable, "There is no receipt to verify.")
            .hint("name the door's receiptsDir, or a receipt's file"));
    }
    let is_alone = count == 1 && wanted.archives.is_empty();
    let disclosures = read_disclosures(&args.disclosure, is_alone)?;
    let progress = ui.steps();
    let opened;
    let (verifier, history, pruned) = if wanted.ids.as_slice().is_empty() {
        verifier.log = log.as_deref().map(|path| read_log(ui, path, &progress)).transpose()?;
        let pruned =
            log.zip(verifier.log.as_ref()).map(|(path, tree)| pruning::of_file(&path, &verifier.head_keys(), tree));
        (&verifier, None, pruned.transpose()?)
    } else {
        let mut history = match (&log, &door) {
            (Some(path), _) => History::of_file(path, verifier, wanted.found.fileless.clone(), progress.clone())?,
            (None, Some(door)) => History::of_door(door, verifier, &[], &context.http()?, progress.clone()).await?,
            (None, None) => {
                return Err(Error::usage("The folder's receipts have no files.")
                    .cause("its door has \"receiptFiles\": false, so only the log holds them")
                    .hint("add --door or --log, or verify a folder from `frontdoor door receipts export`"));
            }
        };
        history.load_tree().await?;
        opened = history;
        (&opened.verifier, Some(&opened), Some(opened.pruned().await?))
    };
    let mut run = Run { ui, tally: Tally::default(), is_in_full: is_alone || args.explain, seen: Vec::new() };
    run.seen.resize(verifier.log.as_ref().map_or(0, Tree::size) as usize, false);
    let judge = |bundle: &Json| Judged::new(verifier, bundle, disclosure_for(&disclosures, bundle));
    run.files(&wanted.found.receipts, &judge, &progress);
    wanted.archives.iter().for_each(|path| run.archive(path, &judge, &progress));
    if let Some(history) = history {
        run.entries(history, wanted.ids, wanted.named, &judge).await?;
    }
    ui.end_progress();
    let Run { tally, seen, .. } = run;
    tally.summarise(ui, !seen.is_empty());
    if let Some(pruned) = pruned.filter(|_| args.receipts.iter().any(|path| path.is_dir())) {
        let unseen = (0..).zip(seen).filter(|(leaf, is_seen)| !is_seen && !pruned.contains(*leaf)).count();
        if unseen > 0 {
            ui.warn(&format!(
                "Entries of the log that it did not see: {unseen}. `frontdoor door audit` says which they are."
            ));
        }
    }
    Ok(if tally.unreadable > 0 { Exit::Unreadable } else { (tally.invalid == 0).into() })
}

/// What the command line names.
struct Wanted {
    found: Found,
    archives: Vec<PathBuf>,
    /// The receipts that only the log holds.
    ids: Ids,
    /// Those of them that were asked for by their ids.
    named: Vec<Uuid>,
}

struct Run<'a> {
    ui: &'a Ui,
    tally: Tally,
    is_in_full: bool,
    /// For each leaf of the log.
    seen: Vec<bool>,
}

struct Judged {
    report: Report,
    /// Its own, and its authorization's.
    leaves: [Option<u64>; 2],
}

type Judge<'a> = &'a (dyn Fn(&Json) -> Judged + Sync);

impl Wanted {
    fn find(paths: &[PathBuf], has_log: bool) -> Result<Self> {
        let id_of = |path: &PathBuf| search::id_with_no_file(path).filter(|_| has_log);
        let named = Vec::from_iter(paths.iter().filter_map(id_of));
        let others = paths.iter().filter(|path| id_of(path).is_none()).cloned();
        let (archives, others): (Vec<_>, Vec<_>) = others.partition(|path| archive::is_archive(path));
        let found = search::find(&others)?;
        let mut ids = named.clone();
        for folder in &found.fileless {
            salts::each(&folder.join(salts::FILE), &mut |whose, _| {
                ids.extend(Some(whose.receipt_id).filter(|id| !folder.join(format!("{id}.json")).exists()));
                Ok(())
            })?;
        }
        Ok(Self { found, archives, ids: ids.into(), named })
    }
}

impl Run<'_> {
    /// A closed pipe does not stop it: the exit code speaks for every receipt.
    fn files(&mut self, paths: &[PathBuf], judge: Judge, progress: &Progress) {
        for (number, batch) in paths.chunks(BATCH).enumerate() {
            let judged = batch.par_iter().map(|path| search::read_bundle(path).map(|bundle| judge(&bundle)));
            batch.iter().zip(judged.collect::<Vec<_>>()).for_each(|(path, judged)| self.show(path, judged));
            progress("Verifying", (number * BATCH + batch.len()) as u64, paths.len() as u64);
        }
    }

    fn archive(&mut self, path: &Path, judge: Judge, progress: &Progress) {
        let ui = self.ui;
        let read = |bundle: Json| match Statement::new(bundle["envelope"].clone()) {
            Some(statement) if statement.is_authorization => Err(statement.id),
            statement => Ok((statement.map(|it| it.id.to_string()).unwrap_or_default(), judge(&bundle))),
        };
        let take = |read: Result<(String, Judged), Uuid>| {
            match read {
                Ok((id, judged)) => self.show(Path::new(&format!("{}#{id}", path.display())), Ok(judged)),
                Err(id) => {
                    ui.warn(&format!("Request {id} has an authorization and no receipt. The origin may have acted."))
                }
            }
            Ok(())
        };
        if let Err(error) = archive::each(path, progress, read, take) {
            self.show(path, Err(error));
        }
    }

    async fn entries(&mut self, history: &History, ids: Ids, mut named: Vec<Uuid>, judge: Judge<'_>) -> Result<()> {
        let read = |entry: &Entry, receipt: &Statement| {
            let bundle =
                history.bundle(entry, receipt).unwrap_or_else(|| object! { "envelope": receipt.envelope.clone() });
            (receipt.id, judge(&bundle))
        };
        let take = |(id, judged): (Uuid, Judged)| {
            named.retain(|named| *named != id);
            self.show(Path::new(&id.to_string()), Ok(judged));
            Ok(())
        };
        history.receipts(&Filter { ids: Some(ids), ..Filter::default() }, read, take).await?;
        named.into_iter().for_each(|id| self.show(Path::new(&id.to_string()), Err(not_in_log(id))));
        Ok(())
    }

    fn show(&mut self, path: &Path, judged: Result<Judged>) {
        for leaf in judged.iter().flat_map(|judged| judged.leaves).flatten() {
            self.seen.get_mut(leaf as usize).into_iter().for_each(|is_seen| *is_seen = true);
        }
        self.tally.show(self.ui, path, &judged.map(|judged| judged.report), self.is_in_full);
    }
}

impl Judged {
    fn new(verifier: &Verifier, bundle: &Json, disclosure: Option<&Json>) -> Self {
        let report = verifier.verify(bundle, disclosure);
        let authorization = report.receipt.as_ref().and_then(|receipt| receipt.view().authorization_leaf()?.as_u64());
        Self { leaves: [bundle["inclusion"]["leafIndex"].as_u64(), authorization], report }
    }
}

impl Args {
    fn verifier(&self, door: Option<&ConfigFile>) -> Result<Verifier> {
        // Never taken from a door.json that happens to lie here: whoever made the receipts may have put it there.
        if door.is_none() && self.issuer_key.is_empty() {
            return Err(Error::usage("Cannot tell whose receipts to trust.")
                .cause("no key was given")
                .hint("give the door's public key with --issuer-key, or for your own door add --door door.json"));
        }
        let mut verifier = door.map(Verifier::of_door).transpose()?.unwrap_or_default();
        verifier.issuer_keys.extend(VerifyingKey::load_all(&self.issuer_key)?);
        verifier.principal_keys.extend(VerifyingKey::load_all(&self.principal_key)?);
        verifier.log_keys.extend(VerifyingKey::load_all(&self.log_key)?);
        Ok(Verifier {
            log_id: self.log_id.clone().or(verifier.log_id),
            capture_key: self.capture_key.load()?,
            ..verifier
        })
    }

    fn log_file(&self, door: Option<&ConfigFile>) -> Result<Option<PathBuf>> {
        match door.and_then(ConfigFile::log_path).filter(|_| self.log.is_none()) {
            Some(path) if !path.exists() => Err(log::no_log(&path, 0)
                .hint("run `frontdoor door serve` and send it a request, or name the log with --log")),
            path => Ok(path.or(self.log.clone())),
        }
    }
}

fn read_log(ui: &Ui, path: &Path, progress: &Progress) -> Result<Tree> {
    let size = path.metadata().map_or(0, |file| file.len());
    let (tree, is_torn) = log::read_tree(files::open(path)?, path, |length| progress("Hashing", length, size))?;
    if is_torn {
        ui.warn(&format!("The last line of {} has no line feed, so it is not part of the log.", files::name(path)));
    }
    Ok(tree)
}

/// By the receipt that each names. With one receipt, the disclosure is meant for it whatever it names.
type Disclosures = HashMap<Option<String>, Json>;

fn read_disclosures(paths: &[PathBuf], is_alone: bool) -> Result<Disclosures> {
    let mut all = Disclosures::new();
    for path in paths {
        let disclosure = search::read_json(path, "a disclosure")?;
        let id = disclosure["receiptId"].as_str().filter(|_| !is_alone).map(String::from);
        if id.is_none() && !is_alone || all.insert(id, disclosure).is_some() {
            return Err(Error::usage(format!("Cannot tell which receipt {} opens.", files::name(path)))
                .cause("it has no receiptId, or another disclosure is for the same receipt")
                .hint("verify it with its receipt alone"));
        }
    }
    Ok(all)
}

fn disclosure_for<'a>(all: &'a Disclosures, bundle: &Json) -> Option<&'a Json> {
    let id =
        || Some(Receipt::new(&dsse::unverified_payload(&bundle["envelope"])?["predicate"]).id.as_str()?.to_owned());
    if all.is_empty() { None } else { all.get(&None).or_else(|| all.get(&id())) }
}
