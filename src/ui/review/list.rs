//! Reviews as the rows of a table.

use serde_json::Value;

use super::{read, text};
use crate::emissar::contract::exchange::short_id;
use crate::emissar::contract::review::Phase;
use crate::emissar::review::{Source, Summary, id_of};
use crate::text::shortened;
use crate::time::{Time, roughly};
use crate::ui::Page;

pub struct Columns<'a> {
    pub source: &'a Source,
    /// The request's fields that get a column.
    pub fields: &'a [String],
}

const FIELD_CHARS: usize = 60;

impl Columns<'_> {
    pub fn row(&self, review: &Value, summary: &Summary) -> Vec<String> {
        let id = id_of(review);
        let name = match self.source.is_zendesk() {
            true => review["ticket"]["id"].to_string(),
            // The start of an id is enough to type, and a whole UUID would not fit 80 columns.
            false if console::user_attended() => short_id(&id).into(),
            false => id,
        };
        let status = match read(&review["phase"]) {
            _ if review["status"] != "pending" || self.source.is_zendesk() => text(&review["status"]),
            Some(Phase::AfterBackend) => "answer held",
            _ => "request held",
        };
        let caller = summary.agent.as_ref().map_or("", |agent| agent.host().unwrap_or("not verified"));
        let standing = if review["callerNow"]["verdict"] == "refuse" { " (now refused)" } else { "" };
        let mut row = vec![
            name,
            summary.skill.as_deref().unwrap_or(text(&review["ticket"]["subject"])).into(),
            summary.amount.as_ref().map(ToString::to_string).unwrap_or_default(),
            status.into(),
            format!("{caller}{standing}"),
            summary.age.map(|age| format!("{} ago", roughly(age))).unwrap_or_default(),
        ];
        row.extend(self.source.is_zendesk().then(|| text(&review["taskId"]).into()));
        row.extend(self.fields.iter().map(|name| match &review["fields"][name] {
            Value::Null => String::new(),
            Value::String(text) => shortened(text, FIELD_CHARS),
            other => shortened(&other.to_string(), FIELD_CHARS),
        }));
        row
    }

    pub fn table(&self, rows: impl Iterator<Item = Vec<String>>) -> Page {
        Page::with(|page| page.wide_table(&self.header(), 1, rows))
    }

    fn header(&self) -> Vec<&str> {
        let name = if self.source.is_zendesk() { "TICKET" } else { "ID" };
        let mut header = vec![name, "SKILL", "AMOUNT", "STATUS", "CALLER", "OPENED"];
        header.extend(self.source.is_zendesk().then_some("TASK"));
        header.extend(self.fields.iter().map(String::as_str));
        header
    }
}

/// For stderr, and numbered from 1 so that one can be chosen.
pub fn menu(source: &Source, reviews: &[Value]) -> Page {
    let columns = Columns { source, fields: &[] };
    // All are pending, so the status says nothing.
    let shown = |cells: Vec<String>| [0, 1, 2, 4, 5].map(|at| cells[at].clone());
    let numbered = reviews.iter().zip(1_usize..).map(|(review, number)| {
        let [name, skill, amount, caller, opened] = shown(columns.row(review, &Summary::of(review, Time::now())));
        [number.to_string(), if source.is_zendesk() { source.key(review) } else { name }, skill, amount, caller, opened]
    });
    let mut page = Page::for_stderr();
    page.table(["#", columns.header()[0], "SKILL", "AMOUNT", "CALLER", "OPENED"], 2, numbered);
    page
}
