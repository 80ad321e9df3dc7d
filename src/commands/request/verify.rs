use std::path::PathBuf;

use crate::capture::Capture;
use crate::commands::args::CaptureArgs;
use crate::commands::{Context, Exit};
use crate::emissar::config::Development;
use crate::error::Result;
use crate::http::{HttpUrl, Scheme};
use crate::keys;
use crate::sign::request::Draft;
use crate::ui::verdict::Report;
use crate::verify::diagnose::{self, Budget, Diagnosis, RequestEvidence};
use crate::verify::directory::{Directories, Keyring, Keys};
use crate::verify::request::{self, Status};
use crate::verify::{cause, explain};

/// Check a saved request's Web Bot Auth signature, as Front Door would
///
/// Only `verified` exits 0. Without --keys it uses the development key and the agents of frontdoor.toml, and for any
/// other agent fetches the key directory, from a public address only.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  frontdoor request verify capture.http --keys buyer.jwks.json")]
pub struct Args {
    #[command(flatten)]
    captures: CaptureArgs,
    /// The agent's public keys: a JWK Set, a JWK or PEM
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// The scheme that the signer used [default: the capture's, else https]
    #[arg(long, value_enum)]
    scheme: Option<Scheme>,
    /// The URL that the signer used, for flags or in place of the capture's
    #[arg(long, value_parser = HttpUrl::as_typed)]
    url: Option<String>,
    /// The public address in front of a proxy, to try when explaining a failure
    #[arg(long, value_name = "URL", value_parser = HttpUrl::from_typed)]
    public_url: Option<HttpUrl>,
    /// The revision of the Web Bot Auth draft to follow
    #[arg(long, value_enum, value_name = "REVISION", default_value = "00", allow_hyphen_values = true)]
    draft: Draft,
    /// Do not search for the cause of a failure, which is slow on a file of many
    #[arg(long)]
    no_search: bool,
}

enum Trusted {
    Given(Keys),
    Found(Keyring, Directories),
}

pub fn run(context: &Context, args: Args) -> Result<Exit> {
    let trusted = match &args.keys {
        Some(path) => Trusted::Given(keys::load_public(path)?.into()),
        None => {
            let mut keyring = Keyring {
                fetches_unlisted: true,
                draft: args.draft,
                ..context.settings()?.config()?.tenant()?.callers.keyring
            };
            keyring.pin(Development::origin(), Development::open()?.key()?.public().clone());
            Trusted::Found(keyring, Directories::new(context.http()?))
        }
    };
    let ui = &*context.ui;
    let runtime = tokio::runtime::Handle::current();
    let budget = if args.no_search { Budget::NONE } else { Budget::FULL };
    let judge = |mut capture: Capture| {
        if let Some(url) = &args.url {
            capture.request.redirect(url);
        }
        capture.request.scheme = args.scheme.unwrap_or(capture.request.scheme);
        let (request, now) = (&capture.request, args.captures.now());
        let verdict = match &trusted {
            Trusted::Given(keys) => request::verify_as(args.draft, request, keys, now),
            Trusted::Found(keyring, directories) => runtime.block_on(directories.verify(keyring, request, now)),
        };
        let keys = match &trusted {
            _ if verdict.status == Status::Verified && !args.captures.explain => Keys::default(),
            Trusted::Given(keys) => keys.clone(),
            Trusted::Found(keyring, directories) => runtime.block_on(directories.suspects(keyring, request, now)),
        };
        let evidence =
            RequestEvidence { request, keys: &keys, public_url: args.public_url.as_ref(), draft: args.draft, now };
        let searched = (verdict.status != Status::Verified).then(|| diagnose::request(&evidence, &verdict, budget));
        let mut diagnosis = searched.unwrap_or_else(|| Diagnosis::unsearched(&verdict.causes));
        if args.url.is_none() && verdict.causes.iter().any(|found| found.id == cause::MISMATCH.id) {
            capture.check_query()?;
        }
        // A proof has found the signed bytes, so the capture lacks nothing that the verdict needs.
        if !diagnosis.causes.iter().any(|cause| cause.proved) {
            capture.check_whole_body(false)?;
        }
        diagnosis.consider_length(&capture);
        let explanation = args.captures.explain.then(|| explain::request(request, &keys, args.draft, now));
        let report = Report { source: &capture.source, diagnosis, explanation };
        Ok((verdict.status == Status::Verified, report.request(ui, &verdict)))
    };
    tokio::task::block_in_place(|| args.captures.judge_each(ui, judge))
}
