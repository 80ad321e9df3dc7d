use std::path::PathBuf;
use std::time::Duration;

use crate::commands::args::{RequestArgs, SigningArgs};
use crate::commands::{Context, Exit};
use crate::error::{Error, Result};
use crate::files::MB;
use crate::http::{Bounds, Client, Failure, HttpUrl, Request, Response};
use crate::sign::accept::Wanted;
use crate::sign::request::{AgentForm, Draft, Signer};
use crate::time::{Time, parse_duration};
use crate::ui::Ui;
use crate::ui::request::Form;

/// Sign an HTTP request with Web Bot Auth, and print it or send it
///
/// The signature covers the method, the authority, the path, any query, any body and Signature-Agent. It lasts five
/// minutes. With --send, it exits 4 on a 401 or 403, and 1 on any other status but 2xx.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor request sign http://127.0.0.1:8770/a2a/v1 --body call.json > headers.txt
  frontdoor request sign http://127.0.0.1:8770/a2a/v1 --body call.json --send --follow
  frontdoor request sign https://shop.example/ --key agent.jwk --signature-agent https://agents.acme.example --curl")]
pub struct Args {
    /// Where the request will go
    #[arg(required_unless_present = "capture", value_parser = HttpUrl::as_typed)]
    url: Option<String>,
    /// A saved request to sign, or `-`
    #[arg(long, value_name = "FILE")]
    capture: Option<PathBuf>,
    /// Sign as of this time, in Unix seconds or RFC 3339 [default: now]
    #[arg(long, value_name = "TIME")]
    at: Option<Time>,
    /// What to print [default: request for a capture, else headers]
    #[arg(long, value_enum, value_name = "FORM")]
    print: Option<Form>,
    /// The same as --print curl
    #[arg(long, conflicts_with = "print")]
    curl: bool,
    /// Sign as this Accept-Signature header asks
    #[arg(long, value_name = "VALUE")]
    accept_signature: Option<Wanted>,
    /// Send it, and print the answer: its body (up to 16 MB) on stdout, its status and headers on stderr
    #[arg(long, conflicts_with_all = ["print", "curl"])]
    send: bool,
    /// If a 401, 403 or 429 has an Accept-Signature, sign as it asks and send once more
    #[arg(long, requires = "send")]
    follow: bool,
    /// How long each exchange may take
    #[arg(long, requires = "send", value_name = "DURATION", default_value = "30s", value_parser = parse_duration)]
    timeout: Duration,
    /// The revision of the Web Bot Auth draft to follow
    #[arg(long, value_enum, value_name = "REVISION", default_value = "00", allow_hyphen_values = true)]
    draft: Draft,
    #[command(flatten)]
    request: RequestArgs,
    #[command(flatten)]
    signing: SigningArgs,
}

const MAX_ANSWER_BYTES: usize = 16 * MB;

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let ui = &context.ui;
    let mut request = args.request.one(args.capture.as_ref())?.request;
    match (&args.url, &args.capture) {
        (Some(url), Some(_)) => request.redirect(url),
        (Some(url), None) => request.set_url(url),
        (None, _) => {}
    }
    let toward: HttpUrl = args.url.clone().or_else(|| request.url()).unwrap_or_default().parse().map_err(|_| {
        Error::usage("Cannot sign this request.")
            .cause("the capture has no usable Host header")
            .hint("give the URL as well")
    })?;
    let signer = Signer { draft: args.draft, ..args.signing.signer(&context.settings()?, &toward)? };
    if signer.draft == Draft::V01 && signer.form == AgentForm::Legacy {
        return Err(Error::usage("Cannot sign this request.")
            .cause("draft -01 has signers write Signature-Agent as a dictionary")
            .hint("leave out --signature-form legacy or --draft 01"));
    }
    let sign = |request: &mut Request, wanted: Option<&Wanted>| {
        let created = args.at.unwrap_or_else(Time::now);
        if let Some(lacking) = wanted.and_then(Wanted::lacks) {
            ui.warn(&format!("Accept-Signature leaves out {lacking}, so a Web Bot Auth verifier will refuse this."));
        }
        match wanted {
            Some(wanted) => signer.sign_as(wanted, request, created),
            None => signer.sign(request, created),
        }
    };
    if !args.send {
        let added = sign(&mut request, args.accept_signature.as_ref())?;
        let usual = if args.capture.is_some() { Form::Request } else { Form::Headers };
        ui.request(&request, &added, if args.curl { Form::Curl } else { args.print.unwrap_or(usual) });
        return Ok(Exit::Done);
    }

    // An address that only a file names is not one that the user chose.
    context.confirm_targets(args.url.is_none().then_some(&toward))?;
    make_sendable(ui, &mut request, &toward)?;
    let (client, mut first) = (context.http()?, request.clone());
    sign(&mut first, args.accept_signature.as_ref())?;
    let (mut response, mut attempts) = (send(&client, &first, &toward, args.timeout).await?, 1);
    if let Some(asked) = challenge(&response).filter(|_| args.follow) {
        ui.note(&format!("HTTP {}; signing again as it asks: {asked}", response.status));
        let signed = asked.parse().map_err(|why| format!("Cannot read its Accept-Signature: {why}"));
        match signed.and_then(|wanted| sign(&mut request, Some(&wanted)).map_err(|error| error.with_fix())) {
            Ok(_) => (response, attempts) = (send(&client, &request, &toward, args.timeout).await?, 2),
            Err(why) => ui.warn(&why),
        }
    }
    ui.response(&response, attempts);
    if let Some(asked) = challenge(&response).filter(|_| !args.follow) {
        ui.warn(&format!("The server asks for another signature, which --follow would send: {asked}"));
    }
    Ok(if matches!(response.status, 401 | 403) { Exit::Refused } else { response.is_success().into() })
}

/// Makes every change that sending would make, so that the signature covers what is sent.
fn make_sendable(ui: &Ui, request: &mut Request, toward: &HttpUrl) -> Result<()> {
    if request.url().and_then(|url| url.parse().ok()).as_ref() != Some(toward) {
        return Err(Error::usage("Cannot send this request.")
            .cause("its Host header names another host than its URL")
            .hint("leave the header out, or use --curl, which keeps both"));
    }
    if request.target.starts_with('/') && request.target != toward.target() {
        ui.warn(&format!("The target is signed and sent as {}; --curl keeps it as typed.", toward.target()));
    }
    request.redirect(toward.as_url().as_str());
    request.headers = request.headers.unfolded();
    request.trailers = Default::default();
    for framing in ["content-length", "transfer-encoding", "connection"] {
        request.headers.remove(framing);
    }
    if !request.body.is_empty() || !matches!(request.method.as_str(), "GET" | "HEAD") {
        request.headers.push("Content-Length", request.body.len().to_string());
    }
    Ok(())
}

async fn send(client: &Client, request: &Request, toward: &HttpUrl, time: Duration) -> Result<Response> {
    client.send(request, Bounds { time, bytes: MAX_ANSWER_BYTES }).await.map_err(|failure| match failure {
        Failure::TooLarge { .. } => failure.into_error(toward).hint("use --curl for an answer of that size"),
        _ => failure.into_error(toward),
    })
}

fn challenge(response: &Response) -> Option<String> {
    response.headers.text("accept-signature").filter(|_| matches!(response.status, 401 | 403 | 429)).map(Into::into)
}
