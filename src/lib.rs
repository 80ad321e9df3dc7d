//! The code behind the `frontdoor` command.
//!
//! The command line is the interface. These modules are public only so that tests can reach them,
//! and may change in any release. `ARCHITECTURE.md` says which may import which.

#![doc(hidden)]

pub mod capture;
mod check;
pub mod clock;
pub mod commands;
pub mod door;
pub mod emissar;
pub mod error;
pub mod events;
pub mod files;
pub mod http;
pub mod key_server;
pub mod keys;
pub mod lint;
mod random;
mod redact;
pub mod sign;
mod signals;
mod spelling;
mod text;
pub mod time;
mod toml_file;
mod ui;
pub mod verify;
mod worker;
