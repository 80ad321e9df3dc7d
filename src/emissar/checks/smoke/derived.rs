//! The checks that follow from a skill's rules.

use serde_json::json;

use super::Progress;
use super::conversation::Conversation;
use super::plan::{GIVE_A_KEY, Probe, in_two_messages};
use crate::check::Finding;
use crate::check::Outcome::{self, Fail, Inconclusive, Warn};
use crate::emissar::a2a::{Object, TaskState};
use crate::emissar::config::{Message, Skill};
use crate::emissar::contract::review::{self, Choice};
use crate::emissar::contract::{Reason, Ruling};

/// A request can be held before the business's system, and its answer again after it.
const MAX_REVIEWS: usize = 2;
const HONOUR_APPROVAL: &str =
    "when `policy.approvedByReviewer` is true, skip your own approval step and carry the request out";
const DECLINE_NOTE: &str = "Declined by frontdoor smoke, as a test.";

pub(super) async fn run(task: &mut Conversation<'_>, skill: &Skill, probe: Probe, fields: Object) -> Progress<Finding> {
    let request = &Message { fields, ..Message::default() };
    match probe {
        Probe::Sample => sample(task, skill, request).await,
        Probe::Approve { is_only_way } => approve(task, skill, request, if is_only_way { Fail } else { Warn }).await,
        Probe::Decline | Probe::DeclineAnswer => decline(task, skill, request).await,
        Probe::Missing(name) => missing(task, skill, request, &name).await,
        Probe::Limit => limit(task, skill, request).await,
        Probe::Unsigned { can_sign } => unsigned(task, skill, request, can_sign).await,
    }
}

async fn sample(task: &mut Conversation<'_>, skill: &Skill, request: &Message) -> Progress<Finding> {
    task.ask(skill, request).await?;
    let is_held_early = !task.is_answer_held(skill);
    Ok(match task.state() {
        TaskState::Completed => Finding::pass("completed"),
        TaskState::Failed => task.failure("").await,
        state if state.is_in_flight() && is_held_early => Warn.because(
            "the request was held for review before it reached the system, and canceled",
            "give `sample` an amount under `reviewAmountOver`",
        ),
        state if state.is_in_flight() => Finding::pass("answered; the answer was held for review, and canceled"),
        _ => {
            Warn.because(task.shown(), "that is a valid answer, but give the skill a sample that the system completes")
        }
    })
}

/// `unheld` is the outcome when the system completes the request with no review.
async fn approve(task: &mut Conversation<'_>, skill: &Skill, request: &Message, unheld: Outcome) -> Progress<Finding> {
    task.ask(skill, request).await?;
    let is_held_early = task.state().is_in_flight() && !task.is_answer_held(skill);
    let mut approvals = 0;
    let mut asks_for_person = false;
    for _ in 0..MAX_REVIEWS {
        if task.decide(Choice::Approve, None).await? {
            approvals += 1;
            task.settle_and_account(skill).await?;
            asks_for_person |= task.review.as_ref().is_some_and(|it| it["reason"] == json!(review::Reason::NeedsHuman));
        }
    }
    let decided = match approvals {
        0 => task.overtaken_by().await.map(|other| format!("decided by {other}")),
        _ => Some("approved".into()),
    };
    let Some(decided) = decided else { return Ok(no_review(task, skill, request, unheld).await) };
    task.settle_and_account(skill).await?;
    let story = format!("held for review, {decided}, then ");
    Ok(match task.state() {
        TaskState::Completed if is_held_early && approvals > 1 => {
            // An amount above the approved one explains it, and has its own warning.
            task.doubt.take().filter(|_| !asks_for_person).unwrap_or_else(|| {
                let why = if asks_for_person { "answered `needs_human`" } else { "answered with a higher amount" };
                Warn.because(
                    format!("{story}held again, as the system {why}; after a second approval the task completed without the system being asked, so nothing may have been paid"),
                    HONOUR_APPROVAL,
                )
            })
        }
        TaskState::Rejected | TaskState::InputRequired if approvals > 0 => Warn.because(
            format!("{story}{}, so nothing was paid for an approved request", task.shown().trim_end_matches('.')),
            format!("{HONOUR_APPROVAL}; or give the skill a `reviewSample` that it can serve"),
        ),
        _ => task.any_answer(skill, &story).await,
    })
}

async fn decline(task: &mut Conversation<'_>, skill: &Skill, request: &Message) -> Progress<Finding> {
    task.ask(skill, request).await?;
    if !task.decide(Choice::Reject, Some(DECLINE_NOTE)).await? {
        return Ok(match task.overtaken_by().await {
            Some(other) => overtaken(&other),
            None => no_review(task, skill, request, Inconclusive).await,
        });
    }
    task.settle_and_account(skill).await?;
    let is_released = task.task.as_ref().is_some_and(|task| !task.artifacts.is_empty());
    const ITS_OWN: &str = "that is the Front Door's own fault, so report it with the task's id";
    Ok(match task.state() {
        TaskState::Rejected if !is_released => Finding::pass("held for review, declined, then rejected"),
        TaskState::Rejected => Fail.because(format!("task {} was declined, yet has artifacts", task.id()), ITS_OWN),
        _ => Fail.because(format!("task {} was declined: expected rejected, got {}", task.id(), task.shown()), ITS_OWN),
    })
}

async fn missing(task: &mut Conversation<'_>, skill: &Skill, request: &Message, name: &str) -> Progress<Finding> {
    let [first, second] = in_two_messages(skill, &request.fields, name);
    task.ask(skill, &Message { fields: first, ..Message::default() }).await?;
    if task.state() != TaskState::InputRequired {
        return Ok(unenforced(task, &format!("without {name}"), "input-required", "requiredFields"));
    }
    let question = task.said();
    task.ask(skill, &Message { fields: second, ..Message::default() }).await?;
    if task.state() == TaskState::InputRequired && task.said() == question {
        return Ok(Warn.because(
            format!("the follow-up with {name} drew the same question: {}", question.unwrap_or_default()),
            same_rule("requiredFields"),
        ));
    }
    Ok(task.any_answer(skill, &format!("asked for {name}, got it, then ")).await)
}

async fn limit(task: &mut Conversation<'_>, skill: &Skill, request: &Message) -> Progress<Finding> {
    let amount = match skill.rules.apply(&request.fields) {
        Ruling::OverLimit { amount, .. } => amount.to_string(),
        _ => "the amount".into(),
    };
    task.ask(skill, request).await?;
    Ok(match task.state() {
        TaskState::Rejected => Finding::pass(format!("{amount} was rejected")),
        _ => unenforced(task, &format!("for {amount}"), "rejected", "amountLimit"),
    })
}

async fn unsigned(task: &mut Conversation<'_>, skill: &Skill, request: &Message, can_sign: bool) -> Progress<Finding> {
    let expected = if skill.rules.step_up { "auth-required" } else { "a refusal" };
    let is_refusal = |code: &str| [Reason::SignatureRequired, Reason::NotKnown].iter().any(|it| it.name() == code);
    match task.send(skill, &Message { signed: Some(false), ..request.clone() }).await {
        Err(error) if !is_refusal(&error.details().code) => Err(error.into()),
        Err(error) if skill.rules.step_up => Ok(Fail.because(
            format!("unsigned: expected {expected}, got the refusal {}", error.details().code),
            same_rule("stepUp"),
        )),
        Err(error) => {
            task.account(skill).await.map(|()| Finding::pass(format!("refused with {}", error.details().code)))
        }
        Ok(()) if !task.is_step_up() => Ok(unenforced(task, "unsigned", expected, "callers")),
        Ok(()) if !skill.rules.step_up => Ok(unenforced(task, "unsigned", expected, "stepUp")),
        Ok(()) if !can_sign => Ok(Inconclusive
            .because("asked for a signature, as it should; there is no key to answer the step-up with", GIVE_A_KEY)),
        Ok(()) => {
            task.account(skill).await?;
            task.ask(skill, request).await?;
            Ok(task.any_answer(skill, "asked for a signature, got it, then ").await)
        }
    }
}

pub(super) fn overtaken(other: &str) -> Finding {
    Inconclusive.because(
        format!("{other} decided the review before smoke could"),
        "leave smoke's reviews to it; start a mock without --auto-approve, or with a longer delay",
    )
}

async fn no_review(task: &Conversation<'_>, skill: &Skill, request: &Message, unheld: Outcome) -> Finding {
    const FIX: &str = "give `reviewSample` an amount over `reviewAmountOver`, or have the system answer it with `needs_human` or such an `amount`";
    match task.state() {
        _ if is_over_threshold(skill, request) => {
            unenforced(task, "over the threshold", "a review", "reviewAmountOver")
        }
        TaskState::Failed => task.any_answer(skill, "").await,
        TaskState::Completed => unheld.because("no review opened: the system completed the `reviewSample`", FIX),
        _ => Inconclusive.because(format!("no review opened: the system answered {}", task.shown()), FIX),
    }
}

fn unenforced(task: &Conversation<'_>, request: &str, expected: &str, rule: &str) -> Finding {
    Fail.because(format!("{request}: expected {expected}, got {}", task.shown()), same_rule(rule))
}

fn same_rule(rule: &str) -> String {
    format!("this Front Door's `{rule}` is not that of frontdoor.toml; have one of them corrected")
}

fn is_over_threshold(skill: &Skill, request: &Message) -> bool {
    matches!(skill.rules.apply(&request.fields), Ruling::OverThreshold(_))
}
