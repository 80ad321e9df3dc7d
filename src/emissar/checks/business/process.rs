//! `--run`: the endpoint's own process, which a run starts, may kill, and always ends.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Read};
use std::process::Stdio;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use secrecy::{ExposeSecret, SecretString};
use tokio::time::sleep;

use super::group::{Group, Signal, shell};
use super::readiness::{self, POLL};
use crate::error::{Code, Error, Result};
use crate::files::KB;
use crate::http::{Client, HttpUrl};
use crate::redact::Redactor;

pub struct Process {
    line: String,
    secrets: Vec<(&'static str, SecretString)>,
    http: Client,
    url: HttpUrl,
    start_timeout: Duration,
    /// The end of what it has printed, across restarts.
    tail: Arc<Mutex<VecDeque<u8>>>,
    running: RefCell<Option<Running>>,
}

struct Running {
    /// Kills the group when its input closes, which it does even if we are killed. So it is dropped first.
    _watchdog: Option<Group>,
    group: Group,
    /// Ends once no process holds the output open.
    reader: JoinHandle<()>,
}

const TAIL_BYTES: usize = 16 * KB;
const SHOWN_LINES: usize = 30;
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
            tail: Arc::default(),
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
        let bytes = self.tail.lock().map(|tail| Vec::from(tail.clone())).unwrap_or_default();
        let secrets = self.secrets.iter().flat_map(|(_, text)| text.expose_secret().split(' '));
        let redactor = Redactor::for_quote(secrets.map(|it| it.trim_start_matches("whsec_").trim_end_matches('=')));
        let text = redactor.text(&console::strip_ansi_codes(&String::from_utf8_lossy(&bytes)));
        // A full buffer may start inside a secret.
        let whole =
            if bytes.len() < TAIL_BYTES { &text } else { text.split_once(char::is_whitespace).unzip().1.unwrap_or("") };
        let lines: Vec<_> = whole.trim().lines().collect();
        lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n").replace('\t', "    ")
    }

    fn spawn(&self) -> io::Result<Running> {
        let (mut pipe, writer) = io::pipe()?;
        let mut command = shell(&self.line);
        command.envs(self.secrets.iter().map(|(name, text)| (name, text.expose_secret())));
        // Python would keep its last lines to itself, because it is not writing to a terminal.
        command.env("PYTHONUNBUFFERED", "1").stdout(writer.try_clone()?).stderr(writer);
        let group = Group::start_marked(command)?;
        let mut watch = shell(&format!("read _; kill -s KILL -- -{}", group.id()));
        watch.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let _watchdog = cfg!(unix).then(|| Group::start(watch)).transpose()?;
        let tail = self.tail.clone();
        let reader = thread::spawn(move || {
            let mut chunk = [0; 8 * KB];
            while let (Ok(read @ 1..), Ok(mut tail)) = (pipe.read(&mut chunk), tail.lock()) {
                tail.extend(&chunk[..read]);
                let excess = tail.len().saturating_sub(TAIL_BYTES);
                tail.drain(..excess);
            }
        });
        Ok(Running { _watchdog, group, reader })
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
        self.running
            .borrow_mut()
            .as_mut()
            .is_none_or(|running| running.group.has_ended() && running.reader.is_finished())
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
