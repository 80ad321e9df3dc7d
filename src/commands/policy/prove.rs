use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;

use super::DoorArgs;
use crate::commands::{Context, Exit};
use crate::door::config::Config;
use crate::door::policy::prove::{self, Bound, Claim, Doubt, ProofResult};
use crate::error::{Error, Result};
use crate::spelling::suggest;
use crate::time::parse_duration;
use crate::ui::proof::{self, Proof};

/// Prove a claim about every request that the policy allows, or show one that breaks it
///
/// It needs the cvc5 program, on the PATH or named by the variable CVC5. It exits 0 only when every claim is proved.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor policy prove --route refund --only-verified
  frontdoor policy prove --route refund --at-most amount=500 --at-least amount=1
  git show main:policy.cedar | frontdoor policy prove --no-wider-than -
  frontdoor policy prove --route login --require 'context.facts.arrival.rate.burst <= 5'")]
pub struct Args {
    /// The route that the claims are about; repeatable [default: every route]
    #[arg(long, value_name = "NAME")]
    route: Vec<String>,
    /// The time for each claim
    #[arg(long, value_name = "DURATION", value_parser = parse_duration, default_value = "60s")]
    timeout: Duration,
    #[command(flatten)]
    door: DoorArgs,
    #[command(flatten)]
    claims: ClaimArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Claims")]
#[group(required = true, multiple = true)]
struct ClaimArgs {
    /// Only verified agents are allowed
    #[arg(long)]
    only_verified: bool,
    /// This member of the body is there, and is a whole number no greater than N
    #[arg(long, value_name = "FIELD=N")]
    at_most: Vec<Bound>,
    /// The same, and no less than N
    #[arg(long, value_name = "FIELD=N")]
    at_least: Vec<Bound>,
    /// Nothing is allowed that this other policy refuses, under the same door.json
    #[arg(long, value_name = "FILE")]
    no_wider_than: Option<PathBuf>,
    /// Every allowed request meets this Cedar condition
    #[arg(long, value_name = "CONDITION")]
    require: Vec<String>,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let (ui, simulator) = (&context.ui, args.door.simulator(context)?);
    let (routes, claims) = (routes(&simulator.file.config, &args.route)?, args.claims.read()?);
    let (door, mut proofs) = (args.door.repeated(), Vec::new());
    for claim in &claims {
        let _spinner = ui.spinner().with_message(format!("proving that {}", claim.words));
        let verdict = prove::prove(&simulator, claim, &routes, args.timeout)?;
        proofs.push(Proof { simulator: &simulator, door: &door, routes: &args.route, claim, verdict });
    }
    let assumptions = prove::assumptions(&simulator);
    let json = json!({"proofs": Vec::from_iter(proofs.iter().map(Proof::to_json)), "assumptions": assumptions});
    ui.result(&json, || proof::to_page(&proofs, &assumptions));
    let exits = proofs.iter().filter_map(|proof| match proof.verdict {
        ProofResult::Proved { .. } => None,
        ProofResult::Inconclusive { doubt: Doubt::TimedOut, .. } => Some(Exit::TimedOut),
        _ => Some(Exit::No),
    });
    Ok(exits.min().unwrap_or(Exit::Done))
}

fn routes<'a>(config: &'a Config, chosen: &'a [String]) -> Result<Vec<&'a str>> {
    let known = Vec::from_iter(config.route_names());
    match chosen.iter().find(|name| !known.contains(&name.as_str())) {
        Some(name) => Err(Error::usage(format!("The door has no route `{name}`.")).hint(suggest(name, &known))),
        None if chosen.is_empty() => Ok(known),
        None => Ok(chosen.iter().map(String::as_str).collect()),
    }
}

impl ClaimArgs {
    fn read(&self) -> Result<Vec<Claim>> {
        (self.only_verified.then(Claim::only_verified).into_iter())
            .chain(self.at_most.iter().map(Claim::at_most))
            .chain(self.at_least.iter().map(Claim::at_least))
            .chain(self.no_wider_than.as_deref().map(Claim::no_wider_than))
            .chain(self.require.iter().map(|condition| Claim::condition(condition)))
            .collect()
    }
}
