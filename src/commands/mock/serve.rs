use std::time::Duration;

use serde_json::json;

use crate::clock::Clock;
use crate::commands::args::SecretArgs;
use crate::commands::{Context, Exit};
use crate::emissar::config::{Config, ConnectorKind, DEFAULT_PORT, Secret, Supplier, Tenant};
use crate::emissar::contract::review::Choice;
use crate::emissar::mock::presence::Presence;
use crate::emissar::mock::{Mock, Options, Parts, Secrets};
use crate::emissar::store::{MockLock, Store};
use crate::error::Result;
use crate::http::HttpUrl;
use crate::signals::{stop_gracefully, stop_signal};
use crate::time::parse_duration;
use crate::ui::{self, Mark, Page};

/// Serve a local Front Door, set up by frontdoor.toml or else as the demo tenant
///
/// It logs a line per event, with the real reason wherever the calling agent gets only a general message. The
/// link that it prints opens its console in a browser. Saving frontdoor.toml or a pinned key file reloads it. The secret is the webhook secret.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor mock serve
  frontdoor mock serve --forward-to http://127.0.0.1:3000/webhook")]
pub struct Args {
    /// The port; 0 picks a free one
    #[arg(long, default_value_t = DEFAULT_PORT)]
    port: u16,
    /// The address to listen on
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// Send every skill to this webhook
    #[arg(long, value_name = "URL", value_parser = HttpUrl::from_typed)]
    forward_to: Option<HttpUrl>,
    /// Lift the limit per minute and the daily budget
    #[arg(long)]
    no_rate_limit: bool,
    /// Keep no task on disk
    #[arg(long)]
    in_memory: bool,
    /// Approve every review after this long, such as 20s
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    auto_approve: Option<Duration>,
    /// Reject every review after this long
    #[arg(long, value_name = "DURATION", value_parser = parse_duration, conflicts_with = "auto_approve")]
    auto_decline: Option<Duration>,
    #[command(flatten)]
    secret: SecretArgs,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let (ui, settings) = (&context.ui, context.settings()?.for_mock());
    let config = settings.config()?;
    context.confirm_targets(&args.forward_to)?;
    let given = args.secret.given(ui, Secret::Webhook.name())?;
    // From here on a signal waits, also for a secret that is being written.
    let stop = stop_signal();
    let secrets = Secrets::load(&settings, given.as_ref())?;
    let webhook_supplier = secrets.webhook.supplier.clone();
    let folder = (!args.in_memory).then(|| settings.state_folder()).transpose()?;
    let _lock = folder.as_deref().map(MockLock::take).transpose()?;
    let store = folder.as_deref().map_or_else(Store::in_memory, Store::open)?;

    let (events, printer) = ui::log::queue(ui);
    let options = Options {
        forward_to: args.forward_to,
        notices_to: None,
        limits_rate: !args.no_rate_limit,
        auto_review: args
            .auto_approve
            .map(|delay| (Choice::Approve, delay))
            .or(args.auto_decline.map(|delay| (Choice::Reject, delay))),
        reloads: true,
        opens_tickets: true,
        ..Options::default()
    };
    let parts = Parts { config, options, secrets, store, http: context.http()?, clock: Clock::default(), events };
    let running = Mock::start(parts, &args.host, args.port).await?;

    let (url, setup) = (&running.mock.url, running.mock.setup());
    let _presence = Presence::announce(&settings, url, args.in_memory);
    let console = running.mock.console_link();
    ui.result(&json!({"event": "ready", "url": url.origin(), "tenant": setup.tenant.id, "console": console}), || {
        let mut page = Page::new();
        let ready = format!("The mock Front Door of {} is ready at {}", setup.tenant.name, url.origin());
        if ui.is_quiet() {
            page.marked(Mark::Pass, &format!("{ready} with its console at {console}"));
        } else {
            page.marked(Mark::Pass, &ready).line(&format!("  Console: {console}"));
            introduce(&mut page, config, &setup.tenant, url, &webhook_supplier);
        }
        page
    });
    let _printing = printer.start(ui.clone());
    let has_drained = stop_gracefully(stop, async |stop| running.serve_until(stop).await).await;
    if !has_drained {
        ui.warn("Stopped at once: a task whose call was under way fails at the next start.");
    }
    Ok(has_drained.into())
}

fn introduce(page: &mut Page, config: &Config, tenant: &Tenant, url: &HttpUrl, webhook_secret: &Supplier) {
    let source =
        config.path().filter(|_| !config.is_demo()).map_or("the demo tenant".into(), |path| path.display().to_string());
    page.line("").table(
        [&format!("SKILL ({source})"), "GOES TO"],
        1,
        tenant.skills.iter().map(|skill| [skill.id.clone(), skill.connector.to_string()]),
    );
    page.line("");
    if tenant.skills.iter().any(|skill| matches!(skill.connector.kind, ConnectorKind::Webhook(_))) {
        page.line(&match webhook_secret {
            Supplier::Development => {
                "Webhooks are signed with the development secret, which `frontdoor mock secrets` prints.".into()
            }
            other => format!("Webhooks are signed with the secret from {other}."),
        });
    }
    let is_default = url.authority() == format!("127.0.0.1:{DEFAULT_PORT}");
    page.line(&format!("Try: frontdoor smoke{}", if is_default { String::new() } else { format!(" --url {url}") }))
        .line("");
}
