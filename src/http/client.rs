//! The one HTTP client. It follows no redirect, repeats no request, and bounds every exchange.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_util::{FutureExt, StreamExt, stream};
use reqwest::RequestBuilder;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};

use super::{Failure, Headers, HttpUrl, Obstacle, Proxy, Request, Response, Scheme, gzip, is_public};
use crate::error::{Code, Error, Result};
use crate::files;
use crate::redact::Redactor;

/// Cheap to make and to clone: nothing is set up until a request needs it.
#[derive(Clone, Default)]
pub struct Client {
    pools: Arc<Pools>,
    added: Arc<Added>,
    unpacks: bool,
}

/// Headers for a proxy. They are no part of a [`Request`], so nothing that records one can keep them.
#[derive(Default)]
struct Added {
    headers: Headers,
    origins: Vec<String>,
}

/// Which servers to believe, beyond those that the system does.
#[derive(Clone, Default)]
pub struct Trust {
    certificates: Vec<reqwest::Certificate>,
    insecure: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Bounds {
    /// For the whole exchange, from connecting to the body's last byte.
    pub time: Duration,
    pub bytes: usize,
}

#[derive(Default)]
struct Pools {
    trust: Trust,
    ignores_proxies: bool,
    is_probing: bool,
    by_route: [OnceLock<Result<reqwest::Client, Obstacle>>; 5],
}

#[derive(Clone, Copy)]
enum Route {
    /// Loads no certificates, which takes longer than a whole local exchange.
    PlainLoopback,
    SecureLoopback,
    /// Only this route and the next obey the proxy variables.
    Remote,
    /// For a machine with no certificates, such as a slim container, where `Remote` cannot be built.
    PlainRemote,
    PublicOnly,
}

/// Past hyper's usual 100, a page that sets many cookies would count as an answer that never came.
pub const MAX_RELAYED_HEADERS: usize = 500;

impl Client {
    pub fn new(trust: Trust) -> Self {
        Self { pools: Arc::new(Pools { trust, ..Pools::default() }), ..Self::default() }
    }

    /// A client with the same trust that never obeys the proxy variables.
    pub fn direct(&self) -> Self {
        self.with_pools(Pools { ignores_proxies: true, ..Pools::default() })
    }

    /// For testing a server. It keeps no connection open, as that would block one that serves a single client
    /// at a time, and an error's status counts even if its body breaks off.
    pub fn probing(&self) -> Self {
        self.with_pools(Pools { is_probing: true, ..Pools::default() })
    }

    /// A client that adds these headers toward the origins of `targets`, and hides their values in what comes back.
    pub fn adding<'a>(&self, headers: Headers, targets: impl IntoIterator<Item = &'a HttpUrl>) -> Self {
        let origins = targets.into_iter().map(|url| url.origin().into()).collect();
        Self { added: Arc::new(Added { headers, origins }), ..self.clone() }
    }

    /// A client that asks for gzip and unpacks it. The bound on an answer's size then holds before and after.
    pub fn unpacking(&self) -> Self {
        Self { unpacks: true, ..self.clone() }
    }

    /// The proxy that [`Self::send`] goes through to reach `url`.
    pub fn proxy_for(&self, url: &HttpUrl) -> Option<Proxy> {
        if self.pools.ignores_proxies || url.is_loopback() { None } else { Proxy::toward(url) }
    }

    /// Those of [`Self::adding`], for a caller of [`Self::pool_for`].
    pub fn added_toward(&self, url: &HttpUrl) -> impl Iterator<Item = (&str, &[u8])> {
        let is_target = self.added.origins.iter().any(|origin| origin == url.origin());
        self.added.headers.iter().filter(move |_| is_target)
    }

    pub async fn send(&self, request: &Request, bounds: Bounds) -> Result<Response, Failure> {
        let url = url_of(request)?;
        let builder = self.prepare(&self.pool_for(&url)?, &url, request)?;
        self.exchange(builder, request, bounds).await.map_err(|failure| self.naming_proxy(failure, &url))
    }

    /// Sends the body up to byte `split`, and the rest once `pause` has ended.
    pub async fn send_in_two(
        &self,
        request: &Request,
        bounds: Bounds,
        split: usize,
        pause: impl Future<Output = ()> + Send + 'static,
    ) -> Result<Response, Failure> {
        let (url, mut start) = (url_of(request)?, request.body.clone());
        let rest = start.split_off(split.min(start.len()));
        let pieces = stream::iter([start]).chain(stream::once(pause.map(|()| rest))).map(Ok::<_, Infallible>);
        let builder = self.prepare(&self.pool_for(&url)?, &url, request)?.header("Content-Length", request.body.len());
        let builder = builder.body(reqwest::Body::wrap_stream(pieces));
        self.exchange(builder, request, bounds).await.map_err(|failure| self.naming_proxy(failure, &url))
    }

    /// Sends to an address that a stranger chose: only if it is public, whatever its name resolves to.
    pub async fn send_to_public(&self, request: &Request, bounds: Bounds) -> Result<Response, Failure> {
        let url = url_of(request)?;
        if url.is_loopback() || url.address().is_some_and(|address| !is_public(address)) {
            return Err(Failure::Connect(format!("{} is not a public address", url.authority()).into()));
        }
        self.exchange(self.prepare(&self.pool(Route::PublicOnly)?, &url, request)?, request, bounds).await
    }

    /// The underlying client for a URL, for a caller that must stream. That caller sets the bounds.
    pub fn pool_for(&self, url: &HttpUrl) -> Result<reqwest::Client, Failure> {
        match (url.is_loopback(), url.scheme()) {
            (true, Scheme::Http) => self.pool(Route::PlainLoopback),
            (true, Scheme::Https) => self.pool(Route::SecureLoopback),
            (false, Scheme::Http) => self.pool(Route::Remote).or_else(|_| self.pool(Route::PlainRemote)),
            (false, Scheme::Https) => self.pool(Route::Remote),
        }
    }

    /// For passing other people's requests on to `url`: direct, and with no `User-Agent` of ours.
    pub fn relay_builder(&self, url: &HttpUrl) -> reqwest::ClientBuilder {
        let builder = self.builder().no_proxy().http1_only();
        let builder = builder.http1_max_headers(MAX_RELAYED_HEADERS);
        if url.scheme() == Scheme::Http { builder.tls_certs_only([]) } else { builder }
    }

    fn with_pools(&self, pools: Pools) -> Self {
        Self { pools: Arc::new(Pools { trust: self.pools.trust.clone(), ..pools }), ..self.clone() }
    }

    fn naming_proxy(&self, failure: Failure, url: &HttpUrl) -> Failure {
        match (failure, self.proxy_for(url)) {
            (Failure::Connect(mut obstacle), proxy) => {
                obstacle.proxy = proxy;
                Failure::Connect(obstacle)
            }
            (Failure::Broken(why), Some(proxy)) => Failure::Broken(format!("{why}, {proxy}")),
            (failure, _) => failure,
        }
    }

    fn prepare(&self, pool: &reqwest::Client, url: &HttpUrl, request: &Request) -> Result<RequestBuilder, Failure> {
        let method =
            request.method.parse().map_err(|_| Failure::Connect("the method is not valid".to_owned().into()))?;
        let mut builder = pool.request(method, url.as_url().clone());
        let is_replaced = |name: &str| self.added_toward(url).any(|(added, _)| added.eq_ignore_ascii_case(name));
        for (name, value) in request.headers.iter().filter(|(name, _)| !is_replaced(name)).chain(self.added_toward(url))
        {
            builder = builder.header(name, value);
        }
        if self.unpacks && !request.headers.contains("accept-encoding") {
            builder = builder.header("Accept-Encoding", "gzip");
        }
        if !request.body.is_empty() {
            builder = builder.body(request.body.clone());
        }
        Ok(builder)
    }

    /// Error pages get quoted in logs and records, and some repeat the credential that they refused.
    fn without_credentials(&self, body: Vec<u8>, request: &Request) -> Vec<u8> {
        let authorization = request.headers.joined("authorization").unwrap_or_default();
        let values = self.added.headers.iter().map(|(_, value)| value).chain([&authorization[..]]);
        let credentials = values.filter_map(|value| std::str::from_utf8(value).ok()?.rsplit(' ').next());
        match String::from_utf8(body) {
            Ok(text) => Redactor::for_data(credentials).text(&text).into(),
            Err(binary) => binary.into_bytes(),
        }
    }

    async fn exchange(&self, builder: RequestBuilder, request: &Request, bounds: Bounds) -> Result<Response, Failure> {
        let whole = async {
            let mut response = builder.send().await?;
            let status = response.status().as_u16();
            let mut body = Vec::new();
            let forgives = self.pools.is_probing && !response.status().is_success();
            while let Some(chunk) =
                response.chunk().await.or_else(|error| if forgives { Ok(None) } else { Err(error) })?
            {
                if body.len() + chunk.len() > bounds.bytes {
                    if response.status().is_success() {
                        return Err(Failure::TooLarge { status, limit: bounds.bytes });
                    }
                    // An error's status and headers say what matters, and its start is enough to quote.
                    body.extend_from_slice(&chunk[..bounds.bytes - body.len()]);
                    break;
                }
                body.extend_from_slice(&chunk);
            }
            let mut headers = response.headers().into();
            if self.unpacks {
                body = gzip::unpack(&mut headers, body, bounds.bytes);
                if body.len() > bounds.bytes && response.status().is_success() {
                    return Err(Failure::TooLarge { status, limit: bounds.bytes });
                }
                body.truncate(bounds.bytes);
            }
            let body = if response.status().is_success() { body } else { self.without_credentials(body, request) };
            Ok(Response { status, headers, body: body.into() })
        };
        tokio::time::timeout(bounds.time, whole).await.unwrap_or(Err(Failure::Timeout(bounds.time)))
    }

    fn pool(&self, route: Route) -> Result<reqwest::Client, Failure> {
        let build = || {
            let builder = self
                .builder()
                .user_agent(concat!("frontdoor/", env!("CARGO_PKG_VERSION")))
                // Node and uvicorn drop an idle connection after 5 s; we leave first.
                .pool_idle_timeout(Duration::from_secs(4))
                .pool_max_idle_per_host(if self.pools.is_probing { 0 } else { usize::MAX });
            let builder = match route {
                Route::PlainRemote if !self.pools.ignores_proxies => builder.tls_certs_only([]),
                Route::PlainLoopback | Route::PlainRemote => builder.no_proxy().tls_certs_only([]),
                Route::Remote if !self.pools.ignores_proxies => builder,
                Route::SecureLoopback | Route::Remote => builder.no_proxy(),
                Route::PublicOnly => builder.no_proxy().dns_resolver(PublicOnly),
            };
            builder.build().map_err(|error| Obstacle::of(&error))
        };
        self.pools.by_route[route as usize].get_or_init(build).clone().map_err(Failure::Connect)
    }

    fn builder(&self) -> reqwest::ClientBuilder {
        let builder = reqwest::Client::builder();
        // By default the kernel ends an exchange whose server has taken no bytes for 30 s, whatever our own limit.
        #[cfg(target_os = "linux")]
        let builder = builder.tcp_user_timeout(None);
        builder
            .redirect(reqwest::redirect::Policy::none())
            .retry(reqwest::retry::never())
            .tls_certs_merge(self.pools.trust.certificates.clone())
            .tls_danger_accept_invalid_certs(self.pools.trust.insecure)
    }
}

impl Trust {
    pub fn load(ca_file: Option<&Path>, insecure: bool) -> Result<Self> {
        let Some(path) = ca_file else {
            return Ok(Self { insecure, ..Self::default() });
        };
        match reqwest::Certificate::from_pem_bundle(files::read_text(path, 4 * files::MB)?.as_bytes()) {
            Ok(certificates) if !certificates.is_empty() => Ok(Self { certificates, insecure }),
            _ => Err(Error::new(Code::FileUnreadable, format!("{} holds no certificate.", files::name(path)))
                .hint("give --ca-file a PEM file with a BEGIN CERTIFICATE line")),
        }
    }
}

fn url_of(request: &Request) -> Result<HttpUrl, Failure> {
    request.url().unwrap_or_default().parse().map_err(|why: String| Failure::Connect(why.into()))
}

/// Judges the very addresses that will be connected to, so a name cannot change its answer in between.
struct PublicOnly;

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let addresses = tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            Ok(Box::new(all_public(name.as_str(), addresses)?.into_iter()) as Addrs)
        })
    }
}

fn all_public(name: &str, addresses: Vec<SocketAddr>) -> Result<Vec<SocketAddr>, String> {
    if addresses.iter().all(|address| is_public(address.ip())) {
        Ok(addresses)
    } else {
        Err(format!("{name} resolves to an address that is not public"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_private_address_spoils_a_name() {
        let [public, private] = ["93.184.216.34:0", "10.0.0.1:0"].map(|text| text.parse::<SocketAddr>().unwrap());
        assert_eq!(all_public("a.example", vec![public]), Ok(vec![public]));
        assert!(all_public("a.example", vec![public, private]).is_err());
    }
}
