use std::path::PathBuf;

use crate::commands::args::{CaptureKeyArgs, QueryArgs};
use crate::commands::{Context, Exit};
use crate::door::config::ConfigFile;
use crate::door::history::simulate::Simulation;
use crate::door::policy::Policy;
use crate::error::Result;
use crate::ui::history::simulation::{Item, Report};

/// Say what a draft policy would have changed on the door's past traffic
///
/// It judges every receipt whose outcome does not depend on a withheld value, and calls the others undecided. It
/// compares the policy's decisions only, with the routes and rates as they were recorded.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor policy simulate --policy draft.cedar --since 7d
  frontdoor policy simulate --policy draft.cedar --capture-key-env CAPTURE_KEY -o json")]
pub struct Args {
    /// The draft
    #[arg(long, value_name = "FILE")]
    policy: PathBuf,
    #[command(flatten)]
    query: QueryArgs,
    #[command(flatten)]
    capture_key: CaptureKeyArgs,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let draft = Policy::load(&args.policy)?.unless_empty(&args.policy)?;
    let live = Policy::load(&ConfigFile::load(&args.query.history.door)?.policy_path()).ok();
    let key = args.capture_key.load()?;
    let simulation = Simulation::new(&draft, live.as_ref(), key.as_ref());
    let is_json = context.ui.is_json();
    let mut report = Report::default();
    let judge = |_: &_, receipt: &_| simulation.judge(receipt).map(|finding| Item::new(finding, is_json));
    args.query.each(context, judge, |item| report.add(item)).await?;
    report.print(&context.ui).map(|()| Exit::Done)
}
