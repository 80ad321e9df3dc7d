use std::path::PathBuf;

use serde::Deserialize;

use crate::commands::args::MockArgs;
use crate::commands::task::list::FilterArgs;
use crate::commands::{Context, Exit};
use crate::emissar::config::Config;
use crate::emissar::contract::Exchange;
use crate::emissar::mock::simulate::Simulator;
use crate::error::{Code, Error, Result};
use crate::ui::simulation::Simulation;

/// Say what a changed frontdoor.toml would have made of the recorded tasks
///
/// It calls no endpoint and changes nothing. Where a task would need an answer that was never recorded, its end is
/// `unknown`. A request that was refused left no task, so it is not tried.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  frontdoor mock simulate draft.toml --since 7d")]
pub struct Args {
    /// The changed configuration
    #[arg(value_name = "DRAFT.toml")]
    draft: PathBuf,
    #[command(flatten)]
    mock: MockArgs,
    #[command(flatten)]
    filters: FilterArgs,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let ui = &context.ui;
    let draft = Config::load(&args.draft)?;
    let settings = context.settings()?;
    let current = settings.config().ok();
    if draft.is_demo() && current.is_some_and(|current| !current.is_demo()) {
        return Err(Error::new(Code::ConfigInvalid, format!("{} has no tenant and no skill.", args.draft.display()))
            .hint("a draft is a whole configuration: copy frontdoor.toml, and change the copy"));
    }
    let mut simulator = Simulator::new(draft.tenant()?, current.and_then(|current| current.tenant().ok()));
    let mut simulation = Simulation::default();
    let mut outcome = Ok(());
    let spinner = ui.spinner().with_message("replaying the recorded tasks");
    let take = |record| {
        outcome = match Exchange::deserialize(record) {
            Ok(task) => simulator.run(&task).map_or(Ok(()), |change| simulation.add(ui, &change)),
            Err(error) => Err(Error::new(Code::Protocol, "A task's record cannot be read.")
                .cause(error)
                .hint("run the mock and this command with the same version of frontdoor")),
        };
        outcome.is_ok()
    };
    args.mock.records(context).await?.each(&args.filters.query(), take).await?;
    drop(spinner);
    outcome?;
    simulation.print(ui, &simulator.totals)?;
    Ok(Exit::Done)
}
