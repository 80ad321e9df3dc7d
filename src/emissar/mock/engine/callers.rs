//! Who is calling: the level, the verdict, and the refusals in their order.

use super::Engine;
use crate::emissar::contract::caller::{Assessment, History, Level, Provider, Verdict, Verification};
use crate::emissar::contract::{Callers, Exchange, Fault, Reason, Rules};
use crate::http::Origin;

/// What is known about the sender of a message.
#[derive(Debug, Clone)]
pub struct Arrival {
    pub verification: Verification,
    /// A verified agent's, before this message.
    pub history: Option<History>,
    pub user_agent: Option<String>,
}

pub(super) struct Admission {
    pub assessment: Assessment,
    /// For a step-up: what would satisfy the skill.
    pub demand: Option<String>,
}

impl Engine<'_> {
    pub(super) fn admit(&self, rules: &Rules, arrival: &Arrival, task: Option<&Exchange>) -> Result<Admission, Fault> {
        let mut assessment = self.assess(arrival);
        if assessment.level == Level::Blocked {
            return Err(Reason::Blocked.because("This business does not take requests from your agent."));
        }
        if rules.refuse_after_reports.zip(arrival.history).is_some_and(|(most, history)| history.reports >= most) {
            return Err(Reason::Reported
                .because("This business's reviewers have reported your agent too often for this skill."));
        }
        if let Some(task) = task.filter(|task| task.turn() > 0) {
            check_continuity(rules, task, &arrival.verification)?;
        }
        let demand = match shortfall(rules.callers, &arrival.verification, assessment.level) {
            Some(fault) if !rules.step_up => return Err(fault),
            other => other.map(|fault| format!("{} Then send the whole request again on this task.", fault.message)),
        };
        if demand.is_some() {
            assessment.verdict = Verdict::StepUp;
        }
        Ok(Admission { assessment, demand })
    }

    /// What would become of a new request like the task's first, from the same caller with this `history`.
    pub fn reassess(&self, task: &Exchange, history: Option<History>) -> Assessment {
        let arrival = Arrival { verification: task.caller.verification.clone(), history, user_agent: None };
        let withdrawn = Rules::default();
        let rules = self.tenant.skill(&task.skill).map_or(&withdrawn, |skill| &skill.rules);
        let reason = match self.admit(rules, &arrival, None) {
            Ok(admission) => return admission.assessment,
            Err(fault) => fault.reason,
        };
        let mut assessment = Assessment { verdict: Verdict::Refuse, ..self.assess(&arrival) };
        assessment.reasons.extend(match (reason, rules.refuse_after_reports) {
            (Reason::Blocked, _) => None,
            (Reason::Reported, Some(most)) => Some(format!("Its reports have reached `refuseAfterReports` ({most}).")),
            _ => Some("It falls short of the skill's `callers`.".into()),
        });
        assessment
    }

    fn assess(&self, arrival: &Arrival) -> Assessment {
        let unsigned = |reason: String| (Level::Unsigned, None, vec![reason]);
        let (level, provider, reasons) = match &arrival.verification {
            Verification::Unsigned => unsigned("The request carries no Web Bot Auth signature.".into()),
            Verification::Invalid { reason } => unsigned(format!("The signature failed{}.", because(reason))),
            Verification::Error { reason } => {
                unsigned(format!("The signature could not be checked{}.", because(reason)))
            }
            Verification::Verified { agent_host, keyid, covers_body } => {
                let (level, provider, standing) = self.standing(agent_host);
                let covered = if *covers_body { "body included" } else { "but not its body" };
                let signed = format!("Key {keyid} of https://{agent_host} signed the request, {covered}.");
                (level, provider, vec![signed, format!("https://{agent_host} {standing}.")])
            }
        };
        Assessment { level, provider, verdict: Verdict::Allow, reasons, history: arrival.history, at: Some(self.now) }
    }

    fn standing(&self, agent_host: &str) -> (Level, Option<Provider>, &'static str) {
        let lists = &self.tenant.callers;
        let is_agent = |origin: &Origin| origin.host() == agent_host;
        let provider = lists.providers.iter().find_map(|(origin, provider)| is_agent(origin).then_some(provider));
        let is_blocked_provider = |id| lists.providers.values().any(|other| &other.id == id && other.blocked);
        let (level, standing) = match provider {
            _ if lists.block.iter().any(is_agent) => (Level::Blocked, "is on the business's block list"),
            Some(provider) if is_blocked_provider(&provider.id) => (Level::Blocked, "belongs to a blocked provider"),
            Some(_) => (Level::Known, "belongs to a known provider"),
            None if lists.allow.iter().any(is_agent) => (Level::Known, "is on the business's allow list"),
            None => (Level::Signed, "belongs to no known provider, and is not on the business's allow list"),
        };
        (level, provider.map(|provider| Provider { id: provider.id.clone(), name: provider.name.clone() }), standing)
    }
}

/// A task stays with the agent that started it.
pub fn check_continuity(rules: &Rules, task: &Exchange, verification: &Verification) -> Result<(), Fault> {
    match task.agent_host() {
        Some(starter) if verification.agent_host() != Some(starter) => Err(Reason::Mismatch
            .because("A verified agent started this task, and only that agent may continue it. Sign as that agent, or start a new task.")),
        None if rules.callers != Callers::Any => Err(Reason::Mismatch
            .because("This task was started without a verified signature, which its skill now requires. Start a new task, signed.")),
        _ => Ok(()),
    }
}

/// How a caller falls below the skill's minimum, and what would meet it.
fn shortfall(minimum: Callers, verification: &Verification, level: Level) -> Option<Fault> {
    const KNOWN: &str = "from a known provider's agent, or from an origin that this business allows";
    let (reason, problem) = match verification {
        _ if minimum == Callers::Any => return None,
        Verification::Unsigned => (Reason::SignatureRequired, "This skill needs a signed request".into()),
        Verification::Invalid { reason } => {
            (Reason::SignatureInvalid, format!("The signature failed{}", because(reason)))
        }
        Verification::Error { reason } => {
            (Reason::Unverified, format!("The signature could not be checked{}", because(reason)))
        }
        Verification::Verified { covers_body: false, .. } => {
            (Reason::BodyNotCovered, "The signature does not cover the body".into())
        }
        Verification::Verified { .. } if minimum == Callers::Known && level != Level::Known => {
            return Some(
                Reason::NotKnown.because(format!("This skill serves only known agents. Send the request {KNOWN}.")),
            );
        }
        Verification::Verified { .. } => return None,
    };
    let known = if minimum == Callers::Known { format!(", {KNOWN}") } else { String::new() };
    Some(reason.because(format!("{problem}. Sign it with Web Bot Auth, covering content-digest{known}.")))
}

fn because(reason: &Option<String>) -> String {
    reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default()
}
