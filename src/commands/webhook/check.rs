use std::time::Duration;

use super::send::parse_budget;
use super::sending;
use crate::commands::args::{BusinessArgs, EndpointArgs, GateArgs, Launch, ProxyArgs, SecretArgs};
use crate::commands::{Context, Exit};
use crate::emissar::checks::business::Business;
use crate::emissar::checks::endpoint::{Evidence, Examined, MEMORY_CHECK, Options, Plan, Prober};
use crate::emissar::config::{Development, Secret};
use crate::emissar::store::Store;
use crate::error::{Error, Result};
use crate::http::HttpUrl;
use crate::time::{parse_duration, roughly};
use crate::ui::checks::Row;
use crate::ui::shell;

/// Test an endpoint against every duty that the Front Door guide gives it
///
/// It sends each skill's `sample` from frontdoor.toml, or else the demo tenant's, and then forgeries, unusual but
/// valid requests, repeats and races: a few hundred in all. Most are well signed and make the endpoint act, so give
/// it test data. With --effects it also sees what the business did. A failed check makes it exit 1.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  frontdoor webhook check http://127.0.0.1:3000/webhook
  frontdoor webhook check localhost:3000/webhook --strict --run 'node endpoint.mjs' \
    --effects 'sqlite3 shop.db "select count(*) from refunds"'
  frontdoor webhook check localhost:3000/webhook --only refuse --only repeat:together
  frontdoor webhook check https://staging.example.com/webhook -H @proxy-headers.txt --junit check.xml -o github"#)]
pub struct Args {
    /// The endpoint
    #[arg(value_parser = HttpUrl::from_typed)]
    url: HttpUrl,
    /// A skill that the endpoint serves. May be repeated [default: those routed to this URL, else to any webhook]
    #[arg(long, value_name = "ID")]
    skill: Vec<String>,
    /// The time budget, 1 to 30 s [default: each skill's connector's]
    #[arg(long, value_name = "DURATION", value_parser = parse_budget)]
    timeout: Option<Duration>,
    /// Also check that an id is still remembered after almost ten minutes, or after this long
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = ALMOST_TEN_MINUTES)]
    slow: Option<Duration>,
    #[command(flatten)]
    business: BusinessArgs,
    #[command(flatten)]
    endpoint: EndpointArgs,
    #[command(flatten)]
    proxy: ProxyArgs,
    #[command(flatten)]
    gate: GateArgs,
    #[command(flatten)]
    secret: SecretArgs,
}

const ALMOST_TEN_MINUTES: &str = "590s";

pub async fn run(context: &Context, mut args: Args) -> Result<Exit> {
    if args.slow.is_none() && args.gate.only.names(MEMORY_CHECK) {
        args.slow = Some(parse_duration(ALMOST_TEN_MINUTES).map_err(Error::usage)?);
    }
    let mut report = args.gate.start(&context.ui, "webhook check")?;
    match check(context, &args, |row| report.add(row)).await {
        Ok(()) => report.finish(),
        Err(error) => Err(report.abandon(error)),
    }
}

async fn check(context: &Context, args: &Args, mut report: impl FnMut(Row)) -> Result<()> {
    let ui = &context.ui;
    let url = &args.url;
    let settings = context.settings()?;
    let tenant = settings.config()?.tenant()?;
    let skills = sending::skills(&tenant, &args.skill, url)?;
    let named: Vec<_> = [url].into_iter().chain(args.endpoint.urls()).collect();
    context.confirm_targets(named.iter().copied())?;
    let credential = sending::signing_secrets(context, &settings, Secret::Webhook, &args.secret)?;
    let target = args.endpoint.target(&settings, &tenant, url, &credential, |notices| beside(url, notices))?;
    let http = args.proxy.client(&context.http()?, named)?;
    let development = Development::open()?.key()?;
    let options = Options { budget: args.timeout, memory: args.slow, ..args.business.options() };
    let others = Vec::from_iter(&args.endpoint.replica);
    let launch = Launch { url, others, webhook_secrets: &target.secrets, settings: &settings };
    let job = async |business: &Business| {
        let keyid = development.public().thumbprint();
        let plan = Plan::new(&tenant, &skills, &business.samples, keyid, &target, &options).await?;
        let only = args.gate.select(&plan.ids())?;
        ui.note(&format!("Checking {url} as {}, with the secret from {}", tenant.name, credential.supplier));
        args.business.warn_of_placeholders(ui, skills.iter().copied());
        if let Some(wait) = args.slow {
            ui.note(&format!("{MEMORY_CHECK} waits {}.", roughly(wait)));
        }
        let prober = Prober::new(&target, &http, settings.state_folder().and_then(|folder| Store::open(&folder)));
        let add = |examined| report(args.row(context, examined).beside(business.process.as_ref()));
        plan.run(&prober, business, &only, add).await?;
        if let Some(error) = prober.unrecorded() {
            ui.warn(&error.with_fix());
        }
        Ok(())
    };
    args.business.around(ui, &http, launch, false, job).await
}

/// frontdoor.toml may name production's notices while an endpoint on a laptop or on staging is being checked.
fn beside(endpoint: &HttpUrl, notices: &HttpUrl) -> Result<()> {
    if notices.origin() == endpoint.origin() || (notices.is_loopback() && endpoint.is_loopback()) {
        return Ok(());
    }
    Err(Error::usage(format!("frontdoor.toml sends notices to {notices}, which is not where this endpoint is."))
        .hint("give this endpoint's URL for notices with --notices-to, or pass --skip notice"))
}

impl Args {
    fn row(&self, context: &Context, Examined { check, cost, evidence }: Examined) -> Row {
        let proxy = self.proxy.is_given().then_some("-H");
        let command = |words: &[&str], unsaid: Vec<&str>| {
            let words = ["frontdoor", "webhook"].iter().chain(words).map(|word| word.to_string());
            let timeout = self.timeout.iter().flat_map(|time| shell::flag("--timeout", time.as_secs_f64()));
            let line = shell::command(
                words.chain(timeout).chain(self.secret.repeated_flags()).chain(context.repeated_flags()),
            );
            if unsaid.is_empty() { line } else { format!("{line}  # and your {}", unsaid.join(", ")) }
        };
        let mut row = Row::from(check);
        row.notes.extend(cost.map(|cost| ("cost", cost)));
        let Some(Evidence { entry, stands_alone }) = evidence else { return row };
        let entry = entry.to_string();
        let replay: Vec<_> = ["replay", &entry].into_iter().chain(stands_alone.then_some("--new-id")).collect();
        row = row.note("replay", command(&replay, Vec::from_iter(proxy)));
        if stands_alone && self.business.run.is_none() {
            return row;
        }
        let mut words = vec!["check".into(), self.url.to_string(), "--only".into(), row.check.id.clone()];
        words.extend(self.skill.iter().flat_map(|skill| shell::flag("--skill", skill)));
        words.extend(self.slow.map(|wait| format!("--slow={}", wait.as_secs_f64())));
        words.extend(self.endpoint.replica.iter().flat_map(|url| shell::flag("--replica", url)));
        words.extend(self.endpoint.notices_to.iter().flat_map(|url| shell::flag("--notices-to", url)));
        let unsaid = self.business.given().into_iter().chain(proxy).collect();
        row.note("rerun", command(&Vec::from_iter(words.iter().map(String::as_str)), unsaid))
    }
}
