//! Learns what a skill does with other values than its sample's, before any check changes one.
//!
//! A request with accents in its order id is also a request for an unknown order. Without this, an endpoint that fails
//! on those would be blamed for the accents.

use super::baseline::Baseline;
use super::run::Run;
use super::verdict::{Advice, CheckResult, Judged};
use crate::emissar::checks::amounts::Echo;

const UNKNOWN: Advice = Advice {
    cost: "a caller's slip, such as a wrong order id, fails the task after three attempts, and the caller is not told why",
    fix: "when a value is not found, answer 2xx with `rejected` or `input_required`",
};

/// The verdict is that of `accept:unknown-values`.
pub async fn take(run: &Run<'_>) -> Judged {
    let mut faults = Vec::new();
    for base in run.skills() {
        faults.extend(learn_echo(run, base).await.err());
        for (index, _) in base.subject.unknown_values().iter().enumerate() {
            if run.prober.trouble().is_none() {
                faults.extend(try_unknown(run, base, index).await.err());
            }
        }
    }
    CheckResult::worst(faults)
        .map_or(Ok(CheckResult::pass("answers a value that it cannot know, in each text field")), Err)
}

async fn learn_echo<'a>(run: &Run<'a>, base: &Baseline<'a>) -> Judged<()> {
    let Some((answer, asked)) = base.first.json().zip(base.first.probe.amount()) else { return Ok(()) };
    let candidates = Echo::of(&answer, asked);
    if candidates.is_empty() || !base.first.is_served() {
        return Ok(());
    }
    let subject = run.draw(base).await?;
    let lower = subject.lower_amount(1);
    let probe = subject.with_fields("with a lower amount", subject.with_amount(subject.fields().clone(), lower));
    let second = run.observe(base, probe).await?;
    let second = second.json().filter(|_| second.is_served());
    base.echo.replace(candidates.confirmed(second.as_ref().zip(lower)));
    Ok(())
}

async fn try_unknown<'a>(run: &Run<'a>, base: &Baseline<'a>, index: usize) -> Judged<()> {
    let mut subject = run.draw(base).await?;
    let Some((name, values)) = subject.unknown_values().into_iter().nth(index) else { return Ok(()) };
    for value in values {
        let how = format!("with {value} as `{name}`, a value that it cannot know");
        let probe = subject.with_fields(&how, subject.each_field(|other, _| (other == name).then(|| value.clone())));
        let tried = run.deliver(base, probe).await?;
        if tried.is_served() {
            return Ok(());
        }
        if tried.answer.is_err() {
            if run.prober.trouble().is_none() {
                run.control(base).await?;
            }
            base.fragile.borrow_mut().push(name);
            return tried.answered(UNKNOWN).map(drop);
        }
        subject = run.draw(base).await?;
    }
    base.looked_up.borrow_mut().push(name);
    run.require_still_served(base).await?;
    base.is_picky.set(true);
    Ok(())
}
