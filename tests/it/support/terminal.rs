//! The binary on a pseudo-terminal.

use std::process::{Command, Stdio};

use rexpect::reader::Options;
use rexpect::session::{PtySession, spawn_with_options};

use super::{PATIENCE, Sandbox, eventually};

pub struct Terminal(PtySession);

impl Terminal {
    pub fn start(sandbox: &Sandbox, line: &str) -> Self {
        Self::of(sandbox.command(line))
    }

    pub fn of(mut command: Command) -> Self {
        command.stdin(Stdio::inherit()).env("NO_COLOR", "1");
        // A script's background jobs ignore SIGINT, and so would their children.
        let heed_ctrl_c = || {
            unsafe { libc::signal(libc::SIGINT, libc::SIG_DFL) };
            Ok(())
        };
        // SAFETY: `signal` is async-signal-safe, and the default action runs no code of ours.
        unsafe { std::os::unix::process::CommandExt::pre_exec(&mut command, heed_ctrl_c) };
        Self(spawn_with_options(command, Options::new().timeout_ms(Some(PATIENCE.as_millis() as u64))).unwrap())
    }

    /// Waits for `text`, and returns what came before it.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    #[track_caller]
    pub fn answer(&mut self, question: &str, line: &str) -> &mut Self {
        self.shows(question);
        self.0.send_line(line).unwrap();
        self
    }

    /// Presses `keys` once the terminal has stopped showing what is typed.
    #[track_caller]
    pub fn type_unseen(&mut self, keys: &str) -> &mut Self {
        eventually("the echo to go off", || {
            let modes = Command::new("stty").arg("-a").stdin(self.0.process().get_file_handle().unwrap()).output();
            String::from_utf8_lossy(&modes.unwrap().stdout).contains(" -echo ").then_some(())
        });
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        self
    }

    #[track_caller]
    pub fn exits(&mut self, code: i32) {
        let rest = self.0.exp_eof().unwrap();
        let status = self.0.process().wait().unwrap();
        assert!(matches!(status, rexpect::process::WaitStatus::Exited(_, got) if got == code), "{status:?}: {rest}");
    }
}
