//! The lines of the log of `key serve`.

use super::log::Logged;
use super::{Mark, Page};
use crate::key_server::PublisherEvent;

impl Logged for PublisherEvent {
    fn warning(message: String) -> Self {
        Self::Warning { message }
    }

    fn is_trouble(&self) -> bool {
        matches!(self, Self::Warning { .. })
    }

    fn write(&self, page: &mut Page) {
        match self {
            Self::Request { method, path, status, signed } => {
                let mark = if *status < 400 { Mark::Plain } else { Mark::Warn };
                let signed = if *signed { "signed" } else { "unsigned" };
                page.marked(mark, &format!("{method} {path}: {status}, {signed}"))
            }
            Self::Warning { message } => page.marked(Mark::Warn, message),
        };
    }
}
