//! Accepting connections and reading bodies, so that no client can hold a server up or fill its memory.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use bytes::Bytes;
use futures_util::TryFutureExt;
use http_body_util::BodyExt;
use hyper::service::Service;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{Semaphore, watch};

use super::HttpUrl;
use crate::error::{Code, Error, Result};
use crate::files::KB;

/// The client's address, as an extension of each request.
#[derive(Debug, Clone, Copy)]
pub struct Peer(pub SocketAddr);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BodyFault {
    TooLarge,
    /// It stopped arriving, or its framing is broken.
    Incomplete,
}

/// With the usual 128, a burst of clients loses connection attempts, and each waits a second to try again.
const BACKLOG: u32 = 4_096;
const MAX_HEAD_BYTES: usize = 64 * KB;
/// For a request's head, and so also for an idle connection.
const HEAD_TIME: Duration = Duration::from_secs(30);
const BODY_TIME: Duration = Duration::from_secs(10);
const MAX_CONNECTIONS: u64 = 10_000;
/// A client's own, the call that is made for it, and a notice or a connection that waits in a pool.
const DESCRIPTORS_PER_CONNECTION: u64 = 3;
/// For the database, the log and the runtime.
const SPARE_DESCRIPTORS: u64 = 64;
/// How long a connection that is asked to close may still take to start a request.
const LAST_CALL: Duration = Duration::from_millis(500);

pub async fn bind(host: &str, port: u16) -> Result<(TcpListener, SocketAddr)> {
    let bound = async {
        let addresses = tokio::net::lookup_host((host.trim_matches(['[', ']']), port)).await?;
        let none = Err(std::io::ErrorKind::AddrNotAvailable.into());
        let listener = addresses.fold(none, |bound, address| bound.or_else(|_| listener_on(address)))?;
        listener.local_addr().map(|address| (listener, address))
    };
    bound.await.map_err(|error| {
        let hint = match error.kind() {
            std::io::ErrorKind::AddrInUse => {
                "stop what is listening there, or choose another with --port (0 picks a free one)"
            }
            _ => "choose another --host or --port",
        };
        Error::new(Code::PortUnavailable, format!("Cannot listen on {host}, port {port}.")).cause(error).hint(hint)
    })
}

fn listener_on(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows it would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Binds, and gives the bare origin at which this machine reaches the server.
pub async fn listen(host: &str, port: u16) -> Result<(TcpListener, HttpUrl)> {
    let (listener, mut address) = bind(host, port).await?;
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            std::net::Ipv4Addr::LOCALHOST.into()
        } else {
            std::net::Ipv6Addr::LOCALHOST.into()
        });
    }
    let url =
        format!("http://{address}").parse().map_err(|why: String| Error::usage("--host cannot be used.").cause(why))?;
    Ok((listener, url))
}

/// Serves until the future is dropped. Clients get only those file descriptors that answering them cannot need.
pub async fn serve(listener: TcpListener, router: Router) {
    let permits = Arc::new(Semaphore::new(connection_limit()));
    let crowded = watch::Sender::new(false);
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // Out of file descriptors: some come free as connections end or time out.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let is_full = permits.available_permits() == 0;
        if is_full {
            crowded.send_replace(true);
        }
        let permit = permits.clone().acquire_owned().await;
        if is_full {
            crowded.send_replace(false);
        }
        let conversation = converse(stream, peer, router.clone(), crowded.subscribe());
        tokio::spawn(async move {
            conversation.await;
            drop(permit);
        });
    }
}

fn connection_limit() -> usize {
    let wanted = MAX_CONNECTIONS * DESCRIPTORS_PER_CONNECTION + SPARE_DESCRIPTORS;
    let limit = rlimit::increase_nofile_limit(wanted).map_or(wanted, |limit| limit.min(wanted));
    (limit.saturating_sub(SPARE_DESCRIPTORS) / DESCRIPTORS_PER_CONNECTION).max(1) as usize
}

/// While others wait for a permit, an answer ends its connection, and an idle connection is closed.
async fn converse(stream: TcpStream, peer: SocketAddr, router: Router, mut crowded: watch::Receiver<bool>) {
    stream.set_nodelay(true).ok();
    let routes = TowerToHyperService::new(router);
    let was_used = Arc::new(AtomicBool::new(false));
    let used = was_used.clone();
    let others_wait = crowded.clone();
    let service = hyper::service::service_fn(move |mut request: http::Request<hyper::body::Incoming>| {
        used.store(true, Ordering::Relaxed);
        request.extensions_mut().insert(Peer(peer));
        let others_wait = others_wait.clone();
        let used = used.clone();
        routes.call(request).map_ok(move |mut response| {
            used.store(true, Ordering::Relaxed);
            if *others_wait.borrow() {
                response.headers_mut().insert(http::header::CONNECTION, http::HeaderValue::from_static("close"));
            }
            response
        })
    });
    let mut connection = pin!(
        hyper::server::conn::http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEAD_TIME)
            .max_buf_size(MAX_HEAD_BYTES)
            .half_close(true)
            .serve_connection(TokioIo::new(stream), service)
    );
    // A client that is about to send would not try again, so only one that stays silent loses its connection.
    let is_wanted_back = async {
        while crowded.wait_for(|crowded| *crowded).await.is_ok() {
            was_used.store(false, Ordering::Relaxed);
            tokio::time::sleep(LAST_CALL).await;
            if !was_used.load(Ordering::Relaxed) {
                break;
            }
        }
    };
    tokio::select! {
        biased;
        _ = &mut connection => return,
        () = is_wanted_back => {}
    }
    connection.as_mut().graceful_shutdown();
    connection.await.ok();
}

/// Reads a body of at most `limit` bytes. The rest of a larger one is read and dropped, because a
/// client that is cut off while sending never sees the refusal.
pub async fn read_body(mut body: Body, limit: usize) -> Result<Bytes, BodyFault> {
    let mut kept = Vec::new();
    let mut too_large = false;
    let reading = async {
        while let Some(frame) = body.frame().await {
            let data = frame.ok()?.into_data().unwrap_or_default();
            too_large |= kept.len() + data.len() > limit;
            if !too_large {
                kept.extend_from_slice(&data);
            }
        }
        Some(())
    };
    match tokio::time::timeout(BODY_TIME, reading).await {
        _ if too_large => Err(BodyFault::TooLarge),
        Ok(Some(())) => Ok(kept.into()),
        _ => Err(BodyFault::Incomplete),
    }
}

/// Resolves on Ctrl-C or SIGTERM. It listens from the moment that it is called, so call it before saying "ready".
pub fn stop_signal() -> impl Future<Output = ()> {
    #[cfg(unix)]
    let signals = {
        use tokio::signal::unix::{SignalKind, signal};
        signal(SignalKind::interrupt()).ok().zip(signal(SignalKind::terminate()).ok())
    };
    #[cfg(windows)]
    let signals = tokio::signal::windows::ctrl_c().ok().zip(tokio::signal::windows::ctrl_break().ok());
    async move {
        let Some((mut interrupt, mut terminate)) = signals else { return std::future::pending().await };
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    }
}
