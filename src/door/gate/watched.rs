//! A file that is read again when it changes, but not while it is being saved.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io, thread};

use super::event::Events;
use super::writers::{Save, Writers};
use crate::error::{Code, Error, Result};

/// What was last made of a file's text.
pub struct Watched<T> {
    state: Mutex<State<T>>,
}

struct State<T> {
    source: WatchedFile,
    value: T,
    /// What `value` was made from, so that a file that was only touched is not handled twice.
    text: Result<String, String>,
    /// The log has been told that a save is waited for.
    is_wait_told: bool,
}

pub struct WatchedFile {
    path: PathBuf,
    read: fn(&Path) -> Result<String>,
    /// `None` for a file whose text shows whether it is whole.
    writers: Option<Writers>,
    stamp: Option<Stamp>,
    stamped_at: Instant,
    /// When to read the file even if its stamp is the same.
    again_at: Option<Instant>,
}

enum Look {
    Whole(Result<String>),
    /// It was written a moment ago, and more may follow.
    Settling,
    StillOpen,
}

#[derive(PartialEq)]
struct Stamp {
    modified: SystemTime,
    size: u64,
    /// The inode, and the time of its last change.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

/// How long a file that was saved in place must stay as it is.
const SETTLE: Duration = Duration::from_millis(800);
/// File times move in steps, so a second write this soon after one may leave the stamp as it is.
const CLOCK_STEP: Duration = Duration::from_millis(25);
/// A read can fail for a reason that passes without the file changing.
const RETRY: Duration = Duration::from_secs(1);
/// Between two searches for the program that holds the file open.
const SEARCH_AGAIN: Duration = Duration::from_millis(150);
const MAX_WAIT_AT_START: Duration = Duration::from_secs(10);

impl<T: Clone> Watched<T> {
    /// `value` was made from `text`.
    pub fn new(source: WatchedFile, text: Result<&str>, value: T) -> Self {
        let text = text.map(String::from).map_err(|error| error.to_string());
        Self { state: State { source, value, text, is_wait_told: false }.into() }
    }

    /// The present value. When the text has changed, `update` first gets it and the last value.
    pub fn current(&self, events: &Events, update: impl FnOnce(&Path, Result<&str>, &mut T)) -> T {
        let state = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        match state.source.is_due().then(|| state.source.look()) {
            Some(Look::Whole(text)) => {
                state.is_wait_told = false;
                let seen = text.clone().map_err(|error| error.to_string());
                if state.text != seen {
                    state.text = seen;
                    update(&state.source.path, text.as_deref().map_err(Clone::clone), &mut state.value);
                }
            }
            Some(Look::StillOpen) if !state.is_wait_told => {
                state.is_wait_told = true;
                events.error(format!("not reloaded yet. {}", state.source.unfinished().with_fix()));
            }
            _ => {}
        }
        state.value.clone()
    }
}

impl WatchedFile {
    /// For a file that parses only when it is whole.
    pub fn new(path: PathBuf, read: fn(&Path) -> Result<String>) -> Self {
        let now = Instant::now();
        Self { path, read, writers: None, stamp: None, stamped_at: now, again_at: Some(now) }
    }

    /// For a file whose first half may pass for the whole.
    pub fn minding_writers(self) -> Self {
        Self { writers: Some(Writers::of(&self.path)), ..self }
    }

    /// The text, once any save that is under way has ended.
    pub fn wait(&mut self) -> Result<String> {
        let started = Instant::now();
        while started.elapsed() < MAX_WAIT_AT_START {
            if self.is_due()
                && let Look::Whole(text) = self.look()
            {
                return text;
            }
            thread::sleep(CLOCK_STEP);
        }
        Err(self.unfinished())
    }

    fn is_due(&mut self) -> bool {
        let stamp = Stamp::of(&self.path).ok();
        self.writers.iter_mut().for_each(Writers::listen);
        if stamp == self.stamp {
            return self.again_at.is_some_and(|at| at <= Instant::now());
        }
        self.stamp = stamp;
        self.stamped_at = Instant::now();
        true
    }

    fn look(&mut self) -> Look {
        let age = self.age();
        self.again_at = Some(Instant::now());
        if let Some(unfinished) = self.save_under_way(age) {
            return unfinished;
        }
        let text = (self.read)(&self.path);
        if self.writers.is_some() && Stamp::of(&self.path).ok() != self.stamp {
            return Look::Settling;
        }
        self.writers.iter_mut().for_each(Writers::forget);
        if age >= CLOCK_STEP {
            self.again_at = text.is_err().then(|| Instant::now() + RETRY);
        }
        Look::Whole(text)
    }

    fn save_under_way(&mut self, age: Duration) -> Option<Look> {
        let writers = self.writers.as_mut()?;
        let save = writers.last_save();
        if save != Save::Swapped && age < SETTLE {
            return Some(Look::Settling);
        }
        if save == Save::Open || writers.is_held_open() {
            self.again_at = Some(Instant::now() + SEARCH_AGAIN);
            return Some(Look::StillOpen);
        }
        None
    }

    /// For how long the file has been as it is. Its own time may lie in the future.
    fn age(&self) -> Duration {
        let by_its_own_time = self.stamp.as_ref().and_then(Stamp::age);
        by_its_own_time.unwrap_or_default().max(self.stamped_at.elapsed())
    }

    fn unfinished(&self) -> Error {
        Error::new(Code::ConfigInvalid, format!("{} is still being written.", self.path.display()))
            .cause("a program keeps it open for writing, or keeps changing it")
            .hint("let that program finish, or write the text to another file and rename that to this name")
    }
}

impl Stamp {
    fn of(path: &Path) -> io::Result<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let file = fs::metadata(path)?;
        Ok(Self {
            modified: file.modified()?,
            size: file.len(),
            #[cfg(unix)]
            inode: (file.ino(), file.ctime(), file.ctime_nsec()),
        })
    }

    fn age(&self) -> Option<Duration> {
        let age = self.modified.elapsed().ok();
        // A copy can bring its time from a machine whose clock is ahead.
        #[cfg(unix)]
        let age = age.or_else(|| {
            let (_, seconds, nanos) = self.inode;
            (SystemTime::UNIX_EPOCH + Duration::new(seconds.try_into().ok()?, nanos.try_into().ok()?)).elapsed().ok()
        });
        age
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files;

    fn source(path: &Path) -> WatchedFile {
        WatchedFile::new(path.into(), |path| files::read_text(path, 10))
    }

    fn seen(watched: &Watched<Vec<String>>) -> Vec<String> {
        watched.current(&Events::new(drop), |_, text, seen| seen.push(text.unwrap_or("gone").to_owned()))
    }

    #[test]
    fn every_change_is_handled_once_however_soon_it_follows_the_last() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        fs::write(&path, "0").unwrap();
        let watched = Watched::new(source(&path), Ok("0"), Vec::new());
        for text in ["0", "1", "2", "2", "1"] {
            fs::write(&path, text).unwrap();
            seen(&watched);
        }
        fs::remove_file(&path).unwrap();
        seen(&watched);
        assert_eq!(seen(&watched), ["1", "2", "1", "gone"]);
    }

    /// The search of `/proc` leaves this process out, as it would another user's.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_writer_that_cannot_be_seen_is_waited_for_all_the_same() {
        use std::io::Write;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        fs::write(&path, "0").unwrap();
        let watched = Watched::new(source(&path).minding_writers(), Ok("0"), Vec::new());
        fs::remove_file(&path).unwrap();
        let mut file = fs::File::create(&path).unwrap();
        for part in ["a", "b"] {
            file.write_all(part.as_bytes()).unwrap();
            thread::sleep(SETTLE + SEARCH_AGAIN);
            assert_eq!(seen(&watched), [""; 0]);
        }
        drop(file);
        thread::sleep(2 * SEARCH_AGAIN);
        assert_eq!(seen(&watched), ["ab"]);
    }
}
