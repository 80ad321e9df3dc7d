use std::path::{Path, PathBuf};

use uuid::Uuid;

use crate::commands::args::CaptureKeyArgs;
use crate::commands::{Context, Exit};
use crate::door::args::{self, Body};
use crate::door::config::ConfigFile;
use crate::door::dsse;
use crate::door::history::{Entry, Filter, History, Statement, archive, not_in_log};
use crate::door::json::Json;
use crate::door::receipt::Receipt;
use crate::door::receipt::disclosure::Sources;
use crate::door::receipt::verify::Verifier;
use crate::door::receipt::{folder, salts, search};
use crate::door::target::Target;
use crate::error::{Code, Error, Result};
use crate::files;

/// Open some of a receipt's withheld values to somebody else, who checks them with `door verify --disclosure`
///
/// Encrypted values come from the capture key. Of a digest the door keeps only the salt, so you bring the value, from
/// the origin's records; it is checked against the receipt before anything is printed.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor door disclose receipts/ID.json --query 'colour=red' --body order.json > disclosure.json
  frontdoor door disclose receipts/ID.json --capture-key-env CAPTURE_KEY --only request.args")]
pub struct Args {
    /// The receipt's file, or its id
    receipt: PathBuf,
    /// The door whose log has a receipt with no file
    #[arg(long, value_name = "FILE", default_value = ConfigFile::DEFAULT_NAME)]
    door: PathBuf,
    /// Look for it in this archive of `door prune`, and not in the log
    #[arg(long, value_name = "FILE")]
    archive: Option<PathBuf>,
    /// The request's query string, as it was sent; '' for none
    #[arg(long, value_name = "TEXT")]
    query: Option<String>,
    /// The request's body, byte for byte
    #[arg(long, value_name = "FILE")]
    body: Option<PathBuf>,
    /// Any other withheld value, as in execution.error='"text"'
    #[arg(long, value_name = "PATH=JSON", value_parser = path_and_json)]
    value: Vec<(String, Json)>,
    /// Open only the paths that start with this; it can be repeated
    #[arg(long, value_name = "PATH")]
    only: Vec<String>,
    /// The receipt's salts [default: those in the receipt's folder, or beside the archive]
    #[arg(long, value_name = "FILE")]
    salts: Option<PathBuf>,
    #[command(flatten)]
    capture_key: CaptureKeyArgs,
}

const MAX_BODY_BYTES: usize = 256 * files::MB;

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let (envelope, folder) = match search::id_with_no_file(&args.receipt)
        .filter(|_| args.door.exists() || args.receipt.extension().is_none())
    {
        Some(id) => look_up(context, &args, id).await?,
        None => (
            search::read_bundle(&args.receipt)?["envelope"].clone(),
            args.receipt.parent().unwrap_or(Path::new("")).into(),
        ),
    };
    let statement = dsse::unverified_payload(&envelope).unwrap_or_default();
    let predicate = &statement["predicate"];
    let id = Receipt::new(predicate).id.as_str().and_then(|id| id.parse::<Uuid>().ok()).ok_or_else(|| {
        Error::new(Code::ReceiptInvalid, format!("{} holds no receipt's id.", files::name(&args.receipt)))
            .hint("run `frontdoor door verify` on it")
    })?;
    let salts = read_salts(&args, &folder, id)?;
    let body = args.body.map(|path| files::read(&path, MAX_BODY_BYTES)).transpose()?;
    let key = args.capture_key.load()?;
    let sources = Sources {
        salts,
        key: key.as_ref(),
        values: args.value.into_iter().collect(),
        args: (args.query.is_some() || body.is_some())
            .then(|| rebuild(predicate, &args.query.unwrap_or_default(), &body.unwrap_or_default())),
        only: &args.only,
    };
    let disclosure = sources.disclose(predicate)?;
    context.ui.bytes(format!("{}\n", disclosure.json).as_bytes());
    context.ui.note(&format!("It opens {}.", disclosure.opened.join(", ")));
    if !disclosure.closed.is_empty() {
        context.ui.note(&format!("Still withheld: {}.", disclosure.closed.join(", ")));
    }
    Ok(Exit::Done)
}

/// Its envelope, and the door's receipts folder.
async fn look_up(context: &Context, args: &Args, id: Uuid) -> Result<(Json, PathBuf)> {
    let door = ConfigFile::load(&args.door)?;
    let verifier = Verifier::of_door(&door)?;
    let filter = Filter { ids: Some(vec![id].into()), ..Filter::default() };
    let progress = context.ui.steps();
    let mut found = None;
    let read = |_: &Entry, receipt: &Statement| receipt.envelope.clone();
    let take = |envelope| {
        found = Some(envelope);
        Ok(())
    };
    let outcome = match args.archive.as_slice() {
        [] => History::of_door(&door, verifier, &[], &context.http()?, progress)
            .await?
            .receipts(&filter, read, take)
            .await
            .map(drop),
        archives => archive::receipts(
            archives,
            &verifier.issuer_keys,
            &filter,
            &progress,
            |entry, receipt, _| read(entry, receipt),
            take,
        ),
    };
    context.ui.end_progress();
    outcome?;
    Ok((found.ok_or_else(|| not_in_log(id))?, door.resolve(&door.config.receipts_dir)))
}

/// From a file of its own, or from a line of a file that has many receipts'.
fn read_salts(args: &Args, folder: &Path, id: Uuid) -> Result<Json> {
    let usual = [folder::salts_file(folder, &id.to_string()), folder.join(salts::FILE)];
    let mut usual = args.archive.as_deref().map(archive::salts_of).into_iter().chain(usual);
    match args.salts.clone().or_else(|| usual.find(|path| path.exists())) {
        Some(path) if path.extension().is_some_and(|ending| ending == "jsonl" || ending == "salts") => {
            Ok(salts::find(&path, id)?.unwrap_or_default())
        }
        Some(path) => search::read_json(&path, "a salts file"),
        None => Ok(Json::Null),
    }
}

/// The arguments as the door made them. Its content type decides whether a body was parsed.
fn rebuild(predicate: &Json, query: &str, body: &[u8]) -> Json {
    let shown = Receipt::new(predicate).args;
    let content_type = shown["headers"]["content-type"].as_str().and_then(|value| value.parse().ok());
    let headers = content_type.map(|value| (http::header::CONTENT_TYPE, value)).into_iter().collect();
    let target = Target::parse(&format!("/?{}", query.strip_prefix('?').unwrap_or(query)));
    let mut all = args::Args::new("", &target, &headers, Body::Whole(body)).json;
    for key in ["method", "path"] {
        all.set(key, Receipt::new(predicate).arrival[key].clone());
    }
    all
}

fn path_and_json(text: &str) -> Result<(String, Json), String> {
    let (path, value) = text.split_once('=').ok_or("write PATH=JSON")?;
    Ok((path.into(), Json::parse_record(value).map_err(|why| format!("{why}; a string needs its double quotes"))?))
}
