//! Making signatures: Web Bot Auth on requests and key directories, Standard Webhooks on deliveries.

pub mod accept;
pub mod base;
pub mod directory;
pub mod request;
pub mod webhook;
