//! `policy simulate`: every change in JSON, or in text their numbers by route and rule.

use std::collections::BTreeMap;

use serde_json::json;
use uuid::Uuid;

use crate::door::history::simulate::Finding;
use crate::error::Result;
use crate::files::Spool;
use crate::ui::{Mark, Page, Ui};

#[derive(Default)]
pub struct Report {
    total: u64,
    changes: Findings,
    undecided: Findings,
}

#[derive(Default)]
struct Findings {
    count: u64,
    spool: Spool,
    /// By route, what happens and why: how many, and the first.
    groups: BTreeMap<[String; 3], (u64, Uuid)>,
}

/// A finding, with its JSON if that is wanted.
pub struct Item(Finding, Option<Page>);

impl Item {
    pub fn new(finding: Finding, is_json: bool) -> Self {
        let json = is_json.then(|| Page::json(&finding));
        Self(finding, json)
    }
}

impl Report {
    pub fn add(&mut self, item: Option<Item>) -> Result<()> {
        self.total += 1;
        let Some(Item(finding, json)) = item else { return Ok(()) };
        let findings = if finding.proposed.is_some() { &mut self.changes } else { &mut self.undecided };
        findings.count += 1;
        if let Some(json) = json {
            return findings.spool.push(finding.timestamp.unix_millis(), json.as_str().as_bytes());
        }
        let what =
            finding.proposed.map_or(finding.previous.into(), |proposed| format!("{} → {proposed}", finding.previous));
        let why = if finding.same_rules {
            format!("{}; these rules are as they were", finding.reason)
        } else {
            finding.reason
        };
        findings.groups.entry([finding.tool, what, why]).or_insert((0, finding.receipt_id)).0 += 1;
        Ok(())
    }

    pub fn print(self, ui: &Ui) -> Result<()> {
        let Self { total, changes, undecided } = self;
        let unchanged = total - changes.count - undecided.count;
        if ui.is_json() {
            let lists = vec![("changes", changes.spool), ("undecided", undecided.spool)];
            return ui.json_with_lists(&json!({ "total": total, "unchanged": unchanged }), lists);
        }
        let mut page = Page::new();
        let counts = format!("{unchanged} unchanged, {} changed, {} undecided", changes.count, undecided.count);
        page.field("Receipts", format!("{total}: {counts}"));
        if changes.count > 0 {
            page.line("").marked(Mark::Warn, "The draft decides these otherwise");
            changes.table(&mut page, "CHANGE");
        }
        if undecided.count > 0 {
            page.line("").marked(Mark::Unknown, "These depend on values that their receipts withhold");
            undecided.table(&mut page, "WAS");
            page.line("").line(
                "Give the capture key for encrypted routes, or run the draft as shadowPolicyFile on real requests.",
            );
        }
        ui.page(&page);
        Ok(())
    }
}

impl Findings {
    fn table(self, page: &mut Page, heading: &str) {
        let rows = self
            .groups
            .into_iter()
            .map(|([route, what, why], (count, id))| [route, what, count.to_string(), id.to_string(), why]);
        page.table(["ROUTE", heading, "RECEIPTS", "THE FIRST", "RULE"], 4, rows);
    }
}
