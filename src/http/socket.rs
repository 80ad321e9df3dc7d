//! A client's socket, with what hyper does not do: a write fails once the client reads too slowly, the server hears
//! when the client closes its side, and hyper's own empty answer to broken HTTP is held back.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::{Instant, Sleep};

use super::pace::Pace;

/// What a connection's socket and its requests share.
#[derive(Debug, Default)]
pub struct Activity {
    /// A request or an answer is under way while a [`Busy`] exists.
    busy: Busy,
    turn: Mutex<Turn>,
    pub has_client_closed: watch::Sender<bool>,
}

type Busy = Arc<()>;

/// The latest request's.
#[derive(Debug, Default)]
pub struct Turn {
    /// Not all of its answer has been written.
    is_open: bool,
    /// How long the client may pause in reading, in place of the usual pace.
    pub longest_pause: Option<Duration>,
    /// The status that hyper chose for a request that it could not read.
    pub held_back: Option<u16>,
}

pub struct Socket<'a> {
    stream: &'a mut TcpStream,
    pace: Pace,
    activity: &'a Activity,
    busy: Weak<()>,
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
        *self.turn() = Turn { is_open: true, ..Turn::default() };
        self.busy.clone()
    }

    pub fn is_idle(&self) -> bool {
        Arc::strong_count(&self.busy) == 1
    }

    pub fn turn(&self) -> MutexGuard<'_, Turn> {
        self.turn.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'a> Socket<'a> {
    pub fn new(stream: &'a mut TcpStream, client_timeout: Duration, activity: &'a Activity) -> Self {
        Self { stream, pace: Pace::new(client_timeout), activity, busy: Arc::downgrade(&activity.busy), stall: None }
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
        let mut turn = this.activity.turn();
        if !turn.is_open {
            let status = parts.first().and_then(|line| std::str::from_utf8(line.get(9..12)?).ok()?.parse().ok());
            turn.held_back = turn.held_back.or(status).or(Some(400));
            return Poll::Ready(Ok(parts.iter().map(|part| part.len()).sum()));
        }
        if let Poll::Ready(written) = Pin::new(&mut *this.stream).poll_write_vectored(cx, parts)? {
            this.pace.moved(written, this.stall.take().map_or(Duration::ZERO, |stall| stall.since.elapsed()));
            return Poll::Ready(Ok(written));
        }
        let stall = this.stall.get_or_insert_with(|| Stall {
            since: Instant::now(),
            limit: Box::pin(tokio::time::sleep(turn.longest_pause.unwrap_or(this.pace.credit()))),
            _busy: this.busy.upgrade(),
        });
        ready!(stall.limit.as_mut().poll(cx));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// hyper comes here whenever it has written all that it has, also while it waits for an answer.
    fn poll_flush(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if self.activity.is_idle() {
            self.activity.turn().is_open = false;
        } else if let Poll::Ready(Ok(0) | Err(_)) = self.stream.poll_peek(cx, &mut ReadBuf::new(&mut [0])) {
            self.activity.has_client_closed.send_if_modified(|has| !std::mem::replace(has, true));
        }
        Poll::Ready(Ok(()))
    }

    /// The connection's owner does that, and may have more to write first.
    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
