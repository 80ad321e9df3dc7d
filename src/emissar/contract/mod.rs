//! What the Front Door guide defines, each thing once.
//!
//! The mock and every tool that imitates or judges it build an [`Envelope`] and read an [`Answer`]
//! with this code, so they cannot drift apart. Nothing here does I/O.

mod amount;
pub mod answer;
mod attempt;
pub mod caller;
pub mod changes;
pub mod envelope;
pub mod exchange;
mod fault;
pub mod fields;
mod input;
pub mod limits;
pub mod notice;
pub mod retry;
pub mod review;
mod rules;
pub mod view;

pub use amount::{Amount, Currency, Money};
pub use answer::Answer;
pub use attempt::Attempt;
pub use envelope::Envelope;
pub use exchange::Exchange;
pub use fault::{Fault, Reason};
pub use input::Input;
pub use rules::{Callers, Rules, Ruling};

/// Where a Front Door takes A2A calls.
pub const A2A_PATH: &str = "/a2a/v1";
