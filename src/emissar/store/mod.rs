//! The database: tasks, their reviews and tickets, and what is counted per agent and per day.
//!
//! One thread owns the connection. [`Store`] hands it work, and it commits all the writes that are
//! waiting in one transaction, answering none of them before that commit is on the disk.

mod browse;
mod checkpoint;
mod counts;
mod journal;
mod lock;
mod records;
mod reviews;
mod schema;
mod tasks;
mod tickets;
mod worker;

pub use browse::{Group, Listing, Pulse, TaskFilter};
pub use lock::MockLock;
pub use records::TaskQuery;
pub use reviews::{NoticeOutcome, ReviewPage, ReviewQuery};
pub use tasks::{Change, Commit, Spending, Stored};
pub use tickets::{Job, JobKind, Order, TicketState, Tries};
pub use worker::Store;

#[cfg(test)]
mod tests;
