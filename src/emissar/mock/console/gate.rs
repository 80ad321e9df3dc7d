//! Who gets in. The console can approve a refund, and any web page can send requests to loopback.

use askama::Template;
use axum::extract::Request;
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Redirect, Response};
use http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use serde::Deserialize;
use url::form_urlencoded;

use super::{Served, form, typed};
use crate::http::HttpUrl;
use crate::keys::Token;
use crate::random;

/// The code in the printed link, and the cookie that it is exchanged for. Neither opens anything but this
/// process's console.
pub(in crate::emissar::mock) struct Pass {
    code: Token,
    cookie: Token,
}

#[derive(Template)]
#[template(path = "locked.html")]
struct Locked {
    /// A code or a cookie came, and was not this process's.
    is_stale: bool,
    /// Says so, if the visitor has just asked for an action.
    undone: Option<&'static str>,
    note: Option<String>,
}

#[derive(Deserialize)]
struct Typed {
    note: String,
}

const CODE: &str = "code";
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
const HEADERS: [(&str, &str); 7] = [
    ("content-security-policy", POLICY),
    ("cache-control", "no-store"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    // With `no-referrer`, a browser sends `Origin: null` for our own forms.
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
];

impl Pass {
    pub fn generate() -> Self {
        let fresh = || Token::parse(&hex::encode(random::bytes::<16>())).expect("hex digits make a token");
        Self { code: fresh(), cookie: fresh() }
    }

    pub fn link(&self, mock: &HttpUrl) -> String {
        format!("{}/console?{CODE}={}", mock.origin(), self.code.expose())
    }

    pub(super) fn secrets(&self) -> [&Token; 2] {
        [&self.code, &self.cookie]
    }
}

/// Refuses a name that was pointed at this machine (DNS rebinding), and an action that another origin asks for.
pub(super) async fn keep_out_other_sites(mock: Served, request: Request, next: Next) -> Response {
    let refuse = |why: String| (StatusCode::FORBIDDEN, why).into_response();
    let mut response = match visited(request.headers()).filter(|url| is_own(url, &mock.url)) {
        None => refuse(format!(
            "The console does not answer under this host name. Open the link that `frontdoor mock serve` printed, at {}.\n",
            mock.url.origin()
        )),
        Some(url) if !is_read(request.method()) && !comes_from(&url, request.headers()) => refuse(
            "Nothing was done: the console takes actions only from its own pages, and this request's Origin is not its own.\n"
                .into(),
        ),
        Some(_) => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Any page takes the code, so that a visitor who came for a review lands on it.
pub(super) async fn require_cookie(mock: Served, request: Request, next: Next) -> Response {
    let (name, pass) = (cookie_name(request.headers()), &mock.pass);
    let code = code(&request);
    if code.as_ref().is_some_and(|code| pass.code.matches(code)) {
        // Strict would withhold it when a notice's link is followed from a chat or a mail.
        let cookie = format!("{name}={}; Path=/console; HttpOnly; SameSite=Lax", pass.cookie.expose());
        return ([(header::SET_COOKIE, cookie)], Redirect::to(request.uri().path())).into_response();
    }
    let cookies = cookies(request.headers(), &name);
    if cookies.iter().any(|cookie| pass.cookie.matches(cookie)) {
        return next.run(request).await;
    }
    let undone = match request.uri().path().starts_with("/console/reviews/") {
        _ if is_read(request.method()) => None,
        true => Some("Nothing was decided"),
        false => Some("Nothing was sent"),
    };
    let note = form::<Typed>(request.into_body()).await.ok().and_then(|form| typed(&form.note));
    let page = Locked { is_stale: code.is_some() || !cookies.is_empty(), undone, note };
    (StatusCode::UNAUTHORIZED, Html(page.render().unwrap_or_default())).into_response()
}

/// The origin in the visitor's address bar.
fn visited(headers: &HeaderMap) -> Option<HttpUrl> {
    let host = headers.get(header::HOST)?.to_str().ok()?;
    format!("http://{host}").parse().ok().filter(|url: &HttpUrl| url.authority().eq_ignore_ascii_case(host))
}

/// On any port, since a container or an SSH tunnel may change it.
fn is_own(visited: &HttpUrl, mock: &HttpUrl) -> bool {
    visited.is_loopback() || visited.as_url().host() == mock.as_url().host()
}

fn is_read(method: &Method) -> bool {
    matches!(*method, Method::GET | Method::HEAD)
}

/// SameSite is not enough: every port of a host is the same site.
fn comes_from(own: &HttpUrl, headers: &HeaderMap) -> bool {
    headers.get(header::ORIGIN).is_some_and(|origin| origin == own.origin())
        && headers.get("sec-fetch-site").is_none_or(|site| site == "same-origin")
}

/// A host's ports share their cookies, so the name keeps two mocks apart.
fn cookie_name(headers: &HeaderMap) -> String {
    let port = visited(headers).and_then(|url| url.as_url().port_or_known_default());
    format!("frontdoor_console_{}", port.unwrap_or_default())
}

/// Another program's cookie on the same line need not be ASCII.
fn cookies(headers: &HeaderMap, name: &str) -> Vec<String> {
    let pairs = headers.get_all(header::COOKIE).iter().flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
    let value = |pair: &[u8]| Some(str::from_utf8(pair).ok()?.trim().strip_prefix(name)?.strip_prefix('=')?.to_owned());
    pairs.filter_map(value).collect()
}

/// The locked page's form sends the whole pasted link in place of the code.
fn code(request: &Request) -> Option<String> {
    let query = request.uri().query().filter(|_| is_read(request.method()))?;
    let (_, pasted) = form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == CODE)?;
    Some(pasted.rsplit('=').next()?.trim().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_and_the_bound_address_are_own_hosts() {
        let bound = "http://192.0.2.1:8770".parse().unwrap();
        let admits = |host: &'static str| {
            let headers = HeaderMap::from_iter([(header::HOST, HeaderValue::from_static(host))]);
            visited(&headers).is_some_and(|url| is_own(&url, &bound))
        };
        for host in ["127.0.0.1:8770", "LocalHost:9000", "[::1]:8770", "localhost", "192.0.2.1:8770"] {
            assert!(admits(host), "{host}");
        }
        for host in ["a.example", "localhost.a.example", "a.example@localhost", "localhost/a", "192.0.2.2:8770", ""] {
            assert!(!admits(host), "{host}");
        }
    }
}
