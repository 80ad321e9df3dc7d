//! The URL that hears of reviews. It has a secret of its own, five seconds, and any 2xx as its answer.

use std::time::Duration;

use serde_json::json;

use super::approval;
use super::probe::{Destination, Probe, Tried};
use super::refusals::{TOO_NEW, TOO_OLD, require_refused};
use super::run::{ACTS_TWICE, Run};
use super::verdict::{Advice, CheckResult, Judged};
use crate::emissar::config::{DEFAULT_PORT, Tenant};
use crate::emissar::contract::caller;
use crate::emissar::contract::notice::{self, Kind, Notice, Summary};
use crate::emissar::contract::review::{Phase, Reason, Status};
use crate::emissar::delivery::signing::Signing::{self, *};
use crate::http::{Failure, Response};
use crate::random;
use crate::time::Time;

const UNHEARD: &str = "nobody hears that a review is waiting or was decided: a notice that fails twice is dropped";
const LINGER: Duration = Duration::from_millis(150);

pub async fn accept(run: &Run<'_>, tenant: &Tenant) -> Judged {
    let opened = || notice(tenant, None, Phase::BeforeBackend);
    let first = send(run, opened()).await?;
    if first.is_refused() && can_confuse_secrets(run) && is_taken(&send(run, opened().signed(WebhookSecret)).await?) {
        let fix = "verify notices with the notice secret (FRONTDOOR_NOTICE_SECRET), never with the webhook secret";
        return Err(
            first.fails_as("it takes one that is signed with the webhook secret", Advice { cost: UNHEARD, fix })
        );
    }
    let fix = match &first.last {
        Ok(Response { status: 400 | 401 | 403, .. }) => {
            "verify its raw body with the notice secret (`frontdoor mock secrets` prints the development one), and answer any 2xx"
        }
        Ok(Response { status: 300..500, .. }) | Err(Failure::Connect(_)) => {
            "check the address of the notices, and that it takes POST"
        }
        Err(Failure::Timeout(_)) => "answer a notice within 5 s, and do its work afterwards",
        _ => "read the endpoint's log: a notice has no `input` or `caller`, and needs only a 2xx",
    };
    require_taken(&first, fix)?;
    for decision in [Status::Approved, Status::Rejected, Status::Canceled] {
        let decided = send(run, notice(tenant, Some(decision), Phase::BeforeBackend)).await?;
        require_taken(&decided, "expect all three decisions, also for a review or a task that you never heard of")?;
    }
    require_taken(&send(run, notice(tenant, None, Phase::AfterBackend)).await?, "expect a review that has no amount")?;
    for signing in [RightOneFirst, RightOneLast] {
        let fix = "split webhook-signature on spaces, and accept the notice if any entry matches";
        require_taken(&send(run, opened().signed(signing)).await?, fix)?;
    }
    if run.prober.target.notices.iter().flat_map(|it| &it.secrets).any(|secrets| secrets.keys().len() > 1) {
        let alone = send(run, opened().signed(NewSecretOnly)).await?;
        require_taken(&alone, "give it the new notice secret before the rotation ends")
            .map_err(CheckResult::only_warns)?;
    }
    Ok(CheckResult::pass("takes review.opened, and review.decided for each decision"))
}

pub async fn refuse(run: &Run<'_>, tenant: &Tenant) -> Judged {
    const FORGED: Advice = Advice {
        cost: "anyone who knows the URL can tell your system that a review was approved",
        fix: "verify a notice as you do a task request, but with the notice secret alone, and answer 401 otherwise",
    };
    const FORGERIES: [Signing; 9] =
        [OtherSecret, NoHeaders, NoSignature, EmptyValue, Shortened, EmptySecret, OtherBody, TOO_OLD, TOO_NEW];
    let approved = || notice(tenant, Some(Status::Approved), Phase::BeforeBackend);
    require_genuine_taken(&send(run, approved()).await?)?;
    let signings = FORGERIES.into_iter().chain(can_confuse_secrets(run).then_some(WebhookSecret));
    let statuses = require_refused(run, signings.map(|signing| approved().signed(signing)).collect(), FORGED).await?;
    Ok(CheckResult::pass(format!("HTTP {statuses} for a notice with a wrong, missing or stale signature")))
}

pub async fn retry(run: &Run<'_>, tenant: &Tenant) -> Judged {
    const ADVICE: Advice = Advice {
        cost: "when your answer to a notice is lost, its retry is handled a second time, or recorded as a failure",
        fix: "deduplicate notices on webhook-id, and answer a repeat with a 2xx",
    };
    let mut is_counted = false;
    for decision in [None, Some(Status::Approved)] {
        let mut first = send(run, notice(tenant, decision, Phase::BeforeBackend)).await?;
        first.acts += run.stray_acts(LINGER).await?;
        require_genuine_taken(&first)?;
        let mut again = send(run, first.probe.again(format!("{} again, with the same id", first.probe.what))).await?;
        again.acts += run.stray_acts(LINGER).await?;
        if !is_taken(&again) || again.acts > 0 {
            return Err(again.fails(ADVICE));
        }
        is_counted |= first.acts > 0;
    }
    Ok(CheckResult::pass(format!(
        "a notice that came again got a 2xx{}",
        if is_counted { ", and did nothing" } else { "" }
    )))
}

pub async fn ids_apart(run: &Run<'_>, tenant: &Tenant) -> Judged {
    const ADVICE: Advice = Advice {
        cost: "whoever holds only the notice secret can use up the id of a task request",
        fix: "keep the ids of notices apart from those of task requests, in another table or under another prefix",
    };
    let base = run.foremost();
    base.require_served()?;
    let notice = send(run, notice(tenant, None, Phase::BeforeBackend)).await?;
    run.stray_acts(LINGER).await?;
    require_genuine_taken(&notice)?;
    let subject = run.draw(base).await?;
    let probe = subject.changed("under an id that a notice had used", subject.envelope.clone());
    let mut tried = run.observe(base, probe.with_id_of(&notice.probe)).await?;
    let is_idle = base.is_counted() && tried.acts == 0;
    if (!tried.is_served() || is_idle) && (run.serve(base).await?.acts > 0 || !tried.is_served()) {
        return Err(tried.fails_as("under an id of its own it is carried out", ADVICE));
    }
    run.count(base, &mut tried, ACTS_TWICE).await?;
    Ok(CheckResult::pass("a task request was served under an id that a notice had used"))
}

/// Front Door sends an approved request by itself, so a notice of the approval must not be carried out as well.
pub async fn approval(run: &Run<'_>, tenant: &Tenant) -> Judged {
    const ADVICE: Advice = Advice {
        cost: "every approved request is carried out twice: once for the request, and once for its notice",
        fix: "when a review's `phase` is `before_backend`, act on the request alone; or have --effects leave out what notices do",
    };
    let base = run.foremost();
    base.require_served()?;
    let subject = run.draw(base).await?;
    let task = run
        .observe(base, approval::approved(&subject, "approved by a reviewer", approval::for_review(&subject)))
        .await?;
    let mut most = 0;
    for decision in [None, Some(Status::Approved)] {
        let mut tried =
            send(run, notice_about(tenant, &task.probe.named("taskId"), decision, Phase::BeforeBackend)).await?;
        tried.acts += run.stray_acts(LINGER).await?;
        require_genuine_taken(&tried)?;
        if decision.is_some() && tried.acts > most {
            return Err(tried.fails_as("its request had been delivered already", ADVICE).only_warns());
        }
        most = tried.acts;
    }
    Ok(CheckResult::pass("the notice of an approval did no more than any other notice"))
}

/// What a notice does is the business's own affair, so it is counted and not judged.
async fn send(run: &Run<'_>, probe: Probe) -> Judged<Tried> {
    if let Some(Err(error)) = run.prober.target.notices.as_ref().map(|notices| &notices.secrets) {
        return Err(CheckResult::inconclusive(
            format!("not run: {error}"),
            error.details().hint.clone().unwrap_or_default(),
        ));
    }
    let mut tried = run.prober.send(probe).await;
    tried.acts = run.stray_acts(Duration::ZERO).await?;
    Ok(tried)
}

fn is_taken(tried: &Tried) -> bool {
    matches!(tried.last, Ok(Response { status: 200..300, .. }) | Err(Failure::TooLarge { status: 200..300, .. }))
}

fn require_taken(tried: &Tried, fix: &str) -> Judged<()> {
    if is_taken(tried) { Ok(()) } else { Err(tried.fails(Advice { cost: UNHEARD, fix })) }
}

fn require_genuine_taken(tried: &Tried) -> Judged<()> {
    let unknown = || {
        CheckResult::inconclusive(
            "it does not take a good notice, so nothing else can be learnt",
            "correct notice:accept first",
        )
    };
    if is_taken(tried) { Ok(()) } else { Err(unknown()) }
}

fn can_confuse_secrets(run: &Run) -> bool {
    let target = run.prober.target;
    target.notices.iter().flat_map(|notices| &notices.secrets).any(|secrets| !secrets.overlap(&target.secrets))
}

fn notice(tenant: &Tenant, decision: Option<Status>, phase: Phase) -> Probe {
    notice_about(tenant, &random::uuid(), decision, phase)
}

/// About a review of the first skill that can have one. Before the endpoint has answered, only an amount opens one.
fn notice_about(tenant: &Tenant, task_id: &str, decision: Option<Status>, phase: Phase) -> Probe {
    let skill = tenant.skills.iter().min_by_key(|it| (it.rules.threshold().is_none(), it.rules.amount_field.is_none()));
    let is_for_amount = phase == Phase::BeforeBackend;
    let rules = skill.map(|skill| &skill.rules).filter(|_| is_for_amount);
    let amount = rules.and_then(|rules| Some(rules.money(rules.review_amount_over.as_ref()?.just_over(None)?)));
    let kind = if decision.is_some() { Kind::Decided } else { Kind::Opened };
    let id = random::uuid();
    let review = Summary {
        url: format!("http://127.0.0.1:{DEFAULT_PORT}/reviews/{id}"),
        id,
        task_id: task_id.into(),
        skill: skill.map(|skill| skill.id.clone()).unwrap_or_default(),
        phase: if amount.is_some() { Phase::BeforeBackend } else { Phase::AfterBackend },
        reason: if amount.is_some() { Reason::AmountOverThreshold } else { Reason::NeedsHuman },
        opened_at: Time::now(),
        decided_at: decision.map(|_| Time::now()),
        decision,
        verdict: caller::Verdict::Allow,
        amount,
    };
    let detail = match decision {
        Some(decision) => format!(" ({decision})"),
        None if is_for_amount => String::new(),
        None => " with no amount".into(),
    };
    let body = json!(Notice { kind, timestamp: Time::now(), tenant: tenant.id.clone(), review }).to_string();
    Probe::new(format!("a {kind} notice{detail}"), body.into(), notice::ATTEMPT_TIME).to(Destination::Notices)
}
