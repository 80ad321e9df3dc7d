mod direct;

use std::time::Duration;

use serde_json::json;
use tokio::time::Instant;

use super::args::{
    BusinessArgs, EndpointArgs, GateArgs, Launch, ProxyArgs, SigningArgs, TargetArgs, unless_interrupted,
};
use super::{Context, Exit};
use crate::check::Check;
use crate::clock::Clock;
use crate::emissar::a2a::card::{Card, Location};
use crate::emissar::a2a::{Client, Version};
use crate::emissar::checks::business::Business;
use crate::emissar::checks::smoke::{self, Case, Ledger, MADE_UP_CHECK, Pace, Smoke};
use crate::emissar::config::{Settings, Tenant};
use crate::emissar::mock::{Events, Mock, Options, Parts, Running, Secrets};
use crate::emissar::review::Queue;
use crate::emissar::store::Store;
use crate::error::{Code, Error, Result};
use crate::http::{self, HttpUrl};
use crate::signals::stop_signal;
use crate::time::roughly;
use crate::ui;
use crate::ui::checks::Row;
use direct::Direct;

/// Check a Front Door from the calling agent's side: each skill, each of its rules, and your scenarios
///
/// The requests come from each skill's `sample` and `reviewSample` in frontdoor.toml, or else the demo tenant's, and
/// from its [[scenarios]]. It keeps under the rate limit, and leaves no review of its own open.
/// It also checks the URL for notices. A failed check makes it exit 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor smoke --mock
  frontdoor smoke --mock --forward-to http://127.0.0.1:3000/webhook --strict --run 'node endpoint.mjs'
  frontdoor smoke --profile pilot --dry-run
  frontdoor smoke --profile pilot --only skill --only scenario:large-refund")]
pub struct Args {
    /// Run against a private mock in memory, not a running Front Door
    #[arg(long, conflicts_with = "url")]
    mock: bool,
    /// Have that mock send every skill to this webhook
    #[arg(long, requires = "mock", value_name = "URL", value_parser = HttpUrl::from_typed)]
    forward_to: Option<HttpUrl>,
    /// List the checks, and the requests that may make your systems act. Send nothing
    #[arg(long, conflicts_with = "junit")]
    dry_run: bool,
    /// Do not slow down for the rate limit, as for a mock that was started without one
    #[arg(long)]
    no_rate_limit: bool,
    #[command(flatten)]
    business: BusinessArgs,
    #[command(flatten)]
    endpoint: EndpointArgs,
    #[command(flatten)]
    proxy: ProxyArgs,
    #[command(flatten)]
    gate: GateArgs,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    signing: SigningArgs,
}

/// What the run is against.
enum Target {
    Private(Running),
    Running(HttpUrl),
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let mut report = args.gate.start(&context.ui, "smoke")?;
    match check(context, &args, |row| report.add(row)).await {
        Ok(()) if args.dry_run => Ok(Exit::Done),
        Ok(()) => report.finish(),
        Err(error) => Err(report.abandon(error)),
    }
}

async fn check(context: &Context, args: &Args, mut report: impl FnMut(Row)) -> Result<()> {
    let ui = &context.ui;
    let timeout = args.target.timeout;
    let settings = if args.mock { context.settings()?.for_mock() } else { context.settings()? };
    let config = settings.config()?;
    let mut tenant = config.tenant()?;
    args.forward_to.iter().for_each(|url| tenant.forward_to(url));
    tenant.notice_url = args.endpoint.notices_to.clone().or(tenant.notice_url);
    let scenarios = config.scenarios(&tenant)?;
    let address = (!args.mock).then(|| args.target.server(&settings)).transpose()?;
    let can_sign = address.as_ref().is_none_or(|url| can_sign(&args.signing, &settings, url));

    let mut cases = smoke::plan(&tenant, &scenarios, can_sign, args.business.fresh.is_some());
    let mut direct = Direct::new(&args.business, &args.endpoint, &settings, &tenant, address.as_ref())?;
    let ids = cases.iter().map(|case| case.id.as_str()).chain(direct.ids.clone()).chain([MADE_UP_CHECK]);
    let only = args.gate.select(&Vec::from_iter(ids))?;
    if only.is_only(MADE_UP_CHECK) {
        return Err(
            Error::usage(format!("`{MADE_UP_CHECK}` is about the other checks' answers.")).hint("add --only skill")
        );
    }
    let skipped = cases.iter().map(|case| case.id.as_str()).chain(direct.ids.clone());
    let skipped: Vec<_> = skipped.filter(|id| only.wants(id) && only.skips(id)).map(Check::skipped).collect();
    cases.retain(|case| only.runs(&case.id));
    direct.ids.retain(|id| only.runs(id));
    if args.dry_run {
        let listed = cases.iter().map(|case| json!({"id": case.id, "acts": case.acts(), "skipped": case.excuse()}));
        let straight =
            |id: &&str| json!({"id": id, "acts": Vec::from_iter(ui::smoke::direct_act(id)), "skipped": null});
        let listed = Vec::from_iter(listed.chain(direct.ids.iter().map(straight)));
        ui.result(&json!({"plan": listed}), || ui::smoke::plan(&cases, &direct.ids));
        return Ok(());
    }
    announce(context, &tenant, address.as_ref(), &cases, &direct)?;
    args.business.warn_of_placeholders(ui, &tenant.skills);

    let first_hops = address.as_ref().map_or_else(|| servers(&tenant), |url| vec![url]);
    let http = args.proxy.client(&context.http()?, first_hops.iter().copied().chain(args.endpoint.urls()))?;
    let target = match &address {
        Some(url) => Target::Running(url.clone()),
        None => Target::Private(private_mock(&settings, &http, args).await?),
    };
    let url = target.url();
    let signer = can_sign.then(|| args.signing.signer(&settings, url)).transpose()?;
    let queue = match target.queue(&settings, &http, timeout) {
        Err(error) if cases.iter().any(Case::decides) => return Err(error),
        other => other,
    };
    let launch = Launch {
        url: if args.business.run.is_some() { &direct.target.url } else { url },
        others: first_hops.into_iter().chain(&args.endpoint.replica).collect(),
        webhook_secrets: &direct.target.secrets,
        settings: &settings,
    };
    let job = async |business: &Business| {
        let mut report = |row: Row| report(row.beside(business.process.as_ref()));
        let card = unless_interrupted(Card::load(&Location::Url(url.clone()), &http, Version::V1, timeout)).await?;
        let endpoint = card.endpoint(Version::V1)?;
        endpoint.check_origin(url, true)?;
        let on_wait = |time| ui.note(&format!("Waiting {} for the rate limit.", roughly(time)));
        let pace = Pace::new(!args.mock && !args.no_rate_limit, &on_wait);
        let smoke = Smoke {
            tenant: &tenant,
            card,
            client: Client { signer, ..Client::new(http.clone(), endpoint, Instant::now()) },
            queue: match queue {
                Ok(queue) => unless_interrupted(Smoke::try_queue(queue)).await?,
                absent => absent,
            },
            store: target.store(),
            pace: &pace,
            timeout,
            broken: Default::default(),
            made_up: Default::default(),
            business,
            ledger: Ledger::new(business.effects.as_ref()),
            error: Default::default(),
        };
        let checking = async {
            for case in cases {
                let (check, line) = smoke.run(case).await?;
                report(match config.path().zip(line) {
                    Some((file, line)) => Row::from(check).at(file.display().to_string(), line),
                    None => check.into(),
                });
                pace.go_on()?;
            }
            Ok(())
        };
        if args.mock { checking.await } else { close_if_interrupted(context, &pace, checking).await }?;
        unless_interrupted(direct.run(&http, business, &smoke.broken.take(), &mut report)).await?;
        match smoke.made_up_check() {
            // Whoever has no frontdoor.toml has no endpoint either, and is only trying the tool.
            Some(check) if config.is_demo() => {
                ui.note(&format!("Note: {}; {}.", check.detail, check.fix.unwrap_or_default()))
            }
            Some(_) if only.skips(MADE_UP_CHECK) => report(Check::skipped(MADE_UP_CHECK).into()),
            other => other.into_iter().for_each(|check| report(check.into())),
        }
        skipped.into_iter().for_each(|check| report(check.into()));
        Ok(())
    };
    args.business.around(ui, &http, launch, !args.mock, job).await
}

/// The business's servers, once for each origin.
fn servers(tenant: &Tenant) -> Vec<&HttpUrl> {
    let urls = tenant.skills.iter().filter_map(|skill| skill.connector.url());
    urls.map(|url| (url.origin(), url)).collect::<indexmap::IndexMap<_, _>>().into_values().collect()
}

/// Without a key for a hosted Front Door, its unsigned skills can still be tried.
fn can_sign(signing: &SigningArgs, settings: &Settings, url: &HttpUrl) -> bool {
    url.is_loopback() || signing.is_given() || signing.names_key(settings, url) || signing.signer(settings, url).is_ok()
}

/// Says what may make a system act, and asks if that system may be a real one.
fn announce(
    context: &Context,
    tenant: &Tenant,
    address: Option<&HttpUrl>,
    cases: &[Case],
    direct: &Direct,
) -> Result<()> {
    let mut destinations: Vec<_> = address.map_or_else(|| tenant.destinations().collect(), |url| vec![url]);
    destinations.extend(direct.destinations());
    context.ui.note(&format!("{} on {}", tenant.name, address.map_or("a private mock", HttpUrl::origin)));
    if address.is_some() || destinations.iter().any(|url| !url.is_loopback()) {
        ui::smoke::acts(cases, &direct.ids).iter().for_each(|line| context.ui.note(line));
    }
    context.confirm_targets(destinations)
}

/// The first Ctrl-C or SIGTERM lets the check under way close its task. The second does not.
async fn close_if_interrupted(context: &Context, pace: &Pace<'_>, run: impl Future<Output = Result<()>>) -> Result<()> {
    let first = stop_signal();
    let signals = async {
        first.await;
        let second = stop_signal();
        pace.interrupt();
        context.ui.warn("Closing the task that is open. Interrupt again to leave it.");
        second.await;
    };
    tokio::select! {
        result = run => result,
        () = signals => Err(Error::new(Code::Interrupted, "The run was interrupted.")
            .hint("a review of its own may be open; `frontdoor review list` shows it")),
    }
}

async fn private_mock(settings: &Settings, http: &http::Client, args: &Args) -> Result<Running> {
    let parts = Parts {
        config: settings.config()?,
        options: Options {
            forward_to: args.forward_to.clone(),
            notices_to: args.endpoint.notices_to.clone(),
            knows_development_agent: true,
            ..Options::default()
        },
        secrets: Secrets::load(settings, None)?,
        store: Store::in_memory()?,
        http: http.clone(),
        clock: Clock::default(),
        events: Events::default(),
    };
    Mock::start(parts, "127.0.0.1", 0).await
}

impl Target {
    fn url(&self) -> &HttpUrl {
        match self {
            Self::Private(running) => &running.mock.url,
            Self::Running(url) => url,
        }
    }

    fn store(&self) -> Option<&Store> {
        match self {
            Self::Private(running) => Some(&running.mock.store),
            Self::Running(_) => None,
        }
    }

    fn queue(&self, settings: &Settings, http: &http::Client, timeout: Duration) -> Result<Queue> {
        let (paths, token) = match self {
            Self::Private(_) => (Default::default(), Secrets::load(settings, None)?.reviewer),
            Self::Running(url) => (settings.review_paths(), settings.reviewer_token(None, url)?),
        };
        Ok(Queue { http: http.clone(), url: self.url().clone(), paths, token, timeout })
    }
}
