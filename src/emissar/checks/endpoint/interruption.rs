//! A retry after something broke: the connection, or the endpoint's process, between requests or during one.

use std::time::Duration;

use tokio::time::sleep;

use super::baseline::Baseline;
use super::probe::Destination::Endpoint;
use super::probe::Tried;
use super::recall::{self, TWICE, invisible};
use super::run::{Run, require_same};
use super::verdict::{Advice, CheckResult, Judged};
use crate::check::Outcome::Warn;
use crate::emissar::checks::business::{Process, acted};
use crate::emissar::contract::answer::Status;
use crate::emissar::delivery::signing::Signing;

const FINISH: Advice = Advice {
    cost: "a dropped connection fails the task or has it carried out twice, although Front Door retries it",
    fix: "finish and store the answer even if the connection closes, and release the id if the handler fails",
};
const ON_DISK: Advice = Advice {
    cost: "a deploy or a crash between an answer and its retry makes your system act twice",
    fix: "keep each answer under its webhook-id in your database, and write it before you answer",
};
const ONE_WRITE: Advice = Advice {
    cost: "a crash during a request has it carried out twice or not at all, or fails its task",
    fix: "write the act and its answer in one transaction; where the act is a call to another system, give that the webhook-id as its idempotency key, and let a retry take over a claim that was left open",
};
/// With `--effects` the kills close in on the moment of the act. Without it they can only be spread evenly.
const AIMED_KILLS: u32 = 20;
const BLIND_KILLS: u32 = 6;

pub async fn lost_answer(run: &Run<'_>) -> Judged {
    let base = recall::watched(run).await?[0];
    let took = run.serve(base).await?.took;
    for quarter in 0..4 {
        let probe = run.draw(base).await?.plain();
        let what = format!("{}, hung up, and retried it", probe.what);
        let cut = run.prober.send_and_cut(probe.signed(Signing::Aged(2)), took * quarter / 4, || {}).await;
        sleep(took * 2).await;
        retry(run, base, &cut, &what, FINISH).await?;
    }
    if base.is_counted() {
        return Ok(CheckResult::pass("a retry after a dropped connection was answered, and the business acted once"));
    }
    let served = recall::serve_each(run).await?;
    match recall::check(run, &served, "at once", Endpoint, Advice { cost: TWICE, ..FINISH }).await {
        Ok(_) => Ok(CheckResult::pass(
            "a retry after a dropped connection was answered, by an endpoint that stores its answers",
        )),
        Err(verdict) if !verdict.is(Warn) => Err(verdict),
        Err(_) => Err(invisible("a retry after a dropped connection was answered, perhaps anew")),
    }
}

pub async fn restart(run: &Run<'_>, process: &Process) -> Judged {
    let served = recall::serve_each(run).await?;
    process.kill();
    revive(run, process).await?;
    recall::check(run, &served, "after `kill -9` and a restart", Endpoint, ON_DISK).await
}

pub async fn crash(run: &Run<'_>, process: &Process) -> Judged {
    let base = recall::watched(run).await?[0];
    // The first request after a start is slower than the rest.
    run.serve(base).await?;
    let took = run.serve(base).await?.took;
    let kills = if base.is_counted() { AIMED_KILLS } else { BLIND_KILLS };
    let mut aim = Aim::new(took);
    let mut after_the_act = 0;
    for kill in 0..kills {
        let probe = run.draw(base).await?.plain();
        let delay = if base.is_counted() { aim.delay } else { took * kill / kills };
        let what = format!(
            "{}, killed the endpoint {:.1} ms later, restarted it and retried",
            probe.what,
            delay.as_secs_f64() * 1e3
        );
        let mut cut = run.prober.send_and_cut(probe, delay, || process.kill()).await;
        cut.acts = revive(run, process).await?;
        aim.correct(cut.acts > 0 || cut.answer.is_ok());
        after_the_act += u32::from(cut.acts > 0);
        retry(run, base, &cut, &what, ONE_WRITE).await?;
    }
    Ok(CheckResult::pass(match base.is_counted() {
        true => format!(
            "killed during {kills} requests, {after_the_act} of them after the act; each retry was served, and the business acted once"
        ),
        false => format!(
            "killed during {kills} requests, and each retry was served; only --effects can tell whether it acted once"
        ),
    }))
}

/// Starts a killed endpoint again, and returns the acts since the last reading.
async fn revive(run: &Run<'_>, process: &Process) -> Judged<u64> {
    if !process.is_gone().await {
        let fix = "have --run start the server itself, and not through Docker or another service that outlives it";
        return Err(CheckResult::inconclusive("the endpoint still answers after `kill -9` of the --run command", fix));
    }
    if let Err(error) = process.restart().await {
        let cost = "after a crash, every task fails until a person steps in";
        let fix = "have it start from whatever a crash leaves behind, such as a half-written file or a stale lock";
        return Err(CheckResult::failure(
            format!("it did not come back after `kill -9`: {error}"),
            Advice { cost, fix },
        ));
    }
    let Some(effects) = &run.business.effects else { return Ok(0) };
    let change = effects.change().await?;
    change.try_into().map_err(|_| {
        let cost = "a crash loses acts that callers were told are done";
        let fix = "commit each act before you answer, and do not clear the data at the start";
        CheckResult::failure(
            format!("after `kill -9` and a restart, --effects counts {} fewer", -change),
            Advice { cost, fix },
        )
    })
}

/// Front Door's retry of an attempt that was cut off. The two together must be served, and act once.
async fn retry<'a>(run: &Run<'a>, base: &Baseline<'a>, cut: &Tried, what: &str, advice: Advice<'_>) -> Judged<()> {
    let mut retry = run.prober.deliver(cut.probe.again(what)).await;
    retry.acts = cut.acts + run.acts(base.first.acts.saturating_sub(cut.acts)).await?;
    if retry.acts > base.first.acts.max(1) {
        return Err(retry.fails_as(&acted(retry.acts), advice));
    }
    if cut.answer.is_ok() {
        require_same(cut, &retry, advice)?;
    }
    let is_idle = base.is_counted() && retry.acts == 0 && retry.status() == Some(Status::Completed);
    if retry.is_served() && !is_idle {
        return Ok(());
    }
    let is_paid = retry.acts > 0 && base.is_counted();
    if !is_paid && run.serve(base).await?.acts == 0 && is_idle {
        // The plain sample does nothing either, which `serve` has taken as a warning.
        return Ok(());
    }
    let fault = if base.is_counted() { acted(retry.acts) } else { "a new task is served".into() };
    Err(retry.answered(advice)?.fails_as(&fault, advice))
}

/// Searches for the time, from a request's last byte, at which the business acts. The faults lie on both sides of it.
struct Aim {
    delay: Duration,
    step: Duration,
    /// The time varies from one request to the next, so the search never quite settles.
    least_step: Duration,
    has_been_late: bool,
}

impl Aim {
    fn new(took: Duration) -> Self {
        Self { delay: took / 2, step: took / 2, least_step: took / 40, has_been_late: false }
    }

    fn correct(&mut self, was_late: bool) {
        self.has_been_late |= was_late;
        if self.has_been_late {
            self.step = (self.step * 2 / 3).max(self.least_step);
        }
        self.delay = if was_late { self.delay.saturating_sub(self.step) } else { self.delay + self.step };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kills_fall_close_on_both_sides_of_an_act_wherever_it_lies() {
        for act in [3, 50, 97, 240].map(Duration::from_millis) {
            let mut aim = Aim::new(Duration::from_millis(100));
            let delays = Vec::from_iter((0..AIMED_KILLS).map(|_| {
                aim.correct(aim.delay >= act);
                aim.delay
            }));
            let near = || delays.iter().filter(|delay| delay.abs_diff(act) <= Duration::from_millis(3));
            assert!(near().any(|delay| *delay >= act) && near().any(|delay| *delay < act), "{act:?}: {delays:?}");
        }
    }
}
