//! What the Front Door guide defines, each thing once.
//!
//! The mock and every tool that imitates or judges it build an [`Envelope`] and read an [`Answer`]
//! with this code, so they cannot drift apart. Only [`delivery`] does I/O.

mod amount;
pub mod answer;
pub mod caller;
pub mod changes;
pub mod comparison;
pub mod delivery;
pub mod difference;
pub mod envelope;
pub mod exchange;
mod fault;
pub mod fields;
pub mod journal;
pub mod limits;
pub mod notice;
pub mod path_pattern;
pub mod retry;
pub mod review;
mod rules;
pub mod signing;

pub use amount::{Amount, Currency, Money};
pub use answer::Answer;
pub use envelope::Envelope;
pub use exchange::Exchange;
pub use fault::{Fault, Reason};
pub use rules::{Callers, Rules, Ruling};

/// Where a Front Door takes A2A calls.
pub const A2A_PATH: &str = "/a2a/v1";
