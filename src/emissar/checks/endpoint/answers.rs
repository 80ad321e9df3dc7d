//! A good request comes first: each skill's sample, and what its answer says about the endpoint.

use std::time::Duration;

use super::probe::Tried;
use super::prober::Prober;
use super::run::{ACTS_BEFORE_REVIEW, ACTS_TWICE, ACTS_UNASKED, DOES_NOT_ACT};
use super::subject::Subject;
use super::verdict::{Advice, CheckResult};
use crate::check::Outcome::Warn;
use crate::emissar::checks::amounts;
use crate::emissar::checks::business::{Effects, acted};
use crate::emissar::contract::Amount;
use crate::emissar::contract::answer::Status;
use crate::error::Result;
use crate::http::Response;
use crate::time::roughly;

/// For a second act, or one that a skill without an amount may have.
const LINGER: Duration = Duration::from_millis(400);

pub async fn send(prober: &Prober<'_>, effects: Option<&Effects>, subject: &Subject<'_>) -> Result<Tried> {
    let mut tried = prober.deliver(subject.sample_probe()).await;
    if let Some(effects) = effects {
        let is_due = subject.handles_money() && tried.status() == Some(Status::Completed);
        tried.acts = effects.await_acts(1, if is_due { Effects::SETTLE_TIME } else { LINGER }).await?;
        if tried.acts > 0 {
            tried.acts += effects.added_within(LINGER).await?;
        }
    }
    Ok(tried)
}

pub fn check_answer(prober: &Prober, is_counting: bool, subject: &Subject, tried: &Tried) -> CheckResult {
    const COST: &str = "every such task fails, and the calling agent gets only a general message";
    let answer = match (&tried.answer, &tried.last) {
        (Ok(answer), _) => answer,
        (_, Ok(Response { status: 400 | 401 | 403, .. })) => {
            let fix = format!(
                "if it refused the signature, give it the secret from {} (`frontdoor mock secrets` prints the development one), and have it decode the base64 after `whsec_` and verify the raw body; if it refused the content, answer 2xx with `rejected` or `input_required`; if a proxy refused it, give its header with -H",
                prober.target.supplier
            );
            return tried.fails(Advice { cost: COST, fix: &fix });
        }
        (Err(breakdown), _) => return tried.fails(Advice { cost: COST, fix: &breakdown.reason.fix }),
    };
    let rules = &subject.skill.rules;
    let asked = rules.amount_field.as_ref().and_then(|name| Amount::read(subject.fields().get(name)?));
    let doubts = answer.amount.iter().flat_map(|amount| rules.doubts(asked.as_ref(), amount));
    let summary = format!("{} in {} of {}", answer.status, roughly(tried.took), roughly(tried.probe.budget));
    let is_held = answer.amount.as_ref().is_some_and(|amount| rules.is_over_threshold(amount));
    let said = acted(tried.acts);
    let warning = match doubts.into_iter().next() {
        _ if tried.is_declined() && tried.acts > 0 => return tried.fails_as(&format!("yet {said}"), ACTS_UNASKED),
        _ if tried.is_declined() => {
            let fix = "give the skill a sample that the endpoint completes, with {{uuid}} or --fresh if an order can be used up; or name the skills that it serves with --skill";
            return CheckResult::inconclusive(format!("{}, so the skill's logic did not run", tried.story()), fix);
        }
        _ if tried.acts > 1 && tried.attempts > 1 => return tried.fails_as(&said, ACTS_TWICE),
        _ if tried.acts > 1 => {
            let fix = "if that is right, have --effects count one for each request that is carried out";
            return tried.fails_as(&said, Advice { fix, ..ACTS_TWICE }).only_warns();
        }
        _ if tried.acts > 0 && subject.handles_money() && answer.status == Status::NeedsHuman => {
            return tried.fails_as(&format!("yet {said}"), ACTS_BEFORE_REVIEW).only_warns();
        }
        _ if subject.is_for_review && subject.handles_money() && answer.status == Status::Completed && !is_held => {
            let advice = Advice {
                cost: "a request that must go to review is paid without one",
                fix: "answer it with `needs_human` unless `policy.approvedByReviewer` is true, or correct the `reviewSample`",
            };
            return tried.fails_as("nobody had approved it", advice).only_warns();
        }
        _ if is_counting && tried.acts == 0 && subject.handles_money() && answer.status == Status::Completed => {
            return tried.fails_as(&format!("yet {said}"), DOES_NOT_ACT).only_warns();
        }
        Some(doubt) => Warn.because(format!("{summary}, but {}", doubt.cause), doubt.fix),
        None if tried.attempts > 1 => Warn.because(
            format!("{summary}, but only at attempt {}", tried.attempts),
            "read the endpoint's log: Front Door makes 3 attempts at most",
        ),
        None if tried.took > tried.probe.budget / 2 => Warn.because(
            format!("{summary}, which leaves no time for a retry"),
            "answer sooner, or agree a longer time budget",
        ),
        None => {
            let counted = if is_counting { format!(", and {said}") } else { String::new() };
            let is_mute = subject.handles_money() && !states_amount(tried);
            let mute = if is_mute { "; the answer states no amount, so what it pays goes unchecked" } else { "" };
            return CheckResult::pass(format!("{summary}{counted}{mute}"));
        }
    };
    CheckResult::from(warning).citing(tried)
}

/// Whether an answer to a request with an amount has one too.
pub fn states_amount(tried: &Tried) -> bool {
    let Some((answer, asked)) = tried.json().zip(tried.probe.amount()) else { return false };
    tried.amount().is_some() || !amounts::Echo::of(&answer, asked).is_empty()
}
