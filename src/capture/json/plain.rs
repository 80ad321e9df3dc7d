//! `{"method","url","headers","body"}`, HAR's request, and journal entries. The other forms are turned into the first.

use base64::prelude::*;
use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Object, response};
use crate::capture::gaps::GIVE_BODY;
use crate::capture::{Capture, CaptureFault, Held};
use crate::http::Headers;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Saved {
    pub(super) method: Option<String>,
    pub url: Option<String>,
    pub(super) headers: Value,
    pub(super) body: Value,
    #[serde(alias = "body_base64")]
    pub(super) body_base64: Option<String>,
    #[serde(alias = "raw_body")]
    pub(super) raw_body: Value,
    #[serde(alias = "is_base64_encoded")]
    pub(super) is_base64_encoded: Value,
    #[serde(alias = "body_truncated", alias = "truncated")]
    pub(super) body_truncated: Value,
    pub(super) body_size: Value,
    pub(super) post_data: Option<PostData>,
}

#[derive(Deserialize)]
pub(super) struct PostData {
    text: Option<String>,
    encoding: Option<String>,
    #[serde(default)]
    params: Option<Vec<IgnoredAny>>,
}

#[derive(Deserialize)]
struct JournalEntry {
    attempts: Vec<Attempt>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Attempt {
    request_headers: Value,
    status: Option<u16>,
    answer: Option<Box<RawValue>>,
}

/// Keys that never hold a body. `postData` is read.
const NOT_BODIES: [&str; 12] = [
    "method",
    "url",
    "headers",
    "body",
    "response",
    "postData",
    "bodySize",
    "headersSize",
    "httpVersion",
    "cookies",
    "queryString",
    "comment",
];
const MAX_NAMED_KEYS: usize = 8;
const MAX_KEY_CHARS: usize = 40;

/// A request of our own form, of HAR, or of a log.
pub(super) fn request(object: &Object) -> Result<Capture, CaptureFault> {
    let mut capture = read(object.parse()?)?;
    let is_signed = capture.request.headers.iter().any(|(name, _)| name.to_lowercase().contains("signature"));
    if capture.request.method.is_empty() && !is_signed && (object.has(&["statusCode"]) || object.has(&["status"])) {
        return Err("it holds a response, not a request".into());
    }
    if let (Held::Unsaid, Some(keys)) = (&capture.held, unread_keys(&object.members)) {
        capture.held = Held::Beside(keys);
    }
    Ok(capture)
}

/// The last attempt's request.
pub(super) fn journal_entry(object: &Object) -> Result<Capture, CaptureFault> {
    let last = object.parse::<JournalEntry>()?.attempts.pop().ok_or("it is a journal entry with no attempt")?;
    let capture = read(Saved { method: Some("POST".into()), headers: last.request_headers, ..object.parse()? })?;
    Ok(Capture { response: last.answer.and_then(|answer| response::parse(&answer, last.status)), ..capture })
}

pub fn read(mut saved: Saved) -> Result<Capture, CaptureFault> {
    let mut capture = Capture::default();
    capture.request.method = saved.method.take().unwrap_or_default();
    capture.set_url(saved.url.as_deref().unwrap_or_default());
    let headers =
        header_lines(&saved.headers).ok_or("`headers` is neither an object of strings nor a list of pairs")?;
    capture.set_headers(headers);

    let headers = &capture.request.headers;
    // A tool's own count may include the chunks' framing.
    let size = saved.body_size.as_u64().filter(|_| !headers.contains("transfer-encoding"));
    let declared = crate::capture::gaps::content_length(headers).or(size.and_then(|size| size.try_into().ok()));
    match saved.into_body()? {
        Ok(body) => capture.request.body = body.into(),
        Err(held) => capture.held = held,
    }
    capture.declared_length = declared.filter(|declared| *declared != capture.request.body.len());
    Ok(capture)
}

impl Saved {
    /// The body, or what the capture has in its place.
    fn into_body(self) -> Result<Result<Vec<u8>, Held>, CaptureFault> {
        let lost = |why, fix| Ok(Err(Held::Lost(CaptureFault::new(why, fix))));
        if self.body_truncated == true {
            return lost("the tool says that it cut the body short", GIVE_BODY);
        }
        let body = if self.raw_body.is_null() { self.body } else { self.raw_body };
        let (text, is_base64) = match (self.body_base64, body, self.post_data) {
            (Some(encoded), ..) => (encoded, true),
            (_, Value::String(text), _) => (text, self.is_base64_encoded == true),
            (_, Value::Null, Some(PostData { params: Some(params), text, .. }))
                if !params.is_empty() && text.as_ref().is_none_or(String::is_empty) =>
            {
                return lost("the HAR file has the form's fields, and not the body's bytes", GIVE_BODY);
            }
            (_, Value::Null, Some(PostData { text: Some(text), encoding, .. })) => {
                (text, encoding.as_deref() == Some("base64"))
            }
            (_, Value::Null, _) => return Ok(Err(Held::Unsaid)),
            (_, parsed, _) => {
                let fix = "save the body as a string before anything parses it, or give its bytes with --body FILE";
                return node_buffer(&parsed).map_or_else(
                    || lost("`body` is parsed JSON, and the signed bytes are lost", fix),
                    |bytes| Ok(Ok(bytes)),
                );
            }
        };
        Ok(Ok(if is_base64 { decode(&text)? } else { text.into_bytes() }))
    }
}

pub(super) fn decode(text: &str) -> Result<Vec<u8>, CaptureFault> {
    let fix = "it may be cut short; save or copy the whole of it again";
    BASE64_STANDARD.decode(text).map_err(|_| CaptureFault::new("its encoded body is not base64", fix))
}

/// What `JSON.stringify` makes of a `Buffer`.
fn node_buffer(body: &Value) -> Option<Vec<u8>> {
    (body["type"] == "Buffer").then(|| Vec::deserialize(&body["data"]).ok())?
}

fn unread_keys(members: &IndexMap<String, &RawValue>) -> Option<String> {
    let unread = members
        .iter()
        .filter(|(key, value)| !NOT_BODIES.contains(&key.as_str()) && value.get().starts_with(['"', '{', '[']));
    // The largest are the likeliest to hold the body.
    let mut unread: Vec<_> = unread.collect();
    unread.sort_by_key(|(_, value)| std::cmp::Reverse(value.get().len()));
    let named: Vec<_> = unread.iter().take(MAX_NAMED_KEYS).map(|(key, _)| format!("`{key:.MAX_KEY_CHARS$}`")).collect();
    (!named.is_empty()).then(|| named.join(", "))
}

fn header_lines(saved: &Value) -> Option<Headers> {
    let mut headers = Headers::default();
    let mut add = |name: &str, value: &Value| {
        for line in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
            // CloudFront has `{"key","value"}` for each line.
            match line.get("value").unwrap_or(line) {
                Value::String(text) => headers.push(name, text.as_str()),
                Value::Number(number) => headers.push(name, number.to_string()),
                Value::Null => {}
                _ => return None,
            }
        }
        Some(())
    };
    match saved {
        Value::Object(fields) => fields.iter().try_for_each(|(name, value)| add(name, value))?,
        Value::Array(pairs) => pairs.iter().try_for_each(|pair| {
            let name = pair.get(0).or(pair.get("name")).or(pair.get("key"))?;
            add(name.as_str()?, pair.get(1).or(pair.get("value"))?)
        })?,
        _ => return None,
    }
    Some(headers)
}
