//! Requests and responses, with header order, repeats and the request target left as they were sent.

use std::borrow::Cow;
use std::time::{Duration, SystemTime};

use bytes::Bytes;

use super::HttpUrl;
use super::Scheme;
use super::origin::split_absolute;
use crate::redact::{REDACTED, Redactor};

#[derive(Debug, Clone, Default)]
pub struct Request {
    /// Empty when a capture has no request line.
    pub method: String,
    pub scheme: Scheme,
    /// From the URL, when the request was described by one. A `Host` header takes precedence.
    pub authority: Option<String>,
    /// The target of the request line; empty when a capture has none.
    pub target: String,
    pub headers: Headers,
    pub body: Bytes,
    pub trailers: Headers,
}

#[derive(Debug, Clone)]
pub struct Response {
    pub status: u16,
    pub headers: Headers,
    pub body: Bytes,
}

/// Header lines in message order. Names match in any case.
#[derive(Clone, Default)]
pub struct Headers(Vec<(String, Vec<u8>)>);

impl Request {
    pub fn new(method: &str, url: &HttpUrl) -> Self {
        Self {
            method: method.into(),
            scheme: url.scheme(),
            authority: Some(url.authority().into()),
            target: url.target().into(),
            ..Self::default()
        }
    }

    pub fn post_json(url: &HttpUrl, body: impl Into<Bytes>) -> Self {
        let mut request = Self::new("POST", url);
        request.headers.push("Content-Type", "application/json");
        request.headers.push("Accept", "application/json");
        request.body = body.into();
        request
    }

    /// Takes the scheme, authority and target from a URL as written: a URL parser would remove dot
    /// segments and change escapes, which a signature covers.
    pub fn set_url(&mut self, url: &str) {
        let url = url.split('#').next().unwrap_or_default();
        let Some((scheme, authority, rest)) = split_absolute(url) else {
            self.target = url.into();
            return;
        };
        self.scheme = scheme;
        self.authority = Some(authority.into());
        self.target = if rest.starts_with('/') { rest.into() } else { format!("/{rest}") };
    }

    /// Points a saved request at another URL, and gives it a method if it was saved without one.
    pub fn redirect(&mut self, url: &str) {
        self.headers.remove("host");
        self.set_url(url);
        if self.method.is_empty() {
            self.method = if self.body.is_empty() { "GET" } else { "POST" }.into();
        }
    }

    /// The host and port as sent, before any normalising.
    pub fn host(&self) -> Option<Cow<'_, str>> {
        match split_absolute(&self.target) {
            Some((_, authority, _)) => Some(authority.into()),
            None => self.headers.text("host").or_else(|| self.authority.as_deref().map(Cow::from)),
        }
    }

    /// The path, `/` at the least, and the query without its `?`.
    pub fn path_and_query(&self) -> (&str, Option<&str>) {
        let rest = match split_absolute(&self.target) {
            Some((_, _, rest)) => rest,
            None if self.target.starts_with('/') => &self.target,
            None => "",
        };
        let (path, query) = rest.split_once('?').map_or((rest, None), |(path, query)| (path, Some(query)));
        (if path.is_empty() { "/" } else { path }, query)
    }

    pub fn url(&self) -> Option<String> {
        let (path, query) = self.path_and_query();
        let query = query.map(|query| format!("?{query}")).unwrap_or_default();
        Some(format!("{}://{}{path}{query}", self.scheme.as_str(), self.host()?))
    }
}

impl Response {
    /// The body is redacted before it is cut, which could leave half a secret.
    pub fn summary_without(&self, redactor: &Redactor) -> String {
        let body = redactor.text(&String::from_utf8_lossy(&self.body)).into();
        redactor.text(&Self { body, ..self.clone() }.summary())
    }

    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// The wait that `Retry-After` asks for, in seconds or as a date.
    pub fn retry_after(&self, now: SystemTime) -> Option<Duration> {
        let value = self.headers.text("retry-after")?;
        if !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit()) {
            return Some(Duration::from_secs(value.parse::<u32>().unwrap_or(u32::MAX).into()));
        }
        Some(httpdate::parse_http_date(&value).ok()?.duration_since(now).unwrap_or_default())
    }

    /// The start of the body on one line, to quote in a message.
    pub fn excerpt(&self) -> String {
        const SHOWN: usize = 160;
        let start = String::from_utf8_lossy(&self.body[..self.body.len().min(SHOWN)]);
        let words = start.split_whitespace().collect::<Vec<_>>().join(" ");
        if self.body.len() > SHOWN { format!("{words}…") } else { words }
    }

    /// The status, with the redirect's target or the start of the body.
    pub fn summary(&self) -> String {
        match (self.status, self.headers.text("location")) {
            (300..400, Some(location)) => format!("HTTP {}, a redirect to {location}", self.status),
            _ if self.body.is_empty() => format!("HTTP {}", self.status),
            _ => format!("HTTP {}: {}", self.status, self.excerpt()),
        }
    }
}

impl Headers {
    pub fn push(&mut self, name: impl Into<String>, value: impl Into<Vec<u8>>) {
        self.0.push((name.into(), value.into()));
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(other, _)| !other.eq_ignore_ascii_case(name));
    }

    /// Adds `others`, in place of any lines that have their names.
    pub fn replace(&mut self, others: &Self) {
        others.iter().for_each(|(name, _)| self.remove(name));
        self.0.extend(others.0.iter().cloned());
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_slice()))
    }

    pub fn contains(&self, name: &str) -> bool {
        self.lines(name).next().is_some()
    }

    /// Each line of a field, trimmed and unfolded (RFC 9421 §2.1).
    pub fn lines(&self, name: &str) -> impl Iterator<Item = Vec<u8>> {
        self.iter().filter(move |(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| unfold(value))
    }

    /// The same lines as a client can send them: trimmed, and each on one line.
    pub fn unfolded(&self) -> Self {
        self.iter().map(|(name, value)| (name, unfold(value))).collect()
    }

    /// A field's lines, joined by a comma and a space.
    pub fn joined(&self, name: &str) -> Option<Vec<u8>> {
        self.lines(name).reduce(|mut joined, line| {
            joined.extend(b", ".iter().chain(&line));
            joined
        })
    }

    pub fn text(&self, name: &str) -> Option<Cow<'static, str>> {
        self.joined(name).map(|value| String::from_utf8_lossy(&value).into_owned().into())
    }

    /// Hides the values that are credentials, for a request that will be shown.
    pub fn redact_credentials(&mut self) {
        for (name, value) in &mut self.0 {
            if ["authorization", "cookie", "key", "secret", "token"]
                .iter()
                .any(|word| name.to_lowercase().ends_with(word))
            {
                *value = REDACTED.into();
            }
        }
    }

    /// Splits `Name: value`.
    pub fn parse_line(line: &[u8]) -> Option<(String, Vec<u8>)> {
        let colon = line.iter().position(|&byte| byte == b':')?;
        http::HeaderName::from_bytes(&line[..colon]).ok()?;
        Some((String::from_utf8_lossy(&line[..colon]).into_owned(), line[colon + 1..].trim_ascii().into()))
    }
}

/// Names only: a value may be a credential.
impl std::fmt::Debug for Headers {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.iter().map(|(name, _)| name)).finish()
    }
}

impl<N: Into<String>, V: Into<Vec<u8>>> FromIterator<(N, V)> for Headers {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(lines: I) -> Self {
        Self(lines.into_iter().map(|(name, value)| (name.into(), value.into())).collect())
    }
}

impl From<&http::HeaderMap> for Headers {
    fn from(map: &http::HeaderMap) -> Self {
        map.iter().map(|(name, value)| (name.as_str(), value.as_bytes())).collect()
    }
}

/// Leaves out a line that HTTP cannot carry.
impl From<&Headers> for http::HeaderMap {
    fn from(headers: &Headers) -> Self {
        let line =
            |(name, value)| Some((http::HeaderName::try_from(name).ok()?, http::HeaderValue::from_bytes(value).ok()?));
        headers.iter().filter_map(line).collect()
    }
}

fn unfold(value: &[u8]) -> Vec<u8> {
    if !value.contains(&b'\n') {
        return value.trim_ascii().to_vec();
    }
    let pieces: Vec<_> = value.trim_ascii().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).collect();
    pieces.join(&b' ')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_keeps_its_dot_segments_and_escapes() {
        let mut request = Request::default();
        request.set_url("http://h:81/a/../%7eb?q='x'#part");
        assert_eq!(request.path_and_query(), ("/a/../%7eb", Some("q='x'")));
        assert_eq!(request.url().unwrap(), "http://h:81/a/../%7eb?q='x'");
    }

    #[test]
    fn retry_after_is_seconds_or_a_date_and_otherwise_ignored() {
        let wait = |value: &str| {
            let headers = [("Retry-After", value)].into_iter().collect();
            Response { status: 503, headers, body: Bytes::new() }.retry_after(SystemTime::UNIX_EPOCH)
        };
        assert_eq!(wait("2"), Some(Duration::from_secs(2)));
        assert_eq!(wait("Thu, 01 Jan 1970 00:00:07 GMT"), Some(Duration::from_secs(7)));
        assert_eq!(wait("99999999999999999999999"), Some(Duration::from_secs(u32::MAX.into())));
        assert_eq!([wait("1.5"), wait("-1"), wait("")], [None; 3]);
    }
}
