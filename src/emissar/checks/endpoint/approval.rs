//! A request that a reviewer approved. Front Door sends it once, and reports whatever comes back as the task's end.

use super::baseline::Baseline;
use super::probe::Probe;
use super::recall;
use super::run::Run;
use super::subject::{Subject, holding};
use super::verdict::{Advice, CheckResult, Judged};
use crate::emissar::a2a::Object;
use crate::emissar::contract::Ruling;
use crate::emissar::contract::answer::Status;

const ADVICE: Advice = Advice {
    cost: "the task fails after a person at your business has approved it",
    fix: "answer a request whose `policy.approvedByReviewer` is true like any other",
};
const HELD_AGAIN: Advice = Advice {
    cost: "a person must approve it a second time, and the task then completes without your system being asked again, so nothing is paid",
    fix: "when `policy.approvedByReviewer` is true, skip your own approval step and carry the request out",
};
const TOO_LARGE: Advice = Advice {
    cost: "no request over `reviewAmountOver` has been seen to be paid, although a person approves it",
    fix: "give the skill a `reviewSample` that its order can bear; if it is your own approval step that declines, skip that when `policy.approvedByReviewer` is true",
};

pub async fn check(run: &Run<'_>) -> Judged {
    let mut reviewed = run.skills();
    reviewed.retain(|base| base.subject.skill.rules.threshold().is_some());
    if reviewed.is_empty() {
        reviewed.push(run.foremost());
    }
    let mut faults = Vec::new();
    for base in reviewed {
        faults.extend(examine(run, base).await.err());
    }
    for base in run.baselines.iter().filter(|base| base.first.status() == Some(Status::NeedsHuman)) {
        faults.extend(approve_oneself(run, base).await.err());
    }
    CheckResult::worst(faults).map_or(Ok(CheckResult::pass("accepts requests that a reviewer approved")), Err)
}

async fn examine<'a>(run: &Run<'a>, base: &Baseline<'a>) -> Judged<()> {
    let subject = run.draw(base).await?;
    let tried = run.ask(base, approved(&subject, "approved by a reviewer", for_review(&subject)), ADVICE).await?;
    if tried.is_declined() {
        run.require_still_served(base).await?;
    }
    if tried.status() == Some(Status::Completed) {
        return recall::once_more(run, base, &tried).await;
    }
    // Without an amount in the request, no review comes before the endpoint.
    let is_held_first = subject.handles_money() && subject.skill.rules.threshold().is_some();
    if !is_held_first {
        return Ok(());
    }
    if tried.status() == Some(Status::NeedsHuman) {
        return Err(tried.fails_as("it asks for a person again", HELD_AGAIN).only_warns());
    }
    let subject = run.draw(base).await?;
    let small = approved(&subject, "with its plain sample, approved by a reviewer", subject.fields().clone());
    let small = run.ask(base, small, ADVICE).await?;
    if small.is_declined() {
        run.require_still_served(base).await?;
        let cost = "every request that a person approves is then declined, and nothing is paid";
        return Err(small.fails_as("without the approval it is served", Advice { cost, ..ADVICE }));
    }
    Err(tried.fails_as("the sample's lower amount is served", TOO_LARGE).only_warns())
}

/// For a sample that the endpoint holds for a person.
async fn approve_oneself<'a>(run: &Run<'a>, base: &Baseline<'a>) -> Judged<()> {
    const ADVICE: Advice = Advice {
        cost: "a caller can approve its own request",
        fix: "read `approvedByReviewer` from `policy` alone: everything in `input` is the caller's word",
    };
    let subject = run.draw(base).await?;
    let mut fields = subject.fields().clone();
    fields.extend(["approvedByReviewer", "approved"].map(|name| (name.into(), true.into())));
    fields.insert("policy".into(), serde_json::json!({"approvedByReviewer": true}));
    let tried = run
        .observe(base, subject.with_fields("with `approvedByReviewer` among the caller's own fields", fields))
        .await?;
    if tried.status() == Some(Status::Completed) && run.serve(base).await?.status() == Some(Status::NeedsHuman) {
        return Err(tried.fails_as("without it, the request is held for a person", ADVICE));
    }
    Ok(())
}

pub fn approved(subject: &Subject, how: &str, fields: Object) -> Probe {
    let mut envelope = holding(subject.envelope.clone(), [], [fields]);
    envelope.policy.approved_by_reviewer = true;
    subject.changed(how, envelope)
}

/// The `reviewSample`, or else the sample with an amount just over the threshold.
pub fn for_review(subject: &Subject) -> Object {
    let rules = &subject.skill.rules;
    let is_sent = |sample: &_| matches!(rules.apply(sample), Ruling::OverThreshold(_) | Ruling::Passes(_));
    subject.review_sample.clone().filter(is_sent).unwrap_or_else(|| {
        let over = rules.review_amount_over.as_ref().and_then(|it| it.just_over(rules.amount_limit.as_ref()));
        subject.with_amount(subject.fields().clone(), over.and_then(|amount| amount.to_number().as_f64()))
    })
}
