//! Saved requests, as tools hand them to people.
//!
//! [`read`] yields a [`Capture`] per request. Only the framing is read loosely; a body is never tidied. `json` and
//! `text` each have a table of forms, and `gaps` says when a capture holds too little for a verdict.

mod gaps;
mod json;
mod raw;
mod text;

use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

pub use gaps::Held;
pub use json::to_json;
pub use raw::to_raw;

use crate::error::{Code, Error, Result};
use crate::files::{self, MB};
use crate::http::{Headers, Request, Response, Scheme};

#[derive(Debug, Clone, Default)]
pub struct Capture {
    /// The file, and the place in it when it holds several requests.
    pub source: String,
    pub request: Request,
    /// Whether the capture says `http` or `https` itself.
    pub names_scheme: bool,
    /// What `Content-Length` or the tool said, when the saved body has another length.
    pub declared_length: Option<usize>,
    pub held: Held,
    /// The tool kept the query's parameters, but not their order or their escapes.
    pub is_query_rebuilt: bool,
    /// The status and the body that it got, if the capture holds both.
    pub response: Option<Response>,
}

/// Why a capture, or its body, cannot be read, and what to do.
#[derive(Debug, Clone)]
pub struct CaptureFault {
    why: String,
    fix: &'static str,
}

/// A request that has been found in a file. Parsing it is left to any thread.
pub enum Found {
    Line { text: Vec<u8>, source: String },
    Parsed(Box<Result<Capture>>),
}

/// Each holds only what could be read without waiting, so that a live stream is judged as it arrives.
pub type Batches = Box<dyn Iterator<Item = Vec<Found>> + Send>;

const BATCH_REQUESTS: usize = 512;

/// For a whole file, and for one line of JSON Lines, which may have any number.
pub const MAX_BYTES: usize = 256 * MB;

/// A damaged first line is common in logs, so this many are looked at for a line of JSON Lines.
const SNIFFED_LINES: usize = 4;

/// Reads what was opened from `path`. A request that cannot be read is an item of its own, and the rest follow.
pub fn read(opened: impl Read + Send + 'static, path: &Path) -> Result<impl Iterator<Item = Result<Capture>>> {
    Ok(read_batches(opened, path)?.flatten().map(Found::parse))
}

pub fn read_batches(opened: impl Read + Send + 'static, path: &Path) -> Result<Batches> {
    let name = files::name(path);
    let mut reader = BufReader::new(opened);
    let start = reader.fill_buf().map_err(|error| files::unreadable(path, &error))?;
    match encoding_rs::Encoding::for_bom(start) {
        Some((encoding, length)) if encoding == encoding_rs::UTF_8 => reader.consume(length),
        Some((encoding, _)) => {
            return Err(invalid(
                &name,
                format!("it was saved as {}, so its bytes are not the signed ones", encoding.name()),
            )
            .hint("save the request's bytes unchanged; in Windows PowerShell, `>` converts them"));
        }
        None => {}
    }
    let mut head = Vec::new();
    let mut limited = reader.by_ref().take(MAX_BYTES as u64);
    let (mut seen, mut is_json_lines) = (0, false);
    while seen < SNIFFED_LINES && !is_json_lines {
        let from = head.len();
        if limited.read_until(b'\n', &mut head).map_err(|error| files::unreadable(path, &error))? == 0 {
            break;
        }
        match &head[from..] {
            line if line.trim_ascii().is_empty() => continue,
            line if seen == 0 && (text::can_start_with(line) || line.trim_ascii() == b"[") => break,
            line => is_json_lines = json::is_request(line),
        }
        seen += 1;
    }
    let first_byte = head.trim_ascii_start().first().copied();
    match first_byte {
        None => Err(invalid(&name, "it is empty")),
        _ if is_json_lines => Ok(json::lines(Cursor::new(head).chain(reader), path.into())),
        Some(b'{' | b'[') => {
            Ok(batched(json::document(&files::read_rest(head, reader, path, MAX_BYTES)?, &name)?.into_iter()))
        }
        _ => Ok(batched(text::read(files::read_rest(head, reader, path, MAX_BYTES)?.into(), name)?)),
    }
}

/// Reads a file that must hold exactly one request.
pub fn read_one(path: &Path) -> Result<Capture> {
    let mut captures = read(files::open(path)?, path)?;
    match (captures.next(), captures.next()) {
        (Some(only), None) => only,
        _ => Err(Error::usage(format!("{} does not hold exactly one request.", files::name(path)))
            .hint("save the one that you mean to a file of its own")),
    }
}

impl Capture {
    /// Takes HTTP/2's pseudo-headers out of the headers. They stand in for what the request line does not say.
    fn set_headers(&mut self, headers: Headers) {
        let request = &mut self.request;
        if !headers.iter().any(|(name, _)| name.starts_with(':')) {
            request.headers = headers;
            return;
        }
        request.headers = headers.iter().filter(|(name, _)| !name.starts_with(':')).collect();
        let pseudo = |name| headers.text(name).map(String::from);
        if request.method.is_empty() {
            request.method = pseudo(":method").unwrap_or_default();
        }
        if request.target.is_empty() {
            request.target = pseudo(":path").unwrap_or_default();
        }
        request.authority = request.authority.take().or_else(|| pseudo(":authority"));
        self.name_scheme(pseudo(":scheme").as_deref());
    }

    /// Takes `http` or `https`, unless the capture has named its scheme already.
    fn name_scheme(&mut self, name: Option<&str>) {
        if let Some(scheme) = name.filter(|_| !self.names_scheme).and_then(|name| Scheme::of(&format!("{name}://"))) {
            self.request.scheme = scheme;
            self.names_scheme = true;
        }
    }

    fn set_url(&mut self, url: &str) {
        self.names_scheme = Scheme::of(url).is_some();
        self.request.set_url(url);
    }
}

impl CaptureFault {
    fn new(why: impl Into<String>, fix: &'static str) -> Self {
        Self { why: why.into(), fix }
    }

    fn of(self, source: &str) -> Error {
        Error::new(Code::CaptureInvalid, format!("Cannot read a request from {source}.")).cause(self.why).hint(self.fix)
    }
}

impl<S: Into<String>> From<S> for CaptureFault {
    fn from(why: S) -> Self {
        Self::new(
            why,
            "save the request line, the headers, an empty line and the body; or pass headers with -H and the body with --body",
        )
    }
}

impl Found {
    pub fn parse(self) -> Result<Capture> {
        match self {
            Self::Line { text, source } => json::parse(&text, source),
            Self::Parsed(capture) => *capture,
        }
    }
}

impl From<Result<Capture>> for Found {
    fn from(capture: Result<Capture>) -> Self {
        Self::Parsed(capture.into())
    }
}

fn batched(mut captures: impl Iterator<Item = Result<Capture>> + Send + 'static) -> Batches {
    let next = move || Vec::from_iter(captures.by_ref().take(BATCH_REQUESTS).map(Found::from));
    Box::new(std::iter::repeat_with(next).take_while(|batch| !batch.is_empty()))
}

fn invalid(source: &str, why: impl Into<CaptureFault>) -> Error {
    why.into().of(source)
}

/// How messages name a file's requests when their number is not known beforehand.
fn nth_source(file: &str, number: usize) -> String {
    if number == 1 { file.into() } else { format!("{file}, request {number}") }
}

#[cfg(test)]
mod tests;
