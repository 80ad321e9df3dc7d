//! `door receipts list`: a line for each receipt, oldest first.

use super::moment;
use crate::door::arrival::Class;
use crate::door::history::Row;
use crate::error::Result;
use crate::files::Spool;
use crate::text::shortened;
use crate::ui::{Page, Ui, inert};

#[derive(Default)]
pub struct List {
    spool: Spool,
    widths: [usize; COLUMNS],
}

/// A receipt as it waits: its JSON, or its cells with tabs between them.
pub struct Line {
    millis: i64,
    text: String,
}

const COLUMNS: usize = 7;
const HEADER: [&str; COLUMNS] = ["TIME", "ID", "AGENT", "ROUTE", "DECISION", "RESULT", "REQUEST"];
/// A wider cell pushes only its own line along.
const MAX_WIDTH: usize = 44;

impl Line {
    pub fn new(row: &Row, is_json: bool) -> Self {
        let millis = row.timestamp.unix_millis();
        if is_json {
            return Self { millis, text: Page::json(row).as_str().into() };
        }
        let [method, path] = [&row.method, &row.path].map(|part| part.as_deref().unwrap_or("…"));
        let observed = if row.is_denied() && !row.enforced { " (observed)" } else { "" };
        let status = row.status.map(|status| format!(" {status}")).unwrap_or_default();
        let cells = [
            moment(row.timestamp),
            row.id.to_string(),
            caller(&row.agent, row.class),
            row.route.clone(),
            format!("{}{observed}", row.decision.as_deref().unwrap_or_default()),
            format!("{}{status}", row.execution.as_deref().unwrap_or_default()),
            shortened(&format!("{method} {path}"), 200),
        ];
        Self { millis, text: cells.each_ref().map(|cell| inert(cell)).join("\t") }
    }
}

impl List {
    pub fn add(&mut self, Line { millis, text }: Line) -> Result<()> {
        if !text.ends_with('\n') {
            for (width, cell) in self.widths.iter_mut().zip(text.split('\t')) {
                *width = width_of(cell).min(MAX_WIDTH).max(*width);
            }
        }
        self.spool.push(millis, text.as_bytes())
    }

    pub fn print(self, ui: &Ui) -> Result<()> {
        if self.spool.count() == 0 {
            ui.note("No receipt matches.");
            return Ok(());
        }
        if ui.is_json() {
            return ui.records(self.spool, |record, text| text.extend_from_slice(record));
        }
        let write = |record: &[u8], text: &mut Vec<u8>| {
            for (column, cell) in String::from_utf8_lossy(record).split('\t').enumerate() {
                text.extend_from_slice(cell.as_bytes());
                let width = self.widths[column].max(HEADER[column].len());
                let padding = if column + 1 < COLUMNS { width.saturating_sub(width_of(cell)) + 2 } else { 0 };
                text.resize(text.len() + padding, b' ');
            }
            text.push(b'\n');
        };
        let mut header = Vec::new();
        write(HEADER.join("\t").as_bytes(), &mut header);
        ui.raw(&header);
        ui.records(self.spool, write)
    }
}

/// A name that nothing proved is in quotes, so that it cannot pass for one that was.
pub(super) fn caller(name: &str, class: Class) -> String {
    match class {
        Class::Verified | Class::Unknown => shortened(name, 100),
        Class::Claimed => format!("claims {:?}", shortened(name, 100)),
    }
}

fn width_of(cell: &str) -> usize {
    if cell.is_ascii() { cell.len() } else { console::measure_text_width(cell) }
}
