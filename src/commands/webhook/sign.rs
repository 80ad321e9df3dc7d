use std::path::PathBuf;

use crate::commands::args::{RequestArgs, SecretArgs};
use crate::commands::{Context, Exit};
use crate::emissar::config::{Secret, Supplier};
use crate::emissar::contract::notice;
use crate::error::{Code, Error, Result};
use crate::http::HttpUrl;
use crate::sign::webhook::{self, ID, SIGNATURE};
use crate::time::Time;
use crate::ui::request::Form;

/// Sign a body as a Standard Webhook, and print its headers
///
/// A review notice is signed with FRONTDOOR_NOTICE_SECRET and anything else with FRONTDOOR_WEBHOOK_SECRET; where
/// that is not set, with the development one. Two secrets, the new one first, give two signatures.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor webhook sign --body envelope.json
  frontdoor webhook sign old.http > fresh.http")]
pub struct Args {
    /// A saved request to sign afresh, or `-`
    #[arg(required_unless_present = "body")]
    capture: Option<PathBuf>,
    /// The webhook-id [default: the request's own, else a new one]
    #[arg(long, value_parser = parse_id)]
    id: Option<String>,
    /// Sign as of this time, in Unix seconds or RFC 3339 [default: now]
    #[arg(long, visible_alias = "timestamp", value_name = "TIME")]
    at: Option<Time>,
    /// The address that the printed request is for
    #[arg(long, value_parser = HttpUrl::as_typed)]
    url: Option<String>,
    /// What to print [default: request for a capture, else headers]
    #[arg(long, value_enum, value_name = "FORM")]
    print: Option<Form>,
    #[command(flatten)]
    request: RequestArgs,
    #[command(flatten)]
    secret: SecretArgs,
}

pub fn run(context: &Context, args: Args) -> Result<Exit> {
    let (ui, settings) = (&context.ui, context.settings()?);
    let mut request = args.request.one(args.capture.as_ref())?.request;
    if args.url.is_some() || request.target.is_empty() {
        request.redirect(args.url.as_deref().unwrap_or("http://localhost/"));
    }
    if !request.headers.contains("content-type") {
        request.headers.push("Content-Type", "application/json");
    }
    let secret = if notice::Kind::of(&request.body).is_some() { Secret::Notice } else { Secret::Webhook };
    let secrets = settings.webhook_secrets(secret, args.secret.given(ui, secret.name())?.as_ref())?;
    if let Some(url) = args.url.and_then(|url| url.parse().ok()) {
        secrets.toward(&url)?;
    }

    let id = args.id.or_else(|| request.headers.text(ID).map(Into::into)).unwrap_or_else(webhook::new_id);
    let added = webhook::headers(&secrets.value, &id, args.at.unwrap_or_else(Time::now), &request.body);
    if added.joined(SIGNATURE).is_none_or(|signatures| signatures.is_empty()) {
        return Err(Error::new(Code::SecretInvalid, "A `whpk_` key cannot sign.")
            .hint("give the `whsk_` key, or a `whsec_` secret"));
    }
    if secrets.supplier == Supplier::Development {
        ui.note(&format!("Signed with the development {}; set {} to use another.", secret.name(), secret.variable()));
    }
    request.headers.replace(&added);
    ui.request(
        &request,
        &added,
        args.print.unwrap_or(if args.capture.is_some() { Form::Request } else { Form::Headers }),
    );
    Ok(Exit::Done)
}

fn parse_id(id: &str) -> Result<String, &'static str> {
    let is_valid = !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'.');
    is_valid.then(|| id.into()).ok_or("an id is printable ASCII, with no space or full stop")
}
