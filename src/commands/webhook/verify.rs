use super::judge::Judge;
use crate::capture::Capture;
use crate::commands::args::{CaptureArgs, SecretArgs};
use crate::commands::{Context, Exit};
use crate::error::Result;
use crate::ui::verdict::Report;
use crate::verify::diagnose::Budget;
use crate::verify::{Integrity, explain};

/// Judge a saved webhook's signature and its age, and name the cause of a failure
///
/// A task request is checked with FRONTDOOR_WEBHOOK_SECRET, a review notice with FRONTDOOR_NOTICE_SECRET, and
/// Zendesk's webhook with FRONTDOOR_ZENDESK_SECRET; where one is not set, with the development one.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor webhook verify capture.http
  frontdoor webhook verify --body body.json -H 'webhook-id: msg_1' -H 'webhook-timestamp: 1790608360' -H 'webhook-signature: v1,…'")]
pub struct Args {
    #[command(flatten)]
    captures: CaptureArgs,
    #[command(flatten)]
    secret: SecretArgs,
    /// The receiver's id, which a v2a signature also signs
    #[arg(long, value_name = "ID")]
    endpoint_id: Option<String>,
    /// Do not search for the cause of a failure, which is slow on a file of many
    #[arg(long)]
    no_search: bool,
}

pub fn run(context: &Context, args: Args) -> Result<Exit> {
    let ui = &*context.ui;
    let budget = if args.no_search { Budget::NONE } else { Budget::FULL };
    let judge = Judge::new(context.settings()?, args.secret.given(ui, "secret")?, args.endpoint_id);
    let judge_one = |capture: Capture| {
        let (request, now) = (&capture.request, args.captures.now());
        let judged = judge.verify(request, now)?;
        let mut diagnosis = judge.diagnose(request, &judged, now, budget);
        // A proof has found the signed bytes, so the capture lacks nothing that the verdict needs.
        if !diagnosis.causes.iter().any(|cause| cause.proved) {
            capture.check_whole_body(judged.verdict.signature == Integrity::Invalid)?;
        }
        diagnosis.consider_length(&capture);
        let explanation = args.captures.explain.then(|| explain::webhook(request, now));
        let report = Report { source: &capture.source, diagnosis, explanation };
        Ok((judged.verdict.is_valid(), report.webhook(ui, &judged.verdict, judged.checked_with())))
    };
    args.captures.judge_each(ui, judge_one)
}
