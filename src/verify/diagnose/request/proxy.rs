//! What a request shows of a proxy that may have changed its address, for when no guess finds the signed one.

use std::net::IpAddr;

use super::Evidence;
use crate::http::{HttpUrl, Request};
use crate::verify::cause::{self, Cause};
use crate::verify::signature::Input;

/// How the names of headers that proxies add begin.
const TRACES: [&str; 13] = [
    "forwarded",
    "x-forwarded-",
    "x-real-ip",
    "via",
    "x-original-",
    "x-envoy-",
    "x-amzn-trace-id",
    "x-amz-cf-id",
    "cf-ray",
    "x-azure-ref",
    "x-cloud-trace-context",
    "x-vercel-id",
    "fly-request-id",
];

/// What points to a proxy, and then `general`, with a fix that would settle it.
pub(super) fn suspect(general: Cause, evidence: &Evidence<'_>, input: &Input) -> Vec<Cause> {
    const ASK: &str = "give `request verify` the URL that the signer used, with any path prefix, as --public-url";
    const ASK_FIRST: &str = "if a proxy, gateway or router may have changed the host or cut a prefix off the path, give \
        `request verify` the URL that the signer used as --public-url; else compare the signer's base with --explain";
    if general.id != cause::MISMATCH.id || evidence.public_url.is_some() {
        return vec![general];
    }
    let request = evidence.request;
    if let Some(host) = internal_host(request) {
        let why =
            format!("the host, {host}, is an internal one, so a proxy may have changed the address that was signed");
        return vec![cause::PROXY_HOST.observed(why).with_fix(ASK), general];
    }
    let mut names = request.headers.iter().map(|(name, _)| name.to_lowercase());
    let Some(trace) = names.find(|name| TRACES.iter().any(|start| name.starts_with(start))) else {
        return vec![general.with_fix(ASK_FIRST)];
    };
    let covers_path = ["@path", "@target-uri", "@request-target"].iter().any(|name| input.covers(name));
    let (mistake, what) = if covers_path { (cause::PROXY_PATH, "path or host") } else { (cause::PROXY_HOST, "host") };
    let why = format!("{trace} shows that it came through a proxy, which may have changed the {what} that was signed");
    vec![mistake.observed(why).with_fix(ASK), general]
}

/// Loopback is left out, as a developer's own requests go there with no proxy.
fn internal_host(request: &Request) -> Option<String> {
    let url: HttpUrl = request.url()?.parse().ok()?;
    let host = url.as_url().host_str()?;
    let is_internal = match host.trim_matches(['[', ']']).parse() {
        Ok(IpAddr::V4(address)) => address.is_private(),
        Ok(IpAddr::V6(address)) => address.is_unique_local(),
        Err(_) => !host.contains('.') || [".internal", ".local", ".svc"].iter().any(|end| host.ends_with(end)),
    };
    (is_internal && !url.is_loopback()).then(|| url.authority().into())
}
