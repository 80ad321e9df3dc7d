//! Accepting clients, making room when there are too many, and letting them finish when the door stops.

use std::convert::Infallible;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use http_body_util::BodyExt;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Notify, watch};
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::Door;
use super::socket::{Activity, Socket};
use crate::files::KB;

/// The open connections.
pub struct Connections {
    tasks: JoinSet<()>,
    /// Each change asks those that are open to close once they are idle.
    closing: watch::Sender<()>,
    most: usize,
}

const MAX_HEAD_BYTES: usize = 64 * KB;
const MAX_CONNECTIONS: usize = 10_000;
/// For the log, the receipts' writers, the exporters and the runtime.
const SPARE_DESCRIPTORS: usize = 64;
/// How long a connection that is asked to close may still take to start a request.
const LAST_CALL: Duration = Duration::from_millis(500);

impl Connections {
    /// Clients get only those file descriptors that relaying and writing receipts cannot need.
    pub fn new(max_in_flight: usize) -> Self {
        // An arrival can use the origin, and the challenge provider or the remote log.
        let needed = max_in_flight.saturating_mul(2).saturating_add(SPARE_DESCRIPTORS);
        let wanted = needed.saturating_add(MAX_CONNECTIONS.max(max_in_flight));
        let limit = rlimit::increase_nofile_limit(wanted as u64).map_or(wanted, |limit| wanted.min(limit as usize));
        let most = limit.saturating_sub(needed).max(limit.saturating_sub(SPARE_DESCRIPTORS) / 3).max(1);
        Self { tasks: JoinSet::new(), closing: watch::Sender::new(()), most }
    }

    /// Serves until the future is dropped. The connections stay open.
    pub async fn accept(&mut self, listener: TcpListener, door: &Arc<Door>) -> Infallible {
        loop {
            let Ok((stream, peer)) = listener.accept().await else {
                // Out of file descriptors: some come free as connections end or time out.
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            while self.tasks.try_join_next().is_some() {}
            if self.tasks.len() >= self.most {
                self.closing.send_replace(());
                self.tasks.join_next().await;
            }
            self.tasks.spawn(serve(door.clone(), stream, peer.ip().to_canonical(), self.closing.subscribe()));
        }
    }

    /// Lets the answers under way go out, for at most `longest`.
    pub async fn drain(mut self, longest: Duration) {
        self.closing.send_replace(());
        timeout(longest, async { while self.tasks.join_next().await.is_some() {} }).await.ok();
        self.tasks.shutdown().await;
    }
}

async fn serve(door: Arc<Door>, mut stream: TcpStream, peer: IpAddr, mut closing: watch::Receiver<()>) {
    stream.set_nodelay(true).ok();
    let hang_up = Arc::new(Notify::new());
    let ending = tokio::select! {
        ending = converse(&door, &mut stream, peer, &hang_up, closing.clone()) => ending,
        () = hang_up.notified() => Ending::Abandoned,
    };
    if ending == Ending::Answered {
        let is_wanted_back = async {
            closing.changed().await.ok();
            tokio::time::sleep(2 * LAST_CALL).await;
        };
        tokio::select! {
            _ = timeout(door.client_timeout, linger(stream)) => {}
            () = is_wanted_back => {}
        }
    }
}

#[derive(PartialEq)]
enum Ending {
    /// The client may have yet to read its last answer.
    Answered,
    Abandoned,
}

async fn converse(
    door: &Arc<Door>,
    stream: &mut TcpStream,
    peer: IpAddr,
    hang_up: &Arc<Notify>,
    mut closing: watch::Receiver<()>,
) -> Ending {
    let (activity, was_used) = (Activity::default(), AtomicBool::new(false));
    let service = hyper::service::service_fn(|request| {
        was_used.store(true, Ordering::Relaxed);
        let (busy, answering) = (activity.begin(), door.answer(request, peer, hang_up.clone()));
        async move {
            let keep_busy = move |never: Infallible| {
                let _ = &busy;
                never
            };
            answering.await.map(|response| response.map(|body| body.map_err(keep_busy)))
        }
    });
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(door.client_timeout)
            .max_buf_size(MAX_HEAD_BYTES)
            .half_close(true)
            .serve_connection(TokioIo::new(Socket::new(stream, door.client_timeout, &activity)), service)
    );
    let ending = |result: hyper::Result<()>| match result {
        Err(error) if !error.is_parse() => Ending::Abandoned,
        _ => Ending::Answered,
    };
    tokio::select! {
        biased;
        result = &mut connection => return ending(result),
        _ = closing.changed() => {}
    }
    loop {
        // A new connection's first request may be on its way, and its client would not try again.
        if was_used.load(Ordering::Relaxed) {
            connection.as_mut().graceful_shutdown();
        }
        match timeout(LAST_CALL, &mut connection).await {
            Ok(result) => return ending(result),
            Err(_) if activity.is_idle() => return Ending::Abandoned,
            Err(_) => {}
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
