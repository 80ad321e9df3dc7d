//! The door: a reverse proxy that decides with Cedar and signs a receipt for every request.

pub mod args;
pub mod arrival;
pub mod classify;
pub mod config;
pub mod dsse;
pub mod grant;
pub mod json;
pub mod judge;
pub mod keys;
pub mod policy;
pub mod proxy;
mod readings;
pub mod receipt;
pub mod routes;
pub mod starter;
mod state;
pub mod target;
