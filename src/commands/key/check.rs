use std::path::PathBuf;

use crate::check::Outcome;
use crate::commands::args::{OnlyArgs, ReportArgs, StartupArgs};
use crate::commands::{Context, Exit};
use crate::emissar::checks::directory;
use crate::error::Result;
use crate::http::HttpUrl;
use crate::keys;

/// Check an origin's key directory, step by step, against what Front Door requires
///
/// What Front Door would refuse is a failure, and makes it exit 1. Advice is a warning.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor key check https://agents.acme.example --key agent.jwk
  frontdoor key check http://127.0.0.1:8790")]
pub struct Args {
    /// The origin, as Signature-Agent names it
    #[arg(value_parser = HttpUrl::from_typed)]
    origin: HttpUrl,
    /// Also check that the keys in this file are listed
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    /// Also check that the key with this thumbprint is listed
    #[arg(long, value_name = "ID", conflicts_with = "key", allow_hyphen_values = true)]
    keyid: Option<String>,
    #[command(flatten)]
    only: OnlyArgs,
    #[command(flatten)]
    startup: StartupArgs,
    #[command(flatten)]
    report: ReportArgs,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let (ui, http, only) = (&context.ui, context.http()?, args.only.select(&directory::STEPS)?);
    let keyids = match &args.key {
        Some(path) => keys::load_public(path)?.iter().map(|key| key.thumbprint().to_owned()).collect(),
        None => Vec::from_iter(args.keyid),
    };
    let mut report = args.report.start(ui, "key check")?;
    if args.origin.is_confidential() {
        args.startup.wait_for(ui, &http, &args.origin).await.map_err(|error| report.abandon(error))?;
    }
    let checks = directory::check(&http, &args.origin, &keyids).await;
    // A failure that kept a chosen step from being reached must not pass for its success.
    let is_cut_short = directory::STEPS.iter().any(|id| only.wants(id) && checks.iter().all(|check| check.id != *id));
    for check in checks {
        if only.wants(&check.id) || (is_cut_short && check.outcome == Outcome::Fail) {
            report.add(check);
        }
    }
    report.finish()
}
