//! `"authz": true`: each request is a proxy's check of another request, which its headers name.

use http::header::HOST;
use http::{HeaderMap, HeaderValue, Method, Request};
use percent_encoding::{AsciiSet, CONTROLS, percent_encode};

use crate::door::config::AuthzHeaders;

/// What a proxy may take in a target, and a URI may not hold.
const NOT_IN_A_URI: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`');

/// Only one pair is read: a client can send the pair that its proxy does not set.
fn names(kind: AuthzHeaders) -> [&'static str; 2] {
    match kind {
        AuthzHeaders::Original => ["X-Original-Method", "X-Original-URI"],
        AuthzHeaders::Forwarded => ["X-Forwarded-Method", "X-Forwarded-Uri"],
    }
}

pub fn is_check(headers: &HeaderMap, kind: AuthzHeaders) -> bool {
    names(kind).iter().any(|name| headers.contains_key(*name))
}

/// Gives a check the method, the target and the host of the request that it is about.
pub fn restore<B>(request: &mut Request<B>, kind: AuthzHeaders) -> Result<(), String> {
    let [method_header, target_header] = names(kind);
    let method = only(request.headers(), method_header, kind)?.as_bytes().to_ascii_uppercase();
    let method = Method::from_bytes(&method).ok().filter(|_| method.iter().all(u8::is_ascii_alphabetic));
    let target = only(request.headers(), target_header, kind)?.as_bytes();
    // Origins disagree on whether a `#` ends the target.
    let is_path = target.starts_with(b"/") && !target.contains(&b'#');
    let target = percent_encode(target, NOT_IN_A_URI).to_string().parse().ok().filter(|_| is_path);
    *request.method_mut() = method.ok_or_else(|| format!("{method_header} must be letters only"))?;
    *request.uri_mut() =
        target.ok_or_else(|| format!("{target_header} must be a path that starts with /, with any query and no #"))?;
    if kind == AuthzHeaders::Forwarded && request.headers().contains_key("X-Forwarded-Host") {
        let host = only(request.headers(), "X-Forwarded-Host", kind)?.clone();
        request.headers_mut().insert(HOST, host);
    }
    Ok(())
}

fn only<'a>(headers: &'a HeaderMap, name: &str, kind: AuthzHeaders) -> Result<&'a HeaderValue, String> {
    let mut lines = headers.get_all(name).iter();
    match (lines.next(), lines.next(), kind) {
        (Some(value), None, _) => Ok(value),
        (Some(_), Some(_), _) => Err(format!("the check has {name} twice. Have the proxy replace the client's")),
        (None, _, AuthzHeaders::Original) => Err(format!(
            "the check has no {name}. Have the proxy set it; for Traefik or Caddy, set \"authzHeaders\": \"forwarded\""
        )),
        (None, _, AuthzHeaders::Forwarded) => {
            Err(format!("the check has no {name}. Have the proxy set it; for nginx or Envoy, remove `authzHeaders`"))
        }
    }
}
