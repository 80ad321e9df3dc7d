//! The one accept loop. It makes room when there are too many clients, and lets them finish when the server stops.

use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use axum::body::Body;
use bytes::Bytes;
use futures_util::future::BoxFuture;
use http::header::CONNECTION;
use http::{HeaderValue, Request, Response, StatusCode};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Notify, mpsc, watch};
use tokio::task::{JoinError, JoinSet};
use tokio::time::timeout;

use super::socket::{Activity, Socket};
use crate::events::Sink;
use crate::files::KB;

pub struct Server {
    pub handler: Box<dyn Fn(Request<Incoming>, Peer) -> Answering + Send + Sync>,
    /// Hears of each request that is not HTTP, with its answer's status and reason.
    pub on_unreadable: Sink<(u16, String)>,
    /// How long a client may stay idle, take over its head, or pause in reading.
    pub client_timeout: Duration,
    /// How many requests the handler works on at once. Each may need two more file descriptors.
    pub max_in_flight: usize,
    /// How long the answers under way may take once the server stops.
    pub drain_time: Duration,
}

/// An error closes the connection with no answer.
pub type Answering = BoxFuture<'static, Result<Response<Body>, JoinError>>;

/// A request's connection.
#[derive(Debug, Clone)]
pub struct Peer {
    pub address: SocketAddr,
    /// Closes it.
    pub hang_up: Arc<Notify>,
    activity: Arc<Activity>,
}

/// As an extension of a 101 answer, it takes over the connection, with the bytes that were read past the request.
#[derive(Clone)]
pub struct Handover(pub mpsc::Sender<(TcpStream, Bytes)>);

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Open,
    /// A client waits for a connection to end.
    Crowded,
    Stopping,
}

enum Ending {
    /// The client may have yet to read its last answer.
    Answered,
    Abandoned,
    /// The request is not HTTP, and has yet to be told so.
    Unreadable(u16, hyper::Error),
    Upgraded(Handover, Bytes),
}

/// Marks a connection as closed, however its task ends.
struct Closing(Arc<Activity>);

pub(super) const MAX_CONNECTIONS: usize = 10_000;
const MAX_HEAD_BYTES: usize = 64 * KB;
/// For the server's own files, and the runtime.
const SPARE_DESCRIPTORS: usize = 64;
/// How long a connection that is asked to close may still take to start a request.
const LAST_CALL: Duration = Duration::from_millis(500);

impl Peer {
    /// Resolves once the client has closed its side, or the connection has ended. It may still be reading.
    pub async fn closed(&self) {
        self.activity.has_client_closed.subscribe().wait_for(|has| *has).await.ok();
    }

    /// Lets the client pause this long in reading the present answer.
    pub fn allow_pauses(&self, longest: Duration) {
        self.activity.turn().longest_pause = Some(longest);
    }
}

impl Drop for Closing {
    fn drop(&mut self) {
        self.0.has_client_closed.send_replace(true);
    }
}

impl Server {
    /// Serves until `stop`, and then lets the answers under way go out.
    pub async fn serve(self, listener: TcpListener, stop: impl Future<Output = ()>) {
        let server = Arc::new(self);
        let phase = watch::Sender::new(Phase::Open);
        let mut connections = JoinSet::new();
        tokio::select! {
            () = server.accept(listener, &phase, &mut connections) => {}
            () = stop => {}
        }
        phase.send_replace(Phase::Stopping);
        timeout(server.drain_time, async { while connections.join_next().await.is_some() {} }).await.ok();
        connections.shutdown().await;
    }

    async fn accept(
        self: &Arc<Self>,
        listener: TcpListener,
        phase: &watch::Sender<Phase>,
        connections: &mut JoinSet<()>,
    ) {
        let most = self.connection_limit();
        loop {
            let Ok((stream, address)) = listener.accept().await else {
                // Out of file descriptors: some come free as connections end or time out.
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            while connections.try_join_next().is_some() {}
            if connections.len() >= most {
                phase.send_replace(Phase::Crowded);
                connections.join_next().await;
                phase.send_replace(Phase::Open);
            }
            let peer = Peer { address, hang_up: Arc::default(), activity: Arc::default() };
            connections.spawn(self.clone().attend(stream, peer, phase.subscribe()));
        }
    }

    /// Clients get only those file descriptors that answering them cannot need.
    fn connection_limit(&self) -> usize {
        let needed = self.max_in_flight.saturating_mul(2).saturating_add(SPARE_DESCRIPTORS);
        let wanted = needed.saturating_add(MAX_CONNECTIONS.max(self.max_in_flight));
        let limit = rlimit::increase_nofile_limit(wanted as u64).map_or(wanted, |limit| wanted.min(limit as usize));
        limit.saturating_sub(needed).max(limit.saturating_sub(SPARE_DESCRIPTORS) / 3).max(1)
    }

    async fn attend(self: Arc<Self>, mut stream: TcpStream, peer: Peer, mut phase: watch::Receiver<Phase>) {
        stream.set_nodelay(true).ok();
        let closing = Closing(peer.activity.clone());
        let ending = tokio::select! {
            ending = self.converse(&mut stream, &peer, &phase) => ending,
            () = peer.hang_up.notified() => Ending::Abandoned,
        };
        drop(closing);
        match ending {
            Ending::Abandoned => return,
            Ending::Upgraded(Handover(taker), read) => return drop(taker.send((stream, read)).await),
            Ending::Unreadable(status, error) => {
                let reason = why_unreadable(&error);
                timeout(self.client_timeout, stream.write_all(refusal(status, &reason).as_bytes())).await.ok();
                self.on_unreadable.emit((status, reason));
            }
            Ending::Answered => {}
        }
        let is_wanted_back = async {
            phase.changed().await.ok();
            tokio::time::sleep(2 * LAST_CALL).await;
        };
        tokio::select! {
            _ = timeout(self.client_timeout, linger(stream)) => {}
            () = is_wanted_back => {}
        }
    }

    async fn converse(&self, stream: &mut TcpStream, peer: &Peer, phase: &watch::Receiver<Phase>) -> Ending {
        let activity = &*peer.activity;
        let handover = &OnceLock::new();
        let answers = &AtomicU64::new(0);
        let service = hyper::service::service_fn(|request| {
            let busy = activity.begin();
            let answering = (self.handler)(request, peer.clone());
            async move {
                let mut response = answering.await?;
                answers.fetch_add(1, Ordering::Relaxed);
                if let Some(wanted) = response.extensions_mut().remove::<Handover>() {
                    handover.set(wanted).ok();
                } else if *phase.borrow() != Phase::Open {
                    response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
                }
                let keep_busy = move |error| {
                    let _ = &busy;
                    error
                };
                Ok::<_, JoinError>(response.map(|body| body.map_err(keep_busy)))
            }
        });
        let mut connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(self.client_timeout)
            .max_buf_size(MAX_HEAD_BYTES)
            .half_close(true)
            .serve_connection(TokioIo::new(Socket::new(stream, self.client_timeout, activity)), service);
        let mut phases = phase.clone();
        let result = loop {
            let is_stopping = tokio::select! {
                biased;
                result = &mut connection => break result,
                is_stopping = async { phases.wait_for(|it| *it != Phase::Open).await.map_or(true, |it| *it == Phase::Stopping) } => is_stopping,
            };
            // A request may be on its way, and its client would not try again. So only a connection that stays silent
            // is closed, or one that has been answered when there will be no further answer anyway.
            let answered = answers.load(Ordering::Relaxed);
            if is_stopping && answered > 0 {
                Pin::new(&mut connection).graceful_shutdown();
            }
            match timeout(LAST_CALL, &mut connection).await {
                Ok(result) => break result,
                Err(_) if activity.is_idle() && answers.load(Ordering::Relaxed) == answered => {
                    return Ending::Abandoned;
                }
                Err(_) => {}
            }
        };
        let held_back = activity.turn().held_back;
        match (result, held_back, handover.get()) {
            (Ok(()), _, Some(handover)) => Ending::Upgraded(handover.clone(), connection.into_parts().read_buf),
            (Err(error), Some(status), _) => Ending::Unreadable(status, error),
            (Err(error), ..) if !error.is_parse() => Ending::Abandoned,
            _ => Ending::Answered,
        }
    }
}

fn why_unreadable(error: &hyper::Error) -> String {
    let fix = match error.is_parse_too_large() {
        true => "Send at most 100 headers, and under 64 KB of them with the request line",
        false => "In a path or a query, percent-encode spaces, `\"`, `<`, `>`, and bytes that are not ASCII",
    };
    format!("the request cannot be read as HTTP/1.1: {error}. {fix}")
}

fn refusal(status: u16, reason: &str) -> String {
    let status = StatusCode::from_u16(status).unwrap_or(StatusCode::BAD_REQUEST);
    let body = serde_json::json!({"error": reason}).to_string();
    let length = body.len();
    format!(
        "HTTP/1.1 {status}\r\nconnection: close\r\ncontent-type: application/json\r\ncontent-length: {length}\r\n\r\n{body}"
    )
}

/// Reads and drops what the client still sends. Closing on unread bytes resets the connection, and a
/// client in the middle of a refused upload would never see the refusal (RFC 9112 §9.6).
async fn linger(mut stream: TcpStream) {
    stream.shutdown().await.ok();
    let mut dropped = vec![0; 16 * KB];
    while let Ok(Ok(1..)) = timeout(2 * LAST_CALL, stream.read(&mut dropped)).await {}
}
