//! Requests given as captures or as flags.

use std::path::PathBuf;

use rayon::prelude::*;

use crate::capture::{self, Batches, Capture, Found, Held};
use crate::commands::Exit;
use crate::error::{Code, Error, Result};
use crate::files;
use crate::http::Headers;
use crate::time::Time;
use crate::ui::{Page, Ui};

/// A request's parts as flags. Beside a capture, they replace that capture's.
#[derive(clap::Args)]
pub struct RequestArgs {
    /// A header; repeatable
    #[arg(short = 'H', long, value_name = "NAME: VALUE", value_parser = parse_header)]
    header: Vec<HeaderLine>,
    /// The file that holds the body's exact bytes, or `-`
    #[arg(long, value_name = "FILE")]
    body: Option<PathBuf>,
    /// The method [default: POST with a body, else GET]
    #[arg(short = 'X', long)]
    method: Option<http::Method>,
}

#[derive(clap::Args)]
pub struct CaptureArgs {
    /// Raw HTTP, HAR, JSON Lines, a curl command, or a Lambda, ngrok or webhook.site request; `-` is standard input
    #[arg(value_name = "CAPTURE", required_unless_present = "header")]
    captures: Vec<PathBuf>,
    /// Judge the age as of this time, in Unix seconds or RFC 3339 [default: now]
    #[arg(long, value_name = "TIME")]
    at: Option<Time>,
    /// Show each step of the check, and the exact bytes that are signed
    #[arg(long)]
    pub explain: bool,
    #[command(flatten)]
    request: RequestArgs,
}

pub type HeaderLine = (String, Vec<u8>);

/// Why a request got no verdict.
enum Unjudged {
    Unreadable(Error),
    /// Such as an unusable secret, which the other requests need too.
    Fatal(Error),
}

impl RequestArgs {
    /// The request that the flags describe, on top of the one in `capture`.
    pub fn one(&self, capture: Option<&PathBuf>) -> Result<Capture> {
        let mut capture = capture.map_or_else(|| Ok(self.blank()), |path| capture::read_one(path))?;
        self.apply(&mut capture, self.read_body()?.as_ref());
        capture.check_has_body()?;
        Ok(capture)
    }

    /// The request with the flags applied, if it holds enough for a verdict.
    fn to_judge(&self, found: Found, body: Option<&bytes::Bytes>) -> Result<Capture> {
        let mut capture = found.parse()?;
        if let Some(body) = body {
            capture.check_stand_in(body)?;
        }
        self.apply(&mut capture, body);
        capture.check_is_request()?;
        capture.check_has_body()?;
        Ok(capture)
    }

    fn blank(&self) -> Capture {
        let mut capture = Capture { source: "the request".into(), held: Held::Unsaid, ..Capture::default() };
        capture.request.method = if self.body.is_some() { "POST" } else { "GET" }.into();
        capture
    }

    fn read_body(&self) -> Result<Option<bytes::Bytes>> {
        let read = |path: &PathBuf| match files::read(path, capture::MAX_BYTES) {
            Err(error) if path.to_string_lossy().starts_with(['{', '[']) => {
                Err(error.hint("--body takes a file; pipe the text to `--body -`"))
            }
            other => other.map(Into::into),
        };
        self.body.as_ref().map(read).transpose()
    }

    fn apply(&self, capture: &mut Capture, body: Option<&bytes::Bytes>) {
        capture.request.headers.replace(&self.header.iter().cloned().collect());
        if let Some(method) = &self.method {
            capture.request.method = method.to_string();
        }
        if let Some(body) = body {
            capture.request.body = body.clone();
            capture.declared_length = None;
            capture.held = Held::Saved;
        }
    }
}

impl CaptureArgs {
    pub fn now(&self) -> Time {
        self.at.unwrap_or_else(Time::now)
    }

    /// Has `judge` say whether each request is good, on every core, and prints its verdicts in order.
    /// One that cannot be read is reported, and the rest follow. A closed pipe does not stop it: the exit code speaks
    /// for every request.
    pub fn judge_each(&self, ui: &Ui, judge: impl Fn(Capture) -> Result<(bool, Page)> + Sync) -> Result<Exit> {
        if self.captures.iter().chain(&self.request.body).filter(|path| files::is_stdin(path)).count() > 1 {
            return Err(Error::usage("Standard input can be read only once.")
                .hint("give `-` to one argument, and files to the others"));
        }
        let body = self.request.read_body()?;
        let size = |path: &PathBuf| path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
        let bar = ui.progress(self.captures.iter().map(size).sum());
        let from_flags = self.captures.is_empty().then(|| vec![Ok(self.request.blank()).into()]);
        let from_files = self.captures.iter().flat_map(|path| {
            files::open(path)
                .and_then(|opened| capture::read_batches(bar.wrap_read(opened), path))
                .unwrap_or_else(|error| Box::new(std::iter::once(vec![Err(error).into()])) as Batches)
        });
        let judge_found = |found: Found| {
            let capture = self.request.to_judge(found, body.as_ref()).map_err(Unjudged::Unreadable)?;
            judge(capture).map_err(|error| match error.is(Code::CaptureInvalid) {
                true => Unjudged::Unreadable(error),
                false => Unjudged::Fatal(error),
            })
        };
        let (mut good, mut bad, mut unreadable) = (0, 0, 0);
        for batch in from_flags.into_iter().chain(from_files) {
            // One write for the batch: a write for each line would take longer than verifying it.
            let mut printed = Page::new();
            for result in batch.into_par_iter().map(judge_found).collect::<Vec<_>>() {
                if result.is_err() {
                    ui.page(&std::mem::replace(&mut printed, Page::new()));
                }
                match result {
                    Ok((is_good, verdict)) => {
                        *(if is_good { &mut good } else { &mut bad }) += 1;
                        printed.append(&verdict);
                    }
                    Err(Unjudged::Unreadable(error)) => {
                        ui.error(&error);
                        unreadable += 1;
                    }
                    Err(Unjudged::Fatal(error)) => {
                        bar.finish_and_clear();
                        return Err(error);
                    }
                }
            }
            ui.page(&printed);
        }
        bar.finish_and_clear();
        if good + bad + unreadable > 1 && !ui.is_closed() {
            ui.note(&format!("Requests: {good} good, {bad} not, {unreadable} unreadable."));
        }
        Ok(if unreadable > 0 { Exit::Unreadable } else { (bad == 0).into() })
    }
}

pub fn parse_header(text: &str) -> Result<HeaderLine, &'static str> {
    let line =
        Headers::parse_line(text.trim().as_bytes()).filter(|(_, value)| http::HeaderValue::from_bytes(value).is_ok());
    line.ok_or("write a header as 'Name: value', on one line")
}
