use bytes::Bytes;
use serde_json::{Value, json};

use crate::commands::args::SecretArgs;
use crate::commands::{Context, Exit};
use crate::emissar::config::Secret;
use crate::emissar::contract::Answer;
use crate::emissar::listener::{Behaviour, Listener, Searches};
use crate::emissar::store::Store;
use crate::error::{Error, Result};
use crate::http::{HttpUrl, server};
use crate::signals::{stop_gracefully, stop_signal};
use crate::ui::{self, Mark, Page};

/// Receive webhooks: verify, show and record each, then answer it or forward it
///
/// A task request is checked with the webhook secret, and a review notice with FRONTDOOR_NOTICE_SECRET or the
/// development one. One that is badly signed or stale gets 401, and is never forwarded.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor webhook listen
  frontdoor webhook listen --answer needs_human
  frontdoor webhook listen --forward-to http://127.0.0.1:3000/webhook")]
pub struct Args {
    /// The port; 0 picks a free one
    #[arg(long, default_value_t = 8771)]
    port: u16,
    /// The address to listen on
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// Answer with this JSON, or with completed, input_required, rejected or needs_human [default: completed]
    #[arg(long, value_name = "JSON|STATUS", value_parser = parse_answer, group = "behaviour")]
    answer: Option<String>,
    /// Answer with this HTTP status and no body
    #[arg(long, value_name = "CODE", value_parser = clap::value_parser!(u16).range(200..600), group = "behaviour")]
    status: Option<u16>,
    /// Pass the same bytes and headers to this endpoint, and relay its answer
    #[arg(long, value_name = "URL", value_parser = HttpUrl::from_typed, group = "behaviour")]
    forward_to: Option<HttpUrl>,
    #[command(flatten)]
    secret: SecretArgs,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let (ui, settings) = (&context.ui, context.settings()?);
    context.confirm_targets(&args.forward_to)?;
    let given = args.secret.given(ui, Secret::Webhook.name())?;
    let webhook_secret = settings.webhook_secrets(Secret::Webhook, given.as_ref())?;
    let notice_secret = settings.webhook_secrets(Secret::Notice, None)?;
    if let Some(Err(why)) = args.answer.as_ref().map(|answer| Answer::parse(answer.as_bytes())) {
        ui.warn(&format!("This answer will fail each task: {why}."));
    }
    let store = Store::open(&settings.state_folder()?)?;
    let stop = stop_signal();
    let (socket, url) = server::listen(&args.host, args.port).await?;

    let (behaviour, plan) = match (args.forward_to, args.status, args.answer) {
        (Some(target), ..) => {
            webhook_secret.toward(&target)?;
            refuse_loop(&url, &target)?;
            let plan = format!("goes on to {target}");
            (Behaviour::Forward(target), plan)
        }
        (_, Some(status), _) => (Behaviour::Answer { status, body: Bytes::new() }, format!("gets HTTP {status}")),
        (.., answer) => {
            let answer = answer.unwrap_or_else(|| json!({"status": "completed"}).to_string());
            let plan = format!("gets {answer}");
            (Behaviour::Answer { status: 200, body: answer.into() }, plan)
        }
    };
    let (events, printer) = ui::log::queue(ui);
    let (http, searches) = (context.http()?, Searches::default());
    let listener = Listener { url, webhook_secret, notice_secret, behaviour, store, http, events, searches };
    let origin = listener.url.origin();
    ui.result(&json!({"event": "ready", "url": origin}), || {
        let mut page = Page::new();
        page.marked(Mark::Pass, &format!("Listening for webhooks at {origin}"));
        if !ui.is_quiet() {
            page.line(&format!("Task requests are checked with the secret from {}.", listener.webhook_secret.supplier))
                .line(&format!("A genuine delivery {plan}"))
                .line(&format!("Try: frontdoor webhook send {origin}"))
                .line("");
        }
        page
    });
    let _printing = printer.start(ui.clone());
    stop_gracefully(stop, async |stop| server::serve(socket, listener.router(), stop).await).await;
    Ok(Exit::Done)
}

fn refuse_loop(own: &HttpUrl, target: &HttpUrl) -> Result<()> {
    let port = |url: &HttpUrl| url.as_url().port_or_known_default();
    let is_own_host =
        target.address().map_or(target.is_loopback() && own.is_loopback(), |at| Some(at) == own.address());
    if is_own_host && port(own) == port(target) {
        return Err(Error::usage("--forward-to names the listener itself.")
            .hint("give your endpoint's address, or listen on another --port"));
    }
    Ok(())
}

/// JSON stays as it was typed, even if it breaks the contract: that is one thing to rehearse.
fn parse_answer(text: &str) -> Result<String, &'static str> {
    let named = json!({"status": text.replace('-', "_")});
    match serde_json::from_str::<Value>(text) {
        Ok(Value::Number(_)) => Err("an HTTP status goes after --status"),
        Ok(_) => Ok(text.into()),
        Err(_) if Answer::from_value(&named).is_ok() => Ok(named.to_string()),
        Err(_) => Err("write JSON, or one of completed, input_required, rejected and needs_human"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listener_does_not_forward_to_itself() {
        let own = "http://127.0.0.1:8771".parse().unwrap();
        let refused = ["127.0.0.1:8771/a", "localhost:8771", "127.0.0.1:3000", "a.example:8771"]
            .map(|target| refuse_loop(&own, &HttpUrl::from_typed(target).unwrap()).is_err());
        assert_eq!(refused, [true, true, false, false]);
    }
}
