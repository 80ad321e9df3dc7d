//! What the commands that read a door's history print.

pub mod audit;
pub mod list;
pub mod simulation;
pub mod summary;

use std::sync::{Arc, Mutex, PoisonError};

use indicatif::ProgressStyle;

use super::Ui;
use crate::door::history::{Omissions, Progress};
use crate::time::Time;

impl Ui {
    /// One bar for all the steps of a command. Call [`Self::end_progress`] before the result.
    pub fn steps(&self) -> Progress {
        let style =
            ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left").expect("the template is valid");
        let bar = self.progress(None).with_style(style);
        let current = Mutex::new("");
        Arc::new(move |step, done, all| {
            if std::mem::replace(&mut *current.lock().unwrap_or_else(PoisonError::into_inner), step) != step {
                bar.reset();
                bar.set_message(step);
                bar.set_length(all);
            }
            bar.set_position(done);
        })
    }

    pub fn end_progress(&self) {
        self.bar.get().into_iter().for_each(|bar| bar.finish_and_clear());
    }
}

/// What an answer leaves out.
pub fn remarks(ui: &Ui, Omissions { pruned, hashes, unknown_keys, strange }: &Omissions) {
    if *pruned > 0 {
        ui.note(&format!(
            "Entries of the log that were pruned: {pruned}. With --archive, this reads an archive of them."
        ));
    }
    for (count, what, fix) in [
        (
            hashes,
            "Entries left out, because the log has only their hashes and no file has them",
            "Name other doors' folders with --receipts, or run `frontdoor door audit`.",
        ),
        (
            unknown_keys,
            "Receipts that were taken unchecked, because another door's key signed them",
            "Give that key with --issuer-key.",
        ),
        (
            strange,
            "Entries left out, because they are no receipts or their signatures fail",
            "`frontdoor door audit` names them.",
        ),
    ] {
        if *count > 0 {
            ui.warn(&format!("{what}: {count}. {fix}"));
        }
    }
}

/// To the second, in UTC.
pub fn moment(time: Time) -> String {
    time.utc("%Y-%m-%dT%H:%M:%SZ")
}
