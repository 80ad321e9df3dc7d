//! `door audit`: each problem with its cause and its fix, and what the audit did and did not see.

use std::ops::Range;

use serde::Serialize;
use uuid::Uuid;

use super::moment;
use crate::door::history::audit::{Problem, Totals};
use crate::door::log::SignedHead;
use crate::error::Result;
use crate::files::Spool;
use crate::ui::{Mark, Page, Ui};

#[derive(Default)]
pub struct Report {
    problems: Spool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Told {
    kind: &'static str,
    message: String,
    cause: String,
    fix: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    receipt_id: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaf_index: Option<u64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Verdict<'a> {
    ok: bool,
    #[serde(flatten)]
    totals: &'a Totals,
    tree_head: Option<&'a crate::door::dsse::Envelope>,
}

const MAX_SHOWN: usize = 50;
const RESTORE: &str = "restore the log from a copy, and find out who could write to it";

impl Report {
    pub fn add(&mut self, ui: &Ui, problem: Problem) -> Result<()> {
        let told = tell(problem);
        let page = match ui.is_json() {
            true => Page::json(&told),
            false if self.problems.count() >= MAX_SHOWN => Page::new(),
            false => Page::with(|page| {
                page.marked(Mark::Fail, &told.message).detail("Cause", &told.cause).detail("Fix", told.fix)
            }),
        };
        self.problems.push(0, page.as_str().as_bytes())
    }

    /// Whether the audit has passed.
    pub fn print(self, ui: &Ui, totals: &Totals, head: Option<&SignedHead>) -> Result<bool> {
        let count = self.problems.count();
        if ui.is_json() {
            let verdict = Verdict { ok: count == 0, totals, tree_head: head.map(|head| &head.envelope) };
            ui.json_with_lists(&verdict, vec![("problems", self.problems)])?;
            return Ok(count == 0);
        }
        ui.records(self.problems, |record, text| text.extend_from_slice(record))?;
        let mut page = Page::new();
        if count > MAX_SHOWN {
            page.line(&format!("More problems, which -o json lists: {}.", count - MAX_SHOWN));
        }
        if count > 0 {
            page.line("");
        }
        let Totals { entries, receipts, authorizations, pruned, .. } = totals;
        let before = totals.pruned_before.map(|time| format!(" (from before {})", moment(time))).unwrap_or_default();
        page.field(
            "Entries",
            format!("{entries}: receipts {receipts}, authorizations {authorizations}, pruned {pruned}{before}"),
        );
        page.optional("Signed", head.and_then(|head| head.time).map(moment));
        for (number, what) in [
            (totals.under_way, "Requests that were under way, or are open streams"),
            (totals.pending, "Receipts that wait in an outbox for the log"),
            (totals.unsigned, "Entries at the log's end that no tree head covers"),
            (
                totals.unchecked,
                "Entries that were not checked, because other keys signed them; give those with --issuer-key",
            ),
            (
                totals.filed_elsewhere,
                "Receipts of other doors whose files were not looked for; name their folders with --receipts",
            ),
            (totals.leftovers, "Files of pruned entries, which the next `door prune` deletes"),
            (
                totals.salts_without_receipt,
                "Receipts that have salts and are not in the log, as when a door stops before it answers",
            ),
        ] {
            if number > 0 {
                page.marked(Mark::Warn, &format!("{what}: {number}."));
            }
        }
        if let Some(proof) = &totals.consistency {
            page.marked(Mark::Pass, &format!("The log extends the older tree head, of size {}.", proof.old_size));
        }
        match count {
            0 if totals.unchecked > 0 => page
                .marked(Mark::Pass, "Every entry by the keys that were given verifies, and none of those is missing."),
            0 => page.marked(Mark::Pass, "Every entry verifies, and nothing is missing."),
            _ => page.marked(Mark::Fail, &format!("The audit fails. Problems: {count}.")),
        };
        ui.page(&page);
        if count == 0 && totals.consistency.is_none() {
            ui.note("Only --older can show that the door's whole past was not put back or signed anew. Keep what `frontdoor door head` prints.");
        }
        Ok(count == 0)
    }
}

fn tell(problem: Problem) -> Told {
    let told = |kind, message: String, cause: &str, fix| Told {
        kind,
        message,
        cause: cause.into(),
        fix,
        receipt_id: None,
        leaf_index: None,
    };
    let about = |leaf, id, told: Told| Told { leaf_index: leaf, receipt_id: id, ..told };
    let differs = |signed: u64, found: u64| match found < signed {
        true => format!("that tree head counts {signed} entries, and the log has {found}"),
        false => {
            format!("its first {signed} entries give another root, so one of them was changed, moved or taken out")
        }
    };
    match problem {
        Problem::NotAsSigned { signed, found } => told(
            "not-as-signed",
            "The log is not the one in its latest tree head.".into(),
            &differs(signed, found),
            RESTORE,
        ),
        Problem::NoExtension { older, found } => told(
            "no-extension",
            "The log does not extend the older tree head.".into(),
            &differs(older, found),
            "if `door new-log` ran since, audit the old log with --log; otherwise restore the log, and keep both tree heads as evidence",
        ),
        Problem::OlderNotSigned { why } => told(
            "older-not-signed",
            "The older tree head is not one of this log.".into(),
            &why,
            "give a tree head of this door; if its key was replaced since, give the earlier one with --issuer-key",
        ),
        Problem::DamagedLine { leaf } => about(
            Some(leaf),
            None,
            told(
                "damaged-line",
                format!("Entry {leaf} cannot be read."),
                "its line is neither a leaf nor a hash",
                RESTORE,
            ),
        ),
        Problem::NoStatement { leaf } => about(
            Some(leaf),
            None,
            told(
                "no-statement",
                format!("Entry {leaf} is not the door's."),
                "it is neither a receipt nor an authorization",
                RESTORE,
            ),
        ),
        Problem::Removed { leaves } => about(
            Some(leaves.start),
            None,
            told(
                "removed",
                format!("Only a hash is left of {}.", entries(&leaves)),
                "no statement by the log's key says that it was pruned",
                "put back the log's .pruned file, or the log; if another program pruned it, run `frontdoor door prune --adopt`",
            ),
        ),
        Problem::NoFileForHash { leaves } => about(
            Some(leaves.start),
            None,
            told(
                "missing-file",
                format!("No file holds {}.", entries(&leaves)),
                "the log keeps only hashes, so a file was deleted, or is another door's",
                "restore the file from a copy, or name the other doors' folders with --receipts",
            ),
        ),
        Problem::Invalid { leaf, id, file, why, fix } => {
            let file = file.map(|path| format!(", in {},", path.display())).unwrap_or_default();
            about(
                Some(leaf),
                Some(id),
                told("invalid", format!("Entry {leaf}, of receipt {id}{file} is not valid."), &why, fix),
            )
        }
        Problem::FileDiffers { leaf, id, file, why } => about(
            Some(leaf),
            Some(id),
            told(
                "file-differs",
                format!("{} is not entry {leaf} of the log.", file.display()),
                &why,
                "move it away, and write it again with `frontdoor door receipts export`",
            ),
        ),
        Problem::NoFile { leaf, id, route, time } => about(
            Some(leaf),
            Some(id),
            told(
                "missing-file",
                format!("Receipt {id} ({route}, {}) has no file.", moment(time)),
                &format!(
                    "it is entry {leaf} of the log; its file was deleted or moved, or the door stopped just before it answered"
                ),
                "write it again with `frontdoor door receipts export --out` and the receipts folder; take out old receipts only with `door prune`",
            ),
        ),
        Problem::NoOutcome { leaf, id, route, time } => about(
            Some(leaf),
            Some(id),
            told(
                "no-outcome",
                format!("Request {id} ({route}, {}) was authorized, and has no receipt.", moment(time)),
                &format!("its authorization is entry {leaf}; the door stopped during it, or the receipt was taken out"),
                "look in the origin's own records for whether it acted",
            ),
        ),
        Problem::NotInLog { id, file } => about(
            None,
            Some(id),
            told(
                "not-in-log",
                format!("{} is not in the log.", file.display()),
                "the log was cut short or rewritten, or the file belongs to another log",
                "run `frontdoor door verify` on it; if it is from before `door new-log`, move it away",
            ),
        ),
    }
}

fn entries(leaves: &Range<u64>) -> String {
    if leaves.end - leaves.start == 1 {
        format!("entry {}", leaves.start)
    } else {
        format!("entries {} to {}", leaves.start, leaves.end - 1)
    }
}
