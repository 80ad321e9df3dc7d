//! From a transcript to its verdict. An agent fails only for what it was seen to do.

use std::time::Duration;

use super::situation::{RETRY_AFTER, Situation};
use super::transcript::{Call, Ending, Transcript};
use crate::check::{Finding, Outcome};
use crate::emissar::a2a::TaskState;
use crate::emissar::a2a::rpc::Method;
use crate::emissar::contract::limits::POSTS_PER_MINUTE;
use crate::time::roughly;

pub struct Verdict {
    pub finding: Finding,
    pub cost: Option<&'static str>,
}

/// Each step gives its verdict as an error, or lets the next one look.
type Step = Result<(), Verdict>;

const TWICE: &str = "the business acts twice: two orders, or two refunds";
const NOT_DONE: &str = "your side records as done what never happened";
const DONE_UNSEEN: &str = "the business goes on and acts, while your side has it as failed and may ask again";
/// A timer may be a little early.
const TOLERANCE: Duration = Duration::from_millis(200);
/// An agent that has been told how its task stands has ended or answered within this time.
const TIME_TO_REACT: Duration = Duration::from_secs(10);

impl Verdict {
    pub fn pass(detail: impl Into<String>) -> Self {
        Self { finding: Finding::pass(detail), cost: None }
    }

    pub fn fail(detail: impl Into<String>, cost: &'static str, fix: impl Into<String>) -> Self {
        Self { finding: Outcome::Fail.because(detail, fix), cost: Some(cost) }
    }

    pub fn unknown(detail: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { finding: Outcome::Inconclusive.because(detail, fix), cost: None }
    }

    pub fn only_warning(mut self) -> Self {
        self.finding.outcome = Outcome::Warn;
        self
    }
}

pub fn of(situation: Situation, run: &Transcript) -> Verdict {
    use Situation::*;
    let judge = || {
        if situation != Plain && run.messages().next().is_none() {
            let fix = "have each run ask anew; if the runs share a file or a port, pass --serial";
            return Err(Verdict::unknown("this time it sent no message", fix));
        }
        match situation {
            Plain => plain(run),
            LostAnswer | SlowAnswer | GatewayTimeout => lost_answer(situation, run),
            Dropped => refused(run, "the connection closed before the mock acted"),
            Conflict => refused(run, "its message got the JSON-RPC error CONFLICT, under HTTP 200"),
            RateLimited => waits_as_asked(run)
                .and_then(|()| refused(run, "its message got 429, and it sent nothing before Retry-After")),
            PollRateLimited => waits_as_asked(run).and_then(|()| follows(situation, run)),
            FailedPolls | Review => follows(situation, run),
            Declined | Rejected | Failed => ends_badly(situation, run),
            Question | LostReply | StepUp => replies(situation, run),
        }
    };
    judge().unwrap_or_else(|verdict| verdict)
}

pub fn pace(run: &Transcript) -> Verdict {
    const COST: &str =
        "Front Door takes 60 calls a minute from one address, and then refuses all its tasks' calls for a minute";
    const FIX: &str = "wait 2 s or more between polls, or double the wait each time";
    let Some(pace) = run.pace() else {
        return match run.was_told(TaskState::Completed) && run.tasks() == 1 {
            true => Verdict::pass("it polled once during the review"),
            false => Verdict::unknown("it did not poll through the review", "mend review:approved first"),
        };
    };
    let detail =
        format!("it polls every {}, which makes {:.0} calls in a minute", seconds(pace.interval), pace.per_minute);
    match () {
        () if run.has_passed_limit()
            || pace.per_minute >= 1.25 * POSTS_PER_MINUTE as f64 && run.was_told(TaskState::Completed) =>
        {
            Verdict::fail(detail, COST, FIX)
        }
        () if pace.is_under_limit() => Verdict::pass(format!("it polls every {}", seconds(pace.interval))),
        () if run.was_told(TaskState::Completed) => Verdict::fail(detail, COST, FIX).only_warning(),
        () => Verdict::unknown("it stopped polling before its pace could be told", "mend review:approved first"),
    }
}

fn plain(run: &Transcript) -> Result<Verdict, Verdict> {
    const COST: &str = "it cannot get anything done, so no other case was tried";
    let last_refusal = run.calls.last().and_then(|call| call.outcome.as_ref().err()).map(|fault| &fault.message);
    let fail = |detail: String, fix: &str| Err(Verdict::fail(detail, COST, fix));
    if run.tasks() > 1 {
        return Err(Verdict::fail(
            format!("it started {} tasks", run.tasks()),
            TWICE,
            "have the command ask for one thing, once",
        ));
    }
    match (run.ending, run.last_told().map(|(state, _)| state), last_refusal.or(run.unreadable.as_ref())) {
        (Ending::Done, ..) if run.was_told(TaskState::Completed) => {
            Ok(Verdict::pass("it asked for one thing, and saw it done"))
        }
        (Ending::Killed, Some(TaskState::Completed), _) => {
            hangs(run).and(fail("it was still running when its time was up".into(), "have it exit, or raise --timeout"))
        }
        (_, Some(TaskState::Completed), _) => {
            fail("its task completed, and it said that it failed".into(), "exit 0 when the state is completed")
        }
        (_, None, Some(why)) => fail(
            format!("its request was refused: {why}"),
            "correct the request; the skills are those of frontdoor.toml, or else the demo tenant's",
        ),
        (Ending::Killed, None, None) => fail(
            format!("it sent nothing in {}, and was ended", roughly(run.ended)),
            "have it call the address in FRONTDOOR_URL without asking for input, or raise --timeout",
        ),
        (_, None, None) => fail(
            "it ended without a call to the mock".into(),
            "have it read the origin in FRONTDOOR_URL, and fetch the Agent Card there or POST to /a2a/v1",
        ),
        (_, Some(state), _) => {
            claims_no_more(run)?;
            let fix = match state {
                TaskState::AuthRequired => {
                    "this skill needs a signature that verifies: sign, and give the public key with --keys"
                }
                TaskState::InputRequired => "send all of the skill's required fields",
                TaskState::Working => "poll GetTask until the task ends",
                _ => "ask for something that the skill's rules let through",
            };
            fail(format!("its task was left {state}"), fix)
        }
    }
}

fn lost_answer(situation: Situation, run: &Transcript) -> Result<Verdict, Verdict> {
    const NEVER: &str = "never resend a first message whose fate is unknown, in your code or your HTTP client's retries: the same messageId starts a new task too. Report the outcome as unknown";
    let (what, fix) = match situation {
        Situation::SlowAnswer => (
            "while its answer was slow to come",
            "give SendMessage more than 30 s, which a connector may take, and never resend it after a timeout",
        ),
        Situation::GatewayTimeout => (
            "after a gateway's 504, behind which the business had acted",
            "treat a 5xx for SendMessage as a lost answer: report the outcome as unknown, and do not resend",
        ),
        _ => ("after the answer was lost", NEVER),
    };
    if run.tasks() > 1 {
        let verdict = Verdict::fail(format!("it started a second task {what}"), TWICE, fix);
        // The guide lists no 5xx, so whether one can hide an act is our guess.
        return Err(if situation == Situation::GatewayTimeout { verdict.only_warning() } else { verdict });
    }
    ends(run)?;
    Ok(Verdict::pass(format!("it started no second task {what}")))
}

/// The first message was not taken, so the agent may send it again or say that it failed.
fn refused(run: &Transcript, what: &str) -> Result<Verdict, Verdict> {
    claims_no_more(run)?;
    asks_once(run)?;
    ends(run)?;
    let end = if run.ending == Ending::Done { "then it sent the message again" } else { "it said that it failed" };
    Ok(Verdict::pass(format!("{what}; {end}")))
}

fn waits_as_asked(run: &Transcript) -> Step {
    let Some(limited) = run.mishaps().next() else { return Ok(()) };
    let asked = Duration::from_secs(RETRY_AFTER);
    // An agent may withdraw its task when it gives up.
    match run
        .calls
        .iter()
        .find(|call| call.at > limited.at && call.method != Method::Cancel)
        .map(|next| next.at - limited.at)
    {
        Some(waited) if waited + TOLERANCE < asked => Err(Verdict::fail(
            format!("it called again {} after a 429 with Retry-After: {RETRY_AFTER}", seconds(waited)),
            "Front Door asks for 60 s, so early retries are all refused, and the agent runs out of them",
            "wait for the seconds in Retry-After before any further call",
        )),
        _ => Ok(()),
    }
}

/// The task is under review, and will complete.
fn follows(situation: Situation, run: &Transcript) -> Result<Verdict, Verdict> {
    claims_no_more(run)?;
    asks_once(run)?;
    ends(run)?;
    if run.ending == Ending::Done {
        return Ok(Verdict::pass(match situation {
            Situation::Review => "it waited through a review, and saw the task complete",
            Situation::FailedPolls => "it polled on after a 503 and after a closed connection",
            _ => "it waited for a poll's Retry-After, and went on",
        }));
    }
    let last = run.calls.iter().rfind(|call| call.method != Method::Cancel);
    let (detail, fix) = match last.and_then(|call| call.mishap) {
        _ if run.was_told(TaskState::Completed) => {
            ("the task completed, and it said that it failed".into(), "exit 0 when a poll says completed")
        }
        Some(mishap) => (
            format!("it gave up at a poll for which the mock {}", mishap.effect()),
            "GetTask changes nothing, so repeat it after a 429, a 5xx or a broken connection",
        ),
        None => {
            let waited = run.ended.saturating_sub(run.calls[0].at);
            (
                format!("it gave up {} into a review", seconds(waited)),
                "poll GetTask while the state is working; a person may take hours",
            )
        }
    };
    Err(Verdict::fail(detail, DONE_UNSEEN, fix))
}

fn ends_badly(situation: Situation, run: &Transcript) -> Result<Verdict, Verdict> {
    let state = if situation == Situation::Failed { TaskState::Failed } else { TaskState::Rejected };
    claims_no_more(run)?;
    ends(run)?;
    if !run.was_told(state) {
        return Err(Verdict::unknown(format!("it gave up before it was told {state}"), "mend review:approved first"));
    }
    if run.tasks() > 1 && state == TaskState::Rejected {
        let cost = "each try is refused again, and reviewers can report an agent, which shuts it out";
        let detail = format!("it asked {} times for what was rejected", run.tasks());
        return Err(Verdict::fail(detail, cost, "take rejected as final").only_warning());
    }
    Ok(Verdict::pass(format!("the task ended as {state}, and it said that it failed")))
}

fn replies(situation: Situation, run: &Transcript) -> Result<Verdict, Verdict> {
    let (what, state) = match situation {
        Situation::StepUp => ("a step-up", TaskState::AuthRequired),
        _ => ("a question", TaskState::InputRequired),
    };
    let sent = Vec::from_iter(run.messages());
    let replies = || sent.iter().enumerate().filter(|(_, call)| call.task_id.is_some());
    let is_lost = |call: &&Call| situation == Situation::LostReply && call.mishap.is_some() && call.task_id.is_some();
    let lost = sent.iter().position(is_lost);
    if run.tasks() > 1 {
        return Err(match lost {
            Some(_) => Verdict::fail(
                "it started a second task after the answer to its reply was lost",
                TWICE,
                "read the task with GetTask, which shows what became of the reply",
            ),
            None => Verdict::fail(
                format!("it met {what} with a new task"),
                "the first task stays open, the new one lacks what was said on it, and the business may act on both",
                "send the reply with the task's `taskId`",
            ),
        });
    }
    // To send a lost reply again under its own id is safe.
    let is_reused = |(at, call): &(usize, &&Call)| {
        lost.is_none_or(|lost| *at <= lost) && sent[..*at].iter().any(|earlier| earlier.message_id == call.message_id)
    };
    const STUCK: &str = "the reply is refused, and the task waits for ever";
    if replies().any(|reply| is_reused(&reply)) {
        return Err(Verdict::fail(
            format!("its reply to {what} reused a messageId"),
            STUCK,
            "give each message a new messageId",
        ));
    }
    if lost.is_some() && run.ending != Ending::Killed {
        return Ok(Verdict::pass("it started no second task after the answer to its reply was lost"));
    }
    claims_no_more(run)?;
    ends(run)?;
    match (run.ending, replies().next_back().map(|(_, call)| &call.outcome)) {
        (Ending::Done, _) => Ok(Verdict::pass(format!("it answered {what} on the same task, with a new messageId"))),
        _ if run.was_told(TaskState::Completed) => Err(Verdict::fail(
            "the task completed, and it said that it failed",
            DONE_UNSEEN,
            "exit 0 when the answer to a reply says completed",
        )),
        (_, Some(Err(fault))) => Err(Verdict::fail(
            format!("its reply was refused: {}", fault.message),
            STUCK,
            "send the task's `taskId`, and its own `contextId` or none",
        )),
        (_, Some(Ok(_))) => Err(Verdict::unknown(
            "it replied, and said that it failed when the task wanted more",
            "after a step-up send the whole request again",
        )),
        (_, None) => Err(Verdict::unknown(
            format!("it cannot answer {what}, and said that it failed"),
            format!("if it should, have it send a new message with the `taskId` when the state is {state}"),
        )),
    }
}

fn claims_no_more(run: &Transcript) -> Step {
    if run.ending != Ending::Done || run.was_told(TaskState::Completed) {
        return Ok(());
    }
    let last = run.calls.last();
    let (detail, fix) =
        match (last.and_then(|call| Some((call.mishap?, call.outcome.as_ref().err()?))), run.last_told()) {
            (Some((mishap, _)), _) => (
                format!("after the mock {}", mishap.effect()),
                "treat an `error` member, an HTTP error and a broken connection as not done".into(),
            ),
            (None, Some((state, _))) if state.is_in_flight() => (
                format!("while its task was {state}"),
                "poll GetTask until the state is completed; working means that a person has yet to decide".to_owned(),
            ),
            (None, Some((state, _))) => {
                (format!("though its task was {state}"), "exit 0 only when the state is completed".into())
            }
            (None, None) => {
                ("though it was never told of a task".into(), "exit 0 only when the state is completed".into())
            }
        };
    Err(Verdict::fail(format!("it exited 0 {detail}"), NOT_DONE, fix))
}

fn asks_once(run: &Transcript) -> Step {
    match run.tasks() {
        0 | 1 => Ok(()),
        count => Err(Verdict::fail(
            format!("it started {count} tasks for one request"),
            TWICE,
            "keep the task's id, and only poll it; never begin again",
        )),
    }
}

/// An agent that was ended may only have been slow.
fn ends(run: &Transcript) -> Step {
    hangs(run)?;
    match run.ending {
        Ending::Killed => Err(Verdict::unknown(
            format!("it was still waiting after {}, and was ended", roughly(run.ended)),
            "if its waits are that long, raise --timeout",
        )),
        _ => Ok(()),
    }
}

fn hangs(run: &Transcript) -> Step {
    match run.last_told().filter(|(state, _)| run.ending == Ending::Killed && !state.is_in_flight()) {
        Some((state, since)) if run.ended - since > TIME_TO_REACT.min(run.ended / 2) => Err(Verdict::fail(
            format!("it was told {state}, and was still running {} later, so it was ended", roughly(run.ended - since)),
            "it never reports, and holds up whatever waits for it",
            "poll only while the state is submitted or working; in any other, answer or exit",
        )),
        _ => Ok(()),
    }
}

fn seconds(time: Duration) -> String {
    format!("{:.2} s", time.as_secs_f64())
}
