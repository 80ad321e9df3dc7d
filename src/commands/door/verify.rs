use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::capture_key::CaptureKeyArgs;
use crate::commands::{Context, Exit};
use crate::door::config::ConfigFile;
use crate::door::json::Json;
use crate::door::keys::VerifyingKey;
use crate::door::log::merkle::Tree;
use crate::door::receipt::Receipt;
use crate::door::receipt::earlier_keys;
use crate::door::receipt::search;
use crate::door::receipt::verify::Verifier;
use crate::door::{dsse, log};
use crate::error::{Code, Error, Result};
use crate::files;
use crate::ui::Ui;
use crate::ui::receipt::{Tally, remarks};

/// Check receipts: their signatures, grants, digests and places in the log
///
/// One receipt is shown in words, with every check; of several, each gets a line. It needs only public keys, and no
/// network. It exits 0 when all are valid, 1 when one is not, and 2 when a file cannot be read.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor door verify receipts --door door.json
  frontdoor door verify receipt.json --issuer-key door.pub --principal-key principal.pub --log log.jsonl")]
pub struct Args {
    /// Receipts, or folders of them; `-` is standard input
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
    #[arg(skip)]
    earlier_keys: Vec<VerifyingKey>,
}

/// So many are checked at once, and then printed in order.
const BATCH: usize = 256;

pub fn run(context: &Context, mut args: Args) -> Result<Exit> {
    let ui = &context.ui;
    if args.receipts.iter().chain(&args.log).chain(&args.disclosure).filter(|path| files::is_stdin(path)).count() > 1 {
        return Err(Error::usage("Standard input can be read only once.")
            .hint("give `-` to one argument, and files to the others"));
    }
    if let Some(path) = args.door.take() {
        args.add(&ConfigFile::load(&path)?)?;
    }
    // Never taken from a door.json that happens to lie here: whoever made the receipts may have put it there.
    if args.issuer_key.is_empty() {
        return Err(Error::usage("Cannot tell whose receipts to trust.")
            .cause("no key was given")
            .hint("give the door's public key with --issuer-key, or for your own door add --door door.json"));
    }
    // Found before the log is read, so that a running door's newest receipts are in it.
    let found = search::find(&args.receipts)?;
    remarks(ui, &found);
    if found.receipts.is_empty() {
        return Err(Error::new(Code::FileUnreadable, "There is no receipt to verify.")
            .hint("name the door's receiptsDir, or a receipt's file"));
    }
    let is_alone = found.receipts.len() == 1;
    let disclosures = read_disclosures(&args.disclosure, is_alone)?;
    let verifier = args.verifier(ui)?;
    let judge = |path: &PathBuf| {
        search::read_bundle(path).map(|bundle| verifier.verify(&bundle, disclosure_for(&disclosures, &bundle)))
    };
    let (bar, mut tally) = (ui.progress_of(found.receipts.len(), "receipts"), Tally::default());
    // A closed pipe does not stop it: the exit code speaks for every receipt.
    for batch in found.receipts.chunks(BATCH) {
        for (path, report) in batch.iter().zip(batch.par_iter().map(judge).collect::<Vec<_>>()) {
            tally.show(ui, path, &report, is_alone || args.explain);
        }
        bar.inc(batch.len() as u64);
    }
    bar.finish_and_clear();
    tally.summarise(ui, verifier.log.is_some());
    Ok(if tally.unreadable > 0 { Exit::Unreadable } else { (tally.invalid == 0).into() })
}

impl Args {
    fn add(&mut self, door: &ConfigFile) -> Result<()> {
        let (config, resolve) = (&door.config, |path: &PathBuf| door.resolve(path));
        // An auditor's copy of the folder has the public key and not the private one.
        let private = resolve(&config.identity.key_file);
        let public = Some(private.with_extension("pub")).filter(|public| !private.exists() && public.exists());
        let present = public.unwrap_or(private);
        for key in VerifyingKey::load_all([&present])? {
            self.earlier_keys.extend(earlier_keys::load(door, &key)?);
        }
        self.issuer_key.push(present);
        self.principal_key.extend(config.trusted_principal_keys.iter().map(resolve));
        match &config.log {
            Some(remote) => {
                self.log_key.extend(remote.keys.iter().map(resolve));
                self.log_id = self.log_id.take().or(remote.log_id.clone());
            }
            None if self.log.is_some() => {}
            None => {
                self.log = config.log_file.as_ref().map(resolve);
                if let Some(path) = self.log.as_ref().filter(|path| !path.exists()) {
                    return Err(Error::new(
                        Code::FileUnreadable,
                        format!("The door has no log at {}.", path.display()),
                    )
                    .cause("it has not run yet, or its log is elsewhere")
                    .hint("run `frontdoor door serve` and send it a request, or name the log with --log"));
                }
            }
        }
        Ok(())
    }

    fn verifier(&self, ui: &Ui) -> Result<Verifier> {
        Ok(Verifier {
            issuer_keys: [VerifyingKey::load_all(&self.issuer_key)?, self.earlier_keys.clone()].concat(),
            principal_keys: VerifyingKey::load_all(&self.principal_key)?,
            log_keys: VerifyingKey::load_all(&self.log_key)?,
            log_id: self.log_id.clone(),
            capture_key: self.capture_key.load()?,
            log: self.log.as_deref().map(|path| read_log(ui, path)).transpose()?,
        })
    }
}

fn read_log(ui: &Ui, path: &Path) -> Result<Tree> {
    let bar = ui.progress(path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len()));
    let read = files::open(path).and_then(|file| log::read_tree(bar.wrap_read(file), path));
    bar.finish_and_clear();
    let (tree, is_torn) = read?;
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
