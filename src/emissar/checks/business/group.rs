//! A shell command and everything that it starts, which end together.

use std::ffi::OsStr;
use std::io;
use std::process::Stdio;

#[cfg(unix)]
use rustix::process::{self as system, Pid, WaitOptions};
use tokio::process::{Child, Command};

use crate::random;

/// Dropping it kills them all.
pub struct Group {
    pub shell: Child,
    id: u32,
    /// An entry of its environment, by which Linux shows the processes that have left the group, as a daemon does.
    mark: Option<String>,
    /// Those that were found so, until they have been waited for.
    #[cfg(unix)]
    escaped: Vec<Pid>,
}

#[derive(Clone, Copy)]
pub enum Signal {
    Terminate,
    Kill,
}

/// The system's shell, about to run this line with nothing to read.
pub fn shell(line: &str) -> Command {
    #[cfg(unix)]
    return program("/bin/sh", &["-c", line]);
    #[cfg(windows)]
    {
        // cmd does not know the backslashes with which an ordinary argument's quotes are escaped.
        let mut command = program("cmd", &["/D", "/S", "/C"]);
        command.raw_arg(format!("\"{line}\""));
        command
    }
}

/// A program about to run with nothing to read, and no shell.
pub fn program(name: impl AsRef<OsStr>, arguments: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new(name);
    command.args(arguments).stdin(Stdio::null());
    #[cfg(unix)]
    command.process_group(0);
    command
}

impl Group {
    /// `command` comes from [`shell`] or [`program`].
    pub fn start(mut command: Command) -> io::Result<Self> {
        let shell = command.spawn()?;
        let id = shell.id().ok_or(io::ErrorKind::NotFound)?;
        Ok(Self {
            shell,
            id,
            mark: None,
            #[cfg(unix)]
            escaped: Vec::new(),
        })
    }

    /// For a server, whose children may leave the group.
    pub fn start_marked(mut command: Command) -> io::Result<Self> {
        const NAME: &str = "FRONTDOOR_RUN";
        // Its orphans become ours to wait for. In a container there may be nobody else to do that.
        #[cfg(target_os = "linux")]
        system::set_child_subreaper(Some(system::getpid())).ok();
        let value = random::uuid();
        command.env(NAME, &value);
        let mut group = Self::start(command)?;
        group.mark = Some(format!("{NAME}={value}"));
        Ok(group)
    }

    pub fn id(&self) -> u32 {
        self.id
    }
}

#[cfg(unix)]
impl Group {
    pub fn signal(&mut self, signal: Signal) {
        let signal = match signal {
            Signal::Terminate => system::Signal::TERM,
            Signal::Kill => system::Signal::KILL,
        };
        let Some(group) = pid(self.id) else { return };
        system::kill_process_group(group, signal).ok();
        for id in self.marked().into_iter().filter(|id| system::getpgid(Some(*id)).is_ok_and(|its| its != group)) {
            system::kill_process(id, signal).ok();
            self.escaped.push(id);
        }
    }

    /// Whether the shell and all that it started have gone.
    pub fn has_ended(&mut self) -> bool {
        let Some(group) = pid(self.id).filter(|_| !matches!(self.shell.try_wait(), Ok(None))) else { return false };
        while let Ok(Some(_)) = system::waitpgid(group, WaitOptions::NOHANG) {}
        self.escaped.retain(|id| matches!(system::waitpid(Some(*id), WaitOptions::NOHANG), Ok(None)));
        system::test_kill_process_group(group).is_err() && self.escaped.is_empty() && self.marked().is_empty()
    }

    fn marked(&self) -> Vec<Pid> {
        let Some(mark) = &self.mark else { return Vec::new() };
        let is_marked = |id: &u32| {
            let environment = std::fs::read(format!("/proc/{id}/environ")).unwrap_or_default();
            environment.split(|byte| *byte == 0).any(|entry| entry == mark.as_bytes())
        };
        let folders = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        folders.filter_map(|it| it.file_name().to_str()?.parse().ok()).filter(is_marked).filter_map(pid).collect()
    }
}

#[cfg(not(unix))]
impl Group {
    pub fn signal(&mut self, _: Signal) {
        std::process::Command::new("taskkill").args(["/F", "/T", "/PID", &self.id.to_string()]).output().ok();
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.shell.try_wait(), Ok(None))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.signal(Signal::Kill);
    }
}

#[cfg(unix)]
fn pid(id: u32) -> Option<Pid> {
    Pid::from_raw(id.try_into().ok()?)
}
