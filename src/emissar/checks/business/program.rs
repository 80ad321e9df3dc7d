//! A program of the user's that a run starts, watches and always ends, with all that it has started.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::process::Stdio;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use tokio::process::Command;

use super::group::{Group, shell};
use crate::files::KB;
use crate::redact::Redactor;

pub struct Program {
    /// Kills the group when its input closes, which it does even if we are killed. So it is dropped first.
    _watchdog: Option<Group>,
    pub group: Group,
    /// Ends once no process holds the output open.
    reader: JoinHandle<()>,
}

/// The end of what a program has printed.
#[derive(Clone, Default)]
pub struct Tail(Arc<Mutex<VecDeque<u8>>>);

const TAIL_BYTES: usize = 16 * KB;
const SHOWN_LINES: usize = 30;

impl Program {
    /// `command` comes from [`shell`] or [`super::group::program`].
    pub fn start(mut command: Command, Tail(tail): Tail) -> io::Result<Self> {
        let (mut pipe, writer) = io::pipe()?;
        // Python would keep its last lines to itself, because it is not writing to a terminal.
        command.env("PYTHONUNBUFFERED", "1").stdout(writer.try_clone()?).stderr(writer);
        let group = Group::start_marked(command)?;
        let mut watch = shell(&format!("read _; kill -s KILL -- -{}", group.id()));
        watch.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let _watchdog = cfg!(unix).then(|| Group::start(watch)).transpose()?;
        let reader = thread::spawn(move || {
            let mut chunk = [0; 8 * KB];
            while let (Ok(read @ 1..), Ok(mut tail)) = (pipe.read(&mut chunk), tail.lock()) {
                tail.extend(&chunk[..read]);
                let excess = tail.len().saturating_sub(TAIL_BYTES);
                tail.drain(..excess);
            }
        });
        Ok(Self { _watchdog, group, reader })
    }

    pub fn has_ended(&mut self) -> bool {
        self.group.has_ended() && self.reader.is_finished()
    }
}

impl Tail {
    pub fn lines(&self, redactor: &Redactor) -> String {
        let bytes = self.0.lock().map(|tail| Vec::from(tail.clone())).unwrap_or_default();
        let text = redactor.text(&console::strip_ansi_codes(&String::from_utf8_lossy(&bytes)));
        // A full buffer may start inside a secret.
        let whole =
            if bytes.len() < TAIL_BYTES { &text } else { text.split_once(char::is_whitespace).unzip().1.unwrap_or("") };
        let lines: Vec<_> = whole.trim().lines().collect();
        lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n").replace('\t', "    ")
    }
}
