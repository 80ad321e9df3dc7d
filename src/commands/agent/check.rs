use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use tokio::sync::Semaphore;

use crate::commands::args::{GateArgs, unless_interrupted};
use crate::commands::{Context, Exit};
use crate::emissar::checks::agent::{self, Judged, Stage};
use crate::emissar::mock::Secrets;
use crate::error::Result;
use crate::keys;
use crate::time::parse_duration;
use crate::ui::checks::Row;

/// Check a calling agent against lost answers, rate limits, reviews, questions and failures
///
/// It runs the command once for each case, against a private mock whose address is in FRONTDOOR_URL. The command should
/// ask for one thing, from any skill of frontdoor.toml or else of the demo tenant, and exit 0 only if that was done. No
/// connector is called. A failed check makes it exit 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor agent check -- python agent.py
  frontdoor agent check --keys agent.jwks --strict --junit agent.xml -- node agent.mjs")]
pub struct Args {
    /// The agent's command, and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// The public keys that the agent signs with, as a JWK Set, JWK or PEM; an agent that then signs nothing fails
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// End the agent, with its children, when one case has taken this long
    #[arg(long, default_value = "30s", value_parser = parse_duration, value_name = "DURATION")]
    timeout: Duration,
    /// Run one case at a time, for an agent that cannot run beside itself
    #[arg(long)]
    serial: bool,
    #[command(flatten)]
    gate: GateArgs,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let mut report = args.gate.start(&context.ui, "agent check")?;
    match unless_interrupted(check(context, &args, |row| report.add(row))).await {
        Ok(()) => report.finish(),
        Err(error) => Err(report.abandon(error)),
    }
}

async fn check(context: &Context, args: &Args, mut report: impl FnMut(Row)) -> Result<()> {
    let ids = agent::ids();
    let only = args.gate.select(&ids)?;
    let settings = context.settings()?.for_mock();
    let stage = Stage {
        command: &args.command,
        config: settings.config()?,
        secrets: Secrets::load(&settings, None)?,
        http: context.http()?,
        keys: args.keys.as_deref().map(keys::load_public).transpose()?.map(Into::into),
        timeout: args.timeout,
        starting: Semaphore::new(std::thread::available_parallelism().map_or(2, usize::from)),
    };
    let spinner = context.ui.spinner().with_message("running the agent");
    let add = |Judged { check, cost, calls, output }| {
        let notes = [("calls", calls), ("cost", cost.map(String::from))];
        let notes = notes.into_iter().filter_map(|(name, text)| Some((name, text?))).collect();
        spinner.suspend(|| report(Row { notes, output, ..check.into() }));
    };
    agent::run(&stage, &only, if args.serial { 1 } else { ids.len() }, args.keys.is_some(), add).await
}
