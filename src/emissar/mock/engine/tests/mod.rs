//! The guide's tables, row by row, with no sockets and no clock.

mod answers;
mod approvals;
mod callers;
mod envelope;
mod fixture;
mod messages;
mod reviews;
mod rules;
mod sequences;
