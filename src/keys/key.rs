//! What reading a key gives: either half of a pair, or the reason why there is none.

use super::{PrivateKey, PublicKey};

#[derive(Clone)]
pub enum Key {
    Private(Box<PrivateKey>),
    Public(Box<PublicKey>),
}

impl Key {
    pub fn public(&self) -> &PublicKey {
        match self {
            Self::Private(key) => key.public(),
            Self::Public(key) => key,
        }
    }
}

/// Why a file gives no key.
#[derive(Debug, Clone)]
pub struct Unusable {
    pub why: String,
    /// For a form that is known, the way to a key that we read.
    pub fix: Option<&'static str>,
}

impl Unusable {
    pub(super) fn new(why: &str, fix: &'static str) -> Self {
        Self { why: why.into(), fix: Some(fix) }
    }
}

impl From<String> for Unusable {
    fn from(why: String) -> Self {
        Self { why, fix: None }
    }
}

impl From<&str> for Unusable {
    fn from(why: &str) -> Self {
        why.to_owned().into()
    }
}
