//! `webhook replay`: a [`Replays`] of deliveries goes along its [`Routes`], and a [`Tally`] gives the verdict.

mod original;
mod queue;
mod range;
mod routes;
mod tally;

use std::collections::HashMap;
use std::time::Duration;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::send::parse_budget;
use super::sending;
use crate::commands::args::{ProxyArgs, SecretArgs};
use crate::commands::{Context, Exit};
use crate::emissar::checks::endpoint::is_refusal;
use crate::emissar::comparison::Comparison;
use crate::emissar::comparison::path_pattern::PathPattern;
use crate::emissar::delivery::{Delivery, Replayed};
use crate::emissar::store::Store;
use crate::error::{Code, Error, Kind, Result};
use crate::http::{Client, Failure, HttpUrl};
use crate::random;
use crate::sign::webhook::{id_from, new_id};
use crate::ui::replay::{self, Replay};
use crate::ui::{Mark, Page};
use original::Original;
use queue::Replays;
use routes::{Route, Routes};
use tally::Tally;

/// Send journal entries or captures again, and show how each answer differs from the recorded one
///
/// It sends each delivery's bytes and webhook-id once, in order, with a fresh timestamp and signature. An error, or
/// an answer that breaks the contract, exits 1; an answer that only differs does so under --expect-same. What
/// `webhook check` signed wrongly is signed wrongly again, and exits 1 unless it is refused.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor webhook replay 12
  frontdoor webhook replay capture.http --to http://127.0.0.1:3000/webhook --new-id
  frontdoor webhook replay 10..20 --new-id --ignore refundId --expect-same")]
pub struct Args {
    /// An entry's number, a webhook-id or its unique start; a range such as 10..20 or 10..; a capture, or `-`
    #[arg(value_name = "ID|RANGE|CAPTURE", required = true)]
    sources: Vec<String>,
    /// The endpoint [default: the entry's URL, or a capture's own if that is on loopback]
    #[arg(long, value_name = "URL", value_parser = HttpUrl::from_typed)]
    to: Option<HttpUrl>,
    /// The endpoint for review notices, if it is not the one for tasks
    #[arg(long, value_name = "URL", value_parser = HttpUrl::from_typed)]
    notices_to: Option<HttpUrl>,
    /// Give each a new webhook-id, so that the endpoint acts again
    #[arg(long)]
    new_id: bool,
    /// Pass over differences here: `refundId` at any depth, `$.a.b[*].c` or `/a/b/0` from the top; repeatable
    #[arg(long, value_name = "PATH")]
    ignore: Vec<PathPattern>,
    /// Exit 1 if an answer differs from the recorded one, or there is none to compare with
    #[arg(long)]
    expect_same: bool,
    /// Sign it afresh even if its own signature does not verify
    #[arg(long)]
    force: bool,
    /// How long to wait for each answer, 1 to 30 s
    #[arg(long, default_value = "10s", value_name = "DURATION", value_parser = parse_budget)]
    timeout: Duration,
    #[command(flatten)]
    proxy: ProxyArgs,
    #[command(flatten)]
    secret: SecretArgs,
}

struct Run<'a> {
    context: &'a Context,
    args: &'a Args,
    store: Store,
    http: Client,
    routes: Routes,
    tally: Tally,
    /// A new id is a hash of this and the old one, so a recorded retry stays a retry.
    salt: [u8; 16],
}

/// After this many deliveries in a row without an answer, a URL gets no more.
const SILENCES: u32 = 3;

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let settings = context.settings()?;
    let store = Store::open(&settings.state_folder()?)?;
    let mut tally = Tally::new(&args.ignore);
    let queue = Replays::read(&args.sources, &store, &context.ui, &mut tally).await?;
    let routes = Routes::new(context, &settings, &args, &queue.addresses)?;
    let http = args.proxy.client(&context.http()?, routes.urls())?;
    let run = Run { context, args: &args, store, http, routes, tally, salt: random::bytes() };
    if queue.is_single { run.one(queue).await } else { run.many(queue).await }
}

impl Run<'_> {
    async fn one(mut self, queue: Replays) -> Result<Exit> {
        let ui = &self.context.ui;
        let original = queue.into_originals()?.next().expect("the queue holds one delivery")?;
        let route = self.routes.get(&original.address).expect("only a notice among tasks has no route");
        if let Some(doubt) = original.doubt(&route.secrets).filter(|_| !self.args.force) {
            return Err(doubt);
        }
        let id = self.id(&original)?;
        self.routes.confirm(self.context)?;
        if !original.signing.is_usual() {
            ui.note(&format!("As in the check, it is sent with {}.", original.signing));
        }
        let spinner = ui.spinner().with_message("waiting for the answer");
        let replay = self.send(original, route, id).await?;
        drop(spinner);
        self.tally.count(&replay);
        let failure = replay.failure.clone().or_else(|| self.tally.failure(self.args.expect_same));
        Ok(self.conclude(replay.to_json(), replay.page(), failure))
    }

    async fn many(mut self, queue: Replays) -> Result<Exit> {
        let ui = &self.context.ui;
        self.routes.confirm(self.context)?;
        let bar = ui.progress_of(queue.count, "deliveries");
        let mut silences = HashMap::<String, u32>::new();
        for original in bar.wrap_iter(queue.into_originals()?) {
            let original = original?;
            let Some(route) = self.routes.get(&original.address) else {
                self.tally.left_out.notices += 1;
                continue;
            };
            let id = match original.doubt(&route.secrets) {
                Some(_) if original.was_turned_away() && !original.is_named => {
                    self.tally.left_out.refused += 1;
                    continue;
                }
                Some(doubt) if !self.args.force => Err(doubt),
                _ => self.id(&original),
            };
            let url = route.url()?;
            let silent = silences.entry(url.to_string()).or_default();
            match id {
                Err(error) => {
                    self.tally.count_unsent(&original.source, Some(&error));
                    replay::print_unsent(ui, &original.source, &error);
                }
                Ok(_) if *silent == SILENCES => self.tally.count_unsent(&original.source, None),
                Ok(id) => {
                    let replay = self.send(original, route, id).await?;
                    *silent = if replay.failure.as_ref().is_some_and(tally::is_silence) { *silent + 1 } else { 0 };
                    if *silent == SILENCES {
                        let warning = format!("{url} gave no answer {SILENCES} times in a row, and was sent no more.");
                        self.tally.warnings.push(warning);
                    }
                    self.tally.count(&replay);
                    replay.print_row(ui, self.args.expect_same);
                }
            }
        }
        bar.finish_and_clear();
        let failure = self.tally.failure(self.args.expect_same);
        Ok(self.conclude(json!({"summary": self.tally}), self.tally.page(), failure))
    }

    fn id(&self, original: &Original) -> Result<String> {
        match (&original.id, self.args.new_id) {
            (Some(id), true) => Ok(id_from(&Sha256::new().chain_update(self.salt).chain_update(id).finalize()[..16])),
            (None, true) => Ok(new_id()),
            (Some(id), false) if id.bytes().all(|byte| byte.is_ascii_graphic()) => Ok(id.clone()),
            _ => Err(Error::usage("The request has no webhook-id that can be sent again.").hint("pass --new-id")),
        }
    }

    async fn send(&self, original: Original, route: &Route, id: String) -> Result<Replay> {
        let url = route.url()?;
        let signing = original.signing;
        let delivery = Delivery { url, secrets: route.secrets.toward(url)?, id, body: original.body.bytes() };
        let Replayed { mut entry, last, breakdown } = delivery.replay(&self.http, signing, self.args.timeout).await;
        // The endpoint has acted, so its answer is shown even when it cannot be kept.
        if let Err(error) = self.store.journal(&mut entry).await {
            self.context.ui.warn(&error.with_fix());
        }
        let failure = match signing.is_genuine() || matches!(last, Err(Failure::Connect(_))) {
            true => breakdown.map(|breakdown| sending::failure(&entry, &last, &breakdown)),
            false => (!is_refusal(&last)).then(|| {
                Error::new(Code::EndpointError, format!("The endpoint did not refuse a request with {signing}."))
                    .hint("have it answer 401")
            }),
        };
        let answers = original.answer().zip(entry.answer());
        Ok(Replay {
            comparison: answers.map(|(was, now)| Comparison::new(was, now, &self.args.ignore)),
            is_repeat: !self.args.new_id && matches!(original.answer, Some((200..300, _))),
            source: original.source,
            replay_of: original.number,
            recorded: original.answer,
            entry,
            failure,
        })
    }

    fn conclude(&self, mut json: Value, mut page: Page, failure: Option<Error>) -> Exit {
        let warnings = self.tally.warnings();
        for warning in &warnings {
            page.marked(Mark::Warn, warning);
        }
        json["warnings"] = warnings.into();
        self.context.ui.result_with(json, page, failure.as_ref());
        match failure {
            Some(error) if error.details().kind == Kind::Usage => Exit::Unreadable,
            _ => sending::exit(failure.as_ref()),
        }
    }
}
