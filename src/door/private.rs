//! Keeping the log and the receipts from the machine's other users: they hold grants, which work for whoever has them.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::Path;

/// Options under which a new file is the user's alone.
pub fn options() -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Takes a file or a folder from the group and the others, and says whether they had any right to it.
pub fn restrict(path: &Path) -> io::Result<bool> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        const OTHERS: u32 = 0o077;
        // It marks a folder that all users share, such as /tmp.
        const STICKY: u32 = 0o1000;
        let mode = match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
            found => found?.permissions().mode(),
        };
        if mode & OTHERS != 0 && mode & STICKY == 0 {
            fs::set_permissions(path, PermissionsExt::from_mode(mode & !OTHERS))?;
            return Ok(true);
        }
    }
    Ok(false)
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
