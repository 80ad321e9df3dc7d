//! The flags that every command takes, and what is made from them.

use std::path::PathBuf;
use std::sync::Arc;

use crate::emissar::config::{Config, Settings};
use crate::error::Result;
use crate::http::{self, HttpUrl, Trust};
use crate::ui::{Format, Ui, shell};

pub struct Context {
    pub ui: Arc<Ui>,
    pub global: GlobalArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Global options", next_display_order = 900)]
pub struct GlobalArgs {
    /// Print results as text or JSON. Checks and `lint` also have `github` annotations, and `lint` has `sarif`
    #[arg(short, long, global = true, value_enum, default_value_t, value_name = "FORMAT")]
    pub output: Format,
    /// Leave out progress, remarks and a server's log
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// The frontdoor.toml to use [env: FRONTDOOR_CONFIG] [default: the nearest one]
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Take the address and credentials from [profiles.NAME] [env: FRONTDOOR_PROFILE]
    #[arg(long, global = true, value_name = "NAME")]
    profile: Option<String>,
    /// Also trust the certificates in this PEM file
    #[arg(long, global = true, value_name = "FILE")]
    pub ca_file: Option<PathBuf>,
    /// Use the development credentials beyond loopback, as for an endpoint in a container
    #[arg(long, global = true)]
    dev_credentials: bool,
    /// Ask no questions: agree to each confirmation, and take each default
    #[arg(short, long, global = true)]
    pub yes: bool,
}

impl Context {
    pub fn settings(&self) -> Result<Settings> {
        Settings::new(self.global.config.clone(), self.global.profile.clone(), self.global.dev_credentials)
    }

    /// The `frontdoor.toml` in force, whether or not it loads.
    pub fn config_path(&self) -> Option<PathBuf> {
        Settings::named_config(self.global.config.clone()).or_else(Config::find)
    }

    pub fn http(&self) -> Result<http::Client> {
        self.http_with(false)
    }

    pub fn http_with(&self, insecure: bool) -> Result<http::Client> {
        if insecure {
            self.ui.warn("--insecure: the server's certificate is not checked.");
        }
        Ok(http::Client::new(Trust::load(self.global.ca_file.as_deref(), insecure)?))
    }

    /// Asks first if any of the targets is not this machine.
    pub fn confirm_targets<'a>(&self, targets: impl IntoIterator<Item = &'a HttpUrl>) -> Result<()> {
        let remote: indexmap::IndexSet<_> =
            targets.into_iter().filter(|url| !url.is_loopback()).map(HttpUrl::origin).collect();
        if self.global.yes || remote.is_empty() {
            return Ok(());
        }
        self.ui.confirm(
            "Nothing was sent.",
            &format!("Requests will go to {}, and may make a real system act.", Vec::from_iter(remote).join(" and ")),
        )
    }

    /// The flags that a follow-up command needs to reach the same place.
    pub fn repeated_flags(&self) -> Vec<String> {
        let global = &self.global;
        let mut words = Vec::new();
        words.extend(global.config.iter().flat_map(|path| shell::flag("--config", path.display())));
        words.extend(global.profile.iter().flat_map(|name| shell::flag("--profile", name)));
        words.extend(global.ca_file.iter().flat_map(|path| shell::flag("--ca-file", path.display())));
        words.extend(global.dev_credentials.then(|| "--dev-credentials".into()));
        words
    }
}
