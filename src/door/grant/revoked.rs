//! The text of the `revokedGrants` file, a JSON array of grant digests, and the ways to name a grant for it.

use std::path::Path;

use indexmap::IndexSet;

use super::order::envelope_in;
use super::{HEADER, digest};
use crate::error::{Code, Error, Result};
use crate::files;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Revoked(IndexSet<String>);

pub(super) const MAX_FILE_BYTES: usize = 64 * files::MB;
const MAX_SHOWN_CHARACTERS: usize = 80;

impl Revoked {
    pub fn read(path: &Path) -> Result<String> {
        files::read_text(path, MAX_FILE_BYTES)
    }

    pub fn from_file(path: &Path, text: &str) -> Result<Self> {
        Self::parse(text).map_err(|why| {
            Error::new(Code::ConfigInvalid, format!("Cannot use the revoked grants in {}.", path.display()))
                .cause(why)
                .hint("write a JSON array of the digests that `frontdoor door grant` prints, or [] for none")
        })
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let digests: Vec<String> =
            serde_json::from_str(text).map_err(|error| format!("it is not a JSON array of strings: {error}"))?;
        match digests.iter().position(|digest| !is_digest(digest)) {
            Some(index) => Err(format!("item {} is not 64 hex digits", index + 1)),
            None => Ok(Self(digests.iter().map(|digest| digest.to_ascii_lowercase()).collect())),
        }
    }

    pub fn contains(&self, digest: &str) -> bool {
        self.0.contains(digest)
    }

    /// Whether it is new.
    pub(super) fn insert(&mut self, digest: &str) -> bool {
        self.0.insert(digest.to_ascii_lowercase())
    }

    pub(super) fn to_text(&self) -> String {
        format!("{:#}\n", serde_json::json!(self.0))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

/// The digests that an argument of `door revoke` stands for: its own, or those in the file that it names.
pub fn digests_in(named: &Path) -> Result<Vec<String>> {
    let argument = named.to_string_lossy();
    if let Some(digest) = digest_of(&argument) {
        return Ok(vec![digest]);
    }
    let nothing = |what: String| {
        Error::new(Code::GrantInvalid, what)
            .hint("give a digest of 64 hex digits or all that `frontdoor door grant` printed; in a file, one a line")
    };
    if !files::is_stdin(named) && !named.exists() {
        // It may be most of a grant.
        let start = String::from_iter(argument.chars().take(MAX_SHOWN_CHARACTERS));
        let cut = if start == argument { "" } else { "…" };
        return Err(nothing(format!("`{start}{cut}` is not a digest, a grant or a file.")));
    }
    let text = files::read_text(named, files::MB)?;
    let items = match serde_json::from_str::<Vec<String>>(&text) {
        Ok(items) => items,
        // One grant can fill many lines, as JSON or as wrapped text.
        Err(_) if let Some(digest) = digest_of(&text) => return Ok(vec![digest]),
        Err(_) => text.replace("\r\n", "\n").split(['\n', '\r']).map(String::from).collect(),
    };
    let name = files::name(named);
    let filled = items.iter().zip(1..).filter(|(item, _)| !item.trim().is_empty());
    let digests = filled.map(|(item, number)| {
        digest_of(item).ok_or_else(|| nothing(format!("Item {number} of {name} is not a digest or a grant.")))
    });
    let digests = digests.collect::<Result<Vec<_>>>()?;
    if digests.is_empty() { Err(nothing(format!("There is nothing to revoke in {name}."))) } else { Ok(digests) }
}

/// Takes a header's whole line too.
fn digest_of(text: &str) -> Option<String> {
    let is_header = |name: &str| [HEADER, "authorization"].iter().any(|header| name.eq_ignore_ascii_case(header));
    let text = text.trim();
    let text = text.split_once(':').filter(|(name, _)| is_header(name)).map_or(text, |(_, value)| value);
    if is_digest(text) { Some(text.to_ascii_lowercase()) } else { digest(&envelope_in(text)?) }
}

fn is_digest(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
