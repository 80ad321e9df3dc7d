//! A delivery that was sent again: alone in full, or as one of many.

use serde_json::{Value, json};

use super::{Mark, Page, Ui, delivery, errors};
use crate::emissar::comparison::Comparison;
use crate::emissar::delivery::journal::{Body, Entry};
use crate::error::Error;

pub struct Replay {
    pub source: String,
    /// The journal entry that holds the recorded answer.
    pub replay_of: Option<i64>,
    pub recorded: Option<(u16, Body)>,
    pub entry: Entry,
    /// `None` if either answer is missing.
    pub comparison: Option<Comparison>,
    /// It went under a webhook-id that an endpoint has taken before.
    pub is_repeat: bool,
    pub failure: Option<Error>,
}

/// Of one answer, in text. JSON has them all.
const SHOWN_DIFFERENCES: usize = 20;

impl Replay {
    pub fn is_same(&self) -> Option<bool> {
        self.comparison.as_ref().map(Comparison::is_same)
    }

    pub fn to_json(&self) -> Value {
        let comparison = self.comparison.as_ref();
        let statuses = comparison.and_then(|comparison| comparison.statuses);
        let status = statuses.map(|[was, now]| json!({"path": null, "was": was, "now": now}));
        let in_body = comparison.into_iter().flat_map(|comparison| &comparison.differences);
        json!({
            "delivery": self.entry,
            "replayOf": self.replay_of,
            "sameAnswer": self.is_same(),
            "source": self.source,
            "differences": status.into_iter().chain(in_body.map(|difference| json!(difference))).collect::<Value>(),
            "ignored": comparison.map_or(&[][..], |comparison| &comparison.ignored),
        })
    }

    pub fn page(&self) -> Page {
        let mut page = delivery::sent(&self.entry, self.failure.is_none());
        match (&self.recorded, &self.comparison) {
            (None, _) => drop(page.marked(Mark::Unknown, "There is no recorded answer to compare with.")),
            (_, None) => {}
            (_, Some(comparison)) if comparison.is_same() => {
                let text = format!("The answer equals the recorded one{}.", apart_from_ignored(comparison));
                page.marked(self.mark_of_same(comparison), &text);
                list(&mut page, comparison);
            }
            (Some((status, body)), Some(comparison)) => {
                page.marked(Mark::Warn, "The answer differs from the recorded one.")
                    .detail("Was", &format!("HTTP {status}: {}", delivery::excerpt(body)));
                list(&mut page, comparison);
                if self.is_repeat {
                    let rule = "for at least 10 minutes, a repeated id must get the same answer and not act again";
                    page.detail("Note", rule);
                }
            }
        }
        page
    }

    /// One line, and under it what differs or went wrong.
    pub fn print_row(&self, ui: &Ui, expects_same: bool) {
        let unmet = |mark| if expects_same { Mark::Fail } else { mark };
        let (mark, outcome) = match (&self.failure, &self.comparison) {
            (Some(_), _) if self.is_same() == Some(true) => (Mark::Fail, "failed, as it did when recorded".into()),
            (Some(_), _) => (Mark::Fail, "failed".into()),
            (_, Some(comparison)) if comparison.is_same() => {
                (self.mark_of_same(comparison), format!("the same answer{}", apart_from_ignored(comparison)))
            }
            (_, Some(_)) => (unmet(Mark::Warn), "the answer differs".into()),
            (_, None) if self.recorded.is_some() => (unmet(Mark::Unknown), "the answer is too large to compare".into()),
            (_, None) => (unmet(Mark::Unknown), "no recorded answer to compare with".into()),
        };
        let summary = &self.entry.summary;
        let number = summary.number.map(|number| format!(" (replay: entry {number})")).unwrap_or_default();
        let mut page = Page::new();
        page.marked(mark, &format!("{}, {}: {outcome}{number}", self.source, delivery::subject(summary)));
        if let Some(comparison) = &self.comparison {
            list(&mut page, comparison);
        }
        print(ui, self.to_json(), page, self.failure.as_ref());
    }

    fn mark_of_same(&self, comparison: &Comparison) -> Mark {
        if self.failure.is_some() || comparison.ignored_losses().next().is_some() { Mark::Warn } else { Mark::Pass }
    }
}

pub fn print_unsent(ui: &Ui, source: &str, why: &Error) {
    let page = Page::with(|page| page.marked(Mark::Fail, &format!("{source}: not sent")));
    print(ui, json!({"source": source}), page, Some(why));
}

fn print(ui: &Ui, mut json: Value, mut page: Page, failure: Option<&Error>) {
    if let Some(error) = failure {
        let details = error.details();
        json["error"] = errors::to_json(error)["error"].take();
        page.detail("Cause", details.cause.as_ref().unwrap_or(&details.message));
        if let Some(hint) = &details.hint {
            page.detail("Fix", hint);
        }
    }
    ui.result(&json, || page);
}

fn list(page: &mut Page, comparison: &Comparison) {
    if let Some([was, now]) = comparison.statuses {
        page.line(&format!("  the HTTP status was {was}, and is now {now}"));
    }
    let losses = comparison.ignored_losses().map(|loss| format!("  ignored: {loss}"));
    let mut lines = comparison.differences.iter().map(|difference| format!("  {difference}")).chain(losses);
    for line in lines.by_ref().take(SHOWN_DIFFERENCES) {
        page.line(&line);
    }
    if let more @ 1.. = lines.count() {
        page.line(&format!("  and {more} more, which -o json lists"));
    }
}

fn apart_from_ignored(comparison: &Comparison) -> String {
    match comparison.ignored.len() {
        0 => String::new(),
        count => format!(", apart from {count} ignored"),
    }
}
