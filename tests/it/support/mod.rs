//! What the tests share: a [`Sandbox`] to run commands in, a running [`Mock`], and a scripted [`Server`].

mod mock;
mod pass_through;
mod peer;
#[cfg(target_os = "linux")]
mod postgres;
mod remote_log;
mod sandbox;
mod server;
mod terminal;
mod wire;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub use mock::{Mock, message, rpc_body};
pub use pass_through::{PassThrough, TOKEN};
pub use peer::{Peer, peer_command, peer_line};
#[cfg(target_os = "linux")]
pub use postgres::Postgres;
pub use remote_log::RemoteLog;
pub use sandbox::{Run, Sandbox};
pub use server::{Received, Reply, Server, closed_port, free_port};
pub use terminal::Terminal;
pub use wire::{Answer, http, read_answer, read_request_line};

/// Far longer than anything here takes. It only turns a hang into a failure.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Polls until `probe` gives something.
#[track_caller]
pub fn eventually<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Every file and folder below `path`, and `path` itself.
pub fn all_under(path: &Path) -> Vec<PathBuf> {
    let entries = path.read_dir().into_iter().flatten().flatten();
    entries.flat_map(|entry| all_under(&entry.path())).chain([path.into()]).collect()
}

#[cfg(unix)]
pub fn terminate(child: &std::process::Child) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), rustix::process::Signal::TERM).unwrap();
}
