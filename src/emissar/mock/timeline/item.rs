//! The pieces of a timeline: a [`TimelineItem`], the [`Block`]s under it, and a state's [`Badge`].

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::delivery::{Shown, json};
use crate::emissar::a2a::{Artifact, Content, Object, Part, TaskState};
use crate::emissar::contract::caller::{Assessment, Caller, History, Verification};
use crate::emissar::contract::review::Status;
use crate::time::Time;
use crate::verify::Cause;

/// Something that one party did, toward another or by itself.
pub struct TimelineItem {
    /// The same each time that the page is drawn.
    pub id: String,
    pub at: Time,
    pub from: Party,
    pub to: Party,
    pub tone: Tone,
    pub title: String,
    pub badge: Option<Badge>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Party {
    Agent,
    Door,
    Reviewer,
    Endpoint,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Plain,
    Good,
    Busy,
    Waiting,
    Bad,
}

pub struct Badge {
    pub label: String,
    pub tone: Tone,
}

pub enum Block {
    /// In our own words.
    Remark(String),
    /// A cause or a fix, as the log words it.
    Reason(String),
    /// In another party's words.
    Quote(String),
    Facts(Vec<(&'static str, String)>),
    /// Names with their values as JSON, so that `"900"` is told from `900`.
    Data(Vec<(String, String)>),
    Causes(Vec<Cause>),
    Delivery(Box<Shown>),
    /// By its id.
    Review(String),
    Link(String, &'static str),
}

impl TimelineItem {
    pub fn new(at: Time, (from, to): (Party, Party), tone: Tone, title: impl Into<String>) -> Self {
        Self { id: String::new(), at, from, to, tone, title: title.into(), badge: None, blocks: Vec::new() }
    }

    pub fn with(mut self, blocks: impl IntoIterator<Item = Block>) -> Self {
        self.blocks.extend(blocks);
        self
    }
}

impl Party {
    pub fn name(self) -> &'static str {
        ["Calling agent", "Front Door", "Reviewer", "Endpoint"][self as usize]
    }

    pub fn class(self) -> &'static str {
        ["agent", "door", "reviewer", "endpoint"][self as usize]
    }
}

impl Tone {
    pub fn class(self) -> &'static str {
        ["plain", "good", "busy", "waiting", "bad"][self as usize]
    }
}

impl From<TaskState> for Badge {
    fn from(state: TaskState) -> Self {
        let tone = match state {
            TaskState::Completed => Tone::Good,
            TaskState::Failed | TaskState::Rejected => Tone::Bad,
            TaskState::InputRequired | TaskState::AuthRequired => Tone::Waiting,
            TaskState::Canceled => Tone::Plain,
            TaskState::Unspecified | TaskState::Submitted | TaskState::Working => Tone::Busy,
        };
        Self { label: state.to_string(), tone }
    }
}

impl From<Status> for Badge {
    fn from(status: Status) -> Self {
        let tone = match status {
            Status::Pending => Tone::Waiting,
            Status::Approved => Tone::Good,
            Status::Rejected => Tone::Bad,
            Status::Canceled => Tone::Plain,
        };
        Self { label: status.to_string(), tone }
    }
}

impl Block {
    /// The facts that have a value.
    pub fn facts(facts: impl IntoIterator<Item = (&'static str, Option<String>)>) -> Option<Self> {
        let known: Vec<_> = facts.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
        (!known.is_empty()).then_some(Self::Facts(known))
    }

    pub fn causes(causes: Vec<Cause>) -> Option<Self> {
        (!causes.is_empty()).then_some(Self::Causes(causes))
    }

    pub fn data(members: &Object) -> Self {
        if members.is_empty() {
            return Self::Remark("No fields.".into());
        }
        Self::Data(members.iter().map(|(name, value)| (name.clone(), json(value))).collect())
    }

    pub fn part(part: &Part) -> Self {
        match &part.content {
            Content::Text(text) => Self::Quote(text.clone()),
            Content::Data(Value::Object(members)) => Self::data(members),
            Content::Data(other) => Self::Quote(json(other)),
            Content::Raw(_) | Content::Url(_) => Self::Remark("A file.".into()),
        }
    }

    pub fn artifacts(artifacts: &[Artifact]) -> impl Iterator<Item = Self> {
        artifacts.iter().flat_map(|artifact| {
            let name = Self::Remark(format!("Artifact: {}", artifact.name.as_deref().unwrap_or("unnamed")));
            std::iter::once(name).chain(artifact.parts.iter().map(Self::part))
        })
    }

    /// What was proved about a caller, and apart from that, what it only says.
    pub fn caller(caller: &Caller) -> Option<Self> {
        let declared = |text: &Option<String>| text.as_ref().map(|text| format!("“{text}”"));
        let Caller { assessment, verification, .. } = caller;
        let (tasks, reviews) = assessment.history.map(in_words).unzip();
        Self::facts([
            ("Signature", Some(verification.to_string())),
            ("Verdict on arrival", Some(assessment.in_words())),
            ("Provider", assessment.provider.as_ref().map(|provider| provider.name.clone())),
            ("Earlier tasks", tasks),
            ("Earlier reviews", reviews),
            ("Self-declared name", declared(&caller.declared_name)),
            ("Self-declared client", declared(&caller.user_agent)),
        ])
    }

    /// How the same caller would be met if it came now.
    pub fn caller_now(assessment: &Assessment) -> Option<Self> {
        let (tasks, reviews) = assessment.history.map(in_words).unzip();
        Self::facts([("Verdict now", Some(assessment.in_words())), ("Tasks now", tasks), ("Reviews now", reviews)])
    }
}

/// An agent's tasks, and its reviews.
fn in_words(history: History) -> (String, String) {
    let History { days, tasks_created, tasks_today, tasks_completed, tasks_rejected, .. } = history;
    let History { reviews_approved, reviews_declined, reports, .. } = history;
    (
        format!(
            "{tasks_created} in {days} days: {tasks_today} today, {tasks_completed} completed, {tasks_rejected} rejected by rules"
        ),
        format!("{reviews_approved} approved, {reviews_declined} declined, {reports} reported"),
    )
}

/// A caller in a word or two. Nothing self-declared is in it.
pub fn who(verification: &Verification) -> &str {
    match verification {
        Verification::Verified { agent_host, .. } => agent_host,
        Verification::Invalid { .. } => "invalid signature",
        Verification::Error { .. } => "unchecked signature",
        Verification::Unsigned => "unsigned",
    }
}

/// The time of day, with the date unless it is today's.
pub fn when(at: &Time) -> String {
    if at.local("%F") == Time::now().local("%F") { at.clock() } else { at.local("%b %-d, %H:%M") }
}
