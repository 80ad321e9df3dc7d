//! Groups of arguments that several commands share.

mod agent;
mod business;
mod capture_key;
mod captures;
mod endpoint;
mod headers;
mod history;
mod mock;
mod parts;
mod report;
mod secret;
mod signing;
mod target;
mod values;

pub use agent::{AgentArgs, CallerArgs, WaitArgs};
pub use business::{BusinessArgs, Launch, StartupArgs, unless_interrupted};
pub use capture_key::CaptureKeyArgs;
pub use captures::{CaptureArgs, HeaderLine, RequestArgs, parse_header};
pub use endpoint::EndpointArgs;
pub use headers::ProxyArgs;
pub use history::{HistoryArgs, QueryArgs};
pub use mock::{MockArgs, whole_task_id};
pub use parts::PartArgs;
pub use report::{GateArgs, OnlyArgs, Report, ReportArgs};
pub use secret::SecretArgs;
pub use signing::SigningArgs;
pub use target::TargetArgs;
pub use values::parse_id;
