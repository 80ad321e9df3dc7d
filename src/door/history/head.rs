//! The latest tree head of a door's log.

use std::path::Path;

use crate::door::config::ConfigFile;
use crate::door::keys::SigningKey;
use crate::door::log::{self, LocalLog, Marks, RemoteLog, SignedHead, Witness};
use crate::door::receipt::verify::Verifier;
use crate::door::receipt::{STATE, search};
use crate::error::{Code, Error, Result};
use crate::files;
use crate::http::Client;

/// It needs no token. A log file that no mark vouches for is signed now, if the door's private key is here.
pub async fn signed_head(door: &ConfigFile, verifier: &Verifier, client: &Client) -> Result<SignedHead> {
    if let Some(log) = &door.config.log {
        return RemoteLog::without_token(log, door, client)?.head().await;
    }
    let path = door.log_path().unwrap_or_default();
    let folder = door.resolve(&door.config.receipts_dir);
    let known = latest(&path, Some(&folder), verifier);
    if !path.exists() {
        return Err(log::no_log(&path, known.map_or(0, |head| head.size)));
    }
    if marked(&path, Some(&folder), verifier).is_none()
        && !files::is_locked(&path)
        && let Ok(key) = SigningKey::load(&door.resolve(&door.config.identity.key_file))
    {
        LocalLog::open(&path, &key, None, Witness { folder: &folder.join(STATE), latest_head: &|| known.clone() })?;
    }
    latest(&path, Some(&folder), verifier).ok_or_else(|| {
        Error::new(Code::LogInvalid, format!("There is no signed tree head for {}.", path.display()))
            .cause("neither the file beside it that ends in .signed nor a receipt has one by the door's key")
            .hint("run this where the door runs, or copy that file too")
    })
}

/// Of a log file: from its marks, or else from the folder's newest receipts.
pub(super) fn latest(log: &Path, folder: Option<&Path>, verifier: &Verifier) -> Option<SignedHead> {
    marked(log, folder, verifier).or_else(|| {
        // A log that was begun anew has a mark with no head, and the receipts are those of the log before it.
        let is_new = marks(log, folder, verifier).any(|marks| marks.load().is_some_and(|mark| mark.leaves == 0));
        search::latest_head(folder.filter(|_| !is_new)?, &verifier.head_keys())
    })
}

fn marked(log: &Path, folder: Option<&Path>, verifier: &Verifier) -> Option<SignedHead> {
    let keys = verifier.head_keys();
    let heads = marks(log, folder, verifier).flat_map(|marks| marks.heads());
    heads
        .filter_map(|head| SignedHead::verify(&head.to_json(), &keys, None).ok())
        .max_by_key(|head| (head.size, head.time))
}

/// The folder's copy is of the log that is being written, so it says nothing of one that `door new-log` set aside.
fn marks<'a>(log: &'a Path, folder: Option<&Path>, verifier: &'a Verifier) -> impl Iterator<Item = Marks> {
    let is_set_aside = log.extension().is_some_and(|ending| ending.to_string_lossy().starts_with("old-"));
    let witness =
        folder.filter(|_| !is_set_aside).map_or_else(|| log.with_added_extension("state"), |folder| folder.join(STATE));
    verifier.issuer_keys.first().map(|key| Marks::new(log, &witness, key)).into_iter()
}
