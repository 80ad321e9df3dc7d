use super::zendesk::ViaArgs;
use super::{QueueArgs, interview, parse_id};
use crate::commands::{Context, Exit};
use crate::emissar::contract::review::{Choice, Decision};
use crate::emissar::review::{Queue, id_of};
use crate::error::{Code, Error, Result};
use crate::time::Time;
use crate::ui::{self, Page};

#[derive(clap::Args)]
pub struct Args {
    /// A review's id, a task's id, or the start of either [default: choose one on the terminal]
    #[arg(value_parser = parse_id)]
    id: Option<String>,
    /// A note that the calling agent will read
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
    /// Who decided, for the record
    #[arg(long, value_name = "NAME", conflicts_with = "via")]
    reviewer: Option<String>,
    /// Also report the verified agent, which counts toward `refuseAfterReports`
    #[arg(long, conflicts_with = "via")]
    report_agent: bool,
    #[command(flatten)]
    via: ViaArgs,
    #[command(flatten)]
    queue: QueueArgs,
}

/// How many of the pending reviews are offered. The oldest come first.
const OFFERED: usize = 30;

pub async fn run(context: &Context, args: Args, choice: Choice) -> Result<Exit> {
    let draft = Decision { decision: choice, note: args.note, reviewer: args.reviewer, report: args.report_agent };
    if let Some(zendesk) = args.via.session(context, args.queue.target.timeout)? {
        return zendesk.decide(context, args.id.as_deref(), draft).await;
    }
    let queue = args.queue.queue(context)?;
    let (id, decision) = match args.id {
        Some(typed) => (queue.resolve(&typed).await?, draft),
        None => choose(context, &queue, draft).await?,
    };
    send(context, &queue, &id, &decision).await?;
    Ok(Exit::Done)
}

/// Decides, and shows what became of the task.
pub(super) async fn send(context: &Context, queue: &Queue, id: &str, decision: &Decision) -> Result<()> {
    let spinner = context.ui.spinner().with_message("waiting for the business's system");
    let decided = queue.decide(id, decision).await?;
    drop(spinner);
    context.ui.result(&decided, || ui::review::decided(&decided));
    Ok(())
}

async fn choose(context: &Context, queue: &Queue, draft: Decision) -> Result<(String, Decision)> {
    let (mut keyboard, mut pending) = (interview::keyboard()?, Vec::new());
    let keep = |review| {
        pending.push(review);
        pending.len() <= OFFERED
    };
    queue.each("pending", "", keep).await?;
    if pending.is_empty() {
        return Err(interview::none_pending());
    }
    let mut menu = ui::review::menu(pending.iter().take(OFFERED).map(|review| ui::review::row(review, Time::now())));
    if pending.len() > OFFERED {
        menu.line("More are pending; `frontdoor review list` shows them all.");
    }
    keyboard.present(&menu);
    let chosen = keyboard.choose("review", pending.len().min(OFFERED)).await.ok_or_else(interview::backed_out)?;

    let id = id_of(&pending[chosen]);
    let review = queue.show(&id).await?;
    if review["status"] != "pending" {
        return Err(Error::new(Code::ReviewClosed, ui::review::overtaken(&review)).hint("choose another"));
    }
    keyboard.present(ui::review::show(Page::for_stderr().line(""), &review));
    let decision = interview::complete(context, &mut keyboard, &ui::review::subject(&review), draft).await;
    Ok((id, decision.ok_or_else(interview::backed_out)?))
}
