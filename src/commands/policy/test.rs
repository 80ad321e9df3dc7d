use std::path::PathBuf;

use super::DoorArgs;
use crate::check::{Check, Outcome};
use crate::commands::args::ReportArgs;
use crate::commands::{Context, Exit};
use crate::door::policy::Simulator;
use crate::door::policy::cases::{self, Case};
use crate::door::policy::judge::Refusal;
use crate::error::{Code, Error, Result};
use crate::ui::checks::Row;
use crate::{files, ui};

/// Run a file of requests against the policy, and compare each decision with the expected one
///
/// It also names the policies and routes that no case reached. A case that fails makes it exit 1.
#[derive(clap::Args)]
#[command(after_help = "\
A case, in policy.test.toml:
  [[cases]]
  name = \"a verified agent may refund 40\"
  request = \"POST /refunds\"
  agent = \"shopping-agent\"
  body = { amount = 40 }
  expect = \"allow\"

Examples:
  frontdoor policy test
  frontdoor policy test refunds.test.toml --require-coverage --junit policy.xml")]
pub struct Args {
    /// The files of cases [default: policy.test.toml, beside door.json]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fail when a policy decides no case, or no case falls under a route
    #[arg(long)]
    require_coverage: bool,
    #[command(flatten)]
    door: DoorArgs,
    #[command(flatten)]
    report: ReportArgs,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let mut report = args.report.start(&context.ui, "policy test")?;
    let rows = rows(context, args).map_err(|error| report.abandon(error))?;
    rows.into_iter().for_each(|row| report.add(row));
    report.finish()
}

fn rows(context: &Context, args: &Args) -> Result<Vec<Row>> {
    let simulator = args.door.simulator(context)?;
    let default = [simulator.file.resolve(cases::DEFAULT_NAME.as_ref())];
    if args.files.is_empty() && !default[0].exists() {
        let error = Error::new(Code::FileUnreadable, format!("There is no {}.", default[0].display()));
        return Err(error.hint(format!("name a file of cases, or create this one and {}", cases::FIRST_CASE)));
    }
    let (mut rows, mut all) = (Vec::new(), Vec::new());
    for path in if args.files.is_empty() { &default[..] } else { &args.files } {
        let cases = cases::run(&simulator, path)?;
        rows.extend(cases.iter().map(|case| row(&simulator, case, &args.door).at(files::name(path), case.line)));
        all.extend(cases);
    }
    rows.extend(gaps(&simulator, &all, if args.require_coverage { Outcome::Fail } else { Outcome::Warn }));
    Ok(rows)
}

fn row(simulator: &Simulator, case: &Case, door: &DoorArgs) -> Row {
    let (expected, judgement) = (&case.expected, &case.trial.judgement);
    let (decision, status) = (&judgement.decision, judgement.refusal.as_ref().map(Refusal::status));
    let mut actual = describe(decision.is_allowed, Some(&case.trial.arrival.route), Some(&decision.deciding), status);
    if !decision.failures.is_empty() {
        actual += &format!(", because of an error: {}", decision.errors().join("; "));
    }
    actual.extend(judgement.ambiguity.iter().map(|_| ", but ambiguous"));
    let id = case.name.clone();
    if case.passes() {
        return Check { id, outcome: Outcome::Pass, detail: actual, fix: None }.into();
    }
    let deciding = expected.deciding.as_ref().map(|rules| Vec::from_iter(rules.iter().copied()));
    let expected = describe(expected.is_allowed, expected.route.as_ref(), deciding.as_deref(), expected.status);
    let command = ui::policy::command(&case.probe, &door.repeated());
    let fix = Some(format!("correct the policy or the case. To try it alone: {command}"));
    Row::from(Check { id, outcome: Outcome::Fail, detail: format!("expected {expected}, got {actual}"), fix })
        .note("cause", ui::policy::summary(&simulator.policy, &case.trial))
}

fn describe(is_allowed: bool, route: Option<&String>, rules: Option<&[usize]>, status: Option<u16>) -> String {
    let mut text = String::from(if is_allowed { "allow" } else { "deny" });
    text.extend(route.map(|route| format!(" on `{route}`")));
    text.extend(rules.map(|rules| match rules {
        [] => " by default".into(),
        _ => format!(" by {}", Vec::from_iter(rules.iter().map(|position| format!("policy{position}"))).join(", ")),
    }));
    text.extend(status.map(|status| format!(" ({status})")));
    text
}

fn gaps(simulator: &Simulator, cases: &[Case], outcome: Outcome) -> Vec<Row> {
    let gap = |id, detail: String, fix: &str| Row::from(Check { id, outcome, detail, fix: Some(fix.into()) });
    let file = files::name(&simulator.policy.path);
    let rules = cases::unreached_rules(simulator, cases).into_iter().map(|rule| {
        let name = rule.annotation("id").map(|name| format!(" \"{name}\"")).unwrap_or_default();
        let detail = format!("the {}{name} at {file}:{} decided no case", rule.ast.effect(), rule.line);
        gap(format!("unreached/{}", rule.id), detail, "add a case that it decides").at(&file, rule.line)
    });
    let routes = cases::unreached_routes(simulator, cases).into_iter().map(|position| {
        let (route, place) =
            (&simulator.file.config.routes[position], simulator.file.place(&format!("routes[{position}]")));
        let (detail, line) = (format!("no case falls under the route for {}", route.path), place.line_and_column().0);
        gap(format!("unreached/route/{}", route.name), detail, "add a case that requests it").at(place.file, line)
    });
    rules.chain(routes).collect()
}
