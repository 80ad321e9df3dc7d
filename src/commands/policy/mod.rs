//! `frontdoor policy`.

mod eval;
mod facts;
mod prove;
mod simulate;
mod test;

use std::path::PathBuf;

use super::{Context, Exit};
use crate::door::config::{ConfigFile, Release};
use crate::door::policy::Simulator;
use crate::error::Result;
use crate::ui::shell;

#[derive(clap::Subcommand)]
pub enum Command {
    Eval(Box<eval::Args>),
    Test(test::Args),
    Prove(prove::Args),
    Simulate(Box<simulate::Args>),
}

#[derive(clap::Args)]
struct DoorArgs {
    /// The door's configuration
    #[arg(long, value_name = "FILE", default_value = ConfigFile::DEFAULT_NAME)]
    door: PathBuf,
    /// Use this policy in place of the door's `policyFile`
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// The release of the door, such as 0.16.6 or `latest` [default: the earliest that knows the file's keys]
    #[arg(long, value_name = "VERSION")]
    door_version: Option<Release>,
}

impl Command {
    pub(super) async fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Eval(args) => eval::run(context, *args),
            Self::Test(args) => test::run(context, &args),
            Self::Prove(args) => prove::run(context, &args),
            Self::Simulate(args) => simulate::run(context, *args).await,
        }
    }
}

impl DoorArgs {
    fn simulator(&self, context: &Context) -> Result<Simulator> {
        let simulator = Simulator::load(&self.door, self.policy.as_deref(), self.door_version)?;
        simulator.file.warnings().for_each(|warning| context.ui.warn(&warning));
        Ok(simulator)
    }

    /// The flags that a follow-up command needs to mean the same door.
    fn repeated(&self) -> Vec<String> {
        let door = Some(&self.door).filter(|door| door.as_os_str() != ConfigFile::DEFAULT_NAME);
        let version = self.door_version.map(|release| if release == Release::Later { "latest" } else { "0.16.6" });
        let mut words = Vec::new();
        words.extend(door.iter().flat_map(|path| shell::flag("--door", path.display())));
        words.extend(self.policy.iter().flat_map(|path| shell::flag("--policy", path.display())));
        words.extend(version.iter().flat_map(|version| shell::flag("--door-version", version)));
        words
    }
}
