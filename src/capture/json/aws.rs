//! The events that AWS Lambda is given for an HTTP request.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Object;
use super::plain::{self, Saved};
use crate::capture::{Capture, CaptureFault};

/// Of API Gateway in payload format 1.0 or 2.0, of a function URL, or of a load balancer.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ProxyEvent {
    http_method: Option<String>,
    path: Option<String>,
    raw_path: Option<String>,
    /// Netlify's events have the second name.
    #[serde(alias = "rawQuery")]
    raw_query_string: Option<String>,
    query_string_parameters: Option<Map<String, Value>>,
    multi_value_query_string_parameters: Option<Map<String, Value>>,
    multi_value_headers: Option<Map<String, Value>>,
    cookies: Option<Vec<String>>,
    #[serde(default)]
    request_context: Value,
}

/// Of Lambda@Edge.
#[derive(Deserialize)]
struct EdgeRequest {
    method: Option<String>,
    uri: String,
    querystring: String,
    headers: Value,
    #[serde(default)]
    body: Value,
}

/// RFC 3986 §2.3.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub(super) fn proxy_event(object: &Object) -> Result<Capture, CaptureFault> {
    let event: ProxyEvent = object.parse()?;
    let mut saved: Saved = object.parse()?;
    let context = &event.request_context;
    saved.method = event.http_method.clone().or(context["http"]["method"].as_str().map(Into::into)).or(saved.method);
    let query = event.raw_query_string.clone().unwrap_or_else(|| event.rebuilt_query());
    saved.url = event.path().map(|path| target(path, &query)).or(saved.url);
    // `headers` has only the last line of a repeated header.
    if let Some(all) = event.multi_value_headers.filter(|all| !all.is_empty()) {
        saved.headers = all.into();
    } else if saved.headers.is_null() {
        saved.headers = json!({});
    }

    let mut capture = plain::read(saved)?;
    capture.is_query_rebuilt = event.raw_query_string.is_none() && !query.is_empty();
    let request = &mut capture.request;
    request.authority = request.authority.take().or(context["domainName"].as_str().map(Into::into));
    if let Some(cookies) = event.cookies.filter(|cookies| !cookies.is_empty() && !request.headers.contains("cookie")) {
        request.headers.push("cookie", cookies.join("; "));
    }
    let scheme = request.headers.text("x-forwarded-proto");
    capture.name_scheme(scheme.as_deref());
    Ok(capture)
}

pub(super) fn edge_event(object: &Object) -> Result<Capture, CaptureFault> {
    let EdgeRequest { method, uri, querystring, headers, body } = object.parse()?;
    plain::read(Saved {
        method,
        url: Some(target(&uri, &querystring)),
        headers,
        body: body["data"].clone(),
        is_base64_encoded: (body["encoding"] == "base64").into(),
        body_truncated: body["inputTruncated"].clone(),
        ..Saved::default()
    })
}

impl ProxyEvent {
    /// As the client sent it. A REST API's `path` lacks the stage, which the context's has.
    fn path(&self) -> Option<&str> {
        let path = self.raw_path.as_deref().or(self.path.as_deref())?;
        let whole = self.request_context["path"].as_str();
        let decoded = |text| percent_encoding::percent_decode_str(text).decode_utf8_lossy();
        let has_path = |whole| decoded(whole).trim_end_matches('/').ends_with(decoded(path).trim_end_matches('/'));
        Some(whole.filter(|whole| has_path(*whole)).unwrap_or(path))
    }

    fn rebuilt_query(&self) -> String {
        let parameters = self.multi_value_query_string_parameters.as_ref().or(self.query_string_parameters.as_ref());
        // API Gateway decodes parameters, and a load balancer does not.
        let is_decoded = self.request_context.get("elb").is_none();
        let written =
            |text: &str| if is_decoded { utf8_percent_encode(text, ESCAPED).to_string() } else { text.into() };
        let mut pairs = Vec::new();
        for (name, values) in parameters.into_iter().flatten() {
            for value in values.as_array().map_or(std::slice::from_ref(values), Vec::as_slice) {
                pairs.push(format!("{}={}", written(name), written(value.as_str().unwrap_or_default())));
            }
        }
        pairs.join("&")
    }
}

fn target(path: &str, query: &str) -> String {
    if query.is_empty() { path.into() } else { format!("{path}?{query}") }
}
