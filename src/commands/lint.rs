use std::path::PathBuf;

use serde_json::json;

use super::{Context, Exit};
use crate::door::config::Release;
use crate::door::lint::Options;
use crate::error::Result;
use crate::lint::Subject;
use crate::lint::{self, Rule, Severity};
use crate::ui::findings::{self, rules};

/// Check door.json, its Cedar policy and frontdoor.toml for mistakes
///
/// Every finding comes in one run, with its line, what it would do in production, and its fix. An error makes it
/// exit 1, and a note never does. In a policy, the comment `// lint: allow(RULE)` allows a rule for the policy that it
/// stands above or within.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor lint
  frontdoor lint deploy/door.json --skip-environment --deny-warnings -o github
  frontdoor lint policy.cedar
  frontdoor lint --explain no-lower-bound")]
pub struct Args {
    /// A door's configuration, a .cedar file, a .toml file, or a folder [default: door.json and frontdoor.toml]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Exit 1 on a warning too
    #[arg(long)]
    deny_warnings: bool,
    /// Leave out what only the server has: the private key, absent key files, variables and folders
    #[arg(long)]
    skip_environment: bool,
    /// The door's release, such as 0.16.6 or `latest` [default: the earliest that knows every key]
    #[arg(long, value_name = "VERSION")]
    door_version: Option<Release>,
    /// Do not report these rules
    #[arg(short = 'A', long, value_name = "RULE", value_delimiter = ',')]
    allow: Vec<Rule>,
    /// Give a rule's reason, with a bad and a good example
    #[arg(long, value_name = "RULE", conflicts_with_all = ["paths", "rules"])]
    explain: Option<Rule>,
    /// List the rules
    #[arg(long, conflicts_with = "paths")]
    rules: bool,
}

pub fn run(context: &Context, args: Args) -> Result<Exit> {
    let ui = &context.ui;
    if let Some(rule) = args.explain {
        ui.result(&rules::to_json(rule), || rules::explanation(rule));
        return Ok(Exit::Done);
    }
    if args.rules {
        ui.result(&json!({"rules": Vec::from_iter(Rule::ALL.iter().copied().map(rules::to_json))}), rules::list);
        return Ok(Exit::Done);
    }
    let paths = lint::discover(&args.paths, context.config_path().as_deref())?;
    let options = Options { skip_environment: args.skip_environment, release: args.door_version };
    let outcome = lint::run(&paths, &args.allow, |input| match input.subject {
        Subject::Project => vec![crate::emissar::lint::check(input, args.skip_environment)],
        Subject::Door | Subject::Policy => crate::door::lint::check(input, &options),
    })?;
    findings::print(ui, &outcome);
    let failing = if args.deny_warnings { Severity::Warning } else { Severity::Error };
    Ok(outcome.findings.iter().all(|finding| finding.severity() < failing).into())
}
