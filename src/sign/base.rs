//! The signature base of RFC 9421 §2.5: the exact text that a message signature signs.

use std::collections::HashSet;
use std::fmt;

use base64::prelude::*;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use sfv::{Dictionary, FieldType, InnerList, Item, List, ListEntry, Parser};

use crate::http::{Headers, Request, Response};

/// The message that a signature is on.
#[derive(Clone, Copy)]
pub enum Message<'a> {
    Request(&'a Request),
    /// With the request that it answers, which `;req` components are read from.
    Response(&'a Response, Option<&'a Request>),
}

/// Why no base can be built.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unbuildable {
    pub component: String,
    pub why: Why,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Why {
    /// The message lacks what the component names.
    Absent,
    NoRequestLine,
    Invalid(&'static str),
}

/// Far more than any signer lists. It keeps the work on a hostile header small.
pub const MAX_COMPONENTS: usize = 64;

/// Builds the base for the components and parameters of one `Signature-Input` member.
pub fn build(message: Message<'_>, input: &InnerList) -> Result<String, Unbuildable> {
    let mut base = String::new();
    let mut seen = HashSet::new();
    for component in &input.items {
        let identifier = component.serialize();
        let refuse = |why| Unbuildable { component: identifier.clone(), why };
        let mut unordered = component.clone();
        unordered.params.sort_keys();
        if !seen.insert(unordered.serialize()) {
            return Err(refuse(Why::Invalid("is listed twice")));
        }
        if seen.len() > MAX_COMPONENTS {
            return Err(refuse(Why::Invalid("is past the limit of 64 components")));
        }
        let value = value(message, component).map_err(refuse)?;
        base.extend([identifier.as_str(), ": ", &value, "\n"]);
    }
    base.push_str("\"@signature-params\": ");
    base.push_str(&canonical(&ListEntry::InnerList(input.clone())));
    Ok(base)
}

/// A member of a list or dictionary, written canonically.
pub fn canonical(member: &ListEntry) -> String {
    vec![member.clone()].serialize().unwrap_or_default()
}

/// The string value of a component's or a signature's parameter.
pub fn string_parameter<'a>(parameters: &'a sfv::Parameters, name: &str) -> Option<&'a str> {
    parameters.get(name)?.as_string().map(sfv::StringRef::as_str)
}

impl<'a> Message<'a> {
    pub fn headers(self) -> &'a Headers {
        match self {
            Self::Request(request) => &request.headers,
            Self::Response(response, _) => &response.headers,
        }
    }
}

impl fmt::Display for Unbuildable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why = match self.why {
            Why::Absent => "is not in the message",
            Why::NoRequestLine => "needs the request line, which the capture lacks",
            Why::Invalid(why) => why,
        };
        write!(f, "the covered component {} {why}", self.component)
    }
}

/// One component's value.
pub fn value(message: Message<'_>, component: &Item) -> Result<String, Why> {
    let name = component.bare_item.as_string().ok_or(Why::Invalid("is not a quoted name"))?.as_str();
    let is_derived = name.starts_with('@');
    for (parameter, value) in &component.params {
        let is_known = match parameter.as_str() {
            "req" => value.as_boolean() == Some(true),
            "sf" | "bs" | "tr" => !is_derived && value.as_boolean() == Some(true),
            "key" => !is_derived && value.as_string().is_some(),
            "name" => name == "@query-param",
            _ => false,
        };
        if !is_known {
            return Err(Why::Invalid("has a parameter that RFC 9421 does not define for it"));
        }
    }
    let message = match (message, component.params.contains_key("req")) {
        (message, false) => message,
        (Message::Response(_, request), true) => Message::Request(request.ok_or(Why::Absent)?),
        (Message::Request(_), true) => return Err(Why::Invalid("has `req`, which is for responses")),
    };
    let value = match message {
        _ if !is_derived => field(message, name, component)?,
        Message::Request(request) => derived(request, name, component)?.into_bytes(),
        Message::Response(response, _) if name == "@status" => response.status.to_string().into_bytes(),
        Message::Response(..) => return Err(Why::Invalid("is not a component of a response")),
    };
    String::from_utf8(value)
        .ok()
        .filter(|text| text.bytes().all(|byte| matches!(byte, b'\t' | b' '..=b'~')))
        .ok_or(Why::Invalid("has a value that is not printable ASCII"))
}

/// RFC 9421 §2.2.
fn derived(request: &Request, name: &str, component: &Item) -> Result<String, Why> {
    let (path, query) = request.path_and_query();
    match name {
        "@authority" => authority(request),
        "@scheme" => Ok(request.scheme.as_str().into()),
        "@method" if request.method.is_empty() => Err(Why::NoRequestLine),
        "@method" => Ok(request.method.clone()),
        "@target-uri" | "@request-target" | "@path" | "@query" | "@query-param" if request.target.is_empty() => {
            Err(Why::NoRequestLine)
        }
        "@target-uri" => {
            let query = query.map(|query| format!("?{query}")).unwrap_or_default();
            // Only @authority drops a default port (RFC 9421 §2.2.2, RFC 9110 §7.1).
            let host = request.host().ok_or(Why::Absent)?.to_ascii_lowercase();
            Ok(format!("{}://{host}{path}{query}", request.scheme.as_str()))
        }
        "@request-target" => Ok(request.target.clone()),
        "@path" => Ok(path.into()),
        "@query" => Ok(format!("?{}", query.unwrap_or_default())),
        "@query-param" => {
            let wanted = string_parameter(&component.params, "name").ok_or(Why::Invalid("has no `name`"))?;
            query_parameter(query.unwrap_or_default(), wanted)
        }
        _ => Err(Why::Invalid("is not a component of a request")),
    }
}

/// RFC 9421 §2.2.3.
pub fn authority(request: &Request) -> Result<String, Why> {
    let host = request.host().ok_or(Why::Absent)?.to_ascii_lowercase();
    Ok(host.strip_suffix(&format!(":{}", request.scheme.default_port())).unwrap_or(&host).into())
}

/// RFC 9421 §2.2.8: decoded as a form, then encoded again with `%20` for a space.
fn query_parameter(query: &str, wanted: &str) -> Result<String, Why> {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'*').remove(b'-').remove(b'.').remove(b'_');
    let encode = |text: &str| utf8_percent_encode(text, ESCAPED).to_string();
    let mut found = url::form_urlencoded::parse(query.as_bytes()).filter(|(name, _)| encode(name) == wanted);
    match (found.next(), found.next()) {
        (Some((_, value)), None) => Ok(encode(&value)),
        (Some(_), Some(_)) => Err(Why::Invalid("names a parameter that occurs twice")),
        (None, _) => Err(Why::Absent),
    }
}

/// RFC 9421 §2.1.
fn field(message: Message<'_>, name: &str, component: &Item) -> Result<Vec<u8>, Why> {
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        return Err(Why::Invalid("is not in lower case"));
    }
    let has = |parameter: &str| component.params.contains_key(parameter);
    let section = match message {
        _ if !has("tr") => message.headers(),
        Message::Request(request) => &request.trailers,
        Message::Response(..) => return Err(Why::Absent),
    };
    let joined = section.joined(name).ok_or(Why::Absent)?;
    let breaks =
        |value: &[u8]| value.trim_ascii().windows(2).any(|pair| pair[0] == b'\n' && !b" \t".contains(&pair[1]));
    if section.iter().any(|(other, value)| other.eq_ignore_ascii_case(name) && breaks(value)) {
        return Err(Why::Invalid("has a line break that is not a fold"));
    }
    if has("bs") {
        if has("sf") || has("key") {
            return Err(Why::Invalid("combines `bs` with `sf` or `key`"));
        }
        let lines: Vec<_> = section.lines(name).map(|line| format!(":{}:", BASE64_STANDARD.encode(line))).collect();
        return Ok(lines.join(", ").into());
    }
    if let Some(key) = string_parameter(&component.params, "key") {
        let members: Dictionary = Parser::new(&joined).parse().map_err(|_| Why::Invalid("is not a dictionary"))?;
        return Ok(canonical(members.get(key).ok_or(Why::Absent)?).into());
    }
    if has("sf") { structured(name, &joined).map(String::into_bytes) } else { Ok(joined) }
}

/// `sf` needs the field's type, so only fields that their specifications define as structured have it.
fn structured(name: &str, value: &[u8]) -> Result<String, Why> {
    fn rewrite<T: FieldType>(value: &[u8]) -> Result<String, Why> {
        let parsed: T = Parser::new(value).parse().map_err(|_| Why::Invalid("is not a valid structured field"))?;
        Ok(parsed.serialize().into().unwrap_or_default())
    }
    match name {
        "client-cert" => rewrite::<Item>(value),
        "signature-agent" if value.starts_with(b"\"") => rewrite::<Item>(value),
        "accept-ch" | "cache-status" | "client-cert-chain" | "proxy-status" => rewrite::<List>(value),
        // `Example-Dict` is the dictionary of the RFCs' own examples.
        "accept-signature"
        | "cdn-cache-control"
        | "content-digest"
        | "example-dict"
        | "priority"
        | "repr-digest"
        | "signature"
        | "signature-agent"
        | "signature-input"
        | "want-content-digest"
        | "want-repr-digest" => rewrite::<Dictionary>(value),
        _ => Err(Why::Invalid("has `sf`, but the field's type is not known")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_line(url: &str, components: &str) -> Result<String, Why> {
        let mut request = Request { method: "GET".into(), ..Request::default() };
        request.set_url(url);
        request.headers = [("Name", "Zoë"), ("Priority", "u=1,  i"), ("Broken", "a\nb")].into_iter().collect();
        let list: List = Parser::new(components).parse().unwrap();
        let ListEntry::InnerList(input) = &list[0] else { panic!("not an inner list") };
        let base = build(Message::Request(&request), input).map_err(|unbuildable| unbuildable.why)?;
        Ok(base.lines().next().unwrap().into())
    }

    #[test]
    fn only_the_default_port_of_the_scheme_is_dropped() {
        for (url, authority) in [
            ("https://H.example:443", "h.example"),
            ("https://h.example:80", "h.example:80"),
            ("http://h.example:8080", "h.example:8080"),
            ("http://[::1]:80", "[::1]"),
        ] {
            assert_eq!(first_line(url, r#"("@authority")"#).unwrap(), format!("\"@authority\": {authority}"));
        }
    }

    #[test]
    fn the_target_uri_keeps_a_default_port_that_was_sent() {
        for url in ["https://h.example:443/a?b", "http://h.example:80/", "https://h.example/"] {
            assert_eq!(first_line(url, r#"("@target-uri")"#).unwrap(), format!("\"@target-uri\": {url}"));
        }
    }

    #[test]
    fn components_that_the_rfc_forbids_give_no_base() {
        for components in [
            r#"("@path" "@path")"#,
            r#"("priority";sf;key="u" "priority";key="u";sf)"#,
            r#"("@signature-params")"#,
            r#"("@status")"#,
            r#"("@path";req)"#,
            r#"("@path";sf)"#,
            r#"("priority";bs;sf)"#,
            r#"("Priority")"#,
            r#"("name")"#,
            r#"("broken")"#,
            r#"("@query-param";name="a")"#,
        ] {
            assert!(matches!(first_line("https://h/?a=1&a=2", components), Err(Why::Invalid(_))), "{components}");
        }
        for components in [r#"("missing")"#, r#"("priority";key="x")"#, r#"("priority";tr)"#] {
            assert_eq!(first_line("https://h/", components), Err(Why::Absent), "{components}");
        }
    }
}
