//! Checks as text and as annotations.

use std::time::Duration;

use indexmap::IndexMap;
use serde::Serialize;

use super::github::Level;
use super::{Mark, Page, Ui};
use crate::check::{Check, Outcome};
use crate::emissar::checks::business::Process;

/// A check as a report holds it.
#[derive(Debug, Clone, Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub check: Check,
    /// More lines under the check. Each name, one word in lower case, is also a key in JSON.
    #[serde(flatten)]
    pub notes: IndexMap<&'static str, String>,
    /// What the endpoint had last printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    /// The file and line that define it.
    #[serde(skip)]
    pub place: Option<(String, usize)>,
    #[serde(skip)]
    pub time: Duration,
    #[serde(skip)]
    pub is_strict: bool,
}

impl Row {
    pub fn note(mut self, name: &'static str, text: impl Into<String>) -> Self {
        self.notes.insert(name, text.into());
        self
    }

    pub fn at(self, file: impl Into<String>, line: usize) -> Self {
        Self { place: Some((file.into(), line)), ..self }
    }

    /// Adds the last output of `--run` to a check that failed.
    pub fn beside(self, process: Option<&Process>) -> Self {
        let output = process.filter(|_| self.check.outcome == Outcome::Fail).map(Process::output);
        Self { output: output.filter(|lines| !lines.is_empty()), ..self }
    }

    pub fn is_fatal(&self) -> bool {
        self.check.outcome.is_fatal(self.is_strict)
    }

    /// The detail, the notes and the fix, a line each, and then the output.
    pub(super) fn story(&self) -> String {
        let notes = self.labelled().map(|(label, text)| format!("\n{label}: {text}"));
        let output = self.output.iter().map(|lines| format!("\nIts last output:\n{lines}"));
        self.check.detail.clone() + &String::from_iter(notes.chain(output))
    }

    fn labelled(&self) -> impl Iterator<Item = (String, &String)> {
        let lines = self.notes.iter().map(|(name, text)| (*name, text));
        let lines = lines.chain(self.check.fix.iter().map(|fix| ("fix", fix)));
        lines.map(|(name, text)| (name[..1].to_uppercase() + &name[1..], text))
    }
}

impl From<Check> for Row {
    fn from(check: Check) -> Self {
        Self { check, notes: IndexMap::new(), output: None, place: None, time: Duration::ZERO, is_strict: false }
    }
}

impl Ui {
    /// Shows a check as it ends. JSON waits for them all.
    pub fn check(&self, row: &Row) {
        if !self.is_json() {
            self.page(&page(row));
        }
        let level = match row.check.outcome {
            Outcome::Pass => None,
            _ if row.is_fatal() => Some(Level::Error),
            Outcome::Warn => Some(Level::Warning),
            _ => Some(Level::Notice),
        };
        if let Some(level) = level {
            let place = row.place.as_ref().map(|(file, line)| (file, line.to_string()));
            let mut properties =
                Vec::from_iter(place.iter().flat_map(|(file, line)| [("file", file.as_str()), ("line", line)]));
            properties.push(("title", &row.check.id));
            self.annotate(level, &properties, &row.story());
        }
    }
}

pub fn summary(rows: &[Row]) -> Page {
    let count = |outcome| rows.iter().filter(|row| row.check.outcome == outcome).count();
    let mut text = format!("Checks: {} pass, {} fail", count(Outcome::Pass), count(Outcome::Fail));
    for (outcome, name) in
        [(Outcome::Warn, "warn"), (Outcome::Inconclusive, "inconclusive"), (Outcome::Skipped, "skipped")]
    {
        if count(outcome) > 0 {
            text.push_str(&format!(", {} {name}", count(outcome)));
        }
    }
    let mut page = Page::with(|page| page.line("").line(&text));
    if count(Outcome::Fail) == 0 && rows.iter().any(Row::is_fatal) {
        page.line("Under --strict, the run has failed.");
    }
    page
}

fn page(row: &Row) -> Page {
    let mark = match row.check.outcome {
        Outcome::Pass => Mark::Pass,
        Outcome::Fail => Mark::Fail,
        Outcome::Warn => Mark::Warn,
        Outcome::Inconclusive => Mark::Unknown,
        Outcome::Skipped => Mark::Plain,
    };
    let mut page = Page::new();
    // A name that its user wrote as a sentence would run into the detail.
    let name = if row.check.id.contains(' ') { format!("{}:", row.check.id) } else { format!("{:<22}", row.check.id) };
    page.marked(mark, &format!("{name} {}", row.check.detail));
    for (label, text) in row.labelled() {
        page.detail(&label, text);
    }
    if let Some(output) = &row.output {
        page.output(output);
    }
    page
}
