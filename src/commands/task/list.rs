use crate::commands::args::MockArgs;
use crate::commands::{Context, Exit};
use crate::emissar::a2a::TaskState;
use crate::emissar::contract::caller::Agent;
use crate::emissar::store::TaskQuery;
use crate::error::Result;
use crate::time::{Time, parse_start};
use crate::ui::listing::Listing;
use crate::ui::timeline;

/// List the mock's tasks, oldest first
///
/// It asks the running mock, or with none reads the project's database. The secret is the reviewer token.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  frontdoor task list --state failed --since 2h")]
pub struct Args {
    #[command(flatten)]
    mock: MockArgs,
    #[command(flatten)]
    filters: FilterArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct FilterArgs {
    /// Only those in this state, such as failed or input-required
    #[arg(long, value_name = "STATE")]
    state: Option<TaskState>,
    /// Only this skill's
    #[arg(long, value_name = "ID")]
    skill: Option<String>,
    /// Only this verified agent's, such as agent.example; `unsigned` is every caller that is not verified
    #[arg(long, value_name = "HOST")]
    agent: Option<Agent>,
    /// Only those that started since then: a time, a date in UTC, or an age such as 2h
    #[arg(long, value_name = "TIME", value_parser = parse_start)]
    since: Option<Time>,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let query = args.filters.query();
    let mut listing = Listing::new(&context.ui);
    args.mock.records(context).await?.each(&query, |record| listing.add(&record, timeline::row)).await?;
    let none = if query == TaskQuery::default() { "The mock has no tasks." } else { "No task fits the filters." };
    listing.print("tasks", timeline::HEADER, 2, none)?;
    Ok(Exit::Done)
}

impl FilterArgs {
    pub fn query(&self) -> TaskQuery {
        TaskQuery {
            state: self.state,
            skill: self.skill.clone(),
            agent: self.agent.clone(),
            since: self.since,
            ..TaskQuery::default()
        }
    }
}
