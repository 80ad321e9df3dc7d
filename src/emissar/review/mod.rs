//! The reviewer's side: [`Queue`] lists and decides reviews over HTTP, and [`zendesk`] through their tickets.
//! A [`Source`] is either, and a [`Filter`] picks among its reviews.

mod filter;
mod queue;
mod source;
mod watch;
pub mod zendesk;

pub use filter::{Filter, Order, Summary};
pub use queue::{Decided, Queue, TIME_HEADER, id_of};
pub use source::Source;
pub use watch::{Sighting, Watcher};
