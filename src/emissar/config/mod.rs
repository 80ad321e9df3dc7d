//! What the user has set up, and what stands in when they have set up nothing.
//!
//! [`Config`] is `frontdoor.toml`, and [`Tenant`] the Front Door that it describes. [`Settings`]
//! chooses between flags, a profile, the environment and the [`Development`] credentials.

mod callers;
mod connector;
mod destination;
mod development;
mod file;
pub mod folders;
pub mod placeholders;
mod profile;
mod scenario;
mod secret;
mod settings;
mod tenant;
mod zendesk;

pub use callers::{CallerLists, KnownProvider};
pub use connector::{Connector, Kind as ConnectorKind};
pub use development::Development;
pub use file::Config;
pub use placeholders::Placeholders;
pub use profile::{EnvName, Profile, ReviewPaths};
pub use scenario::{Action, Expectation, Message, Scenario, Step};
pub use secret::Secret;
pub use settings::{Credential, DEFAULT_PORT, Given, Settings, Supplier, required_env, token_from_env};
pub use tenant::{Organization, Skill, Tenant};
pub use zendesk::{Method as ZendeskMethod, Zendesk};

#[cfg(test)]
mod tests;
