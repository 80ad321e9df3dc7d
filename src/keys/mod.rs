//! Keys and secrets: [`PrivateKey`] and [`PublicKey`] for requests, [`WebhookSecrets`] for webhooks,
//! and [`Token`] for bearer credentials. Nothing private here can be printed by accident.

mod algorithm;
mod der;
mod file;
mod forms;
mod jwk;
mod key;
mod openssh;
mod private;
mod public;
mod published;
mod secret;
mod surroundings;
mod variant;

pub use algorithm::Algorithm;
pub use file::{load_keys, load_private, load_public, may_hold_private_key, parse_keys};
pub use forms::read_keys;
pub use jwk::Jwk;
pub use key::{Key, Unusable};
pub use private::PrivateKey;
pub use public::PublicKey;
pub use secret::{Token, WebhookKey, WebhookSecrets};
pub use surroundings::surroundings;
pub use variant::{HashFunction, Variant};

#[cfg(test)]
mod tests;
