//! Receipts: signed statements of what came, what was decided and what the origin did, each proved to be in a log.
//!
//! The [`Issuer`] makes them: `begin` with a [`Draft`], `authorize` before a write is relayed, and `issue` with the
//! [`Execution`]. [`verify::Verifier`] checks them.

mod bundle;
mod capture;
pub mod commitment;
pub mod disclosure;
mod disk;
mod export;
pub mod folder;
mod issuer;
mod journal;
pub mod log;
pub mod merkle;
mod outbox;
mod private;
pub mod restore;
pub mod search;
mod statement;
pub mod verify;
pub(super) mod worker;

use std::path::PathBuf;
use std::sync::Arc;

pub use issuer::{Issued, Issuer, Record};
use secrecy::SecretString;
pub use statement::{Draft, Execution, ISSUER_VERSION, OriginAnswer, Ruling};
use url::Url;

use crate::error::{Code, Error, Result};
use crate::files;
use crate::http::HttpUrl;

/// Of a receipt's file, and of a line of the log. The largest request makes one of a few MB.
pub const MAX_BUNDLE_BYTES: usize = 64 * files::MB;

/// What an operator should hear of. None of it holds a withheld value or a secret.
#[derive(Debug, Clone)]
pub enum Event {
    /// The log ended in an append that was cut short, which has been moved.
    TornLine {
        bytes: usize,
        kept_in: PathBuf,
    },
    /// So many files had lost their contents in a power cut, and were written again.
    Repaired(usize),
    /// The log did not take a receipt, which now waits in the outbox.
    Deferred {
        id: String,
        error: Error,
    },
    Flushed {
        sent: usize,
        pending: usize,
    },
    /// The outbox will be tried again.
    FlushFailed {
        pending: usize,
        error: Error,
    },
    /// An entry of the outbox is damaged, and has been renamed to this.
    SetAside(PathBuf),
    /// So many entries of the outbox are signed by another key, and stay.
    Foreign(usize),
    ExportFailed {
        to: &'static str,
        id: String,
        why: String,
    },
    /// The collector is too slow: its queue was full, or the door stopped first.
    ExportsDropped {
        to: &'static str,
        count: usize,
    },
}

pub type Events = Arc<dyn Fn(Event) + Send + Sync>;

/// Gives the value of an environment variable that `door.json` names.
pub type Secrets<'a> = &'a dyn Fn(&str) -> Result<SecretString>;

impl Event {
    pub fn is_trouble(&self) -> bool {
        !matches!(self, Self::Flushed { .. })
    }
}

/// The configured address under `key`, with a path of the protocol's added.
fn endpoint(key: &str, base: &Url, path: &str) -> Result<HttpUrl> {
    let base: HttpUrl = base.as_str().parse().map_err(|why| {
        Error::new(Code::ConfigInvalid, format!("Cannot use {key}.url.")).cause(why).hint("correct it in door.json")
    })?;
    let folder = base.as_url().path();
    Ok(base.with_target(&format!("{}/{path}", folder.strip_suffix('/').unwrap_or(folder))))
}

/// A header's value, `prefix` and then the secret in `variable`.
fn credential(secrets: Secrets, prefix: &str, variable: &str) -> Result<String> {
    let value = format!("{prefix}{}", secrecy::ExposeSecret::expose_secret(&secrets(variable)?).trim());
    match http::HeaderValue::from_str(&value) {
        Ok(_) => Ok(value),
        Err(_) => Err(Error::new(Code::SecretInvalid, format!("Cannot use the secret in {variable}."))
            .cause("it holds a line break or a control character, which a header cannot carry")
            .hint("give it alone, exactly as it was issued")),
    }
}
