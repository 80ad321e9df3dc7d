//! Long lists, which wait in a spool and never in memory.

use serde::Serialize;

use super::{Page, Ui};
use crate::error::Result;
use crate::files::{KB, Spool};

/// An object with one member, an array. Nothing is printed until it is whole.
#[derive(Default)]
pub struct JsonList(Spool);

impl JsonList {
    pub fn push(&mut self, item: &impl Serialize) -> Result<()> {
        self.0.push(0, Page::json(item).as_str().as_bytes())
    }

    pub fn print(self, ui: &Ui, name: &str) -> Result<()> {
        self.print_after(ui, &serde_json::json!({}), name)
    }

    /// With the members of `totals` before the array.
    pub fn print_after(self, ui: &Ui, totals: &impl Serialize, name: &str) -> Result<()> {
        ui.json_with_lists(totals, vec![(name, self.0)])
    }
}

/// A list that is printed as a [`JsonList`], or as a table of `N` columns.
pub struct Listing<'a, const N: usize> {
    ui: &'a Ui,
    json: Result<JsonList>,
    rows: Vec<[String; N]>,
}

impl<'a, const N: usize> Listing<'a, N> {
    pub fn new(ui: &'a Ui) -> Self {
        Self { ui, json: Ok(JsonList::default()), rows: Vec::new() }
    }

    /// Gives whether to go on.
    pub fn add<T: Serialize>(&mut self, item: &T, row: impl Fn(&T) -> [String; N]) -> bool {
        if !self.ui.is_json() {
            self.rows.push(row(item));
        } else if let Some(error) = self.json.as_mut().ok().and_then(|json| json.push(item).err()) {
            self.json = Err(error);
        }
        self.json.is_ok()
    }

    /// `name` is the array's. The first `whole` columns are never wrapped.
    pub fn print(self, name: &str, header: [&str; N], whole: usize, if_empty: &str) -> Result<()> {
        match self.ui.is_json() {
            true => self.json?.print(self.ui, name)?,
            false if self.rows.is_empty() => self.ui.page(Page::new().line(if_empty)),
            false => self.ui.page(Page::new().table(header, whole, self.rows)),
        }
        Ok(())
    }
}

impl Ui {
    /// An object: the members of `totals`, and then each spool of JSON records as an array.
    pub(super) fn json_with_lists(&self, totals: &impl Serialize, lists: Vec<(&str, Spool)>) -> Result<()> {
        let start = Page::json(totals);
        let start = start.as_str().trim_end().strip_suffix('}').unwrap_or_default();
        self.raw(start.as_bytes());
        let mut comma = if start == "{" { "" } else { "," };
        for (name, spool) in lists {
            self.raw(format!("{}\"{name}\":[", std::mem::replace(&mut comma, ",")).as_bytes());
            let mut separator = "";
            self.records(spool, |record, text| {
                text.extend(
                    std::mem::replace(&mut separator, ",").bytes().chain(record.trim_ascii_end().iter().copied()),
                );
            })?;
            self.raw(b"]");
        }
        self.raw(b"}\n");
        Ok(())
    }

    /// `write` adds a record's inert text.
    pub(super) fn records(&self, spool: Spool, mut write: impl FnMut(&[u8], &mut Vec<u8>)) -> Result<()> {
        let mut text = Vec::new();
        for record in spool.sorted()?.take_while(|_| !self.is_closed()) {
            write(&record?, &mut text);
            if text.len() >= 64 * KB {
                self.raw(&std::mem::take(&mut text));
            }
        }
        self.raw(&text);
        Ok(())
    }
}
