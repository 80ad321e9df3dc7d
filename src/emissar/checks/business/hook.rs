//! A short command of the user's, run for what it prints. No message quotes it: it may hold a password.

use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::time::{sleep, timeout};

use super::group::{Group, shell};
use crate::emissar::contract::limits::{self, shortened};
use crate::error::{Code, Error, Result};
use crate::files;
use crate::time::roughly;

pub struct Hook {
    pub flag: &'static str,
    pub line: String,
}

struct Ending {
    status: ExitStatus,
    printed: Vec<u8>,
    complaint: String,
}

const TIME_LIMIT: Duration = Duration::from_secs(20);
/// As much as a task can hold.
const MAX_BYTES: usize = limits::TASK_BYTES;
const SHOWN_CHARS: usize = 400;
/// SQLite's shell does not wait for the endpoint's write to end, so a command that met a lock is run again.
const LOCK_ATTEMPTS: u32 = 10;

impl Hook {
    /// Its standard output, trimmed.
    pub async fn output(&self, environment: &[(&str, &str)]) -> Result<String> {
        let mut ending = self.run(environment).await?;
        for attempt in 1..LOCK_ATTEMPTS {
            if !ending.status.success() && ending.complaint.contains("database is locked") {
                sleep(Duration::from_millis(40) * attempt).await;
                ending = self.run(environment).await?;
            }
        }
        let printed = encoding_rs::UTF_8.decode(&ending.printed).0;
        if ending.status.success() {
            return Ok(printed.trim().into());
        }
        let error = self.error(&format!("failed ({})", ending.status));
        Err(match (ending.complaint.trim(), printed.trim()) {
            ("", "0") => error.cause("it printed 0").hint("`grep -c` fails when it counts nothing, so add `|| true`"),
            ("", "") => error,
            ("", said) | (said, _) => error.cause(shortened(said, SHOWN_CHARS)),
        })
    }

    /// `what` completes "The command …".
    pub fn error(&self, what: &str) -> Error {
        Error::new(Code::CommandFailed, format!("The {} command {what}.", self.flag))
            .hint("run it by hand in this folder, and correct it")
    }

    /// For a command that succeeded, and printed something other than `wanted`.
    pub fn misprinted(&self, printed: &str, wanted: &str) -> Error {
        let shown =
            if printed.is_empty() { "nothing".into() } else { format!("`{}`", shortened(printed, SHOWN_CHARS)) };
        self.error(&format!("printed no {wanted}")).cause(format!("it printed {shown}"))
    }

    async fn run(&self, environment: &[(&str, &str)]) -> Result<Ending> {
        let mut command = shell(&self.line);
        command.envs(environment.iter().copied()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group::start(command).map_err(|error| self.error("could not start").cause(error))?;
        let (stdout, stderr) = (group.shell.stdout.take(), group.shell.stderr.take());
        let exit = async {
            let status = group.shell.wait().await.map_err(|error| self.error("was lost").cause(error));
            // What it left running would hold the pipes open.
            drop(group);
            status
        };
        let whole = async { tokio::try_join!(exit, self.read(stdout), self.read(stderr)) };
        let (status, printed, complaint) = timeout(TIME_LIMIT, whole).await.map_err(|_| {
            self.error(&format!("did not end within {}", roughly(TIME_LIMIT)))
                .hint("have it print its result and exit, without asking for input")
        })??;
        Ok(Ending { status, printed, complaint: String::from_utf8_lossy(&complaint).into() })
    }

    async fn read(&self, pipe: Option<impl AsyncRead + Unpin>) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if let Some(pipe) = pipe {
            let read = pipe.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).await;
            read.map_err(|error| self.error("could not be read").cause(error))?;
        }
        if bytes.len() > MAX_BYTES {
            return Err(self.error(&format!("printed more than {}", files::size(MAX_BYTES))));
        }
        Ok(bytes)
    }
}
