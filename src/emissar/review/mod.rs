//! The reviewer's side: [`Queue`] lists and decides reviews over HTTP, and [`zendesk`] through their tickets.

mod queue;
mod watch;
pub mod zendesk;

pub use queue::{Decided, Queue, id_of};
pub use watch::{Sighting, Watcher};
