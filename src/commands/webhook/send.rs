use std::time::Duration;

use serde_json::json;

use super::sending;
use crate::clock::Clock;
use crate::commands::args::{PartArgs, SecretArgs};
use crate::commands::{Context, Exit};
use crate::emissar::config::{Development, Secret, Skill, Tenant};
use crate::emissar::contract::{Callers, limits, notice};
use crate::emissar::delivery::journal::Handler;
use crate::emissar::delivery::{self, Delivery};
use crate::emissar::rehearsal::{Rehearsal, Script};
use crate::error::{Error, Result};
use crate::http::{Headers, HttpUrl};
use crate::sign::webhook::new_id;
use crate::time::{Time, parse_duration};
use crate::ui::request::Form;
use crate::{random, ui};

/// Deliver one webhook as Front Door would, and show what the calling agent would see
///
/// The request holds the skill's `sample`, with the fields given here on top. It is sent even where the skill's rules
/// would have stopped it, with a warning. An error, or an answer that breaks the contract, exits 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor webhook send http://127.0.0.1:3000/webhook
  frontdoor webhook send localhost:3000/webhook --skill request_refund amount:=900 --approved
  frontdoor webhook send localhost:3000/notices --notice opened")]
pub struct Args {
    /// The endpoint
    #[arg(value_parser = HttpUrl::from_typed)]
    url: HttpUrl,
    /// The skill [default: the first]
    #[arg(long, value_name = "ID")]
    skill: Option<String>,
    #[command(flatten)]
    parts: PartArgs,
    /// Who is calling [default: the least that the skill admits]
    #[arg(long, value_enum)]
    caller: Option<Caller>,
    /// The turn's number. The first turn holds the sample, and the last what is given here
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=limits::TURNS as i64))]
    turn: u8,
    /// The task's id [default: a new one]
    #[arg(long, value_name = "ID", value_parser = parse_task_id)]
    task_id: Option<String>,
    /// Say that a reviewer approved the request
    #[arg(long)]
    approved: bool,
    /// Send a review notice, signed with the notice secret
    #[arg(long, value_enum, value_name = "EVENT", conflicts_with = "approved")]
    notice: Option<Event>,
    /// The time budget, 1 to 30 s [default: the skill's connector's; for a notice, 5 s an attempt]
    #[arg(long, value_name = "DURATION", value_parser = parse_budget)]
    timeout: Option<Duration>,
    /// Print the signed request, and send nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    secret: SecretArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Caller {
    Unsigned,
    Signed,
    Known,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Event {
    Opened,
    Decided,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let (ui, settings, url) = (&context.ui, context.settings()?, &args.url);
    let tenant = settings.config()?.tenant()?;
    let skill = &args.skill(&tenant)?.for_new_task(&Default::default());
    let rehearsal = Rehearsal::new(&tenant, skill, args.script(skill)?)?;
    let (secret, body) = match args.notice {
        Some(event) => (Secret::Notice, json!(rehearsal.notice(event.into())).to_string().into()),
        None => (Secret::Webhook, rehearsal.envelope().to_bytes().into()),
    };
    let objections = rehearsal.objections(args.notice.is_some());
    let mut warnings = Vec::from_iter(objections.iter().map(|why| format!("Front Door would not send this: {why}.")));
    warnings.iter().for_each(|warning| ui.warn(warning));
    context.confirm_targets((!args.dry_run).then_some(url))?;
    let secrets = sending::signing_secrets(context, &settings, secret, &args.secret)?;
    let delivery = Delivery { url, secrets: secrets.toward(url)?, id: new_id(), body };
    if args.dry_run {
        ui.request(&delivery.request(Time::now()), &Headers::default(), Form::Request);
        return Ok(Exit::Done);
    }

    let (http, spinner) = (context.http()?, ui.spinner().with_message("waiting for the answer"));
    let time =
        args.timeout.unwrap_or(if args.notice.is_some() { notice::ATTEMPT_TIME } else { skill.connector.budget });
    let sent = match args.notice {
        Some(_) => delivery.notify(&http, &Clock::default(), time).await,
        None => delivery.run(&http, time, |_, _| {}).await,
    };
    drop(spinner);
    let mut entry = delivery.entry(Handler::Send, sent.trips);
    sending::record(context, &settings, &mut entry).await;

    let (breakdown, task) = match args.notice {
        Some(_) => (delivery::read_notice_answer(url, &sent.last, time).err(), None),
        None => {
            let answer = delivery::read_answer(url, &sent.last, time);
            let (task, remarks) = rehearsal.conclude(answer.clone());
            remarks.iter().for_each(|remark| ui.warn(remark));
            warnings.extend(remarks);
            (answer.err(), Some(task))
        }
    };
    let failure = breakdown.map(|breakdown| sending::failure(&entry, &sent.last, &breakdown));
    let mut page = ui::delivery::sent(&entry, failure.is_none());
    if let Some(task) = &task {
        ui::task::task(page.line("").line("The calling agent would see:"), task, false);
    }
    ui.result_with(json!({"delivery": entry, "task": task, "warnings": warnings}), page, failure.as_ref());
    Ok(sending::exit(failure.as_ref()))
}

impl Args {
    fn skill<'a>(&self, tenant: &'a Tenant) -> Result<&'a Skill> {
        self.skill.as_ref().map_or(tenant.skills.first(), |id| tenant.skill(id)).ok_or_else(|| {
            let offered: Vec<_> = tenant.skills.iter().map(|skill| skill.id.as_str()).collect();
            Error::usage(format!("{} has no skill `{}`.", tenant.name, self.skill.as_deref().unwrap_or_default()))
                .hint(format!("give --skill one of {}", offered.join(", ")))
        })
    }

    fn script(&self, skill: &Skill) -> Result<Script> {
        Ok(Script {
            parts: self.parts.to_parts()?,
            caller: match self.caller {
                Some(Caller::Unsigned) => Callers::Any,
                Some(Caller::Signed) => Callers::Signed,
                Some(Caller::Known) => Callers::Known,
                None => skill.rules.callers,
            },
            keyid: Development::open()?.key()?.public().thumbprint().into(),
            turn: self.turn.into(),
            task_id: self.task_id.clone().unwrap_or_else(random::uuid),
            approved: self.approved,
        })
    }
}

impl From<Event> for notice::Kind {
    fn from(event: Event) -> Self {
        match event {
            Event::Opened => Self::Opened,
            Event::Decided => Self::Decided,
        }
    }
}

fn parse_task_id(id: &str) -> Result<String, String> {
    let fits = (1..=limits::ID_CHARS).contains(&limits::chars(id));
    fits.then(|| id.into()).ok_or(format!("an id has 1 to {} characters", limits::ID_CHARS))
}

pub(super) fn parse_budget(text: &str) -> Result<Duration, String> {
    let (least, most) = limits::TIMEOUT_SECONDS.into_inner();
    let budget = parse_duration(text).ok().filter(|time| (least as f64..=most as f64).contains(&time.as_secs_f64()));
    budget.ok_or(format!("Front Door allows {least} to {most} seconds; write a time such as 5s"))
}
