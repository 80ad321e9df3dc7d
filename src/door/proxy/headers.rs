//! Which headers cross the door, in each direction, and which it adds.

use std::net::IpAddr;

use http::Version;
use http::header::{self, HeaderMap, HeaderName, HeaderValue};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use url::{Position, Url};

use crate::door::arrival::{Arrival, Class};

pub const RECEIPT: HeaderName = HeaderName::from_static("x-agent-custody-receipt");
pub const CLASS: HeaderName = HeaderName::from_static("x-agent-custody-class");
pub const SUBJECT: HeaderName = HeaderName::from_static("x-agent-custody-subject");
pub const LOG_PENDING: HeaderName = HeaderName::from_static("x-agent-custody-log-pending");
const FORWARDED_FOR: HeaderName = HeaderName::from_static("x-forwarded-for");
const FORWARDED_HOST: HeaderName = HeaderName::from_static("x-forwarded-host");
const FORWARDED_PROTO: HeaderName = HeaderName::from_static("x-forwarded-proto");
const REAL_IP: HeaderName = HeaderName::from_static("x-real-ip");

/// How a door rewrites the headers of the requests that it relays.
pub struct Rules {
    pub trusts_proxy: bool,
    pub preserves_host: bool,
    pub challenge: Option<HeaderName>,
    /// `origin.headers` and `origin.headerEnv`.
    pub configured: HeaderMap,
}

/// What the door knows of one request that it relays.
pub struct Passage {
    pub peer: IpAddr,
    /// The receipt's id and the class.
    pub marks: [(HeaderName, HeaderValue); 2],
    /// Only a verified one.
    pub subject: Option<HeaderValue>,
    pub version: Version,
    pub grant_was_in_authorization: bool,
}

/// A verified agent's name. `%`, spaces and what is not ASCII are percent-encoded, so no two names look alike.
pub fn subject(arrival: &Arrival) -> Option<HeaderValue> {
    const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b' ');
    let name = utf8_percent_encode(&arrival.subject, ESCAPED);
    (arrival.class == Class::Verified).then(|| name.to_string().try_into().expect("it is visible ASCII"))
}

pub fn is_websocket(headers: &HeaderMap) -> bool {
    let mut protocols =
        headers.get_all(header::UPGRADE).into_iter().flat_map(|line| line.as_bytes().split(|&it| it == b','));
    protocols.any(|protocol| protocol.trim_ascii().eq_ignore_ascii_case(b"websocket"))
}

pub fn ask_for_websocket(headers: &mut HeaderMap) {
    headers.insert(header::CONNECTION, HeaderValue::from_static("upgrade"));
    headers.insert(header::UPGRADE, HeaderValue::from_static("websocket"));
}

/// RFC 9110 §7.6.3. `version` is that of the message as it came.
fn add_via(headers: &mut HeaderMap, version: Version) {
    let own = if version == Version::HTTP_10 { "1.0 frontdoor" } else { "1.1 frontdoor" };
    let earlier = headers.get_all(header::VIA).iter().map(HeaderValue::as_bytes);
    let chain = Vec::from_iter(earlier.chain([own.as_bytes()])).join(&b", "[..]);
    headers.insert(header::VIA, HeaderValue::from_bytes(&chain).expect("joined values are a value"));
}

impl Rules {
    pub fn toward_origin(&self, sent: &HeaderMap, passage: Passage) -> HeaderMap {
        let options = connection_options(sent);
        let mut relayed = HeaderMap::with_capacity(sent.len() + self.configured.len() + 10);
        for (name, value) in sent {
            let is_consumed = passage.grant_was_in_authorization && name == header::AUTHORIZATION;
            // The origin must not get a second value, which nobody judged.
            let is_repeat = SINGLE.contains(name) && relayed.contains_key(name);
            if !is_consumed && !is_repeat && self.relays(name, &options) {
                relayed.append(name, value.clone());
            }
        }
        let peer = HeaderValue::from_str(&passage.peer.to_string()).expect("an address is ASCII");
        let earlier = relayed.get_all(FORWARDED_FOR).iter().filter(|line| !line.is_empty());
        let chain = Vec::from_iter(earlier.chain([&peer]).map(HeaderValue::as_bytes)).join(&b", "[..]);
        relayed.insert(FORWARDED_FOR, HeaderValue::from_bytes(&chain).expect("joined values are a value"));
        let host = sent.get(header::HOST).cloned().unwrap_or(HeaderValue::from_static(""));
        if self.preserves_host && !host.is_empty() {
            relayed.insert(header::HOST, host.clone());
        }
        for (name, ours) in [(FORWARDED_HOST, host), (FORWARDED_PROTO, HeaderValue::from_static("http"))] {
            if relayed.get(&name).is_none_or(HeaderValue::is_empty) {
                relayed.insert(name, ours);
            }
        }
        if !self.trusts_proxy {
            relayed.insert(REAL_IP, peer);
        }
        relayed.insert(header::ACCEPT_ENCODING, HeaderValue::from_static("identity"));
        add_via(&mut relayed, passage.version);
        relayed.extend(passage.subject.map(|name| (SUBJECT, name)));
        for (name, value) in passage.marks.iter().map(|(name, value)| (name, value)).chain(&self.configured) {
            relayed.insert(name, value.clone());
        }
        relayed
    }

    fn relays(&self, name: &HeaderName, connection_options: &[&[u8]]) -> bool {
        // CGI and its heirs read `_` and `.` as `-`, so `X_Real_IP` would pose as the door's own header.
        if name.as_str().contains(['_', '.']) && self.challenge.as_ref() != Some(name) {
            let twin = name.as_str().replace(['_', '.'], "-");
            if is_custody(&twin)
                || is_forwarding(&twin)
                || JUDGED.contains(&twin.as_str())
                || DIVERTING.contains(&twin.as_str())
                || self.configured.contains_key(twin)
            {
                return false;
            }
        }
        match name.as_str() {
            "host" | "content-length" | "expect" => false,
            _ if self.challenge.as_ref() == Some(name) => false,
            name if is_custody(name) || DIVERTING.contains(&name) => false,
            // Naming these in `Connection` does not remove them: the origin gets what the decision rested on.
            name if is_forwarding(name) => self.trusts_proxy,
            name if JUDGED.contains(&name) => true,
            name => !is_hop_by_hop(name, connection_options),
        }
    }

    /// The origin's headers as the client gets them. `prefix` is the origin's own path.
    pub fn toward_client(&self, answer: &reqwest::Response, is_head: bool, prefix: &str) -> HeaderMap {
        let sent = answer.headers();
        let options = connection_options(sent);
        let mut passed = HeaderMap::with_capacity(sent.len() + 4);
        for (name, value) in sent {
            // An answer to HEAD has no body to take the length from.
            let is_recomputed = name == header::CONTENT_LENGTH && !is_head;
            if !is_recomputed && !is_custody(name.as_str()) && !is_hop_by_hop(name.as_str(), &options) {
                let rewritten =
                    (name == header::LOCATION).then(|| location(value, answer.url(), prefix, self.preserves_host));
                passed.append(name, rewritten.flatten().unwrap_or_else(|| value.clone()));
            }
        }
        add_via(&mut passed, answer.version());
        passed
    }
}

/// A `Location` on the origin's host, as a path on the door. An origin that knows the public host means any other
/// port or scheme that it names.
fn location(value: &HeaderValue, relayed: &Url, prefix: &str, knows_public_host: bool) -> Option<HeaderValue> {
    let is_own =
        |url: &Url| if knows_public_host { url.origin() == relayed.origin() } else { url.host() == relayed.host() };
    let url = relayed.join(&String::from_utf8_lossy(value.as_bytes())).ok().filter(is_own)?;
    let path = url.path().strip_prefix(prefix).filter(|rest| rest.is_empty() || rest.starts_with('/'));
    // A browser would read a second slash as the start of another host.
    let path = path.unwrap_or(url.path()).trim_start_matches(['/', '\\']);
    HeaderValue::from_str(&format!("/{path}{}", &url[Position::AfterPath..])).ok()
}

fn connection_options(headers: &HeaderMap) -> Vec<&[u8]> {
    let lines = headers.get_all(header::CONNECTION).into_iter();
    lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b',')).map(<[u8]>::trim_ascii).collect()
}

/// RFC 9110 §7.6.1.
fn is_hop_by_hop(name: &str, connection_options: &[&[u8]]) -> bool {
    HOP_BY_HOP.contains(&name) || connection_options.iter().any(|option| option.eq_ignore_ascii_case(name.as_bytes()))
}

fn is_custody(name: &str) -> bool {
    name.starts_with("x-agent-custody-")
}

fn is_forwarding(name: &str) -> bool {
    name.starts_with("x-forwarded-") || CLIENT_ADDRESS.contains(&name)
}

const HOP_BY_HOP: [&str; 9] = [
    "connection",
    "keep-alive",
    "proxy-authenticate",
    "proxy-authorization",
    "proxy-connection",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
];
const CLIENT_ADDRESS: [&str; 7] = [
    "forwarded",
    "x-real-ip",
    "true-client-ip",
    "cf-connecting-ip",
    "x-client-ip",
    "x-cluster-client-ip",
    "fastly-client-ip",
];
/// Some frameworks serve the path in the first two in place of the request's, and CGI makes `HTTP_PROXY` of the third.
const DIVERTING: [&str; 3] = ["x-original-url", "x-rewrite-url", "proxy"];
/// Those that the policy reads, apart from `Host`.
const JUDGED: [&str; 3] = ["user-agent", "content-type", "accept"];
/// Of these, only the first line counts.
static SINGLE: [HeaderName; 3] = [header::USER_AGENT, header::CONTENT_TYPE, header::AUTHORIZATION];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_location_on_the_origins_host_becomes_a_path_on_the_door() {
        let relayed = Url::parse("http://origin.test:3000/app/orders/1").unwrap();
        for (sent, expected) in [
            ("http://origin.test:3000/app/login?next=%2F#top", Some("/login?next=%2F#top")),
            ("https://ORIGIN.test/app", Some("/")),
            ("/application", Some("/application")),
            ("2", Some("/orders/2")),
            ("/app//elsewhere.test/x", Some("/elsewhere.test/x")),
            ("other://origin.test/\\elsewhere.test", Some("/elsewhere.test")),
            ("//elsewhere.test/app/x", None),
            ("http://origin.test.elsewhere.test/", None),
            ("mailto:a@origin.test", None),
        ] {
            let rewritten = location(&HeaderValue::from_static(sent), &relayed, "/app", false);
            assert_eq!(rewritten.as_ref().map(|value| value.to_str().unwrap()), expected, "{sent}");
        }
    }
}
