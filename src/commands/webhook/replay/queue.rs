//! Reads every source before anything is sent.
//!
//! The deliveries wait in a nameless temporary file. So memory stays flat, and the run's own journal entries can
//! neither join a range nor push the rest of it out of a full journal.

use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::Path;

use indexmap::IndexSet;
use tempfile::SpooledTempFile;

use super::original::{self, Address, Original};
use super::range::Range;
use super::tally::Tally;
use crate::capture::{self, Capture};
use crate::emissar::delivery::journal::Entry;
use crate::emissar::store::Store;
use crate::error::{Code, Error, Result};
use crate::files::{self, MB};
use crate::http::Request;
use crate::sign::webhook::ID;
use crate::ui::Ui;

pub struct Replays {
    /// An [`Original`] a line.
    file: SpooledTempFile,
    bytes: usize,
    pub count: usize,
    pub addresses: IndexSet<Address>,
    /// The user named one delivery, and nothing else.
    pub is_single: bool,
}

const BYTES_IN_MEMORY: usize = 4 * MB;
const MAX_BYTES: usize = 1024 * MB;
/// In place of advice to give `--body`, which a replay does not take.
const WHOLE_BODY: &str =
    "save the request again with its whole body; if you shortened the body yourself, correct its Content-Length";

impl Replays {
    /// `tally` counts what is left out.
    pub async fn read(sources: &[String], store: &Store, ui: &Ui, tally: &mut Tally) -> Result<Self> {
        if sources.iter().filter(|source| files::is_stdin(Path::new(source))).count() > 1 {
            return Err(Error::usage("Standard input can be read only once.").hint("give `-` once"));
        }
        let file = SpooledTempFile::new(BYTES_IN_MEMORY);
        let mut queue = Self { file, bytes: 0, count: 0, addresses: IndexSet::new(), is_single: false };
        for source in sources {
            let path = Path::new(source);
            let is_number = source.parse::<i64>().is_ok();
            let is_file = files::is_stdin(path) || path.exists() || source.contains(['.', '/']);
            match Range::parse(source).filter(|_| !is_number && !path.is_file()) {
                Some(range) => queue.add_range(source, range?, store, tally).await?,
                None if is_file && !is_number => queue.add_captures(path, store, ui, tally).await?,
                None => queue.add(&Original::of_entry(store.delivery(source).await?, true))?,
            }
        }
        queue.is_single &= sources.len() == 1;
        Ok(queue)
    }

    pub fn into_originals(mut self) -> Result<impl Iterator<Item = Result<Original>>> {
        self.file.rewind().map_err(unusable)?;
        let parse = |line: io::Result<String>| Ok(serde_json::from_str(&line?)?);
        Ok(BufReader::new(self.file).lines().map(move |line| parse(line).map_err(unusable)))
    }

    async fn add_range(&mut self, typed: &str, range: Range, store: &Store, tally: &mut Tally) -> Result<()> {
        let not_found = || {
            Error::new(Code::DeliveryNotFound, format!("The journal has no delivery in `{typed}`."))
                .hint("`frontdoor webhook list` shows what it has; run it in the project that the mock runs in")
        };
        let (oldest, newest) = store.journal_ends().await?.ok_or_else(|| not_found().cause("it is empty"))?;
        let first = range.first.unwrap_or(oldest).max(1);
        let last = range.last.unwrap_or(newest).min(newest);
        if first.max(oldest) > last {
            return Err(not_found().cause(format!("it holds entries {oldest} to {newest}")));
        }
        if range.last.is_some_and(|end| end > newest) {
            tally.warnings.push(format!("`{typed}` reaches past the journal's newest entry, which was {newest}."));
        }
        // Numbers go on after `mock reset`, and `1..` then still means all that there is.
        let is_whole = range.last.is_none() && !store.has_journal_overflowed().await?;
        let mut next = if is_whole { first.max(oldest) } else { first };
        while let Some(entry) = store.first_delivery_in(next, last).await? {
            let number = entry.summary.number.unwrap_or(last);
            tally.dropped += number.abs_diff(next);
            next = number + 1;
            if entry.summary.refused {
                tally.left_out.refused += 1;
            } else if store.is_replay(&entry.summary).await? {
                tally.left_out.replays += 1;
            } else {
                self.add(&Original::of_entry(entry, false))?;
            }
        }
        tally.dropped += (last + 1).abs_diff(next);
        Ok(())
    }

    async fn add_captures(&mut self, path: &Path, store: &Store, ui: &Ui, tally: &mut Tally) -> Result<()> {
        let mut captures = capture::read(files::open(path)?, path)?.enumerate().peekable();
        while let Some((index, capture)) = captures.next() {
            let is_alone = index == 0 && captures.peek().is_none();
            let is_meant = |capture: &Capture| is_alone || original::is_webhook(&capture.request);
            let capture = capture.and_then(|capture| {
                if is_meant(&capture) {
                    capture.check_is_request()?;
                    capture.check_whole_body(true).map_err(|error| error.hint(WHOLE_BODY))?;
                }
                Ok(capture)
            });
            match capture {
                Err(error) if is_alone => return Err(error),
                Err(error) => {
                    ui.error(&error);
                    tally.unreadable += 1;
                }
                Ok(capture) if !is_meant(&capture) => tally.left_out.others += 1,
                Ok(capture) => {
                    let entry = match capture.response {
                        Some(_) => None,
                        None => entry_of(&capture.request, store).await?,
                    };
                    self.add(&Original::of_capture(capture, entry.as_ref(), is_alone))?;
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, original: &Original) -> Result<()> {
        let mut line = serde_json::to_vec(original).expect("it has only string keys");
        line.push(b'\n');
        self.bytes += line.len();
        if self.bytes > MAX_BYTES {
            return Err(Error::usage("Nothing was sent.")
                .cause(format!("the deliveries take over {}, the limit for one run", files::size(MAX_BYTES)))
                .hint("replay them in several runs"));
        }
        self.file.write_all(&line).map_err(unusable)?;
        self.addresses.insert(original.address.clone());
        self.count += 1;
        self.is_single = self.count == 1 && original.is_named;
        Ok(())
    }
}

/// The entry with this id and these bytes. Never a replay, or a run that failed would pass when it is repeated.
async fn entry_of(request: &Request, store: &Store) -> Result<Option<Entry>> {
    let entry = store.delivery_with_id(&request.headers.text(ID).unwrap_or_default()).await?;
    match entry.filter(|entry| !entry.summary.refused && entry.body.bytes() == request.body) {
        Some(entry) if !store.is_replay(&entry.summary).await? => Ok(Some(entry)),
        _ => Ok(None),
    }
}

fn unusable(error: io::Error) -> Error {
    Error::new(Code::FileUnwritable, "Cannot keep the deliveries in a temporary file.")
        .cause(error)
        .hint("set TMPDIR to a folder that has room")
}
