//! The one accept loop. It makes room when there are too many clients, and lets them finish when the server stops.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use axum::body::Body;
use futures_util::future::BoxFuture;
use http::header::CONNECTION;
use http::{HeaderValue, Request, Response};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Notify, watch};
use tokio::task::{JoinError, JoinSet};
use tokio::time::timeout;

use super::socket::{Activity, Socket};
use crate::files::KB;

pub struct Server {
    pub handler: Box<dyn Fn(Request<Incoming>, Peer) -> Answering + Send + Sync>,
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
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Open,
    /// A client waits for a connection to end.
    Crowded,
    Stopping,
}

#[derive(PartialEq)]
enum Ending {
    /// The client may have yet to read its last answer.
    Answered,
    Abandoned,
}

pub(super) const MAX_CONNECTIONS: usize = 10_000;
const MAX_HEAD_BYTES: usize = 64 * KB;
/// For the server's own files, and the runtime.
const SPARE_DESCRIPTORS: usize = 64;
/// How long a connection that is asked to close may still take to start a request.
const LAST_CALL: Duration = Duration::from_millis(500);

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
            let peer = Peer { address, hang_up: Arc::default() };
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
        let ending = tokio::select! {
            ending = self.converse(&mut stream, &peer, &phase) => ending,
            () = peer.hang_up.notified() => Ending::Abandoned,
        };
        if ending == Ending::Answered {
            let is_wanted_back = async {
                phase.changed().await.ok();
                tokio::time::sleep(2 * LAST_CALL).await;
            };
            tokio::select! {
                _ = timeout(self.client_timeout, linger(stream)) => {}
                () = is_wanted_back => {}
            }
        }
    }

    async fn converse(&self, stream: &mut TcpStream, peer: &Peer, phase: &watch::Receiver<Phase>) -> Ending {
        let activity = Activity::default();
        let answers = &AtomicU64::new(0);
        let service = hyper::service::service_fn(|request| {
            let busy = activity.begin();
            let answering = (self.handler)(request, peer.clone());
            async move {
                let mut response = answering.await?;
                answers.fetch_add(1, Ordering::Relaxed);
                if *phase.borrow() != Phase::Open {
                    response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
                }
                let keep_busy = move |error| {
                    let _ = &busy;
                    error
                };
                Ok::<_, JoinError>(response.map(|body| body.map_err(keep_busy)))
            }
        });
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(self.client_timeout)
                .max_buf_size(MAX_HEAD_BYTES)
                .half_close(true)
                .serve_connection(TokioIo::new(Socket::new(stream, self.client_timeout, &activity)), service)
        );
        let ending = |result: hyper::Result<()>| match result {
            Err(error) if !error.is_parse() => Ending::Abandoned,
            _ => Ending::Answered,
        };
        let mut phases = phase.clone();
        loop {
            let is_stopping = tokio::select! {
                biased;
                result = &mut connection => return ending(result),
                is_stopping = async { phases.wait_for(|it| *it != Phase::Open).await.map_or(true, |it| *it == Phase::Stopping) } => is_stopping,
            };
            // A request may be on its way, and its client would not try again. So only a connection that stays silent
            // is closed, or one that has been answered when there will be no further answer anyway.
            let answered = answers.load(Ordering::Relaxed);
            if is_stopping && answered > 0 {
                connection.as_mut().graceful_shutdown();
            }
            match timeout(LAST_CALL, &mut connection).await {
                Ok(result) => return ending(result),
                Err(_) if activity.is_idle() && answers.load(Ordering::Relaxed) == answered => {
                    return Ending::Abandoned;
                }
                Err(_) => {}
            }
        }
    }
}

/// Reads and drops what the client still sends. Closing on unread bytes resets the connection, and a
/// client in the middle of a refused upload would never see the refusal (RFC 9112 §9.6).
async fn linger(mut stream: TcpStream) {
    stream.shutdown().await.ok();
    let mut dropped = vec![0; 16 * KB];
    while let Ok(Ok(1..)) = timeout(2 * LAST_CALL, stream.read(&mut dropped)).await {}
}
