//! `webhook load`: new tasks at a fixed rate, whatever the endpoint does with them.
//!
//! [`Tasks`] makes the envelopes, and a [`Sender`] delivers them. [`Calibration`] sends each skill once, alone.
//! [`Schedule::run`] then sends the load and fills a tally, which [`verdicts`] and [`acts`] judge.

pub mod acts;
mod calibration;
mod figures;
mod histogram;
mod schedule;
mod sender;
mod tally;
mod tasks;
pub mod verdicts;

pub use calibration::Calibration;
pub use figures::{Figures, Percentiles};
pub use histogram::spelt;
pub use schedule::Schedule;
pub use sender::Sender;
pub use tasks::Tasks;
