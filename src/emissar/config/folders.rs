//! Where state is kept. `FRONTDOOR_HOME` replaces both places.

use std::path::{Path, PathBuf};

use crate::error::{Code, Error, Result};
use crate::files;

/// The user's own folder, the same in every project. It is made if it is missing.
pub fn data() -> Result<PathBuf> {
    let folder = home().or_else(|| Some(dirs::data_local_dir()?.join("frontdoor"))).ok_or_else(|| {
        Error::new(Code::FileUnwritable, "There is nowhere to keep state.")
            .cause("this user has no home folder")
            .hint("set FRONTDOOR_HOME to a folder")
    })?;
    files::create_private_folder(&folder)
        .map_err(|error| error.hint("set FRONTDOOR_HOME to a folder that you may write to"))?;
    Ok(folder)
}

/// The database's folder: beside the configuration, or with none the user's own.
pub fn state(config: Option<&Path>) -> Result<PathBuf> {
    let Some(config) = config.filter(|_| project(config).is_some()) else { return data() };
    let folder = config.with_file_name(".frontdoor");
    files::create_private_folder(&folder)?;
    let ignore = folder.join(".gitignore");
    if !ignore.exists() {
        files::create_private(&ignore, b"*\n")?;
    }
    Ok(folder)
}

/// The folder of a project that has state of its own.
pub fn project(config: Option<&Path>) -> Option<&Path> {
    config.filter(|_| home().is_none()).map(files::folder_of)
}

fn home() -> Option<PathBuf> {
    std::env::var_os("FRONTDOOR_HOME").filter(|path| !path.is_empty()).map(Into::into)
}
