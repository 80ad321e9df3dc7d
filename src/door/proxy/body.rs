//! A request's body on its way in, and an answer's on its way out.

use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use bytes::{Buf, Bytes};
use http_body_util::BodyExt;
use hyper::body::{Body, Frame, Incoming, SizeHint};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, timeout_at};

use super::permits::Waiting;
use crate::door::args;
use crate::files::KB;
use crate::http::pace::Pace;

/// What came of reading a request's body.
pub enum Received {
    Whole(Bytes),
    /// How many bytes had come when it passed the limit.
    Oversized(usize),
    /// The bytes that came before it stopped, or before its framing broke.
    Incomplete(Bytes),
    /// It is streamed, or it is with the proxy that asks.
    Unseen,
}

/// A request's body while it is being read. A wait for it can be broken off, and taken up again.
pub struct Reader {
    body: Incoming,
    kept: Vec<u8>,
    limit: usize,
    pace: Pace,
    since: Instant,
}

/// An answer's body. A large one keeps its arrival's permit until the client has read nearly all of it,
/// so that `maxInFlight` bounds the memory that slow readers hold.
pub struct Outgoing {
    rest: Bytes,
    permit: Option<(OwnedSemaphorePermit, Waiting)>,
}

const CHUNK_BYTES: usize = 64 * KB;

impl Reader {
    pub fn new(body: Incoming, limit: usize, client_timeout: Duration) -> Self {
        Self { body, kept: Vec::new(), limit, pace: Pace::new(client_timeout), since: Instant::now() }
    }

    pub fn is_empty(&self) -> bool {
        self.body.is_end_stream()
    }

    pub async fn read(&mut self, waiting: &Waiting) -> Received {
        while !self.body.is_end_stream() {
            let data = match timeout_at(self.since + self.pace.credit(), self.body.frame()).await {
                Ok(Some(Ok(frame))) => frame.into_data().unwrap_or_default(),
                Ok(None) => break,
                Ok(Some(Err(_))) | Err(_) => return self.give_up(),
            };
            self.pace.moved(data.len(), std::mem::replace(&mut self.since, Instant::now()).elapsed());
            waiting.moved(self.pace.behind());
            if self.kept.len() + data.len() > self.limit {
                return Received::Oversized(self.kept.len() + data.len());
            }
            self.kept.extend_from_slice(&data);
        }
        Received::Whole(std::mem::take(&mut self.kept).into())
    }

    pub fn give_up(&mut self) -> Received {
        Received::Incomplete(std::mem::take(&mut self.kept).into())
    }
}

impl Received {
    pub fn as_judged(&self) -> args::Body<'_> {
        match self {
            Self::Whole(bytes) => args::Body::Whole(bytes),
            Self::Incomplete(bytes) => args::Body::Partial(bytes),
            Self::Oversized(read) => args::Body::Oversized(*read as u64),
            Self::Unseen => args::Body::Unseen,
        }
    }

    pub fn whole(&self) -> Option<&Bytes> {
        if let Self::Whole(bytes) = self { Some(bytes) } else { None }
    }
}

impl Outgoing {
    pub fn new(bytes: Bytes) -> Self {
        Self { rest: bytes, permit: None }
    }

    pub fn holding(bytes: Bytes, permit: OwnedSemaphorePermit, waiting: impl FnOnce() -> Waiting) -> Self {
        Self { permit: (bytes.len() > CHUNK_BYTES).then(|| (permit, waiting())), rest: bytes }
    }
}

impl Body for Outgoing {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let chunk = match &self.permit {
            None => std::mem::take(&mut self.rest),
            // A copy, because a slice would keep the whole buffer alive after the permit is given up.
            Some((_, waiting)) => {
                waiting.moved(Duration::ZERO);
                let chunk = Bytes::copy_from_slice(&self.rest[..self.rest.len().min(CHUNK_BYTES)]);
                self.rest.advance(chunk.len());
                chunk
            }
        };
        if self.rest.is_empty() {
            *self = Self::new(Bytes::new());
        }
        Poll::Ready((!chunk.is_empty()).then(|| Ok(Frame::data(chunk))))
    }

    fn is_end_stream(&self) -> bool {
        self.rest.is_empty()
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.rest.len() as u64)
    }
}
