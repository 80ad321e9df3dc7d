//! What a task's state says: about the business's system, or about smoke as a caller.

use super::Progress;
use super::conversation::Conversation;
use crate::check::Finding;
use crate::check::Outcome::{Fail, Inconclusive, Warn};
use crate::emissar::a2a::{Task, TaskState};
use crate::emissar::checks::business::acted;
use crate::emissar::config::{ConnectorKind, Development, Message, Skill};
use crate::emissar::contract::caller::Verdict;
use crate::emissar::contract::{Callers, Reason};
use crate::error::{Error, Flaw};

const BE_SERVED: &str =
    "sign as an agent that the skill serves, with --key and --signature-agent, or have this one allowed";

impl Conversation<'_> {
    /// Sends a message that must get past the caller check, and waits for the task to settle.
    pub(super) async fn ask(&mut self, skill: &Skill, message: &Message) -> Progress {
        self.send(skill, message).await.map_err(|error| self.refusal(skill, error))?;
        if self.is_step_up() {
            return Err(self.step_up(skill));
        }
        self.settle_and_account(skill).await
    }

    /// Whether Front Door asks for proof. A pass-through agent can ask for its own, in the same state.
    pub(super) fn is_step_up(&self) -> bool {
        let verdict = self.metadata("callerAssessment", "verdict");
        self.state() == TaskState::AuthRequired && verdict != serde_json::json!(Verdict::Allow)
    }

    /// A Front Door is right to turn away an agent that it does not serve, so that is no failure.
    pub(super) fn refusal(&self, skill: &Skill, error: Error) -> Finding {
        let is = |reason: Reason| error.details().code == reason.name();
        let is_right = is(Reason::Blocked)
            || is(Reason::Reported)
            || (is(Reason::NotKnown) && skill.rules.callers == Callers::Known)
            || (is(Reason::Unverified) && self.has_development_key(skill));
        if is_right { self.not_served(&error.to_string()) } else { error.into() }
    }

    pub(super) fn step_up(&self, skill: &Skill) -> Finding {
        let status = self.metadata("callerVerification", "status");
        let is_unknown = skill.rules.callers == Callers::Known
            && status == "verified"
            && self.metadata("callerVerification", "coversBody") == true;
        match skill.rules.callers {
            _ if is_unknown || (status == "error" && self.has_development_key(skill)) => self.not_served(&self.shown()),
            Callers::Any => Fail.because(self.shown(), "set the skill's `callers` as this Front Door has it"),
            Callers::Signed | Callers::Known => Fail.because(self.shown(), BE_SERVED),
        }
    }

    /// The end of a check whose request has reached the system. A decline is a valid answer, but shows nothing.
    pub(super) async fn any_answer(&self, skill: &Skill, story: &str) -> Finding {
        let is_pass_through = matches!(skill.connector.kind, ConnectorKind::A2a(_) | ConnectorKind::Mcp(_));
        match self.state() {
            // A tool has no way to decline but an error.
            TaskState::Failed if is_pass_through => Finding { outcome: Warn, ..self.failure(story).await },
            TaskState::Failed => self.failure(story).await,
            TaskState::Completed => Finding::pass(format!("{story}completed")),
            state if state.is_in_flight() => Finding::pass(format!("{story}held for review, and canceled")),
            _ => Inconclusive.because(
                format!("{story}{}, so the system never carried it out", self.shown().trim_end_matches('.')),
                "read `input.fields`; if the sample's order is used up, write {{uuid}} in it or use --fresh",
            ),
        }
    }

    /// A failed task, with the real reason where a private mock knows it.
    pub(super) async fn failure(&self, story: &str) -> Finding {
        let story = if self.acts() > 0 { format!("{story}although {}, it ", acted(self.acts())) } else { story.into() };
        let Some(Flaw { cause, fix }) = self.real_reason().await else {
            let fix = format!("the log of the mock, or of the system, has the real reason for task {}", self.id());
            return Fail.because(format!("{story}{}", self.shown()), fix);
        };
        let fix = if fix.is_empty() { "the system's own log should say why" } else { &fix };
        Fail.because(format!("{story}failed: {cause}"), fix)
    }

    /// The state and its message.
    pub(super) fn shown(&self) -> String {
        self.said().map_or_else(|| self.state().to_string(), |said| format!("{}: {said}", self.state()))
    }

    pub(super) fn said(&self) -> Option<String> {
        self.task.as_ref().and_then(Task::status_text)
    }

    async fn real_reason(&self) -> Option<Flaw> {
        self.smoke.store?.task(self.id()).await.ok()??.task.calls.pop()?.flaw
    }

    fn not_served(&self, why: &str) -> Finding {
        let agent = self.smoke.client.signer.as_ref().map_or("an unsigned caller", |signer| signer.agent.as_str());
        Inconclusive.because(format!("the skill does not serve {agent} ({})", why.trim_end_matches('.')), BE_SERVED)
    }

    /// Only a mock of the same user knows that key.
    fn has_development_key(&self, skill: &Skill) -> bool {
        let signer = self.smoke.client.signer.as_ref();
        skill.rules.callers != Callers::Any && signer.is_some_and(|signer| signer.agent == Development::origin())
    }

    fn metadata(&self, table: &str, key: &str) -> serde_json::Value {
        self.task.as_ref().and_then(|task| task.metadata.get(table)?.get(key)).cloned().unwrap_or_default()
    }
}
