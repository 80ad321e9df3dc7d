//! What Front Door knows about who is calling.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::time::Time;
use crate::verify::request::{self, Status};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Caller {
    /// Self-declared, like `user_agent`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub declared_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user_agent: Option<String>,
    /// Of the message that started the task.
    pub verification: Verification,
    /// Of the latest message.
    pub assessment: Assessment,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Verification {
    Verified {
        agent_host: String,
        keyid: String,
        covers_body: bool,
    },
    Invalid {
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
    },
    Error {
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
    },
    Unsigned,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Assessment {
    pub level: Level,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provider: Option<Provider>,
    pub verdict: Verdict,
    pub reasons: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<History>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Time>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Unsigned,
    Signed,
    Known,
    Blocked,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Allow,
    StepUp,
    Refuse,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provider {
    pub id: String,
    pub name: String,
}

/// A verified agent's dealings with the business over the last `days` UTC days.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct History {
    pub days: u32,
    pub tasks_today: u32,
    pub tasks_created: u32,
    pub tasks_completed: u32,
    /// By the skill's rules, not by a reviewer or the business's system.
    pub tasks_rejected: u32,
    pub reviews_approved: u32,
    pub reviews_declined: u32,
    pub reports: u32,
}

/// Something that [`History`] counts. The numbers are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tally {
    Created = 0,
    Completed = 1,
    Rejected = 2,
    Approved = 3,
    Declined = 4,
    Reported = 5,
}

/// Whose tasks or reviews are wanted. Only a signature says who a caller is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Agent {
    Verified { host: String },
    Unsigned,
}

impl Agent {
    /// The guide's level for every caller without a verified signature.
    pub const UNSIGNED: &str = "unsigned";

    pub fn host(&self) -> Option<&str> {
        match self {
            Self::Verified { host } => Some(host),
            Self::Unsigned => None,
        }
    }
}

impl FromStr for Agent {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_lowercase();
        match text.strip_prefix("https://").unwrap_or(&text).trim_end_matches('/') {
            Self::UNSIGNED => Ok(Self::Unsigned),
            host if host.is_empty() || host.contains(['/', ' ']) => {
                Err("write a verified agent's host, such as agent.example, or `unsigned`")
            }
            host => Ok(Self::Verified { host: host.into() }),
        }
    }
}

impl TryFrom<String> for Agent {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Agent> for String {
    fn from(agent: Agent) -> Self {
        agent.host().unwrap_or(Agent::UNSIGNED).into()
    }
}

impl Caller {
    /// What the business's system is sent: a failed check's status, without its reason.
    pub fn for_envelope(&self) -> Self {
        let mut caller = self.clone();
        if let Verification::Invalid { reason } | Verification::Error { reason } = &mut caller.verification {
            *reason = None;
        }
        caller
    }
}

impl Assessment {
    /// What the calling agent may see.
    pub fn for_caller(&self) -> Self {
        Self { history: None, at: None, ..self.clone() }
    }

    /// The verdict and the level, and for any verdict but `allow` the reason that decided it.
    pub fn in_words(&self) -> String {
        let level = match self.level {
            Level::Unsigned => "unsigned",
            Level::Signed => "signed, but not known to the business",
            Level::Known => "known to the business",
            Level::Blocked => "blocked",
        };
        match (self.verdict, self.reasons.last()) {
            (Verdict::Allow, _) => format!("allow ({level})"),
            (Verdict::StepUp, _) => format!("step up ({level})"),
            (Verdict::Refuse, reason) => format!("refuse ({level}). {}", reason.map_or("", String::as_str)),
        }
    }
}

impl Verification {
    /// The verified agent's origin, without `https://`.
    pub fn agent_host(&self) -> Option<&str> {
        match self {
            Self::Verified { agent_host, .. } => Some(agent_host),
            _ => None,
        }
    }
}

impl From<&request::RequestVerification> for Verification {
    fn from(verdict: &request::RequestVerification) -> Self {
        let reason = verdict.causes.first().map(|cause| cause.explanation.clone());
        match (verdict.status, &verdict.agent, &verdict.keyid) {
            (Status::Verified, Some(agent), Some(keyid)) => Self::Verified {
                agent_host: agent.host().into(),
                keyid: keyid.clone(),
                covers_body: verdict.covers_body,
            },
            (Status::Unsigned, ..) => Self::Unsigned,
            (Status::Error, ..) => Self::Error { reason },
            _ => Self::Invalid { reason },
        }
    }
}

impl std::fmt::Display for Verification {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (status, reason) = match self {
            Self::Verified { agent_host, covers_body, .. } => {
                return write!(f, "verified, body {}covered ({agent_host})", if *covers_body { "" } else { "not " });
            }
            Self::Invalid { reason } => ("invalid signature", reason),
            Self::Error { reason } => ("signature not checked", reason),
            Self::Unsigned => ("unsigned", &None),
        };
        match reason {
            Some(reason) => write!(f, "{status}: {reason}"),
            None => f.write_str(status),
        }
    }
}
