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
