//! Tests a webhook endpoint, from outside, against every duty that the guide gives it.
//!
//! A [`Plan`] lists the checks for a tenant, and runs them through a [`Prober`]. A skill's sample must be
//! served first: every later check is a change to a request that is known to work.

mod acceptance;
mod answers;
mod approval;
mod baseline;
mod decoys;
mod edits;
mod fields;
mod interruption;
mod notices;
mod novelty;
mod overlap;
mod plan;
mod probe;
mod prober;
mod recall;
mod refusals;
mod repeats;
mod run;
mod spelling;
mod steps;
mod subject;
mod survey;
mod variations;
mod verdict;

pub use plan::{Plan, ids_for_smoke};
pub use probe::is_refusal;
pub use prober::{Notices, Prober, Target};
pub use steps::{MEMORY_CHECK, Options};
pub use verdict::{Evidence, Examined};
