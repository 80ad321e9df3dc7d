use super::filter::FilterArgs;
use super::{QueueArgs, interview, several};
use crate::commands::args::parse_id;
use crate::commands::{Context, Exit};
use crate::emissar::contract::review::{Choice, Decision};
use crate::emissar::review::{Decided, Source};
use crate::error::{Code, Error, Result};
use crate::ui::{self, Page};

#[derive(clap::Args)]
pub struct Args {
    /// Each is a review's id, a task's id, or the start of either [default: choose one on the terminal]
    #[arg(value_parser = parse_id, value_name = "ID", conflicts_with_all = ["filters", "all"])]
    ids: Vec<String>,
    /// Every pending review
    #[arg(long)]
    all: bool,
    /// A note that the calling agent will read. On approving a held answer, it replaces the endpoint's message
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
    /// Who decided, for the record
    #[arg(long, value_name = "NAME", conflicts_with = "via")]
    reviewer: Option<String>,
    /// Also report the verified agent, which counts toward `refuseAfterReports`
    #[arg(long, conflicts_with = "via")]
    report_agent: bool,
    #[command(flatten)]
    queue: QueueArgs,
    #[command(flatten)]
    filters: FilterArgs,
}

/// How many of the pending reviews are offered. The oldest come first.
const OFFERED: usize = 30;

pub async fn run(context: &Context, args: Args, choice: Choice) -> Result<Exit> {
    let draft = Decision { decision: choice, note: args.note, reviewer: args.reviewer, report: args.report_agent };
    let source = &args.queue.source(context)?;
    let (key, decision) = match &args.ids[..] {
        [] if args.all || !args.filters.filter().is_empty() => {
            return several::decide(context, source, several::fitting(context, source, &args.filters).await?, &draft)
                .await;
        }
        [] => choose(context, source, draft).await?,
        [typed] => (source.resolve(typed).await?, draft),
        typed => return several::decide(context, source, several::named(source, typed).await?, &draft).await,
    };
    Ok((!send(context, source, &key, &decision).await?.has_failed()).into())
}

/// Decides, and shows what became of the task.
pub(super) async fn send(context: &Context, source: &Source, key: &str, decision: &Decision) -> Result<Decided> {
    let waiting = if source.is_zendesk() { "waiting for Zendesk" } else { "waiting for the business's system" };
    let spinner = context.ui.spinner().with_message(waiting);
    let decided = source.decide(key, decision).await?;
    drop(spinner);
    context.ui.result(&decided, || ui::review::decided(source, &decided, decision.decision));
    Ok(decided)
}

async fn choose(context: &Context, source: &Source, draft: Decision) -> Result<(String, Decision)> {
    let mut keyboard = interview::keyboard()?;
    let mut pending = Vec::new();
    let keep = |review, _| {
        pending.push(review);
        pending.len() <= OFFERED
    };
    source.each("pending", keep).await?;
    if pending.is_empty() {
        return Err(interview::none_pending());
    }
    let offered = &pending[..pending.len().min(OFFERED)];
    let mut menu = ui::review::menu(source, offered);
    if pending.len() > OFFERED {
        menu.line("More are pending; `frontdoor review list` shows them all.");
    }
    keyboard.present(&menu);
    let chosen = keyboard.choose("review", offered.len()).await.ok_or_else(interview::backed_out)?;

    let key = source.key(&offered[chosen]);
    let review = source.show(&key).await?;
    if review["status"] != "pending" {
        return Err(Error::new(Code::ReviewClosed, ui::review::overtaken(&review)).hint("choose another"));
    }
    keyboard.present(ui::review::show(Page::for_stderr().line(""), &review));
    let decision = interview::complete(context, &mut keyboard, &review, draft).await;
    Ok((key, decision.ok_or_else(interview::backed_out)?))
}
