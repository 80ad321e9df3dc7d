//! Checks a key directory step by step.
//!
//! Whether a step holds is decided by [`directory::read`], the mock's own reader, on a copy of the response
//! with the other steps put right. So one fault does not hide the next, and the two cannot disagree.

mod keys;
mod signatures;

use bytes::Bytes;
use serde_json::Value;

use crate::check::Outcome::{Fail, Warn};
use crate::check::{Check, Finding};
use crate::files::{self, MB};
use crate::http::{Bounds, Client, Failure, Headers, HttpUrl, Request, Response, Scheme, is_public};
use crate::time::{self, Time};
use crate::verify::directory::{self, BOUNDS, MAX_KEYS, MEDIA_TYPE, PATH};

pub const STEPS: [&str; 17] = [
    "origin",
    "address",
    "connection",
    "status",
    "media-type",
    "size",
    "json",
    "keys",
    "key-count",
    "usable-keys",
    "private-members",
    "kid",
    "key-times",
    "cache",
    "digest",
    "signatures",
    "key-listed",
];

/// More than a directory may hold, so that one which is too large can still be looked into.
const MAX_READ_BYTES: usize = MB;

/// The steps, up to the first that leaves nothing more to look at. Each of `keyids` must be listed.
pub async fn check(client: &Client, typed: &HttpUrl, keyids: &[String]) -> Vec<Check> {
    let mut checks = vec![origin(typed).named("origin")];
    if !typed.is_confidential() {
        return checks;
    }
    checks.extend(address(typed).await.map(|finding| finding.named("address")));
    let url = typed.with_target(PATH);
    let request = directory::request(&url);
    let connected = Finding::pass(match url.scheme() {
        Scheme::Https => format!("{url} answered, with a trusted certificate"),
        Scheme::Http => format!("{url} answered"),
    });
    match client.send(&request, Bounds { bytes: MAX_READ_BYTES, ..BOUNDS }).await {
        Ok(response) => {
            checks.push(connected.named("connection"));
            examine(&request, &response, keyids, &mut checks);
        }
        Err(Failure::TooLarge { status: code, limit }) => checks.extend([
            connected.named("connection"),
            status(&Response { status: code, ..acceptable(Bytes::new()) }).named("status"),
            too_large(&format!("over {}", files::size(limit))).named("size"),
        ]),
        Err(failure) => checks.push(unreachable(&url, &failure).named("connection")),
    }
    checks
}

fn examine(request: &Request, response: &Response, keyids: &[String], checks: &mut Vec<Check>) {
    let mut step = |id: &str, finding: Finding| {
        let holds = finding.outcome != Fail;
        checks.push(finding.named(id));
        holds
    };
    if !step("status", status(response)) {
        return;
    }
    step("media-type", media_type(response));
    let size = format!("{} bytes", response.body.len());
    step("size", if response.body.len() > BOUNDS.bytes { too_large(&size) } else { Finding::pass(size) });
    let document: Value = match serde_json::from_slice(&response.body) {
        Ok(document) => document,
        Err(error) => {
            step("json", not_json(response, &error));
            return;
        }
    };
    step("json", Finding::pass("the body is JSON"));
    let Some(members) = document["keys"].as_array() else {
        let what = match &document {
            Value::Array(_) => "the document is a bare array",
            _ if document.get("kty").is_some() => "the document is a single JWK",
            _ => "the document has no `keys` array",
        };
        step("keys", Fail.because(what, r#"serve {"keys":[…]}, as `frontdoor key directory` writes it"#));
        return;
    };
    step("keys", Finding::pass("it has a `keys` array"));
    let listed = match directory::read(&acceptable(response.body.clone())) {
        Ok(listed) => listed,
        Err(why) => {
            step("key-count", Fail.because(why.to_string(), "remove the keys that no longer sign"));
            return;
        }
    };
    step("key-count", Finding::pass(format!("{} of at most {MAX_KEYS}", members.len())));

    let now = Time::now();
    step("usable-keys", keys::usable(members, &listed));
    step("private-members", keys::private_members(members));
    step("kid", keys::kids(&listed));
    step("key-times", keys::times(members, now));
    step("cache", cache(response));
    step("digest", signatures::digest(response));
    step("signatures", signatures::check(request, response, &listed, now));
    if !keyids.is_empty() {
        step("key-listed", keys::lists(&listed, keyids));
    }
}

fn origin(url: &HttpUrl) -> Finding {
    if !url.is_confidential() {
        return Fail.because(
            format!("{} is not https, so it was not contacted", url.origin()),
            format!("serve the directory over TLS, and sign as https://{}", url.authority()),
        );
    }
    if url.target() != "/" {
        return Fail.because(
            format!("an origin has no path or query, and this has {}", url.target()),
            format!("name only {} in Signature-Agent; Front Door adds {PATH}", url.origin()),
        );
    }
    match url.scheme() {
        Scheme::Https => Finding::pass(format!("{url} is an https origin")),
        Scheme::Http => Warn.because(
            "plain http works only for the mock, as an agent's `directory`",
            "publish the directory on an https origin before the pilot",
        ),
    }
}

/// Nothing for a name that does not resolve: the connection then says so, or goes through a proxy.
async fn address(url: &HttpUrl) -> Option<Finding> {
    let addresses = match url.address() {
        Some(address) => vec![address],
        None => {
            let lookup = tokio::net::lookup_host((url.as_url().host_str()?, 0));
            tokio::time::timeout(BOUNDS.time, lookup).await.ok()?.ok()?.map(|socket| socket.ip()).collect()
        }
    };
    Some(match addresses.into_iter().find(|address| !is_public(*address)) {
        None => Finding::pass("the host's addresses are public"),
        Some(address) => Warn.because(
            format!("{address} is not a public address, so the hosted service would not fetch from it"),
            "publish the directory on a public host before the pilot",
        ),
    })
}

fn unreachable(url: &HttpUrl, failure: &Failure) -> Finding {
    let fix = match failure {
        _ if failure.is_about_certificate() => {
            "serve a current certificate for this host from a public authority, with its chain; --ca-file trusts your own, here only"
        }
        Failure::Timeout(_) => "serve the directory as a static file, so that it answers at once",
        _ if url.is_loopback() => "check the scheme and the port, or start `frontdoor key serve`",
        _ => "check the host's DNS record, and that it takes TLS connections from anywhere",
    };
    Fail.because(format!("{url}: {failure}"), fix)
}

fn status(response: &Response) -> Finding {
    if directory::read(&Response { status: response.status, ..acceptable(NO_KEYS) }).is_ok() {
        return Finding::pass(format!("HTTP {}", response.status));
    }
    match response.status {
        300..=399 => Fail.because(
            format!("{}; redirects are not followed", response.summary()),
            "answer at this very address, or sign as the origin that it redirects to",
        ),
        code if is_bot_wall(response) => {
            Fail.because(format!("HTTP {code}, from what looks like a bot wall"), WALL_FIX)
        }
        401 | 403 => Fail.because(response.summary(), "let anyone read this path, with no credentials"),
        _ => Fail.because(response.summary(), format!("answer GET {PATH} with status 200")),
    }
}

fn is_bot_wall(response: &Response) -> bool {
    let page = String::from_utf8_lossy(&response.body).to_lowercase();
    ["cf-mitigated", "x-amzn-waf-action", "x-vercel-mitigated"].iter().any(|name| response.headers.contains(name))
        || ["captcha", "just a moment", "checking your browser"].iter().any(|words| page.contains(words))
}

fn media_type(response: &Response) -> Finding {
    if directory::read(&Response { headers: response.headers.clone(), ..acceptable(NO_KEYS) }).is_ok() {
        return Finding::pass(MEDIA_TYPE);
    }
    let detail = match response.headers.text("content-type") {
        None => "the response has no Content-Type".into(),
        Some(sent) if format!("{}+json", sent.split(';').next().unwrap_or_default().trim()) == MEDIA_TYPE => {
            "Content-Type is the older drafts' one, without +json".into()
        }
        Some(sent) => format!("Content-Type is {sent}"),
    };
    Fail.because(detail, format!("send Content-Type: {MEDIA_TYPE}"))
}

fn too_large(size: &str) -> Finding {
    Fail.because(
        format!("the body is {size}, and {} is the most allowed", files::size(BOUNDS.bytes)),
        "remove old keys, and members such as `x5c`",
    )
}

/// The body is never quoted: it may be a private key.
fn not_json(response: &Response, error: &serde_json::Error) -> Finding {
    let (detail, fix) = match response.body.trim_ascii_start() {
        [0xef, 0xbb, 0xbf, ..] => ("the body starts with a byte-order mark".into(), "save it as UTF-8 without one"),
        [0x1f, 0x8b, ..] => ("the body is gzip, which was not asked for".into(), "honour Accept-Encoding"),
        [b'<', ..] if is_bot_wall(response) => ("the body looks like a bot wall's page".into(), WALL_FIX),
        [b'<', ..] => ("the body is a web page".into(), "route this path ahead of the site's catch-all page"),
        _ => (format!("the body is not JSON: {error}"), "serve what `frontdoor key directory` writes"),
    };
    Fail.because(detail, fix)
}

fn cache(response: &Response) -> Finding {
    const FIX: &str = "send Cache-Control: public, max-age=300";
    let kept = directory::lifetime(response);
    let mut undated = response.clone();
    ["date", "age"].into_iter().for_each(|name| undated.headers.remove(name));
    let sent = |name: &str| Some(format!("{name}: {}", response.headers.text(name)?));
    match keys::joined(["Cache-Control", "Expires"].into_iter().filter_map(sent)) {
        None => Warn.because("with no Cache-Control, a change of keys may take an hour to be seen", FIX),
        Some(sent) if kept.is_zero() && !directory::lifetime(&undated).is_zero() => Warn.because(
            format!("with {sent}, its Date or Age makes it stale on arrival"),
            "set the server's clock, and have any cache in front of it keep the directory no longer than that",
        ),
        Some(sent) if kept.is_zero() => {
            Warn.because(format!("with {sent}, every signed request may wait for a fetch"), FIX)
        }
        Some(_) => Finding::pass(format!("a copy is kept for up to {}", time::roughly(kept))),
    }
}

/// A response whose status and media type are right.
fn acceptable(body: impl Into<Bytes>) -> Response {
    Response { status: 200, headers: Headers::from_iter([("Content-Type", MEDIA_TYPE)]), body: body.into() }
}

const NO_KEYS: &str = r#"{"keys":[]}"#;
const WALL_FIX: &str = "exempt this path from bot protection: a verifier runs no JavaScript";

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Outcome::Pass;

    #[test]
    fn an_origin_is_https_with_no_path() {
        for (typed, outcome) in [("https://a.example", Pass), ("http://a.example", Fail), ("https://a.example/k", Fail)]
        {
            assert_eq!(origin(&typed.parse().unwrap()).outcome, outcome, "{typed}");
        }
    }
}
