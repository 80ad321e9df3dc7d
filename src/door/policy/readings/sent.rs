//! What an `authz` door must allow for, because the proxy relays the request as it was sent.

use http::HeaderMap;
use percent_encoding::percent_decode_str;

use super::paths::resolve;
use super::values::Reading;
use crate::door::policy::Reads;
use crate::door::target::Target;

/// Some frameworks serve the path in these, in place of the request's.
const DIVERTING: [&str; 2] = ["x-original-url", "x-rewrite-url"];
const IDENTITY: [&str; 3] = ["x-agent-custody-subject", "x-agent-custody-class", "x-agent-custody-receipt"];

/// The paths that an origin may find where the door would have sent it one.
pub fn paths(target: &Target, headers: &HeaderMap) -> Vec<Reading<String>> {
    let decoded = percent_decode_str(&target.sent_path).decode_utf8_lossy().into_owned();
    let mut found = vec![("resolve no `..`, `//` or `\\` in a path", decoded.clone())];
    found.push(("merge a path's slashes before they resolve `..`", resolve(&decoded).0));
    let escaped = keeping_needless_escapes(&target.sent_path);
    found.push(("route on a path's escapes as they are", resolve(&escaped).0));
    found.push(("route on a path as it was sent", escaped));
    if let Some(rest) = decoded.get(1..).filter(|rest| rest.starts_with(['/', '\\'])) {
        let after_host = rest.trim_start_matches(['/', '\\']).split_once(['/', '\\']).unwrap_or_default().1;
        found.push(("take what follows a leading `//` for a host", resolve(after_host).0));
    }
    for (_, value) in headers.iter().filter(|(name, _)| DIVERTING.contains(&&*as_cgi_has_it(name))) {
        let named = Target::parse(&String::from_utf8_lossy(value.as_bytes())).path;
        found.push(("serve the path in X-Original-URL or X-Rewrite-URL", named));
    }
    let others = found.into_iter().filter(|(_, path)| *path != target.path);
    others.map(|(what, value)| Reading { value, why: vec![format!("some origins {what}")] }).collect()
}

/// Headers that the door would have removed.
pub fn check_headers(headers: &HeaderMap, reads: &Reads) -> Result<(), String> {
    if let Some(name) =
        headers.keys().find(|name| name.as_str().contains(['_', '.']) && IDENTITY.contains(&&*as_cgi_has_it(name)))
    {
        return Err(format!("some origins take the header {name} for the door's own"));
    }
    let is_read = |name: &&str| *name == "content-type" || reads.at(&["args", "headers", name]).is_some();
    match ["user-agent", "content-type"]
        .into_iter()
        .filter(is_read)
        .find(|name| headers.get_all(*name).iter().nth(1).is_some())
    {
        Some(name) => Err(format!("the header {name} is sent twice, and some origins take the last")),
        None => Ok(()),
    }
}

fn as_cgi_has_it(name: &http::HeaderName) -> String {
    name.as_str().replace(['_', '.'], "-")
}

/// A route is written decoded, so only an escape that no client needs can set a path apart from it.
fn keeping_needless_escapes(path: &str) -> String {
    let is_needless = |rest: &str| {
        let byte = rest.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte))
    };
    let mut pieces = path.split('%');
    let start = pieces.next().unwrap_or_default().to_owned();
    let guarded = pieces.fold(start, |all, rest| all + if is_needless(rest) { "%25" } else { "%" } + rest);
    percent_decode_str(&guarded).decode_utf8_lossy().into()
}
