//! Keeping the log and the receipts from the machine's other users: they hold grants, which work for whoever has them.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::Path;

use crate::files::restrict;

/// Options under which a new file is the user's alone. On Windows it has its folder's rights.
/// They include reading, without which Windows cannot lock a file that is open for appending.
pub fn options() -> OpenOptions {
    let mut options = File::options();
    options.read(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Restricts each file in `folder` whose name starts with a receipt's id. Links are not followed.
pub fn restrict_receipts(folder: &Path) -> io::Result<()> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        entries => entries?,
    };
    let mut outcome = Ok(());
    for entry in entries {
        let entry = entry?;
        let name = entry.file_name();
        let id = name.to_str().and_then(|name| name.split('.').next()).unwrap_or_default();
        if id.parse::<uuid::fmt::Hyphenated>().is_ok() && entry.file_type().is_ok_and(|kind| kind.is_file()) {
            outcome = outcome.and(restrict(&entry.path()).map(drop));
        }
    }
    outcome
}
