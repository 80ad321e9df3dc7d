//! One run of the agent, against a mock of its own.

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{Semaphore, mpsc};

use super::situation::Situation;
use super::transcript::{Call, Ending, Signature, Transcript};
use crate::clock::Clock;
use crate::emissar::a2a::{Message, TaskState};
use crate::emissar::checks::business::group::{self, Signal};
use crate::emissar::checks::business::program::{Program, Tail};
use crate::emissar::config::Config;
use crate::emissar::contract::answer::Status;
use crate::emissar::contract::caller::Verification;
use crate::emissar::contract::review::{Choice, Decision, Reason};
use crate::emissar::contract::{self, Answer};
use crate::emissar::mock::{Event, Events, Heard, Mock, Options, Parts, Running, Secrets};
use crate::emissar::store::Store;
use crate::error::{Code, Error, Result};
use crate::http;
use crate::redact::Redactor;
use crate::verify::directory::Keys;

pub struct Stage<'a> {
    pub command: &'a [OsString],
    pub config: &'a Config,
    pub secrets: Secrets,
    pub http: http::Client,
    /// The agent's public keys, for whatever origin it names.
    pub keys: Option<Keys>,
    /// For each run.
    pub timeout: Duration,
    /// Agents that start all at once would hold each other up, the slow cases' too.
    pub starting: Semaphore,
}

/// A run under way.
struct Play {
    situation: Situation,
    mock: Arc<Mock>,
    began: Instant,
    run: Transcript,
    /// By id: when each opened, and whether the situation opened it. `None` once it is decided.
    reviews: HashMap<String, Option<(Instant, bool)>>,
    undiagnosed: isize,
}

const TICK: Duration = Duration::from_millis(20);
const LONGEST_START: Duration = Duration::from_secs(3);
const DIAGNOSIS_TIME: Duration = Duration::from_secs(10);
/// An agent that makes so many calls is in a loop, and is ended.
const MAX_CALLS: usize = 100_000;

impl Stage<'_> {
    pub(super) async fn play(&self, situation: Situation, result: &Answer) -> Result<Transcript> {
        let mut turn = self.starting.acquire().await.ok();
        let (hears_calls, mut calls) = mpsc::unbounded_channel();
        let (sender, mut events) = mpsc::unbounded_channel();
        let running = self.mock(hears_calls, Events::new(move |event| drop(sender.send(event)))).await?;
        let mock = running.mock.clone();
        let scripted = situation.faults().into_iter().try_for_each(|rule| mock.script().add_fault(rule).map(drop));
        let scripted = scripted.and_then(|()| mock.script().add_answers(None, situation.answers(result)));
        scripted.map_err(|why| Error::new(Code::Internal, "Cannot set the mock up.").cause(why))?;

        let tail = Tail::default();
        let mut program = self.start(mock.url.origin(), tail.clone())?;
        let mut play = Play {
            situation,
            mock,
            began: Instant::now(),
            run: Transcript::default(),
            reviews: HashMap::new(),
            undiagnosed: 0,
        };
        let mut ticks = tokio::time::interval(TICK);
        play.run.ending = loop {
            tokio::select! {
                biased;
                Some(heard) = calls.recv() => play.hear(heard),
                Some(event) = events.recv() => play.note(event),
                status = program.group.shell.wait() => {
                    break if status.is_ok_and(|status| status.success()) { Ending::Done } else { Ending::Failed };
                }
                _ = ticks.tick() => {}
            }
            if !play.run.calls.is_empty() || play.began.elapsed() > LONGEST_START {
                turn.take();
            }
            if play.began.elapsed() > self.timeout || play.run.calls.len() >= MAX_CALLS {
                break Ending::Killed;
            }
            play.decide().await?;
        };
        play.run.ended = play.began.elapsed();
        drop(turn);
        program.group.signal(Signal::Kill);
        let stopped = Instant::now();
        while !program.has_ended() && stopped.elapsed() < LONGEST_START
            || play.undiagnosed > 0 && stopped.elapsed() < DIAGNOSIS_TIME
        {
            ticks.tick().await;
            std::iter::from_fn(|| events.try_recv().ok()).for_each(|event| play.note(event));
        }
        std::iter::from_fn(|| calls.try_recv().ok()).for_each(|heard| play.hear(heard));
        Ok(Transcript { output: tail.lines(&Redactor::for_quote([])), ..play.run })
    }

    async fn mock(&self, hears_calls: mpsc::UnboundedSender<Heard>, events: Events) -> Result<Running> {
        let options = Options {
            stands_alone: true,
            knows_development_agent: true,
            any_agents_keys: self.keys.clone(),
            hears_calls: Some(hears_calls),
            ..Options::default()
        };
        let secrets = self.secrets.clone();
        let parts = Parts {
            config: self.config,
            options,
            secrets,
            store: Store::in_memory()?,
            http: self.http.clone(),
            clock: Clock::default(),
            events,
        };
        Mock::start(parts, "127.0.0.1", 0).await
    }

    fn start(&self, url: &str, tail: Tail) -> Result<Program> {
        let mut command = group::program(&self.command[0], &self.command[1..]);
        // A profile's address would win over the variable, and it may be a real business's.
        command.env("FRONTDOOR_URL", url).env_remove("FRONTDOOR_PROFILE");
        Program::start(command, tail).map_err(|error| {
            Error::new(Code::CommandFailed, "The agent's command could not start.")
                .cause(error)
                .hint("give the program and each argument as words after `--`, as in `-- python agent.py`; for a pipe, use `-- sh -c '…'`")
        })
    }
}

impl Play {
    fn hear(&mut self, Heard { came, method, task_id, message_id, verification, mishap, outcome }: Heard) {
        if let Some(verification) = verification {
            self.undiagnosed +=
                isize::from(matches!(verification, Verification::Invalid { .. } | Verification::Error { .. }));
            self.run.signatures.push(Signature::Checked(verification));
        }
        if let Ok(task) = &outcome {
            if let Some(review) = task.pending_review() {
                self.reviews.entry(review.id.clone()).or_insert(Some((came, review.reason == Reason::NeedsHuman)));
            }
            if task.state == TaskState::Completed {
                let message = task.status_message().and_then(Message::text);
                self.run.result = Some(Answer {
                    status: Status::Completed,
                    message,
                    artifacts: task.artifacts.clone(),
                    amount: None,
                });
            }
        }
        let outcome = outcome.map(|task| (task.id, task.state));
        let at = came.saturating_duration_since(self.began);
        let place = self.run.calls.partition_point(|call| call.at <= at);
        self.run.calls.insert(place, Call { at, method, task_id, message_id, mishap, outcome });
    }

    fn note(&mut self, event: Event) {
        use contract::Reason::{ContentTypeNotSupported, InvalidParams, InvalidRequest, MethodNotFound, ParseError};
        use contract::Reason::{PushNotSupported, Unsupported, VersionNotSupported};
        match event {
            Event::Signature { accepted, causes } => {
                self.undiagnosed -= isize::from(!accepted);
                self.run.signatures.push(Signature::Diagnosed(accepted, causes));
            }
            Event::Refused {
                reason:
                    ParseError
                    | InvalidRequest
                    | InvalidParams
                    | MethodNotFound
                    | Unsupported
                    | PushNotSupported
                    | VersionNotSupported
                    | ContentTypeNotSupported,
                message,
                ..
            } => self.run.unreadable = Some(message),
            _ => {}
        }
    }

    /// A review that the skill's own rules open is no part of the situation, and is approved at once.
    async fn decide(&mut self) -> Result<()> {
        for (id, review) in &mut self.reviews {
            let choice = review.and_then(|(opened, is_ours)| match is_ours {
                true => self.situation.decision(&self.run, opened.elapsed()),
                false => Some(Choice::Approve),
            });
            if let Some(choice) = choice {
                *review = None;
                self.mock.decide(id, &Decision::new(choice, "agent check")).await?.ok();
            }
        }
        Ok(())
    }
}
