//! A shell command and everything that it starts, which end together.

use std::io;
use std::process::Stdio;

use tokio::process::{Child, Command};

/// Dropping it kills them all.
pub struct Group {
    pub shell: Child,
    id: u32,
}

#[derive(Clone, Copy)]
pub enum Signal {
    Terminate,
    Kill,
}

/// The system's shell, about to run this line with nothing to read.
pub fn shell(line: &str) -> Command {
    let (program, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("/bin/sh", "-c") };
    let mut command = Command::new(program);
    command.args([flag, line]).stdin(Stdio::null());
    #[cfg(unix)]
    command.process_group(0);
    command
}

impl Group {
    /// `command` comes from [`shell`].
    pub fn start(mut command: Command) -> io::Result<Self> {
        let shell = command.spawn()?;
        let id = shell.id().ok_or(io::ErrorKind::NotFound)?;
        Ok(Self { shell, id })
    }

    pub fn id(&self) -> u32 {
        self.id
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: Signal) {
        if let Some(id) = pid(self.id) {
            rustix::process::kill_process_group(id, signal.into()).ok();
        }
    }

    #[cfg(not(unix))]
    pub fn signal(&self, _: Signal) {
        std::process::Command::new("taskkill").args(["/F", "/T", "/PID", &self.id.to_string()]).output().ok();
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.signal(Signal::Kill);
    }
}

/// Signals every process that has this entry in its environment, and says whether there was one.
/// That finds those which have left their group, as a daemon does. Only Linux shows them.
#[cfg(unix)]
pub fn signal_marked(entry: &str, signal: Signal) -> bool {
    let is_marked = |id: &u32| {
        let environment = std::fs::read(format!("/proc/{id}/environ")).unwrap_or_default();
        environment.split(|byte| *byte == 0).any(|found| found == entry.as_bytes())
    };
    let folders = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let ids = folders.filter_map(|folder| folder.file_name().to_str()?.parse().ok());
    let marked = ids.filter(is_marked).filter_map(pid);
    marked.filter(|id| rustix::process::kill_process(*id, signal.into()).is_ok()).count() > 0
}

#[cfg(not(unix))]
pub fn signal_marked(_: &str, _: Signal) -> bool {
    false
}

#[cfg(unix)]
fn pid(id: u32) -> Option<rustix::process::Pid> {
    rustix::process::Pid::from_raw(id.try_into().ok()?)
}

#[cfg(unix)]
impl From<Signal> for rustix::process::Signal {
    fn from(signal: Signal) -> Self {
        match signal {
            Signal::Terminate => Self::TERM,
            Signal::Kill => Self::KILL,
        }
    }
}
