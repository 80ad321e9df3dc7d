//! Requests that arrive together: copies of one, to one instance or to two, and different tasks.
//!
//! A quick handler leaves a race little room, so each is tried many times, with the requests a little apart.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant, SystemTime};

use futures_util::future::join_all;
use tokio::sync::Barrier;
use tokio::time::{sleep_until, timeout};

use super::approval;
use super::baseline::{Baseline, FRESH_DATA, Sign};
use super::probe::Destination::{self, Endpoint, Replica};
use super::probe::{Probe, Tried};
use super::prober::SETTLE;
use super::recall::{self, MAKE_VISIBLE, TWICE, invisible};
use super::run::{Run, require_same};
use super::subject::Subject;
use super::verdict::{Advice, CheckResult, Judged};
use crate::emissar::checks::amounts::is_same;
use crate::emissar::checks::business::acted;
use crate::emissar::contract::answer::Status;
use crate::emissar::contract::retry;
use crate::emissar::delivery::signing::Signing;
use crate::time::roughly;

const CLAIM: Advice = Advice {
    cost: TWICE,
    fix: "claim the id in one atomic step before acting; while it is claimed, have a repeat wait for the first answer, or answer 503 with `Retry-After: 1`",
};
const SHARE: Advice = Advice {
    cost: "a retry that the load balancer sends to another instance makes your system act twice",
    fix: "keep the ids in a store that all instances share, and claim each with one atomic write, such as an insert under a unique key",
};
/// For a skill that may act, and for any other race.
const ROUNDS: u32 = 30;
const FEW_ROUNDS: u32 = 10;

pub async fn together(run: &Run<'_>) -> Judged {
    let watched = recall::watched(run).await?;
    let mut seen = Vec::new();
    for &base in &watched {
        seen.push((base, races(run, base, [Endpoint; 2], CLAIM).await?));
    }
    // Some endpoints deduplicate in each skill's handler.
    for base in run.skills().into_iter().filter(|base| !watched.iter().any(|it| std::ptr::eq(*it, *base))) {
        for round in (0..FEW_ROUNDS).filter(|_| base.is_served()) {
            race_copies(run, base, round, [Endpoint; 2], CLAIM).await?;
        }
    }
    recall::require_seen(&seen, "copies sent at once got one answer")?;
    let counted = if run.is_counted() {
        ", and the business acted once"
    } else {
        "; only --effects can tell whether it acted once"
    };
    Ok(CheckResult::pass(format!("copies sent at once got one answer in each of {ROUNDS} races{counted}")))
}

pub async fn replica(run: &Run<'_>) -> Judged {
    const ALIKE: Advice = Advice {
        cost: "every task that reaches the second instance fails",
        fix: "check the address of --replica, and give both instances the same secret and the same data",
    };
    let base = run.foremost();
    base.require_served()?;
    let subject = run.draw(base).await?;
    let plain = subject.changed("to the replica", subject.envelope.clone()).to(Replica);
    let tried = run.ask(base, plain, ALIKE).await?;
    if tried.is_declined() {
        run.require_still_served(base).await?;
        return Err(tried.fails_as("the first instance serves it", ALIKE));
    }
    if base.is_counted() && tried.acts == 0 {
        run.take_doubt();
        let fix = "have --effects count what both instances do, and have them share their data";
        return Err(CheckResult::inconclusive("--effects does not see the replica act", fix));
    }
    let served = recall::serve_each(run).await?;
    let verdict = recall::check(run, &served, "to the replica", Replica, SHARE).await?;
    let mut seen = Vec::new();
    for base in served.iter().map(|served| served.base) {
        seen.push((base, races(run, base, [Endpoint, Replica], SHARE).await?));
    }
    recall::require_seen(&seen, "copies sent to both instances at once got one answer")?;
    Ok(verdict)
}

pub async fn other_tasks(run: &Run<'_>) -> Judged {
    let base = recall::watched(run).await?[0];
    base.require_served()?;
    let mut served = None;
    for round in 0..FEW_ROUNDS {
        served = race_tasks(run, base, round).await?.or(served);
    }
    let Some([one, other]) = served else {
        return Err(CheckResult::inconclusive("it never served both of two tasks that came at once", FRESH_DATA));
    };
    if base.subject.handles_money() {
        race_for_one_order(run, base).await?;
    }
    match one.has_answer_of(&other) && !base.is_counted() {
        true => Err(invisible("two different tasks at once got the same answer")),
        false => Ok(CheckResult::pass(
            "two different tasks at once were each carried out, and neither got the other's answer",
        )),
    }
}

/// Whether a second act would have shown.
async fn races<'a>(run: &Run<'a>, base: &Baseline<'a>, to: [Destination; 2], advice: Advice<'_>) -> Judged<bool> {
    base.require_served()?;
    let sign = recall::sign(run, base).await?;
    let mut was_put_off = false;
    for round in 0..ROUNDS {
        was_put_off |= race_copies(run, base, round, to, advice).await?;
    }
    // These come last, as they can only warn.
    for round in (0..ROUNDS).filter(|_| sign == Sign::OtherFields) {
        race_bodies(run, base, round, to, advice).await?;
    }
    Ok(was_put_off || matches!(sign, Sign::Count | Sign::OneTimeOrder | Sign::OtherFields))
}

/// Whether a copy was told to come back, which shows that the id had been claimed.
async fn race_copies<'a>(
    run: &Run<'a>,
    base: &Baseline<'a>,
    round: u32,
    to: [Destination; 2],
    advice: Advice<'_>,
) -> Judged<bool> {
    // A server that takes one request at a time, and is slow for a repeat too, must not run out of time.
    let count = if base.first.took * 6 < base.first.probe.budget { 4 } else { 2 };
    let probe = run.draw(base).await?.plain();
    let across = if to[0] == to[1] { "" } else { " across both instances" };
    let probe = probe.again(format!("{} as {count} copies at once{across}, with one id", probe.what));
    // Each attempt of a delivery has its own timestamp and signature.
    let copies =
        (0..count).map(|copy| Probe { signing: Signing::Aged(copy as i64), to: to[copy % 2], ..probe.clone() });
    let all = release(run, copies.collect(), gap(base, round)).await;
    let (put_off, mut answered): (Vec<_>, Vec<_>) = all.into_iter().partition(Tried::is_worth_retrying);
    let has_overlapped = !put_off.is_empty() && !answered.is_empty();
    if !put_off.is_empty() {
        answered.push(run.prober.deliver(probe.again(format!("{}, then a retry", probe.what))).await);
    }
    if answered.iter().all(|tried| tried.answer.is_err()) && run.prober.trouble().is_none() {
        run.stray_acts(Duration::ZERO).await?;
        run.control(base).await?;
    }
    let mut answered = answered.into_iter().map(|tried| tried.answered(advice)).collect::<Judged<Vec<_>>>()?;
    answered.iter().try_for_each(|other| require_same(&answered[0], other, advice))?;
    run.count(base, &mut answered[0], advice).await?;
    if answered[0].is_declined() {
        run.require_still_served(base).await?;
        return Err(answered[0].fails_as("a request that comes alone is served", advice));
    }
    put_off.iter().filter(|_| has_overlapped).try_for_each(|tried| judge_delay(tried, &answered[0]))?;
    Ok(has_overlapped)
}

/// One id on two different requests. If each is served as itself, nothing had claimed the id.
async fn race_bodies<'a>(
    run: &Run<'a>,
    base: &Baseline<'a>,
    round: u32,
    to: [Destination; 2],
    advice: Advice<'_>,
) -> Judged<()> {
    const HOW: &str = "and another request at once, with one id";
    let one = run.draw(base).await?;
    let one = one.changed(HOW, one.envelope.clone());
    let other = run.draw(base).await?;
    let other = other.with_fields(HOW, other.variant(1)).with_id_of(&one).to(to[1]);
    let both = release(run, vec![one, other], gap(base, round)).await;
    run.stray_acts(Duration::ZERO).await?;
    if both.iter().all(Tried::is_served) && !both[0].has_answer_of(&both[1]) {
        let fault =
            "each got an answer of its own, so true copies are probably both carried out too, with the same result";
        let fix = format!("{}; to be sure, {MAKE_VISIBLE}", advice.fix);
        return Err(both[1].fails_as(fault, Advice { fix: &fix, ..advice }).only_warns());
    }
    Ok(())
}

/// The two answers, if both tasks were served.
async fn race_tasks<'a>(run: &Run<'a>, base: &Baseline<'a>, round: u32) -> Judged<Option<[Tried; 2]>> {
    const ADVICE: Advice = Advice {
        cost: "two callers at the same moment get each other's answers, or none",
        fix: "keep a request's body, id and answer in variables of that request, not of the module or the server",
    };
    const LOST_WRITE: Advice = Advice {
        cost: "of two tasks at the same moment, one is reported as done and is lost",
        fix: "add each act to the store in one atomic write; never read all the records and write them back",
    };
    let mut probes = Vec::new();
    for step in [1, 2] {
        let subject = run.draw(base).await?;
        let probe = subject.with_fields("as one of two different tasks at once", subject.variant(step));
        probes.push(Probe { stands_alone: false, ..probe });
    }
    // The first round mixes the bodies as they are read, and the others the handlers as they run.
    let mut both = match round {
        0 => join_all(probes.iter().map(|probe| run.prober.send(probe.clone().split_at(probe.body.len() / 2)))).await,
        _ => release(run, probes.clone(), gap(base, round)).await,
    };
    for tried in both.iter_mut().filter(|tried| tried.is_worth_retrying()) {
        *tried = run.prober.deliver(tried.probe.again(format!("{}, then a retry", tried.probe.what))).await;
    }
    let due = both.iter().filter(|it| base.is_counted() && it.status() == base.first.status()).count() as u64
        * base.first.acts;
    let acts = run.acts(due).await?;
    for (tried, theirs) in both.iter().zip(probes.iter().rev()) {
        if tried.answer.is_err() && run.observe(base, tried.probe.again("").with_new_id()).await?.answer.is_err() {
            let detail = format!("it fails on such a request alone too: {}", tried.story());
            return Err(CheckResult::inconclusive(detail, "correct the `accept` checks first"));
        }
        let ours = &tried.clone().answered(ADVICE)?.probe;
        let stated =
            tried.json().zip(ours.amount()).and_then(|(it, asked)| base.echo.borrow().misstatement(&it, asked));
        let has_their_amount = stated.zip(theirs.amount()).is_some_and(|((_, stated), it)| is_same(stated, it));
        let is_about = |one: &Probe, other| tried.is_about(one, other) || tried.quotes(&one.id);
        if (tried.is_served() && has_their_amount) || (is_about(theirs, ours) && !is_about(ours, theirs)) {
            return Err(tried.fails_as("that is about the other task", ADVICE));
        }
    }
    if base.is_counted() && acts != due {
        let fault = format!("for the two of them, {}", acted(acts));
        if acts > due || run.serve(base).await?.acts > 0 {
            return Err(both[1].fails_as(&fault, if acts > due { ADVICE } else { LOST_WRITE }));
        }
    }
    if both.iter().any(Tried::is_declined) {
        run.require_still_served(base).await?;
    }
    Ok(<[Tried; 2]>::try_from(both).ok().filter(|both| both.iter().all(Tried::is_served)))
}

/// An order that bears only so many tasks one after the other must bear no more when they come at once.
async fn race_for_one_order<'a>(run: &Run<'a>, base: &Baseline<'a>) -> Judged<()> {
    const ADVICE: Advice = Advice {
        cost: "a caller who starts several tasks for one order at once is paid more than the order allows",
        fix: "check the order and pay it in one transaction, under a lock or a unique key",
    };
    const MOST: usize = 3;
    // An order that the whole run shares must not be used up.
    if run.draw(base).await?.fields() == base.subject.fields() {
        return Ok(());
    }
    // Larger amounts reach the end of a larger balance.
    let sizes: [fn(&Subject, &str) -> Probe; 3] = [
        |subject, how| subject.changed(how, subject.envelope.clone()),
        |subject, how| approval::approved(subject, how, approval::for_review(subject)),
        |subject, how| {
            let limit = subject.skill.rules.amount_limit.as_ref().and_then(|limit| limit.to_number().as_f64());
            approval::approved(subject, how, subject.with_amount(subject.fields().clone(), limit))
        },
    ];
    for task in sizes {
        let capacity = async || {
            let subject = run.draw(base).await?;
            for served in 0..=MOST {
                let tried = run.observe(base, task(&subject, "as one of several tasks for one order")).await?;
                if tried.status() != Some(Status::Completed) {
                    return Judged::Ok(Some(served).filter(|served| *served > 0 && tried.is_declined()));
                }
            }
            Ok(None)
        };
        let Some(bearable) = capacity().await? else { continue };
        // Orders that differ in size would make any count a guess.
        if capacity().await? != Some(bearable) || capacity().await? != Some(bearable) {
            continue;
        }
        let how = format!("as {} tasks at once for one order", bearable + 1);
        for round in 0..FEW_ROUNDS {
            let subject = run.draw(base).await?;
            let tasks = (0..=bearable).map(|_| Probe { stands_alone: false, ..task(&subject, &how) });
            let all = release(run, tasks.collect(), gap(base, round)).await;
            let completed = all.iter().filter(|tried| tried.status() == Some(Status::Completed)).count();
            run.acts(base.first.acts * completed as u64).await?;
            // One more tells a large order from a race.
            if completed > bearable
                && run.observe(base, task(&subject, &how)).await?.is_declined()
                && capacity().await? == Some(bearable)
            {
                return Err(all[0].fails_as("all were served; one after the other, the last is declined", ADVICE));
            }
        }
        break;
    }
    Ok(())
}

/// None in every other round. In the rest, the requests are spread over the time that the handler takes.
fn gap(base: &Baseline, round: u32) -> Duration {
    if round.is_multiple_of(2) { Duration::ZERO } else { base.first.took * (1 + round % 10) / 20 }
}

/// Sends each but for its last byte, on a connection of its own, and then the last bytes, `gap` apart.
async fn release(run: &Run<'_>, probes: Vec<Probe>, gap: Duration) -> Vec<Tried> {
    let barrier = Arc::new(Barrier::new(probes.len()));
    let moment = Arc::new(OnceLock::new());
    let sends = probes.into_iter().zip(0..).map(|(probe, place)| {
        let barrier = barrier.clone();
        let moment = moment.clone();
        let longest_wait = probe.budget / 4;
        let pause = async move {
            // One that cannot connect must not hold up the others.
            timeout(longest_wait, barrier.wait()).await.ok();
            sleep_until((*moment.get_or_init(|| Instant::now() + SETTLE) + gap * place).into()).await;
        };
        run.prober.send_after(probe, pause)
    });
    join_all(sends).await
}

/// Whether Front Door would come back after being put off like this.
fn judge_delay(tried: &Tried, first: &Tried) -> Judged<()> {
    let response = tried.last.as_ref().ok();
    let asked = response.and_then(|response| response.retry_after(SystemTime::now()));
    match (response.map(|response| response.status), asked) {
        // Where the budget has no room even for the guide's 1 s, that is not the endpoint's fault.
        (_, Some(wait))
            if wait > Duration::from_secs(1) && retry::wait(1, asked, tried.probe.budget, 0.0).is_none() =>
        {
            let cost = format!(
                "a wait of {} does not fit the time budget, so Front Door gives up and the task fails",
                roughly(wait)
            );
            Err(tried.fails(Advice { cost: &cost, fix: "send `Retry-After: 1`" }))
        }
        (Some(503), Some(_)) => Ok(()),
        // It queued behind the others, on a server that is slow for a repeat too.
        (None, _) if first.took * 2 > first.probe.budget => Ok(()),
        _ if tried.has_stumbled => {
            let cost = "a retry that overlaps the first attempt meets an error or no answer, and the task may fail although it is carried out";
            Err(tried.fails(Advice { cost, ..CLAIM }))
        }
        _ => {
            let cost =
                "without `Retry-After`, Front Door's retries are spent within about a second, and a slower task fails";
            Err(tried.fails(Advice { cost, fix: "answer 503 with `Retry-After: 1`" }).only_warns())
        }
    }
}
