//! `--run`: the endpoint's own process, which a run starts, may kill, and always ends.

use std::cell::RefCell;
use std::io;
use std::time::{Duration, Instant};

use secrecy::{ExposeSecret, SecretString};
use tokio::time::sleep;

use super::group::{Signal, shell};
use super::program::{Program, Tail};
use super::readiness::{self, POLL};
use crate::error::{Code, Error, Result};
use crate::http::{Client, HttpUrl};
use crate::redact::Redactor;

pub struct Process {
    line: String,
    secrets: Vec<(&'static str, SecretString)>,
    http: Client,
    url: HttpUrl,
    start_timeout: Duration,
    /// Across restarts.
    tail: Tail,
    running: RefCell<Option<Program>>,
}

/// From SIGTERM to SIGKILL, and from that until the port is closed.
const GRACE: Duration = Duration::from_secs(3);

impl Process {
    /// Returns once `url` answers. `secrets` go into its environment.
    pub async fn start(
        line: &str,
        secrets: Vec<(&'static str, SecretString)>,
        http: &Client,
        url: &HttpUrl,
        start_timeout: Duration,
    ) -> Result<Self> {
        if readiness::absence(http, url).await.is_none() {
            return Err(Error::new(Code::PortUnavailable, format!("Something already answers at {}.", url.origin()))
                .cause("the checks would reach it, and not the program that --run starts")
                .hint("stop it, or leave out --run"));
        }
        let process = Self {
            line: line.into(),
            secrets,
            http: http.clone(),
            url: url.clone(),
            start_timeout,
            tail: Tail::default(),
            running: RefCell::default(),
        };
        process.restart().await?;
        Ok(process)
    }

    /// Starts it after [`Self::kill`], and waits for it.
    pub async fn restart(&self) -> Result<()> {
        self.running.replace(Some(self.spawn().map_err(|error| failure("could not start").cause(error))?));
        self.wait_for(&self.url).await
    }

    /// For another address that the same command may serve.
    pub async fn wait_for(&self, url: &HttpUrl) -> Result<()> {
        let waited = readiness::wait(&self.http, url, self.start_timeout, async || self.require_alive(url).await).await;
        waited.map_err(|error| error.output(self.output()))
    }

    /// As `kill -9`, at once.
    pub fn kill(&self) {
        self.signal(Signal::Kill);
    }

    /// After [`Self::kill`]. `false` means that the endpoint lives on, somewhere that the signal did not reach.
    pub async fn is_gone(&self) -> bool {
        let started = Instant::now();
        self.outlast().await;
        while readiness::absence(&self.http, &self.url).await.is_none() {
            if started.elapsed() > GRACE {
                return false;
            }
            sleep(POLL).await;
        }
        true
    }

    /// Gives it the chance to shut down by itself. Dropping it does not.
    pub async fn stop(&self) {
        self.signal(Signal::Terminate);
        self.outlast().await;
        self.kill();
        self.outlast().await;
    }

    /// Its last lines, without the secrets that it was given.
    pub fn output(&self) -> String {
        let secrets = self.secrets.iter().flat_map(|(_, text)| text.expose_secret().split(' '));
        self.tail.lines(&Redactor::for_quote(secrets.map(|it| it.trim_start_matches("whsec_").trim_end_matches('='))))
    }

    fn spawn(&self) -> io::Result<Program> {
        let mut command = shell(&self.line);
        command.envs(self.secrets.iter().map(|(name, text)| (name, text.expose_secret())));
        Program::start(command, self.tail.clone())
    }

    /// A command that succeeds may have left the server running in the background.
    async fn require_alive(&self, url: &HttpUrl) -> Result<()> {
        let status = self.running.borrow_mut().as_mut().and_then(|running| running.group.shell.try_wait().ok()?);
        let Some(status) = status.filter(|status| !status.success() || self.has_ended()) else { return Ok(()) };
        self.kill();
        self.outlast().await;
        let fix = match status.success() {
            true => "have it run the server in the foreground, so that it can be stopped",
            false => "run it by hand in this folder, and correct it",
        };
        Err(failure(&format!("ended ({status}) before {} answered", url.origin())).hint(fix))
    }

    fn signal(&self, signal: Signal) {
        if let Some(running) = &mut *self.running.borrow_mut() {
            running.group.signal(signal);
        }
    }

    fn has_ended(&self) -> bool {
        self.running.borrow_mut().as_mut().is_none_or(Program::has_ended)
    }

    async fn outlast(&self) {
        let started = Instant::now();
        while !self.has_ended() && started.elapsed() < GRACE {
            sleep(Duration::from_millis(5)).await;
        }
    }
}

fn failure(what: &str) -> Error {
    Error::new(Code::CommandFailed, format!("The --run command {what}."))
}
