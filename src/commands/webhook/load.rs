use std::ops::RangeInclusive;
use std::time::Duration;

use super::send::parse_budget;
use super::sending;
use crate::commands::args::{BusinessArgs, Launch, ProxyArgs, Report, ReportArgs, SecretArgs};
use crate::commands::{Context, Exit};
use crate::emissar::checks::business::{Business, Process};
use crate::emissar::checks::load::{Calibration, Figures, Schedule, Sender, Tasks, acts, spelt, verdicts};
use crate::emissar::config::{Development, Secret, placeholders};
use crate::error::{Error, Result};
use crate::http::HttpUrl;
use crate::time::parse_duration;
use crate::ui::checks::Row;
use crate::ui::{self, Ui};

/// Send new tasks at a fixed rate, and report how many would have failed
///
/// Tasks start on time whether or not earlier ones have been answered. Each has Front Door's retries and time budget,
/// and one in twenty is delivered twice. All make the endpoint act, so give it test data. It exits 1 if a task would
/// have failed, if a duplicate got another answer or acted again, or if it could not keep the rate itself.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor webhook load http://127.0.0.1:3000/webhook --rate 30 --duration 20s
  frontdoor webhook load localhost:3000/webhook --rate 200 --run 'node endpoint.mjs' --effects 'cat count' --strict")]
pub struct Args {
    /// The endpoint
    #[arg(value_parser = HttpUrl::from_typed)]
    url: HttpUrl,
    /// New tasks a second, from 0.1 to 20000
    #[arg(long, value_name = "N", value_parser = parse_rate)]
    rate: f64,
    /// For how long, from 1s to 1h
    #[arg(long, value_name = "DURATION", default_value = "10s", value_parser = parse_length)]
    duration: Duration,
    /// A skill that the endpoint serves. May be repeated [default: those routed to this URL, else to any webhook]
    #[arg(long, value_name = "ID")]
    skill: Vec<String>,
    /// The time budget, 1 to 30 s [default: each skill's connector's]
    #[arg(long, value_name = "DURATION", value_parser = parse_budget)]
    timeout: Option<Duration>,
    #[command(flatten)]
    business: BusinessArgs,
    #[command(flatten)]
    proxy: ProxyArgs,
    /// Exit 1 on a warning or an inconclusive check too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    secret: SecretArgs,
}

const RATES: RangeInclusive<f64> = 0.1..=20_000.0;
const LENGTHS: RangeInclusive<Duration> = Duration::from_secs(1)..=Duration::from_secs(3_600);

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let ui = &context.ui;
    let url = &args.url;
    let mut report = args.report.start(ui, "webhook load")?.strict(args.strict);
    let outcome = async {
        let settings = context.settings()?;
        let tenant = settings.config()?.tenant()?;
        let skills = sending::skills(&tenant, &args.skill, url)?;
        let schedule = args.schedule(skills.len())?;
        let http = args.proxy.client(&context.http()?, [url])?;
        context.confirm_targets([url])?;
        let credential = sending::signing_secrets(context, &settings, Secret::Webhook, &args.secret)?;
        let secrets = credential.toward(url)?;
        let key = Development::open()?.key()?;
        let launch = Launch { url, others: Vec::new(), webhook_secrets: secrets, settings: &settings };
        let job = async |business: &Business| {
            ui.note(&format!(
                "Sending {} tasks to {url} in {}, as {}, with the secret from {}",
                schedule.tasks(),
                spelt(schedule.duration),
                tenant.name,
                credential.supplier
            ));
            let samples = &business.samples;
            let mut tasks = Tasks::new(&tenant, &skills, key.public().thumbprint(), args.timeout, samples).await?;
            prepare(ui, &schedule, &mut tasks, business).await?;
            let sender = Sender::new(url, secrets, &http, schedule.rate).await;
            load(ui, &schedule, sender, tasks, business, &mut report).await
        };
        args.business.around(ui, &http, launch, false, job).await
    };
    let figures = outcome.await.map_err(|error| report.abandon(error))?;
    report.finish_with(&figures)
}

/// All that would slow the sender is done before the clock starts.
async fn prepare(ui: &Ui, schedule: &Schedule, tasks: &mut Tasks<'_>, business: &Business) -> Result<()> {
    for source in &tasks.sources {
        if let Some(name) = source.unfilled() {
            ui.warn(&format!(
                "The sample of {} has {{{{{name}}}}}, which is sent as it is; write {}, or a field of --fresh.",
                source.skill.id,
                placeholders::BUILT_IN
            ));
        }
    }
    if !business.samples.has_command() {
        return Ok(());
    }
    ui.note("Running --fresh once for each task, before the clock starts.");
    let bar = ui.progress_of(schedule.tasks() as usize, "samples");
    let drawn = tasks.draw_ahead(schedule.tasks(), &business.samples, || bar.inc(1)).await;
    bar.finish_and_clear();
    drawn
}

/// There are no figures if a skill fails by itself.
async fn load(
    ui: &Ui,
    schedule: &Schedule,
    sender: Sender,
    mut tasks: Tasks<'_>,
    business: &Business,
    report: &mut Report<'_>,
) -> Result<Option<Figures>> {
    let process = business.process.as_ref();
    let mut calibrations = Vec::new();
    for source in &mut tasks.sources {
        let spinner = ui.spinner().with_message("sending one task by itself");
        let taken = Calibration::take(&sender, source, business.effects.as_ref()).await;
        drop(spinner);
        let (check, calibration) =
            taken.map_err(|error| error.output(process.map(Process::output).unwrap_or_default()))?;
        report.add(Row::from(check).beside(process));
        let Some(calibration) = calibration else { return Ok(None) };
        calibrations.push(calibration);
    }

    let keeps_connections = sender.keeps_connections;
    let spinner = ui.spinner();
    let tally = schedule.run(sender, tasks, calibrations, |tally, in_flight| {
        let ended = format!("{} of {} tasks ended", tally.tasks(), schedule.tasks());
        spinner.set_message(format!("{ended}, {} failed, {in_flight} in flight", tally.failed()));
    });
    let tally = tally.await;
    drop(spinner);

    let figures = Figures::new(schedule, &tally, keeps_connections);
    if !ui.is_json() {
        ui.page(&ui::load::figures(&figures));
    }
    report.add(verdicts::of_sender(schedule, &tally));
    for check in verdicts::of_endpoint(&tally, business.effects.is_some()) {
        report.add(Row::from(check).beside(process));
    }
    if let Some(effects) = &business.effects {
        let spinner = ui.spinner().with_message("waiting for the count to stand still");
        let check = acts::check(effects, &tally).await;
        drop(spinner);
        report.add(Row::from(check).beside(process));
    }
    Ok(Some(figures))
}

impl Args {
    fn schedule(&self, skills: usize) -> Result<Schedule> {
        let schedule = Schedule { rate: self.rate, duration: self.duration };
        let tasks = schedule.tasks();
        if tasks < 2 * skills as u64 {
            return Err(Error::usage("That is too few tasks for a load.")
                .cause(format!("--rate and --duration make {tasks}, and two for each skill make {}", 2 * skills))
                .hint("raise --rate or --duration"));
        }
        if self.business.fresh.is_some() && tasks > Tasks::MAX_FRESH {
            return Err(Error::usage(format!("--fresh can prepare at most {} tasks.", Tasks::MAX_FRESH))
                .cause(format!(
                    "--rate and --duration make {tasks}, and it runs once for each before the first is sent"
                ))
                .hint("lower one of them, or put {{uuid}} in the sample and leave out --fresh"));
        }
        Ok(schedule)
    }
}

fn parse_rate(text: &str) -> Result<f64, String> {
    let rate = text.trim_end_matches("/s").parse().ok().filter(|rate| RATES.contains(rate));
    rate.ok_or(format!("write the tasks a second as a number from {} to {}", RATES.start(), RATES.end()))
}

fn parse_length(text: &str) -> Result<Duration, &'static str> {
    parse_duration(text).ok().filter(|time| LENGTHS.contains(time)).ok_or("write a time from 1s to 1h, such as 30s")
}
