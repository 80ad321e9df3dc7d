//! What became of a run's deliveries, and whether the run passes.

use serde::Serialize;

use crate::emissar::comparison::path_pattern::PathPattern;
use crate::error::{Code, Error, Kind};
use crate::ui::replay::Replay;
use crate::ui::{Mark, Page};

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Tally {
    /// The sum of the next four.
    replayed: u64,
    same: u64,
    different: u64,
    not_compared: u64,
    failed: u64,
    not_sent: u64,
    pub unreadable: u64,
    /// Entries of a range that the journal no longer holds.
    pub dropped: u64,
    pub left_out: LeftOut,
    #[serde(skip)]
    pub warnings: Vec<String>,
    /// The same answers that may have come from the endpoint's memory of their ids.
    #[serde(skip)]
    repeats: u64,
    #[serde(skip)]
    ignored_losses: u64,
    #[serde(skip)]
    unmatched: Vec<PathPattern>,
    /// With its source. An answer that is wrong goes before one that never came.
    #[serde(skip)]
    failure: Option<(String, Error)>,
}

#[derive(Default, Serialize)]
pub struct LeftOut {
    pub replays: u64,
    pub refused: u64,
    pub notices: u64,
    /// Requests in a capture that are no webhooks.
    pub others: u64,
}

impl Tally {
    pub fn new(ignore: &[PathPattern]) -> Self {
        Self { unmatched: ignore.to_vec(), ..Self::default() }
    }

    pub fn count(&mut self, replay: &Replay) {
        self.replayed += 1;
        match (&replay.failure, replay.is_same()) {
            (Some(error), _) => {
                self.failed += 1;
                self.keep(&replay.source, error);
            }
            (None, Some(true)) => {
                self.same += 1;
                self.repeats += u64::from(replay.is_repeat);
            }
            (None, Some(false)) => self.different += 1,
            (None, None) => self.not_compared += 1,
        }
        if let Some(comparison) = &replay.comparison {
            self.ignored_losses += comparison.ignored_losses().count() as u64;
            self.unmatched.retain(|pattern| !comparison.ignored.iter().any(|ignored| pattern.covers(&ignored.path)));
        }
    }

    pub fn count_unsent(&mut self, source: &str, why: Option<&Error>) {
        self.not_sent += 1;
        if let Some(error) = why {
            self.keep(source, error);
        }
    }

    /// What limits the worth of the result.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.warnings.clone();
        if self.dropped > 0 {
            warnings.push(format!("The journal no longer holds {} of the entries asked for.", self.dropped));
        }
        if self.repeats > 0 {
            warnings.push(
                "The same webhook-id proves little: an endpoint that remembers it returns its stored answer without \
                running your code. Pass --new-id, or replay to an instance that has never seen it."
                    .into(),
            );
        }
        if self.ignored_losses > 0 {
            let values = counted(self.ignored_losses, "value that is", "values that are");
            warnings.push(format!("--ignore hid {values} now missing, empty or of another type."));
        }
        warnings.extend(self.unmatched.iter().map(|pattern| format!("--ignore {pattern} matched no difference.")));
        warnings
    }

    /// Why the run does not pass.
    pub fn failure(&self, expects_same: bool) -> Option<Error> {
        if self.unreadable > 0 {
            let requests = counted(self.unreadable, "request", "requests");
            let error = Error::new(Code::CaptureInvalid, format!("{requests} could not be read."));
            return Some(error.hint("mend or remove those that are named above"));
        }
        let difference = self.difference().filter(|_| expects_same);
        match &self.failure {
            Some((_, error)) if is_silence(error) && difference.is_some() => difference,
            Some((source, error)) => Some(self.failed_run(source, error)),
            None if self.replayed == 0 => Some(
                Error::new(Code::DeliveryNotFound, "Nothing was replayed.")
                    .cause("every request was left out")
                    .hint("give other sources; an entry that you name by its number is never left out"),
            ),
            None => difference.or_else(|| self.gap().filter(|_| expects_same)),
        }
    }

    pub fn page(&self) -> Page {
        let outcomes = [
            (self.same, "the same"),
            (self.different, "different"),
            (self.not_compared, "not compared"),
            (self.failed, "failed"),
        ];
        let left_out = [
            (self.left_out.replays, "replay", "replays"),
            (self.left_out.refused, "request refused as not genuine", "requests refused as not genuine"),
            (self.left_out.others, "request that is no webhook", "requests that are no webhooks"),
            (self.left_out.notices, "notice for another server", "notices for another server"),
        ];
        let outcomes = outcomes.map(|(count, what)| (count, what, what));
        let mut page = Page::new();
        page.field("Replayed", listed(&outcomes).map_or("0".into(), |list| format!("{} ({list})", self.replayed)))
            .optional("Not sent", Some(self.not_sent).filter(|count| *count > 0))
            .optional("Left out", listed(&left_out));
        if self.left_out.notices > 0 {
            page.marked(Mark::Warn, "--to does not move notices that another server took. Pass --notices-to URL.");
        }
        page
    }

    fn keep(&mut self, source: &str, error: &Error) {
        if self.failure.as_ref().is_none_or(|(_, kept)| is_silence(kept) && !is_silence(error)) {
            self.failure = Some((source.into(), error.clone()));
        }
    }

    fn failed_run(&self, source: &str, error: &Error) -> Error {
        let details = error.details();
        let total = self.replayed + self.not_sent;
        let message = format!("{} of {total} failed or could not be sent.", self.failed + self.not_sent);
        Error::with_code(details.kind, details.code.clone(), message)
            .cause(format!("{source}: {}", details.cause.as_ref().unwrap_or(&details.message)))
            .hint(details.hint.clone().unwrap_or_default())
    }

    fn difference(&self) -> Option<Error> {
        let answers = counted(self.different, "answer differs", "answers differ");
        (self.different > 0).then(|| {
            Error::new(Code::AnswerDiffers, format!("{answers} from what was recorded."))
                .hint("mend the endpoint; for a value that is new each time, such as a reference, pass --ignore PATH")
        })
    }

    fn gap(&self) -> Option<Error> {
        if self.not_compared > 0 {
            let deliveries = counted(self.not_compared, "delivery has", "deliveries have");
            let error = Error::new(Code::NotCompared, format!("{deliveries} no answer to compare."));
            return Some(error.hint("replay entries that got an answer, or a capture that holds the responses"));
        }
        (self.dropped > 0).then(|| {
            Error::new(Code::NotCompared, "Part of the range could not be compared.")
                .cause("its oldest entries have made room for new ones, or were reset")
                .hint("leave the range's start out, as in `..20`; keep a baseline in a file with `-o json`")
        })
    }
}

/// Whether no answer came.
pub fn is_silence(error: &Error) -> bool {
    matches!(error.details().kind, Kind::Unreachable | Kind::Timeout)
}

fn counted(count: u64, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

fn listed(counts: &[(u64, &str, &str)]) -> Option<String> {
    let some = counts.iter().filter(|(count, ..)| *count > 0);
    let list: Vec<_> = some.map(|(count, one, several)| counted(*count, one, several)).collect();
    (!list.is_empty()).then(|| list.join(", "))
}
