use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use serde_json::json;

use crate::clock::Clock;
use crate::commands::{Context, Exit};
use crate::door::config::{ConfigFile, Mode};
use crate::door::proxy::{Door, Options};
use crate::error::{Code, Error, Result};
use crate::http::{HttpUrl, server};
use crate::signals::{hang_ups, stop_gracefully, stop_signal, survive_file_size_limit};
use crate::time::parse_duration;
use crate::ui::{self, Mark, Page};

/// Run the door: decide each request with the policy, relay or refuse it, and sign a receipt
///
/// It speaks plain HTTP, so put TLS in front of it before it faces the internet. The policy and the revoked grants are
/// read again when they are saved, and door.json and the signing key on SIGHUP. On Ctrl-C or SIGTERM, the requests in
/// flight finish first.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor door serve
  frontdoor door serve --door /etc/door/door.json --host 0.0.0.0 --admin-port 8781 -o json")]
pub struct Args {
    /// The door's configuration
    #[arg(long, value_name = "FILE", default_value = ConfigFile::DEFAULT_NAME)]
    door: PathBuf,
    /// The port; 0 picks a free one
    #[arg(long, default_value_t = 8780)]
    port: u16,
    /// The address to listen on
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// Serve /metrics and /ready on this port of 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "PORT")]
    admin_port: Option<u16>,
    /// How long a client may stay idle, take over its headers, or pause in sending or reading
    #[arg(long, value_name = "DURATION", default_value = "15s", value_parser = client_timeout)]
    client_timeout: Duration,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let ui = &context.ui;
    let mut hang_ups = hang_ups();
    let file = ConfigFile::load(&args.door)?;
    file.warnings().for_each(|warning| ui.warn(&warning));
    survive_file_size_limit();

    let (events, printer) = ui::log::queue(ui);
    let options =
        Options { client_timeout: args.client_timeout, client: context.http()?, clock: Clock::default(), events };
    let door = Arc::new(Door::open(&file, options)?);
    let front = door.front();
    front.gate.cautions().iter().for_each(|caution| ui.warn(caution));
    let stop = stop_signal();
    let (listener, url) = server::listen(&args.host, args.port).await?;
    refuse_loop(&file, &url)?;
    let mut admin = None;
    if let Some(port) = args.admin_port {
        let (listener, url) = server::listen("127.0.0.1", port)
            .await
            .map_err(|error| error.hint("stop what is listening there, or choose another --admin-port"))?;
        tokio::spawn(server::serve(listener, door.clone().admin(), std::future::pending()));
        admin = Some(url.origin().to_owned());
    }

    let mut ready = json!({
        "event": "ready",
        "url": url.origin(),
        "keyid": front.gate.issuer.keyid(),
        "policyDigest": front.gate.policy_digest(),
        "mode": file.config.mode,
    });
    admin.iter().for_each(|admin| ready["admin"] = admin.as_str().into());
    ui.result(&ready, || {
        let job = front.origin().map_or("for a proxy's checks".into(), |origin| format!("in front of {origin}"));
        let admin = admin.as_ref().map(|admin| format!(", with /metrics and /ready at {admin}")).unwrap_or_default();
        let mut page = Page::new();
        page.marked(Mark::Pass, &format!("The door is ready at {}, {job}{admin}", url.origin()));
        if !ui.is_quiet() {
            introduce(&mut page, &file);
        }
        page
    });
    drop(front);
    let _printing = printer.start(ui.clone());
    let reloaded = door.clone();
    tokio::spawn(async move {
        while hang_ups.next().await.is_some() {
            let reload = || ConfigFile::load(&args.door).and_then(|file| refuse_loop(&file, &url).map(|()| file));
            tokio::task::block_in_place(|| reloaded.reload(reload()));
        }
    });
    let has_drained = stop_gracefully(stop, async |stop| door.serve(listener, stop).await).await;
    if !has_drained {
        ui.warn("Stopped at once: requests that were in flight may have no receipt.");
    }
    Ok(has_drained.into())
}

fn refuse_loop(file: &ConfigFile, own: &HttpUrl) -> Result<()> {
    let origin = file.config.origin.as_ref().and_then(|origin| origin.url.as_str().parse().ok());
    if origin.is_some_and(|origin| is_same_server(&origin, own)) {
        return Err(Error::new(Code::ConfigInvalid, "The door would relay to itself.")
            .cause(format!("it listens at {}, which is its own origin", own.origin()))
            .hint("give the door another --port, or point origin.url at your own server")
            .at(file.place("origin.url")));
    }
    Ok(())
}

fn is_same_server(origin: &HttpUrl, door: &HttpUrl) -> bool {
    let is_localhost = origin.is_loopback() && origin.address().is_none();
    origin.as_url().port_or_known_default() == door.as_url().port_or_known_default()
        && (origin.address() == door.address() || is_localhost && door.is_loopback())
}

fn introduce(page: &mut Page, file: &ConfigFile) {
    let config = &file.config;
    let routes = config.routes.iter().map(|route| {
        let methods =
            route.methods.as_ref().map(|methods| Vec::from_iter(methods.iter().map(|it| it.as_str())).join(" "));
        [
            route.name.clone(),
            methods.unwrap_or("any".into()),
            if route.stream { format!("{} (streams)", route.path) } else { route.path.clone() },
        ]
    });
    let unmatched = [config.unmatched_route.clone(), "any".into(), "everything else".into()];
    page.line("").table(["ROUTE", "METHODS", "PATH"], 1, routes.chain([unmatched])).line("");
    page.field("Policy", file.policy_path().display()).field("Receipts", file.resolve(&config.receipts_dir).display());
    if config.mode == Mode::Observe {
        page.marked(Mark::Warn, "Observe mode: what the policy denies is recorded, and relayed all the same.");
    }
    page.line("");
}

fn client_timeout(text: &str) -> Result<Duration, String> {
    Some(parse_duration(text)?).filter(|time| !time.is_zero()).ok_or("it must be longer than 0".into())
}
