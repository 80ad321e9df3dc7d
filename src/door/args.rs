//! The arguments of a request: what a receipt records of it, and what a policy reads as `context.args`.

use std::fmt;

use http::HeaderMap;
use indexmap::IndexMap;
use sha2::{Digest, Sha256};

use super::arrival::Arrival;
use super::json::{Json, Object, ParseError, object};
use super::target::Target;

#[derive(Debug, Clone)]
pub struct Args {
    /// As sent: nulls and fractions are still in it.
    pub json: Json,
    /// Why a body that was sent is not in `json`.
    pub hidden_body: Option<Hidden>,
}

#[derive(Debug, Clone, Copy)]
pub enum Body<'a> {
    Whole(&'a [u8]),
    /// The bytes that had come when the door stopped waiting for the rest.
    Partial(&'a [u8]),
    /// Reading stopped after this many bytes, past `maxBodyBytes`.
    Oversized(u64),
    /// The door is an `authz` one, or the route streams.
    Unseen,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hidden {
    ContentType,
    TooLarge,
    NotJson,
    Partial,
    /// The origin may read it all the same, so the request is denied.
    TooDeep,
}

/// The members that come from the body.
pub const OF_THE_BODY: [&str; 4] = ["body", "bodyBytes", "bodyDigest", "bodyOversized"];
/// The only headers that a policy sees.
pub const HEADERS: [&str; 4] = ["user-agent", "content-type", "accept", "host"];
/// A larger body is no part of the decision that a receipt records.
pub const MAX_JSON_BYTES: usize = 64 * 1024;

impl Args {
    pub fn new(method: &str, target: &Target, headers: &HeaderMap, body: Body) -> Self {
        let headers: Object = HEADERS.iter().filter_map(|name| Some((*name, header(headers, name)?))).collect();
        let content_type = headers.get("content-type").and_then(Json::as_str).unwrap_or_default();
        let parsed = match body {
            Body::Whole([]) | Body::Unseen => Ok(None),
            Body::Whole(bytes) => parse(content_type, bytes).map(Some),
            Body::Partial(_) => Err(Hidden::Partial),
            Body::Oversized(_) => Err(Hidden::TooLarge),
        };
        let hidden_body = parsed.as_ref().err().copied();
        let mut json = object! {"method": method, "path": &target.path, "query": query(target), "headers": headers}
            .with("body", parsed.ok().flatten());
        match body {
            Body::Whole(bytes) | Body::Partial(bytes) => {
                json.set("bodyBytes", bytes.len());
                json.set("bodyDigest", hex::encode(Sha256::digest(bytes)));
            }
            Body::Oversized(read) => {
                json.set("bodyBytes", read);
                json.set("bodyOversized", true);
            }
            Body::Unseen => {}
        }
        Self { json, hidden_body }
    }

    /// As if the request had this arrival's method and path, and this query and body.
    pub fn read_as(&self, arrival: &Arrival, query: Option<Json>, body: Option<Json>) -> Self {
        let members = self.json.as_object().into_iter().flat_map(Object::iter);
        let kept = members.filter(|(name, _)| !matches!(name.as_str(), Some("body" | "query")));
        let json = Json::Object(kept.map(|(name, value)| (name.clone(), value.clone())).collect())
            .with("method", Some(&arrival.method))
            .with("path", Some(&arrival.path))
            .with("query", query)
            .with("body", body);
        Self { json, hidden_body: None }
    }
}

impl Hidden {
    /// For the reason of a refusal.
    pub fn unread(self) -> String {
        format!("the policy did not see the body, as {self}")
    }
}

impl fmt::Display for Hidden {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ContentType => f.write_str("its Content-Type does not start with application/json"),
            Self::TooLarge => write!(f, "it is larger than {MAX_JSON_BYTES} bytes, or than maxBodyBytes"),
            Self::NotJson => f.write_str("it does not parse as JSON"),
            Self::Partial => f.write_str("it had not arrived whole"),
            Self::TooDeep => f.write_str("it is nested too deeply"),
        }
    }
}

/// As Node gives it: a byte is a character, and of repeated lines only `accept`'s are joined.
fn header(headers: &HeaderMap, name: &str) -> Option<String> {
    let mut lines = headers.get_all(name).iter().map(|line| line.as_bytes().iter().map(|&byte| char::from(byte)));
    let mut value: String = lines.next()?.collect();
    for line in lines.filter(|_| name == "accept") {
        value.extend(", ".chars().chain(line));
    }
    Some(value)
}

/// A name that is sent once has a string, and one that is repeated an array.
fn query(target: &Target) -> Object {
    let mut values: IndexMap<_, Vec<Json>> = IndexMap::new();
    for (name, value) in url::form_urlencoded::parse(target.query.as_deref().unwrap_or_default().as_bytes()) {
        values.entry(name).or_default().push(value.into_owned().into());
    }
    let one_or_all = |values: Vec<Json>| <[Json; 1]>::try_from(values).map_or_else(Json::Array, |[only]| only);
    values.into_iter().map(|(name, values)| (name.into_owned(), one_or_all(values))).collect()
}

fn parse(content_type: &str, bytes: &[u8]) -> Result<Json, Hidden> {
    if !is_json(content_type) {
        return Err(Hidden::ContentType);
    }
    if bytes.len() > MAX_JSON_BYTES {
        return Err(Hidden::TooLarge);
    }
    Json::parse(bytes).map_err(|error| if error == ParseError::TooDeep { Hidden::TooDeep } else { Hidden::NotJson })
}

/// `application/json-patch+json` counts, and `application/vnd.api+json` does not.
pub fn is_json(content_type: &str) -> bool {
    const JSON: &str = "application/json";
    content_type.split_at_checked(JSON.len()).is_some_and(|(start, rest)| {
        start.eq_ignore_ascii_case(JSON) && !rest.starts_with(|next: char| next.is_ascii_alphanumeric() || next == '_')
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn args(target: &str, headers: &[(&'static str, &str)], body: &[u8]) -> Args {
        let line = |(name, value): &(&str, &str)| (name.parse().unwrap(), value.as_bytes().try_into().unwrap());
        let headers = headers.iter().map(line).collect();
        Args::new("POST", &Target::parse(target), &headers, Body::Whole(body))
    }

    #[test]
    fn a_query_is_decoded_as_a_form_and_a_repeated_name_is_an_array() {
        let query = args("/?a=1&a=2&b&c=x+y%zz&__proto__=p", &[], b"").json["query"].canonical();
        assert_eq!(query, r#"{"__proto__":"p","a":["1","2"],"b":"","c":"x y%zz"}"#);
    }

    #[test]
    fn only_four_headers_are_shown() {
        let sent = [("accept", "a"), ("accept", "b"), ("user-agent", "é"), ("user-agent", "second"), ("cookie", "c")];
        assert_eq!(args("/", &sent, b"").json["headers"].canonical(), r#"{"accept":"a, b","user-agent":"Ã©"}"#);
    }

    #[test]
    fn a_body_is_shown_only_when_it_is_small_json_of_a_json_type() {
        let padded = |size: usize| format!("1{}", " ".repeat(size - 1));
        let hidden = |kind, body: &[u8]| {
            let args = args("/", &[("content-type", kind)], body);
            assert_eq!(args.json.get("body").is_none(), args.hidden_body.is_some());
            args.hidden_body
        };
        assert_eq!(hidden("Application/JSON; charset=utf-8", padded(MAX_JSON_BYTES).as_bytes()), None);
        assert_eq!(hidden("application/json", padded(MAX_JSON_BYTES + 1).as_bytes()), Some(Hidden::TooLarge));
        assert_eq!(hidden("application/json-patch+json", b"[]"), None);
        assert_eq!(hidden("application/jsonl", b"{}"), Some(Hidden::ContentType));
        assert_eq!(hidden("application/vnd.api+json", b"{}"), Some(Hidden::ContentType));
        assert_eq!(hidden("application/json", b"{"), Some(Hidden::NotJson));
    }
}
