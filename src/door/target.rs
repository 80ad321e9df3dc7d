//! A request's target, in the one form that routes, the policy and the origin all see.

use std::borrow::Cow;
use std::fmt;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use url::Url;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Target {
    /// Decoded once, without dot segments and empty ones, its trailing slash kept. With a problem, not decoded.
    pub path: String,
    /// As it was sent. An `authz` door cannot keep the origin from getting it so.
    pub sent_path: String,
    /// Without its `?`, as a URL parser writes it.
    pub query: Option<String>,
    /// Why the path cannot be relayed.
    pub problem: Option<BadPath>,
}

/// Each holds the segment as it was sent.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BadPath {
    Undecodable(String),
    Slash(String),
}

impl Target {
    /// Takes the target of a request line: a path, or an absolute URL.
    pub fn parse(raw: &str) -> Self {
        // After a host, a leading `//` can only be a path.
        let url = match raw.starts_with('/') {
            true => Url::parse(&format!("{BASE}{}", without_drives(raw))),
            false => Url::parse(BASE).and_then(|base| base.join(raw)),
        };
        let sent_path = before_query(raw).0.to_owned();
        let Ok(url) = url else {
            // A receipt shows the path, and withholds the query.
            let path = before_query(raw).0;
            return Self {
                path: path.into(),
                sent_path,
                query: None,
                problem: Some(BadPath::Undecodable(path.into())),
            };
        };
        let query = url.query().filter(|query| !query.is_empty()).map(String::from);
        match normalise(url.path()) {
            Ok(path) => Self { path, sent_path, query, problem: None },
            Err(problem) => Self { path: url.path().into(), sent_path, query, problem: Some(problem) },
        }
    }

    /// The path that was judged, encoded once, as the origin is sent it.
    pub fn relay_path(&self) -> String {
        encode_path(&self.path)
    }
}

pub fn encode_path(path: &str) -> String {
    utf8_percent_encode(path, ENCODED).to_string()
}

fn before_query(raw: &str) -> (&str, &str) {
    raw.split_at(raw.find(['?', '#']).unwrap_or(raw.len()))
}

/// The `url` crate will not step back over `/c:/..`, which it takes for a Windows drive, and Node does.
fn without_drives(raw: &str) -> String {
    let (path, rest) = before_query(raw);
    let segments = path.split_inclusive(['/', '\\']).map(|segment| match segment.as_bytes() {
        [letter, mark @ (b':' | b'|'), _] if segment.ends_with(['/', '\\']) && letter.is_ascii_alphabetic() => {
            format!("{}%{mark:02X}/", char::from(*letter)).into()
        }
        _ => Cow::Borrowed(segment),
    });
    segments.chain([rest.into()]).collect()
}

fn normalise(raw: &str) -> Result<String, BadPath> {
    let mut path = String::with_capacity(raw.len());
    for segment in raw.split('/').filter(|segment| !segment.is_empty()) {
        let is_escape = |rest: &str| rest.get(..2).is_some_and(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
        let decoded = (percent_decode_str(segment).decode_utf8().ok())
            .filter(|_| segment.split('%').skip(1).all(is_escape))
            .ok_or_else(|| BadPath::Undecodable(segment.into()))?;
        if decoded.contains(['/', '\\']) {
            return Err(BadPath::Slash(segment.into()));
        }
        // The URL parser has resolved these, unless the target was a URL such as `a:../b`.
        match &*decoded {
            "." => {}
            ".." => path.truncate(path.rfind('/').unwrap_or(0)),
            name => path.extend(["/", name]),
        }
    }
    if path.is_empty() || raw.ends_with('/') {
        path.push('/');
    }
    Ok(path)
}

impl fmt::Display for BadPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Undecodable(raw) => write!(f, "the path segment \"{raw}\" does not percent-decode"),
            Self::Slash(raw) => write!(f, "the path segment \"{raw}\" decodes to a slash"),
        }
    }
}

const BASE: &str = "http://door";

/// All but what a path may carry as it is.
const ENCODED: &AsciiSet = &{
    let (mut set, mut literal) = (NON_ALPHANUMERIC.remove(b'/'), b"-_.!~*'():@$&+,;=".as_slice());
    while let [byte, rest @ ..] = literal {
        (set, literal) = (set.remove(*byte), rest);
    }
    set
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_path_comes_to_one_form() {
        for (raw, path, relayed) in [
            ("//admin//x/", "/admin/x/", "/admin/x/"),
            ("/a/%2e%2E/%61dmin#top", "/admin", "/admin"),
            ("/a\\b?q=1", "/a/b", "/a/b"),
            ("/%252e%252e/caf%c3%a9 %3F;=", "/%2e%2e/café ?;=", "/%252e%252e/caf%C3%A9%20%3F;="),
            ("http://other.example//x", "/x", "/x"),
            ("/c:/../x", "/x", "/x"),
            ("*", "/*", "/*"),
            ("//", "/", "/"),
        ] {
            let target = Target::parse(raw);
            assert_eq!((&*target.path, &*target.relay_path(), &target.problem), (path, relayed, &None), "{raw}");
        }
    }

    #[test]
    fn a_segment_that_hides_a_slash_or_does_not_decode_is_a_problem() {
        let problem = |raw| Target::parse(raw).problem.unwrap().to_string();
        assert_eq!(problem("/a%2Fb"), "the path segment \"a%2Fb\" decodes to a slash");
        assert!(problem("/a%5cb").ends_with("slash"));
        for raw in ["/%", "/%zz", "/%ff", "/%4"] {
            assert!(problem(raw).ends_with("does not percent-decode"));
            assert_eq!(Target::parse(raw).path, raw);
        }
    }

    proptest::proptest! {
        #[test]
        fn the_origin_is_sent_the_path_that_was_judged(raw in r"(/|\\|\.|%2e|%25|%2f|c:|c\||a|é| |\?){0,12}") {
            let target = Target::parse(&format!("/{raw}"));
            if target.problem.is_none() {
                assert_eq!(Target::parse(&target.relay_path()).path, target.path);
            }
        }
    }
}
