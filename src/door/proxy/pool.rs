//! Kept connections to a plain-HTTP origin, which tell a request that was never read from one that may have been.
//!
//! A system resets a connection whose bytes it throws away, and only closes one whose bytes were read.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use bytes::Bytes;
use http::header::{ACCEPT, HOST};
use http::{HeaderValue, Request};
use http_body_util::Empty;
use hyper::client::conn::http1::{Builder, SendRequest};
use hyper_util::rt::TokioIo;
use reqwest::ResponseBuilderExt;
use tokio::net::TcpStream;
use tokio::time::Instant;
use url::{Position, Url};

use crate::http::{Failure, MAX_RELAYED_HEADERS, Obstacle};

/// The idle ones, oldest first.
#[derive(Default)]
pub struct Pool(Arc<Mutex<VecDeque<(Connection, Instant)>>>);

struct Connection {
    sender: SendRequest<Empty<Bytes>>,
    /// A second handle, which outlives hyper's.
    socket: std::net::TcpStream,
    /// How long it took to connect, which is one round trip.
    round_trip: Duration,
}

/// Node and uvicorn close an idle connection after 5 s.
pub const IDLE_TIME: Duration = Duration::from_secs(4);

impl Pool {
    /// Sends a request that has no body. `None` means that the origin had closed the connection, and did not read it.
    pub async fn send(&self, request: &reqwest::Request) -> Result<Option<reqwest::Response>, Failure> {
        let kept = self.take();
        let was_kept = kept.is_some();
        let mut connection = match kept {
            Some(connection) => connection,
            None => Connection::open(request.url()).await.map_err(|error| Failure::Connect(Obstacle::of(&error)))?,
        };
        let (head, body) = match connection.sender.try_send_request(on_the_wire(request)?).await {
            Ok(response) => response.into_parts(),
            Err(error) if was_kept && (error.message().is_some() || connection.was_reset(error.error()).await) => {
                return Ok(None);
            }
            Err(error) => return Err(Failure::Broken(Obstacle::of(error.error()).to_string())),
        };
        let idle = self.0.clone();
        tokio::spawn(async move {
            if connection.sender.ready().await.is_ok() {
                idle.lock().unwrap_or_else(PoisonError::into_inner).push_back((connection, Instant::now()));
            }
        });
        let response = http::Response::builder().status(head.status).version(head.version).url(request.url().clone());
        let mut response = response.body(reqwest::Body::wrap(body)).expect("its parts are those of a response");
        *response.headers_mut() = head.headers;
        Ok(Some(response.into()))
    }

    fn take(&self) -> Option<Connection> {
        let mut idle = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        while idle.pop_front_if(|(_, since)| since.elapsed() > IDLE_TIME).is_some() {}
        std::iter::from_fn(|| idle.pop_back()).map(|(connection, _)| connection).find(|it| it.sender.is_ready())
    }
}

impl Connection {
    async fn open(url: &Url) -> io::Result<Self> {
        let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        let began = Instant::now();
        let stream = TcpStream::connect((host, url.port_or_known_default().unwrap_or_default())).await?.into_std()?;
        let round_trip = began.elapsed();
        stream.set_nodelay(true)?;
        let socket = stream.try_clone()?;
        let stream = TokioIo::new(TcpStream::from_std(stream)?);
        let handshake = Builder::new().max_headers(MAX_RELAYED_HEADERS).handshake(stream).await;
        let (sender, driver) = handshake.map_err(io::Error::other)?;
        tokio::spawn(driver);
        Ok(Self { sender, socket, round_trip })
    }

    /// When the origin's close crossed our request, its reset comes up to a round trip later.
    async fn was_reset(&self, error: &hyper::Error) -> bool {
        let has_failed = || matches!(self.socket.take_error(), Ok(Some(_)));
        let kind = std::error::Error::source(error).and_then(|it| it.downcast_ref()).map(io::Error::kind);
        if matches!(kind, Some(io::ErrorKind::ConnectionReset | io::ErrorKind::BrokenPipe)) || has_failed() {
            return true;
        }
        tokio::time::sleep(2 * self.round_trip + Duration::from_millis(20)).await;
        has_failed()
    }
}

/// With what reqwest adds on the other connections.
fn on_the_wire(request: &reqwest::Request) -> Result<Request<Empty<Bytes>>, Failure> {
    let url = request.url();
    let wire = Request::builder().method(request.method()).uri(&url[Position::BeforePath..Position::AfterQuery]);
    let mut wire = wire.body(Empty::new()).map_err(|error| Failure::Connect(Obstacle::of(&error)))?;
    *wire.headers_mut() = request.headers().clone();
    let host = || url[Position::BeforeHost..Position::AfterPort].try_into().expect("a URL is ASCII");
    wire.headers_mut().entry(HOST).or_insert_with(host);
    wire.headers_mut().entry(ACCEPT).or_insert(HeaderValue::from_static("*/*"));
    Ok(wire)
}
