//! The user's own commands: `--run`, `--effects` and `--fresh`.

use std::time::Duration;

use crate::emissar::checks::business::{Business, Effects, Process, Samples, readiness};
use crate::emissar::checks::endpoint::Options;
use crate::emissar::config::{Secret, Settings, Skill, placeholders};
use crate::error::{Code, Error, Result};
use crate::http::{Client, HttpUrl};
use crate::keys::WebhookSecrets;
use crate::signals::stop_signal;
use crate::time::parse_duration;
use crate::ui::Ui;

#[derive(clap::Args)]
pub struct BusinessArgs {
    /// Start the endpoint with this shell command, with the secrets in its environment, and stop it afterwards
    #[arg(long, value_name = "COMMAND", value_parser = parse_command)]
    pub run: Option<String>,
    /// A shell command that prints how many times the business has acted so far
    #[arg(long, value_name = "COMMAND", value_parser = parse_command)]
    pub effects: Option<String>,
    /// A shell command that prints a JSON object, to merge into the sample of each new task
    #[arg(long, value_name = "COMMAND", value_parser = parse_command)]
    pub fresh: Option<String>,
    #[command(flatten)]
    pub startup: StartupArgs,
}

#[derive(clap::Args)]
pub struct StartupArgs {
    /// Wait this long, such as 30s, for a target that is still starting
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    wait: Option<Duration>,
}

/// What `--run` starts.
pub struct Launch<'a> {
    /// The address at which it answers.
    pub url: &'a HttpUrl,
    /// Other addresses to wait for.
    pub others: Vec<&'a HttpUrl>,
    pub webhook_secrets: &'a WebhookSecrets,
    pub settings: &'a Settings,
}

const RUN_START_TIMEOUT: Duration = Duration::from_secs(60);

impl BusinessArgs {
    /// Starts the endpoint or waits for it, does the job, and stops what it started, also on Ctrl-C or SIGTERM.
    /// `leaves_signals` is for a job that ends by itself on those.
    pub async fn around<T>(
        &self,
        ui: &Ui,
        http: &Client,
        launch: Launch<'_>,
        leaves_signals: bool,
        job: impl AsyncFnOnce(&Business) -> Result<T>,
    ) -> Result<T> {
        let mut business = Business { samples: Samples::new(self.fresh.as_deref()), ..Business::default() };
        let mut result = unless_interrupted(self.prepare(ui, http, launch, &mut business)).await.map(|()| None);
        if result.is_ok() {
            let job = job(&business);
            result = if leaves_signals { job.await } else { unless_interrupted(job).await }.map(Some);
        }
        if let Some(process) = &business.process {
            process.stop().await;
        }
        result.map(|done| done.expect("the job has run"))
    }

    /// The flags that were given. A printed command names them, but never repeats their values.
    pub fn given(&self) -> Vec<&'static str> {
        let all = [("--run", &self.run), ("--effects", &self.effects), ("--fresh", &self.fresh)];
        all.into_iter().filter_map(|(flag, value)| value.as_ref().and(Some(flag))).collect()
    }

    pub fn options(&self) -> Options {
        Options { has_process: self.run.is_some(), has_effects: self.effects.is_some(), ..Options::default() }
    }

    pub fn warn_of_placeholders<'a>(&self, ui: &Ui, skills: impl IntoIterator<Item = &'a Skill>) {
        for skill in skills {
            let is_unknown = |name: &String| self.fresh.is_none() || !name.starts_with(placeholders::FRESH);
            for name in skill.unknown_placeholders().into_iter().filter(is_unknown) {
                let known = placeholders::BUILT_IN;
                ui.warn(&format!(
                    "{{{{{name}}}}} in a sample of {} is sent as it is written. Did you mean {known}?",
                    skill.id
                ));
            }
        }
    }

    async fn prepare(&self, ui: &Ui, http: &Client, launch: Launch<'_>, business: &mut Business) -> Result<()> {
        if let Some(line) = &self.run {
            let _spinner = ui.spinner().with_message(format!("starting {}", launch.url.origin()));
            let notice = launch.settings.webhook_secrets(Secret::Notice, None).ok();
            let mut secrets = vec![(Secret::Webhook.variable(), launch.webhook_secrets.to_text())];
            secrets.extend(notice.map(|found| (Secret::Notice.variable(), found.value.to_text())));
            let start_timeout = self.startup.wait.unwrap_or(RUN_START_TIMEOUT);
            let process =
                business.process.insert(Process::start(line, secrets, http, launch.url, start_timeout).await?);
            for url in launch.others {
                process.wait_for(url).await?;
            }
        } else {
            for url in [launch.url].into_iter().chain(launch.others) {
                self.startup.wait_for(ui, http, url).await?;
            }
        }
        if let Some(line) = &self.effects {
            business.effects = Some(Effects::start(line).await?);
        }
        Ok(())
    }
}

impl StartupArgs {
    pub async fn wait_for(&self, ui: &Ui, http: &Client, url: &HttpUrl) -> Result<()> {
        let Some(start_timeout) = self.wait else { return Ok(()) };
        let _spinner = ui.spinner().with_message(format!("waiting for {}", url.origin()));
        readiness::wait(http, url, start_timeout, async || Ok(())).await
    }
}

pub async fn unless_interrupted<T>(job: impl Future<Output = Result<T>>) -> Result<T> {
    let signal = stop_signal();
    tokio::select! {
        result = job => result,
        () = signal => Err(Error::new(Code::Interrupted, "The run was interrupted.").hint("run it again")),
    }
}

/// An unset variable in a CI file gives an empty one.
fn parse_command(line: &str) -> Result<String, &'static str> {
    if line.trim().is_empty() { Err("the command is empty") } else { Ok(line.into()) }
}
