//! Raw HTTP/1.1, as logs, proxies and editors leave it.

use bytes::{Buf, Bytes};

use super::gaps::content_length;
use super::{Capture, Held, invalid, nth_source};
use crate::error::Result;
use crate::http::{Headers, Request, Response, Scheme};

/// The requests of one file, back to back. Each may be followed by its response.
pub(super) struct Requests {
    rest: Bytes,
    file: String,
    count: usize,
    line: usize,
}

pub(super) const MAX_HEADER_LINES: usize = 1_000;

/// Writes a request so that [`super::read`] gives it back.
pub fn to_raw(request: &Request) -> Vec<u8> {
    let mut raw = format!("{} {} HTTP/1.1\r\n", request.method, request.target).into_bytes();
    let mut headers = Headers::default();
    if let Some(host) = request.host() {
        headers.push("Host", host.as_bytes());
    }
    headers.replace(&request.headers);
    headers.remove("transfer-encoding");
    if !request.body.is_empty() || headers.contains("content-length") {
        headers.replace(&[("Content-Length", request.body.len().to_string())].into_iter().collect());
    }
    for (name, value) in headers.iter() {
        raw.extend([name.as_bytes(), b": ", value, b"\r\n"].concat());
    }
    [&raw[..], b"\r\n", &request.body].concat()
}

/// The one request that a tool kept as it was on the wire.
pub(super) fn one_request(bytes: Bytes) -> Result<Capture, String> {
    let mut requests = Requests::new(bytes, String::new());
    let capture = requests.request()?;
    match requests.rest.trim_ascii().is_empty() {
        true => Ok(capture),
        false => Err("it holds more than one request".into()),
    }
}

/// Likewise a response, if it is whole.
pub(super) fn one_response(bytes: Bytes) -> Option<Response> {
    let status = status_line(&bytes).filter(|status| *status >= 200)?;
    let response = Requests::new(bytes, String::new()).response(status).ok()?;
    content_length(&response.headers).is_none_or(|length| length == response.body.len()).then_some(response)
}

impl Requests {
    pub(super) fn new(bytes: Bytes, file: String) -> Self {
        Self { rest: bytes, file, count: 0, line: 0 }
    }

    fn request(&mut self) -> Result<Capture, String> {
        let mut capture = Capture::default();
        self.skip_empty_lines();
        if let Some((method, target)) = request_line(peek_line(&self.rest)) {
            capture.names_scheme = Scheme::of(target).is_some();
            capture.request.scheme = Scheme::of(target).unwrap_or_default();
            capture.request.method = method.into();
            capture.request.target = target.into();
            self.next_line();
        } else if self.rest.starts_with(b"HTTP/") {
            return Err("it holds a response, not a request".into());
        }
        capture.set_headers(self.header_lines()?);
        self.body(&mut capture)?;
        while let Some(status) = status_line(&self.rest) {
            capture.response = Some(self.response(status)?).filter(|_| status >= 200);
        }
        Ok(capture)
    }

    fn response(&mut self, status: u16) -> Result<Response, String> {
        self.skip_empty_lines();
        self.next_line();
        let headers = self.header_lines()?;
        if self.has_chunks(&headers) {
            let body = self.chunks()?;
            self.header_lines()?;
            return Ok(Response { status, headers, body });
        }
        let length = content_length(&headers).filter(|length| self.rest.get(*length..).is_some_and(ends_message));
        let length = length.unwrap_or_else(|| self.rest[..self.next_message()].trim_ascii_end().len());
        Ok(Response { status, headers, body: self.take(length) })
    }

    /// Where the next request or response starts. A body without a length that fits must not swallow it.
    fn next_message(&self) -> usize {
        let lines = self.rest.split_inclusive(|&byte| byte == b'\n');
        lines.take_while(|line| !starts_message(line)).map(<[u8]>::len).sum()
    }

    fn skip_empty_lines(&mut self) {
        while peek_line(&self.rest).trim_ascii().is_empty() && self.next_line().is_some() {}
    }

    /// Frameworks hand over the body without its chunks, and the header with it.
    fn has_chunks(&self, headers: &Headers) -> bool {
        headers.text("transfer-encoding").is_some_and(|value| value.to_lowercase().contains("chunked"))
            && chunk_size(peek_line(&self.rest)).is_some()
    }

    fn header_lines(&mut self) -> Result<Headers, String> {
        let mut lines: Vec<(String, Vec<u8>)> = Vec::new();
        while let Some(line) = self.next_line().filter(|line| !line.trim_ascii().is_empty()) {
            match (lines.last_mut(), header_line(&line)) {
                (_, Some(header)) => lines.push(header),
                (Some((_, value)), None) if matches!(line[0], b' ' | b'\t') => {
                    value.extend([b"\n", &line[..]].concat())
                }
                (Some(_), None) => {
                    return Err(format!(
                        "line {} is not a `Name: value` header, and no empty line comes before it",
                        self.line
                    ));
                }
                (None, None) => {
                    return Err(format!("line {} is neither a request line nor a `Name: value` header", self.line));
                }
            }
            if lines.len() > MAX_HEADER_LINES {
                return Err(format!("it has more than {MAX_HEADER_LINES} headers"));
            }
        }
        Ok(lines.into_iter().collect())
    }

    fn body(&mut self, capture: &mut Capture) -> Result<(), String> {
        let request = &mut capture.request;
        if self.has_chunks(&request.headers) {
            request.body = self.chunks()?;
            request.trailers = self.header_lines()?;
            return Ok(());
        }
        let declared = match request.headers.text("content-length") {
            Some(value) => Some(value.parse::<usize>().map_err(|_| "its Content-Length is not one whole number")?),
            None => None,
        };
        let length = match declared {
            Some(length) if self.rest.get(length..).is_some_and(ends_message) => length,
            None if starts_message(&self.rest) || self.rest.trim_ascii().is_empty() => {
                capture.held = Held::Unsaid;
                if starts_message(&self.rest) { 0 } else { self.rest.len() }
            }
            None => self.rest.len(),
            Some(length) => {
                capture.declared_length = declared;
                match self.next_message() {
                    end if end >= length => self.rest.len(),
                    end if self.rest[..end].trim_ascii().is_empty() => 0,
                    end => end,
                }
            }
        };
        request.body = self.take(length);
        Ok(())
    }

    fn chunks(&mut self) -> Result<Bytes, String> {
        let mut body = Vec::new();
        loop {
            let size = self.next_line().and_then(|line| chunk_size(&line));
            match size.filter(|size| *size <= self.rest.len()) {
                Some(0) => return Ok(body.into()),
                Some(size) => body.extend(self.take(size)),
                None => return Err(format!("its chunked body breaks off at line {}", self.line)),
            }
            if self.next_line().is_none_or(|rest| !rest.is_empty()) {
                return Err(format!("the chunk that ends on line {} is not of the size that it declares", self.line));
            }
        }
    }

    fn take(&mut self, length: usize) -> Bytes {
        let taken = self.rest.split_to(length);
        self.line += taken.iter().filter(|&&byte| byte == b'\n').count();
        taken
    }

    fn next_line(&mut self) -> Option<Bytes> {
        if self.rest.is_empty() {
            return None;
        }
        let mut line = self.rest.split_to(peek_line(&self.rest).len());
        self.rest.advance(self.rest.len().min(1));
        self.line += 1;
        if line.ends_with(b"\r") {
            line.truncate(line.len() - 1);
        }
        Some(line)
    }
}

impl Iterator for Requests {
    type Item = Result<Capture>;

    fn next(&mut self) -> Option<Result<Capture>> {
        if self.rest.trim_ascii_start().is_empty() {
            return None;
        }
        self.count += 1;
        let source = nth_source(&self.file, self.count);
        Some(match self.request() {
            Ok(capture) => Ok(Capture { source, ..capture }),
            Err(why) => {
                self.rest.clear();
                Err(invalid(&source, why))
            }
        })
    }
}

pub(super) fn can_start_with(line: &[u8]) -> bool {
    request_line(line).is_some() || header_line(line).is_some()
}

/// `Name: value`, or a pseudo-header of HTTP/2.
fn header_line(line: &[u8]) -> Option<(String, Vec<u8>)> {
    match line.strip_prefix(b":") {
        Some(rest) => Headers::parse_line(rest).map(|(name, value)| (format!(":{name}"), value)),
        None => Headers::parse_line(line),
    }
}

fn peek_line(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == b'\n').next().unwrap_or_default()
}

/// `METHOD TARGET`, with or without the version.
pub(super) fn request_line(line: &[u8]) -> Option<(&str, &str)> {
    let mut words = std::str::from_utf8(line).ok()?.split_ascii_whitespace();
    let (method, target) = (words.next()?, words.next()?);
    let is_complete = match words.next() {
        Some(version) => version.starts_with("HTTP/") && words.next().is_none(),
        // Capitals tell `GET /a` from `cd /a`.
        None => {
            method.bytes().all(|byte| byte.is_ascii_uppercase())
                && (target.starts_with('/') || Scheme::of(target).is_some())
        }
    };
    (is_complete && method.parse::<http::Method>().is_ok()).then_some((method, target))
}

/// The status of the response that `bytes` start with.
fn status_line(bytes: &[u8]) -> Option<u16> {
    let line = peek_line(bytes.trim_ascii_start().strip_prefix(b"HTTP/")?);
    std::str::from_utf8(line).ok()?.split_ascii_whitespace().nth(1)?.parse().ok()
}

fn starts_message(bytes: &[u8]) -> bool {
    request_line(peek_line(bytes.trim_ascii_start())).is_some() || status_line(bytes).is_some()
}

/// Whether what follows a body is only an editor's white space, a response, or the next request.
fn ends_message(after: &[u8]) -> bool {
    after.trim_ascii_start().is_empty() || starts_message(after)
}

fn chunk_size(line: &[u8]) -> Option<usize> {
    let digits = line.split(|&byte| byte == b';').next()?.trim_ascii();
    usize::from_str_radix(std::str::from_utf8(digits).ok()?, 16).ok()
}
