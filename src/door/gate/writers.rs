//! Who is writing a file, as far as the system tells. Only Linux does.
//!
//! inotify reports every user's writes, but only from when it was asked. `/proc` shows files that were opened earlier,
//! but only in the processes that this user may look into.

#[cfg(target_os = "linux")]
pub use linux::Writers;

/// How the file's present text came to be there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Save {
    /// By a rename of the file, or of a link on the way to it.
    Swapped,
    /// A program has written to it, and not yet closed it.
    Open,
    /// In place, or nobody knows.
    InPlace,
}

#[cfg(not(target_os = "linux"))]
pub struct Writers;

#[cfg(not(target_os = "linux"))]
impl Writers {
    pub fn of(_: &std::path::Path) -> Self {
        Self
    }

    pub fn listen(&mut self) {}

    pub fn last_save(&mut self) -> Save {
        Save::InPlace
    }

    pub fn forget(&mut self) {}

    pub fn is_held_open(&self) -> bool {
        false
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::collections::HashMap;
    use std::ffi::{OsStr, OsString};
    use std::fs;
    use std::mem::MaybeUninit;
    use std::os::fd::OwnedFd;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::MetadataExt;
    use std::path::{Path, PathBuf};

    use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};

    use super::Save;
    use crate::files::{KB, folder_of};

    pub struct Writers {
        path: PathBuf,
        /// `path` without links.
        target: Option<PathBuf>,
        was_link: bool,
        inotify: Option<OwnedFd>,
        /// For a folder, the names in it that are the file's. The file's own watch has none: it hears of writes
        /// through another folder, as to a file that is mounted into a container.
        watches: HashMap<i32, Vec<OsString>>,
        save: Save,
    }

    const WRITES: WatchFlags = WatchFlags::MODIFY.union(WatchFlags::CLOSE_WRITE);
    const IN_FOLDER: WatchFlags =
        WRITES.union(WatchFlags::CREATE).union(WatchFlags::MOVED_TO).union(WatchFlags::EXCL_UNLINK);

    impl Writers {
        pub fn of(path: &Path) -> Self {
            let inotify = inotify::init(CreateFlags::NONBLOCK | CreateFlags::CLOEXEC).ok();
            let target = path.canonicalize().ok();
            let mut writers = Self {
                path: path.into(),
                target,
                inotify,
                watches: HashMap::new(),
                was_link: false,
                save: Save::InPlace,
            };
            writers.watch();
            writers
        }

        /// Takes in what was reported. The queue is shared with the folder's other files, so it must not be left to fill.
        pub fn listen(&mut self) {
            let Some(inotify) = &self.inotify else { return };
            let mut buffer = [MaybeUninit::uninit(); 4 * KB];
            let mut reports = inotify::Reader::new(inotify, &mut buffer);
            while let Ok(report) = reports.next() {
                let what = report.events();
                let name = report.file_name().map(|name| OsStr::from_bytes(name.to_bytes()));
                let is_named = |names: &Vec<OsString>| name.is_none_or(|name| names.iter().any(|own| own == name));
                if what.contains(ReadFlags::QUEUE_OVERFLOW) {
                    self.save = Save::InPlace;
                } else if !self.watches.get(&report.wd()).is_some_and(is_named) {
                    continue;
                } else if what.contains(ReadFlags::MODIFY) {
                    self.save = Save::Open;
                } else if what.intersects(ReadFlags::CLOSE_WRITE | ReadFlags::CREATE) {
                    self.save = Save::InPlace;
                } else if what.contains(ReadFlags::MOVED_TO) {
                    self.save = Save::Swapped;
                }
            }
        }

        pub fn last_save(&mut self) -> Save {
            self.listen();
            if let Ok(target) = self.path.canonicalize()
                && self.target.as_ref() != Some(&target)
            {
                // What was heard is about the former target, unless the link itself gave way to a file.
                let is_in_links_place = self.was_link && !self.path.is_symlink();
                if self.target.is_some() && !is_in_links_place {
                    self.save = Save::Swapped;
                }
                self.target = Some(target);
            }
            self.watch();
            self.save
        }

        /// A save that has been taken says nothing of the next, which may go unheard.
        pub fn forget(&mut self) {
            self.save = Save::InPlace;
        }

        /// Whether a process that this user can see has the file open for writing.
        pub fn is_held_open(&self) -> bool {
            let Some(target) = &self.target else { return false };
            let entries = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten();
            let own = std::process::id();
            let is_another = |name: &str| name.parse::<u32>().is_ok_and(|id| id != own);
            let processes = entries("/proc".into()).filter(|entry| entry.file_name().to_str().is_some_and(is_another));
            // The link's own mode is the one that the file was opened with. To follow it could hang on a dead mount.
            processes.flat_map(|process| entries(process.path().join("fd"))).any(|link| {
                fs::read_link(link.path()).is_ok_and(|opened| opened == *target)
                    && link.metadata().is_ok_and(|link| link.mode() & 0o200 != 0)
            })
        }

        fn watch(&mut self) {
            self.was_link = self.path.is_symlink();
            let Some(inotify) = &self.inotify else { return };
            let mut watches = HashMap::<_, Vec<_>>::new();
            for path in std::iter::once(&self.path).chain(&self.target) {
                let folder = folder_of(path);
                if let (Ok(watch), Some(name)) = (inotify::add_watch(inotify, folder, IN_FOLDER), path.file_name()) {
                    watches.entry(watch).or_default().push(name.to_owned());
                }
            }
            watches.extend(inotify::add_watch(inotify, &self.path, WRITES).map(|watch| (watch, Vec::new())));
            for former in self.watches.keys().filter(|watch| !watches.contains_key(watch)) {
                inotify::remove_watch(inotify, *former).ok();
            }
            self.watches = watches;
        }
    }
}
