//! What `door verify` prints: a verdict for each receipt, and the totals.

mod words;

use std::path::Path;

use serde::Serialize;

use super::{Mark, Page, Ui, errors};
use crate::door::json::Json;
use crate::door::receipt::Receipt;
use crate::door::receipt::folder::id_in;
use crate::door::receipt::search::Found;
use crate::door::receipt::verify::{Check, Report};
use crate::error::Result;
use crate::files;

#[derive(Default)]
pub struct Tally {
    pub valid: usize,
    pub invalid: usize,
    pub unreadable: usize,
}

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    valid: bool,
    checks: Vec<CheckLine<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    receipt: Option<&'a Json>,
    #[serde(flatten)]
    error: Option<serde_json::Value>,
}

#[derive(Serialize)]
struct CheckLine<'a> {
    name: String,
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<&'a String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<&'a str>,
}

impl Tally {
    pub fn show(&mut self, ui: &Ui, path: &Path, report: &Result<Report>, is_in_full: bool) {
        let file = files::name(path);
        match report {
            _ if ui.is_json() => ui.json(&line(&path.to_string_lossy(), report, is_in_full)),
            Ok(report) => ui.page(&page(&file, report, is_in_full)),
            Err(error) => ui.error(error),
        }
        *match report {
            Ok(report) if report.is_valid() => &mut self.valid,
            Ok(_) => &mut self.invalid,
            Err(_) => &mut self.unreadable,
        } += 1;
        let receipt = report.as_ref().ok().and_then(|report| report.receipt.as_ref());
        if let Some(doubt) = receipt.and_then(|receipt| doubt(path, &receipt.view())) {
            ui.beside_bar(|| ui.warn(&format!("{file} {doubt}")));
        }
    }

    pub fn summarise(&self, ui: &Ui, has_log: bool) {
        let Self { valid, invalid, unreadable } = *self;
        if ui.is_json() {
            return;
        }
        if valid + invalid + unreadable > 1 {
            let unreadable = if unreadable > 0 { format!(", {unreadable} unreadable") } else { String::new() };
            ui.page(Page::new().line("").line(&format!("Receipts: {valid} valid, {invalid} invalid{unreadable}")));
        }
        if !has_log && valid > 0 {
            ui.note("No log file was compared. With --log, it also checks that the log was not rewritten.");
        }
    }
}

/// What was passed over in a folder.
pub fn remarks(ui: &Ui, found: &Found) {
    const NAMED: usize = 10;
    for path in found.unanswered.iter().take(NAMED) {
        ui.warn(&format!(
            "{} has no receipt: the request is under way, or the door stopped during it. The origin may have acted.",
            path.display()
        ));
    }
    for (count, what) in [
        (found.unanswered.len().saturating_sub(NAMED), "More authorizations with no receipt"),
        (found.pending, "Receipts that wait in the outbox for the log, and cannot be verified yet"),
        (found.strangers, "JSON files that are no receipts, and were passed over"),
    ] {
        if count > 0 {
            ui.warn(&format!("{what}: {count}."));
        }
    }
}

/// What no check looks at, and a reader should know.
fn doubt(path: &Path, receipt: &Receipt) -> Option<String> {
    let (id, kind) = (receipt.id, receipt.issuer.kind);
    match id_in(path) {
        Some(named) if *id != named => Some(format!("is named for another receipt than the one in it, {id}.")),
        _ if !receipt.is_from_a_door() => {
            Some(format!("is from an issuer of kind {kind}. Only a door's checks were run."))
        }
        _ => None,
    }
}

fn line<'a>(file: &'a str, report: &'a Result<Report>, is_in_full: bool) -> Line<'a> {
    let check = |check: &'a Check| {
        let detail = check.outcome.as_ref().err();
        CheckLine { name: check.name.to_string(), ok: detail.is_none(), detail, fix: detail.map(|_| check.name.fix()) }
    };
    let (error, report) = (report.as_ref().err().map(errors::to_json), report.as_ref().ok());
    Line {
        file,
        valid: report.is_some_and(Report::is_valid),
        checks: report.iter().flat_map(|report| &report.checks).map(check).collect(),
        receipt: report.filter(|_| is_in_full).and_then(|report| Some(&report.receipt.as_ref()?.predicate)),
        error,
    }
}

fn page(file: &str, report: &Report, is_in_full: bool) -> Page {
    let mut page = Page::new();
    let mark = if report.is_valid() { Mark::Pass } else { Mark::Fail };
    if !is_in_full {
        let gist = report.receipt.as_ref().map(|receipt| words::gist(&receipt.view())).unwrap_or_default();
        page.marked(mark, format!("{file}  {gist}").trim_end());
        for (name, why) in report.failures() {
            page.detail("Cause", &format!("{name}: {why}")).detail("Fix", name.fix());
        }
        return page;
    }
    if let Some(receipt) = &report.receipt {
        words::describe(&mut page, receipt);
        page.line("");
    }
    for Check { name, outcome } in &report.checks {
        match outcome {
            Ok(()) => page.marked(Mark::Pass, &name.to_string()),
            Err(why) => page.marked(Mark::Fail, &name.to_string()).detail("Cause", why).detail("Fix", name.fix()),
        };
    }
    let verdict = if report.is_valid() { "is valid" } else { "is not valid. Do not rely on what it says" };
    page.line("").marked(mark, &format!("{file} {verdict}.")).line("");
    page
}
