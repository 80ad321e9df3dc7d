//! The code behind the `frontdoor` command.
//!
//! The command line is the interface. These modules are public only so that tests can reach them,
//! and may change in any release. `ARCHITECTURE.md` says which may import which.

#![doc(hidden)]

pub mod a2a;
pub mod clock;
pub mod commands;
pub mod config;
pub mod contract;
pub mod door;
pub mod error;
pub mod events;
pub mod files;
pub mod http;
pub mod keys;
pub mod lint;
pub mod mock;
mod pilot;
mod random;
pub mod review;
pub mod sign;
mod signals;
pub mod store;
pub mod time;
mod ui;
pub mod verify;
mod worker;
