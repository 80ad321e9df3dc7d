//! What to run before pilot traffic. Each suite gives a list of [`Check`](crate::check::Check)s.

pub mod agent;
mod amounts;
pub mod business;
pub mod directory;
pub mod endpoint;
pub mod load;
pub mod smoke;
