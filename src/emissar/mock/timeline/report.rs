//! A timeline as plain data, for `task show` and `/_mock/tasks/{id}`.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::delivery::Shown;
use super::item::{Block, Party, TimelineItem, Tone};
use crate::time::Time;

#[derive(Serialize, Deserialize)]
pub struct Report {
    /// The exported record.
    pub task: Value,
    pub timeline: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
pub struct Step {
    pub at: Time,
    pub from: Party,
    pub to: Party,
    pub tone: Tone,
    pub title: String,
    /// The state that the calling agent was told.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<String>,
    pub details: Vec<Detail>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Detail {
    /// In our own words.
    Remark {
        text: String,
    },
    Fact {
        name: String,
        value: String,
    },
    /// In another party's words.
    Quote {
        text: String,
    },
    /// Another party's name, and its value as JSON.
    Field {
        name: String,
        value: String,
    },
}

impl From<TimelineItem> for Step {
    fn from(item: TimelineItem) -> Self {
        let TimelineItem { at, from, to, tone, title, badge, blocks, .. } = item;
        let details = blocks.into_iter().flat_map(details).collect();
        Self { at, from, to, tone, title, state: badge.map(|badge| badge.label), details }
    }
}

fn details(block: Block) -> Vec<Detail> {
    match block {
        Block::Remark(text) | Block::Reason(text) => vec![Detail::Remark { text }],
        Block::Quote(text) => vec![Detail::Quote { text }],
        Block::Facts(facts) => facts.into_iter().map(|(name, value)| fact(name, value)).collect(),
        Block::Data(members) => members.into_iter().map(|(name, value)| Detail::Field { name, value }).collect(),
        Block::Causes(causes) => Vec::from_iter(causes.into_iter().flat_map(|cause| {
            let label = if cause.proved { "Proved cause" } else { "Observed" };
            [fact(label, format!("{} ({})", cause.explanation, cause.id)), fact("Fix", cause.fix)]
        })),
        Block::Delivery(shown) => delivery(&shown),
        Block::Review(id) => vec![fact("Review", id)],
        Block::Link(url, _) => vec![fact("Link", url)],
    }
}

/// It leaves out the headers and the bytes, and the URL's query, where hosted functions often take their key.
fn delivery(shown: &Shown) -> Vec<Detail> {
    let url = shown.kept.as_ref().and_then(|kept| kept.url.split('?').next());
    let mut details = Vec::from_iter(url.map(|url| fact("Sent to", url)));
    for (one, number) in shown.attempts.iter().zip(1..) {
        let flaw = one.flaw.as_ref().map(|flaw| format!(", unusable: {flaw}")).unwrap_or_default();
        let outcome = format!("{} after {} ms{flaw}", one.attempt.outcome(), one.attempt.millis);
        details.push(fact(&format!("Attempt {number}"), outcome));
    }
    details.push(fact("webhook-id", &shown.webhook_id));
    details
}

fn fact(name: &str, value: impl Into<String>) -> Detail {
    Detail::Fact { name: name.into(), value: value.into() }
}
