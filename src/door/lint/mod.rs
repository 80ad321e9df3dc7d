//! The lint rules for `door.json` and its Cedar policy.

mod config;
mod policy;

use std::path::Path;

use super::config::{ConfigFile, Release};
use super::policy::with_stack;
use crate::lint::{Input, Report, Subject, identity};

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Leaves out what only the machine that runs the door has: private keys, variables, folders.
    pub skip_environment: bool,
    /// By default, the earliest release that knows all the configuration's keys.
    pub release: Option<Release>,
}

/// `input` is a configuration or a policy.
pub fn check(input: Input, options: &Options) -> Vec<Report> {
    let path = input.path.clone();
    let is_policy = input.subject == Subject::Policy;
    with_stack(|| match input.text() {
        Err(report) => vec![report],
        Ok(text) if !is_policy => config::check(&path, text, options),
        Ok(text) => match configuration_of(&path) {
            Some(file) => vec![policy::check(&path, text, &config::describe(&file, options)).report],
            None => vec![policy::check_alone(&path, &text, options.release)],
        },
    })
}

/// The `door.json` beside a policy, if it names that policy.
fn configuration_of(policy: &Path) -> Option<ConfigFile> {
    let path = Some(policy.with_file_name(ConfigFile::DEFAULT_NAME)).filter(|path| path.is_file())?;
    let file = ConfigFile::parse(&path, ConfigFile::read(&path).ok()?).ok()?;
    let named = file.config.shadow_policy_file.iter().chain([&file.config.policy_file]);
    let is_named = named.map(|path| identity(&file.resolve(path))).any(|named| named == identity(policy));
    is_named.then_some(file)
}
