//! Whether a server is up. An open port is not enough: a container's is open before its program listens.

use std::time::{Duration, Instant};

use crate::error::{Code, Error, Result};
use crate::files::KB;
use crate::http::{Bounds, Client, Failure, HttpUrl, Request, Response};
use crate::time::roughly;

pub const POLL: Duration = Duration::from_millis(25);

/// Why a GET of `url` has no answer, or only a gateway's "not yet". A wrong certificate is no reason to wait.
pub async fn absence(http: &Client, url: &HttpUrl) -> Option<Failure> {
    const BOUNDS: Bounds = Bounds { time: Duration::from_secs(2), bytes: KB };
    match http.probing().send(&Request::new("GET", url), BOUNDS).await {
        Ok(Response { status: status @ 502..=504, .. }) => {
            Some(Failure::Connect(format!("its gateway answers HTTP {status}").into()))
        }
        Ok(_) | Err(Failure::TooLarge { .. }) => None,
        Err(failure) => failure.certificate_fix().is_none().then_some(failure),
    }
}

/// `is_coming` may end the wait with its own error.
pub async fn wait(
    http: &Client,
    url: &HttpUrl,
    start_timeout: Duration,
    mut is_coming: impl AsyncFnMut() -> Result<()>,
) -> Result<()> {
    let started = Instant::now();
    while let Some(why) = absence(http, url).await {
        is_coming().await?;
        if started.elapsed() >= start_timeout {
            // A server that takes the connection may only have no answer to a GET.
            let Failure::Connect(_) = why else { break };
            return Err(Error::new(
                Code::Unreachable,
                format!("{} did not start within {}.", url.origin(), roughly(start_timeout)),
            )
            .cause(why)
            .hint("read its log, check the address, or give --wait more time"));
        }
        tokio::time::sleep(POLL.max(started.elapsed() / 20)).await;
    }
    Ok(())
}
