//! Which proxy the environment puts in a request's way, so that a failure can name it.

use std::fmt;

use hyper_util::client::proxy::matcher::Matcher;

use super::{HttpUrl, Scheme};

/// It holds no user name or password.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Proxy {
    origin: String,
    variable: &'static str,
}

pub const PROXY_FIX: &str = "check the proxy's address and credentials, or list the host in NO_PROXY to go around it";

impl Proxy {
    /// By the matcher that reqwest itself uses.
    pub(super) fn toward(url: &HttpUrl) -> Option<Self> {
        let intercept = Matcher::from_system().intercept(&url.origin().parse().ok()?)?;
        let address = intercept.uri();
        let host = address.authority()?.as_str().rsplit('@').next()?;
        let own = match url.scheme() {
            Scheme::Http => ["HTTP_PROXY", "http_proxy"],
            Scheme::Https => ["HTTPS_PROXY", "https_proxy"],
        };
        let names_it = |name: &&str| std::env::var(name).is_ok_and(|value| value.contains(host));
        Some(Self {
            origin: format!("{}://{host}", address.scheme_str().unwrap_or("http")),
            variable: own.into_iter().chain(["ALL_PROXY", "all_proxy"]).find(names_it).unwrap_or("the environment"),
        })
    }
}

impl fmt::Display for Proxy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "through the proxy {} that {} names", self.origin, self.variable)
    }
}
