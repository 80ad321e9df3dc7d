//! Keys and secrets: [`PrivateKey`] and [`PublicKey`] for requests, [`WebhookSecrets`] for webhooks,
//! and [`Token`] for bearer credentials. Nothing private here can be printed by accident.

mod algorithm;
mod der;
mod file;
mod jwk;
mod private;
mod public;
mod published;
mod secret;
mod variant;

pub use algorithm::Algorithm;
pub use file::{Key, load_keys, load_private, load_public, parse_keys};
pub use jwk::Jwk;
pub use private::PrivateKey;
pub use public::PublicKey;
pub use secret::{Token, WebhookKey, WebhookSecrets};
pub use variant::Variant;

#[cfg(test)]
mod tests;
