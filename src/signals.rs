//! Signals. A first Ctrl-C or SIGTERM lets the work under way finish, and a second does not wait.

use std::task::Poll;
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::{FutureExt, Stream, stream};
use tokio::sync::oneshot;

const RELAY_TIME: Duration = Duration::from_millis(500);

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

/// Left to its default, a limit on a file's size would kill a server where a full disk only fails a write.
pub fn survive_file_size_limit() {
    // Tokio's handler stays when its stream is dropped.
    #[cfg(unix)]
    tokio::signal::unix::signal(tokio::signal::unix::SignalKind::from_raw(libc::SIGXFSZ)).ok();
}

/// Tells `serve` to stop at the `first` signal. False if a second one came before it had.
pub async fn stop_gracefully(first: impl Future<Output = ()>, serve: impl AsyncFnOnce(BoxFuture<'static, ()>)) -> bool {
    let (stopping, stopped) = oneshot::channel();
    let second = async {
        first.await;
        let second = stop_signal();
        stopping.send(()).ok();
        // Ctrl-C reaches us, and also the npm package's launcher, which cannot tell and passes it on.
        if std::env::var_os("FRONTDOOR_SIGNALS_ARE_RELAYED").is_some() {
            tokio::time::sleep(RELAY_TIME).await;
            return stop_signal().await;
        }
        second.await;
    };
    tokio::select! {
        () = serve(stopped.map(drop).boxed()) => true,
        () = second => false,
    }
}

/// Each SIGHUP, from the moment that this is called. Windows has none.
pub fn hang_ups() -> impl Stream<Item = ()> + Unpin {
    #[cfg(unix)]
    let mut signal = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup()).ok();
    #[cfg(unix)]
    return stream::poll_fn(move |cx| signal.as_mut().map_or(Poll::Pending, |signal| signal.poll_recv(cx)));
    #[cfg(not(unix))]
    stream::poll_fn(|_| Poll::Pending)
}
