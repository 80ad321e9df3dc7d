//! Everything that reaches the terminal.
//!
//! [`Ui`] sends results to stdout and the rest to stderr. Text for people is built as a [`Page`],
//! which keeps other people's text from acting on the terminal or posing as ours.

pub mod card;
pub mod checks;
pub mod delivery;
mod directory_log;
mod door_log;
pub mod errors;
pub mod findings;
pub mod github;
pub mod grant;
pub mod history;
pub mod junit;
mod keyboard;
pub mod listing;
pub mod load;
pub mod log;
mod page;
pub mod policy;
mod prompt;
pub mod proof;
pub mod receipt;
pub mod replay;
pub mod request;
pub mod review;
pub mod shell;
pub mod simulation;
pub mod smoke;
pub mod task;
pub mod timeline;
pub mod verdict;

use std::io::{self, Write};
use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
pub use keyboard::Keyboard;
pub use page::{Mark, Page, inert};
use serde::Serialize;

use crate::error::{Code, Error, Result};

pub struct Ui {
    format: Format,
    quiet: bool,
    /// Why stdout stopped taking output.
    broken: OnceLock<io::ErrorKind>,
    /// It steps aside while a line is printed.
    bar: OnceLock<ProgressBar>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Github,
    Sarif,
}

impl Ui {
    pub fn new(format: Format, quiet: bool) -> Self {
        Self { format, quiet, broken: OnceLock::new(), bar: OnceLock::new() }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn is_json(&self) -> bool {
        self.format == Format::Json
    }

    pub fn is_quiet(&self) -> bool {
        self.quiet
    }

    /// A result, in the chosen format.
    pub fn result(&self, json: &impl Serialize, text: impl FnOnce() -> Page) {
        if self.is_json() { self.json(json) } else { self.page(&text()) }
    }

    pub fn page(&self, page: &Page) {
        match self.format {
            Format::Github => self.raw(github::without_commands(page.as_str()).as_bytes()),
            _ => self.raw(page.as_str().as_bytes()),
        }
    }

    pub fn json(&self, value: &impl Serialize) {
        self.page(&Page::json(value));
    }

    /// Exact bytes for a pipe or a file; on a terminal they are only to be looked at.
    pub fn bytes(&self, bytes: &[u8]) {
        match console::user_attended() {
            true => self.page(Page::new().block("", &String::from_utf8_lossy(bytes))),
            false => self.raw(bytes),
        }
    }

    /// A remark on stderr.
    pub fn note(&self, text: &str) {
        if !self.quiet {
            aside(Page::for_stderr().line(text));
        }
    }

    pub fn warn(&self, text: &str) {
        aside(Page::for_stderr().marked(Mark::Warn, text));
    }

    pub fn error(&self, error: &Error) {
        if self.is_json() {
            self.json(&errors::to_json(error))
        } else {
            self.beside_bar(|| aside(&errors::to_page(error)));
            self.annotate(github::Level::Error, &[("title", &error.details().code)], &error.with_fix());
        }
    }

    /// It shows only on a terminal, and is cleared when dropped.
    pub fn spinner(&self) -> ProgressBar {
        if self.quiet || !console::user_attended_stderr() {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}").expect("the template is valid");
        let spinner = ProgressBar::new_spinner().with_style(style);
        spinner.enable_steady_tick(Duration::from_millis(120));
        spinner
    }

    /// A command's one bar, for reading `bytes` if their number is known. It shows only on a terminal.
    pub fn progress(&self, bytes: Option<u64>) -> ProgressBar {
        if self.quiet || !console::user_attended_stderr() {
            return ProgressBar::hidden();
        }
        let template =
            if bytes.is_some() { "{wide_bar} {bytes}/{total_bytes}, {eta} left" } else { "{spinner} {bytes} read" };
        let bar = ProgressBar::new(bytes.unwrap_or(u64::MAX))
            .with_style(ProgressStyle::with_template(template).expect("the template is valid"));
        self.bar.get_or_init(|| bar).clone()
    }

    /// The same bar, begun again to count `units`.
    pub fn progress_of(&self, count: usize, units: &str) -> ProgressBar {
        let style = ProgressStyle::with_template(&format!("{{wide_bar}} {{pos}}/{{len}} {units}, {{eta}} left"));
        let bar = self.progress(None).with_style(style.expect("the template is valid"));
        bar.set_length(count as u64);
        bar.reset();
        bar
    }

    /// Whether nobody is reading any more, so a long output may stop.
    pub fn is_closed(&self) -> bool {
        self.broken.get().is_some()
    }

    /// A closed pipe is no failure, and leaves the command its own exit code. A full disk is one.
    pub fn finish(&self) -> Result<()> {
        match self.broken.get() {
            None | Some(io::ErrorKind::BrokenPipe) => Ok(()),
            Some(kind) => Err(Error::new(Code::FileUnwritable, "Cannot write the output.")
                .cause(kind)
                .hint("check that the disk has room")),
        }
    }

    fn raw(&self, bytes: &[u8]) {
        let write = || {
            let mut stdout = io::stdout().lock();
            if let Err(error) = stdout.write_all(bytes).and_then(|()| stdout.flush()) {
                self.broken.set(error.kind()).ok();
            }
        };
        if self.bar.get().is_some() && console::user_attended() { self.beside_bar(write) } else { write() }
    }

    fn beside_bar(&self, print: impl FnOnce()) {
        match self.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

fn aside(page: &Page) {
    io::stderr().write_all(page.as_str().as_bytes()).ok();
}
