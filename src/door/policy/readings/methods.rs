//! The methods that an origin may take a request for.

use http::HeaderMap;

use super::content::Content;
use super::values::{Reading, plain};
use crate::door::arrival::Arrival;
use crate::door::config::Config;
use crate::door::json::Json;
use crate::door::policy::Policy;
use crate::door::routes::Method;
use crate::door::target::Target;

/// An origin answers TRACE with the request's headers, and the door's credentials are among them.
pub const NEVER_RELAYED: [&str; 3] = ["CONNECT", "TRACE", "TRACK"];
const OVERRIDE_HEADERS: [&str; 3] = ["x-http-method-override", "x-http-method", "x-method-override"];
/// Beyond those of a route. Frameworks pass over a word that is no method.
const RARE: [&str; 13] = [
    "CONNECT",
    "TRACE",
    "TRACK",
    "COPY",
    "LINK",
    "LOCK",
    "MKCOL",
    "MOVE",
    "PROPFIND",
    "PROPPATCH",
    "PURGE",
    "UNLINK",
    "UNLOCK",
];

/// The request's own comes first.
pub fn all(
    config: &Config,
    policy: &Policy,
    arrival: &Arrival,
    target: &Target,
    headers: &HeaderMap,
    query: &Json,
    content: &Content,
) -> Vec<Reading<String>> {
    let mut methods = vec![plain(arrival.method.clone())];
    let mut add = |named: &str, place: &str| {
        let known = Method::ALL.map(Method::as_str).into_iter().chain(RARE);
        for method in known.filter(|method| named.split(',').any(|word| word.trim().to_uppercase() == *method)) {
            if methods.iter().all(|earlier| earlier.value != method) {
                methods.push(Reading {
                    value: method.into(),
                    why: vec![format!("{place} makes it {method} to some origins")],
                });
            }
        }
    };
    for (name, value) in headers {
        // CGI and its heirs read `_` and `.` as `-`.
        let is_same = |known: &&str| name.as_str().split(['-', '_', '.']).eq(known.split('-'));
        if let Some(known) = OVERRIDE_HEADERS.into_iter().find(is_same) {
            add(&String::from_utf8_lossy(value.as_bytes()), &format!("the header {known}"));
        }
    }
    overrides(query).for_each(|named| add(named, "`_method` in the query"));
    if content.may_name_a_method() {
        content.sources().iter().flat_map(|it| overrides(it.json)).for_each(|it| add(it, "`_method` in the body"));
        if content.is_opaque_form() {
            add("PUT,PATCH,DELETE,GET", "a form that the door cannot read may hold a `_method` that");
        }
    }
    // A handler for GET answers HEAD too, unless the operator has set HEAD apart.
    if arrival.method == "HEAD" {
        let is_listed = config.route("HEAD", target).is_some_and(|route| route.methods.is_some());
        let reads = policy.reads(&arrival.route);
        let compared =
            [&["args", "method"][..], &["facts", "arrival", "method"]].into_iter().filter_map(|it| reads.at(it));
        if !is_listed && !compared.flat_map(|it| &it.uses.patterns).any(|pattern| *pattern == ["HEAD"]) {
            add("GET", "being HEAD");
        }
    }
    methods
}

fn overrides(fields: &Json) -> impl Iterator<Item = &str> {
    let members = fields.as_object().into_iter().flat_map(|members| members.iter());
    let named = members.filter(|(name, _)| name.as_str().is_some_and(|name| name.eq_ignore_ascii_case("_method")));
    named.flat_map(|(_, value)| value.as_array().unwrap_or(std::slice::from_ref(value))).filter_map(Json::as_str)
}

/// What a `_method` in a body that the door does not see may make of a POST.
pub fn in_unseen_body() -> impl Iterator<Item = Reading<String>> {
    ["PUT", "PATCH", "DELETE", "GET"].into_iter().map(|method| Reading {
        value: method.into(),
        why: vec![format!(
            "a body that the door does not see may hold a `_method` that makes it {method} to some origins"
        )],
    })
}

/// Looks for a field named `_method` in a body that passes by in pieces.
pub struct OverrideWatch {
    /// The end of what has passed. The name, with every letter escaped, fits in it.
    tail: Vec<u8>,
}

impl Default for OverrideWatch {
    fn default() -> Self {
        Self { tail: b"&".into() }
    }
}

impl OverrideWatch {
    /// Whether the name ends in this piece, which must then not go on.
    pub fn finds(&mut self, piece: &[u8]) -> bool {
        const KEPT: usize = 64;
        self.tail.extend_from_slice(piece);
        let mut rest = &self.tail[..];
        // The last eight letters that were read, the newest lowest.
        let mut letters = u64::MAX;
        while let [first, after @ ..] = rest {
            let escape = match rest {
                [b'%', high, low, after @ ..] | [b'\\', b'u', b'0', b'0', high, low, after @ ..] => {
                    hex::FromHex::from_hex([*high, *low]).ok().map(|[byte]: [u8; 1]| (byte, after))
                }
                _ => None,
            };
            let letter;
            (letter, rest) = escape.unwrap_or((*first, after));
            if letter == b'\\' {
                continue;
            }
            letters = letters << 8 | u64::from(letter.to_ascii_lowercase());
            // PHP reads a dot in a name as an underscore.
            if letter | 0x20 == b'd'
                && let [before, b'_' | b'.', b'm', b'e', b't', b'h', b'o', b'd'] = letters.to_be_bytes()
                && b"&;=:'\"[ +\t\n".contains(&before)
            {
                return true;
            }
        }
        self.tail.drain(..self.tail.len().saturating_sub(KEPT));
        false
    }
}
