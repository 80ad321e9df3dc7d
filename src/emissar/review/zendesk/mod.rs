//! Zendesk: a client of its API, and reviews as they look from there.
//!
//! An [`Account`] holds the credentials, and a [`Client`] makes calls with them. [`labels`] are the
//! tags and ids that tie a ticket to a review. [`Desk`] lists and decides reviews as an agent would.

mod api;
mod client;
mod desk;
pub mod labels;
mod text;

pub use api::{Author, Comment, Thread, Ticket};
pub use client::{Account, Client, FailedCall};
pub use desk::Desk;
pub use text::TicketText;
