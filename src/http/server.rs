//! Listening, serving and reading bodies, so that no client can hold a server up or fill its memory.

use std::net::SocketAddr;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use bytes::Bytes;
use http_body_util::BodyExt;
use hyper::service::Service;
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket};

use super::HttpUrl;
use super::connections::MAX_CONNECTIONS;
pub use super::connections::{Handover, Peer, Server};
use crate::error::{Code, Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BodyFault {
    TooLarge,
    /// It stopped arriving, or its framing is broken.
    Incomplete,
}

/// With the usual 128, a burst of clients loses connection attempts, and each waits a second to try again.
const BACKLOG: u32 = 4_096;
const CLIENT_TIMEOUT: Duration = Duration::from_secs(30);
const BODY_TIME: Duration = Duration::from_secs(10);
/// Above the longest time budget of a connector.
const DRAIN_TIME: Duration = Duration::from_secs(90);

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

/// Serves `router`, with the [`Peer`] as an extension of each request.
pub async fn serve(listener: TcpListener, router: Router, stop: impl Future<Output = ()>) {
    let routes = TowerToHyperService::new(router);
    let server = Server {
        handler: Box::new(move |mut request, peer| {
            request.extensions_mut().insert(peer);
            let answering = routes.call(request);
            Box::pin(async { answering.await.map_err(|never| match never {}) })
        }),
        on_unreadable: Default::default(),
        client_timeout: CLIENT_TIMEOUT,
        max_in_flight: MAX_CONNECTIONS,
        drain_time: DRAIN_TIME,
    };
    server.serve(listener, stop).await;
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
