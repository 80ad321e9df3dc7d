//! An empty working folder and home, and the binary run inside them.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

#[derive(Clone)]
pub struct Sandbox {
    root: std::sync::Arc<tempfile::TempDir>,
    env: BTreeMap<String, String>,
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self { root: tempfile::tempdir().unwrap().into(), env: BTreeMap::new() };
        std::fs::create_dir(sandbox.path("")).unwrap();
        sandbox
    }

    pub fn with_config(text: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write("frontdoor.toml", text);
        sandbox
    }

    /// The same folders, with one more environment variable.
    pub fn with_env(&self, name: &str, value: &str) -> Self {
        let mut sandbox = self.clone();
        sandbox.env.insert(name.into(), value.into());
        sandbox
    }

    /// The same folders, for commands that run other programs.
    pub fn with_path(&self) -> Self {
        self.with_env("PATH", &std::env::var("PATH").unwrap())
    }

    /// A path in the working folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join("work").join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// The binary with these arguments, split as a shell would.
    pub fn command(&self, line: &str) -> Command {
        self.prepare(Command::new(env!("CARGO_BIN_EXE_frontdoor")), line)
    }

    fn prepare(&self, mut command: Command, line: &str) -> Command {
        command.args(shlex::split(line).unwrap()).current_dir(self.path("")).env_clear();
        command.env("HOME", self.root.path().join("home")).envs(&self.env).stdin(Stdio::null());
        command
    }

    pub fn run(&self, line: &str) -> Run {
        self.pipe("", line)
    }

    /// Runs it from a shell that has first run `prelude`.
    pub fn run_after(&self, prelude: &str, line: &str) -> Run {
        Run::of(self.behind(&["/bin/sh", "-c", &format!(r#"{prelude} && exec "$@""#), "sh"], line), "")
    }

    /// The command of `line`, given as arguments to another program.
    pub fn behind(&self, program: &[&str], line: &str) -> Command {
        let mut command = Command::new(program[0]);
        command.args(&program[1..]).arg(env!("CARGO_BIN_EXE_frontdoor"));
        self.prepare(command, line)
    }

    pub fn pipe(&self, input: impl AsRef<[u8]>, line: &str) -> Run {
        Run::of(self.command(line), input)
    }

    /// Runs with `-o json`, which must succeed.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.run(&format!("{line} -o json")).exits(0).json()
    }

    /// Runs with `-o json`, which must fail with this exit code and a hint. Returns the error.
    #[track_caller]
    pub fn error(&self, line: &str, code: i32) -> Value {
        let error = self.run(&format!("{line} -o json")).exits(code).json()["error"].take();
        assert!(error["hint"].is_string(), "{error}");
        error
    }

    /// A development secret, by the name of its variable.
    pub fn secret(&self, variable: &str) -> String {
        self.json("mock secrets")[variable].as_str().unwrap().into()
    }
}

impl Run {
    fn of(mut command: Command, input: impl AsRef<[u8]>) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        std::thread::spawn(move || stdin.write_all(&input));
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self {
            code: output.status.code().unwrap_or_else(|| panic!("{command:?}: {}: {stderr}", output.status)),
            stdout,
            stderr,
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stdout or stderr holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
