//! Emissar's Front Door: its [`contract`], a [`mock`] of it, and the tools that stand on either side of one.
//!
//! Nothing here imports the door.

pub mod a2a;
pub mod checks;
pub mod comparison;
pub mod config;
pub mod contract;
pub mod delivery;
pub mod lint;
pub mod listener;
pub mod mock;
pub mod rehearsal;
pub mod review;
pub mod store;
