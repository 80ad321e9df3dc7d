//! The A2A protocol over JSON-RPC.
//!
//! [`Task`], [`Message`] and [`Part`] are written as 1.0 and read loosely, from either version.
//! [`v03`] rewrites them for 0.3. [`Client`] talks to any agent.

mod answer;
pub mod card;
pub mod client;
pub mod draft;
mod explain;
mod loose;
mod part;
mod polling;
pub mod rpc;
mod state;
mod types;
pub mod v03;

pub use answer::OddState;
pub use client::Client;
pub use explain::explain_failure;
pub use part::{Content, Part};
pub use rpc::Version;
pub use state::TaskState;
pub use types::{Artifact, Message, Role, Task, TaskStatus};

pub type Object = serde_json::Map<String, serde_json::Value>;
