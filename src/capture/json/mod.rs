//! Requests saved as JSON: alone, in a list, or one a line. [`FORMS`] says which reader takes each.

mod aws;
mod inspectors;
mod plain;
mod response;

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;

use base64::prelude::*;
use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::{BATCH_REQUESTS, Batches, Capture, CaptureFault, Found, MAX_BYTES, invalid};
use crate::error::Result;
use crate::files::{self, MB};
use crate::http::Request;
pub(super) use plain::read as read_plain;

/// An object, with its members left unparsed.
struct Object<'a> {
    text: &'a str,
    members: IndexMap<String, &'a RawValue>,
}

struct Form {
    /// An object is of this form if it has all the keys of any one set.
    keys: &'static [&'static [&'static str]],
    read: fn(&Object) -> Result<Capture, CaptureFault>,
}

/// The first that fits is taken.
const FORMS: &[Form] = &[
    Form {
        keys: &[&["httpMethod"], &["rawPath"], &["multiValueHeaders"], &["requestContext", "routeKey"]],
        read: aws::proxy_event,
    },
    Form { keys: &[&["uri", "querystring", "headers"]], read: aws::edge_event },
    Form { keys: &[&["proto", "uri", "headers"], &["method", "uri", "raw"]], read: inspectors::ngrok },
    Form {
        keys: &[&["token_id", "headers", "content"], &["uuid", "headers", "content"]],
        read: inspectors::webhook_site,
    },
    Form { keys: &[&["headers"]], read: plain::request },
    Form { keys: &[&["attempts", "body"], &["attempts", "bodyBase64"]], read: plain::journal_entry },
];

/// Well-known files that we do not read: their keys, what they are, and how to get one that we read.
const OTHERS: &[(&[&str], &str, &str)] = &[
    (&["info", "item"], "a Postman collection", "in Postman, open the request's code snippet and save it as cURL"),
    (&["__export_format"], "an Insomnia export", "in Insomnia, export as HAR or use Copy as cURL"),
    (&["constants", "events"], "a Chrome network log", "save a HAR file from the developer tools' Network panel"),
    (
        &["_source"],
        "a Wireshark or Elasticsearch export",
        "save the request as raw HTTP; in Wireshark, Follow > HTTP Stream",
    ),
    (&["logEvents"], "a CloudWatch Logs export", "take the events out with `jq -r '.logEvents[].message'`"),
    (
        &["events", "nextForwardToken"],
        "a CloudWatch Logs export",
        "take the events out with `jq -r '.events[].message'`",
    ),
    (&["protocolVersion", "times"], "a Charles session", "in Charles, export the session as HAR"),
    (&["keys"], "a key set", "give keys with --keys, and the saved request as the argument"),
];

/// Where tools keep a list of requests, and what they call one.
const LISTS: &[(&[&str], &str)] =
    &[(&["log", "entries"], "entry"), (&["requests"], "request"), (&["data"], "request"), (&["Records"], "record")];

/// Where tools and loggers keep the request, beside other things.
const WRAPPERS: &[&str] = &["request", "delivery", "req", "event", "cf"];
const MAX_WRAPPERS: usize = 2;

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
    std::str::from_utf8(line).is_ok_and(holds_request)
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

/// One value, or several in a row as `jq` prints them.
pub(super) fn document(bytes: &[u8], file: &str) -> Result<Vec<Result<Capture>>> {
    let values = serde_json::Deserializer::from_slice(bytes).into_iter().collect::<Result<Vec<&RawValue>, _>>();
    let values = values.map_err(|error| invalid(file, not_json(&error)))?;
    let (items, noun) = match values[..] {
        [only] => match list(only) {
            Some(list) => list,
            None => return Ok(vec![parse(only.get().as_bytes(), file.into())]),
        },
        _ => {
            (values.iter().flat_map(|value| list(value).map_or(vec![*value], |(items, _)| items)).collect(), "request")
        }
    };
    if items.is_empty() {
        let fix = "send the request again while the tool is recording, and export it again";
        return Err(CaptureFault::new("its list of requests has no entries", fix).of(file));
    }
    let read = |(item, number): (&RawValue, usize)| parse(item.get().as_bytes(), format!("{file}, {noun} {number}"));
    Ok(items.into_iter().zip(1..).map(read).collect())
}

pub(super) fn parse(bytes: &[u8], source: String) -> Result<Capture> {
    match read_request(bytes) {
        Ok(capture) => Ok(Capture { source, ..capture }),
        Err(flaw) => Err(flaw.of(&source)),
    }
}

pub(super) fn read_request(bytes: &[u8]) -> Result<Capture, CaptureFault> {
    let text = std::str::from_utf8(bytes).map_err(|error| format!("it is not a request in JSON: {error}"))?;
    let outer = Object::new(text).map_err(|error| format!("it is not a request in JSON: {error}"))?;
    let mut capture =
        outer.with_request(MAX_WRAPPERS, &|object, form| (form.read)(object)).ok_or_else(|| outer.unknown())??;
    if capture.response.is_none() {
        capture.response = outer.members.get("response").and_then(|saved| response::parse(saved, None));
    }
    Ok(capture)
}

fn holds_request(text: &str) -> bool {
    Object::new(text).is_ok_and(|object| object.with_request(MAX_WRAPPERS, &|_, _| ()).is_some())
}

fn list(value: &RawValue) -> Option<(Vec<&RawValue>, &'static str)> {
    let Ok(object) = Object::new(value.get()) else {
        return Some((serde_json::from_str(value.get()).ok()?, "request"));
    };
    // A request's own members are its data, whatever they hold.
    if object.form().is_some() {
        return None;
    }
    LISTS.iter().find_map(|(path, noun)| {
        let first = *object.members.get(path[0])?;
        let found =
            path[1..].iter().try_fold(first, |at, key| Object::new(at.get()).ok()?.members.get(*key).copied())?;
        let items: Vec<&RawValue> = serde_json::from_str(found.get()).ok()?;
        (items.is_empty() || items.iter().any(|item| holds_request(item.get()))).then_some((items, *noun))
    })
}

fn not_json(error: &serde_json::Error) -> CaptureFault {
    let fix = match error.is_eof() {
        true => "it is cut short; save or copy the whole of it again",
        false => "save it as JSON, with JSON.stringify or json.dumps: what console.log and print show is not JSON",
    };
    CaptureFault::new(format!("it is not valid JSON: {error}"), fix)
}

/// The last line of `webhook replay -o json`, whose other lines are deliveries.
fn is_replay_summary(line: &[u8]) -> bool {
    line.starts_with(br#"{"summary":{"replayed":"#)
}

impl<'a> Object<'a> {
    fn new(text: &'a str) -> serde_json::Result<Self> {
        Ok(Self { text, members: serde_json::from_str(text)? })
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T, CaptureFault> {
        serde_json::from_str(self.text).map_err(|error| format!("it is not a request in JSON: {error}").into())
    }

    fn has(&self, keys: &[&str]) -> bool {
        keys.iter().all(|key| self.members.contains_key(*key))
    }

    fn form(&self) -> Option<&'static Form> {
        FORMS.iter().find(|form| form.keys.iter().any(|keys| self.has(keys)))
    }

    /// Calls `take` with this object, or the one that it wraps, if that is of a known form.
    fn with_request<T>(&self, depth: usize, take: &impl Fn(&Object, &Form) -> T) -> Option<T> {
        if let Some(form) = self.form() {
            return Some(take(self, form));
        }
        let depth = depth.checked_sub(1)?;
        WRAPPERS.iter().find_map(|key| Object::new(self.members.get(*key)?.get()).ok()?.with_request(depth, take))
    }

    fn unknown(&self) -> CaptureFault {
        match OTHERS.iter().find(|(keys, ..)| self.has(keys)) {
            Some((_, name, fix)) => CaptureFault::new(format!("it is {name}"), fix),
            None => CaptureFault::new(
                "this JSON has no `headers`, so it is a body saved alone or of a form that we do not know",
                r#"give a body with --body and its headers with -H; or save HAR, a curl command, or {"method","url","headers","body"}"#,
            ),
        }
    }
}
