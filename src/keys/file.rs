//! Loading keys from a file, in any of the [`forms`](super::forms).

use std::path::Path;

use super::Key;
use super::{PrivateKey, PublicKey, Unusable, read_keys};
use crate::error::{Code, Error, Result};
use crate::files;

const MAX_FILE_BYTES: usize = files::MB;

/// Every key of a file; at least one.
pub fn load_keys(path: &Path) -> Result<Vec<Key>> {
    read_keys(&files::read(path, MAX_FILE_BYTES)?).map_err(|Unusable { why, fix }| match fix {
        Some(fix) => unusable(path, why).hint(fix),
        None => unusable(path, why),
    })
}

/// The public halves of a file's keys.
pub fn load_public(path: &Path) -> Result<Vec<PublicKey>> {
    Ok(load_keys(path)?.iter().map(|key| key.public().clone()).collect())
}

/// The one private key of a file, fit to sign with.
pub fn load_private(path: &Path) -> Result<PrivateKey> {
    let mut private = load_keys(path)?.into_iter().filter_map(|key| match key {
        Key::Private(key) => Some(*key),
        Key::Public(_) => None,
    });
    match (private.next(), private.next()) {
        (Some(key), None) => key.public().weakness().map_or(Ok(key), |why| Err(unusable(path, why))),
        (Some(_), Some(_)) => {
            Err(unusable(path, "it holds several private keys").hint("put the one to sign with in a file of its own"))
        }
        (None, _) => {
            Err(unusable(path, "it holds only a public key, which cannot sign").hint("name the private key's file"))
        }
    }
}

/// [`read_keys`], for a text.
pub fn parse_keys(text: &str) -> Result<Vec<Key>, String> {
    read_keys(text.as_bytes()).map_err(|unusable| unusable.why)
}

/// Whether writing over this file could destroy a private key, even one that we cannot load.
pub fn may_hold_private_key(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    let Ok(text) = files::read_text(path, MAX_FILE_BYTES) else { return true };
    let is_marked = ["PRIVATE KEY", "\"d\""].iter().any(|mark| text.contains(mark));
    is_marked
        || match read_keys(text.as_bytes()) {
            Ok(keys) => keys.iter().any(|key| matches!(key, Key::Private(_))),
            Err(unusable) => unusable.fix.is_some(),
        }
}

fn unusable(path: &Path, why: impl std::fmt::Display) -> Error {
    Error::new(Code::KeyInvalid, format!("Cannot use the key in {}.", files::name(path))).cause(why).hint(
        "give a JWK, a JWK Set, PEM, DER or an OpenSSH key; `frontdoor key generate --out NEW.jwk` makes a new key",
    )
}
