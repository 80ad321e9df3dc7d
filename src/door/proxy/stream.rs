//! Bodies that pass through the door piece by piece: uploads, downloads, event streams and WebSockets.
//!
//! A stream is in the log before it starts, and gets its receipt when it ends for any reason. The end of an answer
//! waits for that receipt, so a client that has a whole answer can count on it.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::body::Body;
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use http::header::CONTENT_LENGTH;
use http::{HeaderValue, Method, Response, StatusCode};
use http_body_util::BodyExt;
use hyper::body::{Body as _, Incoming};
use sha2::{Digest, Sha256};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio::time::{Instant, sleep_until, timeout};

use super::answer::{Ending, Exchange, close_after};
use super::relay::{self, Relay, Relayed, Reply};
use super::{Front, headers};
use crate::door::policy::readings::OverrideWatch;
use crate::door::receipt::{Execution, OriginAnswer, Streamed};
use crate::files::KB;
use crate::http::Failure;
use crate::http::server::{Handover, Peer};

pub struct Stream {
    front: Arc<Front>,
    exchange: Exchange,
    peer: Peer,
    flow: Arc<Flow>,
    permit: OwnedSemaphorePermit,
}

/// Both directions, which may be moved by different tasks.
struct Flow(Mutex<Progress>);

struct Progress {
    up: Tally,
    down: Tally,
    moved_at: Instant,
    is_uploading: bool,
    /// Why no more of the client's body goes on.
    upload_end: Option<End>,
}

#[derive(Default)]
struct Tally {
    bytes: u64,
    hasher: Sha256,
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Complete,
    ClientLeft,
    OriginBroke,
    Idle,
    DoorStopped,
    MethodOverride,
}

/// A client that has closed only its own side is still reading, so it counts as gone once nothing moves for this long.
const HALF_CLOSED: Duration = Duration::from_millis(500);

impl Stream {
    pub fn new(front: Arc<Front>, exchange: Exchange, peer: Peer, permit: OwnedSemaphorePermit) -> Self {
        let progress = Progress {
            up: Tally::default(),
            down: Tally::default(),
            moved_at: Instant::now(),
            is_uploading: false,
            upload_end: None,
        };
        let stream = Self { front, exchange, peer, flow: Flow(progress.into()).into(), permit };
        stream.peer.allow_pauses(stream.idle_time());
        stream
    }

    /// For a body that went to the origin whole.
    pub fn has_sent(&self, body: &[u8]) {
        self.flow.count(|progress| &mut progress.up, body);
    }

    /// Relays a request of a route that streams.
    pub async fn send(mut self, mut request: reqwest::Request, upload: Option<Incoming>) -> Response<Body> {
        let head = &self.exchange.visit.head;
        let is_head = head.method == Method::HEAD;
        let is_websocket = head.method == Method::GET && upload.is_none() && headers::is_websocket(&head.headers);
        if is_websocket {
            headers::ask_for_websocket(request.headers_mut());
        } else if let Some(upload) = upload {
            request.headers_mut().extend(upload.size_hint().exact().map(|length| (CONTENT_LENGTH, length.into())));
            *request.body_mut() = Some(self.upload(upload));
        } else if head.headers.contains_key(CONTENT_LENGTH) {
            request.headers_mut().insert(CONTENT_LENGTH, 0.into());
        }
        let outcome = tokio::select! {
            outcome = self.relay().once(request) => outcome.map_err(|failure| (failure, None)),
            end = self.interruption(false) => Err((Failure::Timeout(self.idle_time()), Some(end))),
        };
        let (end, ending) = match outcome {
            Ok(answer)
                if is_websocket
                    && answer.status() == StatusCode::SWITCHING_PROTOCOLS
                    && headers::is_websocket(answer.headers()) =>
            {
                return self.tunnel(answer);
            }
            Ok(answer) if relay::has_body(&answer) && !is_head => return self.download(answer),
            Ok(answer) => match self.relay().take_in(answer, is_head).await {
                Ok(reply) => (End::Complete, Ending::Relayed(Relayed::Answered(reply))),
                Err(failure) => (End::OriginBroke, Ending::Relayed(failure.into())),
            },
            Err((failure, end)) => match end.or(self.flow.progress().upload_end) {
                Some(end @ End::MethodOverride) => (end, Ending::Abandoned(StatusCode::BAD_REQUEST, end.why().into())),
                Some(end) => (end, Ending::Abandoned(StatusCode::GATEWAY_TIMEOUT, end.why().into())),
                None => (End::OriginBroke, Ending::Relayed(failure.into())),
            },
        };
        self.note(end);
        let mut response = self.exchange.conclude(&self.front.gate, ending).await;
        if self.flow.progress().is_uploading {
            close_after(&mut response);
        }
        response.map(Body::from)
    }

    /// Answers at once with the origin's head, and passes its body on as it comes.
    pub fn download(self, mut answer: reqwest::Response) -> Response<Body> {
        let mut head = self.relay().head_of(&answer, false);
        let length = answer.content_length();
        let is_event_stream = relay::is_event_stream(&answer);
        let (pieces, mut to_client) = mpsc::channel::<io::Result<Bytes>>(1);
        let mut response =
            response_of(&mut head, Body::from_stream(stream::poll_fn(move |cx| to_client.poll_recv(cx))));
        response.headers_mut().extend(length.map(|length| (CONTENT_LENGTH, length.into())));
        if is_event_stream {
            // Or nginx, in front of the door, would hold the events back.
            response.headers_mut().entry("x-accel-buffering").or_insert(HeaderValue::from_static("no"));
        }
        if self.flow.progress().is_uploading {
            close_after(&mut response);
        }
        tokio::spawn(async move {
            let mut last = None;
            let pump = async {
                while let Some(piece) =
                    answer.chunk().await.map_err(|_| self.flow.progress().upload_end.unwrap_or(End::OriginBroke))?
                {
                    let room = pieces.reserve().await.map_err(|_| End::ClientLeft)?;
                    if Some(self.flow.count(|progress| &mut progress.down, &piece)) == length {
                        last = Some(piece);
                    } else {
                        room.send(Ok(piece));
                    }
                }
                Ok(End::Complete)
            };
            // A subscription would hold a stop up for ever, and its client expects to connect again.
            let is_endless = is_event_stream && self.exchange.visit.head.method == Method::GET;
            let end = tokio::select! {
                end = pump => end.unwrap_or_else(|end| end),
                end = self.interruption(is_endless) => end,
            };
            drop(answer);
            let hang_up = self.peer.hang_up.clone();
            let (is_recorded, _permit) = self.record(head, end).await;
            let cut = || Err(io::ErrorKind::ConnectionAborted.into());
            match end {
                End::Complete if is_recorded => drop(pieces.send(Ok(last.unwrap_or_default())).await),
                _ if timeout(HALF_CLOSED, pieces.send(cut())).await.is_ok() => {}
                // Dropping the sender would look like the answer's proper end.
                _ => {
                    hang_up.notify_one();
                    pieces.closed().await;
                }
            }
        });
        response
    }

    fn tunnel(self, answer: reqwest::Response) -> Response<Body> {
        let mut head = self.relay().head_of(&answer, false);
        let mut response = response_of(&mut head, Body::empty());
        headers::ask_for_websocket(response.headers_mut());
        let (handover, mut handed) = mpsc::channel(1);
        response.extensions_mut().insert(Handover(handover));
        tokio::spawn(async move {
            let Some((mut client, early)) = handed.recv().await else {
                return self.record(head, End::ClientLeft).await;
            };
            let pump = async {
                let (from_origin, to_origin) = tokio::io::split(answer.upgrade().await.map_err(|_| End::OriginBroke)?);
                let (from_client, to_client) = client.split();
                let down = self.copy(
                    from_origin,
                    to_client,
                    |progress| &mut progress.down,
                    [End::OriginBroke, End::ClientLeft],
                );
                let up = async {
                    let from_client = AsyncReadExt::chain(&early[..], from_client);
                    self.copy(from_client, to_origin, |progress| &mut progress.up, [End::ClientLeft, End::OriginBroke])
                        .await?;
                    self.silence(HALF_CLOSED).await;
                    Err(End::ClientLeft)
                };
                tokio::select! {
                    end = down => end.map(|()| End::Complete),
                    end = up => end,
                }
            };
            let end = tokio::select! {
                end = pump => end.unwrap_or_else(|end| end),
                () = self.silence(self.idle_time()) => End::Idle,
                () = self.stop() => End::DoorStopped,
            };
            self.record(head, end).await
        });
        response
    }

    /// To the end of `from`, which it passes on. `faults` are what a failed read and a failed write mean.
    async fn copy(
        &self,
        mut from: impl AsyncRead + Unpin,
        mut to: impl AsyncWrite + Unpin,
        side: fn(&mut Progress) -> &mut Tally,
        faults: [End; 2],
    ) -> Result<(), End> {
        let mut buffer = vec![0; 16 * KB];
        while let read @ 1.. = from.read(&mut buffer).await.map_err(|_| faults[0])? {
            self.flow.count(side, &buffer[..read]);
            to.write_all(&buffer[..read]).await.and(to.flush().await).map_err(|_| faults[1])?;
        }
        to.shutdown().await.ok();
        Ok(())
    }

    fn upload(&self, body: Incoming) -> reqwest::Body {
        let flow = self.flow.clone();
        let length = body.size_hint().exact();
        let mut watch = self.exchange.judged.fears_override.then(OverrideWatch::default);
        flow.progress().is_uploading = true;
        let pieces = body.into_data_stream().map(Some).chain(stream::iter([None])).map(move |piece| {
            let end = match piece {
                _ if let Some(end) = flow.progress().upload_end => end,
                Some(Err(_)) => End::ClientLeft,
                Some(Ok(piece)) if watch.as_mut().is_some_and(|watch| watch.finds(&piece)) => End::MethodOverride,
                Some(Ok(piece)) => {
                    let is_last = Some(flow.count(|progress| &mut progress.up, &piece)) == length;
                    flow.progress().is_uploading = !is_last;
                    return Ok(piece);
                }
                None => {
                    flow.progress().is_uploading = false;
                    return Ok(Bytes::new());
                }
            };
            flow.progress().upload_end = Some(end);
            Err(io::Error::from(io::ErrorKind::ConnectionAborted))
        });
        reqwest::Body::wrap_stream(pieces)
    }

    /// What ends a stream before its origin does.
    async fn interruption(&self, is_endless: bool) -> End {
        let has_left = async {
            self.peer.closed().await;
            self.silence(HALF_CLOSED).await;
        };
        tokio::select! {
            () = self.silence(self.idle_time()) => End::Idle,
            () = self.stop(), if is_endless => End::DoorStopped,
            () = has_left => if *self.front.shared.is_stopping.borrow() { End::DoorStopped } else { End::ClientLeft },
        }
    }

    async fn silence(&self, length: Duration) {
        let end = || self.flow.progress().moved_at + length;
        while Instant::now() < end() {
            sleep_until(end()).await;
        }
    }

    async fn stop(&self) {
        self.front.shared.is_stopping.subscribe().wait_for(|is| *is).await.ok();
    }

    /// Says whether the receipt was written.
    async fn record(mut self, head: Reply, end: End) -> (bool, OwnedSemaphorePermit) {
        self.note(end);
        let (body_bytes, digest) = self.flow.progress().down.total();
        let answer = OriginAnswer {
            status: head.status.as_u16(),
            content_type: head.content_type,
            body_bytes,
            body_digest: Some(digest),
        };
        let Exchange { visit, judged } = self.exchange;
        // An event stream or a WebSocket usually ends by its client leaving.
        let trouble = (!matches!(end, End::Complete | End::ClientLeft)).then(|| end.why().into());
        let recorded = self.front.gate.record(&visit, judged, Execution::Answered(answer), trouble).await;
        let is_recorded = recorded.issued.is_some();
        self.front.gate.report(visit, recorded, head.status);
        (is_recorded, self.permit)
    }

    /// From here on no more of the upload passes, so the receipt has all of it.
    fn note(&mut self, end: End) {
        let mut progress = self.flow.progress();
        progress.upload_end.get_or_insert(end);
        let (request_bytes, request_digest) = progress.up.total();
        self.exchange.judged.note_stream(Streamed { ended: end.name(), request_bytes, request_digest });
    }

    fn relay(&self) -> &Relay {
        self.front.relay.as_ref().expect("only a door that relays has streams")
    }

    fn idle_time(&self) -> Duration {
        Duration::from_millis(self.front.gate.config.stream_idle_ms)
    }
}

impl Flow {
    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives that side's bytes so far.
    fn count(&self, side: fn(&mut Progress) -> &mut Tally, piece: &[u8]) -> u64 {
        let mut progress = self.progress();
        progress.moved_at = Instant::now();
        let tally = side(&mut progress);
        tally.hasher.update(piece);
        tally.bytes += piece.len() as u64;
        tally.bytes
    }
}

impl Tally {
    fn total(&self) -> (u64, String) {
        (self.bytes, hex::encode(self.hasher.clone().finalize()))
    }
}

impl End {
    /// As in a receipt.
    fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::ClientLeft => "client-left",
            Self::OriginBroke => "origin-broke",
            Self::Idle => "idle",
            Self::DoorStopped => "door-stopped",
            Self::MethodOverride => "method-override",
        }
    }

    fn why(self) -> &'static str {
        match self {
            Self::Complete => "the stream was complete",
            Self::ClientLeft => "the client left",
            Self::OriginBroke => "the origin broke the stream off; look for this request in its own log",
            Self::Idle => "no byte moved for streamIdleMs; raise that, or have the origin send a keep-alive",
            Self::DoorStopped => "the door stopped during the stream",
            Self::MethodOverride => {
                "the upload was cut off before a field named `_method`, which makes it another request to some origins; give the route those methods, or rename the field"
            }
        }
    }
}

fn response_of(head: &mut Reply, body: Body) -> Response<Body> {
    let mut response = Response::new(body);
    *response.status_mut() = head.status;
    *response.headers_mut() = std::mem::take(&mut head.headers);
    response
}
