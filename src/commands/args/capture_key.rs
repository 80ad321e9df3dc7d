//! Where a command gets the capture key from.

use std::path::PathBuf;

use secrecy::ExposeSecret;

use crate::door::keys::CaptureKey;
use crate::emissar::config::required_env;
use crate::error::{Error, Result};
use crate::files;

#[derive(clap::Args)]
pub struct CaptureKeyArgs {
    /// Open encrypted values with the capture key in this environment variable
    #[arg(long, value_name = "NAME")]
    capture_key_env: Option<String>,
    /// The same, with the key in this file, or on standard input for `-`
    #[arg(long, alias = "secret-file", value_name = "FILE", conflicts_with = "capture_key_env")]
    capture_key_file: Option<PathBuf>,
}

impl CaptureKeyArgs {
    pub fn load(&self) -> Result<Option<CaptureKey>> {
        match (&self.capture_key_env, &self.capture_key_file) {
            (Some(name), _) if CaptureKey::parse(name).is_ok() => {
                Err(Error::usage("--capture-key-env takes a variable's name, never the key itself.")
                    .hint("leave out the `$`"))
            }
            (Some(name), _) => CaptureKey::read(required_env(name)?.expose_secret(), name).map(Some),
            (_, Some(path)) => CaptureKey::read(&files::read_text(path, 64 * files::KB)?, &files::name(path)).map(Some),
            (None, None) => Ok(None),
        }
    }
}
