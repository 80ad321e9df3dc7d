//! `door serve` and `door init`, in front of origins, providers and logs that the tests start on loopback.

mod ambiguity;
mod arrivals;
mod authz;
mod challenge;
mod clients;
mod headers;
mod hogging;
mod init;
pub mod nothing_lost;
mod operating;
mod real_sites;
mod reloading;
mod responses;
mod revoking;
pub mod setup;
mod start;
mod streams;
pub mod web_bot_auth;
