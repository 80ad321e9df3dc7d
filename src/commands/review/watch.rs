use std::time::Duration;

use indexmap::IndexSet;
use serde_json::Value;

use super::{QueueArgs, decide, interview};
use crate::commands::{Context, Exit};
use crate::emissar::contract::review::{Choice, Decision};
use crate::emissar::review::{Sighting, Source, Watcher};
use crate::error::{Code, Error, Kind, Result};
use crate::signals::stop_signal;
use crate::time::parse_duration;
use crate::ui::{self, Keyboard, Page, Ui};

/// Show each review as it opens, and approve, reject or skip it
///
/// In a pipe, or with `-o json`, it decides nothing and prints each pending review once, as a line of JSON. It runs
/// until it is stopped, through any dropped connection.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor review watch --reviewer ops
  frontdoor review watch | jq -r .taskId")]
pub struct Args {
    /// Who decides, for the record
    #[arg(long, value_name = "NAME", conflicts_with = "via")]
    reviewer: Option<String>,
    /// How often to look at the queue [default: 1s, or 5s with --via]
    #[arg(long, value_parser = parse_duration, value_name = "DURATION")]
    interval: Option<Duration>,
    #[command(flatten)]
    queue: QueueArgs,
}

/// A reviewer at a terminal.
struct Shift<'a> {
    context: &'a Context,
    source: Source,
    reviewer: Option<String>,
    keyboard: Keyboard,
    inbox: Inbox,
}

/// The reviews that are yet to be shown, oldest first.
struct Inbox {
    watcher: Watcher,
    waiting: IndexSet<String>,
}

enum Command {
    Decide(Decision),
    Skip,
    Quit,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let (ui, source, stop) = (&context.ui, args.queue.source(context)?, stop_signal());
    // Zendesk allows an account 100 exports of a search in a minute.
    let interval = args.interval.unwrap_or(Duration::from_secs(if source.is_zendesk() { 5 } else { 1 }));
    let watcher = Watcher::new(&source, interval);
    let watching = async {
        let Some(keyboard) = (console::user_attended() && !ui.is_json()).then(Keyboard::open).flatten() else {
            return print_each(ui, watcher).await;
        };
        let inbox = Inbox { watcher, waiting: IndexSet::new() };
        Shift { context, source, reviewer: args.reviewer, keyboard, inbox }.work().await
    };
    tokio::select! {
        result = watching => result?,
        () = stop => {}
    }
    Ok(Exit::Done)
}

async fn print_each(ui: &Ui, mut watcher: Watcher) -> Result<()> {
    while !ui.is_closed() {
        let tell = |sighting| match sighting {
            Sighting::Opened(_, review) => ui.json(&review),
            Sighting::Closed(id) => ui.note(&format!("Review {id} is no longer pending.")),
            other => tell_of_link(ui, &other),
        };
        watcher.look(tell).await?;
    }
    Ok(())
}

fn tell_of_link(ui: &Ui, sighting: &Sighting) {
    match sighting {
        Sighting::Lost(error) => ui.warn(&format!("Lost the review queue, and trying again. {error}")),
        Sighting::Back => ui.note("The review queue is back."),
        Sighting::Opened(..) | Sighting::Closed(_) => {}
    }
}

impl Shift<'_> {
    async fn work(mut self) -> Result<()> {
        let ui = &self.context.ui;
        self.inbox.refresh(ui).await?;
        loop {
            if self.inbox.waiting.is_empty() {
                ui.note(&format!("Waiting for reviews at {}. Ctrl-C stops.", self.source.origin()));
            }
            let id = self.inbox.next(ui).await?;
            match self.handle(&id).await {
                Ok(true) => {}
                Ok(false) => return Ok(()),
                Err(error) => self.recover(&id, error).await?,
            }
        }
    }

    /// Returns whether to go on.
    async fn handle(&mut self, id: &str) -> Result<bool> {
        let (context, review) = (self.context, self.source.show(id).await?);
        if review["status"] != "pending" {
            return Err(closed());
        }
        let more = match self.inbox.waiting.len() - 1 {
            0 => String::new(),
            count => format!(" ({count} more waiting)"),
        };
        let mut page = Page::for_stderr();
        self.keyboard.present(ui::review::show(page.line("").line(&format!("── Review{more} ──")), &review));
        let can_report = review["caller"]["verification"]["status"] == "verified" && !self.source.is_zendesk();
        let command = tokio::select! {
            command = ask(context, &mut self.keyboard, &review, &self.reviewer, can_report) => command,
            waited = self.inbox.until_closed(&context.ui, id) => {
                context.ui.note("");
                return waited.and(Err(closed()));
            }
        };
        self.inbox.waiting.shift_remove(id);
        match command {
            Command::Decide(decision) => drop(decide::send(context, &self.source, id, &decision).await?),
            Command::Skip => context.ui.note("Skipped. It stays pending."),
            Command::Quit => return Ok(false),
        }
        Ok(true)
    }

    /// Only a refused token ends the watch.
    async fn recover(&mut self, id: &str, error: Error) -> Result<()> {
        let ui = &self.context.ui;
        if error.details().kind == Kind::Refused {
            return Err(error);
        }
        self.inbox.waiting.shift_remove(id);
        if error.is(Code::ReviewClosed) {
            ui.warn(&self.source.show(id).await.map_or(error.to_string(), |review| ui::review::overtaken(&review)));
            // Keys that were meant for this review must not decide the next.
            if !self.inbox.waiting.is_empty() {
                self.keyboard.ask("Press Enter for the next review.").await;
            }
        } else {
            ui.warn(&format!("{error} If review {id} is still pending, it will be shown again."));
            self.inbox.watcher.forget(id);
        }
        Ok(())
    }
}

impl Inbox {
    async fn next(&mut self, ui: &Ui) -> Result<String> {
        loop {
            match self.waiting.first() {
                Some(id) => return Ok(id.clone()),
                None => self.refresh(ui).await?,
            }
        }
    }

    async fn until_closed(&mut self, ui: &Ui, id: &str) -> Result<()> {
        while self.waiting.contains(id) {
            self.refresh(ui).await?;
        }
        Ok(())
    }

    async fn refresh(&mut self, ui: &Ui) -> Result<()> {
        let tell = |sighting| match sighting {
            Sighting::Opened(key, _) => drop(self.waiting.insert(key)),
            Sighting::Closed(id) => drop(self.waiting.shift_remove(&id)),
            other => tell_of_link(ui, &other),
        };
        self.watcher.look(tell).await
    }
}

fn closed() -> Error {
    Error::new(Code::ReviewClosed, "The review is no longer pending.")
}

/// Backing out of a decision leads to the first question again.
async fn ask(
    context: &Context,
    keyboard: &mut Keyboard,
    review: &Value,
    reviewer: &Option<String>,
    can_report: bool,
) -> Command {
    let report = if can_report { " reject and re[p]ort," } else { "" };
    loop {
        let answer = keyboard.ask(&format!("[a]pprove, [r]eject,{report} [s]kip or [q]uit?")).await;
        let (decision, report) = match answer.map(|answer| answer.to_lowercase()).as_deref() {
            Some("a" | "approve") => (Choice::Approve, false),
            Some("r" | "reject") => (Choice::Reject, false),
            Some("p" | "report") if can_report => (Choice::Reject, true),
            Some("s" | "skip") => return Command::Skip,
            Some("q" | "quit") | None => return Command::Quit,
            Some(_) => continue,
        };
        let draft = Decision { decision, note: None, reviewer: reviewer.clone(), report };
        if let Some(decision) = interview::complete(context, keyboard, review, draft).await {
            return Command::Decide(decision);
        }
    }
}
