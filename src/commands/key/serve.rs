use std::path::PathBuf;

use serde_json::json;

use crate::commands::{Context, Exit};
use crate::error::Result;
use crate::http::{Origin, server};
use crate::key_server::Publisher;
use crate::keys::Key;
use crate::signals::{stop_gracefully, stop_signal};
use crate::ui::{self, Mark, Page};
use crate::verify::directory::PATH;

/// Serve a key directory, signed with each private key
///
/// It speaks plain HTTP: point the mock at it with an agent's `directory`, or put it behind a TLS proxy that passes
/// the Host header on.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor key serve agent.jwk
  frontdoor key serve new.jwk old.pub.pem --origin https://agents.acme.example")]
pub struct Args {
    /// Key files [default: the key that --sign would use]
    files: Vec<PathBuf>,
    /// The port; 0 picks a free one
    #[arg(long, default_value_t = 8790)]
    port: u16,
    /// The address to listen on
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// Sign responses only for this origin; repeatable [default: whichever host a request names]
    #[arg(long)]
    origin: Vec<Origin>,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let ui = context.ui.clone();
    let directory = super::directory::load(context, args.files)?;
    let stop = stop_signal();
    let (listener, address) = server::bind(&args.host, args.port).await?;

    let url = format!("http://{address}");
    let keyids: Vec<_> = directory.keys.iter().map(|key| key.public().thumbprint()).collect();
    ui.result(&json!({"event": "ready", "url": url, "keyids": keyids}), || {
        Page::with(|page| page.marked(Mark::Pass, &format!("The key directory is ready at {url}{PATH}")))
    });
    for key in directory.keys.iter().filter(|key| matches!(key, Key::Public(_))) {
        ui.note(&format!("{} is listed unsigned: only its public half was given.", key.public().thumbprint()));
    }
    if args.origin.is_empty() && !address.ip().is_loopback() {
        ui.note("Responses are signed for any host that a request names; --origin limits that to yours.");
    }
    ui.note(&format!("Try: frontdoor key check {url}"));

    let (events, printer) = ui::log::queue(&ui);
    let _printing = printer.start(ui);
    let publisher = Publisher::new(directory, args.origin, events);
    stop_gracefully(stop, async |stop| server::serve(listener, publisher.into_router(), stop).await).await;
    Ok(Exit::Done)
}
