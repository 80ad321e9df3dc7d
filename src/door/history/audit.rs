//! Whether the log and the receipts are whole: nothing changed, nothing taken out, and no request left open.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::Serialize;
use uuid::Uuid;

use super::History;
use super::entry::{Content, Entry, Statement};
use super::filter::Ids;
use super::folders::leaf_of;
use super::source::Source;
use crate::door::config::Config;
use crate::door::dsse;
use crate::door::json::Json;
use crate::door::log::merkle::{self, Nodes};
use crate::door::log::pruning::Spans;
use crate::door::log::{self, SignedHead};
use crate::door::receipt::verify::Name;
use crate::door::receipt::{folder, salts, search};
use crate::error::{Code, Error, Result};
use crate::time::Time;

/// Something that fails the audit.
#[derive(Debug)]
pub enum Problem {
    /// The log does not give the root of its own latest tree head.
    NotAsSigned {
        signed: u64,
        found: u64,
    },
    /// It does not give that of the older one.
    NoExtension {
        older: u64,
        found: u64,
    },
    OlderNotSigned {
        why: String,
    },
    DamagedLine {
        leaf: u64,
    },
    NoStatement {
        leaf: u64,
    },
    /// Only hashes are left of these, and no signed statement says that they were pruned.
    Removed {
        leaves: Range<u64>,
    },
    /// The log never had more than their hashes, and no file has them.
    NoFileForHash {
        leaves: Range<u64>,
    },
    Invalid {
        leaf: u64,
        id: Uuid,
        file: Option<PathBuf>,
        why: String,
        fix: &'static str,
    },
    /// The file is not the entry that it is named for.
    FileDiffers {
        leaf: u64,
        id: Uuid,
        file: PathBuf,
        why: String,
    },
    NoFile {
        leaf: u64,
        id: Uuid,
        route: String,
        time: Time,
    },
    NoOutcome {
        leaf: u64,
        id: Uuid,
        route: String,
        time: Time,
    },
    NotInLog {
        id: Uuid,
        file: PathBuf,
    },
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Totals {
    pub entries: u64,
    pub receipts: u64,
    pub authorizations: u64,
    pub pruned: u64,
    pub pruned_before: Option<Time>,
    /// Requests that a running door has not finished, or that may be open streams.
    pub under_way: u64,
    /// Receipts that wait in an outbox.
    pub pending: u64,
    /// Entries at the end that no tree head covers.
    pub unsigned: u64,
    /// On a shared log: entries by keys that the audit was not given.
    pub unchecked: u64,
    /// On a shared log: receipts whose files are in a folder that the audit was not given.
    pub filed_elsewhere: u64,
    /// Files of pruned entries.
    pub leftovers: u64,
    /// Lines of `salts.jsonl` whose receipts are not in the log.
    pub salts_without_receipt: u64,
    pub consistency: Option<Consistency>,
}

/// The proof that the log extends the older head, for another implementation to check.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Consistency {
    pub old_size: u64,
    pub old_root: String,
    pub new_size: u64,
    pub new_root: String,
    pub hashes: Vec<String>,
}

struct Audit<'a> {
    history: &'a History,
    config: &'a Config,
    pruned: Spans,
    /// What the folders call themselves.
    instances: Vec<Option<String>>,
    /// The receipts that were issued with no file.
    fileless: Ids,
}

#[derive(Default)]
struct Checked {
    index: u64,
    problems: Vec<Problem>,
    kind: Kind,
    /// The size of its file's tree head.
    signed: u64,
}

#[derive(Default)]
enum Kind {
    Receipt(Request, Filing),
    Authorization(Request),
    Pruned,
    Removed,
    Hash,
    Unchecked(Option<Uuid>),
    #[default]
    Nothing,
}

struct Request {
    id: Uuid,
    route: String,
    time: Time,
}

#[derive(PartialEq)]
enum Filing {
    Fine,
    Missing,
    Elsewhere,
}

type Tell<'a> = &'a mut dyn FnMut(Problem) -> Result<()>;

/// A running door has written a receipt's file this long after the log took the receipt.
const FILING_TIME: Duration = Duration::from_secs(3);
/// More requests than a door has in flight. Only the newest so many can still be waiting for their files.
const IN_FLIGHT: usize = 65_536;

/// `older` is a tree head's envelope.
pub async fn run(history: &mut History, config: &Config, older: Option<&Json>, tell: Tell<'_>) -> Result<Totals> {
    history.load_unchecked_tree().await?;
    let history = &*history;
    let statements = history.source.statements().await?;
    let prunings = history.prunings(&[statements.clone(), history.own_statements()?].join(&b'\n'));
    let mut fileless = Vec::new();
    for folder in &history.folders.0 {
        salts::each(&folder.join(salts::FILE), &mut |whose, _| {
            fileless.push(whose.receipt_id);
            Ok(())
        })?;
    }
    let audit = Audit {
        history,
        config,
        pruned: Spans::union(prunings.iter().map(|pruning| &pruning.leaves)),
        instances: history.folders.0.iter().map(|path| folder::instance(path)).collect(),
        fileless: fileless.into(),
    };
    let pruned_before = prunings.iter().map(|pruning| pruning.before).max();
    let mut totals = Totals { entries: history.tree().size(), pruned_before, ..Totals::default() };
    let mut has_problem = false;
    let mut tell = |problem| {
        has_problem = true;
        tell(problem)
    };
    audit.heads(older, &mut totals, &mut tell)?;
    let ids = audit.entries(&mut totals, &mut tell).await?;
    audit.strays(&ids, &mut totals, &mut tell).await?;
    if has_problem && history.source.statements().await? != statements {
        return Err(Error::new(Code::LogInUse, "A prune ran during the audit.").hint("audit again once it has ended"));
    }
    Ok(totals)
}

impl Audit<'_> {
    fn heads(&self, older: Option<&Json>, totals: &mut Totals, tell: Tell) -> Result<()> {
        let History { head, verifier, .. } = self.history;
        let tree = self.history.tree();
        if let Some(head) = head.as_ref().filter(|head| !self.history.is_head(head)) {
            tell(Problem::NotAsSigned { signed: head.size, found: tree.size() })?;
        }
        let name = |head: &SignedHead| {
            dsse::unverified_payload(&head.envelope.to_json()).map(|payload| payload["log"].clone())
        };
        match older.map(|older| SignedHead::verify(older, &verifier.head_keys(), verifier.log_id.as_deref())) {
            None => {}
            Some(Err(why)) => tell(Problem::OlderNotSigned { why })?,
            Some(Ok(older)) if head.as_ref().is_some_and(|head| name(head) != name(&older)) => {
                tell(Problem::OlderNotSigned { why: "it names another log than the latest tree head does".into() })?;
            }
            Some(Ok(older)) if !self.history.is_head(&older) => {
                tell(Problem::NoExtension { older: older.size, found: tree.size() })?
            }
            Some(Ok(older)) => {
                let new_size =
                    head.as_ref().map(|head| head.size).filter(|size| (older.size..=tree.size()).contains(size));
                let new_size = new_size.unwrap_or(tree.size());
                totals.consistency = Some(Consistency {
                    old_size: older.size,
                    old_root: hex::encode(older.root),
                    new_size,
                    new_root: hex::encode(tree.hash_of(&(0..new_size))),
                    hashes: tree.hashes(&merkle::consistency(older.size, new_size)),
                });
            }
        }
        Ok(())
    }

    /// Gives the ids that the log has.
    async fn entries(&self, totals: &mut Totals, tell: Tell<'_>) -> Result<Ids> {
        let history = self.history;
        let mut ids = Vec::new();
        let mut unchecked = Vec::new();
        let mut open = HashMap::new();
        let mut unfiled = VecDeque::new();
        let [mut removed, mut hashes] = [Spans::default(), Spans::default()];
        let mut signed = history.head.as_ref().map_or(0, |head| head.size);
        let no_file = |(leaf, Request { id, route, time })| Problem::NoFile { leaf, id, route, time };
        let take = |checked: Checked| {
            checked.problems.into_iter().try_for_each(&mut *tell)?;
            signed = signed.max(checked.signed);
            match checked.kind {
                Kind::Receipt(request, filing) => {
                    open.remove(&request.id);
                    ids.push(request.id);
                    totals.filed_elsewhere += u64::from(filing == Filing::Elsewhere);
                    unfiled.extend((filing == Filing::Missing).then_some((checked.index, request)));
                    if unfiled.len() > IN_FLIGHT {
                        unfiled.pop_front().map(no_file).map_or(Ok(()), &mut *tell)?;
                    }
                }
                Kind::Authorization(request) => {
                    totals.authorizations += 1;
                    open.insert(request.id, (checked.index, request));
                }
                Kind::Pruned => totals.pruned += 1,
                Kind::Removed => removed.push(checked.index),
                Kind::Hash => hashes.push(checked.index),
                Kind::Unchecked(id) => {
                    totals.unchecked += 1;
                    unchecked.extend(id);
                }
                Kind::Nothing => {}
            }
            Ok(())
        };
        history.scan("Checking", |entry| self.check(entry), take).await?;
        let receipts = Ids::from(ids);
        totals.receipts = receipts.as_slice().len() as u64;
        totals.unsigned = totals.entries.saturating_sub(signed);
        removed.0.into_iter().try_for_each(|leaves| tell(Problem::Removed { leaves }))?;
        hashes.0.into_iter().try_for_each(|leaves| tell(Problem::NoFileForHash { leaves }))?;

        let pending = history.folders.outboxes()?;
        totals.pending = pending.len() as u64;
        let began = Instant::now();
        loop {
            unfiled.retain(|(_, request)| {
                !pending.contains(&request.id) && history.folders.find(request.id, false).is_none()
            });
            let is_fresh = |(_, request): &(u64, Request)| Time::now().since(request.time) < self.longest_request();
            if !self.is_live() || began.elapsed() > FILING_TIME || !unfiled.iter().any(is_fresh) {
                break;
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        let mut named = HashSet::new();
        unfiled.into_iter().filter(|(_, request)| named.insert(request.id)).map(no_file).try_for_each(&mut *tell)?;

        // A retried append can put a second copy of an authorization after its receipt.
        open.retain(|id, _| !receipts.contains(*id));
        let ids = receipts.with(open.keys().copied().chain(unchecked));
        open.retain(|id, _| !pending.contains(id));
        self.unanswered(open, totals, tell).await?;
        Ok(ids)
    }

    fn check(&self, Entry { index: leaf, hash, content }: Entry) -> Checked {
        let history = self.history;
        let keys = &history.verifier.issuer_keys;
        let only = |kind| Checked { index: leaf, kind, ..Checked::default() };
        let failing = |problem| Checked { index: leaf, problems: vec![problem], ..Checked::default() };
        let statement = match content {
            _ if self.pruned.contains(leaf) && !matches!(content, Content::Damaged) => return only(Kind::Pruned),
            Content::Pruned => return only(Kind::Removed),
            // A door never writes a bare hash into its own file.
            Content::Hash if !history.is_shared() && self.config.log.is_none() => return only(Kind::Removed),
            Content::Hash => return only(Kind::Hash),
            Content::Damaged => return failing(Problem::DamagedLine { leaf }),
            Content::Other if history.is_shared() => return only(Kind::Unchecked(None)),
            Content::Other => return failing(Problem::NoStatement { leaf }),
            Content::Statement(statement) if history.is_shared() && !statement.is_by(keys) => {
                return only(Kind::Unchecked(Some(statement.id)));
            }
            Content::Statement(statement) => statement,
        };
        let id = statement.id;
        let mut checked = only(Kind::Nothing);
        let mut file = None;
        match history.folders.read(&statement) {
            Some((path, Ok(bundle))) if leaf_of(&bundle) == hash => file = Some((path, Some(bundle))),
            Some((path, read)) => {
                let why = read
                    .err()
                    .and_then(|error| error.details().cause.clone())
                    .unwrap_or("it holds another envelope".into());
                checked.problems.push(Problem::FileDiffers { leaf, id, file: path.clone(), why });
                file = Some((path, None));
            }
            None => {}
        }
        let invalid =
            |why, fix| Problem::Invalid { leaf, id, file: file.as_ref().map(|(path, _)| path.clone()), why, fix };
        let request =
            Request { id, route: statement.view().route.as_str().unwrap_or_default().into(), time: statement.time };
        if statement.is_authorization {
            let failure = dsse::verify(&statement.envelope, keys).err();
            checked.problems.extend(failure.map(|why| invalid(why, Name::Signature.fix())));
            return Checked { kind: Kind::Authorization(request), ..checked };
        }
        let size = history.tree().size();
        let head_size = |bundle: &Json| bundle["inclusion"]["treeSize"].as_u64().unwrap_or_default();
        // The file may have the proof of a second copy of the leaf, which came after this audit began.
        let bundle =
            file.as_ref().and_then(|(_, bundle)| bundle.as_ref()).filter(|it| !self.is_live() || head_size(it) <= size);
        let report = match bundle {
            Some(bundle) => history.verifier.verify(bundle, None),
            None => history.verifier.verify_entry(&statement.envelope, leaf, size),
        };
        checked.signed = bundle.filter(|_| report.is_valid()).map_or(0, head_size);
        checked
            .problems
            .extend(report.failures().next().map(|(name, why)| invalid(format!("{name}: {why}"), name.fix())));
        if report.is_valid() && !self.has_authorization(&statement) {
            let fix = "restore the log from a copy: it is not the one that this receipt's authorization went to";
            checked.problems.push(invalid("the log does not hold its authorization".into(), fix));
        }
        let filing = if file.is_some() || self.fileless.contains(id) { Filing::Fine } else { self.filing(&statement) };
        Checked { kind: Kind::Receipt(request, filing), ..checked }
    }

    /// Of a receipt that has neither a file nor a line of salts. An auditor's copy of a folder may lack the salts.
    fn filing(&self, receipt: &Statement) -> Filing {
        let folder = match receipt.view().issuer.instance {
            Some(instance) => self.instances.iter().position(|named| named.as_deref() == Some(instance)),
            None => Some(0),
        };
        match folder {
            Some(0) if !self.config.receipt_files => Filing::Fine,
            Some(_) => Filing::Missing,
            None => Filing::Elsewhere,
        }
    }

    fn has_authorization(&self, receipt: &Statement) -> bool {
        let at = |bundle: &Json| self.history.tree().leaf(bundle["inclusion"]["leafIndex"].as_u64()?);
        receipt.view().authorization.is_none_or(|bundle| at(bundle) == Some(leaf_of(bundle)))
    }

    /// Tells the requests that are still under way from those that a door never finished.
    async fn unanswered(
        &self,
        mut open: HashMap<Uuid, (u64, Request)>,
        totals: &mut Totals,
        tell: Tell<'_>,
    ) -> Result<()> {
        let history = self.history;
        let count = open.len();
        match &history.source {
            Source::File(file) => {
                let began = file.is_in_use.then(|| log::began(&file.path).unwrap_or(0));
                open.retain(|_, (leaf, _)| began.is_none_or(|began| *leaf < began));
            }
            // Nothing says whether its door lives, so the audit waits for as long as a request can take.
            Source::Server(server) => {
                open.retain(|_, (_, request)| !self.config.is_streamed(&request.route));
                let mut next = history.tree().size();
                let began = Instant::now();
                while !open.is_empty() {
                    let youngest =
                        open.values().map(|(_, request)| Time::now().since(request.time)).min().unwrap_or_default();
                    let pending = history.folders.outboxes()?;
                    let size = server.log.head().await?.size.max(next);
                    let answered = |entry: Entry| match entry.content {
                        Content::Statement(statement) if !statement.is_authorization => Some(statement.id),
                        _ => None,
                    };
                    let close = |id: Option<Uuid>| {
                        id.and_then(|id| open.remove(&id));
                        Ok(())
                    };
                    history.scan_of(next..size, "Waiting", answered, close).await?;
                    open.retain(|id, _| !pending.contains(id) && history.folders.find(*id, false).is_none());
                    next = size;
                    if open.is_empty() || youngest.max(began.elapsed()) > self.longest_request() {
                        break;
                    }
                    (history.progress)(
                        "Waiting for requests under way",
                        youngest.as_secs(),
                        self.longest_request().as_secs(),
                    );
                    tokio::time::sleep(Duration::from_millis(250)).await;
                }
            }
        }
        totals.under_way = (count - open.len()) as u64;
        let mut open = Vec::from_iter(open.into_values());
        open.sort_by_key(|(leaf, _)| *leaf);
        open.into_iter()
            .try_for_each(|(leaf, Request { id, route, time })| tell(Problem::NoOutcome { leaf, id, route, time }))
    }

    /// The files and salts whose receipts the log does not have.
    async fn strays(&self, ids: &Ids, totals: &mut Totals, tell: Tell<'_>) -> Result<()> {
        let history = self.history;
        let tree = history.tree();
        let mut newer = Vec::new();
        history.folders.each(|filed| {
            if ids.contains(filed.id) {
                return Ok(());
            }
            let file = history.folders.path(filed);
            let bundle = search::read_bundle(&file).unwrap_or_default();
            match bundle["inclusion"]["leafIndex"].as_u64() {
                Some(leaf) if tree.leaf(leaf) == Some(leaf_of(&bundle)) && self.pruned.contains(leaf) => {
                    totals.leftovers += 1
                }
                // What became of its leaf has been told.
                Some(leaf) if tree.leaf(leaf) == Some(leaf_of(&bundle)) && bundle_id(&bundle) == Some(filed.id) => {}
                Some(leaf) if leaf >= tree.size() && self.is_live() => newer.push((leaf, filed)),
                _ if !file.exists() => {}
                _ => tell(Problem::NotInLog { id: filed.id, file })?,
            }
            Ok(())
        })?;
        let size = match &history.source {
            Source::File(file) => {
                let folder = history.folders.0.first().map(PathBuf::as_path);
                super::head::latest(&file.path, folder, &history.verifier).map_or(0, |head| head.size)
            }
            Source::Server(server) => server.log.head().await?.size,
        };
        for (_, filed) in newer.into_iter().filter(|(leaf, _)| *leaf >= size) {
            tell(Problem::NotInLog { id: filed.id, file: history.folders.path(filed) })?;
        }

        let pending = history.folders.outboxes()?;
        let signed_at = history.head.as_ref().and_then(|head| head.time).filter(|_| self.is_live());
        let mut orphans = HashSet::new();
        for folder in &history.folders.0 {
            salts::each(&folder.join(salts::FILE), &mut |whose, _| {
                let is_settled = signed_at
                    .zip(whose.timestamp)
                    .is_none_or(|(signed, came)| signed.since(came) > self.longest_request());
                if is_settled
                    && whose.timestamp >= totals.pruned_before
                    && !ids.contains(whose.receipt_id)
                    && !pending.contains(&whose.receipt_id)
                {
                    orphans.insert(whose.receipt_id);
                }
                Ok(())
            })?;
        }
        totals.salts_without_receipt = orphans.len() as u64;
        Ok(())
    }

    fn is_live(&self) -> bool {
        !matches!(&self.history.source, Source::File(file) if !file.is_in_use)
    }

    fn longest_request(&self) -> Duration {
        Duration::from_millis(self.config.origin.as_ref().map_or(0, |origin| origin.timeout_ms)) + FILING_TIME
    }
}

fn bundle_id(bundle: &Json) -> Option<Uuid> {
    Statement::new(bundle["envelope"].clone()).map(|statement| statement.id)
}
