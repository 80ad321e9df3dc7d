//! The lines of a running door's log.

use super::log::Logged;
use super::{Mark, Page};
use crate::door::arrival::{Class, UNKNOWN};
use crate::door::gate::event::{Event, Handled};

impl Logged for Event {
    fn warning(message: String) -> Self {
        Self::Warning { message }
    }

    fn is_trouble(&self) -> bool {
        matches!(self, Self::Warning { .. } | Self::Error { .. } | Self::NotReloaded { .. })
    }

    fn write(&self, page: &mut Page) {
        let (mark, words) = match self {
            Self::Arrival { receipt, status, handled, millis, .. } => {
                page.faint(&format!("{receipt} "));
                (mark(*status, handled), describe(*status, handled, *millis))
            }
            Self::Shadow { receipt, route, shadow, reason, .. } => {
                page.faint(&format!("{receipt} "));
                (Mark::Unknown, format!("the shadow policy would {shadow} it ({route}): {reason}"))
            }
            Self::LogSynced(took) => (Mark::Plain, format!("the log synced in {took:?}")),
            Self::TurnedAway { status, reason } => (Mark::Warn, format!("{status}, with no receipt: {reason}")),
            Self::Reloaded { file, detail, .. } => (Mark::Pass, format!("reloaded {file}; {detail}")),
            Self::Notice { message } => (Mark::Plain, message.clone()),
            Self::Warning { message } => (Mark::Warn, message.clone()),
            Self::Error { message } | Self::NotReloaded { message, .. } => (Mark::Fail, message.clone()),
            Self::Stopping { in_flight: 0 } => (Mark::Plain, "stopping".into()),
            Self::Stopping { in_flight } => {
                (Mark::Plain, format!("stopping after the requests in flight ({in_flight}); Ctrl-C stops at once"))
            }
        };
        page.marked(mark, &words);
    }
}

fn mark(status: u16, handled: &Handled) -> Mark {
    match status {
        403 if handled.decision == "deny" => Mark::Fail,
        ..500 if handled.notes.is_empty() => Mark::Pass,
        _ => Mark::Warn,
    }
}

fn describe(status: u16, handled: &Handled, millis: u64) -> String {
    let [method, path] = [&handled.method, &handled.path].map(|part| part.as_deref().unwrap_or("…"));
    let who = match handled.subject.as_deref() {
        Some(name) if name != UNKNOWN || handled.class == Class::Verified => {
            format!("{} {name:?}", handled.class.as_str())
        }
        _ => handled.class.as_str().into(),
    };
    let from = handled.remote.as_ref().map(|address| format!(" from {address}")).unwrap_or_default();
    let notes: String = handled.notes.iter().map(|note| format!("; {note}")).collect();
    format!("{status} {method} {path} ({}, {who}){from}: {} in {millis} ms{notes}", handled.route, handled.execution)
}
