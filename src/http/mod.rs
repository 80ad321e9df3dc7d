//! HTTP as signatures see it, and as we speak it.
//!
//! [`Request`] and [`Response`] keep a message's bytes as they were sent. [`Client`] is the one way
//! out to the network and [`server`] the one way in; both are bounded in time and size.

mod client;
mod connections;
pub mod digest;
mod failure;
mod gzip;
mod message;
mod origin;
pub mod pace;
mod proxy;
pub mod server;
mod socket;

pub use client::{Bounds, Client, MAX_RELAYED_HEADERS, Trust};
pub use failure::{Failure, Obstacle, Shortage};
pub use message::{Headers, Request, Response};
pub use origin::{HttpUrl, Origin, Scheme, is_public};
pub use proxy::{PROXY_FIX, Proxy};
