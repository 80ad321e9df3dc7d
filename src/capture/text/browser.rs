//! What a browser's developer tools put on the clipboard: Copy as fetch, and the text of the Headers panel.

use super::{COPY_AS_CURL, Requests, lines, starts};
use crate::capture::{Capture, CaptureFault, json, raw};

/// The lines of the panel's General section. Only the first two say anything of the request.
const GENERAL: [&str; 5] = ["Request URL", "Request Method", "Status Code", "Remote Address", "Referrer Policy"];

pub(super) fn is_fetch(file: &[u8]) -> bool {
    starts(file, &[b"fetch(", b"await fetch("])
}

/// `fetch("URL", {…});`, any number of times. Browsers write both arguments as JSON.
pub(super) fn read_fetch(mut rest: &[u8]) -> Result<Requests, CaptureFault> {
    let mut requests = Vec::new();
    while !rest.is_empty() {
        let request = fetch(&mut rest)
            .ok_or(CaptureFault::new("it is JavaScript, and not as Copy as fetch writes it", COPY_AS_CURL))?;
        requests.push(request);
        while let [b';' | b' ' | b'\t' | b'\r' | b'\n', after @ ..] = rest {
            rest = after;
        }
    }
    Ok(requests)
}

fn fetch(rest: &mut &[u8]) -> Option<Result<Capture, CaptureFault>> {
    *rest = rest.strip_prefix(b"await ").unwrap_or(rest).strip_prefix(b"fetch(")?;
    let url: String = argument(rest, b",")?;
    let mut options: serde_json::Map<String, serde_json::Value> = argument(rest, b")")?;
    options.insert("url".into(), url.into());
    options.entry("method").or_insert("GET".into());
    options.entry("headers").or_insert(serde_json::json!({}));
    Some(json::read_plain(serde_json::from_value(options.into()).ok()?))
}

fn argument<T: serde::de::DeserializeOwned>(rest: &mut &[u8], end: &[u8]) -> Option<T> {
    let mut values = serde_json::Deserializer::from_slice(rest).into_iter();
    let value = values.next()?.ok()?;
    *rest = rest[values.byte_offset()..].trim_ascii_start().strip_prefix(end)?;
    Some(value)
}

/// With each name and its value on one line and no titles, a paste is raw HTTP already.
pub(super) fn is_panel(file: &[u8]) -> bool {
    let names = [":authority", ":method", "accept", "content-length", "content-type"];
    let first = super::first_line(file).trim_ascii();
    let first = first.strip_suffix(b":").unwrap_or(first);
    starts(file, &[b"Request URL", b"Request Headers"])
        || first == b"General"
        || names.iter().any(|name| first.eq_ignore_ascii_case(name.as_bytes()))
}

/// Writes the panel as raw HTTP. A body may follow an empty line or its title.
pub(super) fn read_panel(file: &[u8]) -> Result<Requests, CaptureFault> {
    let mut lines = lines(file);
    let mut head = String::new();
    let mut url = None;
    let mut is_response = false;
    let mut has_headers = false;
    let text = |line| String::from_utf8_lossy(<[u8]>::trim_ascii(line));
    while let Some(line) = lines.next().map(text) {
        match &*line {
            "Request Payload" => break,
            "" if has_headers && !is_response => break,
            "" | "General" | "Raw" | "view source" | "View source" => {}
            title if title.starts_with("Response Headers") => is_response = true,
            title if title.starts_with("Request Headers") => is_response = false,
            _ if is_response => {}
            line => {
                let colon = line.char_indices().skip(1).find(|(_, letter)| *letter == ':').map(|(at, _)| at);
                let name = &line[..colon.unwrap_or(line.len())];
                let value = match colon.map_or("", |at| line[at + 1..].trim()) {
                    "" => lines.next().map(text).unwrap_or_default().into_owned(),
                    value => value.into(),
                };
                match GENERAL.iter().position(|known| known.eq_ignore_ascii_case(name)) {
                    Some(0) => url = Some(value),
                    Some(1) => head.push_str(&format!(":method: {value}\n")),
                    Some(_) => {}
                    None => {
                        has_headers = true;
                        if name != ":method" || !head.starts_with(":method:") {
                            head.push_str(&format!("{name}: {value}\n"));
                        }
                    }
                }
            }
        }
    }
    let wire: Vec<u8> = head.bytes().chain([b'\n']).chain(lines.flatten().copied()).collect();
    let unread = |_| {
        CaptureFault::new("it is text from a browser's Headers panel, in a layout that we do not know", COPY_AS_CURL)
    };
    let mut capture = raw::one_request(wire.into()).map_err(unread)?;
    // Without the titles, the response's headers cannot be told from the request's.
    if capture.request.headers.lines("content-type").count() > 1
        || capture.request.headers.contains("date") && capture.request.headers.contains("server")
    {
        return Err(CaptureFault::new("it mixes the response's headers with the request's", COPY_AS_CURL));
    }
    if let Some(url) = url {
        capture.set_url(&url);
    }
    Ok(vec![Ok(capture)])
}
