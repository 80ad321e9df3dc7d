//! The keys that a door signed with before its present one.
//!
//! When its key is replaced under it, the door lists them in its state folder and signs that list with the new key.
//! So whoever can write to the folder, and does not have the key, can make no one trust another.

use std::path::PathBuf;

use crate::door::config::ConfigFile;
use crate::door::dsse::{self, Envelope};
use crate::door::json::{Json, object};
use crate::door::keys::{SigningKey, VerifyingKey};
use crate::error::{Code, Error, Result};
use crate::files;

const PAYLOAD_TYPE: &str = "application/vnd.frontdoor.earlier-keys+json";

/// Those that `present` vouches for, and those of `identity.earlierKeys`.
pub fn load(file: &ConfigFile, present: &VerifyingKey) -> Result<Vec<VerifyingKey>> {
    let named = file.config.identity.earlier_keys.iter().map(|path| file.resolve(path));
    let named = VerifyingKey::load_all(named).map_err(|error| file.blame("identity.earlierKeys", error))?;
    Ok([vouched_for(file, present)?, named].concat())
}

/// Has `new` vouch for `old`, and for all that `old` vouched for.
pub(super) fn hand_over(file: &ConfigFile, old: &VerifyingKey, new: &SigningKey) -> Result<()> {
    let mut keys = vouched_for(file, old)?;
    keys.push(old.clone());
    let list = object! { "keys": Vec::from_iter(keys.iter().map(VerifyingKey::to_pem)) };
    files::create_private_folder(&file.state_folder())?;
    files::replace(&path(file, new.public()), Envelope::sign(PAYLOAD_TYPE, &list, new).to_json().canonical().as_bytes())
}

fn vouched_for(file: &ConfigFile, key: &VerifyingKey) -> Result<Vec<VerifyingKey>> {
    let path = path(file, key);
    if !path.exists() {
        return Ok(Vec::new());
    }
    let envelope = Json::parse(files::read(&path, files::MB)?).unwrap_or_default();
    let list = dsse::verify(&envelope, [key]).ok().filter(|_| envelope["payloadType"] == PAYLOAD_TYPE);
    let keys =
        list.and_then(|list| list.payload["keys"].as_strings()?.into_iter().map(VerifyingKey::from_pem).collect());
    keys.ok_or_else(|| {
        Error::new(Code::KeyInvalid, format!("Cannot trust the earlier keys in {}.", path.display()))
            .cause("the door's present key did not sign that file as it is")
            .hint("put it back as it was; or delete it, and list the earlier public keys in identity.earlierKeys")
    })
}

fn path(file: &ConfigFile, key: &VerifyingKey) -> PathBuf {
    file.state_folder().join(format!("keys-before-{}", dsse::short(key.keyid())))
}
