//! How an endpoint's answer compares with the one that it gave before.

pub mod difference;
pub mod path_pattern;

use serde_json::Value;

use super::delivery::journal::Body;
use difference::{Difference, Path};
use path_pattern::PathPattern;

#[derive(Debug)]
pub struct Comparison {
    /// The HTTP status then and now, if they differ. No pattern hides it.
    pub statuses: Option<[u16; 2]>,
    /// In the body.
    pub differences: Vec<Difference>,
    /// The differences that a pattern covers.
    pub ignored: Vec<Difference>,
}

impl Comparison {
    /// Each answer is a status and a body. Bodies are compared as JSON if both are, and otherwise byte for byte.
    pub fn new(was: (u16, &Body), now: (u16, &Body), ignore: &[PathPattern]) -> Self {
        let all = match was.1.json().zip(now.1.json()) {
            Some((was, now)) => difference::between(&was, &now),
            None if was.1 == now.1 => Vec::new(),
            None => vec![Difference { path: Path::default(), was: Some(as_text(was.1)), now: Some(as_text(now.1)) }],
        };
        let (ignored, differences) =
            all.into_iter().partition(|difference| ignore.iter().any(|pattern| pattern.covers(&difference.path)));
        Self { statuses: (was.0 != now.0).then_some([was.0, now.0]), differences, ignored }
    }

    pub fn is_same(&self) -> bool {
        self.statuses.is_none() && self.differences.is_empty()
    }

    /// What was ignored although it is more than a new reference or time.
    pub fn ignored_losses(&self) -> impl Iterator<Item = &Difference> {
        self.ignored.iter().filter(|difference| difference.is_loss())
    }
}

fn as_text(body: &Body) -> Value {
    match body {
        Body::Text(text) => text.as_str().into(),
        Body::Base64(_) => body.bytes().escape_ascii().to_string().into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_pattern_hides_the_http_status_or_a_body_that_is_not_json() {
        let ignore = ["status".parse().unwrap()];
        let compare =
            |was: &[u8], status, now: &[u8]| Comparison::new((200, &was.into()), (status, &now.into()), &ignore);
        assert!(compare(br#"{"status":1}"#, 200, br#"{"status":2}"#).is_same());
        assert_eq!(compare(b"{}", 201, b"{}").statuses, Some([200, 201]));
        assert!(compare(b"ok", 200, b"ok").is_same());
        for (was, now) in [(&b"ok"[..], &b"ok\n"[..]), (b"ok", b"\"ok\""), (b"\xff", b"\xfe"), (b"", b"null")] {
            let [difference] = compare(was, 200, now).differences.try_into().unwrap();
            assert_ne!(difference.was, difference.now);
        }
    }
}
