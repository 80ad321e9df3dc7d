//! The door: a reverse proxy that decides with Cedar and signs a receipt for every request.

pub mod args;
pub mod arrival;
pub mod classify;
pub mod config;
mod disk;
pub mod dsse;
pub mod gate;
pub mod grant;
pub mod history;
pub mod json;
pub mod keys;
pub mod lint;
pub mod log;
pub mod log_server;
mod nonces;
pub mod policy;
mod private;
pub mod proxy;
pub mod receipt;
pub mod routes;
pub mod service;
pub mod starter;
pub mod target;
