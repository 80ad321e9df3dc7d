//! A client's socket, on which a write fails once the client reads too slowly.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::{Arc, Weak};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep};

use super::pace::Pace;

/// Whether a connection has a request or an answer under way: it has while a [`Busy`] exists.
#[derive(Default)]
pub struct Activity(Arc<()>);

type Busy = Arc<()>;

pub struct Socket<'a> {
    stream: &'a mut TcpStream,
    pace: Pace,
    activity: Weak<()>,
    stall: Option<Stall>,
}

/// A write that waits for the client.
struct Stall {
    since: Instant,
    limit: Pin<Box<Sleep>>,
    _busy: Option<Busy>,
}

impl Activity {
    pub fn begin(&self) -> Busy {
        self.0.clone()
    }

    pub fn is_idle(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }
}

impl<'a> Socket<'a> {
    pub fn new(stream: &'a mut TcpStream, client_timeout: Duration, activity: &Activity) -> Self {
        Self { stream, pace: Pace::new(client_timeout), activity: Arc::downgrade(&activity.0), stall: None }
    }
}

impl AsyncRead for Socket<'_> {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.stream).poll_read(cx, buffer)
    }
}

impl AsyncWrite for Socket<'_> {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        parts: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let this = self.get_mut();
        if let Poll::Ready(written) = Pin::new(&mut *this.stream).poll_write_vectored(cx, parts)? {
            this.pace.moved(written, this.stall.take().map_or(Duration::ZERO, |stall| stall.since.elapsed()));
            return Poll::Ready(Ok(written));
        }
        let stall = this.stall.get_or_insert_with(|| Stall {
            since: Instant::now(),
            limit: Box::pin(tokio::time::sleep(this.pace.credit())),
            _busy: this.activity.upgrade(),
        });
        ready!(stall.limit.as_mut().poll(cx));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.stream).poll_shutdown(cx)
    }
}
