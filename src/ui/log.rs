//! A server's log: a line per event, printed by a thread of its own.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use serde::Serialize;

use super::{Mark, Page, Ui};
use crate::emissar::a2a::TaskState;
use crate::emissar::contract::review::Status;
use crate::emissar::mock::{Event, HandoffStep};
use crate::events::Sink;
use crate::time::Time;

/// A server's event.
pub trait Logged: Serialize + Send + 'static {
    fn warning(message: String) -> Self;
    /// Whether `--quiet` shows it.
    fn is_trouble(&self) -> bool;
    /// What follows the time.
    fn write(&self, page: &mut Page);
}

/// The reading end of a log.
pub struct Printer<E> {
    lines: mpsc::Receiver<Option<Line<E>>>,
    sender: mpsc::SyncSender<Option<Line<E>>>,
    dropped: Arc<AtomicUsize>,
}

/// A printer at work.
pub struct Printing<E> {
    sender: mpsc::SyncSender<Option<Line<E>>>,
    done: mpsc::Receiver<()>,
}

#[derive(Serialize)]
struct Line<E> {
    #[serde(flatten)]
    event: E,
    at: Time,
}

/// Past this many unread lines, more are dropped and counted: a stalled reader must not stall the server.
const BACKLOG: usize = 4_096;

/// Events wait until the printer is started, so that the ready line comes first.
pub fn queue<E: Logged>(ui: &Ui) -> (Sink<E>, Printer<E>) {
    let (sender, lines) = mpsc::sync_channel(BACKLOG);
    let printer = Printer { lines, sender: sender.clone(), dropped: Arc::default() };
    let dropped = printer.dropped.clone();
    let is_quiet = ui.is_quiet();
    let sink = Sink::new(move |event: E| {
        if (!is_quiet || event.is_trouble()) && sender.try_send(Some(Line { event, at: Time::now() })).is_err() {
            dropped.fetch_add(1, Ordering::Relaxed);
        }
    });
    (sink, printer)
}

impl<E: Logged> Printer<E> {
    pub fn start(self, ui: Arc<Ui>) -> Printing<E> {
        let (finished, done) = mpsc::channel();
        std::thread::spawn(move || {
            let print = |line: Line<E>| match ui.is_json() {
                // What a quiet server still has to say is trouble, and stays off its one line of stdout.
                _ if ui.is_quiet() => super::aside(&text(&line, Page::for_stderr())),
                // Going through a `Value` leaves one `at` in an event that has its own.
                true => ui.json(&serde_json::json!(line)),
                false => ui.page(&text(&line, Page::new())),
            };
            while let Ok(Some(line)) = self.lines.recv() {
                print(line);
                if let count @ 1.. = self.dropped.swap(0, Ordering::Relaxed) {
                    print(Line {
                        event: E::warning(format!("{count} lines were dropped: the log is read too slowly")),
                        at: Time::now(),
                    });
                }
            }
            finished.send(()).ok();
        });
        Printing { sender: self.sender, done }
    }
}

/// Gives the last lines a moment to get out.
impl<E> Drop for Printing<E> {
    fn drop(&mut self) {
        self.sender.try_send(None).ok();
        self.done.recv_timeout(Duration::from_millis(500)).ok();
    }
}

impl Logged for Event {
    fn warning(message: String) -> Self {
        Self::Warning { task_id: None, message }
    }

    /// Whether something went wrong that no caller was told the cause of.
    fn is_trouble(&self) -> bool {
        use HandoffStep::{BothTags, Capped, GaveUp, NotSolved, TriggerFailed, TriggerRefused};
        match self {
            Self::Warning { .. } | Self::Error { .. } => true,
            Self::Task { reason, .. } => reason.is_some(),
            Self::Signature { accepted, .. } => !accepted,
            Self::Notice { delivered, .. } => !delivered,
            Self::Zendesk { step, .. } => {
                matches!(step, BothTags | Capped | GaveUp | NotSolved | TriggerFailed | TriggerRefused)
            }
            Self::Message { .. }
            | Self::Refused { .. }
            | Self::Delivery { .. }
            | Self::Review { .. }
            | Self::Injected { .. }
            | Self::Reloaded { .. } => false,
        }
    }

    fn write(&self, page: &mut Page) {
        let (task_id, mark, words) = describe(self);
        let task = task_id.and_then(|id| id.get(..8)).unwrap_or_default();
        page.faint(&format!("{task:<8} ")).marked(mark, &words);
    }
}

fn text(line: &Line<impl Logged>, mut page: Page) -> Page {
    line.event.write(page.faint(&format!("{} ", line.at.clock())));
    page
}

fn describe(event: &Event) -> (Option<&String>, Mark, String) {
    match event {
        Event::Message { task_id, skill, turn, caller } => {
            (Some(task_id), Mark::Plain, format!("{skill}, turn {turn}: {caller}"))
        }
        Event::Refused { code, reason, message } => {
            (None, Mark::Fail, format!("refused, {} ({code}): {message}", reason.name()))
        }
        Event::Signature { accepted, causes } => {
            let causes: Vec<_> = causes.iter().map(|cause| format!("{}; {}", cause.explanation, cause.fix)).collect();
            (
                None,
                Mark::Warn,
                format!(
                    "signature {}: {}",
                    if *accepted { "accepted, but" } else { "not verified" },
                    causes.join(". ")
                ),
            )
        }
        Event::Task { task_id, state, message, reason, .. } => {
            let mark = match state {
                TaskState::Completed => Mark::Pass,
                TaskState::Failed => Mark::Fail,
                _ => Mark::Plain,
            };
            (
                Some(task_id),
                mark,
                reason.as_ref().or(message.as_ref()).map_or(state.to_string(), |why| format!("{state}: {why}")),
            )
        }
        Event::Delivery { task_id, url, attempt, result, .. } => {
            let mark =
                if matches!((result.status, &result.error), (Some(200..300), None)) { Mark::Plain } else { Mark::Warn };
            (
                Some(task_id),
                mark,
                format!("POST {url}, attempt {attempt}: {} in {} ms", result.outcome(), result.millis),
            )
        }
        Event::Review { task_id, review_id, status: Status::Pending, .. } => (
            Some(task_id),
            Mark::Unknown,
            format!("review opened; decide it with `frontdoor review approve {review_id}`, or `reject`"),
        ),
        Event::Review { task_id, status, reviewer, .. } => (
            Some(task_id),
            Mark::Plain,
            reviewer.as_ref().map_or(format!("review {status}"), |name| format!("review {status} by {name}")),
        ),
        Event::Notice { task_id, kind, delivered: true, outcome, .. } => {
            (Some(task_id), Mark::Plain, format!("notice {kind} to {outcome}"))
        }
        Event::Notice { task_id, kind, outcome, .. } => {
            (Some(task_id), Mark::Warn, format!("notice {kind} dropped; {outcome}"))
        }
        Event::Zendesk { task_id, ticket_id, step, detail, .. } => {
            use HandoffStep::{BothTags, Capped, GaveUp, NotSolved, Retrying, TriggerFailed, TriggerRefused};
            let mark = match step {
                GaveUp | TriggerFailed | TriggerRefused => Mark::Fail,
                BothTags | Capped | NotSolved | Retrying => Mark::Warn,
                _ => Mark::Plain,
            };
            let ticket = ticket_id.map(|id| format!(" ticket {id}")).unwrap_or_default();
            (task_id.as_ref(), mark, format!("Zendesk{ticket}: {detail}"))
        }
        Event::Injected { task_id, fault, detail } => {
            (task_id.as_ref(), Mark::Warn, format!("injected {fault}; {detail}"))
        }
        Event::Reloaded { file } => (None, Mark::Pass, format!("reloaded {file}")),
        Event::Warning { task_id, message } => (task_id.as_ref(), Mark::Warn, message.clone()),
        Event::Error { message } => (None, Mark::Fail, message.clone()),
    }
}
