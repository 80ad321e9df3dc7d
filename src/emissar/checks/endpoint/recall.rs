//! Whether an endpoint remembers an id: the evidence that every check of a repeat rests on.

use std::time::Duration;

use super::baseline::{Baseline, Sight, Sign};
use super::probe::{Destination, Tried};
use super::run::Run;
use super::verdict::{Advice, CheckResult, Judged};
use crate::check::Outcome::Fail;

/// A request that was served, and whose id is to be used again.
pub struct Served<'r, 'a> {
    pub base: &'r Baseline<'a>,
    pub first: Tried,
    /// Another one, for a sign that takes other fields. The id of `first` would not do: its repeat may store it anew.
    pub spare: Option<Tried>,
}

pub const TWICE: &str =
    "when an answer is lost, Front Door's retry makes your system act twice, or fails a task that it has carried out";
pub const MAKE_VISIBLE: &str = "give --effects a command that counts what the business has done";
/// For a handler that answers a repeat, and then acts all the same.
const LINGER: Duration = Duration::from_millis(150);

/// The skills on which acting twice would matter, or else the foremost.
pub async fn watched<'r, 'a>(run: &'r Run<'a>) -> Judged<Vec<&'r Baseline<'a>>> {
    let mut watched = Vec::new();
    for base in run.skills() {
        if sight(run, base).await?.may_act {
            watched.push(base);
        }
    }
    if watched.is_empty() {
        watched.push(run.foremost());
    }
    Ok(watched)
}

pub async fn sign<'a>(run: &Run<'a>, base: &Baseline<'a>) -> Judged<Sign> {
    Ok(sight(run, base).await?.sign)
}

/// A new task for each watched skill.
pub async fn serve_each<'r, 'a>(run: &'r Run<'a>) -> Judged<Vec<Served<'r, 'a>>> {
    let mut all = Vec::new();
    for base in watched(run).await? {
        all.push(Served { base, first: run.serve(base).await?, spare: spare(run, base).await? });
    }
    Ok(all)
}

pub async fn spare<'a>(run: &Run<'a>, base: &Baseline<'a>) -> Judged<Option<Tried>> {
    let is_needed = matches!(sign(run, base).await?, Sign::OtherFields | Sign::UnusableFields);
    Ok(if is_needed { Some(run.serve(base).await?) } else { None })
}

/// Uses each id again. `when` completes "an id that was repeated …".
pub async fn check<'a>(
    run: &Run<'a>,
    all: &[Served<'_, 'a>],
    when: &str,
    to: Destination,
    advice: Advice<'_>,
) -> Judged {
    let mut seen = Vec::new();
    for Served { base, first, spare } in all {
        let again =
            first.probe.again(format!("{} again, with the same id and a new timestamp, {when}", first.probe.what));
        run.repeat(first, again.to(to), LINGER, advice).await?;
        let is_seen = match (sign(run, base).await?, spare) {
            (Sign::Count | Sign::OneTimeOrder, _) => true,
            (sign @ (Sign::OtherFields | Sign::UnusableFields), Some(spare)) => {
                is_stored(run, base, sign, spare, (when, to), advice).await?
            }
            _ => false,
        };
        seen.push((*base, is_seen));
    }
    let evidence = if run.is_counted() { "the first answer, and nothing was done again" } else { "the stored answer" };
    require_seen(&seen, &format!("an id that was repeated {when} got the same answer"))?;
    Ok(CheckResult::pass(format!("an id that was repeated {when} got {evidence}")))
}

/// For a request that may take another way through the handler than the plain sample. If the sample's own repeat is
/// at fault too, that is left to the check of it.
pub async fn once_more<'a>(run: &Run<'a>, base: &Baseline<'a>, served: &Tried) -> Judged<()> {
    const ADVICE: Advice =
        Advice { cost: TWICE, fix: "store the answer under its webhook-id on every way through the handler" };
    let again = |tried: &Tried| tried.probe.again(format!("{}, and then again with the same id", tried.probe.what));
    let Err(fault) = run.repeat(served, again(served), Duration::ZERO, ADVICE).await else { return Ok(()) };
    let plain = run.serve(base).await?;
    match run.repeat(&plain, again(&plain), Duration::ZERO, ADVICE).await {
        Ok(()) => Err(fault),
        Err(verdict) if verdict.is(Fail) => Ok(()),
        Err(error) => Err(error),
    }
}

/// A second act must have been visible on every skill that handles money, and on one at least.
pub fn require_seen(seen: &[(&Baseline, bool)], what: &str) -> Judged<()> {
    let is_needed = |base: &Baseline| base.subject.handles_money() || seen.iter().all(|(_, is_seen)| !is_seen);
    match seen.iter().find(|(base, is_seen)| !is_seen && is_needed(base)) {
        Some((base, _)) => {
            base.require_served()?;
            Err(invisible(&format!("{what}, as it might if {} had acted again", base.subject.skill.id)))
        }
        None => Ok(()),
    }
}

pub fn invisible(what: &str) -> CheckResult {
    CheckResult::inconclusive(format!("{what}, so the answers cannot show whether it acted"), MAKE_VISIBLE)
}

/// Front Door never sends one id with two bodies, so nothing that comes of it is a failure.
async fn is_stored<'a>(
    run: &Run<'a>,
    base: &Baseline<'a>,
    sign: Sign,
    spare: &Tried,
    (when, to): (&str, Destination),
    advice: Advice<'_>,
) -> Judged<bool> {
    let subject = run.draw(base).await?;
    let fields = if sign == Sign::OtherFields { subject.variant(1) } else { subject.mistyped() };
    let probe = subject.with_fields(&format!("with other fields under an answered id, {when}"), fields);
    let tried = run.observe(base, probe.with_id_of(&spare.probe).to(to)).await?;
    if tried.is_served() && !tried.has_answer_of(spare) {
        let fault =
            "that is no stored answer, so a true repeat is probably carried out again too, with the same result";
        let fix = format!("{}; to be sure, {MAKE_VISIBLE}", advice.fix);
        return Err(tried.fails_as(fault, Advice { fix: &fix, ..advice }).only_warns());
    }
    // It may object to the other body, which it can only do if it knows the id.
    let objects = sign == Sign::OtherFields && (tried.is_refused() || tried.is_declined());
    if objects {
        run.require_still_served(base).await?;
    }
    Ok(objects || tried.has_answer_of(spare))
}

async fn sight<'a>(run: &Run<'a>, base: &Baseline<'a>) -> Judged<Sight> {
    if let Some(known) = base.sight.get() {
        return Ok(known);
    }
    let found = look(run, base).await?;
    base.sight.set(Some(found));
    Ok(found)
}

async fn look<'a>(run: &Run<'a>, base: &Baseline<'a>) -> Judged<Sight> {
    let handles_money = base.subject.handles_money();
    if base.is_counted() {
        return Ok(Sight { sign: Sign::Count, may_act: true });
    }
    if !base.first.is_served() || (run.is_counted() && !handles_money) {
        return Ok(Sight { sign: Sign::None, may_act: handles_money });
    }
    let first = run.control(base).await?;
    let twin = run.observe(base, first.probe.again("an answered body under a new id").with_new_id()).await?;
    if first.is_declined() || twin.is_declined() {
        return Ok(Sight { sign: Sign::OneTimeOrder, may_act: true });
    }
    let ignores_id = twin.has_answer_of(&first);
    let subject = run.draw(base).await?;
    let other = run.observe(base, subject.with_fields("with other fields", subject.variant(1))).await?;
    let tells_apart = other.is_about(&other.probe, &first.probe)
        || (!base.echo.borrow().is_empty() && other.probe.amount() != first.probe.amount())
        || (ignores_id && !other.has_answer_of(&first));
    let sign = if other.is_served() && tells_apart {
        Sign::OtherFields
    } else {
        let subject = run.draw(base).await?;
        let unusable = run.observe(base, subject.with_fields("with unusable fields", subject.mistyped())).await?;
        if unusable.is_declined() { Sign::UnusableFields } else { Sign::None }
    };
    Ok(Sight { sign, may_act: handles_money || !ignores_id })
}
