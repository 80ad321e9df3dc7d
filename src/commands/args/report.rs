//! What the commands that run checks share: choosing them, and reporting them.

use std::path::PathBuf;
use std::time::Instant;

use serde::Serialize;
use serde_json::{Value, json};

use crate::check::Selection;
use crate::commands::Exit;
use crate::error::{Error, Result};
use crate::files;
use crate::ui::checks::{self, Row};
use crate::ui::{Ui, junit};

#[derive(clap::Args)]
pub struct ReportArgs {
    /// Also write the checks to this file, as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct OnlyArgs {
    /// Only this check, this group, or the checks whose ids start so. May be repeated
    #[arg(long, value_name = "ID")]
    only: Vec<String>,
}

/// For the runs that gate a release.
#[derive(clap::Args)]
pub struct GateArgs {
    /// Exit 1 on a warning or an inconclusive check too
    #[arg(long)]
    strict: bool,
    /// Set this check or group aside, and report it as skipped. May be repeated
    #[arg(long, value_name = "ID")]
    skip: Vec<String>,
    #[command(flatten)]
    pub only: OnlyArgs,
    #[command(flatten)]
    report: ReportArgs,
}

/// A run under way. Each check is shown as it is added, and has taken the time since the one before.
pub struct Report<'a> {
    ui: &'a Ui,
    suite: &'a str,
    junit: Option<PathBuf>,
    is_strict: bool,
    rows: Vec<Row>,
    last: Instant,
}

impl ReportArgs {
    /// The JUnit file is written at once, so a bad path stops the run before anything is sent,
    /// and a run that is cut short cannot leave an earlier success in its place.
    pub fn start<'a>(&self, ui: &'a Ui, suite: &'a str) -> Result<Report<'a>> {
        let report =
            Report { ui, suite, junit: self.junit.clone(), is_strict: false, rows: Vec::new(), last: Instant::now() };
        report.write(Some("The run did not finish."))?;
        Ok(report)
    }
}

impl GateArgs {
    pub fn start<'a>(&self, ui: &'a Ui, suite: &'a str) -> Result<Report<'a>> {
        Ok(self.report.start(ui, suite)?.strict(self.strict))
    }

    /// `ids` are all the checks that the run could make.
    pub fn select(&self, ids: &[impl AsRef<str>]) -> Result<Selection> {
        self.only.select(ids)?.skipping(&self.skip, ids)
    }
}

impl Report<'_> {
    pub fn strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    /// Takes a `Check`, or a [`Row`] made from one.
    pub fn add(&mut self, check: impl Into<Row>) {
        let row = Row { time: self.last.elapsed(), is_strict: self.is_strict, ..check.into() };
        self.ui.check(&row);
        self.rows.push(row);
        self.last = Instant::now();
    }

    /// Prints the summary or the JSON.
    pub(in crate::commands) fn finish(self) -> Result<Exit> {
        self.finish_with(&())
    }

    /// In JSON, the members of `figures` stand beside `checks`.
    pub(in crate::commands) fn finish_with(self, figures: &impl Serialize) -> Result<Exit> {
        self.write(None)?;
        let mut json = json!({"checks": self.rows});
        if let (Some(members), Value::Object(figures)) = (json.as_object_mut(), json!(figures)) {
            members.extend(figures);
        }
        self.ui.result(&json, || checks::summary(&self.rows));
        Ok((!self.rows.iter().any(Row::is_fatal)).into())
    }

    /// Passes on the error that ended the run, with a copy in the JUnit file.
    pub fn abandon(&self, error: Error) -> Error {
        if let Err(unwritable) = self.write(Some(&error.with_fix())) {
            self.ui.warn(&unwritable.with_fix());
        }
        error
    }

    fn write(&self, unfinished: Option<&str>) -> Result<()> {
        let Some(path) = &self.junit else { return Ok(()) };
        files::replace(path, junit::document(self.suite, &self.rows, unfinished).as_bytes())
    }
}

impl OnlyArgs {
    pub fn names(&self, id: &str) -> bool {
        self.only.iter().any(|given| given.trim() == id)
    }

    /// `ids` are all the checks that the run could make.
    pub fn select(&self, ids: &[impl AsRef<str>]) -> Result<Selection> {
        Selection::new(&self.only, ids)
    }
}
