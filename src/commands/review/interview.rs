//! The questions between seeing a review and deciding it.

use serde_json::Value;

use crate::commands::Context;
use crate::emissar::contract::review::{Choice, Decision};
use crate::error::{Code, Error, Result};
use crate::ui::{self, Keyboard};

/// Asks for a note, unless the draft has one, and for a confirmation, unless `--yes` gave it.
/// `None` if the reviewer backs out.
pub async fn complete(context: &Context, keyboard: &mut Keyboard, review: &Value, draft: Decision) -> Option<Decision> {
    let question = match draft.decision == Choice::Approve && review["heldAnswer"]["message"].is_string() {
        true => "Note for the calling agent, in place of the held message (Enter for none):",
        false => "Note for the calling agent (Enter for none):",
    };
    let subject = ui::review::subject(review);
    let note = match draft.note {
        Some(note) => Some(note),
        None => Some(keyboard.ask(question).await?).filter(|note| !note.is_empty()),
    };
    let verb = if draft.decision == Choice::Approve { "Approve" } else { "Reject" };
    let report = if draft.report { ", and report the agent" } else { "" };
    let is_sure = context.global.yes || keyboard.agrees(&format!("{verb} {subject}{report}?")).await?;
    is_sure.then_some(Decision { note, ..draft })
}

/// For choosing a review when no ID was given.
pub fn keyboard() -> Result<Keyboard> {
    Keyboard::open().ok_or_else(|| {
        Error::usage("No review was named.")
            .cause("there is no terminal on which to choose one")
            .hint("give its ID; `frontdoor review list` shows the pending ones")
    })
}

pub fn none_pending() -> Error {
    Error::new(Code::ReviewNotFound, "No review is pending.").hint("`frontdoor review watch` waits for the next one")
}

pub fn backed_out() -> Error {
    Error::new(Code::ConfirmationNeeded, "Nothing was decided.").hint("answer y to the last question to decide")
}
