//! A repeated webhook-id gets the same answer, and does nothing. `overlap` repeats one early, `interruption` after a
//! fault, and `novelty` sends what only looks like a repeat.

use std::collections::HashSet;
use std::time::Duration;

use tokio::time::sleep;

use super::probe::Destination::Endpoint;
use super::recall::{self, Served, TWICE};
use super::refusals::TOO_OLD;
use super::run::Run;
use super::verdict::{Advice, CheckResult, Judged};
use crate::check::Outcome::Fail;
use crate::emissar::delivery::signing::Signing;
use crate::time::roughly;

const REMEMBER: Advice = Advice {
    cost: TWICE,
    fix: "keep each answer under its webhook-id alone for at least 10 minutes, in a store that all workers share, and give a repeat that same answer without acting",
};
/// A retry has a new timestamp, and an answer that holds the time in seconds has moved on.
const NEXT_SECOND: Duration = Duration::from_millis(1_050);

/// By now the run's other requests have pushed the samples' ids out of a cache that is too small.
pub async fn afterwards(run: &Run<'_>) -> Judged {
    let watched = recall::watched(run).await?;
    let mut served = Vec::new();
    for base in watched.iter().filter(|base| base.first.is_served()) {
        served.push(Served { base, first: base.first.clone(), spare: recall::spare(run, base).await? });
    }
    sleep(NEXT_SECOND).await;
    let when = format!("{} later", roughly(watched[0].answered_at.elapsed()));
    let verdict = recall::check(run, &served, &when, Endpoint, REMEMBER).await;
    if verdict.as_ref().is_err_and(|verdict| verdict.is(Fail)) {
        return verdict;
    }
    for base in &run.baselines {
        let count = if served.iter().any(|it| std::ptr::eq(it.base, base)) { "a third time" } else { "again" };
        let again = base.first.probe.again(format!("{} {count}, with the same id", base.first.probe.what));
        run.repeat(&base.first, again, Duration::ZERO, REMEMBER).await?;
    }
    let subject = run.draw(watched[0]).await?;
    let later = subject.with_input("at turn 2", 2, ["Please go on.".into()], [subject.fields().clone()]);
    let later = run.observe(watched[0], later).await?;
    if later.is_served() {
        recall::once_more(run, watched[0], &later).await?;
    }
    // Some endpoints store the answer, or release the id, only on the way to `completed`.
    let subject = run.draw(watched[0]).await?;
    let declined =
        run.observe(watched[0], subject.with_fields("with fields that it declines", subject.mistyped())).await?;
    if declined.is_declined() {
        let again = declined.probe.again(format!("{} again, with the same id", declined.probe.what));
        run.repeat(&declined, again, Duration::ZERO, REMEMBER).await?;
    }
    watched.iter().filter(|base| !base.first.is_served()).try_for_each(|base| base.require_served())?;
    verdict
}

/// An id from the start of the run, which a short time or a small cache has lost by its end.
pub async fn old_id(run: &Run<'_>) -> Judged {
    let watched = recall::watched(run).await?;
    let mut served = Vec::new();
    for &base in &watched {
        let mut early = base.early.take().into_iter();
        let first = if let Some(first) = early.next() { first } else { run.serve(base).await? };
        let spare = if let Some(spare) = early.next() { Some(spare) } else { recall::spare(run, base).await? };
        served.push(Served { base, first, spare });
    }
    let when = format!("at the end of a run of {}", roughly(watched[0].answered_at.elapsed()));
    recall::check(run, &served, &when, Endpoint, REMEMBER).await
}

/// It has requests of its own, because a repeat may renew the time for which an id is kept.
pub async fn memory(run: &Run<'_>, wait: Duration) -> Judged {
    let served = recall::serve_each(run).await?;
    sleep(wait).await;
    recall::check(run, &served, &format!("after {}", roughly(wait)), Endpoint, REMEMBER).await
}

/// A used-up id may get a polite answer, such as "already done". That shows in the words which every other
/// request gets, and these never do.
pub async fn refused_id(run: &Run<'_>) -> Judged {
    const ADVICE: Advice = Advice {
        cost: "a forged or delayed copy that arrives first makes the real request fail",
        fix: "remember an id, or an answer to it, only after the signature and the timestamp have passed",
    };
    const ROUNDS: usize = 6;
    let base = run.foremost();
    base.require_served()?;
    let mut lost = base.first.words();
    let mut round = 0;
    loop {
        let probe = run.draw(base).await?.plain();
        let mut is_refused = false;
        for signing in [Signing::OtherSecret, TOO_OLD] {
            is_refused |= run.prober.send(probe.clone().signed(signing)).await.is_refused();
        }
        if run.stray_acts(Duration::ZERO).await? > 0 || !is_refused {
            return Err(CheckResult::inconclusive(
                "it did not refuse the forged requests",
                "correct the `refuse` checks first",
            ));
        }
        let genuine = probe.again("a good request, after a forged and a stale one with its id");
        let genuine = run.ask(base, genuine, ADVICE).await?;
        let given = HashSet::<_>::from_iter(genuine.words());
        lost.retain(|word| !given.contains(word));
        let is_idle = base.is_counted() && genuine.acts == 0;
        let mut is_singled_out = is_idle;
        // Twice, or two workers that take turns could pass for the difference.
        for _ in 0..2 {
            if !lost.is_empty() || is_idle {
                let usual = run.serve(base).await?;
                is_singled_out &= usual.acts > 0;
                let words = HashSet::<_>::from_iter(usual.words());
                lost.retain(|word| words.contains(word));
            }
        }
        round += 1;
        if is_singled_out {
            return Err(
                genuine.fails_as("the business did not act, as it does for an id that was never refused", ADVICE)
            );
        } else if lost.is_empty() {
            return Ok(CheckResult::pass("an id that was refused can still be used"));
        } else if round == ROUNDS {
            return Err(genuine.fails_as("an id that was never refused gets another answer", ADVICE));
        }
    }
}
