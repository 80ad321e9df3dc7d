//! Where a command's secret comes from, when not from the environment.

use std::path::PathBuf;

use crate::emissar::config::Given;
use crate::error::Result;
use crate::ui::{Ui, shell};

#[derive(Default, clap::Args)]
pub struct SecretArgs {
    /// Read the secret from this file, or from standard input for `-`
    #[arg(long, value_name = "FILE")]
    secret_file: Option<PathBuf>,
    /// Ask for the secret at a hidden prompt
    #[arg(long, conflicts_with = "secret_file")]
    ask_secret: bool,
}

impl SecretArgs {
    /// The flags that a follow-up command needs to use the same secret.
    pub fn repeated_flags(&self) -> Vec<String> {
        let file = self.secret_file.iter().flat_map(|path| shell::flag("--secret-file", path.display()));
        file.chain(self.ask_secret.then(|| "--ask-secret".into())).collect()
    }

    pub fn given(&self, ui: &Ui, name: &str) -> Result<Option<Given>> {
        if self.ask_secret {
            return Ok(Some(Given::Typed(ui.ask_secret(name)?)));
        }
        Ok(self.secret_file.clone().map(Given::File))
    }
}
