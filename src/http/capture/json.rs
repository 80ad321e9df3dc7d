//! Requests saved as JSON: `{"method","url","headers","body"}`, alone or one a line; HAR; and journal entries.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;

use base64::prelude::*;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::{BATCH_REQUESTS, Batches, Capture, Found, MAX_BYTES, invalid, response};
use crate::error::Result;
use crate::files::{self, MB};
use crate::http::{Headers, Request, Scheme};

/// Writes a request so that [`super::read`] gives it back.
pub fn to_json(request: &Request) -> Value {
    let mut headers = serde_json::Map::new();
    for (name, _) in request.headers.iter() {
        headers.insert(name.to_ascii_lowercase(), request.headers.text(name).into());
    }
    let url = request.url().unwrap_or_else(|| request.target.clone());
    let mut saved = json!({"method": request.method, "url": url, "headers": headers});
    match std::str::from_utf8(&request.body) {
        Ok(text) => saved["body"] = text.into(),
        Err(_) => saved["bodyBase64"] = BASE64_STANDARD.encode(&request.body).into(),
    }
    saved
}

/// Whether a line is a whole request by itself.
pub(super) fn is_request(line: &[u8]) -> bool {
    serde_json::from_slice::<Saved>(line).is_ok_and(|saved| saved.unwrapped().headers.is_some())
}

pub(super) fn lines(reader: impl Read + Send + 'static, path: PathBuf) -> Batches {
    let (mut reader, file) = (BufReader::with_capacity(MB, reader), files::name(&path));
    let (mut number, mut has_ended) = (0, false);
    Box::new(std::iter::from_fn(move || {
        let mut batch = Vec::new();
        while !has_ended && (batch.is_empty() || (batch.len() < BATCH_REQUESTS && reader.buffer().contains(&b'\n'))) {
            number += 1;
            let (mut text, source) = (Vec::new(), format!("{file}, line {number}"));
            let read = reader.by_ref().take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut text);
            has_ended = !matches!(read, Ok(1..=MAX_BYTES));
            batch.push(match read {
                Ok(0) => break,
                Err(error) => Err(files::unreadable(&path, &error)).into(),
                Ok(_) if has_ended => {
                    Err(invalid(&source, format!("the line is over {}", files::size(MAX_BYTES)))).into()
                }
                Ok(_) if text.trim_ascii().is_empty() || is_replay_summary(&text) => continue,
                Ok(_) => Found::Line { text, source },
            });
        }
        (!batch.is_empty()).then_some(batch)
    }))
}

pub(super) fn document(bytes: &[u8], file: &str) -> Result<Vec<Result<Capture>>> {
    if let Some(list) = serde_json::from_slice::<Vec<Saved>>(bytes).ok().filter(|list| !list.is_empty()) {
        return Ok(list
            .into_iter()
            .zip(1..)
            .map(|(saved, number)| saved.into_capture(format!("{file}, request {number}")))
            .collect());
    }
    let entries = match serde_json::from_slice::<Har>(bytes) {
        Ok(har) => har.log.entries,
        Err(error) if error.is_data() => return Ok(vec![parse(bytes, file.into())]),
        Err(error) => return Err(invalid(file, format!("it is not valid JSON: {error}"))),
    };
    if entries.is_empty() {
        return Err(invalid(file, "it is a HAR file with no entries"));
    }
    let numbered = entries.into_iter().zip(1..);
    let capture = |(Entry { request, response }, number)| {
        Saved { response, ..request }.into_capture(format!("{file}, entry {number}"))
    };
    Ok(numbered.map(capture).collect())
}

/// The last line of `webhook replay -o json`, whose other lines are deliveries.
fn is_replay_summary(line: &[u8]) -> bool {
    line.starts_with(br#"{"summary":{"replayed":"#)
}

#[derive(Deserialize)]
struct Har {
    log: Log,
}

#[derive(Deserialize)]
struct Log {
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    request: Saved,
    response: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Saved {
    method: Option<String>,
    url: Option<String>,
    headers: Option<Value>,
    body: Option<Value>,
    body_base64: Option<String>,
    post_data: Option<PostData>,
    // A log may use these names for anything, so a shape that we do not know is no error.
    response: Option<Box<RawValue>>,
    request: Option<Box<RawValue>>,
    delivery: Option<Box<RawValue>>,
    attempts: Option<Box<RawValue>>,
    /// Of a journal entry's last attempt.
    #[serde(skip)]
    status: Option<u16>,
}

/// Of a journal entry.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Attempt {
    request_headers: Value,
    status: Option<u16>,
    answer: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
struct PostData {
    text: Option<String>,
    encoding: Option<String>,
}

pub(super) fn parse(bytes: &[u8], source: String) -> Result<Capture> {
    match serde_json::from_slice::<Saved>(bytes) {
        Ok(saved) => saved.into_capture(source),
        Err(error) => Err(invalid(&source, format!("it is not a request in JSON: {error}"))),
    }
}

impl Saved {
    /// The request inside `{"request","response"}`, inside `{"delivery"}`, or of a journal entry's last attempt.
    fn unwrapped(mut self) -> Self {
        if self.headers.is_some() {
            return self;
        }
        let inner = self.request.as_ref().or(self.delivery.as_ref());
        if let Some(inner) = inner.and_then(|inner| serde_json::from_str::<Self>(inner.get()).ok()) {
            self = Self { response: self.response, ..inner };
        }
        let attempts = self.attempts.as_ref().and_then(|list| serde_json::from_str::<Vec<Attempt>>(list.get()).ok());
        match attempts.and_then(|mut attempts| attempts.pop()) {
            Some(Attempt { request_headers, status, answer }) => {
                Self { method: Some("POST".into()), headers: Some(request_headers), response: answer, status, ..self }
            }
            None => self,
        }
    }

    fn into_capture(self, source: String) -> Result<Capture> {
        let saved = self.unwrapped();
        let names_scheme = saved.url.as_deref().and_then(Scheme::of).is_some();
        let response = saved.response.as_ref().and_then(|response| response::parse(response, saved.status));
        match saved.into_request() {
            Ok(request) => Ok(Capture { source, request, names_scheme, declared_length: None, response }),
            Err(why) => Err(invalid(&source, why)),
        }
    }

    fn into_request(self) -> Result<Request, &'static str> {
        let headers = self.headers.ok_or("this JSON has no `headers`, so it looks like a body saved alone")?;
        let mut request = Request {
            method: self.method.unwrap_or_default(),
            headers: header_lines(headers).ok_or("`headers` is neither an object of strings nor a list of pairs")?,
            ..Request::default()
        };
        request.set_url(&self.url.unwrap_or_default());
        let decode = |text: String| BASE64_STANDARD.decode(text).map_err(|_| "its encoded body is not base64");
        let body = match (self.body_base64, self.body, self.post_data) {
            (Some(encoded), _, _) => decode(encoded)?,
            (_, Some(Value::String(text)), _) => text.into_bytes(),
            (_, Some(_), _) => return Err("`body` is parsed JSON, and the signed bytes are lost; save it as a string"),
            (_, _, Some(PostData { text: Some(text), encoding })) if encoding.as_deref() == Some("base64") => {
                decode(text)?
            }
            (_, _, post_data) => post_data.and_then(|data| data.text).unwrap_or_default().into_bytes(),
        };
        request.body = body.into();
        Ok(request)
    }
}

fn header_lines(saved: Value) -> Option<Headers> {
    let mut headers = Headers::default();
    let mut add = |name: &str, value: &Value| {
        for line in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
            match line {
                // HTTP/2's pseudo-headers, which browsers list, only repeat the URL.
                _ if name.starts_with(':') => {}
                Value::String(text) => headers.push(name, text.as_str()),
                Value::Number(number) => headers.push(name, number.to_string()),
                _ => return None,
            }
        }
        Some(())
    };
    match &saved {
        Value::Object(fields) => fields.iter().try_for_each(|(name, value)| add(name, value))?,
        Value::Array(pairs) => pairs.iter().try_for_each(|pair| {
            add(pair.get(0).or(pair.get("name"))?.as_str()?, pair.get(1).or(pair.get("value"))?)
        })?,
        _ => return None,
    }
    Some(headers)
}
