//! The command line: a file per command, holding its arguments and one function.

mod agent;
mod args;
mod card;
mod completion;
mod context;
mod door;
mod help;
mod init;
mod key;
mod lint;
mod mock;
mod policy;
mod request;
mod review;
mod send;
mod smoke;
mod task;
mod webhook;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::Arc;

use clap::error::ErrorKind::{DisplayHelp, DisplayHelpOnMissingArgumentOrSubcommand};
use clap::{ArgAction, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use context::{Context, GlobalArgs};
use help::{format_name, formats};

use crate::error::{Code, Error, Kind, Result};
use crate::ui::{Format, Ui};

/// Rehearse traffic from other companies' AI agents, on a laptop and with no account
#[derive(Parser)]
#[command(name = "frontdoor", version, disable_version_flag = true, max_term_width = 120, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print the version
    #[arg(short = 'v', short_alias = 'V', long, action = ArgAction::Version)]
    version: Option<bool>,
    #[command(flatten)]
    global: GlobalArgs,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Args),
    Smoke(Box<smoke::Args>),
    /// Run a local Front Door, and steer it from a test
    #[command(subcommand, after_help = "Example:\n  frontdoor mock serve --forward-to http://127.0.0.1:3000/webhook")]
    Mock(mock::Command),
    Send(Box<send::Args>),
    /// Check an agent that calls a Front Door
    #[command(subcommand, after_help = "Example:\n  frontdoor agent check -- python agent.py")]
    Agent(agent::Command),
    /// Read or cancel an A2A task, or list the mock's tasks and see what happened to one
    #[command(
        subcommand,
        after_help = "Examples:\n  frontdoor task get TASK --wait\n  frontdoor task list --state failed"
    )]
    Task(task::Command),
    /// Read an Agent Card
    #[command(subcommand, after_help = "Example:\n  frontdoor card get --validate")]
    Card(card::Command),
    /// Decide the requests and answers that wait for a person
    ///
    /// The Front Door guide describes the review queue but publishes no routes. The ones used here are the mock's
    /// own, and were never run against the hosted service. A profile's `reviewPaths` replaces them.
    #[command(subcommand, after_help = "Examples:\n  frontdoor review list\n  frontdoor review approve ID")]
    Review(review::Command),
    /// Check and load an endpoint; sign, verify, send, receive and replay webhooks (Standard Webhooks)
    #[command(
        subcommand,
        after_help = "Examples:\n  frontdoor webhook check http://127.0.0.1:3000/webhook\n  frontdoor webhook verify capture.http"
    )]
    Webhook(webhook::Command),
    /// Sign and verify any HTTP request (Web Bot Auth)
    #[command(subcommand, after_help = "Example:\n  frontdoor request verify capture.http --keys agent.jwks")]
    Request(request::Command),
    /// Make signing keys, and publish and check key directories
    #[command(subcommand, after_help = "Example:\n  frontdoor key generate --out agent.jwk")]
    Key(key::Command),
    Lint(lint::Args),
    /// Explain, test and prove what a door's Cedar policy decides, and try a draft on past traffic
    #[command(
        subcommand,
        after_help = "Examples:\n  frontdoor policy eval GET /catalogue/shoes\n  frontdoor policy test"
    )]
    Policy(policy::Command),
    /// Run the door and its log, issue its grants, and search, audit and prune its receipts
    #[command(subcommand, after_help = "Examples:\n  frontdoor door init\n  frontdoor door serve")]
    Door(door::Command),
    Completion(completion::Args),
}

/// How a command that did its job ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    /// The answer is no.
    No = Kind::Failed as isize,
    /// Some of its inputs could not be read, and it has said so.
    Unreadable = Kind::Usage as isize,
    /// The server turned the caller away, and its answer has been shown.
    Refused = Kind::Refused as isize,
    /// Its result says that no answer came.
    Unreachable = Kind::Unreachable as isize,
    TimedOut = Kind::Timeout as isize,
}

const AFTER_HELP: &str = "\
Start here:
  frontdoor init            write a frontdoor.toml, and an endpoint to build on
  frontdoor smoke --mock    check the whole loop on a private mock
  frontdoor mock serve      run the mock, then use `send` and `review` from another terminal
  frontdoor door init       write a door.json and a policy, to put the door in front of a site";

pub fn main() -> ExitCode {
    let parsed = Cli::command().try_get_matches().and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)));
    let (cli, matches) = match parsed {
        Ok(parsed) => parsed,
        // Shaping the help takes a moment, so it is done only when help is wanted.
        Err(error) if matches!(error.kind(), DisplayHelp | DisplayHelpOnMissingArgumentOrSubcommand) => {
            return misused(&definition().try_get_matches().err().unwrap_or(error));
        }
        Err(error) => return misused(&error),
    };
    if let Err(error) = check_format(&matches, cli.global.output) {
        return report(&Ui::new(Format::Text, false), &error);
    }
    let ui = Arc::new(Ui::new(cli.global.output, cli.global.quiet));
    match (execute(cli, &ui), ui.finish()) {
        (Ok(exit), Ok(())) => ExitCode::from(exit as u8),
        (Err(error), Ok(())) => report(&ui, &error),
        (_, Err(unwritable)) => report(&Ui::new(Format::Text, false), &unwritable),
    }
}

/// The whole command tree, from which the completions and `docs/cli.md` are made.
pub fn definition() -> clap::Command {
    help::tailor(Cli::command())
}

fn check_format(matches: &ArgMatches, chosen: Format) -> Result<()> {
    let words = std::iter::successors(matches.subcommand(), |(_, inner)| inner.subcommand());
    let command = words.map(|(word, _)| word).collect::<Vec<_>>().join(" ");
    if formats(&command).contains(&chosen) {
        return Ok(());
    }
    let offered: Vec<_> = formats(&command).iter().map(format_name).collect();
    Err(Error::usage(format!("`{command}` has no {} output.", format_name(&chosen)))
        .hint(format!("give --output one of {}", offered.join(", "))))
}

fn execute(cli: Cli, ui: &Arc<Ui>) -> Result<Exit> {
    // A client has one request under way, and starts sooner without worker threads.
    let mut builder = match cli.command {
        Command::Request(request::Command::Verify(_))
        | Command::Mock(mock::Command::Serve(_))
        | Command::Door(door::Command::Serve(_) | door::Command::Log(_)) => tokio::runtime::Builder::new_multi_thread(),
        _ => tokio::runtime::Builder::new_current_thread(),
    };
    if matches!(cli.command, Command::Door(_)) {
        // Room for what recurses over a client's JSON. Only the pages that are touched take memory.
        builder.thread_stack_size(16 * crate::files::MB);
    }
    let runtime =
        builder.enable_all().build().map_err(|error| Error::new(Code::Internal, "Cannot start.").cause(error))?;
    let context = Context { ui: ui.clone(), global: cli.global };
    let exit = runtime.block_on(cli.command.run(&context));
    // A name lookup that has timed out must not hold up the exit.
    runtime.shutdown_background();
    exit
}

impl Command {
    async fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Init(args) => init::run(context, args),
            Self::Smoke(args) => smoke::run(context, *args).await,
            Self::Mock(command) => command.run(context).await,
            Self::Send(args) => send::run(context, *args).await,
            Self::Agent(command) => command.run(context).await,
            Self::Task(command) => command.run(context).await,
            Self::Card(command) => command.run(context).await,
            Self::Review(command) => command.run(context).await,
            Self::Webhook(command) => command.run(context).await,
            Self::Request(command) => command.run(context).await,
            Self::Key(command) => command.run(context).await,
            Self::Door(command) => command.run(context).await,
            Self::Lint(args) => lint::run(context, args),
            Self::Policy(command) => command.run(context).await,
            Self::Completion(args) => Ok(completion::run(context, &args)),
        }
    }
}

impl From<bool> for Exit {
    fn from(is_yes: bool) -> Self {
        if is_yes { Self::Done } else { Self::No }
    }
}

impl From<Kind> for Exit {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Failed => Self::No,
            Kind::Usage => Self::Unreadable,
            Kind::Unreachable => Self::Unreachable,
            Kind::Refused => Self::Refused,
            Kind::Timeout => Self::TimedOut,
        }
    }
}

fn report(ui: &Ui, error: &Error) -> ExitCode {
    ui.error(error);
    ExitCode::from(error.details().kind as u8)
}

/// Prints help or a usage error. A script that asked for JSON gets the error as JSON too.
fn misused(error: &clap::Error) -> ExitCode {
    error.print().ok();
    if !error.use_stderr() {
        return ExitCode::SUCCESS;
    }
    let words: Vec<OsString> = std::env::args_os().collect();
    let asks_for_json = words.windows(2).any(|pair| {
        ((pair[0] == "-o" || pair[0] == "--output") && pair[1] == "json")
            || pair[1] == "-ojson"
            || pair[1] == "--output=json"
    });
    if asks_for_json {
        let text = error.render().to_string();
        let problem = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        Ui::new(Format::Json, false).error(&Error::usage(problem).hint("run the command with --help"));
    }
    ExitCode::from(Kind::Usage as u8)
}
